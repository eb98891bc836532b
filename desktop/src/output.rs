//! Where results go: stdout, or a file that appears whole or not at all, and never in place
//! of one that the command reads.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use crate::inputs;
use crate::interrupt::Scratch;

/// A result being written. Until [`Output::finish`], a file that is already there is untouched.
#[derive(Debug)]
pub(crate) struct Output {
    name: PathBuf,
    sink: BufWriter<Sink>,
    may_replace: bool,
}

#[derive(Debug)]
enum Sink {
    Stdout(io::Stdout),
    /// A pipe or a device, which cannot be replaced.
    Stream(File),
    Staged {
        file: NamedTempFile,
        target: PathBuf,
        _scratch: Scratch,
    },
}

impl Output {
    /// Standard output. Write to it with `writeln!(out, ..)?`, as `println!` panics on a closed pipe.
    pub(crate) fn stdout() -> Self {
        Self {
            name: "to stdout".into(),
            sink: BufWriter::new(Sink::Stdout(io::stdout())),
            may_replace: false,
        }
    }

    /// Writes a whole result to standard output.
    pub(crate) fn print(text: impl fmt::Display) -> Result<()> {
        Self::stdout().finish_with(text.to_string().as_bytes())
    }

    /// Starts writing the `path` that the user gave with `flag`, where `-` is stdout.
    ///
    /// A command reads its inputs first, so that this can refuse to replace any of them.
    pub(crate) fn create(flag: &str, path: &Path) -> Result<Self> {
        ensure_unread(flag, path)?;
        Self::start(path, true)
    }

    /// Starts writing a file that will be put in place only if there is none.
    pub(crate) fn create_new(path: &Path) -> Result<Self> {
        Self::start(path, false)
    }

    fn start(path: &Path, may_replace: bool) -> Result<Self> {
        if is_stdout(path) {
            return Ok(Self::stdout());
        }
        let sink = open(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { name: path.into(), sink: BufWriter::with_capacity(1 << 16, sink), may_replace })
    }

    /// Writes the last bytes, and puts the file in place.
    pub(crate) fn finish_with(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes)?;
        self.finish()
    }

    /// Puts the file in place.
    pub(crate) fn finish(self) -> Result<()> {
        let put = || -> io::Result<()> {
            match self.sink.into_inner().map_err(io::IntoInnerError::into_error)? {
                Sink::Staged { file, target, _scratch } => {
                    file.as_file().sync_all()?;
                    if self.may_replace { file.persist(target) } else { file.persist_noclobber(target) }?;
                    Ok(())
                }
                mut stream => stream.flush(),
            }
        };
        let name = self.name.display();
        match put() {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                bail!("{name} already exists, and was left as it is: choose another name, or delete it first")
            }
            other => other.with_context(|| format!("cannot write {name}")),
        }
    }

    /// The same kind of error, with the file's name.
    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name.display()))
    }
}

/// Whether `path` is the `-` that stands for stdout.
pub(crate) fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

fn ensure_unread(flag: &str, path: &Path) -> Result<()> {
    let is_read = !is_stdout(path) && inputs::contains(path);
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
    Output::start(path, true)?.finish_with(bytes)
}

/// Refuses outputs, each named by its flag, that would replace one another.
pub(crate) fn ensure_distinct(outputs: &[(&str, &Path)]) -> Result<()> {
    for (index, &(flag, path)) in outputs.iter().enumerate() {
        if !is_stdout(path) && fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            continue;
        }
        let is_same = |other: &Path| resolved(other) == resolved(path) || inputs::are_one_file(other, path);
        if let Some((other, _)) = outputs[..index].iter().find(|(_, other)| is_same(other)) {
            let name = if is_stdout(path) { "stdout".into() } else { path.display().to_string() };
            bail!("{other} and {flag} cannot both write to {name}");
        }
    }
    Ok(())
}

/// The one name of a file, which need not exist yet.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
    fs::canonicalize(path).ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn open(path: &Path) -> Result<Sink> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(found) if found.is_dir() => bail!("it is a folder"),
        Some(found) if !found.is_file() => return Ok(Sink::Stream(File::options().write(true).open(path)?)),
        Some(found) if found.permissions().readonly() => bail!("it is read-only"),
        _ => {}
    }
    // A symbolic link stays a link: the file it points to is the one replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = folder_of(&target);
    if !folder.is_dir() {
        bail!("there is no folder {}", folder.display());
    }
    let file = tempfile::Builder::new().prefix(".tinyfauna-").make_in(folder, |p| File::create_new(p))?;
    if let Some(found) = existing {
        file.as_file().set_permissions(found.permissions())?;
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
