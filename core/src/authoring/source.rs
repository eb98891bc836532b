use core::ops::RangeInclusive;
use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use super::error::line_of;
use super::text::{read_text_from, tidy};
use super::{Disk, Edit, Error, Files, Pin, edit, include, scene};
use crate::world::Scene;

/// The text of a scene file, and of those that it includes.
///
/// In a build script:
///
/// ```no_run
/// use tinyfauna_core::authoring::Source;
///
/// let compiled = Source::load("forest.toml")?.compile()?;
/// let out = std::path::Path::new(&std::env::var("OUT_DIR")?).join("forest.rs");
/// std::fs::write(out, compiled.to_rust())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    path: PathBuf,
    pub(super) text: String,
    /// The files that it includes, as far as they have been read. None of them holds any.
    included: Vec<Source>,
}

impl Source {
    /// Reads a file, and those that it includes. A fault in those is reported when it is compiled.
    ///
    /// # Errors
    ///
    /// As [`read_text`](super::read_text).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(&Disk, path)
    }

    /// Reads a file that need not be on the disk.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn load_from(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self, Error> {
        let text = read_text_from(files, path.as_ref())?;
        let source = Self { text, path: path.as_ref().into(), included: Vec::new() };
        Ok(source.with_includes(files).unwrap_or(source))
    }

    /// A scene from text. The path is shown in errors, and an included file, a map file or a sheet is looked for beside it.
    pub fn new(path: impl AsRef<Path>, text: impl AsRef<str>) -> Self {
        Self { path: path.as_ref().into(), text: tidy(text.as_ref()), included: Vec::new() }
    }

    /// The same with another text. It keeps the texts of its included files, with any changes to them.
    #[must_use]
    pub fn with_text(&self, text: impl AsRef<str>) -> Self {
        Self { path: self.path.clone(), text: tidy(text.as_ref()), included: self.included.clone() }
    }

    /// The same with every file that it includes. It only reads those whose text it does not hold yet.
    ///
    /// # Errors
    ///
    /// If one cannot be read, or they include each other in a circle.
    pub fn with_includes(&self, files: &dyn Files) -> Result<Self, Error> {
        Ok(Self {
            path: self.path.clone(),
            text: self.text.clone(),
            included: include::resolve(self, files)?,
        })
    }

    /// Holds a text for an included file, in place of what is in that file.
    pub fn hold(&mut self, included: &Self) {
        self.included.retain(|held| !include::are_one(held.path(), included.path()));
        self.included.push(Self::new(included.path(), included.text()));
    }

    /// The included files whose texts it holds, with any changes that [`set`](Self::set) and [`apply`](Self::apply) have made.
    pub fn included(&self) -> &[Self] {
        &self.included
    }

    /// The files that its own text names under `include`.
    pub fn includes(&self) -> Vec<PathBuf> {
        include::named(self)
    }

    /// The file that a key belongs in: the one that states it, or else comes nearest to it. That is the scene's own unless
    /// an included one comes nearer.
    pub fn file_of(&self, key: &str) -> &Self {
        edit::owner(self, key).map_or(self, |place| &self.included[place])
    }

    /// Itself and then its included files, each with the number of lines in those before it.
    pub(super) fn numbered_files(&self) -> impl Iterator<Item = (&Self, u32)> {
        core::iter::once(self).chain(&self.included).scan(0, |lines, file| {
            Some((file, core::mem::replace(lines, *lines + line_of(&file.text, file.text.len()))))
        })
    }

    /// Changes the text of the file that a key belongs in.
    fn change(
        &mut self,
        key: Option<&str>,
        edit: impl FnOnce(&Self) -> Result<String, Error>,
    ) -> Result<(), Error> {
        let place = key.and_then(|key| edit::owner(self, key));
        let file = if let Some(place) = place { &mut self.included[place] } else { self };
        file.text = edit(file)?;
        Ok(())
    }

    /// Its text, with no byte-order mark and with lines that end in `\n`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Sets one value in [its file](Self::file_of), and keeps the rest of the text as it is. A key that had its default is added. A
    /// number in the key picks an item of an array, as in `spawn.0.count`.
    ///
    /// The value is TOML, or else is taken as a string. [`compile`](Self::compile) checks it.
    ///
    /// ```
    /// use tinyfauna_core::authoring::Source;
    ///
    /// let mut source = Source::new("den.toml", "[species.wolf]\nrun = 60 # quick\n");
    /// source.set("species.wolf.run", "72")?;
    /// assert_eq!(source.text(), "[species.wolf]\nrun = 72 # quick\n");
    /// # Ok::<(), tinyfauna_core::authoring::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not TOML, or the key leads through something that is not there.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        self.change(Some(key), |file| edit::set(file, key, value))
    }

    /// The value that the text gives a key, as TOML with no comments. Defaults are not filled in.
    pub fn get(&self, key: &str) -> Option<String> {
        edit::get(self.file_of(key), key)
    }

    /// The line of a key in [its file](Self::file_of), counted from 1. For one that the text leaves out, it is that of the nearest table round it.
    pub fn line_of(&self, key: &str) -> Option<u32> {
        edit::line_of(self.file_of(key), key)
    }

    /// Makes a change, and keeps the rest of the text as it is. [`compile`](Self::compile) checks the result.
    ///
    /// ```
    /// use tinyfauna_core::authoring::{Edit, Source};
    /// use tinyfauna_core::map::Tile;
    ///
    /// let mut source = Source::new("den.toml", "map.tiles = '@...' # a lane\n");
    /// source.apply(&Edit::Paint(vec![Tile::new(2, 0)], '~'))?;
    /// assert_eq!(source.text(), "map.tiles = '@.~.' # a lane\n");
    /// # Ok::<(), tinyfauna_core::authoring::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not TOML, or what the edit names is not in it. The text is then unchanged.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        self.change(edit.key(), |file| edit::apply(file, edit))
    }

    /// The players, spawns and route nodes that the text states. Those of a map file are not among them.
    pub fn pins(&self) -> Vec<Pin> {
        edit::pins(self).into_iter().filter(|pin| !pin.is_named_place()).collect()
    }

    /// The pins of its `game.places`, which can be moved and taken away as the others can.
    pub fn places(&self) -> Vec<Pin> {
        edit::pins(self).into_iter().filter(Pin::is_named_place).collect()
    }

    /// Checks the scene and compiles it.
    ///
    /// # Errors
    ///
    /// At the first unknown key or name, value out of range, or fault in a map file.
    pub fn compile(&self) -> Result<Compiled, Error> {
        self.compile_with(&Disk)
    }

    /// Compiles it with maps and sprite sheets that need not be on the disk.
    ///
    /// # Errors
    ///
    /// As [`compile`](Self::compile).
    pub fn compile_with(&self, files: &dyn Files) -> Result<Compiled, Error> {
        scene::compile(self, files)
    }
}

/// A compiled scene, and what was learnt on the way.
#[derive(Clone, Debug, PartialEq)]
pub struct Compiled {
    pub(super) bytes: Vec<u8>,
    pub(super) files: Vec<PathBuf>,
    /// Whether the first of the files is the map.
    pub(super) has_map_file: bool,
    /// Each with the number of lines that are counted before it.
    pub(super) included: Vec<(Source, u32)>,
    pub(super) images: Vec<PathBuf>,
    pub(super) tunables: Vec<Tunable>,
    pub(super) warnings: Vec<Error>,
}

impl Compiled {
    /// The scene.
    pub fn scene(&self) -> Scene<'_> {
        Scene::decode(&self.bytes).expect("the bytes were checked when they were compiled")
    }

    /// The bytes that [`Scene::new`] opens.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The bytes, to keep.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Rust source for a build script to write and a program to `include!`. It defines `scene()`, the `WORDS` of memory that
    /// a world of it needs, and an `ENGINE` with only the parts that it uses, so that the linker drops the rest.
    pub fn to_rust(&self) -> String {
        let scene = self.scene();
        let parts: String = scene.parts().map(|name| format!("        &Part::named({name:?}),\n")).collect();
        format!(
            include_str!("generated.rs.in"),
            words = scene.memory_words(),
            count = scene.parts().count(),
            parts = parts,
            bytes = self.bytes.escape_ascii(),
        )
    }

    /// The map files, sprite sheets and included files that were read, for a build script or an editor to watch.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The included file that a line of the scene is in, and its line there. Lines that a [`Scene`] gives, such as a
    /// [`Setting`](crate::world::Setting)'s, go on from the end of the scene's own text through those files.
    pub fn included_line(&self, line: u32) -> Option<(&Source, u32)> {
        let (file, before) = self.included.iter().rfind(|&&(_, before)| before < line)?;
        Some((file, line - before))
    }

    /// The file that its map comes from, unless the map is drawn in the text.
    pub fn map_file(&self) -> Option<&Path> {
        self.files.first().filter(|_| self.has_map_file).map(PathBuf::as_path)
    }

    /// The pictures that its map shows in Tiled. They are not read, and need not exist.
    pub fn images(&self) -> &[PathBuf] {
        &self.images
    }

    /// What it says that can hardly be meant: a need that nothing lowers, or a reaction that can never be
    /// possible. Each has its place, as an error does.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The numbers that shape its species, whether the file states them or leaves them at their defaults.
    pub fn tunables(&self) -> &[Tunable] {
        &self.tunables
    }
}

/// A number that [`Source::set`] can change.
#[derive(Clone, Debug, PartialEq)]
pub struct Tunable {
    pub(super) key: String,
    pub(super) species: String,
    pub(super) value: f64,
    pub(super) range: RangeInclusive<f64>,
    pub(super) unit: &'static str,
    pub(super) is_whole: bool,
}

impl Tunable {
    /// Its key, such as `species.wolf.zones.green`.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The name of its species.
    pub fn species(&self) -> &str {
        &self.species
    }

    /// Its value.
    pub const fn value(&self) -> f64 {
        self.value
    }

    /// The values that it may have.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.range.clone()
    }

    /// Its unit, such as `seconds`; empty if it has none.
    pub const fn unit(&self) -> &str {
        self.unit
    }

    /// Whether it must be a whole number.
    pub const fn is_whole(&self) -> bool {
        self.is_whole
    }
}
