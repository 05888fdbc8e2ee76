//! A log of dispatches, or a diary.

use bevy_egui::egui::{self, Ui};

use super::{Badged, name_widget, theme};
use crate::words::{Dispatch, Phrase};

/// Only so many are laid out, and as many again for each press of "Earlier".
const PAGE: usize = 60;

/// The line that is under the pointer.
pub fn show<'a>(ui: &mut Ui, lines: &'a [Dispatch], phrase: impl Fn(&Dispatch) -> Phrase) -> Option<&'a Dispatch> {
    let pages_id = ui.id().with("pages");
    let pages: usize = ui.data(|data| data.get_temp(pages_id)).unwrap_or(1);
    let first = lines.len().saturating_sub(PAGE * pages);
    let mut pointed_at = None;
    let area = egui::ScrollArea::vertical().stick_to_bottom(true).auto_shrink(false).min_scrolled_height(0.0);
    area.show(ui, |ui| {
        if first > 0 && super::Button::new("Earlier").size(ui.available_width(), 22.0).show(ui) {
            ui.data_mut(|data| data.insert_temp(pages_id, 2 * pages));
        }
        for (index, line) in lines.iter().enumerate().skip(first) {
            let mut words = phrase(line);
            if let Some(side) = line.side.filter(|_| words.badges.first().is_none_or(|&(at, _)| at > 0)) {
                words.badges.insert(0, (0, side));
            }
            let (font, colour) = match line.side {
                Some(_) => (theme::body(14.5), if index + 3 >= lines.len() { theme::PAPER } else { theme::MUTED }),
                None => (theme::italic(14.5), theme::GOLD),
            };
            // The tail of a line would read as a whole one, about the wrong unit.
            let is_tail = ui.cursor().top() < ui.clip_rect().top() - font.size / 2.0 && index + 1 < lines.len();
            ui.set_opacity(if is_tail { 0.3 } else { 1.0 });
            let rect = Badged::of(&words, font, colour).show(ui, usize::MAX).rect.with_max_x(ui.max_rect().right());
            // Otherwise a badge that a line wraps at would seem to begin another.
            ui.painter().hline(rect.x_range(), rect.top() - 1.0, (1.0, theme::RAISED));
            name_widget(ui, &format!("line {index}"), rect);
            if !line.units.is_empty() && ui.rect_contains_pointer(rect) {
                ui.painter().rect_filled(rect, 2.0, egui::Color32::from_white_alpha(22));
                pointed_at = Some(line);
            }
        }
    });
    pointed_at
}
