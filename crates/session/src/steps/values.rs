//! The kinds of value in steps and cases, each checked as it is read so that a mistake has a line.

use std::fmt;
use std::marker::PhantomData;

use ayocpc_cpc::{AddOn, CrtcType, Key, Model};
use ayocpc_debug::registers::Register;
use ayocpc_driver::{Error, Layout};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use crate::notation;
use crate::roms::Firmware;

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

#[derive(Clone, Copy)]
pub struct Frames(pub u32);

/// Text that some country's keyboard can type.
#[derive(Clone)]
pub struct Typable(pub String);

/// A number, a symbol, or a sum of them.
#[derive(Clone)]
pub struct Sum(pub String);

impl Typable {
    /// Refusing now saves taking the earlier steps in vain.
    pub fn new(text: String) -> Result<Self, Error> {
        let untypable = text
            .chars()
            .find(|&c| Layout::ALL.iter().all(|it| it.keys_for(c).is_none()));
        untypable.map_or(Ok(Self(text)), |c| Err(Error::Untypable(c)))
    }
}

fn key(text: &str) -> Result<Key, String> {
    let key = Key::from_name(text).or_else(|| Key::from_name(&format!("Digit{text}")));
    key.ok_or_else(|| {
        let names = Key::ALL.map(Key::name).join(", ");
        format!("no key is called {text:?}; the keys are {names}")
    })
}

macro_rules! spelt {
    ($($kind:ty => $read:expr,)*) => {$(
        impl Spelt for $kind {
            fn read(text: &str) -> Result<Self, String> {
                $read(text).map_err(|cause| cause.to_string())
            }
        }
    )*};
}

spelt! {
    Seconds => |text| notation::seconds(text).map(Seconds),
    Frames => |text: &str| text.parse().map(Frames).map_err(|_| "expected a whole number of frames"),
    Typable => |text| Typable::new(notation::with_line_feeds(text)),
    Sum => |text: &str| text.parse().map(Sum),
    Model => str::parse::<Model>,
    AddOn => str::parse::<AddOn>,
    CrtcType => notation::crtc_type,
    Firmware => str::parse::<Firmware>,
    Layout => str::parse::<Layout>,
    Key => key,
    Register => str::parse::<Register>,
    std::path::PathBuf => str::parse::<Self>,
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

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value<T>, E> {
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

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<List<T>, E> {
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
