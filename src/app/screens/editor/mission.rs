//! The editor's forms for a mission: the ways to win, and how each formation comes to the battle.

use bevy_egui::egui::Ui;

use super::{Workbench, fields::form};
use crate::{
    app::widgets::{self, Button, pickers},
    content::draft::{Draft, KeyPath, WayToWin},
    rules::side::Side,
    words::capitalised,
};

const NOT_FOR_CAMPAIGNS: &str = "This is for battles. A campaign makes its own.";

pub fn victories(ui: &mut Ui, bench: &mut Workbench) {
    if bench.draft.is_campaign() {
        widgets::note(ui, NOT_FOR_CAMPAIGNS);
        return;
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for side in Side::BOTH {
        pickers::labelled(ui, &format!("{} must", capitalised(side.colour())), 82.0, |ui| {
            for way in WayToWin::ALL {
                let name = format!("{} must {}", side.colour(), way.key());
                if Button::new(&capitalised(way.key()))
                    .named(&name)
                    .fixed(72.0, 26.0)
                    .tip("Add this way to win.")
                    .show(ui)
                {
                    let result = bench.draft.add_victory(side, way);
                    bench.report(result);
                }
            }
        });
    }
    form(ui, "mission", bench, bench.draft.mission_fields());
    widgets::note(ui, "Any one line wins. Otherwise is who wins if night falls first.");
    for (number, (line, way)) in (1..).zip(bench.draft.victories()) {
        let name = format!("line {number}");
        widgets::section(ui, &format!("{number}. {}", capitalised(way.map_or("unknown", WayToWin::key))));
        form(ui, &name, bench, bench.draft.victory_fields(&line, way));
        if Button::new("Remove this line").named(&format!("{name} Remove")).size(0.0, 24.0).show(ui) {
            let result = bench.draft.remove_victory(&line);
            bench.stop_marking();
            bench.report(result);
            break;
        }
    }
}

/// Whose troops are being looked at.
pub struct Troops {
    side: Side,
    formation: usize,
}

impl Default for Troops {
    fn default() -> Self {
        Self { side: Side::Red, formation: 0 }
    }
}

impl Troops {
    /// Whether the selected piece belongs to a formation, which is then the one shown.
    pub fn turn_to_selected(&mut self, bench: &Workbench) -> bool {
        let formations = |side| (0..bench.draft.formations(side).len()).map(move |formation| Self { side, formation });
        let has_it = |troops: &Self| bench.selected.as_ref().is_some_and(|it| troops.members(bench).contains(it));
        Side::BOTH.into_iter().flat_map(formations).find(has_it).map(|troops| *self = troops).is_some()
    }

    fn members(&self, bench: &Workbench) -> Vec<KeyPath> {
        bench.draft.members(&Draft::formation_place(self.side, self.formation))
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        if bench.draft.is_campaign() {
            widgets::note(ui, NOT_FOR_CAMPAIGNS);
            return;
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        if pickers::row(ui, "side", &mut self.side, &[(Side::Red, "Red"), (Side::Black, "Black")]) {
            bench.stop_marking();
        }
        let side = self.side;
        if let Some(deploys) = switch(ui, bench.draft.deploys(side), "It deploys first, between two corners") {
            let result = bench.draft.set_deploys(side, deploys);
            bench.report(result);
        }
        form(ui, "army", bench, bench.draft.dummy_fields(side));

        let names = bench.draft.formations(side);
        let Some(last) = names.len().checked_sub(1) else { return };
        self.formation = self.formation.min(last);
        widgets::section(ui, "Formation");
        if let Some(picked) = pickers::list(ui, "formation", &names[self.formation], ui.available_width(), &names) {
            self.formation = picked;
            bench.stop_marking();
        }
        // The map rings the selected unit and its fellows.
        let units = self.members(bench);
        if bench.selected.as_ref().is_none_or(|it| !units.contains(it)) {
            bench.selected = units.first().cloned();
        }
        let formation = Draft::formation_place(side, self.formation);
        form(ui, "formation", bench, bench.draft.formation_fields(side, &formation));
        widgets::note(ui, "Orders bind only the computer. Of several, one is drawn by lot.");
        if let Some(arrives) = switch(ui, bench.draft.arrives(&formation), "It arrives later") {
            let result = bench.draft.set_arrives(side, &formation, arrives);
            bench.stop_marking();
            bench.report(result);
        }
        if bench.draft.arrives(&formation) {
            form(ui, "arrival", bench, bench.draft.arrival_fields(&formation));
            members(ui, bench, side, &formation);
        }
    }
}

/// What it has been changed to.
fn switch(ui: &mut Ui, was_on: bool, label: &str) -> Option<bool> {
    let mut is_on = was_on;
    pickers::tick(ui, &mut is_on, label);
    (is_on != was_on).then_some(is_on)
}

/// They are not on the map to be clicked.
fn members(ui: &mut Ui, bench: &mut Workbench, side: Side, formation: &KeyPath) {
    super::fields::roll_of_units(ui, bench, side, bench.draft.members(formation));
    if Button::new("Add a unit").show(ui) {
        let result = bench.draft.reinforce(formation);
        bench.report(result);
    }
}
