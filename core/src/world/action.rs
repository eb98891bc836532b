use strum::{VariantArray, VariantNames};

/// What a creature is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Action {
    /// Wandering, or standing at its post.
    Roam,
    /// Pausing to look about.
    LookAround,
    /// Walking its route.
    Patrol,
    /// The moment of noticing a target.
    Notice,
    /// Walking closer to a target or a noise.
    Approach,
    /// Running at a target, and biting or shooting it.
    Attack,
    /// Backing off, or dodging a shot.
    KeepAway,
    /// Facing a threat from a safe distance.
    Watch,
    /// Running from a threat.
    Flee,
    /// Going to food, or looking for some.
    Forage,
    /// Eating.
    Eat,
    /// Going to its den, its range or its goal.
    GoHome,
    /// Sleeping.
    Rest,
    /// Following footprints.
    Track,
    /// Casting about for a lost target or trail.
    Search,
    /// Flying a pattern.
    Pattern,
    /// Holding its slot in a formation.
    Formation,
    /// Going back to its slot.
    Return,
    /// Being a player.
    Play,
    /// A game's own action. The creature goes to its [goal](super::World::set_goal), or stands.
    Custom1,
    /// A second action of a game's own.
    Custom2,
    /// A third action of a game's own.
    Custom3,
    /// A fourth action of a game's own.
    Custom4,
    /// A step of an order, or of a reaction of the scene's own, that no other action describes.
    /// [`Creature::reaction`](super::Creature::reaction) says which.
    Own,
    /// Stunned or knocked back by the game. It neither thinks nor takes input until that is over.
    Stunned,
    /// Lying with no health, until the game [revives](super::World::revive) it or ends its life.
    Downed,
}

impl Action {
    /// Every action, in the order of [`index`](Self::index).
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// Its name in scene files and traces, such as `look_around`.
    pub const fn name(self) -> &'static str {
        <Self as VariantNames>::VARIANTS[self.index()]
    }

    /// Its place in [`ALL`](Self::ALL).
    pub const fn index(self) -> usize {
        self as usize
    }
}
