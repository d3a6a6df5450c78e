//! Joins the table of compile flags to clap, which reads the rest of the command line.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::OsStringValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};

use super::terminal;
use crate::driver::{
    FLAG_GROUPS, Flag, Form, Job, OwnFlag, Setting, Word, Words, names_model, read_settings, split_flag,
};
use crate::error::{Result, invalid};
use crate::suggest::nearest;

const DEFAULT_COMMAND: &str = "compile";
const FLAGS_VARIABLE: &str = "ONNX_MLIR_FLAGS";

/// Carries every compile flag through clap as `NAME=VALUE`, in order.
const CARRIER: &str = "compile-flag";

// A model and the compile flags. (A doc comment here would become the command's help.)
#[derive(clap::Args)]
pub(super) struct ModelArgs {
    /// A .onnx or .mlir file
    #[arg(value_hint = ValueHint::FilePath)]
    pub model: PathBuf,
    #[command(flatten)]
    pub flags: CompileFlags,
}

impl ModelArgs {
    pub fn job(&self) -> Result<Job> {
        let text = std::env::var(FLAGS_VARIABLE).unwrap_or_default();
        let words: Vec<OsString> = text.split_whitespace().map(OsString::from).collect();
        let (mut settings, warnings) = read_settings(&words).map_err(|error| error.about(FLAGS_VARIABLE))?;
        warnings.iter().for_each(|warning| terminal::say("warning", &format!("{FLAGS_VARIABLE}: {warning}")));
        settings.extend_from_slice(&self.flags.0);
        Job::new(&self.model, &settings, Arc::new(terminal::show))
    }
}

pub(super) struct CompileFlags(pub Vec<Setting>);

impl clap::Args for CompileFlags {
    fn augment_args(command: Command) -> Command {
        let carrier = Arg::new(CARRIER).long(CARRIER).hide(true).action(ArgAction::Append);
        let groups = FLAG_GROUPS.iter();
        let listed =
            groups.flat_map(|(heading, flags)| flags.iter().map(|flag| listing(flag).help_heading(*heading)));
        command.arg(carrier.value_parser(OsStringValueParser::new())).args(listed)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for CompileFlags {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let words: Vec<OsString> = matches.get_many(CARRIER).into_iter().flatten().cloned().collect();
        let settings = read_settings(&words).map(|(settings, _)| Self(settings));
        settings.map_err(|error| clap::Error::raw(clap::error::ErrorKind::InvalidValue, error))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

/// How a flag appears in help, completions and the man page.
fn listing(flag: &Flag) -> Arg {
    let argument = Arg::new(flag.name).help(flag.help);
    let argument = match flag.name.as_bytes() {
        &[letter] => argument.short(char::from(letter)),
        _ => argument.long(flag.name),
    };
    match flag.form {
        Form::Switch(_) => argument.action(ArgAction::SetTrue),
        Form::Value(kind, _) => argument.value_name(kind),
        Form::List(kind, _) => argument.value_name(kind).num_args(0..=1),
        Form::OptionalValue(kind, _) => argument.value_name(kind).num_args(0..=1).require_equals(true),
    }
}

/// Rewrites the command line into the form that clap reads, and checks the compile flags.
pub(super) fn normalize(cli: &Command, words: &[OsString]) -> Result<Vec<OsString>> {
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
    let own = own_flags(command);
    let (front, mut follows_value) = (normalized.len(), false);
    for (_, word) in Words::new(words, &own) {
        let word = word?;
        let may_join_list = std::mem::replace(&mut follows_value, matches!(word, Word::Plain(_)));
        match word {
            Word::Setting(Setting { flag, value }) => {
                normalized.push(long(&format!("{CARRIER}=--{}", flag.name), Some(&value)));
            }
            Word::Ignored(warning) => terminal::say("warning", &warning),
            Word::Own(name, _) if name == "h" => normalized.push("--help".into()),
            Word::Own(name, value) => normalized.push(long(&name, value.as_deref())),
            // In `--input a.npy model.onnx`, clap would take the model for a second input.
            Word::Plain(word) if may_join_list && names_model(&word) => normalized.insert(front, word),
            Word::Plain(word) => normalized.push(word),
        }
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

fn own_flags(command: &Command) -> Vec<OwnFlag> {
    let own = command.get_arguments().filter(|argument| !argument.is_hide_set()).filter_map(|argument| {
        let name = argument.get_long().filter(|name| Flag::find(name).is_none())?;
        Some((name, argument.get_action().takes_values()))
    });
    let own = own.chain([("help", false), ("h", false)]);
    own.map(|(name, takes_value)| OwnFlag { name: name.into(), takes_value }).collect()
}

fn long(name: &str, value: Option<&OsStr>) -> OsString {
    let mut word = OsString::from(format!("--{name}"));
    if let Some(value) = value {
        word.push("=");
        word.push(value);
    }
    word
}
