//! The story of a campaign.

use super::{badge, chart::Chart, figure, map, markup, markup::Markup, report_page, tables};
use crate::{
    review::strength_in_campaign,
    rules::{
        campaign::{Campaign, CampaignEvent, DivisionId, Situation},
        side::Side,
        viewer::Viewer,
    },
    words::{self, capitalised, count},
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
    let diary = tables::log(&words::diary(campaign));
    report_page(
        [&theatre.title, &theatre.subtitle, &result],
        markup!("{}{}", map::stock(&theatre.map, theatre.landscape), scores(end)),
        [
            ("Strength", strength),
            ("The Theatre", state(&opening, &[], "The formations as war was declared.")),
            (if end.outcome.is_some() { "The End" } else { "As It Stands" }, state(end, campaign.events(), &result)),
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
        tables::score(name, count(end.towns_held(side), "town"), [standing, losses], has_won)
    })
}

/// A map of the situation that these events led to, with the formations in its key.
fn state(situation: &Situation, events: &[CampaignEvent], text: &str) -> Markup {
    let theatre = &situation.theatre;
    let mut then = Situation::opening(theatre.clone());
    let mut battlefields = Vec::new();
    for event in events {
        if let CampaignEvent::Battle { defender, .. } = *event {
            battlefields.push(then.division(defender).cell);
        }
        then.apply(event);
    }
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
    figure(map::theatre(situation, &battlefields, text), markup!("{}", situation.date()), text, key)
}
