//! A card is one entity, wherever it goes.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{app, computer_game, is_over, playback, run_until, spawn};
use crate::{
    ai::{Player, Seats},
    app::{
        playback::MapPlayback,
        table::{CardFace, InPile, MapGame, Pile, map_table},
    },
    content::{Choices, Library, save::Saved},
    rules::cards::PackId,
};

/// For each card, the piles that it has been in, and the face that it had in each.
#[derive(Default)]
struct Journeys(BTreeMap<Entity, Vec<(Pile, CardFace)>>);

impl Journeys {
    fn watch(&mut self, app: &mut App) {
        let world = app.world_mut();
        for (card, &face, lies_in) in world.query::<(Entity, &CardFace, &InPile)>().iter(world) {
            let now = (*world.get::<Pile>(lies_in.0).unwrap(), face);
            let journey = self.0.entry(card).or_default();
            if journey.last() != Some(&now) {
                journey.push(now);
            }
        }
    }

    /// At a speed at which each card is still seen on its way.
    fn of_battle(ruleset: &str) -> Self {
        let mut app = app();
        let table = spawn(&mut app, computer_game("even-match", ruleset, 7), 7.0);
        let mut journeys = Self::default();
        run_until(&mut app, |app| {
            journeys.watch(app);
            is_over(app, table) || playback(app, table).shown().turn > 4
        });
        journeys
    }

    /// How many times a card went through three such piles, one after another.
    fn count(&self, is_way: impl Fn([Pile; 3]) -> bool) -> usize {
        let ways = self.0.values().flat_map(|journey| journey.array_windows::<3>());
        ways.filter(|way| is_way(way.map(|(pile, _)| pile))).count()
    }

    fn turn_cards(&self) -> usize {
        self.0.values().filter(|journey| matches!(journey[0].1, CardFace::Turn(_))).count()
    }
}

#[test]
fn a_card_that_is_turned_goes_from_the_stock_to_the_table_and_on_to_the_discards() {
    use Pile::*;
    let journeys = Journeys::of_battle("bundock");
    assert_eq!(journeys.turn_cards(), 52);
    assert!(journeys.count(|way| way == [Stock(PackId::Main), Turning(PackId::Main), Showing]) > 60);
    assert!(journeys.count(|way| way == [Turning(PackId::Main), Showing, Discards(PackId::Main)]) > 60);
    assert!(journeys.0.values().all(|journey| journey.iter().all(|(_, face)| *face == journey[0].1)));
}

#[test]
fn a_card_that_is_dealt_goes_to_its_unit_and_is_picked_up_when_that_has_acted() {
    let journeys = Journeys::of_battle("redcoats");
    assert_eq!(journeys.turn_cards(), 52);
    assert!(journeys.count(|way| matches!(way, [Pile::Stock(_), Pile::Dealt(_), Pile::Discards(_)])) > 60);
}

#[test]
fn the_cards_of_a_cut_come_from_the_packs() {
    let journeys = Journeys::of_battle("initiative-packs");
    assert!(journeys.count(|way| matches!(way, [Pile::Stock(_), Pile::Cutting(_), Pile::Cut(_)])) > 2);
}

#[test]
fn a_special_card_goes_from_its_deck_to_a_hand_and_is_played_from_there() {
    let journeys = Journeys::of_battle("restless-natives");
    let specials = journeys.0.values().filter(|journey| matches!(journey[0].1, CardFace::Special(_)));
    let deck = &super::setup("even-match", "restless-natives").specials;
    assert_eq!(specials.count(), deck.iter().map(|kind| usize::from(kind.copies)).sum::<usize>());
    assert!(journeys.count(|way| matches!(way, [Pile::SpecialDeck, Pile::Hand(_), Pile::Played])) > 0);
}

#[test]
fn a_shots_cards_are_laid_from_the_guns_deck_in_the_order_of_the_event() {
    let mut app = app();
    let table = spawn(&mut app, computer_game("malvern-hill", "commanders-pack", 2), 4.0);
    let mut journeys = Journeys::default();
    let mut rows = 0;
    run_until(&mut app, |app| {
        journeys.watch(app);
        let Some(scene) = playback(app, table).shot().filter(|scene| scene.has_landed).cloned() else { return false };
        let world = app.world_mut();
        let mut piles = world.query::<(&Pile, &crate::app::table::Holds)>();
        let (_, row) = piles.iter(world).find(|(pile, _)| **pile == Pile::Row).unwrap();
        let faces: Vec<CardFace> = row.iter().map(|card| *world.get(card).unwrap()).collect();
        assert_eq!(faces, scene.cards_to_turn().map(CardFace::Gun).collect::<Vec<_>>());
        assert!(row.iter().all(|card| journeys.0[&card][0].0 == Pile::GunDeck));
        playback(app, table).skip();
        rows += 1;
        rows == 5
    });
}

#[test]
fn a_campaigns_cards_go_from_its_pack_to_the_row_of_the_turn() {
    let start = Library::built_in().start("two-duchies", &Choices::default()).unwrap();
    let Saved::Campaign(save) = start.game(Seats::new(Player::Regular, Player::Regular), 5, false) else { panic!() };
    let mut app = app();
    let table = app.world_mut().spawn(map_table(*save)).id();
    app.world_mut().get_mut::<MapGame>(table).unwrap().resolves_battles = true;
    let mut journeys = Journeys::default();
    run_until(&mut app, |app| {
        journeys.watch(app);
        app.world().get::<MapPlayback>(table).unwrap().shown().cards_turned == 12
    });
    assert_eq!(journeys.turn_cards(), 54);
    assert!(journeys.count(|way| matches!(way, [Pile::Stock(_), Pile::Turning(_), Pile::Showing])) >= 10);
}
