//! How a record describes its op as a sequence of standard ops. Import substitutes that sequence for the
//! node, so that rules can place each op in it.

/// What import makes of a node from outside the standard domain.
#[derive(Clone, Copy)]
pub(crate) enum ImportForm {
    /// An `onnx.Custom`, which the record lowers.
    Custom,
    /// The standard op of the same name.
    Standard,
    /// The steps that this function adds. If it returns `None`, the node is an `onnx.Custom` after all.
    Expanded(fn(&mut Expansion<'_>) -> Option<()>),
}

/// The node that is being expanded.
pub(crate) trait ExpandedNode {
    fn input_count(&self) -> usize;
    fn has_input(&self, position: usize) -> bool;
    fn has_attribute(&self, name: &str) -> bool;
    /// Whether an integer attribute is present and not 0.
    fn is_set(&self, flag: &str) -> bool;
}

pub(crate) struct Expansion<'n> {
    pub node: &'n dyn ExpandedNode,
    /// In order. The last one gives the node's result.
    pub steps: Vec<ExpansionStep>,
    /// Whether the last step has all of the node's outputs, and not just its first.
    pub keeps_all_outputs: bool,
}

pub(crate) struct ExpansionStep {
    pub op_type: &'static str,
    pub inputs: Vec<StepInput>,
    pub attributes: Vec<StepAttribute>,
}

/// The position of a step in [`Expansion::steps`].
#[derive(Clone, Copy)]
pub(crate) struct StepIndex(pub usize);

#[derive(Clone, Copy)]
pub(crate) enum StepInput {
    /// The node's input at this position.
    Given(usize),
    ResultOf(StepIndex),
    Omitted,
}

#[derive(Clone, Copy)]
pub(crate) enum StepAttribute {
    Int(&'static str, i64),
    Ints(&'static str, &'static [i64]),
    /// All of the node's attributes but these.
    AllBut(&'static [&'static str]),
    /// One of the node's attributes, under another name.
    Renamed {
        from: &'static str,
        to: &'static str,
    },
}

impl<'n> Expansion<'n> {
    pub fn of(node: &'n dyn ExpandedNode) -> Self {
        Self { node, steps: Vec::new(), keeps_all_outputs: false }
    }

    /// `None` if the node omits this input.
    pub fn input(&self, position: usize) -> Option<StepInput> {
        self.node.has_input(position).then_some(StepInput::Given(position))
    }

    pub fn optional(&self, position: usize) -> StepInput {
        self.input(position).unwrap_or(StepInput::Omitted)
    }

    /// Adds a step, and returns its result.
    pub fn add(
        &mut self,
        op_type: &'static str,
        inputs: &[StepInput],
        attributes: &[StepAttribute],
    ) -> StepInput {
        self.steps.push(ExpansionStep { op_type, inputs: inputs.to_vec(), attributes: attributes.to_vec() });
        StepInput::ResultOf(StepIndex(self.steps.len() - 1))
    }
}
