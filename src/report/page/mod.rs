//! One self-contained HTML page. Its scripts build each section from the JSON that it holds, and only
//! ever set text, so that no name becomes markup.

use std::path::Path;

use serde::Serialize;

use super::dataflow::Dataflow;
use super::explanation::Rule;
use super::format::json_for_page;
use super::outline::{Block, outline};
use super::{Explanation, Selection};
use crate::accuracy::{Tuning, Verification};
use crate::error::Result;
use crate::output;

/// In the order that they build on each other.
const SCRIPTS: &[&str] = &[
    include_str!("dom.js"),
    include_str!("format.js"),
    include_str!("model.js"),
    include_str!("router.js"),
    include_str!("links.js"),
    include_str!("table.js"),
    include_str!("layout.js"),
    include_str!("drawing.js"),
    include_str!("overview.js"),
    include_str!("details.js"),
    include_str!("viewer.js"),
    include_str!("summary.js"),
    include_str!("listings.js"),
    include_str!("chart.js"),
    include_str!("accuracy.js"),
    include_str!("trials.js"),
    include_str!("main.js"),
];

/// A section appears if its field is set. `main.js` lists the sections.
#[derive(Serialize)]
pub(crate) struct Page<'a> {
    /// The command that wrote the page.
    pub command: &'static str,
    /// With all its nodes.
    pub explanation: &'a Explanation,
    pub dataflow: &'a Dataflow,
    pub blocks: Vec<Block>,
    /// Those of the config of `--against`.
    pub other_rules: &'a [Rule],
    pub selection: Option<&'a Selection>,
    pub verification: Option<&'a Verification>,
    pub tuning: Option<&'a Tuning>,
}

impl<'a> Page<'a> {
    pub fn new(command: &'static str, explanation: &'a Explanation) -> Self {
        Self {
            command,
            explanation,
            dataflow: &explanation.dataflow,
            blocks: outline(explanation),
            other_rules: explanation.against.as_ref().map_or(&[], |other| &other.rules),
            selection: None,
            verification: None,
            tuning: None,
        }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let html = format!(
            include_str!("page.html"),
            style = concat!(include_str!("style.css"), include_str!("viewer.css"), include_str!("chart.css")),
            data = json_for_page(self)?,
            script = SCRIPTS.join("\n"),
        );
        output::write(path, html)
    }
}
