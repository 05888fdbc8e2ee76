//! The ground, drawn cell by cell so that nobody doubts which is a hill.

use super::{
    Point,
    layout::{PITCH, PageLayout},
};
use crate::{
    print::{markup, markup::Markup},
    rules::{
        board::{Board, Cell, Facing, Terrain},
        setup::Landscape,
    },
};

/// The tint of each height, pale enough to print and to read counters on.
fn tints(landscape: Landscape) -> [&'static str; 4] {
    match landscape {
        Landscape::Europe | Landscape::America => ["#a9bc7c", "#c9cd84", "#dcd08c", "#e8d9a6"],
        Landscape::Desert => ["#ead9ac", "#dcc18a", "#cca970", "#ba9260"],
        Landscape::Veldt | Landscape::Steppe => ["#c3c286", "#d8cd8c", "#d9bf7e", "#cba86c"],
        Landscape::Winter => ["#ccd6d0", "#e0e5de", "#eef0ea", "#ffffff"],
    }
}

pub fn draw(board: &Board, landscape: Landscape) -> Markup {
    let tints = tints(landscape);
    let ground = GroundSketch { board, layout: PageLayout(board.grid) };
    let mut drawing =
        markup!(r#"<path d="M0 0H{}V{}H0Z" fill="{}"/>"#, ground.layout.size().0, ground.layout.size().1, tints[0]);
    drawing += (1..=Board::MAX_HEIGHT).map(|height| ground.terrace(height, tints[usize::from(height)])).collect();
    for (terrain, wash) in [(Terrain::Wood, "#4d7232"), (Terrain::Marsh, "#3a8298"), (Terrain::Impassable, "#54493c")] {
        let cells = ground.outlines(|cell| board.terrain(cell) == terrain);
        drawing += markup!(r#"<path d="{}" fill="{}" opacity=".38"/>"#, cells, wash);
    }
    drawing += stroke(&ground.outlines(|_| true), "#2b20162b", 0.7);
    drawing += ground.ways();
    drawing += board.grid.cells().map(|cell| ground.scenery(cell, landscape)).collect();
    drawing
}

fn stroke(path: &str, colour: &str, width: f32) -> Markup {
    markup!(
        r#"<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round"/>"#,
        path,
        colour,
        width
    )
}

fn is_water(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::River | Terrain::Bridge | Terrain::Ford)
}

struct GroundSketch<'a> {
    board: &'a Board,
    layout: PageLayout,
}

impl GroundSketch<'_> {
    fn outlines(&self, is_wanted: impl Fn(Cell) -> bool) -> String {
        self.board.grid.cells().filter(|&cell| is_wanted(cell)).map(|cell| self.layout.outline(cell)).collect()
    }

    /// Each edge of the cell, with the cell beyond it if that is on the table.
    fn edges(&self, cell: Cell) -> impl Iterator<Item = (Facing, Option<Cell>)> {
        let grid = self.board.grid;
        let beyond = move |facing| Some(grid.tiling.step(cell, facing)).filter(|&next| grid.contains(next));
        grid.tiling.facings().iter().map(move |&facing| (facing, beyond(facing)))
    }

    /// All the ground of this height or more, with hachures down its slopes and a heavy line for a cliff.
    fn terrace(&self, height: u8, tint: &str) -> Markup {
        let board = self.board;
        let mut brows = String::new();
        let mut cliffs = String::new();
        let mut hachures = String::new();
        for cell in board.grid.cells().filter(|&cell| board.height(cell) == height) {
            for (facing, next) in self.edges(cell) {
                let Some(next) = next.filter(|&next| board.height(next) < height) else { continue };
                let [from, to] = self.layout.edge(cell, facing);
                let down = self.layout.towards(facing);
                *(if board.is_cliff(cell, next) { &mut cliffs } else { &mut brows }) += &format!("M{from}L{to}");
                let strokes = ((to - from).length() / 4.3) as u8;
                for index in 0..strokes {
                    let top = from + (to - from) * ((f32::from(index) + 0.5) / f32::from(strokes));
                    hachures += &format!("M{top}l{}", down.with_length(if index % 2 == 0 { 7.0 } else { 4.0 }));
                }
            }
        }
        markup!(
            r##"<path d="{0}" fill="#2b2016" opacity=".16" transform="translate(3 4)"/><path d="{0}" fill="{1}" stroke="{1}" stroke-width=".6"/>{2}{3}{4}"##,
            self.outlines(|cell| board.height(cell) >= height),
            tint,
            stroke(&hachures, "#6b5530", 0.9),
            stroke(&brows, "#6b5530", 1.2),
            stroke(&cliffs, "#3a2012", 3.6)
        )
    }

    /// From the centre to each edge that a way leaves by. One that would stop at the table's edge runs off it.
    fn exits(&self, cell: Cell, joins: impl Fn(Terrain) -> bool) -> Vec<Point> {
        let joined = self.edges(cell).filter(|(_, next)| next.is_some_and(|next| joins(self.board.terrain(next))));
        let mut exits: Vec<Point> = joined.map(|(facing, _)| self.layout.towards(facing)).collect();
        if let [only] = exits[..] {
            let outward =
                self.edges(cell).filter(|(_, next)| next.is_none()).map(|(facing, _)| self.layout.towards(facing));
            let turn = |exit: &Point| (*exit + only).length();
            let straightest = outward.min_by(|a, b| turn(a).total_cmp(&turn(b)));
            exits.extend(straightest.filter(|exit| turn(exit) < PITCH * 0.6).map(|exit| exit * 3.0));
        }
        exits
    }

    fn course(&self, cell: Cell, exits: &[Point]) -> String {
        let centre = self.layout.centre(cell);
        match *exits {
            [] => format!("M{}h16", centre - Point(8.0, 0.0)),
            [from, to] => format!("M{}Q{centre} {}", centre + from, centre + to),
            _ => exits.iter().map(|&exit| format!("M{centre}l{exit}")).collect(),
        }
    }

    fn ways(&self) -> Markup {
        let is_road = |terrain| matches!(terrain, Terrain::Road | Terrain::Bridge);
        let mut rivers = String::new();
        let mut roads = String::new();
        let mut crossings = Markup::default();
        for cell in self.board.grid.cells() {
            let terrain = self.board.terrain(cell);
            let water = self.exits(cell, is_water);
            let road = self.exits(cell, |next| match terrain {
                Terrain::Village | Terrain::Ford => is_road(next),
                _ => next.carries_road() || next == Terrain::Ford,
            });
            if is_water(terrain) {
                rivers += &self.course(cell, &water);
            }
            if is_road(terrain) || (matches!(terrain, Terrain::Village | Terrain::Ford) && !road.is_empty()) {
                roads += &self.course(cell, &road);
            }
            if is_water(terrain) && terrain != Terrain::River {
                crossings += self.crossing(cell, &water, &road);
            }
        }
        let coats = [
            (&rivers, "#235a6c", 21.0),
            (&rivers, "#5a9fb3", 18.0),
            (&rivers, "#7db8c8", 7.0),
            (&roads, "#6b5530", 10.0),
            (&roads, "#e6d2a2", 7.6),
        ];
        coats.into_iter().map(|(path, colour, width)| stroke(path, colour, width)).chain([crossings]).collect()
    }

    fn crossing(&self, cell: Cell, water: &[Point], road: &[Point]) -> Markup {
        let (bend, over) = match (road, water) {
            (&[from, to], _) => ((from + to) * 0.25, to - from),
            (&[only], _) => (Point(0.0, 0.0), only),
            (_, &[from, to]) => ((from + to) * 0.25, (to - from).across()),
            _ => (Point(0.0, 0.0), Point(1.0, 0.0)),
        };
        // A way that runs off the table bends further out than the cell's middle.
        let at = self.layout.centre(cell) + bend.with_length(bend.length().min(8.0));
        markup!(
            r##"<use href="#{}" transform="translate({}) rotate({})"/>"##,
            self.board.terrain(cell).name(),
            at,
            over.degrees()
        )
    }

    fn scenery(&self, cell: Cell, landscape: Landscape) -> Markup {
        let picture = match (self.board.terrain(cell), landscape) {
            (Terrain::Wood, Landscape::Desert | Landscape::Veldt) => "scrub",
            (Terrain::Village, Landscape::Desert) => "mud-village",
            (Terrain::Impassable, _) => "crags",
            (terrain @ (Terrain::Wood | Terrain::Village | Terrain::Field | Terrain::Works | Terrain::Marsh), _) => {
                terrain.name()
            }
            _ => return Markup::default(),
        };
        markup!(r##"<use href="#{}" transform="translate({})"/>"##, picture, self.layout.centre(cell))
    }
}
