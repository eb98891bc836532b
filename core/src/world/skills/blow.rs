//! A game's say in each blow.

use core::any::Any;
use core::fmt;

use super::game::GameCode;
use crate::math::{Length, Score, Ticks, Vector};
use crate::world::creature::Creature;
use crate::world::effects;
use crate::world::ids::CreatureId;
use crate::world::store::{Pools, WorldView};

/// What a [`Blow`] is struck with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Weapon {
    /// A bite, or a player's attack at close quarters.
    Bite,
    /// A shot.
    Shot,
    /// A game's own step, with [`Effects::hurt`](super::Effects::hurt).
    Step,
}

/// A blow as the world would land it.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub(crate) victim: usize,
    pub(crate) by: CreatureId,
    pub(crate) weapon: Weapon,
    /// Where it comes from.
    pub(crate) source: Vector,
    pub(crate) damage: Score,
}

/// A blow that has found its mark, and has yet to do any harm. A [`Game`](super::Game)'s judge decides what it does.
///
/// ```
/// use tinyfauna_core::math::{Length, Score};
/// use tinyfauna_core::world::skill::{Blow, Game};
/// use tinyfauna_core::world::{Engine, World};
///
/// struct Hero {
///     armour: Score,
/// }
///
/// fn judge(blow: &mut Blow<'_>) {
///     if blow.victim().is_player() {
///         let armour = blow.game::<Hero>().map_or(Score::ZERO, |hero| hero.armour);
///         blow.set_damage(blow.damage() * armour.complement());
///         blow.knock_back(Length::from_pixels(12));
///     }
/// }
///
/// static GAME: Game = Game::new(&[], &[]).with_judge(judge);
///
/// let compiled = tinyfauna_core::authoring::Source::new("cave.toml", r#"
///     map.tiles = "..@O"
///     species.orc = { attacks = ["player"], damage = 0.5, senses.view = 360 }
///     spawn = [{ species = "orc", marker = "O" }]
/// "#).compile()?;
/// let scene = compiled.scene();
/// let mut world = World::with(scene, Engine::WHOLE.with_game(&GAME), 1, vec![0; scene.memory_words()])?;
/// while world.player(0).unwrap().health() == Score::ONE {
///     world.tick_game(&mut Hero { armour: Score::HALF }, &[], |_| {});
/// }
/// assert_eq!(world.player(0).unwrap().health(), Score::percent(75));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Blow<'a> {
    world: &'a WorldView<'a>,
    game: Option<&'a mut dyn Any>,
    impact: Impact,
    is_cancelled: bool,
    stun: Ticks,
    push: Vector,
}

impl<'a> Blow<'a> {
    /// Who is struck.
    pub fn victim(&self) -> Creature<'a> {
        Creature::in_a_tick(&self.world.creatures[self.impact.victim], self.world)
    }

    /// Who struck, unless that is an archer who has died since it fired.
    pub fn attacker(&self) -> Option<Creature<'a>> {
        let attacker = self.world.creatures.get(self.world.tables.layout.slot(self.impact.by))?;
        (attacker.id() == self.impact.by && attacker.is_taken())
            .then(|| Creature::in_a_tick(attacker, self.world))
    }

    /// With what.
    pub const fn weapon(&self) -> Weapon {
        self.impact.weapon
    }

    /// The health that it is to take. At first that is the attacker's `damage`, less the victim's `toughness`.
    pub const fn damage(&self) -> Score {
        self.impact.damage
    }

    /// Sets the health that it takes. The victim reacts even to a blow that takes none.
    pub const fn set_damage(&mut self, damage: Score) {
        self.impact.damage = damage;
    }

    /// Has it do no harm. The victim does not notice it, and there is no event.
    pub const fn cancel(&mut self) {
        self.is_cancelled = true;
    }

    /// [Stuns](crate::world::World::stun) the victim, for a minute at most.
    pub const fn stun(&mut self, time: Ticks) {
        self.stun = time;
    }

    /// [Pushes](crate::world::World::push) the victim away from the blow, by 255 pixels at most.
    pub fn knock_back(&mut self, distance: Length) {
        let (victim, source) = (self.victim(), self.impact.source);
        let ahead = self.attacker().map_or(victim.heading(), Creature::heading);
        let is_on_top = source.is_within(victim.position(), Length::from_pixels(1));
        let direction = if is_on_top { ahead } else { source.angle_to(victim.position()) };
        self.push = Vector::polar(direction, distance.clamp(Length::ZERO, Length::from_pixels(255)));
    }

    /// What the game has passed to [`tick_game`](crate::world::World::tick_game), if it is of this type.
    pub fn game<T: Any>(&mut self) -> Option<&mut T> {
        self.game.as_deref_mut()?.downcast_mut()
    }
}

impl fmt::Debug for Blow<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Blow").field("damage", &self.impact.damage).finish_non_exhaustive()
    }
}

/// Puts a blow to a game, and carries out its stun. A program with no game does not link this.
#[derive(Debug)]
pub struct Referee(pub(crate) fn(&dyn GameCode, &mut Pools<'_>, Impact) -> Option<Score>);

impl Referee {
    pub(super) const CODE: Self = Self(put_to_the_game);
}

/// It gives the damage, unless the blow is cancelled.
fn put_to_the_game(game: &dyn GameCode, pools: &mut Pools<'_>, impact: Impact) -> Option<Score> {
    let mut data = pools.game.take();
    let world = &pools.view();
    let blow = &mut Blow {
        world,
        game: data.as_deref_mut(),
        impact,
        is_cancelled: false,
        stun: Ticks::ZERO,
        push: Vector::ZERO,
    };
    game.judge(blow);
    let Blow { impact, is_cancelled, stun, push, .. } = *blow;
    pools.game = data;
    effects::stun(pools, impact.victim, stun, push);
    (!is_cancelled).then_some(impact.damage)
}
