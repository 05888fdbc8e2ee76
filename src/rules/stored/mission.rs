//! A scenario's mission. Format 1 has none.

use super::{Stored, mirror, setup::StoredFormationId};
use crate::rules::{
    board::Cell,
    setup::{Aim, Arrival, Directive, Guise, Mission, Posting, Quota, Victory, Zone},
    side::Side,
};

mirror! {
    pub struct StoredMission for Mission { victories: Vec<StoredVictory>, otherwise: Option<Side>, }

    struct StoredVictory for Victory { side: Side, aim: StoredAim, }

    enum StoredAim for Aim {
        Hold(objectives: Vec<usize>),
        Exit { quota: StoredQuota, cells: Vec<Cell> },
        Destroy(quota: StoredQuota),
    }

    struct StoredQuota for Quota { units: u16, of: Option<StoredFormationId>, }

    pub struct StoredPosting for Posting {
        guise: StoredGuise,
        directives: Vec<Directive>,
        arrival: Option<StoredArrival>,
        places: Vec<Cell>,
    }

    enum StoredGuise for Guise { Open, Hidden(markers: StoredFormationId), Markers, }

    struct StoredArrival for Arrival { round: u16, on: Option<u8>, entries: Vec<Cell>, brings_leader: bool, }

    pub struct StoredZone for Zone { from: Cell, to: Cell, }
}

impl Default for StoredMission {
    fn default() -> Self {
        Self::of(&Mission::default())
    }
}

impl Default for StoredPosting {
    fn default() -> Self {
        Self::of(&Posting::default())
    }
}
