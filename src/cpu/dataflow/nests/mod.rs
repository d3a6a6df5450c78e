//! Reads upstream's ops on tensors as loop nests.
//!
//! Each op becomes one nest for each result, or a reduction and then a nest that adds its initial value. What
//! fits no parallel form becomes an update, which stores one element at a time in the op's own order.

mod body;
mod structured;
mod tensor_ops;
mod update_loops;

use self::body::Body;
use super::reader::{FunctionForm, Reader};
use super::{Origin, TensorDef};
use crate::cpu::ids::TensorId;
use crate::error::{Result, ensure};
use crate::ffi::{Op, Value};
use crate::ir::{DISTINCT_STORES, Dim, LoopNest, NestKind, Opcode, Scalar, Tape, Term};
use crate::ops::Store;

impl Reader {
    /// Defines the results of `op`, or returns false if it is no kind of nest.
    pub(super) fn nests(&mut self, op: Op) -> Result<bool> {
        let made = match (op.name(), op.indexing_maps()) {
            (_, Some(maps)) => self.structured(op, &maps)?,
            // A loop that is no update is run by the host.
            ("scf.for", _) if self.form == FunctionForm::Nests => self.update_loops(op).into_iter().collect(),
            _ => self.tensor_op(op)?.into_iter().collect(),
        };
        self.flow.ids.extend(op.results().into_iter().zip(made.iter().copied()));
        Ok(!made.is_empty())
    }

    /// A tensor whose element at each point `write` gives.
    fn map(
        &mut self,
        shape: Vec<Dim>,
        write: impl for<'t> FnOnce(&mut Body<'_, 't>, &[Scalar<'t>]) -> Result<Scalar<'t>>,
    ) -> Result<TensorId> {
        let tape = Tape::default();
        let mut body = Body::new(self, &tape);
        let counters = body.counters(shape.len());
        let value = write(&mut body, &counters)?.id;
        let sources = body.sources;
        self.add_nest(
            LoopNest { extents: shape, formula: tape.finish()?, value, kind: NestKind::Map },
            sources,
        )
    }

    /// `target` after the stores that `write` gives, which also returns the extents of their loops.
    fn update(
        &mut self,
        target: Value,
        write: impl for<'t> FnOnce(&mut Body<'_, 't>) -> Result<(Vec<Dim>, Store<'t>)>,
    ) -> Result<TensorId> {
        let (tape, initial) = (Tape::default(), self.id(target)?);
        let mut body = Body::new(self, &tape);
        body.reserve_source(initial);
        let (extents, Store { indices, value, guard }) = write(&mut body)?;
        let indices = indices.iter().map(|index| index.id).collect();
        let (kind, value) = (NestKind::Update { indices, guard: guard.map(|guard| guard.id) }, value.id);
        let sources = body.sources;
        self.add_update_nest(target, LoopNest { extents, formula: tape.finish()?, value, kind }, sources)
    }

    fn add_update_nest(
        &mut self,
        target: Value,
        mut nest: LoopNest,
        mut sources: Vec<TensorId>,
    ) -> Result<TensorId> {
        self.expect_nests()?;
        if nest.extents.is_empty() {
            nest.extents.push(Dim::ONE);
        }
        if let NestKind::Update { indices, guard: None } = &nest.kind
            && self.op.is_some_and(|op| op.attribute(DISTINCT_STORES).is_some())
            && matches!(self.flow.tensors[sources[0]].origin, Origin::Empty)
            && nest.live_terms().iter().all(|&id| !matches!(nest.formula[id], Term::Load { source: 0, .. }))
        {
            nest.kind = NestKind::Place { indices: indices.clone() };
            return Ok(self.add_placed(sources[0], Origin::Nest { nest, sources }));
        }
        let home = self.update_home(target, &mut sources[0])?;
        Ok(self.add_update(sources[0], home, Origin::Nest { nest, sources }))
    }

    /// For a nest that is no update.
    pub(super) fn add_nest(&mut self, nest: LoopNest, sources: Vec<TensorId>) -> Result<TensorId> {
        self.expect_nests()?;
        let count = Dim::product(nest.shape());
        let carries_on =
            |source| self.decoded.contains(source) && self.flow.tensors[*source].count() == count;
        let is_decoded = nest.kind == NestKind::Map
            && (matches!(nest.formula[nest.value], Term::Apply(Opcode::Decode, _))
                || sources.iter().any(carries_on));
        let tensor = self.add(nest.element(), nest.shape().to_vec(), Origin::Nest { nest, sources });
        self.decoded.extend(is_decoded.then_some(tensor));
        Ok(tensor)
    }

    fn expect_nests(&self) -> Result<()> {
        let name = self.op.as_ref().map_or("", Op::name);
        ensure!(self.form == FunctionForm::Nests, "{name} is not in a kernel; run fuse-kernels first");
        Ok(())
    }

    /// One of sizes that the current op needs to be equal: a fixed one, or else the last. Any that is not known
    /// to equal it is checked at run time.
    fn agreed(&mut self, sizes: &[Dim]) -> Dim {
        let chosen = sizes.iter().find(|size| size.fixed().is_some()).or(sizes.last()).unwrap_or(&Dim::ZERO);
        let others = sizes.iter().filter(|&size| size != chosen).map(|size| [size.clone(), chosen.clone()]);
        let op = self.op.expect("an op is being read");
        others.for_each(|pair| self.flow.equal_sizes.entry(op).or_default().push(pair));
        chosen.clone()
    }

    fn tensor(&self, value: Value) -> Result<&TensorDef> {
        Ok(&self.flow.tensors[self.id(value)?])
    }
}
