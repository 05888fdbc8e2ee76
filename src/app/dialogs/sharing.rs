//! Passing a game on from a browser, as a link.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    app::{base::messages::Toast, widgets::Button},
    content::link::Link,
    platform,
};

pub const COPY_A_LINK: &str = "Copy a link";

/// A desktop has no site to link to, so there it shows nothing.
pub fn link_button(ui: &mut Ui, button: Button, link: impl FnOnce() -> Option<Link>, commands: &mut Commands) {
    let Some(page) = platform::page() else { return };
    let is_pressed = button.tip("Whoever follows it starts with the same rules, cards and dice.").show(ui);
    match is_pressed.then(link) {
        Some(Some(link)) => page.copy_link(&link.to_string()),
        Some(None) => commands.insert_resource(Toast::trouble(
            "A link can name only battles, rulesets and guns that are built in. Download this, and send the file."
                .into(),
        )),
        None => {}
    }
}
