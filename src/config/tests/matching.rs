use serde_json::json;

use super::super::index::NameIndex;
use super::super::pattern::Pattern;
use super::super::{Device, NodeView, TensorView};
use super::{accepts, config, named, node, node_with_input, random_text, rule, rules_taking, tensor, to_cpu};

#[test]
fn each_constraint_form() {
    let values = [-1, 0, 2, 3, 4];
    let cases: [(&str, &[i64]); 10] = [
        ("3", &[3]),
        ("==3", &[3]),
        ("!=3", &[-1, 0, 2, 4]),
        ("<3", &[-1, 0, 2]),
        ("<=3", &[-1, 0, 2, 3]),
        (">3", &[4]),
        (">=3", &[3, 4]),
        ("%2==0", &[0, 2, 4]),
        ("%2==1", &[3]),
        ("-1", &[-1]),
    ];
    for (constraint, expected) in cases {
        let criteria = json!({"node_type": "a", "inputs": {"0": {"dims": {"0": constraint}}}});
        let meets = |&dim: &i64| accepts(criteria.clone(), &node_with_input("a", "f32", &[dim]));
        assert_eq!(values.into_iter().filter(meets).collect::<Vec<_>>(), expected, "{constraint}");
    }
}

#[test]
fn omitted_unranked_and_missing_tensors() {
    let unranked = TensorView { element_type: "i64".to_owned(), dims: None };
    let node = NodeView {
        inputs: vec![tensor("f32", &[5]), None, Some(unranked)],
        outputs: vec![tensor("i1", &[])],
        ..node("a", "n")
    };
    let cases = [
        ("inputs", json!({"-3": {"dims": {"-1": "5"}}}), true),
        ("inputs", json!({"0": {"dims": {"-2": "!=0"}}}), false),
        ("inputs", json!({"0": {"dims": {"1": "!=0"}}}), false),
        ("inputs", json!({"1": {}}), true),
        ("inputs", json!({"1": {"type": "f32"}}), false),
        ("inputs", json!({"2": {"type": "i64"}}), true),
        ("inputs", json!({"-1": {"rank": "!=4"}}), false),
        ("inputs", json!({"3": {}}), false),
        ("inputs", json!({"-9223372036854775808": {}}), false),
        ("outputs", json!({"0": {"rank": "0", "type": "i1"}}), true),
        ("outputs", json!({"0": {"type": "i16"}}), false),
    ];
    for (side, tensors, expected) in cases {
        assert_eq!(accepts(json!({"node_type": "a", side: tensors}), &node), expected, "{tensors}");
    }
}

#[test]
fn either_op_name_matches_in_full() {
    let pool =
        NodeView { standard_op: Some("onnx.MaxPool".to_owned()), ..node("onnx.MaxPoolSingleOut", "p") };
    let matches = |op: &str| accepts(json!({"node_type": op}), &pool);
    assert!(matches("onnx.MaxPool") && matches("onnx.MaxPoolSingleOut"));
    assert!(!matches("onnx.Max") && !matches("MaxPool"));
}

#[test]
fn a_nameless_node_has_the_empty_name() {
    let nameless = NodeView { name: None, ..node("a", "") };
    assert!(accepts(named("a", ".*"), &nameless) && !accepts(named("a", ".+"), &nameless));
}

#[test]
fn an_empty_device_differs_from_none_and_both_consume_the_node() {
    let config = config(&[
        rule(named("a", "x"), json!({"device": ""})),
        rule(named("a", "y"), json!({})),
        to_cpu(named("a", ".*")),
    ]);
    let nodes = ["x", "y", "z", "zz"].map(|name| node("a", name));
    let matches = config.match_nodes(&nodes).unwrap();
    let devices = [0, 1, 2].map(|node| matches.rewrite(node).device);
    assert_eq!(devices, [Some(Device::Auto), None, Some(Device::Cpu)]);
    assert_eq!(matches.counts(), [1, 1, 2]);
}

#[test]
fn indexed_matching_agrees_with_trying_each_rule() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let pieces = ["a", "a", "b", "é", ".", ".", r"\.", ".*", "b?", "(a|b)", "|"];
        let patterns: Vec<String> = (0..30).map(|_| random_text(&mut rng, &pieces, 5)).collect();
        let names = (0..40).map(|_| random_text(&mut rng, &["a", "b", "é", ".", "\n"], 5));
        let nodes: Vec<NodeView> = names.map(|name| node("a", &name)).collect();
        let oracle = |pattern| regress::Regex::new(&format!("^(?:{pattern})$")).unwrap();
        let oracles: Vec<_> = patterns.iter().map(oracle).collect();
        let first = |node: &NodeView| oracles.iter().position(|o| o.find(node.name_or_empty()).is_some());
        let rules: Vec<_> = patterns.iter().map(|name| to_cpu(named("a", name))).collect();
        assert_eq!(rules_taking(&config(&rules), &nodes), nodes.iter().map(first).collect::<Vec<_>>());
    }
}

#[test]
fn a_node_is_tried_against_only_its_own_saved_rule() {
    let names: Vec<String> = (0..5000).map(|i| format!("/layer.{}/fc.{}/MatMul", i / 7, i % 7)).collect();
    let patterns: Vec<Pattern> = names.iter().map(|name| Pattern::with_wild_dots(name)).collect();
    let index = NameIndex::new(patterns.iter().map(Some));
    for (id, name) in names.iter().enumerate() {
        assert_eq!(index.candidates(name).collect::<Vec<_>>(), [id]);
    }
}
