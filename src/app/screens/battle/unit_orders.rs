//! The orders that need no click on the board. Only those that can be given are offered.

use bevy_egui::egui::{Ui, vec2};

use crate::{
    app::{
        orders::{ControlsItem, Posture},
        widgets::{self, Button, theme},
    },
    rules::{
        command::Order,
        ids::UnitId,
        position::{Allowance, Tariff},
        setup::Drill,
        standing::Task,
    },
    words::{capitalised, percent},
};

const HEIGHT: f32 = 23.0;
const GAP: f32 = 3.0;

pub fn draw(ui: &mut Ui, controls: &mut ControlsItem, id: UnitId) {
    let battle = controls.game.view();
    let is_free = |left: &Allowance| left.tariff != Tariff::Defence && !battle.position().is_locked(id);
    let Some(allowance) = battle.allowance(id).filter(is_free) else { return };
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.spacing_mut().interact_size.y = HEIGHT;
    if battle.position().check_order(id, allowance, Order::Rally).is_ok() {
        rally(ui, controls, id);
    } else {
        formations(ui, controls, id, allowance);
        ways_to_go_on(ui, controls, id, allowance);
    }
}

fn formations(ui: &mut Ui, controls: &mut ControlsItem, id: UnitId, allowance: Allowance) {
    let position = controls.game.view().position();
    let now = position.unit(id).drill;
    let drills = position.spec(id).kind.drills.clone();
    if !drills.iter().any(|&drill| position.check_order(id, allowance, Order::Form(drill)).is_ok()) {
        return;
    }
    let width = (ui.available_width() + GAP) / drills.len() as f32 - GAP;
    ui.horizontal(|ui| {
        for drill in drills {
            let tip = match drill {
                Drill::Line => "Best for firing. Changing takes an action.",
                Drill::Column => "Goes a cell further, but fires worse. Changing takes an action.",
                Drill::Square => {
                    "Cannot move. It has no flank and stops cavalry, but guns hurt it more. Changing takes an action."
                }
            };
            if Button::new(&capitalised(drill.name())).size(width, HEIGHT).lit(drill == now).tip(tip).show(ui) {
                controls.order(Order::Form(drill));
            }
        }
    });
}

fn ways_to_go_on(ui: &mut Ui, controls: &mut ControlsItem, id: UnitId, allowance: Allowance) {
    let position = controls.game.view().position();
    if controls.game.standing().task(id).is_some() {
        if Button::new("Cancel orders").size(ui.available_width(), HEIGHT).tip("{Hold}").show(ui) {
            controls.recall(id);
        }
        return;
    }
    let has_a_target = controls.has_a_target();
    let could_fire_at_once = |target| position.check_order(id, allowance, Order::Fire { target, aimed: false }).is_ok();
    let may_keep_move = position.can_aim(id, allowance)
        && position.troops(position.unit(id).side.enemy()).any(could_fire_at_once)
        && (allowance.tariff != Tariff::FireOnly || position.initiative.is_none());
    let waiting = controls.way_to_wait().filter(|_| !may_keep_move);
    let may_fire = has_a_target || (position.range(id) > 0 && !position.is_marker(id) && waiting.is_some());
    if !may_fire && waiting.is_none() {
        return;
    }
    ui.horizontal(|ui| {
        let room = ui.available_width() - if may_fire { 94.0 + GAP } else { 0.0 };
        let tip = "Fire with one action and keep the rest, instead of spending them all on better fire.";
        if may_keep_move
            && Button::new("Fire, then move").fixed(room, HEIGHT).lit(controls.selection.keeps_move).tip(tip).show(ui)
        {
            controls.selection.keeps_move ^= true;
            controls.selection.keeps_firing = false;
        }
        if let Some((_, task)) = waiting {
            let (label, tip) = match task {
                Task::Stay => ("Stay with this unit", "He goes where it goes, and asks for no orders ({Hold})"),
                _ => ("Hold", "It asks for no orders until a target appears, or it is in danger ({Hold})"),
            };
            if Button::new(label).fixed(room, HEIGHT).tip(tip).show(ui) {
                controls.hold();
            }
        }
        let (label, tip) = match has_a_target {
            true => (
                "Keep firing",
                "It fires on one target every round, until something changes ({KeepFiring}, or Shift and click)",
            ),
            false => (
                "Fire at will",
                "It stands and takes its best shot each round, until it is hurt or could be charged ({KeepFiring})",
            ),
        };
        let button = Button::new(label).fixed(ui.available_width(), HEIGHT).lit(controls.selection.keeps_firing);
        if may_fire && button.tip(tip).show(ui) {
            controls.keep_firing();
        }
    });
}

fn rally(ui: &mut Ui, controls: &mut ControlsItem, id: UnitId) {
    let position = controls.playback.shown();
    let cell = position.unit(id).cell;
    let terms = match position.leader_near(id, cell) {
        _ if controls.game.view().tests_morale_first(id) => {
            format!("It is steady again if it passes its morale test: {}.", percent(position.morale_chance(id)))
        }
        Some(_) => "A leader is at hand, so it rallies for certain, with one action.".into(),
        None => format!(
            "It rolls its nerve, a chance of {}, and takes all its actions.",
            percent(position.chance_to_rally(id, cell))
        ),
    };
    if Button::new("Rally").size(ui.available_width(), HEIGHT).lit(true).tip("{Rally}").show(ui) {
        controls.rally();
    }
    widgets::text(ui, terms, theme::italic(14.0), theme::SEPIA);
}

/// The orders for a whole army. A width of 0 fits each label.
pub fn postures(ui: &mut Ui, controls: &mut ControlsItem, width: f32, height: f32) {
    for &posture in &controls.foresight.postures {
        let (label, tip) = match posture {
            Posture::Hold => (
                "All hold",
                "Units with nothing to shoot at ask for no orders until a target appears, and leaders stay with their units ({HoldAll})",
            ),
            Posture::HoldAndFire => (
                "Hold and fire",
                "Every unit stands and takes its best shot each round, until it is hurt or could be charged ({HoldAndFire})",
            ),
        };
        if Button::new(label).size(width, height).tip(tip).show(ui) {
            controls.take_posture(posture);
        }
    }
}
