//! A battlefield made from the two squares on which the armies stand. Red is to the west.

use super::{DivisionId, Situation, Theatre};
use crate::rules::{
    board::{Board, Cell, Facing, Grid, Ground, Terrain, Tiling},
    dealer::Generator,
    ids::{FormationId, UnitId},
    position::DEPLOYMENT_DEPTH,
    setup::{Arm, Army, Drill, Formation, Objective, Scenario, UnitSpec},
    side::{PerSide, Side},
    strength::Sp,
};

const GRID: Grid = Grid { tiling: Tiling::Hex, columns: 11, rows: 7, short_odd_rows: true };
const MIDDLE_ROW: i8 = 3;
const ROUNDS: u16 = 14;

/// The cell that is `depth` cells from a side's own edge.
fn from_edge(side: Side, depth: i8, row: i8) -> Cell {
    Cell::new(if side == Side::Red { depth } else { GRID.row_length(row) as i8 - 1 - depth }, row)
}

/// Also gives, for each unit, its formation on the map and its place in it.
pub fn scenario(
    situation: &Situation,
    attacker: DivisionId,
    defender: DivisionId,
    seed: u64,
) -> (Scenario, Vec<(DivisionId, usize)>) {
    let theatre = &situation.theatre;
    let holder = situation.division(defender).side;
    let divisions = PerSide::from_fn(|side| if side == holder { defender } else { attacker });
    let squares = PerSide::from_fn(|side| situation.division(divisions[side]).cell);
    let town = theatre.town_at(squares[holder]);
    let key = from_edge(holder, if town.is_some() { 3 } else { 4 }, MIDDLE_ROW);
    let board = ground(theatre, squares, holder, key, &mut Generator::new(seed, u64::MAX >> 2));

    let mut units = Vec::new();
    let mut formations = Vec::new();
    let mut origins = Vec::new();
    let armies = PerSide::from_fn(|side| {
        let chief = UnitId(units.len() as u16);
        for (place, spec) in draw_up(situation, divisions[side], chief, &mut formations) {
            units.push(spec);
            origins.push((divisions[side], place));
        }
        Army {
            name: theatre.nations[side].name.clone(),
            uniform: theatre.nations[side].uniform.clone(),
            chief,
            zone: None,
        }
    });
    let nearest = theatre
        .towns
        .iter()
        .min_by_key(|town| theatre.map.distance(town.cell, squares[holder]))
        .map_or("the Frontier", |town| &town.name);
    let name = town.map_or("the field".into(), |town| town.name.clone());
    let scenario = Scenario {
        id: theatre.id.clone(),
        title: format!("Battle {} {nearest}", if town.is_some() { "of" } else { "near" }),
        subtitle: format!("{} {}", situation.date(), situation.date().year_name()),
        briefing: String::new(),
        landscape: theatre.landscape,
        board,
        armies,
        formations,
        units,
        objectives: vec![Objective { name, cell: key, also: Vec::new(), points: 4, holder: Some(holder) }],
        mission: Default::default(),
        rounds: ROUNDS,
    };
    (scenario, origins)
}

/// No height is above 1, and the only water is one river with a bridge and two fords, so the
/// armies can always reach each other.
fn ground(theatre: &Theatre, squares: PerSide<Cell>, holder: Side, key: Cell, generator: &mut Generator) -> Board {
    let terrain = |side: Side| theatre.map.terrain(squares[side]);
    let has_river =
        Side::BOTH.into_iter().any(|side| matches!(terrain(side), Terrain::River | Terrain::Bridge | Terrain::Ford));
    let has_road =
        Side::BOTH.into_iter().any(|side| terrain(side).carries_road() || theatre.town_at(squares[side]).is_some());
    let knolls: Vec<Cell> = Side::BOTH
        .into_iter()
        .flat_map(|side| vec![side; if theatre.map.height(squares[side]) > 0 { 3 } else { generator.below(2) }])
        .collect::<Vec<_>>()
        .into_iter()
        .map(|side| from_edge(side, 1 + generator.below(3) as i8, generator.below(GRID.rows.into()) as i8))
        .collect();
    Board::new(GRID, |cell| {
        let side = if cell.column < 5 { Side::Red } else { Side::Black };
        let (wood, marsh, crops) = match terrain(side) {
            Terrain::Wood => (0.32, 0.0, 0.0),
            Terrain::Marsh => (0.05, 0.28, 0.0),
            Terrain::Field => (0.03, 0.0, 0.3),
            _ => (0.08, 0.0, 0.06),
        };
        // The river runs on the attacker's side of the middle.
        let is_water = has_river && cell == from_edge(holder.enemy(), 4, cell.row);
        let terrain = match generator.fraction() {
            _ if is_water && cell.row == MIDDLE_ROW => Terrain::Bridge,
            _ if is_water => {
                if cell.row % 4 == 1 {
                    Terrain::Ford
                } else {
                    Terrain::River
                }
            }
            _ if cell == key && theatre.town_at(squares[holder]).is_some() => Terrain::Village,
            _ if cell.row == MIDDLE_ROW && (has_road || has_river) => Terrain::Road,
            luck if luck < wood => Terrain::Wood,
            luck if luck < wood + marsh => Terrain::Marsh,
            luck if luck < wood + marsh + crops => Terrain::Field,
            _ => Terrain::Open,
        };
        let is_hill = !is_water && knolls.iter().any(|&knoll| GRID.tiling.distance(knoll, cell) <= 1);
        Ground { terrain, height: is_hill.into() }
    })
}

/// A division on the table: two brigades of foot and one of horse and guns, under its general.
fn draw_up(
    situation: &Situation,
    id: DivisionId,
    chief: UnitId,
    formations: &mut Vec<Formation>,
) -> Vec<(usize, UnitSpec)> {
    let division = situation.division(id);
    let spec = situation.theatre.division(id);
    let side = division.side;
    let present: Vec<usize> = (1..division.units.len()).filter(|&place| division.units[place] > Sp::NONE).collect();
    let (foot, others): (Vec<usize>, Vec<usize>) =
        present.iter().partition(|&&place| spec.units[place].kind.arm == Arm::Foot);
    let (left, right) = foot.split_at(foot.len().div_ceil(2));
    let brigades = [
        ("First Brigade", left, [2, 1, 0, 3]),
        ("Second Brigade", right, [4, 5, 6, 3]),
        ("Horse and Guns", &others[..], [3, 6, 0, 3]),
    ];

    let mut taken = Vec::new();
    let unit = |place: usize, cell, formation| {
        let regiment = &spec.units[place];
        let mut kind = regiment.kind.clone();
        kind.strength = division.units[place].max(Sp::ONE);
        let facing = if side == Side::Red { Facing::East } else { Facing::West };
        let name = regiment.name.clone();
        let uniform = situation.theatre.nations[side].uniform.clone();
        let ability = (place == 0).then_some(spec.ability);
        (
            place,
            UnitSpec {
                name,
                side,
                kind,
                quality: regiment.quality,
                uniform,
                cell,
                facing,
                drill: Drill::Line,
                formation,
                ability,
            },
        )
    };
    let mut units = vec![unit(0, from_edge(side, 0, MIDDLE_ROW), None)];
    for (name, places, rows) in brigades.into_iter().filter(|(_, places, _)| !places.is_empty()) {
        let formation = FormationId(formations.len() as u16);
        formations.push(Formation { name: name.into(), side, leader: chief, posting: Default::default() });
        // Guns take the middle, and leave the wing to the horse.
        let mut places = places.to_vec();
        places.sort_by_key(|&place| spec.units[place].kind.arm != Arm::Gun);
        for place in places {
            let depths = || (0..DEPLOYMENT_DEPTH as i8).rev().skip(1).chain([DEPLOYMENT_DEPTH as i8 - 1]);
            let own = depths().flat_map(|depth| rows.map(|row| from_edge(side, depth, row)));
            let anywhere = depths().flat_map(|depth| (0..GRID.rows as i8).map(move |row| from_edge(side, depth, row)));
            if let Some(cell) = own.chain(anywhere).find(|cell| !taken.contains(cell)) {
                taken.push(cell);
                units.push(unit(place, cell, Some(formation)));
            }
        }
    }
    units
}
