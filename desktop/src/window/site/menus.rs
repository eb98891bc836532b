//! The buttons that only the site has: its link, its downloads, and the work that the browser has kept.

use eframe::egui::Ui;

use super::browser;
use crate::device::Board;
use crate::window::request::Request;
use crate::window::stage::Stage;

/// What a user can ask only of the site.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::window) enum SiteRequest {
    CopyLink,
    Page,
    Pack(Board),
    Firmware(Board),
    /// One of the scene's maps or sheets, by name.
    File(String),
    /// Opens the work that is stored under a key.
    Kept(String),
}

/// It lays them out from the right.
pub(in crate::window) fn show_menus(ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
    let mut offer = |ui: &mut Ui, label: &str, hint: &str, request| {
        requests.extend(ui.button(label).on_hover_text(hint).clicked().then_some(request));
    };
    ui.menu_button("Download", |ui| {
        offer(ui, "The scene", "Its text, as a .toml file", Request::Save);
        offer(
            ui,
            "The game as a page",
            "One file that plays in any browser",
            Request::Site(SiteRequest::Page),
        );
        offer(
            ui,
            "A recording",
            "This run, for `tinyfauna replay` or to drop on this site",
            Request::SaveRecording,
        );
        ui.separator();
        ui.weak("The scene as a pack for");
        for &board in Board::ALL {
            offer(
                ui,
                board.name(),
                "For a board that has the firmware",
                Request::Site(SiteRequest::Pack(board)),
            );
        }
        ui.separator();
        ui.weak("The firmware for");
        for &board in Board::ALL {
            offer(
                ui,
                board.name(),
                "A board needs this once, before any pack",
                Request::Site(SiteRequest::Firmware(board)),
            );
        }
        let folder = stage.document().map(|document| document.folder()).unwrap_or_default();
        let files: Vec<_> = folder.iter().collect();
        if !files.is_empty() {
            ui.separator();
            ui.weak("Its other files");
        }
        for (name, _) in files {
            offer(ui, name, "Keep it beside the scene's file", Request::Site(SiteRequest::File(name.into())));
        }
    });
    offer(
        ui,
        "Copy link",
        "A link that opens this scene at this moment",
        Request::Site(SiteRequest::CopyLink),
    );
}

/// Lists the unsaved work of other tabs and earlier visits.
pub(in crate::window) fn show_kept(ui: &mut Ui) -> Vec<Request> {
    let chosen = browser::unsaved_work()
        .into_iter()
        .filter(|key| ui.selectable_label(false, format!("Kept: {}", browser::describe_work(key))).clicked());
    chosen.map(|key| Request::Site(SiteRequest::Kept(key))).collect()
}
