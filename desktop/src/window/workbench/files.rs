//! Opening, reloading and saving a scene's file on a desktop, and closing the window, none of which loses a change unasked.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use eframe::egui::{Context, ViewportCommand};

use super::Workbench;
use crate::inputs::are_one_file;
use crate::output::{Kind, Output};
use crate::report::note;
use crate::window::capture::file_stem;
use crate::window::dialogs::{Answer, Dialog, Question};
use crate::window::document::{Document, OnConflict, Reload};
use crate::window::native::Capture;
use crate::window::native::chooser::Choice;
use crate::window::native::watcher::Watcher;
use crate::window::request::Destination;

/// A dialog that cannot be shown answers as one that was cancelled does.
const NOT_CHOSEN: &str = if cfg!(any(windows, target_os = "macos")) {
    "No file was chosen."
} else {
    "No file was chosen. If no dialog came up, install zenity or an XDG desktop portal."
};

impl Workbench {
    /// Holds the window open while there are changes to ask about. An interrupt closes it unasked.
    pub(in crate::window) fn guard_closing(&mut self, ctx: &Context, is_interrupted: bool) {
        self.host.is_interrupted |= is_interrupted;
        if self.host.is_interrupted {
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        let is_asked = ctx.input(|input| input.viewport().close_requested());
        if is_asked {
            self.take_up_typing();
        }
        if is_asked && !self.host.is_closing && self.stage.unsaved_changes() > 0 {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.dialog = Some(Dialog::new(Question::Unsaved(Destination::Exit)));
        }
    }

    /// Saves all that would be lost with the window. One failure does not stop the rest.
    pub(in crate::window) fn wind_up(mut self, record: Option<&Path>) -> Vec<anyhow::Error> {
        self.take_up_typing();
        let rescued = self.rescue_changes().map(|path| {
            path.iter().for_each(|path| note(format_args!("The unsaved changes are in {}.", path.display())));
        });
        let recorded = record.map_or(Ok(()), |path| self.write_recording(path));
        let results = [rescued, recorded, self.finish_capture(), self.keep_game(), self.handheld.save()];
        results.into_iter().filter_map(Result::err).collect()
    }

    /// A run cannot be played twice, so one that cannot go to `path` is given a new file.
    fn write_recording(&self, path: &Path) -> Result<()> {
        let bytes = self.recording().encode()?;
        let written =
            Output::create("--record", Kind::Recording, path).and_then(|out| out.finish_with(&bytes));
        if written.is_err()
            && let Ok(other) = self
                .host
                .capture(self.recording().scene().name(), "tfr")
                .and_then(|file| file.finish_with(&bytes))
        {
            note(format_args!("The recording is in {}.", other.display()));
        }
        written
    }

    /// Writes the scene to a new file if the window ended with changes that nobody was asked about.
    pub(in crate::window) fn rescue_changes(&self) -> Result<Option<PathBuf>> {
        let Some(document) =
            self.stage.document().filter(|open| open.unsaved_changes() > 0 && !self.host.is_closing)
        else {
            return Ok(None);
        };
        let folder = document.file().and_then(Path::parent).unwrap_or(&self.host.folder);
        for (_, included) in document.changed_includes() {
            let (name, folder) =
                (included.path().file_stem().unwrap_or_default(), included.path().parent().unwrap_or(folder));
            let file = Capture::create(folder.into(), &format!("{}_unsaved", name.display()), "toml")?;
            note(format_args!(
                "The unsaved changes are in {}.",
                file.finish_with(included.text().as_bytes())?.display()
            ));
        }
        let name = format!("{}_unsaved", self.stage.timeline().scene().name());
        Capture::create(folder.into(), &name, "toml")?.finish_with(document.text().as_bytes()).map(Some)
    }

    pub(super) fn hear_from_host(&mut self, ctx: &Context) -> Result<()> {
        if let Some(file) =
            ctx.input(|input| input.raw.dropped_files.last().map(|file| file.path().to_owned()))
        {
            self.take_up_typing();
            self.ask_to_leave(Destination::Scene(file, None))?;
        }
        self.watch_files(ctx)
    }

    pub(super) fn answer_host(&mut self, ctx: &Context) {
        if self.host.is_closing {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub(super) fn ask_what_to_open(&mut self) {
        self.choose_file(Question::Open);
    }

    pub(super) fn ask_where_to_save(&mut self) -> Result<()> {
        self.choose_file(Question::SaveAs(None));
        Ok(())
    }

    fn watch_files(&mut self, ctx: &Context) -> Result<()> {
        let files = self.stage.document().map(Document::files).unwrap_or_default();
        if files != self.host.watched {
            (self.host.watched, self.host.watcher) = (files, None);
            if !self.host.watched.is_empty() {
                let watcher = Watcher::new(&self.host.watched, ctx);
                self.host.watcher =
                    Some(watcher.context("saving the scene in an editor will not reload it")?);
            }
        }
        if self.host.watcher.as_ref().is_some_and(Watcher::was_saved)
            && matches!(self.reload(OnConflict::Stop), Ok(Reload::Done(_)))
            && self.stage.rerun_progress().is_some()
        {
            self.notices.tell(format!("Reloaded {}", self.stage.name()));
        }
        Ok(())
    }

    /// Reads the file again, and tells the user of whatever did not go smoothly.
    fn reload(&mut self, on_conflict: OnConflict) -> Result<Reload> {
        self.take_up_typing();
        let reloaded = self.stage.edit(|document| document.reload(on_conflict));
        self.notices.set_broken_file(reloaded.as_ref().err());
        match &reloaded {
            Ok(Reload::Conflict) => drop(self.dialog.get_or_insert(Dialog::new(Question::Conflict))),
            Ok(Reload::Done(dropped)) if !dropped.is_empty() => {
                self.notices
                    .warn(format!("The file has overruled these unsaved changes:\n{}", dropped.join("\n")));
            }
            _ => {}
        }
        reloaded
    }

    /// Saves the changes, and goes on to `then` if that worked.
    pub(super) fn save(&mut self, mut then: Option<Destination>) -> Result<()> {
        let Some(file) = self.stage.document().and_then(Document::file).map(Path::to_owned) else {
            self.choose_file(Question::SaveAs(then));
            return Ok(());
        };
        // What an editor saved a moment ago must not be written over.
        match file.exists().then(|| self.reload(OnConflict::Stop)) {
            Some(Err(_)) => {
                let error = Some(format!("{} has an error, so it is left as it is.", file.display()));
                self.dialog = Some(Dialog { error, ..Dialog::new(Question::SaveAs(then)) });
                return Ok(());
            }
            Some(Ok(Reload::Conflict)) => return Ok(()),
            // The window stays, so that the list of what gave way can be read.
            Some(Ok(Reload::Done(dropped))) if !dropped.is_empty() => then = None,
            _ => {}
        }
        self.stage.edit(Document::save)?;
        self.tell_saved(&file);
        then.map_or(Ok(()), |destination| self.leave(destination))
    }

    /// Opens the system's dialog, for a question that a file answers.
    fn choose_file(&mut self, question: Question) {
        let file = self.stage.document().and_then(Document::file);
        let folder = file.and_then(Path::parent).unwrap_or(&self.host.folder);
        let choice = match (&question, file.and_then(Path::file_stem)) {
            (Question::SaveAs(_), Some(stem)) => {
                Choice::Save(folder.join(format!("{}-tuned.toml", stem.display())))
            }
            (Question::SaveAs(_), None) => {
                Choice::Save(folder.join(file_stem(self.stage.timeline().scene().name()) + ".toml"))
            }
            _ => Choice::Open(folder.into()),
        };
        self.dialog = Some(Dialog { chosen: Some((self.host.chooser)(choice)), ..Dialog::new(question) });
    }

    /// Whether `path` is the file that is being edited, under any of its names.
    fn is_open(&self, path: &Path) -> bool {
        self.stage.document().and_then(Document::file).is_some_and(|file| are_one_file(file, path))
    }

    pub(super) fn act_on(&mut self, question: Question, answer: Answer) -> Result<()> {
        match (question, answer) {
            (Question::Open, Answer::Chosen(Some(path))) => self.ask_to_leave(Destination::Scene(path, None)),
            (Question::SaveAs(then), Answer::Chosen(Some(path))) if self.is_open(&path) => self.save(then),
            (Question::SaveAs(then), Answer::Chosen(Some(path))) => {
                self.stage.edit(|document| document.save_as(&path))?;
                self.notices.set_broken_file(None);
                self.tell_saved(Path::new(&self.stage.name()));
                then.map_or(Ok(()), |destination| self.leave(destination))
            }
            (Question::Conflict, Answer::KeepBoth) => self.reload(OnConflict::Apply).map(drop),
            (Question::Conflict, Answer::Discard) => self.reload(OnConflict::Discard).map(drop),
            (Question::Conflict, Answer::Save) => {
                self.choose_file(Question::SaveAs(None));
                Ok(())
            }
            (question, Answer::ChooseAgain) => {
                self.choose_file(question);
                Ok(())
            }
            (_, Answer::Chosen(None)) => {
                self.notices.tell(NOT_CHOSEN);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}
