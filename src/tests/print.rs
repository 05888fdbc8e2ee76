//! The battle report, the crib, and the help that the crib shares with the window.

use std::sync::Arc;

use serde_json::Value;

use super::kit::{played, shipped};
use crate::{
    ai::{Player, Seats},
    content::{Choices, Library},
    lab::wage_on,
    print::{battle_report, campaign_report, crib},
    review::Review,
    rules::{
        campaign::Campaign,
        record::Record,
        stored::{Stored, StoredRules, StoredSetup, StoredTheatre},
        viewer::Viewer,
    },
    words::{rounds, topics},
};

/// With these marks before everything that a player can write.
fn marked<S: Stored>(live: &S::Live, marks: &str) -> S::Live {
    fn mark(key: &str, value: &mut Value, marks: &str) {
        match value {
            Value::String(text)
                if ["name", "title", "subtitle", "briefing", "summary", "text", "badge"].contains(&key) =>
            {
                text.insert_str(0, marks);
            }
            Value::Array(items) => items.iter_mut().for_each(|item| mark("", item, marks)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| mark(key, field, marks)),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(S::of(live)).unwrap();
    mark("", &mut value, marks);
    serde_json::from_value::<S>(value).unwrap().restore().unwrap()
}

/// A report of each shipped battle and campaign, before and after it is fought, and each battle's crib.
fn pages(marks: &str) -> Vec<(String, String)> {
    let library = Library::built_in();
    let mut pages = Vec::new();
    for id in library.scenarios.keys() {
        let setup = Arc::new(marked::<StoredSetup>(&shipped(id), marks));
        let reports = [Record::new(setup.clone(), 1), played(&setup, 1)]
            .map(|record| battle_report(&record.told_to(Viewer::Umpire)));
        pages.extend(reports.into_iter().chain([crib(&setup)]).map(|page| (id.clone(), page)));
    }
    for (id, file) in &library.campaigns {
        let (theatre, rules) = library.set_up_campaign(file, &Choices::default()).unwrap();
        let theatre = Arc::new(marked::<StoredTheatre>(&theatre, marks));
        let rules = marked::<StoredRules>(&rules, marks);
        let mut campaign = Campaign::new(theatre, rules, 1);
        pages.push((id.clone(), campaign_report(&campaign, Viewer::Umpire)));
        wage_on(&mut campaign, &Seats::new(Player::Regular, Player::Regular), u64::MAX);
        pages.push((id.clone(), campaign_report(&campaign, Viewer::Umpire)));
    }
    pages
}

#[test]
fn a_player_s_text_stays_text() {
    for ((id, hostile), (_, harmless)) in pages("\"'><i>&").into_iter().zip(pages("~~~~~~~")) {
        assert!(harmless.matches("~~~~~~~").count() > 8, "{id}");
        assert!(hostile == harmless.replace("~~~~~~~", "&quot;&#39;&gt;&lt;i&gt;&amp;"), "{id}");
    }
}

#[test]
fn a_page_needs_no_other_file_and_has_all_that_it_draws() {
    for (id, page) in pages("") {
        for outside in ["<script", "<link", "src=", "url(", "@import", "NaN"] {
            assert!(!page.contains(outside), "{id}: {outside}");
        }
        for link in page.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            let target = format!("id=\"{}\"", link.strip_prefix('#').expect(link));
            assert!(page.contains(&target), "{id}: {link}");
        }
    }
}

#[test]
fn a_report_has_a_map_for_each_turning_point_and_every_dispatch() {
    let record = played(&shipped("even-match"), 1);
    let page = battle_report(&record.told_to(Viewer::Umpire));
    let points = Review::of(&record).turning_points;
    assert_eq!((points.len(), page.matches("<svg class=\"map\"").count()), (5, 7));
    let dispatches = rounds(&record.told_to(Viewer::Umpire))
        .into_iter()
        .flat_map(|round| round.into_iter().skip(1))
        .map(|line| line.text);
    for text in dispatches.chain(points.into_iter().map(|point| point.text)) {
        assert!(page.contains(&text), "{text}");
    }
}

fn help(choices: &str) -> String {
    let lines =
        topics(&shipped(choices)).into_iter().flat_map(|topic| [vec![format!("# {}", topic.title)], topic.lines]);
    lines.flatten().map(|line| line.replace('\u{a0}', " ") + "\n").collect()
}

#[test]
fn the_help_gives_the_rules_in_use_and_no_others() {
    for (choices, said, unsaid) in [
        ("even-match", "The pack has 23 red cards for France and 23 black cards for Austria.", "# Morale"),
        ("even-match fire-hit=3", "hit on 3+. A 1", "hit on 5+"),
        ("even-match ruleset=bundock morale=8", "2D6 of 8 or less", "# Special Cards"),
        ("even-match ruleset=redcoats", "Follow Me!", "takes 2 actions"),
        ("telissu", "weapon factor", "A 1 always misses"),
        ("even-match", "2, 4, 6, 8, 10: On the target, a hit: 2 figures.", "Against cover:"),
        ("even-match", "Odds: 50% at 1 cell, 44% at 2, 38% at 3", "at 10"),
        ("even-match modifiers=yes", "Against cover: Add 3 and 5.", "over any unit"),
        ("even-match full-pack=yes", "Shuffle the 38 cards", "2, 2"),
        ("even-match gun=path-short", "2: Deviates left.", "Wide:"),
        ("even-match gun=path-damage", "7, 8, 9, 10: On the target, a hit: 2 figures.", "# Path of cards"),
        ("even-match gun=queen-gun", "Q, K: Stops the shot.", "misfires"),
        ("even-match gun=bouncing", "Bouncing: Costs 1 figure to friend or foe", "On the target"),
        ("even-match gun=dice", "Hits on: 4+ at 1 cell, 4+ at 2, 5+ at 3", "Shuffle the"),
        ("even-match fire=cards", "# Musketry", "# Small Arms"),
        ("trebia", "# Melee", "# Path of cards"),
    ] {
        let help = help(choices);
        assert!(help.contains(said) && !help.contains(unsaid), "{choices}:\n{help}");
    }
}

#[test]
fn every_ruleset_and_gun_has_help_with_no_gap_in_it() {
    let library = Library::built_in();
    for (ruleset, (id, gun)) in library.rulesets.keys().flat_map(|it| library.guns.iter().map(move |gun| (it, gun))) {
        let help = help(&format!("even-match ruleset={ruleset} gun={id}"));
        assert!(help.starts_with("# The Turn") && help.contains(&format!("# {}\n", gun.name)), "{help}");
        // What an option that has been renamed would leave.
        assert!(["  ", " .", " %", " 0+"].iter().all(|gap| !help.contains(gap)), "{help}");
    }
}

#[test]
fn the_help_teaches_the_standard_rules_only_where_they_are_in_use() {
    let library = Library::built_in();
    for (choices, is_standard) in [(Choices::default(), true), (Choices::classic(), false)] {
        let setup = library.set_up(&library.scenarios["even-match"], &choices).unwrap();
        let brief: String = crate::words::in_brief(&setup).into_iter().map(|(_, words)| words).collect();
        for page in [brief, crib(&setup)].map(|page| page.to_lowercase()) {
            for rule in ["tired", "shaken", "rall", "is spent"] {
                assert_eq!(page.contains(rule), is_standard, "{rule} in {page}");
            }
        }
    }
}
