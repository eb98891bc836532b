use core::fmt;

use tinyfauna_core::world::{FormatError, Scene};

/// A scene that is compiled into the firmware.
///
/// ```
/// use tinyfauna_firmware::BuiltIn;
///
/// let meadow = BuiltIn::find("Meadow").expect("it is built in");
/// assert_eq!(meadow.scene()?.name(), "meadow");
/// # Ok::<(), tinyfauna_core::world::FormatError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BuiltIn {
    name: &'static str,
    about: &'static str,
    bytes: &'static [u8],
    /// The memory that its world needs.
    words: usize,
    /// Its place among the sources.
    #[cfg(not(target_os = "none"))]
    place: usize,
}

static SCENES: &[BuiltIn] = include!(concat!(env!("OUT_DIR"), "/scenes.rs"));
/// These stand apart, so that a program that never asks for one leaves them out.
#[cfg(not(target_os = "none"))]
const SOURCES: &[&str] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

impl BuiltIn {
    /// Every built-in scene: the games and the savanna, then the lessons. The last, `throng`, is the only one that
    /// needs more memory than [`BOARD_WORDS`](crate::BOARD_WORDS).
    pub const ALL: &'static [Self] = SCENES;

    /// How many scenes come before the first that needs more than some words of memory.
    pub(crate) fn count_fitting(words: usize) -> usize {
        Self::ALL.iter().take_while(|scene| scene.words <= words).count()
    }

    /// How many of [`ALL`](Self::ALL) are on the title's menu.
    pub(crate) const GAMES: usize = 8;

    /// The scene with this name, in any letter case.
    pub fn find(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|scene| scene.name.eq_ignore_ascii_case(name))
    }

    /// Its name, such as `meadow`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// One line on what it shows.
    pub const fn about(self) -> &'static str {
        self.about
    }

    /// Its compiled form.
    pub const fn bytes(self) -> &'static [u8] {
        self.bytes
    }

    /// The TOML that it was compiled from. Bare-metal builds leave this out, to save flash.
    #[cfg(not(target_os = "none"))]
    pub const fn source(self) -> &'static str {
        SOURCES[self.place]
    }

    /// Opens the compiled form.
    ///
    /// # Errors
    ///
    /// Only if the program's own image is damaged.
    pub fn scene(self) -> Result<Scene<'static>, FormatError> {
        Scene::new(self.bytes)
    }
}

impl fmt::Debug for BuiltIn {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("BuiltIn").field(&self.name).finish()
    }
}
