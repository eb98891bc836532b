//! Reading a party into a world. It is checked whole before anyone is added.

use heapless::Vec;

use super::super::migrate::{Change, Loss};
use super::schema::{Belonging, ENVELOPE, Fellow, Identity, Member};
use super::{Party, PartyError};
use crate::map::fits;
use crate::math::{Length, Random, Score, Ticks, Vector};
use crate::mind::{Outcome, Personality, Stimuli, Stimulus, Strength};
use crate::senses::{Acquaintance, KnownCreatures};
use crate::world::learning::lessons;
use crate::world::lesson::Lesson;

use crate::world::commands;
use crate::world::container::World;
use crate::world::effects::{self, lifecycle};
use crate::world::engine::SystemId;
use crate::world::ids::{CreatureId, CueId, ReactionId, SpeciesId};
use crate::world::limits::{MAX_PARTY, MAX_PLAYERS, MAX_SPECIES};
use crate::world::order::Order;
use crate::world::refused::Refused;
use crate::world::scene::{Scene, Species, same_name};
use crate::world::store::{
    ItemDetails, Lineage, Need, OrderData, Pools, SLOW_TICK, Spot, StateData, StatusFlags, Tag, Trait, Who,
};
use crate::world::stored::{FormatError, require, take};

/// One that does not fit at the place is put no further from it than this.
const ELBOW_ROOM: Length = Length::from_pixels(16);

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Adds those who [`leave`](Self::leave) wrote, at a place that is then their home, and gives their ids. `scene` is this
    /// world's. A player takes over from this world's player of the same number, or else joins.
    ///
    /// Each keeps its personality, stimuli, needs, traits, age, cargo, lessons and tag, and any state that it has taken on. It keeps its
    /// trust in players and in the rest of the party, and an order to follow or defend one of those or to stay. Species, needs,
    /// traits, states, items, cues and tricks are matched by name, and `on_change` hears of all that is [lost](Change::Lost).
    ///
    /// # Errors
    ///
    /// If the bytes are not a sound party, the world is not of this scene, or any member cannot come in. The world is then
    /// unchanged, and nothing is reported.
    pub fn enter<'a>(
        &mut self,
        scene: Scene<'_>,
        bytes: &'a [u8],
        at: Vector,
        mut on_change: impl FnMut(Change<'a>),
    ) -> Result<Party, PartyError> {
        if scene.checksum != self.layout.scene {
            return Err(FormatError::OtherScene.into());
        }
        let body = ENVELOPE.read(bytes)?.body;
        self.is_index_stale = true;
        let pools = &mut self.pools();
        let seats = seats(pools, &scene, body, at)?;
        let party = seat_everyone(pools, &seats)?;
        each_member(body, &mut |place, member, mut rest| {
            let Some(species) = scene.species().nth(seats[place].species.index()) else { return Ok(()) };
            let (creature, mut has_forgotten) = (party[place], false);
            let slot = pools.tables.layout.slot(creature);
            let arrival = &mut Arrival { pools, slot, scene: &scene, species, party: &party };
            arrival.embody(member);
            while let Ok(belonging) = take(&mut rest) {
                match arrival.give(&belonging) {
                    Err(Loss::Memories) if core::mem::replace(&mut has_forgotten, true) => {}
                    Err(what) => on_change(Change::Lost { creature, what }),
                    Ok(()) => {}
                }
            }
            arrival.settle();
            Ok(())
        })?;
        Ok(party)
    }
}

type Visit<'v, 'a> = &'v mut dyn FnMut(usize, &Member<'a>, &'a [u8]) -> Result<(), PartyError>;

/// Checks each member, and gives its place, its record and the bytes of its belongings.
fn each_member<'a>(mut rest: &'a [u8], visit: Visit<'_, 'a>) -> Result<(), PartyError> {
    let count = usize::from(take::<u8>(&mut rest)?);
    require(count <= MAX_PARTY, "the size of the party")?;
    let is_score = |bits: u16| bits <= Score::ONE.to_bits();
    let is_fellow = |fellow: Fellow| match fellow {
        Fellow::Player(number) => usize::from(number) < MAX_PLAYERS,
        Fellow::Member(place) => usize::from(place) < count,
    };
    for place in 0..count {
        let (member, belongings): (Member<'a>, _) = (take(&mut rest)?, rest);
        require(member.stimuli.into_iter().all(is_score), "a stimulus")?;
        loop {
            let is_sound = match take(&mut rest)? {
                Belonging::End => break,
                Belonging::Need { level, weight, .. } => is_score(level) && is_score(weight),
                Belonging::Cargo { portions, giver, .. } => portions > 0 && giver.is_none_or(is_fellow),
                Belonging::Trust { who, trust } => is_fellow(who) && is_score(trust),
                Belonging::Parent(who) | Belonging::Follows(who) | Belonging::Defends(who) => is_fellow(who),
                _ => true,
            };
            require(is_sound, "a belonging")?;
        }
        visit(place, &member, &belongings[..belongings.len() - rest.len()])?;
    }
    Ok(require(rest.is_empty(), "bytes after the end")?)
}

/// What a member will be, and where.
struct Seat {
    species: SpeciesId,
    player: Option<u8>,
    position: Vector,
}

/// Finds room for everyone, and changes nothing.
#[inline(never)]
fn seats(
    pools: &Pools<'_>,
    scene: &Scene<'_>,
    body: &[u8],
    at: Vector,
) -> Result<Vec<Seat, MAX_PARTY>, PartyError> {
    each_member(body, &mut |_, _, _| Ok(()))?;
    let (mut seats, mut taken) = (Vec::<Seat, MAX_PARTY>::new(), [0; MAX_SPECIES]);
    each_member(body, &mut |place, member, _| {
        let refusal = |why: Refused| PartyError::Member { place: place as u8, why };
        let (species, player) = match member.identity {
            Identity::Player(number) => (SpeciesId::PLAYER, Some(number)),
            Identity::Species(name) => {
                let species = scene.species_named(name).filter(|&species| species != SpeciesId::PLAYER);
                (species.ok_or(refusal(Refused::Unknown))?, None)
            }
        };
        require(player.is_none() || seats.iter().all(|seat| seat.player != player), "a player")?;
        taken[species.index()] += 1;
        let has_room = match player {
            Some(number) => u32::from(number) < pools.tables.layout.players,
            None => taken[species.index()] <= commands::room_for(pools, species.index()),
        };
        let data = &pools.tables.species[species.index()];
        if !has_room {
            return Err(refusal(Refused::Full));
        } else if member.stimuli[Stimulus::Health.index()] == 0 && !data.uses(SystemId::Revival) {
            return Err(refusal(Refused::Unable));
        }
        let walls = pools.tables.layout.walls(pools.tiles, data);
        let is_open = fits(&pools.view().solids(), at, Length::ZERO);
        let beside = || is_open.then(|| walls.nudge(at))?.filter(|place| place.is_within(at, ELBOW_ROOM));
        let position = walls.fitted(at).or_else(beside).ok_or(refusal(Refused::Blocked))?;
        seats.push(Seat { species, player, position }).ok();
        Ok(())
    })?;
    // Players join in turn, so one cannot come before all those with lower numbers are there.
    let is_there = |number: u8| {
        pools.creatures[usize::from(number)].is_taken()
            || seats.iter().any(|seat| seat.player == Some(number))
    };
    match seats.iter().position(|seat| seat.player.is_some_and(|number| !(0..number).all(is_there))) {
        Some(place) => Err(PartyError::Member { place: place as u8, why: Refused::Full }),
        None => Ok(seats),
    }
}

fn seat_everyone(pools: &mut Pools<'_>, seats: &[Seat]) -> Result<Party, PartyError> {
    let mut party = Party::default();
    for (place, seat) in (0..).zip(seats) {
        let add = |pools: &mut Pools<'_>| {
            commands::add(pools, seat.species.index(), seat.position)
                .map_err(|why| PartyError::Member { place, why })
        };
        let slot = match seat.player.map(usize::from) {
            None => add(pools)?,
            Some(slot) => {
                while !pools.creatures[slot].is_taken() {
                    add(pools)?;
                }
                if !pools.creatures[slot].is_alive() {
                    effects::revive(pools, slot, Score::ONE);
                }
                pools.creatures[slot].position = seat.position;
                pools.creatures[slot].home = Spot::of(seat.position);
                slot
            }
        };
        party.0.push(pools.creatures[slot].id()).ok();
    }
    Ok(party)
}

/// One member, who has a slot.
struct Arrival<'r, 'p, 's> {
    pools: &'r mut Pools<'p>,
    slot: usize,
    scene: &'r Scene<'s>,
    species: Species<'s>,
    party: &'r Party,
}

impl Arrival<'_, '_, '_> {
    fn embody(&mut self, member: &Member<'_>) {
        let me = &mut self.pools.creatures[self.slot];
        me.stimuli = Stimuli(member.stimuli.map(Score::from_bits));
        me.personality = Personality(member.personality);
        me.age = u16::try_from(member.age / u32::from(SLOW_TICK)).unwrap_or(u16::MAX);
        me.random = Random::new(member.random);
    }

    fn id(&self, fellow: Fellow) -> CreatureId {
        match fellow {
            Fellow::Player(number) => CreatureId::new(number.into()),
            Fellow::Member(place) => self.party[usize::from(place)],
        }
    }

    fn give<'a>(&mut self, belonging: &Belonging<'a>) -> Result<(), Loss<'a>> {
        let slot = self.slot;
        match *belonging {
            Belonging::End => {}
            Belonging::Need { name, level, weight } => {
                let place =
                    self.species.needs().position(|own| same_name(own, name)).ok_or(Loss::Need(name))?;
                self.pools.column(slot)[place] =
                    Need { level: Score::from_bits(level), weight: Score::from_bits(weight) };
            }
            Belonging::Trait { name, value } => {
                let place =
                    self.species.traits().position(|own| same_name(own, name)).ok_or(Loss::Trait(name))?;
                self.pools.column(slot)[place] = Trait { value };
            }
            Belonging::State { name, ticks_left } => {
                let state = self.species.states().find(|own| same_name(own.name(), name));
                let (state, now) = state.zip(self.pools.cell::<StateData>(slot)).ok_or(Loss::State(name))?;
                now.choose(Some(state.id()), Ticks::new(ticks_left));
            }
            Belonging::Cargo { kind, species, portions, ticks_left, giver } => {
                let item = ItemDetails::new(
                    self.scene.find_item(kind).ok_or(Loss::Cargo(kind))?,
                    portions,
                    ticks_left,
                );
                let dead =
                    species.and_then(|name| self.scene.species_named(name)).unwrap_or(SpeciesId::PLAYER);
                let item =
                    ItemDetails { giver: Who::of(giver.map(|giver| self.id(giver))), ..item.left_by(dead) };
                if effects::hand_over(self.pools, slot, item).is_err() {
                    if effects::has_room(&self.pools.view(), &item, false) {
                        effects::put_down(self.pools, self.pools.creatures[slot].position, item).ok();
                    }
                    return Err(Loss::Cargo(kind));
                }
            }
            Belonging::Trust { who, trust } => {
                let (who, known) = (self.id(who).get(), self.pools.column::<Acquaintance>(slot));
                let is_full = known.iter().all(|entry| entry.liking != 0);
                KnownCreatures(known)
                    .set_sparing(who, Score::from_bits(trust), |who| CreatureId::new(who).is_player());
                if is_full {
                    return Err(Loss::Memories);
                }
            }
            Belonging::Parent(parent) => {
                *self.pools.cell(slot).ok_or(Loss::Memories)? =
                    Lineage { parent: Who::some(self.id(parent)) };
            }
            Belonging::Follows(leader) => self.command(Order::Follow(self.id(leader)))?,
            Belonging::Defends(leader) => self.command(Order::Defend(self.id(leader)))?,
            Belonging::Stays => self.command(Order::Stay)?,
            Belonging::Tag(tag) => *self.pools.cell(slot).ok_or(Loss::Tag)? = Tag::of(Some(tag)),
            Belonging::ExpectsFood { cue, strength } => {
                self.teach(Lesson::Expects { outcome: Outcome::Food, cue: self.cue(cue)? }, strength)
            }
            Belonging::ExpectsHarm { cue, strength } => {
                self.teach(Lesson::Expects { outcome: Outcome::Harm, cue: self.cue(cue)? }, strength)
            }
            Belonging::Trick { name, cue, strength } => {
                let is_it = |&trick: &ReactionId| {
                    self.species.reaction_name(trick).is_some_and(|own| same_name(own, name))
                };
                let reaction = self.species.tricks().find(is_it).ok_or(Loss::Lesson(name))?;
                self.teach(
                    Lesson::Trick { reaction, cue: cue.map(|cue| self.cue(cue)).transpose()? },
                    strength,
                );
            }
            Belonging::LeftOrder => return Err(Loss::Order),
            Belonging::LeftMemories => return Err(Loss::Memories),
        }
        Ok(())
    }

    #[inline(never)]
    fn cue<'a>(&self, name: &'a str) -> Result<CueId, Loss<'a>> {
        let found = self.scene.cues(self.species.id()).find(|(_, own)| same_name(own, name));
        found.map(|(cue, _)| cue).ok_or(Loss::Lesson(name))
    }

    fn teach(&mut self, lesson: Lesson, strength: i16) {
        lessons::set(self.pools, self.slot, lesson, Strength::from_bits(strength));
    }

    fn command(&mut self, order: Order) -> Result<(), Loss<'static>> {
        let creature = self.pools.creature(self.slot);
        let is_there = |leader| creature.world.find_even_downed(leader).is_some_and(|slot| slot != self.slot);
        let is_possible = match order {
            Order::Follow(leader) => is_there(leader),
            Order::Defend(leader) => is_there(leader) && creature.species.is_armed(),
            _ => true,
        };
        let own = self.pools.cell::<OrderData>(self.slot).filter(|_| is_possible).ok_or(Loss::Order)?;
        *own = own.with(Some(order));
        Ok(())
    }

    /// Puts it in the state that suits it, and lays it down if it has no health.
    fn settle(&mut self) {
        lifecycle::take_first_state(self.pools, self.slot);
        if self.pools.creatures[self.slot].stimuli[Stimulus::Health] == Score::ZERO {
            lifecycle::die(self.pools, self.slot, None);
            self.pools.creatures[self.slot].status.remove(StatusFlags::DYING);
        }
    }
}
