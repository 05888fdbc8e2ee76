//! Gun files: a deck and what each of its cards does, or the scores that a die needs.

use serde::Deserialize;
use toml::Spanned;

use super::{
    Problems, Source,
    checker::{Checker, Number, Word, prose},
    limits,
    problem::unknown,
    unit_types::MOST_FIGURES,
};
use crate::{
    rules::{
        gun::{
            Burst, Circumstance, Circumstances, Course, Deck, Face, Gun, GunCard, LONGEST_RANGE, Method, Modifier, Veer,
        },
        memo::Memo,
        strength::Sp,
    },
    words,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct GunText {
    format: Option<Number>,
    name: Word,
    #[serde(default)]
    summary: String,
    range: Option<Number>,
    cover_save: Option<Number>,
    #[serde(default)]
    over_units: bool,
    dice: Option<Spanned<DiceText>>,
    cards: Option<Spanned<Vec<Spanned<CardsText>>>>,
    target: Option<Spanned<TargetText>>,
    wide_after: Option<Number>,
    burst_damage: Option<Number>,
    #[serde(default)]
    burst_draws: bool,
    #[serde(default)]
    full_pack: bool,
    modifiers: Option<bool>,
    cover: Option<ModifierText>,
    height: Option<ModifierText>,
    square: Option<ModifierText>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DiceText {
    needs: Spanned<Vec<Number>>,
    damage: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CardsText {
    #[serde(default)]
    faces: Vec<Word>,
    tile: Option<Word>,
    copies: Option<Number>,
    damage: Option<Number>,
    grazes: Option<Number>,
    deviates: Option<Word>,
    #[serde(default)]
    stops: bool,
    #[serde(default)]
    bursts: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TargetText {
    tile: Word,
    damage: Number,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModifierText {
    #[serde(default)]
    add: Vec<Word>,
    #[serde(default)]
    remove: Vec<Word>,
}

pub fn read(source: &Source) -> Result<Gun, Problems> {
    let (text, mut checker) = Checker::open::<GunText>(source)?;
    checker.format(text.format.as_ref());
    let greatest_range = checker.optional("range", &text.range, 1..=LONGEST_RANGE);
    let method = match (&text.cards, &text.dice) {
        (Some(cards), None) => Some(Method::Cards(Box::new(check_deck(&mut checker, &text, cards, greatest_range)))),
        (None, Some(dice)) => Some(check_dice(&mut checker, &text, dice.get_ref(), greatest_range)),
        (_, dice) => {
            let span = dice.as_ref().map_or(text.name.span(), Spanned::span);
            checker.report(span, "a gun needs either `cards` or `dice`, and not both");
            None
        }
    };
    let name = checker.name(&text.name);
    let cover_save = checker.optional("cover-save", &text.cover_save, 2..=7);
    checker.finish(method.map(|method| Gun {
        id: source.id.clone(),
        name,
        summary: prose(&text.summary),
        greatest_range,
        cover_save: cover_save.unwrap_or(5),
        over_units: text.over_units,
        method,
        range: Memo::default(),
    }))
}

fn check_dice(checker: &mut Checker, text: &GunText, dice: &DiceText, range: Option<u8>) -> Method {
    let needs: Vec<u8> = dice.needs.get_ref().iter().map(|score| checker.within("needs", score, 1..=6)).collect();
    if needs.len() < range.unwrap_or(1).into() || needs.len() > LONGEST_RANGE.into() {
        checker.report(dice.needs.span(), format!("`needs` must have a score for each range, up to {LONGEST_RANGE}"));
    }
    let for_cards = [
        ("target", text.target.is_some()),
        ("wide-after", text.wide_after.is_some()),
        ("burst-damage", text.burst_damage.is_some()),
        ("burst-draws", text.burst_draws),
        ("full-pack", text.full_pack),
        ("cover", text.cover.is_some()),
        ("height", text.height.is_some()),
        ("square", text.square.is_some()),
    ];
    for (key, _) in for_cards.into_iter().filter(|(_, is_given)| *is_given) {
        checker.report(dice.needs.span(), format!("`{key}` is only for a gun with `cards`"));
    }
    Method::Dice { needs, damage: Sp(checker.within("damage", &dice.damage, 1..=MOST_FIGURES)) }
}

fn check_deck(
    checker: &mut Checker,
    text: &GunText,
    groups: &Spanned<Vec<Spanned<CardsText>>>,
    range: Option<u8>,
) -> Deck {
    let mut kinds = Vec::new();
    let mut cards = Vec::new();
    let problems = checker.count();
    for group in groups.get_ref() {
        add_cards(checker, group, &mut kinds, &mut cards);
    }
    let is_all_read = checker.count() == problems;
    let target = text.target.as_ref().and_then(|target| {
        let TargetText { tile, damage } = target.get_ref();
        let damage = Sp(checker.within("damage", damage, 1..=MOST_FIGURES));
        let face = Face::tile(tile.get_ref()).inspect_err(|cause| checker.report(tile.span(), cause)).ok()?;
        if kinds.iter().any(|kind| kind.face == face) {
            checker.report(tile.span(), format!("{face} is the target tile, so cannot be among the `cards` too"));
        }
        Some(GunCard { damage, ..GunCard::plain(face) })
    });
    let tables = Circumstance::ALL.into_iter().zip([&text.cover, &text.height, &text.square]);
    let modifiers = tables.filter_map(|(when, text)| Some(check_modifier(checker, when, text.as_ref()?, &kinds)));
    let modifiers: Vec<Modifier> = modifiers.collect();
    if let Some(damage) = text.burst_damage.as_ref().filter(|_| text.burst_draws) {
        checker.report(damage.span(), "give `burst-damage` or `burst-draws`, and not both");
    }
    let cost = Sp(checker.optional("burst-damage", &text.burst_damage, 0..=MOST_FIGURES).unwrap_or(1));
    let deck = Deck {
        cards,
        target,
        wide_after: checker.optional("wide-after", &text.wide_after, 1..=9).unwrap_or(2),
        burst: if text.burst_draws { Burst::Draws } else { Burst::Costs(cost) },
        full_pack: text.full_pack,
        uses_modifiers: text.modifiers.unwrap_or(true),
        modifiers,
        loads: Memo::default(),
    };
    if is_too_large(&deck) {
        checker.report(groups.span(), format!("the deck has more cards than the limit of {}", limits::CARDS));
    } else if !is_all_read {
        // Whatever else seems wrong with the deck may be an echo.
    } else if !deck.cards.iter().chain(&deck.target).any(|card| card.damage > Sp::NONE) {
        checker.report(groups.span(), "no card has any `damage`, so the gun could never hit");
    } else if let Some(cause) = running_out(&deck, range) {
        checker.report(text.range.as_ref().map_or(groups.span(), Spanned::span), cause);
    }
    deck
}

pub fn is_too_large(deck: &Deck) -> bool {
    Circumstances::each().any(|it| deck.cards_for(it).len() > limits::CARDS)
}

/// Why a shot might be left with no card to turn, under any of the options.
fn running_out(deck: &Deck, range: Option<u8>) -> Option<String> {
    let variants = [false, true].into_iter().flat_map(|full| [(full, false), (full, true)]);
    variants.map(|variant| deck.changed(|deck| (deck.full_pack, deck.uses_modifiers) = variant)).find_map(|deck| {
        let reach = range.map_or_else(|| deck.carry().clamp(1, LONGEST_RANGE.into()), usize::from);
        Circumstances::each().find_map(|circumstances| {
            let cards = deck.cards_for(circumstances);
            let when = circumstances.words();
            let is_enough = cards.len() + usize::from(deck.target.is_some()) >= reach;
            let size = words::count(cards.len(), "card");
            let cause = format!("the range is {reach}, but the deck would run out after {size} {when}");
            (!is_enough && !cards.iter().any(GunCard::stops)).then(|| cause.trim_end().into())
        })
    })
}

/// `kinds` has each face once, even if the deck has no copy of it until a modifier adds one.
fn add_cards(checker: &mut Checker, group: &Spanned<CardsText>, kinds: &mut Vec<GunCard>, cards: &mut Vec<GunCard>) {
    let span = group.span();
    let group = group.get_ref();
    let damage = Sp(checker.optional("damage", &group.damage, 0..=MOST_FIGURES).unwrap_or(0));
    let grazes = Sp(checker.optional("grazes", &group.grazes, 0..=MOST_FIGURES).unwrap_or(0));
    let copies = checker.optional("copies", &group.copies, 0..=limits::CARDS).unwrap_or(1);
    let sides = [Veer::Left, Veer::Right].map(|veer| (veer.name(), veer));
    let veer = group.deviates.as_ref().and_then(|word| checker.pick("direction", word, sides));
    let course = match (group.bursts, group.stops) {
        (true, _) => Course::Bursts,
        (_, true) => Course::Stops,
        _ => veer.map_or(Course::Straight, Course::Veers),
    };
    if (group.stops || group.bursts) && (damage > Sp::NONE || veer.is_some()) {
        let cause = "a card that stops the shot cannot also deviate it or do damage; `grazes` hurts whoever is there";
        checker.report(span.clone(), cause);
    }
    if group.faces.is_empty() && group.tile.is_none() {
        checker.report(span, "say which cards these are, with `faces` or `tile`");
    }
    let playing = group.faces.iter().map(|word| (word, Face::card(word.get_ref()).map_err(|error| error.to_string())));
    for (word, face) in playing.chain(group.tile.iter().map(|word| (word, Face::tile(word.get_ref())))) {
        let Ok(face) = face.inspect_err(|cause| checker.report(word.span(), cause)) else { continue };
        let card = GunCard { face, course, damage, grazes };
        match kinds.iter().find(|kind| kind.face == face) {
            Some(kind) if *kind != card => {
                checker.report(word.span(), format!("{face} is listed twice, with different effects"))
            }
            None if kinds.len() <= limits::CARDS => kinds.push(card),
            _ => {}
        }
        // One past the limit is enough to be refused.
        cards.extend(std::iter::repeat_n(card, copies.min((limits::CARDS + 1).saturating_sub(cards.len()))));
    }
}

fn check_modifier(checker: &mut Checker, when: Circumstance, text: &ModifierText, kinds: &[GunCard]) -> Modifier {
    let mut named = |words: &[Word]| -> Vec<GunCard> {
        let found = words.iter().take(limits::CARDS + 1).filter_map(|word| {
            let kind = kinds.iter().find(|kind| word.get_ref().parse() == Ok(kind.face));
            if kind.is_none() {
                let names: Vec<String> = kinds.iter().map(|kind| kind.face.to_string()).collect();
                checker.report(word.span(), unknown("card", word.get_ref(), names.iter().map(String::as_str)));
            }
            kind.copied()
        });
        found.collect()
    };
    Modifier { when, add: named(&text.add), remove: named(&text.remove).iter().map(|card| card.face).collect() }
}
