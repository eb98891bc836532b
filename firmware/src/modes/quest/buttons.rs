//! What the buttons do.

use tinyfauna_core::math::{Length, Vector};
use tinyfauna_core::world::{CallId, Gait, Input, World};

use super::Quest;
use super::clause::{Clause, Role, Sort, Verb};
use super::conditions::REACH;
use crate::Button;
use crate::game::effects::Cue;
use crate::game::{Legend, Memory, Turn, legend};

/// How far a stone is heard.
const CLATTER: Length = Length::from_pixels(80);
/// How far ahead `send` points.
const SENDING: Length = Length::from_pixels(88);
/// `use` reaches the tile this far ahead, and any animal this near to there.
const ARM: Length = REACH;
const GRASP: Length = Length::from_pixels(18);

/// Each button that a scene can use, with its usual meaning.
pub(super) const BUTTONS: [(Button, Role, &str, Verb, &str); 3] = [
    (Button::A, Role::A, "A", Verb::Sprint, "sprint"),
    (Button::B, Role::B, "B", Verb::Sneak, "sneak"),
    (Button::X, Role::X, "X", Verb::Bait, "bait"),
];

/// The arrows that pick among the choices of a button that has several, in the order of those.
pub(super) const ARROWS: [Button; 4] = [Button::Up, Button::Right, Button::Left, Button::Down];

impl Quest {
    pub(super) fn controls(&self) -> Legend<'_> {
        let mut legend = legend(&[("Arrows", "walk"), ("Y", "pause")]);
        for (_, role, key, _, usual) in BUTTONS {
            let words = match self.plan.button(self.stage, role) {
                [] => usual,
                [clause] if clause.verb == Verb::Nothing => continue,
                [clause] => self.plan.words(clause.words),
                _ => "menu",
            };
            let _ = legend.insert(legend.len() - 1, (key, words));
        }
        legend
    }

    /// Acts on the buttons, and gives what the player does in the world's tick.
    pub(super) fn obey_buttons<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> Input {
        self.menu = None;
        let (mut gait, mut attacks) = (Gait::Walk, false);
        let held = turn.held;
        for (button, role, _, usual, _) in BUTTONS.into_iter().filter(|button| held.contains(button.0)) {
            let (mut chosen, is_pressed) = match self.plan.button(self.stage, role) {
                [] => (Clause { verb: usual, ..Clause::bare(role, 0) }, turn.pressed.contains(button)),
                [clause] => (*clause, turn.pressed.contains(button)),
                choices => {
                    self.menu = Some(role);
                    let picked = choices.iter().zip(ARROWS).find(|&(_, arrow)| turn.pressed.contains(arrow));
                    let Some((clause, _)) = picked else { continue };
                    (*clause, true)
                }
            };
            // When it has nothing to use, a button that is usually held still sprints or sneaks.
            if chosen.verb == Verb::Use
                && !(is_pressed && self.use_what_is_ahead(turn))
                && usual != Verb::Bait
            {
                chosen.verb = usual;
            }
            match (chosen.verb, chosen.call()) {
                (Verb::Sprint, _) => gait = Gait::Sprint,
                (Verb::Sneak, _) if gait == Gait::Walk => gait = Gait::Sneak,
                (Verb::Attack, _) => attacks = true,
                _ if !is_pressed => {}
                (Verb::Eat, _) if !self.eat(turn, chosen.item()) => turn.effects.sound(Cue::Back),
                (Verb::Bait | Verb::Stone, _) if self.throws == 0 => turn.effects.sound(Cue::Back),
                (Verb::Bait, _) => self.throws -= u32::from(turn.throw_bait()),
                (Verb::Stone, _) => self.throws -= u32::from(turn.throw_stone(CLATTER)),
                (verb, Some(call)) => {
                    self.call(turn, call, turn.ahead(SENDING).filter(|_| verb == Verb::Send))
                }
                _ => {}
            }
        }
        let (dx, dy) = if self.menu.is_some() { (0, 0) } else { turn.held.direction() };
        Input::new().towards(dx, dy).with_gait(gait).with_attack(attacks).aimed()
    }

    /// Has the player make a call, which the world does not report.
    pub(super) fn call<M: Memory>(&mut self, turn: &mut Turn<'_, M>, call: CallId, about: Option<Vector>) {
        turn.call(call, about);
        self.note(Verb::Hear, (Sort::Call, call.index() as u8), None);
    }

    fn use_what_is_ahead<M: Memory>(&mut self, turn: &mut Turn<'_, M>) -> bool {
        let Some(&Clause { names: [Some(name), _], rule, .. }) =
            self.usable(turn.world).map(|(clause, _)| clause)
        else {
            return false;
        };
        self.note(Verb::Use, name, Some(rule));
        turn.effects.sound(Cue::Move);
        true
    }

    /// The sentence that `use` would answer, and where its thing is. That is the nearest ahead of those that are waited
    /// for. Of the rules about one thing, it is the first whose `if` is true.
    #[inline(never)]
    pub(super) fn usable<M: Memory>(&self, world: &World<M>) -> Option<(&Clause, Vector)> {
        let player = world.player(0)?;
        let hand = player.position() + Vector::polar(player.heading(), ARM);
        let mut near = heapless::Vec::<_, 8>::new();
        for animal in world.creatures().filter(|animal| animal.position().is_within(hand, GRASP)) {
            let _ = near.push((Some(animal.species()), animal.position()));
        }
        let mut best: Option<((Length, bool, bool), &Clause, Vector)> = None;
        for clause in self
            .plan
            .clauses
            .iter()
            .filter(|clause| clause.verb == Verb::Use && (clause.is_awaited() || clause.role == Role::If))
        {
            let (species, place) = (clause.species(), self.plan.place(clause));
            let animals = near.iter().filter(|one| one.0 == species).map(|one| one.1);
            let ahead = || place.has(world, hand).then_some(hand);
            let beside = || place.touched(world, player.position()).map(|tile| tile.centre());
            let Some(at) = animals.min_by_key(|at| at.distance(hand)).or_else(ahead).or_else(beside) else {
                continue;
            };
            let rank = (at.distance(hand), clause.role == Role::If, clause.role == Role::Goal);
            let is_waiting = self.is_live(clause) && (clause.role == Role::When || clause.remaining() > 0);
            if is_waiting
                && best.is_none_or(|best| rank < best.0)
                && (clause.role == Role::If || self.allows(world, clause.rule))
            {
                best = Some((rank, clause, at));
            }
        }
        best.map(|(_, clause, at)| (clause, at))
    }
}
