//! A quest's screen: gauges above the world, the task below it, pointers to where that is, and speech.

use tinyfauna_core::map::{TILE_SIZE, Tile};
use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Creature, SpeciesId};

use super::buttons::{ARROWS, BUTTONS};
use super::clause::{Clause, Feeling, Role, Sort, Verb};
use super::{Quest, SAFE_TICKS, SECOND, conditions, speech};
use crate::Buttons;
use crate::draw::art::{icons, items};
use crate::draw::text::{self, Text, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::names::{Name, Thing};
use crate::game::{Goal, Memory, Page};
use crate::modes::mode::Mode;
use crate::view::{Sight, Subject, camera, close_up, pixel, point_to, widgets};

/// For how long the controls are shown, and each line that a stage says.
pub(super) const NOTICE_TICKS: u32 = 5 * SECOND;
/// With less time than this left, the clock is red.
const HURRY_TICKS: u32 = 20 * SECOND;

/// From this level a need's meter is red, and with all of it the meter blinks.
const PRESSING: Score = Score::percent(75);
const METERS_A_ROW: i32 = 2;

#[inline(never)]
pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, quest: &Quest) {
    let (screen, line) = (canvas.screen(), canvas.font().line);
    let meters = sight.world.player(0).map_or(0, |player| quest.needs(&player).count() as i32);
    let top = line + 2 + line * ((meters + METERS_A_ROW - 1) / METERS_A_ROW);
    let view = Area { top, bottom: screen.bottom - line - 4, ..screen };
    close_up(canvas, sight, view, Subject::Place(sight.focus()));
    overlay(canvas, sight, quest, view);
}

/// All that is round the world and over it.
#[inline(never)]
fn overlay<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, quest: &Quest, view: Area) {
    let (screen, corner) = (canvas.screen(), camera(sight, view, sight.focus()));
    canvas.fill(Area { bottom: view.top, ..screen }, theme::INK);
    canvas.fill(Area { top: view.bottom, ..screen }, theme::INK);
    let Some(player) = sight.world.player(0) else { return };
    if canvas.shows_line(0) {
        gauges(canvas, quest, &player);
    }
    if canvas.shows_rows(0, view.top) {
        meters(canvas, sight, quest, &player);
    }
    if quest.speech().is_some() {
        let plate = speech_plate(canvas, view, view.top + sight.focus().1 - corner.1);
        if canvas.shows_rows(plate.top, plate.bottom) {
            page(canvas, plate, quest.present_page(sight.scene).unwrap_or_default());
        }
        return;
    }
    let task = quest.task();
    if let Some(task) = task.filter(|_| canvas.shows_rows(view.bottom, screen.bottom)) {
        progress(canvas, quest, task, view.bottom);
    }
    if sight.outcome.or(quest.verdict).is_some() {
        return;
    }
    canvas.window(view, corner, |canvas| marks(canvas, quest, task, &player));
    if let Some(place) = quest.place.get().filter(|_| task.is_some()) {
        point_to(canvas, sight, view, place, Some(&icons::FLAG));
    }
    if let Some(quarry) = quest.quarry.get().filter(|_| task.is_some()) {
        point_to(canvas, sight, view, quarry, None);
    }
    if quest.respite > SAFE_TICKS {
        canvas.notice(quest.setback.heading(), view.top + canvas.font().line + 2, theme::RED);
    } else if let Some(role) = quest.menu {
        menu(canvas, quest, role, view);
    } else {
        opening(canvas, quest, view);
        prompt(canvas, sight, quest, view);
    }
}

/// A bar for each of the player's needs, after its name.
#[inline(never)]
fn meters<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, quest: &Quest, player: &Creature<'_>) {
    let (font, count) = (canvas.font(), quest.needs(player).count() as i32);
    let width = (canvas.screen().width() - 1) / count.clamp(1, METERS_A_ROW);
    for (place, need) in (0..).zip(quest.needs(player)) {
        let (left, top) = (2 + place % METERS_A_ROW * width, (1 + place / METERS_A_ROW) * font.line + 1);
        let name = match need {
            Feeling::Need(place) => sight.setup.names.of(Thing::Need(SpeciesId::PLAYER, place)),
            _ => Name::new(Stimulus::Hunger.name()),
        };
        let level = conditions::level(player, need, player.id());
        let color = match level {
            _ if level == Score::ONE && sight.now() & 8 == 0 => theme::PAPER,
            _ if level >= PRESSING => theme::RED,
            _ => theme::ORANGE,
        };
        let words = canvas.fit(&widgets::capitalised(&name), font.columns(width * 2 / 3));
        let end = canvas.text(&words, left, top + canvas.pick(1, 0), theme::MUTED) + 2;
        let bar = Area { left: end, right: left + width - 3, ..Area::new(0, top + font.line / 2 - 2, 0, 4) };
        canvas.gauge(bar, level, color);
    }
}

/// Where a page goes: at the foot of the screen, unless it would hide a player who is in this row.
fn speech_plate(canvas: &Canvas<'_>, view: Area, player: i32) -> Area {
    let (screen, height) =
        (canvas.screen(), canvas.font().line * (speech::LINES as i32 + 1) + canvas.pick(10, 4));
    let low = Area { top: screen.bottom - height, ..screen };
    if player > low.top { Area { top: view.top, bottom: view.top + height, ..screen } } else { low }
}

#[inline(never)]
fn page(canvas: &mut Canvas<'_>, plate: Area, page: Page<'_>) {
    let (font, inner) = (canvas.font(), plate.grown(-canvas.pick(5, 2)));
    canvas.fill(plate, theme::PANEL);
    canvas.outline(plate, theme::GOLD);
    let left = inner.left + 2;
    canvas.text(page.speaker, left, inner.top, theme::GOLD);
    let key = ("A", "");
    widgets::control(canvas, key, inner.right - widgets::control_width(canvas, key) + 1, inner.top);
    // A narrator's words stand apart from anyone's.
    let color = if page.speaker.is_empty() { theme::BLUE } else { theme::PAPER };
    for (line, row) in text::wrap(page.words, font.columns(inner.width() - 4)).zip(1..) {
        canvas.text(line, left, inner.top + row * font.line, color);
    }
}

/// Shows the button that would use what is ahead, over that.
#[inline(never)]
fn prompt<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, quest: &Quest, view: Area) {
    let Some(button) = quest.plan.button_for(quest.stage, Verb::Use) else { return };
    let Some((clause, at)) = quest.usable(sight.world) else { return };
    let (x, y) = pixel(Tile::at(at).filter(|_| clause.species().is_none()).map_or(at, Tile::centre));
    let corner = camera(sight, view, sight.focus());
    canvas.window(view, corner, |canvas| {
        // It keeps clear of the player.
        let top = (y + if y > sight.focus().1 + 4 { 9 } else { -30 }).max(corner.1 + 1)
            + (sight.now() >> 3 & 1) as i32;
        canvas.rounded(
            Area::new(x - canvas.pick(7, 5), top - 1, canvas.pick(15, 11), canvas.pick(15, 11)),
            theme::INK,
        );
        widgets::control(canvas, (BUTTONS[button].2, ""), x - canvas.pick(6, 4), top);
    });
}

/// The choices of a button that is held, round a picture of the arrows that pick them.
#[inline(never)]
fn menu(canvas: &mut Canvas<'_>, quest: &Quest, role: Role, view: Area) {
    let (font, pad) = (canvas.font(), canvas.pick(13, 9));
    let (x, y) = (view.left + view.width() / 2, view.bottom - 2 * font.line - 6);
    if !canvas.shows_rows(y - font.line - 4, view.bottom) {
        return;
    }
    canvas.rounded(Area::new(x - pad / 2 - 2, y - 1, pad + 4, font.line + 2), theme::INK);
    widgets::control(canvas, ("Arrows", ""), x - pad / 2, y);
    for (choice, arrow) in quest.plan.button(quest.stage, role).iter().zip(ARROWS) {
        let (words, (across, down)) = (quest.plan.words(choice.words), Buttons::from(arrow).direction());
        let width = font.width(words) + 5;
        let left = x - width / 2 + i32::from(across) * (width / 2 + pad / 2 + 4);
        let top = y + i32::from(down) * (font.line + 3);
        canvas.rounded(Area::new(left, top - 1, width, font.line + 2), theme::INK);
        canvas.text(words, left + 3, top, theme::GOLD);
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

    for (verb, sheet) in [(Verb::Bait, &items::BAIT), (Verb::Stone, &icons::STONE)] {
        if quest.plan.has_button(quest.stage, verb) {
            x = widgets::icon(canvas, sheet, 0, x, y) - 1;
            x = canvas.text(&text!("{}", quest.throws), x, y, theme::PAPER) + gap;
            break;
        }
    }
    let screen = canvas.screen();
    let (left, time) = (quest.deadline(), quest.elapsed / SECOND);
    let color = left.map_or(theme::MUTED, |left| if left < HURRY_TICKS { theme::RED } else { theme::PAPER });
    let right = canvas.text_right(
        &widgets::clock(left.map_or(time, |left| left.div_ceil(SECOND))),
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
    let Goal { done, needed, .. } = quest.shown(task);
    let count = match task.verb {
        Verb::Survive => widgets::clock(needed - done),
        Verb::Reach => Text::default(),
        Verb::Teach => text!("{done}%"),
        _ if needed == 1 => Text::default(),
        _ => text!("{done}/{needed}"),
    };
    let right = canvas.text_right(&count, screen.right - 1, y, theme::GOLD);
    let words =
        canvas.fit(&widgets::capitalised(quest.plan.words(task.words)), canvas.font().columns(right - 4));
    canvas.text(&words, 2, y, theme::PAPER);

    let (stages, present) = (i32::from(quest.plan.last.max(1)), i32::from(quest.stage.max(1)) - 1);
    let edge = |stage: i32| (screen.width() + 2) * stage / stages;
    let shares = quest.tasks().map(|task| quest.shown(task)).map(|task| 100 * task.done / task.needed);
    let (sum, count) = shares.fold((0, 0), |(sum, count), share| (sum + share, count + 1));
    for stage in 0..stages {
        let level = if stage == present {
            Score::ratio(sum, 100 * count)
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
fn marks(canvas: &mut Canvas<'_>, quest: &Quest, task: Option<&Clause>, player: &Creature<'_>) {
    if let Some(task) = task.filter(|task| task.named(Sort::Place).is_some()) {
        let patch = quest.plan.place(task).patch;
        let [left, top, right, bottom] =
            [patch.left, patch.top, patch.right, patch.bottom].map(|edge| i32::from(edge) * TILE_SIZE);
        canvas.outline(Area { left, top, right, bottom }, theme::GOLD);
    }
    for clause in quest.clauses().filter(|clause| clause.verb == Verb::Unseen && clause.progress > 0) {
        let (x, y) = pixel(player.position());
        let bar = Area::new(x - 8, y - 20, 17, 3);
        canvas.fill(bar.grown(1), theme::INK);
        canvas.gauge(bar, Score::ratio(clause.progress, clause.needed()), theme::ORANGE);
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
    for clause in
        quest.clauses().filter(|clause| clause.role == Role::Goal && !clause.is_task() && is_new(clause.rule))
    {
        tell(&widgets::capitalised(quest.plan.words(clause.words)), theme::ORANGE);
    }
    let (legend, top) = (quest.legend(), view.bottom - font.line - 1);
    canvas.fill(Area { top, ..view }, theme::INK);
    widgets::controls(canvas, &legend[1..legend.len() - 1], top + 1);
}
