//! The means of inherited traits over a whole run, and their plot.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Creature, FactorId, MAX_SPECIES, SpeciesId, World};

use crate::draw::text::text;
use crate::draw::{Area, Canvas, theme};
use crate::game::{Memory, Words};
use crate::view::{Sight, widgets};

const MAX_LINES: usize = 4;
/// When there are this many samples, every other one goes and the rest come half as often.
const SAMPLES: usize = 36;
const MAX_HALVINGS: u32 = 15;
/// The percent by which a weight of personality must vary within a species to be worth a plot.
const WIDE: u8 = 60;
/// The least range of a plot in percent, so that drift does not look like a trend.
const LEAST_RANGE: i32 = 12;

/// A trait of a species, or the weight that it gives a stimulus.
#[derive(Clone, Debug)]
struct Line {
    species: SpeciesId,
    factor: FactorId,
    /// In percent, from the oldest.
    means: [u8; SAMPLES],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Heredity {
    lines: heapless::Vec<Line, MAX_LINES>,
    samples: usize,
    halvings: u32,
    /// Calls of [`sample`](Self::sample) since one was kept.
    skipped: u32,
}

/// What an animal was born with, in percent.
#[inline(never)]
fn inherited(animal: Creature<'_>, factor: FactorId) -> Option<u8> {
    let level = match factor {
        FactorId::Trait(place) => animal.traits().nth(place.into()),
        FactorId::Stimulus(stimulus) => Some(animal.personality(stimulus)),
        _ => None,
    };
    level.map(Score::to_percent)
}

fn levels<M: Memory>(world: &World<M>, species: SpeciesId, factor: FactorId) -> impl Iterator<Item = u8> {
    let kin = world.creatures().filter(move |animal| animal.species() == species);
    kin.map_while(move |animal| inherited(animal, factor))
}

impl Heredity {
    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Picks what to plot: the traits that vary, and then the weights that vary widely.
    #[inline(never)]
    pub(super) fn choose<M: Memory>(&mut self, world: &World<M>, species_count: usize) {
        let all = || (1..=species_count as u8).map(SpeciesId::new);
        let traits = all().flat_map(|species| {
            let one = world.creatures().find(|animal| animal.species() == species);
            (0..one.map_or(0, |one| one.traits().count() as u8))
                .map(move |place| (species, FactorId::Trait(place), 1))
        });
        let weights = all().flat_map(|species| {
            Stimulus::STANDARD.map(|stimulus| (species, FactorId::Stimulus(stimulus), WIDE))
        });
        let varied = traits.chain(weights).filter(|&(species, factor, range)| {
            let (least, most) = levels(world, species, factor)
                .fold((u8::MAX, 0), |(least, most), level| (level.min(least), level.max(most)));
            most.saturating_sub(least) >= range
        });
        let lines = varied.map(|(species, factor, _)| Line { species, factor, means: [0; SAMPLES] });
        self.lines = lines.take(MAX_LINES).collect();
    }

    #[inline(never)]
    pub(super) fn sample<M: Memory>(&mut self, world: &World<M>) {
        if self.is_empty() {
            return;
        }
        self.skipped += 1;
        if self.skipped < 1 << self.halvings {
            return;
        }
        self.skipped = 0;
        if self.samples == SAMPLES {
            for line in &mut self.lines {
                (0..SAMPLES / 2).for_each(|index| line.means[index] = line.means[2 * index]);
            }
            self.samples = SAMPLES / 2;
            self.halvings = (self.halvings + 1).min(MAX_HALVINGS);
        }
        for line in &mut self.lines {
            let (sum, count) = levels(world, line.species, line.factor)
                .fold((0, 0), |(sum, count), level| (sum + u32::from(level), count + 1));
            let last = line.means[self.samples.saturating_sub(1)];
            line.means[self.samples] = (sum + count / 2).checked_div(count).map_or(last, |mean| mean as u8);
        }
        self.samples += 1;
    }

    /// Nothing at all while there is nothing to plot.
    pub(super) fn words(&self) -> impl Iterator<Item = u32> {
        let counters = [self.samples as u32, self.halvings, self.skipped];
        let lines = self.lines.iter().flat_map(|line| {
            let means = line.means[..self.samples].iter().map(|&mean| mean.into());
            [line.species.index() as u32, line.factor.index() as u32].into_iter().chain(means)
        });
        counters.into_iter().filter(|_| !self.is_empty()).chain(lines)
    }

    /// Reads all the words that are left.
    pub(super) fn read(&mut self, words: &mut Words<'_>) -> Option<()> {
        *self = Self::default();
        if words.is_empty() {
            return Some(());
        }
        self.samples = words.up_to(SAMPLES as u32)? as usize;
        self.halvings = words.up_to(MAX_HALVINGS)?;
        self.skipped = words.up_to(Words::MAX_TIMER)?;
        while self.is_empty() || !words.is_empty() {
            let species = SpeciesId::new(words.up_to(MAX_SPECIES as u32 - 1)? as u8);
            let factor = FactorId::from_index(words.up_to(255)? as usize)?;
            let mut means = [0; SAMPLES];
            for mean in &mut means[..self.samples] {
                *mean = words.up_to(100)? as u8;
            }
            self.lines.push(Line { species, factor, means }).ok()?;
        }
        Some(())
    }

    /// The lines take turns. Each is in its species' colour, over a dotted line at the level where it began.
    #[inline(never)]
    pub(super) fn draw<M: Memory>(
        &self,
        canvas: &mut Canvas<'_>,
        sight: &Sight<'_, M>,
        area: Area,
        turn: u32,
    ) {
        let Some(line) = self.lines.get(turn as usize % self.lines.len().max(1)) else { return };
        let means = &line.means[..self.samples];
        let (Some(&first), Some(&last)) = (means.first(), means.last()) else { return };
        let color = sight.setup.looks.species(line.species).coat.color();
        let name = widgets::spoken(&sight.setup.names.factor(line.species, line.factor));
        let heading = Area { left: area.left + 1, ..area };
        widgets::pair(canvas, heading, (&name, color), (&text!("{last}"), theme::GOLD));
        let room = area.height() - canvas.font().line - 3;

        let (least, most) =
            means.iter().fold((first, first), |(least, most), &mean| (mean.min(least), mean.max(most)));
        let range = i32::from(most - least).max(LEAST_RANGE);
        let floor = (i32::from(least) + i32::from(most) - range) / 2;
        let row = |mean: u8| area.bottom - 3 - (i32::from(mean) - floor) * room / range;
        canvas.line((area.left, row(first) + 1), (area.right - 1, row(first) + 1), 0x11, theme::MUTED);
        super::screen::trace(canvas, area, SAMPLES, &mut means.iter().map(|&mean| row(mean)), color);
    }
}
