//! Everything that the command prints: results, messages and progress.

use std::fmt;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::driver::Event;
use crate::error::{Result, invalid};
use crate::output::describe;

/// Work that ends sooner shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

static START: LazyLock<Instant> = LazyLock::new(Instant::now);
/// The progress line of the running step. Dropping it clears the line.
static PROGRESS: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn progress() -> MutexGuard<'static, Option<ProgressBar>> {
    PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Names the running step, on a terminal only.
pub(super) fn set_step(step: Option<&str>) {
    if io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb") {
        let mut progress = progress();
        // The old line is cleared before the new one is drawn.
        *progress = None;
        *progress = step.map(progress_line);
    }
}

fn progress_line(step: &str) -> ProgressBar {
    let (start, step) = (*START, printable(step));
    let line = move |_: &ProgressState, line: &mut dyn fmt::Write| {
        if start.elapsed() >= PROGRESS_DELAY {
            let _cannot_fail = write!(line, "[{:.1} s] {step}", start.elapsed().as_secs_f64());
        }
    };
    let style = ProgressStyle::with_template("{line}").expect("the template is valid").with_key("line", line);
    // indicatif's own target for stderr would show nothing where TERM is unset, as in many containers.
    let target = ProgressDrawTarget::term_like(Box::new(console::Term::buffered_stderr()));
    let bar = ProgressBar::with_draw_target(None, target).with_style(style);
    bar.enable_steady_tick(REDRAW_INTERVAL);
    bar
}

/// Runs `write` with the progress line off the screen.
fn without_progress<T>(write: impl FnOnce() -> T) -> T {
    match &*progress() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(super) fn show(event: Event<'_>) {
    match event {
        Event::Warning(message) => say("warning", message),
        Event::Remark(message) => say("remark", message),
        Event::Report(line) => drop(print(&(printable(line) + "\n"))),
        Event::Note(message) | Event::Detail(message) => say("note", message),
        Event::Dump(text) => drop(without_progress(|| writeln!(io::stderr(), "{text}"))),
        Event::Step(step) => set_step(step),
    }
}

/// Prints `kind: message` to standard error.
pub(super) fn say(kind: &str, message: &str) {
    let line = format!("{kind}: {}\n", printable(message));
    let _nowhere_to_report = without_progress(|| io::stderr().write_all(line.as_bytes()));
}

/// Prints to standard output. A reader that has left, as `head` does, is no failure.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stream = io::stdout();
    match without_progress(|| stream.write_all(text.as_bytes()).and_then(|()| stream.flush())) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(invalid!("cannot write to standard output: {}", describe(&error)))
        }
        _ => Ok(()),
    }
}

/// Escapes control characters other than line breaks, so that a name cannot steer the terminal.
pub(super) fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.into() };
    text.chars().map(shown).collect()
}
