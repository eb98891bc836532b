/// What a creature is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

impl Action {
    /// Every action, in the order of [`index`](Self::index).
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::Roam, Self::LookAround, Self::Patrol, Self::Notice, Self::Approach, Self::Attack,
        Self::KeepAway, Self::Watch, Self::Flee, Self::Forage, Self::Eat, Self::GoHome, Self::Rest,
        Self::Track, Self::Search, Self::Pattern, Self::Formation, Self::Return, Self::Play,
        Self::Custom1, Self::Custom2, Self::Custom3, Self::Custom4,
    ];

    /// Its name in scene files and traces, such as `look_around`.
    pub const fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; Action::ALL.len()] = [
            "roam", "look_around", "patrol", "notice", "approach", "attack",
            "keep_away", "watch", "flee", "forage", "eat", "go_home", "rest",
            "track", "search", "pattern", "formation", "return", "play",
            "custom1", "custom2", "custom3", "custom4",
        ];
        NAMES[self.index()]
    }

    /// Its place in [`ALL`](Self::ALL).
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// Something that a species has a reaction for. Each leads to one or more actions.
/// Compiled scenes store these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    Attack = 0,
    Flee = 1,
    Eat = 2,
    Rest = 3,
    Track = 4,
    Roam = 5,
    Custom1 = 6,
    Custom2 = 7,
    Custom3 = 8,
    Custom4 = 9,
}

impl Drive {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 10] = [
        Self::Attack, Self::Flee, Self::Eat, Self::Rest, Self::Track, Self::Roam,
        Self::Custom1, Self::Custom2, Self::Custom3, Self::Custom4,
    ];

    /// The action that stands for it in scene files and explanations.
    pub(crate) const fn action(self) -> Action {
        match self {
            Self::Attack => Action::Attack,
            Self::Flee => Action::Flee,
            Self::Eat => Action::Eat,
            Self::Rest => Action::Rest,
            Self::Track => Action::Track,
            Self::Roam => Action::Roam,
            Self::Custom1 => Action::Custom1,
            Self::Custom2 => Action::Custom2,
            Self::Custom3 => Action::Custom3,
            Self::Custom4 => Action::Custom4,
        }
    }
}
