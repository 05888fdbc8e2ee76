//! What is on the table: ground, units, leaders and objectives.

use crate::{
    rules::{
        board::{Terrain, Tiling},
        position::Position,
        prose::score,
        setup::{Arm, Drill, Setup, UnitType},
        side::Side,
    },
    words::{Paragraph, Section, capitalised, count, listed, mission, signed},
};

/// The types of troops in the battle. Two of one name that differ only in strength or dress count as one.
pub(super) fn kinds(setup: &Setup) -> Vec<&UnitType> {
    let mut kinds: Vec<&UnitType> = Vec::new();
    for unit in setup.scenario.units.iter().filter(|unit| !unit.is_leader() && unit.kind != UnitType::marker()) {
        if !kinds.iter().any(|kind| is_alike(kind, &unit.kind)) {
            kinds.push(&unit.kind);
        }
    }
    kinds
}

fn is_alike(one: &UnitType, other: &UnitType) -> bool {
    *one == UnitType { strength: one.strength, look: one.look.clone(), ..other.clone() }
}

pub(super) fn has_a_deck(position: &Position, kind: &UnitType) -> bool {
    position.scenario().unit_ids().any(|id| position.spec(id).kind == *kind && position.fires_by_cards(id))
}

pub(super) fn movement(setup: &Setup) -> Section {
    let mut section = Section::new("Movement");
    let numbers = &setup.numbers;
    let board = &setup.scenario.board;
    let on_points = setup.properties().spends_points;
    section.text(if on_points {
        "A cell, a shot or a charge costs 2 points, and turning or changing formation 1. Standing to fire needs 4, and takes them all."
    } else {
        "An action moves a unit, turns it, changes its formation, fires or charges the next cell. A charge straight after a move is free."
    });
    let front = if board.grid.tiling == Tiling::Hex { "three edges" } else { "one edge" };
    section.text(format!("Moving next to an enemy ends movement. A gun moves or fires. A unit's front is {front}."));
    let can_form = |drill| kinds(setup).iter().any(|kind| kind.drills.contains(&drill));
    if can_form(Drill::Column) && numbers.column_bonus > 0 {
        section.term("Column", format!("Goes {} further each activation.", count(numbers.column_bonus, "cell")));
    }
    if can_form(Drill::Square) {
        section.term("Square", "Cannot move or charge, and has no flank.");
    }
    let road = format!("A move wholly on it goes {} further.", count(numbers.road_bonus, "cell"));
    let ends = if on_points { "ends movement" } else { "ends the action's move" };
    let grounds: [(&[Terrain], String); 6] = [
        (if numbers.road_bonus > 0 { &[Terrain::Road, Terrain::Bridge] } else { &[] }, road),
        (&[Terrain::Wood], format!("Gives cover, blocks sight and {ends}.")),
        (&[Terrain::Village], "Gives cover and blocks sight.".into()),
        (&[Terrain::Works], "Give cover.".into()),
        (&[Terrain::Marsh, Terrain::Ford], format!("{}.", capitalised(ends))),
        (&[Terrain::River, Terrain::Impassable], "Cannot be entered.".into()),
    ];
    for (terrains, effect) in grounds {
        let present = terrains.iter().filter(|&&terrain| board.grid.cells().any(|cell| board.terrain(cell) == terrain));
        let names: Vec<_> = present.map(|terrain| terrain.name()).collect();
        if !names.is_empty() {
            section.term(capitalised(&names.join(", ")), effect);
        }
    }
    if board.grid.cells().any(|cell| board.height(cell) > 0) {
        let reach = match numbers.height_range {
            0 => String::new(),
            cells => format!(" Fire from above reaches {} further.", count(cells, "cell")),
        };
        section.term("Height", format!("Climbing {ends}, and a step of two is a cliff.{reach}"));
    }
    section.term("Sight", "Units, and ground higher than both ends, block it. A gun fires over units below it.");
    section
}

pub(super) fn leaders(setup: &Setup) -> Section {
    let mut section = Section::new("Leaders");
    let numbers = &setup.numbers;
    let risk =
        |needs: i8, fate: &str| if needs > 6 { format!("never {fate}") } else { format!("{fate} on {}", score(needs)) };
    section.text(format!(
        "A leader goes with the unit in his cell, or rides alone. When his unit {}, he {}.",
        if numbers.nerve > 0 { "fails its nerve or is destroyed" } else { "is hit" },
        risk(numbers.leader_falls, "falls")
    ));
    section.text(format!(
        "Alone, he cannot be shot. If an enemy enters his cell he is {}; if not taken, he joins the nearest friend. \
         The ablest survivor inherits a lost command.",
        risk(numbers.leader_taken, "taken")
    ));
    section
}

pub(super) fn winning(position: &Position) -> Section {
    let mut section = Section::new("Winning");
    let scenario = position.scenario();
    if scenario.mission.is_set() {
        Side::BOTH.into_iter().for_each(|side| section.text(mission::task(scenario, side)));
    }
    let limits = Side::BOTH.map(|side| {
        format!(
            "{} at {} of {}",
            scenario.armies[side].name,
            position.breaking_losses(side),
            position.starting_strength[side]
        )
    });
    section.text(format!("An army breaks by its losses in figures: {}.", listed(limits, "and")));
    if let [Some(red), Some(black)] = Side::BOTH.map(|side| position.spending_losses(side)) {
        let effect = match scenario.mission.is_set() {
            true => "has −1 to its nerve, but fights on",
            false => "gives way if it ends a round behind on points",
        };
        section.text(format!("Before that it is spent, at {red} and {black}. A spent army {effect}."));
    }
    if let Some(defeat) = position.setup.further_defeat() {
        section.text(defeat);
    }
    if scenario.objectives.iter().any(|objective| !objective.also.is_empty()) {
        section.text("Ground of several cells is taken by entering any of them, once no enemy troops are in the rest.");
    }
    if scenario.mission.otherwise.is_some() {
        section.text(format!("Night falls after {}.", count(scenario.rounds, "round")));
        return section;
    }
    let objectives = scenario.objectives.iter().map(|objective| format!("{} {}", objective.name, objective.points));
    let objectives = match scenario.objectives.is_empty() {
        true => String::new(),
        false => format!(", and the objectives that its troops entered last: {}", listed(objectives, "and")),
    };
    section.text(format!(
        "Otherwise night falls after {}. Each side scores 1 for each figure that the enemy has lost{objectives}.",
        count(scenario.rounds, "round")
    ));
    section
}

pub(super) fn surprises(position: &Position) -> Section {
    let mut section = Section::new("Arrivals and Markers");
    let scenario = position.scenario();
    mission::awaited(position).for_each(|(id, arrival)| section.text(mission::arrival(scenario, id, arrival)));
    if !section.entries.is_empty() {
        section.text("Troops come on as a round begins, at their entry or as near to it as there is room.");
    }
    if scenario.has_markers() {
        section.text(mission::how_markers_attack());
        section.text(mission::how_markers_are_found());
    }
    section
}

pub(super) fn unit_types(position: &Position) -> Section {
    let mut section = Section::new("Units");
    let setup = &*position.setup;
    let on_points = setup.properties().spends_points;
    let row = |kind: &UnitType| {
        let units = || setup.scenario.unit_ids().filter(|&id| is_alike(kind, &position.spec(id).kind));
        let strengths = || units().map(|id| position.spec(id).kind.strength);
        let least = strengths().min().unwrap_or_default();
        let most = strengths().max().unwrap_or_default();
        let range = units().map(|id| position.range(id)).max().unwrap_or(0);
        vec![
            kind.name.clone(),
            if least == most { most.to_string() } else { format!("{least}–{most}") },
            if on_points { format!("D{}", kind.action_die) } else { kind.stride.to_string() },
            if range > 0 { range.to_string() } else { String::new() },
            if kind.melee_bonus != 0 { signed(kind.melee_bonus) } else { String::new() },
        ]
    };
    let kinds = kinds(setup);
    let heads = ["", "figures", if on_points { "points" } else { "move" }, "range", "melee"].map(String::from).to_vec();
    section.entries.push(Paragraph::Table { heads, rows: kinds.iter().copied().map(row).collect() });
    let traits = |kind: &UnitType| {
        let traits = [
            (kind.arm == Arm::Mounted).then(|| "mounted".to_string()),
            (on_points && kind.impetuous).then(|| "may bolt".into()),
            kind.drills.contains(&Drill::Square).then(|| "can form square".into()),
            (kind.volleys > 1 && (!setup.fires_by_factors || has_a_deck(position, kind)))
                .then(|| format!("fires {} shots at once", kind.volleys)),
            kind.ammunition.map(|shots| count(shots, "shot")),
            (kind.arm == Arm::Gun).then(|| "cannot charge".into()),
            (kind.stride == 0).then(|| "never moves".into()),
            kind.keeps_to_roads.then(|| "keeps to the road, and gains no speed by it".into()),
            kind.is_harmless.then(|| "never fights".into()),
            (kind.is_scout && setup.scenario.has_markers()).then(|| "scouts".into()),
        ];
        traits.into_iter().flatten().collect::<Vec<_>>().join(", ")
    };
    let mut groups: Vec<(Vec<&str>, String)> = Vec::new();
    for (name, traits) in kinds.iter().map(|kind| (&*kind.name, traits(kind))).filter(|(_, traits)| !traits.is_empty())
    {
        match groups.iter_mut().find(|(_, shared)| *shared == traits) {
            Some((names, _)) if names.contains(&name) => {}
            Some((names, _)) => names.push(name),
            None => groups.push((vec![name], traits)),
        }
    }
    groups.into_iter().for_each(|(names, traits)| section.term(names.join(", "), capitalised(&traits) + "."));
    section
}

pub(super) fn specials(setup: &Setup) -> Section {
    let mut section = Section::new("Special Cards");
    if !setup.specials.is_empty() {
        section.text("A side plays its leaders' cards during its own orders, at no cost.");
    }
    setup.specials.iter().for_each(|special| section.term(&special.name, &special.text));
    section
}
