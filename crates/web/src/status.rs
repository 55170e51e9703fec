//! What the page's controls show of the emulator.

use ayocpc_driver::firmware::is_built_in;
use ayocpc_session::roms;
use ayocpc_ui::settings::Setting;
use ayocpc_ui::{App, Pace, visible};
use wasm_bindgen::prelude::*;

use crate::platform::Page;

#[wasm_bindgen(getter_with_clone)]
pub struct Status {
    pub game: String,
    /// The machine and its firmware, in words.
    pub machine: String,
    /// These three are spelt as in the settings.
    pub model: String,
    pub crtc: String,
    pub firmware: String,
    pub paused: bool,
    /// Loading, rewinding or the like; empty while it simply runs.
    pub activity: String,
    pub lights: Vec<String>,
    /// Of the disc in drive A, where autorun could not choose among them.
    pub programs: Vec<String>,
    /// Whether there is another side, disc or tape to go on to.
    #[wasm_bindgen(js_name = canFlip)]
    pub can_flip: bool,
    /// The left, top, width and height of the part of the picture to show.
    pub view: Vec<usize>,
}

impl Status {
    pub fn of(app: &App<Page>) -> Self {
        let (machine, media) = (app.session.machine(), &app.session.cpc.media);
        let game = app.session.cpc.game.as_ref();
        let (config, pace) = (machine.config(), app.pace());
        let (columns, rows) = visible(app.settings().is_on(Setting::Crop));
        let disc = machine.fdc().and_then(|fdc| fdc.drive(0).disc());
        let firmware = match is_built_in(&config.roms) {
            true => roms::Firmware::Builtin,
            false => roms::Firmware::Amstrad,
        };
        Self {
            game: game.map(|game| game.name.clone()).unwrap_or_default(),
            machine: format!("CPC {}, {}", config.model, roms::describe(&config.roms)),
            model: config.model.to_string(),
            crtc: config.crtc.number().to_string(),
            firmware: firmware.name().into(),
            paused: pace == Pace::Stopped,
            activity: app.activity(pace).unwrap_or_default(),
            lights: app.lights().into_iter().map(|(text, _)| text).collect(),
            programs: media.catalogue().unwrap_or_default().to_vec(),
            can_flip: disc.is_some_and(|disc| disc.sides() == 2)
                || media.names(media.main_device()).len() > 1,
            view: vec![columns.start, rows.start, columns.len(), rows.len()],
        }
    }
}

/// A drive or the tape deck.
#[wasm_bindgen(getter_with_clone)]
pub struct Holder {
    /// Of the open discs or tapes, whichever it takes.
    pub names: Vec<String>,
    /// Which of them is in it.
    pub inserted: Option<usize>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Message {
    pub text: String,
    #[wasm_bindgen(js_name = isError)]
    pub is_error: bool,
}
