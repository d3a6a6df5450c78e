//! Works out the arguments of a call from an op, by its callee's parameters.

use std::collections::VecDeque;

use crate::error::{Result, ensure, invalid};
use crate::ffi::{Attribute, AttributeKind, Op, Type, Value};
use crate::ir::{Builder, Element, Globals};
use crate::nnpa::Format;
use crate::nnpa::dialect::{Callee, DIMS, DYNAMIC, FORMAT, Parameter, SCALED, STICKS};

/// The size of a `SticklerNnpaTensor`, in i64s.
const TENSOR_WORDS: i64 = 16;
/// An LSTM has the most.
const MOST_TENSORS: i64 = 9;
const MOST_SIZES: usize = 4;

/// The arguments and the stack of an op's function.
pub(super) struct Frame<'a> {
    pub call: Value,
    operands: &'a [Value],
    pub nodes: Value,
    pub probe: Value,
    pub tensors: Value,
    dims: Value,
    strides: Value,
}

impl<'a> Frame<'a> {
    pub fn new(b: &Builder, arguments: &'a [Value]) -> Self {
        let &[call, ref operands @ .., nodes, probe] = arguments else {
            panic!("a function lacks arguments")
        };
        let words = |count| b.stack(b.ty(Element::I64), count);
        let (tensors, sizes) = (words(MOST_TENSORS * TENSOR_WORDS), MOST_SIZES as i64);
        Self { call, operands, nodes, probe, tensors, dims: words(sizes), strides: words(sizes) }
    }
}

/// The `kind` and `layout` by which the runtime knows a format.
fn kind_and_layout(format: Format) -> [i64; 2] {
    const ZDNN_3DS: i64 = 4;
    const ZDNN_4D: i64 = 6;
    const ZDNN_4DS: i64 = 7;
    const ZDNN_HWCK: i64 = 11;
    match format {
        Format::Feature => [0, ZDNN_4D],
        Format::Kernel => [0, ZDNN_HWCK],
        Format::States => [0, ZDNN_4DS],
        Format::Int8 => [1, ZDNN_4D],
        Format::Int8Weights => [2, ZDNN_4D],
        Format::LstmGates => [4, ZDNN_3DS],
        Format::GruGates => [5, ZDNN_3DS],
    }
}

pub(super) struct Arguments {
    pub values: Vec<Value>,
    /// How many of the frame's tensors they use.
    pub tensor_count: i64,
}

impl Arguments {
    pub fn write(
        b: &Builder,
        op: Op,
        callee: &Callee,
        frame: &Frame<'_>,
        globals: &mut Globals,
    ) -> Result<Self> {
        let is_result =
            |parameter: &&Parameter| matches!(parameter, Parameter::NewSticks | Parameter::NewData);
        let result_count = callee.parameters.iter().filter(is_result).count();
        let mut operands: VecDeque<_> = frame.operands.iter().copied().collect();
        ensure!(operands.len() >= result_count, "it has no buffers for its results");
        let mut reader = Reader {
            b: *b,
            op,
            frame,
            globals,
            buffers: operands.split_off(operands.len() - result_count),
            operands,
            descriptions: op.attribute(STICKS).and_then(Attribute::as_array).unwrap_or_default(),
            tensor_count: 0,
        };
        let values = callee.parameters.iter().map(|&parameter| reader.argument(parameter));
        let values = values.collect::<Result<_>>()?;
        ensure!(reader.operands.is_empty(), "it has too many operands");
        Ok(Self { values, tensor_count: reader.tensor_count })
    }
}

struct Reader<'a> {
    b: Builder,
    op: Op,
    frame: &'a Frame<'a>,
    globals: &'a mut Globals,
    operands: VecDeque<Value>,
    buffers: VecDeque<Value>,
    descriptions: Vec<Attribute>,
    tensor_count: i64,
}

fn take(values: &mut VecDeque<Value>, wanted: Type) -> Result<Value> {
    let value = values.pop_front().ok_or_else(|| invalid!("it has too few operands"))?;
    ensure!(value.ty() == wanted, "an operand has type {}, expected {wanted}", value.ty());
    Ok(value)
}

fn size_list(attribute: Option<Attribute>, name: &str, length: usize) -> Result<Vec<i64>> {
    match attribute.map(Attribute::kind) {
        Some(AttributeKind::Sizes(sizes)) if sizes.len() == length => Ok(sizes),
        _ => Err(invalid!("'{name}' is not a list of {length} sizes")),
    }
}

impl Reader<'_> {
    fn argument(&mut self, parameter: Parameter) -> Result<Value> {
        let (b, op, pointer) = (self.b, self.op, self.b.context.pointer_type());
        let missing = |name| invalid!("attribute '{name}' is missing");
        match parameter {
            Parameter::Call => Ok(self.frame.call),
            Parameter::Probe => Ok(self.frame.probe),
            Parameter::Nodes => Ok(self.frame.nodes),
            Parameter::Fixed(value) => Ok(b.i64(value)),
            Parameter::Data => take(&mut self.operands, pointer),
            Parameter::NewData => take(&mut self.buffers, pointer),
            Parameter::Optional(name) if op.attribute(name).is_some() => take(&mut self.operands, pointer),
            Parameter::Optional(_) | Parameter::Null => Ok(b.value("llvm.mlir.zero", &[], pointer, &[])),
            Parameter::Sticks => take(&mut self.operands, pointer).and_then(|codes| self.describe(codes)),
            Parameter::NewSticks => take(&mut self.buffers, pointer).and_then(|codes| self.describe(codes)),
            Parameter::Int(name) => {
                Ok(b.i64(op.attribute(name).and_then(Attribute::as_integer).ok_or_else(|| missing(name))?))
            }
            Parameter::Float(name) => match op.attribute(name).map(Attribute::kind) {
                Some(AttributeKind::Float(value)) => Ok(b.number(Element::F32, value)),
                _ => Err(missing(name)),
            },
            Parameter::Size(name) => self.size(size_list(op.attribute(name), name, 1)?[0]),
            Parameter::Sizes(name) => {
                self.sizes(&size_list(op.attribute(name), name, MOST_SIZES)?, self.frame.strides)
            }
        }
    }

    fn size(&mut self, size: i64) -> Result<Value> {
        if size == DYNAMIC { take(&mut self.operands, self.b.ty(Element::I64)) } else { Ok(self.b.i64(size)) }
    }

    /// Writes a list to `room`, and gives that.
    fn sizes(&mut self, sizes: &[i64], room: Value) -> Result<Value> {
        let b = self.b;
        for (&size, position) in sizes.iter().zip(0..) {
            b.store(self.size(size)?, b.word_at(room, position), size_of::<i64>());
        }
        Ok(room)
    }

    /// Fills the frame's next tensor.
    fn describe(&mut self, codes: Value) -> Result<Value> {
        let b = self.b;
        let description = self.descriptions.get(self.tensor_count as usize).copied();
        let entry = |name| description?.entry(name);
        let format = entry(FORMAT).and_then(Attribute::as_text).and_then(|name| Format::from_name(&name));
        let format =
            format.ok_or_else(|| invalid!("'{STICKS}' has no format for tensor {}", self.tensor_count))?;
        let mut dims = size_list(entry(DIMS), DIMS, MOST_SIZES)?;
        if matches!(format, Format::LstmGates | Format::GruGates) {
            // ZDNN_3DS has no height.
            dims.remove(1);
        }
        let tensor = b.word_at(self.frame.tensors, self.tensor_count * TENSOR_WORDS);
        self.tensor_count += 1;
        let [kind, layout] = kind_and_layout(format).map(|number| b.i64(number));
        let (rank, dims) = (b.i64(dims.len() as i64), self.sizes(&dims, self.frame.dims)?);
        let arguments = [self.frame.call, tensor, kind, layout, rank, dims, codes];
        self.globals.call(&b, "stickler_nnpa_tensor", &arguments, None);
        if entry(SCALED).is_some() {
            let scale = take(&mut self.operands, b.context.pointer_type())?;
            self.globals.call(&b, "stickler_nnpa_set_scale", &[tensor, scale], None);
        }
        Ok(tensor)
    }
}
