//! Reads a quest's keys into a plan, and refuses one that could not be played.

use tinyfauna_core::math::TICKS_PER_SECOND;
use tinyfauna_core::world::{ItemId, MAX_TERRAINS, Scene, Setting, TerrainId, Value};

use super::clause::{Caption, Clause, Role, Sort, Verb};
use super::place::Patch;
use super::plan::{
    FIRST_OWN_RULE, MAX_CLAUSES, MAX_COUNTERS, MAX_ITEM_KINDS, MAX_METERS, MAX_OWN_RULES, MAX_PLACES,
    MAX_STAGES, MAX_WORDS, Plan, RuleSet, Stage,
};
use super::{names, sentence, speech};
use crate::draw::text;
use crate::game::{Objection, Problem, Table, same_name};

/// The keys of a stage, which the game as a whole has too, and of a rule. Those that hold sentences have a role.
const STAGE_KEYS: [&str; 9] = ["goals", "bonus", "then", "a", "b", "x", "say", "time", "light"];
const RULE_KEYS: [&str; 4] = ["when", "if", "then", "once"];
const ROLES: [(&str, Role); 8] = [
    ("goals", Role::Goal),
    ("bonus", Role::Bonus),
    ("then", Role::Then),
    ("a", Role::A),
    ("b", Role::B),
    ("x", Role::X),
    ("when", Role::When),
    ("if", Role::If),
];
/// In the order of [`Prize`](super::plan::Prize).
const PRIZES: [&str; 5] = ["stage", "each", "second", "life", "kept"];

/// The most characters of a button's name, of a goal, and of what a stage says.
const BUTTON_COLUMNS: usize = 7;
const GOAL_COLUMNS: usize = 30;
const SAY_COLUMNS: usize = 64;

impl Plan {
    pub(super) const EMPTY: Self = Self {
        stages: [Stage { say: Caption::NONE, lines: 0, time: 0, light: None }; MAX_STAGES + 1],
        last: 0,
        own_rules: 0,
        once: RuleSet(0),
        clauses: heapless::Vec::new(),
        places: heapless::Vec::new(),
        bounds: [Patch::EMPTY; MAX_TERRAINS],
        words: heapless::String::new(),
        won: Caption::NONE,
        points: [500, 100, 2, 500, 100],
        lives: 1,
        throws: 3,
        reload: 10 * TICKS_PER_SECOND as u32,
        breeders: 0,
        renewed: 0,
        carried: 0,
        meals: [0; MAX_ITEM_KINDS],
        has_hunger: false,
        dawn: 0,
        floor: TerrainId::new(0),
    };

    /// Reads each setting. If none has a problem, [`finish`](Self::finish) comes next.
    #[inline(never)]
    pub(super) fn read(&mut self, table: &Table<'_>, object: Objection<'_>) -> Result<(), Problem> {
        self.take_stock(&table.0);
        for place in names::places(&table.0).filter(|place| place.patch == Patch::EMPTY) {
            let problem =
                Problem::new(Some(place.line), format_args!("`{}` is not a place on the map", place.name));
            object(problem.with_help("write [column, row] or [column, row, width, height]").locally())?;
        }
        let mut last = None;
        for (index, setting) in (0..).zip(table.0.settings()) {
            let before = last.replace(setting);
            let result = if goes_on(before, setting) {
                self.read_speech(setting, None)
            } else {
                self.read_setting(table, index, setting)
            };
            result.or_else(&mut *object)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn read_setting(&mut self, table: &Table<'_>, index: u16, setting: Setting<'_>) -> Result<(), Problem> {
        let (line, (within, key)) = (Some(setting.line()), split_key(setting));
        let find = |kind, known: &[&str]| match known.iter().position(|&known| known == key) {
            Some(index) => Ok(index),
            None => Err(Problem::unknown(line, kind, key, known.iter().copied())),
        };
        let rule = match within {
            "stage" => find("key of a stage", &STAGE_KEYS).map(|_| self.last)?,
            "rule" => {
                find("key of a rule", &RULE_KEYS).map(|_| FIRST_OWN_RULE + self.own_rules.max(1) - 1)?
            }
            "score" => {
                self.points[find("score", &PRIZES)?] = table.whole(setting.key(), 0..=10_000, 0)? as u16;
                return Ok(());
            }
            "places" => return Ok(()),
            "" if STAGE_KEYS.contains(&key) => 0,
            "" => return self.read_game_key(table, setting),
            _ => return Err(Problem::new(line, format_args!("unknown [game] key `{}`", setting.key()))),
        };
        match role_of(setting) {
            Some(role) if speech::line_of(setting).is_some() => {
                let clause =
                    Clause { verb: Verb::Say, count: 0, words: Caption(index), ..Clause::bare(role, rule) };
                self.read_speech(setting, Some(clause))
            }
            Some(role) => self.read_sentence(&table.0, setting, Clause::bare(role, rule)),
            None => self.read_value(key, rule, setting),
        }
    }

    /// Reads a key that only the game as a whole has.
    #[inline(never)]
    fn read_game_key(&mut self, table: &Table<'_>, setting: Setting<'_>) -> Result<(), Problem> {
        let (key, line) = (setting.key(), Some(setting.line()));
        match key {
            "stage" | "score" | "places" | "rule" if setting.value() != Value::Flag(true) => {
                return Err(Problem::new(line, format_args!("`{key}` must be a table")));
            }
            "stage" if usize::from(self.last) == MAX_STAGES => {
                return Err(too_many(line, MAX_STAGES, "stages"));
            }
            "stage" => self.last += 1,
            "rule" if usize::from(self.own_rules) == MAX_OWN_RULES => {
                return Err(too_many(line, MAX_OWN_RULES, "rules"));
            }
            "rule" => self.own_rules += 1,
            "lives" => self.lives = table.whole(key, 1..=9, 1)?,
            "throws" => self.throws = table.whole(key, 1..=99, 1)?,
            "reload" => self.reload = table.whole(key, 0..=600, 0)? * u32::from(TICKS_PER_SECOND),
            "won" => self.won = self.keep(table.text(key, "")?, GOAL_COLUMNS, line)?,
            "carries" => self.carried |= 1 << carried_kind(&table.0, setting)?.index(),
            "counters" if Table::text_of(setting)?.trim().is_empty() => {
                return Err(Problem::new(line, "a counter needs a name").locally());
            }
            "counters" if names::text_of(&table.0, (Sort::Counter, MAX_COUNTERS as u8), 0).is_some() => {
                return Err(too_many(line, MAX_COUNTERS, "counters"));
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads a key of a stage or a rule that holds no sentence.
    #[inline(never)]
    fn read_value(&mut self, key: &str, rule: u8, setting: Setting<'_>) -> Result<(), Problem> {
        let (line, stage) = (Some(setting.line()), usize::from(rule));
        match (key, setting.value()) {
            ("once", Value::Flag(is_once)) => self.once.set(rule, is_once),
            ("once", _) => return Err(Problem::new(line, "`once` must be true or false").locally()),
            ("time", _) => self.stages[stage].time = Table::whole_of(setting, 1..=3600)? as u16,
            ("light", _) => self.stages[stage].light = Some(Table::whole_of(setting, 0..=100)? as u8),
            _ => {
                let caption = self.keep(Table::text_of(setting)?, SAY_COLUMNS, line)?;
                let stage = &mut self.stages[stage];
                stage.say = stage.say.min(caption);
                stage.lines += u16::from(caption != Caption::NONE);
            }
        }
        Ok(())
    }

    /// Adds the pages of a line of speech to a new clause, or else to the last.
    #[inline(never)]
    fn read_speech(&mut self, setting: Setting<'_>, new: Option<Clause>) -> Result<(), Problem> {
        let (line, said) = (Some(setting.line()), speech::line_of(setting).unwrap_or_default());
        if let Some(clause) = new {
            self.clauses.push(clause).map_err(|_| too_many(line, MAX_CLAUSES, "sentences"))?;
        }
        if text::columns(said.speaker) > speech::SPEAKER_COLUMNS || said.words.trim().is_empty() {
            let message = format_args!(
                "speech needs words, after a name of up to {} characters",
                speech::SPEAKER_COLUMNS
            );
            return Err(Problem::new(line, message).with_help("write \"say [SPEAKER]: WORDS\"").locally());
        }
        let is_digit = |letter: char| letter.is_ascii_digit();
        if said.speaker.ends_with(is_digit) && said.words.starts_with(is_digit) {
            let problem = Problem::new(line, "speech needs a colon before its words");
            return Err(problem.with_help("write \"say [SPEAKER]: WORDS\"").locally());
        }
        if let Some(clause) = self.clauses.last_mut() {
            let pages = u16::try_from(usize::from(clause.count) + speech::pages(said.words).count());
            clause.count = pages.map_err(|_| too_many(line, u16::MAX.into(), "pages in one speech"))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn read_sentence(
        &mut self,
        scene: &Scene<'_>,
        setting: Setting<'_>,
        mut clause: Clause,
    ) -> Result<(), Problem> {
        let (line, (text, caption)) = (Some(setting.line()), split_caption(Table::text_of(setting)?));
        let patch = sentence::read(scene, text, line, &mut clause).map_err(Problem::locally)?.patch;
        self.add(scene, clause, patch, (text, caption), line)
    }

    /// Keeps a sentence that has been read, with its place and the words that it shows.
    #[inline(never)]
    fn add(
        &mut self,
        scene: &Scene<'_>,
        mut clause: Clause,
        patch: Patch,
        (text, caption): (&str, Option<&str>),
        line: Option<u32>,
    ) -> Result<(), Problem> {
        let (shown, columns) = match clause.role {
            Role::Goal => (caption.unwrap_or(text), GOAL_COLUMNS),
            Role::Then if matches!(clause.verb, Verb::Win | Verb::Lose) => {
                (caption.unwrap_or(""), GOAL_COLUMNS)
            }
            Role::Bonus | Role::Then | Role::When | Role::If => ("", 0),
            _ => (caption.or(sentence::words(text).next_back()).unwrap_or(""), BUTTON_COLUMNS),
        };
        clause.words = self.keep(shown, columns, line)?;
        if let Some((message, help)) = self.fault(scene, &clause) {
            return Err(Problem::new(line, format_args!("`{text}`: {message}")).with_help(help));
        }
        for (_, number) in clause.names.iter_mut().flatten().filter(|name| name.0 == Sort::Place) {
            if !self.places.contains(&patch) {
                self.places.push(patch).map_err(|_| too_many(line, MAX_PLACES, "places in its sentences"))?;
            }
            *number = self.places.iter().take_while(|&&other| other != patch).count() as u8;
        }
        self.clauses.push(clause).map_err(|_| too_many(line, MAX_CLAUSES, "sentences"))
    }

    /// Why a sentence that reads well cannot work in its scene, and what to do about it.
    #[inline(never)]
    fn fault(&self, scene: &Scene<'_>, clause: &Clause) -> Option<(&'static str, &'static str)> {
        let stages = scene.settings().filter(|setting| setting.key() == "stage").count();
        let (verb, species) = (clause.verb, names::species(scene, clause.named(Sort::Species).unwrap_or(0))?);
        let needs_many =
            matches!(verb, Verb::Herd | Verb::Tame | Verb::Protect | Verb::Spawn | Verb::Be | Verb::Have);
        let is_food = |item: ItemId| self.meals[item.index()] > 0;
        Some(if clause.rule == 0 && stages > 0 && (clause.is_task() || clause.role == Role::Then) {
            ("this must be in a stage", "only `protect` and `unseen` can be goals of every stage")
        } else if clause.is_negated && clause.role == Role::Goal && (clause.is_tally() || !clause.is_task()) {
            (
                "a goal cannot be the opposite of this",
                "write a rule that has it as its `when`, and `lose` as its deed",
            )
        } else if needs_many && clause.species().is_some() && species.limit() < u32::from(clause.count) {
            ("there can never be so many", "spawn more, or raise the number in [limits] population")
        } else if verb == Verb::Attack && !species.is_armed() {
            ("the player has nothing to attack with", "give [player] a `damage`, or `shots`")
        } else if verb == Verb::Stage && usize::from(clause.count) > stages.max(1) {
            ("there is no such stage", "stages are counted from 1")
        } else if verb == Verb::Eat && !clause.item().map_or(self.meals != [0; MAX_ITEM_KINDS], is_food) {
            ("the player does not eat that", "add the item to `eats` in [player]")
        } else if (Verb::Follow..=Verb::Release).contains(&verb) && !species.obeys() {
            ("it takes no orders", "give the species `obeys = true`")
        } else if matches!(verb, Verb::Defend | Verb::Chase) && !species.is_armed() {
            ("it has nothing to attack with", "give the species a `damage`, or `shots`")
        } else {
            return None;
        })
    }

    /// Notes what the player eats, and what there can be more of as a game goes on.
    #[inline(never)]
    fn take_stock(&mut self, scene: &Scene<'_>) {
        let mut has_takers = false;
        for species in scene.species() {
            self.breeders |= u32::from(species.breeds()) << species.id().index();
            self.renewed |= u32::from(species.leaves_carcass()) << ItemId::CARCASS.index();
            has_takers |= species.takes_items();
        }
        let Some(player) = names::species(scene, 0) else { return };
        for item in scene.items().filter(|item| item.id() != ItemId::BAIT) {
            let index = item.id().index();
            self.renewed |= u32::from(has_takers && item.has_source()) << index;
            if player.eats_item(item.id()) {
                self.carried |= 1 << index;
                self.meals[index] = item.food().unwrap_or(player.mouthful()).to_percent().max(1);
            }
        }
        self.has_hunger = player.gets_hungry();
        self.dawn = scene.day().map_or(0, |day| day / 25 + 1);
        self.floor = scene.floor();
    }

    /// Checks the plan as a whole, and finds the bounds of its terrains.
    #[inline(never)]
    pub(super) fn finish(&mut self, table: &Table<'_>, object: Objection<'_>) -> Result<(), Problem> {
        let scene = &table.0;
        self.bound_terrains(scene);
        for (clause, setting) in self.clauses.iter().zip(sentences(scene)) {
            if clause.ground().is_some() && self.place(clause).patch == Patch::EMPTY {
                let text = split_caption(Table::text_of(setting)?).0;
                let message = format_args!("`{text}`: the map has none of this terrain");
                let help = "put some on the map, or `change` a place to it first";
                object(Problem::new(Some(setting.line()), message).with_help(help))?;
            }
        }
        let has = |rule: u8, wanted: fn(&Clause) -> bool| {
            self.clauses.iter().any(|one| one.rule == rule && wanted(one))
        };
        let can_be_won = self.clauses.iter().any(|deed| deed.verb == Verb::Win && deed.is_in_own_rule());
        for stage in self.last.min(1)..=self.last {
            if !(has(stage, Clause::is_task) || stage == self.last && can_be_won) {
                let line = if stage == 0 { table.line("goals") } else { line_of_rule(scene, stage) };
                let help = "add one such as goals = [\"survive 60 seconds\"]";
                object(Problem::new(line, "there is no goal that ends this").with_help(help))?;
            }
        }
        for rule in (FIRST_OWN_RULE..).take(self.own_rules.into()) {
            if !(has(rule, Clause::is_awaited) && has(rule, |clause| clause.role == Role::Then)) {
                let help =
                    "write one such as when = \"reach the lever\", then = [\"change the fence to ground\"]";
                object(
                    Problem::new(line_of_rule(scene, rule), "a rule needs `when` and `then`").with_help(help),
                )?;
            }
        }
        if usize::from(self.has_hunger) + names::species(scene, 0).map_or(0, |player| player.needs().count())
            > MAX_METERS
        {
            object(too_many(table.line("mode"), MAX_METERS, "needs of the player's, with its hunger"))?;
        }
        Ok(())
    }

    /// Gives each terrain that is used as a place the bounds of wherever it is, or can be put.
    #[inline(never)]
    fn bound_terrains(&mut self, scene: &Scene<'_>) {
        if self.clauses.iter().all(|clause| clause.ground().is_none()) {
            return;
        }
        for (tile, terrain) in scene.tiles() {
            let patch = Patch { left: tile.x, top: tile.y, right: tile.x + 1, bottom: tile.y + 1 };
            self.bounds[terrain.index()].include(patch);
        }
        let mut has_grown = true;
        while core::mem::take(&mut has_grown) {
            for clause in &self.clauses {
                let (patch, Some(left)) = (self.place(clause).patch, clause.leaves()) else { continue };
                let before = self.bounds[left.index()];
                self.bounds[left.index()].include(patch);
                has_grown |= self.bounds[left.index()] != before;
            }
        }
    }

    /// Copies words that are to be shown, since the scene is not at hand in a run.
    #[inline(never)]
    fn keep(&mut self, words: &str, columns: usize, line: Option<u32>) -> Result<Caption, Problem> {
        let (words, start) = (words.trim(), self.words.len());
        if words.is_empty() {
            return Ok(Caption::NONE);
        }
        if text::columns(words) > columns {
            return Err(Problem::new(
                line,
                format_args!("there is room for {columns} characters of `{words}`"),
            )
            .with_help("shorten it; a sentence may end with a colon and the words to show")
            .locally());
        }
        let letters = words.chars().map(|letter| if letter == Caption::END { ' ' } else { letter });
        for letter in letters.chain([Caption::END]) {
            self.words.push(letter).map_err(|_| too_many(line, MAX_WORDS, "bytes of words to show"))?;
        }
        Ok(Caption(start as u16))
    }
}

/// The table that a setting is in, if any, and its own key.
#[inline(never)]
fn split_key(setting: Setting<'_>) -> (&str, &str) {
    setting.key().split_once('.').unwrap_or(("", setting.key()))
}

/// The role of the sentence that a setting holds, if it holds one.
#[inline(never)]
fn role_of(setting: Setting<'_>) -> Option<Role> {
    let (within, key) = split_key(setting);
    let role = ROLES.iter().find(|role| role.0 == key).filter(|_| matches!(within, "" | "stage" | "rule"));
    role.map(|role| role.1)
}

/// Whether a setting goes on with the speech of the one before it. Such lines make one clause.
#[inline(never)]
fn goes_on(before: Option<Setting<'_>>, setting: Setting<'_>) -> bool {
    let is_speech = |one: &Setting<'_>| one.key() == setting.key() && speech::line_of(*one).is_some();
    is_speech(&setting) && before.as_ref().is_some_and(is_speech)
}

/// The setting that each of a plan's clauses was read from.
pub(super) fn sentences<'a>(scene: &Scene<'a>) -> impl Iterator<Item = Setting<'a>> + use<'a> {
    let mut last = None;
    scene
        .settings()
        .filter(move |&setting| !goes_on(last.replace(setting), setting) && role_of(setting).is_some())
}

/// The line on which a stage or one of the scene's own rules begins.
#[inline(never)]
pub(super) fn line_of_rule(scene: &Scene<'_>, rule: u8) -> Option<u32> {
    let (key, before) =
        rule.checked_sub(FIRST_OWN_RULE).map_or(("stage", rule.max(1) - 1), |before| ("rule", before));
    scene.settings().filter(|setting| setting.key() == key).nth(before.into()).map(|setting| setting.line())
}

/// The kind of item that a value of `carries` names.
#[inline(never)]
fn carried_kind(scene: &Scene<'_>, setting: Setting<'_>) -> Result<ItemId, Problem> {
    let (name, line) = (Table::text_of(setting)?, Some(setting.line()));
    match scene.items().find(|item| same_name(item.name(), name)).map(|item| item.id()) {
        Some(ItemId::BAIT) => {
            Err(Problem::new(line, "bait is not picked up").with_help("a deed can `give` some").locally())
        }
        Some(kind) => Ok(kind),
        None => Err(Problem::unknown(line, "item", name, scene.items().map(|item| item.name()))),
    }
}

/// A sentence, and any words after a colon, which are shown in its place.
#[inline(never)]
pub(super) fn split_caption(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text.trim(), None), |(text, caption)| (text.trim(), Some(caption)))
}

#[cold]
fn too_many(line: Option<u32>, limit: usize, what: &str) -> Problem {
    Problem::new(line, format_args!("the game has more than the limit of {limit} {what}"))
}
