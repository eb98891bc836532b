//! `tinyfauna scenes`

use anyhow::Result;
use tinyfauna_firmware::BuiltIn;

use crate::output::Output;
use crate::report::Outcome;
use crate::scene::SceneFile;
use crate::table::Table;

pub(super) fn run() -> Result<Outcome> {
    let mut table = Table::default();
    for scene in BuiltIn::ALL {
        table.row([scene.name(), SceneFile::from_bytes(scene.bytes(), None)?.scene().about()]);
    }
    Output::print(table)?;
    Ok(Outcome::Success)
}
