//! Turns a lit test named `test/passes/**/*-example.mlir` into the manual's example of a pass.
//!
//! | In the test | In the manual |
//! | --- | --- |
//! | `builtin.module(…)` in a `RUN` line | The pipeline. Its last pass is the one that the example is for |
//! | `%S/Inputs/NAME.json` in that pipeline | The text of that file |
//! | Other comments | An introduction |
//! | The IR | The IR before |
//! | `CHECK` and `CHECK-NEXT` lines | The IR after, with `…` for `{{.*}}` and for the lines that a `CHECK` skips |
//!
//! lit checks the test against the pass, and `reference` checks the manual against the test.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

const INPUTS: &str = "%S/Inputs/";

#[derive(Default)]
pub(super) struct Example {
    /// From the root of the repository.
    path: PathBuf,
    pipeline: String,
    introduction: Vec<String>,
    before: Vec<String>,
    after: Vec<String>,
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted();
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

impl Example {
    pub fn all() -> Vec<Self> {
        let files = files_under(&root().join("test/passes")).into_iter();
        files.filter(|path| path.to_string_lossy().ends_with("-example.mlir")).map(Self::read).collect()
    }

    fn read(path: PathBuf) -> Self {
        let mut example = Self { path: path.strip_prefix(root()).unwrap().into(), ..Self::default() };
        for line in fs::read_to_string(&path).unwrap().lines() {
            let Some(comment) = line.strip_prefix("//").map(str::trim_start) else {
                example.before.push(line.to_owned());
                continue;
            };
            let (directive, text) = comment.split_once(": ").unwrap_or_default();
            match directive.trim_end_matches("{LITERAL}") {
                "RUN" => {
                    if let Some((_, pipeline)) = text.split_once("builtin.module(") {
                        example.pipeline = pipeline.rsplit_once(')').unwrap().0.to_owned();
                    }
                }
                kind @ ("CHECK" | "CHECK-LABEL" | "CHECK-NEXT") => {
                    if kind != "CHECK-NEXT" && !example.after.is_empty() {
                        example.after.push(format!("{}…", &text[..text.len() - text.trim_start().len()]));
                    }
                    example.after.push(text.replace("{{.*}}", "…"));
                }
                "CHECK-NOT" => {}
                _ => example.introduction.push(comment.to_owned()),
            }
        }
        example
    }

    pub fn pass(&self) -> &str {
        // Every second piece is a list of options, which may hold commas.
        let outside_braces = self.pipeline.split(['{', '}']).step_by(2);
        let names = outside_braces.flat_map(|piece| piece.split(','));
        names.map(str::trim).filter(|name| !name.is_empty()).last().unwrap_or_default()
    }

    pub fn markdown(&self) -> String {
        let block = |language: &str, text: &str| format!("```{language}\n{}\n```", text.trim_matches('\n'));
        let (pipeline, after) = (self.pipeline.replace(INPUTS, ""), self.after.join("\n"));
        let mut paragraphs = vec![
            self.introduction.join("\n").trim().to_owned(),
            format!("[Before](../{}) `{pipeline}`:", self.path.display()),
            block("mlir", &self.before.join("\n")),
        ];
        for name in self.pipeline.split(INPUTS).skip(1).filter_map(|rest| rest.split([' ', '}']).next()) {
            let text =
                fs::read_to_string(root().join(&self.path).with_file_name("Inputs").join(name)).unwrap();
            paragraphs.extend([format!("`{name}`:"), block("json", &text)]);
        }
        paragraphs.extend([
            "After:".to_owned(),
            block(if after.starts_with('{') { "json" } else { "mlir" }, &after),
        ]);
        paragraphs.iter().filter(|text| !text.is_empty()).map(|text| format!("\n{text}\n")).collect()
    }
}
