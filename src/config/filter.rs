//! A regex from the command line that picks nodes.

use super::pattern::{Matcher, Pattern, PatternReader};

/// Read as a rule's regexes are, so it must match a whole name or a whole op type.
#[derive(Clone, Debug)]
pub(crate) struct NodeFilter(std::sync::Arc<Pattern>);

impl NodeFilter {
    pub fn new(regex: &str) -> Result<Self, String> {
        let pattern = PatternReader::default().read(regex);
        let pattern = pattern.map_err(|error| format!("{} at character {}", error.cause, error.index + 1))?;
        Ok(Self(pattern.into()))
    }

    pub fn source(&self) -> &str {
        self.0.source()
    }

    /// The positions of the matching nodes. Each node comes as its texts, of which any may match.
    pub fn select<'a, Texts: IntoIterator<Item = &'a str>>(
        &self,
        nodes: impl IntoIterator<Item = Texts>,
    ) -> Result<Vec<usize>, String> {
        let (mut matcher, mut selected) = (Matcher::default(), Vec::new());
        for (position, texts) in nodes.into_iter().enumerate() {
            for text in texts {
                if self.0.matches(text, &mut matcher).map_err(|error| self.0.complaint(error, text))? {
                    selected.push(position);
                    break;
                }
            }
        }
        Ok(selected)
    }
}
