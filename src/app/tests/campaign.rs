use super::*;
use crate::{
    app::{
        art::{Picture, coverage, map},
        playback::MapPlayback,
        table::{Allegiance, At, DivisionPiece, MapGame, Strength, map_table},
    },
    content::save::Saved,
    lab::Batch,
    rules::side::Side,
};

#[test]
fn through_a_whole_campaign_the_formations_agree_with_the_rules_and_the_events_are_those_of_sim() {
    for (key, value) in [("movement", "cards"), ("movement", "initiative-packs"), ("hidden-movement", "yes")] {
        let choices = Choices::default().with(key, value);
        let start = Library::built_in().start("two-duchies", &choices).unwrap();
        let seats = Seats::new(Player::Regular, Player::Regular);
        let Saved::Campaign(opening) = start.game(seats.clone(), 5, false) else { panic!("not a campaign") };
        let Saved::Campaign(simulated) = Batch::new(start, seats, 5).play(0).0 else { panic!("not a campaign") };

        let mut app = app();
        let table = app.world_mut().spawn(map_table(*opening)).id();
        app.world_mut().get_mut::<MapPlayback>(table).unwrap().speed = INSTANT;
        app.world_mut().get_mut::<MapGame>(table).unwrap().resolves_battles = true;
        run_until(&mut app, |app| {
            let mut formations = app.world_mut().query::<(&DivisionPiece, &Allegiance, &At, &Strength)>();
            let mut on_map: Vec<_> =
                formations.iter(app.world()).map(|(id, side, at, strength)| (id.0, side.0, at.0, strength.0)).collect();
            on_map.sort();
            let shown = app.world().get::<MapPlayback>(table).unwrap().shown();
            let in_rules =
                Side::BOTH.into_iter().flat_map(|side| shown.pieces(side)).map(|id| (id, shown.division(id)));
            let mut in_rules: Vec<_> =
                in_rules.map(|(id, it)| (id, it.side, it.cell, shown.troops_of(id).strength())).collect();
            in_rules.sort();
            assert_eq!(on_map, in_rules);
            shown.outcome.is_some()
        });
        assert_eq!(
            app.world().get::<MapGame>(table).unwrap().finished().unwrap().events(),
            simulated.campaign.events()
        );
        assert_eq!(app.world().get::<MapPlayback>(table).unwrap().shown(), simulated.campaign.situation());
    }
}

#[test]
fn every_campaign_map_is_painted_to_its_edges_and_each_square_is_picked_where_it_is_drawn() {
    for theatre in Library::built_in().campaigns.values().map(|file| &file.theatre) {
        assert!(coverage(&Picture::Map(Arc::new(map::Sheet::of(theatre)))) > 0.99);
        for cell in theatre.map.grid.cells() {
            assert_eq!(map::square_at(&theatre.map, map::centre(cell) + 30.0), Some(cell));
        }
        assert_eq!(map::square_at(&theatre.map, map::extent(&theatre.map).min), None);
    }
}
