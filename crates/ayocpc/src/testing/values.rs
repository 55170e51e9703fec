//! The kinds of value in a case file, each checked as it is read so that a mistake has a line.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use ayocpc_cpc::{CrtcType, Key, Model};
use ayocpc_driver::registers::Register;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use crate::roms::Firmware;
use crate::steps::Step;
use crate::{launch, spelling};

/// A value that is spelt as on the command line, in quotes or as a bare number.
pub trait Spelt: Sized {
    fn read(text: &str) -> Result<Self, String>;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value<T>(pub T);

/// One value, or a list of them.
#[derive(Clone)]
pub struct List<T>(pub Vec<T>);

#[derive(Clone, Copy)]
pub struct Seconds(pub f64);

/// Text that the keyboard can type.
#[derive(Clone)]
pub struct Typable(pub String);

/// A number, a symbol, or a sum of them.
#[derive(Clone)]
pub struct Sum(pub String);

impl Spelt for Seconds {
    fn read(text: &str) -> Result<Self, String> {
        Ok(Self(spelling::seconds(text)?))
    }
}

impl Spelt for Typable {
    fn read(text: &str) -> Result<Self, String> {
        let text = spelling::with_line_feeds(text);
        Step::typing(text.clone()).map_err(|error| error.to_string())?;
        Ok(Self(text))
    }
}

impl Spelt for Sum {
    fn read(text: &str) -> Result<Self, String> {
        Ok(Self(text.to_owned()))
    }
}

impl Spelt for Model {
    fn read(text: &str) -> Result<Self, String> {
        Ok(text.parse()?)
    }
}

impl Spelt for CrtcType {
    fn read(text: &str) -> Result<Self, String> {
        Ok(launch::crtc_type(text)?)
    }
}

impl Spelt for Firmware {
    fn read(text: &str) -> Result<Self, String> {
        clap::ValueEnum::from_str(text, false)
            .map_err(|_| "expected builtin, amstrad or auto".into())
    }
}

impl Spelt for Key {
    fn read(text: &str) -> Result<Self, String> {
        let key = Key::from_name(text).or_else(|| Key::from_name(&format!("Digit{text}")));
        key.ok_or_else(|| {
            let names = Key::ALL.map(Key::name).join(", ");
            format!("no key is called {text:?}; the keys are {names}")
        })
    }
}

impl Spelt for Register {
    fn read(text: &str) -> Result<Self, String> {
        Register::from_str(text)
    }
}

impl Spelt for std::path::PathBuf {
    fn read(text: &str) -> Result<Self, String> {
        Ok(text.into())
    }
}

struct Scalar<T>(PhantomData<T>);

impl<T: Spelt> Visitor<'_> for Scalar<T> {
    type Value = Value<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number or text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value<T>, E> {
        T::read(text).map(Value).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<Value<T>, E> {
        self.visit_i64(flag.into())
    }
}

impl<'de, T: Spelt> Deserialize<'de> for Value<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Scalar(PhantomData))
    }
}

struct OneOrMore<T>(PhantomData<T>);

impl<'de, T: Spelt> Visitor<'de> for OneOrMore<T> {
    type Value = List<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a value or a list of values")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<List<T>, E> {
        Value::deserialize(text.into_deserializer()).map(|Value(value)| List(vec![value]))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<List<T>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<List<T>, A::Error> {
        let values = Vec::<Value<T>>::deserialize(SeqAccessDeserializer::new(items))?;
        match values.is_empty() {
            true => Err(de::Error::custom("the list is empty")),
            false => Ok(List(values.into_iter().map(|Value(value)| value).collect())),
        }
    }
}

impl<'de, T: Spelt> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrMore(PhantomData))
    }
}
