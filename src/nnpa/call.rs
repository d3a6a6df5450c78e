//! Writes one op of the `stickler` dialect. Arguments are given in the order of its parameters.

use itertools::Itertools;

use super::dialect::{Callee, DIMS, DYNAMIC, FORMAT, MAY_EXCEED, NODES, SCALED, STICKS};
use super::layout::StickShape;
use super::level::Level;
use crate::ffi::{Attribute, Location, Op, OpParts, Value};
use crate::ir::{Builder, Dim, Element, node_list};
use crate::ops::{NODE_NAME, Tensor, TensorBuilder};

/// A tensor in sticks.
#[derive(Clone)]
pub(super) struct Sticks {
    pub codes: Tensor,
    pub shape: StickShape,
    /// The reciprocal scale and the offset, in a quantized product.
    pub scale: Option<Tensor>,
}

#[must_use]
pub(super) struct CallBuilder<'b> {
    b: &'b TensorBuilder,
    ir: Builder,
    /// The source of every node that the op computes.
    location: Location,
    name: String,
    level: Level,
    operands: Vec<Value>,
    attributes: Vec<(&'static str, Attribute)>,
    descriptions: Vec<Attribute>,
    /// The shapes of the tensors in sticks.
    shapes: Vec<StickShape>,
    /// The element type and shape of each result.
    results: Vec<(Element, Vec<Dim>)>,
    /// The shape and scale of each result in sticks.
    new_sticks: Vec<(StickShape, Option<Tensor>)>,
}

impl<'b> CallBuilder<'b> {
    /// `nodes` are those that the op computes.
    pub fn new(b: &'b TensorBuilder, level: Level, name: &str, nodes: &[Op]) -> Self {
        let ir = b.ir().expect("plans are carried out only while lowering");
        let names =
            node_list(nodes.iter().map(|op| op.text(NODE_NAME).unwrap_or_else(|| op.name().to_owned())));
        let location = match nodes {
            [] | [_] => ir.location,
            _ => Location::fused(&nodes.iter().map(|op| op.location()).collect_vec()).named(&names),
        };
        Self {
            b,
            ir,
            location,
            name: format!("stickler.{name}"),
            level,
            operands: Vec::new(),
            attributes: vec![(NODES, ir.context.text(&names))],
            descriptions: Vec::new(),
            shapes: Vec::new(),
            results: Vec::new(),
            new_sticks: Vec::new(),
        }
    }

    /// Passes a plain tensor.
    pub fn data(mut self, tensor: &Tensor) -> Self {
        self.operands.push(self.b.value(&self.ir, tensor));
        self
    }

    pub fn optional(mut self, name: &'static str, tensor: Option<&Tensor>) -> Self {
        let Some(tensor) = tensor else { return self };
        self.attributes.push((name, self.ir.context.unit()));
        self.data(tensor)
    }

    pub fn int(mut self, name: &'static str, value: impl Into<i64>) -> Self {
        self.attributes.push((name, self.ir.ty(Element::I64).integer(value.into())));
        self
    }

    pub fn float(mut self, name: &'static str, value: f64) -> Self {
        self.attributes.push((name, self.ir.ty(Element::F32).float(value)));
        self
    }

    pub fn sizes(mut self, name: &'static str, sizes: &[Dim]) -> Self {
        let list = self.list(sizes);
        self.attributes.push((name, list));
        self
    }

    pub fn sticks(self, sticks: &Sticks) -> Self {
        self.data(&sticks.codes).describe(&sticks.shape, sticks.scale.as_ref())
    }

    /// Adds a result in sticks.
    pub fn new_sticks(mut self, shape: &StickShape, scale: Option<&Tensor>) -> Self {
        self.new_sticks.push((shape.clone(), scale.cloned()));
        self.new_data(shape.format.element(), &shape.storage()).describe(shape, scale)
    }

    /// Adds a plain result.
    pub fn new_data(mut self, element: Element, shape: &[Dim]) -> Self {
        self.results.push((element, shape.to_vec()));
        self
    }

    /// A list of sizes. The dynamic ones become operands.
    fn list(&mut self, sizes: &[Dim]) -> Attribute {
        let dynamic = sizes.iter().filter(|size| size.fixed().is_none());
        self.operands.extend(dynamic.map(|size| self.b.size(&self.ir, size)));
        let fixed: Vec<_> = sizes.iter().map(|size| size.fixed().unwrap_or(DYNAMIC)).collect();
        self.ir.context.i64_array(&fixed)
    }

    fn describe(mut self, shape: &StickShape, scale: Option<&Tensor>) -> Self {
        let context = self.ir.context;
        let mut entries = vec![(FORMAT, context.text(shape.format.name())), (DIMS, self.list(&shape.dims))];
        entries.extend(scale.map(|_| (SCALED, context.unit())));
        self.descriptions.push(context.dictionary(&entries));
        self.shapes.push(shape.clone());
        scale.into_iter().fold(self, Self::data)
    }

    /// Whether the sizes must be checked against NNPA's limits at run time.
    fn may_exceed(&self) -> bool {
        let Some(callee) = Callee::find(&self.name).filter(|callee| callee.oversize_prefix.is_some()) else {
            return false;
        };
        let is_small = |side: &Dim| callee.largest_side == 0 || side.is_at_most(&callee.largest_side.into());
        !(self.shapes.iter().all(|shape| shape.always_fits(self.level))
            && self.shapes[0].dims[1..3].iter().all(is_small))
    }

    /// Writes the op, and gives its results.
    pub fn emit(mut self) -> Vec<Tensor> {
        let context = self.ir.context;
        if self.may_exceed() {
            self.attributes.push((MAY_EXCEED, context.unit()));
        }
        self.attributes.push((STICKS, context.array(&self.descriptions)));
        let empties: Vec<_> =
            self.results.iter().map(|(element, shape)| self.b.empty(&self.ir, *element, shape)).collect();
        let parts = OpParts {
            operands: &[&self.operands[..], &empties].concat(),
            results: &empties.iter().map(|empty| empty.ty()).collect::<Vec<_>>(),
            attributes: &self.attributes,
            regions: &[],
        };
        let values = self.ir.located(self.location).create(&self.name, &parts).results();
        let results = self.results.iter().zip(values);
        results.map(|((element, shape), value)| Tensor::from_value(*element, shape, Some(value))).collect()
    }

    /// As `emit`, where all results are in sticks.
    pub fn emit_sticks(mut self) -> Vec<Sticks> {
        let described = std::mem::take(&mut self.new_sticks);
        let results = self.emit().into_iter().zip(described);
        results.map(|(codes, (shape, scale))| Sticks { codes, shape, scale }).collect()
    }

    /// Writes an op whose last parameter is its one result.
    pub fn gives(self, shape: &StickShape) -> Sticks {
        self.new_sticks(shape, None).emit_sticks().remove(0)
    }
}
