//! Tells the forms of a scene that can go on with each other's saved games from those that cannot.

use tinyfauna_core::Hasher;
use tinyfauna_core::world::{Scene, Value};

/// The keys of `[game]` and its tables that a game's state does not rest on.
const FREE_KEYS: [&str; 9] =
    ["hint", "show", "say", "won", "time", "light", "stage.say", "stage.time", "stage.light"];

/// A hash of a scene's map, names, limits and game. It leaves out the animals' numbers, the art and all the words that
/// are shown. Saved games are kept under it, so it is a stored format.
#[inline(never)]
pub(super) fn of(scene: &Scene<'_>) -> u32 {
    let hasher = &mut Hasher::new();
    hasher.write(scene.size().0.into());
    scene.tiles().for_each(|(_, terrain)| hasher.write(terrain.index() as u32));
    scene.terrains().for_each(|terrain| write_text(hasher, terrain.name()));
    scene.items().for_each(|item| write_text(hasher, item.name()));
    for species in scene.species() {
        write_text(hasher, species.name());
        hasher.write(species.limit());
        species.needs().for_each(|need| write_text(hasher, need));
        species.states().for_each(|state| write_text(hasher, state.name()));
    }
    for setting in scene.settings().filter(|setting| !FREE_KEYS.contains(&setting.key())) {
        write_text(hasher, setting.key());
        match setting.value() {
            Value::Text(text) => write_text(hasher, text.split(':').next().unwrap_or(text).trim()),
            Value::Thousandths(number) => hasher.write(number as u32),
            value => hasher.write((value == Value::Flag(true)).into()),
        }
    }
    hasher.finish()
}

#[inline(never)]
fn write_text(hasher: &mut Hasher, text: &str) {
    text.bytes().chain([0]).for_each(|byte| hasher.write(byte.into()));
}
