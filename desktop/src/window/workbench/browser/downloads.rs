//! What leaves the site: the scene, a link, the game's page, a pack and the firmware.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use js_sys::Uint8Array;

use crate::device::{Board, bundle, pack_uf2};
use crate::page::Page;
use crate::scene::SceneFile;
use crate::window::capture::file_stem;
use crate::window::document::Document;
use crate::window::link::Work;
use crate::window::request::Destination;
use crate::window::site::{News, SiteRequest, browser};
use crate::window::stage::Moment;
use crate::window::workbench::Workbench;

impl Workbench {
    /// Downloads the scene's text, and goes on to `then`.
    pub(in crate::window::workbench) fn save(&mut self, then: Option<Destination>) -> Result<()> {
        let document = self.document()?;
        let name = match document.name() {
            file if file.extension().is_some_and(|ending| ending == "toml") => file.display().to_string(),
            _ => format!("{}.toml", file_stem(document.scene()?.name())),
        };
        browser::download(&name, document.text().as_bytes());
        for (_, included) in document.changed_includes() {
            let name = included.path().file_name().unwrap_or_default().to_string_lossy();
            browser::download(&name, included.text().as_bytes());
        }
        let needed: Vec<String> = document.files_in_use().into_keys().collect();
        self.stage.edit(Document::mark_saved)?;
        if needed.is_empty() {
            self.notices.tell(format!("Downloaded {name}"));
        } else {
            self.report(format!(
                "Downloaded {name}. It also needs {}, from the foot of Download.",
                needed.join(", ")
            ));
        }
        then.map_or(Ok(()), |destination| self.leave(destination))
    }

    /// The browser chooses where a download goes.
    pub(in crate::window::workbench) fn ask_where_to_save(&mut self) -> Result<()> {
        self.save(None)
    }

    pub(in crate::window::workbench) fn carry_out_on_site(&mut self, request: SiteRequest) -> Result<()> {
        match request {
            SiteRequest::CopyLink => self.copy_link().context("No link was made")?,
            SiteRequest::Page => self.download_page().context("No page was made")?,
            SiteRequest::Pack(board) => {
                self.download_pack(board).with_context(|| format!("No pack was made for {board}"))?
            }
            SiteRequest::Firmware(board) => self.host.spawn(async move {
                let name = board.firmware_file();
                let firmware = bundle::unpack(&fetch(bundle::FILE, b"LZIP").await?, board);
                browser::download(
                    &name,
                    &firmware.with_context(|| format!("this site's {} is damaged", bundle::FILE))?,
                );
                Ok(News::Lasting(how_to_copy(&name, board)))
            }),
            SiteRequest::File(name) => {
                let folder = self.document()?.folder();
                let (_, bytes) = folder.find(Path::new(&name)).context("the file has gone")?;
                browser::download(&name, bytes);
            }
            SiteRequest::Kept(key) => self.open_kept(key)?,
        }
        Ok(())
    }

    pub(super) fn document(&self) -> Result<&Document> {
        self.stage.document().context("this recording does not hold its scene's text")
    }

    /// The scene as its text has it now.
    fn finished_scene(&self) -> Result<SceneFile> {
        let Some(document) = self.stage.document() else { return Ok(self.stage.timeline().scene().clone()) };
        document.ensure_no_errors().map_err(|error| anyhow!(error.without_place()))?;
        document.scene()
    }

    fn copy_link(&mut self) -> Result<()> {
        let moment = Moment { selected: self.panels.selected.map(|id| id.get()), ..self.stage.moment()? };
        let (document, seed) = (self.document()?, self.recording().seed());
        let work = Work {
            saved: None,
            files: document.files_in_use(),
            moment: Some(moment),
            ..document.to_work(seed)
        };
        let fragment = work.to_fragment()?;
        let rest = match work.draft {
            Some(_) => "Its text has your errors, and its run is of the last text that had none.",
            None => "It holds the whole scene, and opens at this moment.",
        };
        self.host.spawn(async move {
            let shared = browser::share_link(&fragment).await;
            ensure!(shared.is_ok(), "This browser would not copy the link. Copy it from the address bar.");
            Ok(News::Passing(format!("The link is copied. {rest}")))
        });
        Ok(())
    }

    fn download_page(&mut self) -> Result<()> {
        let scene = self.finished_scene()?;
        let page = Page::new(&[scene.scene()], None, self.handheld.screen().size)?;
        let name = format!("{}.html", file_stem(scene.name()));
        if scene.name() == "untitled" {
            self.report(
                "Give the game a `name` of its own in Text: browsers keep its scores under that.".into(),
            );
        }
        self.host.spawn(async move {
            browser::download(&name, page.html(&fetch("player.wasm", b"\0asm").await?)?.as_bytes());
            Ok(News::Passing(format!("Downloaded {name}. Open it in a browser, or send it to a friend.")))
        });
        Ok(())
    }

    fn download_pack(&mut self, board: Board) -> Result<()> {
        let scene = self.finished_scene()?;
        let name = format!("{}-pack.uf2", file_stem(scene.name()));
        browser::download(&name, &pack_uf2(&[scene.scene()], board)?);
        self.report(how_to_copy(&name, board));
        Ok(())
    }
}

fn how_to_copy(name: &str, board: Board) -> String {
    let (steps, drive) = (board.how_to_enter_bootloader(), board.chip().drive());
    format!(
        "Downloaded {name}. To put it on a {board}, {steps}. Then copy the file to the drive called {drive}."
    )
}

/// One of the site's own files. Some servers answer with a page for one that they lack, so it must start with `magic`.
async fn fetch(name: &str, magic: &[u8]) -> Result<Vec<u8>> {
    let bytes = browser::fetch_file(name).await.ok().map(|bytes| Uint8Array::new(&bytes).to_vec());
    bytes
        .filter(|bytes| bytes.starts_with(magic))
        .with_context(|| format!("{name} could not be fetched from this site"))
}
