//! A piece of work as one line of text, for a link or for a browser's storage.
//!
//! The line is URL-safe Base64 of an envelope, which holds a [`Work`] in postcard's wire format, deflated.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use tinyfauna_core::Envelope;

use super::packing;
use super::stage::Moment;
use crate::recording::MAX_TICKS;

const FORMAT: Envelope = Envelope { magic: *b"TFWK", version: 1 };

/// What stands round the line in a link. The end shows that the link is whole, and is a letter, which no program that
/// finds links in text leaves off.
const LINK_START: &str = "#scene=";
const LINK_END: &str = "&end";
/// The longest link, which is half of what Firefox takes.
const MAX_LINK: usize = 512 << 10;
const MAX_NAME: usize = 1024;

/// It is stored, so its shape is fixed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Work {
    /// The scene's file name, or a built-in scene's name.
    pub(super) name: String,
    /// The last text that had no error.
    pub(super) text: String,
    /// What has been typed since then.
    pub(super) draft: Option<String>,
    /// The text as it was opened or last saved, if there are unsaved changes.
    pub(super) saved: Option<String>,
    /// Maps and sprite sheets, by name.
    pub(super) files: BTreeMap<String, Vec<u8>>,
    pub(super) seed: u32,
    pub(super) moment: Option<Moment>,
}

impl Work {
    pub(super) fn to_line(&self) -> Result<String> {
        Ok(BASE64_URL_SAFE_NO_PAD.encode(packing::pack(FORMAT, self)?))
    }

    pub(super) fn from_line(line: &str) -> Result<Self> {
        let work: Self = packing::unpack(FORMAT, &BASE64_URL_SAFE_NO_PAD.decode(line).unwrap_or_default())?;
        let ticks = work.moment.as_ref().map_or(0, |moment| moment.inputs.len());
        ensure!(ticks <= MAX_TICKS as usize, "its run is longer than the limit of {MAX_TICKS} ticks");
        ensure!(work.name.len() <= MAX_NAME, "its name is longer than the limit of {MAX_NAME} bytes");
        Ok(work)
    }

    /// The end of a link, from its `#` on.
    pub(super) fn to_fragment(&self) -> Result<String> {
        let fragment = format!("{LINK_START}{}{LINK_END}", self.to_line()?);
        ensure!(
            fragment.len() <= MAX_LINK,
            "the link would take {} KiB, and the limit is {}: download the scene and a recording instead",
            fragment.len().div_ceil(1024),
            MAX_LINK >> 10
        );
        Ok(fragment)
    }

    pub(super) fn from_fragment(fragment: &str) -> Result<Self> {
        ensure!(fragment.len() <= MAX_LINK, "it is longer than the limit of {} KiB", MAX_LINK >> 10);
        let rest = fragment.strip_prefix(LINK_START).context("it holds no scene")?;
        // A full stop or a bracket from the sentence round the link may have come along.
        let Some((line, _)) = rest.split_once(LINK_END) else {
            bail!("its end has been cut off, as some programs do to long links")
        };
        // A mail program may have broken it into lines.
        Self::from_line(&line.replace("%20", ""))
    }
}
