//! What a desktop does to a window that a test's own display cannot: a monitor goes, or fingers pinch.

use bevy::{prelude::*, window::OnMonitor};
use bevy_egui::egui;

use crate::app::{
    base::third_party::monitors::outlive_the_monitor,
    scene::Lens,
    widgets::{lettering::in_reading_order, touch},
};

#[test]
fn the_window_outlives_its_monitor() {
    for is_mended in [false, true] {
        let mut world = World::new();
        if is_mended {
            world.add_observer(outlive_the_monitor);
        }
        let projector = world.spawn_empty().id();
        let window = world.spawn(Window::default()).insert(OnMonitor(projector)).id();
        world.flush();
        world.despawn(projector);
        assert_eq!(world.get_entity(window).is_ok(), is_mended);
    }
}

#[test]
fn a_pinch_zooms_the_table_under_the_pointer() {
    let table = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(400.0, 300.0));
    for (pointer, zoom) in [(egui::pos2(200.0, 150.0), 1.5), (egui::pos2(500.0, 150.0), 1.0)] {
        let mut lens = Lens::on(Rect::new(0.0, 0.0, 2000.0, 1500.0));
        lens.window = Rect::new(0.0, 0.0, 400.0, 300.0);
        let before = lens.scale().unwrap();
        let context = egui::Context::default();
        context.begin_pass(egui::RawInput {
            events: vec![egui::Event::PointerMoved(pointer), egui::Event::Zoom(1.5)],
            ..default()
        });
        touch::zoom(&context, table, &mut lens);
        assert!((lens.scale().unwrap() / before - zoom).abs() < 1e-5);
    }
}

#[test]
fn a_name_that_runs_from_right_to_left_keeps_its_order_in_a_sentence() {
    assert_eq!(in_reading_order("الفرقة الأولى lost 2 figures."), ["الأولى", " ", "الفرقة", " lost 2 figures."]);
    assert_eq!(
        in_reading_order("Guns fired on חטיבת גולני (6, 5)."),
        ["Guns fired on ", "גולני", " ", "חטיבת", " (6, 5)."]
    );
    assert_eq!(in_reading_order("Jäger lost 2 figures."), ["Jäger lost 2 figures."]);
}
