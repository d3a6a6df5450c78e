//! Ctrl-C and other signals that end the program.

use std::sync::{Mutex, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::terminal;
use crate::{ffi, output};

type Act = Box<dyn FnOnce() + Send>;

static LAST_ACT: Mutex<Option<Act>> = Mutex::new(None);

/// Sets what to do if a signal ends the program, and gives what was set before.
pub(super) fn set_last_act(act: Option<Act>) -> Option<Act> {
    std::mem::replace(&mut LAST_ACT.lock().unwrap_or_else(PoisonError::into_inner), act)
}

/// From now on, a signal removes the temporary files before it ends the program.
pub(super) fn clean_up_on_signals() {
    // A signal that is ignored, as under nohup, stays so.
    let handled = [SIGINT, SIGTERM, SIGHUP, SIGXFSZ].into_iter().filter(|&signal| !ffi::is_ignored(signal));
    let Ok(mut signals) = Signals::new(handled) else { return };
    std::thread::spawn(move || {
        // With SIGXFSZ caught, a write past the size limit fails with an ordinary error.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            set_last_act(None).into_iter().for_each(|act| act());
            let _no_new_files = output::remove_scratch_folders();
            terminal::set_step(None);
            let _ends_the_program = emulate_default_handler(signal);
        }
    });
}
