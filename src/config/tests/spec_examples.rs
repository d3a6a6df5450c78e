//! The outcome of each example in onnx-mlir's description of the format.

use serde_json::{Value, json};

use super::super::Device::{self, Cpu, Nnpa};
use super::super::{NodeView, Rewrite};
use super::{accepts, config, named, node, node_with_input, rule, rules_taking, to_cpu};

/// The rewrites of MatMul_0, MatMul_1, MatMul_2 and Sigmoid_0.
fn rewrites(rules: &[Value]) -> [Rewrite; 4] {
    let nodes = [
        node("onnx.MatMul", "MatMul_0"),
        node("onnx.MatMul", "MatMul_1"),
        node("onnx.MatMul", "MatMul_2"),
        node("onnx.Sigmoid", "Sigmoid_0"),
    ];
    let config = config(rules);
    let matches = config.match_nodes(&nodes).unwrap();
    std::array::from_fn(|node| matches.rewrite(node))
}

fn devices(rules: &[Value]) -> [Option<Device>; 4] {
    rewrites(rules).map(|rewrite| rewrite.device)
}

fn matmul_to_cpu(name: &str) -> Value {
    to_cpu(named("onnx.MatMul", name))
}

fn sigmoid_to(device: &str) -> Value {
    rule(named("onnx.Sigmoid", "Sigmoid_0"), json!({"device": device}))
}

fn quantize(name: &str) -> Value {
    rule(named("onnx.MatMul", name), json!({"quantize": true}))
}

fn quantize_no_others() -> Value {
    rule(json!({"node_type": "onnx.MatMul"}), json!({"quantize": false}))
}

fn first_input_meets(op: &str, constraints: Value) -> impl Fn(&str, &[i64]) -> bool {
    let criteria = json!({"node_type": op, "inputs": {"0": constraints}});
    move |element_type, dims| accepts(criteria.clone(), &node_with_input(op, element_type, dims))
}

#[test]
fn everything_on_cpu() {
    assert_eq!(devices(&[to_cpu(named("onnx.*", ".*"))]), [Some(Cpu); 4]);
}

#[test]
fn all_matmuls_on_cpu() {
    assert_eq!(devices(&[matmul_to_cpu(".*")]), [Some(Cpu), Some(Cpu), Some(Cpu), None]);
}

#[test]
fn by_name() {
    let rules = [matmul_to_cpu("MatMul_(1|2)"), sigmoid_to("nnpa")];
    assert_eq!(devices(&rules), [None, Some(Cpu), Some(Cpu), Some(Nnpa)]);
}

#[test]
fn type_without_dialect_matches_nothing() {
    let rules = [to_cpu(named("MatMul", "MatMul_(1|2)")), sigmoid_to("cpu")];
    assert_eq!(devices(&rules), [None, None, None, Some(Cpu)]);
}

#[test]
fn overlapping_rules() {
    let rules = [matmul_to_cpu("MatMul_(0|1)"), sigmoid_to("nnpa"), matmul_to_cpu("MatMul_(1|2)")];
    assert_eq!(devices(&rules), [Some(Cpu), Some(Cpu), Some(Cpu), Some(Nnpa)]);
    let matmuls = ["MatMul_0", "MatMul_1", "MatMul_2"].map(|name| node("onnx.MatMul", name));
    assert_eq!(rules_taking(&config(&rules), &matmuls), [Some(0), Some(0), Some(2)]);
}

#[test]
fn quantize_one() {
    let quantized = rewrites(&[quantize("MatMul_1"), quantize_no_others()]).map(|r| r.quantize);
    assert_eq!(quantized, [Some(false), Some(true), Some(false), None]);
}

#[test]
fn place_one_and_quantize_another() {
    let rules = [matmul_to_cpu("MatMul_0"), quantize("MatMul_1"), quantize_no_others()];
    assert_eq!(devices(&rules), [Some(Cpu), None, None, None]);
    assert_eq!(rewrites(&rules).map(|r| r.quantize), [None, Some(true), Some(false), None]);
}

#[test]
fn rank_type_and_four_dims() {
    let dims = json!({"0": ">=2", "1": "3", "2": "%32==0", "-1": "%64==0"});
    let meets = first_input_meets("onnx.Add", json!({"rank": "4", "type": "f32", "dims": dims}));
    assert!(meets("f32", &[2, 3, 32, 128]));
    assert!(!meets("f16", &[2, 3, 32, 128]));
    assert!(!meets("f32", &[2, 3, 32, 1, 128]));
    for dims in [[1, 3, 32, 128], [2, 4, 32, 128], [2, 3, 48, 128], [2, 3, 32, 96]] {
        assert!(!meets("f32", &dims), "{dims:?}");
    }
}

#[test]
fn aligned_matrices() {
    let meets =
        first_input_meets("onnx.MatMul", json!({"rank": "2", "dims": {"0": "%32==0", "1": "%32==0"}}));
    assert!(meets("f32", &[64, 32]));
    assert!(!meets("f32", &[64, 33]) && !meets("f32", &[-1, 32]) && !meets("f32", &[32, 32, 32]));
}

#[test]
fn conv_channels() {
    let meets = first_input_meets(
        "onnx.Conv",
        json!({"rank": "4", "type": "f32", "dims": {"0": ">=1", "1": "%16==0"}}),
    );
    assert!(meets("f32", &[1, 48, 7, 7]));
    assert!(!meets("f32", &[1, 3, 7, 7]) && !meets("f32", &[-1, 48, 7, 7]));
}

#[test]
fn dynamic_dim() {
    let meets = first_input_meets("onnx.MatMul", json!({"dims": {"0": "-1"}}));
    assert!(meets("f32", &[-1, 8]) && !meets("f32", &[8, -1]));
}

#[test]
fn rank_other_than_four() {
    let meets = first_input_meets("onnx.Conv", json!({"rank": "!=4"}));
    assert!(meets("f32", &[1; 3]) && meets("f32", &[1; 5]) && !meets("f32", &[1; 4]));
}

#[test]
fn last_dim_other_than_768() {
    let meets = first_input_meets("onnx.MatMul", json!({"dims": {"-1": "!=768"}}));
    assert!(meets("f32", &[768, 384]) && !meets("f32", &[1, 384, 768]));
}

#[test]
fn transformer() {
    let mut rest = quantize_no_others();
    rest["_comment"] = json!("the others stay as they are");
    let config = config(&[
        quantize(r"^/model/layers\.[0-9]+/self_attn/(q|k|v)_proj/MatMul"),
        quantize(r"^/model/layers\.[0-9]+(.*)/self_attn/o_proj/MatMul.*"),
        quantize(r"^/model/layers\.[0-9]+/mlp/((gate)|(up))_proj/MatMul"),
        quantize(".*/lm_head/MatMul.*"),
        rest,
    ]);
    let cases = [
        ("/model/layers.12/self_attn/k_proj/MatMul", 0),
        ("/model/layers.0/x/self_attn/o_proj/MatMul_1", 1),
        ("/model/layers.3/mlp/up_proj/MatMul", 2),
        ("/lm_head/MatMul", 3),
        ("/model/layers.3/mlp/down_proj/MatMul", 4),
        ("/model/layers.12/self_attn/k_proj/MatMul_1", 4),
        ("/model/layers_12/self_attn/k_proj/MatMul", 4),
    ];
    let nodes: [NodeView; 7] = cases.map(|(name, _)| node("onnx.MatMul", name));
    assert_eq!(rules_taking(&config, &nodes), cases.map(|(_, rule)| Some(rule)));
}
