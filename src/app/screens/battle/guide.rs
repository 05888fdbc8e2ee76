//! The guide at a newcomer's elbow, and the ring round the cell that it or a hint means.

use bevy_egui::egui::{self, Align, Layout, Ui};

use crate::{
    app::{
        base::layout,
        orders::ControlsItem,
        panels::glass::Glass,
        widgets::{self, Button, OnScreen, in_pixels, theme},
    },
    rules::{command::Order, event::Event, setup::Arm},
};

/// Unlike any of the marks on the board.
const POINTER: egui::Color32 = egui::Color32::from_rgb(0x5c, 0xf0, 0xff);

/// What there is to learn from this moment.
fn teaching<'a>(controls: &'a ControlsItem) -> (&'a str, &'a str) {
    let position = controls.playback.shown();
    let gun = &position.setup.guns.usual;
    let advised = controls.advice.choice.and_then(|choice| choice.aim).filter(|_| controls.outlook.is_asking);
    let melee = (
        "Melee",
        "A charge locks two units together. Each rolls a die, and horse, leaders and flanks all help. They fight again whenever either is activated.",
    );
    let musketry = (
        "Muskets",
        "Small arms reach two cells and roll a die. Standing still to aim helps. A hit costs a figure, or drives the enemy back.",
    );
    match (advised, controls.playback.current_event()) {
        _ if position.outcome.is_some() => (
            "That is all there is to it",
            "New battle has larger fields, and seven other ways of using the cards. {Hint} gives a hint in any of them.",
        ),
        _ if controls.playback.shot().is_some() && gun.id != "path" => (&gun.name, &gun.summary),
        _ if controls.playback.shot().is_some() => (
            "The path of the ball",
            "An even card on the target hits. The Joker stops the ball, or bursts the gun if it comes first, and the 2 and the 10 turn it aside.",
        ),
        (Some((unit, _)), _) if controls.selection.unit != Some(unit) => (
            "A card, and then a unit",
            "Each card of your colour lets one unit act. Any lit unit will do: the line at the bottom names a good one.",
        ),
        (Some((unit, Some(Order::Fire { .. }))), _) if position.spec(unit).kind.arm == Arm::Gun => (
            "Cannon",
            "A gun lays one card for each cell to its target. Hover over a red enemy to see the odds, and click it to fire.",
        ),
        (Some((_, Some(Order::Fire { .. }))), _) | (_, Some((Event::Volley { .. }, _))) => musketry,
        (Some((_, Some(Order::Charge(_)) | None)), _) | (_, Some((Event::Melee { .. } | Event::Charge { .. }, _))) => {
            melee
        }
        (Some((_, Some(Order::Form(_)))), _) => (
            "Formations",
            "A line fires best, a column marches further, and a square stops cavalry. The buttons are under the unit's picture.",
        ),
        (Some(_), _) => (
            "Marching",
            "A unit has two actions, and can reach any marked cell. Stars are worth points at nightfall. {Undo} takes a move back.",
        ),
        (None, _) if controls.outlook.is_asking => (
            "Nothing more to do",
            "An activation ends by itself when the unit has no actions left. Until then, you say when it is done.",
        ),
        (None, _) => (
            "Who acts next?",
            "Nobody knows until the card turns: red is yours, and black the enemy's. An army breaks when its bar at the top falls to the mark.",
        ),
    }
}

pub fn lesson(ui: &mut Ui, controls: &mut ControlsItem) {
    let (title, words) = teaching(controls);
    let title = title.to_string();
    let words = theme::with_keys(ui.ctx(), words);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        controls.advice.is_unguided |= Button::new("No guide").size(0.0, 28.0).tip("Fight on by yourself.").show(ui);
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(5.0);
            widgets::heading(ui, &title, 17.0, theme::CRIMSON);
            widgets::text(ui, words, theme::body(16.5), theme::INK);
        });
    });
}

pub fn ring(glass: &Glass, controls: &ControlsItem) {
    if let Some(cell) = controls.direction().and_then(|direction| direction.cell) {
        let centre = glass.point(layout::BoardLayout(controls.playback.shown().board()).centre(cell));
        glass.ring(centre, POINTER);
        // From below in the top row, where there is no room above.
        let way = if centre.y - 50.0 * glass.scale() - 30.0 > glass.painter.clip_rect().top() { -1.0 } else { 1.0 };
        let tip = centre + egui::vec2(0.0, way * (50.0 * glass.scale() + 3.0));
        let corners = vec![tip, tip + egui::vec2(15.0, 24.0) * way, tip + egui::vec2(-15.0, 24.0) * way];
        glass.painter.add(egui::Shape::convex_polygon(corners, POINTER, (2.0, theme::INK)));
        let pixels = in_pixels(glass.painter.ctx(), egui::Rect::from_center_size(centre, egui::Vec2::splat(20.0)));
        OnScreen::note(glass.painter.ctx(), |noted| noted.ringed = Some(pixels));
    }
}
