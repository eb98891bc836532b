//! Notices when a species stays at its population limit, so that the limit is not taken for a result.

use tinyfauna_core::world::SpeciesId;
use toml_edit::Key;

use crate::scene::{Game, SceneFile};

/// How long each species that breeds has had no room for young, over one run or many.
#[derive(Clone, Debug)]
pub(crate) struct Ceilings {
    ticks: u64,
    species: Vec<Ceiling>,
}

#[derive(Clone, Debug)]
struct Ceiling {
    species: SpeciesId,
    limit: u32,
    ticks_full: u64,
}

impl Ceilings {
    pub(crate) fn new(scene: &SceneFile) -> Self {
        let breeders = scene.scene().species().filter(|one| one.breeds() && one.limit() > 0);
        let species = breeders.map(|one| Ceiling { species: one.id(), limit: one.limit(), ticks_full: 0 });
        Self { ticks: 0, species: species.collect() }
    }

    /// Counts the tick that `game` has just made.
    pub(crate) fn count(&mut self, game: &Game) {
        self.ticks += 1;
        for ceiling in &mut self.species {
            ceiling.ticks_full += u64::from(game.world().population(ceiling.species) >= ceiling.limit);
        }
    }

    /// Adds another run of the same scene.
    pub(crate) fn add(&mut self, other: &Self) {
        self.ticks += other.ticks;
        for (sum, more) in self.species.iter_mut().zip(&other.species) {
            sum.ticks_full += more.ticks_full;
        }
    }

    /// The share of the time in which a species' limit stopped its births.
    pub(crate) fn share(&self, species: SpeciesId) -> f64 {
        let ceiling = self.species.iter().find(|ceiling| ceiling.species == species);
        ceiling.map_or(0.0, |ceiling| ceiling.ticks_full as f64 / self.ticks.max(1) as f64)
    }

    /// A sentence for each species that its limit held down.
    pub(crate) fn sentences(&self, scene: &SceneFile) -> impl Iterator<Item = String> {
        self.species.iter().filter(|ceiling| ceiling.ticks_full > 0).map(|ceiling| {
            let (name, limit) = (scene.species_name(ceiling.species), ceiling.limit);
            let percent = match self.share(ceiling.species) * 100.0 {
                percent if percent < 1.0 => "under 1".into(),
                percent => format!("{percent:.0}"),
            };
            format!(
                "`limits.population.{}` held {name} at {limit} for {percent}% of the time, when none could be born.",
                Key::new(name).display_repr()
            )
        })
    }
}
