//! The editor's brushes, and the pieces that it can place.

use bevy_egui::egui::{self, Ui};

use super::{Workbench, workbench::Tool};
use crate::{
    app::widgets::{self, Button, pickers},
    content::draft::{Brush, Recruit, TERRAINS},
    rules::{
        board::{Board, Terrain, Tiling},
        side::Side,
    },
    words::capitalised,
};

fn palette(ui: &mut Ui, abreast: f32, tool: &mut Tool, tools: impl IntoIterator<Item = (String, Tool)>) {
    let width = (ui.available_width() + 3.0) / abreast - 4.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for (label, choice) in tools {
            if Button::new(&capitalised(&label)).fixed(width, 28.0).lit(*tool == choice).show(ui) {
                *tool = choice;
            }
        }
    });
}

pub fn ground(ui: &mut Ui, bench: &mut Workbench) {
    if !matches!(bench.tool, Tool::Paint(_)) {
        bench.tool = Tool::Paint(Brush::Terrain(Terrain::Wood));
    }
    widgets::section(ui, "Terrain");
    let brushes = TERRAINS.map(|(_, terrain)| (terrain.name().into(), Tool::Paint(Brush::Terrain(terrain))));
    palette(ui, 2.0, &mut bench.tool, brushes);
    widgets::section(ui, "Height");
    palette(
        ui,
        4.0,
        &mut bench.tool,
        (0..=Board::MAX_HEIGHT).map(|it| (format!("height {it}"), Tool::Paint(Brush::Height(it)))),
    );
    widgets::note(ui, "Two steps of height between cells make a cliff.");
    let Some(grid) = bench.draft.board().map(|board| board.grid) else { return };
    let mut tiling = grid.tiling;
    let mut sides = [grid.columns, grid.rows].map(i64::from);
    widgets::section(ui, "The map");
    if !bench.draft.is_campaign() {
        pickers::row(ui, "", &mut tiling, &[(Tiling::Hex, "Hexes"), (Tiling::Square, "Squares")]);
    }
    for (label, side) in ["Columns", "Rows"].into_iter().zip(&mut sides) {
        pickers::labelled(ui, label, 90.0, |ui| pickers::stepper(ui, label, side, 3..=64));
    }
    let [columns, rows] = sides.map(|side| side as u8);
    if (tiling, columns, rows) != (grid.tiling, grid.columns, grid.rows) {
        let result = bench.draft.reshape(tiling, columns, rows);
        bench.report(result);
    }
}

/// Whose pieces are being placed.
pub struct Placing {
    side: Side,
    formation: usize,
}

impl Default for Placing {
    fn default() -> Self {
        Self { side: Side::Red, formation: 0 }
    }
}

pub const NEW_FORMATION: &str = "A new formation";

impl Placing {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        widgets::section(ui, "For the side");
        pickers::row(ui, "side", &mut self.side, &[(Side::Red, "Red"), (Side::Black, "Black")]);
        let side = self.side;
        let mut recruits = Vec::new();
        if bench.draft.is_campaign() {
            recruits.extend([("formation".into(), Recruit::Division(side)), ("town".into(), Recruit::Town)]);
        } else {
            let formations: Vec<String> =
                bench.draft.formations(side).into_iter().chain([NEW_FORMATION.into()]).collect();
            let now = self.formation.min(formations.len() - 1);
            let pick = |ui: &mut Ui| pickers::list(ui, "joins", &formations[now], ui.available_width(), &formations);
            self.formation = pickers::labelled(ui, "Units join", 90.0, pick).unwrap_or(now);
            let unit = |kind: String| (kind.replace('-', " "), Recruit::Unit { side, kind, formation: self.formation });
            recruits.extend(bench.draft.unit_types(side).into_iter().map(unit));
            recruits.extend([("leader".into(), Recruit::Leader(side)), ("objective".into(), Recruit::Objective)]);
        }
        // The same kind of piece stays in hand when the side or the formation changes.
        let is_alike = |other: &Recruit| match (&bench.tool, other) {
            (Tool::Place(Recruit::Unit { kind, .. }), Recruit::Unit { kind: other, .. }) => kind == other,
            (Tool::Place(recruit), other) => std::mem::discriminant(recruit) == std::mem::discriminant(other),
            _ => false,
        };
        let usual = recruits.iter().find(|(label, _)| label == "infantry").unwrap_or(&recruits[0]);
        bench.tool = Tool::Place(recruits.iter().find(|(_, recruit)| is_alike(recruit)).unwrap_or(usual).1.clone());
        widgets::section(ui, "Place");
        palette(ui, 2.0, &mut bench.tool, recruits.into_iter().map(|(label, recruit)| (label, Tool::Place(recruit))));
        widgets::note(
            ui,
            "Select changes a piece's name and all else about it. Troops hides a formation, or has it arrive later.",
        );
    }
}
