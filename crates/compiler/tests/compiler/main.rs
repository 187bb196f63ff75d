mod arithmetic;
mod curves;
mod generate;
mod generated;
mod language;
mod limits;
mod rig;
