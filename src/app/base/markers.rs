//! What can be said of any table, and of the window as a whole.

use bevy::prelude::*;

/// An entity with a playback, a camera and pieces of its own.
#[derive(Component, Default)]
pub struct Table;

/// The table's art has been drawn, so it can be shown.
#[derive(Component)]
pub struct Laid;

/// Nothing happens on this table just now.
#[derive(Component)]
pub struct Held;

/// The table is only to be looked at, so it is always held.
#[derive(Component)]
pub struct Backdrop;

/// A person is at this table. He may turn a gun's cards, and its game is kept for him.
#[derive(Component)]
pub struct Attended;

/// Every table stands still for a picture.
#[derive(Resource)]
pub struct Posing;

/// Full screen, with large cards and captions.
#[derive(Resource, Clone, Copy)]
pub struct ClubNight(pub bool);
