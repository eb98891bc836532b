//! Where an output's path leads.

use std::fs;
use std::iter;
use std::path::{Path, PathBuf};

use crate::inputs;

/// More symbolic links in a row than this are a loop.
const MAX_LINKS: usize = 40;

/// What a path stands for.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Target {
    Stdout,
    /// Another file descriptor of this process. Whoever opened it chose whether it appends.
    #[cfg(unix)]
    Descriptor(std::os::fd::RawFd),
    /// A pipe or a device, which cannot be replaced.
    Stream,
    /// A file or a folder, which need not exist. A symbolic link stays a link, so this is where it points.
    File(PathBuf),
}

impl Target {
    pub(super) fn of(path: &Path) -> Self {
        if path == Path::new("-") {
            return Self::Stdout;
        }
        #[cfg(unix)]
        match descriptor::number(path) {
            Some(libc::STDOUT_FILENO) => return Self::Stdout,
            Some(number) => return Self::Descriptor(number),
            None => {}
        }
        if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return Self::Stream;
        }
        Self::File(links(path).last().unwrap_or_else(|| path.into()))
    }

    /// Whether two outputs would replace or garble one another.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(one), Self::File(other)) => {
                resolved(one) == resolved(other) || inputs::are_one_file(one, other)
            }
            (Self::Stream, _) => false,
            _ => self == other,
        }
    }
}

/// A path, and then each one that its symbolic links lead to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    iter::successors(Some(path.into()), follow).take(MAX_LINKS)
}

/// The one name of a file, which need not exist yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
    fs::canonicalize(path).ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(unix)]
pub(super) mod descriptor {
    use std::fs::{self, File};
    use std::os::fd::{BorrowedFd, RawFd};
    use std::path::{Path, PathBuf};

    use anyhow::{Result, ensure};
    use same_file::Handle;

    use super::{folder_of, links};

    /// The descriptor that a path such as `/dev/stderr` names, or the standard stream that is redirected to it.
    pub(super) fn number(path: &Path) -> Option<RawFd> {
        let folders = ["/dev/fd", "/proc/thread-self/fd"].map(fs::canonicalize);
        let named = |link: PathBuf| {
            let number = link.file_name()?.to_str()?.parse().ok()?;
            let folder = fs::canonicalize(folder_of(&link)).ok()?;
            folders.iter().flatten().any(|known| *known == folder).then_some(number)
        };
        links(path).find_map(named).or_else(|| redirected(path))
    }

    fn redirected(path: &Path) -> Option<RawFd> {
        let file = path.is_file().then(|| Handle::from_path(path))?.ok()?;
        let streams = [(libc::STDOUT_FILENO, Handle::stdout()), (libc::STDERR_FILENO, Handle::stderr())];
        let is_file = |stream: &std::io::Result<Handle>| stream.as_ref().is_ok_and(|stream| *stream == file);
        streams.iter().find(|(_, stream)| is_file(stream)).map(|&(number, _)| number)
    }

    /// A second handle on a descriptor that this process was started with. The two share one position.
    pub(in crate::output) fn duplicate(number: RawFd) -> Result<File> {
        // SAFETY: this only reads flags. Those that we open ourselves have `FD_CLOEXEC`, and a closed one gives -1.
        let is_inherited = unsafe { libc::fcntl(number, libc::F_GETFD) } == 0;
        ensure!(is_inherited, "file descriptor {number} is not open");
        // SAFETY: it is open, and nothing closes an inherited descriptor.
        Ok(unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned()?.into())
    }
}
