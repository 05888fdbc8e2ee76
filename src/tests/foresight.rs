//! What the table says of the future, against what the rules then do.

use std::{
    collections::BTreeMap,
    sync::{Mutex, atomic::AtomicU32, atomic::Ordering::Relaxed},
};

use super::{
    generated::{Trial, each, one_of, trials},
    kit::{Game, assert_frequency, hexes, shipped},
    secrecy::change_hands,
};
use crate::{
    ai::{Player, Seats},
    content::Library,
    lab::play_on,
    rules::{
        battle::Battle,
        command::{Command, Order, Question},
        condition::Condition,
        dealer::Generator,
        event::Event,
        ids::UnitId,
        position::{Means, Position, Strike, Tariff},
        sequence::StageKind,
        setup::Drill,
        side::Side,
        threat::Menace,
        view::BattleView,
        viewer::Viewer,
    },
};

fn view(battle: &Battle) -> BattleView<'_> {
    battle.seen_by(Viewer::Side(battle.decision().unwrap().side))
}

/// Shows `look` about one decision in `every`, and counts what it says that it has checked under each ruleset.
fn sample(trials: Vec<Trial>, every: usize, look: impl Fn(&Battle, &mut Generator, &str) -> usize + Sync) -> usize {
    let checked =
        Mutex::new(BTreeMap::from_iter(Library::built_in().rulesets.values().map(|it| (it.ruleset.name.clone(), 0))));
    each(trials, |trial| {
        let mut battle = Battle::new(trial.setup.clone(), trial.seed);
        let mut luck = Generator::new(trial.seed, 77);
        while battle.run_to_decision().is_some() {
            if luck.below(every) == 0 {
                let found = look(&battle, &mut luck, &trial.name);
                *checked.lock().unwrap().get_mut(&trial.setup.ruleset.name).unwrap() += found;
            }
            battle.command(trial.choose(&battle)).unwrap();
        }
    });
    checked.into_inner().unwrap().into_values().min().unwrap()
}

/// The attacks that the rules accept from an acting unit, with the most aim that they allow.
fn accepted(battle: &Battle, unit: UnitId) -> Vec<(Order, Strike)> {
    let position = battle.position();
    let may = |order| battle.check(Command::Order(unit, order)).is_ok();
    let mut attacks = Vec::new();
    for target in position.troops(position.unit(unit).side.enemy()) {
        if let Some(aimed) = [true, false].into_iter().find(|&aimed| may(Order::Fire { target, aimed })) {
            let further = battle.allowance(unit).unwrap().further_actions(aimed);
            attacks.push((Order::Fire { target, aimed }, position.firing(unit, target, further)));
        }
        attacks.extend(may(Order::Charge(target)).then(|| (Order::Charge(target), position.charging(unit, target))));
    }
    attacks
}

/// With the unit acting, and every stage run that comes before its orders.
fn picked(battle: &Battle, unit: UnitId) -> Battle {
    let mut battle = battle.clone();
    battle.way_to(unit).for_each(|command| battle.command(command).unwrap());
    if battle.tests_morale_first(unit) {
        battle.run_stage(StageKind::Activate);
    }
    battle
}

#[test]
fn the_preview_from_a_destination_is_the_odds_once_there() {
    let fewest = sample(trials(3, 30), 3, |battle, luck, name| {
        let unit = one_of(luck, &battle.units_to_act().collect::<Vec<_>>());
        let position = battle.position();
        if battle.tests_morale_first(unit) || position.is_locked(unit) {
            return 0;
        }
        let mut checked = 0;
        for stop in position.stops(unit, battle.allowance(unit).unwrap()) {
            // Where a leader who is overrun flees to is a matter for a die.
            if position.at(stop.cell).leader.is_some_and(|it| position.unit(it).side != position.unit(unit).side) {
                continue;
            }
            let preview = view(battle).preview(unit, stop.cell).unwrap();
            let mut there = picked(battle, unit);
            there.start_reporting();
            there.command(Command::Order(unit, Order::Move { to: stop.cell, facing: None })).unwrap();
            let events = there.take_events();
            // Nobody can foresee what is under a marker.
            if events.iter().any(|event| matches!(event, Event::Reveal { .. } | Event::End(_))) {
                continue;
            }
            let went =
                events.into_iter().find_map(|it| if let Event::Move { path, .. } = it { Some(path) } else { None });
            assert_eq!(went.as_ref(), Some(&preview.path), "{name}");
            assert!(there.allowance(unit).is_none_or(|left| left == preview.left), "{name}");
            let odds =
                |battle: &Battle| accepted(battle, unit).into_iter().map(|(_, strike)| strike).collect::<Vec<_>>();
            let mut real = odds(&there);
            if preview.left.tariff == Tariff::MoveOnly && !reach_its_fire(&mut there, unit, &preview.there) {
                continue;
            } else if preview.left.tariff == Tariff::MoveOnly {
                real.extend(odds(&there));
                real.sort_by_key(|strike| (strike.target, strike.means == Means::Charge));
            }
            assert_eq!(preview.strikes, real, "{name}: {unit:?} to {}", stop.cell);
            checked += real.len();
        }
        checked
    });
    assert!(fewest > 100, "{fewest}");
}

/// Passes until the unit's side picks its targets in this turn. Whether nothing has happened on the way.
fn reach_its_fire(battle: &mut Battle, unit: UnitId, then: &Position) -> bool {
    while let Some(decision) = battle.run_to_decision().filter(|_| battle.position().turn == then.turn) {
        if battle.tariff() == Some(Tariff::FireOnly) && decision.side == then.unit(unit).side {
            return is_undisturbed(battle.position(), then);
        }
        battle.command(Command::End).unwrap();
    }
    false
}

/// Whether nobody has moved, fallen or been shaken.
fn is_undisturbed(now: &Position, then: &Position) -> bool {
    now.locks.len() == then.locks.len()
        && now.scenario().unit_ids().map(|id| (now.unit(id), then.unit(id))).all(|(now, then)| {
            (now.cell, now.strength) == (then.cell, then.strength) && (then.is_in_disorder() || !now.is_in_disorder())
        })
}

#[test]
fn the_chance_of_a_loss_is_how_often_the_attack_costs_its_target_a_figure() {
    const TRIES: u64 = 300;
    let fewest = sample(trials(1, 8), 12, |battle, luck, name| {
        let acting = battle.units_to_act().filter(|&unit| battle.is_acting(unit));
        let attacks: Vec<_> = acting.flat_map(|unit| accepted(battle, unit)).collect();
        let Some((order, strike)) = Some(&attacks).filter(|it| !it.is_empty()).map(|it| one_of(luck, it)) else {
            return 0;
        };
        let position = battle.position();
        // A first hit may drive the target to where it has no room to give ground to a second.
        if position.volleys(strike.unit) > 1 && position.loss_score(strike.target) < 6 {
            return 0;
        }
        let costs_a_figure = |&seed: &u64| {
            let mut trial = battle.with_other_luck(seed);
            trial.command(Command::Order(strike.unit, order)).unwrap();
            trial.fight_alone(strike.unit, strike.target);
            trial.position().unit(strike.target).strength < position.unit(strike.target).strength
        };
        let losses = (0..TRIES).map(|_| luck.bits().into()).filter(costs_a_figure).count() as u64;
        assert_frequency(losses, TRIES, strike.chance.into(), &format!("{name}: {strike:?}"));
        1
    });
    assert!(fewest > 3, "{fewest}");
}

/// Every attack that an acting unit can reach by its own orders, in any order.
fn all_attacks(battle: &Battle, unit: UnitId, depth: u8, found: &mut impl FnMut(Strike)) {
    accepted(battle, unit).into_iter().for_each(|(_, strike)| found(strike));
    let Some(allowance) = battle.allowance(unit).filter(|_| depth > 0 && battle.is_acting(unit)) else { return };
    battle.position().each_legal_order(unit, allowance, |order| {
        let is_a_step = match order {
            Order::Move { .. } => !allowance.moved,
            order => matches!(order, Order::Form(_) | Order::Rally),
        };
        if is_a_step {
            let mut next = battle.clone();
            next.command(Command::Order(unit, order)).unwrap();
            // The threat stops at markers, whose own side may yet move them or spring out.
            if Side::BOTH.into_iter().all(|side| next.position().markers(side).eq(battle.position().markers(side))) {
                all_attacks(&next, unit, depth - 1, found);
            }
        }
    });
}

#[test]
fn every_attack_that_the_enemy_can_make_at_once_lies_in_the_threat_shown() {
    let fewest = sample(trials(3, 30), 6, |battle, luck, name| {
        let side = battle.decision().unwrap().side;
        let shown = view(battle);
        let dangers = shown.dangers_to_army(side);
        let mut next = battle.with_other_luck(luck.bits().into());
        next.command(Command::End).unwrap();
        let is_his_turn = next.run_to_decision().is_some_and(|decision| decision.side != side);
        if !is_his_turn || !is_undisturbed(next.position(), battle.position()) || next.tariff() == Some(Tariff::Defence)
        {
            return 0;
        }
        let mut checked = 0;
        for enemy in next.units_to_act().filter(|&enemy| !next.position().is_locked(enemy)) {
            let mut menace = Menace::default();
            shown.threat_of(battle.position(), enemy).mark(&mut menace);
            let acting = picked(&next, enemy);
            if !is_undisturbed(acting.position(), battle.position()) {
                continue;
            }
            all_attacks(&acting, enemy, 2, &mut |Strike { target, means, .. }| {
                let cells = if means == Means::Fire { &menace.shot } else { &menace.charged };
                assert!(
                    cells.contains(&battle.position().unit(target).cell),
                    "{name}: {enemy:?} on {target:?}, {means:?}"
                );
                let is_listed = dangers.iter().any(|it| (it.unit, it.target, it.means) == (enemy, target, means));
                assert!(is_listed, "{name}: {enemy:?} on {target:?}, {means:?}");
                checked += 1;
            });
        }
        checked
    });
    assert!(fewest > 100, "{fewest}");
}

#[test]
fn neither_changes_with_the_enemys_hand_or_the_cards_and_dice_to_come() {
    let cards_changed = AtomicU32::new(0);
    let foreseen = |battle: &Battle| {
        let view = view(battle);
        let position = view.position();
        let side = view.decision().unwrap().side;
        let mut menace = Menace::default();
        position.troops(side.enemy()).for_each(|enemy| view.threat_of(position, enemy).mark(&mut menace));
        let chances: Vec<f32> = position.troops(side.enemy()).map(|enemy| view.chance_to_act_first(enemy)).collect();
        let unit = view.units_to_act().last().unwrap();
        let stops = position.stops(unit, view.allowance(unit).unwrap());
        let previews: Vec<_> = stops.iter().map(|stop| view.preview(unit, stop.cell)).collect();
        (menace, view.dangers_to_army(side), chances, previews, crate::words::card_count(position))
    };
    let fewest = sample(trials(2, 10), 12, |battle, luck, name| {
        let mut other = battle.with_other_luck(luck.bits().into());
        let unseen: Vec<_> = other.position().packs.iter().flat_map(|pack| pack.unseen.clone()).rev().collect();
        other.luck().turn_cards.stack(unseen);
        cards_changed.fetch_add(change_hands(&mut other, battle.decision().unwrap().side.enemy()) as u32, Relaxed);
        assert!(foreseen(battle) == foreseen(&other), "{name}");
        1
    });
    assert!(fewest > 10 && cards_changed.into_inner() > 20, "{fewest}");
}

/// Whether the enemy's unit may act before the deciding side does again, if that side finishes this activation.
fn acts_first(battle: &Battle, enemy: UnitId, seed: u64) -> Option<bool> {
    let side = battle.decision()?.side;
    let mut battle = battle.with_other_luck(seed);
    battle.command(Command::End).unwrap();
    loop {
        let decision = battle.run_to_decision()?;
        if battle.tariff() != Some(Tariff::FireOnly) {
            let is_on_its_own_card = decision.question == Question::WhoActs || battle.is_acting(enemy);
            if decision.side == side {
                return Some(false);
            } else if is_on_its_own_card && battle.units_to_act().any(|unit| unit == enemy) {
                return Some(true);
            }
        }
        battle.command(Command::End).unwrap();
    }
}

#[test]
fn the_chance_that_he_acts_first_is_how_often_he_may() {
    let regulars = Seats::new(Player::Regular, Player::Regular);
    let rulesets = Library::built_in().rulesets.keys().map(|ruleset| format!("solferino ruleset={ruleset}"));
    let variants = ["solferino ruleset=bundock ownership=suit court-pair=on", "even-match repeats=once-a-round"];
    for options in rulesets.chain(variants.map(String::from)) {
        // Under these, the horse at Solferino bolts into a melee at once.
        let mut battle = Battle::new(shipped(options.strip_suffix("redcoats").map_or(&options, |_| "abu-klea")), 5);
        let mut checked = 0;
        for step in 0..16 {
            play_on(&mut battle, &regulars, 1 + step % 3);
            while battle.run_to_decision().is_some_and(|it| it.question == Question::WhoActs) {
                battle.command(regulars.choose(&battle).unwrap().command).unwrap();
            }
            let position = battle.position();
            let Some(decision) = battle.decision() else { break };
            // A melee would change who is free to act.
            if (battle.acts_in_groups() && !position.locks.is_empty()) || battle.tariff() == Some(Tariff::FireOnly) {
                continue;
            }
            let enemies: Vec<UnitId> = position.troops(decision.side.enemy()).collect();
            let enemy = enemies[step as usize % enemies.len()];
            let firsts: Vec<bool> =
                (0..300).filter_map(|seed| acts_first(&battle, enemy, 1000 * step + seed)).collect();
            let count = firsts.iter().filter(|&&is_first| is_first).count() as u64;
            let chance = view(&battle).chance_to_act_first(enemy);
            assert_frequency(count, firsts.len() as u64, chance.into(), &format!("{options}, step {step}"));
            checked += 1;
        }
        assert!(checked > 3, "{options}: {checked}");
    }
}

#[test]
fn the_threat_is_what_he_will_have_and_not_what_he_has_left() {
    let sketch = hexes().red("infantry", [2, 2]).black("cavalry", [7, 2]).black("infantry", [9, 4]).red("gun", [0, 4]);
    let (mut game, [foot, horse, ..]) = sketch.red("gun", [0, 1]).start::<5>();
    let means = |game: &Game| {
        let dangers = view(&game.battle).dangers_to(game.position(), &[foot]);
        dangers.into_iter().filter(|it| it.unit == horse).map(|it| it.means).collect::<Vec<_>>()
    };
    game.deal_to(Side::Red);
    assert_eq!(means(&game), [Means::Charge]);
    game.afflict(horse, Condition::Tired);
    assert_eq!(means(&game), [], "with one action it cannot get there");
    (0..3).for_each(|_| game.deal_to(Side::Red));
    assert!(game.is(horse, Condition::Tired));
    assert_eq!(means(&game), [Means::Charge], "the round is nearly over, and it will be rested");
}

#[test]
fn a_square_threatens_what_it_could_charge_once_it_has_formed_line() {
    let (mut game, [foot, enemy]) = hexes().red("infantry", [2, 2]).black("infantry", [3, 2]).start();
    game.battle.impose(Event::Form { unit: enemy, formation: Drill::Square });
    game.deal_to(Side::Red);
    let dangers = view(&game.battle).dangers_to(game.position(), &[foot]);
    assert_eq!(dangers.iter().map(|it| it.means).collect::<Vec<_>>(), [Means::Fire, Means::Charge]);
}

#[test]
fn a_column_with_three_actions_threatens_what_it_could_shoot_after_marching_and_forming_line() {
    for (actions, threatens) in [(3, true), (2, false)] {
        let sketch =
            hexes().set("actions", actions).set("fire-column", 3).red("infantry", [2, 2]).black("infantry", [6, 2]);
        let (mut game, [foot, enemy]) = sketch.start();
        game.battle.impose(Event::Form { unit: enemy, formation: Drill::Column });
        game.deal_to(Side::Red);
        let dangers = view(&game.battle).dangers_to(game.position(), &[foot]);
        assert_eq!(dangers.iter().any(|it| it.means == Means::Fire), threatens, "{actions}: {dangers:?}");
    }
}
