//! A campaign's map, in ink on parchment.

use bevy::math::{Rect, Vec2, vec2};

use super::{
    CellMark, Colours,
    drawings::Drawings,
    markers,
    svg::{Svg, label},
};
use crate::rules::{
    board::{Board, Cell, Terrain},
    campaign::{Theatre, Town},
    dealer::Generator,
    strength::Sp,
};

pub const SQUARE: f32 = 72.0;
const MARGIN: f32 = 30.0;
const INK: &str = "#3a2a16";

pub fn centre(cell: Cell) -> Vec2 {
    vec2(cell.column.into(), cell.row.into()) * SQUARE
}

fn field(map: &Board) -> Rect {
    Rect::from_corners(Vec2::ZERO, (vec2(map.grid.columns.into(), map.grid.rows.into()) - 1.0) * SQUARE)
        .inflate(SQUARE / 2.0)
}

pub fn extent(map: &Board) -> Rect {
    field(map).inflate(MARGIN)
}

pub fn square_at(map: &Board, point: Vec2) -> Option<Cell> {
    let place = (point / SQUARE).round();
    field(map).contains(point).then(|| Cell::new(place.x as i8, place.y as i8)).filter(|&cell| map.grid.contains(cell))
}

/// All that is printed on a map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sheet {
    map: Board,
    towns: Vec<Town>,
    capitals: [Cell; 2],
}

impl Sheet {
    pub fn of(theatre: &Theatre) -> Self {
        Self {
            map: theatre.map.clone(),
            towns: theatre.towns.clone(),
            capitals: theatre.nations.0.each_ref().map(|nation| nation.capital),
        }
    }

    fn is_town(&self, cell: Cell) -> bool {
        self.towns.iter().any(|town| town.cell == cell)
    }

    pub(super) fn compose(&self, drawings: &Drawings) -> Svg {
        let whole = extent(&self.map);
        let field = field(&self.map);
        let rect = |rect: Rect, style: &str| {
            format!(
                r#"<rect x="{}" y="{}" width="{}" height="{}" {style}/>"#,
                rect.min.x,
                rect.min.y,
                rect.width(),
                rect.height()
            )
        };
        let mut body = String::from(
            r##"<radialGradient id="age" r=".75"><stop offset=".5" stop-color="#efe0b4"/><stop offset="1" stop-color="#cdb078"/></radialGradient>"##,
        );
        body += &rect(whole, r#"fill="url(#age)""#);
        let is_water = |cell| matches!(self.map.terrain(cell), Terrain::River | Terrain::Bridge | Terrain::Ford);
        let is_road = |cell| self.map.terrain(cell).carries_road();
        let rivers = self.ways(is_water, is_water);
        let roads = self.ways(|cell| is_road(cell) && !self.is_town(cell), |cell| is_road(cell) || self.is_town(cell));
        for (line, colour, width) in
            [(&rivers, INK, 12.0), (&rivers, "#8fb5b2", 9.5), (&roads, "#8a6a34", 6.0), (&roads, "#f3e3b0", 3.6)]
        {
            body += &format!(
                r#"<path d="{line}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>"#
            );
        }
        let mut generator = Generator::new(4, 0);
        for cell in self.map.grid.cells() {
            let Vec2 { x, y } = centre(cell);
            body += &rect(
                Rect::from_center_size(centre(cell), Vec2::splat(SQUARE)),
                r##"fill="none" stroke="#6b5230" stroke-opacity=".3""##,
            );
            if let Some(symbol) = self.symbol(cell, generator.below(2)) {
                let is_upright = symbol == "bridge"
                    && self.map.grid.neighbours(cell).any(|next| next.row == cell.row && is_water(next));
                let turn = if is_upright { 90 } else { 0 };
                body += &format!(
                    r#"<g transform="translate({x} {y}) rotate({turn})">{}</g>"#,
                    drawings.get(&format!("map/{symbol}")).inside
                );
            }
        }
        body += &rect(
            field.inflate(3.0),
            &format!(r#"fill="none" stroke="{INK}" stroke-width="6" stroke-dasharray="72" stroke-opacity=".85""#),
        );
        for gap in [0.0, 6.0] {
            body += &rect(field.inflate(gap), &format!(r#"fill="none" stroke="{INK}" stroke-width="1.2""#));
        }
        Svg { is_surface: true, ..Svg::new(whole, body) }
    }

    fn symbol(&self, cell: Cell, variant: usize) -> Option<&'static str> {
        Some(match self.map.terrain(cell) {
            _ if self.capitals.contains(&cell) => "capital",
            _ if self.is_town(cell) => "town",
            Terrain::Impassable => ["mountain-1", "mountain-2"][variant],
            Terrain::Wood => ["wood-1", "wood-2"][variant],
            Terrain::Marsh => "marsh",
            Terrain::Bridge => "bridge",
            Terrain::Open if self.map.height(cell) > 0 => ["hills-1", "hills-2"][variant],
            Terrain::Field => "field",
            _ => return None,
        })
    }

    /// Curves through the cells that `runs`, to each neighbour that it `joins`.
    fn ways(&self, runs: impl Fn(Cell) -> bool, joins: impl Fn(Cell) -> bool) -> String {
        let grid = self.map.grid;
        let course = |cell: Cell| {
            let here = centre(cell);
            // A way runs right into a town, which draws none of its own.
            let reach = |next: Cell| here.lerp(centre(next), if runs(next) { 0.5 } else { 1.0 });
            let mut exits: Vec<Vec2> = grid.neighbours(cell).filter(|&next| joins(next)).map(reach).collect();
            if exits.len() < 2 {
                let beyond = grid
                    .tiling
                    .facings()
                    .iter()
                    .map(|&facing| grid.tiling.step(cell, facing))
                    .find(|&next| !grid.contains(next));
                exits.extend(beyond.map(|next| here.midpoint(centre(next))));
            }
            match exits[..] {
                [from, to] => format!("M{} {}Q{} {} {} {}", from.x, from.y, here.x, here.y, to.x, to.y),
                _ => exits.iter().map(|exit| format!("M{} {}L{} {}", here.x, here.y, exit.x, exit.y)).collect(),
            }
        };
        grid.cells().filter(|&cell| runs(cell)).map(course).collect()
    }
}

/// A town's name, with its baseline at the origin.
pub(super) fn town_name(name: &str, size: f32) -> Svg {
    let [halo, ink] = ["#efe0b4", INK].map(|colour| label(name, 0.0, 0.0, size, colour));
    let body = format!(r##"<g stroke="#efe0b4" stroke-width="4" stroke-linejoin="round">{halo}</g>{ink}"##);
    Svg::centred(size * (1 + name.chars().count()) as f32, 2.2 * size, body)
}

/// The plate under a formation, with its badge and strength.
pub(super) fn counter(badge: &str, strength: Sp, colours: Colours) -> Svg {
    let ink = if colours.is_pale() { "#1a1214" } else { "#fbf7ec" };
    let body = format!(
        r##"<rect x="-30" y="-9.5" width="65" height="19" rx="3" fill="{}" stroke="#1a1214"/><g transform="translate(-29 0) scale(.85)">{}</g>{}{}"##,
        colours.paint,
        markers::badge(colours).body,
        label(badge, -7.0, 4.5, 13.0, ink),
        label(&strength.to_string(), 22.0, 6.0, 19.0, ink),
    );
    Svg::centred(78.0, 22.0, body)
}

/// A lit square, in inks strong enough for parchment.
pub(super) fn square(mark: CellMark) -> Svg {
    let (colour, fill, dashes) = match mark {
        CellMark::Reachable => ("#1f4fc4", 0.16, "7 4"),
        CellMark::Target => ("#c0202a", 0.3, "none"),
        CellMark::Selected => ("#8a4a00", 0.36, "none"),
        CellMark::Hovered => (INK, 0.0, "2 3"),
        _ => ("#d98a00", 0.36, "none"),
    };
    let style = format!(
        r#"fill="{colour}" fill-opacity="{fill}" stroke="{colour}" stroke-width="3" stroke-dasharray="{dashes}""#
    );
    Svg::centred(SQUARE, SQUARE, format!(r#"<rect x="-33.5" y="-33.5" width="67" height="67" rx="3" {style}/>"#))
}
