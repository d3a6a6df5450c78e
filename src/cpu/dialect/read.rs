//! Reads a kernel op, and checks the types and attributes of each of its parts.

use std::collections::HashMap;

use super::attributes::{allow_only, read_attribute};
use super::maps::MapInputs;
use super::{COMBINE, INDEX, KernelOp, LOAD, STORE, YIELD, blame, kind_of, rules};
use crate::cpu::expr::{Expr, GraphBuilder};
use crate::cpu::fused::{FusedKernel, KernelKind};
use crate::cpu::ids::{Counter, ExprId, TensorId};
use crate::cpu::schedule::{Choices, Schedule, Vectors, check_loops};
use crate::error::{Error, Result, ensure, invalid};
use crate::ffi::{IndexExpr, Op, Type, Value};
use crate::ir::{Dim, Element, Opcode, TensorType, constant_number};

impl KernelOp {
    /// `sources` and `sizes` say what the two lists of `KernelOp::operands` are.
    pub fn read(op: Op, sources: &[TensorId], sizes: &[Dim]) -> Result<Self> {
        let nodes: Vec<String> =
            read_attribute(op, "nodes").map_err(|error| blame(op, &[], error))?.unwrap_or_default();
        let read = || {
            allow_only(op, &["extents", "nodes", "converts", "merged", "layout", "schedule", "chain"])?;
            let mut kernel = FusedKernel { nodes: nodes.clone(), ..read_kernel(op, sources, sizes)? };
            let mut choices = Choices {
                layout: read_attribute(op, "layout")?,
                schedule: read_attribute(op, "schedule")?,
                chain: read_attribute(op, "chain")?,
            };
            if rules::is_folded_contraction(&kernel) {
                kernel.kind = KernelKind::Reduce;
                choices.chain = None;
                if let Some(tiles @ Schedule::Tiles(_)) = &mut choices.schedule {
                    *tiles = Schedule::Vectors(Vectors::default());
                }
            }
            rules::check(&kernel)?;
            choices.check(&kernel)?;
            Ok(Self { op, kernel, choices })
        };
        read().map_err(|error| blame(op, &nodes, error))
    }
}

fn read_kernel(op: Op, sources: &[TensorId], symbols: &[Dim]) -> Result<FusedKernel> {
    let (kind, (tensors, sizes)) = (kind_of(op).expect("the op is a kernel"), KernelOp::operands(op));
    let (&[result], &[block]) = (op.results().as_slice(), op.blocks().as_slice()) else {
        return Err(invalid!("it must have one result and one block"));
    };
    ensure!(
        sizes.iter().all(|size| is_of(*size, Element::I64)),
        "its operands must be tensors, and then the i64 values of its symbols"
    );
    let types = |values: &[Value]| values.iter().map(|value| value.ty()).collect::<Vec<_>>();
    ensure!(types(&block.arguments()) == types(&tensors), "its block must take its tensor operands' types");

    let extents = read_extents(op, symbols)?;
    let mut reader = BodyReader {
        inputs: MapInputs { extents: &extents, symbols },
        graph: GraphBuilder::over(extents.clone()),
        sources: block.arguments().into_iter().zip(sources.iter().copied()).collect(),
        ids: HashMap::new(),
    };
    let (mut ops, ending) = (block.ops(), if kind == KernelKind::Update { STORE } else { YIELD });
    let last = ops
        .pop()
        .filter(|last| last.name() == ending || last.name() == STORE && kind != KernelKind::Contract);
    let last = last.ok_or_else(|| invalid!("its block must end with {ending}"))?;
    let within = |op: Op| move |error: Error| error.about(op.name()).at(op.location());
    ops.into_iter().try_for_each(|op| reader.scalar(op).map_err(within(op)))?;
    let (value, target) = reader.terminator(last).map_err(within(last))?;

    let ty = tensor_type(result.ty())?;
    let element = reader.graph.element(value);
    ensure!(ty.element == element, "its body gives {element}, expected {} to match its result", ty.element);
    if target.is_some() {
        ensure!(last.operands().get(1) == block.arguments().first(), "it must store to its first operand");
        ensure!(tensors[0].ty() == result.ty(), "its result must have its first operand's type");
    } else {
        let agrees = |(size, extent): (&Option<i64>, &Dim)| size.is_none_or(|size| extent.is(size));
        ensure!(
            ty.shape.len() <= extents.len() && ty.shape.iter().zip(&extents).all(agrees),
            "extents must start with the sizes of its result, {}",
            result.ty()
        );
    }
    let merged: Vec<Vec<Counter>> = read_attribute(op, "merged")?.unwrap_or_default();
    for run in &merged {
        check_loops("merged", run.iter().copied(), ty.shape.len())?;
        ensure!(run.len() > 1, "a run of merged must have several axes");
    }
    let (graph, converts) = (reader.graph.finish(), read_attribute(op, "converts")?);
    let rank = match target {
        None => ty.shape.len(),
        Some(_) if kind == KernelKind::Update => extents.len(),
        Some(target) => graph.counters(target).last().map_or(0, |last| last.index() + 1),
    };
    Ok(FusedKernel { kind, graph, rank, value, target, converts, merged, nodes: Vec::new() })
}

fn read_extents(op: Op, symbols: &[Dim]) -> Result<Vec<Dim>> {
    let inputs = MapInputs { extents: &[], symbols };
    let map = inputs.map(op, "extents")?;
    ensure!(map.dims == 0, "extents has {} dims, expected none", map.dims);
    map.results.iter().map(|extent| Ok(inputs.evaluate(extent)?.offset)).collect()
}

fn is_of(value: Value, element: Element) -> bool {
    value.ty() == element.ty(value.ty().context())
}

fn tensor_type(ty: Type) -> Result<TensorType> {
    let found = TensorType::of(ty).filter(|found| found.element == found.element.signless());
    found.ok_or_else(|| invalid!("found {ty}, expected a ranked tensor of signless integers or floats"))
}

struct BodyReader<'a> {
    inputs: MapInputs<'a>,
    graph: GraphBuilder,
    /// By the block's arguments.
    sources: HashMap<Value, TensorId>,
    ids: HashMap<Value, ExprId>,
}

impl BodyReader<'_> {
    fn scalar(&mut self, op: Op) -> Result<()> {
        let (&[result], []) = (op.results().as_slice(), op.blocks().as_slice()) else {
            return Err(invalid!("an op in a kernel must have one result and no region"));
        };
        let element =
            Element::of(result.ty()).map(Element::signless).filter(|&element| is_of(result, element));
        let element =
            element.ok_or_else(|| invalid!("found {}, expected a signless integer or float", result.ty()))?;
        let id = match (op.name(), constant_number(op)) {
            (_, Some(number)) => self.graph.number(element, number),
            (INDEX, _) => self.index(op, element)?,
            (LOAD, _) => self.access(op, &op.operands(), element)?,
            (COMBINE, _) => self.combine(op, element)?,
            (name, _) => {
                let predicate = op.attribute("predicate").and_then(|predicate| predicate.as_integer());
                let opcode = Opcode::from_op(name, predicate);
                let opcode = opcode.ok_or_else(|| invalid!("a kernel cannot hold this op"))?;
                let operands = op.operands().into_iter().map(|operand| self.id(operand));
                let operands = operands.collect::<Result<Vec<_>>>()?;
                self.graph.apply(opcode, &operands, element)
            }
        };
        self.ids.insert(result, id);
        Ok(())
    }

    /// The kernel's value, and the element that it is stored to, if any.
    fn terminator(&mut self, op: Op) -> Result<(ExprId, Option<ExprId>)> {
        match (op.name(), op.operands().as_slice()) {
            (YIELD, &[value]) => allow_only(op, &[]).and_then(|()| Ok((self.id(value)?, None))),
            (STORE, [value, access @ ..]) => {
                let value = self.id(*value)?;
                Ok((value, Some(self.access(op, access, self.graph.element(value))?)))
            }
            _ => Err(invalid!("it must give one value")),
        }
    }

    fn id(&self, value: Value) -> Result<ExprId> {
        let id = self.ids.get(&value).copied();
        id.ok_or_else(|| {
            invalid!("an operand of type {} is not a scalar from earlier in the body", value.ty())
        })
    }

    fn index(&mut self, op: Op, element: Element) -> Result<ExprId> {
        allow_only(op, &["map"])?;
        ensure!(element == Element::I64 && op.operands().is_empty(), "it must take nothing and give an i64");
        let (map, loops) = (self.inputs.map(op, "map")?, self.inputs.extents.len());
        ensure!(map.dims == loops && map.results.len() == 1, "map must have {loops} dims and one result");
        Ok(self.graph.index(self.inputs.evaluate(&map.results[0])?))
    }

    /// `operands` are the tensor, an i64 for each dim of `at` past the loops, and perhaps an i1 guard.
    fn access(&mut self, op: Op, operands: &[Value], element: Element) -> Result<ExprId> {
        allow_only(op, &["at"])?;
        let source = operands.first().and_then(|value| Some((value.ty(), *self.sources.get(value)?)));
        let (ty, tensor) =
            source.ok_or_else(|| invalid!("it must name an argument of the kernel's block"))?;
        let (ty, map, loops) = (tensor_type(ty)?, self.inputs.map(op, "at")?, self.inputs.extents.len());
        ensure!(ty.element == element, "its value is {element}, expected {} to match the tensor", ty.element);
        let rank = ty.shape.len();
        ensure!(map.results.len() == rank, "at has {} results, expected {rank}", map.results.len());

        let mut computed = operands[1..].iter().map(|&value| self.id(value)).collect::<Result<Vec<_>>>()?;
        let guard = computed.pop_if(|&mut last| self.graph.element(last) == Element::Bool);
        ensure!(computed.iter().all(|&id| self.graph.element(id) == Element::I64), "an index must be an i64");
        let dims = loops + computed.len();
        ensure!(map.dims == dims, "at has {} dims, expected {dims}: the loops, then the indices", map.dims);
        let index = |result: &IndexExpr| match result {
            IndexExpr::Dim(position) if *position >= loops => Ok(computed[position - loops]),
            _ => Ok(self.graph.index(self.inputs.evaluate(result)?)),
        };
        let indices = map.results.iter().map(index).collect::<Result<_>>()?;
        Ok(self.graph.add(Expr::Element { tensor, indices, guard }, element))
    }

    fn combine(&mut self, op: Op, element: Element) -> Result<ExprId> {
        allow_only(op, &["combiner", "loops"])?;
        let &[operand] = op.operands().as_slice() else { return Err(invalid!("it must have one operand")) };
        ensure!(is_of(operand, element), "its result must have its operand's type");
        let name: String = read_attribute(op, "combiner")?.unwrap_or_default();
        let is_for_floats = |opcode| {
            matches!(
                opcode,
                Opcode::AddF | Opcode::MulF | Opcode::MinF | Opcode::MaxF | Opcode::MinNumF | Opcode::MaxNumF
            )
        };
        let combiner = Opcode::from_op(&name, None)
            .filter(|&opcode| {
                opcode.identity(element).is_some() && is_for_floats(opcode) == element.is_float()
            })
            .ok_or_else(|| invalid!("combiner is '{name}', expected an associative op on {element}"))?;
        let loops: Vec<Counter> = read_attribute(op, "loops")?.ok_or_else(|| invalid!("it has no loops"))?;
        check_loops("loops", loops.iter().copied(), self.inputs.extents.len())?;
        let (counters, value) = (self.graph.moving(loops), self.id(operand)?);
        if counters.is_empty() {
            return Ok(value);
        }
        Ok(self.graph.add(Expr::Reduce { combiner, counters, value }, element))
    }
}
