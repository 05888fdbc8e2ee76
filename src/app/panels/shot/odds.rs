//! The chance of each outcome, and the cards that are still to come.

use bevy_egui::egui::{Align2, Color32, Rect, Sense, StrokeKind, Ui, vec2};

use super::verdict::{casualties, headline};
use crate::{
    app::{
        playback::{Playback, ShotScene},
        widgets::{self, OnScreen, theme},
    },
    rules::{
        gun::{Face, GunCard, ShotOutcome, Veer},
        strength::Sp,
    },
    words::{capitalised, percent, what_could_stop_it},
};

/// The letters that fit on a row of chips. A deck with more kinds is shown by what its cards do.
const MOST_LETTERS: usize = 46;
const JOKER: &str = "★";
pub(super) const VEERING: Color32 = Color32::from_rgb(0x27, 0x4b, 0x9b);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CardRole {
    Flies,
    Hurts,
    Stops,
}

impl CardRole {
    fn of(card: &GunCard) -> Self {
        match card {
            _ if card.stops() => CardRole::Stops,
            _ if card.damage.max(card.grazes) > Sp::NONE => CardRole::Hurts,
            _ => CardRole::Flies,
        }
    }

    fn fill_and_ink(self) -> (Color32, Color32) {
        match self {
            CardRole::Stops => (theme::CRIMSON, theme::PAPER),
            CardRole::Hurts => (theme::GOLD, theme::INK),
            CardRole::Flies => (Color32::WHITE, theme::INK),
        }
    }
}

/// Some unseen cards that are alike.
#[derive(PartialEq)]
struct Chip {
    words: String,
    role: CardRole,
    veer: Option<Veer>,
}

impl Chip {
    /// One that veers is edged in blue.
    fn paint(&self, ui: &Ui, rect: Rect, size: f32) {
        let (fill, ink) = self.role.fill_and_ink();
        let edge = if self.veer.is_some() { (0.12 * rect.height(), VEERING) } else { (1.0, theme::SEPIA) };
        ui.painter().rect(rect, 2.0, fill, edge, StrokeKind::Inside);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, &self.words, theme::bold(size), ink);
    }
}

fn chips(unseen: &[GunCard]) -> Vec<Chip> {
    let label = |card: &GunCard| match &card.face {
        Face::Card(card) => card.rank().map_or(JOKER, |rank| rank.index()).to_string(),
        Face::Tile(name) => name.to_string(),
    };
    let grouped = |name: &dyn Fn(&GunCard) -> String, by_face: bool| {
        let mut cards = unseen.to_vec();
        cards.sort_by_key(|card| (CardRole::of(card), card.veer().is_some(), card.face));
        cards.sort_by_key(|card| if let Face::Card(card) = card.face { card.rank().filter(|_| by_face) } else { None });
        let chip = |card: &GunCard| Chip { words: name(card), role: CardRole::of(card), veer: card.veer() };
        let counted = |run: &[GunCard]| match run.len() {
            1 => chip(&run[0]),
            copies => Chip { words: format!("{} ×{copies}", name(&run[0])), ..chip(&run[0]) },
        };
        cards.chunk_by(|a, b| chip(a) == chip(b)).map(counted).collect::<Vec<_>>()
    };
    let by_face = grouped(&label, true);
    if by_face.iter().map(|chip| chip.words.chars().count() + 2).sum::<usize>() <= MOST_LETTERS {
        return by_face;
    }
    grouped(&|card| ["fly on", "hit", "stop"][CardRole::of(card) as usize].into(), false)
}

fn title(scene: &ShotScene) -> String {
    match scene.odds_now()[ShotOutcome::Hit] {
        _ if scene.is_settled() => headline(scene).into(),
        _ if scene.turned > 0 && scene.against_the_gun.is_some() => "A misfire".into(),
        chance if chance <= 0.0 => "It cannot hit now".into(),
        chance => format!("{} to hit", percent(chance)),
    }
}

fn what_is_left(scene: &ShotScene) -> String {
    match (&scene.flight, scene.shot.roll) {
        _ if scene.is_settled() => scene.reason.clone(),
        (Some(flight), _) => what_could_stop_it(flight),
        (_, roll) => format!("At this range the die needs {}.", roll.map_or(0, |roll| roll.needs)),
    }
}

/// For a small box. A wide one has room for a sentence more.
pub fn in_brief(ui: &mut Ui, playback: &Playback, scene: &ShotScene) {
    let odds = scene.odds_now();
    let others = ShotOutcome::ALL.into_iter().filter(|&it| it != ShotOutcome::Hit && odds[it] > 0.0);
    let others = others.map(|it| format!("{} {}", it.name(), percent(odds[it]))).collect::<Vec<_>>().join(", ");
    let title = title(scene);
    let sentence = what_is_left(scene);
    OnScreen::note(ui.ctx(), |noted| noted.tooltip += &format!("{title} {sentence} {others} "));
    ui.vertical_centered(|ui| {
        widgets::heading(ui, &title, 20.0, theme::CRIMSON);
        if !scene.is_settled() {
            scene.flight.iter().for_each(|flight| small_chips(ui, &chips(flight.unseen())));
            // The box has room for only one line of these.
            let size = (2.05 * ui.available_width() / others.len() as f32).min(13.5);
            widgets::text(ui, capitalised(&others), theme::body(size), theme::INK);
        }
        if scene.is_settled() || ui.available_height() > 16.0 {
            widgets::text(ui, sentence, theme::italic(14.5), theme::INK);
        }
        if let Some(casualties) = casualties(playback, scene).filter(|_| ui.available_height() > 16.0) {
            widgets::text(ui, casualties, theme::bold(14.5), theme::CRIMSON);
        }
    });
}

fn small_chips(ui: &mut Ui, chips: &[Chip]) {
    let letters = |chip: &Chip| chip.words.chars().count() as f32 + 2.0;
    let total: f32 = chips.iter().map(letters).sum();
    let unit = (ui.available_width() / total.max(1.0)).min(7.4);
    let (row, response) = ui.allocate_exact_size(vec2(unit * total, 24.0), Sense::hover());
    let mut corner = row.min;
    for chip in chips {
        let rect = Rect::from_min_size(corner, vec2(unit * letters(chip), row.height())).shrink2(vec2(1.0, 0.0));
        corner.x += unit * letters(chip);
        chip.paint(ui, rect, if chip.words.chars().count() > 2 { (unit * 2.3).min(15.0) } else { 15.0 });
    }
    response.on_hover_text(
        "The cards still to come. Gold ones hurt, red ones stop the ball, and those edged in blue turn it.",
    );
}

pub(super) fn in_full(ui: &mut Ui, scene: &ShotScene) {
    let title = title(scene);
    OnScreen::note(ui.ctx(), |noted| noted.tooltip += &format!("{title} "));
    ui.vertical_centered(|ui| widgets::heading(ui, &title, 34.0, theme::CRIMSON));
    let odds = scene.odds_now();
    for outcome in ShotOutcome::ALL.into_iter().filter(|&it| scene.odds_at_first[it] > 0.0) {
        bar(ui, outcome, odds[outcome]);
    }
    ui.add_space(8.0);
    let Some(flight) = &scene.flight else {
        widgets::text(ui, what_is_left(scene), theme::body(26.0), theme::INK);
        return;
    };
    widgets::heading(ui, "Still to come", theme::BACK_ROW, theme::CRIMSON);
    let mut chips = chips(flight.unseen());
    chips.iter_mut().for_each(|chip| chip.words = chip.words.replace(JOKER, "Joker"));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for chip in &chips {
            let width = (22.0 + 13.0 * chip.words.chars().count() as f32).max(44.0);
            let (rect, _) = ui.allocate_exact_size(vec2(width, 42.0), Sense::hover());
            chip.paint(ui, rect, 28.0);
        }
    });
    ui.add_space(6.0);
    let hurts = match odds[ShotOutcome::Hit] {
        _ if scene.keeps_to_cells => "hurts whoever is there",
        chance if chance <= 0.0 => "hurts whoever it lands on",
        _ => "hits, if it comes last",
    };
    let veers = match flight.deviations_to_go_wide() {
        0 => "veers it further".into(),
        _ if odds[ShotOutcome::Wide] <= 0.0 => "cannot send it wide now".into(),
        1 => "veers, and sends it wide".into(),
        2 => "veers; twice is wide".into(),
        needed => format!("veers; {needed} times is wide"),
    };
    let key = [
        (CardRole::Hurts, None, hurts),
        (CardRole::Flies, Some(Veer::Left), veers.as_str()),
        (CardRole::Stops, None, "stops the ball"),
    ];
    for (role, veer, meaning) in key {
        if chips.iter().any(|chip| if veer.is_some() { chip.veer.is_some() } else { chip.role == role }) {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(30.0, 28.0), Sense::hover());
                Chip { words: String::new(), role, veer }.paint(ui, rect, 1.0);
                widgets::text(ui, meaning, theme::body(24.0), theme::INK);
            });
        }
    }
}

fn bar(ui: &mut Ui, outcome: ShotOutcome, chance: f64) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 33.0), Sense::hover());
    let ink = theme::INK.gamma_multiply(if chance > 0.0 { 1.0 } else { 0.45 });
    let track = Rect::from_min_max(row.min + vec2(78.0, 6.0), row.max - vec2(70.0, 6.0));
    let painter = ui.painter();
    painter.text(row.left_center(), Align2::LEFT_CENTER, capitalised(outcome.name()), theme::bold(26.0), ink);
    painter.text(row.right_center(), Align2::RIGHT_CENTER, percent(chance), theme::bold(26.0), ink);
    painter.rect_filled(track, 2.0, theme::SEPIA.gamma_multiply(0.2));
    let fill = if outcome == ShotOutcome::Hit { theme::CRIMSON } else { theme::SEPIA };
    painter.rect_filled(track.with_max_x(track.left() + track.width() * chance as f32), 2.0, fill);
}
