use bevy::prelude::*;

use super::*;
use crate::{
    app::table::{
        Allegiance, At, CardFace, CommandedBy, DrawnUp, Faces, Holds, Leader, Piece, Pile, StageRan, StageSet, Strength,
    },
    content::Start,
    lab::Batch,
    rules::{
        cards::{Card, Pack},
        event::Event,
        sequence::StageKind,
    },
    tests::kit::sorted,
};

fn as_sim_plays_it(battle: &str, ruleset: &str, seed: u64) -> Record {
    let seats = Seats::new(Player::Regular, Player::Regular);
    Batch::new(Start::Fresh(setup(battle, ruleset)), seats, seed).record(0).0
}

fn assert_entities_agree(app: &App, table: Entity) {
    let world = app.world();
    let position = game(app, table).battle().position();
    assert_eq!(world.get::<Playback>(table).unwrap().shown(), position);
    let children = || world.get::<Children>(table).unwrap().iter().map(|child| world.entity(child));

    let mut on_table = Vec::new();
    for piece in children().filter(|child| child.contains::<Piece>()) {
        let id = piece.get::<Piece>().unwrap().0;
        let unit = position.unit(id);
        let state = piece.components::<(&Allegiance, &At, &Faces, &DrawnUp, &Strength)>();
        assert_eq!(
            state,
            (
                &Allegiance(unit.side),
                &At(unit.cell),
                &Faces(unit.facing),
                &DrawnUp(unit.drill),
                &Strength(unit.strength)
            )
        );
        assert_eq!(piece.contains::<Leader>(), position.spec(id).is_leader());
        assert_eq!(piece.get::<CommandedBy>().map(|by| world.get::<Piece>(by.0).unwrap().0), unit.commander);
        on_table.push(id);
    }
    on_table.sort();
    assert_eq!(on_table, position.scenario().unit_ids().filter(|&id| position.unit(id).is_alive()).collect::<Vec<_>>());

    let mut cards: Vec<Card> = Vec::new();
    for (pile, holds) in children().filter_map(|child| child.get::<Pile>().zip(child.get::<Holds>())) {
        for entity in holds.iter() {
            let &CardFace::Turn(card) = world.get(entity).unwrap() else { continue };
            match *pile {
                Pile::Stock(pack) => assert!(position.pack(pack).unwrap().unseen.contains(&card)),
                Pile::Discards(pack) => assert!(position.pack(pack).unwrap().turned.contains(&card)),
                Pile::Showing => assert_eq!(position.card.unwrap().1, card),
                Pile::Cut(side) => assert_eq!(position.cut.unwrap().cards[side], card),
                Pile::Dealt(unit) => assert_eq!(position.unit(unit).card, Some(card)),
                other => panic!("{card} lies in {other:?} on a table at rest"),
            }
            cards.push(card);
        }
    }
    assert_eq!(sorted(cards), sorted(position.packs.iter().flat_map(Pack::cards).collect()));
}

#[test]
fn through_a_whole_battle_the_entities_agree_with_the_rules_and_the_events_are_those_of_sim() {
    for ruleset in Library::built_in().rulesets.keys() {
        let mut app = app();
        let table = spawn(&mut app, computer_game("even-match", ruleset, 7), INSTANT);
        let mut checks = 0;
        run_until(&mut app, |app| {
            if playback(app, table).is_caught_up() {
                assert_entities_agree(app, table);
                checks += 1;
            }
            is_over(app, table)
        });
        assert!(checks > 30, "{ruleset} was checked {checks} times");
        assert_eq!(game(&app, table).events(), as_sim_plays_it("even-match", ruleset, 7).events(), "{ruleset}");
    }
}

fn stages_run(app: &mut App) -> Vec<StageRan> {
    app.world_mut().resource_mut::<Messages<StageRan>>().drain().collect()
}

#[test]
fn the_stage_systems_fire_in_the_order_of_the_commanders_pack() {
    use StageKind::*;
    let mut app = app();
    let table = spawn(&mut app, computer_game("even-match", "commanders-pack", 3), INSTANT);
    let mut fired = Vec::new();
    run_until(&mut app, |app| {
        fired.extend(stages_run(app).into_iter().map(|ran| ran.kind));
        is_over(app, table)
    });
    assert_eq!(fired[..3], [Draw, Activate, Orders]);
    assert!(fired.contains(&Combat));
    for pair in fired.windows(2) {
        let may_follow: &[StageKind] = match pair[0] {
            Draw => &[Activate],
            Activate => &[Orders, Combat, End],
            Orders => &[Orders, Combat, End],
            // A unit that is locked with two enemies fights a round with each.
            Combat => &[Combat, Orders],
            End => &[Draw],
        };
        assert!(may_follow.contains(&pair[1]), "{pair:?}");
    }
    let cards = game(&app, table).events().iter().filter(|event| matches!(event, Event::Card { .. })).count();
    assert_eq!(fired.iter().filter(|&&kind| kind == Draw).count(), cards);
}

#[derive(Resource)]
struct MayDraw;

#[test]
fn no_card_is_drawn_while_the_draw_set_is_switched_off() {
    for ruleset in Library::built_in().rulesets.keys() {
        let mut app = app();
        app.configure_sets(Update, StageSet(StageKind::Draw).run_if(resource_exists::<MayDraw>));
        let table = spawn(&mut app, computer_game("even-match", ruleset, 1), INSTANT);
        // Where there are no cards, the toss takes their place.
        let has_cards = !game(&app, table).battle().position().packs.is_empty();
        let shows_cards = |event: &&Event| match has_cards {
            true => matches!(event, Event::Card { .. } | Event::Cut(_)),
            false => matches!(event, Event::Toss { .. }),
        };
        let cards = |app: &App| game(app, table).events().iter().filter(shows_cards).count();
        let before = cards(&app);
        run_until(&mut app, |app| game(app, table).battle().stage() == Some(StageKind::Draw));
        (0..200).for_each(|_| app.update());
        assert_eq!(cards(&app), before, "{ruleset}");

        app.insert_resource(MayDraw).update();
        assert!(cards(&app) > before, "{ruleset}");
    }
}

#[test]
fn two_tables_play_their_own_battles_in_one_app() {
    let mut app = app();
    let battles = [("even-match", 11), ("malvern-hill", 12)];
    let tables = battles.map(|(battle, seed)| spawn(&mut app, computer_game(battle, "commanders-pack", seed), INSTANT));
    let mut frames_with_both = 0;
    run_until(&mut app, |app| {
        let ran = stages_run(app);
        frames_with_both += usize::from(tables.iter().all(|&table| ran.iter().any(|ran| ran.table == table)));
        tables.iter().all(|&table| is_over(app, table))
    });
    assert!(frames_with_both > 0);
    for (table, (battle, seed)) in tables.into_iter().zip(battles) {
        assert_entities_agree(&app, table);
        assert_eq!(game(&app, table).events(), as_sim_plays_it(battle, "commanders-pack", seed).events());
    }
}

#[test]
fn a_table_takes_all_its_entities_with_it() {
    let mut app = app();
    let table = spawn(&mut app, computer_game("even-match", "commanders-pack", 1), INSTANT);
    run_until(&mut app, |app| game(app, table).battle().position().turn == 3);
    let mut owned = app.world_mut().query_filtered::<(), Or<(With<Piece>, With<CardFace>, With<Pile>)>>();
    assert!(owned.iter(app.world()).count() > 46);
    app.world_mut().despawn(table);
    assert_eq!(owned.iter(app.world()).count(), 0);
}
