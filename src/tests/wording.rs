//! Sentences suit any name, whether it is of one thing or of many.

use std::collections::BTreeSet;

use crate::{
    ai::{Player, Seats},
    content::{Choices, Document, Library, Source, save::Saved},
    lab::{play_on, wage_on},
    rules::viewer::Viewer,
    words,
};

const NAME: &str = "Irregulars";

/// Every name in the file ends in `NAME`.
fn renamed(id: &str) -> Document {
    let text = Library::text_of(id).unwrap();
    let keys = ["name = \"", "leader = \"", "general = \""];
    let renamed = keys.iter().fold(text.to_owned(), |text, key| {
        let mut parts = text.split(key);
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |text, part| text + key + &part.replacen('"', &format!(" {NAME}\""), 1))
    });
    Document::parse(&Source::new(id, &renamed)).unwrap()
}

fn lines_of(id: &str, ruleset: &str, seed: u64) -> Vec<String> {
    let choices = Choices { ruleset: Some(ruleset.into()), ..Choices::default() };
    let start = Library::built_in().start_from(id, &renamed(id), &choices).unwrap();
    let lines = match start.game(Seats::new(Player::Regular, Player::Regular), seed, true) {
        Saved::Battle(mut save) => {
            save.record.with_battle(|battle| play_on(battle, &save.players, u64::MAX));
            words::rounds(&save.record.told_to(Viewer::Umpire)).concat()
        }
        Saved::Campaign(mut save) => {
            wage_on(&mut save.campaign, &save.players, u64::MAX);
            words::diary(&save.campaign)
        }
    };
    lines.into_iter().map(|line| line.text).collect()
}

#[test]
fn no_verb_in_the_log_or_the_diary_has_to_agree_with_a_name() {
    let battles =
        Library::built_in().rulesets.keys().flat_map(|ruleset| [("even-match", &**ruleset), ("abu-klea", ruleset)]);
    let mut verbs = BTreeSet::new();
    for ((id, ruleset), seed) in battles.chain([("two-duchies", "commanders-pack")]).zip(0..) {
        for line in lines_of(id, ruleset, seed).into_iter().filter(|line| !line.starts_with("The pack of")) {
            for rest in line.split(&format!("{NAME} ")).skip(1) {
                let next = rest.split([' ', '.', ',']).next().unwrap();
                assert!(
                    !next.ends_with('s') && !["are", "were", "have"].contains(&next) && !rest.contains(" its "),
                    "{line}"
                );
                verbs.insert(next.to_owned());
            }
        }
    }
    assert!(["lost", "became", "perished", "retreated", "won"].iter().all(|&verb| verbs.contains(verb)), "{verbs:?}");
}
