//! What the reader cannot tell from the types alone: where a key that is astray belongs, and how a value looks.

use crate::content::{normalise, recipe::TURN_KEYS, ruleset};

/// For a key at the top of a file that has `top_keys` there, or directly under a scenario's `[options]`.
pub fn lacking_heading(typed: &str, top_keys: &[&str]) -> Option<String> {
    let key = normalise(typed);
    let [has_map, is_campaign, is_ruleset] = ["map", "towns", "sequence"].map(|key| top_keys.contains(&key));
    let heading = match &*key {
        "grid" | "terrain" | "heights" if has_map => "[map]",
        "uniform" | "facing" | "leaders" | "dummies" | "deploy" if has_map => "[red] or [black]",
        "formations" | "divisions" if has_map => {
            return Some(format!("`{key}` needs its side, as in [[red.{key}]] or [[black.{key}]]"));
        }
        key if is_ruleset && TURN_KEYS.contains(&key) => "[turn]",
        "rounds" if is_campaign => return Some("a campaign has `turns`, and its ruleset sets `rounds`".into()),
        _ if is_campaign && ruleset::is_for_the_map(&key) => "[options]",
        _ => match ruleset::sequence_with(&key)? {
            _ if is_campaign => return Some(format!("`{key}` is an option for battles, so belongs in a ruleset")),
            _ if is_ruleset => "[options]",
            sequence if has_map => {
                let example = sequence.name();
                return Some(format!(
                    "`{key}` is an option, so belongs under its sequence's heading, as [options.{example}]"
                ));
            }
            _ => return None,
        },
    };
    Some(format!("`{key}` belongs under the heading {heading}"))
}

/// To follow what was expected of a value.
pub fn example(label: &str) -> &'static str {
    match &*label.to_lowercase() {
        "`at`" => ", as in [3, 4] for column 3 and row 4",
        "`arrives`" => ", as in { round = 3, on = 4, at = [[0, 4]] }",
        "`exit`" => ", as in { units = 2, at = [[12, 4]] }",
        "`destroy`" => ", as in { units = 2, of = \"Train\" }",
        "`deploy`" => ", as in { from = [0, 0], to = [2, 8] }",
        "`also`" | "`places`" | "`dummies`" => ", as in [[3, 4], [3, 5]]",
        "`start`" => ", as in { day = 1, month = 5, year = 1809 }",
        "an item of `faces`" => ", as in \"4H\"",
        _ => "",
    }
}
