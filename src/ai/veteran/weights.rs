//! What each sign of a good plan counts for, in figures. `drumhead fit search` prints the two lists.

/// What is seen of a plan at once: what it adds to the lead for sure and as it is judged, and what `regular` makes of
/// its attack and of its ground.
pub type Looks = [f32; 4];
/// What is seen in one of its futures: the lead at the end, for sure and as it is judged, and what `regular` makes of
/// all the attacks and all the moves on the way, less the enemy's.
pub type Sequel = [f32; 4];

const AT_ONCE: Looks = [0.42, 0.54, 0.57, 0.40];
const WITH_FUTURES: (Looks, Sequel) = ([0.21, 0.13, 0.34, 0.22], [0.46, 0.71, 0.41, 0.13]);

pub fn promise(looks: Looks) -> f32 {
    weighed(looks, AT_ONCE)
}

/// Only the difference between two from one deal means anything.
pub fn result(looks: Looks, sequel: Sequel) -> f32 {
    weighed(looks, WITH_FUTURES.0) + weighed(sequel, WITH_FUTURES.1)
}

fn weighed(signs: [f32; 4], weights: [f32; 4]) -> f32 {
    signs.into_iter().zip(weights).map(|(sign, weight)| sign * weight).sum()
}
