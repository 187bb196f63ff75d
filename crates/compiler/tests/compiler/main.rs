mod arithmetic;
mod generate;
mod generated;
mod rig;
