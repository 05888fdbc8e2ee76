//! What kind of war the shipped campaigns give. docs/balance.md has the figures.

use rayon::prelude::*;

use super::*;
use crate::{
    ai::{
        Player::{self, Random, Regular, Veteran},
        Seats,
    },
    content::save::Saved,
    lab::Batch,
    rules::campaign::CampaignEnding,
};

fn batch(id: &str, choices: &Choices, [red, black]: [Player; 2]) -> Batch {
    Batch::new(Library::built_in().start(id, choices).unwrap(), Seats::new(red, black), 1)
}

fn wars(batch: &Batch, games: u64) -> Vec<Campaign> {
    let war = |game| if let Saved::Campaign(save) = batch.play(game).0 { save.campaign } else { unreachable!() };
    (0..games).into_par_iter().map(war).collect()
}

/// The two formations of each battle, and the lesser of their strengths as it began.
fn battles(war: &Campaign) -> Vec<([DivisionId; 2], Sp)> {
    let mut then = Situation::opening(war.situation().theatre.clone());
    let contacts = war.events().iter().filter_map(|event| {
        then.apply(event);
        let &CampaignEvent::Contact { attacker: a, defender: b } = event else { return None };
        Some(([a.min(b), a.max(b)], then.division(a).strength().min(then.division(b).strength())))
    });
    contacts.collect()
}

#[test]
fn between_regulars_a_war_is_fair_has_few_rematches_and_ends_in_a_peace_or_at_a_capital() {
    for (id, allowed) in shipped().into_iter().zip([6..=14, 4..=8, 3..=6]) {
        let wars = wars(&batch(id, &Choices::default(), [Regular; 2]), 100);
        let mut fought: Vec<_> = wars.iter().map(battles).collect();
        fought.sort_by_key(Vec::len);
        assert!(
            allowed.contains(&fought[49].len()) && allowed.contains(&fought[50].len()),
            "{id}: {}",
            fought[50].len()
        );
        let all = fought.iter().flatten().count();
        let rematches = fought.iter().flat_map(|war| war.windows(2)).filter(|two| two[0].0 == two[1].0).count();
        let remnants = fought.iter().flatten().filter(|(_, weaker)| weaker.0 <= 5).count();
        assert!(4 * rematches <= all && 10 * remnants <= all, "{id}: {rematches} and {remnants} of {all}");
        let ended =
            |is_so: &dyn Fn(_) -> bool| wars.iter().filter(|war| is_so(war.situation().outcome.unwrap())).count();
        let wins = Side::BOTH.map(|side| ended(&|outcome| outcome.winner == Some(side)));
        let destroyed = ended(&|outcome| outcome.reason == CampaignEnding::Destroyed);
        let recruited = wars.iter().filter(|war| war.situation().recruits[Red] > 0).count();
        assert!(
            wins[0].min(wins[1]) >= 35 && destroyed <= 33 && recruited >= 60,
            "{id}: {wins:?} {destroyed} {recruited}"
        );
    }
}

#[test]
fn regular_beats_random_nine_times_in_ten_from_either_side() {
    let mut wins = Vec::new();
    for id in shipped() {
        for (side, players) in [(Red, [Regular, Random]), (Black, [Random, Regular])] {
            wins.push((id, side, batch(id, &Choices::default(), players).tally(0..100).wins[side]));
        }
    }
    assert!(wins.iter().all(|&(_, _, wins)| wins >= 90), "{wins:?}");
}

#[test]
fn veteran_outmarches_regular_with_the_battles_resolved_by_regulars() {
    let wins = [(Red, [Veteran, Regular]), (Black, [Regular, Veteran])].map(|(side, players)| {
        Batch { resolves_battles: true, ..batch("two-duchies", &Choices::default(), players) }.tally(0..40).wins[side]
    });
    assert!(wins[0] + wins[1] >= 48, "{wins:?}");
}

/// There a side that stands still turns no card, so a stand-off would last to the end.
#[test]
fn under_initiative_packs_regulars_do_not_wait_for_each_other() {
    let choices = Choices::default().with("movement", "initiative-packs");
    for war in wars(&batch("two-duchies", &choices, [Regular; 2]), 20) {
        let situation = war.situation();
        assert!(situation.cards_turned >= 2 * u32::from(situation.turn), "seed {}", war.seed());
    }
}
