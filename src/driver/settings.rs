//! Reads the compile flags with clap, whether from the command line, a config or the Rust API.

use std::ffi::{OsStr, OsString};

use clap::builder::OsStringValueParser;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command};
use itertools::Itertools;

use super::Options;
use super::dashes::{rewrite_dashes, split_flag};
use super::flags::{FLAG_GROUPS, Flag, FlagForm, spelling};
use super::foreign_flags::ForeignFlag;
use crate::error::{Error, Result, ensure, invalid};

/// A compile flag and its checked value.
#[derive(Clone)]
pub(crate) struct Setting {
    pub flag: &'static Flag,
    pub value: OsString,
}

impl Setting {
    pub fn new(flag: &'static Flag, value: &OsStr) -> Result<Self> {
        let setting = Self { flag, value: value.into() };
        setting.apply(&mut Options::default())?;
        Ok(setting)
    }

    pub fn apply(&self, options: &mut Options) -> Result<()> {
        self.flag.apply(options, &self.value).map_err(|error| error.about(spelling(self.flag.name)))
    }
}

#[derive(Clone, Default)]
pub(crate) struct CompileFlags {
    /// In the order given, since a later one overrides an earlier one.
    pub settings: Vec<Setting>,
    /// One for each of onnx-mlir's flags that has no effect here.
    pub warnings: Vec<String>,
}

impl CompileFlags {
    /// Fails if a word is neither a compile flag nor its value.
    pub fn read(words: &[OsString]) -> Result<Self> {
        let mut all = Self::default();
        for (_, one) in Self::read_each(words) {
            let one = one?;
            all.settings.extend(one.settings);
            all.warnings.extend(one.warnings);
        }
        Ok(all)
    }

    /// Reads one flag at a time, and gives its position in `words`.
    pub(super) fn read_each(words: &[OsString]) -> impl Iterator<Item = (usize, Result<Self>)> {
        let command = Command::new("").no_binary_name(true).disable_help_flag(true);
        let mut command = command.args(Self::arguments()).args(Self::foreign_arguments());
        let rewritten = rewrite_dashes(&command, words);
        let mut read = move |word: OsString| {
            ensure!(split_flag(&word).is_some(), "found {word:?}, expected a flag");
            let matches = command.try_get_matches_from_mut([&word]).map_err(|error| {
                flag_error(&error).unwrap_or_else(|| invalid!("found {word:?}: {}", error.kind()))
            })?;
            Self::from_matches(&matches)
        };
        rewritten.into_iter().map(move |(position, word)| (position, read(word)))
    }

    pub fn arguments() -> impl Iterator<Item = Arg> {
        FLAG_GROUPS.iter().flat_map(|(heading, flags)| {
            flags.iter().map(move |flag| {
                let argument = argument(flag.name).help(flag.help).help_heading(*heading);
                match flag.form {
                    FlagForm::Switch(_) => only_after_equals(argument).value_name("BOOL"),
                    FlagForm::Value(kind, _) => argument.allow_hyphen_values(true).value_name(kind),
                    FlagForm::OptionalValue(kind, _) => only_after_equals(argument).value_name(kind),
                    FlagForm::List(kind, _) => argument.num_args(0..=1).value_name(kind),
                }
            })
        })
    }

    /// onnx-mlir's other flags, which are read but not shown.
    pub fn foreign_arguments() -> impl Iterator<Item = Arg> {
        ForeignFlag::all().map(|flag| match flag.needs_value {
            true => argument(flag.name).allow_hyphen_values(true).hide(true),
            false => only_after_equals(argument(flag.name)).hide(true),
        })
    }

    /// `matches` must come from a command that has both sets of arguments.
    pub fn from_matches(matches: &ArgMatches) -> Result<Self> {
        let settings = in_given_order(matches, Flag::all().map(|flag| (flag.name, flag)));
        let foreign = in_given_order(matches, ForeignFlag::all().map(|flag| (flag.name, flag)));
        Ok(Self {
            settings: settings.map(|(flag, value)| Setting::new(flag, value)).try_collect()?,
            warnings: foreign.map(|(flag, value)| flag.warning(value)).try_collect()?,
        })
    }
}

fn argument(name: &'static str) -> Arg {
    let argument = Arg::new(name).action(ArgAction::Append).value_parser(OsStringValueParser::new());
    match name.as_bytes() {
        &[letter] => argument.short(char::from(letter)),
        _ => argument.long(name),
    }
}

fn only_after_equals(argument: Arg) -> Arg {
    argument.num_args(0..=1).require_equals(true).default_missing_value("")
}

/// Each use of one of `flags`, with its value.
fn in_given_order<F: Copy>(
    matches: &ArgMatches,
    flags: impl Iterator<Item = (&'static str, F)>,
) -> impl Iterator<Item = (F, &OsStr)> {
    let uses = flags.filter_map(|(name, flag)| {
        let values = matches.indices_of(name)?.zip(matches.get_raw(name)?);
        Some(values.map(move |(index, value)| (index, (flag, value))))
    });
    uses.flatten().sorted_by_key(|(index, _)| *index).map(|(_, used)| used)
}

/// clap's errors for an unknown flag and a missing value, as one line that suits a config too.
pub(crate) fn flag_error(error: &clap::Error) -> Option<Error> {
    let context = |kind| error.get(kind).map(ToString::to_string);
    let flag = context(ContextKind::InvalidArg).filter(|flag| split_flag(flag.as_ref()).is_some())?;
    match error.kind() {
        ErrorKind::UnknownArgument => {
            let hint = context(ContextKind::SuggestedArg).map(|near| format!("; did you mean '{near}'?"));
            Some(invalid!("unknown flag '{}'{}", flag.escape_debug(), hint.unwrap_or_default()))
        }
        ErrorKind::InvalidValue if context(ContextKind::InvalidValue)?.is_empty() => {
            Some(invalid!("{} needs a value", flag.split(' ').next()?))
        }
        _ => None,
    }
}
