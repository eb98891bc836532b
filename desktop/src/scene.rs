//! Finds the scene that a command names, and starts games of it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow, bail};
use tinyfauna_core::authoring::{Compiled, Disk, Files, Source};
use tinyfauna_core::world::{Creature, Scene, SpeciesId};
use tinyfauna_firmware::{BuiltIn, Problem, Session};

use crate::inputs;
use crate::report::Diagnostic;
use crate::text::printable_cell;
use crate::vocabulary::{Doing, Vocabulary};

/// A running game, in memory sized for its scene.
pub(crate) type Game = Session<Vec<u32>>;

/// An empty field with a player in it, to start a scene from.
pub(crate) const BLANK: &str = include_str!("blank.toml");

/// The scene that the workbench opens when none is named.
pub(crate) const FIRST_SCENE: &str = "meadow";

/// The seed of a run when neither the user nor the scene gives one.
pub(crate) const DEFAULT_SEED: u32 = 1;

/// A compiled scene that the core and the games both accept. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct SceneFile {
    bytes: Arc<[u8]>,
    /// Its TOML, where that is at hand and needs no other file. It lets a replay be tuned.
    text: Option<Arc<str>>,
    art: &'static [u8],
    name: Arc<str>,
    species: Arc<[(SpeciesId, String)]>,
    words: Arc<Vocabulary>,
}

impl SceneFile {
    /// Loads a built-in scene by its name, or a TOML file.
    pub(crate) fn load(name: &Path) -> Result<Self> {
        match built_in(name) {
            Some(scene) => Self::from_bytes(scene.bytes(), Some(scene.source())),
            None => Self::compile(&source(name)?),
        }
    }

    /// Compiles a scene's text. Errors point at its lines.
    pub(crate) fn compile(source: &Source) -> Result<Self> {
        Self::from_compiled(source, &compile(source)?)
    }

    /// Accepts what `source` has been compiled to.
    pub(crate) fn from_compiled(source: &Source, compiled: &Compiled) -> Result<Self> {
        Self::from_bytes(compiled.bytes(), compiled.files().is_empty().then(|| source.text()))
    }

    /// Accepts a scene that is already compiled.
    pub(crate) fn from_bytes(bytes: &[u8], text: Option<&str>) -> Result<Self> {
        let scene = Scene::new(bytes).map_err(|error| anyhow!("{error}"))?;
        tinyfauna_firmware::check(scene).map_err(|problem| anyhow!("{problem}"))?;
        let species = scene.species().map(|species| (species.id(), species.name().into())).collect();
        Ok(Self {
            bytes: bytes.into(),
            text: text.map(Arc::from),
            art: lasting(scene.art()),
            name: printable_cell(scene.name()).into(),
            species,
            words: Vocabulary::of(scene).into(),
        })
    }

    /// The core's view of it. This reads the whole scene, so keep it out of loops.
    pub(crate) fn scene(&self) -> Scene<'_> {
        Scene::new(&self.bytes).expect("the bytes were checked when they were loaded")
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Every species and its name, in the order of their ids. The first is the player's.
    pub(crate) fn species(&self) -> impl Iterator<Item = (SpeciesId, &str)> {
        self.species.iter().map(|(id, name)| (*id, name.as_str()))
    }

    /// Every species but the player's.
    pub(crate) fn animals(&self) -> impl Iterator<Item = (SpeciesId, &str)> {
        self.species().filter(|(id, _)| *id != SpeciesId::PLAYER)
    }

    pub(crate) fn species_name(&self, species: SpeciesId) -> &str {
        self.species.get(species.index()).map_or("", |(_, name)| name)
    }

    pub(crate) fn words(&self) -> &Vocabulary {
        &self.words
    }

    pub(crate) fn doing(&self, creature: Creature<'_>) -> Doing {
        Doing::of(&self.words, creature)
    }

    /// Starts a game with the user's seed, or else the scene's.
    pub(crate) fn start(&self, seed: Option<u32>) -> Result<Game> {
        let scene = self.scene();
        let seed = seed.or(scene.seed()).unwrap_or(DEFAULT_SEED);
        let memory = vec![0; scene.memory_words()];
        let mut game = Session::new(scene, seed, memory).map_err(|error| anyhow!("{error}"))?;
        game.set_art(self.art);
        Ok(game)
    }
}

/// A copy of some art that lasts as long as the program, as art in flash does. Equal art is kept once.
fn lasting(art: &[u8]) -> &'static [u8] {
    static KEPT: Mutex<BTreeSet<&[u8]>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let copy = kept.get(art).copied().unwrap_or_else(|| art.to_vec().leak());
    kept.insert(copy);
    copy
}

/// The built-in scene that `name` stands for. A file of the same name is `./name`.
pub(crate) fn built_in(name: &Path) -> Option<BuiltIn> {
    BuiltIn::find(name.to_str()?.trim())
}

/// The file that `name` stands for, unless it is a built-in scene.
#[cfg(feature = "window")]
pub(crate) fn path(name: &Path) -> Option<&Path> {
    built_in(name).is_none().then_some(name)
}

/// The names of the built-in scenes, for a message.
pub(crate) fn built_in_names() -> String {
    BuiltIn::ALL.iter().map(|scene| scene.name()).collect::<Vec<_>>().join(", ")
}

/// The text of a built-in scene or a TOML file.
pub(crate) fn source(name: &Path) -> Result<Source> {
    if let Some(scene) = built_in(name) {
        return Ok(Source::new(scene.name(), scene.source()));
    }
    if name.try_exists().is_ok_and(|exists| !exists) {
        let (shown, with_ending) = (name.display(), name.with_added_extension("toml"));
        if with_ending.is_file() {
            bail!("there is no scene `{shown}`; did you mean {}?", with_ending.display());
        }
        bail!("`{shown}` is neither a file nor a built-in scene ({})", built_in_names());
    }
    inputs::protect(name);
    Ok(Source::load(name).map_err(Diagnostic::from)?)
}

/// Compiles a scene for somebody else's game, which gives its `[game]` table and its sprites their meaning.
pub(crate) fn compile_for_any_game(source: &Source) -> Result<Compiled, Diagnostic> {
    read(source, &Disk)
}

fn read(source: &Source, files: &dyn Files) -> Result<Compiled, Diagnostic> {
    let compiled = source.compile_with(files)?;
    compiled.files().iter().chain(compiled.images()).for_each(|file| inputs::protect(file));
    Ok(compiled)
}

/// Compiles a scene, and checks its `[game]` table and its sprites.
pub(crate) fn compile(source: &Source) -> Result<Compiled, Diagnostic> {
    compile_with(source, &Disk)
}

/// The same, with maps and sheets that need not be on the disk.
pub(crate) fn compile_with(source: &Source, files: &dyn Files) -> Result<Compiled, Diagnostic> {
    let compiled = read(source, files)?;
    tinyfauna_firmware::review(compiled.scene()).map_err(|problem| located(source, &compiled, &problem))?;
    Ok(compiled)
}

/// The errors that one compile finds, each with whether it is known to be a mistake within one value.
pub(crate) fn errors(source: &Source, files: &dyn Files) -> Vec<(Diagnostic, bool)> {
    match read(source, files) {
        Ok(compiled) => (tinyfauna_firmware::problems(compiled.scene()).iter())
            .map(|problem| (located(source, &compiled, problem), problem.is_local()))
            .collect(),
        Err(error) => vec![(error, false)],
    }
}

/// What a valid scene says that can hardly be meant.
pub(crate) fn warnings(source: &Source, compiled: &Compiled) -> Vec<Diagnostic> {
    let of_game = tinyfauna_firmware::review(compiled.scene()).unwrap_or_default();
    let of_scene = compiled.warnings().iter().cloned().map(Diagnostic::from);
    of_scene.chain(of_game.iter().map(|problem| located(source, compiled, problem))).collect()
}

/// A game's problem, on its line of the scene or of an included file.
fn located(source: &Source, compiled: &Compiled, problem: &Problem) -> Diagnostic {
    let line = problem.line().unwrap_or(0);
    let (source, line) = compiled.included_line(line).unwrap_or((source, line));
    let file = source.path().display().to_string();
    let found = Diagnostic::on_line(&file, source.text(), line, problem.to_string());
    problem.help().into_iter().fold(found, Diagnostic::help)
}
