//! A quest's screen: gauges above the world, the goal below it, and pointers to where that is.

use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::Creature;

use super::plan::{Clause, Role, Sort, Verb};
use super::{Quest, SAFE_TICKS, SECOND, goals};
use crate::draw::art::{icons, items};
use crate::draw::text::{self, Text, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::modes::mode::Mode;
use crate::view::{Sight, Subject, camera, close_up, pixel, point_to, widgets};

/// For how long the controls are shown, and each line that a stage says.
pub(super) const NOTICE_TICKS: u32 = 5 * SECOND;
/// With less time than this left, the clock is red.
const HURRY_TICKS: u32 = 20 * SECOND;

pub(super) fn clock(seconds: u32) -> Text {
    text!("{}:{:02}", seconds / 60, seconds % 60)
}

#[inline(never)]
pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, quest: &Quest) {
    let (screen, bar) = (canvas.screen(), canvas.font().line + 2);
    let view = Area { top: bar, bottom: screen.bottom - bar - 2, ..screen };
    close_up(canvas, sight, view, Subject::Place(sight.focus()));
    canvas.fill(Area { bottom: view.top, ..screen }, theme::INK);
    canvas.fill(Area { top: view.bottom, ..screen }, theme::INK);
    let Some(player) = sight.world.player(0) else { return };
    if canvas.shows_line(0) {
        gauges(canvas, quest, &player);
    }
    let Some(task) = quest.task() else { return };
    if canvas.shows_rows(view.bottom, screen.bottom) {
        progress(canvas, quest, task, view.bottom);
    }
    if sight.outcome.is_some() {
        return;
    }
    canvas.window(view, camera(sight, view, sight.focus()), |canvas| marks(canvas, quest, task, &player));
    if let Some(place) = quest.place.get() {
        point_to(canvas, sight, view, place, Some(&icons::FLAG));
    }
    if let Some(quarry) = quest.quarry.get() {
        point_to(canvas, sight, view, quarry, None);
    }
    if quest.respite > SAFE_TICKS {
        canvas.notice(quest.setback.heading(), view.top + bar, theme::RED);
    } else {
        opening(canvas, quest, view);
    }
}

/// Lives, health and breath, throws, a sign for each goal that must be kept to, and the time.
#[inline(never)]
fn gauges(canvas: &mut Canvas<'_>, quest: &Quest, player: &Creature<'_>) {
    let (y, gap, width) = (canvas.pick(2, 1), canvas.pick(8, 2), canvas.pick(36, 16));
    let mut x = widgets::icon(canvas, &icons::HEART, 0, 1, y) - 1;
    if quest.plan.lives > 1 {
        x = canvas.text(&text!("{}", quest.lives), x, y, theme::PAPER) + 2;
    }
    let middle = y + canvas.font().line / 2 - 1;
    canvas.gauge(Area::new(x, middle - 4, width, 4), player.health(), theme::RED);
    canvas.gauge(
        Area::new(x, middle + 1, width, 3),
        player.stimulus(Stimulus::Fatigue).complement(),
        theme::BLUE,
    );
    x += width + gap;

    let verbs = quest.plan.verbs(quest.stage);
    for (verb, sheet) in [(Verb::Bait, &items::BAIT), (Verb::Stone, &icons::STONE)] {
        if verbs.contains(&verb) {
            x = widgets::icon(canvas, sheet, 0, x, y) - 1;
            x = canvas.text(&text!("{}", quest.throws), x, y, theme::PAPER) + gap;
            break;
        }
    }
    let screen = canvas.screen();
    let (left, time) = (quest.deadline(), quest.elapsed / SECOND);
    let color = left.map_or(theme::MUTED, |left| if left < HURRY_TICKS { theme::RED } else { theme::PAPER });
    let right = canvas.text_right(
        &clock(left.map_or(time, |left| left.div_ceil(SECOND))),
        screen.right - 1,
        y,
        color,
    );
    for clause in quest.clauses() {
        let (count, least) = (clause.progress, u32::from(clause.count));
        let words = match clause.verb {
            Verb::Protect if canvas.is_small() => text!("{count}"),
            Verb::Protect => text!("{count} (need {least})"),
            _ => Text::default(),
        };
        match clause.verb {
            _ if x + 11 + canvas.font().width(&words) > right => {}
            Verb::Protect => {
                x = widgets::icon(canvas, &icons::SHIELD, 0, x, y);
                x = canvas.text(&words, x, y, if count > least { theme::PAPER } else { theme::RED }) + gap;
            }
            Verb::Unseen => x = widgets::icon(canvas, &icons::WARY, 0, x, y) + gap,
            _ => {}
        }
    }
}

/// The goal in its own words, how far it has got, and a bar that is in as many parts as there are stages.
#[inline(never)]
fn progress(canvas: &mut Canvas<'_>, quest: &Quest, task: &Clause, top: i32) {
    let (screen, y) = (canvas.screen(), top + 3);
    let (done, needed) = (task.progress, u32::from(task.count));
    let count = match task.verb {
        Verb::Survive => clock(needed - done),
        Verb::Reach => Text::default(),
        _ => text!("{done}/{needed}"),
    };
    let right = canvas.text_right(&count, screen.right - 1, y, theme::GOLD);
    let words =
        canvas.fit(&widgets::capitalised(quest.plan.words(task.words)), canvas.font().columns(right - 4));
    canvas.text(&words, 2, y, theme::PAPER);

    let (stages, present) = (i32::from(quest.plan.last.max(1)), i32::from(quest.stage.max(1)) - 1);
    let edge = |stage: i32| (screen.width() + 2) * stage / stages;
    for stage in 0..stages {
        let level = if stage == present {
            Score::ratio(done, needed)
        } else {
            Score::ratio((stage < present).into(), 1)
        };
        canvas.gauge(
            Area { left: edge(stage), right: edge(stage + 1) - 2, top, bottom: top + 2 },
            level,
            theme::GOLD,
        );
    }
}

/// In the world: the bounds of a named place, and suspicion over the player's head.
#[inline(never)]
fn marks(canvas: &mut Canvas<'_>, quest: &Quest, task: &Clause, player: &Creature<'_>) {
    if task.named(Sort::Place).is_some() {
        let patch = task.patch;
        let [left, top, right, bottom] =
            [patch.left, patch.top, patch.right, patch.bottom].map(|edge| i32::from(edge) * TILE_SIZE);
        canvas.outline(Area { left, top, right, bottom }, theme::GOLD);
    }
    for clause in quest.clauses().filter(|clause| clause.verb == Verb::Unseen && clause.progress > 0) {
        let (x, y) = pixel(player.position());
        let bar = Area::new(x - 8, y - 20, 17, 3);
        canvas.fill(bar.grown(1), theme::INK);
        canvas.gauge(bar, Score::ratio(clause.progress, goals::patience(clause)), theme::ORANGE);
    }
}

/// What a stage says as it begins, the goals that must be kept to from now on, and the controls.
#[inline(never)]
fn opening(canvas: &mut Canvas<'_>, quest: &Quest, view: Area) {
    let is_new = |stage: u8| stage == quest.stage || stage == 0 && quest.stage == 1;
    let (font, mut top) = (canvas.font(), view.top + 3);
    let mut tell = |words: &str, color| {
        canvas.notice(words, top, color);
        top += font.line * text::wrap(words, font.columns(view.width() - 8)).count() as i32;
    };
    let line = quest.in_stage / NOTICE_TICKS;
    for (number, stage) in (0..).zip(&quest.plan.stages) {
        if is_new(number) && line < u32::from(stage.lines) {
            tell(quest.plan.nth_words(stage.say, line as usize), theme::GOLD);
        }
    }
    if line > 0 {
        return;
    }
    for clause in quest
        .clauses()
        .filter(|clause| clause.role == Role::Goal && !clause.is_task() && is_new(clause.stage))
    {
        tell(&widgets::capitalised(quest.plan.words(clause.words)), theme::ORANGE);
    }
    let (legend, top) = (quest.legend(), view.bottom - font.line - 1);
    canvas.fill(Area { top, ..view }, theme::INK);
    widgets::controls(canvas, &legend[1..legend.len() - 1], top + 1);
}
