//! A shot's geometry on the board. Distances along it are in cards: card 0 lies at 1.

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::{
    app::{
        base::layout::BoardLayout,
        playback::{ShotPhase, ShotScene},
    },
    rules::{board::Board, gun::ShotOutcome, strength::Sp},
};

/// Half a cell, so that two deviations carry a shot into the next.
const CARD_WIDTH: f32 = 55.0;
const MUZZLE: f32 = 0.35;
const MUZZLE_HEIGHT: f32 = 20.0;
/// How far the ball has come towards a card when that is dealt, when it begins to turn, and once
/// it is face up. It hangs back so that it never gives the card away.
const DEALT: f32 = 0.16;
const TURNING: f32 = 0.3;
const FACE_UP: f32 = 0.42;

pub struct Trajectory<'a> {
    scene: &'a ShotScene,
    board: &'a Board,
    pub from: Vec2,
    stride: Vec2,
    /// The muzzle, and where each card would lie without any deviation.
    waypoints: Vec<Vec2>,
}

impl<'a> Trajectory<'a> {
    pub fn new(scene: &'a ShotScene, board: &'a Board) -> Self {
        let in_cell = |cell| BoardLayout(board).centre(cell) + Vec2::Y * 8.0;
        let from = in_cell(scene.from);
        let range = scene.shot.range;
        let stride = (in_cell(scene.to) - from) / f32::from(range);
        let waypoints = match scene.keeps_to_cells {
            true => [from].into_iter().chain(board.grid.cells_along(scene.from, scene.to).map(in_cell)).collect(),
            false => (0..=range).map(|cards| from + stride * f32::from(cards)).collect(),
        };
        Self { scene, board, from, stride, waypoints }
    }

    pub fn heading(&self) -> Vec2 {
        self.stride.normalize_or(Vec2::X)
    }

    /// On a slant across squares there are more cards than cell-lengths, so they are smaller.
    pub fn card_size(&self) -> f32 {
        if self.scene.keeps_to_cells { 0.96 } else { (self.stride.length() / 100.0).clamp(0.7, 1.04) }
    }

    /// At the board's edge, a row that steps aside comes to rest on the frame.
    fn point(&self, along: f32, offset: f32) -> Vec2 {
        let leg = (along.max(0.0) as usize).min(self.waypoints.len() - 2);
        let on_line = self.waypoints[leg].lerp(self.waypoints[leg + 1], along - leg as f32);
        let room = BoardLayout(self.board).extent().inflate(-26.0);
        (on_line + self.heading().perp() * CARD_WIDTH * offset).clamp(room.min, room.max)
    }

    /// One past the row is the card drawn against the gun.
    pub fn card(&self, index: usize) -> Vec2 {
        self.scene.row.get(index).map_or(self.from, |laid| self.place(index, laid.offset))
    }

    /// Where a card would lie, so many card-widths to the right.
    pub fn place(&self, index: usize, offset: i16) -> Vec2 {
        self.point(index as f32 + 1.0, offset.into())
    }

    /// Across the row, towards the foot of the table.
    pub fn aside(&self) -> Vec2 {
        let across = self.heading().perp();
        if across.y < 0.0 { -across } else { across }
    }

    pub fn target(&self) -> Vec2 {
        self.point(self.scene.shot.range.into(), 0.0)
    }

    /// All that a camera must show. It takes no account of cards that are not yet face up.
    pub fn bounds(&self) -> Rect {
        let cards = (0..self.scene.dealt).map(|index| self.card(index));
        let line = Rect::from_corners(self.from, self.target() + self.heading() * 50.0);
        cards.fold(line, |bounds, card| bounds.union_point(card)).inflate(120.0)
    }

    /// The cells that the ball enters.
    fn length(&self) -> f32 {
        if self.scene.row.is_empty() { self.scene.shot.range.into() } else { self.scene.row.len() as f32 }
    }

    /// The ground under the ball, which swings from each card's line to the next one's.
    fn track(&self, along: f32) -> Vec2 {
        let row = &self.scene.row;
        let offset = |index: f32| row.get(index.max(0.0) as usize).or(row.last()).map_or(0.0, |it| it.offset.into());
        let blend = EaseFunction::SmoothStep.sample_clamped(along.fract());
        self.point(along, offset(along - 1.0).lerp(offset(along), blend))
    }

    fn height(&self, along: f32) -> f32 {
        let range = f32::from(self.scene.shot.range);
        let row = &self.scene.row;
        let arc = MUZZLE_HEIGHT + (18.0 + 7.0 * range.min(8.0)) * (along / (range + 0.6) * PI).sin().max(0.0);
        let flown = row.iter().zip(1u8..).take(row.len().saturating_sub(1));
        let bounces = flown.filter(|(laid, _)| laid.card.grazes > Sp::NONE).map(|(_, at)| along - f32::from(at));
        // It dips only over the card itself, by when that is face up.
        let clearance = bounces.map(|past| if past < 0.0 { -past / (1.0 - FACE_UP) } else { past / FACE_UP });
        arc * EaseFunction::QuadraticOut.sample_clamped(clearance.fold(1.0, f32::min))
    }

    /// Where the shot ends.
    pub fn landing(&self) -> Vec2 {
        let scene = self.scene;
        let layout = BoardLayout(self.board);
        let last = self.track(self.length());
        let is_on_target = self.length() == f32::from(scene.shot.range);
        let point = match scene.shot.outcome {
            ShotOutcome::Burst => self.from + self.heading() * 16.0,
            ShotOutcome::Hit => layout.centre(scene.to),
            ShotOutcome::Miss => last + self.heading() * 105.0,
            ShotOutcome::Short if is_on_target && !scene.explodes() => last - self.heading() * 60.0,
            ShotOutcome::Short => last,
            ShotOutcome::Wide => scene.wide_cell.map_or(last, |cell| layout.centre(cell)),
        };
        let field = layout.field().inflate(-14.0);
        point.clamp(field.min, field.max)
    }

    /// How far the ball has got.
    fn ball_along(&self, phase: ShotPhase, progress: f32) -> Option<f32> {
        let end = self.length() - 1.0 + FACE_UP + 0.04;
        let (card, from, to) = match phase {
            ShotPhase::Fire => (0, MUZZLE, 1.0),
            _ if !self.scene.has_fired => return None,
            ShotPhase::Deal(card) => (card, 0.0, DEALT),
            ShotPhase::Suspense(card) => (card, DEALT, TURNING),
            ShotPhase::Turn(card) => (card, TURNING, FACE_UP),
            ShotPhase::Read(card) => (card, FACE_UP, 1.0),
            ShotPhase::Bounce(card) => (card, 1.0, 1.0),
            ShotPhase::Reach(card) => (card, if card == 0 { 1.0 } else { 0.0 }, 1.0),
            ShotPhase::Roll => (0, 1.0, end),
            ShotPhase::Land => (0, end, end),
            ShotPhase::Aim | ShotPhase::Impact | ShotPhase::Gather => return None,
        };
        Some((card as f32 + from.min(end - card as f32).lerp(to.min(end - card as f32), progress)).max(MUZZLE))
    }

    /// The ground under the ball and its height, `behind` cards back along its flight.
    pub fn ball(&self, phase: ShotPhase, progress: f32, behind: f32) -> Option<(Vec2, f32)> {
        let along = self.ball_along(phase, progress)?;
        if phase != ShotPhase::Land {
            return (along - behind >= MUZZLE).then(|| (self.track(along - behind), self.height(along - behind)));
        }
        let fallen = (progress - behind).max(0.0);
        let clears_heads = if self.scene.shot.outcome == ShotOutcome::Miss { 40.0 * (fallen * PI).sin() } else { 0.0 };
        let height = self.height(along) * (1.0 - fallen * fallen) + clears_heads;
        Some((self.track(along).lerp(self.landing(), fallen), height))
    }
}
