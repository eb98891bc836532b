//! A quest's tasks and what its player carries, over the world above the pause menu.

use tinyfauna_core::world::ItemId;

use crate::Session;
use crate::draw::text::{Text, text};
use crate::draw::{Area, Canvas, theme};
use crate::game::looks::MAX_ITEM_KINDS;
use crate::game::names::Thing;
use crate::game::{Goal, Memory};
use crate::view::{self, Sight, widgets};

/// The room at the left of a row for its box or its picture.
const MARGIN: i32 = 16;

enum Row<'a> {
    Task(Goal<'a>),
    Carried(ItemId, u32),
}

/// Rows that do not fit take turns.
#[inline(never)]
pub(super) fn draw<M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    session: &Session<M>,
    area: Area,
) {
    let rows = || {
        let carried = (0..MAX_ITEM_KINDS as u8).map(ItemId::new).map(|kind| (kind, session.carried(kind)));
        let carried = carried.filter(|&(_, count)| count > 0).map(|(kind, count)| Row::Carried(kind, count));
        session.tasks().map(Row::Task).chain(carried)
    };
    let (count, height) = (rows().count(), canvas.font().line + canvas.pick(1, 0));
    let room = (((area.height() - 4) / height).max(1) as usize).min(count);
    if room == 0 || !canvas.shows_rows(area.top, area.bottom) {
        return;
    }
    let (pages, plate) = (count.div_ceil(room), Area { bottom: area.top + room as i32 * height + 4, ..area });
    let page = canvas.page(pages, room);
    canvas.fill(plate, theme::PANEL);
    canvas.scroll_bar(Area { left: plate.right - 1, ..plate }, page, 1, pages);
    for (row, top) in rows().skip(page * room).take(room).zip((plate.top + 2..).step_by(height as usize)) {
        let line = Area {
            left: plate.left + MARGIN + canvas.pick(4, 0),
            right: plate.right - 3,
            top,
            bottom: top + height,
        };
        if canvas.shows_rows(top - 4, line.bottom + 4) {
            draw_row(canvas, sight, &row, line);
        }
    }
}

#[inline(never)]
fn draw_row<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, row: &Row<'_>, line: Area) {
    let middle = (line.left - MARGIN / 2 - canvas.pick(2, 0), line.top + canvas.font().line / 2 - 1);
    let (words, count, color) = match *row {
        Row::Task(Goal { words, done, needed, .. }) => {
            let (tick, is_done) = (Area::new(middle.0, middle.1, 1, 1).grown(3), done >= needed);
            canvas.outline(tick, if is_done { theme::GREEN } else { theme::MUTED });
            if is_done {
                canvas.fill(tick.grown(-2), theme::GREEN);
            }
            let count = if needed > 1 && !is_done { text!("{done}/{needed}") } else { Text::default() };
            (widgets::capitalised(words), count, if is_done { theme::GREEN } else { theme::PAPER })
        }
        Row::Carried(kind, count) => {
            view::items::draw(canvas, sight, kind, false, middle);
            (widgets::capitalised(&sight.setup.names.of(Thing::Item(kind))), text!("×{count}"), theme::BLUE)
        }
    };
    widgets::pair(canvas, line, (&words, color), (&count, theme::GOLD));
}
