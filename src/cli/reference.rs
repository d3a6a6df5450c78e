//! Keeps the manual's tables of flags and passes the same as the code's.

use std::path::Path;

use itertools::Itertools;

use super::pass_examples::Example;
use crate::driver::{FLAG_GROUPS, Flag, FlagForm, PLUGIN, spelling};
use crate::ffi::PassOption;

const MARKER: &str =
    "<!-- The rest of this page is generated: STICKLER_UPDATE_DOCS=1 cargo test reference -->\n";

fn check_page(name: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
    let page = std::fs::read_to_string(&path).unwrap();
    let (written, found) = page.split_once(MARKER).unwrap();
    if std::env::var_os("STICKLER_UPDATE_DOCS").is_some() {
        return std::fs::write(path, [written, MARKER, generated].concat()).unwrap();
    }
    assert!(found == generated, "docs/{name} is stale; run STICKLER_UPDATE_DOCS=1 cargo test reference");
}

fn table(heading: &str, rows: impl Iterator<Item = (String, &'static str)>) -> String {
    let rows = rows
        .map(|(name, help)| format!("| `{}` | {} |\n", name.replace('|', "\\|"), help.replace('|', "\\|")));
    format!("\n| {heading} | Meaning |\n| --- | --- |\n{}", rows.format(""))
}

fn usage(flag: &Flag) -> String {
    match flag.form {
        FlagForm::Switch(_) => spelling(flag.name),
        FlagForm::Value(kind, _) => format!("{} {kind}", spelling(flag.name)),
        FlagForm::List(kind, _) => format!("{} [{kind}]", spelling(flag.name)),
        FlagForm::OptionalValue(kind, _) => format!("{}[={kind}]", spelling(flag.name)),
    }
}

fn section(name: &str, summary: &str, options: &[PassOption]) -> String {
    let rows = options.iter().map(|option| match option.is_flag {
        true => (option.name.to_owned(), option.help),
        false => (format!("{}=…", option.name), option.help),
    });
    let options = if options.is_empty() { String::new() } else { table("Option", rows) };
    format!("\n## `{name}`\n\n{summary}.\n{options}")
}

#[test]
fn the_flags_are_current() {
    let mut groups = FLAG_GROUPS.iter().map(|(heading, flags)| {
        format!("\n### {heading}\n{}", table("Flag", flags.iter().map(|flag| (usage(flag), flag.help))))
    });
    check_page("cli.md", &groups.join(""));
}

#[test]
fn the_passes_are_current() {
    let examples = Example::all();
    let passes = PLUGIN.passes.iter().map(|pass| (pass.name, pass.summary, pass.options));
    let pipelines =
        PLUGIN.pipelines.iter().map(|pipeline| (pipeline.name, pipeline.summary, pipeline.options));
    let mut sections = passes.chain(pipelines).map(|(name, summary, options)| {
        let own = examples.iter().filter(|example| example.pass() == name);
        section(name, summary, options) + &own.map(Example::markdown).join("")
    });
    check_page("passes.md", &sections.join(""));
}

#[test]
fn no_command_has_a_flag_twice() {
    <super::Cli as clap::CommandFactory>::command().debug_assert();
}
