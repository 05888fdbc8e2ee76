//! Where options come from, writing a ruleset, and stacked packs.

use std::{fs, sync::Arc};

use super::{generated::trials, kit::*};
use crate::{
    content::{Choices, Document, Library, RulesetFile, Source},
    rules::{
        battle::Battle,
        cards::Card,
        command::Command,
        event::Event,
        options::Options,
        setup::{Ruleset, Setup},
        side::Side,
    },
};

fn table() -> Sketch {
    hexes().red("gun", [3, 2]).black("infantry", [5, 2])
}

fn set_up(options: &str, choices: &Choices) -> Result<Arc<Setup>, String> {
    Library::built_in().set_up(&scenario(&(table().text() + options)), choices).map_err(|problems| problems.to_string())
}

fn under(ruleset: &str) -> Choices {
    Choices { ruleset: Some(ruleset.into()), ..Choices::default() }
}

#[test]
fn a_scenarios_options_apply_to_their_sequence_and_yield_to_the_ruleset_and_then_to_set() {
    let stated = "[options.bundock]\nheight-fire = 3\nmorale = 8\n";
    let numbers = |choices: Choices| {
        let numbers = set_up(stated, &choices).unwrap().numbers;
        (numbers.height_fire, numbers.morale)
    };
    assert_eq!(numbers(under("solferino")), (0, 10));
    assert_eq!(numbers(under("bundock")), (3, 8));
    assert_eq!(numbers(under("colonial-hex")), (1, 8));
    let options = vec![("height-fire".into(), "2".into()), ("morale".into(), "10".into())];
    assert_eq!(numbers(Choices { options, ..under("colonial-hex") }), (2, 10));
}

#[test]
fn a_scenarios_options_are_checked_against_their_sequence() {
    let cases = [
        ("[options.whist]\nmorale = 8", "unknown sequence `whist`"),
        ("[options.bundock]\npasses = 2", "unknown option `passes`"),
        ("[options.restless-natives]\npasses = 0", "`passes` is 0, but must be a whole number from 1 to 20"),
    ];
    for (options, cause) in cases {
        let problems = Document::parse(&Source::new("my.toml", &(table().text() + options))).err().unwrap();
        assert!(problems.to_string().contains(cause), "{problems}");
    }
}

#[test]
fn a_ruleset_written_as_text_reads_back_equal() {
    let shipped = Library::built_in().rulesets.values().cloned();
    let varied = trials(0, 20).into_iter().map(|it| {
        // A file has the options that were chosen, without the defaults that a game keeps.
        let mut options = Options::default();
        options.fall_back_on(&it.setup.ruleset.options);
        let ruleset = Ruleset { options, ..it.setup.ruleset.clone() };
        RulesetFile { ruleset, gun: "a\\b.toml".into(), small_arms: "musketry".into() }
    });
    let mut awkward = Library::built_in().rulesets["bundock"].clone();
    awkward.ruleset.name = "Zoë's \"own\" 戦".into();
    for file in shipped.chain(varied).chain([awkward]) {
        let text = file.to_text();
        let source = Source::new(format!("{}.toml", file.ruleset.id), &text);
        let Ok(Document::Ruleset(read)) = Document::parse(&source) else { panic!("this does not read:\n{text}") };
        assert_eq!((read.ruleset, read.gun, read.small_arms), (file.ruleset, file.gun, file.small_arms));
    }
}

#[test]
fn a_written_ruleset_still_overrides_a_scenario_with_a_default_value() {
    let ruleset = table().ruleset("bundock").set("morale", 10).setup().ruleset.clone();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, RulesetFile { ruleset, gun: "path".into(), small_arms: "musketry".into() }.to_text()).unwrap();
    assert_eq!(set_up("[options.bundock]\nmorale = 8", &under(path.to_str().unwrap())).unwrap().numbers.morale, 10);
}

fn stacked(ruleset: &str, stack: &str, gun_stack: &str) -> Result<Game, String> {
    let setup = set_up("", &Choices { stack: stack.into(), gun_stack: gun_stack.into(), ..under(ruleset) })?;
    Ok(Game { battle: Battle::reporting(setup, 1) })
}

#[test]
fn stacked_cards_are_turned_first_under_every_sequence() {
    let cases = [
        ("commanders-pack", "qs, KH,10d", "QS KH 10D"),
        ("bundock", "AH,2C,AS", "AH 2C AS"),
        ("restless-natives", "5H,Joker,JS", "5H joker JS"),
        ("redcoats", "4S,3S,2S,AS", "4S 3S 2S AS"),
        ("solferino", "general-2,Chief,general-2", "general-2 general-0 general-2"),
        ("command-decks", "3,joker,1", "3 joker 1"),
        ("initiative-packs", "AH,KC,joker,2S", "AH KC joker 2S"),
    ];
    for (ruleset, stack, codes) in cases {
        let shown = |event| match event {
            Event::Card { card, .. } => vec![card],
            Event::Cut(cut) => cut.cards.0.to_vec(),
            _ => Vec::new(),
        };
        let turned: Vec<Card> = stacked(ruleset, stack, "").unwrap().idle().into_iter().flat_map(shown).collect();
        assert_eq!(turned[..cards(codes).len()], cards(codes), "{ruleset}");
    }
}

#[test]
fn stacked_gun_cards_are_laid_first() {
    let mut game = stacked("commanders-pack", "KH", "3S,8S").unwrap();
    let [gun, target] = Side::BOTH.map(|side| game.position().troops(side).next().unwrap());
    game.advance();
    game.command(Command::Activate(gun));
    let Event::Shot(shot) = &game.order(gun, fire(target))[0] else { panic!("no shot") };
    assert_eq!(shot.cards, faces("3S 8S"));
}

#[test]
fn a_stack_is_refused_with_the_cards_that_are_in_play() {
    let refusal = |stack: &str, gun_stack: &str| stacked("command-decks", stack, gun_stack).err().unwrap();
    assert_eq!(refusal("1,AH", ""), "--stack: `AH` is not one of the cards in play: joker, 1, 2, 3");
    assert!(refusal("", "AH").starts_with("--gun-stack: `AH` is not one of the cards in play: 2S, 3S"));
    assert_eq!(refusal(&"1,".repeat(501), ""), "--stack: there are more cards than the limit of 500");
}
