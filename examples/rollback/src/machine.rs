//! One player's machine: a ggrs session, its game, and what to do about the session's events.

use std::error::Error;
use std::fmt;

use ggrs::{Frame, GgrsEvent, P2PSession, SessionState};
use tinyfauna_core::world::Input;

use crate::game::{Game, Rules};

/// The machines' worlds differ. No rollback mends that, so the match must end.
#[derive(Debug)]
pub struct Desync(pub Frame);

impl fmt::Display for Desync {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the machines' hashes differ at frame {}", self.0)
    }
}

impl Error for Desync {}

pub struct Machine {
    pub player: usize,
    pub session: P2PSession<Rules>,
    pub game: Game,
    /// The frames that it has still to sit out, so that the other machine can catch up.
    frames_to_skip: u32,
    pub frames_skipped: u32,
}

impl Machine {
    pub fn new(player: usize, session: P2PSession<Rules>, game: Game) -> Self {
        Self { player, session, game, frames_to_skip: 0, frames_skipped: 0 }
    }

    /// What it does thirty times a second.
    pub fn play_frame(&mut self, input: Input) -> Result<(), Box<dyn Error>> {
        if self.session.current_state() != SessionState::Running {
            self.session.poll_remote_clients();
        } else if self.frames_to_skip > 0 {
            self.session.poll_remote_clients();
            self.frames_to_skip -= 1;
            self.frames_skipped += 1;
        } else {
            self.session.add_local_input(self.player, input.to_bytes())?;
            self.game.answer(self.session.advance_frame()?)?;
        }
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => self.frames_to_skip = skip_frames,
                GgrsEvent::DesyncDetected { frame, .. } => return Err(Desync(frame).into()),
                GgrsEvent::Disconnected { .. } => {
                    return Err(format!("player {} lost the connection", self.player).into());
                }
                _ => {}
            }
        }
        Ok(())
    }
}
