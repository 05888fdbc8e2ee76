//! The six kinds of mission.

use super::draft::{MissionDraft, Station, cells};
use crate::{
    content::quick::armies::Duty::{self, *},
    rules::{
        board::{Cell, Terrain},
        side::Side::{Black, Red},
    },
};

const FOOT: &[Duty] = &[Line, Line, Line, Light, Picked];
const ALL_ARMS: &[Duty] = &[Line, Line, Line, Light, Horse, Support, Picked];
const RAIDERS: &[Duty] = &[Horse, Line, Line, Light];

impl MissionDraft {
    /// Abreast of a cell, from the middle outwards.
    fn line_at(&self, centre: Cell) -> Station {
        let rows = [0, -1, 1, -2, 2].map(|offset| Cell::new(centre.column, centre.row + offset));
        Station::Near(rows.into_iter().filter(|&cell| self.country.grid.contains(cell)).collect())
    }

    /// Black's army in two parts, of which the first is so many hundredths.
    fn shares(&self, percent: usize) -> [usize; 2] {
        let first = self.terms.opposition * percent / 100;
        [first, self.terms.opposition - first]
    }

    pub(super) fn convoy(&mut self) {
        let [reds, blacks] = self.adjectives();
        let wagons = self.size.of([3, 3, 4]);
        let exit = self.country.milestone(100);
        self.title = format!("The Road to {}", self.place);
        self.briefing = format!(
            "{} is hungry, and the {reds} wagons have only one road to it. Some {blacks} troops lie up\n\
             along the way, more are coming across country, and others are on its trail.",
            self.place
        );
        self.keys += "otherwise = \"black\"\n";
        self.victory(Red, &format!("exit = {{ units = 2, of = \"Train\", at = [{exit}] }}"));
        self.victory(Black, &format!("destroy = {{ units = {}, of = \"Train\" }}", wagons - 1));

        self.train(wagons);
        let road_ahead = self.country.road[wagons..].to_vec();
        self.set_aside(&road_ahead);
        let escort = self.recruit(self.size.of([46, 66, 96]), &[Line, Horse, Light], ALL_ARMS);
        self.formation(Red, "Escort", &escort, self.line_at(self.country.road[wagons - 1]), &[]);

        let [lurking, coming] = self.shares(35);
        let ambush = self.recruit(lurking, &[Light], FOOT);
        let coverts = self.country.plant_coverts(ambush.len() + 3, [50, 92], &mut self.luck);
        self.formation(Black, "Ambush", &ambush, Station::Hidden(coverts), &["hold", "defend", "attack"]);
        let raiders = self.recruit(coming / 3, &[Horse], RAIDERS);
        let entries = self.country.flanks_of(self.country.milestone(65)).into();
        self.formation(Black, "Raiders", &raiders, Station::Arriving { round: 3, on: 3, entries }, &[]);
        let pursuers = self.recruit(coming - coming / 3, &[Line], RAIDERS);
        let entries = self.country.flanks_of(self.country.milestone(10)).into();
        let round = self.terms.rounds * 2 / 3;
        self.formation(Black, "Pursuers", &pursuers, Station::Arriving { round, on: 4, entries }, &[]);
    }

    pub(super) fn ambush(&mut self) {
        let [reds, blacks] = self.adjectives();
        let gap = self.country.eastern_gap();
        self.title = format!("Ambush at {}", self.place);
        self.briefing = format!(
            "The {reds} column must be through the close country beyond {} by dark. Its guides have\n\
             slipped away in the night, and any thicket may have {blacks} troops in it.",
            self.place
        );
        self.keys += "otherwise = \"black\"\n";
        self.country.keep(gap.clone());
        self.set_aside(&gap);

        let column = self.recruit(self.size.of([40, 52, 74]), &[Line, Line], FOOT);
        let marching = self.country.road[..2].iter().rev().copied().collect();
        self.formation(Red, "Column", &column, Station::Near(marching), &[]);
        let scouts = self.recruit(self.size.of([15, 21, 30]), &[Horse, Light], &[Light, Horse]);
        self.formation(Red, "Scouts", &scouts, self.line_at(self.country.road[3]), &[]);
        let through = column.len() / 2 + 1;
        self.victory(Red, &format!("exit = {{ units = {through}, of = \"Column\", at = {} }}", cells(&gap)));
        self.victory(Black, &format!("destroy = {{ units = {}, of = \"Column\" }}", column.len() + 1 - through));

        let [near, far] = self.shares(50);
        let bands = [
            ("Near Ambush", near, [48, 70], &["hold", "attack"]),
            ("Far Ambush", far, [76, 92], &["defend", "attack"]),
        ];
        for (name, tenths, stretch, orders) in bands {
            let band = self.recruit(tenths, &[], FOOT);
            let coverts = self.country.plant_coverts(band.len() + 2, stretch, &mut self.luck);
            self.formation(Black, name, &band, Station::Hidden(coverts), orders);
        }
    }

    pub(super) fn rearguard(&mut self) {
        let [reds, blacks] = self.adjectives();
        let gap = self.country.eastern_gap();
        self.title = format!("The Retreat from {}", self.place);
        self.briefing = format!(
            "The {blacks} army is beaten, and strung out on the road from {}. If the {reds} pursuit\n\
             gets past its rearguard before dark, there will be no army left.",
            self.place
        );
        self.keys += "otherwise = \"black\"\n";
        self.country.keep(gap.clone());
        self.set_aside(&gap);
        self.victory(Red, &format!("exit = {{ units = {}, at = {} }}", self.size.of([3, 4, 6]), cells(&gap)));

        let van = self.recruit(self.size.of([25, 34, 50]), &[Horse, Light], RAIDERS);
        self.formation(Red, "Advance Guard", &van, self.line_at(self.country.road[2]), &[]);
        let main = self.recruit(self.size.of([40, 58, 84]), &[Line, Line, Support], FOOT);
        self.formation(Red, "Main Body", &main, self.line_at(self.country.road[0]), &[]);

        let [screen, stand] = self.shares(40);
        let coverts = self.country.plant_coverts(self.size.of([3, 4, 5]), [72, 90], &mut self.luck);
        let rearguard = self.recruit(stand, &[Line, Support], FOOT);
        self.formation(Black, "Rearguard", &rearguard, Station::Near(coverts), &[]);
        let skirmishers = self.recruit(screen, &[Light, Horse], RAIDERS);
        self.formation(
            Black,
            "Screen",
            &skirmishers,
            self.line_at(self.country.milestone(55)),
            &["delay", "delay", "defend"],
        );
    }

    pub(super) fn relief(&mut self) {
        let [reds, blacks] = self.adjectives();
        let fort = self.country.build(self.country.milestone(55), Terrain::Works);
        self.title = format!("The Relief of {}", self.place);
        self.briefing = format!(
            "A small {reds} garrison holds the fort at {}, and the {blacks} army means to storm it\n\
             today. A column is marching to its relief, but nobody knows by which road, or how soon.",
            self.place
        );
        self.objective("the fort", &fort, None);
        self.victory(Red, "hold = [\"the fort\"]");
        self.victory(Black, "hold = [\"the fort\"]");

        let garrison = self.size.of::<&[Duty]>([&[Light, Light], &[Line, Light], &[Line, Light, Support]]);
        self.formation(Red, "Garrison", garrison, Station::Near(fort), &["defend"]);
        let relief = self.recruit(self.size.of([34, 50, 76]), &[Line, Horse], ALL_ARMS);
        let mut entries = self.country.flanks_of(self.country.milestone(15)).to_vec();
        entries.push(self.country.milestone(0));
        self.formation(Red, "Relief", &relief, Station::Arriving { round: 3, on: 3, entries }, &[]);

        let [first, second] = self.shares(55);
        let stormers = self.recruit(first, &[Picked], FOOT);
        self.formation(Black, "Stormers", &stormers, self.line_at(self.country.milestone(88)), &[]);
        let supports = self.recruit(second, &[Support], ALL_ARMS);
        self.formation(Black, "Supports", &supports, self.line_at(self.country.milestone(100)), &[]);
    }

    pub(super) fn crossing(&mut self) {
        let [reds, blacks] = self.adjectives();
        let bridge = self.country.road.len() / 3;
        self.country.lay_river(self.country.road[bridge], &mut self.luck);
        let village = self.country.build(self.country.road[bridge + 3], Terrain::Village);
        self.title = format!("The Crossing at {}", self.place);
        self.briefing = format!(
            "The {reds} army needs a foothold over the river, and has a bridge and two fords to choose\n\
             from. The {blacks} pickets cannot watch them all, and their reserve is some way off."
        );
        self.keys += "otherwise = \"black\"\n";
        self.objective("the bridgehead", &village, Some(Black));
        self.victory(Red, "hold = [\"the bridgehead\"]");
        self.deploys(Red, Cell::new(0, 0), Cell::new(2, self.country.grid.rows as i8 - 1));

        let first = self.recruit(self.size.of([36, 48, 70]), &[Picked, Line, Support], FOOT);
        self.formation(Red, "First Wave", &first, self.line_at(self.country.road[2]), &[]);
        let second = self.recruit(self.size.of([26, 40, 60]), &[Line, Horse], ALL_ARMS);
        self.formation(Red, "Second Wave", &second, self.line_at(self.country.road[0]), &[]);

        let [watching, coming] = self.shares(60);
        let guard = self.recruit(watching / 2, &[Line, Support], FOOT);
        self.formation(Black, "Bridge Guard", &guard, Station::Near(village), &["defend"]);
        let pickets = self.recruit(watching - watching / 2, &[Light], FOOT);
        let coverts = self.country.plant_coverts(pickets.len() + 2, [58, 80], &mut self.luck);
        self.formation(Black, "Pickets", &pickets, Station::Hidden(coverts), &["defend", "attack"]);
        let reserve = self.recruit(coming, &[Line], ALL_ARMS);
        let entries = vec![self.country.milestone(100)];
        self.formation(Black, "Reserve", &reserve, Station::Arriving { round: 4, on: 4, entries }, &[]);
    }

    pub(super) fn meeting(&mut self) {
        let [reds, blacks] = self.adjectives();
        let village = self.country.build_midway(Terrain::Village);
        self.title = format!("The Race for {}", self.place);
        self.briefing = format!(
            "The {reds} and {blacks} advance guards each expect to sleep in {} tonight. Both have\n\
             sent back for their main bodies, which will come by whatever track they find.",
            self.place
        );
        self.objective("the village", &village, None);
        for (side, tenths, end, turning) in
            [(Red, self.size.of([60, 86, 126]), 0, 12), (Black, self.terms.opposition, 100, 92)]
        {
            self.victory(side, "hold = [\"the village\"]");
            let van = self.recruit(tenths * 2 / 5, &[Horse, Line, Light], FOOT);
            self.formation(side, "Advance Guard", &van, self.line_at(self.country.milestone(end)), &[]);
            let main = self.recruit(tenths - tenths * 2 / 5, &[Line, Support], ALL_ARMS);
            let mut entries = self.country.flanks_of(self.country.milestone(turning)).to_vec();
            entries.push(self.country.milestone(end));
            self.formation(side, "Main Body", &main, Station::Arriving { round: 2, on: 3, entries }, &[]);
        }
    }
}
