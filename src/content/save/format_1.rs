//! From format 1 to format 2. It reads nothing of today's rules, so that no change to them changes it.
//!
//! Format 1 has positions as well as events, a stage as its place in a list, and no defaults.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, de::Error};
use serde_json::{Map, Result, Value, from_value, json};

type Object = Map<String, Value>;

/// What a save of format 1 leaves unsaid.
#[derive(Deserialize)]
pub struct Unsaid {
    /// The defaults of the options that every sequence has.
    pub battle: Object,
    pub campaign: Object,
    pub sequences: BTreeMap<String, UnsaidOfSequence>,
}

#[derive(Deserialize)]
pub struct UnsaidOfSequence {
    pub stages: Vec<String>,
    pub defaults: Object,
}

pub static FORMAT_1: LazyLock<Unsaid> =
    LazyLock::new(|| toml::from_str(include_str!("format_1.toml")).expect("the built-in table is sound"));

pub fn migrate(game: Value) -> Result<Value> {
    let mut game: Object = from_value(game)?;
    if let Some(save) = game.get_mut("battle") {
        change(save, "record", |old| record(old, &Object::new()))?;
    }
    if let Some(save) = game.get_mut("campaign") {
        change(save, "campaign", campaign)?;
    }
    Ok(game.into())
}

fn field<'a>(object: &'a mut Value, key: &'static str) -> Result<&'a mut Value> {
    object.get_mut(key).ok_or_else(|| Error::missing_field(key))
}

fn take(object: &mut Value, key: &'static str) -> Result<Value> {
    field(object, key).map(Value::take)
}

fn change(object: &mut Value, key: &'static str, migrate: impl FnOnce(Value) -> Result<Value>) -> Result<()> {
    let value = field(object, key)?;
    *value = migrate(value.take())?;
    Ok(())
}

fn campaign(mut old: Value) -> Result<Value> {
    let in_campaign = |old| record(old, &FORMAT_1.campaign);
    change(&mut old, "rules", |old| rules(old, &FORMAT_1.campaign))?;
    let mut theatre = take(field(&mut old, "situation")?, "theatre")?;
    let defaults = &old["rules"]["ruleset"]["options"]["defaults"];
    change(&mut theatre, "options", |chosen| Ok(json!({ "chosen": chosen, "defaults": defaults })))?;
    old["theatre"] = theatre;
    old["stage"] = take(&mut old, "step")?;
    let mut annals = from_value::<Option<Vec<Value>>>(old["annals"].take())?.unwrap_or_default();
    for battle in &mut annals {
        change(battle, "record", in_campaign)?;
    }
    old["annals"] = annals.into();
    if !old["engagement"].is_null() {
        change(&mut old["engagement"], "record", in_campaign)?;
    }
    Ok(old)
}

/// `others` are the defaults of any options beyond a battle's.
fn record(mut old: Value, others: &Object) -> Result<Value> {
    let mut battle = take(&mut old, "battle")?;
    let mut play = take(&mut battle, "play")?;
    let last_setup = take(field(&mut play, "position")?, "setup")?;
    let stages = &sequence_of(&last_setup)?.stages;
    let stage = stages.get(from_value::<usize>(take(&mut play, "stage")?)?);
    play["stage"] = stage.ok_or_else(|| Error::custom("its stage is not one of its sequence's"))?.as_str().into();
    play["sequence"] = take(&mut battle, "sequence")?;
    play["commands"] = take(&mut battle, "commands")?;

    let events: Vec<Value> = from_value(take(&mut old, "events")?)?;
    let changes = events.iter().filter(|event| event["event"] == "rules");
    let later_defaults: Result<Vec<Object>> = changes.map(|event| defaults(&event["rules"], others)).collect();
    let inputs: Vec<Value> = from_value(take(&mut old, "inputs")?)?;
    let first_setup = Some(old["first_setup"].take()).filter(|setup| !setup.is_null());

    let mut new = json!({ "seed": battle["seed"], "serial": old["serial"], "later_defaults": later_defaults? });
    new["setup"] = setup(first_setup.unwrap_or(last_setup), others)?;
    new["events"] = events.into();
    new["inputs"] = inputs.into_iter().map(input).collect();
    new["in_hand"] = play;
    Ok(new)
}

/// A command had no tag of its own.
fn input(old: Value) -> Value {
    if old.get("luck").or(old.get("rules")).is_some() { old } else { json!({ "command": old }) }
}

fn setup(mut old: Value, others: &Object) -> Result<Value> {
    let parts = json!({
        "ruleset": take(&mut old, "ruleset")?,
        "guns": take(&mut old, "guns")?,
        "specials": take(&mut old, "specials")?,
    });
    old["rules"] = rules(parts, others)?;
    Ok(old)
}

fn rules(mut old: Value, others: &Object) -> Result<Value> {
    let defaults = defaults(&old, others)?;
    change(field(&mut old, "ruleset")?, "options", |chosen| Ok(json!({ "chosen": chosen, "defaults": defaults })))?;
    Ok(old)
}

fn defaults(rules: &Value, others: &Object) -> Result<Object> {
    let tables = [&FORMAT_1.battle, &sequence_of(rules)?.defaults, others];
    Ok(tables.into_iter().flat_map(Object::clone).collect())
}

fn sequence_of(rules: &Value) -> Result<&'static UnsaidOfSequence> {
    let name = rules["ruleset"]["sequence"].as_str().unwrap_or_default();
    FORMAT_1.sequences.get(name).ok_or_else(|| Error::custom(format!("there is no turn sequence `{name}`")))
}
