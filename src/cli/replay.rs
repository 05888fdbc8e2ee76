//! A saved game in words, and its report.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use clap::Args;

use super::{Failure, crib::html_path, outputs, viewpoint::Viewpoint};
use crate::{
    content::{Document, Problems, read_document, write_whole},
    print,
    rules::{campaign::Campaign, view::Account},
    words,
};

#[derive(Args)]
pub struct ReplayOptions {
    /// A saved battle or campaign
    save: PathBuf,
    /// Write every event, a JSON object a line
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write a report, with maps, as one page
    #[arg(long, value_name = "FILE.html", value_parser = html_path)]
    report: Option<PathBuf>,
    #[command(flatten)]
    viewpoint: Viewpoint,
}

/// Files come first, so that they are written even if the reader of the words stops early.
pub fn run(options: &ReplayOptions, out: &mut impl Write) -> Result<(), Failure> {
    match read_document(&options.save)? {
        Document::Save(save) => {
            let account = save.record.told_to(options.viewpoint.viewer());
            write_files(options, || options.viewpoint.battle_log(&save.record), || print::battle_report(&account))?;
            Ok(tell_battle(&account, out)?)
        }
        Document::CampaignSave(save) => {
            let report = || print::campaign_report(&save.campaign, options.viewpoint.viewer());
            write_files(options, || options.viewpoint.campaign_log(&save.campaign), report)?;
            Ok(tell_campaign(&save.campaign, out)?)
        }
        other => {
            let cause = format!("is a {}, but a save is needed here; `sim --save` writes one", other.kind());
            Err(Problems::one(options.save.display(), cause).into())
        }
    }
}

/// Whatever is refused is refused before anything is written.
fn write_files(
    options: &ReplayOptions,
    events: impl FnOnce() -> io::Result<String>,
    report: impl FnOnce() -> String,
) -> Result<(), Failure> {
    outputs::check(&options.save, &[("--events", options.events.as_deref()), ("--report", options.report.as_deref())])?;
    if let Some(path) = &options.report {
        write_whole(path, report())?;
    }
    if let Some(path) = &options.events {
        write_whole(path, events()?)?;
    }
    Ok(())
}

fn tell_battle(account: &Account, out: &mut impl Write) -> io::Result<()> {
    let opening = &account.opening;
    let scenario = opening.scenario();
    let [red, black] = &opening.scenario().armies.0;
    writeln!(out, "{}: {} against {}, under {}", scenario.title, red.name, black.name, opening.setup.ruleset.name)?;
    for round in words::rounds(account) {
        writeln!(out, "\n{}", round[0].text)?;
        round[1..].iter().try_for_each(|line| writeln!(out, "  {}", line.text))?;
    }
    if account.end().outcome.is_none() {
        writeln!(out, "\nThe battle is not over.")?;
    }
    Ok(())
}

fn tell_campaign(campaign: &Campaign, out: &mut impl Write) -> io::Result<()> {
    let situation = campaign.situation();
    let [red, black] = &campaign.situation().theatre.nations.0;
    writeln!(out, "{}: {} against {}\n", situation.theatre.title, red.name, black.name)?;
    words::diary(campaign).iter().try_for_each(|line| writeln!(out, "{}", line.text))?;
    if situation.outcome.is_none() {
        writeln!(out, "\nThe campaign is not over.")?;
    }
    Ok(())
}
