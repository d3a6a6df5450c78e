//! Everything that the command prints: results, messages and progress.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use crate::driver::Event;
use crate::error::{Result, invalid};
use crate::output::describe;

/// Work that ends sooner shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

struct Progress {
    step: Option<String>,
    is_drawn: bool,
}

static PROGRESS: Mutex<Progress> = Mutex::new(Progress { step: None, is_drawn: false });

/// Takes the progress line off the screen, and keeps it off while the guard lives.
fn hide_progress() -> MutexGuard<'static, Progress> {
    let mut progress = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut progress.is_drawn) {
        write_error_stream(CLEAR_LINE);
    }
    progress
}

/// Names the running step, on a terminal only.
pub(super) fn set_step(step: Option<&str>) {
    static START: Once = Once::new();
    START.call_once(|| {
        if io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb") {
            let _progress_is_optional = std::thread::Builder::new().spawn(draw_progress);
        }
    });
    hide_progress().step = step.map(printable);
}

fn draw_progress() {
    let start = Instant::now();
    std::thread::sleep(PROGRESS_DELAY);
    loop {
        let mut progress = hide_progress();
        if let Some(step) = &progress.step {
            write_error_stream(&format!("[{:.1} s] {step}", start.elapsed().as_secs_f64()));
            progress.is_drawn = true;
        }
        drop(progress);
        std::thread::sleep(REDRAW_INTERVAL);
    }
}

pub(super) fn show(event: Event<'_>) {
    match event {
        Event::Warning(message) => say("warning", message),
        Event::Remark(message) => say("remark", message),
        Event::Report(line) => drop(print(&(printable(line) + "\n"))),
        Event::Note(message) | Event::Detail(message) => say("note", message),
        Event::Step(step) => set_step(step),
    }
}

/// Prints `kind: message` to standard error.
pub(super) fn say(kind: &str, message: &str) {
    let _hidden = hide_progress();
    write_error_stream(&format!("{kind}: {}\n", printable(message)));
}

fn write_error_stream(text: &str) {
    let _nowhere_to_report = io::stderr().write_all(text.as_bytes());
}

/// Prints to standard output. A reader that has left, as `head` does, is no failure.
pub(super) fn print(text: &str) -> Result<()> {
    let _hidden = hide_progress();
    let mut stream = io::stdout().lock();
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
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
