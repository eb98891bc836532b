use crate::world::action::Action;
use crate::world::ids::ReactionId;

/// A built-in reaction. Its number is its [`ReactionId`], which compiled scenes store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
pub(crate) enum Role {
    Attack,
    Flee,
    Eat,
    Rest,
    Track,
    Roam,
    Custom1,
    Custom2,
    Custom3,
    Custom4,
    Approach,
    KeepAway,
    Watch,
    Notice,
    Dodge,
    Formation,
    Obey,
}

impl Role {
    /// The number of a species' first reaction of its own.
    pub(crate) const FIRST_OWN: u8 = Self::Obey as u8 + 1;

    #[inline]
    pub(crate) const fn of(reaction: ReactionId) -> Option<Self> {
        Self::from_repr(reaction.index())
    }

    /// Whether a scene states it under `reflexes`.
    pub(crate) const fn is_reflex(self) -> bool {
        matches!(self, Self::Notice | Self::Dodge | Self::Formation | Self::Obey)
    }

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
            Self::Approach => Action::Approach,
            Self::KeepAway | Self::Dodge => Action::KeepAway,
            Self::Watch => Action::Watch,
            Self::Notice => Action::Notice,
            Self::Formation => Action::Formation,
            Self::Obey => Action::Own,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Dodge => "dodge",
            Self::Obey => "obey",
            _ => self.action().name(),
        }
    }
}

impl ReactionId {
    /// The action that stands for it in explanations. That of an order, or of a species' own reaction, is
    /// [`Action::Own`].
    pub const fn action(self) -> Action {
        match Role::of(self) {
            Some(role) => role.action(),
            None => Action::Own,
        }
    }

    /// Whether it is `notice`, `dodge`, `formation` or `obey`. A scene states these under `reflexes`, and may
    /// use their names for reactions of its own.
    pub fn is_reflex(self) -> bool {
        Role::of(self).is_some_and(Role::is_reflex)
    }
}

/// A built-in reaction has no id that a game could name, so it is recognised by its [action](ReactionId::action).
impl PartialEq<Action> for ReactionId {
    fn eq(&self, action: &Action) -> bool {
        self.action() == *action
    }
}
