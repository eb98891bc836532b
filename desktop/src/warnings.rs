//! What is wrong with a valid scene. Every command that reads a scene gives the same warnings.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;
use tinyfauna_core::authoring::{Compiled, Source};

use crate::device::{Board, Forecast};
use crate::errors;
use crate::report::{Diagnostic, warn};
use crate::scene::{self, SceneFile};

/// All that there is to warn of in one scene.
#[derive(Debug)]
pub(crate) struct Warnings {
    pub(crate) of_text: Vec<Diagnostic>,
    pub(crate) forecast: Forecast,
}

impl Warnings {
    /// Finds a scene's warnings, with those of its speed on `boards`, and prints them on stderr.
    pub(crate) fn report(source: &Source, compiled: &Compiled, boards: &[Board]) -> Result<Self> {
        let of_text = scene::warnings(source, compiled);
        of_text.iter().for_each(warn);
        // A scene for somebody else's game may be one that the handheld would not start.
        let is_for_handheld = tinyfauna_firmware::check(compiled.scene()).is_ok();
        let forecast = Forecast::new(source, compiled.scene(), if is_for_handheld { boards } else { &[] })?;
        forecast.slowness.iter().for_each(|slowness| warn(&slowness.warning));
        Ok(Self { of_text, forecast })
    }

    /// As `check --json` lists them.
    pub(crate) fn to_json(&self) -> Value {
        let slowness = self.forecast.slowness.iter().map(|slowness| {
            let mut warning = slowness.warning.to_json();
            warning["species"] = slowness.species.as_str().into();
            warning["key"] = slowness.key.as_str().into();
            warning
        });
        self.of_text.iter().map(Diagnostic::to_json).chain(slowness).collect()
    }
}

/// Loads a built-in scene or a TOML file, and prints its warnings. A built-in scene has none.
pub(crate) fn load_and_warn(name: &Path) -> Result<SceneFile> {
    if scene::built_in(name).is_some() {
        return SceneFile::load(name);
    }
    let source = scene::source(name)?;
    let compiled = errors::compile(&source)?;
    Warnings::report(&source, &compiled, Board::ALL)?;
    SceneFile::from_compiled(&source, &compiled)
}
