//! A battlefield made from the two squares on which the armies stand. Red is to the west.

use super::{DivisionId, Encounter, Meeting, Situation, Theatre};
use crate::rules::{
    board::{Board, Cell, Facing, Grid, Ground, Terrain, Tiling},
    dealer::Generator,
    ids::{FormationId, UnitId},
    position::DEPLOYMENT_DEPTH,
    setup::{
        Aim, Arm, Army, Arrival, Directive, Drill, Formation, Mission, Objective, Posting, Quota, Scenario, UnitSpec,
        Victory,
    },
    side::{PerSide, Side},
    strength::Sp,
};

const GRID: Grid = Grid { tiling: Tiling::Hex, columns: 11, rows: 7, short_odd_rows: true };
const MIDDLE_ROW: i8 = 3;
/// A friend who marches to the guns comes from this round on, with this score of a D6.
const HELP_FROM_ROUND: u16 = 3;
const HELP_ON: u8 = 4;

/// For each unit on the table, its formation on the map and its place in that.
pub type Origins = Vec<(DivisionId, usize)>;

/// The cell that is `depth` cells from a side's own edge.
fn from_edge(side: Side, depth: i8, row: i8) -> Cell {
    Cell::new(if side == Side::Red { depth } else { GRID.row_length(row) as i8 - 1 - depth }, row)
}

pub fn scenario(situation: &Situation, meeting: &Meeting, seed: u64) -> (Scenario, Origins) {
    let theatre = &situation.theatre;
    let holder = meeting.defending_side();
    let town = theatre.town_at(meeting.field());
    let key = from_edge(holder, if town.is_some() { 3 } else { 4 }, MIDDLE_ROW);
    let mut roll = Roll { situation, units: Vec::new(), formations: Vec::new(), origins: Vec::new() };
    let armies = PerSide::from_fn(|side| {
        let is_a_rearguard = side == holder && meeting.encounter == Encounter::Rearguard;
        let chief = roll.draw_up(meeting.principal(side), is_a_rearguard.then_some(Directive::Delay));
        if let Some(helper) = meeting.helpers[side] {
            roll.call_up(helper, meeting.squares[side]);
        }
        let nation = &theatre.nations[side];
        Army { name: nation.name.clone(), uniform: nation.uniform.clone(), chief, zone: None }
    });
    let ground_at_stake = if meeting.encounter == Encounter::Crossing { "the bridgehead" } else { "the field" };
    let name = town.map_or(ground_at_stake.into(), |town| town.name.clone());
    let scenario = Scenario {
        id: theatre.id.clone(),
        title: meeting.title(theatre),
        subtitle: format!("{} {}", situation.date(), situation.date().year_name()),
        briefing: String::new(),
        landscape: theatre.landscape,
        board: ground(theatre, meeting, key, &mut Generator::new(seed, u64::MAX >> 2)),
        armies,
        mission: mission(meeting, situation),
        formations: roll.formations,
        units: roll.units,
        objectives: vec![Objective { name, cell: key, also: Vec::new(), points: 4, holder: Some(holder) }],
        rounds: match meeting.encounter {
            Encounter::Rearguard => 10,
            Encounter::Crossing | Encounter::Storm => 12,
            Encounter::Pitched => 14,
        },
    };
    (scenario, roll.origins)
}

fn mission(meeting: &Meeting, situation: &Situation) -> Mission {
    let holder = meeting.defending_side();
    let aim = match meeting.encounter {
        Encounter::Pitched => return Mission::default(),
        Encounter::Crossing | Encounter::Storm => Aim::Hold(vec![0]),
        Encounter::Rearguard => {
            let pursuers = situation.division(meeting.attacker).units[1..].iter().filter(|&&left| left > Sp::NONE);
            let cells = (0..GRID.rows as i8).map(|row| from_edge(holder, 0, row)).collect();
            Aim::Exit { quota: Quota { units: (pursuers.count() as u16).div_ceil(3), of: None }, cells }
        }
    };
    Mission { victories: vec![Victory { side: meeting.attacking_side, aim }], otherwise: Some(holder) }
}

/// No height is above 1, and the only water is one river with a bridge and two fords, so the
/// armies can always reach each other.
fn ground(theatre: &Theatre, meeting: &Meeting, key: Cell, generator: &mut Generator) -> Board {
    let squares = meeting.squares;
    let holder = meeting.defending_side();
    let terrain = |side: Side| theatre.map.terrain(squares[side]);
    let has_river = squares.0.into_iter().any(|cell| theatre.is_on_a_river(cell));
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
            _ if meeting.encounter == Encounter::Storm
                && GRID.tiling.distance(cell, key) == 1
                && cell.row != MIDDLE_ROW =>
            {
                Terrain::Works
            }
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

/// The armies, as they are put on the table.
struct Roll<'a> {
    situation: &'a Situation,
    units: Vec<UnitSpec>,
    formations: Vec<Formation>,
    origins: Origins,
}

impl Roll<'_> {
    fn enlist(&mut self, id: DivisionId, place: usize, cell: Cell, formation: Option<FormationId>) -> UnitId {
        let spec = self.situation.theatre.division(id);
        let regiment = &spec.units[place];
        let mut kind = regiment.kind.clone();
        kind.strength = self.situation.division(id).units[place].max(Sp::ONE);
        self.origins.push((id, place));
        self.units.push(UnitSpec {
            name: regiment.name.clone(),
            side: spec.side,
            kind,
            quality: regiment.quality,
            uniform: self.situation.theatre.nations[spec.side].uniform.clone(),
            cell,
            facing: if spec.side == Side::Red { Facing::East } else { Facing::West },
            drill: Drill::Line,
            formation,
            ability: (place == 0).then_some(spec.ability),
        });
        UnitId(self.units.len() as u16 - 1)
    }

    fn form(&mut self, name: &str, leader: UnitId, posting: Posting) -> FormationId {
        self.formations.push(Formation { name: name.into(), side: self.units[leader.index()].side, leader, posting });
        FormationId(self.formations.len() as u16 - 1)
    }

    /// The places of its units that have any figures left.
    fn present(&self, id: DivisionId) -> Vec<usize> {
        let units = &self.situation.division(id).units;
        (1..units.len()).filter(|&place| units[place] > Sp::NONE).collect()
    }

    /// Two brigades of foot and one of horse and guns. Gives their general.
    fn draw_up(&mut self, id: DivisionId, directive: Option<Directive>) -> UnitId {
        let spec = self.situation.theatre.division(id);
        let side = spec.side;
        let (foot, others): (Vec<usize>, Vec<usize>) =
            self.present(id).iter().partition(|&&place| spec.units[place].kind.arm == Arm::Foot);
        let (left, right) = foot.split_at(foot.len().div_ceil(2));
        let brigades = [
            ("First Brigade", left, [2, 1, 0, 3]),
            ("Second Brigade", right, [4, 5, 6, 3]),
            ("Horse and Guns", &others[..], [3, 6, 0, 3]),
        ];
        let chief = self.enlist(id, 0, from_edge(side, 0, MIDDLE_ROW), None);
        let mut taken = Vec::new();
        for (name, places, rows) in brigades.into_iter().filter(|(_, places, _)| !places.is_empty()) {
            let formation =
                self.form(name, chief, Posting { directives: Vec::from_iter(directive), ..Posting::default() });
            // Guns take the middle, and leave the wing to the horse.
            let mut places = places.to_vec();
            places.sort_by_key(|&place| spec.units[place].kind.arm != Arm::Gun);
            for place in places {
                let depths = || (0..DEPLOYMENT_DEPTH as i8).rev().skip(1).chain([DEPLOYMENT_DEPTH as i8 - 1]);
                let own = depths().flat_map(|depth| rows.map(|row| from_edge(side, depth, row)));
                let anywhere =
                    depths().flat_map(|depth| (0..GRID.rows as i8).map(move |row| from_edge(side, depth, row)));
                if let Some(cell) = own.chain(anywhere).find(|cell| !taken.contains(cell)) {
                    taken.push(cell);
                    self.enlist(id, place, cell, Some(formation));
                }
            }
        }
        chief
    }

    /// It comes on a flank if it is north or south of its friend's square, and otherwise from behind.
    fn call_up(&mut self, id: DivisionId, friend: Cell) {
        let division = self.situation.division(id);
        let entry = match division.cell.row - friend.row {
            0 => from_edge(division.side, 0, MIDDLE_ROW),
            rows => from_edge(division.side, 2, MIDDLE_ROW + MIDDLE_ROW * rows),
        };
        let arrival = Arrival { round: HELP_FROM_ROUND, on: Some(HELP_ON), entries: vec![entry], brings_leader: true };
        let general = self.enlist(id, 0, entry, None);
        let name = &self.situation.theatre.division(id).name;
        let formation = self.form(name, general, Posting { arrival: Some(arrival), ..Posting::default() });
        for place in self.present(id) {
            self.enlist(id, place, entry, Some(formation));
        }
    }
}
