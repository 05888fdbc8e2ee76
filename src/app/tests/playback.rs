use super::*;
use crate::{
    app::{
        playback::Cued,
        sound::{Sound, sounds_of},
        table::{Piece, Strength},
    },
    lab::under_way,
    rules::{
        event::Event,
        gun::{Shot, ShotOutcome},
        ids::UnitId,
        position::{CANISTER_RANGE, Position},
        strength::Sp,
    },
};

/// A fresh gun's hit on a steady unit in the open, too far off for canister, so it costs just two figures.
/// Some are left, to test their nerve.
fn is_a_long_hit(shot: &Shot, position: &Position) -> bool {
    shot.outcome == ShotOutcome::Hit
        && shot.range > CANISTER_RANGE
        && !position.fires_wearily(shot.unit)
        && !position.unit(shot.target).is_in_disorder()
        && !position.in_cover(shot.target)
        && position.unit(shot.target).strength > Sp(2)
}

fn has_a_long_hit_early(seed: &u64) -> bool {
    let record = under_way(setup("malvern-hill", "commanders-pack"), *seed, 40).record;
    let mut position = record.opening();
    record.events().iter().any(|event| {
        position.apply(event);
        matches!(event, Event::Shot(shot) if is_a_long_hit(shot, &position))
    })
}

/// A table paused at the start of such a shot.
fn at_a_long_hit(app: &mut App) -> Entity {
    let seed = (1..100).find(has_a_long_hit_early).unwrap();
    let table = spawn(app, computer_game("malvern-hill", "commanders-pack", seed), 1.0);
    run_until(app, |app| {
        let mut playback = playback(app, table);
        let is_wanted = playback.shot().is_some_and(|scene| is_a_long_hit(&scene.shot, playback.shown()));
        if is_wanted {
            playback.toggle_pause()
        } else {
            playback.skip()
        }
        is_wanted
    });
    table
}

fn figures(app: &mut App, unit: UnitId) -> Sp {
    let mut pieces = app.world_mut().query::<(&Piece, &Strength)>();
    pieces.iter(app.world()).find(|(piece, _)| piece.0 == unit).map_or(Sp::NONE, |(_, strength)| strength.0)
}

#[test]
fn a_step_turns_one_card_and_no_figure_falls_before_the_last() {
    let mut app = app();
    let table = at_a_long_hit(&mut app);
    let shot = playback(&mut app, table).shot().unwrap().shot.clone();
    let before = figures(&mut app, shot.target);
    assert!(
        game(&app, table).battle().position().unit(shot.target).strength < before,
        "the rules are ahead of the table"
    );

    for card in 1..=shot.cards.len() {
        playback(&mut app, table).step();
        run_until(&mut app, |app| !playback(app, table).is_running());
        assert_eq!(playback(&mut app, table).shot().unwrap().turned, card);
        assert_eq!(figures(&mut app, shot.target), before);
    }
    playback(&mut app, table).skip();
    app.update();
    assert_eq!(figures(&mut app, shot.target), before - Sp(2));
}

#[test]
fn a_hit_is_announced_until_the_die_of_a_test_takes_its_place() {
    let mut app = app();
    let table = at_a_long_hit(&mut app);
    playback(&mut app, table).toggle_pause();
    let mut seen = Vec::new();
    run_until(&mut app, |app| {
        let playback = playback(app, table);
        let is_testing = matches!(playback.current_event(), Some((Event::Test { .. }, _)));
        seen.push((playback.announces_shot(), is_testing));
        playback.shot().is_none()
    });
    seen.dedup();
    assert_eq!(seen, [(false, false), (true, false), (false, true), (false, false)]);
}

#[test]
fn a_paused_table_stands_still() {
    let mut app = app();
    let table = at_a_long_hit(&mut app);
    let moment = |app: &mut App| {
        let step = playback(app, table).current().map(|(step, progress)| (step.clone(), progress));
        (step, game(app, table).events().len())
    };
    let before = moment(&mut app);
    (0..300).for_each(|_| app.update());
    assert_eq!(moment(&mut app), before);
}

#[test]
fn twice_the_speed_takes_half_the_frames() {
    let frames_at = |speed| {
        let mut app = app();
        let table = at_a_long_hit(&mut app);
        playback(&mut app, table).speed = speed;
        playback(&mut app, table).toggle_pause();
        let mut frames = 0_i32;
        run_until(&mut app, |app| {
            frames += 1;
            playback(app, table).shot().is_none()
        });
        frames
    };
    let normal = frames_at(1.0);
    let double = frames_at(2.0);
    assert!(normal > 200 && (normal - 2 * double).abs() <= 2, "{normal} and {double}");
}

#[test]
fn a_table_rebuilt_from_a_record_shows_what_playing_it_showed() {
    let mut app = app();
    let table = spawn(&mut app, computer_game("even-match", "commanders-pack", 5), INSTANT);
    run_until(&mut app, |app| is_over(app, table));
    let save = Save { players: Seats::new(Player::Regular, Player::Regular), record: game(&app, table).clone() };
    let mut other = self::app();
    let reopened = spawn(&mut other, save, INSTANT);
    let rebuilt = playback(&mut other, reopened);
    let shots = game(&app, table).events().iter().filter(|event| matches!(event, Event::Shot(_))).count();
    let played = playback(&mut app, table);
    assert_eq!((rebuilt.shown(), rebuilt.log()), (played.shown(), played.log()));
    assert!(shots > 0 && rebuilt.log().len() > shots);
}

#[test]
fn by_hand_each_card_waits_for_its_click_and_no_quick_click_is_lost() {
    let mut app = app();
    let table = at_a_long_hit(&mut app);
    playback(&mut app, table).by_hand = true;
    playback(&mut app, table).toggle_pause();
    let mut turned = 0;
    for clicks in [0, 1, 2] {
        (0..clicks).for_each(|_| assert!(playback(&mut app, table).turn_by_hand()));
        (0..300).for_each(|_| app.update());
        turned += clicks;
        let playback = playback(&mut app, table);
        assert_eq!((playback.shot().unwrap().turned, playback.awaits_hand()), (turned, true));
    }
}

#[test]
fn a_hit_is_heard_card_by_card_with_a_roll_before_the_last() {
    let mut app = app();
    let table = at_a_long_hit(&mut app);
    let cards = playback(&mut app, table).shot().unwrap().shot.cards.len();
    playback(&mut app, table).toggle_pause();
    let mut heard = Vec::new();
    app.world_mut().resource_mut::<Messages<Cued>>().clear();
    run_until(&mut app, |app| {
        let cues: Vec<Cued> = app.world_mut().resource_mut::<Messages<Cued>>().drain().collect();
        let playback = playback(app, table);
        heard.extend(cues.iter().flat_map(|cued| sounds_of(&cued.cue, &playback)).filter(|&&it| it != Sound::Shuffle));
        heard.last() == Some(&Sound::Impact)
    });
    let middle = vec![Sound::Card; cards - 2];
    assert_eq!(
        heard,
        [&[Sound::Card, Sound::Cannon], &middle[..], &[Sound::DrumRoll, Sound::Card, Sound::Impact]].concat()
    );
}
