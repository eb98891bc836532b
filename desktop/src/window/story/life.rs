//! One animal's life history, as far as the playhead.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use eframe::egui::{CursorIcon, Grid, Label, RichText, Sense, Ui};
use tinyfauna_core::math::Score;
use tinyfauna_core::world::{CreatureId, Event};

use super::chronicle::{Entry, What, Who};
use super::sentences::Teller;
use crate::lessons;
use crate::recording::Touch;
use crate::units::clock_time;
use crate::window::request::Request;
use crate::window::theme;
use crate::window::timeline::Timeline;

/// The most that are named in one row.
const MOST_NAMED: usize = 4;

#[derive(Default)]
struct Life<'a> {
    birth: Option<&'a Entry>,
    death: Option<&'a Entry>,
    young: Vec<Who>,
    meals: BTreeMap<String, u32>,
    attacks: u32,
    wounds_given: u32,
    wounds_taken: u32,
    kills: Vec<Who>,
    attackers: Vec<Who>,
    /// What each change left its trust at, the latest for each individual.
    trust: Vec<(Who, Score)>,
}

impl<'a> Life<'a> {
    fn add(&mut self, id: CreatureId, entry: &'a Entry, teller: Teller<'_>) {
        let is_subject = entry.subject.is_some_and(|who| who.id == id);
        let event = match &entry.what {
            What::Event(event) => event,
            What::Finding(_) => return,
            What::Poke(poke) => {
                if matches!(poke.what, Touch::Animal(_)) {
                    self.birth = Some(entry);
                }
                return;
            }
        };
        match (*event, is_subject) {
            (Event::Born { .. }, true) => self.birth = Some(entry),
            (Event::Born { .. }, false) => self.young.extend(entry.subject),
            (Event::Died { .. }, true) => self.death = Some(entry),
            (Event::Died { .. }, false) => self.kills.extend(entry.subject),
            (Event::Ate { .. }, _) => *self.meals.entry(teller.deed(entry, event)).or_default() += 1,
            (Event::Rolled { .. }, true) => self.attacks += 1,
            (Event::Bit { .. } | Event::Hit { .. }, true) => self.wounds_given += 1,
            (Event::Bit { .. } | Event::Hit { .. }, false) => {
                self.wounds_taken += 1;
                self.attackers.retain(|&who| Some(who) != entry.subject);
                self.attackers.extend(entry.subject);
            }
            (Event::Trusted { trust, .. }, true) => {
                self.trust.retain(|&(who, _)| Some(who) != entry.other);
                self.trust.extend(entry.other.map(|who| (who, trust)));
            }
            _ => {}
        }
    }
}

/// Shows the life of a creature that is alive, or that the chronicle knows of. It says whether there is one.
pub(in crate::window) fn show(
    ui: &mut Ui,
    timeline: &Timeline,
    id: CreatureId,
    requests: &mut Vec<Request>,
) -> bool {
    let (teller, living) = (Teller::new(timeline), timeline.game().world().creature(id));
    let entries = timeline.chronicle().entries().iter().take_while(|entry| entry.tick <= timeline.now());
    let mut life = Life::default();
    entries.filter(|entry| entry.concerns(id)).for_each(|entry| life.add(id, entry, teller));
    let Some(who) = living.map(Who::from).or(life.death.and_then(|death| death.subject)) else {
        return false;
    };

    ui.heading(teller.full_name(Some(who)));
    let mut rows = Rows { teller, requests };
    ui.spacing_mut().interact_size.y = 15.0;
    Grid::new("life").num_columns(2).min_col_width(52.0).spacing([8.0, 2.0]).show(ui, |ui| {
        rows.row(ui, "born", |rows, ui| match life.birth {
            Some(birth) => {
                rows.moment(ui, birth.tick);
                ui.label(if birth.other.is_some() { "to" } else { "by your hand" });
                rows.names(ui, birth.other.as_slice());
            }
            None => drop(ui.label("before the start")),
        });
        if !life.young.is_empty() {
            rows.row(ui, "young", |rows, ui| rows.names(ui, &life.young));
        }
        rows.row(ui, "meals", |_, ui| {
            let meals = life
                .meals
                .iter()
                .map(|(meal, times)| format!("{} ×{times}", meal.trim_start_matches("ate ")));
            ui.label(if life.meals.is_empty() {
                "none yet".into()
            } else {
                meals.collect::<Vec<_>>().join(", ")
            });
        });
        rows.row(ui, "fights", |_, ui| {
            let Life { attacks, wounds_given, wounds_taken, .. } = life;
            ui.label(format!("{attacks} begun; {wounds_given} wounds given, {wounds_taken} taken"));
        });
        // Time moves trust too, so the living are asked.
        let trust_now = |&(who, last): &(Who, Score)| match living {
            Some(creature) => {
                creature.acquaintances().find(|&(id, _)| id == who.id).map(|(_, trust)| (who, trust))
            }
            None => Some((who, last)),
        };
        let those = |side| -> Vec<Who> {
            let known = life.trust.iter().filter_map(trust_now);
            known.filter(|(_, trust)| trust.cmp(&Score::HALF) == side).map(|(who, _)| who).collect()
        };
        let (trusted, distrusted) = (those(Ordering::Greater), those(Ordering::Less));
        for (title, list) in [
            ("killed", &life.kills),
            ("hurt by", &life.attackers),
            ("trusts", &trusted),
            ("distrusts", &distrusted),
        ] {
            if !list.is_empty() {
                rows.row(ui, title, |rows, ui| rows.names(ui, list));
            }
        }
        let own = teller.scene.words().species(who.species);
        let mut title = "learnt";
        for (lesson, points) in timeline.chronicle().curves().of(id) {
            let past = &points[..points.partition_point(|point| point.0 <= timeline.now())];
            let Some(&(_, strength)) = past.last().filter(|last| last.1.is_worth_telling()) else { continue };
            rows.row(ui, std::mem::take(&mut title), |rows, ui| {
                ui.label(lessons::sentence(own, lesson, strength));
                if let Some(&(tick, _)) =
                    past.iter().rev().take_while(|point| point.1 >= lesson.threshold()).last()
                {
                    ui.weak("since");
                    rows.moment(ui, tick);
                }
            });
        }
        if let Some(death @ Entry { what: What::Event(event), .. }) = life.death {
            rows.row(ui, "died", |rows, ui| {
                rows.moment(ui, death.tick.saturating_sub(1));
                ui.colored_label(theme::DANGER, teller.deed(death, event));
            });
        }
    });
    true
}

struct Rows<'a> {
    teller: Teller<'a>,
    requests: &'a mut Vec<Request>,
}

impl Rows<'_> {
    fn row(&mut self, ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Self, &mut Ui)) {
        ui.label(RichText::new(title.to_uppercase()).small().color(theme::FAINT));
        ui.horizontal_wrapped(|ui| contents(self, ui));
        ui.end_row();
    }

    fn link(&mut self, ui: &mut Ui, text: String, hint: &str, request: Request) {
        let link = ui.add(Label::new(RichText::new(text).color(theme::LINK)).sense(Sense::click()));
        let link = link.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(hint);
        self.requests.extend(link.clicked().then_some(request));
    }

    fn moment(&mut self, ui: &mut Ui, tick: u32) {
        self.link(ui, clock_time(tick), "Go to that moment", Request::Seek(tick));
    }

    /// The latest few, each of which selects its animal.
    fn names(&mut self, ui: &mut Ui, list: &[Who]) {
        for &who in list.iter().rev().take(MOST_NAMED) {
            let hint = self.teller.full_name(Some(who));
            self.link(ui, self.teller.name(who), &hint, Request::Select(Some(who.id)));
        }
        if list.len() > MOST_NAMED {
            ui.weak(format!("and {} more", list.len() - MOST_NAMED));
        }
    }
}
