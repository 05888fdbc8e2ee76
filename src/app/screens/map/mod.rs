//! The campaign screen.

mod bars;
mod contact;
mod forecast;
mod help;
mod keys;
mod menu;
mod new_campaign;
mod panel;
mod peace;
mod real_table;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};

use crate::{
    app::{
        art::{Art, Colours, map},
        base::{
            fingers::Fingers,
            keyboard::Keys,
            markers::{Attended, Laid, Posing},
            states::{Dialogs, Screen},
        },
        dialogs::add_stop::{AddSnapshot, Snapshot},
        navigation::{AddScreen, Arrival, GoTo, Luggage},
        orders::map::{MapControls, MapControlsItem},
        panels::{back_row, curtain, glass::Glass, side_panel, stakes_bar},
        scene::Lens,
        table::{Cards, MapGame, map_table},
        widgets::{
            parts::pill,
            place_table, theme,
            touch::{Gesture, Sighting, Touch, is_on_table},
            window_ui,
        },
    },
    content::save::Saved,
    rules::{
        campaign::{CampaignEvent, Fought},
        side::Side,
    },
    words::{campaign_outcome, capitalised, count, diary_entry, stakes::Stake, war},
};

pub fn plugin(app: &mut App) {
    let snapshot = |world: &mut World| {
        Snapshot::of_game(world.query::<&MapGame>().single(world).map_err(|_| "The campaign has not begun.")?.save())
    };
    app.add_screen(Screen::MAP, open, draw).add_snapshot(Screen::MAP, snapshot).add_plugins((
        contact::plugin,
        forecast::plugin,
        help::plugin,
        menu::plugin,
        new_campaign::plugin,
        peace::plugin,
        real_table::plugin,
    ));
}

fn open(world: &mut World, luggage: Luggage) -> Option<Arrival> {
    match luggage {
        Luggage::Game(Saved::Campaign(save)) => Some(Arrival::with((map_table(*save), Attended))),
        // A campaign's file has no players yet, so it is offered over the menu.
        Luggage::File(listing) => {
            world.trigger(GoTo::MENU);
            world.flush();
            new_campaign::offer(world, &listing.key);
            None
        }
        _ => None,
    }
}

/// How long the history was when a dialog last opened by itself, so that each opens once.
#[derive(Component)]
struct AskedAt((usize, u32));

/// The last battle that playback has shown. It is looked up again only when that changes.
#[derive(Default)]
struct LastBattle {
    of: Option<(Entity, u16, u32)>,
    battle: Option<Fought>,
}

impl LastBattle {
    fn follow(&mut self, controls: &MapControlsItem) -> Option<&Fought> {
        let shown: u16 = controls.playback.shown().battles_won.0.iter().sum();
        let now = Some((controls.table, shown, controls.game.returns()));
        if std::mem::replace(&mut self.of, now) != now {
            self.battle = controls.game.battles_fought().into_iter().take(shown.into()).next_back();
        }
        self.battle.as_ref()
    }
}

fn draw(
    mut contexts: EguiContexts,
    table: Single<(MapControls, &mut Lens, &forecast::Foreseen, Has<Laid>, Option<&AskedAt>)>,
    keys: Res<Keys>,
    cards: Cards,
    mut art: ResMut<Art>,
    mut dialogs: Dialogs,
    posing: Option<Res<Posing>>,
    mut last_battle: Local<LastBattle>,
    mut pointer: Local<Pointer>,
    mut commands: Commands,
) -> Result {
    let (mut controls, mut lens, foreseen, is_laid, asked_at) = table.into_inner();
    let mut ui = window_ui(contexts.ctx_mut()?);
    let bar = theme::bar();
    egui::Panel::top("top").exact_size(54.0).frame(bar).show(&mut ui, |ui| bars::top(ui, &mut art, &controls));
    egui::Panel::bottom("bottom")
        .exact_size(50.0)
        .frame(bar)
        .show(&mut ui, |ui| bars::bottom(ui, &mut controls, &mut dialogs, &mut commands));
    let side = side_panel::panel(theme::is_club(ui.ctx()));
    side.show(&mut ui, |ui| {
        panel::draw(ui, &mut art, &controls, &cards.on(controls.table), last_battle.follow(&controls))
    });
    let shown = controls.playback.shown();
    match campaign_outcome(shown) {
        Some(in_full) => {
            stakes_bar::lead_and_endings(&mut ui, [Stake { brief: "The war is over".into(), in_full, is_near: false }])
        }
        None => stakes_bar::lead_and_endings(&mut ui, war::stakes(shown)),
    }
    let rect = place_table(&ui, &mut lens, is_laid);
    if !is_laid || dialogs.is_open() || posing.is_some() {
        return Ok(());
    }
    if theme::is_club(ui.ctx()) {
        back_row::formations(&Glass::over(&ui, rect, &lens), controls.playback.shown());
    }
    headline(&ui, rect, &controls);
    if let Some(side) = controls.game.curtain().filter(|_| controls.playback.is_caught_up()) {
        let theatre = &controls.playback.shown().theatre;
        let names = [side, side.enemy()].map(|side| theatre.nations[side].name.as_str());
        if curtain::draw(&ui, rect, &mut art, Colours::of_nation(theatre, side), names) {
            controls.end();
        }
    } else {
        pointer.point(&ui, rect, &mut lens, &mut controls);
        forecast::card(&ui, rect, &lens, &mut art, &foreseen.0);
    }
    keys.get_just_pressed().copied().for_each(|action| keys::obey(action, &mut controls, &mut lens, &mut dialogs));

    let campaign = controls.game.view();
    let history = (controls.game.history(), controls.game.returns());
    let wanted = match campaign.situation().outcome {
        Some(_) => Some(peace::DIALOG),
        None => campaign.contact().filter(|_| !controls.game.resolves_battles).map(|_| contact::DIALOG),
    };
    if let Some(wanted) =
        wanted.filter(|_| controls.playback.is_caught_up() && asked_at.is_none_or(|at| at.0 != history))
    {
        commands.entity(controls.table).insert(AskedAt(history));
        dialogs.open(wanted);
    }
    Ok(())
}

/// The mouse or a finger on the map.
#[derive(Default)]
struct Pointer {
    touch: Touch,
    sighting: Sighting,
}

impl Pointer {
    fn point(&mut self, ui: &egui::Ui, rect: egui::Rect, lens: &mut Lens, controls: &mut MapControlsItem) {
        let theatre = controls.playback.shown().theatre.clone();
        let mut lets_go = false;
        for gesture in self.touch.read(ui, rect, lens, |point| map::square_at(&theatre.map, point), |_| false) {
            match gesture {
                Gesture::Click(cell) => {
                    if !controls.would_order_at(cell) || self.sighting.confirms(ui.ctx(), cell, &mut controls.notice) {
                        controls.click(cell);
                    }
                }
                // A finger is held on a square to look at it.
                Gesture::RightClick(_) if Fingers::of(ui.ctx()).are_in_use => {}
                _ => lets_go = true,
            }
        }
        let clicked_at = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.any_click()));
        lets_go |= self.touch.hovered.is_none() && clicked_at.is_some_and(|point| is_on_table(ui.ctx(), rect, point));
        if lets_go {
            controls.select(None);
            controls.choice.proposed = None;
        }
        if ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::PointerMoved(_)))) {
            controls.choice.cursor = None;
        }
        controls.choice.hovered = controls.choice.cursor.or(self.touch.hovered);
        self.sighting.follow(self.touch.hovered);
    }
}

/// What is happening, across the top of the map.
fn headline(ui: &egui::Ui, rect: egui::Rect, controls: &MapControlsItem) {
    let Some((event, _)) = controls.playback.current() else { return };
    let situation = controls.playback.shown();
    let name = |side: Side| capitalised(&situation.theatre.nations[side].name);
    let words = match *event {
        CampaignEvent::Joker { side, roll, halt: 0 } => {
            format!(
                "A {} Joker rolls {roll}: it counts as {}",
                side.colour(),
                if roll == 6 { "an Ace" } else { "a number" }
            )
        }
        CampaignEvent::Joker { side, roll, halt } => {
            format!("A {} Joker rolls {roll}: {} must halt for {}", side.colour(), name(side), count(halt, "turn"))
        }
        CampaignEvent::Discard { side } => format!("{} must stay halted, and lose this card", name(side)),
        CampaignEvent::Cut(cut) => format!(
            "The cut: {} {}, {} {}",
            name(Side::Red),
            cut.totals[Side::Red],
            name(Side::Black),
            cut.totals[Side::Black]
        ),
        CampaignEvent::Initiative(now) if !now.stolen => format!("{} took the initiative", name(now.side)),
        CampaignEvent::Battle { winner, .. } => {
            let Some(meeting) = situation.meeting else { return };
            format!("{}: victory for {}", meeting.title(&situation.theatre), situation.theatre.nations[winner].name)
        }
        _ => match diary_entry(event, situation).and_then(|entry| Some(entry.text.split_once(": ")?.1.to_string())) {
            Some(words) => words,
            None => return,
        },
    };
    pill(
        &ui.painter_at(rect),
        rect.center_top() + egui::vec2(0.0, 28.0),
        words.trim_end_matches('.'),
        19.0,
        theme::PANEL,
        theme::GOLD,
    );
}
