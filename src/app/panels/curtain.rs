//! Between two people at one screen, while either has troops hidden.

use bevy_egui::egui::{self, Color32, Rect, Ui, vec2};

use crate::app::{
    art::{Art, Colours},
    widgets::{self, Button, theme},
};

const FOLD: f32 = 34.0;

/// `names` are of the side that is to look, and of the other. Whether it is to be raised.
pub fn draw(ui: &Ui, rect: Rect, art: &mut Art, colours: Colours, [name, enemy]: [&str; 2]) -> bool {
    let mut is_raised = false;
    let area = egui::Area::new(egui::Id::new("curtain")).order(egui::Order::Middle).fade_in(false);
    area.fixed_pos(rect.min).constrain(false).show(ui.ctx(), |ui| {
        ui.set_clip_rect(rect);
        ui.allocate_rect(rect, egui::Sense::click_and_drag());
        drape(ui.painter(), rect);
        let card = Rect::from_center_size(rect.center(), vec2(440.0, 184.0));
        ui.painter().add(theme::panel().stroke((2.0, theme::GOLD)).inner_margin(0).paint(card));
        ui.new_child(egui::UiBuilder::new().max_rect(card.shrink(18.0))).vertical_centered(|ui| {
            widgets::badge(ui, art, colours, 34.0);
            widgets::heading(ui, &format!("For the eyes of {name}"), 22.0, theme::GOLD);
            let warning = format!("Whoever plays {enemy} should look away.");
            widgets::text(ui, warning, theme::body(17.0), theme::PAPER);
            ui.add_space(10.0);
            is_raised = Button::new("Raise the curtain").size(220.0, 38.0).lit(true).tip("{End}").show(ui);
        });
    });
    is_raised
}

fn drape(painter: &egui::Painter, rect: Rect) {
    let mut mesh = egui::Mesh::default();
    for fold in 0..=(rect.width() / FOLD).ceil() as u32 {
        let x = rect.left() + FOLD * fold as f32;
        let velvet = theme::CRIMSON.lerp_to_gamma(Color32::BLACK, if fold % 2 == 0 { 0.55 } else { 0.1 });
        mesh.colored_vertex(egui::pos2(x, rect.top()), velvet.lerp_to_gamma(Color32::BLACK, 0.35));
        mesh.colored_vertex(egui::pos2(x, rect.bottom()), velvet);
        if let Some(first) = (2 * fold).checked_sub(2) {
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
    }
    painter.add(mesh);
    painter.hline(rect.x_range(), rect.bottom() - 10.0, (5.0, theme::BRASS));
}
