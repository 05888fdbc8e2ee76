//! Our SVG art, rasterised in the background at the size that it is seen.

mod cards;
mod drawings;
mod figures;
pub mod fonts;
mod ground;
mod house_cards;
pub mod map;
mod markers;
mod picture;
mod raster;
mod svg;
mod tags;

use std::task::Poll;

use bevy::{platform::collections::HashMap, prelude::*, sprite::Anchor};
use bevy_egui::egui;

use drawings::Drawings;
pub use drawings::Loading;
pub use figures::Figure;
pub use markers::{BaseShape, CellMark, Colours};
pub use picture::Picture;
pub use raster::Painting;
use raster::Raster;
pub use tags::{Pennant, Tag, Tread};

use svg::Svg;

use super::base::{
    awake::Awake,
    frame::Frame,
    markers::{Laid, Table},
};
use crate::platform::Pending;

pub fn plugin(app: &mut App) {
    app.add_plugins(drawings::plugin).init_resource::<ClosestScale>().add_systems(
        Update,
        (forget_old_pictures, follow_zoom, dress_sprites, collect_rasters)
            .chain()
            .in_set(Frame::Art)
            .run_if(resource_exists::<Art>),
    );
}

/// The picture on a sprite, whose origin is the picture's own.
#[derive(Component, Clone, PartialEq, Eq)]
#[require(Sprite)]
pub struct Shows(pub Picture);

/// Pixels to a unit of the board, on whichever table is seen largest.
#[derive(Resource, Default)]
pub struct ClosestScale(pub Option<f32>);

/// Who asked for a raster.
enum Wanted {
    /// At this many screen pixels to a unit of the board.
    Table(Picture, f32),
    /// This many pixels high.
    Panel(Picture, u32),
}

struct Cutout {
    svg: Svg,
    image: Handle<Image>,
    /// The zoom that it was last ordered for.
    zoom: f32,
    last_wanted: Scene,
}

struct Texture {
    /// Once it is ready.
    handle: Option<egui::TextureHandle>,
    last_wanted: Scene,
}

/// Counts the times that tables have been laid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scene(u32);

#[derive(Resource)]
pub struct Art {
    drawings: Drawings,
    cutouts: HashMap<Picture, Cutout>,
    textures: HashMap<(Picture, u32), Texture>,
    /// Rasters for panels, until there is an egui context to give them to.
    arrivals: Vec<(Picture, u32, Raster)>,
    /// Pictures that will be needed soon, ordered once nothing else is waiting.
    foreseen: Vec<Picture>,
    zoom: f32,
    scene: Scene,
    in_hand: Vec<(Wanted, Pending<Painting>)>,
}

impl Art {
    fn new(drawings: Drawings) -> Self {
        Self {
            drawings,
            cutouts: default(),
            textures: default(),
            arrivals: Vec::new(),
            foreseen: Vec::new(),
            zoom: 0.0,
            scene: Scene(0),
            in_hand: Vec::new(),
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.in_hand.is_empty()
    }

    pub fn foresee(&mut self, pictures: impl IntoIterator<Item = Picture>) {
        self.foreseen.extend(pictures);
    }

    fn cutout(&mut self, picture: &Picture, images: &Assets<Image>) -> &Cutout {
        let drawings = &self.drawings;
        let zoom = self.zoom;
        let cutout = self.cutouts.entry(picture.clone()).or_insert_with(|| Cutout {
            svg: picture.compose(drawings),
            image: images.reserve_handle(),
            zoom: 0.0,
            last_wanted: self.scene,
        });
        cutout.last_wanted = self.scene;
        if std::mem::replace(&mut cutout.zoom, zoom) != zoom {
            let painting = Painting::for_table(&cutout.svg, zoom);
            self.in_hand.push((Wanted::Table(picture.clone(), zoom), Pending::start(painting)));
        }
        cutout
    }

    /// The picture's extent about its origin, in units of the board.
    pub fn bounds(&self, picture: &Picture) -> Rect {
        picture.compose(&self.drawings).extent()
    }

    /// The picture for a panel, `height` points high, once it is ready.
    pub fn texture(&mut self, context: &egui::Context, picture: &Picture, height: f32) -> Option<egui::TextureId> {
        for (picture, height, raster) in self.arrivals.drain(..) {
            let texture = context.load_texture("picture", raster.into_egui(), egui::TextureOptions::LINEAR);
            self.textures.insert((picture, height), Texture { handle: Some(texture), last_wanted: self.scene });
        }
        // In steps, so that dragging the window's edge does not order a raster for each pixel.
        let pixels = 2f32.powf(((height * context.pixels_per_point()).log2() * 3.0).ceil() / 3.0) as u32;
        let key = (picture.clone(), pixels);
        if !self.textures.contains_key(&key) {
            self.textures.insert(key.clone(), Texture { handle: None, last_wanted: self.scene });
            let painting = Painting::for_panel(&picture.compose(&self.drawings), pixels);
            self.in_hand.push((Wanted::Panel(picture.clone(), pixels), Pending::start(painting)));
        }
        let texture = self.textures.get_mut(&key)?;
        texture.last_wanted = self.scene;
        texture.handle.as_ref().map(egui::TextureHandle::id)
    }
}

/// Keeps only the last table's pictures, or an evening's tour would gather every army at every size.
fn forget_old_pictures(new_tables: Query<(), Added<Table>>, mut art: ResMut<Art>) {
    if !new_tables.is_empty() {
        let last = art.scene;
        art.cutouts.retain(|_, cutout| cutout.last_wanted >= last);
        art.textures.retain(|_, texture| texture.last_wanted >= last);
        art.scene.0 += 1;
    }
}

/// Rasters are made for zooms a half-octave apart, and remade when the view passes to another.
fn follow_zoom(closest: Res<ClosestScale>, mut art: ResMut<Art>, mut sprites: Query<&mut Shows>) {
    let Some(scale) = closest.0 else { return };
    let zoom = 2f32.powf((scale.log2() * 2.0 - 0.25).ceil() / 2.0).clamp(0.25, 4.0);
    if zoom != art.zoom && !art.is_busy() {
        art.zoom = zoom;
        sprites.iter_mut().for_each(|mut shows| shows.set_changed());
    }
}

fn dress_sprites(
    mut sprites: Query<(&Shows, &mut Sprite, &mut Anchor), Changed<Shows>>,
    mut art: ResMut<Art>,
    images: Res<Assets<Image>>,
) {
    for (shows, mut sprite, mut anchor) in &mut sprites {
        let cutout = art.cutout(&shows.0, &images);
        let extent = cutout.svg.extent();
        sprite.image = cutout.image.clone();
        sprite.custom_size = Some(extent.size());
        *anchor = Anchor(extent.center() / extent.size() * Vec2::new(-1.0, 1.0));
    }
}

fn collect_rasters(
    mut art: ResMut<Art>,
    mut images: ResMut<Assets<Image>>,
    mut awake: ResMut<Awake>,
    sprites: Query<&Shows>,
    waiting_tables: Query<(), (With<Table>, Without<Laid>)>,
) {
    if art.is_busy() {
        awake.keep();
    } else if art.zoom > 0.0 && waiting_tables.is_empty() {
        for picture in std::mem::take(&mut art.foreseen) {
            art.cutout(&picture, &images);
        }
    }
    for (wanted, mut painting) in std::mem::take(&mut art.in_hand) {
        let Poll::Ready(raster) = painting.poll() else {
            art.in_hand.push((wanted, painting));
            continue;
        };
        match (wanted, raster) {
            (Wanted::Table(picture, zoom), Some(raster)) => {
                if let Some(cutout) = art.cutouts.get(&picture).filter(|cutout| cutout.zoom == zoom) {
                    _ = images.insert(&cutout.image, raster.into_image());
                }
                // A ground or a map is of no use once its table has gone.
                if picture.is_large() {
                    art.cutouts.retain(|kept, _| !kept.is_large() || sprites.iter().any(|shows| shows.0 == *kept));
                }
            }
            (Wanted::Panel(picture, height), Some(raster)) => art.arrivals.push((picture, height, raster)),
            (_, None) => {}
        }
    }
}

/// The fraction of a small raster of the picture that is painted.
#[cfg(test)]
pub fn coverage(picture: &Picture) -> f32 {
    static DRAWINGS: std::sync::LazyLock<Drawings> = std::sync::LazyLock::new(Drawings::embedded);
    Painting::for_panel(&picture.compose(&DRAWINGS), 40).paint().map_or(0.0, |raster| raster.coverage())
}
