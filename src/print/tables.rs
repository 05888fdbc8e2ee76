//! The reports' lists and figures: scores, dispatches, orders of battle and luck.

use super::{badge, colour, markup, markup::Markup};
use crate::{
    review::{Luck, LuckLine},
    rules::{
        ids::UnitId,
        position::{LostTo, Position, Presence},
        setup::{Quality, Scenario, UnitSpec, UnitType},
        side::Side,
        strength::Sp,
    },
    words::{Dispatch, capitalised, count, listed},
};

fn army(scenario: &Scenario, side: Side) -> Markup {
    markup!("{}{}", badge(side), capitalised(&scenario.armies[side].name))
}

pub fn side_by_side(part: impl Fn(Side) -> Markup) -> Markup {
    markup!("<div class=\"sides\">\n{}{}</div>", part(Side::Red), part(Side::Black))
}

pub fn scores(end: &Position) -> Markup {
    side_by_side(|side| {
        let losses = &end.losses[side];
        let causes = LostTo::ALL.into_iter().filter(|&cause| losses.to(cause) > Sp::NONE);
        let causes = listed(causes.map(|cause| format!("{} to {}", losses.to(cause), cause.name())), "and");
        let rallied =
            if losses.rallied > Sp::NONE { format!(", of whom {} rejoined", losses.rallied) } else { String::new() };
        let lost = if causes.is_empty() { "Lost nobody.".into() } else { format!("Lost {causes}{rallied}.") };
        let standing = format!(
            "{} of {} left, and {} from objectives.",
            end.strength(side),
            count(end.starting_strength[side], "figure"),
            count(end.objective_points(side), "point")
        );
        let has_won = end.outcome.is_some_and(|outcome| outcome.winner == Some(side));
        score(army(end.scenario(), side), count(end.score(side), "point"), [standing, lost], has_won)
    })
}

pub fn score(name: Markup, total: String, [standing, losses]: [String; 2], has_won: bool) -> Markup {
    let class = if has_won { "score won" } else { "score" };
    markup!(
        "<div class=\"{}\"><h3><span>{}</span>{}</h3><p>{}</p><p>{}</p></div>\n",
        class,
        total,
        name,
        standing,
        losses
    )
}

pub fn log(lines: &[Dispatch]) -> Markup {
    let line = |line: &Dispatch| match line.side {
        Some(side) => markup!("<li>{}{}</li>\n", badge(side), line.text),
        None => markup!("<li class=\"plain\">{}</li>\n", line.text),
    };
    markup!("<ul>\n{}</ul>\n", lines.iter().map(line).collect::<Markup>())
}

pub fn orders_of_battle(end: &Position) -> Markup {
    let scenario = end.scenario();
    let group = |name: &str, units: &mut dyn Iterator<Item = UnitId>| {
        let rows: Markup = units.map(|id| unit_row(end, id)).collect();
        markup!("<tr class=\"group\"><th colspan=\"4\">{}</th></tr>\n{}", name, rows)
    };
    side_by_side(|side| {
        let mut rows = group("Leaders", &mut scenario.leaders_of(side));
        for formation in scenario.formations_of(side) {
            let mut units = scenario.members(formation);
            rows += group(&scenario.formation(formation).name, &mut units);
        }
        markup!(
            r#"<div><h3>{}</h3><table class="roll">
<thead><tr><th></th><th class="number">began</th><th class="number">lost</th><th>left</th></tr></thead>
<tbody>{}</tbody>
<tfoot><tr><th>In all</th>{}</tr></tfoot></table></div>
"#,
            army(scenario, side),
            rows,
            strength_cells(side, end.starting_strength[side], end.strength(side))
        )
    })
}

fn unit_row(end: &Position, id: UnitId) -> Markup {
    let spec = end.spec(id);
    let unit = end.unit(id);
    if !end.knows_of(id) {
        let guess = strength_cells(spec.side, UnitType::MARKER_STRENGTH, UnitType::MARKER_STRENGTH);
        return markup!("<tr><th><span>Not seen</span> <small>its strength is a guess</small></th>{}</tr>\n", guess);
    }
    let fate = match unit.presence {
        Presence::Hidden => ", never seen",
        Presence::Awaited => ", not arrived",
        Presence::Exited => ", got away",
        _ => "",
    };
    markup!(
        "<tr class=\"{}\"><th><span>{}</span> <small>{}</small></th>{}</tr>\n",
        if unit.has_fallen() { "gone" } else { "" },
        spec.name,
        kind_of(spec) + fate,
        strength_cells(spec.side, spec.kind.strength, end.figures_left(id))
    )
}

pub fn kind_of(spec: &UnitSpec) -> String {
    match (spec.ability, spec.quality) {
        (Some(ability), _) => format!("ability {}", ability.0),
        (None, Quality::Average) => spec.kind.name.clone(),
        (None, quality) => format!("{}, {}", spec.kind.name, quality.name()),
    }
}

fn strength_cells(side: Side, began: Sp, left: Sp) -> Markup {
    markup!(
        r#"<td class="number">{}</td><td class="number">{}</td><td><span class="bar" title="{}"><i style="width:{}%;background:{}"></i></span></td>"#,
        began,
        if left < began { (began - left).to_string() } else { "–".into() },
        left,
        100 * u32::from(left.0) / u32::from(began.0.max(1)),
        colour(side)
    )
}

pub fn luck(lines: &[LuckLine], scenario: &Scenario) -> Markup {
    if lines.is_empty() {
        return Markup::default();
    }
    let row = |line: &LuckLine| {
        markup!("<tr><th>{}</th>{}</tr>\n", line.label, line.by_side.0.iter().map(luck_cells).collect::<Markup>())
    };
    markup!(
        r#"<table class="luck"><thead>
<tr><td></td><th class="army" colspan="4">{0}</th><th class="army" colspan="4">{1}</th></tr>
<tr><th></th>{2}{2}</tr></thead><tbody>
{3}</tbody></table>
<p class="note">What was expected is exact, given the cards that were unseen and the score that each die needed.
A side is lucky or unlucky at one and a half standard deviations from it.</p>"#,
        army(scenario, Side::Red),
        army(scenario, Side::Black),
        markup!(
            r#"<th class="number first">tries</th><th class="number">got</th><th class="number">expected</th><th></th>"#
        ),
        lines.iter().map(row).collect::<Markup>()
    )
}

fn luck_cells(luck: &Luck) -> Markup {
    if luck.trials == 0 {
        return markup!(r#"<td class="number first">–</td><td colspan="3"></td>"#);
    }
    markup!(
        r#"<td class="number first">{0}</td><td class="number">{1}</td><td class="number">{2}</td><td class="verdict {3}">{3}</td>"#,
        luck.trials,
        luck.actual,
        format!("{:.1}", luck.expected),
        luck.verdict()
    )
}
