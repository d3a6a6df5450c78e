use std::collections::BTreeSet;

use serde_json::Value;

use super::super::{Config, Decision, Device, Diagnostic, NodeView, Rewrite, TensorView};
use super::{assert_says, node, node_with_input, random_text, tensor};

const CPU: Rewrite = Rewrite { device: Some(Device::Cpu), quantize: None };

fn save(nodes: &[NodeView], rewrites: &[Rewrite]) -> Result<String, Diagnostic> {
    let decision = |(node, &rewrite)| Decision { node, rewrite };
    Config::default().to_saved_json(&nodes.iter().zip(rewrites).map(decision).collect::<Vec<_>>())
}

fn saved_names(text: &str) -> Vec<String> {
    let saved: Value = serde_json::from_str(text).unwrap();
    let name = |rule: &Value| rule["pattern"]["match"]["onnx_node_name"].as_str().unwrap().to_owned();
    saved["nnpa_ops_config"].as_array().unwrap().iter().map(name).collect()
}

#[test]
fn layout_is_sorted_and_indented_by_two() {
    let unranked = TensorView { element_type: "f32".to_owned(), dims: None };
    let node = NodeView {
        inputs: vec![None, tensor("f32", &[-1, 8])],
        outputs: vec![Some(unranked)],
        ..node("onnx.Relu", "onnx.Relu_0")
    };
    let rewrite = Rewrite { quantize: Some(false), ..CPU };
    let decision = Decision { node: &node, rewrite };
    let config = Config::parse("c.json", r#"{"compile_options": ["-j 8"]}"#).unwrap();
    let expected = r#"{
  "compile_options": [
    "-j 8"
  ],
  "nnpa_ops_config": [
    {
      "pattern": {
        "match": {
          "inputs": {
            "1": {
              "dims": {
                "0": "-1",
                "1": "8"
              },
              "rank": "2",
              "type": "f32"
            }
          },
          "node_type": "onnx.Relu",
          "onnx_node_name": "onnx.Relu_0",
          "outputs": {
            "0": {
              "type": "f32"
            }
          }
        },
        "rewrite": {
          "device": "cpu",
          "quantize": false
        }
      }
    }
  ]
}
"#;
    assert_eq!(config.to_saved_json(&[decision]).unwrap(), expected);
}

#[test]
fn dots_are_escaped_only_where_they_would_match_another_node() {
    let nodes = ["/fc.1/Add", "a.b", "a_b", "x[0].y"].map(|name| node("onnx.Add", name));
    assert_eq!(saved_names(&save(&nodes, &[CPU; 4]).unwrap()), ["/fc.1/Add", r"a\.b", "a_b", r"x\[0\].y"]);
}

#[test]
fn a_shared_name_is_refused_only_if_it_would_change_a_decision() {
    let [small, large] = [1, 2].map(|size| node_with_input("onnx.Add", "f32", &[size]));
    let differing = [CPU, Rewrite::default()];
    assert!(save(&[small.clone(), large], &differing).is_ok());
    let twins = [small.clone(), small];
    assert!(save(&twins, &[CPU; 2]).is_ok());
    assert_says(&save(&twins, &differing).unwrap_err(), r#"share the name "n""#);
}

#[test]
fn saving_then_loading_gives_each_node_its_own_rule() {
    let mut rng = fastrand::Rng::with_seed(5);
    let awkward: Vec<_> =
        "a~.~.~\\~^~$~*~+~?~(~)~[~]~{1}~|~\"~/~-~ ~\n~\0~é~😀~\u{2028}~\u{FEFF}~d".split('~').collect();
    for round in 0..100 {
        let pieces = if round % 2 == 0 { &awkward[..] } else { &awkward[..4] };
        let names: BTreeSet<_> = (0..30).map(|_| random_text(&mut rng, pieces, 4)).collect();
        let mut nodes: Vec<_> = names.iter().map(|name| node("onnx.Add", name)).collect();
        rng.shuffle(&mut nodes);
        let mut rewrites = Vec::new();
        for node in &mut nodes {
            node.outputs = vec![tensor("f32", &vec![rng.i64(-1..3); rng.usize(..12)])];
            let device = rng.choice([Device::Cpu, Device::Nnpa, Device::Auto]);
            rewrites.push(Rewrite { device, quantize: rng.bool().then(|| rng.bool()) });
        }
        let text = save(&nodes, &rewrites).unwrap();
        let config = Config::parse("saved.json", text.as_str()).unwrap();
        let matches = config.match_nodes(&nodes).unwrap();
        for (id, saved) in saved_names(&text).iter().enumerate() {
            assert_eq!((matches.rule(id), matches.rewrite(id)), (Some(id.into()), rewrites[id]));
            let oracle = regress::Regex::new(&format!("^(?:{saved})$")).unwrap();
            let matched: Vec<_> = names.iter().filter(|name| oracle.find(name).is_some()).collect();
            assert_eq!(matched, [nodes[id].name_or_empty()], "{saved}");
        }
    }
}
