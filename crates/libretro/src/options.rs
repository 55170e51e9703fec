//! The core's options. Front ends store their keys and values, so those never change.

use std::ffi::CStr;

use ayocpc_cpc::video::Tube;
use ayocpc_session::{MachineChoice, notation};

use crate::front_end::FrontEnd;

/// Each key, with its label and its values. The first value is the default.
pub const ALL: [(&CStr, &CStr); 7] = [
    (
        c"ayocpc_model",
        c"Model (from the next restart); auto|464|664|6128|464plus|6128plus|gx4000",
    ),
    (
        c"ayocpc_crtc",
        c"CRTC type (from the next restart); auto|0|1|2|3|4",
    ),
    (
        c"ayocpc_firmware",
        c"Firmware (from the next restart); auto|builtin|amstrad",
    ),
    (
        c"ayocpc_keyboard",
        c"National model (from the next restart); uk|fr|es|dk",
    ),
    (c"ayocpc_monitor", c"Monitor; colour|green"),
    (c"ayocpc_border", c"Border; whole|cropped"),
    (c"ayocpc_fast_tape", c"Load tapes quickly; enabled|disabled"),
];

pub struct Options {
    pub machine: MachineChoice,
    pub tube: Tube,
    pub cropped: bool,
    pub fast_tape: bool,
}

impl Options {
    /// A value that is missing or unknown counts as the default.
    pub fn read(front_end: FrontEnd) -> Self {
        let [model, crtc, firmware, keyboard, monitor, border, tape] =
            ALL.map(|(key, _)| front_end.option(key));
        Self {
            machine: MachineChoice {
                model: model.parse().ok(),
                crtc: notation::crtc_type(&crtc).ok(),
                firmware: firmware.parse().ok(),
                keyboard: keyboard.parse().ok(),
                ..MachineChoice::default()
            },
            tube: if monitor == "green" {
                Tube::Green
            } else {
                Tube::Colour
            },
            cropped: border == "cropped",
            fast_tape: tape != "disabled",
        }
    }
}
