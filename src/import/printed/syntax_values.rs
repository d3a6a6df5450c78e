//! What the literals of the textual syntax mean, which depends on the type of their tensor or attribute.

use std::str::FromStr;

use prost::bytes::Bytes;

use super::Mistake;
use super::json_schema::ATTRIBUTE_KINDS;
use crate::import::proto::{AttributeProto, Entry, GraphProto, TensorProto, TypeProto};

pub(super) type Checked<T> = Result<T, Mistake>;

/// By ONNX's numbers, from 0.
const ELEMENTS: [&str; 29] = [
    "undefined",
    "float",
    "uint8",
    "int8",
    "uint16",
    "int16",
    "int32",
    "int64",
    "string",
    "bool",
    "float16",
    "double",
    "uint32",
    "uint64",
    "complex64",
    "complex128",
    "bfloat16",
    "float8e4m3fn",
    "float8e4m3fnuz",
    "float8e5m2",
    "float8e5m2fnuz",
    "uint4",
    "int4",
    "float4e2m1",
    "float8e8m0",
    "uint2",
    "int2",
    "float6e2m3",
    "float6e3m2",
];

/// A number, or a string with its quotes.
#[derive(Clone, Copy)]
pub(super) struct Literal<'t> {
    pub offset: usize,
    pub text: &'t str,
}

/// A tensor's elements.
pub(super) enum Data<'t> {
    Listed(Vec<Literal<'t>>),
    External(Vec<Entry>),
}

pub(super) enum Value<'t> {
    Literal(Literal<'t>),
    Tensor(Box<TensorProto>),
    Graph(Box<GraphProto>),
    Type(Box<TypeProto>),
}

/// What follows an attribute's `=`.
pub(super) enum Given<'t> {
    Reference(String),
    One(Value<'t>),
    List(Vec<Value<'t>>),
}

pub(super) fn element(name: &str) -> Option<i32> {
    ELEMENTS.iter().position(|&known| known == name).map(|number| number as i32)
}

/// A backslash stands for the character after it, whichever that is.
pub(super) fn unquoted(quoted: &str) -> String {
    let mut characters = quoted[1..quoted.len() - 1].chars();
    std::iter::from_fn(|| {
        characters.next().and_then(|next| if next == '\\' { characters.next() } else { Some(next) })
    })
    .collect()
}

impl Literal<'_> {
    pub fn integer(self) -> Checked<i64> {
        self.parse("an int64")
    }

    fn parse<T: FromStr>(self, wanted: &str) -> Checked<T> {
        self.text.parse().map_err(|_| self.is_not(wanted))
    }

    /// A number that is too large is not taken for infinity.
    fn float<T: FromStr + Copy + Into<f64>>(self, wanted: &str) -> Checked<T> {
        let number: T = self.parse(wanted)?;
        let overflows = number.into().is_infinite() && self.text.contains(|c: char| c.is_ascii_digit());
        if overflows { Err(self.is_not(wanted)) } else { Ok(number) }
    }

    fn string(self) -> Checked<Bytes> {
        if self.text.starts_with('"') { Ok(unquoted(self.text).into()) } else { Err(self.is_not("a string")) }
    }

    fn is_not(self, wanted: &str) -> Mistake {
        Mistake { offset: self.offset, message: format!("found {:.40}, expected {wanted}", self.text) }
    }
}

/// It is written at `offset`.
pub(super) fn tensor(
    offset: usize,
    ty: Option<&TypeProto>,
    name: &str,
    data: Data<'_>,
) -> Checked<TensorProto> {
    let typed = ty.and_then(|ty| {
        let ty = ty.tensor.as_ref()?;
        Some((ty.element, ty.shape.as_ref()?.dims.iter().map(|dim| dim.size).collect::<Option<_>>()?))
    });
    let (element, dims) = typed.ok_or_else(|| Mistake {
        offset,
        message: "a tensor's data needs a type whose sizes are numbers, as in float[2, 3]".to_owned(),
    })?;
    let mut tensor = TensorProto { name: name.to_owned(), element, dims, ..TensorProto::default() };
    let literals = match data {
        Data::Listed(literals) => literals,
        Data::External(external_data) => {
            return Ok(TensorProto { external_data, is_external: true, ..tensor });
        }
    };
    let element = ELEMENTS[element as usize];
    for literal in literals {
        match element {
            "float" | "complex64" => tensor.float_data.push(literal.float("a float")?),
            "double" | "complex128" => tensor.double_data.push(literal.float("a double")?),
            "int64" => tensor.int64_data.push(literal.integer()?),
            "uint32" => tensor.uint64_data.push(literal.parse::<u32>("a uint32")?.into()),
            "uint64" => tensor.uint64_data.push(literal.parse("a uint64")?),
            "string" => tensor.string_data.push(literal.string()?),
            "int8" => tensor.int32_data.push(literal.parse::<i8>("an int8")?.into()),
            "uint8" => tensor.int32_data.push(literal.parse::<u8>("a uint8")?.into()),
            "int16" => tensor.int32_data.push(literal.parse::<i16>("an int16")?.into()),
            "uint16" => tensor.int32_data.push(literal.parse::<u16>("a uint16")?.into()),
            _ if element.contains("float") => {
                tensor
                    .int32_data
                    .push(literal.parse("an integer: floats of this type are written as their bits")?);
            }
            _ => tensor.int32_data.push(literal.parse("an int32")?),
        }
    }
    Ok(tensor)
}

/// Its kind is `stated` at `offset`, or else is that of its first value.
pub(super) fn attribute(
    offset: usize,
    name: String,
    stated: Option<&str>,
    given: Given<'_>,
) -> Checked<AttributeProto> {
    let mistake = |message: String| Mistake { offset, message: format!("attribute '{name}' {message}") };
    let (values, plural) = match given {
        Given::Reference(reference) => {
            return Ok(AttributeProto { name, reference, ..AttributeProto::default() });
        }
        Given::One(value) => (vec![value], ""),
        Given::List(values) => (values, "s"),
    };
    let kind = stated.map(str::to_owned).or_else(|| Some(format!("{}{plural}", values.first()?.kind())));
    let kind =
        kind.ok_or_else(|| mistake(format!("is an empty list, so it needs a type, as in '{name}: ints'")))?;
    let number = ATTRIBUTE_KINDS.iter().position(|known| known.eq_ignore_ascii_case(&kind));
    let number = number.ok_or_else(|| mistake(format!("has the unknown type '{kind}'")))?;
    let mismatch = || mistake(format!("has a value that does not fit its type, {kind}"));
    let single = kind.strip_suffix(plural).filter(|single| !single.ends_with('s')).ok_or_else(mismatch)?;
    let mut all = AttributeProto { name: name.clone(), kind: number as i32, ..AttributeProto::default() };
    for value in values {
        match (single, value) {
            ("float", Value::Literal(literal)) => all.floats.push(literal.float("a float")?),
            ("int", Value::Literal(literal)) => all.ints.push(literal.integer()?),
            ("string", Value::Literal(literal)) => all.texts.push(literal.string()?),
            ("tensor", Value::Tensor(tensor)) => all.tensors.push(*tensor),
            ("graph", Value::Graph(graph)) => all.graphs.push(*graph),
            ("type_proto", Value::Type(ty)) => all.ty = plural.is_empty().then_some(ty),
            _ => return Err(mismatch()),
        }
    }
    if plural.is_empty() {
        (all.float, all.int, all.text) = (all.floats.pop(), all.ints.pop(), all.texts.pop());
        (all.tensor, all.graph) = (all.tensors.pop().map(Box::new), all.graphs.pop().map(Box::new));
    }
    Ok(all)
}

impl Value<'_> {
    fn kind(&self) -> &'static str {
        match self {
            Self::Literal(literal) if literal.text.starts_with('"') => "string",
            Self::Literal(literal) if literal.text.chars().all(|c| c == '-' || c.is_ascii_digit()) => "int",
            Self::Literal(_) => "float",
            Self::Tensor(_) => "tensor",
            Self::Graph(_) => "graph",
            Self::Type(_) => "type_proto",
        }
    }
}
