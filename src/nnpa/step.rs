//! What a plan writes through: the nodes that it covers, their inputs, and its calls. `conversion` adds the rest.

use std::collections::HashMap;

use super::call::CallBuilder;
use super::dialect::{PROBE, WHEN};
use super::level::Level;
use super::probe::Alternative;
use super::scaled::ScaledColumns;
use super::value::{NnpaValue, SharedForms};
use super::weights::PackedWeights;
use crate::error::{Result, bug, invalid};
use crate::ffi::{Op, TypeKind, Value};
use crate::ops::{TensorBuilder, is_node, standard_name};

/// How many scales a product of floats has in int8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scales {
    /// One for each matrix.
    #[default]
    Tensor,
    /// One for each row of the first matrix, and each column of the second.
    Vector,
}

impl Scales {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tensor => "tensor",
            Self::Vector => "vector",
        }
    }

    pub fn from_name(name: &str) -> Result<Self> {
        let found = [Self::Tensor, Self::Vector].into_iter().find(|scales| scales.name() == name);
        found.ok_or_else(|| invalid!("found {name:?}, expected tensor or vector"))
    }

    /// What a pass's option `scales` says, if it is given.
    pub fn of_pass(option: Option<&str>) -> Result<Option<Self>> {
        option.map(Self::from_name).transpose().map_err(|error| error.about("scales"))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub level: Level,
    pub scales: Scales,
    /// Whether activations are quantized without an offset.
    pub has_symmetric_activations: bool,
    /// Whether data past DLFloat16's range becomes its largest value, and not NaN.
    pub saturates: bool,
    /// Whether conversions are loop nests, and not calls of the runtime.
    pub inlines_conversions: bool,
}

/// What all the partitions of a module have in common.
pub(super) struct ModuleState {
    pub settings: Settings,
    pub weights: PackedWeights,
    pub scaled_columns: ScaledColumns,
    pub shared: SharedForms,
}

/// The lowering of one node, and of any that it absorbs.
pub(super) struct NnpaStep<'a> {
    /// For work that the CPU does around the calls.
    pub b: &'a TensorBuilder,
    module: &'a ModuleState,
    /// The values that earlier steps computed.
    values: &'a HashMap<Value, NnpaValue>,
    /// The node, then those that it has absorbed.
    covered: Vec<Op>,
    /// In a probed function: the calls run only if this alternative is chosen.
    when: Option<Alternative>,
}

impl<'a> NnpaStep<'a> {
    pub fn new(
        b: &'a TensorBuilder,
        module: &'a ModuleState,
        values: &'a HashMap<Value, NnpaValue>,
        op: Op,
        when: Option<Alternative>,
    ) -> Self {
        Self { b, module, values, covered: vec![op], when }
    }

    pub fn settings(&self) -> Settings {
        self.module.settings
    }

    pub fn weights(&self) -> &PackedWeights {
        &self.module.weights
    }

    pub fn scaled_columns(&self) -> &ScaledColumns {
        &self.module.scaled_columns
    }

    pub fn shared(&self) -> &SharedForms {
        &self.module.shared
    }

    /// Whether its calls run only when they are chosen.
    pub fn is_probed(&self) -> bool {
        self.when.is_some()
    }

    pub fn inlines_conversions(&self) -> bool {
        self.settings().inlines_conversions && !self.is_probed()
    }

    pub fn covered(&self) -> &[Op] {
        &self.covered
    }

    /// The node that was planned.
    pub fn op(&self) -> Op {
        self.covered[0]
    }

    /// The node whose results the plan must return: the last that was absorbed, or else [`Self::op`].
    pub fn last(&self) -> Op {
        self.covered[self.covered.len() - 1]
    }

    /// Pairs a plan's results with the IR values that they replace. Omitted outputs are left out.
    pub fn pair_with_values(&self, results: Vec<NnpaValue>) -> Vec<(Value, NnpaValue)> {
        let values = self.last().results().into_iter().zip(results);
        values.filter(|(value, _)| value.ty().kind() != TypeKind::None).collect()
    }

    /// `None` for an omitted input, and for a value that is computed later.
    pub fn value(&self, value: Value) -> Option<NnpaValue> {
        self.values.get(&value).cloned()
    }

    pub fn optional(&self, position: usize) -> Option<NnpaValue> {
        self.value(*self.op().operands().get(position)?)
    }

    pub fn input(&self, position: usize) -> Result<NnpaValue> {
        self.optional(position).ok_or_else(|| bug!("a plan needs the missing input {position}"))
    }

    /// The only user of the result, if it has this op name. It is in this partition, so it is on NNPA too.
    pub fn follower(&self, name: &str) -> Option<Op> {
        let user = self.last().result().only_user()?;
        (is_node(user) && standard_name(user.name()) == name).then_some(user)
    }

    /// Makes the plan responsible for `follower` too, which then gets no step of its own.
    pub fn absorb(&mut self, follower: Op) {
        self.covered.push(follower);
    }

    /// Absorbs the [`Self::follower`] with this op name, and says whether there was one.
    pub fn absorbs(&mut self, name: &str) -> bool {
        self.follower(name).map(|follower| self.absorb(follower)).is_some()
    }

    /// Begins the op `stickler.NAME`.
    pub fn call(&self, name: &str) -> CallBuilder<'a> {
        let call = CallBuilder::new(self.b, self.settings().level, name, &self.covered);
        match self.when {
            Some(Alternative { probe, choice }) => call.int(PROBE, probe).int(WHEN, choice as i64),
            None => call,
        }
    }
}
