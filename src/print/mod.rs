//! Pages to keep or print. Each is one HTML file with no script, which needs no other file.

mod campaign;
mod chart;
mod crib;
mod map;
mod markup;
mod report;
mod sheet;
mod shots;
mod table_sheet;
mod tables;

pub use campaign::campaign_report;
pub use crib::crib;
use markup::{Markup, markup};
pub use report::battle_report;
pub use sheet::comparison_sheet;
pub use table_sheet::table_sheet;

use crate::rules::{setup::Ruleset, side::Side};

const INK: &str = "#2b2016";
const PAPER: &str = "#f4e9cd";
const GOLD: &str = "#e7c36a";

fn colour(side: Side) -> &'static str {
    match side {
        Side::Red => "#a5212b",
        Side::Black => "#1f2a2b",
    }
}

/// As on the table, red's mark is round and black's is a diamond.
fn badge(side: Side) -> Markup {
    markup!(r#"<i class="badge {}"></i>"#, side.colour())
}

/// A map with its caption and the entries of its key.
fn figure(map: Markup, title: Markup, text: &str, key: Markup) -> Markup {
    markup!("<figure>{}<figcaption><h3>{}</h3><p>{}</p><ul>{}</ul></figcaption></figure>\n", map, title, text, key)
}

/// A section with nothing in it is left out.
fn report_page(
    [title, subtitle, result]: [&str; 3],
    scores: Markup,
    sections: impl IntoIterator<Item = (&'static str, Markup)>,
    (ruleset, seed): (&Ruleset, Option<u64>),
) -> String {
    let sections = sections.into_iter().filter(|(_, content)| *content != Markup::default());
    let body = markup!(
        r#"<main>
<header><h1>{}</h1><p>{}</p><p class="result">{}</p></header>
<section>{}</section>
{}<footer>Fought with Drumhead under {}{}.</footer>
</main>"#,
        title,
        subtitle,
        result,
        scores,
        sections
            .map(|(title, content)| markup!("<section><h2>{}</h2>\n{}</section>\n", title, content))
            .collect::<Markup>(),
        ruleset.name,
        seed.map(|seed| format!(", with seed {seed}")).unwrap_or_default()
    );
    page(&format!("{title}: report"), Markup::fixed(include_str!("report.css")), body)
}

fn page(title: &str, style: Markup, body: Markup) -> String {
    let page = markup!(
        r#"<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{}{}</style>
</head>
<body>
{}
</body>
</html>
"#,
        title,
        Markup::fixed(include_str!("page.css")),
        style,
        body
    );
    page.into_text()
}
