//! A job that is packed up for a browser's worker reports just what it would on a thread.

use super::*;
use crate::{
    app::{
        playback::MapPlayback,
        screens::lab::Series,
        table::{Deliberation, Hint, MapGame, Players, Thinking, map_table},
    },
    content::{Start, save::Saved},
    lab::{Batch, under_way, wage_on},
    platform::{Job, Parcel},
};

const REPORTS: usize = 6;

fn assert_travels<J: Job<Report: PartialEq + std::fmt::Debug>>(job: impl Fn() -> J, what: &str) {
    let at_home: Vec<_> = job().run().take(REPORTS).collect();
    let abroad = J::unpack(job().pack()).run().take(REPORTS).map(|report| J::Report::unpack(report.pack()));
    assert!(!at_home.is_empty(), "{what}");
    assert_eq!(Vec::from_iter(abroad), at_home, "{what}");
}

fn regulars() -> Seats {
    Seats::new(Player::Regular, Player::Regular)
}

fn campaign(choices: &Choices) -> Start {
    Library::built_in().start("valley-1862", choices).unwrap()
}

#[test]
fn the_computer_thinks_and_hints_alike_under_every_ruleset() {
    for ruleset in Library::built_in().rulesets.keys() {
        let mut save = under_way(setup("lakeside-ambush", ruleset), 3, 6);
        save.players = Seats::new(Player::Veteran, Player::Regular);
        let mut app = app();
        let table = spawn(&mut app, save, 0.0);
        let (game, players) = app.world().entity(table).components::<(&Game, &Players)>();
        assert_travels(|| Thinking::about(game, players), ruleset);
        assert_travels(|| Hint::about(game, &players.seats), ruleset);
    }
}

#[test]
fn the_lab_counts_alike_from_every_kind_of_start() {
    let fresh = campaign(&Choices::default());
    let Saved::Campaign(mut war) = fresh.game(regulars(), 1, false) else { panic!("not a campaign") };
    wage_on(&mut war.campaign, &regulars(), 10);
    let battle = setup("hill-pass", "order-bag");
    let begun = Start::Saved(under_way(battle.clone(), 1, 10).into());
    for start in [Start::Fresh(battle), begun, fresh, Start::SavedCampaign(war)] {
        let batch = Batch::new(start, regulars(), 4);
        assert_travels(|| Series::of(&batch, 2), &batch.start.billing().0);
        assert_eq!(Series::of(&batch, 2).run().flatten().collect::<Vec<_>>(), batch.tallies(0..2));
    }
}

#[test]
fn a_veteran_marches_in_the_background_as_he_does_in_a_batch() {
    let start = campaign(&Choices::default().with("hidden-movement", "yes"));
    let seats = Seats::new(Player::Veteran, Player::Regular);
    let Saved::Campaign(opening) = start.game(seats.clone(), 5, false) else { panic!("not a campaign") };
    let mut midway = opening.campaign.clone();
    wage_on(&mut midway, &regulars(), 25);
    assert_travels(|| Deliberation::about(&midway), "midway");

    let batch = Batch { resolves_battles: true, ..Batch::new(start, seats, 5) };
    let Saved::Campaign(simulated) = batch.play(0).0 else { panic!("not a campaign") };
    let mut app = app();
    let table = app.world_mut().spawn(map_table(*opening)).id();
    app.world_mut().get_mut::<MapPlayback>(table).unwrap().speed = INSTANT;
    app.world_mut().get_mut::<MapGame>(table).unwrap().resolves_battles = true;
    run_until(&mut app, |app| app.world().get::<MapGame>(table).unwrap().finished().is_some());
    let waged = app.world().get::<MapGame>(table).unwrap().finished().unwrap();
    assert_eq!(waged.events(), simulated.campaign.events());
}
