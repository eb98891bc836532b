//! Random scenes that are valid, with many values at the ends of their ranges.

use std::fmt::Write;

use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::{Random, below};

use super::meddling::pick;

const NAMES: [&str; 5] = ["player", "wolf", "deer", "bee", "boar"];
const STIMULI: [&str; 7] = ["health", "hunger", "fatigue", "fear", "aggression", "caution", "custom1"];
const REACTIONS: [&str; 10] =
    ["attack", "flee", "eat", "rest", "roam", "track", "custom1", "custom2", "custom3", "custom4"];
const CURVES: [&str; 7] = [
    "curve = 'linear'",
    "curve = 'power'",
    "curve = 'logistic'",
    "curve = 'logit'",
    "curve = 'bell'",
    "points = [[0, 1], [0.001, 0], [1, 0.5]]",
    "curve = 'power', falling = true, from = 0.2",
];
const STEPS: [&str; 10] = [
    "move 0.02",
    "move 1",
    "move 60",
    "turn 3600 in 0.02",
    "turn -3600",
    "turn 90 in 0.5",
    "wait 0.2",
    "aim",
    "fire",
    "fire",
];

pub(super) struct Writer {
    pub(super) random: Random,
    text: String,
    pub(super) species: &'static [&'static str],
    classic: Vec<String>,
}

/// A random scene, and the names of its species that chase in the classic way.
///
/// # Panics
///
/// If the reader refuses the scene before its numbers are varied.
pub fn any_scene(seed: u32) -> (Source, Vec<String>) {
    let mut random = Random::new(seed).stream(1);
    let species = &NAMES[..2 + usize::from(below(&mut random, 4))];
    let mut writer = Writer { random, text: String::new(), species, classic: Vec::new() };
    let open = writer.map();
    writer.rest(&open);
    let mut source = Source::new("random.toml", &writer.text);
    vary(&mut source, &mut writer.random);
    (source, writer.classic)
}

/// Changes some of the numbers that the reader offers for tuning, where it accepts the change.
fn vary(source: &mut Source, random: &mut Random) {
    let compiled = source.compile().unwrap_or_else(|error| panic!("{error}\n{}", source.text()));
    let (numbers, weights): (Vec<_>, Vec<_>) = compiled
        .tunables()
        .iter()
        .partition(|one| !one.key().contains(".reactions.") && !one.key().contains(".personality."));
    for round in 0..pick(random, &[0, 8, 24, 48]) {
        let tunable = pick(random, if round % 4 == 3 { &weights } else { &numbers });
        let (least, most) = tunable.range().into_inner();
        let value = least + (most - least) * pick(random, &[0.0, 0.0, 0.0001, 0.002, 0.1, 0.5, 1.0, 1.0]);
        let mut changed = source.clone();
        let value = if tunable.is_whole() { value.round() } else { value };
        changed.set(tunable.key(), &value.to_string()).unwrap_or_else(|error| panic!("{error}"));
        if changed.compile().is_ok() {
            *source = changed;
        }
    }
}

impl Writer {
    pub(super) fn line(&mut self, line: impl std::fmt::Display) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    fn one_in(&mut self, times: u16) -> bool {
        below(&mut self.random, times) == 0
    }

    pub(super) fn sometimes(&mut self, times: u16, line: impl std::fmt::Display) {
        if self.one_in(times) {
            self.line(line);
        }
    }

    /// `key = one of the values`
    pub(super) fn choose(&mut self, key: &str, values: &[&'static str]) -> &'static str {
        let value = pick(&mut self.random, values);
        self.line(format_args!("{key} = {value}"));
        value
    }

    pub(super) fn some(&mut self, times: u16, names: &[&'static str]) -> Vec<&'static str> {
        names.iter().copied().filter(|_| self.one_in(times)).collect()
    }

    /// Writes the map, and returns the tiles that are open to all.
    fn map(&mut self) -> Vec<[u16; 2]> {
        let sizes =
            [(1, 1), (2, 9), (6, 6), (12, 9), (12, 9), (20, 16), (20, 16), (33, 21), (1024, 2), (1, 1024)];
        let (width, height) = pick(&mut self.random, &sizes);
        let symbols =
            pick(&mut self.random, &["....,", "........,,#~*", "....,,##+~:", "..#", "........#:T"]);
        let (mut rows, mut open) = (String::new(), Vec::new());
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let is_last = (x + 1, y + 1) == (width, height);
            let symbol = if is_last { '.' } else { pick(&mut self.random, symbols.as_bytes()).into() };
            open.extend(".,~*".contains(symbol).then_some([x, y]));
            rows.extend([symbol].into_iter().chain((x + 1 == width).then_some('\n')));
        }
        self.line(format_args!("[map]\ntiles = '''\n{rows}'''\n[terrain.sand]\nsymbol = ':'"));
        let (is_solid, species) = (self.one_in(2), self.some(2, self.species));
        self.line(format_args!(
            "solid = {is_solid}\n{} = {species:?}",
            if is_solid { "crossed_by" } else { "closed_to" }
        ));
        self.line("[terrain.grass]");
        self.choose("speed", &["0.05", "1", "1"]);
        self.choose("cover", &["0", "0", "1"]);
        self.choose("food", &["1", "30", "2000"]);
        open
    }

    fn rest(&mut self, open: &[[u16; 2]]) {
        let steps: Vec<_> = (0..below(&mut self.random, 6)).map(|_| pick(&mut self.random, &STEPS)).collect();
        self.line(format_args!("[patterns.own]\nsteps = {:?}", [&steps[..], &["move 0.1"]].concat()));
        let nodes: Vec<_> = (0..=below(&mut self.random, 4)).map(|_| pick(&mut self.random, open)).collect();
        self.line(format_args!("[routes.round]\nnodes = {nodes:?}"));
        self.choose("radius", &["0", "20", "256"]);
        self.choose("closed", &["true", "false"]);
        self.line("[limits]");
        self.choose("shots", &["0", "1", "48", "48"]);
        self.choose("baits", &["0", "1", "16"]);
        self.choose("search", &["16", "128", "1024"]);

        let has_lives = self.one_in(2);
        if has_lives {
            self.surroundings();
        }
        self.line("[player]");
        self.sometimes(4, "revivable = true");
        self.body();
        for &name in &self.species[1..] {
            self.line(format_args!("[species.{name}]"));
            self.body();
            self.mind(name);
            if has_lives {
                self.life();
            }
        }
        for (index, &name) in self.species.iter().enumerate() {
            self.line(format_args!("[[spawn]]\nspecies = '{name}'"));
            self.choose(
                "count",
                if index == 0 { &["0", "1", "1", "4"] } else { &["0", "1", "3", "6", "14"] },
            );
            let at = pick(&mut self.random, open);
            self.sometimes(3, format_args!("at = {at:?}"));
            if index > 0 && self.one_in(4) {
                self.choose("route = 'round'\nhurry", &["true", "false"]);
            }
        }
    }

    fn body(&mut self) {
        self.choose("radius", &["1", "4", "7"]);
        self.sometimes(6, "walk = 450\nrun = 450");
        self.sometimes(7, "flies = true");
        self.sometimes(7, "facing = 270");
        self.sometimes(2, "prints.spacing = 8");
        self.sometimes(4, "shots.every = 0.3");
        self.sometimes(2, "damage = 0.4");
        self.sometimes(4, "stimuli = { health = [0.01, 1], hunger = [0, 1], fatigue = [0, 1] }");
    }

    fn mind(&mut self, name: &str) {
        let menu = [self.some(4, self.species), self.some(2, &["grass"])].concat();
        self.line(format_args!("eats = {menu:?}"));
        for (relation, times) in [("attacks", 3), ("fears", 5), ("herds", 3)] {
            let species = self.some(times, self.species);
            self.line(format_args!("{relation} = {species:?}"));
        }
        self.choose("think", &["1", "2", "4", "8"]);
        if self.choose("chase", &["'smooth'", "'smooth'", "'lead'", "'classic'"]) == "'classic'" {
            self.classic.push(name.into());
        }
        self.choose("roam", &["'wander'", "'wander'", "'wander'", "'still'", "'formation'", "'patterns'"]);
        self.sometimes(4, "patterns.use = ['own', 'dive', 'circle']\npatterns.every = 1\npatterns.dodge = 1");
        self.sometimes(3, "life.breed = 1\nlife.mature = 0\nlife.lifespan = 8");
        if self.one_in(3) {
            self.line("home.range = 60");
            self.choose("home.den", &["true", "false"]);
            self.choose("home.guards", &["true", "false"]);
        }
        for reaction in self.some(5, &REACTIONS) {
            self.choose(&format!("reactions.{reaction}.scale"), &["0", "0.5", "1"]);
            for stimulus in self.some(3, &STIMULI) {
                let part =
                    pick(&mut self.random, &["veto = true", "weight = 0", "weight = 0.001", "weight = 1"]);
                let curve = pick(&mut self.random, &CURVES);
                self.line(format_args!("reactions.{reaction}.{stimulus} = {{ {part}, {curve} }}"));
            }
        }
    }
}
