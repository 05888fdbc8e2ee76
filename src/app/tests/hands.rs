//! A person at a table, who clicks on cells.

use super::*;
use crate::{
    app::orders::{self, Controls, ControlsItem, Outlook},
    rules::{event::Event, ids::UnitId},
    tests::kit::{At, Sketch, cards, hexes},
};

pub struct Hands {
    pub app: App,
    pub table: Entity,
}

impl Hands {
    /// Two people at a table, with three red cards on top of the pack.
    pub fn new(sketch: &Sketch) -> Self {
        Self::dealt(sketch, "KH QH JH")
    }

    pub fn dealt(sketch: &Sketch, stack: &str) -> Self {
        Self::at(Record::new(sketch.setup(), 1), stack)
    }

    pub fn at(mut record: Record, stack: &str) -> Self {
        record.restack(|dealer| dealer.stack(cards(stack)));
        let mut hands = Self::seated(record, Seats::new(Player::Human, Player::Human));
        hands.act(|_| {});
        hands
    }

    pub fn seated(record: Record, players: Seats) -> Self {
        let mut app = app();
        app.add_plugins(orders::plugin);
        let table = spawn(&mut app, Save { players, record }, INSTANT);
        Self { app, table }
    }

    pub fn act(&mut self, deed: impl FnOnce(&mut ControlsItem)) -> &mut Self {
        let world = self.app.world_mut();
        deed(&mut world.query::<Controls>().single_mut(world).unwrap());
        (0..12).for_each(|_| self.app.update());
        self
    }

    pub fn click(&mut self, at: At) -> &mut Self {
        self.act(|controls| controls.click(at.into()))
    }

    pub fn get<C: Component>(&self) -> &C {
        self.app.world().get(self.table).unwrap()
    }

    pub fn troops_at(&self, at: At) -> Option<UnitId> {
        self.get::<Playback>().shown().at(at.into()).troops
    }

    pub fn count(&self, wanted: fn(&Event) -> bool) -> usize {
        self.get::<Game>().record().events().iter().filter(|event| wanted(event)).count()
    }

    pub fn cards_turned(&self) -> usize {
        self.count(|event| matches!(event, Event::Card { .. }))
    }

    pub fn depute(&mut self, leader: UnitId) {
        self.act(|controls| {
            controls.players.seats.leaders.insert(leader, Player::Regular);
            controls.players.gives_reasons = true;
        });
    }

    pub fn await_a_person(&mut self) {
        let table = self.table;
        run_until(&mut self.app, |app| app.world().get::<Outlook>(table).unwrap().is_asking);
    }
}

pub fn foot_apart(cells: i8) -> Sketch {
    hexes().red("infantry", [2, 2]).black("infantry", [2 + cells, 2])
}
