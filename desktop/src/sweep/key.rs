//! The keys that `--vary` takes.

use anyhow::{Context, Result, bail, ensure};
use tinyfauna_core::authoring::suggestion;
use tinyfauna_core::world::{ReactionId, Scene, Species};

/// A key of a scene, spelt so that all ways to write one key are equal.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Key(Vec<String>);

impl Key {
    /// Reads a key, and refuses one that names something that `scene` does not have.
    ///
    /// Setting such a key would add a terrain, an item or the like that nothing uses, and so change no result.
    pub(super) fn of(scene: Scene<'_>, text: &str) -> Result<Self> {
        let parts =
            toml_edit::Key::parse(text).ok().with_context(|| format!("--vary `{text}` is not a key"))?;
        let parts: Vec<String> = parts.iter().map(|part| part.get().to_lowercase()).collect();
        let path: Vec<&str> = parts.iter().map(String::as_str).collect();
        ensure!(path != ["seed"], "--vary {text} would change nothing, as --seeds gives each run its seed");
        for (depth, name) in path.iter().enumerate() {
            if let Some(names) = names_in(scene, &path[..depth]).filter(|names| !names.contains(name)) {
                let table = path[..depth].join(".");
                bail!("--vary {text}: there is no `{name}` in `{table}`; {}", suggestion(name, &names));
            }
        }
        // An item of a list has one number, however many zeros are before it.
        let plain = |part: String| part.parse::<usize>().map_or(part, |index| index.to_string());
        Ok(Self(parts.into_iter().map(plain).collect()))
    }

    /// Whether one of the two keys is the other, or lies within it.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0) || other.0.starts_with(&self.0)
    }
}

/// The names in a table, if it is one whose keys a designer makes up. The compiler knows the keys of any other.
fn names_in<'a>(scene: Scene<'a>, table: &[&str]) -> Option<Vec<&'a str>> {
    let species = |name: &str| scene.species().find(|species| species.name() == name);
    Some(match *table {
        ["terrain"] => scene.terrains().map(|terrain| terrain.name()).collect(),
        ["items"] => scene.items().map(|item| item.name()).collect(),
        ["calls"] => scene.calls().map(|(_, name)| name).collect(),
        ["sprites"] => sprites(scene),
        ["game", "places"] => scene.settings().filter_map(|one| one.key().strip_prefix("places.")).collect(),
        ["species"] => scene.species().skip(1).map(|species| species.name()).collect(),
        ["species", name, "needs"] => species(name)?.needs().collect(),
        ["species", name, "traits"] => species(name)?.traits().collect(),
        ["species", name, "states"] => species(name)?.states().map(|state| state.name()).collect(),
        ["species", name, "reactions"] | ["species", name, "states", _, "reactions"] => {
            reactions(species(name)?)
        }
        _ => return None,
    })
}

/// The sprites that a scene draws itself or shows.
fn sprites(scene: Scene<'_>) -> Vec<&str> {
    let mut names: Vec<_> = scene.sprites().map(|(name, _)| name).collect();
    names.extend(scene.species().map(|species| species.sprite()));
    names.extend(scene.items().map(|item| item.sprite()));
    names.extend(scene.terrains().map(|terrain| terrain.sprite()));
    names.sort_unstable();
    names.dedup();
    names
}

fn reactions<'a>(species: Species<'a>) -> Vec<&'a str> {
    let stated = (0..=u8::MAX).map(ReactionId::new).filter(|id| !id.is_reflex());
    stated.filter_map(|id| species.reaction_name(id)).collect()
}
