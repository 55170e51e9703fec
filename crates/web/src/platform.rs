//! The page, as the app sees it: a place to leave things until the scripts come for them.

use std::time::Duration;

use anyhow::{Context, Result};
use ayocpc_session::News;
use ayocpc_ui::{Canvas, Platform, System};

pub struct Page {
    system: System,
    pub sample_rate: Option<f64>,
    /// Left and right in turn, from -1 to 1.
    pub samples: Vec<f32>,
    pub pasted: Option<String>,
    pub copied: Option<String>,
    pub need_for_roms: Option<String>,
}

impl Page {
    pub fn new(system: System) -> Self {
        Self {
            system,
            sample_rate: None,
            samples: Vec::new(),
            pasted: None,
            copied: None,
            need_for_roms: None,
        }
    }
}

impl Platform for Page {
    const HAS_OWN_CONTROLS: bool = true;
    const TAKES_STEPS: bool = false;
    const KNOWS_KEY_POSITIONS: bool = true;

    fn system(&self) -> System {
        self.system
    }

    fn sample_rate(&self) -> Option<f64> {
        self.sample_rate
    }

    fn play(&mut self, samples: &[[i16; 2]], volume: u8, _: Duration) {
        if self.sample_rate.is_some() {
            let scale = f32::from(volume) / 100.0 / 32768.0;
            let levels = samples.as_flattened().iter();
            (self.samples).extend(levels.map(|&level| f32::from(level) * scale));
        }
    }

    /// A page may read the clipboard only as the user pastes.
    fn clipboard_text(&mut self) -> Result<String> {
        self.pasted.take().context("Press Ctrl+V to paste")
    }

    fn set_clipboard_text(&mut self, text: String) -> Result<()> {
        self.copied = Some(text);
        Ok(())
    }

    /// Notices reach the page by another way.
    fn print(&mut self, news: News) -> Result<()> {
        if let News::NeedsAmstradRoms { cause, .. } = news {
            self.need_for_roms = Some(cause);
        }
        Ok(())
    }

    // The rest concerns a window or a sound device. The page looks after its own.

    fn window_size(&self) -> (usize, usize) {
        (1, 1)
    }

    fn show(&mut self, _: &Canvas, _: bool) -> Result<()> {
        Ok(())
    }

    fn set_title(&mut self, _: &str) {}

    fn show_pointer(&mut self, _: bool) {}

    fn set_full_screen(&mut self, _: bool) -> Result<()> {
        Ok(())
    }

    fn set_sound_delay(&mut self, _: Duration) {}

    fn rest(&mut self) {}
}
