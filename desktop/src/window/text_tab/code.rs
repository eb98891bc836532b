//! A field for TOML, with colours, numbered lines and marks.

use std::ops::Range;

use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::{
    Align, Align2, Color32, Context, FontId, Frame, Galley, Id, Margin, Pos2, Rect, ScrollArea, TextBuffer,
    TextEdit, TextFormat, Ui, pos2,
};

use crate::errors::syntax::{self, Role};
use crate::window::document::Mark;
use crate::window::theme;

const FONT: FontId = FontId::monospace(12.5);
/// The room for the lines' numbers.
const GUTTER: i8 = 44;

#[derive(Debug, Default)]
pub(super) struct Code {
    text: String,
    /// The line to put the cursor on in the next frame.
    wanted_line: Option<usize>,
}

fn id() -> Id {
    Id::unique("scene text")
}

impl Code {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The field's own undo never goes back past a text that came from elsewhere.
    pub(super) fn set_text(&mut self, ctx: &Context, text: &str) {
        if self.text != text {
            self.text = text.into();
            let mut state = TextEdit::load_state(ctx, id()).unwrap_or_default();
            state.clear_undoer();
            state.store(ctx, id());
        }
    }

    pub(super) fn go_to(&mut self, line: usize) {
        self.wanted_line = Some(line);
    }

    /// Says whether the text has changed.
    pub(super) fn show(&mut self, ui: &mut Ui, marks: &[(Mark, Color32)]) -> bool {
        let room = ui.available_rect_before_wrap();
        ui.painter().rect_filled(room, 3.0, theme::WELL);
        let area = ScrollArea::both().id_salt("scene text").auto_shrink(false).show(ui, |ui| {
            let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _: f32| {
                ui.fonts_mut(|fonts| fonts.layout_job(highlighted(text.as_str())))
            };
            let frame = Frame::new().inner_margin(Margin { left: GUTTER, ..Margin::same(4) });
            let field = TextEdit::multiline(&mut self.text).id(id()).code_editor().font(FONT).frame(frame);
            let mut field = field.min_size(room.size()).layouter(&mut layouter).show(ui);
            let lines = Lines { galley: &field.galley, origin: field.galley_pos };
            lines.number(ui);
            let has_changed = field.response.changed();
            for (mark, colour) in marks.iter().filter(|_| !has_changed) {
                lines.mark(ui, mark, *colour);
            }
            if let Some(line) = self.wanted_line.take() {
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(
                        ui.min_rect().left()..=ui.min_rect().left(),
                        lines.rect(line).y_range(),
                    ),
                    Some(Align::Center),
                );
                let before: usize =
                    self.text.split_inclusive('\n').take(line - 1).map(|line| line.chars().count()).sum();
                field.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(before))));
                field.state.store(ui.ctx(), id());
                field.response.request_focus();
            }
            field.response.response.accessible_name("Scene text");
            has_changed
        });
        area.inner
    }
}

fn highlighted(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (span, role) in syntax::pieces(text) {
        let colour = match role {
            Role::Table => theme::ACCENT,
            Role::Key => theme::LINK,
            Role::Text => Color32::from_rgb(0xe5, 0xc4, 0x9a),
            Role::Number => Color32::from_rgb(0xd4, 0xa8, 0xf5),
            Role::Comment => theme::FAINT,
            Role::Punctuation | Role::Space | Role::End => theme::TEXT,
        };
        // The lexer leaves out a byte-order mark, and the job must have every byte.
        job.append(&text[job.text.len()..span.end], 0.0, TextFormat::simple(FONT, colour));
    }
    job
}

/// The text as it is laid out. No line wraps, so each is one row.
struct Lines<'a> {
    galley: &'a Galley,
    origin: Pos2,
}

impl Lines<'_> {
    /// That of a line, counted from 1.
    fn rect(&self, line: usize) -> Rect {
        let row = self.galley.rows.get(line.saturating_sub(1)).or(self.galley.rows.last());
        row.map_or(Rect::ZERO, |row| row.rect()).translate(self.origin.to_vec2())
    }

    fn number(&self, ui: &Ui) {
        let is_shown = |line: &usize| ui.clip_rect().y_range().intersects(self.rect(*line).y_range());
        for line in (1..=self.galley.rows.len()).filter(is_shown) {
            let at = pos2(self.origin.x - 8.0, self.rect(line).top());
            ui.painter().text(at, Align2::RIGHT_TOP, line, FONT, theme::FAINT.gamma_multiply(0.6));
        }
    }

    /// Tints the line, underlines what is at fault, and says why after the line's end.
    fn mark(&self, ui: &Ui, mark: &Mark, colour: Color32) {
        let (row, painter) = (self.rect(mark.line), ui.painter());
        painter.rect_filled(
            Rect::from_x_y_ranges(ui.clip_rect().x_range(), row.y_range()),
            0.0,
            colour.gamma_multiply(0.16),
        );
        if let Some(across) = self.across(&mark.span, row) {
            painter.hline(across.start..=across.end, row.bottom(), (1.5, colour));
        }
        painter.text(
            pos2(row.right() + 16.0, row.center().y),
            Align2::LEFT_CENTER,
            &mark.message,
            FontId::proportional(12.0),
            colour,
        );
    }

    /// Where some bytes are in the row that they start in.
    fn across(&self, span: &Range<usize>, row: Rect) -> Option<Range<f32>> {
        let place = |byte: usize| {
            let cursor = CCursor::new(self.galley.text().get(..byte)?.chars().count());
            Some(self.galley.pos_from_cursor(cursor).translate(self.origin.to_vec2()))
        };
        let (start, end) = (place(span.start)?, place(span.end)?);
        let right = if end.top() > start.top() { row.right() } else { end.left() };
        (!span.is_empty()).then_some(start.left()..right)
    }
}
