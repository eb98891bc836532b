//! A world with a log of its events.

pub(crate) use tinyfauna_core::authoring::{Compiled, Source};
pub(crate) use tinyfauna_core::map::Tile;
pub(crate) use tinyfauna_core::math::{Length, Score, Vector};
pub(crate) use tinyfauna_core::mind::Stimulus;
pub(crate) use tinyfauna_core::world::{
    Action, Cause, Creature, CreatureId, Event, Gait, Input, SpeciesId, World,
};

pub(crate) const SEEDS: std::ops::Range<u32> = 0..20;
pub(crate) const PLAYER: CreatureId = CreatureId::new(0);

/// For a species whose needs would only get in the way.
pub(crate) const TIRELESS: &str = "life = { stamina = 0, awake = 0, heal = 0 }";

/// Compiles a map and the rest of a scene. Each species is spawned on its initial, where the map has it.
pub(crate) fn compile(map: &str, rest: &str) -> Compiled {
    let mut text = format!("map.tiles = '''\n{map}'''\n{}\n", rest.replace("TIRELESS", TIRELESS));
    for name in rest.lines().filter_map(|line| line.trim().strip_prefix("[species.")?.strip_suffix(']')) {
        let initial = &name[..1];
        if !name.contains('.') && map.contains(initial) && !rest.contains(&format!("marker = \"{initial}\""))
        {
            text += &format!("[[spawn]]\nspecies = \"{name}\"\nmarker = \"{initial}\"\n");
        }
    }
    Source::new("test.toml", text).compile().unwrap()
}

/// An open map with some characters on it.
pub(crate) fn field(width: usize, height: usize, marks: &[(char, usize, usize)]) -> String {
    let mut rows = vec![vec!['.'; width]; height];
    for &(mark, x, y) in marks {
        rows[y][x] = mark;
    }
    rows.iter().map(|row| row.iter().collect::<String>() + "\n").collect()
}

pub(crate) fn pixels(length: Length) -> f64 {
    f64::from(length.to_bits()) / 256.0
}

pub(crate) fn share(score: Score) -> f64 {
    f64::from(score.to_bits()) / 32768.0
}

pub(crate) fn distance(from: Vector, to: Vector) -> f64 {
    pixels(to.x - from.x).hypot(pixels(to.y - from.y))
}

pub(crate) fn save(world: &World<Vec<u32>>) -> Vec<u8> {
    let mut bytes = vec![0; world.snapshot_len()];
    assert_eq!(world.snapshot(&mut bytes), Ok(bytes.len()));
    bytes
}

#[derive(Clone)]
pub(crate) struct Sim {
    pub(crate) world: World<Vec<u32>>,
    pub(crate) events: Vec<Event>,
    pub(crate) input: Input,
    /// Another world of the scene. With one, each tick is also run in a copy of it, from a snapshot.
    pub(crate) spare: Option<World<Vec<u32>>>,
}

impl Sim {
    pub(crate) fn of(compiled: &Compiled, seed: u32) -> Self {
        let world = World::new(compiled.scene(), seed, vec![0; compiled.scene().memory_words()]).unwrap();
        Self { world, events: Vec::new(), input: Input::new(), spare: None }
    }

    pub(crate) fn new(map: &str, rest: &str) -> Self {
        Self::of(&compile(map, rest), 1)
    }

    pub(crate) fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let (mut copy, known) = (self.spare.clone(), self.events.len());
            copy.iter_mut().for_each(|copy| copy.restore(&save(&self.world)).map(drop).unwrap());
            self.world.tick_with(&[self.input], |event| self.events.push(event));
            if let Some(mut copy) = copy {
                let mut events = Vec::new();
                copy.tick_with(&[self.input], |event| events.push(event));
                let original = (&self.events[known..], self.world.hash());
                assert_eq!((&events[..], copy.hash()), original, "restored before tick {}", copy.now());
            }
        }
    }

    /// Runs with the player going one way, and then leaves it standing.
    pub(crate) fn walk(&mut self, x: i8, y: i8, ticks: u32) {
        self.input = self.input.towards(x, y);
        self.run(ticks);
        self.input = self.input.towards(0, 0);
    }

    /// How many ticks it takes for something to be so, if it is within a limit.
    pub(crate) fn until(&mut self, limit: u32, is_so: impl Fn(&Self) -> bool) -> Option<u32> {
        (1..=limit).find(|_| {
            self.run(1);
            is_so(self)
        })
    }

    /// The first creature's actions over some ticks, without repeats.
    pub(crate) fn story(&mut self, ticks: u32) -> Vec<Action> {
        let mut actions = self.sample(ticks, |sim| sim.first().action());
        actions.dedup();
        actions
    }

    pub(crate) fn sample<T>(&mut self, ticks: u32, read: impl Fn(&Self) -> T) -> Vec<T> {
        (0..ticks)
            .map(|_| {
                self.run(1);
                read(self)
            })
            .collect()
    }

    pub(crate) fn first(&self) -> Creature<'_> {
        self.nth(0)
    }

    pub(crate) fn nth(&self, index: usize) -> Creature<'_> {
        self.world.creatures().nth(index).unwrap()
    }

    pub(crate) fn player(&self) -> Creature<'_> {
        self.world.player(0).unwrap()
    }

    /// From the first creature to the player.
    pub(crate) fn gap(&self) -> f64 {
        distance(self.first().position(), self.player().position())
    }

    pub(crate) fn count(&self, name: &str) -> usize {
        self.events.iter().filter(|event| event.name() == name).count()
    }

    pub(crate) fn feel(&mut self, stimulus: Stimulus, percent: u8) {
        self.world.set_stimulus(self.first().id(), stimulus, Score::percent(percent)).unwrap();
    }
}
