//! Changing the deck in the gun, card by card.

use bevy_egui::egui::{self, Ui};

use super::{Gunnery, decks::OddsChart};
use crate::{
    app::{
        base::{
            catalogue::{Catalogue, UNSAVED_DECK},
            messages::Notice,
        },
        playback::Playback,
        widgets::{self, Button, pickers, theme},
    },
    content::{
        Document, Problems, Source, gun_to_text,
        shelf::{Kind, Shelf},
        write_whole,
    },
    platform::files,
    rules::{
        cards::{Card, Rank, Suit},
        gun::{Course, Deck, Face, Gun, GunCard, Veer},
        strength::Sp,
    },
};

const COURSES: [(Course, &str); 5] = [
    (Course::Straight, "flies on"),
    (Course::Veers(Veer::Left), "goes left"),
    (Course::Veers(Veer::Right), "goes right"),
    (Course::Stops, "stops it"),
    (Course::Bursts, "may burst"),
];

#[derive(Default)]
pub struct Workshop {
    name: String,
}

/// By way of its file, so that a deck is refused here just as it would be there.
fn proved(gun: &Gun) -> Result<Gun, Problems> {
    match Document::parse(&Source::new(UNSAVED_DECK, &gun_to_text(gun)))? {
        Document::Gun(gun) => Ok(gun),
        other => Err(Problems::one(UNSAVED_DECK, format!("is a {}", other.kind()))),
    }
}

impl Workshop {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        gunnery: &mut Gunnery,
        playback: &mut Playback,
        catalogue: &mut Catalogue,
        chart: &mut OddsChart,
        notice: &mut Notice,
    ) {
        let gun = gunnery.practice.gun.clone();
        let Some(deck) = gun.deck() else {
            widgets::note(ui, "This gun rolls a die, and has no cards to change.");
            return;
        };
        ui.horizontal(|ui| {
            widgets::text_field(ui, "gun name", &mut self.name, "A name for this deck", 200.0);
            if Button::new("Save as my gun")
                .enabled(!self.name.trim().is_empty())
                .tip("It can then be chosen for any battle.")
                .show(ui)
            {
                let named = Gun { name: self.name.trim().chars().take(80).collect(), ..gun.clone() };
                *notice = match Shelf::usual().and_then(|shelf| shelf.add(Kind::Gun, &named.name, &gun_to_text(&named)))
                {
                    Ok(path) => {
                        _ = Shelf::usual().map(|shelf| files::remove(&shelf.edited_deck_path()));
                        Notice::News(format!("Saved as {}", path.display()).into())
                    }
                    Err(problems) => Notice::Trouble(format!("Not saved. {problems}")),
                };
                catalogue.refresh();
            }
        });
        let edited = deck.changed(|deck| cards(ui, deck));
        if edited == *deck {
            return;
        }
        let summary = "A deck of your own. Its odds are worked out afresh with each change.".into();
        // Its range is however far its cards can carry a ball.
        let greatest_range = gun.greatest_range.filter(|_| edited.carry() == deck.carry());
        match proved(&Gun { name: "Edited deck".into(), summary, greatest_range, ..gun.with_deck(edited) }) {
            Ok(gun) => {
                if gunnery.loaded != UNSAVED_DECK {
                    chart.compared = vec![gunnery.loaded.clone()];
                }
                let kept = Shelf::usual().and_then(|shelf| write_whole(&shelf.edited_deck_path(), gun_to_text(&gun)));
                catalogue.borrow(Kind::Gun, UNSAVED_DECK, Document::Gun(gun.clone()));
                gunnery.change(playback, |it| (it.loaded, it.practice.gun) = (UNSAVED_DECK.into(), gun));
                gunnery.sheets.remove(UNSAVED_DECK);
                *notice = kept.err().map_or(Notice::None, |it| {
                    Notice::Trouble(format!("This deck will last only until you quit. {it}"))
                });
            }
            Err(problems) => {
                *notice = Notice::Trouble(format!("Not changed: {}.", problems.0.first().map_or("", |it| &it.cause)))
            }
        }
    }
}

fn cards(ui: &mut Ui, deck: &mut Deck) {
    let mut kinds: Vec<(GunCard, i64)> = Vec::new();
    for &card in &deck.cards {
        match kinds.iter_mut().find(|(kind, _)| *kind == card) {
            Some((_, copies)) => *copies += 1,
            None => kinds.push((card, 1)),
        }
    }
    let before = kinds.clone();
    egui::Grid::new("cards").spacing([5.0, 2.0]).min_col_width(10.0).show(ui, |ui| {
        for (head, tip) in [
            ("Card", ""),
            ("Copies", "In the deck"),
            ("The ball", "What the card does to it"),
            ("Hits for", "Figures, as the last card"),
            ("Grazes", "Figures, to whoever is under it"),
        ] {
            let head = widgets::heading(ui, head, 13.0, theme::GOLD);
            _ = (!tip.is_empty()).then(|| head.on_hover_text(tip));
        }
        ui.end_row();
        for (card, copies) in &mut kinds {
            let name = card.face.short_name().to_string();
            ui.add_sized([34.0, 22.0], egui::Label::new(egui::RichText::new(&name).font(theme::bold(13.5))).truncate());
            pickers::stepper(ui, &format!("{name} copies"), copies, 0..=40);
            let now = COURSES.iter().find(|(course, _)| *course == card.course).map_or("", |(_, words)| words);
            if let Some(picked) =
                pickers::list(ui, &format!("{name} course"), now, 110.0, COURSES.map(|(_, words)| words))
            {
                card.course = COURSES[picked].0;
                card.damage = if card.stops() { Sp::NONE } else { card.damage };
            }
            for (what, sp) in [("damage", &mut card.damage), ("grazes", &mut card.grazes)] {
                let mut figures = sp.0.into();
                pickers::stepper(ui, &format!("{name} {what}"), &mut figures, 0..=9);
                *sp = Sp(figures as u16);
            }
            ui.end_row();
        }
    });
    let faces = Rank::all().map(|rank| Card::Playing(rank, Suit::Spades)).chain([Card::Joker]).map(Face::Card);
    let spare: Vec<Face> =
        faces.filter(|face| kinds.iter().all(|(kind, _)| kind.face.short_name() != face.short_name())).collect();
    let added = pickers::list(ui, "add a card", "Add a card", 130.0, spare.iter().map(Face::short_name));
    kinds.extend(added.map(|picked| (GunCard::plain(spare[picked]), 1)));
    if kinds != before {
        deck.cards = kinds.iter().flat_map(|&(card, copies)| std::iter::repeat_n(card, copies as usize)).collect();
        for card in deck.modifiers.iter_mut().flat_map(|modifier| &mut modifier.add) {
            *card = kinds.iter().find(|(kind, _)| kind.face == card.face).map_or(*card, |&(kind, _)| kind);
        }
    }
    let mut wide_after = deck.wide_after.into();
    pickers::labelled(ui, "Veers that make a shot wide", 210.0, |ui| {
        pickers::stepper(ui, "wide after", &mut wide_after, 1..=9)
    });
    deck.wide_after = wide_after as u8;
    pickers::tick(ui, &mut deck.full_pack, "A full pack: all four suits, and two Jokers");
}
