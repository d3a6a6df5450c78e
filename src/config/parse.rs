//! Reads the config format from JSON, and reports the first mistake in place.

use std::borrow::Cow;
use std::collections::HashSet;

use itertools::Itertools;

use super::constraint::{self, Constraint};
use super::diagnostic::{Diagnostic, Position, Source, quoted};
use super::json::Reader;
use super::pattern::{Pattern, PatternReader};
use super::rule::{Demand, Located, Rule, Side, TensorTest};
use super::{Config, Device, DeviceName, Rewrite, expected_devices};
use crate::suggest;

type Result<T> = std::result::Result<T, Diagnostic>;

/// A kind of object in the format.
pub(super) struct Shape {
    place: &'static str,
    pub(super) keys: &'static [&'static str],
}

const TOP: Shape =
    Shape { place: "at the top level", keys: &["compile_options", "nnpa_ops_config", "$schema"] };
const RULE: Shape = Shape { place: r#"in an entry of "nnpa_ops_config""#, keys: &["pattern"] };
const PATTERN: Shape = Shape { place: r#"in "pattern""#, keys: &["match", "rewrite"] };
const MATCH: Shape =
    Shape { place: r#"in "match""#, keys: &["node_type", "onnx_node_name", "inputs", "outputs"] };
const REWRITE: Shape = Shape { place: r#"in "rewrite""#, keys: &["device", "quantize"] };
const TENSOR: Shape =
    Shape { place: r#"under an index in "inputs" or "outputs""#, keys: &["rank", "type", "dims"] };
pub(super) const SHAPES: [Shape; 6] = [TOP, RULE, PATTERN, MATCH, REWRITE, TENSOR];

/// An entry of `compile_options`.
#[derive(Clone, Debug)]
pub(super) struct CompileOption {
    pub(super) text: String,
    pub(super) words: Vec<String>,
    pub(super) position: Position,
}

pub(super) fn config(source: Source) -> Result<Config> {
    if source.text.trim_ascii().is_empty() {
        let message = "the file is empty, expected a JSON object such as {}";
        return Err(Diagnostic::about_file(&source.name, message));
    }
    let reader = &mut Reader::new(&source)?;
    let mut patterns = PatternReader::default();
    let (mut options, mut rules) = (Vec::new(), Vec::new());
    fields(reader, &TOP, |reader, key| {
        match key {
            "compile_options" => options = reader.array(compile_option)?,
            "nnpa_ops_config" => rules = reader.array(|reader| rule(reader, &mut patterns))?,
            _ => drop(reader.text()?),
        }
        Ok(())
    })?;
    Ok(Config { source, options, rules: rules.into(), ..Config::default() })
}

/// Checks the rules' devices. That comes last, since `compile_options` may declare them after the rules.
pub(super) fn with_devices(mut config: Config, given: &[DeviceName]) -> Result<Config> {
    let own = DeviceName::parse_list(config.flag_value("devices").unwrap_or_default());
    let own =
        own.map_err(|message| Diagnostic::about_file(&config.source.name, &format!("--devices: {message}")))?;
    config.devices = given.iter().copied().chain(own).unique().collect();
    let declared: HashSet<_> = config.devices.iter().collect();
    for (id, rule) in config.rules.iter_enumerated() {
        if let Some(Device::Own(name)) = rule.rewrite.device
            && !declared.contains(&name)
        {
            let path = format!("{}.pattern.rewrite.device", super::rule::path(id));
            let message = unknown_device(name.as_str(), &config.devices);
            return Err(config.source.diagnostic(rule.device_position, path, &message));
        }
    }
    Ok(config)
}

fn is_comment(key: &str) -> bool {
    key.starts_with("_comment")
}

/// Reads an object, calling `field` only with keys of `shape`, and at most once with each.
fn fields(
    reader: &mut Reader,
    shape: &Shape,
    field: impl FnMut(&mut Reader, &str) -> Result<()>,
) -> Result<()> {
    commented_fields(reader, shape, field).map(drop)
}

/// As [`fields`], and gives the first comment that is text.
fn commented_fields<'a>(
    reader: &mut Reader<'a>,
    shape: &Shape,
    mut field: impl FnMut(&mut Reader, &str) -> Result<()>,
) -> Result<Option<Cow<'a, str>>> {
    let (mut seen, mut comment) = (0_u32, None);
    reader.object(|reader, key, position| {
        if is_comment(key) {
            comment = comment.take().or_else(|| reader.string());
            return Ok(());
        }
        let Some(index) = shape.keys.iter().position(|known| *known == key) else {
            return Err(reader.error(position, &unknown_key(key, shape)));
        };
        if seen & (1 << index) != 0 {
            return Err(duplicate_key(reader, key, position));
        }
        seen |= 1 << index;
        field(reader, key)
    })?;
    Ok(comment)
}

/// Reads an object whose keys are indices.
fn indexed(reader: &mut Reader, mut entry: impl FnMut(&mut Reader, i64) -> Result<()>) -> Result<()> {
    // Nearly all indices are below 64, so a bit mask finds duplicates without allocating.
    let (mut seen_small, mut seen_others) = (0_u64, HashSet::new());
    reader.object(|reader, key, position| {
        if is_comment(key) {
            return Ok(());
        }
        let Some(index) = constraint::integer(key) else {
            let wanted = r#"expected an index such as "0", or "-1" for the last"#;
            return Err(reader.error(position, &format!("found key {}, {wanted}", quoted(key))));
        };
        let is_new = if (0..64).contains(&index) {
            let before = seen_small;
            seen_small |= 1 << index;
            seen_small != before
        } else {
            seen_others.insert(index)
        };
        if !is_new {
            return Err(duplicate_key(reader, key, position));
        }
        entry(reader, index)
    })
}

fn duplicate_key(reader: &Reader, key: &str, position: Position) -> Diagnostic {
    reader.error(position, &format!("duplicate key {}; keep one of the two", quoted(key)))
}

fn unknown_key(key: &str, shape: &Shape) -> String {
    let known = || shape.keys.iter().copied().chain(["_comment"]);
    let only_key_containing = || {
        let mut holders = known().filter(|known| key.len() > 3 && known.contains(key));
        holders.next().filter(|_| holders.next().is_none())
    };
    let home = SHAPES.iter().find(|other| other.keys.contains(&key));
    let advice = match (suggest::nearest(key, known()).or_else(only_key_containing), home) {
        (Some(meant), _) => format!("did you mean {}?", quoted(meant)),
        (None, Some(home)) => format!("it belongs {}", home.place),
        (None, None) if ["device_placement", "quantization"].contains(&key) => {
            r#"this is onnx-mlir's older format; write each rule in "nnpa_ops_config" as {"pattern": {"match": …, "rewrite": …}}"#.to_owned()
        }
        (None, None) => format!("expected {}", known().map(quoted).collect::<Vec<_>>().join(", ")),
    };
    format!("unknown key {}; {advice}", quoted(key))
}

fn required<T>(reader: &Reader, object: Position, key: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| reader.error(object, &format!("missing key {}", quoted(key))))
}

/// Reads a string and converts it, showing any complaint at the string.
fn converted<T>(
    reader: &mut Reader,
    convert: impl FnOnce(&str) -> std::result::Result<T, String>,
) -> Result<T> {
    let position = reader.position();
    convert(&reader.text()?).map_err(|message| reader.error(position, &message))
}

fn compile_option(reader: &mut Reader) -> Result<CompileOption> {
    let position = reader.position();
    converted(reader, |text| {
        let words = split_words(text)?;
        Ok(CompileOption { text: text.to_owned(), words, position })
    })
}

/// Quotes `text`, if an entry of `compile_options` would otherwise split or lose part of it.
pub(crate) fn as_one_word(text: &str) -> String {
    match text.contains(|c: char| c.is_whitespace() || c == '"' || c == '\'') {
        true => format!("'{}'", text.replace('\'', r#"'"'"'"#)),
        false => text.to_owned(),
    }
}

/// Splits at white space outside quotes. A backslash is ordinary, as in a Windows path.
fn split_words(text: &str) -> std::result::Result<Vec<String>, String> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for c in text.chars() {
        match open_quote {
            Some(quote) if c == quote => open_quote = None,
            None if c.is_whitespace() => words.extend(word.take()),
            None if c == '"' || c == '\'' => {
                open_quote = Some(c);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    if let Some(quote) = open_quote {
        return Err(format!("option {} has an unclosed {quote} quote", quoted(text)));
    }
    words.extend(word);
    Ok(words)
}

fn rule(reader: &mut Reader, patterns: &mut PatternReader) -> Result<Rule> {
    let position = reader.position();
    let mut rule = None;
    let comment = commented_fields(reader, &RULE, |reader, _| {
        let pattern = reader.position();
        let (mut criteria, mut effect) = (None, None);
        fields(reader, &PATTERN, |reader, key| {
            match key {
                "match" => criteria = Some(match_criteria(reader, patterns, position)?),
                _ => effect = Some(rewrite(reader)?),
            }
            Ok(())
        })?;
        let criteria = required(reader, pattern, "match", criteria)?;
        let (rewrite, device_position) = required(reader, pattern, "rewrite", effect)?;
        rule = Some(Rule { rewrite, device_position, ..criteria });
        Ok(())
    })?;
    Ok(Rule { comment: comment.map(Box::from), ..required(reader, position, "pattern", rule)? })
}

/// Reads `match` into a rule that starts at `position` and sets nothing yet.
fn match_criteria(reader: &mut Reader, patterns: &mut PatternReader, position: Position) -> Result<Rule> {
    let start = reader.position();
    let (mut node_type, mut name, mut name_error, mut tests) = (None, None, None, Vec::new());
    fields(reader, &MATCH, |reader, key| {
        match key {
            "node_type" => node_type = Some(regex(reader, patterns)?.valid()?),
            "onnx_node_name" => {
                let Regex { pattern, error } = regex(reader, patterns)?;
                (name, name_error) = (Some(pattern), error);
            }
            "inputs" => tensor_tests(reader, Side::Input, &mut tests)?,
            _ => tensor_tests(reader, Side::Output, &mut tests)?,
        }
        Ok(())
    })?;
    let rule = Rule {
        position,
        node_type: required(reader, start, "node_type", node_type)?,
        name,
        name_error,
        tests: tests.into(),
        rewrite: Rewrite::default(),
        device_position: position,
        comment: None,
    };
    // onnx-mlir saves names unescaped, so only the model can show that a saved name is a mistake.
    match rule.name_error {
        Some(error) if !rule.looks_saved() => Err(*error),
        _ => Ok(rule),
    }
}

/// If the regex has a syntax error, `pattern` matches its source literally.
struct Regex {
    pattern: Located<Pattern>,
    error: Option<Box<Diagnostic>>,
}

impl Regex {
    fn valid(self) -> Result<Located<Pattern>> {
        self.error.map_or(Ok(self.pattern), |error| Err(*error))
    }
}

fn regex(reader: &mut Reader, patterns: &mut PatternReader) -> Result<Regex> {
    let position = reader.position();
    let text = reader.text()?;
    let (value, error) = match patterns.read(&text) {
        Ok(value) => (value, None),
        Err(error) => {
            let message = format!("bad regex {}: {}", quoted(&text), error.cause);
            let error = reader.error(reader.position_in_string(error.index), &message);
            (Pattern::literal(&text), Some(Box::new(error)))
        }
    };
    Ok(Regex { pattern: Located { value, position }, error })
}

fn tensor_tests(reader: &mut Reader, side: Side, tests: &mut Vec<TensorTest>) -> Result<()> {
    indexed(reader, |reader, index| {
        let (start, earlier_tests) = (reader.position(), tests.len());
        let test = |position, demand| TensorTest { side, index, demand, position };
        fields(reader, &TENSOR, |reader, key| {
            let position = reader.position();
            let demand = match key {
                "rank" => Demand::Rank(converted(reader, Constraint::parse)?),
                "type" => Demand::ElementType(reader.text()?.trim().into()),
                _ => {
                    return indexed(reader, |reader, axis| {
                        let position = reader.position();
                        let size = converted(reader, Constraint::parse)?;
                        tests.push(test(position, Demand::Dim { axis, size }));
                        Ok(())
                    });
                }
            };
            tests.push(test(position, demand));
            Ok(())
        })?;
        if tests.len() == earlier_tests {
            tests.push(test(start, Demand::Present));
        }
        Ok(())
    })
}

/// Also returns where its device is named.
fn rewrite(reader: &mut Reader) -> Result<(Rewrite, Position)> {
    let (mut rewrite, mut position) = (Rewrite::default(), reader.position());
    fields(reader, &REWRITE, |reader, key| {
        match key {
            "device" => {
                position = reader.position();
                let device = |name: &str| Device::from_name(name).ok_or_else(|| unknown_device(name, &[]));
                rewrite.device = Some(converted(reader, device)?);
            }
            _ => rewrite.quantize = Some(reader.boolean()?),
        }
        Ok(())
    })?;
    Ok((rewrite, position))
}

fn unknown_device(name: &str, declared: &[DeviceName]) -> String {
    format!("unknown device {}, {}", quoted(name), expected_devices(declared))
}
