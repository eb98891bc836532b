//! Links, files and stored work that come in. Each is opened aside first, so one that fails changes nothing.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use tinyfauna_core::authoring::{MapFile, Source};
use tinyfauna_core::world::CreatureId;

use crate::recording::Recording;
use crate::report::Diagnostic;
use crate::window::document::Document;
use crate::window::layout::Tab;
use crate::window::link::Work;
use crate::window::request::Destination;
use crate::window::site::{Arrival, Folder, browser, is_called};
use crate::window::stage::Stage;
use crate::window::text_tab;
use crate::window::workbench::Workbench;

const TO_MEND: &str = "Mend it in Text, or drop the file that it lacks.";

/// A name and its bytes.
type File = (String, Vec<u8>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Scene,
    Recording,
    Map,
    /// A Tiled map's tileset or template.
    MapPart,
    Sheet,
}

impl Kind {
    fn of(name: &str) -> Option<Self> {
        Some(match Path::new(&name.to_lowercase()).extension()?.to_str()? {
            "toml" => Self::Scene,
            // Notepad adds this ending.
            "txt" if name.to_lowercase().ends_with(".toml.txt") => Self::Scene,
            "tfr" => Self::Recording,
            "tmx" | "map" => Self::Map,
            "tsx" | "tx" => Self::MapPart,
            "png" => Self::Sheet,
            _ => return None,
        })
    }
}

impl Arrival {
    fn of(stage: Stage) -> Self {
        Self { stage, selected: None, is_link: false, key: None }
    }

    fn of_work(mut work: Work) -> Result<Self> {
        let (seed, moment) = (work.seed, work.moment.take());
        let mut arrival = Self::of(Stage::start(Document::from_work(work)?, Some(seed))?);
        if let Some(moment) = moment {
            arrival.selected = moment.selected;
            arrival.stage.head_for(moment);
        }
        Ok(arrival)
    }
}

impl Workbench {
    pub(in crate::window::workbench) fn ask_what_to_open(&mut self) {
        browser::choose_files();
    }

    pub(in crate::window) fn follow_link(&mut self, fragment: &str) {
        self.keep_all();
        if let Err(error) = self.open_link(fragment) {
            self.report(format!("{error:#}"));
        }
    }

    pub(super) fn open_link(&mut self, fragment: &str) -> Result<()> {
        let arrival = Work::from_fragment(fragment).and_then(Arrival::of_work).map_err(explained);
        // The link stays in the address bar only if its scene is the one that is open.
        if arrival.is_err() || self.stage.unsaved_changes() > 0 {
            browser::forget_link();
        }
        self.offer(Arrival { is_link: true, ..arrival.context("The link cannot be opened")? })
    }

    pub(super) fn open_kept(&mut self, key: String) -> Result<()> {
        let arrival =
            Work::from_line(&browser::read_work(&key)).and_then(Arrival::of_work).map_err(explained);
        self.offer(Arrival {
            key: Some(key),
            ..arrival.context("The work that this browser kept cannot be opened")?
        })
    }

    pub(in crate::window) fn take_files(&mut self, files: Vec<File>) {
        self.keep_all();
        let (files, strays): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| Kind::of(&file.0).is_some());
        let opened = if files.is_empty() { Ok(Vec::new()) } else { self.open_files(files) };
        let mut report =
            opened.unwrap_or_else(|error| vec![format!("Nothing was opened: {:#}", explained(error))]);
        if !strays.is_empty() {
            let kinds =
                "a scene (.toml), a recording (.tfr), a map (.tmx, .tsx, .tx or .map) or a sheet (.png)";
            report.push(format!("Left out, as only {kinds} can be opened: {}", listed(&strays)));
        }
        self.report(report.join("\n"));
    }

    /// Gives what there is to say of them.
    fn open_files(&mut self, files: Vec<File>) -> Result<Vec<String>> {
        let (mut whole, mut parts) = (Vec::new(), Vec::new());
        for file in files {
            match Kind::of(&file.0) {
                Some(Kind::Scene | Kind::Recording) => whole.push(file),
                Some(Kind::Sheet) => parts.push(check_sheet(file)?),
                _ => parts.push(file),
            }
        }
        // A file that another includes is a part of that one, or of the scene that is open.
        let mut included =
            self.stage.document().filter(|_| whole.len() == 1).map(Document::includes).unwrap_or_default();
        for (name, bytes) in &whole {
            included.extend(
                Source::load_from(&Folder::default().with([(name.clone(), bytes.clone())])?.files(), name)
                    .iter()
                    .flat_map(Source::includes),
            );
        }
        let is_included = |file: &mut File| included.iter().any(|path| is_called(&file.0, path));
        let count = whole.len();
        parts.extend(whole.extract_if(.., is_included));
        ensure!(
            count < 2 || !whole.is_empty(),
            "these scenes include each other in a circle: {}",
            listed(&parts)
        );
        ensure!(whole.len() < 2, "there are several scenes, so open one at a time: {}", listed(&whole));
        match whole.pop() {
            Some((name, bytes)) if Kind::of(&name) == Some(Kind::Recording) => {
                self.offer(Arrival::of(Stage::replay(Recording::decode(&bytes).context(name)?)?))?;
                Ok(Vec::new())
            }
            Some(scene) => self.open_scene(scene, parts),
            None => self.add_parts(parts),
        }
    }

    /// A scene with errors opens too, as the site may be the only place where it can be mended.
    fn open_scene(&mut self, (name, bytes): File, parts: Vec<File>) -> Result<Vec<String>> {
        let source = Source::load_from(&Folder::default().with([(name.clone(), bytes)])?.files(), &name)?;
        // Another scene's maps and sheets are not this one's, though their names may be the same.
        let folder = match self.stage.document() {
            Some(open) if open.name() == source.path() => open.folder(),
            Some(open) => {
                Folder::default().with(open.spare_files().map(|(name, bytes)| (name.into(), bytes.into())))?
            }
            None => Folder::default(),
        };
        let folder = folder.with(parts)?;
        let (document, report) = match Document::with_folder(source.clone(), folder.clone()) {
            Ok(document) => (document, Vec::new()),
            Err(error) if source.text().len() > text_tab::MAX_BYTES => return Err(error),
            Err(error) => {
                (Document::to_be_mended(&source, folder)?, vec![explained(error).to_string(), TO_MEND.into()])
            }
        };
        self.offer(Arrival::of(Stage::start(document, None)?))?;
        Ok(report)
    }

    /// Gives maps and sheets to the scene that is open.
    fn add_parts(&mut self, parts: Vec<File>) -> Result<Vec<String>> {
        let (names, all): (Vec<String>, _) =
            (parts.iter().map(|file| file.0.clone()).collect(), listed(&parts));
        let folder = self.document()?.folder().with(parts)?;
        let taken = self.stage.edit(|document| document.set_folder(folder.clone()));
        taken.map_err(explained).with_context(|| format!("the scene does not work with {all}"))?;
        let document = self.document()?;
        if let Some(error) = document.errors().first() {
            return Ok(vec![format!(
                "With {all}, the text still has an error on line {}: {}",
                error.line, error.message
            )]);
        }
        // A map that came earlier may have been waiting for its tileset.
        let has_map_part = names.iter().any(|name| Kind::of(name) == Some(Kind::MapPart));
        let advice = document.spare_files().filter_map(|(name, _)| {
            match (Kind::of(name)?, names.iter().any(|new| new == name)) {
                (Kind::Sheet, true) => {
                    Some(format!("To use {name}, put file = \"{name}\" under [sprites.NAME] in Text."))
                }
                (Kind::Map, is_new) if is_new || has_map_part => {
                    Some(match MapFile::load_from(&folder.files(), name) {
                        Ok(_) => format!(
                            "To use {name}, put file = \"{name}\" under [map] in Text, in place of the tiles."
                        ),
                        Err(error) => format!("{name} cannot be used as it is: {}", explained(error.into())),
                    })
                }
                _ => None,
            }
        });
        let advice: Vec<String> = advice.collect();
        if advice.is_empty() {
            self.notices.tell(format!("The scene now has {all}."));
        }
        Ok(advice)
    }

    fn offer(&mut self, arrival: Arrival) -> Result<()> {
        self.host.arrival = Some(arrival);
        self.ask_to_leave(Destination::Arrival)
    }

    pub(in crate::window::workbench) fn arrive(&mut self) -> Result<()> {
        let Arrival { stage, selected, is_link, key } =
            self.host.arrival.take().context("the scene has gone")?;
        let has_moment = stage.rerun_progress().is_some();
        self.dialog = None;
        self.host.has_storage_failed = false;
        self.notices.clear();
        self.change_stage(stage);
        key.as_deref().map(browser::adopt_work);
        self.host.linked = is_link.then(|| self.stage.revision());
        self.panels.selected = selected.map(CreatureId::new);
        if self.stage.document().is_some_and(|document| !document.errors().is_empty()) {
            self.panels.tab = Tab::Text;
        }
        if has_moment {
            self.clock.paused = true;
            self.notices.tell("This is the link's moment. Space plays on from it.");
        } else if !self.stage.is_replay() {
            self.offer_saved_game();
        }
        if let Some(note) = self.recording().rules_note() {
            self.notices.warn(note);
        }
        Ok(())
    }
}

fn listed(files: &[File]) -> String {
    files.iter().map(|file| file.0.as_str()).collect::<Vec<_>>().join(", ")
}

fn check_sheet((name, bytes): File) -> Result<File> {
    let read = png::Decoder::new(Cursor::new(&bytes)).read_info().and_then(|mut reader| reader.finish());
    read.map_err(|error| anyhow!("{name} is not a sound PNG file: {error}"))?;
    Ok((name, bytes))
}

/// An error in a file as one line, with its place and its help.
fn explained(error: anyhow::Error) -> anyhow::Error {
    match Diagnostic::within(&error) {
        Some(found) => {
            anyhow!("{found}{}", found.advice().map(|help| format!(" ({help})")).unwrap_or_default())
        }
        None => error,
    }
}
