//! The file's own text, and what is wrong with it.

use bevy_egui::egui::{self, Align, Rect, Sense, Shape, Ui, text::CCursor};

use super::Workbench;
use crate::{
    app::widgets::{self, OnScreen, lettering, theme},
    content::{Problem, draft::Draft},
};

const FONT_SIZE: f32 = 16.0;
const MOST_ROWS: f32 = 6.0;
const MARGIN: f32 = 5.0;

/// The line, if the problem is in the draft itself and not in a file that it names.
fn own_line(problem: &Problem, draft: &Draft) -> Option<usize> {
    problem.line.filter(|_| problem.origin == draft.path().display().to_string())
}

pub fn in_words(problem: &Problem, draft: &Draft) -> String {
    match own_line(problem, draft) {
        Some(line) => format!("Line {line}: {}", problem.cause),
        None if problem.origin == draft.path().display().to_string() => format!("The text {}", problem.cause),
        None => problem.to_string(),
    }
}

fn problems(draft: &Draft) -> &[Problem] {
    draft.reading().err().map_or(&[], |problems| &problems.0)
}

/// Of a bar that shows the problems whole, or as many as leave room to mend them.
pub fn height_of_problems(ui: &Ui, draft: &Draft) -> f32 {
    let words: Vec<String> = problems(draft).iter().map(|it| in_words(it, draft)).collect();
    let text = ui.painter().layout(words.join("\n"), theme::body(FONT_SIZE), theme::ALARM, ui.available_width() - 40.0);
    text.size().y.min(MOST_ROWS * 19.0) + 2.0 * MARGIN + 2.0
}

/// The line of one that was clicked.
pub fn list_problems(ui: &mut Ui, draft: &Draft) -> Option<usize> {
    let mut clicked = None;
    ui.add_space(MARGIN);
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for problem in problems(draft) {
            let words = in_words(problem, draft);
            let label = widgets::text(ui, &words, theme::body(FONT_SIZE), theme::ALARM);
            if ui.clip_rect().intersect(ui.ctx().viewport_rect()).expand(1.0).contains_rect(label.rect) {
                OnScreen::note(ui.ctx(), |noted| noted.prompt += &format!("{words}\n"));
            }
            if let Some(line) = own_line(problem, draft) {
                widgets::name_widget(ui, &format!("problem {line}"), label.rect);
                let link = label.interact(Sense::click()).on_hover_cursor(egui::CursorIcon::PointingHand);
                clicked = clicked.or(link.clicked().then_some(line));
            }
        }
    });
    clicked
}

/// With `wanted`, the cursor goes to that line.
pub fn edit(ui: &mut Ui, bench: &mut Workbench, wanted: Option<usize>) {
    let mut text = bench.draft.text().to_string();
    let font = egui::FontId::monospace(12.0);
    let mut sought = None;
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal_top(|ui| {
            let behind_numbers = ui.painter().add(Shape::Noop);
            let numbers: Vec<String> = (1..=text.split('\n').count()).map(|line| format!("{line:>4}")).collect();
            egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 2)).show(ui, |ui| {
                ui.add(egui::Label::new(egui::RichText::new(numbers.join("\n")).font(font.clone()).weak()).extend());
            });
            // Lines are not wrapped, so that each keeps beside its number.
            let mut unwrapped = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
                lettering::editable(ui, text.as_str(), font.clone(), f32::INFINITY)
            };
            let field = egui::TextEdit::multiline(&mut text).font(font.clone()).desired_width(600.0).desired_rows(30);
            let mut shown = field.layouter(&mut unwrapped).show(ui);
            widgets::name_widget(ui, "file text", shown.response.rect);
            if shown.response.changed() {
                bench.draft.retype(text);
                bench.selected = None;
            }
            let across = ui.min_rect().x_range();
            let band = |line: usize| {
                let row = shown.galley.rows.get(line.checked_sub(1)?)?.rect().translate(shown.galley_pos.to_vec2());
                Some(Rect::from_x_y_ranges(across, row.y_range()))
            };
            let mut tabs = Vec::new();
            let faults = problems(&bench.draft).iter().map(|problem| (problem, theme::ALARM));
            for (problem, colour) in faults.chain(bench.warnings.iter().map(|warning| (warning, theme::GOLD))) {
                let Some((line, band)) = own_line(problem, &bench.draft).and_then(|it| Some((it, band(it)?))) else {
                    continue;
                };
                ui.painter().rect_filled(band, 0.0, colour.gamma_multiply(0.2));
                tabs.push(Shape::rect_filled(band.with_max_x(band.left() + 4.0), 0.0, colour));
                widgets::name_widget(ui, &format!("marked line {line}"), band);
            }
            ui.painter().set(behind_numbers, Shape::Vec(tabs));
            if let Some(line) = wanted {
                sought = band(line);
                let above = bench.draft.text().split_inclusive('\n').take(line - 1);
                let start = CCursor::new(above.map(|line| line.chars().count()).sum::<usize>());
                shown.state.cursor.set_char_range(Some(egui::text::CCursorRange::one(start)));
                shown.state.store(ui.ctx(), shown.response.id);
                shown.response.request_focus();
            }
        });
    });
    sought.into_iter().for_each(|band| ui.scroll_to_rect(band, Some(Align::Center)));
}
