//! Counts, shares, times and sizes as people read them.

/// As in `1 node` or `2 nodes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Prints `0%` and `100%` only when they are exact.
pub(crate) fn percent(fraction: f64) -> String {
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

pub(crate) fn size(bytes: u64) -> String {
    scaled(bytes as f64, &["B", "kB", "MB", "GB", "TB"])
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
}
