//! The armies of a quick battle: one order of battle, which each nation fills with its own troops.

use serde::Deserialize;

use super::{
    BattleSize, Period,
    field::{Battlefield, CAMP, opposite},
    one_of,
};
use crate::rules::{
    board::{Cell, Grid},
    dealer::Generator,
    side::Side,
};

/// What its units are called, and their type.
pub type Troops = [String; 2];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Power {
    name: String,
    pub adjective: String,
    uniform: String,
    line: Troops,
    picked: Troops,
    light: Troops,
    horse: Troops,
    support: Troops,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    Line,
    Picked,
    Light,
    Horse,
    Support,
}

impl Power {
    /// The start of its part of a scenario.
    pub fn heading(&self, side: Side) -> String {
        let facing = if side == Side::Red { "east" } else { "west" };
        format!(
            "[{}]\nname = \"{}\"\nuniform = \"{}\"\nfacing = \"{facing}\"\n",
            side.colour(),
            self.name,
            self.uniform
        )
    }

    pub fn troops(&self, role: Duty) -> &Troops {
        [&self.line, &self.picked, &self.light, &self.horse, &self.support][role as usize]
    }
}

/// A formation, as red has it.
struct Body {
    /// `None` for the reserve, which the commander-in-chief leads.
    wing: Option<&'static str>,
    ability: usize,
    leader: Cell,
    units: Vec<(Duty, Cell)>,
}

pub struct ArmyList {
    grid: Grid,
    /// The reserve first.
    bodies: Vec<Body>,
}

impl ArmyList {
    pub fn new(size: BattleSize, field: &Battlefield, luck: &mut Generator) -> Self {
        use Duty::*;
        let grid = field.grid;
        let middle = field.grid.rows as i8 / 2;
        let mut free: Vec<Cell> = grid.cells().filter(|cell| cell.column < CAMP).collect();
        let mut place = |role: Duty, row: i8| {
            let wanted = Cell::new(if matches!(role, Horse | Picked) { 1 } else { CAMP - 1 }, row);
            free.sort_by_key(|&cell| (grid.tiling.distance(cell, wanted), -cell.column));
            (role, free.remove(0))
        };
        let wings = size.of::<&[(&str, i8)]>([
            &[("Left", -2), ("Right", 2)],
            &[("Left", -2), ("Right", 2)],
            &[("Left", -3), ("Centre", 0), ("Right", 3)],
        ]);
        let mut bodies = Vec::new();
        let gunless = luck.below(if size == BattleSize::Small { 2 } else { 8 });
        for (index, &(wing, offset)) in wings.iter().enumerate() {
            let mut roles = vec![if index == gunless { Light } else { Support }, Line, Line];
            roles.extend((size != BattleSize::Small).then(|| *one_of(&[Line, Line, Light], luck)));
            let row = middle + offset;
            let ability = 2 + luck.below(2);
            let units = roles.into_iter().map(|role| place(role, row)).collect();
            bodies.push(Body { wing: Some(wing), ability, leader: Cell::new(1, row), units });
        }
        let flank = *one_of(&[1, grid.rows as i8 - 2], luck);
        let mut reserve = vec![place(Picked, middle), place(Horse, flank)];
        for _ in 0..size.of([0, 2, 4]) {
            let role = *one_of(&[Horse, Horse, Line, Line, Support, Picked], luck);
            reserve.push(place(role, if role == Horse { grid.rows as i8 - 1 - flank } else { middle }));
        }
        bodies.insert(0, Body { wing: None, ability: 3 + luck.below(2), leader: Cell::new(0, middle), units: reserve });
        Self { grid, bodies }
    }

    pub fn to_text(&self, period: &Period, side: Side, nation: &Power) -> String {
        let adjective = &nation.adjective;
        let [chief, deputy] = &period.leaders;
        let at = |cell: Cell| if side == Side::Red { cell } else { opposite(self.grid, cell) };
        let leader = |body: &Body| match body.wing {
            Some(wing) => format!("{adjective} {wing} {deputy}"),
            None => format!("{adjective} {chief}"),
        };
        let colour = side.colour();
        let mut text = nation.heading(side) + "leaders = [\n";
        for body in &self.bodies {
            let name = leader(body);
            let ability = body.ability;
            let cell = at(body.leader);
            text += &format!("    {{ name = \"{name}\", ability = {ability}, at = {cell} }},\n");
        }
        text += "]\n";
        let mut raised = [0; 5];
        for body in self.bodies[1..].iter().chain(&self.bodies[..1]) {
            let name = body.wing.map_or("Reserve".into(), |wing| format!("{wing} {}", period.body));
            text +=
                &format!("\n[[{colour}.formations]]\nname = \"{name}\"\nleader = \"{}\"\nunits = [\n", leader(body));
            for &(role, cell) in &body.units {
                raised[role as usize] += 1;
                let [name, kind] = nation.troops(role);
                let number = ordinal(raised[role as usize]);
                let cell = at(cell);
                let quality = if role == Duty::Picked { ", quality = \"elite\"" } else { "" };
                text += &format!("    {{ name = \"{number} {name}\", type = \"{kind}\", at = {cell}{quality} }},\n");
            }
            text += "]\n";
        }
        text
    }
}

/// No army here has twenty units of a kind.
pub fn ordinal(number: usize) -> String {
    format!("{number}{}", ["st", "nd", "rd"].get(number - 1).unwrap_or(&"th"))
}
