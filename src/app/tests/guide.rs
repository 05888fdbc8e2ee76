//! The guide of the first battle, under many seeds, since a newcomer may be dealt any.

use super::*;
use crate::{
    app::orders::{
        self, Controls, ControlsItem,
        advice::{GUIDED_BATTLE, guided_game},
    },
    content::save::Saved,
    rules::command::Command,
};

/// Does what the prompt says, and returns its words.
fn follow(controls: &mut ControlsItem) -> Option<String> {
    let direction = controls.direction()?;
    let (_, order) = controls.advice.choice?.aim.unzip();
    match (direction.cell, order.flatten()) {
        (Some(cell), _) => controls.click(cell),
        (None, Some(order)) if direction.words.text.starts_with("Press") => controls.order(order),
        (None, None) if controls.advice.choice?.command == Command::End => controls.end(),
        _ => panic!("a newcomer could not follow this: {}", direction.words.text),
    }
    Some(direction.words.text)
}

fn prompts_of_a_whole_battle(seed: u64) -> Vec<String> {
    let Ok(Saved::Battle(game)) = guided_game(seed) else { panic!("{GUIDED_BATTLE} is a battle") };
    let mut app = app();
    app.add_plugins(orders::plugin);
    let table = spawn(&mut app, *game, INSTANT);
    let mut followed = Vec::new();
    run_until(&mut app, |app| {
        (0..3).for_each(|_| app.update());
        let world = app.world_mut();
        followed.extend(follow(&mut world.query::<Controls>().single_mut(world).unwrap()));
        assert!(followed.len() < 200, "seed {seed}: {followed:#?}");
        is_over(app, table)
    });
    followed
}

#[test]
fn whatever_the_seed_the_guide_opens_with_the_cannon_and_leads_to_a_result() {
    for seed in 1..=100 {
        let followed = prompts_of_a_whole_battle(seed);
        assert_eq!(followed[..2], ["Click Foot Battery.", "Click Brigade Battery to fire."], "seed {seed}");
    }
}
