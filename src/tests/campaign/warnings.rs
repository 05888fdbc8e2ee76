//! Options that would have no effect.

use super::*;

fn warnings(ruleset: &str, settings: &[(&str, &str)]) -> Vec<String> {
    let choices =
        settings.iter().fold(Choices::default().with("ruleset", ruleset), |it, (key, value)| it.with(key, value));
    Library::built_in().start("two-duchies", &choices).unwrap().warnings()
}

const PACKS: (&str, &str) = ("movement", "initiative-packs");

#[test]
fn each_is_named_with_the_reason() {
    let cases: [(&[(&str, &str)], &str); 7] = [
        (&[("red-jokers", "0")], "The map moves by cards, so `red-jokers`"),
        (&[("map-packs", "plain")], "The map moves by cards, so `map-packs`"),
        (&[PACKS, ("season-cards", "turn")], "Initiative packs take no account of the season, so `season-cards`"),
        (&[PACKS, ("map-packs", "plain"), ("preset", "punic")], "The map's packs are plain, so `preset`"),
        (&[PACKS, ("third-aces", "2")], "Neither side has a third pack, so `third-aces`"),
        (&[PACKS, ("lost-percent", "50")], "Losing the commander costs no percentage, so `lost-percent`"),
        (
            &[PACKS, ("preset", "punic"), ("red-army", "french"), ("black-army", "other")],
            "Both armies are named, so `preset`",
        ),
    ];
    for (settings, warning) in cases {
        assert_eq!(warnings("bundock", settings), [format!("{warning} has no effect.")]);
    }
    assert!(warnings("redcoats", &[("repeats", "once-a-round")])[0].ends_with("`repeats` has no effect."));
}

#[test]
fn one_that_has_an_effect_on_the_map_or_in_the_battles_gets_none() {
    assert_eq!(
        warnings("bundock", &[PACKS, ("red-jokers", "0"), ("preset", "napoleonic"), ("third-aces", "2")]),
        [""; 0]
    );
    assert_eq!(warnings("initiative-packs", &[("red-jokers", "0")]), [""; 0]);
    assert_eq!(warnings("command-decks", &[("red-jokers", "auto")]), [""; 0]);
    assert_eq!(warnings("commanders-pack", &[("red-cards", "20")]), [""; 0]);
    for id in shipped() {
        assert_eq!(built_in(id, &Choices::default(), 1).warnings(), [""; 0]);
    }
}

#[test]
fn a_misspelt_key_or_a_value_that_the_map_cannot_take_is_refused() {
    let misspelt = Library::built_in().start("two-duchies", &Choices::default().with("red-jokerz", "0")).err().unwrap();
    assert!(misspelt.to_string().contains("did you mean `red-jokers`?"), "{misspelt}");
    let refusal = Library::built_in().start("two-duchies", &Choices::default().with("red-jokers", "9")).err().unwrap();
    assert!(refusal.to_string().contains("`red-jokers` is 9, but must be a whole number from 0 to 8"), "{refusal}");
}
