//! Getting from stop to stop: by a clicker, by the bar of buttons, or by the clock.

use bevy::{input::keyboard::Key, prelude::*};

use super::evening::{Evening, Exhibit, fire_again, park, way_back};
use crate::{
    ai::Player,
    app::{
        base::{
            awake::Awake,
            bindings::Action,
            frame::Frame,
            key_name::KeyName,
            keyboard::{KeysTaken, Stroke},
            markers::{ClubNight, Laid},
            messages::Toast,
            settings::Settings,
            states::{Dialog, Screen},
        },
        dialogs::add_stop,
        navigation::{GoTo, Luggage, WayBack},
        playback::{LONGEST_FRAME, Playback, Stay},
        screens::range::Gunnery,
        table::{Game, Inbox, Players},
    },
    content::programme::Show,
    rules::side::Side,
};

/// At normal speed, when a programme runs by itself.
const SECONDS_FOR_A_BATTLE: f32 = 50.0;
const SECONDS_FOR_A_PAGE: f32 = 14.0;
const SECONDS_FOR_A_RESULT: f32 = 6.0;

pub fn plugin(app: &mut App) {
    let has_begun = resource_exists::<Evening>;
    app.add_systems(Update, obey_the_clicker.in_set(Frame::Input))
        .add_systems(Update, keep_time.in_set(Frame::Input).run_if(has_begun.and_then(in_state(Screen::CLUB))));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bidding {
    Next,
    Back,
    JumpTo(usize),
    Pause,
    Step,
    Speed(u8),
    /// The table at this place, from the left.
    TakeOver(usize),
    WhatIf,
    Leave,
}

impl Command for Bidding {
    type Out = ();

    fn apply(self, world: &mut World) {
        let is_here = *world.resource::<State<Screen>>() == Screen::CLUB;
        let evening = world.resource::<Evening>();
        let Evening { at, shot, .. } = *evening;
        let stops = evening.programme.stops.len();
        let loops = evening.programme.runs_itself;
        match self {
            Bidding::Next if is_here && shot + 1 < evening.scene.stagings.len() => show_shot(world, shot + 1),
            Bidding::Back if is_here && shot > 0 => show_shot(world, shot - 1),
            Bidding::Next if is_here && evening.scene.campaign.is_some() && !loops => Bidding::TakeOver(0).apply(world),
            Bidding::Next if at + 1 == stops && !loops => {
                world.insert_resource(Toast::news("That was the last stop. Escape leaves.".into()))
            }
            Bidding::Next => Bidding::JumpTo((at + 1) % stops).apply(world),
            Bidding::Back if !is_here => world.trigger(GoTo::screen(Screen::CLUB).keeping_the_game()),
            Bidding::Back => Bidding::JumpTo(at.saturating_sub(1)).apply(world),
            Bidding::JumpTo(at) => {
                let mut evening = world.resource_mut::<Evening>();
                evening.turn_to(at.min(stops - 1));
                evening.is_paused = false;
                world.trigger(GoTo::screen(Screen::CLUB).keeping_the_game());
            }
            Bidding::Pause => {
                let is_paused = !evening.is_paused;
                world.resource_mut::<Evening>().is_paused = is_paused;
                each_table(world, |playback| _ = (playback.is_paused() != is_paused).then(|| playback.toggle_pause()));
            }
            Bidding::Step => {
                world.resource_mut::<Evening>().is_paused = true;
                each_table(world, Playback::step);
            }
            Bidding::Speed(speed) => each_table(world, |playback| playback.speed = speed.into()),
            Bidding::TakeOver(place) => take_over(world, place),
            Bidding::WhatIf => {
                let choices = evening.stop().choices.clone();
                let mut tables = world.query_filtered::<(&Exhibit, &Playback), With<Game>>();
                let Some((_, playback)) = tables.iter(world).min_by_key(|(place, _)| place.0) else { return };
                let going = GoTo::what_if(&playback.shown().known_setup().into(), &choices).returning(way_back());
                leave(world, going);
            }
            Bidding::Leave => {
                world.insert_resource(ClubNight(false));
                leave(world, GoTo::MENU);
            }
        }
    }
}

fn leave(world: &mut World, going: GoTo) {
    park(world);
    world.resource_mut::<Evening>().is_paused = false;
    world.trigger(going);
}

fn each_table(world: &mut World, mut work: impl FnMut(&mut Playback)) {
    world.query_filtered::<&mut Playback, With<Exhibit>>().iter_mut(world).for_each(|mut playback| work(&mut playback));
}

fn show_shot(world: &mut World, shot: usize) {
    world.resource_mut::<Evening>().shot = shot;
    fire_again(world);
}

/// Hands a table to a visitor, as it stands.
fn take_over(world: &mut World, place: usize) {
    if let Some(campaign) = world.resource::<Evening>().scene.campaign.clone() {
        return leave(world, GoTo::game(campaign).returning(way_back()));
    }
    let mut tables = world.query_filtered::<(Entity, &Exhibit), With<Laid>>();
    let Some((chosen, _)) = tables.iter(world).find(|(_, exhibit)| exhibit.0 == place) else { return };
    let mut table = world.entity_mut(chosen);
    let deciding = table.get::<Game>().and_then(|game| game.view().decision());
    if let Some(mut players) = table.get_mut::<Players>() {
        players.seats.sides[deciding.map_or(Side::Red, |decision| decision.side)] = Player::Human;
    }
    // The computer may have answered already, and be waiting for playback.
    table.get_mut::<Inbox>().into_iter().for_each(|mut inbox| inbox.0.clear());
    table.get_mut::<Playback>().into_iter().filter(|it| it.is_paused()).for_each(|mut it| it.toggle_pause());
    let screen = if table.contains::<Gunnery>() { Screen::RANGE } else { Screen::BATTLE };
    leave(world, GoTo::screen(screen).with(Luggage::Table(chosen)).returning(way_back()));
}

/// Page Down and Page Up work on any screen that leads back to the programme too, and over a dialog, which a clicker
/// could not close.
fn obey_the_clicker(
    mut strokes: MessageReader<Stroke>,
    evening: Option<Res<Evening>>,
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    way_back: Res<WayBack>,
    (settings, taken): (Res<Settings>, Res<KeysTaken>),
    mut commands: Commands,
) {
    let is_here = *screen == Screen::CLUB;
    let is_writing = *dialog == add_stop::DIALOG || *taken == KeysTaken::Wholly;
    let is_meant = !is_writing && (is_here || way_back.leads_to(Screen::CLUB));
    // Those that opened the screen, or closed a dialog, were not meant for the programme.
    let has_every_key = is_here && *dialog == Dialog::NONE && !dialog.is_changed() && !screen.is_changed();
    for stroke in strokes.read().filter(|stroke| stroke.is_plain_press()) {
        let Some(evening) = evening.as_ref().filter(|_| is_meant) else { continue };
        let action = Action::of(&KeyName::all_on(&stroke.key), stroke.modifiers, &settings);
        let bidding = match (&stroke.key.logical_key, action) {
            (Key::PageDown, _) => Bidding::Next,
            (Key::PageUp, _) => Bidding::Back,
            _ if !has_every_key => continue,
            (Key::ArrowRight | Key::ArrowDown, _) => Bidding::Next,
            (Key::ArrowLeft | Key::ArrowUp, _) => Bidding::Back,
            (Key::Home, _) => Bidding::JumpTo(0),
            (Key::End, _) => Bidding::JumpTo(usize::MAX),
            (Key::Escape, _) => Bidding::Leave,
            // A clicker's third button sends one of these, to blank a slide.
            (Key::Character(letter), _) if ["b", "B", "."].contains(&letter.as_str()) => Bidding::Pause,
            (_, Some(Action::Pause)) => Bidding::Pause,
            (_, Some(Action::Step)) => Bidding::Step,
            (_, Some(action)) if action.speed().is_some() => Bidding::Speed(action.speed().unwrap_or(1.0) as u8),
            (_, Some(Action::End)) => Bidding::TakeOver(0),
            (Key::Character(_), action) if evening.programme.runs_itself && action != Some(Action::Mute) => {
                Bidding::TakeOver(0)
            }
            _ => continue,
        };
        commands.queue(bidding);
    }
}

fn keep_time(
    mut tables: Query<(&mut Playback, Has<Gunnery>, Has<Laid>), With<Exhibit>>,
    mut evening: ResMut<Evening>,
    dialog: Res<State<Dialog>>,
    time: Res<Time>,
    mut awake: ResMut<Awake>,
    mut commands: Commands,
) {
    for (mut playback, ..) in tables.iter_mut().filter(|&(_, is_a_range, _)| is_a_range) {
        playback.bypass_change_detection().result_stays = Stay::UNTIL_ASKED;
    }
    if !evening.programme.runs_itself || evening.is_paused || *dialog != Dialog::NONE {
        return;
    }
    awake.keep();
    let is_being_made =
        tables.iter().any(|(playback, is_a_range, is_laid)| !is_laid || (is_a_range && playback.is_moving()))
            || evening.scene.experiment.as_ref().is_some_and(|experiment| experiment.is_running());
    let allowed = seconds_allowed(&evening);
    let speed = tables.iter().next().map_or(1.0, |(playback, ..)| playback.speed);
    evening.seconds += if is_being_made { 0.0 } else { time.delta_secs().min(LONGEST_FRAME) * speed };
    if !tables.is_empty() && tables.iter().all(|(playback, ..)| playback.shown().outcome.is_some()) {
        evening.seconds = evening.seconds.max(allowed - SECONDS_FOR_A_RESULT);
    }
    // A shot is seen to its end.
    if evening.seconds >= allowed
        && tables.iter().all(|(playback, ..)| playback.shot().is_none() || !playback.is_moving())
    {
        evening.seconds = 0.0;
        commands.queue(Bidding::Next);
    }
}

pub fn seconds_allowed(evening: &Evening) -> f32 {
    let usual = match evening.stop().show {
        Show::Battle { .. } | Show::Pair { .. } if evening.scene.campaign.is_none() => SECONDS_FOR_A_BATTLE,
        Show::Shot { .. } => SECONDS_FOR_A_RESULT,
        _ => SECONDS_FOR_A_PAGE,
    };
    evening.stop().seconds.map_or(usual, f32::from)
}
