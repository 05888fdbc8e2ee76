//! Beside the map: this turn's cards, the calendar or a formation, the pools and the diary.

use std::f32::consts::PI;

use bevy_egui::egui::{self, Align2, Color32, Rect, Sense, Ui, vec2};

use crate::{
    app::{
        art::{Art, Colours, Picture},
        orders::map::MapControlsItem,
        panels::side_panel,
        table::{Pile, Spread},
        widgets::{self, parts, theme},
    },
    rules::{
        campaign::{CampaignEvent, DivisionId, Fought, Situation, TURNS_A_MONTH},
        cards::Card,
        sequence::Caption,
        side::Side,
    },
    words::{capitalised, count, war},
};

const CARD: egui::Vec2 = vec2(56.0, 78.0);

pub fn draw(ui: &mut Ui, art: &mut Art, controls: &MapControlsItem, spread: &Spread, last_battle: Option<&Fought>) {
    let situation = controls.playback.shown();
    let inspected = controls.choice.hovered.and_then(|cell| situation.at(cell)).or(controls.choice.formation);
    let inspected = inspected.map(|piece| situation.theatre.formation_of(piece));
    // It is news until the turn after next.
    let news = last_battle.filter(|battle| [battle.date, battle.date.after(2)].contains(&situation.date()));
    parts::side_column(ui, art, |ui, art| {
        cards(ui, art, controls, spread);
        let Caption { title, sentence } = caption(controls);
        if theme::is_club(ui.ctx()) {
            parts::boxed(ui, theme::paper(), 130.0, |ui| parts::caption(ui, &title, &sentence.into()));
            widgets::heading(ui, &situation.date().to_string(), 28.0, theme::GOLD);
            if let Some(id) = inspected.filter(|&id| situation.division(id).exists()) {
                parts::boxed(ui, theme::paper(), 196.0, |ui| formation(ui, art, situation, id));
            }
            return side_panel::latest(ui, controls.playback.diary(), |line| (&line.text).into());
        }
        parts::boxed(ui, theme::paper(), 74.0, |ui| parts::caption(ui, &title, &sentence.into()));
        parts::boxed(ui, theme::paper(), 196.0, |ui| match inspected.filter(|&id| situation.division(id).exists()) {
            Some(id) => formation(ui, art, situation, id),
            None if let Some(battle) = news => aftermath(ui, situation, battle),
            None => calendar(ui, situation),
        });
        parts::boxed(ui, theme::panel(), 82.0, |ui| pools(ui, art, situation));
        parts::boxed(ui, theme::panel(), ui.available_height(), |ui| parts::diary(ui, controls.playback.diary()));
    });
}

/// The turn's cards in a row, face down until they are turned.
fn cards(ui: &mut Ui, art: &mut Art, controls: &MapControlsItem, spread: &Spread) {
    let size = CARD * theme::sized(ui.ctx(), 1.0, 1.6);
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), size.y + 4.0), Sense::hover());
    let situation = controls.playback.shown();
    let turned: Vec<Card> = spread.cards(Pile::Showing).collect();
    let places = match situation.theatre.moves_by_initiative() {
        true => (turned.len() + 1).max(4),
        false => situation.theatre.cards_in(situation.turn).iter().sum::<u8>().into(),
    };
    let spacing = ((row.width() - size.x) / (places - 1).max(1) as f32).min(size.x + 4.0);
    let place = |index: usize| Rect::from_min_size(row.min + vec2(spacing * index as f32, 2.0), size);
    for index in (turned.len()..places).rev().filter(|_| !situation.theatre.moves_by_initiative()) {
        widgets::paint_card(ui.painter(), art, &Picture::Card(None), place(index), 0.0);
    }
    for (index, &card) in turned.iter().enumerate() {
        widgets::paint_card(ui.painter(), art, &Picture::Card(Some(card)), place(index), 0.0);
    }
    if let Some((&CampaignEvent::Card { pack, .. }, progress)) = controls.playback.current()
        && let Some(card) = spread.top(Pile::Turning(pack))
    {
        art.texture(ui.ctx(), &Picture::Card(Some(card)), size.y);
        let rect =
            Rect::from_center_size(place(turned.len()).center(), vec2(size.x * (progress * PI).cos().abs(), size.y));
        widgets::paint_card(ui.painter(), art, &Picture::Card((progress > 0.5).then_some(card)), rect, 0.0);
    }
}

fn caption(controls: &MapControlsItem) -> Caption {
    let situation = controls.playback.shown();
    let is_turning = matches!(
        controls.playback.current(),
        Some((CampaignEvent::Card { .. } | CampaignEvent::Joker { .. } | CampaignEvent::Cut(_), _))
    );
    let title = situation.cards_this_turn.last().filter(|_| !is_turning).map_or("The Cards".into(), |card| card.name());
    let Some(grant) = controls.game.view().grant().filter(|_| !is_turning) else {
        let [red, black] = situation.theatre.nations.0.each_ref().map(|nation| &nation.name);
        return Caption::new(title, format!("Red is for {red}, and black for {black}."));
    };
    let nation = capitalised(&situation.theatre.nations[grant.side].name);
    let sentence = match grant.squares {
        _ if situation.theatre.moves_by_initiative() => {
            format!("{nation} may move one formation a square, and must then draw.")
        }
        None => format!("{nation} may move every formation one square."),
        Some(0) => format!("{nation} can march no further."),
        Some(squares) => format!("{nation} may still spend {}.", count(squares, "square")),
    };
    Caption::new(title, sentence)
}

fn aftermath(ui: &mut Ui, situation: &Situation, battle: &Fought) {
    let theatre = &situation.theatre;
    ui.add(egui::Label::new(theme::capitals(&battle.meeting.title(theatre), 16.0, theme::CRIMSON)).truncate());
    let consequence = war::consequence(theatre, &battle.meeting, battle.winner);
    egui::ScrollArea::vertical().id_salt("aftermath").show(ui, |ui| {
        widgets::text(ui, war::how_it_went(theatre, battle), theme::body(15.0), theme::INK);
        for side in [battle.winner, battle.winner.enemy()] {
            widgets::text(ui, war::losses(theatre, battle, side) + ".", theme::body(15.0), theme::CRIMSON);
        }
        widgets::text(ui, consequence, theme::italic(15.0), theme::SEPIA);
    });
}

fn calendar(ui: &mut Ui, situation: &Situation) {
    let date = situation.date();
    let theatre = &situation.theatre;
    ui.vertical_centered(|ui| {
        widgets::heading(ui, &format!("{} {}", date.month_name(), date.year_name()), 17.0, theme::INK);
        let cards = count(theatre.cards_in(situation.turn).iter().sum::<u8>(), "card");
        let season = capitalised(date.season().0)
            + &if theatre.moves_by_initiative() { String::new() } else { format!(": {cards} this turn") };
        widgets::text(ui, season, theme::italic(15.0), theme::SEPIA);
        let (grid, _) = ui.allocate_exact_size(vec2(ui.available_width(), 112.0), Sense::hover());
        for day in 1..=30_u8 {
            let at =
                grid.lerp_inside(vec2((f32::from((day - 1) % 6) + 0.5) / 6.0, (f32::from((day - 1) / 6) + 0.5) / 5.0));
            let is_now = (date.day..date.day + 2).contains(&day);
            if is_now {
                ui.painter().rect_filled(Rect::from_center_size(at, vec2(34.0, 21.0)), 8.0, theme::CRIMSON);
            }
            let ink =
                if is_now { theme::PAPER } else { theme::INK.gamma_multiply(if day < date.day { 0.35 } else { 1.0 }) };
            ui.painter().text(at, Align2::CENTER_CENTER, day, theme::bold(15.0), ink);
        }
        widgets::text(
            ui,
            format!("Time runs out on {}.", theatre.first_day_of(theatre.turns).after(1)),
            theme::italic(14.5),
            theme::SEPIA,
        );
    });
}

fn formation(ui: &mut Ui, art: &mut Art, situation: &Situation, id: DivisionId) {
    let spec = situation.theatre.division(id);
    let division = situation.division(id);
    ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal(|ui| {
        widgets::badge(ui, art, Colours::of_nation(&situation.theatre, spec.side), 18.0);
        ui.add(egui::Label::new(theme::capitals(&spec.name, 16.0, theme::INK)).truncate());
    });
    let general = format!("{}, ability {}", spec.units[0].name, spec.ability.0);
    ui.add(egui::Label::new(egui::RichText::new(general).font(theme::italic(14.5)).color(theme::SEPIA)).truncate());
    let (list, _) = ui.allocate_exact_size(vec2(ui.available_width(), 102.0), Sense::hover());
    let height = (list.height() / (spec.units.len() - 1) as f32).min(17.0);
    for (index, (unit, left)) in spec.units.iter().zip(&division.units).skip(1).enumerate() {
        let row = list.left_top() + vec2(0.0, height * (index as f32 + 0.5));
        ui.painter().text(row, Align2::LEFT_CENTER, &unit.name, theme::body(height - 2.5), theme::INK);
        let spacing = (80.0 / f32::from(unit.kind.strength)).min(12.0);
        for figure in 0..unit.kind.strength.0 {
            let at = row + vec2(list.width() - 6.0 - spacing * f32::from(unit.kind.strength.0 - 1 - figure), 0.0);
            ui.painter().circle(
                at,
                (spacing * 0.36).min(height * 0.3),
                if figure < left.0 { theme::CRIMSON } else { Color32::TRANSPARENT },
                (1.0, theme::SEPIA),
            );
        }
    }
    let mut debts: Vec<_> = situation.debts.iter().filter(|debt| debt.formation == id).collect();
    debts.sort_by_key(|debt| debt.due);
    let coming = debts.into_iter().map(|debt| match debt.due.saturating_sub(situation.cards_turned) {
        0 if situation.pools[spec.side] >= debt.sp => format!("{} after this card", debt.sp),
        0 => format!("{} when the pool allows", debt.sp),
        cards => format!("{} in {}", debt.sp, count(cards, "card")),
    });
    let coming: Vec<String> = coming.collect();
    let words = if coming.is_empty() {
        format!("{} of {} figures.", division.strength(), spec.strength())
    } else {
        format!("To come back: {}.", coming.join(", "))
    };
    widgets::text(ui, words, theme::body(14.5), theme::CRIMSON);
}

fn pools(ui: &mut Ui, art: &mut Art, situation: &Situation) {
    let to_recruits = TURNS_A_MONTH - (situation.turn.max(1) - 1) % TURNS_A_MONTH;
    let is_in_time = situation.turn + to_recruits <= situation.theatre.turns;
    let recruits =
        if is_in_time { format!("recruits in {}", count(to_recruits, "turn")) } else { "no more recruits".into() };
    ui.horizontal(|ui| {
        widgets::heading(ui, "Pools", 15.0, theme::GOLD);
        widgets::text(ui, recruits, theme::italic(14.5), theme::MUTED);
    });
    for side in Side::BOTH {
        let owed: u16 = situation.army(side).map(|id| situation.owed_to(id).0).sum();
        ui.horizontal(|ui| {
            widgets::badge(ui, art, Colours::of_nation(&situation.theatre, side), 17.0);
            widgets::text(ui, count(situation.pools[side], "figure"), theme::bold(16.0), theme::PAPER);
            if owed > 0 {
                widgets::text(
                    ui,
                    format!("{owed} owed"),
                    theme::body(15.0),
                    if owed > situation.pools[side].0 { theme::ALARM } else { theme::MUTED },
                );
            }
        });
    }
}
