use serde_json::{Value, json};

use super::super::file::MAX_FILE_BYTES;
use super::super::matching::first_rules;
use super::super::{Config, Diagnostic};
use super::{assert_says, config, named, node, random_text, rule, to_cpu, try_config};

fn error(text: impl Into<Vec<u8>>) -> Diagnostic {
    Config::parse("c.json", text).unwrap_err()
}

#[test]
fn an_error_shows_its_place() {
    let text = "{\"nnpa_ops_config\": [{\"pattern\": {\"match\": {\r\n\t\"node_type\": \"名\\\\.(x\"}}}]}";
    let expected = r#"c.json:2:20: nnpa_ops_config[0].pattern.match.node_type: bad regex "名\\.(x": '(' is never closed; write \\( for the character
2 |     "node_type": "名\\.(x"}}}]}
  |                        ^"#;
    assert_eq!(error(text).to_string(), expected);
}

#[test]
fn a_long_line_is_cut_and_control_characters_are_hidden() {
    let padding = "é".repeat(10_000);
    let error = error(format!("{{\"_comment\": \"{padding}\", \u{1B}[2J{padding}"));
    assert_eq!(error.line_and_column(), Some((1, 10_018)));
    let shown = error.to_string();
    assert!(shown.len() < 1000 && !shown.contains('\u{1B}'), "{shown}");
}

#[test]
fn text_that_is_not_json() {
    let cases = [
        (r#"{"compile_options": ["a",]}"#, 25, "trailing comma"),
        (r#"{"compile_options": [], }"#, 23, "trailing comma"),
        ("{ // why\n}", 3, "comments are not allowed"),
        ("{} /* why */", 4, "comments are not allowed"),
        ("# why\n{}", 1, "comments are not allowed"),
        ("{'a': 1}", 2, "single quotes"),
        ("{“a”: 1}", 2, "curly quotes"),
        ("```json\n{}", 1, "Markdown fence"),
        ("{compile_options: []}", 2, "without double quotes"),
        (r#"{"_comment": True}"#, 14, "must be written true"),
        (r#"{"_comment": 1 "a": 2}"#, 16, "missing comma"),
        (r#"{"_comment" = 1}"#, 13, "expected `:`"),
        (r#"{"_comment": }"#, 14, "expected value"),
        ("{名: 1}", 2, "without double quotes"),
        (r#"{"_comment": [1}"#, 16, "expected `,` or `]`"),
        (r#"{"_comment": 01}"#, 15, "invalid number"),
        (r#"{"_comment": "a\.b"}"#, 17, "double each backslash"),
        (r#"{"_comment": "\u12"}"#, 20, "invalid escape"),
        (r#"{"_comment": "\ud800"}"#, 14, "surrogate pair"),
        ("{\"_comment\": \"a\tb\"}", 16, r"write \u0009"),
        ("{\"_comment\": \"a\n}", 16, "no closing quote"),
        ("{\u{A0}}", 2, "stray character U+00A0"),
        (r#"{"_comment": ["#, 15, "ends early"),
        ("{}{}", 3, "expected the end of the file"),
    ];
    for (text, column, cause) in cases {
        let error = error(text);
        assert_says(&error, "not JSON: ");
        assert_says(&error, cause);
        assert_eq!(error.line_and_column(), Some((1, column)), "{error}");
    }
}

#[test]
fn a_syntax_error_has_its_line_and_path() {
    for line_end in ["\n", "\r\n", "\r"] {
        let lines =
            [r#"{"nnpa_ops_config": [{},"#, r#"{"pattern": {"match":"#, r#"{"inputs": {"0": {"é": nope"#];
        let error = error(lines.join(line_end));
        assert_eq!(error.json_path(), r#"nnpa_ops_config[1].pattern.match.inputs["0"]["é"]"#);
        assert_eq!(error.line_and_column(), Some((3, 25)), "{error}");
    }
}

#[test]
fn any_broken_text_gets_a_diagnostic_with_a_place() {
    let mut rng = fastrand::Rng::with_seed(4);
    let pieces: Vec<_> =
        "{ } [ ] [ ] , : \" \" \"a\" \"a\": \\ \\n \n \r \t \\ud83d \\ude00 é 0 1 - . e true null"
            .split(' ')
            .collect();
    for _ in 0..10_000 {
        let text = format!("{{\"_comment\": {}}}", random_text(&mut rng, &pieces, 6));
        match Config::parse("c.json", text.as_str()) {
            Ok(_) => assert!(serde_json::from_str::<Value>(&text).is_ok(), "{text}"),
            Err(error) => assert!(error.to_string().ends_with('^'), "{text:?}: {error}"),
        }
    }
}

#[test]
fn mistakes_in_a_rule() {
    let input = |tensor: Value| to_cpu(json!({"node_type": "a", "inputs": {"0": tensor}}));
    let dim = |constraint: &str| input(json!({"dims": {"-1": constraint}}));
    let sets = |rewrite: Value| rule(named("a", "b"), rewrite);
    let dim_path = r#".pattern.match.inputs["0"].dims["-1"]"#;
    let cases = [
        (json!({}), "", r#"missing key "pattern""#),
        (json!({"match": {}}), ".match", r#"it belongs in "pattern""#),
        (json!({"pattern": {"rewrite": {}}}), ".pattern", r#"missing key "match""#),
        (json!({"pattern": {"match": named("a", "b")}}), ".pattern", r#"missing key "rewrite""#),
        (json!({"compile_options": []}), ".compile_options", "it belongs at the top level"),
        (sets(json!({"pattern": {}})), ".pattern.rewrite.pattern", r#"in an entry of "nnpa_ops_config""#),
        (to_cpu(json!({"rank": 2})), ".pattern.match.rank", r#"under an index in "inputs" or "outputs""#),
        (to_cpu(json!({})), ".pattern.match", r#"missing key "node_type""#),
        (to_cpu(json!({"nodeType": "a"})), ".pattern.match.nodeType", r#"mean "node_type"?"#),
        (to_cpu(json!({"name": "a"})), ".pattern.match.name", r#"mean "onnx_node_name"?"#),
        (to_cpu(json!({"device": ""})), ".pattern.match.device", r#"it belongs in "rewrite""#),
        (
            to_cpu(json!({"node_type": ["a"]})),
            ".pattern.match.node_type",
            "found an array, expected a string",
        ),
        (to_cpu(json!({"inputs": {"x": {}}})), ".pattern.match.inputs.x", "expected an index"),
        (
            input(json!({"dims": [1]})),
            r#".pattern.match.inputs["0"].dims"#,
            "found an array, expected an object",
        ),
        (input(json!({"rank": 1.5})), r#".pattern.match.inputs["0"].rank"#, r#"bad constraint "1.5""#),
        (dim("=>3"), dim_path, "expected a form such as"),
        (dim("3 2"), dim_path, "bad constraint"),
        (dim("%32"), dim_path, "bad constraint"),
        (dim("99999999999999999999"), dim_path, "bad constraint"),
        (dim("%0==0"), dim_path, "the modulus is 0"),
        (sets(json!({"quantise": true})), ".pattern.rewrite.quantise", r#"mean "quantize"?"#),
        (sets(json!({"speed": 1})), ".pattern.rewrite.speed", r#"expected "device", "quantize""#),
        (
            sets(json!({"quantize": "true"})),
            ".pattern.rewrite.quantize",
            "found a string, expected true or false",
        ),
        (sets(json!({"device": "gpu"})), ".pattern.rewrite.device", r#"unknown device "gpu""#),
        (sets(json!({"device": null})), ".pattern.rewrite.device", "found null"),
    ];
    for (bad_rule, path, message) in cases {
        let error = try_config(&[sets(json!({})), bad_rule]).unwrap_err();
        assert_says(&error, message);
        assert_eq!(error.json_path(), format!("nnpa_ops_config[1]{path}"));
        assert_eq!((error.file(), error.line_and_column().unwrap().0), ("c.json", 3));
    }
}

#[test]
fn mistakes_at_the_top() {
    assert_says(&error(" \n"), "the file is empty");
    assert_says(&error("[]"), "found an array, expected an object");
    assert_says(&error(r#"{"device_placement": []}"#), "older format");
    assert_says(&error(r#"{"compile_options": "-O3"}"#), "expected an array");
    assert_says(&error(r#"{"compile_options": ["-o 'a"]}"#), "unclosed ' quote");
}

#[test]
fn duplicate_keys() {
    let twice = error("{\"compile_options\": [],\n \"compile_options\": []}");
    assert_says(&twice, r#"duplicate key "compile_options""#);
    assert_eq!(twice.line_and_column(), Some((2, 2)));
    for (first, second) in [("0", "00"), ("-1", " -1")] {
        let rule = to_cpu(json!({"node_type": "a", "inputs": {first: {}, second: {}}}));
        assert_says(&try_config(&[rule]).unwrap_err(), "duplicate key");
    }
}

#[test]
fn bytes_that_are_not_text() {
    let latin1 = error(b"{\r\n\"_comment\": \"caf\xE9\"}");
    assert_says(&latin1, "not valid UTF-8");
    assert_eq!(latin1.line_and_column(), Some((2, 17)));
    assert_says(&error(b"\xFF\xFE{\0}"), "not valid UTF-16");
    assert_says(&error(b"{\0}\0"), "save the file as UTF-8");
    let missing = Config::load("no/such.json", &[]).unwrap_err();
    assert_eq!(missing.message(), "cannot read the config: no such file or directory");
}

#[test]
fn limits() {
    let nested = |depth| format!("{{\"_comment\": {}{}}}", "[".repeat(depth), "]".repeat(depth));
    assert!(Config::parse("c.json", nested(63)).is_ok());
    assert_says(&error(nested(64)), "nested deeper than the limit of 64");
    assert_says(&error(nested(1_000_000)), "nested deeper");
    assert_says(&error(vec![0; MAX_FILE_BYTES + 1]), "larger than the limit of 256 MiB");
}

#[test]
fn too_many_tries() {
    let (config, nodes) = (config(&vec![to_cpu(named("a", ".*z")); 3]), [node("a", "x"), node("a", "y")]);
    assert_eq!(first_rules(&config, &nodes, |_| false, 6).unwrap(), [None, None]);
    assert_says(&first_rules(&config, &nodes, |_| false, 5).unwrap_err(), "more than the limit of 5 tries");
}
