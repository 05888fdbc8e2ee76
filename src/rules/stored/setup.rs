//! All that is fixed before a battle's first card.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Stored, Unrestorable, mirror,
    mission::{StoredMission, StoredPosting, StoredZone},
};
use crate::rules::{
    board::{Board, Cell, Facing, Grid, Ground, Terrain, Tiling},
    cards::Card,
    gun::{Arsenal, Face},
    ids::{FormationId, UnitId},
    options::{Defaults, OptionValue, Options},
    setup::{
        Ability, Arm, Army, BattleRules, Drill, Formation, Landscape, Objective, Quality, Recipe, Ruleset, Scenario,
        SequenceId, Setup, UnitSpec, UnitType,
    },
    side::{PerSide, Side},
    special::Special,
    strength::Sp,
};

mirror! {
    pub struct StoredScenario for Scenario {
        id: String,
        title: String,
        subtitle: String,
        briefing: String,
        landscape: StoredLandscape,
        board: StoredBoard,
        armies: PerSide<StoredArmy>,
        formations: Vec<StoredFormation>,
        units: Vec<StoredUnitSpec>,
        objectives: Vec<StoredObjective>,
        rounds: u16,
        #[serde(default)]
        mission: StoredMission,
    }

    pub enum StoredLandscape for Landscape { Europe, America, Desert, Veldt, Steppe, Winter, }

    struct StoredGrid for Grid { tiling: StoredTiling, columns: u8, rows: u8, short_odd_rows: bool, }

    enum StoredTiling for Tiling { Hex, Square, }

    struct StoredGround for Ground { terrain: StoredTerrain, height: u8, }

    enum StoredTerrain for Terrain {
        Open, Field, Road, Wood, Village, Works, River, Bridge, Ford, Marsh, Impassable,
    }

    struct StoredArmy for Army { name: String, uniform: String, chief: UnitId, #[serde(default)] zone: Option<StoredZone>, }

    struct StoredFormation for Formation { name: String, side: Side, leader: UnitId, #[serde(default)] posting: StoredPosting, }

    pub struct StoredFormationId(u16) for FormationId;

    struct StoredObjective for Objective {
        name: String,
        cell: Cell,
        #[serde(default)]
        also: Vec<Cell>,
        points: u16,
        holder: Option<Side>,
    }

    struct StoredUnitSpec for UnitSpec {
        name: String,
        side: Side,
        kind: StoredUnitType,
        quality: StoredQuality,
        uniform: String,
        cell: Cell,
        facing: Facing,
        drill: Drill,
        formation: Option<StoredFormationId>,
        ability: Option<StoredAbility>,
    }

    pub struct StoredUnitType for UnitType {
        name: String,
        arm: StoredArm,
        strength: Sp,
        stride: u8,
        range: u8,
        roundshot: bool,
        gun: Option<String>,
        volleys: u8,
        factors: Vec<u8>,
        melee_bonus: i8,
        action_die: u8,
        impetuous: bool,
        ammunition: Option<u8>,
        drills: Vec<Drill>,
        look: String,
        #[serde(default)]
        is_harmless: bool,
        #[serde(default)]
        keeps_to_roads: bool,
        #[serde(default)]
        is_scout: bool,
    }

    enum StoredArm for Arm { Foot, Mounted, Gun, Leader, }

    pub enum StoredQuality for Quality { Poor, Average, Elite, }

    pub struct StoredAbility(u8) for Ability;

    pub struct StoredRules for BattleRules { ruleset: StoredRuleset, guns: Arsenal, specials: Vec<Special>, }

    struct StoredRuleset for Ruleset {
        id: String,
        name: String,
        summary: String,
        sequence: SequenceId,
        options: StoredOptions,
        recipe: Option<Arc<Recipe>>,
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredOptions {
    chosen: BTreeMap<String, OptionValue>,
    defaults: Option<Arc<Defaults>>,
}

impl Stored for StoredOptions {
    type Live = Options;

    fn of(Options { chosen, defaults }: &Options) -> Self {
        Self { chosen: chosen.clone(), defaults: defaults.clone() }
    }

    fn restore(self) -> Result<Options, Unrestorable> {
        Ok(Options { chosen: self.chosen, defaults: self.defaults })
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredBoard {
    grid: StoredGrid,
    /// Row by row, with every row at full length.
    ground: Vec<StoredGround>,
}

impl Stored for StoredBoard {
    type Live = Board;

    fn of(board: &Board) -> Self {
        Self { grid: Stored::of(&board.grid), ground: Stored::of(&board.ground) }
    }

    fn restore(self) -> Result<Board, Unrestorable> {
        let grid = self.grid.restore()?;
        let ground = self.ground.restore()?;
        if ground.len() != grid.area() {
            return Err(Unrestorable::WrongArea { found: ground.len(), wanted: grid.area() });
        }
        Ok(Board::new(grid, |cell| ground[grid.index(cell)]))
    }
}

#[derive(Serialize, Deserialize)]
pub struct StoredSetup {
    scenario: StoredScenario,
    rules: StoredRules,
    stacked: Vec<Card>,
    stacked_for_guns: Vec<Face>,
    deploys_first: Option<Side>,
}

impl Stored for StoredSetup {
    type Live = Setup;

    fn of(setup: &Setup) -> Self {
        Self {
            scenario: Stored::of(&setup.scenario),
            rules: Stored::of(&setup.rules()),
            stacked: setup.stacked.clone(),
            stacked_for_guns: setup.stacked_for_guns.clone(),
            deploys_first: setup.deploys_first,
        }
    }

    fn restore(self) -> Result<Setup, Unrestorable> {
        let scenario = self.scenario.restore()?;
        // After a change of rules, the length of the battle is not the one that they would give.
        let rounds = scenario.rounds;
        let mut setup = Setup::new(scenario, self.rules.restore()?);
        setup.scenario.rounds = rounds;
        setup.stack(self.stacked, self.stacked_for_guns);
        setup.deploys_first = self.deploys_first;
        Ok(setup)
    }
}
