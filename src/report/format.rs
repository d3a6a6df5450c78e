//! Tables and users' text, made fit for a terminal.

use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::error::{Result, bug};

/// A longer cell pushes its own row out of line, rather than widen every row.
const WIDEST_COLUMN: usize = 60;

/// Characters that would break a line, steer a terminal or reorder the text around them.
fn is_disruptive(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub(crate) fn one_line(text: &str) -> String {
    escaped(text, is_disruptive, |c| c.escape_default().to_string())
}

fn escaped(text: &str, is_special: impl Fn(char) -> bool, escape: fn(char) -> String) -> String {
    let mut result = String::with_capacity(text.len());
    for c in text.chars() {
        if is_special(c) { result.push_str(&escape(c)) } else { result.push(c) }
    }
    result
}

fn json_escape(c: char) -> String {
    format!("\\u{:04x}", u32::from(c))
}

/// Indented, and ending in a line break.
pub(crate) fn json_for_terminal(value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string_pretty(value).map_err(|error| bug!("{error}"))?;
    Ok(escaped(&json, |c| c != '\n' && is_disruptive(c), json_escape) + "\n")
}

/// Without `<`, nothing in it can end the `<script>` element.
pub(super) fn json_for_page(value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(value).map_err(|error| bug!("{error}"))?;
    Ok(escaped(&json, |c| c == '<', json_escape))
}

/// Lines of aligned columns. A heading that starts with `>` aligns its column to the right.
pub(crate) fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Vec<String> {
    let heading_row = headings.iter().map(|heading| heading.trim_start_matches('>').to_owned()).collect();
    let shown = |row: Vec<String>| row.iter().map(|cell| one_line(cell)).collect();
    let rows: Vec<Vec<String>> = std::iter::once(heading_row).chain(rows).map(shown).collect();
    let width_of = |column: usize| {
        let widths = rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width());
        widths.max().unwrap_or(0).min(WIDEST_COLUMN)
    };
    let widths: Vec<usize> = (0..headings.len()).map(width_of).collect();
    let line = |row: &Vec<String>| {
        let mut cells = row.iter().zip(&widths).zip(headings).map(|((cell, width), heading)| {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if heading.starts_with('>') { padding + cell } else { format!("{cell}{padding}") }
        });
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Joins groups of lines with blank lines, and leaves out the empty groups.
pub(super) fn paragraphs(groups: impl IntoIterator<Item = Vec<String>>) -> String {
    groups.into_iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n") + "\n").join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_by_width_on_screen() {
        let rows = [["層", "1"], ["a\nb", "22"]].map(|row| row.map(String::from).into());
        assert_eq!(table(&["name", ">n"], rows), ["name   n", "層     1", "a\\nb  22"]);
    }
}
