//! Finds an animal that dies of a need which it has a reaction for.
//!
//! Famine is not folly, and nor is being hounded. So hunger only counts if the animal slept through it, or if it was left in
//! peace and either had plenty to graze close by, or has been there from the start and never found anything to eat or hunt.

use std::collections::HashSet;

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{
    Action, Cause, Creature, Event, FactorId, Food, ReactionId, Reason, SpeciesId, StateId, TerrainId, World,
};

use super::finding::{Fault, Neglect};
use super::seconds;

const HUNGER: FactorId = FactorId::Stimulus(Stimulus::Hunger);
/// Plenty is this many tiles with food, within this many tiles.
const PLENTY: usize = 12;
const CLOSE_BY: u16 = 6;
const PEACE: u32 = seconds(30);
/// While a need is full, it asks this often what rules out the reaction for that.
const ASKING: u32 = seconds(2);

/// The terrains that each species has been seen to graze.
#[derive(Debug, Default)]
pub(super) struct Diets(HashSet<(SpeciesId, TerrainId)>);

impl Diets {
    pub(super) fn hear(&mut self, species: SpeciesId, event: &Event) {
        if let Event::Ate { food: Food::Plant(terrain), .. } = *event {
            self.0.insert((species, terrain));
        }
    }

    fn has_plenty(&self, world: &World<Vec<u32>>, species: SpeciesId, place: Vector) -> bool {
        let middle = Tile::at(place).unwrap_or_default();
        let span = |middle: u16| middle.saturating_sub(CLOSE_BY)..=middle + CLOSE_BY;
        let tiles = span(middle.y).flat_map(|y| span(middle.x).map(move |x| Tile::new(x, y)));
        let feeds = |&tile: &Tile| {
            world.has_food(tile) && world.terrain(tile).is_some_and(|kind| self.0.contains(&(species, kind)))
        };
        tiles.filter(feeds).count() >= PLENTY
    }
}

/// The reaction with which an animal meets a need, or last could.
#[derive(Clone, Copy, Debug)]
struct Remedy {
    need: FactorId,
    reaction: ReactionId,
    /// Its present state has no reaction for the need.
    is_off: bool,
}

#[derive(Debug)]
pub(super) struct Needs {
    /// It has been there from the start, and has neither eaten nor hunted.
    has_found_nothing: bool,
    is_starving: bool,
    last_flight: Option<u32>,
    /// The state that it was last seen in.
    state: Option<StateId>,
    remedies: Vec<Remedy>,
    /// How each reaction last ended, unless it finished.
    setbacks: Vec<(ReactionId, Neglect)>,
    /// The factor that last ruled out each of the remedies.
    vetoes: Vec<(ReactionId, FactorId)>,
    /// What it was last seen doing.
    doing: Option<(ReactionId, Action)>,
}

impl Needs {
    pub(super) const fn new(is_founder: bool) -> Self {
        Self {
            has_found_nothing: is_founder,
            is_starving: false,
            last_flight: None,
            state: None,
            remedies: Vec::new(),
            setbacks: Vec::new(),
            vetoes: Vec::new(),
            doing: None,
        }
    }

    pub(super) fn look(&mut self, world: &World<Vec<u32>>, creature: Creature<'_>, reaction: ReactionId) {
        let now = world.now();
        if matches!(creature.action(), Action::Flee | Action::KeepAway) {
            self.last_flight = Some(now);
        }
        let has_changed = self.doing.is_none() || self.state != creature.state();
        self.doing = Some((reaction, creature.action()));
        self.state = creature.state();
        self.is_starving = creature.stimulus(Stimulus::Hunger) == Score::ONE;
        self.has_found_nothing &= creature.action() != Action::Attack;
        let own = (0..).map(FactorId::Need).zip(creature.needs());
        for (need, level) in own.chain([(HUNGER, creature.stimulus(Stimulus::Hunger))]) {
            let is_full = level == Score::ONE;
            if has_changed || is_full && self.remedy(need).is_none_or(|remedy| remedy.is_off) {
                self.review(creature, need);
            }
            if is_full
                && now.is_multiple_of(ASKING)
                && let Some(Remedy { reaction: remedy, .. }) = self.remedy(need)
            {
                self.vetoes.retain(|&(known, _)| known != remedy);
                self.vetoes.extend(veto(world, creature, remedy).map(|factor| (remedy, factor)));
            }
        }
    }

    fn remedy(&self, need: FactorId) -> Option<Remedy> {
        self.remedies.iter().copied().find(|remedy| remedy.need == need)
    }

    /// Finds what meets a need in the animal's present state.
    fn review(&mut self, creature: Creature<'_>, need: FactorId) {
        let present = creature.reaction_for(need).map(|reaction| Remedy { need, reaction, is_off: false });
        let former = self.remedy(need).map(|remedy| Remedy { is_off: true, ..remedy });
        self.remedies.retain(|remedy| remedy.need != need);
        self.remedies.extend(present.or(former));
    }

    fn note(&mut self, reaction: ReactionId, setback: Option<Neglect>) {
        self.setbacks.retain(|&(known, _)| known != reaction);
        self.setbacks.extend(setback.map(|setback| (reaction, setback)));
    }

    pub(super) fn hear(
        &mut self,
        world: &World<Vec<u32>>,
        last_wound: Option<u32>,
        event: &Event,
        diets: &Diets,
    ) -> Option<Fault> {
        match *event {
            Event::Ate { .. } => self.has_found_nothing = false,
            Event::Finished { reaction, .. } => self.note(reaction, None),
            Event::Failed { reaction, step, why, .. } => {
                self.note(reaction, Some(Neglect::Failed(step, why)))
            }
            Event::Interrupted { reaction, by: Some(by), .. } => {
                self.note(reaction, Some(Neglect::Outranked(by)));
            }
            // The need only finished what a fight began.
            Event::Died { .. } if last_wound.is_some_and(|tick| world.now() - tick <= PEACE) => {}
            Event::Died { cause: Cause::Need(need), .. } => return self.death(FactorId::Need(need)),
            Event::Died { cause: Cause::Starved, species, position, .. } => {
                let is_asleep = self.doing?.1 == Action::Rest;
                let is_in_peace = self.last_flight.is_none_or(|tick| world.now() - tick > PEACE);
                let is_folly = is_asleep
                    || is_in_peace && (self.has_found_nothing || diets.has_plenty(world, species, position));
                return self.death(HUNGER).filter(|_| is_folly);
            }
            _ => {}
        }
        None
    }

    fn death(&self, need: FactorId) -> Option<Fault> {
        let (Remedy { reaction, is_off, .. }, (doing, action)) = (self.remedy(need)?, self.doing?);
        if is_off {
            return Some(Fault::Died { need, reaction, why: Neglect::TurnedOff(self.state) });
        }
        if let Some(&(_, factor)) = self.vetoes.iter().find(|&&(known, _)| known == reaction) {
            return Some(Fault::Died { need, reaction, why: Neglect::Vetoed(factor) });
        }
        let why = match self.setbacks.iter().find(|&&(known, _)| known == reaction) {
            Some(&(_, setback)) => setback,
            None if matches!(action, Action::Rest | Action::Flee | Action::KeepAway | Action::Watch) => {
                Neglect::Outranked(doing)
            }
            None if self.is_starving && need != HUNGER && matches!(action, Action::Forage | Action::Eat) => {
                Neglect::Outranked(doing)
            }
            None if doing == reaction && need != HUNGER => Neglect::TooLate,
            None => Neglect::Unknown((action == Action::Own).then_some(doing)),
        };
        Some(Fault::Died { need, reaction, why })
    }
}

/// The veto that makes a reaction's score zero, if one does. An option's factors come before it.
fn veto(world: &World<Vec<u32>>, creature: Creature<'_>, wanted: ReactionId) -> Option<FactorId> {
    let (mut latest, mut found) = (None, None);
    world.explain(creature.id(), |reason| match reason {
        Reason::Factor { factor, output, veto: true, .. } if output == Score::ZERO => latest = Some(factor),
        Reason::Option { reaction, .. } => found = found.or(latest.take().filter(|_| reaction == wanted)),
        _ => {}
    });
    found
}
