//! A campaign's map.

use super::{Point, counters, frame, layout::PageLayout, placed};
use crate::{
    print::{INK, PAPER, markup, markup::Markup},
    rules::{board::Cell, campaign::Situation, side::Side},
};

pub fn theatre(situation: &Situation, battlefields: &[Cell], description: &str) -> Markup {
    let theatre = &situation.theatre;
    let layout = PageLayout(situation.theatre.map.grid);
    let mut drawing = Markup::default();
    for town in &theatre.towns {
        drawing +=
            placed(layout.centre(town.cell), &town.name, markup!(r##"<use href="#village" transform="scale(.8)"/>"##));
    }
    for id in Side::BOTH.into_iter().flat_map(|side| situation.pieces(side)) {
        let spec = theatre.division(id);
        let badge = spec.badge.clone() + if theatre.is_marker(id) { "?" } else { "" };
        drawing +=
            placed(layout.centre(situation.division(id).cell), &spec.name, counters::formation(spec.side, &badge));
    }
    for &cell in battlefields {
        drawing += placed(layout.centre(cell) + Point(-19.0, -19.0), "Battle", markup!(r##"<use href="#swords"/>"##));
    }
    for (town, &holder) in theatre.towns.iter().zip(&situation.holders) {
        let is_capital = theatre.nations.0.iter().any(|nation| nation.capital == town.cell);
        let mark =
            if is_capital { Some(counters::objective(holder)) } else { holder.map(|side| counters::shape(side, 0.4)) };
        drawing += placed(layout.centre(town.cell) + Point(19.0, -19.0), &town.name, mark.unwrap_or_default());
        // A name at the map's edge runs inwards.
        let (anchor, shift) = match town.cell.column {
            0 => ("start", -30.0),
            column if !theatre.map.grid.contains(Cell::new(column + 1, town.cell.row)) => ("end", 30.0),
            _ => ("middle", 0.0),
        };
        drawing += markup!(
            r#"<text transform="translate({})" text-anchor="{}" font-size="{}" fill="{}" stroke="{}" stroke-width="3" stroke-linejoin="round" paint-order="stroke">{}</text>"#,
            layout.centre(town.cell) + Point(shift, 30.0),
            anchor,
            (layout.size().0 / 64.0).max(13.0).round(),
            INK,
            PAPER,
            town.name
        );
    }
    frame(layout, description, drawing)
}
