//! Scenes together with the code that they use, so that a program links no other.

use tinyfauna_core::world::{Engine, Part, Scene};
use tinyfauna_core::{each_skill, each_system};

use crate::pointer::{self, give};
use crate::status::{Outcome, TfStatus, status};

/// A piece of the library's code. A scene's header names those that the scene uses.
pub struct TfPart;

/// A scene and the code that it uses. Take one from a scene's header or from `tf_scene_open`, and do not change it.
#[repr(C)]
pub struct TfScene {
    /// The compiled scene.
    pub bytes: *const u8,
    /// How many bytes that is.
    pub len: usize,
    /// The parts.
    pub parts: *const *const TfPart,
    /// How many parts there are.
    pub part_count: usize,
}

impl TfScene {
    /// The scene, which was checked when it was compiled or opened.
    pub(crate) unsafe fn open<'a>(scene: *const Self) -> Outcome<Scene<'a>> {
        let scene = unsafe { scene.as_ref() }.ok_or(TfStatus::Null)?;
        Ok(Scene::checked_before(unsafe { pointer::items(scene.bytes, scene.len) }?)?)
    }

    pub(crate) unsafe fn parts(&self) -> Outcome<&'static [&'static Part]> {
        unsafe { pointer::items(self.parts.cast::<&Part>(), self.part_count) }
    }
}

/// Checks a compiled scene that is loaded while the game runs, for `tf_world_start_with`. This links every part.
#[unsafe(no_mangle)]
#[inline(never)]
pub unsafe extern "C" fn tf_scene_open(bytes: *const u8, len: usize, scene: *mut TfScene) -> TfStatus {
    let parts = Engine::WHOLE.parts();
    status(|| unsafe {
        Scene::new(pointer::items(bytes, len)?).as_ref().map_err(|&why| why)?;
        give(scene, TfScene { bytes, len, parts: parts.as_ptr().cast(), part_count: parts.len() })
    })
}

macro_rules! export {
    ($name:expr) => {
        const _: () = {
            #[unsafe(export_name = concat!("tf_part_", $name))]
            static PART: Part = Part::named($name);
        };
    };
}
each_skill!(export);
each_system!(export);
