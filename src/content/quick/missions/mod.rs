//! Quick missions. Red always has the errand, and black's numbers are set by playing to make a match of it.

mod draft;
mod ground;
mod kinds;

use std::{collections::BTreeMap, sync::LazyLock};

use draft::MissionDraft;

use super::{BattleSize, Period, one_of};
use crate::{
    content::{ASSETS, Source, checker::Checker, normalise, problem::unknown},
    rules::dealer::Generator,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissionKind {
    Convoy,
    Ambush,
    Rearguard,
    Relief,
    Crossing,
    Meeting,
}

/// One kind, or whichever the seed gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissionChoice {
    Any,
    Only(MissionKind),
}

/// What is set by playing.
#[derive(Clone, Copy)]
struct Terms {
    /// Black's army, in tenths of a unit of the line.
    opposition: usize,
    rounds: u16,
}

impl MissionKind {
    pub const ALL: [MissionKind; 6] = {
        use MissionKind::*;
        [Convoy, Ambush, Rearguard, Relief, Crossing, Meeting]
    };

    pub fn id(self) -> &'static str {
        ["convoy", "ambush", "rearguard", "relief", "crossing", "meeting"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["convoy", "ambush", "rearguard", "relief", "river crossing", "meeting engagement"][self as usize]
    }

    fn terms(self, period: &Period, size: BattleSize) -> Terms {
        type Table = BTreeMap<String, BTreeMap<String, Vec<Vec<i64>>>>;
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            let text = ASSETS.get_file("missions.toml").and_then(|file| file.contents_utf8()).unwrap_or_default();
            let source = Source::new("missions.toml", text);
            Checker::open(&source).unwrap_or_else(|problems| panic!("built-in content is wrong:\n{problems}")).0
        });
        let terms = &TABLE[self.id()][&period.id][size as usize];
        Terms { opposition: terms[0] as usize, rounds: terms[1] as u16 }
    }
}

impl MissionChoice {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Any].into_iter().chain(MissionKind::ALL.map(Self::Only))
    }

    pub fn id(self) -> &'static str {
        if let Self::Only(kind) = self { kind.id() } else { "any" }
    }

    pub fn name(self) -> &'static str {
        if let Self::Only(kind) = self { kind.name() } else { "any" }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let found = Self::all().find(|choice| [choice.id(), choice.name()].map(normalise).contains(&normalise(name)));
        found.ok_or_else(|| unknown("mission", name, Self::all().map(Self::id)))
    }

    pub fn kind(self, seed: u64) -> MissionKind {
        match self {
            Self::Only(kind) => kind,
            Self::Any => *one_of(&MissionKind::ALL, &mut Generator::new(seed, 0)),
        }
    }
}

pub fn text(kind: MissionKind, period: &'static Period, size: BattleSize, seed: u64) -> String {
    let stream = u64::from(crc32fast::hash(format!("{} {}", period.id, kind.id()).as_bytes())) + size as u64;
    let mut draft = MissionDraft::new(kind, period, size, Generator::new(seed, stream));
    match kind {
        MissionKind::Convoy => draft.convoy(),
        MissionKind::Ambush => draft.ambush(),
        MissionKind::Rearguard => draft.rearguard(),
        MissionKind::Relief => draft.relief(),
        MissionKind::Crossing => draft.crossing(),
        MissionKind::Meeting => draft.meeting(),
    }
    format!(
        "# drumhead quick {} {} --mission {} --seed {seed}\n{}",
        period.id,
        size.name(),
        kind.id(),
        draft.into_text()
    )
}
