//! The history of a campaign.

use super::{badge, chart::Chart, figure, map, markup, markup::Markup, report_page, tables};
use crate::{
    review::strength_in_campaign,
    rules::{
        board::Cell,
        campaign::{Campaign, CampaignEnding, CampaignEvent, DivisionId, Fought, Situation, Theatre},
        side::Side,
        strength::Sp,
        viewer::Viewer,
    },
    words::{self, capitalised, count, listed, war},
};

/// The campaign need not be over.
pub fn campaign_report(campaign: &Campaign, viewer: Viewer) -> String {
    let end = campaign.situation();
    let theatre = &campaign.situation().theatre;
    let result = words::campaign_outcome(end)
        .unwrap_or_else(|| format!("The war is still being fought, in turn {} of {}.", end.turn, theatre.turns));
    let chart = Chart { moments: &strength_in_campaign(campaign), periods: end.turn, marks: Vec::new(), limits: None };
    let [red, black] = Side::BOTH.map(|side| markup!("{}{}", badge(side), theatre.nations[side].name));
    let strength =
        markup!("{}<p class=\"note\">Figures in the field for {} and {}, turn by turn.</p>", chart.draw(), red, black);
    let opening = Situation::opening(theatre.clone());
    let fought = campaign.battles_fought();
    let diary = tables::log(&words::diary(campaign));
    report_page(
        [&theatre.title, &theatre.subtitle, &result],
        markup!("{}{}", map::stock(&theatre.map, theatre.landscape), scores(end)),
        [
            ("The Theatre", state(&opening, &[], markup!("{}", theatre.start), "The formations as war was declared.")),
            ("Month by Month", months(campaign, &fought)),
            ("The Battles", battles(theatre, &fought)),
            ("The Formations", formations(campaign, &fought)),
            ("Strength", strength),
            ("Diary", markup!("<div class=\"dispatches\">{}</div>", diary)),
        ],
        (&campaign.rules().ruleset, (viewer == Viewer::Umpire).then(|| campaign.seed())),
    )
}

fn scores(end: &Situation) -> Markup {
    tables::side_by_side(|side| {
        let standing = format!(
            "Won {}, and has {} of {} in the field.",
            count(end.battles_won[side], "battle"),
            end.strength(side),
            count(end.theatre.strength(side), "figure")
        );
        let losses = format!("Lost {} killed or taken.", end.losses[side]);
        let name = markup!("{}{}", badge(side), capitalised(&end.theatre.nations[side].name));
        let has_won = end.outcome.is_some_and(|outcome| outcome.winner == Some(side));
        let towns = count(end.towns_held(side), "town");
        // The figure that is stressed must be the one that counted.
        let total = match end.outcome.map(|outcome| outcome.reason) {
            Some(CampaignEnding::Capital) => if has_won { "took the capital" } else { "" }.into(),
            Some(CampaignEnding::Destroyed) => count(end.army(side).count(), "formation"),
            Some(CampaignEnding::Peace) | None if end.theatre.advantage_to_win().is_some() => {
                format!("advantage {}", end.advantage[side])
            }
            _ => towns.clone(),
        };
        tables::score(name, total, [standing, format!("{losses} Holds {towns}.")], has_won)
    })
}

/// A map as each month of the calendar ends, and one as the war does.
fn months(campaign: &Campaign, fought: &[Fought]) -> Markup {
    let mut now = Situation::opening(campaign.situation().theatre.clone());
    let mut before = now.clone();
    let mut maps = Markup::default();
    for event in campaign.events() {
        if matches!(*event, CampaignEvent::Turn { month, .. } if month != now.date().month) {
            maps += month(&before, &now, fought, "");
            before = now.clone();
        }
        now.apply(event);
    }
    maps += month(&before, &now, fought, &words::campaign_outcome(&now).unwrap_or_default());
    maps
}

fn month(before: &Situation, after: &Situation, fought: &[Fought], ending: &str) -> Markup {
    let theatre = &after.theatre;
    let date = after.date();
    let fought = fought.iter().filter(|battle| (battle.date.month, battle.date.year) == (date.month, date.year));
    let fields: Vec<Cell> = fought.map(|battle| battle.meeting.field()).collect();
    let gains = Side::BOTH.into_iter().filter_map(|side| {
        let towns = theatre.towns.iter().zip(before.holders.iter().zip(&after.holders));
        let gained = towns.filter(|(_, (was, is))| **is == Some(side) && was != is).map(|(town, _)| &town.name);
        let gained = Some(listed(gained, "and")).filter(|towns| !towns.is_empty())?;
        Some(format!("{} gained {gained}. ", capitalised(&theatre.nations[side].name)))
    });
    let standing = if ending.is_empty() { war::stakes(after).remove(0).brief.text + "." } else { ending.into() };
    let battles = if fields.is_empty() { "No battles".into() } else { count(fields.len(), "battle") };
    let text = format!("{battles}. {}{standing}", gains.collect::<String>());
    state(after, &fields, markup!("{} {}", date.month_name(), date.year_name()), &text)
}

fn battles(theatre: &Theatre, fought: &[Fought]) -> Markup {
    let entry = |battle: &Fought| {
        let force = |side| markup!("{}{}", badge(side), war::losses(theatre, battle, side));
        markup!(
            "<tr><td>{}</td><th>{}<strong>{}</strong><br>{}</th><td>{}</td><td>{}</td></tr>\n",
            battle.date,
            badge(battle.winner),
            battle.meeting.title(theatre),
            war::how_it_went(theatre, battle),
            force(battle.meeting.attacking_side),
            force(battle.meeting.defending_side())
        )
    };
    if fought.is_empty() {
        return Markup::default();
    }
    markup!(
        "<table class=\"annals\"><thead><tr><th></th><th>won by</th><th>attacking</th><th>defending</th></tr></thead>\n<tbody>{}</tbody></table>",
        fought.iter().map(entry).collect::<Markup>()
    )
}

fn formations(campaign: &Campaign, fought: &[Fought]) -> Markup {
    let end = campaign.situation();
    let row = |id: DivisionId| {
        let spec = end.theatre.division(id);
        let losses = fought.iter().flat_map(|battle| &battle.losses).filter(|&&(other, _)| other == id);
        let fate = campaign.events().iter().find_map(|event| match *event {
            CampaignEvent::Disband { formation } if formation == id => Some("disbanded"),
            CampaignEvent::Surrender { formation } if formation == id => Some("surrendered"),
            CampaignEvent::WipedOut { formation } if formation == id => Some("destroyed"),
            _ => None,
        });
        let figures = [
            losses.clone().count().to_string(),
            spec.strength().to_string(),
            losses.map(|&(_, lost)| lost).sum::<Sp>().to_string(),
            fate.map_or(end.division(id).strength().to_string(), String::from),
        ];
        let cells = figures.iter().map(|figure| markup!("<td class=\"number\">{}</td>", figure));
        markup!("<tr><th>{}</th>{}</tr>\n", spec.name, cells.collect::<Markup>())
    };
    let heads: Markup = ["battles", "began", "lost", "left"]
        .map(|it| markup!("<th class=\"number\">{}</th>", it))
        .into_iter()
        .collect();
    let armies = tables::side_by_side(|side| {
        markup!(
            "<div><h3>{}{}</h3><table class=\"roll\"><thead><tr><th></th>{}</tr></thead>\n<tbody>{}</tbody></table></div>",
            badge(side),
            capitalised(&end.theatre.nations[side].name),
            heads,
            end.theatre.formations_of(side).map(row).collect::<Markup>()
        )
    });
    markup!("{}<p class=\"note\">Losses in battle are made good from the pool, for as long as it lasts.</p>", armies)
}

/// A map, with the formations in its key.
fn state(situation: &Situation, battlefields: &[Cell], title: Markup, text: &str) -> Markup {
    let theatre = &situation.theatre;
    let entry = |id: DivisionId| {
        let spec = theatre.division(id);
        let division = situation.division(id);
        let left = if division.exists() { count(division.strength(), "figure") } else { "gone".into() };
        markup!("<li>{}<strong>{}</strong> {}: {}</li>", badge(spec.side), spec.badge, spec.name, left)
    };
    let mut key: Markup = theatre.division_ids().map(entry).collect();
    key += markup!("<li>A town has its holder's mark, and a capital a star.</li>");
    if !battlefields.is_empty() {
        key += markup!("<li>Swords show where battles were fought.</li>");
    }
    figure(map::theatre(situation, battlefields, text), title, text, key)
}
