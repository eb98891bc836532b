//! A designer's scenes, gathered for a board's flash. The firmware lists them under "Your scenes".
//!
//! ```
//! use tinyfauna_firmware::{BuiltIn, pack};
//!
//! let scenes = [BuiltIn::ALL[0].scene()?];
//! let mut bytes = vec![0; pack::len(&scenes)];
//! pack::write(&scenes, &mut bytes)?;
//! assert_eq!(pack::Pack::new(&bytes)?.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use core::fmt;

use tinyfauna_core::Envelope;
use tinyfauna_core::world::{FormatError, Scene};

/// The 32-bit words for a world that a port needs in order to run every game. The supported boards have more.
pub const BOARD_WORDS: usize = 19 * 1024;
/// The most bytes in a pack.
pub const MAX_BYTES: usize = 256 * 1024;
/// The most scenes in a pack.
pub const MAX_SCENES: usize = 16;

/// The body is each scene's length, in 32 bits, and then its bytes.
const FORMAT: Envelope = Envelope { magic: *b"TFPK", version: 1 };

/// A limit that scenes go over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    kind: Kind,
    needed: usize,
    limit: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Memory,
    Bytes,
    Scenes,
    Buffer,
}

impl Kind {
    fn check(self, needed: usize, limit: usize) -> Result<(), Limit> {
        if needed <= limit { Ok(()) } else { Err(Limit { kind: self, needed, limit }) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, needed, limit } = self;
        match kind {
            Kind::Memory => write!(
                out,
                "the world needs {needed} bytes of memory and a board has {limit}; \
                 use a smaller map or fewer animals"
            ),
            Kind::Bytes => write!(out, "the pack needs {needed} bytes of flash and the limit is {limit}"),
            Kind::Scenes => write!(out, "there are {needed} scenes and a pack holds {limit}"),
            Kind::Buffer => write!(out, "the pack needs {needed} bytes and the buffer has {limit}"),
        }
    }
}

impl core::error::Error for Limit {}

/// Whether a scene is small enough for a board that has `words` 32-bit words for a world.
///
/// # Errors
///
/// The limit that it goes over.
pub fn fits(scene: Scene<'_>, words: usize) -> Result<(), Limit> {
    Kind::Memory.check(scene.memory_words().saturating_mul(4), words.saturating_mul(4))?;
    Kind::Bytes.check(len(&[scene]), MAX_BYTES)
}

/// The bytes that [`write()`] needs.
pub fn len(scenes: &[Scene<'_>]) -> usize {
    scenes.iter().fold(Envelope::MEASURED_OVERHEAD, |sum, scene| sum.saturating_add(4 + scene.bytes().len()))
}

/// Writes a pack and returns its length.
///
/// A pack is the same for every board. [`fits`] tells whether one board has the memory to start a scene in it.
///
/// # Errors
///
/// If the scenes are too many or too large for a pack or for `out`.
pub fn write(scenes: &[Scene<'_>], out: &mut [u8]) -> Result<usize, Limit> {
    let (needed, limit) = (len(scenes), out.len());
    Kind::Scenes.check(scenes.len(), MAX_SCENES)?;
    Kind::Bytes.check(needed, MAX_BYTES)?;
    Kind::Buffer.check(needed, limit)?;
    let sealed = FORMAT.seal_measured(out, |body| {
        Ok(scenes.iter().map(|scene| scene.bytes()).fold(0, |at, bytes| {
            body[at..][..4].copy_from_slice(&(bytes.len() as u32).to_le_bytes());
            body[at + 4..][..bytes.len()].copy_from_slice(bytes);
            at + 4 + bytes.len()
        }))
    });
    sealed.map_err(|_| Limit { kind: Kind::Buffer, needed, limit })
}

/// A pack that has passed its checksum.
#[derive(Clone)]
pub struct Pack<'a> {
    scenes: heapless::Vec<&'a [u8], MAX_SCENES>,
}

impl<'a> Pack<'a> {
    /// Opens the pack at the start of `bytes`, which may have anything after it.
    ///
    /// # Errors
    ///
    /// [`FormatError::NotOurs`] for erased flash or foreign data, and others for a pack that cannot be used.
    pub fn new(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let mut body = FORMAT.read_measured(&bytes[..bytes.len().min(MAX_BYTES)])?.body;
        let mut scenes = heapless::Vec::new();
        while !body.is_empty() {
            let scene;
            (scene, body) = body
                .split_first_chunk()
                .and_then(|(len, rest)| rest.split_at_checked(u32::from_le_bytes(*len) as usize))
                .ok_or(FormatError::Nonsense("a scene runs past the end of the pack"))?;
            scenes.push(scene).map_err(|_| FormatError::Nonsense("the pack has too many scenes"))?;
        }
        Ok(Self { scenes })
    }

    /// How many scenes it holds.
    pub fn len(&self) -> usize {
        self.scenes.len()
    }

    /// Whether it holds no scene.
    pub fn is_empty(&self) -> bool {
        self.scenes.is_empty()
    }

    /// Opens a scene, or returns `None` past the last.
    pub fn get(&self, index: usize) -> Option<Result<Scene<'a>, FormatError>> {
        self.scenes.get(index).map(|bytes| Scene::new(bytes))
    }
}

impl fmt::Debug for Pack<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Pack").field("len", &self.len()).finish()
    }
}
