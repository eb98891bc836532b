//! A saved game: a snapshot with the scene that it is of, so that it can be loaded into a later one.

use super::migrate::Change;
use crate::world::container::World;
use crate::world::scene::Scene;
use crate::world::stored::{Envelope, FormatError};

/// The body is the compiled scene's length in four bytes, the scene, and the snapshot.
const ENVELOPE: Envelope = Envelope { magic: *b"TFSW", version: 1 };
const SCENE_START: usize = Envelope::HEAD + size_of::<u32>();

impl<M: AsRef<[u32]>> World<M> {
    /// How many bytes a [`save`](Self::save) takes now.
    pub fn save_len(&self, scene: Scene<'_>) -> usize {
        SCENE_START + scene.bytes().len() + self.snapshot_len() + Envelope::TAIL
    }

    /// Writes a [`snapshot`](Self::snapshot) together with the world's scene, and gives the length.
    /// [`load`](Self::load) reads it, however the scene has been edited since.
    ///
    /// # Errors
    ///
    /// If the world is not of this scene, or `out` is shorter than [`save_len`](Self::save_len).
    pub fn save(&self, scene: Scene<'_>, out: &mut [u8]) -> Result<usize, FormatError> {
        if scene.checksum != self.layout.scene {
            return Err(FormatError::OtherScene);
        }
        let out = out.get_mut(..self.save_len(scene)).ok_or(FormatError::BufferTooSmall)?;
        let (len, scene) = (out.len(), scene.bytes());
        out[Envelope::HEAD..SCENE_START].copy_from_slice(&(scene.len() as u32).to_le_bytes());
        let (first, second) = out[SCENE_START..].split_at_mut(scene.len());
        first.copy_from_slice(scene);
        self.snapshot(second)?;
        ENVELOPE.seal(out);
        Ok(len)
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> World<M> {
    /// Goes back to a [`save`](Self::save). `scene` is this world's, and may be an edited form of the one that
    /// was saved: see [`migrate`](Self::migrate). If it is the same, there are no changes, and this is a
    /// [`restore`](Self::restore). It must have the same name, or list the saved one's under `formerly`, so that one level's
    /// save is never taken for another's.
    ///
    /// ```
    /// use tinyfauna_core::authoring::Source;
    /// use tinyfauna_core::world::{Change, World};
    ///
    /// let dog = "species.dog = {}\nspawn = [{ species = 'dog' }]";
    /// let first = Source::new("yard.toml", format!("map.tiles = '....'\n{dog}")).compile()?;
    /// let world = World::new(first.scene(), 1, vec![0; first.scene().memory_words()])?;
    /// let mut pet = world.creatures().next().unwrap().id();
    /// let mut saved = vec![0; world.save_len(first.scene())];
    /// world.save(first.scene(), &mut saved)?;
    ///
    /// let patched = Source::new("yard.toml", format!("map.tiles = '......'\nspecies.cat = {{}}\n{dog}")).compile()?;
    /// let mut world = World::new(patched.scene(), 1, vec![0; patched.scene().memory_words()])?;
    /// world.load(patched.scene(), &saved, |change| match change {
    ///     Change::Renumbered { from, to } if from == pet => pet = to,
    ///     _ => {}
    /// })?;
    /// assert_eq!(world.creature(pet).map(|pet| pet.species()), patched.scene().find_species("dog"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are not a sound save of this scene, or the world is not of it. The world is then unchanged, and
    /// nothing is reported.
    pub fn load<'a>(
        &mut self,
        scene: Scene<'a>,
        saved: &'a [u8],
        mut on_change: impl FnMut(Change<'a>),
    ) -> Result<(), FormatError> {
        self.load_into(&scene, saved, &mut on_change)
    }

    /// The same with a scene that is lent, which takes less stack.
    #[doc(hidden)]
    #[inline(never)]
    pub fn load_into<'a>(
        &mut self,
        scene: &Scene<'a>,
        saved: &'a [u8],
        on_change: &mut dyn FnMut(Change<'a>),
    ) -> Result<(), FormatError> {
        let parts = ENVELOPE.read(saved)?.body.split_first_chunk();
        let (old, snapshot) = parts
            .and_then(|(&len, rest)| rest.split_at_checked(u32::from_le_bytes(len) as usize))
            .ok_or(FormatError::Nonsense("the length of the scene"))?;
        if old == scene.bytes() && scene.checksum == self.layout.scene {
            return self.restore(snapshot);
        }
        let opened = Scene::new(old);
        let old = opened.as_ref().map_err(|&why| why)?;
        if !scene.answers_to(old.contents.name.get()) {
            return Err(FormatError::OtherScene);
        }
        self.migrate_from(scene, old, snapshot, on_change)
    }
}
