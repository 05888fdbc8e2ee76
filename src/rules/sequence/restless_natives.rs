//! An ordinary pack with two Jokers. The commander-in-chief uses a card or passes it down, court
//! cards bring Special Events, and the second Joker ends the battle.

use super::{Caption, CardClock, Declared, FurtherEnding, Help, Properties, Sequence, Stage, StageKind, stages::stage};
use crate::rules::{
    cards::{Card, PackId},
    event::{Ending, Event},
    ids::UnitId,
    options::{OptionKind, OptionSpec, OptionValue},
    play::Play,
    position::Position,
    setup::Setup,
    side::Side,
    special::HAND_LIMIT,
};

const BLACK_COURTS: OptionSpec = OptionSpec {
    key: "black-courts",
    name: "Black courts deal events to",
    help: "The article gives the events from black court cards to the red side too, which reads as a slip. \
           As-printed follows it.",
    kind: OptionKind::Choice(&["black", "as-printed"]),
    formerly: None,
};
const MOST_PASSES: i16 = 20;
const PASSES: OptionSpec = OptionSpec {
    key: "passes",
    name: "Passes through the pack",
    help: "Only the second Joker of the last pass ends the battle. One pass gives about 35 activations, and each \
           further pass 52 more.",
    kind: OptionKind::Number { min: 1, max: MOST_PASSES, default: 1 },
    formerly: None,
};

const DRAW: u8 = 0;
const CHOOSE: u8 = 1;
const CHECK: u8 = 4;
const STAGES: &[Stage] = &[
    stage("Draw", StageKind::Draw),
    stage("Command", StageKind::Activate),
    stage("Orders", StageKind::Orders),
    stage("Combat", StageKind::Combat),
    stage("Check", StageKind::End),
];

/// Two Jokers cut 52 cards into three parts of equal expected size.
const CARDS_BEFORE_THE_SECOND_JOKER: usize = 35;
/// With fewer than this many activations a unit, the armies barely meet.
const FEW_ACTIVATIONS: usize = 2;
const ENOUGH_ACTIVATIONS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RestlessNatives {
    pub(in crate::rules) clock: CardClock,
    /// Jokers turned in the whole battle.
    pub(in crate::rules) jokers: u8,
}

fn passes(setup: &Setup) -> u8 {
    setup.ruleset.options.count(&PASSES).unwrap_or(1)
}

fn expected_activations(setup: &Setup) -> usize {
    CARDS_BEFORE_THE_SECOND_JOKER + 52 * usize::from(passes(setup) - 1)
}

fn deal_events(play: &mut Play, side: Side) {
    for leader in play.position.leaders(side).collect::<Vec<_>>() {
        play.deal_special(leader);
    }
}

fn events_go_to(position: &Position, side: Side) -> Side {
    if position.setup.ruleset.options.is(&BLACK_COURTS, "as-printed") { Side::Red } else { side }
}

impl RestlessNatives {
    fn is_last_joker(&self, position: &Position) -> bool {
        self.jokers == 2 * passes(&position.setup)
    }

    fn joker(&mut self, play: &mut Play) {
        self.jokers += 1;
        if self.is_last_joker(&play.position) {
            play.end_on_points(Ending::Joker);
        } else if self.jokers % 2 == 1 {
            for (leader, special) in play.position.hands.clone() {
                play.emit(Event::Discard { leader, special: Some(special) });
            }
            Side::BOTH.into_iter().for_each(|side| deal_events(play, side));
        }
    }
}

impl Declared for RestlessNatives {
    type State = Self;

    const PROPERTIES: Properties = Properties {
        options: &[PASSES, BLACK_COURTS],
        specials: Some("special-events"),
        ends_with_a_joker: true,
        ..Properties::PLAIN
    };

    fn open(play: &mut Play) -> Self {
        play.make_pack(PackId::Main, Card::full_pack().chain([Card::Joker; 2]).collect());
        Side::BOTH.into_iter().for_each(|side| deal_events(play, side));
        Self::default()
    }

    fn explain(help: &mut Help, position: &Position) {
        let [red, black] = Side::BOTH.map(|side| position.army_name(side));
        help.text(format!("The pack has 52 cards and two Jokers. Red cards are for {red}, and black for {black}."));
        let dealt = if events_go_to(position, Side::Black) == Side::Red { red } else { "its side" };
        help.term(
            "Draw",
            format!("Turn the top card. A court card deals a special card to each leader of {dealt}, up to {HAND_LIMIT} in hand."),
        );
        help.term("Command", "The commander-in-chief activates himself or a unit of his own, or passes the card to a subordinate, who does likewise.");
        help.repeats(position);
        help.orders_and_check(position, "The unit");
        let end = match passes(&position.setup) {
            1 => "The second ends the battle.".into(),
            passes => format!("The second ends the battle in the last of {passes} passes through the pack."),
        };
        help.term("Jokers", format!("At the first, each leader hands in his special cards and is dealt one. {end}"));
    }

    fn further_ending(position: &Position) -> Option<FurtherEnding> {
        let jokers = (2 * passes(&position.setup)).saturating_sub(position.jokers);
        let chance = if jokers == 1 { 1.0 / position.next_cards(PackId::Main).len().max(1) as f32 } else { 0.0 };
        Some(FurtherEnding::LastJoker { jokers, chance })
    }

    fn warnings(setup: &Setup) -> Vec<String> {
        let activations = expected_activations(setup);
        let units = setup.scenario.troop_count();
        let advice = Self::proposal(setup).map(|(_, passes)| {
            format!("The last Joker will come after about {activations} activations, few for {units} units. With passes = {passes} it would be a full battle.")
        });
        advice.into_iter().collect()
    }

    fn proposal(setup: &Setup) -> Option<(&'static OptionSpec, OptionValue)> {
        let units = setup.scenario.troop_count();
        let further = (ENOUGH_ACTIVATIONS * units).saturating_sub(CARDS_BEFORE_THE_SECOND_JOKER).div_ceil(52);
        let enough = (1 + further as i16).min(MOST_PASSES);
        let is_short = expected_activations(setup) < FEW_ACTIVATIONS * units && enough > passes(setup).into();
        is_short.then_some((&PASSES, OptionValue::Number(enough)))
    }
}

impl Sequence for RestlessNatives {
    fn stages(&self) -> &'static [Stage] {
        STAGES
    }

    fn draw(&mut self, play: &mut Play) {
        let Some(Card::Playing(rank, suit)) = play.turn_card(PackId::Main) else {
            self.joker(play);
            play.stage = CHECK;
            return;
        };
        let side = suit.side();
        if rank.is_court() {
            deal_events(play, events_go_to(&play.position, side));
        }
        let chief = play.position.chiefs[side];
        let deputies: Vec<UnitId> = play.position.leaders(side).filter(|&leader| Some(leader) != chief).collect();
        play.allow_delegation(deputies);
        play.offer(side, chief, play.position.command_of(side, chief).collect::<Vec<_>>());
        play.stage = CHOOSE;
    }

    fn end(&mut self, play: &mut Play) {
        self.clock.count_card(play);
        play.stage = DRAW;
    }

    fn caption(&self, play: &Play) -> Option<Caption> {
        let position = &play.position;
        let (_, card) = position.card?;
        let Some(side) = card.suit().map(|suit| suit.side()) else {
            let sentence = match (self.is_last_joker(position), self.jokers % 2) {
                (true, _) => "The last Joker ends the battle.",
                (_, 1) => "Every leader hands in his Special Events, and is dealt one.",
                _ => "The second Joker, but there is another pass through the pack to come.",
            };
            return Some(Caption::new(card.name(), sentence));
        };
        let sentence = match position.chiefs[side] {
            Some(chief) => {
                format!("{} may activate a unit of his own, or pass the card down.", position.spec(chief).name)
            }
            None => format!("It lets {} activate one unit.", position.army_name(side)),
        };
        Some(Caption::new(card.name(), sentence + if card.is_court() { " Events are dealt." } else { "" }))
    }
}
