//! `--vary`: the versions of a scene that a sweep compares.

use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::world::Scene;

use super::key::Key;
use crate::device::Board;
use crate::report::{Diagnostic, warn};
use crate::scene::{self, SceneFile};
use crate::warnings::Warnings;

/// The most combinations of values in one sweep.
const MAX_VARIANTS: usize = 4096;

/// A key of the scene, and the values to try for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vary {
    key: String,
    values: Vec<String>,
}

impl FromStr for Vary {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (key, list) = text
            .split_once('=')
            .filter(|(key, _)| !key.trim().is_empty())
            .ok_or("write a key and its values, such as species.wolf.run=50,60,70")?;
        // A comma inside an array, a table or a string belongs to that value.
        let (mut depth, mut quote) = (0, None);
        let values = list.split(|c| {
            match (quote, c) {
                (Some(open), _) if open == c => quote = None,
                (None, '"' | '\'') => quote = Some(c),
                (None, '[' | '{') => depth += 1,
                (None, ']' | '}') => depth -= 1,
                _ => {}
            }
            c == ',' && depth == 0 && quote.is_none()
        });
        let values: Vec<String> = values.map(|value| value.trim().into()).collect();
        if values.iter().any(String::is_empty) {
            return Err("one of the values is empty");
        }
        Ok(Self { key: key.trim().into(), values })
    }
}

/// The scene with one value chosen for each varied key.
#[derive(Debug)]
pub(crate) struct Variant {
    /// Each key with its value, as the user wrote them.
    pub(super) settings: Vec<(String, String)>,
    pub(crate) scene: SceneFile,
}

impl Variant {
    /// Every combination of values, the last key changing fastest. There is always one.
    ///
    /// It prints the scene's warnings, and any more that a value brings.
    pub(crate) fn all(source: &Source, varied: &[Vary]) -> Result<Vec<Self>> {
        let count = varied.iter().fold(1_usize, |count, vary| count.saturating_mul(vary.values.len()));
        ensure!(count <= MAX_VARIANTS, "--vary gives more than the limit of {MAX_VARIANTS} combinations");
        // An error of the file's own is not blamed on a value.
        let compiled = scene::compile(source)?;
        check_keys(compiled.scene(), varied)?;
        let mut warned = Warnings::report(source, &compiled, Board::ALL)?.of_text;
        let mut combinations = vec![Vec::new()];
        for Vary { key, values } in varied {
            let with_each = |before: &Vec<(String, String)>| -> Vec<_> {
                values.iter().map(|value| [&before[..], &[(key.clone(), value.clone())]].concat()).collect()
            };
            combinations = combinations.iter().flat_map(with_each).collect();
        }
        let all = combinations.into_iter().map(|settings| Self::new(source, settings, &mut warned));
        let all = all.collect::<Result<Vec<_>>>()?;
        let alike = all.iter().all(|variant| variant.scene.species().eq(all[0].scene.species()));
        ensure!(
            alike,
            "the values of --vary give scenes with different species, which one table cannot hold"
        );
        let alike = all.iter().all(|variant| variant.scene.words().counts_as(all[0].scene.words()));
        ensure!(
            alike,
            "the values of --vary give scenes with different reactions, needs, traits, states, items or calls"
        );
        Ok(all)
    }

    fn new(source: &Source, settings: Vec<(String, String)>, warned: &mut Vec<Diagnostic>) -> Result<Self> {
        let mut source = source.clone();
        let mut compile = || {
            settings.iter().try_for_each(|(key, value)| source.set(key, &with_leading_zero(value)))?;
            scene::compile(&source)
        };
        let circumstances = format!("with --vary {}", describe(&settings));
        let compiled = compile().map_err(|error: Diagnostic| error.because(&circumstances))?;
        for warning in scene::warnings(&source, &compiled) {
            if !warned.iter().any(|old| old.message() == warning.message()) {
                warn(&warning.clone().because(&circumstances));
                warned.push(warning);
            }
        }
        Ok(Self { scene: SceneFile::from_bytes(compiled.bytes(), None)?, settings })
    }
}

/// Refuses keys whose values would not all take effect.
fn check_keys(scene: Scene<'_>, varied: &[Vary]) -> Result<()> {
    let mut earlier: Vec<(Key, &str)> = Vec::new();
    for Vary { key: text, .. } in varied {
        let key = Key::of(scene, text)?;
        if let Some((_, other)) = earlier.iter().find(|(other, _)| other.overlaps(&key)) {
            bail!(
                "--vary sets one key twice, as `{other}` and as `{text}`; \
                 did you mean one --vary with all the values, or another key?"
            );
        }
        earlier.push((key, text));
    }
    Ok(())
}

/// Some keys and their values, as the command line gives them.
pub(super) fn describe(settings: &[(String, String)]) -> String {
    settings.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
}

/// People write `.5`, which TOML would not take for a number.
fn with_leading_zero(value: &str) -> String {
    if value.starts_with('.') && value.parse::<f64>().is_ok() { format!("0{value}") } else { value.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_inside_a_value_do_not_split_it() {
        let vary: Vary = r#" a.b = 1, [0.1, 0.2],{ x = 1, y = "]" },'p,q' "#.parse().unwrap();
        assert_eq!(vary.key, "a.b");
        assert_eq!(vary.values, ["1", "[0.1, 0.2]", r#"{ x = 1, y = "]" }"#, "'p,q'"]);
    }

    #[test]
    fn a_missing_key_or_value_is_refused() {
        for text in ["walk", "=1,2", "walk=", "walk=1,,2"] {
            assert!(text.parse::<Vary>().is_err(), "{text}");
        }
    }
}
