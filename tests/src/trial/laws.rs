//! What holds in every world, whatever its scene and inputs.

use std::collections::HashMap;
use std::iter;

use tinyfauna_core::map::{Grid, Tile};
use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Creature, CreatureId, Scene, SpeciesId, World};

#[derive(Debug)]
struct Bounds {
    id: SpeciesId,
    limit: u32,
    /// In its usual form, and then in each state.
    radii: Vec<Length>,
    /// The longest step in a tick, in the bits of a `Length`.
    step: f64,
}

/// Checks a world, tick after tick.
#[derive(Debug)]
pub struct Laws {
    species: Vec<Bounds>,
    before: HashMap<CreatureId, (Vector, usize)>,
}

impl Laws {
    /// The laws of a scene in which the species that `is_classic` picks may chase an axis at a time, which
    /// is √2 times as fast on a diagonal.
    pub fn new(scene: Scene<'_>, is_classic: impl Fn(&str) -> bool) -> Self {
        let species = scene.species().map(|species| {
            let diagonal = if is_classic(species.name()) { 2f64.sqrt() } else { 1.0 };
            let forms = || iter::once(species).chain(species.states().map(|state| state.species()));
            let run = forms().map(|form| form.run_speed().to_bits()).max().unwrap_or(0);
            let (step, radii) = (f64::from(run) * diagonal * 1.0002 + 2.0, forms().map(|form| form.radius()));
            Bounds { id: species.id(), limit: species.limit(), radii: radii.collect(), step }
        });
        Self { species: species.collect(), before: HashMap::new() }
    }

    /// Notes where everyone is, so that the next [`check`](Self::check) holds them to their speeds.
    pub fn mark<M: AsRef<[u32]>>(&mut self, world: &World<M>) {
        self.mark_animals(world);
        self.note(world.players());
    }

    /// The same for a game, which may put its player back at the start.
    pub fn mark_animals<M: AsRef<[u32]>>(&mut self, world: &World<M>) {
        self.note(world.creatures());
    }

    /// One that is stunned may be pushed faster than it can run.
    fn note<'a>(&mut self, bodies: impl Iterator<Item = Creature<'a>>) {
        let own_paces = bodies.filter(|one| one.action() != Action::Stunned);
        self.before.extend(own_paces.map(|one| (one.id(), (one.position(), form(one)))));
    }

    /// # Panics
    ///
    /// If anyone is in a wall or has gone too fast, or anything is out of range or over its limit.
    pub fn check<M: AsRef<[u32]>>(&mut self, world: &World<M>) {
        let now = world.now();
        let mut living = vec![0; self.species.len()];
        for one in world.creatures().chain(world.players()) {
            let (id, bounds) = (one.id(), &self.species[one.species().index()]);
            let radius = bounds.radii[form(one)];
            assert!(fits(world, one, radius), "tick {now}: {id} is in a wall at {:?}", one.position());
            if let Some((before, was)) = self.before.remove(&id) {
                let step = one.position() - before;
                let step = f64::from(step.x.to_bits()).hypot(step.y.to_bits().into());
                // A body that a state makes larger is moved out of the walls.
                let growth = (radius - bounds.radii[was]).to_bits();
                let shift = if growth > 0 { f64::from(growth + 1) * 2f64.sqrt() } else { 0.0 };
                assert!(
                    step <= bounds.step + shift,
                    "tick {now}: {id} went {step} in {:?}: {bounds:?}",
                    one.action()
                );
            }
            let mut stimuli = (0..).map_while(Stimulus::from_index);
            assert!(stimuli.all(|stimulus| one.stimulus(stimulus) <= Score::ONE), "tick {now}: {one:?}");
            assert!(
                one.is_player() || one.is_downed() == (one.health() == Score::ZERO),
                "tick {now}: {one:?}"
            );
            assert_eq!(world.creature(id).map(Creature::position), Some(one.position()), "tick {now}: {id}");
            living[one.species().index()] += u32::from(one.health() > Score::ZERO);
        }
        self.before.clear();
        for (bounds, living) in self.species.iter().zip(living) {
            assert!(living <= bounds.limit, "tick {now}: {living} are alive: {bounds:?}");
            assert_eq!(world.population(bounds.id), living, "tick {now}: {bounds:?}");
        }
        assert!(
            world.prints().all(|print| print.freshness() > Score::ZERO),
            "tick {now}: a print outlived its time"
        );
    }
}

fn form(one: Creature<'_>) -> usize {
    one.state().map_or(0, |state| state.index() + 1)
}

fn fits<M: AsRef<[u32]>>(world: &World<M>, one: Creature<'_>, radius: Length) -> bool {
    let (grid, (width, height)) = (world.grid(one.species()), world.size());
    let mut corners =
        [-radius, radius].into_iter().flat_map(|x| [-radius, radius].map(|y| Vector::new(x, y)));
    corners.all(|corner| {
        Tile::at(one.position() + corner)
            .is_some_and(|tile| tile.x < width && tile.y < height && grid.is_open(tile))
    })
}
