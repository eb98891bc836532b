//! The chronicle through a filter, as a list and as marks on the timeline.

use eframe::egui::{
    Button, CursorIcon, Label, Rect, RichText, Role, ScrollArea, Sense, TextEdit, Ui, UiBuilder, WidgetInfo,
    vec2,
};
use tinyfauna_core::world::{CreatureId, Event};

use super::chronicle::{Entry, Topic, What};
use super::life;
use super::sentences::Teller;
use crate::units::clock_time;
use crate::window::request::Request;
use crate::window::stage::Stage;
use crate::window::theme;

const ROW_HEIGHT: f32 = 17.0;
const MARK_WIDTH: f32 = 3.0;

#[derive(Clone, Debug, PartialEq)]
struct Filter {
    topics: Vec<Topic>,
    /// Words that the sentence must all have.
    words: String,
    only: Option<CreatureId>,
}

pub(in crate::window) struct Log {
    filter: Filter,
    /// Whether it keeps to the selected animal.
    is_personal: bool,
    /// The entries that pass, by their places in the chronicle.
    found: Vec<usize>,
    /// How many entries have been looked at, and the filter, the run and its cuts at the time.
    searched: (usize, Option<(Filter, u64, u64)>),
}

impl Log {
    pub(in crate::window) fn new() -> Self {
        let topics =
            Topic::ALL.iter().map(|&(topic, ..)| topic).filter(|&topic| topic < Topic::Meals).collect();
        let filter = Filter { topics, words: String::new(), only: None };
        Self { filter, is_personal: false, found: Vec::new(), searched: (0, None) }
    }

    /// Looks through what is new. After any other change, it starts again.
    pub(in crate::window) fn update(&mut self, stage: &Stage, selected: Option<CreatureId>) {
        let (chronicle, teller) = (stage.timeline().chronicle(), Teller::new(stage.timeline()));
        self.filter.only = selected.filter(|_| self.is_personal);
        let search = Some((self.filter.clone(), stage.runs(), chronicle.cuts()));
        if self.searched.1 != search {
            (self.found, self.searched) = (Vec::new(), (0, search));
        }
        let words = self.filter.words.to_lowercase();
        let has_words = |entry: &Entry| {
            let sentence = teller.tell(entry).to_lowercase();
            words.split_whitespace().all(|word| sentence.contains(word))
        };
        let passes = |entry: &Entry| {
            self.filter.topics.contains(&entry.topic)
                && self.filter.only.is_none_or(|id| entry.concerns(id))
                && (words.is_empty() || has_words(entry))
        };
        let entries = chronicle.entries();
        self.found.extend((self.searched.0..entries.len()).filter(|&place| passes(&entries[place])));
        self.searched.0 = entries.len();
    }

    pub(in crate::window) fn show(
        &mut self,
        ui: &mut Ui,
        stage: &Stage,
        selected: Option<CreatureId>,
        requests: &mut Vec<Request>,
    ) {
        let (timeline, teller) = (stage.timeline(), Teller::new(stage.timeline()));
        if selected.is_some_and(|id| ui.scope(|ui| life::show(ui, timeline, id, requests)).inner) {
            ui.separator();
        }
        self.show_filter(ui, selected.is_some());
        self.update(stage, selected);
        let chronicle = timeline.chronicle();
        if chronicle.end() < timeline.recording().ticks() {
            ui.weak(format!("Reading the recording, now at {}", clock_time(chronicle.end())));
        } else if let Some(tick) = chronicle.thinned_to() {
            ui.weak(format!("Events before {} have made way for newer ones.", clock_time(tick)));
        } else if self.found.is_empty() {
            ui.weak("Nothing of this kind has happened yet.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let list = ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true);
        list.show_rows(ui, ROW_HEIGHT, self.found.len(), |ui, rows| {
            for entry in self.found[rows].iter().map(|&place| &chronicle.entries()[place]) {
                let colour = if moment(entry) > timeline.now() { theme::FAINT } else { theme::TEXT };
                let row = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
                    ui.horizontal(|ui| {
                        let when = format!("{:>5}", clock_time(entry.tick));
                        ui.label(RichText::new(when).monospace().color(entry.topic.colour()));
                        ui.add(
                            Label::new(RichText::new(teller.tell(entry)).size(12.0).color(colour)).truncate(),
                        );
                    });
                });
                if row.response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                    go_to(entry, self.filter.only, requests);
                }
            }
        });
    }

    fn show_filter(&mut self, ui: &mut Ui, has_selection: bool) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for &(topic, name, colour) in Topic::ALL {
                let is_on = self.filter.topics.contains(&topic);
                let text = RichText::new(name).size(12.0).color(if is_on { colour } else { theme::FAINT });
                if ui.add(Button::new(text).frame_when_inactive(is_on)).clicked() {
                    self.filter.topics.retain(|&other| other != topic);
                    self.filter.topics.extend((!is_on).then_some(topic));
                }
            }
        });
        ui.horizontal(|ui| {
            let label = ui.weak("Find");
            let field = TextEdit::singleline(&mut self.filter.words)
                .hint_text("a name or a word")
                .desired_width(160.0);
            ui.add(field).labelled_by(label.id);
            ui.add_enabled_ui(has_selection, |ui| ui.checkbox(&mut self.is_personal, "Only this one"));
        });
    }

    /// Draws a mark for what the filter lets through, in a strip that spans the whole run.
    pub(in crate::window) fn show_marks(
        &self,
        ui: &Ui,
        strip: Rect,
        stage: &Stage,
        requests: &mut Vec<Request>,
    ) {
        let response = ui.interact(strip, ui.scope_id().with("marks"), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Marks"));
        let (entries, end) = (stage.timeline().chronicle().entries(), stage.timeline().recording().ticks());
        let column = |place: usize| {
            (entries[place].tick as f32 / end.max(1) as f32 * strip.width() / MARK_WIDTH) as u32
        };
        let (mut rest, mut pointed) = (&self.found[..], None);
        while let Some(&first) = rest.first() {
            let crowd;
            (crowd, rest) = rest.split_at(rest.partition_point(|&place| column(place) == column(first)));
            let Some(entry) = crowd.iter().map(|&place| &entries[place]).min_by_key(|entry| entry.topic)
            else {
                break;
            };
            let corner = strip.left_top() + vec2(column(first) as f32 * MARK_WIDTH - 1.0, 0.0);
            let mark = Rect::from_min_size(corner, vec2(MARK_WIDTH - 1.0, strip.height()));
            ui.painter().rect_filled(mark, 0.0, entry.topic.colour());
            if entry.topic == Topic::Findings {
                ui.painter().circle_filled(mark.center_top(), MARK_WIDTH + 0.5, entry.topic.colour());
            }
            let distance =
                response.hover_pos().map_or(f32::MAX, |pointer| (pointer.x - mark.center().x).abs());
            if distance < pointed.map_or(2.0 * MARK_WIDTH, |(nearest, _)| nearest) {
                pointed = Some((distance, entry));
            }
        }
        if let Some((_, entry)) = pointed {
            let hint = format!("{} {}", clock_time(entry.tick), Teller::new(stage.timeline()).tell(entry));
            if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(hint).clicked() {
                go_to(entry, self.filter.only, requests);
            }
        }
    }
}

/// The tick that shows an entry best. For a death, that is the last one of the life.
fn moment(entry: &Entry) -> u32 {
    match &entry.what {
        What::Finding(finding) => finding.tick,
        What::Event(Event::Died { .. }) => entry.tick - 1,
        _ => entry.tick,
    }
}

fn go_to(entry: &Entry, only: Option<CreatureId>, requests: &mut Vec<Request>) {
    requests.push(Request::Seek(moment(entry)));
    if let Some(id) = only.or(entry.subject.map(|who| who.id)) {
        requests.extend([Request::Select(Some(id)), Request::Reveal]);
    }
}
