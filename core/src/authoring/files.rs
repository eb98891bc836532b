use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::vec::Vec;

/// Where a scene, its maps and its sprite sheets are read from: the [`Disk`], an archive, or files that a browser was given.
///
/// ```
/// use std::{io, path::Path};
/// use tinyfauna_core::authoring::{Files, Source};
///
/// struct OneMap;
///
/// impl Files for OneMap {
///     fn has(&self, path: &Path) -> bool {
///         path == "lane.map"
///     }
///
///     fn read(&self, _: &Path, _: usize) -> io::Result<Vec<u8>> {
///         Ok(b"type octile\nheight 1\nwidth 4\nmap\n....\n".into())
///     }
/// }
///
/// let compiled = Source::new("lane.toml", "map.file = 'lane.map'").compile_with(&OneMap)?;
/// assert_eq!(compiled.scene().size(), (4, 1));
/// # Ok::<(), tinyfauna_core::authoring::Error>(())
/// ```
pub trait Files {
    /// Whether there is a file at a path, which starts from the folder of the scene's own path.
    fn has(&self, path: &Path) -> bool;

    /// A file's bytes. Any after the first `most` may be left out.
    ///
    /// # Errors
    ///
    /// If there is no such file, or it cannot be read.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;
}

/// The machine's own files.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn has(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
