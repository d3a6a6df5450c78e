//! The place and the likely cause of a syntax error that serde_json reports.

/// serde_json counts lines by `\n`, and columns in bytes up to and including the one at fault.
pub(super) fn offset(error: &serde_json::Error, text: &str) -> usize {
    if error.is_eof() {
        return text.len();
    }
    let line_start: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
    let at_fault = (line_start + error.column()).saturating_sub(1);
    let at_fault = (0..=at_fault).rfind(|&offset| text.is_char_boundary(offset)).unwrap_or(0);
    let words = error.to_string();
    // It reports a trailing comma at the bracket after it, and a control character one place early.
    let corrected = if words.starts_with("trailing comma") {
        text[..at_fault].rfind(',')
    } else if words.starts_with("control") {
        text[at_fault..].find(|c| c < ' ').map(|distance| at_fault + distance)
    } else {
        None
    };
    corrected.unwrap_or(at_fault)
}

/// serde_json's words, or plainer ones for a common mistake. `rest` starts at the fault.
pub(super) fn cause(error: &serde_json::Error, rest: &str) -> String {
    let words = error.to_string();
    let words = words.split(" at line ").next().unwrap_or_default();
    let Some(next) = rest.chars().next() else {
        return format!("the file ends early: {words}");
    };
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| rest.starts_with(start));
    match (words, next) {
        (_, '\0') => "stray character U+0000; save the file as UTF-8".into(),
        ("trailing comma", _) => "trailing comma; remove it".into(),
        ("invalid escape", _) => {
            r"invalid escape; double each backslash of a regex or path, as in \\.".into()
        }
        (_, '\n' | '\r') if words.starts_with("control") => {
            "a string has no closing quote on its line".into()
        }
        _ if words.starts_with("control") => {
            format!(r"control character in a string; write \u{:04x}", u32::from(next))
        }
        _ if starts_with_any(&["//", "/*", "#"]) => {
            r#"comments are not allowed; use a "_comment" key"#.into()
        }
        _ if starts_with_any(&["True", "TRUE"]) => "this must be written true".into(),
        _ if starts_with_any(&["False", "FALSE"]) => "this must be written false".into(),
        (_, '\'') => "single quotes; use double quotes".into(),
        (_, '“' | '”' | '„' | '‘' | '’') => "curly quotes; use straight double quotes".into(),
        (_, '`') => "backquotes; remove any Markdown fence, and use double quotes".into(),
        (_, '"' | '{' | '[') if words.starts_with("expected `,`") => "missing comma before this".into(),
        ("trailing characters", _) => "expected the end of the file after the config's closing '}'".into(),
        // serde_json took the text for a misspelt true, false or null.
        ("expected ident", _) => "text without double quotes".into(),
        _ if next.is_alphabetic() => format!("text without double quotes: {words}"),
        _ if !next.is_ascii_graphic() => format!("stray character U+{:04X}: {words}", u32::from(next)),
        _ => words.into(),
    }
}
