//! The rules in use, on one page.

use super::{
    markup,
    markup::{Markup, tenths},
    page, shots,
};
use crate::{
    rules::setup::Setup,
    words::{Paragraph, Section, sections},
};

/// The room for the sections, in points: three columns on a sheet that suits both A4 and Letter.
const COLUMN_WIDTH: f32 = 169.0;
const COLUMNS_LENGTH: f32 = 3.0 * 640.0;
/// In ems, and generous, because the reader's browser picks the font.
const LETTER_WIDTH: f32 = 0.52;
const LINE_HEIGHT: f32 = 1.22;
/// A meaning this short is set close to the next, as in a list.
const BRIEF: usize = 45;

pub fn crib(setup: &Setup) -> String {
    let sections = sections(setup);
    let body = markup!(
        r#"<main style="font-size:{}pt">
<header><h1><small>{}</small>{}</h1><p>{}</p></header>
<div class="columns">
{}</div>
</main>"#,
        tenths(type_size(&sections)),
        setup.scenario.title,
        setup.ruleset.name,
        setup.ruleset.summary,
        sections.iter().map(section).collect::<Markup>()
    );
    page(&format!("{}: {}", setup.ruleset.name, setup.scenario.title), Markup::fixed(include_str!("crib.css")), body)
}

/// The largest at which the sections should fit. Below the least, a second page is better.
fn type_size(sections: &[Section]) -> f32 {
    let length = |size: f32| {
        let lines = |text: &String| (text.chars().count() as f32 * LETTER_WIDTH * size / COLUMN_WIDTH).ceil();
        let ems = |entry: &Paragraph| match entry {
            Paragraph::Table { rows, .. } => (rows.len() + 1) as f32 * 1.3 + 1.0,
            Paragraph::Shots(shots) => shots::height(shots) * COLUMN_WIDTH / shots::WIDTH / size + 0.6,
            _ => entry.lines().iter().map(lines).sum::<f32>() * LINE_HEIGHT + 0.28,
        };
        size * sections.iter().map(|section| 2.6 + section.entries.iter().map(ems).sum::<f32>()).sum::<f32>()
    };
    let mut sizes = (60_u8..=110).rev().map(|tenths| f32::from(tenths) / 10.0);
    sizes.find(|&size| length(size) <= COLUMNS_LENGTH).unwrap_or(6.0)
}

fn section(section: &Section) -> Markup {
    markup!(
        "<section><h2>{}</h2>\n{}</section>\n",
        section.title,
        section.entries.iter().map(entry).collect::<Markup>()
    )
}

pub(super) fn entry(entry: &Paragraph) -> Markup {
    match entry {
        Paragraph::Shots(shots) => shots::diagram(shots),
        Paragraph::Text(text) => markup!("<p>{}</p>\n", text),
        Paragraph::Term(name, meaning) => {
            let is_brief = meaning.len() < BRIEF && !meaning.ends_with('.');
            markup!("<p class=\"term{}\"><b>{}</b>&ensp;{}</p>\n", if is_brief { " brief" } else { "" }, name, meaning)
        }
        Paragraph::Table { heads, rows } => {
            let row = |row: &Vec<String>| {
                let cells =
                    row[1..].iter().map(|cell| markup!("<td>{}</td>", if cell.is_empty() { "–" } else { cell }));
                markup!("<tr><th>{}</th>{}</tr>\n", row[0], cells.collect::<Markup>())
            };
            markup!(
                "<table><thead><tr>{}</tr></thead><tbody>\n{}</tbody></table>\n",
                heads.iter().map(|head| markup!("<th>{}</th>", head)).collect::<Markup>(),
                rows.iter().map(row).collect::<Markup>()
            )
        }
    }
}
