//! Going back to any point of a game, and changing the rules in the middle of one.

use std::sync::Arc;

use super::kit::{cards, shipped};
use crate::{
    ai::{Player, Seats},
    content::{
        Choices, Library, Source,
        save::{CampaignSave, Save, Saved},
    },
    lab::{play_on, wage_on},
    rules::{
        campaign::{Annals, CampaignEvent, PastBattle},
        event::Event,
        record::Record,
        setup::BattleRules,
        stored::{Stored, StoredRecord},
    },
};

fn rules(ruleset: &str, gun: &str) -> BattleRules {
    Library::built_in().battle_rules((ruleset, Some(gun)), [].into_iter(), &[], &[], &Choices::default()).unwrap()
}

fn play(record: &mut Record, orders: u64) {
    record.with_battle(|battle| play_on(battle, &Seats::new(Player::Regular, Player::Random), orders));
}

#[test]
fn a_battle_goes_on_under_any_other_ruleset_from_where_it_stands() {
    let rulesets = &Library::built_in().rulesets;
    for (seed, (from, to)) in (0..).zip(rulesets.keys().flat_map(|from| rulesets.keys().map(move |to| (from, to)))) {
        let mut record = Record::new(shipped("even-match"), seed);
        record.change_rules(rules(from, "path"));
        play(&mut record, 5 + 7 * (seed % 40));
        let armies = |record: &Record| {
            let position = record.battle().position();
            let units = position.scenario().unit_ids().map(|id| position.unit(id));
            (
                units.map(|it| (it.cell, it.strength, it.facing)).collect::<Vec<_>>(),
                position.turn,
                position.holders.clone(),
            )
        };
        let before = armies(&record);
        let is_over = record.battle().outcome().is_some();
        record.change_rules(rules(to, "bouncing"));
        assert_eq!(armies(&record), before);
        assert!(is_over || record.battle().position().setup.ruleset.id == *to);
        play(&mut record, u64::MAX);
        let mut replayed = record.opening();
        record.events().iter().for_each(|event| replayed.apply(event));
        assert!(replayed.outcome.is_some() && replayed == *record.battle().position(), "{from} to {to}");
        assert!(record.rewound_to(record.events().len()).unwrap() == record, "{from} to {to}");
    }
}

#[test]
fn another_gun_leaves_the_pack_and_the_card_in_hand_as_they_were() {
    let mut record = Record::new(shipped("even-match"), 1);
    play(&mut record, 30);
    let before = record.battle().clone();
    record.change_rules(rules("commanders-pack", "dice"));
    assert_eq!(
        (&record.battle().position().packs, record.battle().decision()),
        (&before.position().packs, before.decision())
    );
    play(&mut record, u64::MAX);
    assert!(record.events().iter().any(|event| matches!(event, Event::Shot(shot) if shot.gun == "dice")));
}

#[test]
fn a_saved_battle_rewinds_to_every_point_through_stacks_undos_and_new_luck() {
    let mut record = Record::new(shipped("even-match"), 5);
    let mut moments = Vec::new();
    for step in 0..60 {
        play(&mut record, 1);
        moments.push((record.events().len(), record.battle().position().clone()));
        if step % 7 == 0 {
            record.mark();
            record.command(record.battle().legal_commands()[0]).unwrap();
            record.restack(|dealer| dealer.stack(cards("KS")));
            record.undo();
        } else if step % 11 == 0 {
            record = record.with_other_luck(step);
        }
    }
    let text = Save { players: Seats::new(Player::Human, Player::Human), record }.to_text().unwrap();
    let record = Save::read(&Source::new("save", &text)).unwrap().record;
    for (events, position) in moments {
        assert!(*record.rewound_to(events).unwrap().battle().position() == position, "{events}");
    }
}

#[test]
fn a_history_that_the_rules_do_not_lead_to_cannot_be_rewound() {
    let mut record = Record::new(shipped("even-match"), 5);
    play(&mut record, 20);
    let forged = serde_json::to_string(&StoredRecord::of(&record)).unwrap().replace("\"turn\":1}", "\"turn\":2}");
    assert!(serde_json::from_str::<StoredRecord>(&forged).unwrap().restore().unwrap().rewound_to(10).is_none());
}

fn finished_war() -> Box<CampaignSave> {
    let start = Library::built_in().start("two-duchies", &Choices::default()).unwrap();
    let Saved::Campaign(mut save) = start.game(Seats::new(Player::Regular, Player::Regular), 3, true) else { panic!() };
    wage_on(&mut save.campaign, &save.players, u64::MAX);
    save
}

#[test]
fn a_campaign_rewinds_to_every_point_and_goes_on_from_it_as_it_did() {
    let save = finished_war();
    let war = &save.campaign;
    let events = save.campaign.events().len();
    assert!((0..=events).step_by(5).all(|point| war.rewound_to(point).is_some_and(|it| it.events().len() >= point)));
    let mut again = war.rewound_to(events / 2).unwrap();
    assert!(again.events().len() < events);
    wage_on(&mut again, &save.players, u64::MAX);
    assert!(again == *war);
}

#[test]
fn a_saved_campaign_keeps_each_battle_whole_beside_its_result() {
    let text = Saved::Campaign(finished_war()).to_text().unwrap();
    let Saved::Campaign(save) = Saved::read(&Source::new("save", &text)).unwrap() else { panic!() };
    let events = save.campaign.events();
    let battles = save.campaign.past_battles();
    let results: Vec<usize> =
        (0..events.len()).filter(|&at| matches!(events[at], CampaignEvent::Battle { .. })).collect();
    assert!(results.len() >= 3);
    assert_eq!(battles.iter().map(|battle| battle.at).collect::<Vec<_>>(), results);
    for PastBattle { at, record } in battles {
        let CampaignEvent::Battle { winner, .. } = events[*at] else { unreachable!() };
        assert_eq!(record.battle().outcome().unwrap().winner.unwrap_or(winner), winner);
        assert!(record.rewound_to(record.events().len()).unwrap().battle().position() == record.battle().position());
    }
    assert_eq!(save.campaign.rewound_to(results[2]).unwrap().past_battles(), &battles[..2]);
}

#[test]
fn a_very_long_war_keeps_only_its_latest_battles() {
    let kept = |orders| {
        let library = Library::built_in();
        let long_battle = library.set_up(
            &library.scenarios["even-match"],
            &Choices {
                options: vec![("rounds".into(), "18".into()), ("base-rules".into(), "classic".into())],
                ..Choices::default()
            },
        );
        let mut record = Record::new(long_battle.unwrap(), 1);
        let mut annals = Annals::default();
        play(&mut record, orders);
        let record = Arc::new(record);
        (0..100).for_each(|at| annals.add(PastBattle { at, record: record.clone() }));
        assert_eq!(annals.battles().last().unwrap().at, 99);
        (annals.battles().len(), record.events().len())
    };
    assert_eq!(kept(1).0, 60);
    let (battles, events) = kept(u64::MAX);
    assert!(battles < 60 && battles == 50_000 / events, "{battles} of {events} events");
}

#[test]
fn a_game_too_large_to_open_does_not_take_the_place_of_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut save = finished_war();
    let path = folder.path().join("war.drumhead");
    Saved::Campaign(save.clone()).write(&path).unwrap();
    let old = std::fs::read(&path).unwrap();
    let mut rules = save.campaign.rules().clone();
    rules.ruleset.summary = "x".repeat(64 << 20);
    save.campaign.change_rules(rules);
    assert!(Saved::Campaign(save).write(&path).unwrap_err().to_string().contains("larger than 64 MiB"));
    assert!(std::fs::read(&path).unwrap() == old);
}

/// The file is never written again: every later release must open it as it is.
#[test]
fn a_finished_campaign_of_format_1_still_has_its_battles() {
    let source = Source::new("save", include_str!("../../tests/fixtures/format-1/finished-campaign.drumhead"));
    let Saved::Campaign(save) = Saved::read(&source).unwrap() else { panic!() };
    let listed: Vec<String> =
        save.campaign.past_battles().iter().map(|it| crate::words::past_battle(&save.campaign, it)).collect();
    assert_eq!(
        listed,
        ["1 May 1807: Battle near Pontet, won by Valmont.", "1 May 1807: Battle near Rosenfeld, won by Valmont."]
    );
}
