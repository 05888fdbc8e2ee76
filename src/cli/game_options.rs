//! The options that every command which plays a game takes.

use clap::Args;

use crate::{
    ai::Seats,
    content::{Choices, Library, Problems, Start, warnings_behind},
    terminal,
};

#[derive(Args)]
pub struct GameOptions {
    /// A built-in battle or campaign, or the path of a scenario, a campaign or a save
    pub what: String,
    /// A built-in ruleset, or a ruleset file
    #[arg(long, value_name = "ID|FILE")]
    ruleset: Option<String>,
    /// A built-in gun, or a gun file
    #[arg(long, value_name = "ID|FILE")]
    gun: Option<String>,
    /// Fixes the cards and dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays red and black: human, recruit, regular, veteran or random
    #[arg(long, value_name = "A,B")]
    pub players: Option<Seats>,
    /// Set one of the ruleset's options; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    set: Vec<(String, String)>,
    /// The first cards to be turned, such as AH,10S,joker
    #[arg(long, value_name = "CARD,...", default_value = "", hide_default_value = true)]
    stack: String,
    /// The first cards to be laid by guns
    #[arg(long, value_name = "CARD,...", default_value = "", hide_default_value = true)]
    gun_stack: String,
}

impl GameOptions {
    pub fn choices(&self) -> Choices {
        Choices {
            ruleset: self.ruleset.clone(),
            gun: self.gun.clone(),
            options: self.set.clone(),
            stack: self.stack.clone(),
            gun_stack: self.gun_stack.clone(),
        }
    }

    pub fn start(&self) -> Result<Start, Problems> {
        let start = Library::built_in().start(&self.what, &self.choices())?;
        self.warn_of_files(&[]);
        start.warnings().iter().for_each(terminal::warn);
        Ok(start)
    }

    pub fn warn_of_files(&self, others: &[String]) {
        let names = [&self.what].into_iter().chain(&self.ruleset).chain(&self.gun).chain(others);
        warnings_behind(names.map(String::as_str)).iter().for_each(terminal::warn);
    }
}

pub fn parse_setting(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE, such as rounds=12")?;
    Ok((key.into(), value.into()))
}
