//! The selected animal's mind: what it feels, what it is like, and why it chooses as it does.

use eframe::egui::{
    Align, Button, Color32, Frame, Grid, Label, Layout, Margin, Panel, Response, RichText, ScrollArea, Ui,
    Vec2, vec2,
};
use tinyfauna_core::math::Score;
use tinyfauna_core::world::{Action, Creature, CreatureId};

use super::request::Request;
use super::stage::Stage;
use super::story::{self, Teller};
use super::{keys, plots, theme};
use crate::awareness;
use crate::decision::{Choice, Explanation, Factor, doing, title, words};
use crate::scene::SceneFile;
use crate::units::fraction;
use crate::vocabulary::Doing;

pub(super) fn show(
    ui: &mut Ui,
    stage: &Stage,
    selected: Option<CreatureId>,
    follows: &mut bool,
    requests: &mut Vec<Request>,
) {
    let (scene, game) = (stage.timeline().scene(), stage.timeline().game());
    let found = selected
        .and_then(|id| game.world().creature(id))
        .and_then(|one| Some((one, Explanation::of(scene, game, one)?)));
    let Some((creature, explanation)) = found else {
        return show_nobody(ui, stage, selected, requests);
    };
    ui.horizontal(|ui| {
        ui.heading(Teller::new(stage.timeline()).name(creature.into()));
        ui.weak(title(scene, creature));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            requests.extend(ui.button("Next").on_hover_text("N").clicked().then_some(Request::SelectNext));
            ui.checkbox(follows, "Follow");
        });
    });
    ui.label(doing(scene, game, creature));
    // It has a place of its own, as its lines come and go and would make the tables jump.
    Panel::bottom("awareness")
        .frame(Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO }))
        .resizable(false)
        .show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            show_awareness(ui, stage, creature);
        });
    ui.add_space(6.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 14.0;
        show_stimuli(ui, scene, creature, &explanation);
        ui.add_space(10.0);
        show_decision(ui, &explanation);
        ui.add_space(8.0);
        ui.label(explanation.summary());
        if let Some(roll) = explanation.roll() {
            ui.label(roll);
        }
    });
}

fn show_nobody(ui: &mut Ui, stage: &Stage, selected: Option<CreatureId>, requests: &mut Vec<Request>) {
    let (scene, game) = (stage.timeline().scene(), stage.timeline().game());
    if selected.is_some_and(|id| ui.scope(|ui| story::show_life(ui, stage.timeline(), id, requests)).inner) {
        ui.separator();
    }
    ui.heading(scene.name());
    ui.label(scene.scene().about());
    ui.add_space(8.0);
    match selected {
        Some(id) => ui.colored_label(theme::WARNING, format!("Animal {id} is not alive at this tick.")),
        None => ui.weak("Click an animal in the world to see why it does what it does, or pick a species."),
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            for (species, name) in scene.animals() {
                let first = game.world().creatures().find(|creature| creature.species() == species);
                if ui.add_enabled(first.is_some(), Button::new(name)).clicked() {
                    requests.push(Request::Select(first.map(|creature| creature.id())));
                }
            }
        });
        ui.add_space(6.0);
        ui.separator();
        keys::show_list(ui, 1);
    });
}

fn figure(ui: &mut Ui, score: Score, colour: Color32) -> Response {
    ui.label(RichText::new(format!("{:.2}", fraction(score))).monospace().color(colour))
}

fn column_names(ui: &mut Ui, names: &[(&str, &str)]) {
    for (name, hint) in names {
        ui.label(RichText::new(name.to_uppercase()).small().color(theme::FAINT)).on_hover_text(*hint);
    }
    ui.end_row();
}

fn show_awareness(ui: &mut Ui, stage: &Stage, creature: Creature<'_>) {
    let (timeline, teller) = (stage.timeline(), Teller::new(stage.timeline()));
    let lines = awareness::lines(timeline.scene(), timeline.game(), creature, |one| {
        teller.full_name(Some(one.into()))
    });
    Grid::new("awareness").num_columns(2).min_col_width(68.0).spacing([8.0, 2.0]).show(ui, |ui| {
        let mut last = "";
        for (title, line) in lines {
            let title = if std::mem::replace(&mut last, title) == title { "" } else { title };
            ui.label(RichText::new(title.to_uppercase()).small().color(theme::FAINT));
            ui.add(Label::new(line).wrap());
            ui.end_row();
        }
    });
}

fn show_stimuli(ui: &mut Ui, scene: &SceneFile, creature: Creature<'_>, explanation: &Explanation<'_>) {
    Grid::new("stimuli").min_col_width(62.0).spacing([8.0, 2.0]).show(ui, |ui| {
        column_names(
            ui,
            &[
                ("stimulus", "What the animal feels"),
                ("now", "From 0 to 1"),
                ("personality", "How much this animal heeds it. Drawn at birth, and kept for life"),
            ],
        );
        let mut row = |name: &str, cells: [Option<(Score, Color32)>; 2]| {
            ui.label(words(name));
            for cell in cells {
                ui.horizontal(|ui| {
                    if let Some((value, colour)) = cell {
                        theme::bar(ui, 84.0, fraction(value), colour);
                        figure(ui, value, theme::TEXT);
                    }
                });
            }
            ui.end_row();
        };
        for stimulus in explanation.stimuli() {
            let (now, character) = (creature.stimulus(stimulus), creature.personality(stimulus));
            row(stimulus.name(), [Some((now, theme::ACCENT)), Some((character, theme::FAINT))]);
        }
        scene
            .words()
            .needs_of(creature)
            .for_each(|(name, now)| row(name, [Some((now, theme::ACCENT)), None]));
        explanation.circumstances().for_each(|(name, now)| row(name, [Some((now, theme::WARNING)), None]));
        scene
            .words()
            .traits_of(creature)
            .for_each(|(name, value)| row(name, [None, Some((value, theme::LINK))]));
    });
}

fn show_decision(ui: &mut Ui, explanation: &Explanation<'_>) {
    Grid::new("decision").min_col_width(34.0).spacing([8.0, 3.0]).show(ui, |ui| {
        column_names(
            ui,
            &[
                ("decision", "Each option, and under it the stimuli that it weighs"),
                ("curve", "The response curve, with the present input marked"),
                ("in", "The stimulus"),
                ("out", "What the curve makes of it. An option's own figure is its score"),
                ("weight", "The table's weight times the animal's personality. A veto multiplies the score"),
            ],
        );
        for choice in &explanation.options {
            show_choice(ui, choice, explanation);
            for factor in &choice.factors {
                show_factor(ui, factor, choice);
            }
        }
    });
}

fn show_choice(ui: &mut Ui, choice: &Choice<'_>, explanation: &Explanation<'_>) {
    let colour = theme::action_colour(choice.doing);
    ui.label(RichText::new(words(choice.name)).size(14.0).color(colour));
    theme::bar(ui, CURVE_SIZE.x, fraction(choice.score), colour);
    ui.label(RichText::new(format!("×{:.2}", fraction(choice.scale))).monospace().color(theme::FAINT))
        .on_hover_text("The option's scale");
    figure(ui, choice.score, colour).on_hover_text("The score: scale × vetoes × the weighted mean");
    let mut verdict = explanation.verdict(choice).to_owned();
    if choice.bonus > Score::ZERO {
        verdict = format!("+{:.2} {verdict}", fraction(choice.bonus));
    }
    let is_winner = choice.reaction == explanation.decision.winner();
    ui.label(RichText::new(verdict).small().color(if is_winner { theme::ACCENT } else { theme::FAINT }))
        .on_hover_text(
            "What it is already doing gets a bonus. Attack does not compete: its score is a chance",
        );
    ui.end_row();
}

const CURVE_SIZE: Vec2 = vec2(56.0, 17.0);

fn show_factor(ui: &mut Ui, factor: &Factor<'_>, choice: &Choice<'_>) {
    let colour = theme::action_colour(choice.doing);
    let text = if choice.available || choice.doing == Doing::Action(Action::Attack) {
        theme::TEXT
    } else {
        theme::FAINT
    };
    let show_curve =
        |ui: &mut Ui, size| plots::show_curve(ui, size, factor.curve, Some(factor.input), colour);
    ui.colored_label(text, format!("   {}", words(factor.name)));
    show_curve(ui, CURVE_SIZE).on_hover_ui(|ui| drop(show_curve(ui, vec2(200.0, 140.0))));
    figure(ui, factor.input, text);
    figure(ui, factor.output, text);
    if factor.veto {
        ui.label(RichText::new("veto").monospace().color(text));
    } else {
        figure(ui, factor.weight, text);
    }
    ui.end_row();
}
