//! The game in a web page: its address, and what the player does outside the canvas.

mod keyboard;

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    art::Art,
    base::{
        awake::{Awake, Waking},
        catalogue::Catalogue,
        frame::Frame,
        markers::ClubNight,
        messages::Toast,
        settings,
        states::Screen,
    },
    dialogs::files,
    navigation::{GoTo, Luggage},
    table::Autosaved,
};
use crate::{
    content::{
        Document, Problems,
        link::Link,
        programme::Programme,
        read_document,
        shelf::{Kind, Shelf},
    },
    launch::fresh_seed,
    platform::{News, Page},
};

const NO_STORAGE: &str = "This browser does not let Drumhead keep anything, so games and files last only until the \
                          page is closed. You can still download them.";

pub fn plugin(page: &'static dyn Page) -> impl Fn(&mut App) + use<> {
    move |app| {
        if !page.has_storage() {
            app.insert_resource(Toast::trouble(NO_STORAGE.into()));
        }
        let hear = move |world: &mut World| hear_news(world, page);
        // A link has done its work once there is a game to go on with, or the player has gone elsewhere.
        let is_spent = |screen: Res<State<Screen>>, mut saves: MessageReader<Autosaved>, mut screens: Local<u8>| {
            *screens = screens.saturating_add((screen.is_changed() && *screen != Screen::default()).into());
            saves.read().count() > 0 || *screens > 1
        };
        let is_drawn = |screen: Res<State<Screen>>| *screen != Screen::default();
        app.add_plugins(keyboard::plugin(page))
            .add_systems(Update, hear.in_set(Frame::Input).run_if(resource_exists::<Art>))
            .add_systems(Last, (move || page.forget_query()).run_if(is_spent.and_then(run_once)))
            .add_systems(Last, (move || page.uncover()).in_set(Waking).run_if(is_drawn.and_then(run_once)));
    }
}

/// Where the page's address leads. A bad link leads to the menu, with a message.
pub fn follow_link(world: &mut World, page: &dyn Page) -> GoTo {
    let going = Link::read(&page.query()).and_then(|link| link.map_or(Ok(GoTo::MENU), |link| way_to(world, link)));
    going.unwrap_or_else(|cause| {
        page.forget_query();
        world.insert_resource(Toast::trouble(format!("This link cannot be followed: {cause}")));
        GoTo::MENU
    })
}

fn way_to(world: &mut World, link: Link) -> Result<GoTo, String> {
    Ok(match link {
        Link::Game(link) => GoTo::game(link.game(fresh_seed())?),
        Link::Range(gun) => {
            let listing = world.resource::<Catalogue>().find(Kind::Gun, &gun).cloned();
            GoTo::screen(Screen::RANGE).with(listing.map_or(Luggage::None, |it| Luggage::File(Box::new(it))))
        }
        Link::Tour => {
            world.insert_resource(ClubNight(true));
            GoTo::programme(Programme::tour())
        }
    })
}

fn hear_news(world: &mut World, page: &dyn Page) {
    let Some(news) = page.news() else { return };
    world.resource_mut::<Awake>().keep();
    match news {
        News::Opened(paths) => take_in(world, paths),
        News::Unreadable(cause) => world.insert_resource(Toast::trouble(cause)),
        News::Typed(text) => world.insert_resource(keyboard::Typed(text)),
        News::Copied => world.insert_resource(Toast::news("The link has been copied.".into())),
    }
}

/// Of files that are opened together, the last in this order is the one that names the rest.
fn precedence(document: &Document) -> u8 {
    match document {
        Document::Gun(_) => 0,
        Document::Ruleset(_) => 1,
        Document::Scenario(_) | Document::Campaign(_) => 2,
        Document::Save(_) | Document::CampaignSave(_) => 3,
        Document::Programme(_) => 4,
    }
}

/// Keeps each among the player's own, and goes to the chief of them. One that cannot be kept is still opened.
fn take_in(world: &mut World, paths: Vec<PathBuf>) {
    let mut troubles: Vec<Problems> = Vec::new();
    let mut sound = Vec::new();
    for path in &paths {
        match read_document(path) {
            Ok(document) => sound.push((precedence(&document), path.clone())),
            Err(_) if settings::is_named_like_settings(path) => files::open(world, path),
            Err(problems) => troubles.push(problems),
        }
    }
    for (_, path) in &mut sound {
        match Shelf::usual().and_then(|shelf| shelf.take_in(path)) {
            Ok(kept) => *path = kept,
            Err(problems) => {
                // The menus tell a file from what is built in by its root.
                *path = Path::new("/").join(&path);
                troubles.push(problems);
            }
        }
    }
    world.resource_mut::<Catalogue>().refresh();
    // The editor can open a file that has mistakes in it.
    let chief = sound.iter().max().map(|(_, path)| path);
    if let Some(path) = chief.or(paths.first().filter(|_| !troubles.is_empty())) {
        files::open(world, path);
    }
    if !troubles.is_empty() {
        let troubles = Problems(troubles.into_iter().flat_map(|it| it.0).collect());
        world.insert_resource(Toast::trouble(troubles.to_string()));
    }
}
