//! Card faces, with indices large enough to read at the size of a cell.

use super::{
    Colours, Figure, Pennant,
    drawings::Drawings,
    markers,
    svg::{Svg, label},
};
use crate::rules::{
    cards::{Card, Rank, Suit},
    gun::{Course, GunCard, Veer},
    side::Side,
    strength::Sp,
};

/// A card drawn 336 long is 92 long on the board.
pub(super) const SCALE: f32 = 92.0 / 336.0;

const BORDER: &str =
    r##"<rect x="-104" y="-152" width="208" height="304" rx="8" fill="none" stroke="#b8923e" stroke-width="4"/>"##;

pub fn compose(drawings: &Drawings, card: Option<Card>) -> Svg {
    let part = |name: &str| drawings.get(&format!("cards/{name}")).inside.as_str();
    let body = match card {
        None | Some(Card::General(_) | Card::Own { .. }) => part("back").into(),
        Some(Card::Actions(actions)) => {
            let drums = (0..actions).map(|drum| {
                let x = (f32::from(drum) - f32::from(actions - 1) / 2.0) * 62.0;
                format!(r##"<use href="#drum" transform="translate({x} 108) scale(.54)"/>"##)
            });
            let number = label(&actions.to_string(), 0.0, 10.0, 210.0, "#7d1922");
            let word = label(if actions == 1 { "ACTION" } else { "ACTIONS" }, 0.0, 62.0, 38.0, "#2b2016");
            format!(
                r#"<defs><g id="drum">{}</g></defs>{}{BORDER}{number}{word}{}"#,
                part("emblem"),
                part("blank"),
                drums.collect::<String>()
            )
        }
        Some(Card::Joker) => {
            let letters = "JOKER".chars().zip(0u8..).map(|(letter, row)| {
                label(&letter.to_string(), -96.0, -122.0 + 37.0 * f32::from(row), 44.0, "#7d1922")
            });
            format!("{}{}{}", part("blank"), part("joker"), at_both_ends(&letters.collect::<String>()))
        }
        Some(Card::Playing(rank, suit)) => format!("{}{}", part("blank"), playing_card(rank, suit, part)),
    };
    Svg::centred(240.0, 336.0, body).scaled(SCALE)
}

pub fn general(
    drawings: &Drawings,
    name: &str,
    figure: Figure,
    colours: Colours,
    formations: &[(Option<Pennant>, String)],
) -> Svg {
    let names = name_on(name, "#2b2016", 44.0);
    let body = format!(
        r##"{}<rect x="-104" y="-152" width="208" height="222" rx="6" fill="#c9d8dc"/><path d="M-104 36h208v34h-208Z" fill="#86a050"/>
<rect x="-104" y="-152" width="208" height="222" rx="6" fill="none" stroke="{}" stroke-width="9"/>
<g transform="translate(0 56) scale(1.42)">{}</g><g transform="translate(-76 -122) scale(2.4)">{}</g>{names}{}"##,
        drawings.get("cards/blank").inside,
        colours.paint,
        figure.compose(drawings).body,
        markers::badge(colours).body,
        command(formations),
    );
    Svg::centred(240.0, 336.0, body).scaled(SCALE)
}

/// At the foot of a card. It takes two lines where there are two words, split as evenly as they allow.
pub(super) fn name_on(name: &str, ink: &str, largest: f32) -> String {
    let gap = name
        .match_indices(' ')
        .map(|(at, _)| at)
        .min_by_key(|at| at.abs_diff(name.len() / 2))
        .filter(|_| name.len() > 8);
    let lines = gap.map_or(vec![name], |at| vec![&name[..at], &name[at + 1..]]);
    let size = (370.0 / lines.iter().map(|line| line.chars().count()).max().unwrap_or(1) as f32).min(largest);
    let top = 126.0 - (0.86 * largest - 18.0) * (lines.len() - 1) as f32;
    lines
        .iter()
        .zip(0u8..)
        .map(|(line, row)| label(line, 0.0, top + (0.86 * largest) * f32::from(row), size, ink))
        .collect()
}

/// On a general's card, the pennants of his formations, and a ribbon with the name of the first.
fn command(formations: &[(Option<Pennant>, String)]) -> String {
    let Some((_, first)) = formations.first() else { return String::new() };
    let name = if formations.len() > 1 { format!("{first} +{}", formations.len() - 1) } else { first.clone() };
    let pennant = |(pennant, row): (Pennant, u8)| {
        format!(
            r#"<g transform="translate(72 {}) scale(2.5)">{}</g>"#,
            -118.0 + 54.0 * f32::from(row),
            pennant.compose().body
        )
    };
    format!(
        r##"{}<path d="M-108 34h216v42h-216Z" fill="#1f2a2b"/>{}"##,
        formations.iter().filter_map(|&(pennant, _)| pennant).zip(0..3).map(pennant).collect::<String>(),
        label(&name, 0.0, 66.0, (400.0 / name.chars().count() as f32).min(38.0), "#f4e9cd"),
    )
}

pub fn tile(drawings: &Drawings, card: GunCard, is_target: bool, westward: bool) -> Svg {
    let (emblem, edge) = match card.course {
        _ if is_target => ("target", "#7d1922"),
        Course::Stops | Course::Bursts => ("explosion", "#c0202a"),
        Course::Veers(_) => ("veer", "#27386b"),
        Course::Straight if card.grazes > Sp::NONE => ("bouncing", "#8a5a1e"),
        Course::Straight if card.damage > Sp::NONE => ("hit", "#b8923e"),
        Course::Straight => ("flying", "#5f7f94"),
    };
    let way = if westward { -1 } else { 1 };
    // The emblem veers to the top, which is the left of a ball that flies east.
    let up = card.veer().map_or(1, |veer| if veer == Veer::Left { way } else { -way });
    let name = card.face.to_string().to_uppercase();
    let size = (430.0 / name.chars().count() as f32).min(52.0);
    let toll = card.damage.max(card.grazes);
    let cost = if toll > Sp::NONE { label(&format!("−{toll}"), -112.0, -52.0, 58.0, edge) } else { String::new() };
    let body = format!(
        r#"{}<rect x="-106" y="-154" width="212" height="308" rx="8" fill="none" stroke="{edge}" stroke-width="9"/>
<g transform="rotate({})"><g transform="translate(0 -22) scale(.8) scale({way} {up})">{}</g>{}{cost}</g>"#,
        drawings.get("cards/blank").inside,
        90 * way,
        drawings.get(&format!("cards/tile-{emblem}")).inside,
        label(&name, 0.0, 92.0, size, "#2b2016"),
    );
    Svg::centred(240.0, 336.0, body).scaled(SCALE)
}

pub fn tab(drawings: &Drawings, card: Card) -> Svg {
    let pip = card.suit().map_or("", |suit| &drawings.get(&format!("cards/{}", suit.name().to_lowercase())).inside);
    let ink = if card.suit().is_some_and(|suit| suit.side() == Side::Red) { "#c0202a" } else { "#1c1a20" };
    let body = format!(
        r##"<rect x="-12" y="-17" width="27" height="38" rx="3" opacity=".35"/><rect x="-14" y="-19" width="27" height="38" rx="3" fill="#fdf8ea" stroke="#2b2016"/>
{}<g transform="translate(-.5 10) scale(.15)">{pip}</g>"##,
        label(card.short_name(), -0.5, 0.5, 23.0, ink)
    );
    Svg::centred(32.0, 44.0, body)
}

fn at_both_ends(corner: &str) -> String {
    format!(r#"{corner}<g transform="rotate(180)">{corner}</g>"#)
}

fn playing_card<'a>(rank: Rank, suit: Suit, part: impl Fn(&str) -> &'a str) -> String {
    let (ink, coat) = match suit.side() {
        Side::Red => ("#c0202a", "#c0202a"),
        Side::Black => ("#1c1a20", "#27386b"),
    };
    let pip = |x: f32, y: f32, size: f32| {
        let turn = if y > 1.0 { 180 } else { 0 };
        format!(r##"<use href="#pip" transform="translate({x} {y}) rotate({turn}) scale({})"/>"##, size / 100.0)
    };
    let squeeze = match rank.index() {
        "10" => 0.68,
        _ if rank.is_court() || rank.number() == 1 => 0.78,
        _ => 1.0,
    };
    let index = format!(
        r#"<g transform="translate(-94 -110) scale({squeeze} 1)">{}</g>"#,
        label(rank.index(), 0.0, 0.0, 72.0, ink)
    );
    let middle = match rank.number() {
        1 => pip(0.0, 0.0, 130.0),
        2..=10 => pip_places(rank.number()).into_iter().map(|(x, y)| pip(x, y, 60.0)).collect(),
        _ => format!("<style>.suit{{fill:{coat}}}</style>{}", part(&rank.name().to_lowercase())),
    };
    let corners = at_both_ends(&(index + &pip(-95.0, -76.0, 36.0)));
    format!(r#"<defs><g id="pip">{}</g></defs>{middle}{corners}"#, part(&suit.name().to_lowercase()))
}

fn pip_places(count: u8) -> Vec<(f32, f32)> {
    let (sides, middle): (&[f32], &[f32]) = match count {
        2 => (&[], &[-1.0, 1.0]),
        3 => (&[], &[-1.0, 0.0, 1.0]),
        4 => (&[-1.0, 1.0], &[]),
        5 => (&[-1.0, 1.0], &[0.0]),
        6 => (&[-1.0, 0.0, 1.0], &[]),
        7 => (&[-1.0, 0.0, 1.0], &[-0.5]),
        8 => (&[-1.0, 0.0, 1.0], &[-0.5, 0.5]),
        9 => (&[-1.0, -0.33, 0.33, 1.0], &[0.0]),
        _ => (&[-1.0, -0.33, 0.33, 1.0], &[-0.66, 0.66]),
    };
    let columns = sides.iter().flat_map(|y| [(-42.0, y * 108.0), (42.0, y * 108.0)]);
    columns.chain(middle.iter().map(|y| (0.0, y * 108.0))).collect()
}
