//! The Lab's comparisons, and their statistics.

use crate::{
    ai::{Player, Seats},
    content::{Choices, Library, Problems, save::Saved},
    lab::{Comparison, Proportion, play_on, to_csv, to_json},
    rules::{event::Event, side::Side},
};

fn compare(vary: &str, choices: &Choices, games: u64) -> Result<Comparison, Problems> {
    let start = |choices: &Choices| Library::built_in().start("first-shots", choices);
    let seats = Seats::new(Player::Regular, Player::Regular);
    let mut comparison = Comparison::new(start, choices, &vary.parse().unwrap(), &seats, 1, games)?;
    while comparison.advance() {}
    Ok(comparison)
}

/// The worked examples in Newcombe's two papers of 1998, in Statistics in Medicine 17.
#[test]
fn intervals_agree_with_published_ones() {
    for (count, of, interval) in [(81, 263, [0.2553, 0.3662]), (0, 20, [0.0, 0.1611]), (1, 29, [0.0061, 0.1718])] {
        assert_eq!(Proportion { count, of }.interval().map(|bound| (bound * 1e4).round() / 1e4), interval);
    }
    let differ = |a: [u64; 2], b: [u64; 2]| {
        Proportion { count: a[0], of: a[1] }.differs_from(Proportion { count: b[0], of: b[1] })
    };
    assert!(differ([56, 70], [48, 80]) && differ([3, 10], [9, 10]));
    assert!(!differ([5, 56], [0, 29]) && !differ([0, 10], [0, 20]));
}

#[test]
fn more_cards_win_more_games_and_the_same_cards_make_no_difference() {
    let choices = Choices { options: vec![("red-cards".into(), "10".into())], ..Choices::default() };
    let comparison = compare("Black Cards=10, 10,30", &choices, 400).unwrap();
    assert_eq!(comparison.progress(), (1200, 1200));
    assert_eq!(comparison.difference(1), Some((0.0, true)));
    assert!(comparison.difference(2).is_some_and(|(change, is_chance)| change < -0.2 && !is_chance));
    let lopsided = &comparison.trials[2].tally;
    assert!((0.2..0.33).contains(&lopsided.activation_share(Side::Red)), "{lopsided:?}");
    assert!(lopsided.longest_wait(Side::Red) > 2.0 * lopsided.longest_wait(Side::Black));
}

#[test]
fn the_typical_game_has_the_commonest_result_and_the_waits_that_its_events_show() {
    let trial = compare("black-cards=60,5", &Choices::default(), 60).unwrap().trials.remove(0);
    let Saved::Battle(mut save) = trial.to_watch() else { panic!() };
    save.record.with_battle(|battle| play_on(battle, &save.players, u64::MAX));
    let position = save.record.battle().position();
    assert_eq!(position.outcome.unwrap().winner, Some(Side::Black));
    let sides = save
        .record
        .events()
        .iter()
        .filter_map(|it| if let Event::Activate { side, .. } = it { Some(*side) } else { None });
    let sides: Vec<Side> = sides.collect();
    let longest = sides.split(|&side| side == Side::Red).map(<[Side]>::len).max();
    assert_eq!(Some(position.tempo.longest_wait[Side::Red] as usize), longest);
}

#[test]
fn a_variation_that_cannot_be_played_is_refused_before_any_game() {
    let set = Choices { gun: Some("dice".into()), ..Choices::default() };
    for (vary, choices, cause) in [
        ("gun=path", &Choices::default(), "--vary: give from 2"),
        ("gun=path,dice", &set, "--vary: `gun` is both set and varied"),
        ("gun=path,bonucing", &Choices::default(), "did you mean `bouncing`"),
        ("red-cards=5,900", &Choices::default(), "--vary: `red-cards` is 900"),
        ("red-crads=5,6", &Choices::default(), "did you mean `red-cards`"),
    ] {
        let refusal = compare(vary, choices, 1).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_players_text_stays_text_in_a_spreadsheet_and_whole_in_json() {
    let mut comparison = compare("red-cards=5,6", &Choices::default(), 4).unwrap();
    comparison.title = "=HYPERLINK(\"x\", 1);=1".into();
    comparison.sides.0 = ["@Zoë".into(), "1-2".into()];
    comparison.trials[1].value = "+cmd.toml".into();
    let text = to_csv(&comparison).unwrap();
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(
        rows[0].iter().take(6).collect::<Vec<_>>(),
        ["'=HYPERLINK(\"x\", 1),=1", "'@Zoë", "'1-2", "red-cards", "5", "4"]
    );
    assert_eq!(&rows[1][4], "'+cmd.toml");
    assert_eq!(to_json(&comparison)["title"], comparison.title);
}

#[test]
fn only_a_name_that_a_spreadsheet_would_convert_is_marked() {
    let mut comparison = compare("red-cards=5,6", &Choices::default(), 1).unwrap();
    let mut cell = |title: &str| {
        comparison.title = title.into();
        let text = to_csv(&comparison).unwrap();
        csv::Reader::from_reader(text.as_bytes()).into_records().next().unwrap().unwrap()[0].to_owned()
    };
    let dates = ["1 May 1809", "May 1809", "Sept 17, 1862", "Sunday, June 18, 1815", "2 décembre 1805", "1809年5月1日"];
    for name in
        dates.into_iter().chain(["TRUE", "false", "Wahr", "3 PM", "1E5", "$5", "50%", "#N/A", "1815-06-18T11:00"])
    {
        assert_eq!(cell(name), format!("'{name}"));
    }
    for name in ["Marengo 1800", "1st Division", "May", "The True Cross", "The March of 1814"] {
        assert_eq!(cell(name), name);
    }
    assert_eq!(cell("Ford\u{1b}[2J"), "Ford\\u001b[2J");
}
