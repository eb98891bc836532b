//! Hands a map, its tilesets and its templates to the `tiled` crate, each once it has been screened.

use std::format;
use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

use tiled::{Loader, Map, ResourceReader};

use super::screen::Screen;
use crate::authoring::text::read_text_from;
use crate::authoring::{Error, Files, MAX_FILE_SIZE};

const MAX_FILES: usize = 1024;
/// A map, a template, its tileset, a template in that, and some to spare.
const MAX_CHAIN: usize = 8;

pub(super) struct Loaded {
    pub(super) map: Map,
    /// Every file that was read for it.
    pub(super) files: Vec<PathBuf>,
    pub(super) images: Vec<PathBuf>,
}

pub(super) fn load(files: &dyn Files, path: &Path) -> Result<Loaded, Error> {
    let mut loader = Loader::with_reader(Reader { files, reading: Reading::default() });
    // The crate panics on some malformed files. Screening refuses those that are known, by line.
    let map = catch_unwind(AssertUnwindSafe(|| loader.load_tmx_map(path)));
    let (_, Reader { reading: files, .. }) = loader.into_inner();
    let last_opened = files.read.last().map_or(path, |file| file).to_path_buf();
    match map {
        Ok(Ok(map)) => Ok(Loaded { map, files: files.read, images: files.images }),
        Ok(Err(error)) => Err(files.refusal.unwrap_or_else(|| {
            let refusal = Error::new(path, format!("this is not a valid Tiled map: {error}"));
            if last_opened == path {
                return refusal;
            }
            refusal.with_help(format!("the fault may be in {}, which it uses", last_opened.display()))
        })),
        Err(_) => Err(Error::new(path, "this is not a valid Tiled map")),
    }
}

struct Reader<'a> {
    files: &'a dyn Files,
    reading: Reading,
}

#[derive(Default)]
struct Reading {
    read: Vec<PathBuf>,
    images: Vec<PathBuf>,
    bytes: usize,
    screen: Screen,
    /// Shared with each file that is still being parsed.
    open: Rc<()>,
    refusal: Option<Error>,
}

impl Reading {
    fn text(&mut self, files: &dyn Files, path: &Path) -> Result<String, Error> {
        if Rc::strong_count(&self.open) > MAX_CHAIN {
            return Err(Error::new(path, "tilesets and templates refer to each other in a circle"));
        }
        let text = read_text_from(files, path).map_err(|error| match (self.read.first(), error.help()) {
            (Some(map), None) => error.with_help(format!("{} needs this file", map.display())),
            _ => error,
        })?;
        self.read.push(path.into());
        self.bytes += text.len();
        if self.read.len() > MAX_FILES || self.bytes > MAX_FILE_SIZE {
            let limit = format!("{MAX_FILES} files and {} MiB", MAX_FILE_SIZE >> 20);
            return Err(Error::new(path, format!("a map and what it uses are limited to {limit} in all")));
        }
        let digest = self.screen.check(path, &without_declaration(text), self.read.len() == 1)?;
        self.images.extend(digest.images.iter().map(|image| path.with_file_name(image)));
        Ok(digest.xml)
    }
}

/// The text is UTF-8 by now, whatever its declaration says. Lines keep their numbers.
fn without_declaration(mut text: String) -> String {
    if text.trim_start().starts_with("<?xml")
        && let Some(end) = text.find("?>")
    {
        let lines = "\n".repeat(text[..end].matches('\n').count());
        text.replace_range(..end + 2, &lines);
    }
    text
}

struct OpenFile {
    text: Cursor<String>,
    _open: Rc<()>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}

impl ResourceReader for Reader<'_> {
    type Resource = OpenFile;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<OpenFile, Error> {
        let Self { files, reading } = self;
        let text = reading.text(*files, path).inspect_err(|error| reading.refusal = Some(error.clone()))?;
        Ok(OpenFile { text: Cursor::new(text), _open: Rc::clone(&reading.open) })
    }
}
