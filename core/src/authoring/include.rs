//! `include`: finding the files that a scene starts from.

use std::format;
use std::path::{Component, Path, PathBuf};
use std::string::ToString;
use std::vec::Vec;

use super::fields::{Field, MAX_SCENE_SIZE, parse};
use super::text::read_text_from;
use super::{Error, Files, Source};

/// The most files that a scene may include, with those that they include.
const MAX_FILES: usize = 64;

/// Goes over the files that a text names, each with the field that names it.
fn each_named(
    source: &Source,
    visit: &mut dyn FnMut(&Field<'_>, PathBuf) -> Result<(), Error>,
) -> Result<(), Error> {
    // Most scenes include nothing, and need not be parsed twice.
    if !source.text().to_lowercase().contains("include") {
        return Ok(());
    }
    let document = parse(source.path(), source.text())?;
    let keys = Field::root(source.path(), &document, 0).entries()?;
    let fields = keys.get("include").map(Field::items).unwrap_or_default();
    fields.iter().try_for_each(|field| visit(field, field.path()?))
}

/// The files that a text names, as far as it can be read.
pub(super) fn named(source: &Source) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let _ = each_named(source, &mut |_, path| {
        paths.push(path);
        Ok(())
    });
    paths
}

/// Every file that a scene includes, once each, and after all that it includes itself.
pub(super) fn resolve(scene: &Source, files: &dyn Files) -> Result<Vec<Source>, Error> {
    let mut search = Search { scene, files, open: Vec::new(), found: Vec::new(), bytes: scene.text().len() };
    search.enter(scene)?;
    Ok(search.found)
}

struct Search<'a> {
    scene: &'a Source,
    files: &'a dyn Files,
    /// The files that lead to the one being read, and that one.
    open: Vec<PathBuf>,
    found: Vec<Source>,
    bytes: usize,
}

impl Search<'_> {
    fn enter(&mut self, source: &Source) -> Result<(), Error> {
        self.open.push(source.path().into());
        each_named(source, &mut |field, path| self.include(field, &path))?;
        self.open.pop();
        Ok(())
    }

    fn include(&mut self, field: &Field<'_>, path: &Path) -> Result<(), Error> {
        if let Some(first) = self.open.iter().position(|open| are_one(open, path)) {
            let circle = self.open[first..].iter().map(PathBuf::as_path).chain([path]);
            let names: Vec<_> =
                circle.map(|file| file.file_name().unwrap_or_default().display().to_string()).collect();
            return Err(field
                .error(format!("the includes go round in a circle: {}", names.join(" includes ")))
                .with_help("put what the files share in another, which they all include"));
        }
        if self.found.iter().any(|found| are_one(found.path(), path)) {
            return Ok(());
        }
        let source = match self.scene.included().iter().find(|held| are_one(held.path(), path)) {
            Some(held) => held.clone(),
            None if self.files.has(path) => Source::new(path, read_text_from(self.files, path)?),
            None => return Err(field.error(format!("there is no file {} to include", path.display()))),
        };
        self.bytes += source.text().len();
        if self.found.len() + self.open.len() > MAX_FILES {
            return Err(field.error(format!("the scene includes more than the limit of {MAX_FILES} files")));
        } else if self.bytes > MAX_SCENE_SIZE {
            let limit = MAX_SCENE_SIZE >> 20;
            return Err(
                field.error(format!("with this file, the scene is larger than the limit of {limit} MiB"))
            );
        }
        self.enter(&source)?;
        self.found.push(source);
        Ok(())
    }
}

/// Whether two paths are the same but for `.` and `..`.
pub(super) fn are_one(first: &Path, second: &Path) -> bool {
    fn parts(path: &Path) -> Vec<Component<'_>> {
        path.components().fold(Vec::new(), |mut parts, part| {
            match (part, parts.last()) {
                (Component::CurDir, _) => {}
                (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
                _ => parts.push(part),
            }
            parts
        })
    }
    parts(first) == parts(second)
}
