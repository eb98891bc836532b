//! What happens on Ctrl-C or when the terminal is closed: the window is asked to close, and no
//! half-written file is left lying about.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static SCRATCH_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
#[cfg(any(unix, feature = "window"))]
static WIND_DOWN: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

/// Marks a file to be deleted if the process is interrupted while this lives.
#[derive(Debug)]
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub(crate) fn new(path: &Path) -> Self {
        SCRATCH_FILES.lock().unwrap_or_else(PoisonError::into_inner).push(path.into());
        Self(path.into())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        SCRATCH_FILES.lock().unwrap_or_else(PoisonError::into_inner).retain(|path| *path != self.0);
    }
}

/// Has the next interrupt call `wind_down` and not end the process. The one after that ends it.
#[cfg(feature = "window")]
pub(crate) fn defer(wind_down: impl FnOnce() + Send + 'static) {
    *WIND_DOWN.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(wind_down));
}

/// Starts listening for SIGINT, SIGTERM and SIGHUP. If that fails, they end the process at once.
pub(crate) fn listen() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        // `nohup` asks for a run to outlive its terminal by having SIGHUP ignored.
        let wanted = [SIGINT, SIGTERM].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
        std::thread::spawn(move || {
            let mut is_winding_down = false;
            for signal in &mut signals {
                if let Some(wind_down) = WIND_DOWN.lock().unwrap_or_else(PoisonError::into_inner).take() {
                    wind_down();
                    is_winding_down = true;
                    continue;
                }
                // A closed terminal sends this twice: once from the shell and once from the kernel.
                if is_winding_down && signal == SIGHUP {
                    continue;
                }
                // The lock is held to the end, so that no new file is started.
                let files = SCRATCH_FILES.lock().unwrap_or_else(PoisonError::into_inner);
                files.iter().for_each(|file| drop(std::fs::remove_file(file)));
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    }
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
