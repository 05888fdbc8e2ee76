//! Which widget has the keyboard when keys come in one frame after another, as they do on a slow machine.

use bevy_egui::egui::{self, Event, Key, Ui};

use crate::app::{base::third_party::typing::keep_arrows_in_the_field, widgets::pickers::slider};

fn tap(key: Key) -> Vec<Event> {
    let modifiers = egui::Modifiers::NONE;
    [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }).into()
}

fn typed(text: &str) -> Vec<Event> {
    vec![Event::Text(text.into())]
}

/// Draws the widget with a button to its right, once at rest and once for each frame's events.
fn work(frames: &[Vec<Event>], mut widget: impl FnMut(&mut Ui)) {
    let context = egui::Context::default();
    for events in [&[Vec::new()], frames].concat() {
        let mut output = context.run_ui(egui::RawInput { events, ..Default::default() }, |ui| {
            ui.horizontal(|ui| {
                widget(ui);
                _ = ui.button("Save");
            });
            keep_arrows_in_the_field(ui.ctx());
        });
        output.textures_delta.clear();
    }
}

fn field_after(frames: &[Vec<Event>]) -> String {
    let mut text = String::from("Lin");
    work(frames, |ui| _ = ui.text_edit_singleline(&mut text));
    text
}

#[test]
fn an_arrow_does_not_lead_out_of_a_field_that_has_just_got_the_keyboard() {
    assert_eq!(field_after(&[tap(Key::Tab), tap(Key::ArrowRight), Vec::new(), typed("e")]), "Line");
}

#[test]
fn tab_leads_out_of_a_field() {
    assert_eq!(field_after(&[tap(Key::Tab), typed("e"), tap(Key::Tab), Vec::new(), typed("s")]), "Line");
}

#[test]
fn every_arrow_moves_a_slider_that_has_just_got_the_keyboard() {
    let mut value = 0;
    let frames = [Key::Tab, Key::ArrowRight, Key::ArrowRight, Key::ArrowRight].map(tap);
    work(&frames, |ui| _ = slider(ui, "event", &mut value, 10, 200.0));
    assert_eq!(value, 3);
}
