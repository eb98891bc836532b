//! Writing a party.

use bytemuck::Zeroable;
use postcard::ser_flavors::{Flavor, Size, Slice};

use super::super::stream::Writer;
use super::PartyError;
use super::schema::{Belonging, ENVELOPE, Fellow, Identity, Member};
use crate::mind::Outcome;
use crate::world::commands;
use crate::world::container::World;
use crate::world::ids::{CreatureId, CueId};
use crate::world::learning::lessons::Lessons;
use crate::world::lesson::Lesson;
use crate::world::limits::MAX_PARTY;
use crate::world::order::Order;
use crate::world::refused::Refused;
use crate::world::scene::{Scene, Species};
use crate::world::store::{Cargo, CreatureView, Lineage, Need, OrderData, SLOW_TICK, StateData, Tag, Trait};
use crate::world::stored::{Envelope, FormatError};

impl<M: AsRef<[u32]>> World<M> {
    /// How many bytes some creatures would [`leave`](Self::leave) as now.
    ///
    /// # Errors
    ///
    /// As for `leave`.
    pub fn leave_len(&self, scene: Scene<'_>, party: &[CreatureId]) -> Result<usize, PartyError> {
        Ok(Envelope::HEAD + self.write_party(&scene, party, Size::default())? + Envelope::TAIL)
    }

    fn write_party<F: Flavor>(
        &self,
        scene: &Scene<'_>,
        party: &[CreatureId],
        output: F,
    ) -> Result<F::Output, PartyError> {
        if scene.checksum != self.layout.scene {
            return Err(FormatError::OtherScene.into());
        } else if party.len() > MAX_PARTY {
            return Err(PartyError::Member { place: MAX_PARTY as u8, why: Refused::OutOfRange });
        }
        let mut writer = Writer::new(output);
        writer.put(&(party.len() as u8));
        self.read(|world| {
            for (place, &id) in party.iter().enumerate() {
                let slot = world.find_even_downed(id).filter(|_| !party[..place].contains(&id));
                let creature = slot.map(|slot| world.creature(slot));
                let found = creature.and_then(|one| Some((one, scene.species().nth(one.me.species.into())?)));
                let (creature, species) =
                    found.ok_or(PartyError::Member { place: place as u8, why: Refused::Unknown })?;
                writer.put(&member(&creature, &species));
                tell(&creature, &species, scene, party, &mut |belonging| writer.put(&belonging));
            }
            Ok::<(), PartyError>(())
        })?;
        Ok(writer.finish().map_err(|_| FormatError::BufferTooSmall)?)
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Takes some creatures and players out of the world with what they carry, writes them as bytes, and gives the length.
    /// They can [`enter`](Self::enter) a world of any scene that has their species, in this release or a later one. `scene`
    /// is this world's.
    ///
    /// ```
    /// use tinyfauna_core::authoring::Source;
    /// use tinyfauna_core::math::Vector;
    /// use tinyfauna_core::world::World;
    ///
    /// let dog = "species.dog.traits.loyalty = [0, 1]";
    /// let yard = Source::new("yard.toml", format!("map.tiles = '..'\n{dog}\nspawn = [{{ species = 'dog' }}]")).compile()?;
    /// let mut world = World::new(yard.scene(), 1, vec![0; yard.scene().memory_words()])?;
    /// let rex = world.creatures().next().unwrap();
    /// let (rex, loyalty) = (rex.id(), rex.traits().next());
    /// let mut bytes = [0; 128];
    /// let len = world.leave(yard.scene(), &[rex], &mut bytes)?;
    ///
    /// let cave = Source::new("cave.toml", format!("map.tiles = '....'\nspecies.bat = {{}}\n{dog}")).compile()?;
    /// let mut world = World::new(cave.scene(), 2, vec![0; cave.scene().memory_words()])?;
    /// let party = world.enter(cave.scene(), &bytes[..len], Vector::from_pixels(8, 8), |lost| println!("{lost}"))?;
    /// assert_eq!(world.creature(party[0]).unwrap().traits().next(), loyalty);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one is neither alive nor downed, there are more than [`MAX_PARTY`], the world is not of this scene, or `out` is
    /// shorter than [`leave_len`](Self::leave_len). The world and `out` are then unchanged.
    pub fn leave(
        &mut self,
        scene: Scene<'_>,
        party: &[CreatureId],
        out: &mut [u8],
    ) -> Result<usize, PartyError> {
        let out = out.get_mut(..self.leave_len(scene, party)?).ok_or(FormatError::BufferTooSmall)?;
        self.write_party(&scene, party, Slice::new(&mut out[Envelope::HEAD..]))?;
        ENVELOPE.seal(out);
        self.is_index_stale = true;
        let pools = &mut self.pools();
        for &id in party {
            let slot = pools.tables.layout.slot(id);
            pools.put(slot, Cargo::zeroed());
            commands::take_away(pools, slot);
        }
        Ok(out.len())
    }
}

fn member<'a>(creature: &CreatureView<'_>, species: &Species<'a>) -> Member<'a> {
    let me = creature.me;
    Member {
        identity: if me.is_player() {
            Identity::Player(me.id as u8)
        } else {
            Identity::Species(species.name())
        },
        stimuli: me.stimuli.0.map(|stimulus| stimulus.to_bits()),
        personality: me.personality.0,
        age: u32::from(me.age) * u32::from(SLOW_TICK),
        random: me.random.state(),
    }
}

/// Goes over all that a creature takes with it, and what it cannot.
fn tell<'a>(
    creature: &CreatureView<'_>,
    species: &Species<'a>,
    scene: &Scene<'a>,
    party: &[CreatureId],
    each: &mut dyn FnMut(Belonging<'a>),
) {
    let fellow = |id: CreatureId| match party.iter().position(|&member| member == id) {
        _ if id.is_player() => Some(Fellow::Player(id.get() as u8)),
        place => place.map(|place| Fellow::Member(place as u8)),
    };
    for (need, name) in creature.column::<Need>().iter().zip(species.needs()) {
        each(Belonging::Need { name, level: need.level.to_bits(), weight: need.weight.to_bits() });
    }
    for (own, name) in creature.column::<Trait>().iter().zip(species.traits()) {
        each(Belonging::Trait { name, value: own.value });
    }
    if let Some(now) = creature.cell::<StateData>()
        && let Some(state) = now.chosen.get().and_then(|chosen| species.states().nth(chosen.into()))
    {
        each(Belonging::State { name: state.name(), ticks_left: now.chosen_left });
    }
    if let Some(item) = creature.cell::<Cargo>().and_then(Cargo::get) {
        each(Belonging::Cargo {
            kind: scene.item_name(item.kind().index()).unwrap_or_default(),
            species: item.species().map(|dead| scene.species_name(dead.index())),
            portions: item.portions(),
            ticks_left: item.rots_in().unwrap_or(0),
            giver: item.giver.get().and_then(fellow),
        });
    }
    let trusts = creature.acquaintances().iter();
    let trusts = trusts.map(|(who, trust)| {
        Some(Belonging::Trust { who: fellow(CreatureId::new(who))?, trust: trust.to_bits() })
    });
    let parent = creature.cell::<Lineage>().and_then(|line| line.parent.get());
    let mut has_forgotten = creature.places().iter().next().is_some();
    for memory in trusts.chain(parent.map(|parent| fellow(parent).map(Belonging::Parent))) {
        has_forgotten |= memory.is_none();
        memory.into_iter().for_each(&mut *each);
    }
    if has_forgotten {
        each(Belonging::LeftMemories);
    }
    if let Some(order) = creature.cell::<OrderData>().and_then(|order| order.order()) {
        let kept = match order {
            Order::Follow(leader) => fellow(leader).map(Belonging::Follows),
            Order::Defend(leader) => fellow(leader).map(Belonging::Defends),
            Order::Stay => Some(Belonging::Stays),
            _ => None,
        };
        each(kept.unwrap_or(Belonging::LeftOrder));
    }
    if let Some(tag) = creature.cell::<Tag>().and_then(|tag| tag.number.get()) {
        each(Belonging::Tag(tag));
    }
    tell_lessons(creature, species, scene, each);
    each(Belonging::End);
}

#[inline(never)]
fn tell_lessons<'a>(
    creature: &CreatureView<'_>,
    species: &Species<'a>,
    scene: &Scene<'a>,
    each: &mut dyn FnMut(Belonging<'a>),
) {
    let cues = creature.world.tables.cues(creature.me.species);
    let tricks = creature.world.tables.tricks(creature.me.species);
    let name = |cue: CueId| cues.get(cue.index()).map_or("", |cue| scene.cue_name(cue.target.get()));
    for (lesson, strength) in (Lessons { cues: creature.column(), habits: creature.column(), tricks }).iter()
    {
        let strength = strength.to_bits();
        each(match lesson {
            Lesson::Expects { outcome: Outcome::Food, cue } => {
                Belonging::ExpectsFood { cue: name(cue), strength }
            }
            Lesson::Expects { outcome: Outcome::Harm, cue } => {
                Belonging::ExpectsHarm { cue: name(cue), strength }
            }
            Lesson::Trick { reaction, cue } => Belonging::Trick {
                name: species.reaction_name(reaction).unwrap_or_default(),
                cue: cue.map(name),
                strength,
            },
        });
    }
}
