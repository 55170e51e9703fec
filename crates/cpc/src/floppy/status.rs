//! The bits of the uPD765's status registers, under the data sheet's descriptions.

/// The main status register. Its low four bits show which units are seeking.
pub(super) mod main {
    pub const BUSY: u8 = 0x10;
    pub const EXECUTING: u8 = 0x20;
    pub const TO_HOST: u8 = 0x40;
    pub const REQUEST: u8 = 0x80;
}

pub(super) mod st0 {
    pub const NOT_READY: u8 = 0x08;
    pub const EQUIPMENT_CHECK: u8 = 0x10;
    pub const SEEK_END: u8 = 0x20;
    pub const ABNORMAL: u8 = 0x40;
    pub const INVALID: u8 = 0x80;
    pub const READY_CHANGED: u8 = 0xC0;
}

pub(super) mod st1 {
    pub const MISSING_MARK: u8 = 0x01;
    pub const NOT_WRITABLE: u8 = 0x02;
    pub const NO_DATA: u8 = 0x04;
    pub const OVERRUN: u8 = 0x10;
    pub const CRC_ERROR: u8 = 0x20;
    pub const END_OF_CYLINDER: u8 = 0x80;
}

pub(super) mod st2 {
    pub const MISSING_DATA_MARK: u8 = 0x01;
    pub const BAD_CYLINDER: u8 = 0x02;
    pub const SCAN_NOT_SATISFIED: u8 = 0x04;
    pub const SCAN_EQUAL: u8 = 0x08;
    pub const WRONG_CYLINDER: u8 = 0x10;
    pub const DATA_CRC_ERROR: u8 = 0x20;
    pub const CONTROL_MARK: u8 = 0x40;
}

pub(super) mod st3 {
    pub const TWO_SIDED: u8 = 0x08;
    pub const TRACK_0: u8 = 0x10;
    pub const READY: u8 = 0x20;
    pub const WRITE_PROTECTED: u8 = 0x40;
}

/// `bits` if the condition holds, and otherwise none.
pub(super) fn when(condition: bool, bits: u8) -> u8 {
    if condition { bits } else { 0 }
}
