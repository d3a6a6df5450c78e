use super::super::pattern::{Matcher, PatternReader};
use super::{accepts, assert_says, config, named, node, random_text, to_cpu, try_config};

fn matches(pattern: &str, name: &str) -> bool {
    accepts(named("a", pattern), &node("a", name))
}

/// Compares with regress on whether the pattern is valid, and on each text. Counts the matches.
fn compare(pattern: &str, texts: &[String]) -> usize {
    let ours = PatternReader::default().read(pattern);
    if ours.as_ref().is_err_and(|error| error.cause.contains("to a group in a lookbehind")) {
        assert!(pattern.contains("(?<") && pattern.contains('\\'), "{pattern}");
        return 0;
    }
    assert_eq!(ours.is_ok(), regress::Regex::new(pattern).is_ok(), "validity of {pattern}");
    let Ok(ours) = ours else { return 0 };
    let oracle = regress::Regex::new(&format!("^(?:{pattern})$")).unwrap();
    let mut matcher = Matcher::default();
    let agreed_match = |text: &&String| {
        let expected = oracle.find(text).is_some();
        assert_eq!(ours.matches(text, &mut matcher), Ok(expected), "{pattern} on {text:?}");
        expected
    };
    texts.iter().filter(agreed_match).count()
}

/// Avoids two faults of regress: it misreads a backreference inside its own group, and can loop
/// for ever on a repeated group within another.
fn random_regex(rng: &mut fastrand::Rng, depth: usize, in_capture: bool) -> String {
    let atoms = ["a", "a", "b", "é", ".", ".", "[^a]", r"\w", r"\W", r"\1", r"\2"];
    let atoms = &atoms[..atoms.len() - if in_capture { 2 } else { 0 }];
    let repeats = ["", "", "", "*", "+", "?", "*?", "??", "{2}", "{0,2}"];
    let term = |rng: &mut fastrand::Rng| {
        let repeat = rng.choice(repeats).unwrap();
        let group_repeat = if depth == 2 { repeat } else { "" };
        match rng.usize(..if depth == 0 { 7 } else { 13 }) {
            0 => rng.choice(["^", "$", r"\b", r"\B", "|", "|"]).unwrap().to_owned(),
            1..7 => format!("{}{repeat}", rng.choice(atoms).unwrap()),
            7..10 => format!("({}){group_repeat}", random_regex(rng, depth - 1, true)),
            10 => format!("(?:{}){group_repeat}", random_regex(rng, depth - 1, in_capture)),
            _ => format!(
                "(?{}{})",
                rng.choice(["=", "!", "<=", "<!"]).unwrap(),
                random_regex(rng, depth - 1, in_capture)
            ),
        }
    };
    (0..rng.usize(1..=3)).map(|_| term(rng)).collect()
}

#[test]
fn random_regexes_agree_with_regress() {
    let mut rng = fastrand::Rng::with_seed(2);
    let texts: Vec<_> = (0..30).map(|_| random_text(&mut rng, &["a", "a", "b", "é", "😀"], 4)).collect();
    let matched: usize = (0..3000).map(|_| compare(&random_regex(&mut rng, 2, false), &texts)).sum();
    assert!(matched > 5000, "only {matched} cases matched");
}

#[test]
fn random_syntax_agrees_with_regress() {
    let mut rng = fastrand::Rng::with_seed(3);
    let pieces: Vec<_> =
        r"a b 1 , - ^ $ . * + ? | ( ) (?: [ [ ] ] { } {1} \d \S \- \. \x61 \x \u0062 \0 \141 \8 \cJ \n \\"
            .split(' ')
            .collect();
    let letters = ["a", "b", "1", "8", "-", ",", "{", "}", "]", "\n", "\\", "x", " "];
    let mut texts = letters.map(str::to_owned).to_vec();
    texts.extend((0..30).map(|_| random_text(&mut rng, &letters, 3)));
    let matched: usize = (0..10_000).map(|_| compare(&random_text(&mut rng, &pieces, 5), &texts)).sum();
    assert!(matched > 5000, "only {matched} cases matched");
}

#[test]
fn ecmascript_particulars() {
    let cases = [
        (r"(?:(a)|b)\1", "b", true),
        (r"(?:(a)|b)*\1", "ab", true),
        (r"(?:(a)|b)*\1", "aba", false),
        (r"(?=(a+))a*b\1", "aaba", false),
        (r"(?<n>\d+)/fc\k<n>", "12/fc12", true),
        (r"(?<n>\d+)/fc\k<n>", "12/fc1", false),
        (r"(\1??.)", "ba", false),
        ("((?:a.|)+($)+)?", "abaa", true),
        (r"(a*)*\1", "a", false),
        (r"(?:(a)?b\1)*", "abab", true),
        (r"(?=((?:|a)*))\1", "aa", true),
        (r".(?<=(a|b))\1", "bb", true),
        (r"a\b.", "aé", true),
        (r"(?=a)a\b.", "aé", true),
        (r"ab*(?<=^a+)", "a", true),
        (r"[\uD800-\uE000&&~~]+", "\u{E000}&~", true),
        ("a{1000}.{0,1000}", &"a".repeat(1500), true),
        (r"\d", "٣", false),
        (r"\s\uD83D\uDE00.", "\u{FEFF}😀😀", true),
        ("[^]", "\n", true),
        (".", "\u{2028}", false),
        ("a$", "a\n", false),
        ("a|ab", "ab", true),
        ("fc[[:digit:]_]+", "fc1_2", true),
    ];
    for (pattern, name, expected) in cases {
        assert_eq!(matches(pattern, name), expected, "{pattern} on {name:?}");
    }
}

#[test]
fn catastrophic_patterns_without_backreferences_get_an_answer() {
    let name = format!("b{}!", "a".repeat(300));
    for pattern in ["b(a*)*", "b(a|aa)+", "b(?=(a+)+$).*", "b((?!(a*)*c)a)*", "(.*a){20}"] {
        assert!(!matches(pattern, &name), "{pattern}");
    }
}

#[test]
fn a_runaway_backreference_is_an_error_at_its_rule() {
    let config = config(&[to_cpu(named("a", r"(a*)*\1[bc]"))]);
    let error = config.match_nodes(&[node("a", &"a".repeat(60))]).unwrap_err();
    assert_says(&error, "backtracks too much on \"aaaa");
    assert_eq!(error.json_path(), "nnpa_ops_config[0].pattern.match.onnx_node_name");
}

#[test]
fn slow_matches_share_one_budget() {
    let config = config(&[to_cpu(named("a", r"(a*)*\1[bc]"))]);
    let nodes = vec![node("a", &"a".repeat(14)); 10_000];
    assert!(config.match_nodes(&nodes[..1]).is_ok());
    assert_says(&config.match_nodes(&nodes).unwrap_err(), "backtracks too much");
}

#[test]
fn a_huge_ambiguous_repeat_is_refused_and_a_plain_one_is_not() {
    let nodes = [node("a", &"a".repeat(60))];
    let error = config(&[to_cpu(named("a", "(a?){300000}"))]).match_nodes(&nodes).unwrap_err();
    assert_says(&error, "backtracks too much");
    assert!(accepts(named("a", "[a-z]{1,10000}"), &nodes[0]));
}

#[test]
fn bad_regexes_name_the_cause() {
    let cases = [
        ("*Mul", "nothing to repeat"),
        ("a(b", "'(' is never closed"),
        ("a)", "closes no group"),
        ("a[b", "'[' is never closed"),
        ("[z-a]", "range is out of order"),
        ("a{3,2}", "counts in {} are out of order"),
        ("a\\", "ends in a backslash"),
        ("(?i)a", "flags such as (?i)"),
        ("(?<n>a)(?<n>b)", "another group has this name"),
        (r"(?<n>a)\k<m>", "names no group"),
        (r".*(?<=(a+))\1", "to a group in a lookbehind"),
        ("((a{999}){999}){999}", "repeats expand past"),
        ("(?:){99999999999999999999999}", "repeats expand past"),
        (&"(".repeat(100_000), "nested deeper than the limit of 64"),
        (&"a".repeat((1 << 20) + 1), "longer than the limit of 1 MiB"),
    ];
    for (pattern, cause) in cases {
        assert_says(&try_config(&[to_cpu(named("a", pattern))]).unwrap_err(), cause);
    }
}
