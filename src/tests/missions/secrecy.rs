//! Swapping hidden troops with dummies changes nothing that the other side sees or does, until one is turned over.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use crate::{
    ai::{Brief, Effort, Player},
    print,
    rules::{
        battle::Battle,
        command::{Command, Order},
        dealer::Generator,
        event::Event,
        ids::UnitId,
        record::Record,
        setup::{Guise, Quality, Setup},
        side::Side,
        strength::Sp,
        threat::Menace,
        view::{BattleView, Witness},
        viewer::Viewer,
    },
    tests::{
        generated::{Trial, each, missions},
        kit::{assert_frequency, hexes},
    },
    words::{self, stakes},
};

/// The same battle with the side's hidden troops under other markers and, if `recast`, of other kinds.
fn swapped(setup: &Setup, side: Side, recast: bool) -> Arc<Setup> {
    let mut other = setup.clone();
    let scenario = &mut other.scenario;
    for formation in setup.scenario.formations_of(side) {
        let posting = &setup.scenario.formation(formation).posting;
        let Guise::Hidden(markers) = posting.guise else { continue };
        let cell = |id| setup.scenario.unit(id).cell;
        let is_spoken_for = |at| {
            let mut others = setup.scenario.formations_of(side).filter(|&it| it != formation);
            others.any(|it| {
                scenario.members(it).any(|id| scenario.unit(id).cell == at)
                    || scenario.formation(it).posting.places.contains(&at)
            })
        };
        let members: Vec<UnitId> = setup.scenario.members(formation).collect();
        let spare = setup
            .scenario
            .members(markers)
            .map(cell)
            .filter(|&at| !is_spoken_for(at) && members.iter().all(|&id| cell(id) != at));
        // Where the lot deals them, turning the list round is enough to give it other cells.
        let mut cells: Vec<_> = members.iter().map(|&id| cell(id)).collect();
        cells.extend(if posting.places.is_empty() { spare.collect() } else { posting.places.clone() });
        cells.rotate_right(1);
        for (&id, &at) in members.iter().zip(&cells) {
            let unit = &mut scenario.units[id.index()];
            unit.cell = if posting.arrival.is_some() { unit.cell } else { at };
            if recast {
                unit.name = "Others".into();
                unit.quality = Quality::Elite;
                unit.kind.name = "Giants".into();
                unit.kind.strength += Sp(5);
                unit.kind.melee_bonus = 3;
            }
        }
        if !posting.places.is_empty() {
            scenario.formations[usize::from(formation.0)].posting.places = cells[members.len()..].to_vec();
        }
    }
    Arc::new(other)
}

/// All that a screen can show of a view, whether or not it is asked for.
fn all_that_is_shown(view: &BattleView, side: Side, luck: &mut Generator) -> Vec<String> {
    let position = view.position();
    let everybody = || position.scenario().unit_ids();
    let mut shown = vec![
        format!("{:?}", (view.decision(), view.caption(), view.legal_commands(), position.starting_strength)),
        format!(
            "{:?}",
            everybody()
                .map(|id| (position.unit(id), position.troops_under(id), position.directive(id)))
                .collect::<Vec<_>>()
        ),
        format!(
            "{:?}",
            (stakes::the_lead(position), stakes::endings(position), Side::BOTH.map(|it| stakes::task(position, it)))
        ),
        format!("{:?}", (words::card_count(position), view.dangers_to_army(side))),
    ];
    let enemies: Vec<UnitId> = position.army(side.enemy()).collect();
    let enemy = enemies[luck.below(enemies.len())];
    let mut menace = Menace::default();
    view.threat_of(position, enemy).mark(&mut menace);
    shown.push(format!("{:?}", (menace, view.threat_of(position, enemy).furthest(), view.chance_to_act_first(enemy))));

    let units: Vec<UnitId> = view.units_to_act().collect();
    let Some(&unit) = units.get(luck.below(units.len())) else { return shown };
    let allowance = view.allowance(unit).unwrap();
    let attacks = everybody().flat_map(|target| [Order::Fire { target, aimed: false }, Order::Charge(target)]);
    let orders = position.board().grid.cells().map(|to| Order::Move { to, facing: None }).chain(attacks);
    shown.push(format!("{:?}", orders.map(|order| position.check_order(unit, allowance, order)).collect::<Vec<_>>()));
    let previews = position.stops(unit, allowance).into_iter().take(6).filter_map(|stop| view.preview(unit, stop.cell));
    shown.push(format!(
        "{:?}",
        (position.strikes(unit, allowance), previews.map(|it| (it.path, it.strikes)).collect::<Vec<_>>())
    ));
    shown
}

/// Plays both until a marker of the hider's is turned over, and counts the other side's decisions that were compared.
fn compare(trial: &Trial, hider: Side, recast: bool) -> usize {
    let name = &trial.name;
    let seeker = Viewer::Side(hider.enemy());
    let hasty = Brief { effort: Effort(20), ..Brief::PLAIN };
    let mut records =
        [trial.setup.clone(), swapped(&trial.setup, hider, recast)].map(|setup| Record::new(setup, trial.seed));
    let mut witnessed = records.each_ref().map(|record| (Witness::new(record.opening(), seeker), Vec::new()));
    let is_a_reveal = |event: &Event| match *event {
        Event::Reveal { marker, .. } => trial.setup.scenario.unit(marker).side == hider,
        // How much an army can bear does say how strong it was.
        Event::Spent { .. } | Event::End(_) => recast,
        _ => false,
    };
    let mut compared = 0;
    for step in 0..60 {
        let decisions = records.each_mut().map(|record| record.with_battle(Battle::run_to_decision));
        for ((witness, seen), record) in witnessed.iter_mut().zip(&records) {
            seen.extend(witness.follow(record.events()).into_iter().map(|it| it.event().clone()));
        }
        let [ours, theirs] = witnessed.each_ref().map(|(_, seen)| seen);
        let until = [ours, theirs].map(|seen| seen.iter().position(is_a_reveal));
        let shared = until.iter().flatten().min().copied().filter(|_| recast);
        let [ours, theirs] =
            [(ours, until[0]), (theirs, until[1])].map(|(seen, until)| &seen[..shared.or(until).unwrap_or(seen.len())]);
        assert_eq!(ours.iter().zip(theirs).find(|(ours, theirs)| ours != theirs), None, "{name}");
        assert_eq!(ours.len(), theirs.len(), "{name}");
        let (Some(decision), [None, None]) = (decisions[0], until) else { break };

        let views = records.each_ref().map(|record| record.battle().seen_by(seeker));
        if decision.side != hider {
            compared += 1;
            let [ours, theirs] =
                views.each_ref().map(|view| all_that_is_shown(view, decision.side, &mut Generator::new(step, 0)));
            assert_eq!(ours, theirs, "{name}");
            for player in [Player::Random, Player::Regular, Player::Veteran] {
                let hint = |view: &BattleView| {
                    player.consider(view, hasty).map(|choice| (choice, words::advice(choice, view.position())))
                };
                assert_eq!(hint(&views[0]), hint(&views[1]), "{name}, {player:?}");
            }
        }
        if step == 8 {
            let [ours, theirs] = records.each_ref().map(|record| print::battle_report(&record.told_to(seeker)));
            assert!(ours == theirs, "{name}: the reports differ");
            assert_eq!(
                words::topics(&views[0].position().known_setup()),
                words::topics(&views[1].position().known_setup()),
                "{name}"
            );
        }
        // The hider's own play must give nothing away either, unless his markers have different orders or pace.
        let commands = records.each_ref().map(|record| trial.choose(record.battle()));
        if commands.iter().any(|command| matches!(command, Command::TurnOver(_))) {
            break;
        }
        if markers_are_alike(&records[0], hider) && !recast {
            assert_eq!(commands[0], commands[1], "{name}");
        }
        if records.iter_mut().any(|record| record.command(commands[0]).is_err()) {
            assert!(decision.side == hider && !markers_are_alike(&records[0], hider), "{name}");
            break;
        }
    }
    compared
}

fn markers_are_alike(record: &Record, side: Side) -> bool {
    let position = record.battle().position();
    let markers = || position.scenario().units_of(side).filter(|&id| position.scenario().is_marker(id));
    markers().all(|id| {
        !position.is_fixed(id) && position.directive(id) == markers().next().and_then(|first| position.directive(first))
    })
}

#[test]
fn nothing_that_a_side_sees_or_does_depends_on_what_is_under_the_enemys_markers() {
    let compared = AtomicUsize::new(0);
    let moved = AtomicUsize::new(0);
    each(missions(12, 60), |trial| {
        for hider in Side::BOTH {
            let setups = [trial.setup.clone(), swapped(&trial.setup, hider, false)];
            let [ours, theirs] = setups.map(|setup| Battle::reporting(setup, trial.seed).take_events());
            moved.fetch_add(usize::from(ours != theirs), Ordering::Relaxed);
            if trial.setup.scenario.regiments(hider).any(|id| trial.setup.scenario.guise(id) != Guise::Open) {
                compared.fetch_add(compare(trial, hider, false) + compare(trial, hider, true), Ordering::Relaxed);
            }
        }
    });
    let [compared, moved] = [compared, moved].map(AtomicUsize::into_inner);
    println!("{compared} decisions, in {moved} battles with troops under other markers");
    assert!(compared >= 1500 && moved >= 150, "{compared}, {moved}");
}

#[test]
fn orders_are_drawn_by_lot_and_told_only_to_their_own_side() {
    let table =
        hexes().red("infantry", [0, 2]).black("infantry", [9, 2]).posted("orders = ['hold', 'attack', 'attack']");
    let (_, [_, black]) = table.start();
    let setup = table.setup();
    let mut holding = 0;
    for seed in 0..300 {
        let record = Record::new(setup.clone(), seed);
        let is_told =
            |side| record.told_to(Viewer::Side(side)).events.iter().any(|event| matches!(event, Event::Orders { .. }));
        let directive = |side| record.battle().seen_by(Viewer::Side(side)).position().directive(black);
        assert_eq!((Side::BOTH.map(is_told), directive(Side::Red)), ([false, true], None));
        holding += u64::from(directive(Side::Black).unwrap().name() == "hold");
    }
    assert_frequency(holding, 300, 1.0 / 3.0, "orders to hold");
}
