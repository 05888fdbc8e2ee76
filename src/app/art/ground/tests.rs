use bevy::math::Vec2;

use super::{brush::Colour, *};
use crate::rules::board::{Grid, Ground, Tiling};

fn board(tiling: Tiling, columns: u8, rows: u8, ground: impl FnMut(Cell) -> Ground) -> Board {
    Board::new(Grid { tiling, columns, rows, short_odd_rows: false }, ground)
}

fn encloses(region: &Region, point: Vec2) -> bool {
    let turned: f32 = region.steps().map(|(from, to)| (from.at - point).angle_to(to.at - point)).sum();
    turned > std::f32::consts::PI
}

#[test]
fn an_outline_holds_its_own_cells_and_no_others() {
    for tiling in [Tiling::Hex, Tiling::Square] {
        let board = board(tiling, 3, 3, |_| Ground::default());
        let layout = BoardLayout(&board);
        for choice in 0..1 << 9 {
            let cells: Vec<Cell> =
                board.grid.cells().filter(|&cell| choice >> board.grid.index(cell) & 1 == 1).collect();
            let region = Region::of(layout, &cells, 0);
            for cell in board.grid.cells() {
                for corner in crate::app::base::layout::corners(tiling) {
                    let point = layout.centre(cell) + *corner * 0.8;
                    assert_eq!(encloses(&region, point), cells.contains(&cell), "{cell:?} in {cells:?}");
                }
            }
        }
    }
}

#[test]
fn each_edge_of_a_flat_board_has_one_line() {
    let board = board(Tiling::Square, 3, 2, |_| Ground::default());
    let with_margin: Vec<Cell> = (-1..=2).flat_map(|row| (-1..=3).map(move |column| Cell::new(column, row))).collect();
    assert_eq!(region::seams(BoardLayout(&board), &with_margin, 0).len(), 3 * 3 + 4 * 2);
}

#[test]
fn higher_ground_is_paler_in_every_landscape() {
    let brightness = |colour: Colour| colour.0.to_be_bytes().map(u32::from).iter().sum::<u32>();
    for landscape in Landscape::ALL {
        let turf = Palette::of(landscape).turf.map(brightness);
        assert!(turf.is_sorted_by(|lower, higher| lower + 30 < *higher), "{landscape:?}: {turf:?}");
    }
}

#[test]
fn every_terrain_in_every_landscape_has_a_picture_of_its_own() {
    use Terrain::*;
    let terrains = [Open, Field, Road, Wood, Village, Works, River, Bridge, Ford, Marsh, Impassable];
    let mut pictures = std::collections::BTreeSet::new();
    for (landscape, terrain) in Landscape::ALL.into_iter().flat_map(|land| terrains.map(|terrain| (land, terrain))) {
        let board = board(Tiling::Hex, 1, 1, |_| Ground { terrain, height: 1 });
        assert!(pictures.insert(compose(&board, landscape).body), "{terrain:?} in {landscape:?}");
    }
}
