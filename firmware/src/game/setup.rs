//! Reads and checks what the core only passes through, apart from the mode and its own keys.

use tinyfauna_core::Envelope;
use tinyfauna_core::world::Scene;

use super::looks::Looks;
use super::names::Names;
use super::table::Table;
use super::{Problem, edition, same_name};
use crate::BuiltIn;
use crate::draw::text::{self, Text};
use crate::storage::GameId;

/// The width of a line of a hint, in characters.
const HINT_COLUMNS: usize = 33;

/// Something about the animals' minds that is drawn over the world.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Overlay {
    Zones,
    Nodes,
    Prints,
    Targets,
    Paths,
    Cones,
    Labels,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overlays(u8);

impl Overlays {
    const NAMES: [&str; 7] = ["zones", "nodes", "prints", "targets", "paths", "cones", "labels"];

    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn with(self, overlay: Overlay) -> Self {
        Self(self.0 | 1 << overlay as u8)
    }

    pub(crate) const fn has(self, overlay: Overlay) -> bool {
        self.0 & 1 << overlay as u8 != 0
    }

    /// Whether any is drawn animal by animal.
    pub(crate) const fn is_about_animals(self) -> bool {
        self.0 & !Self::NONE.with(Overlay::Nodes).with(Overlay::Prints).0 != 0
    }

    fn read(table: Table<'_>) -> Result<Self, Problem> {
        table.texts("show").try_fold(Self::NONE, |all, item| {
            let (name, line) = item?;
            let index = Self::NAMES.iter().position(|known| same_name(known, name));
            let index =
                index.ok_or_else(|| Problem::unknown(line, "overlay", name, Self::NAMES.into_iter()))?;
            Ok(Self(all.0 | 1 << index))
        })
    }
}

/// The parts of a scene that never change in a run.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) name: Text<48>,
    pub(crate) about: Text<200>,
    pub(crate) hint: Text<200>,
    pub(crate) overlays: Overlays,
    pub(crate) looks: Looks,
    /// The bytes of the scene's own sprites, where they last as long as the program. Otherwise it is empty.
    pub(crate) art: &'static [u8],
    /// Those of the whole scene, likewise.
    pub(crate) scene: &'static [u8],
    /// Where there is a heap, a copy of a scene that may have speech.
    #[cfg(feature = "authoring")]
    copy: Option<std::sync::Arc<[u8]>>,
    pub(crate) names: Names,
    pub(crate) has_days: bool,
    /// What its best score is kept under.
    pub(crate) key: u32,
    pub(crate) is_built_in: bool,
    /// What a saved game must have been made under in order to suit it.
    pub(crate) edition: u32,
}

impl Setup {
    /// The `[game]` keys that it reads, which every mode has.
    pub(crate) const KEYS: [&str; 2] = ["hint", "show"];

    pub(crate) fn empty() -> Self {
        let (name, about, hint) = Default::default();
        Self {
            name,
            about,
            hint,
            overlays: Overlays::NONE,
            looks: Looks::empty(),
            art: &[],
            scene: &[],
            #[cfg(feature = "authoring")]
            copy: None,
            edition: 0,
            names: Names::default(),
            has_days: false,
            key: 0,
            is_built_in: false,
        }
    }

    /// Fills in an empty one where it stands, since a copy would be kilobytes of a board's stack.
    #[inline(never)]
    pub(crate) fn read(&mut self, scene: Scene<'_>) -> Result<(), Problem> {
        let table = Table(scene);
        self.name.add(scene.name());
        self.about.add(scene.about());
        self.hint = read_hint(table)?;
        self.overlays = Overlays::read(table)?;
        self.looks.read(scene)?;
        self.names.read(scene);
        self.has_days = scene.day().is_some();
        let built_in =
            BuiltIn::ALL.iter().map(|built_in| built_in.bytes()).find(|bytes| *bytes == scene.bytes());
        self.is_built_in = built_in.is_some();
        let start = scene.art().as_ptr().addr().wrapping_sub(scene.bytes().as_ptr().addr());
        self.art =
            built_in.and_then(|bytes| bytes.get(start..)?.get(..scene.art().len())).unwrap_or_default();
        self.key = score_key(scene.name(), self.is_built_in);
        self.edition = edition::of(&scene);
        self.scene = built_in.unwrap_or_default();
        #[cfg(feature = "authoring")]
        if !self.is_built_in && scene.settings().any(|setting| setting.key().ends_with("then")) {
            self.copy = Some(scene.bytes().into());
        }
        Ok(())
    }

    /// The bytes of the scene, or none if they are not at hand.
    pub(crate) fn scene(&self) -> &[u8] {
        #[cfg(feature = "authoring")]
        if let Some(copy) = &self.copy {
            return copy;
        }
        self.scene
    }

    /// What its saved game is kept under.
    pub(crate) fn game_id(&self) -> GameId {
        GameId { scene: self.key, edition: self.edition }
    }
}

/// A designer's version of a built-in scene has a best score of its own, even under the same name.
pub(crate) fn score_key(name: &str, is_built_in: bool) -> u32 {
    Envelope::checksum(name.as_bytes()) ^ u32::from(!is_built_in)
}

#[inline(never)]
fn read_hint(table: Table<'_>) -> Result<Text<200>, Problem> {
    let (mut hint, mut lines) = (Text::default(), 0);
    for item in table.texts("hint") {
        let (part, line) = item?;
        lines += text::wrap(part, HINT_COLUMNS).count();
        if lines > 2 {
            return Err(Problem::new(line, "the hint does not fit the screen")
                .with_help(format_args!("it has room for 2 lines of {HINT_COLUMNS} characters")));
        }
        hint.add(format_args!("{}{}", if hint.is_empty() { "" } else { "\n" }, part.trim()));
    }
    Ok(hint)
}
