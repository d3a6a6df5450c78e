//! Decides which of several ops with the same stem, type and tensors each rule is about.
//!
//! The N in `onnx.Relu_N` settles it only where we know onnx-mlir's whole graph. Otherwise there must
//! be one rule for each op, and the order of the rules settles it, since they are saved in graph order.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use index_vec::{IndexVec, index_vec};
use itertools::Itertools;

use super::candidates::{ADVICE, Candidates};
use super::names::{NumberedName, stem_key};
use super::{CounterpartId, CounterpartName, Reach};
use crate::config::RuleId;
use crate::config::diagnostic::Diagnostic;

/// With more ops to number than this, onnx-mlir numbers them in the order of their addresses.
const MOST_NUMBERED_IN_ORDER: usize = 32;
const MOST_LISTED: usize = 3;

/// A rule whose name has the form `stem_N`.
#[derive(Clone, Copy)]
struct Claim<'a> {
    rule: RuleId,
    name: NumberedName<'a>,
    /// Stickler also has a node of this name, as when it renamed the model's second `fc` to `fc_1`.
    is_ours: bool,
}

/// Adds to `reaches` the rules that use onnx-mlir's names.
pub(super) fn pair<'a>(
    mut candidates: Candidates<'a>,
    named_rules: &'a [(RuleId, Cow<str>)],
    reaches: &mut HashMap<RuleId, Reach>,
) -> Result<(), Diagnostic> {
    let ops = &candidates.counterparts.ops;
    let groups = groups(&mut candidates, named_rules, reaches)?;
    let numbering = Numbering::new(&candidates, &groups);
    let mut by_file_order = Vec::new();
    for (lookalikes, claims) in &groups {
        let numbers = claims.iter().map(|claim| claim.name.number).unique().collect_vec();
        let rewrites_agree =
            claims.iter().map(|claim| candidates.config.rules[claim.rule].rewrite).all_equal();
        let is_ordered = rewrites_agree || !numbering.is_in_order || numbers.is_sorted();
        let op_of_number: HashMap<usize, CounterpartId> = match numbering.certain_ops.as_ref() {
            Some(certain) => numbers.iter().map(|&number| (number, certain[&number])).collect(),
            None if numbers.len() == lookalikes.len() && is_ordered => {
                if !rewrites_agree && numbers.len() > 1 && !numbering.is_in_order {
                    by_file_order.push((lookalikes, claims));
                }
                numbers.into_iter().zip(lookalikes.iter().copied()).collect()
            }
            None => {
                let cause = match numbers.len() == lookalikes.len() {
                    true => REORDERED.to_owned(),
                    false => format!("the file has rules for {} such ops", numbers.len()),
                };
                give_up(&candidates, lookalikes, claims, &cause, reaches);
                continue;
            }
        };
        for claim in claims {
            reaches.insert(claim.rule, Reach::Nodes(ops[op_of_number[&claim.name.number]].nodes.clone()));
        }
    }

    let moved = rules_out_of_order(&candidates, named_rules, reaches);
    for (lookalikes, claims) in by_file_order {
        if claims.iter().any(|claim| moved[claim.rule]) {
            give_up(&candidates, lookalikes, claims, REORDERED, reaches);
        }
    }
    Ok(())
}

const REORDERED: &str = "their rules are not in the order in which they were saved";

/// The rules that have the same candidates, in file order. A rule with none goes into `reaches`.
fn groups<'a>(
    candidates: &mut Candidates<'a>,
    named_rules: &'a [(RuleId, Cow<str>)],
    reaches: &mut HashMap<RuleId, Reach>,
) -> Result<BTreeMap<Vec<CounterpartId>, Vec<Claim<'a>>>, Diagnostic> {
    let rules = &candidates.config.rules;
    // Rules that differ only in their number share one search.
    let mut alike = BTreeMap::<(String, String), Vec<Claim>>::new();
    for (rule, text) in named_rules {
        let is_ours = candidates.nodes_by_name.contains_key(&**text);
        if !is_ours && let Some(op) = candidates.with_kept_name(&rules[*rule], text) {
            reaches.insert(*rule, Reach::Nodes(op.nodes.clone()));
        } else if let Some(name) = NumberedName::parse(text) {
            let key = (stem_key(name.stem), rules[*rule].type_and_tensors());
            alike.entry(key).or_default().push(Claim { rule: *rule, name, is_ours });
        }
    }

    let mut groups = BTreeMap::<Vec<CounterpartId>, Vec<Claim>>::new();
    for claims in alike.into_values().filter(|claims| !claims.iter().all(|claim| claim.is_ours)) {
        let (rule, name) = (&rules[claims[0].rule], claims[0].name);
        let lookalikes = candidates.with_stem(rule, name)?;
        if !lookalikes.is_empty() {
            groups.entry(lookalikes).or_default().extend(claims);
        } else if let Some(reach) = candidates.last_resort(rule, name) {
            let foreign = claims.iter().filter(|claim| !claim.is_ours);
            reaches.extend(foreign.map(|claim| (claim.rule, reach.clone())));
        }
    }
    groups.values_mut().for_each(|claims| claims.sort_by_key(|claim| claim.rule));
    Ok(groups)
}

struct Numbering {
    /// Whether numbers rise in graph order.
    is_in_order: bool,
    /// The op of each number, if we know onnx-mlir's graph and every rule's number agrees with it.
    certain_ops: Option<HashMap<usize, CounterpartId>>,
}

impl Numbering {
    fn new(candidates: &Candidates, groups: &BTreeMap<Vec<CounterpartId>, Vec<Claim>>) -> Self {
        let counterparts = candidates.counterparts;
        let numbered =
            counterparts.ops.iter().positions(|op| matches!(op.name, CounterpartName::Numbered(_)));
        let op_of_number: HashMap<usize, CounterpartId> =
            numbered.map(CounterpartId::new).enumerate().collect();
        let mut numbers =
            op_of_number.keys().chain(groups.values().flatten().map(|claim| &claim.name.number));
        let is_in_order = numbers.all(|&number| number < MOST_NUMBERED_IN_ORDER);
        let agrees = |(lookalikes, claims): (&Vec<CounterpartId>, &Vec<Claim>)| {
            claims
                .iter()
                .all(|claim| op_of_number.get(&claim.name.number).is_some_and(|op| lookalikes.contains(op)))
        };
        let is_certain = counterparts.is_certain && is_in_order && groups.iter().all(agrees);
        Self { is_in_order, certain_ops: is_certain.then_some(op_of_number) }
    }
}

/// Marks both rules of each neighbouring pair whose ops are in the opposite order in the graph. Such rules
/// were moved after saving, so their order says nothing.
fn rules_out_of_order(
    candidates: &Candidates,
    named_rules: &[(RuleId, Cow<str>)],
    reaches: &HashMap<RuleId, Reach>,
) -> IndexVec<RuleId, bool> {
    let last_nodes = candidates.counterparts.ops.iter_enumerated();
    let op_of_node: HashMap<usize, CounterpartId> =
        last_nodes.filter_map(|(id, op)| Some((*op.nodes.last()?, id))).collect();
    let position = |(rule, text): &(RuleId, Cow<str>)| {
        let reached = reaches.get(rule).and_then(|reach| reach.nodes().last().copied());
        let node = reached.or_else(|| *candidates.nodes_by_name.get(&**text)?)?;
        Some((*rule, *op_of_node.get(&node)?))
    };
    let mut is_moved = index_vec![false; candidates.config.rules.len()];
    for ((earlier, first), (later, second)) in named_rules.iter().filter_map(position).tuple_windows() {
        if first > second {
            (is_moved[earlier], is_moved[later]) = (true, true);
        }
    }
    is_moved
}

fn give_up(
    candidates: &Candidates,
    lookalikes: &[CounterpartId],
    claims: &[Claim],
    cause: &str,
    reaches: &mut HashMap<RuleId, Reach>,
) {
    let mut listed = lookalikes.iter().take(MOST_LISTED).map(|&op| candidates.regex_for(op)).join(", ");
    if lookalikes.len() > MOST_LISTED {
        listed += &format!(" and {} more", lookalikes.len() - MOST_LISTED);
    }
    let message = format!(
        "cannot tell which node onnx-mlir means by this name: it fits {listed}, the number depends on \
         onnx-mlir's rewrites, and {cause}. {ADVICE}"
    );
    let missed = Reach::Missed(message.into());
    reaches.extend(claims.iter().map(|claim| (claim.rule, missed.clone())));
}
