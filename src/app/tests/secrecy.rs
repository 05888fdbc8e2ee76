//! All that a person's screen is drawn from is the same whatever the enemy holds.

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use super::{INSTANT, app, playback, run_until, setup, spawn};
use crate::{
    ai::{Choice, Player, Seats},
    app::{
        orders::{self, Controls, Outlook, advice::Advice},
        table::{CardFace, Cards, Game, Pile},
    },
    content::save::Save,
    lab::play_on,
    rules::{
        position::Position,
        side::Side::{self, Black, Red},
    },
    tests::secrecy::change_hands,
    words::Dispatch,
};

#[derive(Debug, PartialEq)]
struct Shown {
    position: Position,
    ahead: Position,
    log: Vec<Dispatch>,
    cards: Vec<(Pile, Vec<CardFace>)>,
    outlook: Outlook,
    hint: Choice,
}

/// Red is to decide, and each side holds cards.
fn game(ruleset: &str, black: Player) -> Save {
    let mut save = Save::new(Seats::new(Player::Human, black), setup("even-match", ruleset), 3);
    let regulars = save.players.all_computer();
    save.record.with_battle(|battle| {
        let holds = |position: &Position, side| position.leaders(side).any(|it| position.hand(it).next().is_some());
        while !(battle.run_to_decision().unwrap().side == Red
            && Side::BOTH.map(|it| holds(battle.position(), it)) == [true; 2])
        {
            play_on(battle, &regulars, 1);
        }
    });
    save
}

fn with_other_cards(save: &Save, side: Side) -> Save {
    let mut other = save.clone();
    assert!(other.record.with_battle(|battle| change_hands(battle, side)) > 0);
    other
}

fn shown(save: Save) -> Shown {
    let mut app = app();
    app.add_plugins(orders::plugin);
    let table = spawn(&mut app, save, INSTANT);
    run_until(&mut app, |app| {
        let mut advice = app.world_mut().get_mut::<Advice>(table).unwrap();
        advice.is_wanted = true;
        advice.choice.is_some()
    });
    let world = app.world_mut();
    let spread = world.run_system_once(move |cards: Cards| cards.on(table)).unwrap();
    let mut query = world.query::<Controls>();
    let controls = query.single_mut(world).unwrap();
    Shown {
        position: controls.playback.shown().clone(),
        ahead: controls.game.view().position().clone(),
        log: controls.playback.log().to_vec(),
        cards: spread.piles().map(|(pile, faces)| (pile, faces.to_vec())).collect(),
        outlook: controls.outlook.clone(),
        hint: controls.advice.choice.unwrap(),
    }
}

#[test]
fn playback_cards_highlights_log_and_hint_are_the_same_whatever_the_enemy_holds() {
    for ruleset in ["restless-natives", "redcoats"] {
        for enemy in [Player::Regular, Player::Human] {
            let save = game(ruleset, enemy);
            let usual = shown(save.clone());
            assert!(usual == shown(with_other_cards(&save, Black)), "{ruleset}");
            assert!(usual.cards != shown(with_other_cards(&save, Red)).cards, "his own cards are shown");
        }
    }
}

#[test]
fn two_people_at_one_screen_never_have_both_hands_or_the_waiting_sides_face_up() {
    let mut app = app();
    app.add_plugins(orders::plugin);
    let table = spawn(&mut app, game("restless-natives", Player::Human), 8.0);
    let mut asked = Vec::new();
    run_until(&mut app, |app| {
        let position = playback(app, table).shown().clone();
        let is_open = |side| position.hands.iter().any(|&(leader, _)| position.unit(leader).side == side);
        assert!(!(is_open(Red) && is_open(Black)));
        if app.world().get::<Outlook>(table).unwrap().is_asking {
            let side = app.world().get::<Game>(table).unwrap().view().decision().unwrap().side;
            assert!(is_open(side), "he cannot see his own cards");
            asked.push(side);
            let world = app.world_mut();
            world.query::<Controls>().single_mut(world).unwrap().end();
        }
        position.outcome.is_some()
    });
    assert!(asked.contains(&Red) && asked.contains(&Black));
}
