//! How a record describes its op as a sequence of other ops. Import substitutes that sequence for the node,
//! so that rules can place each op in it.

use std::collections::BTreeMap;

use super::{AttributeValue, ExpandedNode};
use crate::error::{Result, invalid, unsupported};

pub(super) type Expander = fn(&mut Expansion) -> Result<()>;

/// What import makes of a node from outside the standard domain.
#[derive(Clone, Copy)]
pub(crate) enum ImportForm {
    /// An `onnx.Custom`, which the record lowers.
    Custom,
    /// The standard op of the same name.
    Standard,
    /// The steps that this function adds. If it fails, the node is an `onnx.Custom` after all, which the
    /// record either lowers or refuses.
    Expanded(Expander),
}

pub(crate) struct Expansion {
    pub node: ExpandedNode,
    /// In order.
    pub steps: Vec<ExpansionStep>,
    /// The node's results. If none are set, they are those of the last step.
    pub results: Vec<StepInput>,
}

pub(crate) struct ExpansionStep {
    /// Empty for the standard domain.
    pub domain: &'static str,
    pub op_type: &'static str,
    pub inputs: Vec<StepInput>,
    pub output_count: usize,
    pub attributes: BTreeMap<String, AttributeValue>,
}

#[derive(Clone, Copy)]
pub(crate) enum StepInput {
    /// The node's input at this position.
    Given(usize),
    ResultOf {
        step: usize,
        output: usize,
    },
    Omitted,
}

#[derive(Clone, Copy)]
pub(crate) enum StepAttribute<'a> {
    Int(&'a str, i64),
    Ints(&'a str, &'a [i64]),
    Float(&'a str, f32),
    Floats(&'a str, &'a [f32]),
    Text(&'a str, &'a str),
    /// All of the node's attributes but these.
    AllBut(&'a [&'a str]),
    /// One of the node's attributes, under another name, if the node has it.
    Renamed {
        from: &'a str,
        to: &'a str,
    },
}

impl Expansion {
    /// Its `results` have an entry for each of the node's outputs.
    pub fn of(node: ExpandedNode, expand: Expander) -> Result<Self> {
        let mut expansion = Self { node, steps: Vec::new(), results: Vec::new() };
        expand(&mut expansion)?;
        let Self { node, steps, results } = &mut expansion;
        if let (Some(last), true) = (steps.last(), results.is_empty()) {
            let step = steps.len() - 1;
            results.extend((0..last.output_count).map(|output| StepInput::ResultOf { step, output }));
        }
        results.resize(node.outputs.len(), StepInput::Omitted);
        match (0..results.len()).find(|&at| node.wants(at) && matches!(results[at], StepInput::Omitted)) {
            Some(position) => Err(unsupported!("output {position} is not supported")),
            None => Ok(expansion),
        }
    }

    /// `None` if the node omits this input.
    pub fn given(&self, position: usize) -> Option<StepInput> {
        (self.node.inputs.get(position) == Some(&true)).then_some(StepInput::Given(position))
    }

    pub fn input(&self, position: usize) -> Result<StepInput> {
        self.given(position).ok_or_else(|| invalid!("input {position} is missing"))
    }

    pub fn optional(&self, position: usize) -> StepInput {
        self.given(position).unwrap_or(StepInput::Omitted)
    }

    /// Adds a step, and returns its result. An op outside the standard domain is named `domain.Op`.
    pub fn add(&mut self, op: &'static str, inputs: &[StepInput], attributes: &[StepAttribute]) -> StepInput {
        let [result] = self.add_several(op, inputs, attributes);
        result
    }

    /// Adds a step with `N` results.
    pub fn add_several<const N: usize>(
        &mut self,
        op: &'static str,
        inputs: &[StepInput],
        attributes: &[StepAttribute],
    ) -> [StepInput; N] {
        let (domain, op_type) = op.rsplit_once('.').unwrap_or(("", op));
        let attributes = attributes.iter().flat_map(|&attribute| self.resolve(attribute)).collect();
        let step = self.steps.len();
        self.steps.push(ExpansionStep {
            domain,
            op_type,
            inputs: inputs.to_vec(),
            output_count: N,
            attributes,
        });
        std::array::from_fn(|output| StepInput::ResultOf { step, output })
    }

    fn resolve(&self, attribute: StepAttribute) -> Vec<(String, AttributeValue)> {
        let given = &self.node.attributes;
        let (name, value) = match attribute {
            StepAttribute::Int(name, value) => (name, Some(AttributeValue::Int(value))),
            StepAttribute::Ints(name, values) => (name, Some(AttributeValue::Ints(values.to_vec()))),
            StepAttribute::Float(name, value) => (name, Some(AttributeValue::Float(value))),
            StepAttribute::Floats(name, values) => (name, Some(AttributeValue::Floats(values.to_vec()))),
            StepAttribute::Text(name, text) => (name, Some(AttributeValue::Text(text.to_owned()))),
            StepAttribute::Renamed { from, to } => (to, given.get(from).cloned()),
            StepAttribute::AllBut(names) => {
                return given
                    .clone()
                    .into_iter()
                    .filter(|entry| !names.contains(&entry.0.as_str()))
                    .collect();
            }
        };
        Vec::from_iter(value.map(|value| (name.to_owned(), value)))
    }

    /// A constant list of i64.
    pub fn ints(&mut self, values: &[i64]) -> StepInput {
        self.add("Constant", &[], &[StepAttribute::Ints("value_ints", values)])
    }

    /// A constant scalar of f32.
    pub fn float(&mut self, number: f32) -> StepInput {
        self.add("Constant", &[], &[StepAttribute::Float("value_float", number)])
    }

    /// A constant scalar with the element type of `like`.
    pub fn number_like(&mut self, number: f32, like: StepInput) -> StepInput {
        let constant = self.float(number);
        self.add("CastLike", &[constant, like], &[])
    }

    /// Adds no step for a factor of 1.
    pub fn scaled(&mut self, value: StepInput, factor: f32) -> StepInput {
        if factor == 1.0 {
            return value;
        }
        let factor = self.number_like(factor, value);
        self.add("Mul", &[value, factor], &[])
    }

    /// Adds the node's input at `position`, if that is given.
    pub fn plus_input(&mut self, value: StepInput, position: usize) -> StepInput {
        self.given(position).map_or(value, |addend| self.add("Add", &[value, addend], &[]))
    }

    /// The size of one axis, as a list of one i64.
    pub fn size_of(&mut self, value: StepInput, axis: i64) -> StepInput {
        self.add("Shape", &[value], &[StepAttribute::Int("start", axis), StepAttribute::Int("end", axis + 1)])
    }
}
