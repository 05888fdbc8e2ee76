//! Tiny campaigns, played one card at a time.
//!
//! A `Map` is 8×5 open squares, with red's capital at [0, 2] and black's at [7, 2]. It starts on
//! 1 May, when a turn has six cards. A formation is a general and three units of 3 SP.

mod battlefield;
mod cards;
mod fighting;
mod files;
mod hiding;
mod history;
mod initiative;
mod marching;
mod meetings;
mod properties;
mod quality;
mod real_table;
mod replacements;
mod strategist;
mod undoing;
mod warnings;
mod winning;

use super::kit::{At, cards, loss};
use crate::{
    content::{Choices, Document, Library, Source},
    rules::{
        campaign::{
            Campaign, CampaignCommand, CampaignEvent, CampaignQuestion, CampaignRefusal, DivisionId, Situation,
        },
        cards::PackId,
        event::{Cause, Ending, Event, Outcome},
        sequence::StageKind,
        side::Side::{self, Black, Red},
        strength::Sp,
    },
};

#[derive(Clone)]
struct Map {
    terrain: [[char; 8]; 5],
    heights: [[char; 8]; 5],
    towns: String,
    formations: Vec<(Side, At)>,
    units: Vec<&'static str>,
    /// A formation that has only the first of the units.
    weak: Option<usize>,
    start: (u8, u8),
    turns: u16,
    choices: Choices,
}

/// Formations are numbered in the order given, red's first.
fn map(reds: &[At], blacks: &[At]) -> Map {
    Map {
        terrain: [['.'; 8]; 5],
        heights: [['.'; 8]; 5],
        towns: String::new(),
        formations: reds.iter().map(|&at| (Red, at)).chain(blacks.iter().map(|&at| (Black, at))).collect(),
        units: vec!["infantry"; 3],
        weak: None,
        start: (1, 5),
        turns: 40,
        choices: Choices::default(),
    }
}

impl Map {
    fn ground(mut self, letter: char, cells: &[At]) -> Self {
        cells.iter().for_each(|&[column, row]| self.terrain[row as usize][column as usize] = letter);
        self
    }

    /// Nobody holds it. The capitals are towns 0 and 1.
    fn town(mut self, at: At) -> Self {
        self.towns += &format!("{{ name = 'Market', at = {at:?} }},");
        self
    }

    fn set(mut self, key: &str, value: &str) -> Self {
        self.choices.options.push((key.into(), value.into()));
        self
    }

    /// It has turned this card. One that a test stacks later is no part of the game's history, and so stops a rewind.
    fn opening_with(mut self, card: &str) -> War {
        self.choices.stack = card.into();
        let mut war = self.start();
        war.card("");
        war
    }

    /// Two cards a turn.
    fn in_short_turns(self) -> Self {
        Self { start: (1, 12), ..self }.set("season-cards", "turn")
    }

    fn text(&self) -> String {
        let block = |rows: [[char; 8]; 5]| rows.map(|row| String::from_iter(row) + "\n").concat();
        let terrain = block(self.terrain);
        let heights = block(self.heights);
        let (day, month) = self.start;
        let unit = |(kind, place): (&&str, u8)| format!("{{ name = '{place}', type = '{kind}' }},");
        let division = |(index, (side, at)): (usize, &(Side, At))| {
            let kinds = if self.weak == Some(index) { &self.units[..1] } else { &self.units };
            let units: String = kinds.iter().zip(1..).map(unit).collect();
            let keys = "name = 'Division'\nbadge = 'I'\ngeneral = '0'\nability = 3";
            format!("[[{}.divisions]]\n{keys}\nat = {at:?}\nunits = [{units}]\n", side.colour())
        };
        format!(
            "title = 'Sketch'\nstart = {{ day = {day}, month = {month}, year = 1800 }}\nturns = {}\n\
             towns = [{{ name = 'West', at = [0, 2], held-by = 'red', capital = true }},\n\
             {{ name = 'East', at = [7, 2], held-by = 'black', capital = true }}, {}]\n\
             [map]\ngrid = 'square'\nterrain = '''\n{terrain}'''\nheights = '''\n{heights}'''\n\
             [red]\nname = 'Red'\nuniform = 'france-1809'\n[black]\nname = 'Black'\nuniform = 'austria-1809'\n{}",
            self.turns,
            self.towns,
            self.formations.iter().enumerate().map(division).collect::<String>(),
        )
    }

    fn seeded(&self, seed: u64) -> War {
        War(campaign(&self.text(), &self.choices, seed))
    }

    fn start(&self) -> War {
        self.seeded(1)
    }
}

fn campaign(text: &str, choices: &Choices, seed: u64) -> Campaign {
    let Document::Campaign(file) = Document::parse(&Source::new("sketch.toml", text)).unwrap() else {
        panic!("this is not a campaign:\n{text}")
    };
    let (theatre, rules) = Library::built_in().set_up_campaign(&file, choices).unwrap();
    Campaign::new(theatre, rules, seed)
}

/// Each method stops before the next card, and gives the events that it caused.
#[derive(Clone)]
struct War(Campaign);

impl War {
    fn now(&self) -> &Situation {
        self.0.situation()
    }

    fn cell(&self, formation: u8) -> At {
        self.now().division(DivisionId(formation)).cell.into()
    }

    /// The general's strength, and then each unit's.
    fn units(&self, formation: u8) -> Vec<u16> {
        self.now().division(DivisionId(formation)).units.iter().map(|sp| sp.0).collect()
    }

    fn pool(&self, side: Side) -> u16 {
        self.now().pools[side].0
    }

    fn mover(&self) -> Option<Side> {
        self.0.decision().filter(|&(_, question)| question == CampaignQuestion::WhereToMarch).map(|(side, _)| side)
    }

    /// The attacker and the defender.
    fn fighters(&self) -> Option<(u8, u8)> {
        self.0.battle_to_fight().map(|engagement| (engagement.attacker.0, engagement.defender.0))
    }

    fn dice(&mut self, scores: &[u8]) -> &mut Self {
        self.0.rig().loaded_dice.extend(scores);
        self
    }

    fn after(&mut self, deed: impl FnOnce(&mut Campaign)) -> Vec<CampaignEvent> {
        let seen = self.0.events().len();
        deed(&mut self.0);
        while self.0.stage().is_some_and(|kind| kind != StageKind::Draw && self.0.run_stage(kind)) {}
        self.0.events()[seen..].to_vec()
    }

    #[track_caller]
    fn give(&mut self, command: CampaignCommand) -> Vec<CampaignEvent> {
        assert_eq!(self.0.check(command), Ok(()), "{command:?}");
        self.after(|campaign| campaign.command(command).unwrap())
    }

    #[track_caller]
    fn refuses(&mut self, command: CampaignCommand, refusal: CampaignRefusal) {
        let before = self.0.clone();
        assert_eq!(self.0.command(command), Err(refusal), "{command:?}");
        assert!(self.0 == before && !self.0.legal_commands().contains(&command));
    }

    fn decline(&mut self) -> Vec<CampaignEvent> {
        if self.mover().is_some() { self.give(CampaignCommand::End) } else { Vec::new() }
    }

    /// Declines any moves that are left, and draws with these cards on top. All must be used.
    #[track_caller]
    fn card(&mut self, codes: &str) -> Vec<CampaignEvent> {
        self.decline();
        assert_eq!(self.0.stage(), Some(StageKind::Draw));
        self.0.rig().turn_cards.stack(cards(codes));
        let events = self.after(|campaign| assert!(campaign.run_stage(StageKind::Draw)));
        assert_eq!(self.0.rig().turn_cards.stacked().count(), 0, "{codes} was not left to draw");
        events
    }

    /// Turns and declines some cards from 3 to 10.
    #[track_caller]
    fn idle(&mut self, count: usize) -> Vec<CampaignEvent> {
        let mut events = self.decline();
        for _ in 0..count {
            let unseen = &self.now().pack(PackId::Main).unwrap().unseen;
            let card = unseen.iter().find(|card| card.rank().is_some_and(|rank| (3..=10).contains(&rank.number())));
            let code = card.unwrap().to_string();
            events.extend(self.card(&code));
            events.extend(self.decline());
        }
        events
    }

    /// Imposes the battle's result. Losses are red's and black's, in the order of `units`.
    #[track_caller]
    fn result(&mut self, winner: Option<Side>, red: &[u16], black: &[u16]) -> Vec<CampaignEvent> {
        assert!(self.fighters().is_some(), "there is no battle");
        self.after(|campaign| {
            campaign.battle_mut().unwrap().with_battle(|battle| {
                let scenario = battle.position().scenario().clone();
                for id in scenario.unit_ids() {
                    let spec = scenario.unit(id);
                    if battle.position().is_to_come(id) {
                        continue;
                    }
                    let lost = [red, black][spec.side as usize].get(spec.name.parse::<usize>().unwrap());
                    if let Some(&sp @ 1..) = lost {
                        battle.impose(loss(id, sp, Cause::Melee));
                    }
                }
                battle.impose(Event::End(Outcome { winner, reason: Ending::Nightfall }));
            });
        })
    }
}

/// Formation 0 has marched from [3, 2] to [4, 2] on the first card, and meets whoever is beside it.
fn clash(map: Map) -> War {
    let mut war = map.opening_with("2H");
    war.give(march(0, [4, 2]));
    war
}

fn march(formation: u8, to: At) -> CampaignCommand {
    CampaignCommand::March { formation: DivisionId(formation), to: to.into() }
}

fn feint(formation: u8, to: At) -> CampaignCommand {
    CampaignCommand::Feint { formation: DivisionId(formation), to: to.into() }
}

fn built_in(id: &str, choices: &Choices, seed: u64) -> Campaign {
    let library = Library::built_in();
    let (theatre, rules) = library.set_up_campaign(&library.campaigns[id], choices).unwrap();
    Campaign::new(theatre, rules, seed)
}

fn shipped() -> Vec<&'static str> {
    let ids: Vec<&str> = Library::built_in().campaigns.keys().map(String::as_str).collect();
    assert_eq!(ids, ["rhine-1810", "two-duchies", "valley-1862"]);
    ids
}

fn diary(war: &War) -> String {
    crate::words::diary(&war.0).into_iter().map(|line| line.text + "\n").collect()
}

fn attack(formation: u8, enemy: u8) -> CampaignCommand {
    CampaignCommand::Attack { formation: DivisionId(formation), enemy: DivisionId(enemy) }
}

fn disband(formation: u8) -> CampaignCommand {
    CampaignCommand::Disband(DivisionId(formation))
}

/// Each recovery's formation, strength and instalment.
fn recoveries(events: &[CampaignEvent]) -> Vec<(u8, u16, u8)> {
    let recovery = |event: &CampaignEvent| match *event {
        CampaignEvent::Recover { formation, sp: Sp(sp), instalment } => Some((formation.0, sp, instalment)),
        _ => None,
    };
    events.iter().filter_map(recovery).collect()
}
