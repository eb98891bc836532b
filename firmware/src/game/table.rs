//! Typed reading of a scene's `[game]` table.

use core::ops::RangeInclusive;

use tinyfauna_core::world::{Scene, Setting, Value};

use super::{Problem, same_name};

#[derive(Clone, Copy)]
pub(crate) struct Table<'a>(pub(crate) Scene<'a>);

impl<'a> Table<'a> {
    /// The line of a key, or else of the mode, which is why the key matters.
    #[inline(never)]
    pub(crate) fn line(self, key: &str) -> Option<u32> {
        self.all(key).chain(self.all("mode")).next().map(|setting| setting.line())
    }

    /// Each text under a key, with its line.
    pub(crate) fn texts(self, key: &str) -> impl Iterator<Item = Result<(&'a str, Option<u32>), Problem>> {
        self.all(key).map(|setting| Ok((Self::text_of(setting)?, Some(setting.line()))))
    }

    #[inline(never)]
    pub(crate) fn text_of(setting: Setting<'a>) -> Result<&'a str, Problem> {
        match setting.value() {
            Value::Text(text) => Ok(text),
            _ => Err(Problem::new(
                Some(setting.line()),
                format_args!("`{}` must be text in quotes", setting.key()),
            )
            .locally()),
        }
    }

    #[inline(never)]
    pub(crate) fn text(self, key: &str, default: &'a str) -> Result<&'a str, Problem> {
        self.single(key)?;
        self.texts(key).next().map_or(Ok(default), |text| Ok(text?.0))
    }

    #[inline(never)]
    pub(crate) fn whole(self, key: &str, range: RangeInclusive<u32>, default: u32) -> Result<u32, Problem> {
        self.single(key)?.map_or(Ok(default), |setting| Self::whole_of(setting, range))
    }

    #[inline(never)]
    pub(crate) fn whole_of(setting: Setting<'_>, range: RangeInclusive<u32>) -> Result<u32, Problem> {
        match setting.value() {
            Value::Thousandths(number) if number % 1000 == 0 && range.contains(&((number / 1000) as u32)) => {
                Ok((number / 1000) as u32)
            }
            _ => {
                let (key, (low, high)) = (setting.key(), range.into_inner());
                let message = format_args!("`{key}` must be a whole number from {low} to {high}");
                Err(Problem::new(Some(setting.line()), message).locally())
            }
        }
    }

    #[inline(never)]
    pub(crate) fn has_player(self) -> bool {
        self.0.species().next().is_some_and(|player| player.limit() > 0)
    }

    /// The most creatures that there can be, and at least one.
    #[inline(never)]
    pub(crate) fn room(self) -> usize {
        self.0.species().map(|species| species.limit() as usize).sum::<usize>().max(1)
    }

    /// For the modes that are played as someone.
    pub(crate) fn require_player(self) -> Result<(), Problem> {
        if self.has_player() {
            return Ok(());
        }
        Err(Problem::new(self.line("mode"), "this mode needs a player").with_help("put an `@` on the map"))
    }

    fn all(self, key: &str) -> impl Iterator<Item = Setting<'a>> {
        self.0.settings().filter(move |setting| same_name(setting.key(), key))
    }

    #[inline(never)]
    fn single(self, key: &str) -> Result<Option<Setting<'a>>, Problem> {
        let mut all = self.all(key);
        match (all.next(), all.next()) {
            (first, None) => Ok(first),
            (_, Some(more)) => Err(Problem::new(Some(more.line()), format_args!("`{key}` takes one value"))),
        }
    }
}
