mod arithmetic;
mod generate;
mod generated;
mod language;
mod limits;
mod rig;
