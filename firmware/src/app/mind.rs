//! Picking an animal to look into.

use tinyfauna_core::world::{Creature, CreatureId};

use super::item::Item;
use super::keys::step;
use super::play::CURTAIN_FRAMES;
use super::{App, Screen, choices};
use crate::game::Memory;
use crate::game::effects::Cue;
use crate::{Button, Session, view};

pub(super) const PAGES: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct MindView {
    pub(super) animal: Option<CreatureId>,
    pub(super) page: usize,
    /// Which of the animal's options the last page breaks down. 0 is the one it is acting on.
    pub(super) option: usize,
}

/// The animal after or before `from`, in order of distance from the focus. The order wraps round.
fn neighbour<M: Memory>(
    session: &Session<M>,
    from: Option<CreatureId>,
    backwards: bool,
) -> Option<CreatureId> {
    let (world, focus) = (session.world(), session.sight().focus());
    let rank = |animal: Creature<'_>| {
        let (x, y) = view::pixel(animal.position());
        ((x - focus.0).pow(2) + (y - focus.1).pow(2), animal.id())
    };
    let from = from.and_then(|id| world.creature(id)).map(rank);
    // Those beyond `from` come first, and then the rest from the start.
    let ranks = world.creatures().map(rank);
    let found = if backwards {
        ranks.max_by_key(|&other| (Some(other) < from, other))
    } else {
        ranks.min_by_key(|&other| (Some(other) <= from, other))
    };
    found.map(|(_, id)| id)
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> App<'_, M> {
    pub(super) fn open_mind_view(&mut self) {
        let animal = self.stage.session().and_then(|session| neighbour(session, None, false));
        self.mind = MindView { animal, ..MindView::default() };
        self.show(Screen::Mind);
    }

    pub(super) fn run_mind_view(&mut self) {
        let ((across, down), pressed) = (self.keys.pressed.direction(), self.keys.pressed);
        let Some(session) = self.stage.session() else { return };
        if across != 0 {
            (self.mind.animal, self.mind.option) = (neighbour(session, self.mind.animal, across < 0), 0);
        }
        if pressed.contains(Button::A) {
            self.mind.page = step(self.mind.page, 1, PAGES);
        } else if down != 0 && self.mind.page == 0 {
            self.mind.page = 1;
        } else if down != 0 {
            let options = self.mind.animal.map_or(0, |id| choices::options(session, id).len());
            self.mind.option = step(self.mind.option, down, options);
        }
        if pressed.contains(Button::B) || pressed.contains(Button::Y) {
            self.signals.cue(Cue::Back);
            self.show_at(if self.has_ended() { Screen::Ended } else { Screen::Paused }, Item::MindView);
            self.shown_for = CURTAIN_FRAMES;
        } else if !pressed.is_empty() {
            self.signals.cue(Cue::Move);
        }
    }
}
