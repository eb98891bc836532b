//! What the player carries, eats and needs, and the scene's counters.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Creature, ItemId, World};

use super::clause::{Feeling, Name, Sort, Verb};
use super::conditions::level;
use super::plan::MAX_ITEM_KINDS;
use super::{Quest, commands};
use crate::game::effects::Cue;
use crate::game::{Memory, Turn};

/// The most of one kind that the player carries, and the most that a counter holds.
pub(super) const MAX_CARRIED: u32 = 99;
pub(super) const MAX_COUNTED: u32 = 9999;
/// With no button for it, the player eats at this hunger.
const APPETITE: Score = Score::percent(60);
const HUNGER: Feeling = Feeling::Stimulus(Stimulus::Hunger);

impl Quest {
    /// How many of an item the player carries, or what a counter holds. Bait is the throws in hand.
    #[inline(never)]
    pub(super) fn stock_of(&self, (sort, number): Name) -> u32 {
        match sort {
            Sort::Item if ItemId::new(number) == ItemId::BAIT => self.throws,
            Sort::Item => self.bag[usize::from(number)].into(),
            Sort::Counter => self.counters[usize::from(number)].into(),
            _ => 0,
        }
    }

    #[inline(never)]
    pub(super) fn add_to_stock(&mut self, name: Name, change: i32) {
        let (sum, number) = (self.stock_of(name).saturating_add_signed(change), usize::from(name.1));
        match name.0 {
            Sort::Item if number == ItemId::BAIT.index() => self.throws = sum.min(MAX_CARRIED),
            Sort::Item => self.bag[number] = sum.min(MAX_CARRIED) as u8,
            _ => self.counters[number] = sum.min(MAX_COUNTED) as u16,
        }
    }

    /// Eats one of a kind of food that the player carries, or of any kind, and says whether there was one.
    #[inline(never)]
    pub(super) fn eat<M: Memory>(&mut self, turn: &mut Turn<'_, M>, kind: Option<ItemId>) -> bool {
        let is_at_hand = |&index: &usize| {
            self.plan.meals[index] > 0 && self.bag[index] > 0 && kind.is_none_or(|kind| kind.index() == index)
        };
        let player = turn.world.player(0).filter(|player| player.health() > Score::ZERO);
        let Some((index, player)) = (0..MAX_ITEM_KINDS).find(is_at_hand).zip(player) else { return false };
        let (id, hunger) =
            (player.id(), player.stimulus(Stimulus::Hunger) - Score::percent(self.plan.meals[index]));
        commands::set_level(turn.world, id, HUNGER, hunger).unwrap_or_default();
        self.bag[index] -= 1;
        self.note(Verb::Eat, (Sort::Item, index as u8), None);
        turn.effects.sound(Cue::Eat);
        true
    }

    /// Has a hungry player eat, unless there is a button for that.
    pub(super) fn eat_unbidden<M: Memory>(&mut self, turn: &mut Turn<'_, M>) {
        let is_hungry =
            turn.world.player(0).is_some_and(|player| player.stimulus(Stimulus::Hunger) >= APPETITE);
        if is_hungry && !self.plan.has_button(self.stage, Verb::Eat) {
            self.eat(turn, None);
        }
    }

    /// The player's needs, with hunger first if it has that.
    pub(super) fn needs(&self, player: &Creature<'_>) -> impl Iterator<Item = Feeling> + use<> {
        let own = (0..player.needs().count() as u8).map(Feeling::Need);
        self.plan.has_hunger.then_some(HUNGER).into_iter().chain(own)
    }

    /// Whether one of the player's needs is full.
    #[inline(never)]
    pub(super) fn is_in_want<M: Memory>(&self, world: &World<M>) -> bool {
        let is_full = |player: Creature<'_>| {
            self.needs(&player).any(|need| level(&player, need, player.id()) == Score::ONE)
        };
        world.player(0).is_some_and(is_full)
    }

    /// Brings the needs of a player who has lost a life down to half, so that they do not take the next at once.
    #[inline(never)]
    pub(super) fn ease_needs<M: Memory>(&self, world: &mut World<M>) {
        let Some((id, needs)) = world.player(0).map(|player| (player.id(), self.needs(&player))) else {
            return;
        };
        for need in needs {
            let now = world.player(0).map_or(Score::ZERO, |player| level(&player, need, id));
            commands::set_level(world, id, need, now.min(Score::HALF)).unwrap_or_default();
        }
    }
}
