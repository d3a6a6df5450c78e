//! A regex from the command line that picks nodes.

use super::diagnostic::quoted;
use super::pattern::{Engine, Pattern, PatternCompiler, Runaway};

/// Read as a rule's regexes are, so it must match a whole name or a whole op type.
#[derive(Clone, Debug)]
pub(crate) struct NodeFilter(std::sync::Arc<Pattern>);

impl NodeFilter {
    pub fn new(regex: &str) -> Result<Self, String> {
        let pattern = PatternCompiler::default().compile(regex);
        let pattern = pattern.map_err(|error| format!("{} at character {}", error.cause, error.index + 1))?;
        Ok(Self(pattern.into()))
    }

    pub fn source(&self) -> &str {
        self.0.source()
    }

    /// The positions of the nodes that go by a matching text.
    pub fn select<'a, Texts: IntoIterator<Item = &'a str>>(
        &self,
        nodes: impl IntoIterator<Item = Texts>,
    ) -> Result<Vec<usize>, String> {
        let (mut engine, mut selected) = (Engine::default(), Vec::new());
        for (position, texts) in nodes.into_iter().enumerate() {
            for text in texts {
                let runaway = |Runaway| {
                    format!("regex {} backtracks too much on {}", quoted(self.source()), quoted(text))
                };
                if self.0.matches(text, &mut engine).map_err(runaway)? {
                    selected.push(position);
                    break;
                }
            }
        }
        Ok(selected)
    }
}
