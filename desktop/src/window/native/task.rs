//! Long work, in a thread of its own.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

/// Dropping it stops the work.
pub(in crate::window) struct Task<T> {
    thread: JoinHandle<Result<T>>,
    wanted: Arc<()>,
}

impl<T: Send + 'static> Task<T> {
    /// Calls `step` until that gives a result.
    pub(in crate::window) fn start(mut step: impl FnMut() -> Option<Result<T>> + Send + 'static) -> Self {
        let wanted = Arc::new(());
        let owner = Arc::downgrade(&wanted);
        let thread = thread::spawn(move || {
            while owner.strong_count() > 0 {
                if let Some(result) = step() {
                    return result;
                }
            }
            Err(anyhow!("it was stopped"))
        });
        Self { thread, wanted }
    }

    /// Says whether the result is ready.
    pub(in crate::window) fn poll(&mut self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the result.
    pub(in crate::window) fn finish(self) -> Result<T> {
        let result = self.thread.join();
        drop(self.wanted);
        result.map_err(|_| anyhow!("the changed scene could not be run"))?
    }
}
