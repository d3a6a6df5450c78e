//! Sets of characters, for `[a-z]` and `\d`.

/// An inclusive range of code points.
pub(super) type Range = (u32, u32);

const DIGIT: &[(char, char)] = &[('0', '9')];
const WORD: &[(char, char)] = &[('0', '9'), ('A', 'Z'), ('_', '_'), ('a', 'z')];
const SPACE: &[(char, char)] = &[
    ('\t', '\r'),
    (' ', ' '),
    ('\u{A0}', '\u{A0}'),
    ('\u{1680}', '\u{1680}'),
    ('\u{2000}', '\u{200A}'),
    ('\u{2028}', '\u{2029}'),
    ('\u{202F}', '\u{202F}'),
    ('\u{205F}', '\u{205F}'),
    ('\u{3000}', '\u{3000}'),
    ('\u{FEFF}', '\u{FEFF}'),
];

/// Sorted ranges that do not overlap.
#[derive(Debug)]
pub(super) struct CharSet(Vec<Range>);

impl CharSet {
    pub(super) fn new(mut ranges: Vec<Range>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let overlaps = next.0 <= kept.1;
            if overlaps {
                kept.1 = kept.1.max(next.1);
            }
            overlaps
        });
        Self(ranges)
    }

    fn of_chars(ranges: &[(char, char)]) -> Self {
        Self::new(ranges.iter().map(|&(low, high)| (low.into(), high.into())).collect())
    }

    /// The set that a backslash and `letter` stand for, if any.
    pub(super) fn for_escape(letter: char) -> Option<Self> {
        let set = Self::of_chars(match letter {
            'd' | 'D' => DIGIT,
            'w' | 'W' => WORD,
            's' | 'S' => SPACE,
            _ => return None,
        });
        Some(if letter.is_ascii_uppercase() { set.complement() } else { set })
    }

    /// `[:name:]`, which C++ adds to ECMAScript and so onnx-mlir's configs may hold.
    pub(super) fn for_posix_name(name: &str) -> Option<Self> {
        Some(Self::of_chars(match name {
            "alnum" => &[('0', '9'), ('A', 'Z'), ('a', 'z')],
            "alpha" => &[('A', 'Z'), ('a', 'z')],
            "blank" => &[('\t', '\t'), (' ', ' ')],
            "cntrl" => &[('\0', '\x1F'), ('\x7F', '\x7F')],
            "digit" | "d" => DIGIT,
            "graph" => &[('!', '~')],
            "lower" => &[('a', 'z')],
            "print" => &[(' ', '~')],
            "punct" => &[('!', '/'), (':', '@'), ('[', '`'), ('{', '~')],
            "space" | "s" => &[('\t', '\r'), (' ', ' ')],
            "upper" => &[('A', 'Z')],
            "w" => WORD,
            "xdigit" => &[('0', '9'), ('A', 'F'), ('a', 'f')],
            _ => return None,
        }))
    }

    pub(super) fn complement(&self) -> Self {
        let starts = [0].into_iter().chain(self.0.iter().map(|&(_, high)| high + 1));
        let ends = self.0.iter().map(|&(low, _)| low).chain([u32::from(char::MAX) + 1]);
        let gaps = starts.zip(ends).filter(|(start, end)| start < end);
        Self(gaps.map(|(start, end)| (start, end - 1)).collect())
    }

    pub(super) fn ranges(&self) -> &[Range] {
        &self.0
    }

    pub(super) fn contains(&self, c: char) -> bool {
        let code = u32::from(c);
        let index = self.0.partition_point(|&(_, high)| high < code);
        self.0.get(index).is_some_and(|&(low, _)| low <= code)
    }
}
