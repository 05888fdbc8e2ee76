//! The guns other than `path`, and the options that change any gun.

use super::kit::{
    classic::{both_grids, hexes},
    *,
};
use crate::{
    content::{Document, Library, Source, gun_to_text},
    rules::{
        command::Refusal,
        event::{Cause, Event, Test},
        gun::{Shot, ShotOutcome::*},
        ids::UnitId,
    },
};

fn battery(table: Sketch, gun: &str, range: i8) -> Sketch {
    table.gun(gun).red("gun", [0, 2]).black("infantry", [range, 2])
}

/// The first piece fires on the second. Gives the shot and the events after it.
#[track_caller]
fn shoot(table: &Sketch, codes: &str, dice: &[u8]) -> (Shot, Vec<Event>) {
    let (mut game, [gun, target]) = table.acting();
    let mut events = game.gun_cards(&codes.replace("target", "")).dice(dice).order(gun, fire(target));
    let Event::Shot(shot) = events.remove(0) else { panic!("no shot") };
    assert_eq!(shot.cards, faces(codes));
    (shot, events)
}

fn chance_to_hit(table: &Sketch) -> f64 {
    let (game, [gun, target]) = table.start();
    game.position().shot_odds(gun, game.cell(gun).into(), target).unwrap()[Hit]
}

#[test]
fn damage_by_number_costs_one_up_to_the_six_and_two_above() {
    for (last, sp) in [("2S", 1), ("3S", 1), ("6S", 1), ("7S", 2), ("9S", 2), ("10S", 2)] {
        let (shot, events) = shoot(&battery(hexes(), "path-damage", 2), &format!("5S {last}"), &[]);
        assert_eq!((shot.outcome, events), (Hit, vec![loss(shot.target, sp, Cause::Gun)]));
    }
}

#[test]
fn a_guns_range_is_its_own_or_as_far_as_a_ball_can_get() {
    let ranges = ["path-short", "path-long", "queen-gun", "ten-gun", "bouncing", "dice"];
    assert_eq!(ranges.map(|id| Library::built_in().guns[id].range()), [6, 13, 11, 9, 8, 7]);
    let (game, [gun, target]) = battery(hexes(), "path-short", 7).acting();
    assert_eq!(game.check(gun, fire(target)), Err(Refusal::OutOfRange { distance: 7, range: 6 }));
}

#[test]
fn the_named_rank_and_above_stop_the_shot_but_only_the_joker_bursts() {
    for (gun, stoppers, flier) in [("queen-gun", "QS KS", "JS"), ("ten-gun", "10S JS QS KS", "AS")] {
        let table = battery(hexes(), gun, 2);
        for card in stoppers.split(' ') {
            assert_eq!((shoot(&table, card, &[]).0.outcome, shoot(&table, card, &[]).1), (Short, vec![]));
        }
        assert_eq!(shoot(&table, "joker", &[]).0.outcome, Burst);
        assert_eq!(shoot(&table, &format!("{flier} 8S"), &[]).0.outcome, Hit);
        assert_eq!(shoot(&table, &format!("8S {flier}"), &[]).0.outcome, Miss);
    }
}

#[test]
fn a_full_pack_has_every_suit_and_two_jokers_and_carries_further() {
    let table = battery(hexes(), "queen-gun", 3).set("full-pack", "yes");
    let setup = table.setup();
    let gun = &setup.guns.usual;
    assert_eq!((gun.deck().unwrap().load(Default::default()).cards.len(), gun.range()), (54, 44));
    assert_eq!(shoot(&table, "4H 4D 4C", &[]).0.outcome, Hit);
    assert_eq!(shoot(&table, "4H QD", &[]).0.outcome, Short);
}

#[test]
fn with_the_option_one_deviation_is_wide() {
    assert_eq!(shoot(&battery(hexes(), "path", 2).set("wide-after", 1), "2S 4S", &[]).0.outcome, Wide);
    assert_eq!(shoot(&battery(hexes(), "path", 2), "2S 4S", &[]).0.outcome, Hit);
}

#[test]
fn with_the_option_cover_height_and_a_square_change_the_deck() {
    let open = || battery(hexes(), "path", 1);
    let cases = [
        (open(), 5.0 / 10.0),
        (open().ground('E', &[[1, 2]]), 5.0 / 12.0),
        (open().height(1, &[[0, 2]]), 5.0 / 9.0),
        (open().with("formation = 'square'"), 7.0 / 12.0),
        (open().with("formation = 'square'").height(1, &[[0, 2]]), 7.0 / 11.0),
    ];
    for (table, chance) in cases {
        assert!((chance_to_hit(&table) - 0.5).abs() < 1e-12);
        assert!((chance_to_hit(&table.set("modifiers", "yes")) - chance).abs() < 1e-12, "{chance}");
    }
    let in_cover = battery(hexes(), "path", 2).ground('E', &[[2, 2]]).set("modifiers", "yes");
    assert_eq!(shoot(&in_cover, "3S 3S", &[]).0.outcome, Miss);
}

#[test]
fn with_the_option_small_arms_lay_cards_and_count_as_small_arms() {
    let table = hexes().set("fire", "cards").red("infantry", [0, 2]).black("infantry", [2, 2]);
    let (mut game, [foot, target]) = table.with("formation = 'square'").acting();
    let events = game.gun_cards("3S 4S").order(foot, fire(target));
    assert!(matches!(&events[0], Event::Shot(shot) if shot.gun == "musketry" && shot.outcome == Hit));
    assert_eq!(events[1..], [loss(target, 1, Cause::SmallArms)]);
    assert_eq!((game.position().range(foot), game.position().shots.0), (2, [0, 0]));
}

#[test]
fn each_type_of_gun_can_have_its_own_deck_until_the_player_chooses_one() {
    let table = hexes().types("[types.siege]\nlike = 'gun'\ngun = 'bouncing'");
    let table = table.red("siege", [0, 2]).black("gun", [3, 2]);
    let decks = |table: &Sketch| {
        let (game, guns): (_, [UnitId; 2]) = table.start();
        guns.map(|gun| game.position().gun(gun).unwrap().id.clone())
    };
    assert_eq!(decks(&table), ["bouncing", "path"]);
    assert_eq!(decks(&table.gun("dice")), ["dice", "dice"]);
}

#[test]
fn a_ball_that_reaches_the_target_tile_hits() {
    for table in both_grids() {
        for (range, codes) in [(1, "target"), (4, "flying bouncing flying target")] {
            let (shot, events) = shoot(&battery(table.clone(), "bouncing", range), codes, &[]);
            assert_eq!((shot.outcome, events), (Hit, vec![loss(shot.target, 2, Cause::Gun)]));
        }
    }
}

#[test]
fn a_bounce_costs_one_to_friend_or_foe_and_a_flying_ball_passes_over_them() {
    for table in both_grids() {
        let table = battery(table, "bouncing", 4).red("infantry", [1, 2]).black("infantry", [3, 2]);
        let (_, [_, target, friend, foe]) = table.start();
        let (shot, events) = shoot(&table, "bouncing bouncing bouncing target", &[]);
        assert_eq!(shot.grazed, [friend, foe]);
        assert_eq!(events, [loss(friend, 1, Cause::Gun), loss(foe, 1, Cause::Gun), loss(target, 2, Cause::Gun)]);
        assert_eq!(shoot(&table, "flying bouncing flying target", &[]).1, [loss(target, 2, Cause::Gun)]);
    }
}

#[test]
fn an_explosion_costs_two_where_it_lies_and_ends_the_shot() {
    let table = battery(hexes(), "bouncing", 4).black("infantry", [2, 2]);
    let (_, [_, _, between]) = table.start();
    let (shot, events) = shoot(&table, "flying explosion", &[]);
    assert_eq!((shot.outcome, shot.struck, events), (Short, None, vec![loss(between, 2, Cause::Gun)]));
    assert_eq!(shoot(&table, "flying flying explosion", &[]).1, []);
}

#[test]
fn an_explosion_as_the_first_tile_is_a_misfire_and_one_more_is_drawn_against_the_gun() {
    for (drawn, sp) in [("flying", None), ("bouncing", Some(1)), ("explosion", Some(2))] {
        let (shot, events) = shoot(&battery(hexes(), "bouncing", 4), &format!("explosion {drawn}"), &[]);
        assert_eq!((shot.outcome, events), (Burst, Vec::from_iter(sp.map(|sp| loss(shot.unit, sp, Cause::Burst)))));
    }
    let screened = battery(hexes(), "bouncing", 4).red("infantry", [1, 2]);
    let (shot, events) = shoot(&screened, "explosion flying", &[]);
    assert_eq!(events, [loss(shot.grazed[0], 2, Cause::Gun)]);
}

#[test]
fn units_do_not_block_a_bouncing_ball_but_woods_do_and_cover_saves_from_a_bounce() {
    let refusal = |table: Sketch| {
        let (game, [gun, target]) = table.acting();
        game.check(gun, fire(target)).err()
    };
    assert_eq!(refusal(battery(hexes(), "path", 3).red("infantry", [1, 2])), Some(Refusal::NoSight));
    assert_eq!(refusal(battery(hexes(), "bouncing", 3).ground('W', &[[1, 2]])), Some(Refusal::NoSight));
    let table = battery(hexes(), "bouncing", 3).black("infantry", [1, 2]).ground('E', &[[1, 2]]);
    let (shot, events) = shoot(&table, "bouncing explosion", &[5]);
    assert_eq!(events, [tested(shot.grazed[0], Test::CoverSaves, 5, 5)]);
}

#[test]
fn a_row_has_a_cell_for_each_step_on_any_bearing() {
    for table in both_grids() {
        let grid = battery(table, "bouncing", 3).setup().scenario.board.grid;
        for (from, to) in grid.cells().flat_map(|from| grid.cells().map(move |to| (from, to))) {
            let row: Vec<_> = [from].into_iter().chain(grid.cells_along(from, to)).collect();
            assert_eq!((row.len() - 1, row.last()), (grid.tiling.distance(from, to).into(), Some(&to)));
            assert!(row.windows(2).all(|pair| grid.tiling.distance(pair[0], pair[1]) == 1));
        }
    }
}

#[test]
fn the_dice_gun_needs_more_with_range() {
    for (range, needs) in [(2, 4), (3, 5), (7, 6)] {
        let table = battery(hexes(), "dice", range);
        let (shot, events) = shoot(&table, "", &[needs]);
        assert_eq!((shot.outcome, events), (Hit, vec![loss(shot.target, 2, Cause::Gun)]));
        assert_eq!(shoot(&table, "", &[needs - 1]).0.outcome, Miss);
    }
}

#[test]
fn a_deck_that_could_not_resolve_a_shot_is_refused_with_the_reason() {
    let hit = "{ faces = ['2S', '4S'], damage = 1 }";
    let cases = [
        ("cards = []".into(), "could never hit"),
        ("cards = [{ faces = ['joker'], stops = true }]".into(), "could never hit"),
        (format!("range = 3\ncards = [{hit}]"), "the range is 3, but the deck would run out after 2 cards"),
        (format!("cards = [{hit}]\ncover = {{ remove = ['2S'] }}"), "run out after 1 card against cover"),
        (format!("cards = [{hit}]\nmodifiers = false\nheight = {{ remove = ['2S'] }}"), "from higher ground"),
        (format!("cards = [{hit}]\ncover = {{ add = ['5S'] }}"), "unknown card `5S`"),
        (format!("cards = [{hit}, {{ damage = 1 }}]"), "with `faces` or `tile`"),
        (format!("cards = [{hit}, {{ tile = 'Joker' }}]"), "is a playing card"),
        (format!("cards = [{hit}, {{ tile = 'a very long name' }}]"), "from 1 to 12 letters"),
        (format!("cards = [{hit}, {{ tile = 'a', copies = 499 }}]"), "limit of 500"),
        ("range = 2".into(), "either `cards` or `dice`"),
        ("range = 2\ndice = { needs = [4], damage = 1 }".into(), "a score for each range"),
        ("wide-after = 1\ndice = { needs = [4], damage = 1 }".into(), "only for a gun with `cards`"),
    ];
    for (text, cause) in cases {
        let read = Document::parse(&Source::new("my.toml", &format!("name = 'Mine'\n{text}")));
        let problems = read.err().unwrap_or_else(|| panic!("accepted: {text}")).to_string();
        assert!(problems.contains(cause), "{problems}");
    }
}

#[test]
fn every_gun_is_written_as_text_that_reads_the_same() {
    for (id, gun) in &Library::built_in().guns {
        let read = Document::parse(&Source::new(id, &gun_to_text(gun)));
        assert!(matches!(read, Ok(Document::Gun(read)) if read == *gun), "{id}");
    }
}
