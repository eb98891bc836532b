//! The bar along the bottom: pause, step, speed, and the timeline.

use eframe::egui::{Align, Button, Label, Layout, ProgressBar, Rect, RichText, Slider, Ui};

use super::clock::Clock;
use super::request::Request;
use super::stage::Stage;
use super::story::Log;
use super::theme;
use crate::units::clock_time;

pub(super) fn show(ui: &mut Ui, stage: &Stage, clock: &Clock, log: &Log, requests: &mut Vec<Request>) {
    let (now, end) = (stage.timeline().now(), stage.timeline().recording().ticks());
    ui.horizontal(|ui| {
        let mut button = |ui: &mut Ui, button: Button<'_>, hint: &str, request| {
            requests.extend(ui.add(button).on_hover_text(hint).clicked().then_some(request));
        };
        let pause = Button::new(if clock.paused { "Play" } else { "Pause" }).selected(clock.paused);
        button(ui, pause.min_size([56.0, 0.0].into()), "Space", Request::TogglePause);
        button(ui, Button::new("Back"), "One tick back (,)", Request::Back(1));
        button(ui, Button::new("Step"), "One tick on (.)", Request::Step);
        ui.add_space(10.0);
        button(ui, Button::new("Slower"), "-", Request::Slower);
        ui.add_sized([38.0, 20.0], Label::new(RichText::new(format!("{}x", clock.speed())).monospace()));
        button(ui, Button::new("Faster"), "+", Request::Faster);
        ui.add_space(10.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            // Fixed widths keep the timeline still under the pointer as the figures change.
            let text = format!("{:>13}  tick {now:<7}", format!("{} / {}", clock_time(now), clock_time(end)));
            let (state, colour) = match (clock.paused, now < end) {
                (true, _) => ("paused", theme::WARNING),
                (_, true) => ("replay", theme::WARNING),
                _ => ("live  ", theme::ACCENT),
            };
            ui.label(RichText::new(state).monospace().color(colour))
                .on_hover_text("Behind the end, the recorded buttons are played. Press one to take over.");
            ui.monospace(text);
            if let Some(progress) = stage.rerun_progress() {
                ui.add(ProgressBar::new(progress).text("Playing the run again"));
                return;
            }
            let mut tick = now;
            ui.spacing_mut().slider_width = ui.available_width();
            let slider = Slider::new(&mut tick, 0..=end.max(1)).show_value(false).smart_aim(false);
            let slider = ui.add(slider).accessible_name("Timeline");
            // The marks lie above the rail, whose ends are a handle's radius in from the slider's.
            let rail = slider.rect.x_range().shrink(slider.rect.height() / 2.5);
            let top = slider.rect.top();
            log.show_marks(ui, Rect::from_x_y_ranges(rail, top - 6.0..=top + 1.0), stage, requests);
            if slider.changed() {
                requests.push(Request::Seek(tick));
            }
        });
    });
}
