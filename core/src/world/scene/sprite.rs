//! A scene's own pictures, laid out to be drawn straight from flash.
//!
//! | bytes of a sprite | hold |
//! |---|---|
//! | 1 | its flags |
//! | 1 | the ticks for which a frame shows, or 0 |
//! | 3 | its colour |
//! | 1 | the number of inks |
//! | 11 | the number of each [`Pose`]'s first frame, and then the number of frames |
//! | 4 an ink | its kind, red, green and blue |
//! | 4 a frame | where in the sprite its pixels start, in 16 bits, then its width and height |
//! | the rest | pixels, which frames that are alike share |

use strum::{EnumCount, IntoStaticStr, VariantArray};

pub(crate) const TURNS: u8 = 1;
pub(crate) const WADES: u8 = 2;
pub(crate) const HIDES: u8 = 4;

/// Where the poses start, and where the inks do.
const POSES: usize = 6;
pub(crate) const HEAD: usize = POSES + Pose::COUNT + 1;

/// One of the lists of frames that a [`Sprite`] may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Pose {
    /// The frames that every sprite has. A creature faces right.
    Frames,
    /// A creature walking.
    Walk,
    /// A creature running or flying.
    Run,
    /// A creature looking around.
    Look,
    /// A creature eating.
    Eat,
    /// A creature asleep or dead.
    Sleep,
    /// A creature from the front: standing, walking, running and looking around.
    Front,
    /// A creature from behind, in the same order.
    Back,
    /// A plant that has been eaten, or the last of a carcass.
    Spent,
    /// Terrain that joins up: a tile alone, a strip across, a strip down and a crossing.
    Edges,
}

/// What a pixel is painted with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Red, green and blue.
    Color([u8; 3]),
    /// A shade of the tint, or else of the sprite's colour: 0 is dark, 1 is the colour itself and 2 is light.
    Coat(u8),
    /// The floor, in shadow.
    Shadow,
}

impl Ink {
    #[cfg(feature = "authoring")]
    pub(crate) const fn to_bytes(self) -> [u8; 4] {
        match self {
            Self::Color([red, green, blue]) => [0, red, green, blue],
            Self::Coat(shade) => [shade + 1, 0, 0, 0],
            Self::Shadow => [4, 0, 0, 0],
        }
    }

    #[inline]
    const fn from_bytes([kind, color @ ..]: [u8; 4]) -> Self {
        match kind {
            0 => Self::Color(color),
            1..=3 => Self::Coat(kind - 1),
            _ => Self::Shadow,
        }
    }
}

/// The pictures of a species, a state, an item or a terrain. It is a view of bytes, which may be in flash.
///
/// ```
/// use tinyfauna_core::authoring::Source;
/// use tinyfauna_core::world::{Ink, Pose};
///
/// let text = "map.tiles = '@.'\npalette.r = '#ff0000'\nsprites.player.frames = 'r.r'";
/// let compiled = Source::new("dot.toml", text).compile()?;
/// let sprite = compiled.scene().find_sprite("player").expect("the scene has it");
/// assert!(sprite.inks().eq([Ink::Color([255, 0, 0])]));
/// assert_eq!(sprite.frame(Pose::Frames, 0).map(|frame| frame.pixels()), Some(&[0x01, 0x01][..]));
/// # Ok::<(), tinyfauna_core::authoring::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite<'a> {
    head: &'a [u8; HEAD],
    bytes: &'a [u8],
}

impl<'a> Sprite<'a> {
    /// The most inks in a sprite.
    pub const MAX_INKS: usize = 15;

    /// The sprite that [`bytes`](Self::bytes) came from. Other bytes give a sprite that makes no sense, but
    /// never a panic.
    #[inline]
    pub const fn new(bytes: &'a [u8]) -> Self {
        match bytes.first_chunk() {
            Some(head) => Self { head, bytes },
            None => Self { head: &[0; HEAD], bytes: &[] },
        }
    }

    /// Its compiled bytes.
    pub const fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Whether it faces up and is turned to its heading, as a ship is.
    pub const fn turns(self) -> bool {
        self.head[0] & TURNS != 0
    }

    /// Whether creatures sink into this terrain, as into water.
    pub const fn wades(self) -> bool {
        self.head[0] & WADES != 0
    }

    /// Whether this terrain is drawn over the legs of those in it.
    pub const fn hides(self) -> bool {
        self.head[0] & HIDES != 0
    }

    /// The ticks for which each frame shows, if the scene says.
    pub const fn frame_ticks(self) -> Option<u8> {
        if self.head[1] == 0 { None } else { Some(self.head[1]) }
    }

    /// Its colour from afar, and that of its coat when it has no tint.
    pub const fn color(self) -> [u8; 3] {
        [self.head[2], self.head[3], self.head[4]]
    }

    /// Its inks, the commonest first. A pixel of 0 is clear, and one of 1 has the first ink.
    #[inline]
    pub fn inks(self) -> impl Iterator<Item = Ink> + 'a {
        self.table().iter().take(self.head[5].into()).map(|&bytes| Ink::from_bytes(bytes))
    }

    /// How many frames a pose has.
    #[inline]
    pub const fn frames(self, pose: Pose) -> usize {
        self.head[POSES + pose as usize + 1].saturating_sub(self.head[POSES + pose as usize]) as usize
    }

    /// A frame of a pose, if it has so many.
    pub fn frame(self, pose: Pose, index: usize) -> Option<Bitmap<'a>> {
        if index >= self.frames(pose) {
            return None;
        }
        let place = usize::from(self.head[5]) + usize::from(self.head[POSES + pose as usize]) + index;
        let &[low, high, width, height] = self.table().get(place)?;
        let pixels = self.bytes.get(u16::from_le_bytes([low, high]).into()..)?;
        let pixels = pixels.get(..usize::from(width).div_ceil(2) * usize::from(height))?;
        (!pixels.is_empty()).then_some(Bitmap { pixels, width, height })
    }

    /// The inks, and then the frames.
    #[inline]
    fn table(self) -> &'a [[u8; 4]] {
        self.bytes.get(HEAD..).unwrap_or_default().as_chunks().0
    }

    /// Whether it has a first frame, and every frame that it lists.
    pub(super) fn is_whole(self) -> bool {
        let has_all = |&pose: &Pose| (0..self.frames(pose)).all(|index| self.frame(pose, index).is_some());
        usize::from(self.head[5]) <= Self::MAX_INKS
            && self.frames(Pose::Frames) > 0
            && Pose::VARIANTS.iter().all(has_all)
    }
}

/// One frame of a [`Sprite`]. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap<'a> {
    pixels: &'a [u8],
    width: u8,
    height: u8,
}

impl<'a> Bitmap<'a> {
    /// Its width and height in pixels.
    pub const fn size(self) -> (u8, u8) {
        (self.width, self.height)
    }

    /// Its rows from the top, each in whole bytes. A byte is two pixels, with the left one in its low half.
    pub const fn pixels(self) -> &'a [u8] {
        self.pixels
    }
}
