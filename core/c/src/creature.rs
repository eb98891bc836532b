//! Reading creatures.

use tinyfauna_core::math::{Score, Ticks};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::senses::Zone;
use tinyfauna_core::world::{Action, Creature, CreatureId};

use crate::event::{TfLandmark, landmark_parts};
use crate::handle::{Core, TfWorld, read};
use crate::input::TfGait;
use crate::pointer::{give, give_list};
use crate::status::{Outcome, TfStatus};
use crate::units::{TF_NO_TAG, TF_NONE, TfAngle, TfId, TfLength, TfScore, TfVector, id_or_nobody, score};

/// What a creature is doing. Later releases add actions.
#[repr(u8)]
pub enum TfAction {
    /// Something that this header has no name for.
    Other = 0,
    /// Wandering, or standing at its post.
    Roam = 1,
    /// Pausing to look about.
    LookAround = 2,
    /// Walking its route.
    Patrol = 3,
    /// The moment of noticing a target.
    Notice = 4,
    /// Walking closer to a target or a noise.
    Approach = 5,
    /// Running at a target, and biting or shooting it.
    Attack = 6,
    /// Backing off, or dodging a shot.
    KeepAway = 7,
    /// Facing a threat from a safe distance.
    Watch = 8,
    /// Running from a threat.
    Flee = 9,
    /// Going to food, or looking for some.
    Forage = 10,
    /// Eating.
    Eat = 11,
    /// Going to its den, its range or its goal.
    GoHome = 12,
    /// Sleeping.
    Rest = 13,
    /// Following footprints.
    Track = 14,
    /// Casting about for a lost target or trail.
    Search = 15,
    /// Flying a pattern.
    Pattern = 16,
    /// Holding its slot in a formation.
    Formation = 17,
    /// Going back to its slot.
    Return = 18,
    /// Being a player.
    Play = 19,
    /// A game's own action. The creature goes to its goal, or stands.
    Custom1 = 20,
    /// A second action of a game's own.
    Custom2 = 21,
    /// A third action of a game's own.
    Custom3 = 22,
    /// A fourth action of a game's own.
    Custom4 = 23,
    /// A step of an order, or of a reaction of the scene's own, that no other action describes.
    Own = 24,
    /// Stunned or knocked back by the game.
    Stunned = 25,
    /// Lying with no health, until the game revives it or ends its life.
    Downed = 26,
}

impl From<Action> for TfAction {
    fn from(action: Action) -> Self {
        match action {
            Action::Roam => Self::Roam,
            Action::LookAround => Self::LookAround,
            Action::Patrol => Self::Patrol,
            Action::Notice => Self::Notice,
            Action::Approach => Self::Approach,
            Action::Attack => Self::Attack,
            Action::KeepAway => Self::KeepAway,
            Action::Watch => Self::Watch,
            Action::Flee => Self::Flee,
            Action::Forage => Self::Forage,
            Action::Eat => Self::Eat,
            Action::GoHome => Self::GoHome,
            Action::Rest => Self::Rest,
            Action::Track => Self::Track,
            Action::Search => Self::Search,
            Action::Pattern => Self::Pattern,
            Action::Formation => Self::Formation,
            Action::Return => Self::Return,
            Action::Play => Self::Play,
            Action::Custom1 => Self::Custom1,
            Action::Custom2 => Self::Custom2,
            Action::Custom3 => Self::Custom3,
            Action::Custom4 => Self::Custom4,
            Action::Own => Self::Own,
            Action::Stunned => Self::Stunned,
            Action::Downed => Self::Downed,
            _ => Self::Other,
        }
    }
}

/// Something that a creature feels.
#[repr(u8)]
pub enum TfStimulus {
    /// One is unhurt; zero is dead.
    Health = 0,
    /// Grows with time; meals lower it.
    Hunger = 1,
    /// Grows with running; rest lowers it.
    Fatigue = 2,
    /// Leaps at a threat or a wound, and soon fades.
    Fear = 3,
    /// Grows with wounds and intruders; a meal lowers it.
    Aggression = 4,
    /// Grows with each fright, and fades slowly.
    Caution = 5,
    /// Free for a game's own use.
    Custom1 = 6,
    /// Free for a game's own use.
    Custom2 = 7,
}

pub(crate) fn to_stimulus(number: u8) -> Outcome<Stimulus> {
    use Stimulus::*;
    [Health, Hunger, Fatigue, Fear, Aggression, Caution, Custom1, Custom2]
        .get(usize::from(number))
        .copied()
        .ok_or(TfStatus::Invalid)
}

/// How near a creature's target is.
#[repr(u8)]
pub enum TfZone {
    /// Too far to matter.
    Grey = 0,
    /// Seen.
    Green = 1,
    /// Near enough to attack.
    Yellow = 2,
    /// In reach.
    Red = 3,
}

/// A creature or a player as it is now.
#[repr(C)]
pub struct TfCreature {
    /// Its id.
    pub id: TfId,
    /// Whom it hunts or fears, or `TF_NOBODY`.
    pub target: TfId,
    /// Where it is.
    pub position: TfVector,
    /// Its den, the middle of its range, or its slot in a formation.
    pub home: TfVector,
    /// How far it went in the last tick.
    pub speed: TfLength,
    /// Which way it faces.
    pub heading: TfAngle,
    /// Only a player, or one that is downed, is still there at zero.
    pub health: TfScore,
    /// Its species. The players' is 0.
    pub species: u8,
    /// What it is doing.
    pub action: TfAction,
    /// How it moves.
    pub gait: TfGait,
    /// The zone in which it last sensed its target.
    pub zone: TfZone,
    /// The reaction behind its action, or `TF_NONE`.
    pub reaction: u8,
    /// The step that it is on if the scene gives its reaction's steps, or `TF_NONE`.
    pub step: u8,
    /// The state that it is in, or `TF_NONE`.
    pub state: u8,
    /// The kind of item that it carries, or `TF_NONE`.
    pub cargo: u8,
    /// Its age in ticks.
    pub age: u32,
    /// Its parent if it keeps one in mind, or `TF_NOBODY`.
    pub parent: TfId,
    /// Whether the game drives it.
    pub is_driven: bool,
    /// Whether it lies with no health, and can be revived.
    pub is_downed: bool,
    /// The ticks until its blow while it gives warning of one, and otherwise 0.
    pub windup_left: u16,
    /// Its tag, or `TF_NO_TAG`.
    pub tag: u32,
}

impl From<Creature<'_>> for TfCreature {
    fn from(creature: Creature<'_>) -> Self {
        Self {
            id: creature.id().get(),
            target: id_or_nobody(creature.target()),
            position: creature.position().into(),
            home: creature.home().into(),
            speed: creature.speed().to_bits(),
            heading: creature.heading().to_bits(),
            health: creature.health().to_bits(),
            species: creature.species().index() as u8,
            action: creature.action().into(),
            gait: creature.gait().into(),
            zone: match creature.zone() {
                Zone::Grey => TfZone::Grey,
                Zone::Green => TfZone::Green,
                Zone::Yellow => TfZone::Yellow,
                Zone::Red => TfZone::Red,
            },
            reaction: creature.reaction().map_or(TF_NONE, |reaction| reaction.index() as u8),
            step: creature.step().map_or(TF_NONE, |(place, _)| place as u8),
            state: creature.state().map_or(TF_NONE, |state| state.index() as u8),
            cargo: creature.cargo().map_or(TF_NONE, |item| item.index() as u8),
            age: creature.age(),
            parent: id_or_nobody(creature.parent()),
            is_driven: creature.is_driven(),
            is_downed: creature.is_downed(),
            windup_left: creature.windup_left().map_or(0, Ticks::get),
            tag: creature.tag().unwrap_or(TF_NO_TAG),
        }
    }
}

/// Someone whom a creature remembers.
#[repr(C)]
pub struct TfAcquaintance {
    /// Who.
    pub id: TfId,
    /// How far it trusts them. A stranger has half of `TF_ONE`.
    pub trust: TfScore,
}

/// A place that a creature remembers.
#[repr(C)]
pub struct TfPlace {
    /// Where.
    pub position: TfVector,
    /// What is there.
    pub landmark: TfLandmark,
    /// Which, of `TF_LANDMARK_OTHER`.
    pub number: u8,
}

pub(crate) fn find(world: &Core, id: TfId) -> Outcome<Creature<'_>> {
    world.creature(CreatureId::new(id)).ok_or(TfStatus::Unknown)
}

/// Lists the players, alive or not, and then the creatures that are alive or downed, by species.
///
/// Every list sets `count` to its whole length. If that is over `capacity`, it stores what fits and answers
/// `TF_STATUS_SHORT`. With no capacity the buffer may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_ids(
    world: *const TfWorld,
    ids: *mut TfId,
    capacity: usize,
    count: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            give_list(
                world.players().chain(world.creatures()).map(|one| one.id().get()),
                ids,
                capacity,
                count,
            )
        })
    }
}

/// A player, or a creature while it is alive or downed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_creature(
    world: *const TfWorld,
    id: TfId,
    creature: *mut TfCreature,
) -> TfStatus {
    unsafe { read(world, |world| give(creature, find(world, id)?.into())) }
}

/// Where to draw a creature when this `share` of the time from the last tick to the next has passed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_position_between(
    world: *const TfWorld,
    id: TfId,
    share: TfScore,
    position: *mut TfVector,
) -> TfStatus {
    unsafe { read(world, |world| give(position, find(world, id)?.position_between(score(share)?).into())) }
}

/// How strongly a creature feels a `TfStimulus`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_stimulus(
    world: *const TfWorld,
    id: TfId,
    stimulus: u8,
    value: *mut TfScore,
) -> TfStatus {
    unsafe { read(world, |world| give(value, find(world, id)?.stimulus(to_stimulus(stimulus)?).to_bits())) }
}

/// Lists the next corners on a creature's way round a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_path(
    world: *const TfWorld,
    id: TfId,
    corners: *mut TfVector,
    capacity: usize,
    count: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| give_list(find(world, id)?.path().map(TfVector::from), corners, capacity, count))
    }
}

/// Lists how much a creature feels each of its species' own needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_needs(
    world: *const TfWorld,
    id: TfId,
    needs: *mut TfScore,
    capacity: usize,
    count: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let list = find(world, id)?.needs().map(Score::to_bits);
            give_list(list, needs, capacity, count)
        })
    }
}

/// Lists a creature's value of each of its species' traits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_traits(
    world: *const TfWorld,
    id: TfId,
    traits: *mut TfScore,
    capacity: usize,
    count: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let list = find(world, id)?.traits().map(Score::to_bits);
            give_list(list, traits, capacity, count)
        })
    }
}

/// Lists those whom a creature remembers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_acquaintances(
    world: *const TfWorld,
    id: TfId,
    acquaintances: *mut TfAcquaintance,
    capacity: usize,
    count: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let list = find(world, id)?
                .acquaintances()
                .map(|(id, trust)| TfAcquaintance { id: id.get(), trust: trust.to_bits() });
            give_list(list, acquaintances, capacity, count)
        })
    }
}

/// Lists the places that a creature remembers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tf_world_places(
    world: *const TfWorld,
    id: TfId,
    places: *mut TfPlace,
    capacity: usize,
    count: *mut usize,
) -> TfStatus {
    unsafe {
        read(world, |world| {
            let list = find(world, id)?.places().map(|(landmark, position)| {
                let (landmark, number) = landmark_parts(landmark);
                TfPlace { position: position.into(), landmark, number }
            });
            give_list(list, places, capacity, count)
        })
    }
}
