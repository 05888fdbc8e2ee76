//! A quick mission as it is put together, and its text.

use super::{MissionKind, Terms, ground::Country};
use crate::{
    content::{
        map,
        quick::{
            BattleSize, Period,
            armies::{Duty, Power, ordinal},
            one_of,
        },
    },
    rules::{
        board::Cell,
        dealer::Generator,
        side::{PerSide, Side},
    },
};

/// A side's part of the file.
struct Host {
    power: &'static Power,
    leaders: Vec<String>,
    keys: String,
    formations: String,
    raised: [usize; 5],
}

pub struct MissionDraft {
    kind: MissionKind,
    period: &'static Period,
    pub size: BattleSize,
    pub terms: Terms,
    pub luck: Generator,
    pub country: Country,
    pub place: String,
    pub title: String,
    pub briefing: String,
    /// The keys above the first heading, and then the victory lines.
    pub keys: String,
    victories: String,
    hosts: PerSide<Host>,
    taken: Vec<Cell>,
}

/// Where a formation's units begin.
pub enum Station {
    /// In these cells, or the nearest that are free.
    Near(Vec<Cell>),
    /// Dealt by lot among these cells, as markers.
    Hidden(Vec<Cell>),
    Arriving {
        round: u16,
        on: u8,
        entries: Vec<Cell>,
    },
}

pub fn cells(list: &[Cell]) -> String {
    format!("[{}]", list.iter().map(Cell::to_string).collect::<Vec<_>>().join(", "))
}

fn price(duty: Duty) -> usize {
    match duty {
        Duty::Light => 6,
        Duty::Horse | Duty::Support => 9,
        Duty::Line => 10,
        Duty::Picked => 12,
    }
}

impl MissionDraft {
    pub fn new(kind: MissionKind, period: &'static Period, size: BattleSize, mut luck: Generator) -> Self {
        let powers = [&period.red, &period.black].map(|powers| one_of(powers, &mut luck));
        let host =
            |power| Host { power, leaders: Vec::new(), keys: String::new(), formations: String::new(), raised: [0; 5] };
        Self {
            period,
            size,
            kind,
            terms: kind.terms(period, size),
            country: Country::new(size, matches!(kind, MissionKind::Convoy | MissionKind::Ambush), &mut luck),
            place: period.places.iter().map(|parts| one_of(parts, &mut luck).as_str()).collect(),
            luck,
            title: String::new(),
            briefing: String::new(),
            keys: String::new(),
            victories: String::new(),
            hosts: PerSide(powers.map(host)),
            taken: Vec::new(),
        }
    }

    /// "French" and "Austrian".
    pub fn adjectives(&self) -> [&'static str; 2] {
        self.hosts.0.each_ref().map(|host| &*host.power.adjective)
    }

    pub fn victory(&mut self, side: Side, line: &str) {
        self.victories += &format!("[[victory]]\nside = \"{}\"\n{line}\n\n", side.colour());
    }

    pub fn objective(&mut self, name: &str, ground: &[Cell], holder: Option<Side>) {
        let held = holder.map(|side| format!(", held-by = \"{}\"", side.colour())).unwrap_or_default();
        let [at, also] = [ground[0].to_string(), cells(&ground[1..])];
        self.keys += &format!("objectives = [{{ name = \"{name}\", at = {at}, also = {also}, points = 10{held} }}]\n");
    }

    pub fn deploys(&mut self, side: Side, from: Cell, to: Cell) {
        self.hosts[side].keys += &format!("deploy = {{ from = {from}, to = {to} }}\n");
    }

    /// Those of `sure`, and then others from `mix` until it has spent about so many tenths. It is never empty.
    pub fn recruit(&mut self, tenths: usize, sure: &[Duty], mix: &[Duty]) -> Vec<Duty> {
        let mut duties = Vec::new();
        let mut spent = 0;
        loop {
            let duty = sure.get(duties.len()).copied().unwrap_or_else(|| *one_of(mix, &mut self.luck));
            if !duties.is_empty() && spent + price(duty) > tenths {
                // What is left over buys light troops, or a chance of them.
                duties.extend(
                    (self.luck.below(price(Duty::Light)) < tenths.saturating_sub(spent)).then_some(Duty::Light),
                );
                return duties;
            }
            spent += price(duty);
            duties.push(duty);
        }
    }

    /// So that nobody is placed there.
    pub fn set_aside(&mut self, cells: &[Cell]) {
        self.taken.extend(cells);
    }

    fn claim(&mut self, wanted: Cell) -> Cell {
        let country = &self.country;
        let is_free = |cell: &Cell| country.terrain(*cell).is_passable() && !self.taken.contains(cell);
        let cell =
            country.grid.cells().filter(is_free).min_by_key(|&cell| country.distance(cell, wanted)).unwrap_or(wanted);
        self.taken.push(cell);
        cell
    }

    /// The first of a side is its commander-in-chief. Without a cell he arrives with his formation.
    fn leader(&mut self, side: Side, formation: &str, at: Option<Cell>) -> String {
        let host = &mut self.hosts[side];
        let [chief, deputy] = &self.period.leaders;
        let (name, ability) = match host.leaders.is_empty() {
            true => (format!("{} {chief}", host.power.adjective), 3),
            false => (format!("{deputy} of the {formation}"), 2 + self.luck.below(2)),
        };
        let at = at.map(|cell| format!(", at = {cell}")).unwrap_or_default();
        host.leaders.push(format!("    {{ name = \"{name}\", ability = {ability}{at} }},\n"));
        name
    }

    /// With a leader of its own. `orders` are for the computer to draw from.
    pub fn formation(&mut self, side: Side, name: &str, duties: &[Duty], station: Station, orders: &[&str]) {
        let mut keys = if orders.is_empty() { String::new() } else { format!("orders = {orders:?}\n") };
        let places: Vec<Option<Cell>> = match &station {
            Station::Near(wanted) => {
                wanted.iter().cycle().take(duties.len()).map(|&cell| Some(self.claim(cell))).collect()
            }
            Station::Hidden(coverts) => {
                // Its leader, whom everybody can see, waits by the furthest.
                let mut coverts = coverts.clone();
                coverts.sort_by_key(|cell| -cell.column);
                let all: Vec<Cell> = coverts
                    .iter()
                    .cycle()
                    .take(coverts.len().max(duties.len()))
                    .map(|&cell| self.claim(cell))
                    .collect();
                keys += &format!("hidden = true\nplaces = {}\n", cells(&all[duties.len()..]));
                all.into_iter().map(Some).collect()
            }
            Station::Arriving { round, on, entries } => {
                keys += &format!("arrives = {{ round = {round}, on = {on}, at = {} }}\n", cells(entries));
                vec![None; duties.len()]
            }
        };
        let leader = self.leader(side, name, places[0]);
        let host = &mut self.hosts[side];
        let unit = |(&duty, at): (&Duty, Option<Cell>)| {
            host.raised[duty as usize] += 1;
            let [name, kind] = host.power.troops(duty);
            let at = at.map(|cell| format!(", at = {cell}")).unwrap_or_default();
            let quality = if duty == Duty::Picked { ", quality = \"elite\"" } else { "" };
            format!(
                "    {{ name = \"{} {name}\", type = \"{kind}\"{at}{quality} }},\n",
                ordinal(host.raised[duty as usize])
            )
        };
        let units: String = duties.iter().zip(places).map(unit).collect();
        self.list(side, name, &format!("leader = \"{leader}\"\n{keys}"), &units);
    }

    /// Under the commander-in-chief, one behind another on the road.
    pub fn train(&mut self, wagons: usize) {
        let road = self.country.road[..wagons].to_vec();
        let wagon = |(cell, number)| {
            format!("    {{ name = \"{} Wagons\", type = \"wagon\", at = {cell} }},\n", ordinal(number))
        };
        let units: String = road.iter().rev().zip(1..).map(wagon).collect();
        self.set_aside(&road);
        self.list(Side::Red, "Train", "", &units);
    }

    fn list(&mut self, side: Side, name: &str, keys: &str, units: &str) {
        let colour = side.colour();
        self.hosts[side].formations +=
            &format!("\n[[{colour}.formations]]\nname = \"{name}\"\n{keys}units = [\n{units}]\n");
    }

    pub fn into_text(mut self) -> String {
        self.country.dress(self.size, &mut self.luck);
        let landscape = one_of(&self.period.landscapes, &mut self.luck);
        let Self { kind, title, briefing, terms: Terms { rounds, .. }, keys, victories, period, .. } = &self;
        let head = format!(
            "title = \"{title}\"\nsubtitle = \"An imagined {}, {}\"\nbriefing = \"\"\"\n{briefing}\n\"\"\"\n\n\
             ruleset = \"commanders-pack\"\nrounds = {rounds}\nlandscape = \"{landscape}\"\n{keys}\n{victories}{}",
            kind.name(),
            period.year,
            map::to_text(&self.country.board())
        );
        let armies = Side::BOTH.map(|side| {
            let Host { power, leaders, keys, formations, .. } = &self.hosts[side];
            format!("{}{keys}leaders = [\n{}]\n{formations}", power.heading(side), leaders.concat())
        });
        let parts = [&head, &period.types].into_iter().chain(&armies).filter(|part| !part.is_empty());
        parts.map(String::as_str).collect::<Vec<_>>().join("\n")
    }
}
