//! A game as one web page, which holds the player and the scenes.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::{ScreenSize, page};

use crate::device::Packed;
use crate::text::printable_cell;

/// The largest page that is written.
const MAX_BYTES: usize = 768 << 10;

/// All of a page but its player.
#[derive(Debug)]
pub(crate) struct Page {
    /// A browser keeps the game's scores under this.
    title: String,
    screen: ScreenSize,
    pack: Packed,
}

impl Page {
    /// With no title, it has the name of its first scene.
    pub(crate) fn new(scenes: &[Scene<'_>], title: Option<&str>, screen: ScreenSize) -> Result<Self> {
        let title = title.or(scenes.first().map(|scene| scene.name())).unwrap_or_default().trim();
        ensure!(!title.is_empty(), "the game needs a title");
        let pack = Packed::new(scenes)
            .context("a page holds as much as a board's pack, and these scenes are more")?;
        Ok(Self { title: printable_cell(title), screen, pack })
    }

    pub(crate) fn html(&self, player: &[u8]) -> Result<String> {
        let html = page::MARKUP
            .replace("{{style}}", page::STYLE)
            .replace("{{script}}", page::SCRIPT)
            .replace("{{width}}", &self.screen.width().to_string())
            .replace("{{height}}", &self.screen.height().to_string())
            .replace("{{player}}", &embedded(player)?)
            .replace("{{pack}}", &embedded(self.pack.bytes())?)
            // The user's text goes in last, so that nothing in it is taken for a place to fill.
            .replace("{{title}}", &html_escape::encode_text(&self.title));
        let (size, limit) = (html.len().div_ceil(1024), MAX_BYTES >> 10);
        ensure!(size <= limit, "the page would take {size} KiB, and the limit is {limit}");
        Ok(html)
    }
}

fn embedded(bytes: &[u8]) -> Result<String> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(packer.finish()?))
}
