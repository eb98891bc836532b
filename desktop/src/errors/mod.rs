//! All the errors of a scene, from a compiler that stops at the first.
//!
//! What is at fault is blanked out and the scene is compiled again. An error that may come only of what has been
//! blanked out is not reported.

mod remains;
pub(crate) mod syntax;

use std::fmt;

use anyhow::Result;
use tinyfauna_core::authoring::{Compiled, Disk, Files, Source};

use self::remains::{Lost, Remains};
use crate::report::Diagnostic;
use crate::scene;

/// The most times that a scene is compiled, and the most bytes in all those times.
const MOST_ROUNDS: usize = 100;
const MOST_BYTES: usize = 4 << 20;
/// A scene with more keys, values and marks than this is only searched for its first error.
const MOST_PIECES: usize = 50_000;

/// The errors of one scene, in the order of its files and their lines.
#[derive(Debug, Default)]
pub(crate) struct Errors {
    pub(crate) found: Vec<Diagnostic>,
    /// Whether the search was given up before the end.
    is_cut_short: bool,
}

impl fmt::Display for Errors {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = if self.is_cut_short { ", and may have more" } else { "" };
        write!(out, "the scene has {} errors{more}", self.found.len())
    }
}

impl std::error::Error for Errors {}

/// Compiles a scene as [`scene::compile`] does, but fails with all its errors.
pub(crate) fn compile(source: &Source) -> Result<Compiled> {
    scene::compile(source).map_err(|first| match find(source, &Disk) {
        errors if errors.found.len() > 1 => errors.into(),
        _ => first.into(),
    })
}

pub(crate) fn find(source: &Source, files: &dyn Files) -> Errors {
    let source = source.with_includes(files).unwrap_or_else(|_| source.clone());
    let sources = || [&source].into_iter().chain(source.included());
    if sources().flat_map(|source| syntax::pieces(source.text())).nth(MOST_PIECES).is_some() {
        let first = scene::errors(&source, files).into_iter().take(1);
        return Errors { found: first.map(|(error, _)| error).collect(), is_cut_short: true };
    }
    let mut texts: Vec<Remains> = sources().map(Remains::new).collect();
    let bytes: usize = texts.iter().map(|text| text.source().text().len()).sum();
    let (mut found, mut lost) = (Vec::new(), Lost::default());
    let is_done = (0..(MOST_BYTES / bytes.max(1)).clamp(1, MOST_ROUNDS)).any(|_| {
        let mut scene = texts[0].source().clone();
        texts[1..].iter().for_each(|included| scene.hold(included.source()));
        !take_out_all(scene::errors(&scene, files), &mut texts, &mut lost, &mut found)
    });
    found.sort_by_key(|(file, error)| (*file, error.line()));
    found.dedup_by(|(_, a), (_, b)| (a.place(), a.message()) == (b.place(), b.message()));
    Errors { found: found.into_iter().map(|(_, error)| error).collect(), is_cut_short: !is_done }
}

/// Notes those of one compile's errors that are the user's, each with the number of its file, and blanks out what is at
/// fault. It says whether another compile could find more.
fn take_out_all(
    errors: Vec<(Diagnostic, bool)>,
    texts: &mut [Remains],
    lost: &mut Lost,
    found: &mut Vec<(usize, Diagnostic)>,
) -> bool {
    let (mut faults, mut can_go_on) = (Vec::new(), !errors.is_empty());
    for (error, is_local) in errors {
        let file =
            texts.iter().position(|text| text.source().path().display().to_string() == error.place().0);
        let fault = file.and_then(|file| Some((file, texts[file].fault_of(&error)?)));
        let Some((file, fault)) = fault else {
            can_go_on = false;
            found.extend(lost.is_empty().then_some((file.unwrap_or(texts.len()), error)));
            continue;
        };
        if !texts[file].may_follow_from_loss(&fault, is_local, lost) {
            found.push((file, texts[file].shown(&fault, &error)));
        }
        faults.push((file, fault));
    }
    faults.iter().for_each(|(file, fault)| texts[*file].take_out(fault, lost));
    can_go_on && !texts.iter().any(Remains::has_lost_meaning)
}

#[cfg(test)]
mod tests;
