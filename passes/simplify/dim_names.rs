//! Keeps a dim name shared only among the input axes that the model needs to be equal.
//!
//! Axes of one name share a symbol, which makes code faster, and a call fails if they differ. But exporters
//! also give one name to axes that do differ, such as those of an empty cache and a full input. So the model
//! is inferred with a symbol for each axis, and axes are *tied* if a node compares sizes that their being
//! equal makes the same. Those that are not tied get names of their own. Those that are tied only inside a
//! branch get there a `SameSize` node, which checks them and gives them one symbol again.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use itertools::Itertools;

use super::ranks::settle;
use crate::error::Result;
use crate::ffi::{AttributeKind, Block, Op, Value};
use crate::ir::{Builder, DIM_PARAMS, Dim, DisjointSets, Element, Function};
use crate::ops::{CUSTOM_DOMAIN, CUSTOM_OP, NODE_NAME, Shapes};

/// A dynamic axis of an input, with its name. Axes are known by their positions in a list of these.
struct Axis {
    input: usize,
    axis: usize,
    name: String,
}

/// For each axis, the first one that it is tied to.
type Leaders = Vec<usize>;

/// Only for a model as imported. In any other, names may already have been relied on to fold nodes.
pub(super) fn split(module: Op) -> Result<()> {
    let is_imported = |entry: &Function| entry.body.terminator().is_some_and(|op| op.name() == "onnx.Return");
    let Some(function) = Function::entry(module).ok().filter(is_imported) else { return Ok(()) };
    let mut axes = Vec::new();
    for (input, attributes) in function.argument_attributes().into_iter().enumerate() {
        axes.extend(crate::ir::dim_names(Some(attributes)).into_iter().map(|(axis, name)| Axis {
            input,
            axis,
            name,
        }));
    }
    if axes.iter().map(|axis| &axis.name).all_unique() {
        return Ok(());
    }
    let declared = function.op.context().array(&function.argument_attributes());
    rename(function, &axes, &(0..axes.len()).collect_vec());
    let shapes = settle(module);
    function.op.set_attribute("arg_attrs", declared);
    // What a node that cannot be inferred needs is not known.
    let Some(shapes) = shapes.ok().filter(|shapes| shapes.failures.is_empty()) else { return Ok(()) };

    let ties = Ties::new(function, &axes, &shapes);
    let mut names = module.descendants().into_iter().filter_map(|op| op.text(NODE_NAME)).collect();
    // Inner branches first, so that the outer ones see what the new nodes read.
    for op in function.op.descendants().into_iter().rev().filter(|op| op.name() == "onnx.If") {
        for branch in op.blocks().into_iter().filter(|branch| ties.compared.contains_key(&Some(*branch))) {
            ties.join_in(op, branch, &mut names);
        }
    }
    rename(function, &axes, &ties.leaders(None));
    Ok(())
}

/// The first group of axes of a name keeps it, and the others get `name#1`, `name#2` and so on.
fn rename(function: Function, axes: &[Axis], leaders: &[usize]) {
    let taken: HashSet<_> = axes.iter().map(|axis| axis.name.as_str()).collect();
    let (mut names, mut counts) = (Vec::<String>::new(), HashMap::new());
    for (position, (Axis { name, .. }, &leader)) in axes.iter().zip(leaders).enumerate() {
        if leader != position {
            names.push(names[leader].clone());
            continue;
        }
        let spell = |count: usize| if count == 0 { name.clone() } else { format!("{name}#{count}") };
        let mut unused = counts.entry(name).or_insert(0..).map(spell);
        names.extend(unused.find(|new| new == name || !taken.contains(new.as_str())));
    }
    let (context, mut attributes) = (function.op.context(), function.argument_attributes());
    for (input, named) in &axes.iter().zip(names).chunk_by(|(axis, _)| axis.input) {
        let AttributeKind::Dictionary(old) = attributes[input].kind() else { continue };
        let text = context.text(&named.map(|(axis, name)| format!("{}:{name}", axis.axis)).join(","));
        let entries =
            old.iter().map(|(key, value)| (key.as_str(), if key == DIM_PARAMS { text } else { *value }));
        attributes[input] = context.dictionary(&entries.collect_vec());
    }
    function.op.set_attribute("arg_attrs", context.array(&attributes));
}

/// The innermost branch of an If around an op.
fn branch_of(op: Op) -> Option<Block> {
    let is_in_if = |inner: &Op| inner.parent().is_some_and(|parent| parent.name() == "onnx.If");
    std::iter::once(op).chain(op.ancestors()).find(is_in_if)?.block()
}

/// What a size is made of.
#[derive(Clone, Default)]
struct Makeup {
    axes: BTreeSet<usize>,
    /// Its value in a sample call, in which all axes of one name are equal.
    sample: i64,
}

struct Ties<'a> {
    function: Function,
    axes: &'a [Axis],
    shapes: &'a Shapes,
    axis_by_symbol: HashMap<u32, usize>,
    /// For the symbols of the axes, and those that stand for other sizes.
    makeups: HashMap<u32, Makeup>,
    /// The sizes that are compared directly in each branch, or outside all.
    compared: HashMap<Option<Block>, HashSet<&'a [Dim; 2]>>,
}

impl<'a> Ties<'a> {
    fn new(function: Function, axes: &'a [Axis], shapes: &'a Shapes) -> Self {
        let (axis_by_symbol, makeups, compared) = Default::default();
        let mut ties = Self { function, axes, shapes, axis_by_symbol, makeups, compared };
        let (arguments, mut samples) = (function.body.arguments(), HashMap::new());
        for (position, Axis { input, axis, name }) in axes.iter().enumerate() {
            let next = 24 + 8 * samples.len() as i64;
            let sample = *samples.entry(name).or_insert(next);
            let tensor = arguments.get(*input).and_then(|&argument| shapes.tensor(argument));
            if let Some(symbol) = tensor.and_then(|tensor| tensor.shape.get(*axis)?.symbol()) {
                ties.axis_by_symbol.insert(symbol, position);
                ties.makeups.insert(symbol, Makeup { axes: BTreeSet::from([position]), sample });
            }
        }
        for (&symbol, origins) in shapes.comparisons.origins.iter().sorted_by_key(|entry| entry.0) {
            let join = |one: Makeup, other: Makeup| Makeup { axes: &one.axes | &other.axes, ..one };
            let makeup = origins.iter().map(|origin| ties.makeup(origin)).reduce(join);
            ties.makeups.entry(symbol).or_insert(makeup.unwrap_or_default());
        }
        for (node, sizes) in &shapes.comparisons.pairs {
            ties.compared.entry(branch_of(*node)).or_default().insert(sizes);
        }
        ties
    }

    fn makeup(&self, size: &Dim) -> Makeup {
        const UNNAMED_SAMPLE: i64 = 16;
        let axes = std::cell::RefCell::new(BTreeSet::new());
        let sample = size.evaluate(&|symbol| {
            let Some(makeup) = self.makeups.get(&symbol) else { return UNNAMED_SAMPLE };
            axes.borrow_mut().extend(&makeup.axes);
            makeup.sample
        });
        Makeup { axes: axes.into_inner(), sample }
    }

    /// By all that is compared in a branch and around it.
    fn leaders(&self, branch: Option<Block>) -> Leaders {
        let around = std::iter::successors(Some(branch), |inner| Some(branch_of((*inner)?.parent()?)));
        let pairs = around.filter_map(|branch| self.compared.get(&branch)).flatten();
        // Sizes that are both compared with a third must agree too.
        let groups = pairs.map(|pair| pair.iter().flat_map(Dim::broadcast_parts).filter(|size| !size.is(1)));
        let groups = groups.map(Iterator::collect::<Vec<_>>).collect_vec();
        let numbers: HashMap<&Dim, usize> = groups.iter().flatten().unique().zip(0..).collect();
        let mut agreeing = DisjointSets::new(numbers.len());
        for (one, other) in groups.iter().flat_map(|group| group.iter().tuple_windows()) {
            agreeing.join(numbers[one], numbers[other]);
        }
        // The axes of one name in each of the sizes that must agree, and that do if the name holds.
        let mut rivals = HashMap::<_, Vec<BTreeSet<usize>>>::new();
        for (size, &number) in &numbers {
            let Makeup { axes, sample } = self.makeup(size);
            for (name, own) in axes.into_iter().into_group_map_by(|&axis| &self.axes[axis].name) {
                rivals
                    .entry((agreeing.leader(number), sample, name))
                    .or_default()
                    .push(own.into_iter().collect());
            }
        }
        let mut tied = DisjointSets::new(self.axes.len());
        for sets in rivals.values().filter(|sets| !sets.iter().all_equal()) {
            let all = sets.iter().flatten().copied().unique().collect_vec();
            // `past + new` against `other + new` says nothing of `new`.
            let differing =
                all.iter().copied().filter(|axis| !sets.iter().all(|set| set.contains(axis))).collect_vec();
            let chosen = if differing.len() > 1 { differing } else { all };
            chosen.into_iter().tuple_windows().for_each(|(one, other)| tied.join(one, other));
        }
        (0..self.axes.len()).map(|axis| tied.leader(axis)).collect()
    }

    /// Passes each tensor that enters a branch through a `SameSize` for each of its axes that is first tied
    /// there.
    fn join_in(&self, op: Op, branch: Block, names: &mut HashSet<String>) {
        let (inside, outside) = (self.leaders(Some(branch)), self.leaders(branch_of(op)));
        let ops = branch.ops().into_iter().flat_map(Op::with_descendants).collect_vec();
        let Some(b) = ops.first().map(|&first| Builder::before(first).located(op.location())) else { return };
        let blocks: HashSet<Block> = ops.iter().filter_map(|op| op.block()).collect();
        let enters = |value: &Value| value.block().is_some_and(|block| !blocks.contains(&block));
        let (members, stem): (HashSet<Op>, _) =
            (ops.iter().copied().collect(), op.text(NODE_NAME).unwrap_or_default());
        let mut new_names = (0..).map(|count| format!("{stem}/SameSize_{count}"));
        for value in ops.iter().flat_map(|op| op.operands()).unique().filter(enters).collect_vec() {
            let mut joined = value;
            for (axis, size) in self.shapes.tensor(value).iter().flat_map(|tensor| &tensor.shape).enumerate()
            {
                let own =
                    size.broadcast_parts().into_iter().map(|part| self.axis_by_symbol.get(&part.symbol()?));
                let own = own.map(|own| own.map(|&own| outside[own])).all_equal_value().ok().flatten();
                if let Some(own) = own.filter(|&own| inside[own] != own) {
                    let name = new_names.find(|name| names.insert(name.clone())).unwrap_or_default();
                    joined = self.same_size(&b, &name, (joined, axis), [inside[own], own]);
                }
            }
            value.replace_uses_if(joined, |user| members.contains(&user));
        }
    }

    /// `axis` of `data` has the size of the second of `tied`, and is to have that of the first.
    fn same_size(&self, b: &Builder, name: &str, (data, axis): (Value, usize), tied: [usize; 2]) -> Value {
        let (context, tied) = (b.context, tied.map(|axis| &self.axes[axis]));
        let number = |number: usize| Element::I64.ty(context).integer(number as i64);
        let places = tied.map(|tied| context.text(&self.function.describe_axis(tied.input, tied.axis)));
        let attributes = BTreeMap::from([
            (CUSTOM_DOMAIN, context.text("stickler")),
            (CUSTOM_OP, context.text("SameSize")),
            (NODE_NAME, context.text(name)),
            ("axis", number(axis)),
            ("like_axis", number(tied[0].axis)),
            ("dim_name", context.text(&tied[0].name)),
            ("places", context.array(&places)),
        ]);
        let operands = [data, self.function.body.arguments()[tied[0].input]];
        b.value("onnx.Custom", &operands, data.ty(), &Vec::from_iter(attributes))
    }
}
