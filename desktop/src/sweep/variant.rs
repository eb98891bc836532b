//! `--vary`: the versions of a scene that a sweep compares.

use std::str::FromStr;

use anyhow::{Result, ensure};
use tinyfauna_core::authoring::Source;

use crate::report::Diagnostic;
use crate::scene::{self, SceneFile};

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
    pub(crate) fn all(source: &Source, varied: &[Vary]) -> Result<Vec<Self>> {
        let count = varied.iter().fold(1_usize, |count, vary| count.saturating_mul(vary.values.len()));
        ensure!(count <= MAX_VARIANTS, "--vary gives more than the limit of {MAX_VARIANTS} combinations");
        // An error of the file's own is not blamed on a value.
        scene::compile(source)?;
        let mut combinations = vec![Vec::new()];
        for (index, Vary { key, values }) in varied.iter().enumerate() {
            ensure!(varied[..index].iter().all(|other| other.key != *key), "--vary names `{key}` twice");
            let with_each = |before: &Vec<(String, String)>| -> Vec<_> {
                values.iter().map(|value| [&before[..], &[(key.clone(), value.clone())]].concat()).collect()
            };
            combinations = combinations.iter().flat_map(with_each).collect();
        }
        let all = combinations.into_iter().map(|settings| Self::new(source, settings));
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

    fn new(source: &Source, settings: Vec<(String, String)>) -> Result<Self> {
        let mut source = source.clone();
        let mut compile = || {
            settings.iter().try_for_each(|(key, value)| source.set(key, &with_leading_zero(value)))?;
            scene::compile(&source)
        };
        let compiled = compile().map_err(|error: Diagnostic| {
            let named: Vec<_> = settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
            error.because(&format!("with --vary {}", named.join(" ")))
        })?;
        Ok(Self { scene: SceneFile::from_bytes(compiled.bytes(), None)?, settings })
    }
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
