//! Taking a march back.

use super::{
    properties::{generated, step},
    *,
};
use crate::{
    ai::{Player::Random, Seats},
    rules::command::Command,
};

#[test]
fn marches_are_undone_one_by_one_as_far_as_their_card() {
    let mut war = map(&[[1, 2], [0, 0]], &[[7, 0]]).town([2, 2]).opening_with("KH");
    let at_the_card = war.0.clone();
    assert!(at_the_card.undone().is_none());
    war.give(march(0, [3, 2]));
    let after_one = war.0.clone();
    war.give(march(1, [3, 0]));
    assert_eq!((war.0.stage(), war.0.side_that_may_undo()), (Some(StageKind::Draw), Some(Red)));
    assert!(war.0.undone().unwrap() == after_one && after_one.undone().unwrap() == at_the_card);
    war.card("2S");
    assert!(war.0.undone().is_none());
}

#[test]
fn a_march_into_contact_can_be_undone_until_the_battle_begins() {
    let mut war = clash(map(&[[3, 2]], &[[5, 2]]));
    assert_eq!(War(war.0.undone().unwrap()).cell(0), [3, 2]);
    war.0.battle_mut().unwrap().with_battle(|battle| {
        battle.run_to_decision();
        battle.command(Command::End).unwrap()
    });
    assert!(war.0.undone().is_none());
    war.result(Some(Red), &[], &[]);
    assert!(war.0.undone().is_none());
}

#[test]
fn in_any_war_undoing_gives_back_the_moment_before_the_march_and_never_takes_back_luck() {
    let mut undone = 0;
    for seed in 0..24 {
        let choices = Choices::default()
            .with("hidden-movement", ["no", "yes"][seed % 2])
            .with("movement", ["cards", "initiative-packs"][seed / 2 % 2]);
        let mut war = generated(&choices, seed as u64);
        let mut before_marches = Vec::new();
        for _ in 0..120 {
            if war.situation().outcome.is_some() {
                break;
            }
            if Random.choose_on_map(war.view()).is_some_and(|command| command.marcher().is_some()) {
                before_marches.push(war.clone());
            }
            step(&mut war, &Seats::new(Random, Random), u64::MAX);
            assert_eq!(war.side_that_may_undo().is_some(), war.undone().is_some(), "seed {seed}");
            let Some(back) = war.undone() else { continue };
            assert!(Some(&back) == before_marches.last(), "seed {seed}");
            for event in &war.events()[back.events().len()..] {
                let kind = serde_json::to_value(event).unwrap()["event"].take();
                assert!(
                    !["card", "cut", "joker", "recruit", "reveal", "battle"].contains(&kind.as_str().unwrap()),
                    "seed {seed}"
                );
            }
            undone += 1;
        }
    }
    assert!(undone > 300, "{undone}");
}
