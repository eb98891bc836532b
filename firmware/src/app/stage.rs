//! Holds the world's memory, and whichever session is using it.

use core::mem;

use tinyfauna_core::world::Scene;

use crate::game::Memory;
use crate::{Problem, Session};

#[derive(Debug)]
pub(super) struct Stage<M> {
    /// The app's own memory, unless its own session has it.
    spare: Option<M>,
    session: Option<Session<M>>,
}

impl<M: Memory> Stage<M> {
    pub(super) fn new(memory: M) -> Self {
        Self { spare: Some(memory), session: None }
    }

    pub(super) fn session(&self) -> Option<&Session<M>> {
        self.session.as_ref()
    }

    pub(super) fn session_mut(&mut self) -> Option<&mut Session<M>> {
        self.session.as_mut()
    }

    /// Whether the session brought its own memory.
    pub(super) fn has_guest(&self) -> bool {
        self.session.is_some() && self.spare.is_some()
    }

    /// Ends the session. A guest is handed back.
    pub(super) fn clear(&mut self) -> Option<Session<M>> {
        let session = self.session.take()?;
        if self.spare.is_some() {
            return Some(session);
        }
        self.spare = Some(session.into_memory());
        None
    }

    pub(super) fn admit(&mut self, guest: Session<M>) {
        self.clear();
        self.session = Some(guest);
    }

    /// Kept out of line, since a session is several kilobytes of stack that a tick should not sit under.
    #[inline(never)]
    pub(super) fn start(&mut self, scene: Scene<'_>, seed: u32) -> Result<(), Problem> {
        self.clear();
        if let Some(memory) = mem::take(&mut self.spare) {
            self.session = Some(Session::new(scene, seed, memory).map_err(|error| {
                let problem = error.problem().clone();
                self.spare = Some(error.into_memory());
                problem
            })?);
        }
        Ok(())
    }
}
