//! Tests of the config module, through its public interface.

mod brief;
mod errors;
mod files;
mod lint;
mod matching;
mod regex;
mod save;
mod schema;
mod spec_examples;

use serde_json::{Value, json};

use super::{Config, Diagnostic, NodeView, RuleId, TensorView};

fn tensor(element_type: &str, dims: &[i64]) -> Option<TensorView> {
    Some(TensorView { element_type: element_type.to_owned(), dims: Some(dims.to_vec()) })
}

fn node(op: &str, name: &str) -> NodeView {
    NodeView { op: op.to_owned(), name: Some(name.to_owned()), ..NodeView::default() }
}

fn node_with_input(op: &str, element_type: &str, dims: &[i64]) -> NodeView {
    NodeView { inputs: vec![tensor(element_type, dims)], ..node(op, "n") }
}

fn rule(criteria: Value, rewrite: Value) -> Value {
    json!({"pattern": {"match": criteria, "rewrite": rewrite}})
}

fn named(node_type: &str, name: &str) -> Value {
    json!({"node_type": node_type, "onnx_node_name": name})
}

fn to_cpu(criteria: Value) -> Value {
    rule(criteria, json!({"device": "cpu"}))
}

/// Rule `i` is on line `i + 2` of `c.json`.
fn try_config(rules: &[Value]) -> Result<Config, Diagnostic> {
    let lines: Vec<String> = rules.iter().map(Value::to_string).collect();
    Config::parse("c.json", format!("{{\"nnpa_ops_config\": [\n{}\n]}}", lines.join(",\n")))
}

fn config(rules: &[Value]) -> Config {
    try_config(rules).unwrap_or_else(|error| panic!("{error}"))
}

fn rules_taking(config: &Config, nodes: &[NodeView]) -> Vec<Option<usize>> {
    let matches = config.match_nodes(nodes).unwrap();
    (0..nodes.len()).map(|node| matches.rule(node).map(RuleId::index)).collect()
}

fn accepts(criteria: Value, node: &NodeView) -> bool {
    rules_taking(&config(&[to_cpu(criteria)]), std::slice::from_ref(node)) == [Some(0)]
}

/// Up to `max` of `pieces`, joined.
fn random_text(rng: &mut fastrand::Rng, pieces: &[&str], max: usize) -> String {
    (0..rng.usize(..=max)).map(|_| pieces[rng.usize(..pieces.len())]).collect()
}

#[track_caller]
fn assert_says(diagnostic: &Diagnostic, text: &str) {
    assert!(diagnostic.message().contains(text), "no {text:?} in:\n{diagnostic}");
}
