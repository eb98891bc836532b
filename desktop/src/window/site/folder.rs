//! The maps, sheets and included files that a browser has been given. It tells a file's name, but not its folder.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};
use tinyfauna_core::authoring::Files;

/// The most bytes in all its files.
pub(super) const MAX_BYTES: usize = 16 << 20;

/// It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub(in crate::window) struct Folder(BTreeMap<String, Rc<[u8]>>);

pub(in crate::window) fn is_called(name: &str, path: &Path) -> bool {
    path.file_name().is_some_and(|own| own.to_string_lossy().to_lowercase() == name.to_lowercase())
}

impl Folder {
    /// Adds files, each in place of any of its name.
    pub(in crate::window) fn with(
        mut self,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
    ) -> Result<Self> {
        for (name, bytes) in files {
            self.0.retain(|old, _| !is_called(old, Path::new(&name)));
            self.0.insert(name, bytes.into());
        }
        let total: usize = self.0.values().map(|bytes| bytes.len()).sum();
        ensure!(
            total <= MAX_BYTES,
            "a scene's maps and sheets are limited to {} MiB in all",
            MAX_BYTES >> 20
        );
        Ok(self)
    }

    pub(in crate::window) fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    /// The name and the bytes of the file that a path in a scene stands for.
    pub(in crate::window) fn find(&self, path: &Path) -> Option<(&str, &[u8])> {
        self.iter().find(|(name, _)| is_called(name, path))
    }

    /// Its files, for one compiling of a scene.
    pub(in crate::window) fn files(&self) -> impl Files {
        Reader { folder: self, paths: RefCell::default() }
    }
}

struct Reader<'a> {
    folder: &'a Folder,
    /// The path by which each name was first asked for.
    paths: RefCell<BTreeMap<&'a str, PathBuf>>,
}

impl Files for Reader<'_> {
    fn has(&self, path: &Path) -> bool {
        self.folder.find(path).is_some()
    }

    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "it has not been dropped on this page");
        let (name, bytes) = self.folder.find(path).ok_or_else(missing)?;
        let (mut paths, path) = (self.paths.borrow_mut(), without_detours(path));
        let first = paths.entry(name).or_insert(path.clone());
        if first.parent() != path.parent() {
            let why = format!(
                "{} has the same name, and a browser cannot tell them apart: rename one",
                first.display()
            );
            return Err(io::Error::other(why));
        }
        Ok(bytes.into())
    }
}

/// A path with no `.`, and with `..` only at its start.
fn without_detours(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut short, part| {
        match part {
            Component::CurDir => {}
            Component::ParentDir if short.file_name().is_some() => drop(short.pop()),
            _ => short.push(part),
        }
        short
    })
}
