//! Plots: the populations, the selected animal's scores, actions and lessons, and response curves.

use eframe::egui::{
    Color32, FontId, Painter, Rect, Response, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot, VLine};
use tinyfauna_core::math::{Score, TICKS_PER_SECOND};
use tinyfauna_core::mind::{Curve, Strength};
use tinyfauna_core::world::{Action, Creature, SpeciesId};

use super::biography::{Biography, SPAN};
use super::request::Request;
use super::stage::Stage;
use super::theme;
use super::timeline::Timeline;
use crate::units::clock_time;
use crate::units::{fraction, seconds, signed_fraction};
use crate::vocabulary::Doing;

/// A line has about this many points at most, however long the run.
const MOST_POINTS: usize = 600;

/// A plot that stays where it is put. Its x is in seconds.
fn plot(name: &str, height: f32) -> Plot<'static> {
    Plot::new(name)
        .height(height)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .grid_color(theme::LINE)
        .x_grid_spacer(|input| marks(&input, TIME_STEPS, 6.0))
        .show_x(false)
        .show_y(false)
}

/// Marks from zero up, by the first of `steps` that gives fewer than `most`.
fn marks(input: &GridInput, steps: impl IntoIterator<Item = f64>, most: f64) -> Vec<GridMark> {
    let (from, to) = (input.bounds.0.max(0.0), input.bounds.1);
    let Some(step_size) = steps.into_iter().find(|step| (to - from) / step < most) else { return Vec::new() };
    let steps = (from / step_size).ceil() as u32..=(to / step_size) as u32;
    steps.map(|step| GridMark { value: f64::from(step) * step_size, step_size }).collect()
}

/// Seconds that are round on a clock.
const TIME_STEPS: [f64; 10] = [10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0, 7200.0, 21600.0];

/// 1, 2, 5, 10, 20 and so on.
fn count_steps() -> impl Iterator<Item = f64> {
    (0..7).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)))
}

fn tick_at(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)).round() as u32
}

fn population(timeline: &Timeline, species: SpeciesId) -> Vec<[f64; 2]> {
    let censuses = timeline.censuses();
    let sampled = censuses.iter().step_by(censuses.len() / MOST_POINTS + 1).chain(censuses.last());
    sampled.map(|census| [seconds(census.tick), census.counts[species.index()].into()]).collect()
}

/// Every species' numbers over the whole run. Dashed lines are the run before the last change.
pub(super) fn show_populations(ui: &mut Ui, stage: &Stage, requests: &mut Vec<Request>) {
    let (timeline, game) = (stage.timeline(), stage.timeline().game());
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(14.0);
        ui.small(RichText::new("POPULATION").color(theme::FAINT));
        for (id, name) in timeline.scene().animals() {
            theme::swatch(
                ui,
                theme::species_colour(game, id),
                format!("{name} {}", game.world().population(id)),
            );
        }
    });
    let mut lines = Vec::new();
    for (id, name) in timeline.scene().animals() {
        let colour = theme::species_colour(game, id);
        if let Some(before) = stage.before()
            && let Some((was, _)) = before.scene().animals().find(|(_, other)| *other == name)
        {
            let line = Line::new(format!("{name} before"), population(before, was));
            lines.push(line.color(colour.gamma_multiply(0.6)).style(LineStyle::dashed_dense()));
        }
        lines.push(Line::new(name, population(timeline, id)).color(colour).width(1.5));
    }
    let (now, end) = (timeline.now(), timeline.recording().ticks());
    let shown = plot("populations", ui.available_height())
        .include_x(0.0)
        .include_x(seconds(end).max(30.0))
        .include_y(0.0)
        .set_margin_fraction(vec2(0.035, 0.08))
        .x_axis_formatter(|mark, _| clock_time(tick_at(mark.value)))
        .y_grid_spacer(|input| marks(&input, count_steps(), 3.0))
        .show(ui, move |plot| {
            lines.into_iter().for_each(|line| plot.line(line));
            plot.vline(VLine::new("now", seconds(now)).color(theme::FAINT));
            plot.pointer_coordinate().filter(|_| plot.response().clicked())
        });
    requests.extend(shown.inner.map(|point| Request::Seek(tick_at(point.x))));
}

/// The selected animal's scores, over a strip of what it did.
pub(super) fn show_history(ui: &mut Ui, stage: &Stage, biography: &Biography, requests: &mut Vec<Request>) {
    let (moments, words) =
        (biography.moments(), |doing| stage.timeline().scene().words().doing(doing).replace('_', " "));
    let first = stage.timeline().now().saturating_sub(SPAN);
    // Reflexes are options only now and then, and would make the legend jump.
    let is_steady = |option: &Doing| {
        !matches!(option, Doing::Action(Action::Approach | Action::KeepAway | Action::Watch | Action::Notice))
    };
    let options: Vec<Doing> = moments
        .back()
        .iter()
        .flat_map(|last| &last.scores)
        .map(|(doing, _)| *doing)
        .filter(is_steady)
        .collect();
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(14.0);
        ui.small(RichText::new("SCORES, LAST 30 S").color(theme::FAINT));
        options.iter().for_each(|&action| theme::swatch(ui, theme::action_colour(action), words(action)));
    });
    let line = |&action: &Doing| {
        let scores = moments.iter().step_by(2).filter_map(|moment| {
            let (_, score) = moment.scores.iter().find(|(option, _)| *option == action)?;
            Some([seconds(moment.tick), fraction(*score)])
        });
        Line::new(words(action), scores.collect::<Vec<_>>()).color(theme::action_colour(action)).width(1.5)
    };
    let lines: Vec<_> = options.iter().map(line).collect();
    let height = ui.available_height() - STRIP_HEIGHT - ui.spacing().item_spacing.y;
    let shown = plot("scores", height).show_axes(false).show(ui, move |plot| {
        plot.set_plot_bounds_x(seconds(first)..=seconds(first + SPAN));
        plot.set_plot_bounds_y(-0.03..=1.03);
        lines.into_iter().for_each(|line| plot.line(line));
        plot.pointer_coordinate().filter(|_| plot.response().clicked())
    });
    requests.extend(shown.inner.map(|point| Request::Seek(tick_at(point.x))));
    show_strip(ui, biography, first, words, requests);
}

/// The strength of each of an animal's lessons over the whole run. Only the strongest few are drawn.
pub(super) fn show_lessons(
    ui: &mut Ui,
    timeline: &Timeline,
    animal: Creature<'_>,
    requests: &mut Vec<Request>,
) {
    let (now, end) = (timeline.now(), timeline.chronicle().end());
    let peak =
        |points: &[(u32, Strength)]| points.iter().map(|point| point.1).max_by_key(|one| one.to_bits().abs());
    let curves = timeline.chronicle().curves().of(animal.id());
    let mut curves: Vec<_> =
        curves.filter_map(|(lesson, points)| Some((lesson, points, peak(points)?))).collect();
    curves.retain(|curve| curve.2.is_worth_telling());
    curves.sort_by_key(|curve| -curve.2.to_bits().abs());
    curves.truncate(LESSON_COLOURS.len());
    // A lesson keeps its colour when another overtakes it.
    curves.sort_by_key(|(lesson, points, _)| (points[0].0, *lesson));

    let (own, mut lines) = (timeline.scene().words().species(animal.species()), Vec::new());
    ui.horizontal_wrapped(|ui| {
        ui.set_row_height(14.0);
        ui.small(RichText::new("LEARNING").color(theme::FAINT));
        for (&(lesson, points, peak), colour) in curves.iter().zip(LESSON_COLOURS) {
            let name = own.phrase(lesson, peak);
            theme::swatch(ui, colour, name.clone());
            // As a band, a step would be smeared over the time since the last.
            lines.push(Line::new(name, stairs(points, end)).color(colour).width(1.5).allow_band(false));
        }
    });
    let shown = plot("lessons", ui.available_height())
        .include_x(0.0)
        .include_x(seconds(end).max(30.0))
        .include_y(0.0)
        .include_y(1.0)
        .set_margin_fraction(vec2(0.035, 0.08))
        .x_axis_formatter(|mark, _| clock_time(tick_at(mark.value)))
        .y_axis_formatter(|mark, _| mark.value.to_string())
        .y_grid_spacer(|input| marks(&input, [0.5, 1.0], 4.0))
        .show(ui, move |plot| {
            lines.into_iter().for_each(|line| plot.line(line));
            plot.vline(VLine::new("now", seconds(now)).color(theme::FAINT));
            plot.pointer_coordinate().filter(|_| plot.response().clicked())
        });
    requests.extend(shown.inner.map(|point| Request::Seek(tick_at(point.x))));
}

const LESSON_COLOURS: [Color32; 5] = [theme::ACCENT, theme::LINK, theme::WARNING, theme::DANGER, theme::TEXT];

/// A line from zero that holds each strength until the next, and the last until the `end`.
fn stairs(points: &[(u32, Strength)], end: u32) -> Vec<[f64; 2]> {
    let (mut line, mut level) = (vec![[0.0; 2]], 0.0);
    for &(tick, strength) in points.iter().step_by(points.len() / MOST_POINTS + 1).chain(points.last()) {
        line.push([seconds(tick), level]);
        level = signed_fraction(strength);
        line.push([seconds(tick), level]);
    }
    line.push([seconds(end), level]);
    line
}

const STRIP_HEIGHT: f32 = 18.0;

fn show_strip(
    ui: &mut Ui,
    biography: &Biography,
    first: u32,
    words: impl Fn(Doing) -> String,
    requests: &mut Vec<Request>,
) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), STRIP_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Actions"));
    let (rect, moments) = (response.rect, biography.moments().iter().collect::<Vec<_>>());
    let x = |tick: u32| rect.left() + rect.width() * tick.saturating_sub(first) as f32 / SPAN as f32;
    painter.rect_filled(rect, 0.0, theme::WELL);
    for spell in moments.chunk_by(|a, b| a.action == b.action) {
        let (action, start) = (spell[0].action, spell[0].tick);
        let block = Rect::from_x_y_ranges(x(start)..=x(start + spell.len() as u32), rect.y_range());
        painter.rect_filled(block, 0.0, theme::action_colour(action));
        let name = painter.layout_no_wrap(words(action), FontId::proportional(11.0), Color32::BLACK);
        if name.size().x + 4.0 < block.width() {
            painter.galley(block.center() - name.size() / 2.0, name, Color32::BLACK);
        }
        if response.hover_pos().is_some_and(|pointer| block.contains(pointer)) {
            response
                .clone()
                .on_hover_text_at_pointer(format!("{} from tick {start}. Click to go there", words(action)));
            requests.extend(response.clicked().then_some(Request::Seek(start)));
        }
    }
}

/// A response curve, with a mark where `input` falls on it.
pub(super) fn show_curve(
    ui: &mut Ui,
    size: Vec2,
    curve: Curve,
    input: Option<Score>,
    colour: Color32,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    draw_curve(ui.painter(), rect, curve, input, colour);
    response
}

/// The space between a curve and the edge of its picture.
pub(super) const CURVE_MARGIN: f32 = 2.5;

pub(super) fn draw_curve(painter: &Painter, rect: Rect, curve: Curve, input: Option<Score>, colour: Color32) {
    let (inner, steps) = (rect.shrink(CURVE_MARGIN), rect.width() as u32);
    let at = |x: Score| inner.lerp_inside(vec2(fraction(x) as f32, 1.0 - fraction(curve.at(x)) as f32));
    painter.rect_filled(rect, 2.0, theme::WELL);
    painter.line((0..=steps).map(|step| at(Score::ratio(step, steps))).collect(), (1.2, colour));
    if let Some(input) = input {
        painter.circle_filled(at(input), 2.2, Color32::WHITE);
    }
}
