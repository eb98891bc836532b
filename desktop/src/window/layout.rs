//! Where each panel goes, and what the panels remember between frames.

use eframe::egui::{CentralPanel, Panel, Rect, RichText, Ui};
use tinyfauna_core::world::CreatureId;

use super::biography::Biography;
use super::clock::Clock;
use super::editor::Editor;
use super::handheld::Handheld;
use super::request::Request;
use super::stage::Stage;
use super::story::Log;
use super::text_tab::TextTab;
use super::toolbar::Toolbar;
use super::tuning::Tuning;
use super::world_view::WorldView;
use super::{inspector, plots, theme, transport};

const SIDE_WIDTH: f32 = 348.0;
/// The share of the window that the side takes while it shows the text.
const TEXT_SHARE: f32 = 0.46;
const PLOT_HEIGHT: f32 = 150.0;

/// The least that the world view and the population plot are left beside and below the handheld.
const LEAST_WORLD_WIDTH: f32 = 380.0;
/// The controls and the plot under a small screen need this much.
const LEAST_HANDHELD_WIDTH: f32 = 240.0;
const LEAST_BELOW_SCREEN: f32 = 140.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tab {
    Animal,
    Story,
    Edit,
    Tuning,
    Text,
}

pub(super) struct Panels {
    pub(super) selected: Option<CreatureId>,
    pub(super) biography: Biography,
    pub(super) world: WorldView,
    pub(super) tuning: Tuning,
    toolbar: Toolbar,
    pub(super) tab: Tab,
    pub(super) editor: Editor,
    pub(super) text: TextTab,
    log: Log,
}

impl Panels {
    pub(super) fn new() -> Self {
        Self {
            selected: None,
            biography: Biography::default(),
            world: WorldView::new(),
            tuning: Tuning::default(),
            toolbar: Toolbar::default(),
            tab: Tab::Animal,
            editor: Editor::default(),
            text: TextTab::default(),
            log: Log::new(),
        }
    }

    /// Draws everything, and says where the world view is.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &Stage,
        handheld: &mut Handheld,
        clock: &Clock,
        filmed: Option<u32>,
        requests: &mut Vec<Request>,
    ) -> Rect {
        let (bar, panel) = (theme::panel(theme::BAR), theme::panel(theme::PANEL));
        Panel::top("toolbar").frame(bar).show(ui, |ui| self.toolbar.show(ui, stage, filmed, requests));
        self.log.update(stage, self.selected);
        Panel::bottom("transport")
            .frame(bar)
            .show(ui, |ui| transport::show(ui, stage, clock, &self.log, requests));
        let spare = ui.available_width() - LEAST_WORLD_WIDTH - LEAST_HANDHELD_WIDTH - 17.0;
        let for_text = (ui.available_width() * TEXT_SHARE).min(spare).max(SIDE_WIDTH).round();
        let width = if self.tab == Tab::Text { for_text } else { SIDE_WIDTH };
        let side_panel = Panel::right("side").frame(panel).resizable(false).exact_size(width);
        side_panel.show(ui, |ui| self.show_side(ui, stage, requests));
        if self.tab == Tab::Edit && self.editor.has_draft() {
            let centre = CentralPanel::default().frame(panel);
            return centre.show(ui, |ui| self.editor.show_map(ui, &mut self.world, requests)).inner;
        }

        let room = ui.available_size() - eframe::egui::vec2(LEAST_WORLD_WIDTH, LEAST_BELOW_SCREEN);
        let size = handheld.size_within(room, ui.pixels_per_point());
        let width = size.x.max(LEAST_HANDHELD_WIDTH) + 17.0;
        Panel::left("handheld").frame(panel).resizable(false).exact_size(width).show(ui, |ui| {
            handheld.show(ui, size);
            ui.spacing_mut().interact_size.y = 14.0;
            show_controls(ui, stage);
            ui.add_space(2.0);
            plots::show_populations(ui, stage, requests);
        });
        let animal = self.selected.and_then(|id| stage.timeline().game().world().creature(id));
        if let Some(animal) = animal.filter(|animal| animal.learns()) {
            Panel::bottom("lessons").frame(panel).resizable(false).exact_size(PLOT_HEIGHT).show(ui, |ui| {
                ui.spacing_mut().interact_size.y = 14.0;
                plots::show_lessons(ui, stage.timeline(), animal, requests);
            });
        }
        if self.selected.is_some() {
            Panel::bottom("history").frame(panel).resizable(false).exact_size(PLOT_HEIGHT).show(ui, |ui| {
                ui.spacing_mut().interact_size.y = 14.0;
                plots::show_history(ui, stage, &self.biography, requests);
            });
        }
        let centre = CentralPanel::default().frame(panel).show(ui, |ui| {
            self.world.show_switches(ui, requests);
            self.world.hand.show_tools(ui, stage);
            ui.add_space(2.0);
            self.world.show(ui, stage, self.selected, requests)
        });
        centre.inner
    }

    fn show_side(&mut self, ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
        ui.horizontal(|ui| {
            // The tabs stay under the pointer when the side widens.
            ui.add_space((ui.available_width() + 17.0 - SIDE_WIDTH).max(0.0));
            ui.selectable_value(&mut self.tab, Tab::Animal, "Animal");
            ui.selectable_value(&mut self.tab, Tab::Story, "Story");
            let edit = ui.selectable_value(&mut self.tab, Tab::Edit, "Edit");
            requests.extend(edit.changed().then_some(Request::Pause));
            ui.selectable_value(&mut self.tab, Tab::Tuning, "Tuning");
            ui.selectable_value(&mut self.tab, Tab::Text, "Text");
        });
        ui.add_space(2.0);
        match self.tab {
            Tab::Animal => inspector::show(ui, stage, self.selected, &mut self.world.follows, requests),
            Tab::Story => self.log.show(ui, stage, self.selected, requests),
            Tab::Edit => self.editor.show(ui, stage, requests),
            Tab::Tuning => self.tuning.show(ui, stage, requests),
            Tab::Text => self.text.show(ui, stage, requests),
        }
    }
}

/// What the buttons do in this game.
fn show_controls(ui: &mut Ui, stage: &Stage) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (key, meaning) in stage.timeline().game().legend() {
            ui.label(RichText::new(key).monospace().color(theme::ACCENT));
            ui.label(meaning);
            ui.add_space(8.0);
        }
    });
}
