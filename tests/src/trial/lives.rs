//! Random needs, traits, steps, states, days, items, memory and calls, for a random scene.

use tinyfauna_core::math::below;

use super::meddling::pick;
use super::scenes::Writer;

const BEINGS: [&str; 12] = [
    "player",
    "wolf",
    "prey",
    "threat",
    "attacker",
    "leader",
    "parent",
    "young",
    "ally",
    "friend",
    "caller",
    "attacker of ally",
];
const PLACES: [&str; 8] = ["home", "grass", "water", "nut", "howl", "food", "cover", "danger"];
const AT_BEINGS: [&str; 5] = ["attack", "strike", "stalk", "surround", "follow"];
const AT_ANYTHING: [&str; 7] = ["go", "run", "avoid", "flee", "face", "search", "call howl"];
const BY_THEMSELVES: [&str; 14] = [
    "eat",
    "eat nut",
    "take nut",
    "drop",
    "hide",
    "wait 0.2",
    "sleep 1",
    "wander 1",
    "fly own",
    "call howl",
    "raise thirst 0.5",
    "lower thirst",
    "become odd",
    "become normal",
];
const FACTORS: [&str; 10] =
    ["thirst", "bold", "light", "age", "allies", "threats", "cargo", "distance", "target_health", "trust"];

impl Writer {
    /// The tables that species with lives of their own refer to.
    pub(super) fn surroundings(&mut self) {
        self.choose("[time]\nday", &["2", "8", "86400"]);
        self.choose("[items.nut]\nportions", &["1", "3", "1000"]);
        self.sometimes(2, "rots = 2");
        self.sometimes(2, "from = ['grass']");
        let listeners = [&self.some(2, &self.species[2..])[..], &["wolf"]].concat();
        self.line(format_args!("[calls.howl]\nheeded_by = {listeners:?}"));
        self.choose("[[spawn]]\nitem = 'nut'\ncount", &["1", "4"]);
    }

    /// Ends a species' table with a life of its own.
    pub(super) fn life(&mut self) {
        self.choose("needs.thirst", &["{}", "{ rises = 3, kills = 4 }", "{ rises = 2000 }"]);
        self.choose("traits.bold", &["0", "[0, 1]"]);
        self.sometimes(2, "life.carcass = 3");
        self.sometimes(2, "obeys = true");
        self.sometimes(3, "revivable = true");
        self.sometimes(3, "tagged = true");
        self.sometimes(3, "windup = 0.3");
        self.sometimes(4, "reactions.attack.do = ['run prey 30', 'strike prey', 'avoid prey 40']");
        self.sometimes(2, "memory = { individuals = 2, places = 2, lasts = 6 }");
        self.choose("states.odd", &["{ lasts = 1, walk = 0 }", "{ fears = ['wolf'], think = 8 }"]);
        let factor = pick(&mut self.random, &FACTORS[..7]);
        self.line(format_args!("states.keen = {{ when.{factor}.above = 0.5, zones.green = 200 }}"));
        for name in ["one", "two", "three"] {
            let steps: Vec<_> = (0..=below(&mut self.random, 3)).map(|_| self.step()).collect();
            self.line(format_args!("reactions.{name}.do = {steps:?}"));
            self.sometimes(3, format_args!("reactions.{name}.urgent = true"));
            self.sometimes(3, format_args!("reactions.{name}.every = 1"));
            for factor in self.some(6, &FACTORS) {
                self.choose(
                    &format!("reactions.{name}.{factor}"),
                    &["{ veto = true }", "{ falling = true }"],
                );
            }
        }
    }

    fn step(&mut self) -> String {
        let (verbs, targets): (&[&str], &[&str]) = match below(&mut self.random, 5) {
            0 => (&AT_BEINGS, &BEINGS),
            1 => (&AT_ANYTHING, &BEINGS),
            2 => (&AT_ANYTHING, &PLACES),
            _ => return pick(&mut self.random, &BY_THEMSELVES).into(),
        };
        format!("{} {}", pick(&mut self.random, verbs), pick(&mut self.random, targets))
    }
}
