//! The packs, the card turned last, and what that card allows.

use std::f32::consts::PI;

use bevy_egui::egui::{self, Color32, Painter, Rect, Sense, Ui, vec2};

use crate::{
    app::{
        art::{Art, Colours, Picture},
        playback::Playback,
        scene::ease_out,
        table::{Pile, Spread},
        widgets::{self, paint_card, parts::pill, theme},
    },
    rules::{
        cards::PackId,
        event::{Event, Initiative},
        position::Position,
        setup::Draw,
        side::Side,
    },
};

/// The sizes below are for an area of this shape, and grow with its width.
const AREA: egui::Vec2 = vec2(242.0, 148.0);
const LARGE: egui::Vec2 = vec2(101.0, 142.0);
const SMALL: egui::Vec2 = vec2(50.0, 70.0);
const BACK: Picture = Picture::Card(None);

/// Where a pack lies. With one for each army, each has its own edge, and under its own pack lies
/// any other that it is drawing from.
fn place(area: Rect, pack: PackId, position: &Position, initiative: Option<Initiative>) -> Rect {
    let slot = |side: Side, row: f32| {
        Rect::from_center_size(
            area.lerp_inside(vec2(0.125 + 0.75 * f32::from(side as u8), row)),
            SMALL * area.width() / AREA.x,
        )
    };
    let thief = initiative.filter(|now| now.pack == pack && pack.owner() != Some(now.side)).map(|now| now.side);
    match (pack.owner(), thief) {
        _ if pack == PackId::Main => {
            Rect::from_center_size(area.lerp_inside(vec2(0.25, 0.5)), LARGE * area.width() / AREA.x)
        }
        (_, Some(thief)) => slot(thief, 0.76),
        (Some(owner), None) => slot(owner, 0.25),
        (None, None) => slot(third_pack_side(position), 0.76),
    }
}

/// The third pack is made up in the colour of the side that uses it.
fn third_pack_side(position: &Position) -> Side {
    let suit = position.pack(PackId::Third).and_then(|pack| pack.cards().find_map(|card| card.suit()));
    suit.map_or(Side::Black, |suit| suit.side())
}

/// Whether it was clicked.
pub fn draw(ui: &mut Ui, art: &mut Art, playback: &Playback, cards: &Spread) -> bool {
    let scale = ui.available_width() / AREA.x;
    let large = LARGE * scale;
    let small = SMALL * scale;
    let (area, response) = ui.allocate_exact_size(AREA * scale, Sense::CLICK);
    widgets::name_widget(ui, "packs", area);
    let painter = ui.painter();
    let position = playback.shown();
    let event = playback.current_event();
    let face = |card| Picture::of_card(card, &position.setup);
    if position.setup.recipe().is_some_and(|recipe| !recipe.has_cards()) {
        whose_step(painter, art, position, area);
        return false;
    }
    let is_bag = is_a_bag(position);
    // A token has its own shadow.
    let paint_card = |painter: &Painter, art: &mut Art, picture: &Picture, rect, angle| match (is_bag, picture) {
        (true, Picture::House(_)) => widgets::paint_picture(painter, art, picture, rect, angle, Color32::WHITE),
        _ => paint_card(painter, art, picture, rect, angle),
    };
    let turned =
        Rect::from_center_size(area.lerp_inside(vec2(if position.packs.len() > 1 { 0.5 } else { 0.75 }, 0.5)), large);
    if !is_bag {
        painter.rect_stroke(turned.shrink(3.0), 6.0, (1.0, theme::BRASS), egui::StrokeKind::Inside);
    }

    for (side, shift) in [(Side::Red, -1.0), (Side::Black, 1.0)] {
        if let Some(card) = cards.top(Pile::Cut(side)) {
            let rect = Rect::from_center_size(turned.center() + vec2(22.0, 24.0) * shift, small * 1.25);
            paint_card(painter, art, &face(card), rect, 0.06 * shift);
        }
    }
    let dealt = position.active.first().and_then(|&unit| cards.top(Pile::Dealt(unit)));
    if let Some(card) = cards.top(Pile::Showing).or(dealt) {
        paint_card(painter, art, &face(card), turned, 0.03);
    }
    for (pack, left) in position.packs.iter().map(|pack| (pack.id, pack.unseen.len())) {
        let mut rect = place(area, pack, position, position.initiative);
        if let Some((&Event::Initiative(next), progress)) = event {
            rect = rect.lerp_towards(&place(area, pack, position, Some(next)), ease_out(progress * 1.5));
        }
        let shuffling =
            event.filter(|(event, _)| matches!(event, Event::Shuffle { pack: which, .. } if *which == pack));
        paint_pack(painter, art, position, pack, rect, left, shuffling.map(|(_, progress)| progress));
    }
    if let Some((&Event::Card { pack, .. }, progress)) = event
        && let Some(card) = cards.top(Pile::Turning(pack))
    {
        // Asked for now, so that it is ready when the card is half over.
        art.texture(ui.ctx(), &face(card), large.y);
        let centre =
            place(area, pack, position, position.initiative).center().lerp(turned.center(), ease_out(progress));
        let size = if is_bag { large } else { vec2(large.x * (progress * PI).cos().abs(), large.y) };
        let picture = if progress > 0.5 || is_bag { face(card) } else { BACK };
        paint_card(painter, art, &picture, Rect::from_center_size(centre, size), 0.03 * progress);
    }
    let caption = playback.caption();
    widgets::tip_for(
        response,
        &format!(
            "{}. {}\nIn a game, click to see what is left, or to stack the pack ({{Packs}}).",
            caption.title, caption.sentence
        ),
    )
    .clicked()
}

fn is_a_bag(position: &Position) -> bool {
    position.setup.recipe().is_some_and(|recipe| recipe.source == Draw::Bag)
}

/// In place of the cards, where there are none: the badge of the side that is acting is the larger.
fn whose_step(painter: &Painter, art: &mut Art, position: &Position, area: Rect) {
    let acting = position.active.first().map(|&unit| position.unit(unit).side);
    for (side, across) in [(Side::Red, 0.27), (Side::Black, 0.73)] {
        let (size, tint) = if acting == Some(side) { (0.72, Color32::WHITE) } else { (0.36, Color32::from_gray(120)) };
        let rect = Rect::from_center_size(area.lerp_inside(vec2(across, 0.5)), egui::Vec2::splat(size * area.height()));
        widgets::paint_picture(painter, art, &Picture::Badge(Colours::of(position.scenario(), side)), rect, 0.0, tint);
    }
}

fn paint_pack(
    painter: &Painter,
    art: &mut Art,
    position: &Position,
    pack: PackId,
    rect: Rect,
    left: usize,
    shuffling: Option<f32>,
) {
    let in_use = position.initiative.filter(|now| now.pack == pack);
    let edge = if in_use.is_some() { (3.0, theme::GOLD) } else { (1.0, theme::BRASS) };
    let depth = if is_a_bag(position) {
        let shake = shuffling.map_or(0.0, |progress| 0.15 * (progress * 4.0 * PI).sin());
        widgets::paint_picture(painter, art, &Picture::Drawing("cards/bag"), rect, shake, Color32::WHITE);
        0
    } else {
        painter.rect_stroke(
            rect.expand(if in_use.is_some() { 3.0 } else { -3.0 }),
            6.0,
            edge,
            egui::StrokeKind::Inside,
        );
        if shuffling.is_some() { 4 } else { left.div_ceil(12).min(4) as u8 }
    };
    for depth in (0..depth).rev() {
        let riffle =
            shuffling.map_or(0.0, |progress| (progress * 3.0 * PI).sin() * if depth % 2 == 0 { 1.0 } else { -1.0 });
        let shift = vec2(1.5, 1.2) * f32::from(depth) + vec2(riffle * 9.0, 0.0);
        paint_card(painter, art, &BACK, rect.translate(shift), riffle * 0.12 - 0.02);
    }
    if pack == PackId::Main {
        pill(
            painter,
            rect.center_bottom() - vec2(0.0, 20.0),
            &format!("{left} left"),
            theme::sized(painter.ctx(), 14.0, theme::BACK_ROW),
            theme::SUNKEN,
            theme::PAPER,
        );
        return;
    }
    let badge =
        Picture::Badge(Colours::of(position.scenario(), pack.owner().unwrap_or_else(|| third_pack_side(position))));
    widgets::paint_picture(
        painter,
        art,
        &badge,
        Rect::from_center_size(rect.center() - vec2(0.0, 6.0), vec2(30.0, 30.0)),
        0.0,
        Color32::WHITE,
    );
    let words = if pack == PackId::Third { format!("3rd: {left}") } else { left.to_string() };
    pill(
        painter,
        rect.center_bottom() - vec2(0.0, 11.0),
        &words,
        theme::sized(painter.ctx(), 13.0, theme::BACK_ROW),
        theme::SUNKEN,
        theme::PAPER,
    );
}
