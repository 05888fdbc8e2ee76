//! A side is shown only what it may know, and so can act on nothing else.

use super::generated::{each, trials};
use crate::{
    ai::{Brief, Effort, Player, Seats},
    content::{Choices, Library},
    lab::play_on,
    rules::{
        battle::Battle,
        command::{Decision, Question},
        event::Event,
        record::Record,
        side::Side::{self, Black, Red},
        special::SpecialId,
        view::Witness,
        viewer::Viewer,
    },
};

const VIEWERS: [Viewer; 4] = [Viewer::Side(Red), Viewer::Side(Black), Viewer::Onlooker, Viewer::Umpire];

fn even_match(ruleset: &str, seed: u64) -> Battle {
    let library = Library::built_in();
    let choices = Choices { ruleset: Some(ruleset.into()), ..Choices::default() };
    Battle::new(library.set_up(&library.scenarios["even-match"], &choices).unwrap(), seed)
}

/// Gives the side's leaders other cards than they have, and counts them.
pub fn change_hands(battle: &mut Battle, side: Side) -> usize {
    let position = battle.position().clone();
    let kinds = position.setup.specials.len() as u8;
    let held: Vec<_> = position.hands.iter().filter(|&&(leader, _)| position.unit(leader).side == side).collect();
    for &&(leader, special) in held.iter().rev() {
        battle.impose(Event::Discard { leader, special: Some(special) });
        battle.impose(Event::Deal { leader, special: Some(SpecialId((special.0 + 1) % kinds)) });
    }
    held.len()
}

#[test]
fn no_computers_order_changes_with_the_enemys_hand_or_the_cards_and_dice_to_come() {
    let regulars = Seats::new(Player::Regular, Player::Regular);
    let hasty = Brief { effort: Effort(60), ..Brief::PLAIN };
    let mut cards_changed = 0;
    for ruleset in Library::built_in().rulesets.keys() {
        let mut battle = even_match(ruleset, 2);
        for step in 0..25 {
            play_on(&mut battle, &regulars, 3);
            let Some(decision) = battle.decision() else { break };
            let mut other = battle.with_other_luck(100 + step);
            let unseen: Vec<_> = other.position().packs.iter().flat_map(|pack| pack.unseen.clone()).rev().collect();
            other.luck().turn_cards.stack(unseen);
            cards_changed += change_hands(&mut other, decision.side.enemy());

            let [view, other_view] = [&battle, &other].map(|it| it.seen_by(Viewer::Side(decision.side)));
            assert!(view.position() == other_view.position(), "{ruleset}");
            assert!(view.imagine(step) == other_view.imagine(step), "{ruleset}");
            for player in [Player::Random, Player::Regular, Player::Veteran] {
                let choice = player.consider(&view, hasty);
                assert!(choice.is_some());
                assert_eq!(choice, player.consider(&other_view, hasty), "{ruleset}, {player:?}");
            }
        }
    }
    assert!(cards_changed > 20);
}

#[test]
fn a_viewer_sees_the_faces_of_his_own_cards_and_the_backs_of_the_rest() {
    let battle = even_match("restless-natives", 1);
    let truth = battle.position();
    let held = |side| truth.hands.iter().copied().filter(|it| truth.unit(it.0).side == side).collect::<Vec<_>>();
    assert!(!held(Red).is_empty() && !held(Black).is_empty());
    for (viewer, faces) in VIEWERS.into_iter().zip([held(Red), held(Black), Vec::new(), truth.hands.clone()]) {
        let view = battle.seen_by(viewer);
        let backs = truth.hands.iter().filter(|card| !faces.contains(card)).map(|card| card.0);
        assert_eq!(view.position().face_down, backs.collect::<Vec<_>>());
        assert_eq!(view.position().hands, faces);
        assert_eq!(view.imagine(1).position().hands.len(), truth.hands.len());
    }
}

#[test]
fn the_events_that_a_viewer_sees_lead_to_the_position_that_he_sees() {
    each(trials(2, 60), |trial| {
        let mut record = Record::new(trial.setup.clone(), trial.seed);
        let mut followers = VIEWERS.map(|viewer| (Witness::new(record.opening(), viewer), record.opening()));
        loop {
            let is_over = record.with_battle(Battle::run_to_decision).is_none();
            for (witness, shown) in &mut followers {
                for seen in witness.follow(record.events()) {
                    assert!(!matches!(seen.event(), Event::Start { .. }), "the seed is given away");
                    shown.apply(seen.event());
                }
                let view = record.battle().seen_by(witness.viewer());
                assert!(shown == view.position() && *shown == witness.position(), "{}", trial.name);
            }
            if is_over {
                break;
            }
            record.command(trial.choose(record.battle())).unwrap();
        }
    });
}

#[test]
fn the_screen_shows_the_view_of_whoever_is_at_it() {
    use Player::{Human, Regular};
    let battle = even_match("restless-natives", 1);
    let black_decides = Some(Decision { side: Black, leader: None, question: Question::WhoActs });
    let viewers = |seats: &Seats| [None, black_decides].map(|decision| seats.viewer(battle.position(), decision));
    assert_eq!(viewers(&Seats::new(Regular, Regular)), [Viewer::Umpire; 2]);
    assert_eq!(viewers(&Seats::new(Human, Regular)), [Viewer::Side(Red); 2]);
    assert_eq!(viewers(&Seats::new(Human, Human)), [Viewer::Onlooker, Viewer::Side(Black)]);

    let mut one_general = Seats::new(Regular, Regular);
    one_general.leaders.insert(battle.position().leaders(Black).last().unwrap(), Human);
    assert_eq!(viewers(&one_general), [Viewer::Side(Black); 2]);
}
