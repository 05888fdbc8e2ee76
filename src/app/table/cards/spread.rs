//! Where each card belongs, at the moment that playback has reached.

use std::iter;

use crate::{
    app::{
        playback::{MapPlayback, Playback, ShotPhase, ShotScene},
        table::{CardFace, Pile},
    },
    rules::{
        campaign::CampaignEvent,
        cards::{Card, Pack, PackId},
        event::{Cut, Event},
        position::Position,
        side::Side,
    },
};

/// Piles with their cards. None is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spread(Vec<(Pile, Vec<CardFace>)>);

impl Spread {
    pub fn piles(&self) -> impl Iterator<Item = (Pile, &[CardFace])> {
        self.0.iter().map(|(pile, faces)| (*pile, &faces[..]))
    }

    pub fn pile(&self, wanted: Pile) -> &[CardFace] {
        self.piles().find(|&(pile, _)| pile == wanted).map_or(&[], |(_, faces)| faces)
    }

    /// The turn cards in a pile.
    pub fn cards(&self, pile: Pile) -> impl Iterator<Item = Card> {
        self.pile(pile).iter().filter_map(|&face| if let CardFace::Turn(card) = face { Some(card) } else { None })
    }

    pub fn top(&self, pile: Pile) -> Option<Card> {
        self.cards(pile).last()
    }

    pub(super) fn lay(&mut self, pile: Pile, faces: impl IntoIterator<Item = CardFace>) {
        match self.0.iter_mut().find(|(other, _)| *other == pile) {
            Some((_, held)) => held.extend(faces),
            None => self.0.push((pile, faces.into_iter().collect())),
        }
        self.0.retain(|(_, faces)| !faces.is_empty());
    }

    /// Whether the pile had such a card to give up.
    fn take(&mut self, pile: Pile, face: CardFace) -> bool {
        let Some((_, faces)) = self.0.iter_mut().find(|(other, _)| *other == pile) else { return false };
        faces.iter().rposition(|&other| other == face).map(|index| faces.remove(index)).is_some()
    }

    fn shift(&mut self, face: CardFace, from: &[Pile], to: Pile) {
        if from.iter().any(|&pile| self.take(pile, face)) {
            self.lay(to, [face]);
        }
    }

    /// A card that is on show stays so through a shuffle, and is then one of the stock's.
    fn bring_out(&mut self, card: Card, pack: PackId, to: Pile) {
        self.shift(CardFace::Turn(card), &[Pile::Discards(pack), Pile::Stock(pack)], to);
    }

    fn draw(&mut self, card: Card, pack: PackId) {
        self.shift(CardFace::Turn(card), &[Pile::Stock(pack)], Pile::Turning(pack));
    }

    fn of_packs(packs: &[Pack]) -> Self {
        let mut spread = Self::default();
        for pack in packs {
            spread.lay(Pile::Stock(pack.id), pack.unseen.iter().copied().map(CardFace::Turn));
            spread.lay(Pile::Discards(pack.id), pack.turned.iter().copied().map(CardFace::Turn));
        }
        spread
    }

    pub(super) fn of_battle(playback: &Playback) -> Self {
        let position = playback.shown();
        let event = playback.current_event().map(|(event, _)| event);
        let mut spread = Self::of_packs(&position.packs);
        spread.lay_turn_cards(position, event);
        spread.lay_hands(position, event);
        if let Some(scene) = playback.shot() {
            spread.lay_shot(scene, playback.shot_phase().map(|(phase, _)| phase));
        }
        spread
    }

    pub(super) fn of_map(playback: &MapPlayback) -> Self {
        let situation = playback.shown();
        let mut spread = Self::of_packs(&situation.packs);
        if let Some((&CampaignEvent::Card { pack, card }, _)) = playback.current() {
            spread.draw(card, pack);
        }
        let packs = situation.packs.iter().map(|pack| pack.id);
        let sources: Vec<Pile> = packs.clone().map(Pile::Discards).chain(packs.map(Pile::Stock)).collect();
        for &card in &situation.cards_this_turn {
            // After a shuffle in mid-turn it may have come up again, and the row shows it both times.
            let face = CardFace::Turn(card);
            _ = sources.iter().any(|&pile| spread.take(pile, face));
            spread.lay(Pile::Showing, [face]);
        }
        spread
    }

    fn lay_turn_cards(&mut self, position: &Position, event: Option<&Event>) {
        match event {
            Some(&Event::Card { pack, card, unit: None }) => self.draw(card, pack),
            Some(Event::Cut(cut)) => self.lay_cut(cut, Pile::Cutting),
            _ => {}
        }
        if let Some(cut) = &position.cut {
            self.lay_cut(cut, Pile::Cut);
        }
        if let Some((pack, card)) = position.card {
            self.bring_out(card, pack, Pile::Showing);
        }
        // A card that has been played or lost is picked up, so those left show who has yet to act.
        let waiting = position.order_of_cards();
        for id in position.scenario().unit_ids().filter(|id| waiting.contains(id) || position.active.contains(id)) {
            if let Some(card) = position.unit(id).card {
                self.bring_out(card, PackId::Main, Pile::Dealt(id));
            }
        }
    }

    fn lay_cut(&mut self, cut: &Cut, pile: fn(Side) -> Pile) {
        for side in Side::BOTH {
            self.bring_out(cut.cards[side], PackId::of(side), pile(side));
        }
    }

    fn lay_hands(&mut self, position: &Position, event: Option<&Event>) {
        let unknown = CardFace::Special(None);
        let in_all: usize = position.setup.specials.iter().map(|kind| usize::from(kind.copies)).sum();
        let held = position.hands.len() + position.face_down.len();
        self.lay(Pile::SpecialDeck, iter::repeat_n(unknown, in_all.saturating_sub(held)));
        for &(leader, special) in &position.hands {
            self.lay(Pile::Hand(leader), [CardFace::Special(Some(special))]);
        }
        for &leader in &position.face_down {
            self.lay(Pile::Hand(leader), [unknown]);
        }
        if let Some(&Event::Play { leader, special, .. }) = event {
            let face = CardFace::Special(Some(special));
            _ = [face, unknown].into_iter().any(|held| self.take(Pile::Hand(leader), held));
            self.lay(Pile::Played, [face]);
        }
    }

    fn lay_shot(&mut self, scene: &ShotScene, phase: Option<ShotPhase>) {
        let Some(flight) = &scene.flight else { return };
        self.lay(Pile::GunDeck, flight.unseen().iter().copied().map(CardFace::Gun));
        self.lay(Pile::OnTarget, scene.target_tile.map(CardFace::Gun));
        let on_table = scene.dealt + usize::from(matches!(phase, Some(ShotPhase::Deal(_))));
        for (index, face) in scene.cards_to_turn().take(on_table).map(CardFace::Gun).enumerate() {
            // The flight counts a card as unseen until it is face up.
            if index >= scene.turned {
                self.take(Pile::GunDeck, face);
            }
            self.lay(Pile::Row, [face]);
        }
    }
}
