//! The JSON Schema and the manual agree with the parser.

use serde_json::{Value, json};

use super::super::Config;
use super::super::parse::SHAPES;

const SCHEMA: &str = include_str!("../../../docs/config.schema.json");
const MANUAL: &str = include_str!("../../../docs/config.md");

/// Every config that differs from `value` in one value, one added key or one removed key.
fn mutations(value: &Value) -> Vec<Value> {
    let mut all = json!([
        null,
        true,
        4,
        -1,
        4.0,
        1.5,
        [],
        {},
        ["-O3"],
        "",
        "x",
        "cpu",
        " NNPA ",
        "gpu",
        "3",
        " >= 3 ",
        "!=-1",
        "=3",
        "=>3",
        "3 2",
        "3.0",
        "% 32 == 0",
        "%032==1",
        "%0==0",
        "%-2==0",
        "%32",
        "%32!=0"
    ])
    .as_array()
    .unwrap()
    .clone();
    if let Some(members) = value.as_object() {
        for (key, member) in members {
            for changed in mutations(member) {
                let mut copy = value.clone();
                copy[key] = changed;
                all.push(copy);
            }
            let mut copy = members.clone();
            copy.remove(key);
            all.push(copy.into());
        }
        let known = SHAPES.iter().flat_map(|shape| shape.keys);
        for key in known.chain(&["_comment", "_comment2", "other", "7", "-2", "1.5"]) {
            for added in [json!("1"), json!({})] {
                let mut copy = value.clone();
                copy[key] = added;
                all.push(copy);
            }
        }
    }
    if let Some(first) = value.get(0) {
        all.extend(mutations(first).into_iter().map(|changed| json!([changed])));
    }
    all
}

#[test]
fn schema_and_parser_accept_the_same_files() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:config", serde_json::from_str(SCHEMA).unwrap()).unwrap();
    let schema = compiler.compile("urn:config", &mut schemas).unwrap();
    let tensors = json!({"0": {"rank": "2", "type": "f32", "dims": {"-1": "%32==0"}}});
    let full = json!({
        "$schema": "config.schema.json",
        "compile_options": ["-O3"],
        "nnpa_ops_config": [{"pattern": {
            "match": {"node_type": "a", "onnx_node_name": "b", "inputs": tensors, "outputs": tensors},
            "rewrite": {"device": "cpu", "quantize": true},
        }}],
    });
    let mut verdicts = [0, 0];
    for file in mutations(&full) {
        let parses = Config::parse("c.json", file.to_string()).is_ok();
        assert_eq!(schemas.validate(&file, schema).is_ok(), parses, "{file}");
        verdicts[usize::from(parses)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}

#[test]
fn the_manual_has_valid_examples_and_names_every_key() {
    let examples: Vec<_> = MANUAL.split("```json").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        Config::parse("config.md", example.split("```").next().unwrap()).unwrap();
    }
    for key in SHAPES.iter().flat_map(|shape| shape.keys) {
        assert!(MANUAL.contains(&format!("`{key}`")), "{key}");
    }
}
