//! Fusion decides which tensors are in memory. The rest are computed inside the kernels that read them.
//!
//! # The model
//!
//! Each loop nest has a [`NestClass`]: a view, a selection, arithmetic, a contraction, a reduction or an
//! update. Fusion looks at nothing else of it, so a new op fuses without a rule of its own.
//!
//! Tensors are visited last to first, so all uses of one are known when its turn comes. It is then either
//! *inlined* at each use, or *stored*. A stored tensor starts a [`Group`], which becomes its kernel.
//! Inlining substitutes the nest's formula for the element that is read, so the nest's own sources become
//! elements that the group reads, and are decided later.
//!
//! | Class | Is inlined if |
//! |---|---|
//! | View | Always, even in several groups |
//! | Repetition | Its one group has no reduction. Or it is a stack of matrices, repeated along that stack |
//! | Decoding | Each of its groups reads each element about once, and does not multiply it in a contraction |
//! | Selection | Its one group reads it at most twice |
//! | Arithmetic | Its one group would compute no more elements than it has |
//! | Contraction | Its one group reads each element once, has no reduction, and is not placed. The group is its *epilogue* |
//! | Reduction | The same, though the group may hold other reductions. Or it is needed once for each row |
//! | Blocks | Always, in the contraction that adds them up |
//!
//! Every other outcome is a [`Refusal`], which the `remarks` option reports.
//!
//! # An example
//!
//! For `y = Softmax(Relu(MatMul(x, Transpose(w))))`, the nests are visited in this order:
//!
//! | Nest | Class | Decision |
//! |---|---|---|
//! | `y = e / sum` | Arithmetic | Is returned, so it starts group A |
//! | `sum = Σ e` | Reduction | Inlined: needed once for each row. A becomes a `kernel.rows` |
//! | `e = exp(r - top)` | Arithmetic | Inlined: both uses are the same element, since the sum shares A's loop |
//! | `top = max r` | Reduction | Inlined, like the sum |
//! | `r = max(p, 0)` | Arithmetic | Stored (`user-has-reduction`): it can be an epilogue. Starts group B |
//! | `p = Σ x · t` | Contraction | Inlined. B becomes a `kernel.contract` |
//! | `t = wᵀ` | View | Inlined: B reads `w` with its indices swapped |

mod class;
mod group;
mod refusal;
mod rewrite;

use index_vec::{IndexVec, index_vec};
use itertools::Itertools;

use self::class::NestClass;
use self::group::Group;
use self::refusal::Refusal;
use super::dataflow::{Dataflow, Pin};
use super::dialect::is_kernel;
use super::expr::{Expr, TYPICAL_SIZE};
use super::fused::KernelKind;
use super::ids::{Counter, ExprId, TensorId};
use crate::error::Result;
use crate::ir::Function;

/// A group with this many expressions takes in only views. That bounds code size and recursion.
const LARGEST_GROUP: usize = 400;
/// Past this many, it takes in nothing.
const LARGEST_GROUP_WITH_VIEWS: usize = 800;
/// How often a kernel may read each element from sticks. Grouped heads read their values up to this often.
const MOST_DECODINGS: i64 = 8;

#[derive(Clone, Copy)]
pub(crate) struct FuseOptions {
    /// Without this, only views are inlined.
    pub optimize: bool,
    /// Whether to emit a remark for each tensor that a kernel reads and does not take in.
    pub remarks: bool,
}

/// Replaces a function's loop nests with kernel ops. A function that has kernel ops stays as it is.
pub(crate) fn fuse(function: Function, options: FuseOptions) -> Result<()> {
    if function.op.descendants().into_iter().any(is_kernel) {
        return Ok(());
    }
    let (flow, body) = Dataflow::of_nests(function)?;
    let mut fusion = Fusion::new(&flow, options.optimize);
    flow.tensors.indices().rev().for_each(|tensor| fusion.visit(tensor));
    if options.remarks {
        fusion.refusals.iter().rev().for_each(|&(tensor, refusal)| remark(&flow, tensor, refusal));
    }
    let kernels = fusion.groups.into_iter().map(|group| (group.root, group.finish(&flow))).collect();
    rewrite::rewrite(&flow, &body, &kernels);
    Ok(())
}

fn remark(flow: &Dataflow, tensor: TensorId, refusal: Refusal) {
    let of = &flow.tensors[tensor];
    if let (Some(op), Some((name, meaning))) = (of.op, refusal.explain()) {
        let subject = of.node.as_ref().map_or("a tensor".into(), |node| format!("a tensor of '{node}'"));
        op.location().remark(&format!("{subject} is not fused into its user [{name}]: {meaning}"));
    }
}

/// An element of a tensor that a group reads.
#[derive(Clone, Copy)]
struct Use {
    /// A position in `Fusion::groups`.
    group: usize,
    element: ExprId,
}

/// How a nest is put in the group that reads it.
#[derive(Clone, Copy)]
enum Inlining {
    /// Any reduction gets loops of its own.
    PerElement,
    /// Its reduction runs on the group's last axis, so terms that both need are computed once.
    PerRow(Counter),
}

struct Fusion<'f> {
    flow: &'f Dataflow,
    optimize: bool,
    /// `None` for a tensor that no nest makes.
    classes: IndexVec<TensorId, Option<NestClass>>,
    /// How many nests read each tensor, and one more if it must be stored.
    users: IndexVec<TensorId, usize>,
    /// Marks contractions, and what is made element by element from a marked tensor that has no other user.
    is_epilogue: IndexVec<TensorId, bool>,
    uses: IndexVec<TensorId, Vec<Use>>,
    groups: Vec<Group>,
    refusals: Vec<(TensorId, Refusal)>,
}

impl<'f> Fusion<'f> {
    fn new(flow: &'f Dataflow, optimize: bool) -> Self {
        let tensors = &flow.tensors;
        let mut users: IndexVec<_, _> =
            tensors.iter().map(|tensor| usize::from(tensor.must_be_stored())).collect();
        let sources = tensors.iter().filter_map(|tensor| tensor.nest()).flat_map(|(_, sources)| sources);
        sources.for_each(|&source| users[source] += 1);
        let mut fusion = Self {
            flow,
            optimize,
            classes: NestClass::of_all(flow, &users),
            users,
            is_epilogue: IndexVec::new(),
            uses: index_vec![Vec::new(); tensors.len()],
            groups: Vec::new(),
            refusals: Vec::new(),
        };
        for tensor in tensors.indices() {
            fusion.is_epilogue.push(fusion.can_be_epilogue(tensor));
        }
        fusion
    }

    /// An epilogue is best computed while the contraction's sums are in registers.
    fn can_be_epilogue(&self, tensor: TensorId) -> bool {
        let tensors = &self.flow.tensors;
        let continues = |&source: &TensorId| {
            self.is_epilogue[source]
                && self.users[source] == 1
                && tensors[source].count() == tensors[tensor].count()
        };
        match (self.classes[tensor], tensors[tensor].nest()) {
            (Some(NestClass::Contraction), _) => true,
            (Some(NestClass::View | NestClass::Selection | NestClass::Arithmetic), Some((_, sources))) => {
                sources.iter().any(continues)
            }
            _ => false,
        }
    }

    fn visit(&mut self, tensor: TensorId) {
        let (Some(class), uses) = (self.classes[tensor], std::mem::take(&mut self.uses[tensor])) else {
            return;
        };
        if uses.is_empty() {
            if self.flow.tensors[tensor].must_be_stored() {
                self.store(tensor, class);
            }
            return;
        }
        match self.how_to_inline(tensor, class, &uses) {
            Ok(inlining) => uses.into_iter().for_each(|at| self.inline(tensor, class, at, inlining)),
            Err(refusal) => {
                self.refusals.push((tensor, refusal));
                self.store(tensor, class);
            }
        }
    }

    fn how_to_inline(&self, tensor: TensorId, class: NestClass, uses: &[Use]) -> Decision {
        let of = &self.flow.tensors[tensor];
        of.pin.map_or(Ok(()), |pin| Err(Refusal::Pinned(pin)))?;
        require(of.merged.is_empty(), Refusal::Reshaped)?;
        let size = uses.iter().map(|at| self.groups[at.group].graph.ids().len()).max().unwrap_or(0);
        let is_stacked = |axis| uses.iter().all(|at| self.groups[at.group].stacks_along(at.element, axis));
        match class {
            NestClass::Blocks => return Ok(Inlining::PerElement),
            NestClass::Placing => return Err(Refusal::Pinned(Pin::Updated)),
            NestClass::Decoding => {
                require(size < LARGEST_GROUP_WITH_VIEWS, Refusal::TooLarge)?;
                return self.how_to_decode(tensor, uses);
            }
            NestClass::Repetition(axis) if !is_stacked(axis) => {}
            NestClass::View | NestClass::Repetition(_) => {
                return require(size < LARGEST_GROUP_WITH_VIEWS, Refusal::TooLarge)
                    .and(Ok(Inlining::PerElement));
            }
            _ => {}
        }
        require(self.optimize, Refusal::Unoptimized)?;
        let group = uses.iter().map(|at| at.group).all_equal_value().map_err(|_| Refusal::SeveralUsers)?;
        let group = &self.groups[group];
        require(self.flow.are_in_one_block(group.root, tensor), Refusal::OtherBlock)?;
        require(!uses.iter().any(|at| group.operands.contains(&at.element)), Refusal::OperandOfContraction)?;
        require(size < LARGEST_GROUP, Refusal::TooLarge)?;
        require(group.kind != KernelKind::Update && !group.reads_its_indices(), Refusal::UserUpdates)?;
        self.what_pays(tensor, class, group, &uses.iter().map(|at| at.element).collect_vec())
    }

    fn how_to_decode(&self, tensor: TensorId, uses: &[Use]) -> Decision {
        require(self.optimize, Refusal::Unoptimized)?;
        let most = self.flow.tensors[tensor].count().estimate(TYPICAL_SIZE).saturating_mul(MOST_DECODINGS);
        for &Use { group, element } in uses {
            let group = &self.groups[group];
            require(self.flow.are_in_one_block(group.root, tensor), Refusal::OtherBlock)?;
            require(!group.operands.contains(&element), Refusal::OperandOfContraction)?;
            require(group.evaluations(element) <= most, Refusal::RepeatsWork)?;
        }
        Ok(Inlining::PerElement)
    }

    /// For a tensor whose `elements` are all read by one group, which could take it in.
    fn what_pays(&self, tensor: TensorId, class: NestClass, group: &Group, elements: &[ExprId]) -> Decision {
        use KernelKind::{Contract, Map, Reduce};
        let count = self.flow.tensors[tensor].count();
        let is_one_to_one = matches!(elements, &[element] if group.reads_each_once(element, &count));
        let one_to_one_in = |kinds: &[KernelKind]| {
            require(is_one_to_one, Refusal::NotOneToOne)?;
            require(kinds.contains(&group.kind), Refusal::UserHasReduction)
        };
        require(!(group.is_placed() && self.is_epilogue[tensor]), Refusal::UserPlaces)?;
        match (class, elements) {
            (NestClass::Contraction, _) => one_to_one_in(&[Map])?,
            (NestClass::Reduction, &[element]) if !is_one_to_one => {
                return self.per_row(tensor, group, element);
            }
            (NestClass::Reduction, _) => one_to_one_in(&[Map, Reduce])?,
            _ if self.is_epilogue[tensor] => one_to_one_in(&[Map, Contract])?,
            (NestClass::Selection, _) => require(elements.len() <= 2, Refusal::RepeatsWork)?,
            (NestClass::Repetition(_), _) => require(group.kind == Map, Refusal::RepeatsWork)?,
            _ => {
                let evaluations = elements.iter().map(|&element| group.evaluations(element));
                let evaluations = evaluations.fold(0, i64::saturating_add);
                require(evaluations <= count.estimate(TYPICAL_SIZE), Refusal::RepeatsWork)?;
            }
        }
        Ok(Inlining::PerElement)
    }

    /// Succeeds if `tensor` has an element for each row of the group, and reduces an axis as long as a row.
    fn per_row(&self, tensor: TensorId, group: &Group, element: ExprId) -> Decision {
        let (nest, axes) = (self.flow.tensors[tensor].nest().expect("it has a class").0, group.axes());
        let reduced = nest.extents[nest.shape().len()..].iter().filter(|extent| !extent.is(1)).collect_vec();
        let (&last, others) = axes.split_last().ok_or(Refusal::NotAlongRows)?;
        let is_along_rows = group.graph.counters(element) == others
            && reduced == [&group.graph.extents[last]]
            && group.is_plain(element);
        require(is_along_rows, Refusal::NotAlongRows)?;
        require(matches!(group.kind, KernelKind::Map | KernelKind::Rows), Refusal::UserHasReduction)?;
        // The group cannot hold both, and a contraction gains more from an epilogue than a row does.
        let awaits_contraction = group.graph.ids().any(|id| {
            matches!(group.graph[id], Expr::Element { tensor: other, .. }
                if other < tensor && self.classes[other] == Some(NestClass::Contraction) && self.users[other] == 1)
        });
        require(!awaits_contraction, Refusal::ContractionFirst).and(Ok(Inlining::PerRow(last)))
    }

    fn inline(&mut self, tensor: TensorId, class: NestClass, at: Use, inlining: Inlining) {
        let group = &mut self.groups[at.group];
        let row = if let Inlining::PerRow(row) = inlining { Some(row) } else { None };
        let known = group.graph.ids().len();
        let value = group.inline(self.flow, tensor, at.element, row);
        self.note_additions(at.group, class, value, known);
        if row.is_some() {
            self.groups[at.group].kind = KernelKind::Rows;
        }
    }

    fn store(&mut self, tensor: TensorId, class: NestClass) {
        let group = Group::new(self.flow, tensor);
        let value = group.value;
        self.groups.push(group);
        self.note_additions(self.groups.len() - 1, class, value, 0);
    }

    /// Records what a nest means for the group that it was just put in, and for its own sources. The group
    /// had `known` expressions before, and `value` is the nest's.
    fn note_additions(&mut self, position: usize, class: NestClass, value: ExprId, known: usize) {
        let group = &mut self.groups[position];
        for element in group.graph.ids().skip(known) {
            if let Expr::Element { tensor, .. } = group.graph[element] {
                self.uses[tensor].push(Use { group: position, element });
            }
        }
        match class {
            NestClass::Contraction | NestClass::Blocks if self.optimize => group.become_contraction(value),
            NestClass::Contraction | NestClass::Blocks | NestClass::Reduction => {
                group.kind = KernelKind::Reduce
            }
            NestClass::Update => group.kind = KernelKind::Update,
            _ => {}
        }
    }
}

type Decision = Result<Inlining, Refusal>;

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}
