//! Holds the world's memory, and whichever session is using it.

use tinyfauna_core::world::{Scene, World};

use super::patience;
use crate::game::Memory;
use crate::{Problem, Session};

#[derive(Debug)]
pub(super) struct Stage<M> {
    /// The app's own memory, unless its own session has it.
    spare: Option<M>,
    session: Option<Session<M>>,
    /// Is told the milliseconds that each piece of work may now take.
    pub(super) allow: fn(u32),
}

impl<M: Memory> Stage<M> {
    pub(super) fn new(memory: M) -> Self {
        Self { spare: Some(memory), session: None, allow: |_| {} }
    }

    pub(super) fn session(&self) -> Option<&Session<M>> {
        self.session.as_ref()
    }

    pub(super) fn session_mut(&mut self) -> Option<&mut Session<M>> {
        self.session.as_mut()
    }

    /// Takes the session out if it brought its own memory.
    pub(super) fn take_guest(&mut self) -> Option<Session<M>> {
        self.session.take_if(|_| self.spare.is_some())
    }

    /// Moving a session takes kilobytes of stack, so this and the like stay out of the frame that ticks.
    #[inline(never)]
    pub(super) fn clear(&mut self) {
        if let Some(session) = self.session.take() {
            self.spare.get_or_insert(session.into_memory());
            (self.allow)(0);
        }
    }

    pub(super) fn admit(&mut self, guest: Session<M>) {
        self.clear();
        self.session = Some(guest);
    }

    #[inline(never)]
    pub(super) fn start(&mut self, scene: &Scene<'_>, seed: u32) -> Result<(), Problem> {
        self.clear();
        self.make_world(scene, seed)?;
        let Some(session) = &mut self.session else { return Ok(()) };
        session.set_up(scene).inspect_err(|_| self.clear())?;
        (self.allow)(patience::for_a_tick(*scene));
        Ok(())
    }

    #[inline(never)]
    fn make_world(&mut self, scene: &Scene<'_>, seed: u32) -> Result<(), Problem> {
        let Some(memory) = self.spare.take() else { return Ok(()) };
        (self.allow)(patience::for_a_load(*scene));
        let world = Session::new_world(*scene, seed, memory).map_err(|error| {
            let problem = error.problem().clone();
            self.spare = Some(error.into_memory());
            problem
        })?;
        self.seat(world, seed);
        Ok(())
    }

    #[inline(never)]
    fn seat(&mut self, world: World<M>, seed: u32) {
        self.session = Some(Session::around(world, seed));
    }
}
