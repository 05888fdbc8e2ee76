//! Each table's camera: where on the screen it draws, and its pan and zoom.

use bevy::{
    camera::{ScalingMode, Viewport, visibility::RenderLayers},
    core_pipeline::tonemapping::Tonemapping,
    prelude::*,
};

use super::Layer;
use crate::app::{
    art::{ClosestScale, Picture, Shows, map},
    base::{frame::Frame, layout::BoardLayout, markers::Laid},
    playback::{MapPlayback, Playback},
};

/// Screen pixels to a unit of the board, at the closest.
const CLOSEST: f32 = 3.0;
/// The zoom that a shot is framed at, at the most. Sprites are drawn fine enough for it.
const CLOSEST_LEAN: f32 = 1.5;
/// Table left showing round a board that has been fitted.
const MARGIN: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_observer(set_up_table).add_systems(Update, (aim_cameras, note_closest_scale).in_set(Frame::Scene));
}

#[derive(Component, Clone, Debug, PartialEq)]
pub struct Lens {
    /// In the window's pixels. The screen that shows the table sets it.
    pub window: Rect,
    board: Rect,
    centre: Vec2,
    /// 1 fits the whole board.
    zoom: f32,
    /// The centre and zoom that it has leant in to, while it frames a shot.
    leaning: Option<(Vec2, f32)>,
}

impl Lens {
    pub fn on(board: Rect) -> Self {
        Self { window: Rect::default(), board, centre: board.center(), zoom: 1.0, leaning: None }
    }

    fn fitted_scale(&self) -> f32 {
        (self.window.size() / self.board.inflate(MARGIN).size()).min_element()
    }

    /// Pixels to a unit of the board, once the table has a place on the screen.
    pub fn scale(&self) -> Option<f32> {
        self.resting_scale().map(|scale| scale * self.aim().1 / self.zoom)
    }

    /// The same, as the player has set it. Art is drawn for this.
    pub fn resting_scale(&self) -> Option<f32> {
        (self.window.size().min_element() >= 1.0).then(|| self.fitted_scale() * self.zoom)
    }

    fn aim(&self) -> (Vec2, f32) {
        self.leaning.unwrap_or((self.centre, self.zoom))
    }

    /// The nearest centre that leaves no more than the margin showing beside the board.
    fn within_board(&self, centre: Vec2, zoom: f32) -> Vec2 {
        let seen = self.window.half_size() / (self.fitted_scale() * zoom);
        let slack = (self.board.inflate(MARGIN).half_size() - seen).max(Vec2::ZERO);
        centre.clamp(self.board.center() - slack, self.board.center() + slack)
    }

    /// Goes a fraction of the way to framing an area, or back to where the player left it.
    /// Whether it has further to go.
    pub fn lean_to(&mut self, area: Option<Rect>, fraction: f32) -> bool {
        let Some(scale) = self.resting_scale() else { return false };
        let (centre, zoom) = area.map_or((self.centre, self.zoom), |area| {
            let fitting = (self.window.size() / area.size()).min_element() / self.fitted_scale();
            let zoom = fitting.clamp(1.0, self.zoom.max(CLOSEST_LEAN));
            (self.within_board(area.center(), zoom), zoom)
        });
        let (from, from_zoom) = self.aim();
        let is_there = from.distance(centre) * scale < 0.7 && (from_zoom - zoom).abs() < 0.002;
        self.leaning = match is_there {
            true => area.map(|_| (centre, zoom)),
            false => Some((from.lerp(centre, fraction), from_zoom.lerp(zoom, fraction))),
        };
        !is_there
    }

    pub fn on_screen(&self, point: Vec2) -> Vec2 {
        self.window.center() + (point - self.aim().0) * self.scale().unwrap_or(1.0)
    }

    pub fn on_board(&self, pixel: Vec2) -> Vec2 {
        self.aim().0 + (pixel - self.window.center()) / self.scale().unwrap_or(1.0)
    }

    /// For a board that may have changed its size.
    pub fn reframe(&mut self, board: Rect) {
        if std::mem::replace(&mut self.board, board) != board {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        self.centre = self.board.center();
        self.zoom = 1.0;
    }

    /// Slides the board by some pixels, but never out of sight.
    pub fn pan(&mut self, pixels: Vec2) {
        let Some(scale) = self.resting_scale() else { return };
        self.centre = self.within_board(self.centre - pixels / scale, self.zoom);
    }

    /// Zooms, keeping what is under `pixel` where it is.
    pub fn zoom_at(&mut self, pixel: Vec2, factor: f32) {
        self.leaning = None;
        let point = self.on_board(pixel);
        self.zoom = (self.zoom * factor).clamp(1.0, (CLOSEST / self.fitted_scale()).max(1.5));
        self.pan(pixel - self.on_screen(point));
    }

    /// Slides towards any of `area` that is out of sight, by a fraction of the way.
    pub fn drift_to(&mut self, area: Rect, fraction: f32) {
        let near = self.on_screen(area.min);
        let far = self.on_screen(area.max);
        self.pan(((self.window.min - near).max(Vec2::ZERO) + (self.window.max - far).min(Vec2::ZERO)) * fraction);
    }
}

#[derive(Component)]
struct Tabletop;

fn set_up_table(
    added: On<Add, (Playback, MapPlayback)>,
    games: Query<AnyOf<(&Playback, &MapPlayback)>>,
    taken: Query<&RenderLayers, With<Lens>>,
    mut commands: Commands,
) {
    let board = match games.get(added.entity) {
        Ok((Some(playback), _)) => BoardLayout(playback.shown().board()).extent(),
        Ok((_, Some(playback))) => map::extent(&playback.shown().theatre.map),
        _ => return,
    };
    let number = (1..).find(|&number| !taken.iter().any(|layers| *layers == RenderLayers::layer(number))).unwrap_or(1);
    let layer = RenderLayers::layer(number);
    // Clearing would wipe the whole window, with any table beside this one.
    let clear_color = if number == 1 { Color::BLACK.into() } else { ClearColorConfig::None };
    let camera = Camera { order: number as isize, is_active: false, clear_color, ..default() };
    commands.entity(added.entity).insert((
        Lens::on(board),
        super::Marks::default(),
        Transform::default(),
        Visibility::default(),
        layer.clone(),
    ));
    // Smooth sprites need no multisampling, which would double the cost of a frame in software.
    commands.spawn((Camera2d, camera, Msaa::Off, Tonemapping::None, layer, ChildOf(added.entity)));
    commands.spawn((Tabletop, Shows(Picture::Tabletop), ChildOf(added.entity)));
}

fn aim_cameras(
    tables: Query<(&Lens, Has<Laid>)>,
    window: Single<&Window>,
    mut cameras: Query<(&ChildOf, &mut Camera, &mut Projection, &mut Transform)>,
    mut tabletops: Query<(&ChildOf, &mut Transform), (With<Tabletop>, Without<Camera>)>,
) {
    for (table, mut camera, mut projection, mut transform) in &mut cameras {
        let Ok((lens, is_laid)) = tables.get(table.parent()) else { continue };
        // The window may have shrunk since the view was placed.
        let pixels = lens.window.intersect(Rect::from_corners(Vec2::ZERO, window.physical_size().as_vec2()));
        camera.is_active = is_laid && pixels.size().min_element() >= 1.0;
        let Some(scale) = lens.scale().filter(|_| camera.is_active) else { continue };
        let physical_position = pixels.min.as_uvec2();
        let physical_size = pixels.size().as_uvec2();
        camera.viewport = Some(Viewport { physical_position, physical_size, ..default() });
        let centre = lens.on_board(pixels.center());
        let size = pixels.size() / scale;
        let scaling_mode = ScalingMode::Fixed { width: size.x, height: size.y };
        *projection = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() }.into();
        *transform = Transform::from_xyz(centre.x, -centre.y, 0.0);
        for (_, mut wood) in tabletops.iter_mut().filter(|(owner, _)| *owner == table) {
            *wood = Layer::Tabletop.at(centre).with_scale((size / 790.0).extend(1.0));
        }
    }
}

fn note_closest_scale(lenses: Query<&Lens>, mut closest: ResMut<ClosestScale>) {
    closest.0 = lenses.iter().filter_map(Lens::resting_scale).max_by(f32::total_cmp);
}
