//! Each general has cards with his name, as many as his ability. His card activates all his units.

use super::{
    Caption, CardClock, Declared, Help, Properties, Round, Sequence, Stage, StageKind, help::cards_in,
    race::wins_the_race, stages::stage,
};
use crate::rules::{
    cards::{Card, PackId},
    event::Event,
    ids::UnitId,
    options::{OptionKind, OptionSpec},
    play::Play,
    position::Position,
    prose::{count, listed},
    setup::Setup,
    side::Side,
};

const LONE_GENERAL: OptionSpec = OptionSpec {
    key: "lone-general",
    name: "A general with no units left keeps",
    help: "The most cards that stay in the pack for a general whose last unit is destroyed. They move only himself.",
    kind: OptionKind::Based { min: 0, max: 5, standard: 0, classic: 5 },
    formerly: Some("5"),
};

const DRAW: u8 = 0;
const ACTIVATE: u8 = 1;
const ORDERS: u8 = 2;
const STAGES: &[Stage] = &[
    stage("Draw", StageKind::Draw),
    stage("General", StageKind::Activate),
    stage("Orders", StageKind::Orders),
    stage("Combat", StageKind::Combat),
    stage("Check", StageKind::End),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solferino {
    pub(in crate::rules) clock: CardClock,
    /// Fallen generals whose cards have been dealt with.
    pub(in crate::rules) mourned: Vec<UnitId>,
}

fn generals(position: &Position) -> impl Iterator<Item = UnitId> {
    Side::BOTH.into_iter().flat_map(|side| position.scenario().leaders_of(side))
}

fn named_general(position: &Position) -> Option<UnitId> {
    if let Some((_, Card::General(general))) = position.card { Some(general) } else { None }
}

fn cards_of(position: &Position, general: UnitId) -> Vec<Card> {
    vec![Card::General(general); position.spec(general).ability.map_or(1, |it| it.0.into())]
}

fn lone_general_keeps(setup: &Setup) -> usize {
    setup.ruleset.options.count(&LONE_GENERAL).map_or(usize::MAX, usize::from)
}

/// One who never had units of his own was meant to ride about, and keeps his cards.
fn withdraw_blank_cards(play: &mut Play, general: UnitId) {
    let position = &play.position;
    let had_units = position.scenario().formations.iter().any(|formation| formation.leader == general);
    let is_his = |id: UnitId| position.unit(id).is_in_play() && position.leader_for(id) == Some(general);
    if had_units && position.scenario().unit_ids().filter(|&id| is_his(id)).eq([general]) {
        let held = cards_in(position, PackId::Main, |card| card == Card::General(general));
        let removed = vec![Card::General(general); held.saturating_sub(lone_general_keeps(&position.setup))];
        if !removed.is_empty() {
            play.emit(Event::Amend { pack: PackId::Main, removed, added: Vec::new() });
        }
    }
}

impl Solferino {
    /// A fallen general's cards leave the pack, and his successor keeps one. With no successor
    /// that one still bears his name, and activates the leaderless army.
    fn mourn(&mut self, play: &mut Play, fallen: UnitId) {
        self.mourned.push(fallen);
        let cards = play.position.pack(PackId::Main).into_iter().flat_map(|pack| pack.cards());
        let removed = cards.filter(|&card| card == Card::General(fallen)).collect();
        let added = vec![Card::General(play.position.successor(fallen).unwrap_or(fallen))];
        play.emit(Event::Amend { pack: PackId::Main, removed, added });
    }
}

impl Declared for Solferino {
    type State = Self;

    const PROPERTIES: Properties = Properties {
        options: &[LONE_GENERAL],
        acts_in_groups: true,
        round: Round::ACardForEachGeneral,
        ..Properties::PLAIN
    };

    fn open(play: &mut Play) -> Self {
        let position = &play.position;
        let present = generals(position).filter(|&general| !position.is_to_come(general));
        play.make_pack(PackId::Main, present.flat_map(|general| cards_of(position, general)).collect());
        Self::default()
    }

    fn explain(help: &mut Help, position: &Position) {
        let scenario = position.scenario();
        for side in Side::BOTH {
            let share = |general| {
                format!(
                    "{} {}",
                    scenario.unit(general).name,
                    cards_in(position, PackId::Main, |card| card == Card::General(general))
                )
            };
            help.text(format!(
                "Cards for {}: {}.",
                position.army_name(side),
                listed(scenario.leaders_of(side).map(share), "and")
            ));
        }
        help.term("Draw", "Turn the top card. Shuffle when the pack runs out.");
        help.term("General", "The general named is activated, with all the units under him.");
        help.orders_and_check(position, "Each");
        if generals(position).any(|general| position.is_to_come(general)) {
            help.text("A general's cards are shuffled into the pack when he arrives.");
        }
        help.text("A fallen general's cards leave the pack, and his heir gains one.");
        match lone_general_keeps(&position.setup) {
            0 => help.text("So do those of a general whose last unit is destroyed."),
            kept @ ..5 => {
                help.text(format!("A general whose last unit is destroyed keeps {} at most.", count(kept, "card")))
            }
            _ => {}
        }
    }

    fn owner(setup: &Setup, card: Card) -> Option<Side> {
        if let Card::General(general) = card { Some(setup.scenario.unit(general).side) } else { None }
    }
}

impl Sequence for Solferino {
    fn stages(&self) -> &'static [Stage] {
        STAGES
    }

    fn draw(&mut self, play: &mut Play) {
        play.turn_card(PackId::Main);
        play.stage = ACTIVATE;
    }

    fn activate(&mut self, play: &mut Play) {
        if let Some(general) = named_general(&play.position) {
            let side = play.position.unit(general).side;
            let leader = play.position.successor(general);
            let units: Vec<_> =
                play.position.command_of(side, leader).map(|unit| (unit, self.allowance(play, unit))).collect();
            play.activate(side, leader, &units);
        }
        play.stage = ORDERS;
    }

    fn end(&mut self, play: &mut Play) {
        let position = &play.position;
        let fallen: Vec<UnitId> =
            generals(position).filter(|id| position.unit(*id).has_fallen() && !self.mourned.contains(id)).collect();
        fallen.into_iter().for_each(|general| self.mourn(play, general));
        generals(&play.position)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|general| withdraw_blank_cards(play, general));
        let awaited: Vec<UnitId> = generals(&play.position).filter(|&id| play.position.is_to_come(id)).collect();
        self.clock.count_card(play);
        let come = awaited.into_iter().filter(|&general| !play.position.is_to_come(general));
        let added: Vec<Card> = come.flat_map(|general| cards_of(&play.position, general)).collect();
        if !added.is_empty() {
            play.emit(Event::Amend { pack: PackId::Main, removed: Vec::new(), added });
            play.shuffle(PackId::Main);
        }
        play.stage = DRAW;
    }

    fn chance_to_act_first(&self, play: &Play, unit: UnitId) -> f32 {
        let position = &play.position;
        wins_the_race(position, unit, |card| match card {
            Card::General(general) => {
                position.unit(general).side == position.unit(unit).side
                    && position.successor(general) == position.leader_for(unit)
            }
            _ => false,
        })
    }

    fn caption(&self, play: &Play) -> Option<Caption> {
        let position = &play.position;
        let general = position.spec(named_general(position)?);
        Some(Caption::new(
            &general.name,
            format!("His card activates all his units, for {}.", position.army_name(general.side)),
        ))
    }
}
