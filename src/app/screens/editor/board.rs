//! The mouse on the editor's map.

use bevy_egui::egui::{Rect, Ui};

use super::{Workbench, workbench::Tool};
use crate::{
    app::{
        art::map,
        base::layout::BoardLayout,
        panels::glass::Glass,
        scene::Lens,
        widgets::{
            theme,
            touch::{Gesture, Touch},
        },
    },
    content::{
        Start,
        draft::{DraftPiece, PieceKind},
    },
    rules::board::Cell,
};

/// Whether a piece was clicked to look at it.
pub fn work_on(ui: &Ui, rect: Rect, lens: &mut Lens, bench: &mut Workbench, touch: &mut Touch) -> bool {
    let Some(start) = bench.start.clone() else { return false };
    let (board, is_map) = match &start {
        Start::Fresh(setup) => (&setup.scenario.board, false),
        Start::FreshCampaign(theatre, _) => (&theatre.map, true),
        Start::Saved(_) | Start::SavedCampaign(_) => return false,
    };
    let cell_at = |point| if is_map { map::square_at(board, point) } else { BoardLayout(board).cell_at(point) };
    let mut pieces = bench.draft.pieces();
    let is_painting = matches!(bench.tool, Tool::Paint(_));
    // The board is the last sound one, but the pieces are as they have been typed since.
    pieces.retain(|piece| board.grid.contains(piece.cell));
    let gestures =
        touch.read(ui, rect, lens, cell_at, |cell| is_painting || pieces.iter().any(|piece| piece.cell == cell));
    let inspections = gestures.into_iter().map(|gesture| obey(gesture, bench)).filter(|&inspects| inspects).count();

    let glass = Glass::over(ui, rect, lens);
    let centre = |cell| if is_map { map::centre(cell) } else { BoardLayout(board).centre(cell) };
    let selected = pieces.iter().find(|piece| Some(&piece.place) == bench.selected.as_ref());
    let is_fellow = |piece: &&DraftPiece| {
        piece.role == PieceKind::Unit && selected.is_some_and(|it| it.place.parent() == piece.place.parent())
    };
    pieces.iter().filter(is_fellow).for_each(|piece| glass.ring(glass.point(centre(piece.cell)), theme::BRASS));
    selected.into_iter().for_each(|piece| glass.ring(glass.point(centre(piece.cell)), theme::GOLD));
    if let Tool::Mark(list) = &bench.tool {
        let marked = bench.draft.cells(list).into_iter().filter(|&cell| board.grid.contains(cell));
        marked.for_each(|cell| glass.ring(glass.point(centre(cell)), theme::GOLD));
    }
    for &cell in touch.trail().iter().filter(|&&cell| is_painting && board.grid.contains(cell)) {
        glass.painter.circle_filled(glass.point(centre(cell)), 32.0 * glass.scale(), theme::GOLD.gamma_multiply(0.55));
    }
    if let Some(cell) = touch.hovered.filter(|&cell| board.grid.contains(cell)) {
        glass.ring(glass.point(centre(cell)), theme::PAPER);
        let names = pieces.iter().filter(|piece| piece.cell == cell).map(|piece| piece.name.clone());
        glass.label(centre(cell), &[cell.to_string()].into_iter().chain(names).collect::<Vec<_>>().join("  "));
    }
    inspections > 0
}

/// The selected piece if it is in the cell, and otherwise the uppermost.
fn piece_at(bench: &Workbench, cell: Cell) -> Option<DraftPiece> {
    let here = bench.draft.pieces().into_iter().filter(|piece| piece.cell == cell);
    here.min_by_key(|piece| Some(&piece.place) != bench.selected.as_ref())
}

fn obey(gesture: Gesture, bench: &mut Workbench) -> bool {
    let result = match (gesture, bench.tool.clone()) {
        (Gesture::Click(cell), Tool::Paint(brush)) => bench.draft.paint(&[cell], brush),
        (Gesture::Drag(cells), Tool::Paint(brush)) => bench.draft.paint(&cells, brush),
        (Gesture::Click(cell), Tool::Place(recruit)) => {
            bench.draft.place(&recruit, cell).map(|place| bench.selected = Some(place))
        }
        (Gesture::Click(cell), Tool::Mark(list)) => bench.draft.mark(&list, cell),
        (Gesture::Click(cell), Tool::Select) => {
            let here: Vec<DraftPiece> = bench.draft.pieces().into_iter().filter(|piece| piece.cell == cell).collect();
            let now = here.iter().position(|piece| Some(&piece.place) == bench.selected.as_ref());
            bench.selected = here.get(now.map_or(0, |index| (index + 1) % here.len())).map(|piece| piece.place.clone());
            bench.news = None;
            return bench.selected.is_some();
        }
        (Gesture::Drag(cells), _) => piece_at(bench, cells[0]).map_or(Ok(()), |piece| {
            bench.selected = Some(piece.place.clone());
            bench.draft.shift(&piece, cells[cells.len() - 1])
        }),
        (Gesture::RightClick(cell), _) => piece_at(bench, cell).map_or(Ok(()), |piece| {
            bench.selected = None;
            bench.draft.remove(&piece)
        }),
    };
    bench.report(result);
    false
}
