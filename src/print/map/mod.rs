//! A position as a map. The ground and the symbols are drawn once for the page, and each map uses them.

mod counters;
mod ground;
mod layout;
mod theatre;

use layout::PageLayout;
pub use layout::Point;
pub use theatre::theatre;

use super::{
    INK, PAPER, colour, markup,
    markup::{Markup, tenths},
};
use crate::rules::{
    board::{Board, Cell},
    event::Event,
    ids::UnitId,
    position::Position,
    setup::{Arm, Drill, Landscape},
    side::Side,
    strength::Sp,
};

/// The corners of a cell at which things stand that share it with troops.
const LEADER: Point = Point(-16.0, -18.0);
const OBJECTIVE: Point = Point(16.0, -19.0);
const LETTER: Point = Point(-17.0, 19.0);
const GRAVE: Point = Point(17.0, 19.0);

/// What a map shows besides the position.
#[derive(Default)]
pub struct Annotations {
    pub letters: Vec<(Cell, char)>,
    pub fallen: Vec<UnitId>,
    pub arrows: Vec<Arrow>,
}

#[derive(PartialEq)]
pub struct Arrow {
    side: Side,
    cells: Vec<Cell>,
    is_fire: bool,
}

impl Annotations {
    /// Adds an arrow if the event, which is about to happen, is a move by one of the units or fire between two.
    pub fn trace(&mut self, event: &Event, position: &Position, units: &[UnitId]) {
        let fire = |target: UnitId| units.contains(&target).then(|| vec![position.unit(target).cell]);
        let (unit, onward, is_fire) = match *event {
            Event::Move { unit, ref path, .. } => (unit, Some(path.to_vec()), false),
            Event::FallBack { unit, to } => (unit, Some(vec![to]), false),
            Event::Volley { unit, target, .. } | Event::Fusillade { unit, target, .. } => (unit, fire(target), true),
            Event::Shot(ref shot) => (shot.unit, fire(shot.target), true),
            _ => return,
        };
        let Some(onward) = onward.filter(|cells| units.contains(&unit) && !cells.is_empty()) else { return };
        let state = position.unit(unit);
        let arrow = Arrow { side: state.side, cells: [vec![state.cell], onward].concat(), is_fire };
        if !self.arrows.contains(&arrow) {
            self.arrows.push(arrow);
        }
    }
}

/// What every map on the page draws from. It must be on the page once.
pub fn stock(board: &Board, landscape: Landscape) -> Markup {
    markup!(
        "<svg class=\"stock\" aria-hidden=\"true\"><defs>\n{}<g id=\"ground\">{}</g></defs></svg>\n",
        Markup::fixed(include_str!("symbols.svg")),
        ground::draw(board, landscape)
    )
}

fn placed(at: Point, name: &str, drawing: Markup) -> Markup {
    markup!("<g transform=\"translate({})\"><title>{}</title>{}</g>\n", at, name, drawing)
}

pub fn draw(position: &Position, notes: &Annotations, description: &str) -> Markup {
    let layout = PageLayout(position.board().grid);
    let centre = |id: UnitId| layout.centre(position.unit(id).cell);
    let objectives = || position.scenario().objectives.iter().zip(&position.holders);
    let outlines: String =
        objectives().flat_map(|(objective, _)| objective.cells()).map(|cell| layout.outline(cell)).collect();
    let mut drawing = markup!(r##"<path d="{}" fill="none" stroke="#b8860b" stroke-width="2.2"/>"##, outlines);
    drawing += notes.arrows.iter().map(|it| arrow(layout, it)).collect();
    drawing += Side::BOTH
        .into_iter()
        .flat_map(|side| position.troops(side))
        .map(|id| {
            let unit = position.unit(id);
            let spec = position.spec(id);
            if position.is_marker(id) {
                let under = position.troops_under(id).map(|unit| format!(", over {}", position.spec(unit).name));
                return placed(
                    centre(id),
                    &(spec.name.clone() + &under.unwrap_or_default()),
                    counters::formation(unit.side, "?"),
                );
            }
            let heading = layout.towards(unit.facing).degrees();
            placed(
                centre(id),
                &spec.name,
                counters::troops(unit.side, spec.kind.arm, unit.strength, unit.drill, heading),
            )
        })
        .collect();
    for &id in &notes.fallen {
        let unit = position.unit(id);
        let spec = position.spec(id);
        let (shift, scale) = match spec.is_leader() || position.at(unit.cell) != Default::default() {
            true => (GRAVE, 0.6),
            false => (Point(0.0, 0.0), 1.0),
        };
        drawing += placed(
            centre(id) + shift,
            &spec.name,
            markup!(r#"<g transform="scale({})">{}</g>"#, scale, counters::grave(unit.side)),
        );
    }
    for id in Side::BOTH.into_iter().flat_map(|side| position.leaders(side)) {
        let unit = position.unit(id);
        let shift = LEADER * f32::from(position.at(unit.cell).troops.is_some());
        drawing += placed(centre(id) + shift, &position.spec(id).name, counters::leader(unit.side));
    }
    for (objective, &holder) in objectives() {
        drawing += placed(layout.centre(objective.cell) + OBJECTIVE, &objective.name, counters::objective(holder));
    }
    for lock in &position.locks {
        drawing += placed(
            (centre(lock.charger) + centre(lock.defender)) * 0.5,
            "Melee",
            markup!(r##"<use href="#swords"/>"##),
        );
    }
    for (index, &(cell, letter)) in notes.letters.iter().enumerate() {
        let sharing = notes.letters[..index].iter().filter(|(other, _)| *other == cell).count();
        let at = layout.centre(cell) + LETTER + Point(17.0, 2.0) * sharing as f32;
        drawing += markup!(r#"<g transform="translate({})">{}</g>"#, at, counters::letter(letter));
    }
    frame(layout, description, drawing)
}

/// The ground, with a drawing on it.
fn frame(layout: PageLayout, description: &str, drawing: Markup) -> Markup {
    markup!(
        r##"<svg class="map" viewBox="0 0 {}" role="img" aria-label="Map. {}" text-anchor="middle" font-weight="bold"><use href="#ground"/>{}</svg>"##,
        layout.size(),
        description,
        drawing
    )
}

/// It stops short of the counter that it points at.
fn arrow(layout: PageLayout, arrow: &Arrow) -> Markup {
    let mut points: Vec<Point> = arrow.cells.iter().map(|&cell| layout.centre(cell)).collect();
    let [.., from, to] = &mut points[..] else { return Markup::default() };
    let along = (*to - *from).with_length(1.0);
    let tip = *to - along * 19.0;
    *to = tip - along * 10.0;
    let head = format!("M{tip}L{} {}Z", *to + along.across() * 6.0, *to - along.across() * 6.0);
    markup!(
        r#"<g stroke-linejoin="round"><polyline points="{0}" fill="none" stroke="{1}" stroke-width="6" opacity=".7"/><polyline points="{0}" fill="none" stroke="{2}" stroke-width="3" stroke-dasharray="{3}"/><path d="{4}" fill="{2}" stroke="{1}"/></g>"#,
        points.iter().map(|point| markup!("{} ", point)).collect::<Markup>(),
        PAPER,
        colour(arrow.side),
        if arrow.is_fire { "3 4" } else { "none" },
        head
    )
}

pub fn legend() -> Markup {
    symbols(|_| true)
}

/// Without what only a battle brings.
pub fn legend_of_the_opening() -> Markup {
    symbols(|meaning| !["column", "square", "melee", "lost", "move", "fire"].contains(&meaning))
}

fn symbols(is_wanted: impl Fn(&str) -> bool) -> Markup {
    let unit = |side, arm, strength, drill| counters::troops(side, arm, Sp(strength), drill, 0.0);
    let line = |dashes: &str| {
        markup!(
            r#"<path d="M-24 0H12" stroke="{0}" stroke-width="4" stroke-dasharray="{1}"/><path d="M12-8l14 8l-14 8Z" fill="{0}"/>"#,
            INK,
            dashes
        )
    };
    let entries = [
        (unit(Side::Red, Arm::Foot, 8, Drill::Line), "8 foot, facing right", 1.0),
        (unit(Side::Black, Arm::Mounted, 6, Drill::Line), "mounted", 1.0),
        (unit(Side::Red, Arm::Gun, 4, Drill::Line), "gun", 1.0),
        (unit(Side::Black, Arm::Foot, 8, Drill::Column), "column", 1.0),
        (unit(Side::Red, Arm::Foot, 8, Drill::Square), "square", 1.0),
        (counters::leader(Side::Black), "leader", 1.6),
        (counters::objective(None), "objective", 1.6),
        (markup!(r##"<use href="#swords"/>"##), "melee", 1.8),
        (counters::grave(Side::Red), "lost", 1.0),
        (line("none"), "move", 1.0),
        (line("4 5"), "fire", 1.0),
    ];
    let entries = entries.into_iter().filter(|(_, meaning, _)| is_wanted(meaning)).map(|(drawing, meaning, scale)| {
        markup!(
            r#"<li><svg viewBox="-26 -29 60 58" aria-hidden="true" text-anchor="middle" font-weight="bold"><g transform="scale({})">{}</g></svg>{}</li>"#,
            tenths(scale), drawing, meaning
        )
    });
    markup!("<ul class=\"legend\">{}</ul>\n", entries.collect::<Markup>())
}
