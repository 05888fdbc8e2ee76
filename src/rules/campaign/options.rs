//! The options of the map, and which of them would have no effect.

use super::Theatre;
use crate::rules::{
    options::{OFF_BY_DEFAULT, OptionKind, OptionSpec, Options},
    sequence::PackTerms,
    setup::Ruleset,
    side::PerSide,
};

pub const MOVEMENT: OptionSpec = OptionSpec {
    key: "movement",
    name: "Move on the map by",
    help: "Cards: one pack, whose colours say who moves and whose ranks say how far. Initiative-packs: a pack \
           for each side, moving a square and then drawing, until an Ace or a Joker.",
    kind: OptionKind::Choice(&["cards", "initiative-packs"]),
    formerly: None,
};
pub const SEASON_CARDS: OptionSpec = OptionSpec {
    key: "season-cards",
    name: "The season's cards are for each",
    help: "Four cards in summer, two in winter and three otherwise: for each day as the rules are written, or \
           for each turn of two days as their author played.",
    kind: OptionKind::Choice(&["day", "turn"]),
    formerly: None,
};
pub const PEACE: OptionSpec = OptionSpec {
    key: "peace",
    name: "Peace at an advantage of",
    help: "As each turn ends, a side gains a point of advantage for each town that it has more than the enemy. At this \
           many he sues for peace. With 0 there is no advantage, and only the towns held on the last day count.",
    kind: OptionKind::Number { min: 0, max: 999, default: 0 },
    formerly: Some("0"),
};
pub const BATTLES: OptionSpec = OptionSpec {
    key: "battles",
    name: "Battles are",
    help: "Missions: rearguards, crossings and storms, with friends marching to the guns, and a town going to the victor. \
           Pitched: two formations alone, for points.",
    kind: OptionKind::Choice(&["missions", "pitched"]),
    formerly: Some("pitched"),
};
pub const HIDDEN_MOVEMENT: OptionSpec = OptionSpec {
    key: "hidden-movement",
    name: "Hidden movement",
    help: "A formation on the march becomes two markers, and only its own side knows which is the dummy.",
    kind: OFF_BY_DEFAULT,
    formerly: Some("no"),
};
pub const MAP_PACKS: OptionSpec = OptionSpec {
    key: "map-packs",
    name: "The map's initiative packs are",
    help: "Varied: by the article's army presets and variations, where those are set. Plain: whatever is set for battles.",
    kind: OptionKind::Choice(&["varied", "plain"]),
    formerly: Some("plain"),
};
pub const OPTIONS: [OptionSpec; 6] = [MOVEMENT, SEASON_CARDS, HIDDEN_MOVEMENT, BATTLES, PEACE, MAP_PACKS];

/// With those of the initiative packs.
pub fn all_options() -> impl Iterator<Item = &'static OptionSpec> {
    OPTIONS.iter().chain(PackTerms::options_of_movement())
}

impl Theatre {
    pub fn moves_by_initiative(&self) -> bool {
        self.options.is(&MOVEMENT, "initiative-packs")
    }

    pub fn has_missions(&self) -> bool {
        self.options.is(&BATTLES, "missions")
    }

    pub fn hides_movement(&self) -> bool {
        self.options.is_on(&HIDDEN_MOVEMENT)
    }

    /// The advantage that wins the war, if it is played for that.
    pub fn advantage_to_win(&self) -> Option<u16> {
        self.options.number(&PEACE).filter(|&points| points > 0).map(i16::unsigned_abs)
    }

    pub fn pack_terms(&self) -> PackTerms<'_> {
        static PLAIN: Options = Options::NONE;
        PackTerms(if self.options.is(&MAP_PACKS, "plain") { &PLAIN } else { &self.options })
    }

    /// Why one of the map's options would have no effect, if it would not.
    fn why_idle(&self, spec: &OptionSpec) -> Option<&'static str> {
        let is_of_the_packs = !OPTIONS.contains(spec);
        match self.moves_by_initiative() {
            false => (is_of_the_packs || *spec == MAP_PACKS).then_some("The map moves by cards"),
            true if *spec == SEASON_CARDS => Some("Initiative packs take no account of the season"),
            true => (is_of_the_packs && self.options.is(&MAP_PACKS, "plain")).then_some("The map's packs are plain"),
        }
    }

    pub fn heeds(&self, spec: &OptionSpec) -> bool {
        self.why_idle(spec).is_none()
    }

    /// A setting that the map does not heed may still have its effect in the battles.
    pub fn warnings(&self, battles: &Ruleset) -> Vec<String> {
        let serves_battles = |spec: &OptionSpec| {
            battles.sequence.all_options().any(|it| it.key == spec.key && battles.options.is_set(it))
        };
        let changed = all_options().filter(|spec| self.options.is_changed(spec) && !serves_battles(spec));
        let mut warnings: Vec<String> =
            changed.filter_map(|spec| Some(spec.has_no_effect(self.why_idle(spec)?))).collect();
        if self.moves_by_initiative() {
            warnings.extend(self.pack_terms().warnings(PerSide::from_fn(|side| self.formations_of(side).count())));
        }
        warnings
    }
}
