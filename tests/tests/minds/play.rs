//! A run of one of the scenes in `cases`, with its events and its audit.

use std::path::PathBuf;

use rayon::prelude::*;
use tinyfauna::Script;
use tinyfauna::audit::{Auditor, Finding};
use tinyfauna_core::authoring::{Compiled, Source};
use tinyfauna_core::math::{Score, Vector};
use tinyfauna_core::world::{Creature, CreatureId, Event, Scene, World};
use tinyfauna_firmware::{Buttons, Session};

pub(super) const PLAYER: CreatureId = CreatureId::new(0);

pub(super) fn path(name: &str, ending: &str) -> PathBuf {
    PathBuf::from(format!("{}/cases/{name}.{ending}", env!("CARGO_MANIFEST_DIR")))
}

/// Checks a case with each of 20 seeds, and says which failed. Its audit must find nothing.
pub(super) fn each(name: &str, check: impl Fn(&mut Play<'_>) + Sync) {
    let input = std::fs::read_to_string(path(name, "txt")).unwrap_or_default();
    each_of(&Source::load(path(name, "toml")).unwrap(), &input, check);
}

pub(super) fn each_of(source: &Source, input: &str, check: impl Fn(&mut Play<'_>) + Sync) {
    let (compiled, script) = (source.compile().unwrap(), Script::parse("input", input).unwrap());
    let fails = |&seed: &u32| {
        let run = || {
            let mut play = Play::new(&compiled, &script, seed);
            check(&mut play);
            assert_eq!(play.findings, []);
        };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).is_err()
    };
    assert_eq!((1..=20).into_par_iter().filter(fails).collect::<Vec<u32>>(), [0; 0], "these seeds failed");
}

pub(super) struct Play<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) game: Session<Vec<u32>>,
    buttons: Box<dyn Iterator<Item = Buttons> + 'a>,
    auditor: Auditor,
    /// Each with its time in seconds.
    pub(super) events: Vec<(f64, Event)>,
    pub(super) findings: Vec<Finding>,
}

impl<'a> Play<'a> {
    pub(super) fn new(compiled: &'a Compiled, script: &'a Script, seed: u32) -> Self {
        let scene = compiled.scene();
        Self {
            scene,
            game: Session::new(scene, seed, vec![0; scene.memory_words()]).unwrap(),
            buttons: Box::new(script.buttons()),
            auditor: Auditor::new(scene),
            events: Vec::new(),
            findings: Vec::new(),
        }
    }

    pub(super) fn world(&self) -> &World<Vec<u32>> {
        self.game.world()
    }

    pub(super) fn now(&self) -> f64 {
        f64::from(self.game.now()) / 30.0
    }

    fn tick(&mut self) {
        let mut events = Vec::new();
        self.game.tick_with(self.buttons.next().unwrap(), |event| events.push(event));
        self.findings.extend(self.auditor.observe(self.game.world(), &events));
        let now = self.now();
        self.events.extend(events.into_iter().map(|event| (now, event)));
    }

    pub(super) fn run(&mut self, seconds: u32) {
        (0..seconds * 30).for_each(|_| self.tick());
    }

    /// Runs until something is so, which it must be within some seconds.
    #[track_caller]
    pub(super) fn until(&mut self, seconds: u32, is_so: impl Fn(&Self) -> bool) {
        let came = (0..seconds * 30).any(|_| {
            self.tick();
            is_so(self)
        });
        assert!(came, "not within {seconds} s");
    }

    /// Runs for some seconds, and gives for how many of them something was so.
    pub(super) fn time(&mut self, seconds: u32, is_so: impl Fn(&Self) -> bool) -> f64 {
        let ticks = (0..seconds * 30).filter(|_| {
            self.tick();
            is_so(self)
        });
        ticks.count() as f64 / 30.0
    }

    pub(super) fn all(&self, species: &str) -> impl Iterator<Item = Creature<'_>> {
        let species = self.scene.find_species(species).unwrap();
        self.world().creatures().filter(move |creature| creature.species() == species)
    }

    #[track_caller]
    pub(super) fn one(&self, species: &str) -> Creature<'_> {
        self.all(species).next().expect("none is alive")
    }

    pub(super) fn player(&self) -> Creature<'_> {
        self.world().player(0).unwrap()
    }

    pub(super) fn gap_to_player(&self, creature: Creature<'_>) -> f64 {
        distance(creature.position(), self.player().position())
    }

    /// The times of the events with a name.
    pub(super) fn times(&self, name: &str) -> Vec<f64> {
        self.events.iter().filter(|(_, event)| event.name() == name).map(|&(time, _)| time).collect()
    }

    pub(super) fn count(&self, name: &str) -> usize {
        self.times(name).len()
    }

    /// The time, the striker and the victim of each bite and hit.
    pub(super) fn blows(&self) -> impl Iterator<Item = (f64, CreatureId, CreatureId)> {
        self.events.iter().filter_map(|&(time, event)| match event {
            Event::Bit { creature, target, .. } | Event::Hit { creature, target, .. } => {
                Some((time, creature, target))
            }
            _ => None,
        })
    }
}

pub(super) fn distance(from: Vector, to: Vector) -> f64 {
    f64::from(from.distance(to).to_bits()) / 256.0
}

pub(super) fn share(score: Score) -> f64 {
    f64::from(score.to_bits()) / 32768.0
}
