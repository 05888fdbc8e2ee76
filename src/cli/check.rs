use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::Failure;
use crate::{
    content::{Choices, Document, Library, Problems, programme, read_document, warnings_behind},
    rules::{
        board::Tiling,
        campaign::{Campaign, Theatre},
        gun::{Circumstances, Gun, ShotOutcome},
        position::Position,
        setup::{Ruleset, Setup},
        side::Side,
    },
    words,
};

/// Neither a bad file nor a reader who has gone keeps the others from being checked.
pub fn run(files: &[PathBuf], out: &mut impl Write) -> Result<(), Failure> {
    let mut problems = Vec::new();
    let mut written = Ok(());
    for path in files {
        match summarise(path) {
            Ok(lines) => written = written.and_then(|()| writeln!(out, "{}: {}", path.display(), lines.join("\n  "))),
            Err(found) => problems.extend(found.0),
        }
    }
    if problems.is_empty() { Ok(written?) } else { Err(Problems(problems).into()) }
}

fn summarise(path: &Path) -> Result<Vec<String>, Problems> {
    let library = Library::built_in();
    let in_this_file = |problems: Problems| Problems::one(path.display(), problems.to_string());
    let document = read_document(&programme::file_at(path))?;
    // A programme's problems name their own lines.
    let names_lines = matches!(document, Document::Programme(_));
    let document = library.with_all_it_names(document).map_err(|it| if names_lines { it } else { in_this_file(it) })?;
    let mut lines = match document {
        Document::Programme(programme) => {
            let heading = format!("programme \"{}\", {}", programme.title, words::count(programme.stops.len(), "stop"));
            let stops = programme
                .stops
                .iter()
                .zip(1..)
                .map(|(stop, at)| format!("{at}. {}: {}", stop.show.name(), stop.heading(library)));
            [heading].into_iter().chain(stops).collect()
        }
        Document::Scenario(file) => {
            // It may state options for any sequence.
            for id in library.rulesets.keys() {
                let choices = Choices { ruleset: Some(id.clone()), ..Choices::default() };
                library
                    .set_up(&file, &choices)
                    .map_err(|it| Problems::one(path.display(), format!("under {id}, {it}")))?;
            }
            battle("scenario", &*library.set_up(&file, &Choices::default()).map_err(in_this_file)?)
        }
        Document::Ruleset(file) => ruleset(&file.ruleset, &library.gun(&file.gun).map_err(in_this_file)?),
        Document::Campaign(file) => {
            let (theatre, rules) = library.set_up_campaign(&file, &Choices::default()).map_err(in_this_file)?;
            let warnings = Campaign::new(theatre.clone(), rules, 0).warnings();
            let warnings = warnings.iter().map(|warning| format!("warning: {warning}"));
            campaign("campaign", &theatre).into_iter().chain(warnings).collect()
        }
        Document::CampaignSave(save) => {
            let situation = save.campaign.situation();
            let place = if save.campaign.battle().is_some() { ", in a battle" } else { "" };
            let mut lines = campaign("save of", &situation.theatre);
            lines.push(words::campaign_outcome(situation).unwrap_or_else(|| format!("on {}{place}", situation.date())));
            lines
        }
        Document::Gun(deck) => gun(&deck),
        Document::Save(save) => {
            let position = save.record.battle().position();
            let mut lines = battle("save of", &position.setup);
            lines.push(words::outcome(position).unwrap_or_else(|| format!("in round {}", position.turn)));
            lines
        }
    };
    lines.extend(warnings_behind(path.to_str()).iter().map(|warning| format!("warning: {warning}")));
    Ok(lines)
}

fn battle(kind: &str, setup: &Setup) -> Vec<String> {
    let scenario = &setup.scenario;
    let grid = setup.scenario.board.grid;
    let cells = if grid.tiling == Tiling::Hex { "hexes" } else { "squares" };
    let mut lines = vec![
        format!("{kind} \"{}\"", scenario.title),
        format!(
            "{}×{} {cells}, {} rounds, ruleset {}, gun {}",
            grid.columns, grid.rows, scenario.rounds, setup.ruleset.id, setup.guns.usual.id
        ),
    ];
    for side in Side::BOTH {
        lines.push(format!(
            "{}: {}, {} in {}, {}, {} SP",
            side.colour(),
            scenario.armies[side].name,
            words::count(scenario.regiments(side).count(), "unit"),
            words::count(scenario.formations_of(side).count(), "formation"),
            words::count(scenario.leaders_of(side).count(), "leader"),
            scenario.strength(side),
        ));
    }
    let objectives = scenario.objectives.iter();
    lines.extend(
        objectives
            .map(|goal| format!("objective: {} at {}, {}", goal.name, goal.cell, words::count(goal.points, "point"))),
    );
    let opening = Position::opening(Arc::new(setup.clone()));
    for side in Side::BOTH {
        lines.extend(scenario.mission.is_set().then(|| format!("mission: {}", words::mission::task(scenario, side))));
        lines.extend(
            words::mission::intelligence(&opening, side).iter().map(|line| format!("{}: {line}", side.colour())),
        );
    }
    lines.extend(setup.warnings().iter().map(|warning| format!("warning: {warning}")));
    lines
}

fn campaign(kind: &str, theatre: &Theatre) -> Vec<String> {
    let Theatre { title, start, turns, .. } = theatre;
    let size = format!("{}×{} squares", theatre.map.grid.columns, theatre.map.grid.rows);
    let span = format!("{} from {start} {}", words::count(turns, "turn"), start.year_name());
    let nation = |side: Side| {
        let nation = &theatre.nations[side];
        let formations = theatre.divisions.iter().filter(|division| division.side == side).count();
        format!(
            "{}: {}, {}, {} SP, capital at {}",
            side.colour(),
            nation.name,
            words::count(formations, "formation"),
            theatre.strength(side),
            nation.capital
        )
    };
    let heading =
        [format!("{kind} \"{title}\""), format!("{size}, {}, {span}", words::count(theatre.towns.len(), "town"))];
    heading.into_iter().chain(Side::BOTH.map(nation)).collect()
}

fn ruleset(ruleset: &Ruleset, gun: &Gun) -> Vec<String> {
    let heading =
        [format!("ruleset \"{}\"", ruleset.name), format!("sequence {}, gun {}", ruleset.sequence.name(), gun.id)];
    let changed =
        ruleset.sequence.all_options().filter(|spec| ruleset.options.get(spec) != ruleset.options.usual(spec));
    let changed = changed.map(|spec| format!("{} = {}", spec.key, ruleset.options.get(spec)));
    heading.into_iter().chain(ruleset.recipe.iter().flat_map(|recipe| recipe.in_brief())).chain(changed).collect()
}

fn gun(gun: &Gun) -> Vec<String> {
    let hits = (1..=gun.range()).map(|range| words::percent(gun.odds(Circumstances::NONE, range)[ShotOutcome::Hit]));
    let cards = gun.deck().map(|deck| words::count(deck.cards_for(Circumstances::NONE).len(), "card"));
    vec![
        format!("gun \"{}\"", gun.name),
        format!("{}, range {}", cards.as_deref().unwrap_or("one die"), gun.range()),
        format!("hits at each range: {}", hits.collect::<Vec<_>>().join(", ")),
    ]
}
