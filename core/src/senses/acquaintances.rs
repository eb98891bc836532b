use bytemuck::{Pod, Zeroable};

use crate::math::Score;

/// One remembered individual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Acquaintance {
    pub(crate) who: u32,
    /// How far the trust is above one half, in the bits of a score. With none, the entry is free.
    pub(crate) liking: i32,
}

impl Acquaintance {
    const FREE: Self = Self { who: 0, liking: 0 };

    pub(crate) fn new(who: u32, trust: Score) -> Self {
        Self { who, liking: trust.bits() as i32 - Score::HALF.bits() as i32 }
    }

    pub(crate) fn trust(self) -> Score {
        Score::clamped(Score::HALF.bits().saturating_add_signed(self.liking))
    }
}

/// Acquaintances in entries that are kept elsewhere.
pub(crate) struct KnownCreatures<S>(pub(crate) S);

impl<'a> KnownCreatures<&'a [Acquaintance]> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, Score)> + use<'a> {
        self.0.iter().filter(|entry| entry.liking != 0).map(|entry| (entry.who, entry.trust()))
    }

    pub(crate) fn trust(&self, who: u32) -> Score {
        self.iter().find(|&(known, _)| known == who).map_or(Score::HALF, |(_, trust)| trust)
    }
}

impl KnownCreatures<&mut [Acquaintance]> {
    pub(crate) fn set(&mut self, who: u32, trust: Score) {
        self.set_sparing(who, trust, |_| false);
    }

    /// The same, but one whom it likes and who `is_dear` makes room only for another who is.
    pub(crate) fn set_sparing(&mut self, who: u32, trust: Score, is_dear: impl Fn(u32) -> bool) {
        let is_known = |entry: &Acquaintance| entry.liking != 0 && entry.who == who;
        let may_go = |entry: &&mut Acquaintance| entry.liking <= 0 || !is_dear(entry.who) || is_dear(who);
        let entries = self.0.iter_mut().filter(may_go);
        let weakest = entries.min_by_key(|entry| (!is_known(entry), entry.liking.unsigned_abs()));
        if let Some(entry) = weakest.filter(|entry| is_known(entry) || trust != Score::HALF) {
            *entry = if trust == Score::HALF { Acquaintance::FREE } else { Acquaintance::new(who, trust) };
        }
    }

    pub(crate) fn fade(&mut self, amount: Score) {
        let amount = amount.bits() as i32;
        for entry in self.0.iter_mut() {
            entry.liking -= entry.liking.clamp(-amount, amount);
            if entry.liking == 0 {
                *entry = Acquaintance::FREE;
            }
        }
    }
}

/// Up to `N` individuals that a creature remembers, each with how far it trusts them.
///
/// A stranger's trust is one half. When there is no room, whoever it feels least about is forgotten.
///
/// ```
/// use tinyfauna_core::{math::Score, senses::Acquaintances};
///
/// let (mut dog, child, postman) = (Acquaintances::<4>::new(), 1, 2);
/// (0..3).for_each(|_| dog.raise(child, Score::percent(12)));
/// dog.lower(postman, Score::percent(40));
/// assert_eq!((dog.trust(child).to_percent(), dog.trust(postman).to_percent()), (86, 10));
///
/// dog.fade(Score::percent(38));
/// assert_eq!(dog.iter().map(|(who, _)| who).collect::<Vec<_>>(), [postman]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Acquaintances<const N: usize>(
    #[cfg_attr(feature = "serde", serde(with = "crate::saving::array"))] [Acquaintance; N],
);

impl<const N: usize> Acquaintances<N> {
    /// Everyone is a stranger.
    pub const fn new() -> Self {
        Self([Acquaintance::FREE; N])
    }

    /// How far it trusts someone, by a number of your choice.
    pub fn trust(&self, who: u32) -> Score {
        KnownCreatures(&self.0[..]).trust(who)
    }

    /// Everyone whom it remembers, with the trust in them.
    pub fn iter(&self) -> impl Iterator<Item = (u32, Score)> + '_ {
        KnownCreatures(&self.0[..]).iter()
    }

    /// Trusts someone more, as after a meal from them.
    pub fn raise(&mut self, who: u32, amount: Score) {
        let trust = self.trust(who) + amount;
        KnownCreatures(&mut self.0[..]).set(who, trust);
    }

    /// Trusts someone less, as after a wound from them.
    pub fn lower(&mut self, who: u32, amount: Score) {
        let trust = self.trust(who) - amount;
        KnownCreatures(&mut self.0[..]).set(who, trust);
    }

    /// Brings every trust nearer to one half. Whoever reaches it is forgotten.
    pub fn fade(&mut self, amount: Score) {
        KnownCreatures(&mut self.0[..]).fade(amount);
    }
}

impl<const N: usize> Default for Acquaintances<N> {
    fn default() -> Self {
        Self::new()
    }
}
