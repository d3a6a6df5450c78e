use serde_json::{Value, json};

use super::super::{Diagnostic, NodeView, TensorView};
use super::{assert_says, config, named, node, rule, tensor, to_cpu};

fn warnings(rules: &[Value]) -> Vec<Diagnostic> {
    let unranked = TensorView { element_type: "f32".to_owned(), dims: None };
    let nodes = [
        NodeView {
            inputs: vec![tensor("f32", &[-1, 384]), None, Some(unranked)],
            ..node("onnx.Gemm", "head")
        },
        node("onnx.MatMul", "/layer.0/query/MatMul"),
        node("onnx.MatMul", "/layer.1/query/MatMul"),
        node("onnx.Add", "add[0]"),
    ];
    config(rules).match_nodes(&nodes).unwrap().warnings(&["/pos/Cast".to_owned()])
}

#[track_caller]
fn assert_cause(criteria: Value, field: &str, cause: &str) {
    let [warning] = &warnings(&[to_cpu(criteria)])[..] else { panic!("expected one warning") };
    assert_says(warning, "rule matches no node: ");
    assert_says(warning, cause);
    assert_eq!(warning.json_path(), format!("nnpa_ops_config[0].pattern.match.{field}"));
    assert!(warning.to_string().starts_with("c.json:2:"), "{warning}");
}

#[test]
fn rules_that_take_nodes_are_quiet() {
    assert!(warnings(&[to_cpu(named("onnx.Gemm", "head")), to_cpu(named(".*", ".*"))]).is_empty());
}

#[test]
fn causes_in_the_type() {
    let cases = [
        ("MatMul", ".*", r#"start with "onnx."; did you mean "onnx.MatMul"?"#),
        ("Gemm|Conv", ".*", r#"did you mean "onnx.(?:Gemm|Conv)"?"#),
        ("onnx.Matmul", ".*", r#"did you mean "onnx.MatMul"?"#),
        ("onnx.Mat", ".*", r#""onnx.Mat.*" would match "onnx.MatMul""#),
        ("onnx.Abs", ".*", r#"the model has no node of type "onnx.Abs""#),
        ("onnx.MatMul", "head", r#"node "head" has type "onnx.Gemm""#),
    ];
    for (node_type, name, cause) in cases {
        assert_cause(named(node_type, name), "node_type", cause);
    }
}

#[test]
fn causes_in_the_name() {
    let cases = [
        ("onnx.MatMul", "/layer.1/qeury/MatMul", r#"did you mean "/layer.1/query/MatMul"?"#),
        ("onnx.MatMul", "query", r#"whole text; ".*query.*" would match "/layer.0/query/MatMul""#),
        ("onnx.MatMul", "/layer.1/*/MatMul", r#"no wildcard; "/layer.1/.*/MatMul" would match"#),
        ("onnx.Gemm", "head ", "spaces around a regex count"),
        ("onnx.Add", "add[0]", r#"regex operators; write "add\\[0\\]""#),
        ("onnx.Cast", "/pos/.*", r#"node "/pos/Cast" was folded away"#),
        ("onnx.Gemm", "classifier", r#"names of this type look like "head""#),
    ];
    for (node_type, name, cause) in cases {
        assert_cause(named(node_type, name), "onnx_node_name", cause);
    }
}

#[test]
fn causes_in_the_tensors() {
    let cases = [
        ("0", json!({"rank": ">2"}), ".rank", r#"input 0 of onnx.Gemm node "head" has rank 2, not ">2""#),
        ("0", json!({"rank": "2", "type": "float"}), ".type", r#"has type "f32", not "float""#),
        ("0", json!({"dims": {"-1": "768"}}), r#".dims["-1"]"#, r#"has 384 in dim -1, not "768""#),
        ("0", json!({"dims": {"0": ">=1"}}), r#".dims["0"]"#, "has a dynamic dim 0"),
        ("0", json!({"dims": {"2": "1"}}), r#".dims["2"]"#, "has rank 2, so no dim 2"),
        ("1", json!({"rank": "1"}), ".rank", "is omitted"),
        ("2", json!({"rank": "2"}), ".rank", "has unknown rank"),
        ("3", json!({}), "", "has no input 3; it has 3"),
    ];
    for (index, constraints, field, cause) in cases {
        let criteria = json!({"node_type": "onnx.Gemm", "inputs": {index: constraints}});
        assert_cause(criteria, &format!("inputs[\"{index}\"]{field}"), cause);
    }
}

#[test]
fn hidden_rules_name_what_hides_them() {
    let found = warnings(&[
        to_cpu(named("onnx.MatMul", ".*0.*")),
        to_cpu(named("onnx.*", ".*")),
        rule(named("onnx.MatMul", ".*"), json!({"device": "nnpa"})),
        rule(named("onnx.Gemm", ".*"), json!({"quantize": true})),
    ]);
    assert_eq!(found.len(), 2);
    assert_says(
        &found[0],
        "all 2 nodes that it matches go to nnpa_ops_config[0] (line 2), nnpa_ops_config[1] (line 3)",
    );
    assert_says(&found[0], "move this rule up");
    assert_says(&found[1], r#"set "device" and "quantize" in one rule"#);
    assert!(found[1].to_string().starts_with("c.json:5:1: nnpa_ops_config[3]: "));
}

#[test]
fn a_hidden_runaway_regex_is_still_reported() {
    let config = config(&[to_cpu(named("a", ".*")), to_cpu(named("a", r"(a*)*\1[bc]"))]);
    let nodes = [node("a", &"a".repeat(60))];
    assert_says(&config.match_nodes(&nodes).unwrap().warnings(&[])[0], "is too costly to tell why");
}

#[test]
fn a_flood_of_warnings_ends_in_a_count() {
    let found = warnings(&vec![to_cpu(named("onnx.Conv", "c")); 150]);
    assert_eq!(found.len(), 101);
    assert_says(&found[100], "this rule and 49 after it also take no node");
    let found = warnings(&vec![to_cpu(named("onnx.Conv", "c")); 101]);
    assert_says(&found[100], "this rule also takes no node");
}
