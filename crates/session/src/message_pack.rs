//! Reading MessagePack, as `rmp_serde` writes it with fields by name.
//!
//! That crate's reader offers every kind of value to every type, which for the sixty types of a state
//! makes a tenth of a web page's download. This one reads only the kind that each type asks for.

use rmp::Marker;
use rmp::decode::{self, Bytes};
use serde::de::value::{BorrowedStrDeserializer, Error};
use serde::de::{self, DeserializeSeed, Error as _, Visitor};

pub fn read<'a, T: de::Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Error> {
    T::deserialize(&mut Reader(bytes))
}

struct Reader<'a>(&'a [u8]);

#[cold]
fn expected(what: &str) -> Error {
    Error::custom(format!("{what} was expected"))
}

impl<'a> Reader<'a> {
    fn take<T, E>(
        &mut self,
        what: &str,
        read: fn(&mut Bytes<'a>) -> Result<T, E>,
    ) -> Result<T, Error> {
        let mut bytes = Bytes::new(self.0);
        let value = read(&mut bytes).map_err(|_| expected(what))?;
        self.0 = bytes.remaining_slice();
        Ok(value)
    }

    fn data(&mut self, length: u32) -> Result<&'a [u8], Error> {
        (self.0.split_off(..length as usize)).ok_or_else(|| expected("more"))
    }

    fn next_marker(&self) -> Option<Marker> {
        self.0.first().copied().map(Marker::from_u8)
    }

    fn text(&mut self) -> Result<&'a str, Error> {
        let length = self.take("a name", decode::read_str_len)?;
        str::from_utf8(self.data(length)?).map_err(|_| expected("a name"))
    }

    fn bytes(&mut self) -> Result<&'a [u8], Error> {
        let length = self.take("a run of bytes", decode::read_bin_len)?;
        self.data(length)
    }

    fn list(&mut self) -> Result<u32, Error> {
        self.take("a list", decode::read_array_len)
    }

    fn table(&mut self) -> Result<u32, Error> {
        self.take("a table", decode::read_map_len)
    }

    /// Passes over a value of a field that a later release has added.
    fn skip(&mut self) -> Result<(), Error> {
        use Marker::*;
        let mut values = 1_u64;
        while let Some(left) = values.checked_sub(1) {
            values = left;
            match self.next_marker() {
                Some(FixMap(_) | Map16 | Map32) => values += 2 * u64::from(self.table()?),
                Some(FixArray(_) | Array16 | Array32) => values += u64::from(self.list()?),
                Some(FixStr(_) | Str8 | Str16 | Str32) => _ = self.text()?,
                Some(Bin8 | Bin16 | Bin32) => _ = self.bytes()?,
                Some(Null | True | False) => _ = self.data(1)?,
                _ => _ = self.take("a number", decode::read_int::<i128, _>)?,
            }
        }
        Ok(())
    }
}

/// Methods that all read in the same way.
macro_rules! reading {
    ($($method:ident($($unused:ty),*))|+ => |$reader:ident, $visitor:ident| $body:expr) => {$(
        fn $method<V: Visitor<'a>>(self, $(_: $unused,)* $visitor: V) -> Result<V::Value, Error> {
            let $reader = self;
            $body
        }
    )+};
}

type Names = &'static [&'static str];

impl<'a> de::Deserializer<'a> for &mut Reader<'a> {
    type Error = Error;

    reading!(deserialize_bool() => |it, v| v.visit_bool(it.take("a flag", decode::read_bool)?));
    reading!(deserialize_u8() | deserialize_u16() | deserialize_u32() | deserialize_u64() =>
        |it, v| v.visit_u64(it.take("a number", decode::read_int)?));
    reading!(deserialize_i8() | deserialize_i16() | deserialize_i32() | deserialize_i64() =>
        |it, v| v.visit_i64(it.take("a number", decode::read_int)?));
    reading!(deserialize_str() | deserialize_string() | deserialize_identifier() =>
        |it, v| v.visit_borrowed_str(it.text()?));
    reading!(deserialize_bytes() | deserialize_byte_buf() =>
        |it, v| v.visit_borrowed_bytes(it.bytes()?));
    reading!(deserialize_seq() | deserialize_tuple(usize) | deserialize_tuple_struct(&'static str, usize) =>
    |it, v| {
        let mut items = Items { left: it.list()?, reader: it };
        let list = v.visit_seq(&mut items)?;
        (items.left == 0).then_some(list).ok_or_else(|| expected("a shorter list"))
    });
    reading!(deserialize_map() | deserialize_struct(&'static str, Names) =>
        |it, v| v.visit_map(Items { left: it.table()?, reader: it }));
    reading!(deserialize_newtype_struct(&'static str) => |it, v| v.visit_newtype_struct(it));
    reading!(deserialize_enum(&'static str, Names) => |it, v| v.visit_enum(it));
    reading!(deserialize_ignored_any() => |it, v| it.skip().and_then(|()| v.visit_unit()));
    reading!(deserialize_option() => |it, v| match it.next_marker() {
        Some(Marker::Null) => it.data(1).and_then(|_| v.visit_none()),
        _ => v.visit_some(it),
    });
    reading!(deserialize_any() => |_it, _v| Err(expected("a kind of value that a state has")));
    serde::forward_to_deserialize_any!(<V: Visitor<'a>> f32 f64 char unit unit_struct);

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// What is left of a list, or of a table's pairs.
struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    left: u32,
}

impl<'a> de::SeqAccess<'a> for Items<'_, 'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        seed.deserialize(&mut *self.reader).map(Some)
    }
}

impl<'a> de::MapAccess<'a> for Items<'_, 'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(&mut *self.reader)
    }
}

/// A variant is its name, or a table of that and what it holds.
impl<'a> de::EnumAccess<'a> for &mut Reader<'a> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        if self.next_marker() == Some(Marker::FixMap(1)) {
            self.table()?;
        }
        Ok((
            seed.deserialize(BorrowedStrDeserializer::new(self.text()?))?,
            self,
        ))
    }
}

impl<'a> de::VariantAccess<'a> for &mut Reader<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    reading!(tuple_variant(usize) => |it, v| de::Deserializer::deserialize_seq(it, v));
    reading!(struct_variant(Names) => |it, v| de::Deserializer::deserialize_map(it, v));
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Variant {
        Unit,
        Newtype(i16),
        Tuple(u64, bool),
        Struct { text: String },
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Old {
        last: Option<[u8; 2]>,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct New {
        added: BTreeMap<u8, Vec<Option<Variant>>>,
        last: Option<[u8; 2]>,
    }

    #[test]
    fn it_reads_what_is_written_skips_what_is_unknown_and_refuses_what_is_cut() {
        let variants = [
            Variant::Unit,
            Variant::Newtype(-300),
            Variant::Tuple(u64::MAX, true),
            Variant::Struct { text: "é".into() },
        ];
        let added = [(7, variants.map(Some).into_iter().chain([None]).collect())].into();
        let last = Some([1, 200]);
        let new = New { added, last };
        let bytes = rmp_serde::to_vec_named(&new).unwrap();
        assert_eq!(super::read(&bytes), Ok(new));
        assert_eq!(super::read(&bytes), Ok(Old { last }));
        assert!((0..bytes.len()).all(|cut| super::read::<Old>(&bytes[..cut]).is_err()));
    }
}
