//! The two ways in which attributes describe trees.

use std::collections::HashMap;

use itertools::{Itertools, izip};

use super::forest::{Child, Forest, Split, Test};
use crate::error::{Result, ensure, invalid};
use crate::ir::{Comparison, Number};
use crate::ops::Node;

/// In the order of TreeEnsemble's numbers. The number after them tests for a set.
const MODES: [(&str, Comparison); 6] = [
    ("BRANCH_LEQ", Comparison::LessOrEqual),
    ("BRANCH_LT", Comparison::Less),
    ("BRANCH_GTE", Comparison::GreaterOrEqual),
    ("BRANCH_GT", Comparison::Greater),
    ("BRANCH_EQ", Comparison::Equal),
    ("BRANCH_NEQ", Comparison::NotEqual),
];

/// The attribute `name`, a list of floats, or else `<name>_as_tensor`, which may hold doubles.
pub(super) fn floats(node: &Node, name: &str) -> Result<Vec<f64>> {
    let tensor = numbers(node, &format!("{name}_as_tensor"))?;
    Ok(if tensor.is_empty() { node.floats(name)?.unwrap_or_default() } else { tensor })
}

fn numbers(node: &Node, tensor: &str) -> Result<Vec<f64>> {
    let Some(given) = node.tensor(tensor)? else { return Ok(Vec::new()) };
    // One stored element may stand for any number of them.
    ensure!(given.count() <= super::table::MOST_ENTRIES, "attribute '{tensor}' has too many elements");
    Ok(given.numbers().map(Number::as_f64).collect())
}

/// Reads the lists that have one entry for each node, or for each weight.
struct Columns<'n> {
    node: &'n Node,
    count: usize,
}

impl Columns<'_> {
    fn checked<T>(&self, name: &str, list: Vec<T>) -> Result<Vec<T>> {
        ensure!(
            list.len() == self.count,
            "attribute '{name}' has {} entries, expected {}",
            list.len(),
            self.count
        );
        Ok(list)
    }

    fn ints(&self, name: &str) -> Result<Vec<i64>> {
        self.checked(name, self.node.ints(name)?.unwrap_or_default())
    }

    fn floats(&self, name: &str) -> Result<Vec<f64>> {
        self.checked(name, floats(self.node, name)?)
    }

    fn targets(&self, name: &str, count: i64) -> Result<Vec<i64>> {
        let targets = self.ints(name)?;
        match targets.iter().find(|target| !(0..count).contains(target)) {
            Some(target) => Err(invalid!("attribute '{name}' has {target}, expected 0 to {}", count - 1)),
            None => Ok(targets),
        }
    }

    fn missing_flags(&self) -> Result<Vec<i64>> {
        let name = "nodes_missing_value_tracks_true";
        let flags = self.node.ints(name)?.filter(|flags| !flags.is_empty());
        self.checked(name, flags.unwrap_or_else(|| vec![0; self.count]))
    }
}

fn split(feature: i64, test: Test, missing_flag: i64, children: [Child; 2]) -> Result<Split> {
    ensure!(
        (0..1 << 31).contains(&feature),
        "attribute 'nodes_featureids' has {feature}, expected 0 to 2^31"
    );
    // A NaN differs from every number.
    let missing_passes = missing_flag != 0 || matches!(test, Test::Compare(Comparison::NotEqual, _));
    Ok(Split { feature, test, missing_passes, children })
}

fn comparison(how: Comparison, value: f64) -> Test {
    if how == Comparison::Equal { Test::Member(vec![value.into()]) } else { Test::Compare(how, value.into()) }
}

/// TreeEnsembleClassifier's and TreeEnsembleRegressor's form, in which nodes have ids. The attributes of the weights
/// start with `prefix`.
pub(super) fn by_ids(node: &Node, prefix: &str, targets: i64) -> Result<Forest> {
    let modes = node.texts("nodes_modes")?.unwrap_or_default();
    let nodes = Columns { node, count: modes.len() };
    let (trees, ids) = (nodes.ints("nodes_treeids")?, nodes.ints("nodes_nodeids")?);
    let (mut forest, mut by_id, mut split_count) = (Forest::default(), HashMap::with_capacity(ids.len()), 0);
    for (mode, &tree, &id) in izip!(&modes, &trees, &ids) {
        let child = if mode == "LEAF" {
            forest.leaves.push(Vec::new());
            Child::Leaf(forest.leaves.len() - 1)
        } else {
            split_count += 1;
            Child::Split(split_count - 1)
        };
        ensure!(by_id.insert((tree, id), child).is_none(), "tree {tree} has two nodes with the id {id}");
    }
    let find =
        |tree, id| by_id.get(&(tree, id)).copied().ok_or_else(|| invalid!("tree {tree} has no node {id}"));
    // A tree's first node is its root.
    let firsts = izip!(&trees, &ids).dedup_by(|one, next| one.0 == next.0).unique_by(|first| first.0);
    forest.roots = firsts.map(|(&tree, &id)| find(tree, id)).try_collect()?;

    let tests = izip!(nodes.ints("nodes_featureids")?, nodes.floats("nodes_values")?, nodes.missing_flags()?);
    let children = izip!(nodes.ints("nodes_falsenodeids")?, nodes.ints("nodes_truenodeids")?);
    for (mode, &tree, (feature, value, missing), (fails, passes)) in izip!(&modes, &trees, tests, children) {
        if mode != "LEAF" {
            let how = MODES.iter().find(|known| known.0 == mode);
            let how = how.ok_or_else(|| invalid!("attribute 'nodes_modes' has the unknown mode {mode:?}"))?.1;
            let children = [find(tree, fails)?, find(tree, passes)?];
            forest.splits.push(split(feature, comparison(how, value), missing, children)?);
        }
    }

    let name = |suffix| format!("{prefix}_{suffix}");
    let weights = floats(node, &name("weights"))?;
    let votes = Columns { node, count: weights.len() };
    let places = izip!(votes.ints(&name("treeids"))?, votes.ints(&name("nodeids"))?);
    for ((tree, id), target, weight) in izip!(places, votes.targets(&name("ids"), targets)?, weights) {
        // Old converters gave weights to splits too, and ONNX Runtime ignores those.
        if let Child::Leaf(leaf) = find(tree, id)? {
            forest.leaves[leaf].push((target, weight.into()));
        }
    }
    forest.shared()
}

/// TreeEnsemble's form, which has one list of splits and one of leaves.
pub(super) fn by_positions(node: &Node, targets: i64) -> Result<Forest> {
    let (modes, weights) = (numbers(node, "nodes_modes")?, numbers(node, "leaf_weights")?);
    let (nodes, leaves) = (Columns { node, count: modes.len() }, Columns { node, count: weights.len() });
    let child = |name: &str, is_leaf: bool, position: i64| {
        let count = if is_leaf { leaves.count } else { nodes.count };
        ensure!((position as usize) < count, "attribute '{name}' has {position}, expected less than {count}");
        Ok(if is_leaf { Child::Leaf(position as usize) } else { Child::Split(position as usize) })
    };
    let children = |side: &str| -> Result<Vec<Child>> {
        let name = format!("nodes_{side}nodeids");
        let given = izip!(nodes.ints(&format!("nodes_{side}leafs"))?, nodes.ints(&name)?);
        given.map(|(is_leaf, position)| child(&name, is_leaf != 0, position)).collect()
    };
    let members = numbers(node, "membership_values")?;
    let mut sets = members.split_inclusive(|member| member.is_nan());
    let mut test = |mode: f64, value| match MODES.get(mode as usize) {
        Some(&(_, how)) => Ok(comparison(how, value)),
        None => {
            ensure!(mode as usize == MODES.len(), "attribute 'nodes_modes' has {mode}, expected 0 to 6");
            let set =
                sets.next().ok_or_else(|| invalid!("attribute 'membership_values' has too few sets"))?;
            Ok(Test::Member(set.iter().map(|&member| member.into()).collect()))
        }
    };
    let values = nodes.checked("nodes_splits", numbers(node, "nodes_splits")?)?;
    let tests = izip!(nodes.ints("nodes_featureids")?, modes, values, nodes.missing_flags()?);
    let splits = izip!(tests, children("false")?, children("true")?).map(
        |((feature, mode, value, missing), fails, passes)| {
            split(feature, test(mode, value)?, missing, [fails, passes])
        },
    );
    let votes = izip!(leaves.targets("leaf_targetids", targets)?, weights);
    let roots = node.ints("tree_roots")?.unwrap_or_default().into_iter();
    let forest = Forest {
        splits: splits.try_collect()?,
        leaves: votes.map(|(target, weight)| vec![(target, weight.into())]).collect(),
        roots: roots.map(|root| child("tree_roots", false, root)).try_collect()?,
    };
    forest.shared()
}
