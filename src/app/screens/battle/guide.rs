//! The guide at a newcomer's elbow, and the ring round the cell that it or a hint means.

use bevy_egui::egui::{self, Align, Layout, Ui};

use crate::{
    app::{
        base::layout,
        orders::ControlsItem,
        panels::glass::Glass,
        widgets::{self, Button, OnScreen, in_pixels, theme},
    },
    rules::{
        command::Order,
        condition::Condition,
        event::{Event, Test},
        setup::Arm,
        side::Side,
    },
};

/// Unlike any of the marks on the board.
const POINTER: egui::Color32 = egui::Color32::from_rgb(0x5c, 0xf0, 0xff);

/// What there is to learn from this moment.
fn teaching<'a>(controls: &'a ControlsItem) -> (&'a str, &'a str) {
    let position = controls.playback.shown();
    let gun = &position.setup.guns.usual;
    let advised = controls.advice.choice.and_then(|choice| choice.aim).filter(|_| controls.outlook.is_asking);
    // A move that is made for the sake of an attack teaches the attack.
    let then = controls.advice.choice.and_then(|choice| choice.then);
    let lesson = advised.map(|(unit, order)| (unit, then.or(order)));
    let melee = (
        "Melee",
        "A charge locks two units together. Each rolls a die, and horse, leaders and flanks all help. They fight again whenever either is activated.",
    );
    let musketry = ("Muskets", "Small arms reach two cells and roll a die. Standing still to aim helps.");
    let nerve = (
        "Nerve",
        "A unit that loses figures must roll to stand. Friends beside it, a leader and cover all help. If it fails it is shaken, and a second failure routs it.",
    );
    let is_another_sequence = position.setup.ruleset.recipe.is_some() || position.setup.properties().acts_in_groups;
    let is_tired = |unit| position.unit(unit).is(Condition::Tired);
    let army_is = |condition| position.troops(Side::Red).any(|unit| position.unit(unit).is(condition));
    let is_horse = |unit| position.spec(unit).kind.arm == Arm::Mounted && position.numbers().horse_toll > 0;
    match (lesson, controls.playback.current_event()) {
        _ if position.outcome.is_some() => (
            "That is all there is to it",
            "New battle has larger fields, and seven other ways of using the cards. {Hint} gives a hint in any of them.",
        ),
        (_, Some((Event::Test { test: Test::Nerve, .. } | Event::Rout { .. } | Event::FallBack { .. }, _)))
            if position.tests_nerve() =>
        {
            nerve
        }
        _ if controls.playback.shot().is_some() && gun.id != "path" => (&gun.name, &gun.summary),
        _ if controls.playback.shot().is_some() => (
            "The path of the ball",
            "An even card on the target hits. The Joker stops the ball, or bursts the gun if it comes first, and the 2 and the 10 turn it aside.",
        ),
        (Some((_, Some(Order::Rally))), _) => (
            "Rallying",
            "A shaken unit cannot fire or advance, and is easy prey for horse. It rallies on a die, or for certain with a leader in its cell or the next.",
        ),
        (Some((unit, _)), _)
            if controls.selection.unit != Some(unit) && army_is(Condition::Shaken) && position.tests_nerve() =>
        {
            nerve
        }
        (Some((unit, _)), _)
            if is_tired(unit) || (controls.selection.unit != Some(unit) && army_is(Condition::Tired)) =>
        {
            (
                "Fresh and tired",
                "An hourglass marks a unit that has acted in this round. You may pick it again, but it has one action and hits less hard. Fresh troops are better.",
            )
        }
        (Some((unit, Some(Order::Charge(_)))), _) if is_horse(unit) => (
            "The moment for horse",
            "A mounted charge rides down a flank, a gun or shaken troops. Against a steady line it does little, and breaks off.",
        ),
        (Some((unit, _)), _) if controls.selection.unit != Some(unit) && is_another_sequence => (
            "Who may act",
            "The panel on the right says who may act now. Any lit unit will do: the line at the bottom names a good one.",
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
            "A unit has two actions, and can reach any marked cell. Keep your units side by side: each green shield steadies them. Stars are worth points. {Undo} takes a move back.",
        ),
        (None, _) if controls.outlook.is_asking => (
            "Nothing more to do",
            "An activation ends by itself when the unit has no actions left. Until then, you say when it is done.",
        ),
        (None, _) if Side::BOTH.iter().any(|&side| position.spent[side]) => (
            "A spent army",
            "Past the gold mark on its bar, an army is spent. It gives way if it ends a round behind on points, so the ground that it holds may save it.",
        ),
        (None, _) => (
            "Who acts next?",
            "Nobody knows until the card turns: red is yours, and black the enemy's. An army breaks when its bar at the top falls to the red mark.",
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
