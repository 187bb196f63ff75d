//! The bits of the status registers.

// The main status register. Its low four bits are the units that are seeking.
pub const REQUEST: u8 = 0x80;
pub const TO_CPU: u8 = 0x40;
pub const EXECUTING: u8 = 0x20;
pub const BUSY: u8 = 0x10;

// ST0. Its low three bits are the head and the unit.
pub const ABNORMAL: u8 = 0x40;
pub const INVALID: u8 = 0x80;
pub const READY_CHANGED: u8 = 0xC0;
pub const SEEK_END: u8 = 0x20;
pub const EQUIPMENT_CHECK: u8 = 0x10;
pub const NOT_READY: u8 = 0x08;

// ST1.
pub const END_OF_CYLINDER: u8 = 0x80;
pub const CRC_ERROR: u8 = 0x20;
pub const OVERRUN: u8 = 0x10;
pub const NO_DATA: u8 = 0x04;
pub const MISSING_MARK: u8 = 0x01;

// ST2.
pub const CONTROL_MARK: u8 = 0x40;
pub const CRC_ERROR_IN_DATA: u8 = 0x20;
pub const WRONG_CYLINDER: u8 = 0x10;
pub const SCAN_HIT: u8 = 0x08;
pub const SCAN_NOT_SATISFIED: u8 = 0x04;
pub const BAD_CYLINDER: u8 = 0x02;
pub const MISSING_DATA_MARK: u8 = 0x01;

// ST3. Its low three bits are the head and the unit.
pub const WRITE_PROTECTED: u8 = 0x40;
pub const READY: u8 = 0x20;
pub const TRACK_0: u8 = 0x10;
/// The data sheet's "two side", which Amstrad's drives give the other way round.
pub const ONE_SIDE: u8 = 0x08;
