//! What happens on Ctrl-C: the window is asked to close, and no half-written file is left lying about.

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

/// Starts listening for SIGINT and SIGTERM. Where that cannot be done, they end the process at once.
pub(crate) fn listen() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in &mut signals {
                if let Some(wind_down) = WIND_DOWN.lock().unwrap_or_else(PoisonError::into_inner).take() {
                    wind_down();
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
