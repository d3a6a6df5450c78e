//! Computes the arguments of a call of zDNN or the runtime, inside the wrapper that makes the call.

use crate::ffi::Value;
use crate::ir::{Builder, Element, Globals};
use crate::nnpa::Format;
use crate::nnpa::dialect::{Argument, OperandIndex, Size, SticksArgument};

/// The size of a `SticklerNnpaTensor`, in i64s.
const TENSOR_WORDS: i64 = 16;
/// The most tensors in sticks that one call takes, which an LSTM does.
const MOST_TENSORS: i64 = 9;
const MOST_SIZES: i64 = 4;

/// The parameters and the stack of a wrapper.
pub(super) struct WrapperFrame<'a> {
    /// The op's operands, of which the first is the inference in progress.
    operands: &'a [Value],
    pub nodes: Value,
    pub probe: Value,
    /// An array of `SticklerNnpaTensor`, of which `tensor_count` are filled.
    pub tensors: Value,
    pub tensor_count: i64,
    dims: Value,
    strides: Value,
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

impl<'a> WrapperFrame<'a> {
    /// `parameters` are the op's operands, then the names of its nodes and the number of its probe.
    pub fn new(b: &Builder, parameters: &'a [Value]) -> Self {
        let &[ref operands @ .., nodes, probe] = parameters else { panic!("a wrapper lacks parameters") };
        let words = |count| b.stack(b.ty(Element::I64), count);
        let tensors = words(MOST_TENSORS * TENSOR_WORDS);
        Self {
            operands,
            nodes,
            probe,
            tensors,
            tensor_count: 0,
            dims: words(MOST_SIZES),
            strides: words(MOST_SIZES),
        }
    }

    /// The inference in progress.
    pub fn call(&self) -> Value {
        self.operands[0]
    }

    pub fn write_argument(&mut self, b: &Builder, globals: &mut Globals, argument: &Argument) -> Value {
        match *argument {
            Argument::Sticks(ref sticks) => self.write_tensor(b, globals, sticks),
            Argument::Data(index) => self.operand(index),
            Argument::Int(value) => b.i64(value),
            Argument::Float(value) => b.number(Element::F32, value),
            Argument::Size(size) => self.size(b, size),
            Argument::Sizes(sizes) => self.store_sizes(b, &sizes, self.strides),
            Argument::Null => b.value("llvm.mlir.zero", &[], b.context.pointer_type(), &[]),
            Argument::Call => self.call(),
            Argument::Nodes => self.nodes,
            Argument::Probe => self.probe,
        }
    }

    fn operand(&self, index: OperandIndex) -> Value {
        index.of(self.operands)
    }

    fn size(&self, b: &Builder, size: Size) -> Value {
        match size {
            Size::Fixed(size) => b.i64(size),
            Size::Dynamic(index) => self.operand(index),
        }
    }

    /// Returns `array`.
    fn store_sizes(&self, b: &Builder, sizes: &[Size], array: Value) -> Value {
        for (&size, position) in sizes.iter().zip(0..) {
            b.store(self.size(b, size), b.word_at(array, position), size_of::<i64>());
        }
        array
    }

    /// Fills the next of `tensors`, and returns its address.
    fn write_tensor(&mut self, b: &Builder, globals: &mut Globals, sticks: &SticksArgument) -> Value {
        let mut dims = sticks.dims.to_vec();
        if matches!(sticks.format, Format::LstmGates | Format::GruGates) {
            // ZDNN_3DS has no height.
            dims.remove(1);
        }
        let tensor = b.word_at(self.tensors, self.tensor_count * TENSOR_WORDS);
        self.tensor_count += 1;
        let [kind, layout] = kind_and_layout(sticks.format).map(|number| b.i64(number));
        let (rank, dims) = (b.i64(dims.len() as i64), self.store_sizes(b, &dims, self.dims));
        let arguments = [self.call(), tensor, kind, layout, rank, dims, self.operand(sticks.codes)];
        globals.call(b, "stickler_nnpa_tensor", &arguments, None);
        if let Some(scale) = sticks.scale {
            globals.call(b, "stickler_nnpa_set_scale", &[tensor, self.operand(scale)], None);
        }
        tensor
    }
}
