//! What fingers come to.

use bevy::input::touch::TouchPhase::{self, Canceled, Ended, Moved, Started};
use bevy_egui::egui::{Event, pos2, vec2};

use crate::{app::base::fingers::Hand, rules::side::Side, words::Phrase};

/// What the button and the zoom do, for fingers that move along one line.
fn felt(hand: &mut Hand, touches: &[(u64, TouchPhase, f32)]) -> Vec<String> {
    let events = touches.iter().flat_map(|&(finger, phase, x)| hand.feel(finger, phase, pos2(x, 0.0)));
    let words = |event| match event {
        Event::PointerButton { pos, pressed, .. } => Some(format!("{} {}", if pressed { "down" } else { "up" }, pos.x)),
        Event::Zoom(factor) => Some(format!("zoom {factor}")),
        _ => None,
    };
    events.filter_map(words).collect()
}

#[test]
fn a_tap_clicks_where_it_landed_however_slow_the_frame_and_a_hold_does_not() {
    for (frames, seconds, is_tap) in [(0, 0.0, true), (2, 3.0, true), (20, 0.016, true), (40, 0.016, false)] {
        let mut hand = Hand::default();
        assert_eq!(felt(&mut hand, &[(1, Started, 50.0), (1, Moved, 58.0)]), [""; 0]);
        (0..frames).for_each(|_| hand.begin_frame(seconds));
        let clicks = if is_tap { vec!["down 50", "up 50"] } else { Vec::new() };
        assert_eq!(felt(&mut hand, &[(1, Ended, 58.0)]), clicks);
        assert_eq!(hand.fingers.held_at, (!is_tap).then_some(pos2(50.0, 0.0)));
    }
}

#[test]
fn a_drag_presses_where_it_began_and_is_given_up_for_a_second_finger_or_the_system() {
    let endings = [((1, Ended, 90.0), false), ((1, Canceled, 90.0), true), ((2, Started, 300.0), true)];
    for (ending, is_given_up) in endings {
        let mut hand = Hand::default();
        assert_eq!(felt(&mut hand, &[(1, Started, 50.0), (1, Moved, 90.0), ending]), ["down 50", "up 90"]);
        assert_eq!(hand.fingers.gave_up, is_given_up);
    }
}

#[test]
fn two_fingers_zoom_and_pan_and_neither_clicks_as_it_lifts() {
    let mut hand = Hand::default();
    let pinch = [(1, Started, 100.0), (2, Started, 200.0), (2, Moved, 300.0)];
    assert_eq!(felt(&mut hand, &pinch), ["zoom 2"]);
    assert_eq!(hand.fingers.pan, vec2(50.0, 0.0));
    assert_eq!(felt(&mut hand, &[(1, Ended, 100.0), (2, Moved, 400.0), (2, Ended, 400.0)]), [""; 0]);
    assert_eq!(felt(&mut hand, &[(3, Started, 10.0), (3, Ended, 10.0)]), ["down 10", "up 10"]);
}

#[test]
fn a_badge_stays_with_its_name_when_a_prompt_is_reworded() {
    let prompt = |verb: &str| Phrase::from(verb).then(Phrase::badged(Side::Red, "Guards"));
    assert_eq!(prompt("Click ").replacing("Click ", "Tap "), prompt("Tap "));
}
