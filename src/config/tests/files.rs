//! Files as people save them, and `compile_options`.

use super::super::{Config, Device, NodeView};
use super::{node, rules_taking, tensor};

const CLEAN: &str = r#"{
  "compile_options": ["-j", "8"],
  "nnpa_ops_config": [{"pattern": {
    "match": {"node_type": "a", "onnx_node_name": "é😀|7", "inputs": {"0": {"rank": "1", "type": "f32", "dims": {"0": "%32==0"}}}},
    "rewrite": {"device": "cpu"}
  }}]
}"#;

#[track_caller]
fn assert_reads_as_clean(bytes: impl Into<Vec<u8>>) {
    let config = Config::parse("c.json", bytes).unwrap();
    let nodes = [&[64][..], &[65], &[64, 1]]
        .map(|dims| NodeView { inputs: vec![tensor("f32", dims)], ..node("a", "é😀") });
    assert_eq!(rules_taking(&config, &nodes), [Some(0), None, None]);
    assert_eq!(config.match_nodes(&nodes).unwrap().rewrite(0).device, Some(Device::Cpu));
    assert_eq!(config.compile_options().collect::<Vec<_>>(), ["-j", "8"]);
    assert_eq!(config.rule_line(0.into()), 3);
}

#[test]
fn encodings_and_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = CLEAN.replace('\n', line_end);
        let marked = format!("\u{FEFF}{text}");
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_reads_as_clean(marked.encode_utf16().flat_map(unit).collect::<Vec<_>>());
        }
        assert_reads_as_clean(marked);
        assert_reads_as_clean(text);
    }
}

#[test]
fn other_spellings() {
    let changes = [
        ("cpu", " CPU"),
        ("f32", "F32"),
        (r#""1""#, "1"),
        (r#""1""#, "1.0"),
        (r#""1""#, r#"" == 1 ""#),
        (r#""8""#, "8"),
        ("%32==0", " % 32 == 0"),
        ("é😀", r"\u00e9\ud83d\ude00"),
        ("{", r#"{"_comment": ["a", {"b": null}], "_comment": 1, "_comment2": "", "#),
    ];
    for (from, to) in changes {
        assert!(CLEAN.contains(from));
        assert_reads_as_clean(CLEAN.replace(from, to));
    }
}

#[test]
fn options_are_split_into_words_that_know_their_entry() {
    let text = r#"{"compile_options": [" -j  8", "", "-o 'my dir'/a\\b", "--tag=\"\" ''"]}"#;
    let config = Config::parse("c.json", text).unwrap();
    let words: Vec<_> = config.compile_options().collect();
    assert_eq!(words, ["-j", "8", "-o", r"my dir/a\b", "--tag=", ""]);
    let refusal = config.diagnostic_at_option(2, "no");
    assert_eq!(refusal.json_path(), "compile_options[2]");
    assert_eq!(refusal.line_and_column(), Some((1, 36)));
}
