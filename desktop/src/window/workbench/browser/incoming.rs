//! Links, files and stored work that come in. Each is opened aside first, so one that fails changes nothing.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tinyfauna_core::authoring::{MapFile, Source};
use tinyfauna_core::world::CreatureId;

use crate::recording::Recording;
use crate::report::Diagnostic;
use crate::window::document::Document;
use crate::window::link::Work;
use crate::window::request::Destination;
use crate::window::site::{Arrival, Folder, Waiting, browser};
use crate::window::stage::Stage;
use crate::window::workbench::Workbench;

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
    fn of(name: &str) -> Result<Self> {
        Ok(match Path::new(&name.to_lowercase()).extension().and_then(|ending| ending.to_str()) {
            // Notepad adds the second.
            Some("toml" | "txt") => Self::Scene,
            Some("tfr") => Self::Recording,
            Some("tmx" | "map") => Self::Map,
            Some("tsx" | "tx") => Self::MapPart,
            Some("png") => Self::Sheet,
            _ => bail!(
                "{name} is not a scene (.toml), a recording (.tfr), a map (.tmx, .tsx, .tx or .map) or a sheet (.png)"
            ),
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
        self.attempt(|this| {
            let arrival = Work::from_fragment(fragment).and_then(Arrival::of_work);
            // The link stays in the address bar only if its scene is the one that is open.
            if arrival.is_err() || this.stage.unsaved_changes() > 0 {
                browser::forget_link();
            }
            this.offer(Arrival {
                is_link: true,
                ..arrival.map_err(explained).context("The link cannot be opened")?
            })
        });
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
        self.attempt(|this| this.open_files(files).map_err(explained).context("Nothing was opened"));
    }

    fn open_files(&mut self, files: Vec<File>) -> Result<()> {
        let (mut whole, mut parts) = (Vec::new(), Vec::new());
        for file in files {
            match Kind::of(&file.0)? {
                Kind::Scene | Kind::Recording => whole.push(file),
                Kind::Sheet => parts.push(check_sheet(file)?),
                Kind::Map | Kind::MapPart => parts.push(file),
            }
        }
        ensure!(whole.len() < 2, "{} and {} are both scenes: open one at a time", whole[0].0, whole[1].0);
        if let Some((name, bytes)) =
            whole.first().filter(|file| Kind::of(&file.0).ok() == Some(Kind::Recording))
        {
            let recording = Recording::decode(bytes).with_context(|| name.clone())?;
            return self.offer(Arrival::of(Stage::replay(recording)?));
        }
        let names: Vec<String> = parts.iter().map(|file| file.0.clone()).collect();
        let beside = self.stage.document().map(|document| document.folder().clone()).unwrap_or_default();
        match whole.pop() {
            Some(scene) => self.open_scene(scene, beside.with(parts)?),
            None => match self.host.waiting.take().filter(|waiting| waiting.wants(&names)) {
                Some(waiting) => self.open_scene(waiting.scene, waiting.folder.with(parts)?),
                None => self.add_parts(beside.with(parts)?, &names),
            },
        }
    }

    fn open_scene(&mut self, scene: File, folder: Folder) -> Result<()> {
        let source = Source::load_from(&Folder::default().with([scene.clone()])?.files(), &scene.0)?;
        match Document::with_folder(source, folder.clone()).map_err(explained) {
            Ok(document) => self.offer(Arrival::of(Stage::start(document, None)?)),
            Err(error) => {
                self.host.waiting = Some(Waiting { scene, folder, refusal: error.to_string() });
                Err(error)
            }
        }
    }

    /// Gives maps and sheets to the scene that is open.
    fn add_parts(&mut self, folder: Folder, names: &[String]) -> Result<()> {
        self.stage.edit(|document| document.set_folder(folder.clone()))?;
        let used = self.stage.document().map(Document::files_in_use).unwrap_or_default();
        let mut news = Vec::new();
        for name in names {
            let kind = Kind::of(name)?;
            news.push(match kind {
                _ if used.contains_key(name) => format!("The scene uses {name}."),
                Kind::Map => format!(
                    "To use {name}, put file = \"{name}\" under [map] in Text, in place of the tiles."
                ),
                Kind::Sheet => format!("To use {name}, put file = \"{name}\" under [sprites.NAME] in Text."),
                _ => format!("{name} is ready for a map that needs it."),
            });
            if let (Kind::Map, Err(error)) = (kind, MapFile::load_from(&folder.files(), name)) {
                news.pop();
                self.warn(format!("{name} cannot be used as it is: {}", explained(error.into())));
            }
        }
        if !news.is_empty() {
            self.notices.tell(news.join("\n"));
        }
        Ok(())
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
        self.host.waiting = None;
        self.notices.clear();
        self.change_stage(stage);
        key.as_deref().map(browser::adopt_work);
        self.host.linked = is_link.then(|| self.stage.revision());
        self.panels.selected = selected.map(CreatureId::new);
        if has_moment {
            self.clock.paused = true;
            self.notices.tell("This is the link's moment. Space plays on from it.");
        }
        if let Some(note) = self.recording().rules_note() {
            self.warn(note);
        }
        Ok(())
    }
}

fn check_sheet((name, bytes): File) -> Result<File> {
    let read = png::Decoder::new(Cursor::new(&bytes)).read_info().and_then(|mut reader| reader.finish());
    read.map_err(|error| anyhow!("{name} is not a sound PNG file: {error}"))?;
    Ok((name, bytes))
}

/// An error in a file as one line, with its place and its help.
fn explained(error: anyhow::Error) -> anyhow::Error {
    let authored = error.downcast_ref::<tinyfauna_core::authoring::Error>().cloned().map(Diagnostic::from);
    match error.downcast_ref::<Diagnostic>().or(authored.as_ref()) {
        Some(found) => {
            anyhow!("{found}{}", found.advice().map(|help| format!(" ({help})")).unwrap_or_default())
        }
        None => error,
    }
}
