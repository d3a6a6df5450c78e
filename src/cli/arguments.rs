//! The arguments that every command on a model shares, and the rewriting that comes before clap.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{ArgMatches, Command, ValueHint};

use super::terminal;
use crate::driver::{CompileFlags, Job, Setting, flag_error, names_model, rewrite_dashes, split_flag};
use crate::error::{Result, invalid};
use crate::suggest::nearest;

const DEFAULT_COMMAND: &str = "compile";
const FLAGS_VARIABLE: &str = "ONNX_MLIR_FLAGS";

// A model and the compile flags. (A doc comment here would become the command's help.)
#[derive(clap::Args)]
pub(super) struct ModelArgs {
    /// A .onnx, .onnxtext, .json or .mlir file
    #[arg(value_hint = ValueHint::FilePath)]
    pub model: PathBuf,
    #[command(flatten)]
    pub flags: CommandLineFlags,
}

impl ModelArgs {
    pub fn job(&self) -> Result<Job> {
        let text = std::env::var(FLAGS_VARIABLE).unwrap_or_default();
        let words: Vec<OsString> = text.split_whitespace().map(OsString::from).collect();
        let CompileFlags { mut settings, warnings } =
            CompileFlags::read(&words).map_err(|error| error.about(FLAGS_VARIABLE))?;
        warnings.iter().for_each(|warning| terminal::say("warning", &format!("{FLAGS_VARIABLE}: {warning}")));
        settings.extend_from_slice(&self.flags.0);
        Job::new(&self.model, &settings, Arc::new(terminal::show))
    }
}

pub(super) struct CommandLineFlags(pub Vec<Setting>);

impl clap::Args for CommandLineFlags {
    fn augment_args(command: Command) -> Command {
        command.args(CompileFlags::arguments())
    }

    fn augment_args_for_update(command: Command) -> Command {
        command.args(CompileFlags::arguments())
    }
}

impl clap::FromArgMatches for CommandLineFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = CompileFlags::from_matches(matches).map_err(|error| {
            clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{error}\n"))
        })?;
        flags.warnings.iter().for_each(|warning| terminal::say("warning", warning));
        Ok(Self(flags.settings))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

/// On bad usage, returns an error or lets clap print its own and exit.
pub(super) fn parse<Cli: clap::Parser>(words: &[OsString]) -> Result<Cli> {
    // Added only here, because shell completions list even hidden flags.
    let cli = Cli::command().mut_subcommands(|command| {
        let takes_model = command.get_arguments().any(|argument| argument.get_id() == "model");
        if takes_model { command.args(CompileFlags::foreign_arguments()) } else { command }
    });
    let words = normalize(&cli, words)?;
    let parsed = cli.try_get_matches_from(words).and_then(|matches| Cli::from_arg_matches(&matches));
    parsed.map_err(|error| flag_error(&error).unwrap_or_else(|| error.exit()))
}

/// Rewrites the command line into the form that clap reads: with a command, and with two dashes on long flags.
fn normalize(cli: &Command, words: &[OsString]) -> Result<Vec<OsString>> {
    let mut normalized = vec![OsString::from(cli.get_name())];
    let Some(first) = words.first() else { return Ok(normalized) };
    match split_flag(first).as_ref().map(|flag| flag.0.as_str()) {
        Some("h" | "help") => return Ok([normalized, vec!["--help".into()]].concat()),
        Some("V" | "version") => return Ok([normalized, vec!["--version".into()]].concat()),
        None if first == "help" => return Ok([&normalized, words].concat()),
        _ => {}
    }
    let (command, words) = match cli.find_subcommand(first) {
        Some(command) => (command, &words[1..]),
        None => (default_command(cli, first)?, words),
    };
    normalized.push(command.get_name().into());
    let (front, mut follows_plain_word) = (normalized.len(), false);
    for (_, word) in rewrite_dashes(command, words) {
        // In `--input a.npy model.onnx`, clap would take the model for a second input.
        let position = if follows_plain_word && names_model(&word) { front } else { normalized.len() };
        follows_plain_word = split_flag(&word).is_none();
        normalized.insert(position, word);
    }
    Ok(normalized)
}

/// `stickler MODEL` compiles, unless the word looks more like a misspelt command.
fn default_command<'c>(cli: &'c Command, first: &OsStr) -> Result<&'c Command> {
    let word = first.to_string_lossy();
    let is_bare_word =
        !word.contains(['.', '/']) && !word.starts_with('-') && std::fs::metadata(first).is_err();
    if is_bare_word {
        let near = nearest(&word, cli.get_subcommands().map(Command::get_name));
        let hint = near.map_or("see `stickler --help`".into(), |near| format!("did you mean '{near}'?"));
        return Err(invalid!("'{word}' is neither a command nor a file; {hint}"));
    }
    cli.find_subcommand(DEFAULT_COMMAND).ok_or_else(|| invalid!("a command is missing"))
}
