//! Protobuf's JSON form. serde_json parses it, and each value is written in the binary form as it comes.

use std::borrow::Cow;
use std::fmt;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use itertools::Itertools;
use prost::Message as _;
use prost::bytes::Bytes;
use prost::encoding::{self, WireType};
use serde::de::{
    DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor,
};

use super::Mistake;
use super::json_schema::{Field, Kind, MODEL, Message};
use crate::import::proto::ModelProto;
use crate::suggest::nearest;

pub(super) fn parse(text: &str) -> Result<ModelProto, Mistake> {
    let text = with_comments_blank(text);
    let mut reader = serde_json::Deserializer::from_str(&text);
    let binary = reader.deserialize_map(Object(&MODEL)).and_then(|binary| reader.end().map(|()| binary));
    let binary = binary.map_err(|error| mistake(&error, &text))?;
    let at_start = |message| Mistake { offset: 0, message };
    match ModelProto::decode(Bytes::from(binary)) {
        Ok(model) if model.graph.is_some() => Ok(model),
        Ok(_) => Err(at_start("not an ONNX model: it has no graph".to_owned())),
        Err(error) => Err(at_start(error.to_string())),
    }
}

/// onnx-mlir skips the lines that start with `//`.
fn with_comments_blank(text: &str) -> String {
    let blank = |line: &str| line.trim_start().starts_with("//").then(|| " ".repeat(line.len()));
    text.split('\n').map(|line| blank(line).map_or(Cow::from(line), Cow::from)).join("\n")
}

fn mistake(error: &serde_json::Error, text: &str) -> Mistake {
    let words = error.to_string();
    let message = words.rsplit_once(" at line ").map_or(&*words, |(message, _)| message).to_owned();
    if error.is_eof() {
        return Mistake { offset: text.len(), message: format!("the file is cut short: {message}") };
    }
    let message = if error.is_syntax() { format!("cannot be read as JSON: {message}") } else { message };
    // serde_json counts the bytes of the line that it has read.
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    Mistake { offset: line_start + error.column().saturating_sub(1), message }
}

/// Whether `key` is a field's name, or that in camel case.
fn spells(key: &str, name: &str) -> bool {
    key == name || key.chars().eq(camel_case(name))
}

fn camel_case(name: &str) -> impl Iterator<Item = char> {
    let before = std::iter::once(' ').chain(name.chars());
    let letters = before.zip(name.chars()).filter(|&(_, letter)| letter != '_');
    letters.map(|(before, letter)| if before == '_' { letter.to_ascii_uppercase() } else { letter })
}

/// Gives the binary form of a message.
struct Object(&'static Message);

impl Object {
    fn unknown_field(&self, key: &str) -> String {
        let names = self.0.fields.iter().map(|field| field.name).chain(self.0.skipped.iter().copied());
        let names: Vec<String> = names.map(|name| camel_case(name).collect()).collect();
        let hint = nearest(key, names.iter().map(String::as_str));
        let hint = hint.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default();
        format!("{} has no field {key:?}{hint}", self.0.name)
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an object for {}", self.0.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Vec<u8>, A::Error> {
        let (mut binary, mut seen) = (Vec::new(), Vec::new());
        while let Some(key) = members.next_key::<String>()? {
            match self.0.fields.iter().find(|field| spells(&key, field.name)) {
                Some(field) if seen.contains(&field.tag) => {
                    return Err(Error::custom(format!("the field {key:?} is given twice")));
                }
                Some(field) => {
                    seen.push(field.tag);
                    members.next_value_seed(FieldValue { field, is_element: false, binary: &mut binary })?;
                }
                None if self.0.skipped.iter().any(|name| spells(&key, name)) => {
                    members.next_value::<IgnoredAny>()?;
                }
                None => return Err(Error::custom(self.unknown_field(&key))),
            }
        }
        Ok(binary)
    }
}

/// Appends a field, or one element of a list, to the binary form of its message.
struct FieldValue<'a> {
    field: &'static Field,
    is_element: bool,
    binary: &'a mut Vec<u8>,
}

impl FieldValue<'_> {
    /// `None` where a list is due.
    fn kind(&self) -> Option<Kind> {
        (self.is_element || !self.field.is_list).then_some(self.field.kind)
    }

    fn integer<E: Error>(self, number: i128, given: Unexpected<'_>) -> Result<(), E> {
        let fits = match self.kind() {
            Some(Kind::F32 | Kind::F64) => return self.float(number as f64, given),
            Some(Kind::I32 | Kind::Enum(_)) => i32::try_from(number).is_ok(),
            Some(Kind::I64) => i64::try_from(number).is_ok(),
            Some(Kind::U64) => u64::try_from(number).is_ok(),
            _ => false,
        };
        fits.then(|| encoding::uint64::encode(self.field.tag, &(number as u64), self.binary))
            .ok_or_else(|| self.wrong(given))
    }

    fn float<E: Error>(self, number: f64, given: Unexpected<'_>) -> Result<(), E> {
        /// From here on, a float may not be the integer that was written.
        const FIRST_INEXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
        match self.kind() {
            Some(Kind::F64) => encoding::double::encode(self.field.tag, &number, self.binary),
            Some(Kind::F32) if (number as f32).is_finite() == number.is_finite() => {
                encoding::float::encode(self.field.tag, &(number as f32), self.binary);
            }
            Some(Kind::I32 | Kind::I64 | Kind::U64)
                if number.fract() == 0.0 && number.abs() < FIRST_INEXACT =>
            {
                return self.integer(number as i128, given);
            }
            _ => return Err(self.wrong(given)),
        }
        Ok(())
    }

    fn bytes(self, bytes: &[u8]) {
        encoding::encode_key(self.field.tag, WireType::LengthDelimited, self.binary);
        encoding::encode_varint(bytes.len() as u64, self.binary);
        self.binary.extend_from_slice(bytes);
    }

    fn wrong<E: Error>(&self, given: Unexpected<'_>) -> E {
        E::invalid_value(given, self)
    }
}

impl<'de> DeserializeSeed<'de> for FieldValue<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for FieldValue<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let wanted = match self.kind() {
            None => "a list",
            Some(Kind::I32) => "an int32",
            Some(Kind::I64) => "an int64",
            Some(Kind::U64) => "a uint64",
            Some(Kind::F32) => "a float",
            Some(Kind::F64) => "a double",
            Some(Kind::Text) => "a string",
            Some(Kind::Bytes) => "base64",
            Some(Kind::Enum(names)) => &format!("one of {}", names.join(", ")),
            Some(Kind::Nested(_)) => "an object",
        };
        write!(f, "{wanted} for {:?}", camel_case(self.field.name).collect::<String>())
    }

    /// A field that is null is absent.
    fn visit_unit<E: Error>(self) -> Result<(), E> {
        if self.is_element { Err(self.wrong(Unexpected::Unit)) } else { Ok(()) }
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.integer(number.into(), Unexpected::Signed(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.integer(number.into(), Unexpected::Unsigned(number))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.float(number, Unexpected::Float(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        const LONGEST_SHOWN: usize = 80;
        let given =
            if text.len() > LONGEST_SHOWN { Unexpected::Other("a string") } else { Unexpected::Str(text) };
        match self.kind() {
            Some(Kind::Text) => self.bytes(text.as_bytes()),
            Some(Kind::Bytes) => {
                let bytes = from_base64(text).ok_or_else(|| self.wrong(given))?;
                self.bytes(&bytes);
            }
            Some(Kind::Enum(names)) => {
                let number = names.iter().position(|&name| name == text).ok_or_else(|| self.wrong(given))?;
                self.integer(number as i128, given)?;
            }
            // Any number may be in quotes, as 64-bit integers, "NaN" and "Infinity" always are.
            _ => match (text.parse(), text.parse()) {
                (Ok(integer), _) => self.integer(integer, given)?,
                (_, Ok(float)) => self.float(float, given)?,
                _ => return Err(self.wrong(given)),
            },
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        if self.kind().is_some() {
            return Err(self.wrong(Unexpected::Other("a list")));
        }
        let Self { field, binary, .. } = self;
        while elements.next_element_seed(FieldValue { field, is_element: true, binary })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, members: A) -> Result<(), A::Error> {
        let Some(Kind::Nested(message)) = self.kind() else {
            return Err(self.wrong(Unexpected::Other("an object")));
        };
        Object(message).visit_map(members).map(|nested| self.bytes(&nested))
    }
}

/// Protobuf takes either alphabet, with or without padding.
fn from_base64(text: &str) -> Option<Vec<u8>> {
    let config = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let alphabets = [base64::alphabet::STANDARD, base64::alphabet::URL_SAFE];
    alphabets.iter().find_map(|alphabet| GeneralPurpose::new(alphabet, config).decode(text).ok())
}
