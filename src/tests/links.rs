//! What the address of the site can ask for.

use crate::{
    ai::{Player, Seats},
    content::{Choices, Library, link::Link, save::Saved},
    lab::play_on,
};

fn followed(query: &str) -> Result<Saved, String> {
    let Some(Link::Game(link)) = Link::read(query)? else { panic!("{query} is not for a game") };
    link.game(999)
}

fn game(battle: &str, choices: &Choices) -> Saved {
    Library::built_in().start(battle, choices).unwrap().game(Seats::new(Player::Veteran, Player::Human), 12, true)
}

fn query_of(game: &Saved) -> Option<String> {
    Link::to_game(game).map(|link| link.to_string())
}

#[test]
fn a_link_to_any_built_in_game_leads_to_that_very_game() {
    let library = Library::built_in();
    let with = |key, value| Choices::default().with(key, value);
    let mut cases: Vec<(&str, Choices)> = Vec::new();
    for battle in library.scenarios.keys().chain(library.campaigns.keys()) {
        cases.extend([Choices::default(), Choices::classic(), with("gun", "path")].map(|it| (&**battle, it)));
        cases.extend(library.rulesets.keys().map(|ruleset| (&**battle, with("ruleset", ruleset))));
    }
    cases.extend(library.guns.keys().map(|gun| ("even-match", with("gun", gun))));
    cases.extend([
        ("even-match", with("rounds", "5").with("black-cards", "30")),
        ("first-shots", Choices { stack: "KH,QS".into(), gun_stack: "3S,joker".into(), ..Choices::default() }),
        ("two-duchies", with("hidden-movement", "yes").with("ruleset", "redcoats")),
    ]);
    for (battle, choices) in cases {
        let game = game(battle, &choices);
        let query = query_of(&game).unwrap_or_else(|| panic!("no link to {battle} with {choices:?}"));
        assert!(followed(&query).unwrap().to_text().unwrap() == game.to_text().unwrap(), "{query}");
    }
}

#[test]
fn a_link_names_only_what_is_unusual_and_is_the_same_from_a_save_made_later() {
    let setup = Library::built_in().start("even-match", &Choices::default().with("gun", "bouncing")).unwrap();
    let Saved::Battle(mut save) = setup.game(Seats::new(Player::Human, Player::Regular), 7, true) else { panic!() };
    save.record.with_battle(|battle| play_on(battle, &save.players.all_computer(), 20));
    let reread = Saved::read(&crate::content::Source::new("a.drumhead", &save.to_text().unwrap())).unwrap();
    assert_eq!(query_of(&reread).unwrap(), "battle=even-match&gun=bouncing&seed=7");
    save.players.is_honest = true;
    assert_eq!(query_of(&Saved::Battle(save)).unwrap(), "battle=even-match&gun=bouncing");
}

#[test]
fn there_is_no_link_to_a_file_even_if_it_has_a_built_in_name() {
    let folder = tempfile::TempDir::new().unwrap();
    let write = |name: &str, text: String| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    };
    let battle = write("even-match.toml", Library::text_of("even-match").unwrap().replace("2nd Line", "Guards"));
    assert_eq!(query_of(&game(&battle, &Choices::default())), None);
    let gun = write("path.toml", super::files::GUN.into());
    assert_eq!(query_of(&game("even-match", &Choices::default().with("gun", &gun))), None);
    assert_eq!(Link::to_range(&gun), None);
}

#[test]
fn a_link_as_it_is_typed_or_passed_on_means_the_same() {
    let clean = Link::read("battle=even-match&seed=7&players=human,veteran");
    for query in [
        "Battle=Even+Match&seed=%207&players=Human%2CVeteran",
        "battle=even-match&amp;seed=7&amp;players=human,veteran",
        "fbclid=x&battle=even-match&seed=7&seed=7&players=human,veteran&utm_source=club&",
    ] {
        assert_eq!(Link::read(query), clean, "{query}");
    }
    assert_eq!(Link::read("utm_source=club&ref=news&si=1&source=mail&gclid=2"), Ok(None));
    for query in ["range=bouncing", "range&gun=bouncing"] {
        assert_eq!(Link::read(query), Ok(Some(Link::Range("bouncing".into()))));
    }
    assert_eq!(Link::read("tour"), Ok(Some(Link::Tour)));
}

#[test]
fn a_bad_link_is_refused_with_its_cause() {
    for (query, cause) in [
        ("batle=even-match", "did you mean `battle`?"),
        ("battle=even-mach", "did you mean `even-match`?"),
        ("battle=scenarios/even-match.toml", "unknown battle"),
        ("battle=even-match&gun=assets/guns/path.toml", "unknown gun"),
        ("battle=even-match&ruleset=", "unknown ruleset"),
        ("battle=even-match&seed=-1", "whole number, and not `-1`"),
        ("battle=even-match&seed=1&seed=2", "`seed` twice"),
        ("battle=even-match&players=human", "two players"),
        ("battle=even-match&set=rounds", "set=KEY=VALUE"),
        ("battle=even-match&set=runds=3", "did you mean `rounds`?"),
        ("battle=even-match&range=path", "`range` does not go with"),
        ("range=path&set=rounds=3", "`set` does not go with"),
        ("seed=4", "no `battle`"),
    ] {
        let refusal = followed(query).map(drop).unwrap_err();
        assert!(refusal.contains(cause), "{query}: {refusal}");
    }
}
