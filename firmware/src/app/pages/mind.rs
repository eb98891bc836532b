//! The mind view's three pages: what an animal feels, what it could do, and how an option got its score.

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::Strength;
use tinyfauna_core::world::{Action, Creature, Decision, Lesson, ReactionId};

use crate::Session;
use crate::app::choices::{self, Choice, Factor, options};
use crate::app::facts::{self, Fact, Line};
use crate::app::mind::MindView;
use crate::app::table::Table;
use crate::draw::text::{self, Text, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::Memory;
use crate::game::names::{Name, Thing};
use crate::view::{self, Sight, Subject, widgets};

/// The most characters of a reaction's name on a large screen.
const NAME_COLUMNS: usize = 12;

/// The table of one animal, as it is being drawn.
struct Page<'a, 'b, M> {
    canvas: &'a mut Canvas<'b>,
    table: Table,
    session: &'a Session<M>,
    animal: Creature<'a>,
    /// The margins of the rows.
    left: i32,
    right: i32,
}

#[inline(never)]
pub(super) fn draw<M: Memory>(
    canvas: &mut Canvas<'_>,
    view: &MindView,
    session: &Session<M>,
    sight: Sight<'_, M>,
) {
    let animal = view.animal.and_then(|id| session.world().creature(id));
    let world = Area { bottom: Table::of(canvas.screen()).bar, ..canvas.screen() };
    view::close_up(canvas, &sight, world, animal.map_or(Subject::Place(sight.focus()), Subject::Animal));
    draw_table(canvas, view, session, &sight, animal);
}

/// Out of line, so that its choices are not on the stack while the world is drawn.
#[inline(never)]
fn draw_table<M: Memory>(
    canvas: &mut Canvas<'_>,
    view: &MindView,
    session: &Session<M>,
    sight: &Sight<'_, M>,
    animal: Option<Creature<'_>>,
) {
    let (screen, font) = (canvas.screen(), canvas.font());
    let table = Table::of(screen);
    let sentence = table.reason;
    canvas.fill(Area { top: table.bar, ..screen }, theme::INK);
    let Some(animal) = animal else {
        canvas.notice("No animal is here just now", table.headings + canvas.pick(44, 15), theme::PAPER);
        return widgets::footer(canvas, &[("B", "back")]);
    };
    canvas.fill(Area::new(0, table.bar, screen.width(), canvas.pick(17, 11)), theme::PANEL);
    let (left, right, y) = (sentence.left, screen.right - canvas.pick(5, 3), table.bar + canvas.pick(2, 1));
    if canvas.shows_line(y) {
        let name = widgets::capitalised(&session.setup.names.species(animal.species()));
        let x = canvas.text(
            &canvas.fit(&name, canvas.pick(14, font.columns(screen.width() / 3))),
            left,
            y,
            theme::GOLD,
        );
        let x = canvas.text(&text!(" {}", animal.id()), x, y, theme::MUTED);
        let room = font.columns(right - x).saturating_sub(1).max(1);
        canvas.text_right(&canvas.fit(&widgets::spoken(&sight.doing(&animal)), room), right, y, theme::PAPER);
    }

    if canvas.shows_rows(table.headings, sentence.bottom) {
        let ((options, decision), rows) = (options(session, animal.id()), table.headings + font.line);
        let mut page = Page { canvas, table, session, animal, left, right };
        match (view.page, options.get(view.option)) {
            _ if !page.canvas.shows_rows(page.table.headings, sentence.top - 2) => {}
            (0, _) => page.feelings(view.scrolled),
            (_, None) => {
                let words = "This species has no table of reactions, so it acts on its zones alone.";
                page.canvas.paragraph(
                    words,
                    Area { top: rows, bottom: sentence.top - 2, ..sentence },
                    theme::MUTED,
                );
            }
            (1, Some(_)) => page.scores(&options, view.option),
            (_, Some(choice)) => page.factors(choice, view.scrolled),
        }
        canvas.fill(Area::new(left, sentence.top - 2, screen.width() - 2 * left, 1), theme::EDGE);
        if canvas.shows_rows(sentence.top, sentence.bottom) {
            let words =
                reason(session, &animal, (&options, decision.as_ref()), canvas.pick(NAME_COLUMNS, 32));
            canvas.paragraph(&canvas.flowed(&words), sentence, theme::GOLD);
        }
    }
    let next = ["choices", "reasons", "feelings"][view.page];
    let next = if screen.width() < 140 { "page" } else { next };
    widgets::footer(canvas, &[("Arrows", "pick"), ("A", next), ("B", "back")]);
}

/// A name from the scene as words, in so many characters.
#[inline(never)]
fn shown(name: &str, columns: usize) -> Name {
    Name::new(&*text::fitted(&widgets::spoken(name), columns))
}

#[inline(never)]
fn reaction_name<M: Memory>(session: &Session<M>, animal: &Creature<'_>, choice: &Choice) -> Name {
    match choice.action {
        Action::Own => session.setup.names.of(Thing::Reaction(animal.species(), choice.reaction)),
        action => Name::new(action.name()),
    }
}

impl<M: Memory> Page<'_, '_, M> {
    /// Where a row is, unless it is scrolled out of sight or off the canvas.
    fn row_top(&self, index: usize, first: usize) -> Option<i32> {
        let row = index.checked_sub(first).filter(|&row| row < self.table.rows)?;
        let y = self.table.headings + self.canvas.font().line * (row as i32 + 1);
        // The mark on a curve may stand a pixel over its row.
        self.canvas.shows_rows(y - 1, y + self.canvas.font().line).then_some(y)
    }

    fn scroll_bar(&mut self, first: usize, count: usize) {
        let (line, rows) = (self.canvas.font().line, self.table.rows);
        let track =
            Area::new(self.canvas.screen().right - 2, self.table.headings + line, 2, line * rows as i32);
        self.canvas.scroll_bar(track, first, rows, count);
    }

    /// A name from the scene as words, between two places across. Returns where it ends.
    #[inline(never)]
    fn name(&mut self, name: &str, (left, right): (i32, i32), y: i32, color: u16) -> i32 {
        let words = self.canvas.fit(&widgets::spoken(name), self.canvas.font().columns(right - left).max(1));
        self.canvas.text(&words, left, y, color)
    }

    #[inline(never)]
    fn percent(&mut self, level: Score, right: i32, y: i32) {
        self.canvas.text_right(&text!("{}", level.to_percent()), right, y, theme::PAPER);
    }

    /// A bar and its number, from 0 to 100.
    #[inline(never)]
    fn meter(&mut self, (left, width): (i32, i32), y: i32, level: Score, color: u16) {
        let bar = self.canvas.pick(Area::new(left, y + 4, width, 6), Area::new(left, y, width, 9));
        self.canvas.gauge(bar, level, color);
        if self.canvas.is_small() {
            // It is dimmed, for the number to be read on it.
            self.canvas.shade(bar, 2);
        }
        self.percent(level, bar.right + self.canvas.pick(24, 0), y);
    }

    #[inline(never)]
    fn feelings(&mut self, first: usize) {
        let Table { headings, now, inborn, .. } = self.table;
        let fits = inborn.0 + self.canvas.font().width("character") <= self.right;
        self.canvas.text("now", now.0, headings, theme::MUTED);
        self.canvas.text(if fits { "character" } else { "born" }, inborn.0, headings, theme::MUTED);
        let count = facts::list(self.animal, &mut |index, fact| {
            if let Some(y) = self.row_top(index, first) {
                self.fact(fact, y);
            }
        });
        self.scroll_bar(first, count);
    }

    fn fact(&mut self, fact: Fact<'_>, y: i32) {
        let (names, species) = (&self.session.setup.names, self.animal.species());
        let (Table { now, inborn, .. }, font) = (&self.table, self.canvas.font());
        let (now, inborn) = (*now, *inborn);
        let (label, words) = match fact {
            Fact::State(state) => ("state", names.of(Thing::State(species, state))),
            Fact::Step(place, verb) => ("step", Name::new(format_args!("{}: {verb}", place + 1))),
            Fact::Cargo(item) => ("carries", names.of(Thing::Item(item))),
            Fact::Heard(call) => ("heard", names.of(Thing::Call(call))),
            Fact::Failed(reaction, why) => {
                let own = names.find(Thing::Reaction(species, reaction)).unwrap_or("a step");
                (
                    "failed",
                    Name::new(format_args!("{}: {}", &*shown(own, self.canvas.pick(10, 24)), why.name())),
                )
            }
            Fact::Lesson(lesson, strength, line) => return self.lesson(lesson, strength, line, y),
            Fact::Trust(who, trust) => {
                let (bar, place) =
                    self.canvas.pick((now, (inborn.0, self.right + 1)), (inborn, (36, inborn.0)));
                self.meter(bar, y, trust, if trust < Score::HALF { theme::RED } else { theme::GREEN });
                let other = self.session.world().creature(who).map(|other| names.species(other.species()));
                let number = text!(" {who}");
                let room = self.canvas.pick(font.columns(place.1 - place.0).saturating_sub(number.len()), 32);
                let name = shown(other.as_deref().unwrap_or("dead"), room.max(1));
                self.name(&text!("{}{}", &*name, &*number), place, y, theme::BLUE);
                ("trust", Name::default())
            }
            Fact::Level(factor, felt, born) => {
                let end = if felt.is_some() { now.0 } else { inborn.0 };
                self.name(&names.factor(species, factor), (self.left, end), y, theme::PAPER);
                felt.into_iter().for_each(|level| self.meter(now, y, level, theme::ORANGE));
                born.into_iter().for_each(|level| self.meter(inborn, y, level, theme::BLUE));
                return;
            }
        };
        let end = self.canvas.text(label, self.left, y, theme::MUTED);
        self.name(&words, (self.canvas.pick(now.0, end + 5), self.right + 1), y, theme::GOLD);
    }

    #[inline(never)]
    fn lesson(&mut self, lesson: Lesson, strength: Strength, line: Line, y: i32) {
        let (names, species) = (&self.session.setup.names, self.animal.species());
        let trick = match lesson {
            Lesson::Trick { reaction, .. } if reaction.action() == Action::Own => {
                names.of(Thing::Reaction(species, reaction))
            }
            Lesson::Trick { reaction, .. } => Name::new(reaction.action().name()),
            Lesson::Expects { .. } => Name::default(),
        };
        let cue = lesson.cue().map(|cue| names.of(Thing::Cue(species, cue))).unwrap_or_default();
        let (what, when) = lesson.phrase_with(&trick, &cue, strength).halves();
        if line == Line::First {
            self.name(&widgets::capitalised(&text!("{what}")), (self.left, self.right + 1), y, theme::GREEN);
            return;
        }
        let tenths = (strength.to_percent().unsigned_abs() + 5) / 10;
        let end =
            self.canvas.text_right(&text!("{}.{}", tenths / 10, tenths % 10), self.right, y, theme::PAPER);
        self.name(&text!("{when}"), (self.left + self.canvas.pick(14, 0), end), y, theme::GREEN);
    }

    #[inline(never)]
    fn scores(&mut self, options: &[Choice], picked: usize) {
        let (Table { headings, rows, score, note, .. }, font) = (&self.table, self.canvas.font());
        let (first, score, note) = (picked.saturating_sub(rows - 1), *score, *note);
        self.canvas.text("score", score.0, *headings, theme::MUTED);
        self.scroll_bar(first, options.len());
        let [chance, barred, bonus] = match font.columns(self.right - note) {
            10.. => ["% chance", " not now", " bonus"],
            _ => ["odds", "can't", ""],
        };
        for (index, choice) in options.iter().enumerate() {
            let Some(y) = self.row_top(index, first) else { continue };
            if index == picked {
                let row = self.canvas.pick(Area::new(2, y, self.right, 14), Area::new(0, y, self.right, 9));
                self.canvas.rounded(row, self.canvas.pick(theme::PANEL, theme::EDGE));
            }
            let (ink, bar) = if choice.is_available {
                (theme::PAPER, theme::ORANGE)
            } else {
                (theme::MUTED, theme::MUTED)
            };
            self.name(&reaction_name(self.session, &self.animal, choice), (self.left, score.0), y, ink);
            self.meter(score, y, choice.score, bar);
            let words = match (choice, choice.bonus.to_percent()) {
                (Choice { action: Action::Attack, .. }, _) => Text::new(chance),
                (Choice { is_available: false, .. }, _) => Text::new(barred),
                (_, 0) => continue,
                (_, more) => text!("{}+{more}{bonus}", self.canvas.pick(" ", "")),
            };
            self.canvas.text(self.canvas.pick(&words, words.trim()), note, y, theme::MUTED);
        }
    }

    #[inline(never)]
    fn factors(&mut self, choice: &Choice, first: usize) {
        let (Table { headings, plot, .. }, font) = (&self.table, self.canvas.font());
        let (y, plot, names) = (*headings, *plot, &self.session.setup.names);
        let (input, output) = self.canvas.pick((plot.0 - 5, plot.0 + 59), (plot.0 - 1, plot.0 + plot.1 + 19));
        let name = reaction_name(self.session, &self.animal, choice);
        let x =
            self.name(&name, (self.left, self.left + font.advance * NAME_COLUMNS as i32), y, theme::ORANGE);
        let title_end = self.canvas.text(&text!(" {}", choice.score.to_percent()), x, y, theme::ORANGE);
        let count = choices::factors(self.session, self.animal.id(), choice, &mut |index, factor| {
            if let Some(y) = self.row_top(index, first) {
                let name = names.factor(self.animal.species(), factor.id);
                self.name(&name, (self.left, input - 3 * font.advance), y, theme::PAPER);
                self.percent(factor.input, input, y);
                curve(
                    self.canvas,
                    &factor,
                    Area::new(plot.0, y + self.canvas.pick(1, 0), plot.1, self.canvas.pick(12, 9)),
                );
                self.percent(factor.output, output, y);
                match factor.weight {
                    Some(weight) => self.meter(self.table.weight, y, weight, theme::BLUE),
                    None => _ = self.canvas.text_right("veto", self.right, y, theme::RED),
                }
            }
        });
        if count == 0 {
            let area = Area { top: y + font.line, bottom: y + 3 * font.line, ..self.table.reason };
            self.canvas.paragraph("No factor changes this score.", area, theme::MUTED);
            return;
        }
        self.scroll_bar(first, count);
        let weight = if self.right - font.width(" weight") < output { "wt." } else { "weight" };
        for (heading, right) in [("now", input), ("curve", output), (weight, self.right)] {
            if right - font.width(heading) > title_end {
                self.canvas.text_right(heading, right, y, theme::MUTED);
            }
        }
    }
}

/// A factor's curve, with a mark where the animal is on it.
#[inline(never)]
fn curve(canvas: &mut Canvas<'_>, &Factor { input, curve, output, .. }: &Factor, plot: Area) {
    canvas.fill(plot, theme::PANEL);
    let (across, up) = (plot.width() - 1, plot.height() - 1);
    let height = |level: Score| plot.bottom - 1 - ((i32::from(level.to_bits()) * up + 0x4000) >> 15);
    let step = Score::ONE.to_bits() / across as u16;
    for x in 0..=across {
        canvas.dot(plot.left + x, height(curve.at(Score::from_bits(x as u16 * step))), theme::BLUE);
    }
    let mark = Area::new(plot.left + i32::from(input.to_bits() / step), height(output), 1, 1);
    canvas.fill(mark.grown(1), theme::GOLD);
}

/// Why it chose as it did, in a sentence whose names have at most so many characters.
#[inline(never)]
fn reason<M: Memory>(
    session: &Session<M>,
    animal: &Creature<'_>,
    (options, decision): (&[Choice], Option<&Decision>),
    columns: usize,
) -> Text<160> {
    let Some(decision) = decision else { return Text::default() };
    let scored = |reaction: ReactionId| {
        let choice = options.iter().find(|choice| choice.reaction == reaction)?;
        Some((
            shown(&reaction_name(session, animal, choice), columns),
            choice.score.to_percent() + choice.bonus.to_percent(),
        ))
    };
    let (winner, action) = (decision.winner().action(), decision.action());
    if let Some(roll) = decision.roll().filter(|_| winner != Action::Own) {
        let target = animal.target().and_then(|id| session.world().creature(id));
        let target = target.map(|other| session.setup.names.species(other.species()));
        let target = shown(target.as_deref().unwrap_or("target"), columns);
        let (rolled, chance) = (roll.rolled().to_percent(), roll.chance().to_percent());
        let verdict = if roll.attacks() { "attacks" } else { "spares" };
        return Text::new(format_args!(
            "Rolled {rolled} on a {chance}% chance, so it {verdict} the {}.",
            &*target
        ));
    }
    let mut words = match (scored(decision.winner()), decision.runner_up().and_then(scored)) {
        (Some((name, score)), Some((other, next))) => {
            Text::new(format_args!("Chose {} {score} over {} {next}.", &*name, &*other))
        }
        (Some((name, _)), None) => Text::new(format_args!("Only {} is open to it.", &*name)),
        (None, _) => {
            Text::new(format_args!("{} overrules its needs.", &*widgets::capitalised(winner.name())))
        }
    };
    // A sentence that has run on to the second line leaves the step only the rest of that.
    let gap = if text::columns(&words) > 33 { ' ' } else { '\n' };
    match animal.step() {
        Some((place, verb)) => words.add(format_args!("{gap}Step {}: {verb}.", place + 1)),
        None if action != winner => {
            words.add(format_args!("{gap}Next step: {}.", &*widgets::spoken(action.name())))
        }
        None => {}
    }
    words
}
