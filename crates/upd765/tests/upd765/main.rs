//! The controller as a program sees it. The expected results are those of NEC's data sheet, or where
//! it differs, those that Kevin Thacker's test program gets from real CPCs.

mod host;
mod reading;
mod seeking;
mod state;
mod writing;
