//! The browser plays each sound by itself, so a slow frame does not break it up.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    #[wasm_bindgen(js_name = mayPlay)]
    fn may_play() -> bool;
    #[wasm_bindgen(js_name = addClip)]
    fn add_clip(samples: Vec<f32>, rate: u32) -> u32;
    fn play(clip: u32, volume: f32) -> u32;
    #[wasm_bindgen(js_name = isPlaying)]
    fn is_playing(voice: u32) -> bool;
    fn stop(voice: u32);
}

#[derive(Default)]
pub struct Speaker {
    is_allowed: bool,
}

/// A sound that is ready to play.
pub struct Clip(u32);

impl Clip {
    pub fn new(samples: Vec<f32>, rate: u32) -> Self {
        Self(add_clip(samples, rate))
    }
}

/// A sound goes on for as long as this is kept.
pub struct Playing(u32);

impl Playing {
    pub fn is_over(&self) -> bool {
        !is_playing(self.0)
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        stop(self.0);
    }
}

impl Speaker {
    pub fn is_there(&self) -> bool {
        self.is_allowed
    }

    pub fn play(&self, clip: &Clip, volume: f32) -> Option<Playing> {
        self.is_allowed.then(|| Playing(play(clip.0, volume)))
    }

    /// A page may make no sound until it has been clicked.
    pub fn attend(&mut self, _player_is_back: bool) {
        self.is_allowed = may_play();
    }
}
