//! The turn in words.

use super::{options, packs};
use crate::rules::{
    cards::{Card, PackId, Rank},
    position::Position,
    prose::{capitalised, count, listed},
    sequence::{Help, help::cards_in},
    side::Side,
};

pub fn explain(help: &mut Help, position: &Position) {
    let chosen = &position.setup.ruleset.options;
    let free_move = chosen.count(&options::FREE_MOVE).unwrap_or(0);
    for pack in &position.packs {
        let of = |is_wanted: &dyn Fn(Card) -> bool| cards_in(position, pack.id, is_wanted);
        let aces = of(&|card| card.rank() == Some(Rank::ACE));
        let jokers = of(&|card| card == Card::Joker);
        let steals = of(&|card| card.suit().is_some_and(|suit| Some(suit.side().enemy()) == pack.id.owner()));
        let kinds = [
            (aces, "Ace"),
            (jokers, "Joker"),
            (steals, "steal-back card"),
            (pack.size() - aces - jokers - steals, "other card"),
        ];
        let kinds = kinds.into_iter().filter(|&(cards, _)| cards > 0).map(|(cards, kind)| count(cards, kind));
        let user = pack.cards().find_map(Card::suit).filter(|_| pack.id == PackId::Third);
        let user = user.map(|suit| format!(", for steals by {},", position.army_name(suit.side()))).unwrap_or_default();
        help.text(format!("{}{user} has {}.", capitalised(&position.pack_name(pack.id)), listed(kinds, "and")));
    }
    let when = if chosen.is(&options::COMBAT, "phase") { "each phase" } else { "both phases" };
    let opening = if chosen.is_on(&options::OPENING_FIRE) { "before the cut, or " } else { "" };
    help.term("Aim", format!("Both sides pick targets. A unit fires once a turn: {opening}after {when}."));
    help.term("Fire", "All fire together, and only then does anybody fall.");
    let bonuses = Side::BOTH.map(|side| {
        let bonus = packs::command_bonus(&position.setup, side);
        format!("+{bonus} for {}", position.army_name(side))
    });
    help.term(
        "Cut",
        format!("Each side cuts its pack: {}. The higher has the first phase. Shuffle.", listed(bonuses, "and")),
    );
    help.term("Pick", "The mover picks a formation, or stops. He may not go back to an earlier one.");
    help.term("Move", "Each of its units has one action, but not to fire.");
    let variations = [
        (chosen.is_on(&options::KING), " A King shuffles the used cards back in.".into()),
        (free_move > 0, format!(" A card of {free_move} or more gives a move with no draw.")),
        (chosen.is_on(&options::GENERAL_LEADS), " A formation with a general draws no card for its first move.".into()),
    ];
    let variations: String =
        variations.into_iter().filter(|(applies, _)| *applies).map(|(_, rule): (_, String)| rule).collect();
    help.term(
        "Draw",
        format!("An Ace ends the phase. A Joker hands the pack to the enemy, until another or a steal-back card. Otherwise pick again.{variations}"),
    );
    help.term("Melee", format!("After {when} and the late fire, fight a round of every melee."));
    let who = if position.tests_nerve() { "is shaken" } else { "lost figures this turn" };
    help.term("Morale", format!("Each unit that {who} tests. That is a round."));
}
