//! A quest's state as words, for its hash and its snapshots. Their order is a stored format.

use tinyfauna_core::math::Vector;

use super::clause::Role;
use super::plan::{FIRST_OWN_RULE, RuleSet};
use super::player::{MAX_CARRIED, MAX_COUNTED};
use super::{Quest, Setback};
use crate::game::{Outcome, Words};
use crate::view::pixel;

/// A pixel of the map in one word, or 0 for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark(u32);

impl Mark {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn of(place: Option<Vector>) -> Self {
        Self(place.map(pixel).map_or(0, |(x, y)| (x as u32) << 16 | y as u32 & 0xFFFF))
    }

    #[inline(never)]
    pub(super) fn get(self) -> Option<Vector> {
        (self != Self::NONE)
            .then(|| Vector::from_pixels((self.0 >> 16 & 0x7FFF) as i32, (self.0 & 0x7FFF) as i32))
    }
}

/// A place in a list, counted from 1 so that none is 0.
fn from_one(index: Option<u8>) -> u32 {
    index.map_or(0, |index| u32::from(index) + 1)
}

impl Quest {
    #[inline(never)]
    pub(super) fn write_state(&self, out: &mut dyn FnMut(u32)) {
        let game = [self.stage.into(), self.elapsed, self.in_stage, self.light, self.score];
        let setback = self.setback as u32 | from_one(self.last_word) << 8;
        let player = [self.lives, self.respite, setback, self.throws, self.reloading];
        let marks = [self.checkpoint.0, self.place.0, self.quarry.0];
        [&game[..], &player, &marks].into_iter().flatten().for_each(|&word| out(word));
        self.plan.clauses.iter().for_each(|clause| out(clause.progress));

        // Version 3 of the snapshot adds the rest.
        let (verdict, held) = (Outcome::number(self.verdict), self.held.0);
        let rules = [verdict, from_one(self.focus), self.spoken, held as u32, (held >> 32) as u32];
        rules.into_iter().for_each(&mut *out);
        self.bag.iter().for_each(|&count| out(count.into()));
        self.counters.iter().for_each(|&count| out(count.into()));
        self.fired.iter().for_each(|&rule| out(rule.into()));
    }

    #[inline(never)]
    pub(super) fn read_state(&mut self, words: &mut Words<'_>) -> Option<()> {
        let clauses = self.plan.clauses.len() as u32;
        self.stage =
            words.up_to(self.plan.last.into()).filter(|&stage| stage > 0 || self.plan.last == 0)? as u8;
        self.elapsed = words.up_to(u32::MAX)?;
        self.in_stage = words.up_to(self.elapsed)?;
        self.light = words.up_to(100)?;
        self.score = words.up_to(Words::MAX_SCORE)?;
        self.lives = words.up_to(self.plan.lives)?;
        self.respite = words.up_to(Words::MAX_TIMER)?;
        let [setback, last_word, ..] = words.up_to(clauses << 8 | 0xFF)?.to_le_bytes();
        self.setback = *Setback::ALL.get(usize::from(setback))?;
        self.last_word = last_word.checked_sub(1);
        self.throws = words.up_to(MAX_CARRIED)?;
        self.reloading = words.up_to(self.plan.reload)?;
        for mark in [&mut self.checkpoint, &mut self.place, &mut self.quarry] {
            *mark = Mark(words.up_to(u32::MAX)?);
        }
        for clause in &mut self.plan.clauses {
            clause.progress = words.up_to(Words::MAX_SCORE)?;
        }
        self.fired.clear();
        if words.is_empty() {
            return self.infer_rules();
        }
        self.verdict = Outcome::numbered(words.up_to(u32::MAX)?)?;
        self.focus = (words.up_to(clauses)? as u8).checked_sub(1);
        self.spoken = words.up_to(u32::MAX)?;
        self.held = RuleSet(u64::from(words.up_to(u32::MAX)?) | u64::from(words.up_to(u32::MAX)?) << 32);
        for count in &mut self.bag {
            *count = words.up_to(MAX_CARRIED)? as u8;
        }
        for count in &mut self.counters {
            *count = words.up_to(MAX_COUNTED)? as u16;
        }
        while !words.is_empty() {
            let rule = words.up_to((FIRST_OWN_RULE + self.plan.own_rules - 1).into())? as u8;
            self.fired.push(Some(rule).filter(|rule| !self.fired.contains(rule))?).ok()?;
        }
        Some(())
    }

    /// Fills in what versions 1 and 2 lack. Their games have no rules but stages, which fire in their order.
    fn infer_rules(&mut self) -> Option<()> {
        let clauses = &self.plan.clauses;
        let has_ended = clauses
            .iter()
            .any(|deed| deed.role == Role::Then && deed.rule == self.stage && deed.progress > 0);
        self.fired.extend((1..self.stage).chain(has_ended.then_some(self.stage)));
        (self.verdict, self.focus, self.spoken) = (None, None, 0);
        (self.bag, self.counters) = Default::default();
        (self.plan.own_rules == 0).then_some(())
    }
}
