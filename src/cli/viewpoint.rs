//! `--as`: whose knowledge an account of a game is limited to.

use std::io;

use clap::Args;
use serde::Serialize;

use crate::{
    content::normalise,
    rules::{campaign::Campaign, record::Record, side::Side, viewer::Viewer},
};

#[derive(Args, Clone, Copy)]
pub struct Viewpoint {
    /// Tell only what red, or black, could know
    #[arg(long = "as", value_name = "SIDE", value_parser = side_named)]
    side: Option<Side>,
}

fn side_named(name: &str) -> Result<Side, String> {
    Side::BOTH.into_iter().find(|side| side.colour() == normalise(name)).ok_or("use red or black".into())
}

/// A game still begins with `start`, so that a log of many can be split. Its seed would tell a side everything.
const START_WITHOUT_A_SEED: &str = "{\"event\":\"start\",\"seed\":null}\n";

impl Viewpoint {
    pub fn viewer(self) -> Viewer {
        self.side.map_or(Viewer::Umpire, Viewer::Side)
    }

    /// A JSON object a line.
    pub fn battle_log(self, record: &Record) -> io::Result<String> {
        match self.side {
            None => lines("", record.events()),
            Some(_) => lines(START_WITHOUT_A_SEED, &record.told_to(self.viewer()).events),
        }
    }

    pub fn campaign_log(self, campaign: &Campaign) -> io::Result<String> {
        match self.side {
            None => lines("", campaign.events()),
            Some(_) => lines(START_WITHOUT_A_SEED, &campaign.events_seen_by(self.viewer()).skip(1).collect::<Vec<_>>()),
        }
    }
}

fn lines(first: &str, events: &[impl Serialize]) -> io::Result<String> {
    events.iter().try_fold(first.to_string(), |text, event| Ok(text + &serde_json::to_string(event)? + "\n"))
}
