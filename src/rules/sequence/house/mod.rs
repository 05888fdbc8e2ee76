//! Plays any turn sequence that is written as a `Recipe`.

mod cards;
mod chances;
mod explanation;

pub use cards::Holder;

use super::{Caption, CardClock, Declared, Help, Properties, Round, Sequence, Stage, StageKind, stages::stage};
use crate::rules::{
    cards::{Card, PackId},
    event::{Event, Units},
    ids::UnitId,
    play::Play,
    position::{Allowance, Position},
    setup::{Activates, Draw, Entry, First, Recipe, Setup, Shuffle, TurnLength},
    side::Side,
};

const DRAW: u8 = 0;
const CHOOSE: u8 = 1;
const ORDERS: u8 = 2;
const CHECK: u8 = 4;
const STAGES: [Stage; 5] = stages("Draw");
const STAGES_WITHOUT_CARDS: [Stage; 5] = stages("Next");

const fn stages(first: &'static str) -> [Stage; 5] {
    [
        stage(first, StageKind::Draw),
        stage("Choose", StageKind::Activate),
        stage("Orders", StageKind::Orders),
        stage("Combat", StageKind::Combat),
        stage("Check", StageKind::End),
    ]
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct House {
    pub(in crate::rules) clock: CardClock,
    /// On a card for several units: how many have been picked, and those that have had their orders.
    pub(in crate::rules) picks: u8,
    pub(in crate::rules) done: Vec<UnitId>,
    /// Turned in this turn.
    pub(in crate::rules) end_cards: u8,
    pub(in crate::rules) steps: Option<Steps>,
}

/// Where there are no cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Steps {
    pub(in crate::rules) first: Option<Side>,
    pub(in crate::rules) now: Option<Card>,
    /// In this turn, the next last.
    pub(in crate::rules) to_come: Vec<Card>,
}

pub(super) fn properties(recipe: &Recipe) -> Properties {
    let is_for_many = |entry: &Entry| matches!(entry.activates, Activates::All | Activates::OneFormation);
    Properties {
        acts_in_groups: recipe.entries.iter().any(is_for_many),
        groups_tire: true,
        wastes_cards: true,
        shuffles_routinely: recipe.shuffle == Shuffle::EachTurn,
        round: match recipe.length {
            Some(TurnLength::ACardForEachUnit) => Round::ACardForEachUnit,
            Some(TurnLength::Cards(cards)) => Round::SoManyCards(cards),
            None => Round::ItsOwnTurn,
        },
        ..Properties::PLAIN
    }
}

impl Setup {
    /// The entry that a card follows, and whose the card is.
    pub fn meaning_of(&self, card: Card) -> Option<(&Entry, Holder)> {
        self.recipe()?.entry_of(card).map(|entry| (entry, Holder::of(entry, card)))
    }
}

impl House {
    fn in_hand<'a>(&self, position: &'a Position) -> Option<(&'a Entry, Holder)> {
        position.setup.meaning_of(self.card(position)?)
    }

    fn card(&self, position: &Position) -> Option<Card> {
        self.steps.as_ref().map_or(position.card.map(|(_, card)| card), |steps| steps.now)
    }

    /// How many more units the card in hand lets its side pick.
    fn picks_left(&self, position: &Position) -> u8 {
        match self.in_hand(position) {
            Some((&Entry { activates: Activates::Units(amount), .. }, holder)) => {
                holder.amount(amount, position).saturating_sub(self.picks)
            }
            _ => 0,
        }
    }

    fn offer(&self, play: &mut Play) {
        let position = &play.position;
        play.stage = CHECK;
        let Some((entry, holder)) = self.in_hand(position) else { return };
        let Some(side) = holder.side(position.scenario()) else { return };
        let leader = holder.leader(position);
        play.stage = CHOOSE;
        match entry.activates {
            Activates::Nobody | Activates::All => {}
            _ if holder == Holder::Side(side) && entry.only.is_empty() && self.done.is_empty() => {
                play.offer_the_army(side)
            }
            _ => {
                let units: Units = cards::users(position, entry, holder).filter(|it| !self.done.contains(it)).collect();
                play.offer(side, leader, units);
            }
        }
    }

    fn activate_all(&self, play: &mut Play, leader: Option<UnitId>, units: &[UnitId]) {
        play.stage = CHECK;
        if let Some(&unit) = units.first() {
            let allowance = self.allowance(play, unit);
            let units: smallvec::SmallVec<[_; 1]> = units.iter().map(|&unit| (unit, allowance)).collect();
            play.activate(play.position.unit(unit).side, leader, &units);
            play.stage = ORDERS;
        }
    }

    fn is_turn_over(&self, position: &Position, recipe: &Recipe) -> bool {
        if let Some(steps) = &self.steps {
            return steps.to_come.is_empty();
        }
        let pack = position.pack(PackId::Main);
        let all_have_acted =
            || !Side::BOTH.into_iter().flat_map(|it| position.army(it)).any(|it| position.may_be_picked(it));
        self.end_cards >= recipe.end_cards
            || position.cards_a_round().is_some_and(|cards| self.clock.0 >= cards)
            || pack.is_none_or(|pack| pack.size() == 0 || (pack.unseen.is_empty() && recipe.ends_when_empty()))
            || (recipe.length.is_none() && position.setup.once_a_round && all_have_acted())
    }
}

/// Cards leave with those that they were made for. New ones wait for the next shuffle.
fn follow_the_table(play: &mut Play) {
    let position = &play.position;
    let Some(recipe) = position.setup.recipe().filter(|it| cards::follows_the_table(it)) else { return };
    let Some(pack) = position.pack(PackId::Main) else { return };
    let held: Vec<Card> = pack.cards().collect();
    let wanted = cards::called_for(position, recipe, Side::Red);
    let removed = cards::beyond(&held, &wanted);
    let added = cards::beyond(&wanted, &held);
    if !removed.is_empty() || !added.is_empty() {
        play.emit(Event::Amend { pack: PackId::Main, removed, added });
    }
}

impl Steps {
    fn take_next(&mut self, play: &mut Play) {
        let setup = play.position.setup.clone();
        let Some(recipe @ &Recipe { source: Draw::Steps(rule), .. }) = setup.recipe() else { return };
        if self.to_come.is_empty() {
            let first = match (rule, self.first) {
                (First::Side(side), _) | (First::TossOnce, Some(side)) => side,
                (First::TakeTurns, Some(side)) => side.enemy(),
                _ => play.toss(),
            };
            self.first = Some(first);
            self.to_come = cards::called_for(&play.position, recipe, first);
            self.to_come.reverse();
        }
        self.now = self.to_come.pop();
    }
}

impl Declared for House {
    type State = Self;

    const PROPERTIES: Properties = Properties::PLAIN;

    fn open(play: &mut Play) -> Self {
        let position = &play.position;
        match position.setup.recipe().filter(|recipe| recipe.has_cards()) {
            Some(recipe) => play.make_pack(PackId::Main, cards::called_for(position, recipe, Side::Red)),
            None => return Self { steps: Some(Steps::default()), ..Self::default() },
        }
        Self::default()
    }

    fn explain(help: &mut Help, position: &Position) {
        explanation::explain(help, position);
    }

    fn owner(setup: &Setup, card: Card) -> Option<Side> {
        setup.meaning_of(card)?.1.side(&setup.scenario)
    }

    fn warnings(setup: &Setup) -> Vec<String> {
        explanation::left_out(setup)
    }
}

impl Sequence for House {
    fn stages(&self) -> &'static [Stage] {
        if self.steps.is_some() { &STAGES_WITHOUT_CARDS } else { &STAGES }
    }

    fn draw(&mut self, play: &mut Play) {
        self.picks = 0;
        self.done.clear();
        let card = match &mut self.steps {
            Some(steps) => {
                steps.take_next(play);
                steps.now
            }
            None => play.turn_card(PackId::Main),
        };
        if card.is_some() { self.offer(play) } else { play.stage = CHECK }
    }

    fn activate(&mut self, play: &mut Play) {
        let position = &play.position;
        match self.in_hand(position).filter(|(entry, _)| entry.activates == Activates::All) {
            Some((entry, holder)) => {
                let units: Units = cards::users(position, entry, holder).collect();
                self.activate_all(play, holder.leader(position), &units);
            }
            None => play.stage = CHECK,
        }
    }

    fn picked(&mut self, play: &mut Play, unit: UnitId) {
        let position = &play.position;
        self.picks += u8::from(self.picks > 0 || self.picks_left(position) > 1);
        let units = match self.in_hand(position).filter(|(entry, _)| entry.activates == Activates::OneFormation) {
            Some((entry, holder)) => cards::formation_of(position, entry, holder, unit),
            None => Units::from_slice(&[unit]),
        };
        self.activate_all(play, position.leader_for(unit), &units);
    }

    fn orders(&mut self, play: &mut Play) {
        play.tire_those_who_acted();
        play.stage = CHECK;
        if self.picks > 0 && self.picks_left(&play.position) > 0 {
            self.done.extend(&play.position.active);
            self.offer(play);
        }
    }

    fn end(&mut self, play: &mut Play) {
        play.stage = DRAW;
        let (ends_turn, shuffles) =
            self.in_hand(&play.position).map_or((false, false), |(entry, _)| (entry.ends_turn, entry.shuffles));
        self.clock.0 += 1;
        self.end_cards += u8::from(ends_turn);
        follow_the_table(play);
        let Some(recipe) = play.position.setup.recipe() else { return };
        let shuffles_each_turn = recipe.has_cards() && recipe.shuffle == Shuffle::EachTurn;
        let is_over = self.is_turn_over(&play.position, recipe);
        if is_over {
            self.clock.0 = 0;
            self.end_cards = 0;
            play.next_round();
            follow_the_table(play);
        }
        if play.position.outcome.is_none() && (shuffles || (is_over && shuffles_each_turn)) {
            play.shuffle(PackId::Main);
        }
    }

    fn allowance(&self, play: &Play, _: UnitId) -> Allowance {
        allowance(&play.position, self.in_hand(&play.position).map(|(entry, _)| entry))
    }

    fn prospects(&self, play: &Play, unit: UnitId) -> Vec<(Allowance, f32)> {
        chances::prospects(&play.position, unit)
    }

    fn chance_to_act_first(&self, play: &Play, unit: UnitId) -> f32 {
        chances::to_act_first(self, play, unit)
    }

    fn caption(&self, play: &Play) -> Option<Caption> {
        explanation::caption(self, play)
    }
}

fn allowance(position: &Position, entry: Option<&Entry>) -> Allowance {
    Allowance::of(entry.and_then(|entry| entry.actions).unwrap_or(position.numbers().actions as u8))
}
