//! The settings that there are, and the values that each can take.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Switch(bool),
    Number(i64),
    Text(String),
}

#[derive(Clone, Copy)]
enum Kind {
    Switch,
    /// The least, the greatest, and the menu's step.
    Number(i64, i64, i64),
    Choice(&'static [&'static str]),
    Text,
}

macro_rules! settings {
    ($($setting:ident $name:literal $label:literal $kind:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Setting { $($setting),* }

        impl Setting {
            pub const ALL: &[Setting] = &[$(Setting::$setting),*];

            /// Its name in the file.
            pub fn name(self) -> &'static str {
                match self { $(Setting::$setting => $name),* }
            }

            /// Its name in the menu.
            pub fn label(self) -> &'static str {
                match self { $(Setting::$setting => $label),* }
            }

            fn kind(self) -> Kind {
                match self { $(Setting::$setting => $kind),* }
            }
        }
    };
}

settings! {
    Model "model" "Model" Kind::Choice(&["auto", "464", "664", "6128", "464plus", "6128plus", "gx4000"]),
    Crtc "crtc" "CRTC" Kind::Choice(&["auto", "0", "1", "2", "3", "4"]),
    Firmware "firmware" "Firmware" Kind::Choice(&["auto", "amstrad", "builtin"]),
    Keyboard "keyboard" "Keyboard" Kind::Choice(&["uk", "fr", "es", "dk"]),
    Monitor "monitor" "Monitor" Kind::Choice(&["colour", "green"]),
    Crop "crop" "Crop the border" Kind::Switch,
    ScanLines "scan_lines" "Scan lines" Kind::Switch,
    FullScreen "full_screen" "Fill the screen" Kind::Switch,
    Zoom "zoom" "Window size (%)" Kind::Number(50, 400, 50),
    Lights "lights" "Drive and tape lights" Kind::Switch,
    Volume "volume" "Volume" Kind::Number(0, 100, 10),
    Mute "mute" "Mute" Kind::Switch,
    Latency "latency" "Sound delay (ms)" Kind::Number(40, 250, 15),
    RestSound "rest_sound" "Rest the sound device in silence" Kind::Switch,
    FastLoading "fast_loading" "Load at full speed" Kind::Switch,
    Joystick "joystick" "Joystick on the cursor keys" Kind::Switch,
    KeysByPosition "keys_by_position" "Keys by position" Kind::Switch,
    CaptureFolder "capture_folder" "Folder for recordings" Kind::Text,
    MenuHint "menu_hint" "Hint at the menu" Kind::Switch,
    RunAhead "run_ahead" "Run ahead (frames)" Kind::Number(0, 2, 1),
    RomServer "rom_server" "Server for Amstrad's ROMs" Kind::Text,
}

impl Setting {
    /// Reads a value, or says what was expected.
    pub(super) fn read(self, item: &toml_edit::Item) -> Result<Value, String> {
        match self.kind() {
            Kind::Switch => item
                .as_bool()
                .map(Value::Switch)
                .ok_or("true or false, without quotes".into()),
            Kind::Number(least, greatest, _) => (item.as_integer())
                .or_else(|| item.as_str()?.trim().parse().ok())
                .filter(|number| (least..=greatest).contains(number))
                .map(Value::Number)
                .ok_or(format!("a whole number from {least} to {greatest}")),
            Kind::Choice(choices) => {
                let number = item.as_integer().map(|number| number.to_string());
                let word = item.as_str().map(|word| word.trim().to_lowercase());
                let word = word.map(|word| word.replace("color", "colour")).or(number);
                let word = word.filter(|word| choices.contains(&word.as_str()));
                word.map(Value::Text).ok_or(format!("one of {choices:?}"))
            }
            Kind::Text => item
                .as_str()
                .map(|text| Value::Text(text.into()))
                .ok_or("text in quotes".into()),
        }
    }

    /// The words that it can be set to, if it is a choice among words.
    pub fn choices(self) -> &'static [&'static str] {
        match self.kind() {
            Kind::Choice(choices) => choices,
            _ => &[],
        }
    }

    /// The next value up or down. Numbers stop at their ends; the rest go round.
    pub fn step(self, value: &Value, direction: i64) -> Value {
        match (self.kind(), value) {
            (_, Value::Switch(on)) => Value::Switch(!on),
            (Kind::Number(least, greatest, step), Value::Number(number)) => {
                Value::Number((number + step * direction).clamp(least, greatest))
            }
            (Kind::Choice(choices), Value::Text(word)) => {
                let index = choices.iter().position(|choice| choice == word);
                let next = (index.unwrap_or(0) as i64 + direction).rem_euclid(choices.len() as i64);
                Value::Text(choices[next as usize].into())
            }
            _ => value.clone(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Switch(on) => out.write_str(if *on { "on" } else { "off" }),
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => out.write_str(text),
        }
    }
}

impl From<&Value> for toml_edit::Value {
    fn from(value: &Value) -> Self {
        match value {
            Value::Switch(on) => (*on).into(),
            Value::Number(number) => (*number).into(),
            Value::Text(text) => text.into(),
        }
    }
}
