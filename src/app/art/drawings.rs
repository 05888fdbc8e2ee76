//! The SVG files, loaded as assets from inside the program.

use std::{io, path::PathBuf};

use bevy::{
    asset::{
        AssetLoader, LoadContext,
        io::{Reader, embedded::EmbeddedAssetRegistry},
    },
    platform::collections::HashMap,
    prelude::*,
};
use bevy_asset_loader::prelude::*;

use super::Art;
use crate::{app::base::awake::Awake, content::ASSETS};

pub fn plugin(app: &mut App) {
    let registry = app.world().resource::<EmbeddedAssetRegistry>();
    for file in files() {
        registry.insert_asset(PathBuf::new(), file.path(), file.contents());
    }
    let loading = LoadingState::new(Loading::Begun)
        .continue_to_state(Loading::Done)
        .on_failure_continue_to_state(Loading::Broken)
        .load_collection::<ArtFolder>();
    app.init_state::<Loading>()
        .init_asset::<Drawing>()
        .register_asset_loader(DrawingLoader)
        .add_loading_state(loading)
        .add_systems(OnEnter(Loading::Done), open_studio)
        .add_systems(OnEnter(Loading::Broken), give_up)
        .add_systems(Update, (|mut awake: ResMut<Awake>| awake.keep()).run_if(in_state(Loading::Begun)));
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Loading {
    #[default]
    Begun,
    Done,
    Broken,
}

fn give_up(mut exit: MessageWriter<AppExit>) {
    crate::terminal::error("the art built into this program cannot be read; build or install it again");
    exit.write(AppExit::error());
}

fn files() -> impl Iterator<Item = &'static include_dir::File<'static>> {
    ASSETS.get_dir("art").into_iter().flat_map(|art| art.dirs()).flat_map(|folder| folder.files())
}

#[derive(AssetCollection, Resource)]
struct ArtFolder {
    #[asset(path = "embedded://art", collection(typed, mapped))]
    drawings: HashMap<String, Handle<Drawing>>,
}

/// An SVG file, taken apart so that it can be pasted into another.
#[derive(Asset, TypePath, Clone, Debug, Default)]
pub struct Drawing {
    pub view_box: Rect,
    pub inside: String,
}

impl Drawing {
    fn parse(text: &str) -> Option<Self> {
        let (tag, rest) = text.split_once("<svg")?.1.split_once('>')?;
        let numbers = tag.split_once("viewBox=\"")?.1.split_once('"')?.0.split_whitespace();
        let [x, y, width, height] = numbers.filter_map(|number| number.parse().ok()).collect::<Vec<f32>>()[..] else {
            return None;
        };
        Some(Self { view_box: Rect::new(x, y, x + width, y + height), inside: rest.rsplit_once("</svg>")?.0.into() })
    }
}

#[derive(TypePath)]
struct DrawingLoader;

impl AssetLoader for DrawingLoader {
    type Asset = Drawing;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), _: &mut LoadContext<'_>) -> io::Result<Drawing> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Drawing::parse(&String::from_utf8_lossy(&bytes)).ok_or_else(|| io::Error::other("not an SVG with a viewBox"))
    }

    fn extensions(&self) -> &[&str] {
        &["svg"]
    }
}

/// Every drawing, by its path under `assets/`.
pub struct Drawings(HashMap<String, Drawing>);

impl Drawings {
    /// `name` is like `scenery/church`. Only our own files name drawings, and a test opens them all.
    pub fn get(&self, name: &str) -> &Drawing {
        self.0.get(&format!("art/{name}.svg")).unwrap_or_else(|| panic!("there is no drawing called {name}"))
    }

    #[cfg(test)]
    pub fn embedded() -> Self {
        let parse = |file: &include_dir::File| Drawing::parse(file.contents_utf8().unwrap()).unwrap();
        Self(files().map(|file| (file.path().to_string_lossy().into_owned(), parse(file))).collect())
    }
}

fn open_studio(folder: Res<ArtFolder>, assets: Res<Assets<Drawing>>, mut commands: Commands) {
    let drawings =
        folder.drawings.iter().filter_map(|(path, handle)| Some((path.clone(), assets.get(handle)?.clone())));
    commands.insert_resource(Art::new(Drawings(drawings.collect())));
}
