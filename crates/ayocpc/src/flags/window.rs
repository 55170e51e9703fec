//! The window's flags, which override the settings.

use std::path::PathBuf;

use ayocpc_ui::settings::{Setting, Settings, Value};

/// A switch is turned on by its flag alone, and off as in `--mute=no`.
fn shape_switch(argument: clap::Arg) -> clap::Arg {
    let switches = [
        "full_screen",
        "crop",
        "scan_lines",
        "mute",
        "joystick",
        "fast_loading",
    ];
    if !switches.contains(&argument.get_id().as_str()) {
        return argument;
    }
    let argument = argument
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value("yes");
    argument
        .value_name("no")
        .hide_possible_values(true)
        .value_parser(clap::builder::BoolishValueParser::new())
}

#[derive(clap::Args, Clone, Default)]
#[group(id = "desktop")]
#[command(mut_args = shape_switch)]
pub struct Options {
    /// Fill the screen
    #[arg(long)]
    full_screen: Option<bool>,
    /// The window's size, in percent
    #[arg(long, value_name = "50..400", value_parser = clap::value_parser!(i64).range(50..=400))]
    zoom: Option<i64>,
    /// Cut away most of the border
    #[arg(long)]
    crop: Option<bool>,
    /// Darken the gaps between scan lines
    #[arg(long)]
    scan_lines: Option<bool>,
    /// The kind of monitor
    #[arg(long, value_name = "colour|green", value_parser = ["colour", "green"], hide_possible_values = true)]
    monitor: Option<String>,
    /// The loudness, in percent
    #[arg(long, value_name = "0..100", value_parser = clap::value_parser!(i64).range(0..=100))]
    volume: Option<i64>,
    /// Make no sound
    #[arg(long)]
    mute: Option<bool>,
    /// Put the joystick on the cursor keys, with Ctrl to fire
    #[arg(long)]
    joystick: Option<bool>,
    /// Run at full speed, in silence, while a disc or tape loads (the default)
    #[arg(long)]
    fast_loading: Option<bool>,
    /// Use this settings file in place of the usual one
    #[arg(long, value_name = "F")]
    pub settings: Option<PathBuf>,
    /// On leaving, print the frame rate and the sound's gaps and delay
    #[arg(long)]
    pub stats: bool,
}

impl Options {
    pub fn override_settings(&self, settings: &mut Settings) {
        let given = [
            (Setting::FullScreen, self.full_screen.map(Value::Switch)),
            (Setting::Zoom, self.zoom.map(Value::Number)),
            (Setting::Crop, self.crop.map(Value::Switch)),
            (Setting::ScanLines, self.scan_lines.map(Value::Switch)),
            (Setting::Monitor, self.monitor.clone().map(Value::Text)),
            (Setting::Volume, self.volume.map(Value::Number)),
            (Setting::Mute, self.mute.map(Value::Switch)),
            (Setting::Joystick, self.joystick.map(Value::Switch)),
            (Setting::FastLoading, self.fast_loading.map(Value::Switch)),
        ];
        for (setting, value) in given {
            if let Some(value) = value {
                settings.set(setting, value);
            }
        }
    }
}
