//! Turn sequences that are written as data.

use std::sync::Arc;

use crate::{
    ai::{Player, Seats},
    content::{Choices, Document, Library, Problems, RulesetFile, Source, save::Save},
    lab::play_on,
    rules::{
        battle::Battle,
        cards::{Card, PackId},
        command::{Command, Refusal},
        dealer::Generator,
        event::Event,
        faces,
        ids::UnitId,
        record::Record,
        setup::{Arm, Setup, Wing},
        side::Side,
    },
    tests::{
        generated::{one_of, sketch},
        kit::{Game, cards, hexes, shipped},
    },
};

const SHIPPED: [&str; 5] = ["order-bag", "tea-break", "three-wings", "by-arm", "alternate-turns"];

fn read(body: &str) -> Result<RulesetFile, Problems> {
    match Document::parse(&Source::new("mine.toml", &format!("name = 'Mine'\nsequence = 'house'\n{body}")))? {
        Document::Ruleset(file) => Ok(file),
        other => panic!("{}", other.kind()),
    }
}

fn under(battle: &Setup, file: RulesetFile) -> Arc<Setup> {
    let types = battle.scenario.units.iter().map(|unit| &unit.kind);
    let rules = Library::built_in().rules_from(file, None, types, &[], &[], &Choices::default()).unwrap();
    Arc::new(Setup::new(battle.scenario.clone(), rules))
}

fn game(body: &str) -> Game {
    Game { battle: Battle::reporting(under(&shipped("even-match"), read(body).unwrap()), 1) }
}

fn events_of(setup: Arc<Setup>, seed: u64) -> Vec<Event> {
    let mut battle = Battle::reporting(setup, seed);
    play_on(&mut battle, &Seats::new(Player::Regular, Player::Regular), u64::MAX);
    battle.take_events()
}

fn turns(events: &[Event]) -> impl Iterator<Item = &[Event]> {
    events.split(|event| matches!(event, Event::Turn { .. })).skip(1)
}

fn activations(events: &[Event]) -> impl Iterator<Item = (Side, &[UnitId])> {
    events
        .iter()
        .filter_map(|event| if let Event::Activate { side, units } = event { Some((*side, &units[..])) } else { None })
}

fn own(entry: u8, of: u16) -> Card {
    Card::Own { entry, of }
}

#[test]
fn no_unit_acts_twice_in_a_turn_from_the_bag_or_by_turns() {
    for ruleset in ["order-bag", "alternate-turns"] {
        for (battle, seed) in ["even-match", "trebia", "lakeside-ambush", "thorn-post-relief"].into_iter().zip(1..) {
            let events = events_of(shipped(&format!("{battle} ruleset={ruleset}")), seed);
            let mut busiest = 0;
            for turn in turns(&events) {
                let mut acted: Vec<UnitId> = activations(turn).flat_map(|(_, units)| units).copied().collect();
                acted.sort();
                assert!(acted.windows(2).all(|pair| pair[0] != pair[1]), "{battle} under {ruleset}: {acted:?}");
                busiest = busiest.max(acted.len());
            }
            assert!(busiest > 8, "{battle} under {ruleset}");
        }
    }
}

#[test]
fn the_bag_loses_a_token_with_each_unit() {
    let (mut game, [foot, other, _]) =
        hexes().ruleset("order-bag").red("infantry", [1, 1]).red("infantry", [1, 3]).black("infantry", [8, 2]).start();
    assert_eq!(game.pack(PackId::Main), [own(0, 0), own(0, 0), own(0, 0), own(0, 1), own(0, 1)]);
    game.turn_cards("house-1-0 house-1-0").run();
    game.answer(Command::Activate(foot));
    game.wound(other, 8);
    game.answer(Command::End);
    assert_eq!(game.pack(PackId::Main), [own(0, 0), own(0, 0), own(0, 1), own(0, 1)]);
    assert_eq!(game.battle.check(Command::Activate(foot)), Err(Refusal::HasActed));
}

#[test]
fn the_tea_break_ends_every_turn_and_no_formation_has_two_cards_in_one() {
    let setup = shipped("even-match ruleset=tea-break");
    let events = events_of(setup.clone(), 3);
    for turn in turns(&events).filter(|turn| !turn.iter().any(|event| matches!(event, Event::End(_)))) {
        let mut cards: Vec<Card> =
            turn.iter().filter_map(|it| if let Event::Card { card, .. } = it { Some(*card) } else { None }).collect();
        assert_eq!(cards.last(), Some(&own(1, 0)));
        cards.sort();
        assert!(cards.windows(2).all(|pair| pair[0] != pair[1]), "{cards:?}");
    }
    for (_, units) in activations(&events) {
        let mut formations: Vec<_> = units.iter().filter_map(|&unit| setup.scenario.unit(unit).formation).collect();
        formations.dedup();
        assert_eq!(formations.len(), 1, "{units:?}");
    }
}

#[test]
fn each_side_has_its_own_left_and_a_card_is_for_three_different_units_there() {
    let mut game = Game { battle: Battle::reporting(shipped("even-match ruleset=three-wings"), 1) };
    game.turn_cards("house-1-0 house-1-1").run();
    let rows = |game: &Game| game.to_act().into_iter().map(|unit| game.cell(unit)[1]).collect::<Vec<_>>();
    assert!(rows(&game).iter().all(|&row| row < 3), "red faces east");
    for left in [5, 4, 3] {
        assert_eq!(game.to_act().len(), left);
        game.answer(Command::Activate(game.to_act()[0]));
        game.answer(Command::End);
    }
    assert_eq!(game.battle.decision().unwrap().side, Side::Black);
    assert!(rows(&game).iter().all(|&row| row > 5), "black faces west");

    let upright = hexes()
        .chief(Side::Red, 2, [4, 4])
        .chief(Side::Black, 2, [4, 0])
        .red("infantry", [1, 4])
        .black("infantry", [7, 0]);
    let lanes = upright.setup().scenario.lanes();
    assert_eq!(Side::BOTH.map(|side| lanes.wing(side, [0, 2].into())), [Wing::Left, Wing::Right]);
}

#[test]
fn a_card_for_an_arm_activates_all_of_it_and_nothing_else() {
    for (card, arms, units) in [
        ("house-1-0", &[Arm::Foot, Arm::Leader][..], 11),
        ("house-2-1", &[Arm::Mounted], 2),
        ("house-3-0", &[Arm::Gun], 2),
    ] {
        let mut game = Game { battle: Battle::reporting(shipped("even-match ruleset=by-arm"), 1) };
        game.turn_cards(card).run();
        let acting = &game.position().active;
        assert!(
            acting.len() == units && acting.iter().all(|&unit| arms.contains(&game.position().spec(unit).kind.arm)),
            "{card}"
        );
    }
}

#[test]
fn steps_are_taken_in_the_order_that_first_gives_and_turn_no_card() {
    use Side::{Black, Red};
    let order = |first: &str| {
        let events = game(&format!("[turn]\nfirst = '{first}'\n[[steps]]\nname = 'All'\nactivates = 'all'")).idle();
        assert!(
            !events
                .iter()
                .any(|event| matches!(event, Event::Card { .. } | Event::Pack { .. } | Event::Shuffle { .. }))
        );
        let tosses = events.iter().filter(|event| matches!(event, Event::Toss { .. })).count();
        (activations(&events).map(|(side, _)| side).take(4).collect::<Vec<_>>(), tosses)
    };
    assert_eq!(order("black"), (vec![Black, Red, Black, Red], 0));
    let (sides, tosses) = order("take-turns");
    assert!(tosses == 1 && sides[0] != sides[1] && sides[1] == sides[2] && sides[0] == sides[3], "{sides:?}");
    assert_eq!((order("toss").1, order("toss-each-turn").1), (1, 7));
}

#[test]
fn with_no_cards_undo_stops_at_the_next_step() {
    let mut record = Record::new(shipped("even-match ruleset=alternate-turns"), 1);
    let run = |record: &mut Record| while record.battle().stage().is_some_and(|kind| record.run_stage(kind)) {};
    run(&mut record);
    record.mark();
    record.command(Command::End).unwrap();
    assert!(record.can_undo());
    run(&mut record);
    assert!(!record.can_undo());
}

#[test]
fn a_later_entry_takes_a_playing_card_and_gives_its_own_actions() {
    let mut game = game(
        "[[cards]]\nfaces = 'all'\nactivates = 1\n[[cards]]\nfaces = 'red kings'\nactivates = 'one-formation'\nactions = 3",
    );
    assert_eq!(game.pack(PackId::Main).len(), 52);
    game.turn_cards("KH KS").run();
    let general = UnitId(1);
    game.answer(Command::Activate(general));
    assert_eq!((game.position().active.len(), game.actions(general)), (5, 3), "he brings his brigade");
    game.answer(Command::End);
    assert_eq!((game.battle.decision().unwrap().side, game.actions(game.to_act()[0])), (Side::Black, 2));
}

#[test]
fn a_turn_waits_for_as_many_end_cards_as_it_needs() {
    let mut game = game(
        "[turn]\nend-cards = 2\n[[cards]]\nname = 'Go'\ncopies = 9\nactivates = 1\n[[cards]]\nname = 'Lull'\ncopies = 3\nends-turn = true",
    );
    game.turn_cards("house-2-0 house-1-0 house-2-0 house-1-1").run();
    assert_eq!(game.position().turn, 1);
    game.answer(Command::End);
    assert_eq!((game.position().turn, game.position().pack(PackId::Main).unwrap().unseen.len()), (2, 20));
}

#[test]
fn playing_cards_are_named_as_people_name_them() {
    for (phrase, codes) in [
        ("10S", "10S"),
        ("Red Kings", "KH KD"),
        ("queen of spades", "QS"),
        ("black sixes", "6C 6S"),
        ("hearts 2-4", "2H 3H 4H"),
        ("club jack to king", "JC QC KC"),
        ("jokers", "joker"),
    ] {
        assert_eq!(faces::read(phrase), Ok(cards(codes)), "{phrase}");
    }
    assert_eq!(faces::read("knigs"), Err("knigs".into()));
}

#[test]
fn a_sequence_that_could_stall_or_never_end_is_refused_with_the_reason() {
    let card = |keys: &str| format!("[[cards]]\n{}\n", keys.replace("; ", "\n"));
    let go = card("name = 'Go'; activates = 1");
    for (body, cause) in [
        (card("name = 'Go'; activates = 1; side = 'red'"), "would stall: no card activates any of black's troops"),
        (card("name = 'Go'; activates = 1; only = 'leaders'"), "would stall: no card activates any of red's troops"),
        (card("faces = 'red'; activates = 1"), "would stall"),
        (go.clone() + &card("faces = 'joker'; shuffles = true"), "a turn would never end"),
        (
            go.clone() + &card("name = 'Rest'; for-each = 'general'; ends-turn = true"),
            "cannot be trusted to end the turn",
        ),
        (
            format!("[turn]\nend-cards = 3\n{go}") + &card("name = 'Rest'; copies = 2; ends-turn = true"),
            "has only 2 that can end",
        ),
        (go.clone() + &card("faces = 'joker'; activates = 1"), "a Joker has no colour"),
        (card("faces = 'all'; copies = 10; activates = 1"), "more cards than the limit of 500"),
        (card("name = 'Go'"), "this needs `activates`"),
        (card("name = 'Go'; activates = 'd6'"), "`activates` is \"d6\", but must be a number from 1 to 20"),
        (format!("[options]\nbag = true\n{go}"), "`bag` belongs under the heading [turn]"),
        (go.repeat(2).replace("[[cards]]", "[cards]"), "put [[double brackets]] round each heading"),
        (String::new(), "needs some [[cards]] or [[steps]]"),
    ] {
        let problems = read(&body).expect_err(&body);
        assert!(
            problems.0.len() == 1 && problems.0[0].line.is_some() && problems.0[0].cause.contains(cause),
            "{problems}"
        );
    }
}

#[test]
fn troops_that_no_card_could_activate_get_a_warning() {
    let warnings =
        under(&shipped("even-match"), read("[[cards]]\nname = 'Go'\nactivates = 1\nonly = ['foot', 'guns']").unwrap())
            .warnings();
    assert_eq!(warnings[0], "No card can activate 1st Cuirassiers or 2nd Cuirassiers of France.");
    assert!(SHIPPED.iter().all(|id| shipped(&format!("even-match ruleset={id}")).warnings().is_empty()));
}

#[test]
fn its_numbers_are_set_and_its_cards_stacked_by_name() {
    let library = Library::built_in();
    let choices = Choices {
        stack: "Tea Break, black cavalry".into(),
        ..Choices::default().with("ruleset", "tea-break").with("copies-2", "3")
    };
    let mut game =
        Game { battle: Battle::reporting(library.set_up(&library.scenarios["even-match"], &choices).unwrap(), 1) };
    game.run();
    assert_eq!(
        (game.position().turn, game.pack(PackId::Main).len(), game.battle.caption().title),
        (2, 11, "Cavalry".into())
    );
    let refusal = library.set_up(&library.scenarios["even-match"], &choices.with("end-cards", "4")).unwrap_err();
    assert!(refusal.to_string().contains("only 3 that can end a turn"), "{refusal}");
}

/// Each key is there or not by lot, with any value, so that many make no sense.
fn any_sequence(luck: &mut Generator) -> String {
    let keys = |luck: &mut Generator, keys: &[(&str, usize, &[&str])]| -> String {
        let line = |&(key, in_ten, values): &(&str, usize, &[&str])| {
            (luck.below(10) < in_ten).then(|| format!("{key} = {}\n", one_of(luck, values)))
        };
        keys.iter().filter_map(line).collect()
    };
    let has_cards = luck.below(5) > 0;
    let often = |times| if has_cards { times } else { 0 };
    let mut text =
        "[options]\n".to_string() + &keys(luck, &[("repeats", 4, &["'once-a-round'"]), ("tired", 4, &["0"])]);
    text += "[turn]\n";
    text += &keys(
        luck,
        &[
            ("bag", often(3), &["true"]),
            ("length", often(4), &["1", "5", "30", "'one-a-unit'"]),
            ("end-cards", often(1), &["2", "3"]),
            ("shuffle", often(5), &["'when-empty'", "'each-turn'"]),
            ("first", 8 - often(8), &["'toss'", "'toss-each-turn'", "'take-turns'", "'black'"]),
        ],
    );
    for number in 0..1 + luck.below(4) {
        text += &format!("[[{}]]\nname = 'Kind {number}'\n", if has_cards { "cards" } else { "steps" });
        let supply: &[_] = match luck.below(3) {
            0 if has_cards => &[("faces", 10, &["'all'", "'red'", "'court'", "['aces', 'joker']", "'spades 2-5'"][..])],
            _ => &[("for-each", 6, &["'side'", "'general'", "'formation'", "'unit'"][..]), ("from", 1, &["'army'"])],
        };
        text += &keys(luck, supply);
        text += &keys(
            luck,
            &[
                ("side", 1, &["'red'", "'black'"]),
                ("copies", 4, &["2", "4", "'ability'"]),
                ("activates", 10, &["1", "1", "3", "'all'", "'all'", "'one-formation'", "'ability'", "'nobody'"]),
                ("only", 3, &["'foot'", "['horse', 'guns']", "'leaders'", "'left'", "['centre', 'right', 'elite']"]),
                ("actions", 2, &["1", "3", "6"]),
                ("ends-turn", often(2), &["true"]),
                ("shuffles", often(1), &["true"]),
            ],
        );
    }
    text
}

#[test]
fn any_sequence_is_refused_with_a_reason_or_plays_to_its_end_and_replays_identically() {
    const FILES: u64 = 400;
    let mut played = 0;
    for seed in 0..FILES {
        let luck = &mut Generator::new(seed, 2000);
        let text = any_sequence(luck);
        let file = match read(&text) {
            Ok(file) => file,
            Err(problems) => {
                assert!(problems.0.iter().all(|it| it.line.is_some() && it.cause.len() > 20), "{text}\n{problems}");
                continue;
            }
        };
        let Ok(Document::Ruleset(again)) = Document::parse(&Source::new("mine.toml", &file.to_text())) else {
            panic!("{text}")
        };
        assert_eq!(again.ruleset, file.ruleset, "{text}");
        let missions = ["salt-road-convoy", "thorn-post-relief", "lakeside-ambush"];
        let battle = if seed % 8 == 0 { shipped(one_of(luck, &missions)) } else { sketch(seed, "bundock").setup() };
        let seats = Seats::new(Player::Regular, Player::Random);
        let mut whole = Save::new(seats.clone(), under(&battle, file), seed);
        whole.record.with_battle(|battle| play_on(battle, &seats, luck.below(30) as u64));
        let mut resumed = Save::read(&Source::new("my.drumhead", &whole.to_text().unwrap())).unwrap();
        for save in [&mut whole, &mut resumed] {
            save.record.with_battle(|battle| play_on(battle, &seats, 100_000));
        }
        let record = whole.record;
        assert!(record.battle().outcome().is_some(), "{text}");
        assert_eq!(resumed.record.events(), record.events(), "{text}");
        assert_eq!(record.rewound_to(record.events().len()).unwrap().events(), record.events(), "{text}");
        let mut position = record.opening();
        record.events().iter().for_each(|event| position.apply(event));
        assert!(position == *record.battle().position(), "{text}");
        played += 1;
    }
    assert!((FILES / 4..FILES * 3 / 4).contains(&played), "{played}");
}
