//! The files that this process has been given to read, which no output may replace.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use same_file::is_same_file;

static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Keeps outputs off a file from now on.
pub(crate) fn protect(path: &Path) {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
}

/// Whether `path` is one of the files, under any of its names.
pub(crate) fn contains(path: &Path) -> bool {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner).iter().any(|input| are_one_file(path, input))
}

/// Only plain files are compared, as opening a pipe can block.
pub(crate) fn are_one_file(first: &Path, second: &Path) -> bool {
    first.is_file() && second.is_file() && is_same_file(first, second).unwrap_or(false)
}
