//! A session as pixels.

use embedded_graphics::Drawable;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::DrawTarget;
use tinyfauna_core::world::{SpeciesId, TerrainId};

use super::Session;
use crate::draw::Canvas;
use crate::painter::Paint;
use crate::view::{self, Sight};
use crate::{Painter, ScreenSize};

impl<M: AsRef<[u32]> + AsMut<[u32]>> Session<M> {
    pub(crate) fn sight(&self) -> Sight<'_, M> {
        Sight {
            world: &self.world,
            setup: &self.setup,
            art: self.setup.art,
            scene: self.setup.scene(),
            effects: &self.effects,
            outcome: self.outcome,
            staging: self.rules.staging(&self.world, self.outcome),
        }
    }

    /// Gives it the [`art`](tinyfauna_core::world::Scene::art) of its scene, which is drawn from where it lies.
    ///
    /// A session does not borrow its scene, so until then built-in sprites stand in for the scene's own. There is
    /// no need of this for a built-in scene, or for one that an [`App`](crate::App) starts from its pack.
    pub fn set_art(&mut self, art: &'static [u8]) {
        self.setup.art = art;
    }

    /// Gives it the [`bytes`](tinyfauna_core::world::Scene::bytes) of its scene, from which it reads a quest's speech.
    ///
    /// Until then the pages are blank. There is no need of this with the `authoring` feature, for a built-in scene, or
    /// for one that an [`App`](crate::App) starts from its pack.
    pub fn set_speech(&mut self, scene: &'static [u8]) {
        self.setup.scene = tinyfauna_core::world::Scene::new(scene).map_or(&[], |_| scene);
    }

    /// The game's whole screen. `speed` is how many ticks it is given a frame.
    #[inline(never)]
    pub(crate) fn screen(&self, canvas: &mut Canvas<'_>, speed: u8) {
        self.rules.draw(canvas, &self.sight(), speed);
    }

    /// Sets the size of the screen that [`render`](Self::render) and [`Drawable::draw`] draw, which is 240x240 until then.
    pub fn set_screen_size(&mut self, size: ScreenSize) {
        self.size = size;
    }

    /// Draws the game's screen as RGB565 rows of its [own width](Self::set_screen_size), from the start of `pixels`.
    ///
    /// A [`Frame`](crate::Frame) has room for any screen up to 240x240. Rows that do not fit are not drawn.
    /// This is the fast path; a session is also [`Drawable`].
    pub fn render(&self, pixels: &mut [u16]) {
        self.painter(self.size).paint(0, pixels);
    }

    /// The game's screen at any size, to be drawn whole or in strips.
    pub fn painter(&self, size: ScreenSize) -> Painter<'_> {
        Painter::new(self, size, self.now())
    }

    /// Draws any rectangle of the world at full size, as RGB565 rows of `width` pixels.
    ///
    /// It has the terrain, animals, items and shots, with no footprints, overlays or gauges. It is in daylight
    /// unless the scene has days.
    pub fn render_world(&self, top_left: (i32, i32), width: usize, pixels: &mut [u16]) {
        // Far beyond any map, and far from overflow.
        let near = |value: i32| value.clamp(-(1 << 24), 1 << 24);
        view::plain(&mut Canvas::new(pixels, width, (near(top_left.0), near(top_left.1))), &self.sight());
    }

    /// The colour of a terrain from afar.
    pub fn terrain_color(&self, terrain: TerrainId) -> Rgb565 {
        RawU16::new(self.setup.looks.terrain(terrain).color(false)).into()
    }

    /// The colour of a species' coat.
    pub fn species_color(&self, species: SpeciesId) -> Rgb565 {
        RawU16::new(self.setup.looks.species(species).coat.color()).into()
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> Paint for Session<M> {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        self.screen(canvas, 1);
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> Drawable for Session<M> {
    type Color = Rgb565;
    type Output = ();

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.painter(self.size).draw(target)
    }
}
