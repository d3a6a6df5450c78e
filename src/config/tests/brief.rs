use serde_json::Value;

use super::super::{Brief, Config, Device, Group, NodeView, Rewrite, as_one_word};
use super::{node, random_text};

const CPU: Rewrite = Rewrite { device: Some(Device::Cpu), quantize: None };
const INT8: Rewrite = Rewrite { device: None, quantize: Some(true) };

/// A node whose rewrite is the default is in no group.
fn brief_json(nodes: &[NodeView], rewrites: &[Rewrite]) -> String {
    let group = |rewrite: Rewrite| Group {
        rewrite,
        nodes: (0..nodes.len()).filter(|&node| rewrites[node] == rewrite).collect(),
        reason: "why".to_owned(),
    };
    let brief = Brief { nodes, groups: [CPU, INT8].map(group).into(), closing: None, flags: Vec::new() };
    Config::default().to_brief_json(&brief).unwrap_or_else(|error| panic!("{error}"))
}

/// Each rule's comment, op type and name, for 24 layers of which `pick` gives some products a rewrite.
fn rules_for(pick: impl Fn(usize, &str) -> Rewrite) -> Vec<String> {
    let products = itertools::iproduct!(0..24, ["attn/k", "attn/q", "mlp/down", "mlp/up"]);
    let (mut nodes, mut rewrites): (Vec<_>, Vec<_>) = products
        .map(|(layer, kind)| {
            (node("onnx.MatMul", &format!("/layers.{layer}/{kind}/MatMul")), pick(layer, kind))
        })
        .unzip();
    nodes.push(node("onnx.Softmax", "/Softmax"));
    rewrites.push(Rewrite::default());
    let saved: Value = serde_json::from_str(&brief_json(&nodes, &rewrites)).unwrap();
    let line = |rule: &Value| {
        let criteria = &rule["pattern"]["match"];
        let parts = [&rule["_comment"], &criteria["node_type"], &criteria["onnx_node_name"]];
        parts.map(|part| part.as_str().unwrap_or("-")).join(" ")
    };
    saved["nnpa_ops_config"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn all_nodes_of_an_op_type_need_no_name() {
    assert_eq!(rules_for(|_, _| INT8), ["96 nodes: why onnx.MatMul -"]);
}

#[test]
fn kinds_in_every_layer_share_a_regex() {
    let rules = rules_for(|_, kind| if kind == "mlp/down" { Rewrite::default() } else { INT8 });
    assert_eq!(rules, ["72 nodes: why onnx.MatMul /layers.[0-9]+/(attn/(k|q)|mlp/up)/MatMul"]);
}

#[test]
fn layers_become_digit_classes_and_later_rules_rely_on_earlier_ones() {
    let is_pinned = |layer, kind: &str| kind == "mlp/down" && [2, 5, 10, 11, 12, 13, 23].contains(&layer);
    let rules = rules_for(|layer, kind| if is_pinned(layer, kind) { CPU } else { INT8 });
    let pinned = "7 nodes: why onnx.MatMul /layers.([25]|1[0-3]|23)/mlp/down/MatMul";
    assert_eq!(rules, [pinned, "89 nodes: why onnx.MatMul -"]);
}

#[test]
fn later_numbers_in_a_name_become_digit_classes_too() {
    let names = itertools::iproduct!(0..2, 0..5, ["Add", "act/Relu"]);
    let (nodes, rewrites): (Vec<_>, Vec<_>) = names
        .map(|(stage, block, kind)| {
            let rewrite = if stage == 1 && block > 1 { CPU } else { INT8 };
            (node("onnx.Op", &format!("/stages.{stage}/blocks.{block}/{kind}")), rewrite)
        })
        .unzip();
    assert!(brief_json(&nodes, &rewrites).contains("\"/stages.1/blocks.[2-4]/(Add|act/Relu)\""));
}

#[test]
fn rules_for_random_names_give_every_node_its_rewrite() {
    let mut rng = fastrand::Rng::with_seed(16);
    let pieces = ["a", "b", "/", ".", "_", "0", "1", "12", "(", "|", "[", "*", "\\", "?", "\n", "層", "-"];
    for _ in 0..400 {
        let names: std::collections::BTreeSet<_> =
            (0..rng.usize(1..40)).map(|_| random_text(&mut rng, &pieces, 4)).collect();
        let nodes: Vec<_> =
            names.iter().map(|name| node(["onnx.Add", "onnx.Mul"][rng.usize(..2)], name)).collect();
        let rewrites: Vec<_> =
            nodes.iter().map(|_| [CPU, INT8, Rewrite::default()][rng.usize(..3)]).collect();
        let config = Config::parse("c.json", brief_json(&nodes, &rewrites)).unwrap();
        let matches = config.match_nodes(&nodes).unwrap();
        assert_eq!((0..nodes.len()).map(|node| matches.rewrite(node)).collect::<Vec<_>>(), rewrites);
        assert!(matches.counts().iter().all(|&count| count > 0) && config.rule_count() <= 12, "{names:?}");
    }
}

#[test]
fn a_quoted_path_reads_back_as_one_word() {
    for path in ["plain", "my samples", "it's \"here\"", r"C:\data"] {
        let text = serde_json::json!({"compile_options": [format!("--x={}", as_one_word(path))]}).to_string();
        let config = Config::parse("c.json", text).unwrap();
        assert_eq!(config.compile_options().collect::<Vec<_>>(), [format!("--x={path}")]);
    }
}
