//! Where results go: stdout, or a file that appears whole or not at all, and never in place
//! of one that the command reads or one of another kind.

mod kind;
mod target;

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub(crate) use kind::Kind;
#[cfg(feature = "window")]
pub(crate) use target::resolved;
use target::{Target, folder_of};
use tempfile::NamedTempFile;

use crate::inputs;
use crate::interrupt::Scratch;
use crate::report::unless_closed;
use crate::text::printable;

/// A result being written. Until it is put in place, a file that is already there is untouched.
#[derive(Debug)]
pub(crate) struct Output {
    name: PathBuf,
    sink: BufWriter<Sink>,
    may_replace: bool,
}

#[derive(Debug)]
enum Sink {
    Stdout(io::Stdout),
    /// A pipe, a device or an inherited descriptor, which is written where it stands.
    Stream(File),
    Staged {
        file: NamedTempFile,
        target: PathBuf,
        _scratch: Scratch,
    },
}

/// An output that is written in full, and has only to be put in place.
///
/// A command does all else that can fail first, so that a failure leaves every file as it was.
#[derive(Debug)]
#[must_use]
pub(crate) struct Written(Output);

impl Output {
    /// Standard output. Write to it with `writeln!(out, ..)?`, as `println!` panics on a closed pipe.
    pub(crate) fn stdout() -> Self {
        Self {
            name: "to stdout".into(),
            sink: BufWriter::new(Sink::Stdout(io::stdout())),
            may_replace: false,
        }
    }

    /// Writes a whole result to standard output, whether or not its reader stays for all of it.
    pub(crate) fn print(text: impl fmt::Display) -> Result<()> {
        unless_closed(Self::stdout().finish_with(printable(text).as_bytes())).map(drop)
    }

    /// Starts writing the `path` that the user gave with `flag`, where `-` is stdout.
    ///
    /// A command reads its inputs first, so that this can refuse to replace any of them.
    pub(crate) fn create(flag: &str, kind: Kind, path: &Path) -> Result<Self> {
        ensure_unread(flag, path)?;
        if let Target::File(file) = Target::of(path)
            && file.is_file()
        {
            let name = path.display();
            ensure!(
                kind.may_replace(&file).with_context(|| format!("cannot tell what {name} holds"))?,
                "{flag} would replace {name}, which is not {kind}: choose another name, or delete it first"
            );
        }
        Self::start(path, true)
    }

    /// Starts writing a file that will be put in place only if there is none.
    pub(crate) fn create_new(path: &Path) -> Result<Self> {
        Self::start(path, false)
    }

    /// Starts writing a file that the caller knows to be its own, in place of any that is there.
    pub(crate) fn replace(path: &Path) -> Result<Self> {
        Self::start(path, true)
    }

    fn start(path: &Path, may_replace: bool) -> Result<Self> {
        let opened = match Target::of(path) {
            Target::Stdout => return Ok(Self::stdout()),
            #[cfg(unix)]
            Target::Descriptor(number) => target::descriptor::duplicate(number).map(Sink::Stream),
            Target::Stream => File::options().write(true).open(path).map(Sink::Stream).map_err(Into::into),
            Target::File(file) => stage(file),
        };
        let sink = opened.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { name: path.into(), sink: BufWriter::with_capacity(1 << 16, sink), may_replace })
    }

    /// Writes the last bytes, and puts the file in place.
    pub(crate) fn finish_with(self, bytes: &[u8]) -> Result<()> {
        self.close_with(bytes)?.put_in_place()
    }

    /// Puts the file in place.
    pub(crate) fn finish(self) -> Result<()> {
        self.close()?.put_in_place()
    }

    /// Writes the last bytes, and sees that all are stored.
    pub(crate) fn close_with(mut self, bytes: &[u8]) -> Result<Written> {
        self.write_all(bytes)?;
        self.close()
    }

    /// Sees that all that was written is stored.
    pub(crate) fn close(mut self) -> Result<Written> {
        self.flush()?;
        if let Sink::Staged { file, .. } = self.sink.get_ref()
            && let Err(error) = file.as_file().sync_all()
            && !is_unsupported(&error)
        {
            return Err(self.named(error).into());
        }
        Ok(Written(self))
    }

    /// The same kind of error, with the file's name.
    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name.display()))
    }
}

impl Written {
    /// Gives the file its name. A stream has had its bytes already.
    pub(crate) fn put_in_place(self) -> Result<()> {
        let Output { name, sink, may_replace } = self.0;
        let Sink::Staged { file, target, _scratch } = sink.into_parts().0 else { return Ok(()) };
        let placed = if may_replace { file.persist(target) } else { file.persist_noclobber(target) };
        let name = name.display();
        match placed.map_err(io::Error::from) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!("{name} already exists, and was left as it is: choose another name, or delete it first")
            }
            other => other.map(drop).with_context(|| format!("cannot write {name}")),
        }
    }
}

/// Whether a sync failed because the file system has no such call, as on macOS an SMB share has not.
///
/// Any other failure, such as a full disk, means that the bytes were not stored.
fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if matches!(error.raw_os_error(), Some(libc::ENOTSUP | libc::ENOTTY)) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

/// Whether `path` is `-`, or another name for stdout.
pub(crate) fn is_stdout(path: &Path) -> bool {
    Target::of(path) == Target::Stdout
}

fn ensure_unread(flag: &str, path: &Path) -> Result<()> {
    let is_read = path != Path::new("-") && inputs::contains(path);
    ensure!(!is_read, "{flag} would replace {}, which is being read", path.display());
    Ok(())
}

/// Opens a file to be written where it stands, for a drive that cannot wait for a rename.
pub(crate) fn create_in_place(flag: &str, path: &Path) -> Result<File> {
    ensure_unread(flag, path)?;
    File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes back a file that was read in order to be changed: the scene being tuned, or the best scores.
#[cfg(feature = "window")]
pub(crate) fn write_back(path: &Path, bytes: &[u8]) -> Result<()> {
    Output::replace(path)?.finish_with(bytes)
}

/// Refuses outputs, each named by its flag, that would replace one another.
pub(crate) fn ensure_distinct(outputs: &[(&str, &Path)]) -> Result<()> {
    for (index, &(flag, path)) in outputs.iter().enumerate() {
        let target = Target::of(path);
        let clash = outputs[..index].iter().find(|(_, other)| target.clashes_with(&Target::of(other)));
        if let Some((other, _)) = clash {
            let name = if target == Target::Stdout { "stdout".into() } else { path.display().to_string() };
            bail!("{other} and {flag} cannot both write to {name}");
        }
    }
    Ok(())
}

/// Opens a new file beside `target`, to be renamed over it.
fn stage(target: PathBuf) -> Result<Sink> {
    ensure!(!target.is_dir(), "it is a folder");
    ensure!(!target.is_symlink(), "its symbolic links go round in a loop");
    let permissions = fs::metadata(&target).ok().map(|found| found.permissions());
    ensure!(!permissions.as_ref().is_some_and(fs::Permissions::readonly), "it is read-only");
    let folder = folder_of(&target);
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let file = tempfile::Builder::new().prefix(".tinyfauna-").make_in(folder, |p| File::create_new(p))?;
    // A share that gives all files the same permissions may refuse to set any.
    if let Some(permissions) = permissions
        && permissions != file.as_file().metadata()?.permissions()
    {
        file.as_file().set_permissions(permissions)?;
    }
    Ok(Sink::Staged { _scratch: Scratch::new(file.path()), file, target })
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| self.named(error))
    }
}

impl Sink {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Stream(file) => file,
            Self::Staged { file, .. } => file.as_file_mut(),
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_sync_that_the_file_system_lacks_is_told_from_one_that_lost_the_bytes() {
        let is_forgiven = |code| is_unsupported(&io::Error::from_raw_os_error(code));
        assert_eq!([libc::ENOTSUP, libc::ENOSYS, libc::ENOTTY, libc::EINVAL].map(is_forgiven), [true; 4]);
        assert_eq!([libc::EIO, libc::ENOSPC, libc::EDQUOT].map(is_forgiven), [false; 3]);
    }
}
