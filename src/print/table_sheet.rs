//! All that a player needs to fight a campaign's battle on a real table, and to bring its result back.

use super::{
    badge,
    map::{self, Annotations},
    markup,
    markup::Markup,
    page,
    report::{landmarks, lettered},
    tables,
};
use crate::{
    rules::{
        battle::Battle,
        campaign::{CampaignView, Meeting, Situation},
        ids::UnitId,
        position::{DEPLOYMENT_DEPTH, Position},
        setup::Scenario,
        side::Side,
    },
    words::{capitalised, mission, war},
};

/// If there is a battle to be fought.
pub fn table_sheet(campaign: CampaignView) -> Option<String> {
    let meeting = campaign.contact()?;
    let situation = campaign.situation();
    let battle = Battle::new(campaign.battle_at_hand()?, 0);
    let position = battle.position();
    let scenario = position.scenario();
    let grid = scenario.board.grid;
    let field = format!(
        "{} by {} hexes. {} The troops are shown as they arrive, and may set up otherwise.",
        grid.columns,
        grid.rows,
        war::ground(&situation.theatre, &meeting)
    );
    let body = markup!(
        r#"<main>
<header><h1>{}</h1><p>{}, {}</p></header>
<section>{}{}{}</section>
<section><h2>Terms</h2><ol>{}</ol></section>
<section><h2>Orders of Battle</h2>{}</section>
<section><p class="blanks">Won by <span></span> Fought at <span></span></p>
<p class="note">Fight it by any rules. Then open the campaign, choose On my table, and enter the winner and the losses.</p></section>
</main>"#,
        scenario.title,
        situation.theatre.title,
        scenario.subtitle,
        map::stock(&scenario.board, scenario.landscape),
        lettered(position, markup!("The Field"), &field, landmarks(position), Annotations::default()),
        map::legend_of_the_opening(),
        terms(situation, &meeting, position).iter().map(|term| markup!("<li>{}</li>\n", term)).collect::<Markup>(),
        tables::side_by_side(|side| order_of_battle(scenario, side)),
    );
    let style = Markup::fixed(concat!(include_str!("report.css"), include_str!("table_sheet.css")));
    Some(page(&format!("{}: for the table", scenario.title), style, body))
}

fn terms(situation: &Situation, meeting: &Meeting, position: &Position) -> Vec<String> {
    let scenario = position.scenario();
    let sides = [meeting.attacking_side, meeting.defending_side()];
    let edge = |side| if side == Side::Red { "left" } else { "right" };
    let [attacker, defender] = sides.map(|side| capitalised(position.army_name(side)));
    let setting_up = format!(
        "{attacker} is attacking, and must set up first, within {DEPLOYMENT_DEPTH} hexes of the {} edge. {defender} must then do so on the {}.",
        edge(sides[0]),
        edge(sides[1])
    );
    let tasks = match scenario.mission.is_set() {
        true => sides.map(|side| mission::task(scenario, side)).join(" "),
        false => "Break the enemy, or lead on points: one for each enemy figure, and those of the objective.".into(),
    };
    let winning = format!("{tasks} Night falls after round {}. A draw is the attacker's loss.", scenario.rounds);
    let arrivals = mission::awaited(position).map(|(id, arrival)| mission::arrival(scenario, id, arrival));
    let stake =
        format!("If the attack succeeds: {}", war::consequence(&situation.theatre, meeting, meeting.attacking_side));
    [setting_up, winning].into_iter().chain(arrivals).chain([stake]).collect()
}

fn order_of_battle(scenario: &Scenario, side: Side) -> Markup {
    let row = |id: UnitId| {
        let spec = scenario.unit(id);
        markup!(
            "<tr><th>{} <small>{}</small></th><td class=\"number\">{}</td><td class=\"blank\"></td></tr>\n",
            spec.name,
            tables::kind_of(spec),
            spec.kind.strength
        )
    };
    let formations = scenario.formations_of(side).map(|id| {
        let rows: Markup = scenario.members(id).map(row).collect();
        markup!("<tr class=\"group\"><th colspan=\"3\">{}</th></tr>\n{}", scenario.formation(id).name, rows)
    });
    markup!(
        r#"<div><h3>{}{}</h3><table class="roll">
<thead><tr><th></th><th class="number">figures</th><th class="number">lost</th></tr></thead>
<tbody>{}{}</tbody></table></div>
"#,
        badge(side),
        capitalised(&scenario.armies[side].name),
        scenario.leaders_of(side).map(row).collect::<Markup>(),
        formations.collect::<Markup>()
    )
}
