//! The row of cards from muzzle to target, and the ball that travels over it.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::{math::vec2, prelude::*};

use super::{Layer, Trajectory, dealt::pick_up_cards, ease_out};
use crate::{
    app::{
        art::{Art, Picture, Shows},
        base::{frame::Frame, layout::BoardLayout},
        playback::{Playback, ShotPhase, ShotScene},
        table::{CardFace, Holds, Pile},
    },
    rules::gun::{Gun, Shot},
};

/// Along the row, and across it.
pub const CARD: Vec2 = vec2(92.0, 66.0);
/// The size of the card that decides a shot, and how far it then lies from any troops.
const DECIDING: (f32, f32) = (1.4, 102.0);
const TRAIL: u8 = 7;
/// A card in a unit's cell is smaller, and lies at its feet, so that both can be seen.
const AMONG_TROOPS: (f32, Vec2) = (0.76, vec2(0.0, 32.0));

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (bring_out, lay_cards, lay_shadows, fly_ball).chain().in_set(Frame::Scene).after(pick_up_cards),
    )
    .add_systems(Update, foresee_cards.in_set(Frame::Scene).run_if(resource_exists::<Art>));
}

/// The shot whose ball and shadows a table has out.
#[derive(Component, PartialEq)]
struct ShotOnTable(Option<Shot>);

#[derive(Component, Clone, Copy)]
enum Prop {
    CardShadow(CardPlace),
    /// The ball itself is 0, and the rest are its trail.
    Ball(u8),
    BallShadow,
}

#[derive(Clone, Copy, PartialEq)]
enum CardPlace {
    InRow(usize),
    OnTarget,
}

fn foresee_cards(tables: Query<&Playback, Added<Playback>>, mut art: ResMut<Art>) {
    for playback in &tables {
        let kinds = playback.shown().setup.guns.guns().filter_map(Gun::deck).flat_map(|deck| deck.kinds());
        let faces = kinds.map(|card| Picture::of_gun_card(card, false, false));
        art.foresee(faces.chain([Picture::Card(None), Picture::Shade]));
    }
}

fn bring_out(
    tables: Query<(Entity, &Playback, Option<&ShotOnTable>), Changed<Playback>>,
    props: Query<(Entity, &ChildOf), With<Prop>>,
    mut art: Option<ResMut<Art>>,
    mut commands: Commands,
) {
    for (table, playback, out) in &tables {
        let wanted = ShotOnTable(playback.shot().map(|scene| scene.shot.clone()));
        if out == Some(&wanted) {
            continue;
        }
        for (prop, _) in props.iter().filter(|(_, owner)| owner.parent() == table) {
            commands.entity(prop).despawn();
        }
        if let Some(scene) = playback.shot() {
            let mut add = |prop: Prop, picture| {
                commands.spawn((prop, Shows(picture), Visibility::Hidden, ChildOf(table)));
            };
            let westward = Trajectory::new(scene, playback.shown().board()).heading().x < 0.0;
            let in_row = scene.cards_to_turn().enumerate().map(|(index, card)| (CardPlace::InRow(index), card));
            for (place, card) in in_row.chain(scene.target_tile.map(|card| (CardPlace::OnTarget, card))) {
                add(Prop::CardShadow(place), Picture::Card(None));
                art.iter_mut().for_each(|art| art.foresee([Picture::of_gun_card(card, false, westward)]));
            }
            add(Prop::Ball(0), Picture::Drawing("effects/ball"));
            (1..=TRAIL).for_each(|index| add(Prop::Ball(index), Picture::Drawing("effects/smoke-1")));
            add(Prop::BallShadow, Picture::Shade);
        }
        commands.entity(table).insert(wanted);
    }
}

/// Where a card lies, and how large. As the ball comes down, the one that decided it grows, and makes way for any troops.
fn resting_place(playback: &Playback, scene: &ShotScene, place: CardPlace) -> (Vec2, f32) {
    let position = playback.shown();
    let path = Trajectory::new(scene, position.board());
    let point = if let CardPlace::InRow(index) = place { path.card(index) } else { path.target() };
    let is_near = |cell| BoardLayout(position.board()).centre(cell).distance(point) < 42.0;
    let cell =
        BoardLayout(position.board()).cell_at(point).filter(|&cell| is_near(cell) && position.at(cell) != default());
    let (size, shift) = if cell.is_some() { AMONG_TROOPS } else { (1.0, Vec2::ZERO) };
    let decides = match place {
        CardPlace::InRow(index) => index == scene.deciding,
        CardPlace::OnTarget => scene.deciding_card() == scene.target_tile,
    };
    let landed = match playback.shot_phase() {
        Some((ShotPhase::Land, progress)) => ease_out(progress),
        _ => f32::from(scene.has_landed),
    };
    let grown = if decides && !scene.is_hurried { landed } else { 0.0 };
    let obstacle = cell.map_or(path.target(), |cell| BoardLayout(position.board()).centre(cell));
    let strayed = (point - obstacle).dot(path.aside());
    let way = if strayed < -24.0 { -1.0 } else { 1.0 };
    let is_in_the_way = point.distance(obstacle) < 76.0;
    let clear = if is_in_the_way { path.aside() * (way * DECIDING.1 - strayed) } else { Vec2::ZERO };
    (point + shift.lerp(clear, grown), size.lerp(DECIDING.0, grown) * path.card_size())
}

/// The middle of a card of the row as it lies, and its size.
pub fn card_place(playback: &Playback, scene: &ShotScene, index: usize) -> (Vec2, f32) {
    resting_place(playback, scene, CardPlace::InRow(index))
}

/// How a card of the shot lies at this moment.
struct Pose {
    transform: Transform,
    shadow: Transform,
    alpha: f32,
    is_face_up: bool,
    is_westward: bool,
}

impl Pose {
    fn of(playback: &Playback, place: CardPlace) -> Option<Self> {
        let scene = playback.shot()?;
        let position = playback.shown();
        let phase = playback.shot_phase();
        let path = Trajectory::new(scene, position.board());
        let during = |wanted: ShotPhase| phase.filter(|(phase, _)| *phase == wanted).map(|(_, progress)| progress);
        let (rest, size) = resting_place(playback, scene, place);
        let (start, dealt, turned, trembling, order) = match place {
            CardPlace::OnTarget => (rest, during(ShotPhase::Aim).unwrap_or(1.0), 1.0, 0.0, 0.0),
            CardPlace::InRow(index) => (
                index.checked_sub(1).map_or(path.from, |last| path.card(last)),
                during(ShotPhase::Deal(index)).unwrap_or(f32::from(index < scene.dealt)),
                during(ShotPhase::Turn(index)).unwrap_or(f32::from(index < scene.turned)),
                during(ShotPhase::Suspense(index)).map_or(0.0, |progress| (progress * PI).sin()),
                index as f32 + 1.0,
            ),
        };
        let lift = (turned * PI).sin() + 0.3 * trembling;
        let alpha = (dealt * 3.0).min(1.0) * (1.0 - during(ShotPhase::Gather).unwrap_or(0.0));
        // The card that has grown lies over its neighbours.
        let order = if size > 1.05 * path.card_size() { f32::from(scene.shot.range) + 2.0 } else { order };
        let size = size * (1.0 + 0.18 * lift);
        let shifted = |shift: Vec2, depth: f32| {
            let mut transform = Layer::Card
                .at(start.lerp(rest, ease_out(dealt)) + shift)
                .with_scale(Vec3::new(size * (turned * PI).cos().abs().max(0.02), size, 1.0))
                .with_rotation(Quat::from_rotation_z(FRAC_PI_2 - path.heading().to_angle()));
            transform.translation.z = Layer::Card.at(Vec2::ZERO).translation.z + 0.02 * order + depth;
            transform
        };
        Some(Self {
            transform: shifted(vec2(0.0, -10.0 * lift), 0.01),
            shadow: shifted(vec2(3.0, 4.0) * (1.0 + 2.0 * lift), 0.0),
            alpha,
            is_face_up: turned > 0.5,
            is_westward: path.heading().x < 0.0,
        })
    }

    fn visibility(&self) -> Visibility {
        if self.alpha > 0.0 { Visibility::Inherited } else { Visibility::Hidden }
    }
}

fn lay_cards(
    tables: Query<&Playback, Changed<Playback>>,
    piles: Query<(&ChildOf, &Pile, &Holds)>,
    faces: Query<(Entity, &CardFace)>,
    mut commands: Commands,
) {
    for (table, &pile, holds) in piles.iter().filter(|(_, pile, _)| matches!(pile, Pile::Row | Pile::OnTarget)) {
        let Ok(playback) = tables.get(table.parent()) else { continue };
        for (index, (entity, &face)) in faces.iter_many(holds.iter()).enumerate() {
            let is_target = pile == Pile::OnTarget;
            let place = if is_target { CardPlace::OnTarget } else { CardPlace::InRow(index) };
            let (CardFace::Gun(card), Some(pose)) = (face, Pose::of(playback, place)) else { continue };
            let front = Picture::of_gun_card(card, is_target, pose.is_westward);
            let mut card = commands.entity(entity);
            card.insert_if_neq(Shows(if pose.is_face_up { front } else { Picture::Card(None) }));
            card.insert((pose.transform, pose.visibility()));
            card.entry::<Sprite>().and_modify(move |mut sprite| sprite.color = Color::WHITE.with_alpha(pose.alpha));
        }
    }
}

fn lay_shadows(
    tables: Query<&Playback, Changed<Playback>>,
    mut props: Query<(&ChildOf, &Prop, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    for (table, &prop, mut sprite, mut transform, mut visibility) in &mut props {
        let (Prop::CardShadow(place), Ok(playback)) = (prop, tables.get(table.parent())) else { continue };
        let Some(pose) = Pose::of(playback, place) else { continue };
        sprite.color = Color::BLACK.with_alpha(0.45 * pose.alpha.powi(3));
        *transform = pose.shadow;
        *visibility = pose.visibility();
    }
}

fn fly_ball(
    tables: Query<&Playback, Changed<Playback>>,
    mut props: Query<(&ChildOf, &Prop, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    for (table, &prop, mut sprite, mut transform, mut visibility) in &mut props {
        let (Ok(playback), Prop::Ball(_) | Prop::BallShadow) = (tables.get(table.parent()), prop) else { continue };
        let back = if let Prop::Ball(index) = prop { f32::from(index) } else { 0.0 };
        let ball = playback.shot().zip(playback.shot_phase()).and_then(|(scene, (phase, progress))| {
            let (ground, height) =
                Trajectory::new(scene, playback.shown().board()).ball(phase, progress, back * 0.1)?;
            Some((ground, height, if scene.is_cannon { 1.0 } else { 0.5 }))
        });
        *visibility = if ball.is_some() { Visibility::Inherited } else { Visibility::Hidden };
        let Some((ground, height, calibre)) = ball else { continue };
        let (layer, at, size) = match prop {
            Prop::Ball(0) => (Layer::Ball, ground - Vec2::Y * height, Vec2::splat(1.1 + height / 400.0)),
            Prop::Ball(_) => (Layer::Smoke, ground - Vec2::Y * height, Vec2::splat(0.13 + 0.014 * back)),
            _ => (Layer::Smoke, ground, vec2(0.26, 0.13) * (1.0 + height / 200.0)),
        };
        sprite.color =
            Color::WHITE.with_alpha(if back > 0.0 { 0.6 * (1.0 - back / f32::from(TRAIL + 1)) } else { 1.0 });
        *transform = layer.at(at).with_scale((size * calibre).extend(1.0));
    }
}
