//! Every kind of file, spoilt at random. Each must be refused with a cause, or else be fit to play.

use std::{fs, panic, path::Path};

use crate::{
    ai::{Player, Seats},
    content::{Choices, Document, Library, Source, Start, save::Saved},
    lab::{play_on, wage_on},
    rules::dealer::Generator,
};

const VALUES: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "24",
    "127",
    "256",
    "65536",
    "9223372036854775807",
    "99999999999999999999",
    "1e9",
    "true",
    "\"\"",
    "[]",
    "{}",
    "[[0, 0]]",
];

fn shipped(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// Where each number, or each piece of quoted text, starts and ends.
fn tokens(text: &str, numbers: bool) -> Vec<std::ops::Range<usize>> {
    let is_inside = |letter: char| if numbers { letter.is_ascii_digit() } else { !"\"\n=".contains(letter) };
    let pieces = text.split(|letter| !is_inside(letter)).filter(|piece| !piece.is_empty());
    let spans = pieces.map(|piece| (piece.as_ptr().addr() - text.as_ptr().addr(), piece.len()));
    spans
        .map(|(start, length)| start..start + length)
        .filter(|span| numbers || text[..span.start].ends_with('"'))
        .collect()
}

pub fn mutate(text: &str, luck: &mut Generator) -> String {
    let mut lines: Vec<&str> = text.split('\n').collect();
    let line = luck.below(lines.len());
    let other = luck.below(lines.len());
    let at = text.floor_char_boundary(luck.below(text.len() + 1));
    let kind = luck.below(10);
    let spans = tokens(text, kind < 7);
    let mut any_span = || spans.get(luck.below(spans.len().max(1))).cloned().unwrap_or(0..0);
    let span = any_span();
    let donor = any_span();
    let with = |new: &str| [&text[..span.start], new, &text[span.end..]].concat();
    match kind {
        0 => drop(lines.remove(line)),
        1 => lines.insert(line, lines[other]),
        2 => lines.swap(line, other),
        3 => return text[..at].into(),
        4 => {
            return [&text[..at], ["\"", "[", "}", "\0", "é", "\n", "~", "\u{3000}"][luck.below(8)], &text[at..]]
                .concat();
        }
        5 => return with(VALUES[luck.below(VALUES.len())]),
        7 => return with(&"ß戦".repeat(luck.below(200))),
        _ => return with(&text[donor]),
    }
    lines.join("\n")
}

fn play_briefly(start: &Start, seed: u64) -> Saved {
    let mut game = start.game(Seats::new(Player::Regular, Player::Random), seed, true);
    match &mut game {
        Saved::Battle(save) => drop(save.record.with_battle(|battle| play_on(battle, &save.players, 12))),
        Saved::Campaign(save) => drop(wage_on(&mut save.campaign, &save.players, 4)),
    }
    game
}

/// Whether the text was accepted. A ruleset or a gun is tried from its file, in a battle with many guns.
fn try_out(text: &str, seed: u64) -> bool {
    let library = Library::built_in();
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let (what, choices) = match Document::parse(&Source::new(path, text)) {
        Ok(Document::Ruleset(_)) => ("malvern-hill", Choices { ruleset: Some(path.into()), ..Choices::default() }),
        Ok(Document::Gun(_)) => ("malvern-hill", Choices { gun: Some(path.into()), ..Choices::default() }),
        Ok(Document::Programme(programme)) => return programme.try_out(library).is_ok(),
        Ok(_) => (path, Choices::default()),
        Err(problems) => {
            assert!((1..=50).contains(&problems.0.len()));
            for problem in problems.0 {
                assert!((1..4000).contains(&problem.cause.len()), "{problem:?}");
                assert!(problem.line.is_none_or(|line| (1..=text.split('\n').count()).contains(&line)), "{problem:?}");
            }
            return false;
        }
    };
    fs::write(path, text).unwrap();
    library.start(what, &choices).map(|start| play_briefly(&start, seed)).is_ok()
}

/// Gives how many of the spoilt files were still accepted.
fn spoil(texts: &[String], times: u64) -> u64 {
    let mut accepted = 0;
    for seed in 0..times {
        let mut luck = Generator::new(seed, 0);
        let mut text = texts[seed as usize % texts.len()].clone();
        for _ in 0..=luck.below(2) {
            text = mutate(&text, &mut luck);
        }
        accepted +=
            u64::from(panic::catch_unwind(|| try_out(&text, seed)).unwrap_or_else(|_| panic!("{seed}:\n{text}")));
    }
    accepted
}

#[test]
fn a_spoilt_file_of_any_kind_is_refused_with_a_cause_or_can_be_played() {
    for (folder, times) in [
        ("scenarios", 250),
        ("scenarios/campaigns", 80),
        ("assets/rulesets", 200),
        ("assets/guns", 200),
        ("assets/programmes", 60),
    ] {
        let accepted = spoil(&shipped(folder), times);
        assert!((times / 20..times / 2).contains(&accepted), "{accepted} of {times} from {folder}");
    }
}

#[test]
fn a_spoilt_save_is_refused_or_is_the_same_game() {
    for id in ["even-match", "two-duchies"] {
        let save = play_briefly(&Library::built_in().start(id, &Choices::default()).unwrap(), 1).to_text().unwrap();
        for seed in 0..60 {
            match Saved::read(&Source::new("my.drumhead", &mutate(&save, &mut Generator::new(seed, 0)))) {
                Ok(game) => assert!(game.to_text().unwrap() == save, "{id} {seed}"),
                Err(problems) => assert!(problems.to_string().starts_with("my.drumhead: the save "), "{problems}"),
            }
        }
    }
}

#[test]
fn deep_nesting_long_words_and_floods_of_mistakes_get_a_short_refusal() {
    let flood: String = (0..5000).map(|key| format!("key{key} = 1\n")).collect();
    let deep = ["[".repeat(50_000), "{a=".repeat(20_000)].map(|nest| format!("title = {nest}"));
    let long = [format!("{} = 1\ntitle = 1", "x".repeat(200_000)), format!("{}b = 1", "a.".repeat(20_000))];
    let others = [format!("title = 1\n{flood}"), format!("{{\"format\":{}", "[".repeat(50_000))];
    for text in [deep, long, others].concat() {
        assert!(!try_out(&text, 0));
    }
}
