//! The mind view's three pages: what an animal feels, what it could do, and how an option got its score.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Creature, Step};

use crate::Session;
use crate::app::choices::{Choice, options};
use crate::app::mind::MindView;
use crate::draw::text::{self, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::view::{self, Subject, widgets};

const WORLD: Area = Area::new(0, 0, 240, 76);
/// The top of the column headings. The rows follow.
const TABLE: i32 = 96;
const ROW: i32 = 14;
const ROWS: usize = 6;

pub(super) fn draw<M: Memory>(canvas: &mut Canvas<'_>, view: &MindView, session: &Session<M>) {
    canvas.fill(Area { top: WORLD.bottom, ..Area::SCREEN }, theme::INK);
    let sight = session.sight();
    let Some(animal) = view.animal.and_then(|id| session.world().creature(id)) else {
        view::close_up(canvas, &sight, WORLD, Subject::Place(sight.focus()));
        canvas.text_centred("No animal is here just now", 120, 140, theme::PAPER);
        return widgets::footer(canvas, &[("B", "back")]);
    };
    view::close_up(canvas, &sight, WORLD, Subject::Animal(animal));
    canvas.fill(Area::new(0, WORLD.bottom, 240, 17), theme::PANEL);
    let name = widgets::capitalised(&session.setup.looks.species(animal.species()).name);
    let x = canvas.text(&text::fitted(&name, 14), 6, 78, theme::GOLD);
    canvas.text(&text!(" {}", animal.id()), x, 78, theme::MUTED);
    canvas.text_right(&widgets::spoken(animal.action().name()), 235, 78, theme::PAPER);

    let options = options(session, animal.id());
    match (view.page, options.get(view.option)) {
        (0, _) => feelings(canvas, &animal),
        (_, None) => {
            let words = "This species has no table of reactions, so it acts on its zones alone.";
            canvas.paragraph(words, Area::new(6, TABLE + ROW, 231, 56), theme::MUTED);
        }
        (1, Some(_)) => choices(canvas, &options, view.option),
        (_, Some(choice)) => factors(canvas, session, &animal, choice),
    }
    canvas.fill(Area::new(6, 195, 228, 1), theme::EDGE);
    canvas.paragraph(&reason(session, &animal, &options), Area::new(6, 197, 231, 28), theme::GOLD);
    let next = ["choices", "reasons", "feelings"][view.page];
    widgets::footer(canvas, &[("Arrows", "pick"), ("A", next), ("B", "back")]);
}

fn row_top(index: usize) -> i32 {
    TABLE + ROW * (index as i32 + 1)
}

/// A bar and its number, from 0 to 100.
#[inline(never)]
fn meter(canvas: &mut Canvas<'_>, (left, width): (i32, i32), y: i32, level: Score, color: u16) {
    canvas.gauge(Area::new(left, y + 4, width, 6), level, color);
    canvas.text_right(&text!("{}", level.to_percent()), left + width + 24, y, theme::PAPER);
}

fn feelings(canvas: &mut Canvas<'_>, animal: &Creature<'_>) {
    canvas.text("now", 82, TABLE, theme::MUTED);
    canvas.text("character", 166, TABLE, theme::MUTED);
    for (index, stimulus) in Stimulus::STANDARD.into_iter().enumerate() {
        let y = row_top(index);
        canvas.text(stimulus.name(), 6, y, theme::PAPER);
        meter(canvas, (82, 50), y, animal.stimulus(stimulus), theme::ORANGE);
        meter(canvas, (166, 45), y, animal.personality(stimulus), theme::BLUE);
    }
}

fn choices(canvas: &mut Canvas<'_>, options: &[Choice], picked: usize) {
    canvas.text("score", 70, TABLE, theme::MUTED);
    let first = picked.saturating_sub(ROWS - 1);
    for (index, choice) in options.iter().enumerate().skip(first).take(ROWS) {
        let y = row_top(index - first);
        if index == picked {
            canvas.rounded(Area::new(2, y, 236, ROW), theme::PANEL);
        }
        let color = if choice.is_available { theme::ORANGE } else { theme::MUTED };
        canvas.text(
            choice.action.name(),
            6,
            y,
            if choice.is_available { theme::PAPER } else { theme::MUTED },
        );
        meter(canvas, (70, 64), y, choice.score, color);
        let note = match choice {
            Choice { action: Action::Attack, .. } => text!("% chance"),
            Choice { is_available: false, .. } => text!(" not now"),
            Choice { bonus, .. } if bonus.to_percent() > 0 => text!(" +{} bonus", bonus.to_percent()),
            _ => text!(""),
        };
        canvas.text(&note, 159, y, theme::MUTED);
    }
}

fn factors<M: Memory>(canvas: &mut Canvas<'_>, session: &Session<M>, animal: &Creature<'_>, choice: &Choice) {
    canvas.text(&text!("{} {}", choice.action.name(), choice.score.to_percent()), 6, TABLE, theme::ORANGE);
    let mut rows = 0;
    session.world().explain(animal.id(), |step| {
        if let Step::Factor { action, stimulus, input, curve, output, weight, veto, .. } = step
            && action == choice.action
            && rows < ROWS
        {
            let y = row_top(rows);
            rows += 1;
            canvas.text(stimulus.name(), 6, y, theme::PAPER);
            canvas.text_right(&text!("{}", input.to_percent()), 104, y, theme::PAPER);
            let plot = Area::new(109, y + 1, 33, 12);
            canvas.fill(plot, theme::PANEL);
            let height = |level: Score| plot.bottom - 1 - ((i32::from(level.to_bits()) * 11 + 0x4000) >> 15);
            for x in 0..=32 {
                canvas.dot(plot.left + x, height(curve.at(Score::from_bits(x as u16 * 1024))), theme::BLUE);
            }
            canvas.fill(
                Area::new(plot.left + i32::from(input.to_bits() >> 10), height(output), 1, 1).grown(1),
                theme::GOLD,
            );
            canvas.text_right(&text!("{}", output.to_percent()), 168, y, theme::PAPER);
            if veto {
                canvas.text_right("veto", 235, y, theme::RED);
            } else {
                meter(canvas, (180, 31), y, weight, theme::BLUE);
            }
        }
    });
    if rows == 0 {
        canvas.text("No stimulus changes this score.", 6, row_top(0), theme::MUTED);
        return;
    }
    for (heading, right) in [("now", 104), ("curve", 168), ("weight", 235)] {
        canvas.text_right(heading, right, TABLE, theme::MUTED);
    }
}

/// Why it chose as it did, in a sentence.
fn reason<M: Memory>(session: &Session<M>, animal: &Creature<'_>, options: &[Choice]) -> text::Text {
    let Some(decision) = session.world().explain(animal.id(), |_| {}) else { return text!("") };
    let target = animal.target().and_then(|id| session.world().creature(id));
    let target =
        text::fitted(target.map_or("target", |other| &session.setup.looks.species(other.species()).name), 12);
    let total = |action| {
        options
            .iter()
            .find(|choice| choice.action == action)
            .map(|choice| choice.score.to_percent() + choice.bonus.to_percent())
    };
    let (winner, action) = (decision.winner(), decision.action());
    let next_step = if action == winner {
        text!("")
    } else {
        text!("\nNext step: {}.", &*widgets::spoken(action.name()))
    };
    match (
        decision.roll(),
        total(winner),
        decision.runner_up().and_then(|other| Some((other, total(other)?))),
    ) {
        (Some(roll), ..) => {
            let (rolled, chance) = (roll.rolled().to_percent(), roll.chance().to_percent());
            let verdict = if roll.attacks() { "attacks" } else { "spares" };
            text!("Rolled {rolled} on a {chance}% chance, so it {verdict} the {}.", &*target)
        }
        (None, Some(score), Some((other, next))) => {
            text!("Chose {} {score} over {} {next}.{}", winner.name(), other.name(), &*next_step)
        }
        (None, Some(_), None) => text!("Only {} is open to it.{}", winner.name(), &*next_step),
        (None, None, _) => text!("{} overrules its needs.", &*widgets::capitalised(winner.name())),
    }
}
