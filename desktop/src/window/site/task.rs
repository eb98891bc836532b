//! Long work, done a little in each frame.

use std::time::Duration;

use anyhow::Result;
use web_time::Instant;

/// How much of a frame it may take.
const BUDGET: Duration = Duration::from_millis(40);

pub(in crate::window) struct Task<T> {
    step: Box<dyn FnMut() -> Option<Result<T>>>,
    result: Option<Result<T>>,
}

impl<T> Task<T> {
    /// Calls `step` until that gives a result.
    pub(in crate::window) fn start(step: impl FnMut() -> Option<Result<T>> + 'static) -> Self {
        Self { step: Box::new(step), result: None }
    }

    /// Works for a moment, and says whether the result is ready.
    pub(in crate::window) fn poll(&mut self) -> bool {
        let started = Instant::now();
        while self.result.is_none() && started.elapsed() < BUDGET {
            self.result = (self.step)();
        }
        self.result.is_some()
    }

    /// Does all that is left.
    pub(in crate::window) fn finish(mut self) -> Result<T> {
        loop {
            if let Some(result) = self.result.take().or_else(&mut self.step) {
                return result;
            }
        }
    }
}
