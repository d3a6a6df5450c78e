//! Tables, quantities and users' text, made fit for a terminal.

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

/// As in `1 node` or `2 nodes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Rounding never hides that there is some, or that some is missing.
pub(super) fn percent(fraction: f64) -> String {
    match 100.0 * fraction {
        0.0 => "0%".to_owned(),
        ..0.1 => "<0.1%".to_owned(),
        100.0.. => "100%".to_owned(),
        99.9.. => ">99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

/// Three significant digits, in the largest unit that fits. Each unit is 1000 of the one before.
fn scaled(mut amount: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while amount >= 999.5 && unit + 1 < units.len() {
        (amount, unit) = (amount / 1000.0, unit + 1);
    }
    let decimals = match amount {
        _ if unit == 0 => 0,
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{amount:.decimals$} {}", units[unit])
}

pub(crate) fn duration(seconds: f64) -> String {
    scaled(seconds * 1e9, &["ns", "µs", "ms", "s"])
}

pub(super) fn size(bytes: u64) -> String {
    scaled(bytes as f64, &["B", "kB", "MB", "GB", "TB"])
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
    fn quantities_round_at_the_edges_of_their_units() {
        assert_eq!([999, 1000, 9996, 999_500].map(size), ["999 B", "1.00 kB", "10.0 kB", "1.00 MB"]);
        assert_eq!([0.0, 2.5e-6, 1234.0].map(duration), ["0 ns", "2.50 µs", "1234 s"]);
        assert_eq!([0.0, 1e-9, 0.5, 0.9999, 1.0].map(percent), ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]);
    }

    #[test]
    fn columns_line_up_by_width_on_screen() {
        let rows = [["層", "1"], ["a\nb", "22"]].map(|row| row.map(String::from).into());
        assert_eq!(table(&["name", ">n"], rows), ["name   n", "層     1", "a\\nb  22"]);
    }
}
