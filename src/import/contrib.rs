//! The `com.microsoft` ops that ONNX Runtime's quantizer writes, defined as functions of standard ops.

use super::proto::{Attribute, Function, Model, Node};
use crate::ir::Element;

const DOMAIN: &str = "com.microsoft";

/// Gives each such node a function of its own, which import then inlines like any other.
pub(super) fn define_functions(model: &mut Model) {
    let mut defined = Vec::new();
    let bodies = model.functions.iter_mut().map(|function| &mut function.nodes);
    for nodes in model.graph.iter_mut().map(|graph| &mut graph.nodes).chain(bodies) {
        define_in(nodes, &mut defined);
    }
    model.functions.extend(defined);
}

fn define_in(nodes: &mut [Node], defined: &mut Vec<Function>) {
    for node in nodes {
        for graph in node.attributes.iter_mut().filter_map(|attribute| attribute.graph.as_mut()) {
            define_in(&mut graph.nodes, defined);
        }
        // What a body is depends on the attributes, so they must be plain values.
        let is_plain = |given: &Attribute| given.reference.is_empty() && given.subgraphs().next().is_none();
        if node.domain != DOMAIN || !node.overload.is_empty() || !node.attributes.iter().all(is_plain) {
            continue;
        }
        if matches!(node.op_type.as_str(), "QuantizeLinear" | "DequantizeLinear") {
            node.domain.clear();
            continue;
        }
        let mut body = Body { call: node, nodes: Vec::new() };
        let Some(outputs) = body.define() else { continue };
        let function = Function {
            name: node.op_type.clone(),
            domain: DOMAIN.to_owned(),
            overload: format!("node {}", defined.len()),
            inputs: (0..node.inputs.len()).map(parameter).collect(),
            outputs,
            nodes: body.nodes,
            ..Function::default()
        };
        node.overload.clone_from(&function.overload);
        defined.push(function);
    }
}

fn parameter(position: usize) -> String {
    format!("input_{position}")
}

fn int(name: &str, value: i64) -> Attribute {
    Attribute { name: name.to_owned(), int: Some(value), ..Attribute::default() }
}

fn ints(name: &str, values: &[i64]) -> Attribute {
    Attribute { name: name.to_owned(), ints: values.to_vec(), ..Attribute::default() }
}

/// The nodes that stand for `call`. Its methods take and return the names of values.
struct Body<'a> {
    call: &'a Node,
    nodes: Vec<Node>,
}

impl Body<'_> {
    /// The outputs, or `None` if the node is to stay unsupported.
    fn define(&mut self) -> Option<Vec<String>> {
        let count = self.call.inputs.len();
        let output = match self.call.op_type.as_str() {
            "DynamicQuantizeLSTM" => return self.lstm(),
            "QGemm" => self.gemm(),
            _ if self.is_set("channels_last") => None,
            "QLinearAdd" | "QLinearMul" => self.in_floats(&[], [0, 3], 6),
            "QLinearAveragePool"
            | "QLinearGlobalAveragePool"
            | "QLinearLeakyRelu"
            | "QLinearSigmoid"
            | "QLinearSoftmax" => self.in_floats(&[], [0], 3),
            "QLinearConcat" => self.in_floats(&[], (2..count).step_by(3), 0),
            "QLinearWhere" => self.in_floats(&[self.input(0)?], [1, 4], 7),
            _ => None,
        };
        Some(vec![output?])
    }

    fn input(&self, position: usize) -> Option<String> {
        self.call.inputs.get(position).filter(|name| !name.is_empty()).map(|_| parameter(position))
    }

    fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.call.attributes.iter().find(|attribute| attribute.name == name)
    }

    fn is_set(&self, flag: &str) -> bool {
        self.attribute(flag).is_some_and(|attribute| attribute.int.unwrap_or(0) != 0)
    }

    fn add(&mut self, op_type: &str, inputs: &[String], attributes: &[Attribute]) -> String {
        let output = format!("value_{}", self.nodes.len());
        self.nodes.push(Node {
            op_type: op_type.to_owned(),
            inputs: inputs.to_vec(),
            outputs: vec![output.clone()],
            attributes: attributes.to_vec(),
            ..Node::default()
        });
        output
    }

    /// `QLinearX` is `X` between conversions. Each of `operands` is the position of a quantized tensor,
    /// which its scale and zero point follow. `result` is the position of the result's scale.
    fn in_floats(
        &mut self,
        unquantized: &[String],
        operands: impl IntoIterator<Item = usize>,
        result: usize,
    ) -> Option<String> {
        let mut inputs = unquantized.to_vec();
        for first in operands {
            let triple =
                [self.input(first)?, self.input(first + 1)?, self.input(first + 2).unwrap_or_default()];
            inputs.push(self.add("DequantizeLinear", &triple, &[]));
        }
        let mut attributes = self.call.attributes.clone();
        attributes.retain(|attribute| !matches!(attribute.name.as_str(), "channels_last" | "opset"));
        let floats = self.add(self.call.op_type.strip_prefix("QLinear")?, &inputs, &attributes);
        self.quantize(floats, result)
    }

    fn quantize(&mut self, floats: String, scale: usize) -> Option<String> {
        Some(self.add("QuantizeLinear", &[floats, self.input(scale)?, self.input(scale + 1)?], &[]))
    }

    fn float(&mut self, integers: String) -> String {
        self.add("Cast", &[integers], &[int("to", Element::F32.onnx_number())])
    }

    /// The inputs are A and B, each with its scale and zero point, then an i32 bias, then the result's
    /// scale and zero point. Without those the result is a float.
    fn gemm(&mut self) -> Option<String> {
        let mut matrix = |position, flag| {
            let given = self.input(position)?;
            Some(if self.is_set(flag) { self.add("Transpose", &[given], &[]) } else { given })
        };
        let (left, right) = (matrix(0, "transA")?, matrix(3, "transB")?);
        let mut sums = self.add("MatMulInteger", &[left, right, self.input(2)?, self.input(5)?], &[]);
        if let Some(bias) = self.input(6) {
            sums = self.add("Add", &[sums, bias], &[]);
        }
        let mut scale = self.add("Mul", &[self.input(1)?, self.input(4)?], &[]);
        if let Some(alpha) = self.attribute("alpha") {
            let value = Attribute { name: "value_float".to_owned(), ..alpha.clone() };
            let alpha = self.add("Constant", &[], &[value]);
            scale = self.add("Mul", &[scale, alpha], &[]);
        }
        let sums = self.float(sums);
        let floats = self.add("Mul", &[sums, scale], &[]);
        if self.input(7).is_some() { self.quantize(floats, 7) } else { Some(floats) }
    }

    /// LSTM's eight inputs, then the scales and zero points of W and R. Activations stay in floats.
    fn lstm(&mut self) -> Option<Vec<String>> {
        let mut inputs: Vec<_> = (0..8).map(|position| self.input(position).unwrap_or_default()).collect();
        (inputs[1], inputs[2]) = (self.lstm_weights(1, 8)?, self.lstm_weights(2, 10)?);
        self.add("LSTM", &inputs, &self.call.attributes);
        let outputs: Vec<_> =
            (0..self.call.outputs.len()).map(|position| format!("output_{position}")).collect();
        self.nodes.last_mut()?.outputs.clone_from(&outputs);
        Some(outputs)
    }

    /// They come transposed, with a scale and zero point for each direction or for each of its columns.
    fn lstm_weights(&mut self, weights: usize, scale: usize) -> Option<String> {
        let by_row = self.add("Constant", &[], &[ints("value_ints", &[0, -1, 1])]);
        let zero = self.add("Reshape", &[self.input(scale + 1)?, by_row.clone()], &[]);
        let scale = self.add("Reshape", &[self.input(scale)?, by_row], &[]);
        let weights = self.add("Transpose", &[self.input(weights)?], &[ints("perm", &[0, 2, 1])]);
        let operands = [self.float(weights), self.float(zero)];
        let centred = self.add("Sub", &operands, &[]);
        Some(self.add("Mul", &[centred, scale], &[]))
    }
}
