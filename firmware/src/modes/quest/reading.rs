//! Reads a quest's keys into a plan, and refuses one that could not be played.

use tinyfauna_core::math::TICKS_PER_SECOND;
use tinyfauna_core::world::{ItemId, Scene, Setting, TerrainId, Value};

use super::plan::{
    Caption, Clause, MAX_CLAUSES, MAX_STAGES, MAX_WORDS, Patch, Plan, Role, Sort, Stage, Verb,
};
use super::{names, sentence};
use crate::draw::text;
use crate::game::{Problem, Table};

/// The keys of a stage, which the game as a whole has too. The first are in the order of `ROLES`.
const STAGE_KEYS: [&str; 9] = ["goals", "bonus", "then", "a", "b", "x", "say", "time", "light"];
const ROLES: [Role; 6] = [Role::Goal, Role::Bonus, Role::Then, Role::A, Role::B, Role::X];
/// In the order of [`Prize`](super::plan::Prize).
const PRIZES: [&str; 5] = ["stage", "each", "second", "life", "kept"];

/// The most characters of a button's name, of a goal, and of anything said.
const BUTTON_COLUMNS: usize = 7;
const GOAL_COLUMNS: usize = 30;
const SAY_COLUMNS: usize = 64;

impl Plan {
    pub(super) const EMPTY: Self = Self {
        stages: [Stage { say: Caption::NONE, lines: 0, time: 0, light: None }; MAX_STAGES + 1],
        last: 0,
        clauses: heapless::Vec::new(),
        words: heapless::String::new(),
        won: Caption::NONE,
        points: [500, 100, 2, 500, 100],
        lives: 0,
        throws: 0,
        reload: 0,
        breeders: 0,
        renewed: 0,
        floor: TerrainId::new(0),
    };

    #[inline(never)]
    pub(super) fn read(&mut self, table: &Table<'_>) -> Result<(), Problem> {
        table.require_player()?;
        self.lives = table.whole("lives", 1..=9, 1)?;
        self.throws = table.whole("throws", 1..=99, 3)?;
        self.reload = table.whole("reload", 0..=600, 10)? * u32::from(TICKS_PER_SECOND);
        self.won = self.keep(table.text("won", "")?, GOAL_COLUMNS, table.line("won"))?;
        if let Some(place) = names::places(&table.0).find(|place| place.patch == Patch::EMPTY) {
            return Err(Problem::new(
                Some(place.line),
                format_args!("`{}` is not a place on the map", place.name),
            )
            .with_help("write [column, row] or [column, row, width, height]"));
        }
        self.take_stock(&table.0);
        let mut lines = [table.line("goals"); MAX_STAGES + 1];
        for setting in table.0.settings() {
            let line = Some(setting.line());
            let (within, key) = setting.key().split_once('.').unwrap_or(("", setting.key()));
            let find = |kind, known: &[&str]| match known.iter().position(|&known| known == key) {
                Some(index) => Ok(index),
                None => Err(Problem::unknown(line, kind, key, known.iter().copied())),
            };
            match (within, key) {
                ("", "stage" | "score" | "places") if setting.value() != Value::Flag(true) => {
                    return Err(Problem::new(line, format_args!("`{key}` must be a table")));
                }
                ("", "stage") => {
                    self.last += 1;
                    *lines
                        .get_mut(usize::from(self.last))
                        .ok_or_else(|| too_many(line, MAX_STAGES, "stages"))? = line;
                }
                ("score", _) => {
                    self.points[find("score", &PRIZES)?] = table.whole(setting.key(), 0..=10_000, 0)? as u16;
                }
                ("", _) if !STAGE_KEYS.contains(&key) => {}
                ("" | "stage", _) => {
                    let stage = if within.is_empty() { 0 } else { self.last };
                    self.read_key(&table.0, find("key of a stage", &STAGE_KEYS)?, stage, setting)?;
                }
                ("places", _) => {}
                _ => return Err(Problem::new(line, format_args!("unknown [game] key `{}`", setting.key()))),
            }
        }
        self.bound_terrains(&table.0)?;
        for stage in self.last.min(1)..=self.last {
            if !self.clauses.iter().any(|clause| clause.is_task() && clause.stage == stage) {
                return Err(Problem::new(lines[usize::from(stage)], "there is no goal that ends this")
                    .with_help("add one such as goals = [\"survive 60 seconds\"]"));
            }
        }
        Ok(())
    }

    /// Reads the value of the key in some place among [`STAGE_KEYS`].
    #[inline(never)]
    fn read_key(
        &mut self,
        scene: &Scene<'_>,
        key: usize,
        stage: u8,
        setting: Setting<'_>,
    ) -> Result<(), Problem> {
        let (line, index) = (Some(setting.line()), usize::from(stage));
        match STAGE_KEYS[key] {
            "time" => self.stages[index].time = Table::whole_of(setting, 1..=3600)? as u16,
            "light" => self.stages[index].light = Some(Table::whole_of(setting, 0..=100)? as u8),
            "say" => {
                let caption = self.keep(Table::text_of(setting)?, SAY_COLUMNS, line)?;
                let stage = &mut self.stages[index];
                stage.say = stage.say.min(caption);
                stage.lines += u16::from(caption != Caption::NONE);
            }
            _ => self.read_sentence(
                scene,
                Table::text_of(setting)?,
                line,
                sentence::bare(Verb::Nothing, ROLES[key], stage),
            )?,
        }
        Ok(())
    }

    #[inline(never)]
    fn read_sentence(
        &mut self,
        scene: &Scene<'_>,
        text: &str,
        line: Option<u32>,
        mut clause: Clause,
    ) -> Result<(), Problem> {
        let (text, caption) = split_caption(text);
        sentence::read(scene, text, line, &mut clause)?;
        let (shown, columns) = match clause.role {
            Role::Goal => (caption.unwrap_or(text), GOAL_COLUMNS),
            Role::Bonus | Role::Then => ("", 0),
            _ => (caption.or(sentence::words(text).next_back()).unwrap_or(""), BUTTON_COLUMNS),
        };
        clause.words = self.keep(shown, columns, line)?;

        let has_stages = scene.settings().any(|setting| setting.key() == "stage");
        let species = clause.named(Sort::Species).and_then(|number| names::species(scene, number));
        let needs_many = matches!(clause.verb, Verb::Herd | Verb::Tame | Verb::Protect | Verb::Spawn);
        let (message, help) =
            if clause.stage == 0 && has_stages && (clause.is_task() || clause.role == Role::Then) {
                ("this must be in a stage", "only `protect` and `unseen` can be goals of every stage")
            } else if needs_many && species.is_some_and(|species| species.limit() < u32::from(clause.count)) {
                ("there can never be so many", "spawn more, or raise the number in [limits] population")
            } else if clause.verb == Verb::Attack
                && names::species(scene, 0).is_some_and(|player| !player.is_armed())
            {
                ("the player has nothing to attack with", "give [player] a `damage`, or `shots`")
            } else {
                return self.clauses.push(clause).map_err(|_| too_many(line, MAX_CLAUSES, "sentences"));
            };
        Err(Problem::new(line, format_args!("`{text}`: {message}")).with_help(help))
    }

    /// Notes what there can be more of as a game goes on.
    #[inline(never)]
    fn take_stock(&mut self, scene: &Scene<'_>) {
        let mut has_takers = false;
        for species in scene.species() {
            self.breeders |= u32::from(species.breeds()) << species.id().index();
            self.renewed |= u32::from(species.leaves_carcass()) << ItemId::CARCASS.index();
            has_takers |= species.takes_items();
        }
        for item in scene.items().filter(|item| item.id() != ItemId::BAIT) {
            self.renewed |= u32::from(has_takers && item.has_source()) << item.id().index();
        }
        self.floor = scene.floor();
    }

    /// Gives each clause about a terrain the bounds of wherever that is, or can have been put by then.
    #[inline(never)]
    fn bound_terrains(&mut self, scene: &Scene<'_>) -> Result<(), Problem> {
        for clause in &mut self.clauses {
            let Some(ground) = clause.ground() else { continue };
            for (tile, _) in scene.tiles().filter(|&(_, terrain)| terrain == ground) {
                clause.patch.include(Patch {
                    left: tile.x,
                    top: tile.y,
                    right: tile.x + 1,
                    bottom: tile.y + 1,
                });
            }
        }
        while self.spread_bounds() {}
        for (clause, setting) in self.clauses.iter().zip(sentences(scene)) {
            if clause.ground().is_some() && clause.patch == Patch::EMPTY {
                let text = split_caption(Table::text_of(setting)?).0;
                let message = format_args!("`{text}`: the map has none of this terrain");
                return Err(Problem::new(Some(setting.line()), message)
                    .with_help("put some on the map, or `change` a place to it first"));
            }
        }
        Ok(())
    }

    /// Passes bounds on from the clauses that leave a terrain to those that want it, and says whether any grew.
    fn spread_bounds(&mut self) -> bool {
        let mut has_grown = false;
        for index in 0..self.clauses.len() {
            let clause = self.clauses[index];
            let (mut patch, Some(ground)) = (clause.patch, clause.ground()) else { continue };
            for (other_index, other) in self.clauses.iter().enumerate() {
                let is_in_time = other_index < index
                    || clause.role == Role::Bonus
                    || other.role != Role::Then && other.stage <= clause.stage;
                if is_in_time && other.leaves() == Some(ground) {
                    patch.include(other.patch);
                }
            }
            has_grown |= patch != clause.patch;
            self.clauses[index].patch = patch;
        }
        has_grown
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
            .with_help("shorten it; a sentence may end with a colon and the words to show"));
        }
        let letters = words.chars().map(|letter| if letter == Caption::END { ' ' } else { letter });
        for letter in letters.chain([Caption::END]) {
            self.words.push(letter).map_err(|_| too_many(line, MAX_WORDS, "bytes of words to show"))?;
        }
        Ok(Caption(start as u16))
    }
}

/// The setting that each of a plan's clauses was read from.
pub(super) fn sentences<'a>(scene: &Scene<'a>) -> impl Iterator<Item = Setting<'a>> + use<'a> {
    scene.settings().filter(|setting| {
        let key = setting.key().split_once('.').unwrap_or(("", setting.key()));
        matches!(key.0, "" | "stage") && STAGE_KEYS[..ROLES.len()].contains(&key.1)
    })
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
