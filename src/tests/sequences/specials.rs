//! What each Special Event and Heroic Leadership card does.

use super::*;
use crate::rules::{
    board::Facing,
    command::{Order, Refusal},
    condition::Condition::*,
    event::{Cause, Test},
    ids::UnitId,
    position::LostTo,
    side::Side::*,
    special::SpecialId,
};

/// Red's chief is two cells from its first unit, and three from black's.
fn field(ruleset: &str) -> Sketch {
    hexes().ruleset(ruleset).chief(Red, 3, [1, 2]).red("infantry", [3, 2]).black("infantry", [4, 2])
}

fn events() -> Sketch {
    field("restless-natives")
}

/// It is red's decision: to pick a unit, or under `redcoats` for its first unit with 4 points.
fn begin<const N: usize>(table: &Sketch) -> (Game, [UnitId; N]) {
    let (mut game, units) = table.start();
    if game.position().setup.ruleset.id == "redcoats" {
        game.dice(&[4]).next("9S AS 10S 2S");
    } else {
        game.next("2H");
    }
    (game, units)
}

/// Gives red's chief the card, and the command that plays it.
fn card(game: &mut Game, name: &str, target: UnitId) -> Command {
    let index = game.position().setup.specials.iter().position(|card| card.name == name).expect(name);
    let leader = game.chief(Red);
    let special = SpecialId(index as u8);
    game.battle.impose(Event::Deal { leader, special: Some(special) });
    Command::Play { leader, special, target }
}

#[track_caller]
fn play(game: &mut Game, name: &str, target: UnitId) -> Vec<Event> {
    let held = game.position().hands.len();
    let command = card(game, name, target);
    let events = game.command(command);
    assert_eq!(game.position().hands.len(), held);
    events[1..].to_vec()
}

fn verdict(game: &Game, name: &str, target: UnitId) -> Result<(), Refusal> {
    let mut game = game.clone();
    let command = card(&mut game, name, target);
    game.battle.check(command)
}

/// The same card of each deck, with red's first unit acting.
fn both_decks(names: [&'static str; 2]) -> [(Game, [UnitId; 2], &'static str); 2] {
    let (mut game, units) = begin(&events());
    let (heroic, same) = begin(&field("redcoats"));
    game.command(Command::Activate(units[0]));
    [(game, units, names[0]), (heroic, same, names[1])]
}

#[test]
fn the_decks_have_just_the_cards_that_are_tested_here() {
    let names = |ruleset| field(ruleset).setup().specials.iter().map(|card| &*card.name).collect::<Vec<_>>().join(", ");
    assert_eq!(
        names("restless-natives"),
        "Forced March, Rally, Marksmen, Cold Steel, Dead Ground, Pack Mules, Ambush, Jammed Gun, Lost Order, Panic, Sharpshooter"
    );
    assert_eq!(
        names("redcoats"),
        "Follow Me!, Close Ranks!, On Your Feet!, Aim Low!, At Them!, Stand Fast!, Bold Front"
    );
}

#[test]
fn forced_march_and_follow_me_add_to_the_activation_in_hand() {
    for ((mut game, [unit, _], name), actions) in both_decks(["Forced March", "Follow Me!"]).into_iter().zip([3, 8]) {
        play(&mut game, name, unit);
        assert_eq!((game.actions(unit), game.is(unit, Hastened)), (actions, false));
    }
}

#[test]
fn forced_march_lost_order_and_jammed_gun_last_for_the_next_activation() {
    let (mut game, [unit, enemy]) = begin(&events());
    play(&mut game, "Forced March", unit);
    play(&mut game, "Lost Order", enemy);
    play(&mut game, "Jammed Gun", enemy);
    game.command(Command::Activate(unit));
    assert_eq!(game.actions(unit), 3);
    for (card, actor, target, actions, shot) in
        [("2S", enemy, unit, 1, Err(Refusal::Jammed)), ("3S", enemy, unit, 2, Ok(())), ("3H", unit, enemy, 2, Ok(()))]
    {
        game.next(card);
        game.command(Command::Activate(actor));
        assert_eq!((game.actions(actor), game.check(actor, fire(target))), (actions, shot), "{card}");
    }
}

#[test]
fn rally_and_on_your_feet_bring_back_up_to_two_figures_and_their_points() {
    for (mut game, [unit, _], name) in both_decks(["Rally", "On Your Feet!"]) {
        game.wound(unit, 3);
        for strength in [7, 8] {
            play(&mut game, name, unit);
            assert_eq!((game.strength(unit), game.position().score(Black)), (strength, 8 - u32::from(strength)));
        }
        assert!(matches!(verdict(&game, name, unit), Err(Refusal::WrongTarget(_))));
    }
}

#[test]
fn marksmen_and_aim_low_add_two_to_one_volley_or_double_the_factors() {
    for (mut game, [unit, enemy], name) in both_decks(["Marksmen", "Aim Low!"]) {
        play(&mut game, name, unit);
        assert_eq!(game.position().fire_factors(unit, [3, 2].into(), enemy, 0).total(), 48);
        assert_eq!(game.dice(&[1]).order(unit, fire(enemy)), [volley(unit, enemy, 1, 3), became(unit, Sighted, false)]);
    }
}

#[test]
fn cold_steel_and_at_them_add_two_to_one_round_of_melee() {
    for (mut game, [unit, enemy], name) in both_decks(["Cold Steel", "At Them!"]) {
        play(&mut game, name, unit);
        game.battle.command(Command::Order(unit, Order::Charge(enemy))).unwrap();
        let first_round = game.dice(&[1; 8]).idle().into_iter().skip_while(|event| !is_melee(event)).take(2);
        assert_eq!(Vec::from_iter(first_round), [melee(unit, enemy, [(1, 2), (1, 4)]), became(unit, Furious, false)]);
    }
}

#[test]
fn dead_ground_and_stand_fast_give_cover_until_the_unit_moves() {
    for (mut game, [unit, enemy], name) in both_decks(["Dead Ground", "Stand Fast!"]) {
        let needs = |game: &Game| {
            let [charge, _] = game.position().melee_throws(enemy, [4, 2].into(), unit, true);
            (game.position().fire_throw(enemy, unit, 0).needs(), charge.needs())
        };
        play(&mut game, name, unit);
        assert_eq!(needs(&game), (6, 5));
        game.order(unit, Order::Move { to: [2, 2].into(), facing: Some(Facing::East) });
        assert_eq!(needs(&game), (5, 4));
    }
}

#[test]
fn pack_mules_bring_up_to_four_rounds() {
    for (left, after) in [(0, 4), (8, 10)] {
        let (mut game, [_, _, gun]) = begin(&events().red("gun", [0, 0]));
        game.battle.impose(Event::Resupply { unit: gun, ammunition: left });
        play(&mut game, "Pack Mules", gun);
        assert_eq!(game.position().unit(gun).ammunition, Some(after));
    }
}

#[test]
fn ambush_costs_a_figure_within_three_cells_of_troops() {
    let (mut game, [_, _, near, far]) = begin(&events().classic().black("gun", [6, 2]).black("gun", [7, 2]));
    assert_eq!(verdict(&game, "Ambush", far), Err(Refusal::FarFromTroops(3)));
    assert_eq!(play(&mut game, "Ambush", near), [loss(near, 1, Cause::SmallArms)]);
    game.battle.impose(volley(far, near, 6, 4));
    game.battle.impose(loss(far, 2, Cause::SmallArms));
    let losses = game.position().losses[game.position().unit(near).side];
    assert_eq!([LostTo::SpecialCards, LostTo::Arms(Cause::SmallArms)].map(|cause| losses.to(cause).0), [1, 2]);
}

#[test]
fn panic_drives_a_unit_back_and_bold_front_disorganises_it_too() {
    let (mut game, [_, enemy]) = begin(&events());
    assert_eq!(play(&mut game, "Panic", enemy), [fell_back(enemy, [5, 2])]);
    let (game, [_, enemy]) = begin(&field("redcoats"));
    assert_eq!(verdict(&game, "Bold Front", enemy), Err(Refusal::FarFromLeader(2)));
    let (mut game, [_, enemy]) = begin(&field("redcoats").chief(Red, 3, [2, 2]));
    assert_eq!(play(&mut game, "Bold Front", enemy), [fell_back(enemy, [5, 2]), became(enemy, Disorganised, true)]);
}

#[test]
fn panic_needs_room_to_fall_back_from_the_opponent_in_melee_whoever_else_is_as_near() {
    for (walls, has_room) in [([[3, 1], [3, 3]], false), ([[4, 1], [4, 3]], true)] {
        let (mut game, [_, enemy, charger]) = begin(&events().red("cavalry", [5, 2]).ground('X', &walls));
        game.battle.impose(Event::Charge { unit: charger, target: enemy });
        assert_eq!(verdict(&game, "Panic", enemy).is_ok(), has_room);
        if has_room {
            assert!(matches!(play(&mut game, "Panic", enemy)[..], [Event::FallBack { .. }]));
        }
    }
}

#[test]
fn sharpshooter_fells_a_leader_on_five() {
    for (score, strength) in [(4, 1), (5, 0)] {
        let (mut game, []) = begin(&events().chief(Black, 3, [6, 2]));
        let leader = game.chief(Black);
        let command = card(&mut game, "Sharpshooter", leader);
        assert_has(&game.dice(&[score]).command(command), tested(leader, Test::LeaderFalls, score, 5));
        assert_eq!((game.strength(leader), game.position().chiefs[Black].is_some()), (strength, strength == 1));
    }
}

#[test]
fn close_ranks_recovers_a_unit_but_not_its_card_unless_freed_units_act() {
    for (table, acts) in [(field("redcoats"), false), (field("redcoats").set("freed-units", "acts"), true)] {
        let (mut game, [_, _, gun]) = table.red("gun", [0, 2]).start();
        game.dice(&[4]).next("9S AS 2S 10S 3S");
        game.battle.impose(became(gun, Disorganised, true));
        assert_eq!(play(&mut game, "Close Ranks!", gun), [became(gun, Disorganised, false)]);
        let order = game.position().order_of_cards();
        assert_eq!(order.iter().position(|&unit| unit == gun), acts.then_some(0));
    }
}

#[test]
fn a_card_must_be_held_by_the_side_deciding_and_suit_its_target() {
    let (mut game, [unit, enemy, horse, gun]) = begin(&events().red("cavalry", [0, 0]).red("gun", [0, 4]));
    let wrong = [
        ("Forced March", enemy),
        ("Forced March", game.chief(Red)),
        ("Lost Order", unit),
        ("Marksmen", horse),
        ("Marksmen", gun),
        ("Dead Ground", horse),
        ("Pack Mules", gun),
        ("Pack Mules", unit),
        ("Sharpshooter", enemy),
    ];
    for (name, target) in wrong {
        assert!(matches!(verdict(&game, name, target), Err(Refusal::WrongTarget(_))), "{name}");
    }
    let unheld = Command::Play { leader: game.chief(Red), special: SpecialId(200), target: unit };
    assert_eq!(game.battle.check(unheld), Err(Refusal::NotHeld));
    let command = card(&mut game, "Cold Steel", unit);
    game.next("2S");
    assert_eq!(game.battle.check(command), Err(Refusal::NotYours));
}

#[test]
fn cards_are_dealt_evenly_from_all_that_nobody_holds() {
    let (mut game, [unit]) = field("redcoats").start();
    for _ in 0..2 {
        card(&mut game, "Bold Front", unit);
    }
    let mut dealt = [0; 7];
    for seed in 0..4000 {
        let mut game = game.with_luck(seed);
        game.next("2S 3S KS 4S");
        dealt[usize::from(game.position().hand(game.chief(Black)).next().unwrap().0)] += 1;
    }
    for (count, copies) in dealt.into_iter().zip([4, 4, 3, 3, 4, 3, 0]) {
        assert_frequency(count, 4000, f64::from(copies) / 21.0, "a heroic card");
    }
}
