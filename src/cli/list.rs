use std::io::{self, Write};

use serde_json::{Value, json};

use super::Failure;
use crate::content::Library;

pub fn run(as_json: bool, out: &mut impl Write) -> Result<(), Failure> {
    let library = Library::built_in();
    if as_json {
        writeln!(out, "{}", catalogue(library))?;
        return Ok(());
    }
    section(
        out,
        "Scenarios",
        library.scenarios.iter().map(|(id, file)| (id, &file.scenario.title, &file.scenario.subtitle)),
    )?;
    section(
        out,
        "\nCampaigns",
        library.campaigns.iter().map(|(id, file)| (id, &file.theatre.title, &file.theatre.subtitle)),
    )?;
    section(
        out,
        "\nRulesets",
        library.rulesets.iter().map(|(id, file)| (id, &file.ruleset.name, &file.ruleset.summary)),
    )?;
    section(out, "\nGuns", library.guns.iter().map(|(id, deck)| (id, &deck.name, &deck.summary)))?;
    Ok(())
}

fn section<'a>(
    out: &mut impl Write,
    heading: &str,
    entries: impl Iterator<Item = (&'a String, &'a String, &'a String)>,
) -> io::Result<()> {
    writeln!(out, "{heading}")?;
    let entries: Vec<_> = entries.collect();
    let width = entries.iter().map(|(id, ..)| id.len()).max().unwrap_or(0);
    for (id, name, about) in entries {
        writeln!(out, "  {id:<width$}  {name}: {}", about.split_inclusive(". ").next().unwrap_or_default().trim_end())?;
    }
    Ok(())
}

fn catalogue(library: &Library) -> Value {
    let scenarios = library.scenarios.iter().map(|(id, file)| {
        let scenario = &file.scenario;
        let grid = file.scenario.board.grid;
        json!({
            "id": id, "name": scenario.title, "summary": scenario.subtitle, "ruleset": file.ruleset,
            "grid": grid.tiling, "size": [grid.columns, grid.rows],
            "sides": scenario.armies.0.each_ref().map(|army| &army.name),
        })
    });
    let campaigns = library.campaigns.iter().map(|(id, file)| {
        let theatre = &file.theatre;
        let grid = file.theatre.map.grid;
        json!({
            "id": id, "name": theatre.title, "summary": theatre.subtitle, "ruleset": file.ruleset,
            "size": [grid.columns, grid.rows], "sides": theatre.nations.0.each_ref().map(|nation| &nation.name),
        })
    });
    let rulesets = library.rulesets.iter().map(|(id, file)| {
        let ruleset = &file.ruleset;
        let options = ruleset.sequence.all_options().map(|spec| {
            json!({ "key": spec.key, "name": spec.name, "help": spec.help, "allowed": spec.allowed(), "value": ruleset.options.get(spec) })
        });
        json!({
            "id": id, "name": ruleset.name, "summary": ruleset.summary, "sequence": ruleset.sequence,
            "gun": file.gun, "options": options.collect::<Value>(),
        })
    });
    let guns = library
        .guns
        .iter()
        .map(|(id, deck)| json!({ "id": id, "name": deck.name, "summary": deck.summary, "range": deck.range() }));
    json!({
        "scenarios": scenarios.collect::<Value>(),
        "campaigns": campaigns.collect::<Value>(),
        "rulesets": rulesets.collect::<Value>(),
        "uniforms": library.uniforms.iter().map(|(id, uniform)| json!({ "id": id, "name": uniform.name })).collect::<Value>(),
        "guns": guns.collect::<Value>(),
    })
}
