//! The computer thinks ahead of the table, and plays the same game for it.

use super::*;
use crate::{
    app::table::{Forethought, Inbox, Players},
    lab::play_on,
    rules::{command::Command, side::Side},
};

fn veteran_and_regular(ruleset: &str) -> Save {
    Save { players: Seats::new(Player::Veteran, Player::Regular), record: Record::new(setup("hill-pass", ruleset), 5) }
}

fn is_well_ahead(app: &App, table: Entity) -> bool {
    app.world().get::<Forethought>(table).is_some_and(|it| it.answers_in_hand() >= 10)
}

/// From where the table is, as a batch would play it.
fn foretold(app: &App, table: Entity) -> Record {
    let mut record = game(app, table).clone();
    record.with_battle(|battle| play_on(battle, &app.world().get::<Players>(table).unwrap().seats, u64::MAX));
    record
}

#[test]
fn a_veteran_thinks_while_the_first_card_is_being_shown_and_plays_as_in_a_batch() {
    let mut app = app();
    let table = spawn(&mut app, veteran_and_regular("solferino"), 0.0);
    let expected = foretold(&app, table);
    assert!(expected.commands().iter().any(|it| matches!(it, Command::Stand(_))));
    run_until(&mut app, |app| is_well_ahead(app, table));
    assert_eq!(game(&app, table).commands(), []);
    playback(&mut app, table).speed = INSTANT;
    run_until(&mut app, |app| is_over(app, table));
    assert_eq!(game(&app, table).commands(), expected.commands());
}

#[test]
fn what_it_has_thought_is_dropped_if_the_cards_or_the_players_are_changed() {
    let restack = |mut table: EntityWorldMut| {
        let mut game = table.get_mut::<Game>().unwrap();
        let cards = game.view().position().packs[0].unseen.clone();
        game.restack(|dealer| dealer.stack(cards));
    };
    let reseat =
        |mut table: EntityWorldMut| table.get_mut::<Players>().unwrap().seats.sides[Side::Red] = Player::Recruit;
    for change in [restack as fn(EntityWorldMut), reseat] {
        let mut app = app();
        let table = spawn(&mut app, computer_game("even-match", "commanders-pack", 5), 0.0);
        let unchanged = foretold(&app, table);
        run_until(&mut app, |app| is_well_ahead(app, table));
        // The answer to the card that is showing has been posted already.
        app.world_mut().get_mut::<Inbox>(table).unwrap().0.clear();
        change(app.world_mut().entity_mut(table));
        let expected = foretold(&app, table);
        assert_ne!(expected.commands(), unchanged.commands());
        playback(&mut app, table).speed = INSTANT;
        run_until(&mut app, |app| is_over(app, table));
        assert_eq!(game(&app, table).commands(), expected.commands());
    }
}
