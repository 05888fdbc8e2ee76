//! The moments that the whole room should see: a cut, a stolen initiative, a special card.

use bevy_egui::egui::{self, Color32, Painter, Rect, vec2};

use super::glass::Glass;
use crate::{
    app::{
        art::{Art, Colours, Picture},
        base::layout::BoardLayout,
        scene::ease_out,
        table::{CardFace, Pile, Spread},
        widgets::{self, parts::pill, theme},
    },
    rules::{event::Event, position::Position, side::Side, special::Special},
    words::capitalised,
};

pub fn draw(glass: &Glass, art: &mut Art, position: &Position, cards: &Spread, event: &Event, progress: f32) {
    let size = theme::sized(glass.painter.ctx(), 18.0, theme::BACK_ROW);
    let painter = &glass.painter;
    let room = glass.painter.clip_rect();
    let army = |side: Side| capitalised(&position.scenario().armies[side].name);
    let headline = |words: String, fill, ink| {
        pill(painter, room.center_top() + vec2(0.0, 20.0 + 24.0 * ease_out(progress * 4.0)), &words, 26.0, fill, ink)
    };
    match *event {
        Event::Initiative(now) if now.stolen => {
            headline(format!("Initiative stolen by {}!", position.army_name(now.side)), theme::CRIMSON, theme::GOLD)
        }
        Event::Initiative(now) => headline(format!("{} to move", army(now.side)), theme::PANEL, theme::GOLD),
        Event::Spent { side } => {
            headline(format!("The army of {} is spent", position.army_name(side)), theme::CRIMSON, theme::GOLD);
            let warning = match position.scenario().mission.is_set() {
                true => "Its nerve is worse, but it fights on",
                false => "It gives way if it ends a round behind on points",
            };
            pill(painter, room.center_top() + vec2(0.0, 84.0), warning, size, theme::PANEL, theme::PAPER);
        }
        Event::Due { formation, roll } => {
            let name = &position.scenario().formation(formation).name;
            let news = if roll.succeeds() { format!("{name} in sight!") } else { format!("No sign of {name}") };
            headline(news, theme::PANEL, theme::GOLD);
            let dice = format!("A {}, needing {}", roll.score, roll.needs);
            pill(painter, room.center_top() + vec2(0.0, 84.0), &dice, size, theme::PANEL, theme::PAPER);
        }
        Event::Toss { side } => headline(format!("{} won the toss", army(side)), theme::PANEL, theme::GOLD),
        Event::Cut(cut) => {
            headline("The cut".into(), theme::PANEL, theme::GOLD);
            for (side, way) in [(Side::Red, -1.0), (Side::Black, 1.0)] {
                let Some(card) = cards.top(Pile::Cutting(side)) else { continue };
                let centre = room.center() + vec2(way * (110.0 + 260.0 * (1.0 - ease_out(progress * 4.0))), -20.0);
                let rect = Rect::from_center_size(centre, vec2(140.0, 196.0));
                widgets::paint_card(painter, art, &Picture::Card(Some(card)), rect, way * 0.05);
                let value = card.rank().map_or(0, |rank| rank.number());
                let sum = format!("{}: {value} + {} = {}", army(side), cut.totals[side] - value, cut.totals[side]);
                let (fill, ink) = if cut.totals[side] > cut.totals[side.enemy()] {
                    (theme::GOLD, theme::INK)
                } else {
                    (theme::PANEL, theme::PAPER)
                };
                pill(painter, rect.center_bottom() + vec2(0.0, 24.0), &sum, size, fill, ink);
            }
        }
        Event::Play { leader, target, .. } => {
            let &[CardFace::Special(Some(special))] = cards.pile(Pile::Played) else { return };
            let on = glass.point(BoardLayout(position.board()).centre(position.unit(target).cell));
            let aside = if on.x < room.center().x { 150.0 } else { -150.0 };
            let rect = Rect::from_center_size(
                glass.keep_inside(on + vec2(aside * ease_out(progress * 5.0), 0.0), vec2(85.0, 105.0)),
                vec2(160.0, 200.0),
            );
            painter.circle_stroke(on, 56.0 * glass.scale(), (3.0, theme::GOLD));
            special_card(
                painter,
                art,
                rect,
                position.setup.special(special),
                Colours::of(position.scenario(), position.unit(leader).side),
            );
        }
        _ => {}
    }
}

fn special_card(painter: &Painter, art: &mut Art, rect: Rect, special: &Special, colours: Colours) {
    painter.add(theme::paper().inner_margin(0).corner_radius(9).paint(rect));
    painter.rect_stroke(rect.shrink(7.0), 5.0, (1.5, theme::CRIMSON), egui::StrokeKind::Inside);
    let badge = Rect::from_center_size(rect.center_top() + vec2(0.0, 34.0), vec2(34.0, 34.0));
    widgets::paint_picture(painter, art, &Picture::Badge(colours), badge, 0.0, Color32::WHITE);
    let mut top = badge.center_bottom() + vec2(0.0, 6.0);
    for (words, font, ink) in
        [(&special.name, theme::bold(20.0), theme::CRIMSON), (&special.text, theme::body(15.5), theme::INK)]
    {
        let mut job = egui::text::LayoutJob::simple(words.clone(), font, ink, rect.width() - 26.0);
        job.halign = egui::Align::Center;
        let galley = painter.layout_job(job);
        let height = galley.size().y;
        painter.galley(top, galley, ink);
        top.y += height + 6.0;
    }
}
