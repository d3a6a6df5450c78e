//! Decides which tensors are in memory. The rest are computed where they are used.
//!
//! Tensors are visited last to first, so all uses of one are known when its turn comes.

use itertools::Itertools;

use super::nature::Nature;
use super::stage::{Anchor, Stage};
use crate::cpu::expr::{Counter, Expr, TYPICAL_SIZE};
use crate::cpu::{Program, TensorId};
use crate::ir::{Dim, Id};

/// A stage with this many expressions takes in only views. That bounds code size and recursion.
const LARGEST_STAGE: usize = 400;
/// Past this many, it takes in nothing.
const LARGEST_STAGE_WITH_VIEWS: usize = 800;

/// An element of a tensor, in a stage.
#[derive(Clone, Copy)]
struct Use {
    stage: usize,
    element: Id,
}

/// Returns the stages in program order.
pub(super) fn fuse(program: &Program, optimize: bool) -> Vec<Stage> {
    let natures: Vec<_> = program.tensors.iter().map(|tensor| Some(Nature::of(tensor.nest()?.0))).collect();
    let mut users: Vec<_> =
        program.tensors.iter().map(|tensor| usize::from(tensor.must_be_stored())).collect();
    let sources = program.tensors.iter().filter_map(|tensor| tensor.nest()).flat_map(|nest| nest.1);
    sources.for_each(|&source| users[source] += 1);
    let mut fusion = Fusion {
        program,
        optimize,
        is_epilogue: find_epilogues(program, &natures, &users),
        natures: &natures,
        users,
        uses: vec![Vec::new(); natures.len()],
        stages: Vec::new(),
    };
    for (tensor, nature) in natures.iter().enumerate().rev() {
        nature.iter().for_each(|&nature| fusion.visit(tensor, nature));
    }
    fusion.stages.into_iter().rev().collect()
}

/// Marks contractions, and the tensors that are made element by element from one that nothing else
/// needs. Such a chain is best computed while the sums are in registers.
fn find_epilogues(program: &Program, natures: &[Option<Nature>], users: &[usize]) -> Vec<bool> {
    let tensors = &program.tensors;
    let mut marks = vec![false; tensors.len()];
    for (id, tensor) in tensors.iter().enumerate() {
        let continues = |&source: &TensorId| {
            marks[source] && users[source] == 1 && tensors[source].count() == tensor.count()
        };
        marks[id] = match (natures[id], tensor.nest()) {
            (Some(Nature::Contraction), _) => true,
            (Some(Nature::View | Nature::Selection | Nature::Arithmetic), Some((_, sources))) => {
                sources.iter().any(continues)
            }
            _ => false,
        };
    }
    marks
}

struct Fusion<'p> {
    program: &'p Program,
    optimize: bool,
    natures: &'p [Option<Nature>],
    /// How many nests read each tensor, and one more if it must be stored.
    users: Vec<usize>,
    is_epilogue: Vec<bool>,
    uses: Vec<Vec<Use>>,
    stages: Vec<Stage>,
}

impl Fusion<'_> {
    fn visit(&mut self, tensor: TensorId, nature: Nature) {
        let uses = std::mem::take(&mut self.uses[tensor]);
        let must_be_stored = self.program.tensors[tensor].must_be_stored();
        if uses.is_empty() && !must_be_stored {
            return;
        }
        match self.how_to_inline(tensor, nature, &uses).filter(|_| !must_be_stored) {
            Some(shared) => uses.into_iter().for_each(|at| self.inline(tensor, nature, at, shared)),
            None => self.materialise(tensor, nature),
        }
    }

    /// `None` to keep the tensor in memory. Otherwise the counter, if any, that its reduction shares.
    fn how_to_inline(&self, tensor: TensorId, nature: Nature, uses: &[Use]) -> Option<Option<Counter>> {
        let size = uses.iter().map(|at| self.stages[at.stage].graph.ids().len()).max()?;
        if nature == Nature::View {
            return (size < LARGEST_STAGE_WITH_VIEWS).then_some(None);
        }
        let stage = &self.stages[uses.iter().map(|at| at.stage).all_equal_value().ok()?];
        let is_same_scope = self.program.tensors[stage.root].scope == self.program.tensors[tensor].scope;
        let is_operand = uses.iter().any(|at| stage.operands.contains(&at.element));
        if !self.optimize
            || !is_same_scope
            || is_operand
            || size >= LARGEST_STAGE
            || stage.anchor == Anchor::Update
        {
            return None;
        }
        let count = self.program.tensors[tensor].count();
        let only = uses.iter().map(|at| at.element).exactly_one().ok();
        let is_one_to_one = only.is_some_and(|element| is_one_to_one(stage, element, &count));
        let is_worthwhile = match nature {
            Nature::Contraction => is_one_to_one && stage.anchor == Anchor::None,
            Nature::Reduction if is_one_to_one => matches!(stage.anchor, Anchor::None | Anchor::Reduction),
            Nature::Reduction => return self.row_counter(tensor, stage, only?).map(Some),
            _ if self.is_epilogue[tensor] => {
                is_one_to_one && !matches!(stage.anchor, Anchor::Rows | Anchor::Reduction)
            }
            Nature::Selection => uses.len() <= 2,
            _ => {
                let evaluations =
                    uses.iter().map(|at| evaluations(stage, at.element)).fold(0, i64::saturating_add);
                evaluations <= count.estimate(TYPICAL_SIZE)
            }
        };
        is_worthwhile.then_some(None)
    }

    /// The stage's last axis, if `tensor` reduces an axis as long, once for each of the stage's rows.
    fn row_counter(&self, tensor: TensorId, stage: &Stage, element: Id) -> Option<Counter> {
        let (nest, _) = self.program.tensors[tensor].nest()?;
        let axes = stage.axes();
        let (&last, others) = axes.split_last()?;
        let reduced =
            nest.extents[nest.shape().len()..].iter().filter(|extent| !extent.is(1)).exactly_one().ok()?;
        // The sums of a contraction that the stage has yet to take in matter more than a row's.
        let awaits_contraction = stage.graph.ids().any(|id| {
            matches!(stage.graph[id], Expr::Element { tensor: other, .. }
                if other < tensor && self.natures[other] == Some(Nature::Contraction) && self.users[other] == 1)
        });
        let fits = stage.graph.counters(element) == others
            && *reduced == stage.graph.extents[last]
            && is_plain(stage, element);
        (fits && !awaits_contraction && matches!(stage.anchor, Anchor::None | Anchor::Rows)).then_some(last)
    }

    fn inline(&mut self, tensor: TensorId, nature: Nature, at: Use, shared: Option<Counter>) {
        let stage = &mut self.stages[at.stage];
        let first_new = stage.graph.ids().end;
        let value = stage.instantiate(self.program, tensor, stage.site(at.element), shared);
        stage.inlined.insert(at.element, value);
        if stage.operands.contains(&at.element) {
            stage.operands.insert(value);
        }
        self.note_additions(at.stage, nature, value, first_new);
        if shared.is_some() {
            self.stages[at.stage].anchor = Anchor::Rows;
        }
    }

    fn materialise(&mut self, tensor: TensorId, nature: Nature) {
        let Some((nest, _)) = self.program.tensors[tensor].nest() else { return };
        let (mut stage, site) = Stage::over(tensor, nest.shape());
        stage.value = stage.instantiate(self.program, tensor, site, None);
        let value = stage.value;
        self.stages.push(stage);
        self.note_additions(self.stages.len() - 1, nature, value, 0);
    }

    /// Records what a nest that was just put in a stage means for it, and for the nest's sources.
    fn note_additions(&mut self, position: usize, nature: Nature, value: Id, first_new: Id) {
        let stage = &mut self.stages[position];
        for element in first_new..stage.graph.ids().end {
            if let Expr::Element { tensor, .. } = stage.graph[element] {
                self.uses[tensor].push(Use { stage: position, element });
            }
        }
        match nature {
            Nature::Contraction if self.optimize => {
                stage.anchor = Anchor::Contraction(value);
                let mut pending = vec![value];
                while let Some(id) = pending.pop() {
                    match &stage.graph[id] {
                        Expr::Element { .. } => drop(stage.operands.insert(id)),
                        other => pending.extend(other.operands()),
                    }
                }
            }
            Nature::Contraction | Nature::Reduction => stage.anchor = Anchor::Reduction,
            Nature::Update => stage.anchor = Anchor::Update,
            Nature::View | Nature::Selection | Nature::Arithmetic => {}
        }
    }
}

/// Whether an element is read unguarded, at affine indices.
fn is_plain(stage: &Stage, element: Id) -> bool {
    let site = stage.site(element);
    site.guard.is_none() && site.indices.iter().all(|&index| matches!(stage.graph[index], Expr::Index(_)))
}

/// Whether the stage reads another element of a tensor of `count` for each of its own.
fn is_one_to_one(stage: &Stage, element: Id, count: &Dim) -> bool {
    let axes = stage.axes();
    is_plain(stage, element) && stage.graph.counters(element) == axes && stage.graph.points(&axes) == *count
}

/// About how often the stage would compute an element's value. What does not vary along the last
/// axis is computed once a row.
fn evaluations(stage: &Stage, element: Id) -> i64 {
    let (mut loops, counters) = (stage.axes(), stage.graph.counters(element));
    if loops.last().is_some_and(|last| counters.iter().all(|counter| counter < last)) {
        loops.pop();
    }
    loops.extend(counters.iter().filter(|&&counter| counter >= stage.rank));
    stage.graph.points(&loops).estimate(TYPICAL_SIZE)
}
