//! What a whole battle costs a person in clicks and in waiting. docs/performance.md has the method.

use super::{hands::Hands, *};
use crate::{
    ai::{Brief, Choice},
    app::{
        orders::{Controls, ControlsItem, Intent, Outlook, Proposal, intent},
        playback::Pace,
    },
    rules::{
        board::Cell,
        command::{Command, Order, Question},
        ids::UnitId,
        side::Side,
        standing::Task,
        view::BattleView,
        viewer::Viewer,
    },
    terminal,
};

/// Further than this from the enemy, a unit that is going on in the same way is told to march.
const OUT_OF_TOUCH: u8 = 3;

pub struct Effort {
    pub record: Record,
    clicks: usize,
    seconds: f32,
}

/// Plays red against a regular, for so many prompts at most. `answer` gives the clicks that it took.
fn play(record: Record, pace: Pace, prompts: usize, mut answer: impl FnMut(&mut ControlsItem) -> usize) -> Effort {
    let Hands { mut app, table } = Hands::seated(record, Seats::new(Player::Human, Player::Regular));
    playback(&mut app, table).pace = pace;
    let mut clicks = 0;
    for prompt in 0.. {
        run_until(&mut app, |app| is_over(app, table) || app.world().get::<Outlook>(table).unwrap().is_asking);
        if is_over(&app, table) || prompt == prompts {
            break;
        }
        let world = app.world_mut();
        clicks += answer(&mut world.query::<Controls>().single_mut(world).unwrap());
    }
    Effort { record: game(&app, table).clone(), clicks, seconds: playback(&mut app, table).seconds_shown }
}

fn select(controls: &mut ControlsItem, unit: UnitId) -> usize {
    let position = controls.game.view().position().clone();
    let mut clicks = 0;
    while controls.selection.unit != Some(unit) {
        assert!(clicks < 5, "{unit:?} cannot be selected");
        match intent(controls.game.view(), &controls.selection, position.unit(unit).cell) {
            Intent::Propose(_) => controls.let_go(),
            _ => controls.click(position.unit(unit).cell),
        }
        clicks += 1;
    }
    clicks
}

/// A drag for a facing is one click, and so is a click with Shift. No unit is dragged.
fn give(controls: &mut ControlsItem, proposal: &Proposal) -> usize {
    let clicks = select(controls, proposal.unit) + 1;
    let position = controls.game.view().position();
    let cell = proposal.orders.first().and_then(|&order| match order {
        Order::Move { to, .. } => Some(to),
        order => order.target().map(|target| position.unit(target).cell),
    });
    let is_asked =
        cell.is_some_and(|cell| matches!(intent(controls.game.view(), &controls.selection, cell), Intent::Ask { .. }));
    controls.give(proposal);
    clicks + usize::from(is_asked && proposal.tasks.is_empty())
}

fn end_or_play(controls: &mut ControlsItem, command: Command) -> usize {
    let Command::Play { leader, special, target } = command else {
        controls.end();
        return 1;
    };
    controls.selection.special = Some((leader, special));
    controls.click(controls.game.view().position().unit(target).cell);
    2
}

fn advice(battle: &BattleView, only: Option<&[UnitId]>) -> Choice {
    Player::Regular.consider(battle, Brief { only, ..Brief::PLAIN }).unwrap()
}

/// Where a regular would have the unit after two more moves, if everybody else stood still.
fn goal(battle: &BattleView, unit: UnitId, first: Order) -> Option<Cell> {
    let mut trial = battle.imagine(0);
    let mut order = first;
    let mut goal = None;
    for _ in 0..2 {
        trial.way_to(unit).try_for_each(|command| trial.command(command)).ok()?;
        trial.run_to_decision()?;
        trial.command(Command::Order(unit, order)).ok()?;
        if trial.is_acting(unit) {
            trial.command(Command::End).ok()?;
        }
        let round = trial.position().turn;
        while trial.run_to_decision().is_some()
            && (trial.position().turn == round || trial.allowance(unit).is_none_or(|it| it.actions < it.cost()))
        {
            trial.command(Command::End).ok()?;
        }
        trial.decision()?;
        let next = advice(&trial.seen_by(Viewer::Side(Side::Red)), Some(&[unit])).aim.and_then(|(_, order)| order);
        let Some(next @ Order::Move { to, .. }) = next else { break };
        if trial.position().nearest_troops(Side::Black, to)?.0 < OUT_OF_TOUCH {
            break;
        }
        goal = Some(to);
        order = next;
    }
    goal
}

/// He does as a regular advises, beginning with the unit that is offered. He tells whoever fires to keep
/// firing, whoever has far to go to march, and those with nothing to do to hold or to stay.
fn answer_with_standing_orders(controls: &mut ControlsItem) -> usize {
    let battle = controls.game.view().clone();
    let offered =
        controls.selection.unit.map(|unit| advice(&battle, Some(&[unit]))).filter(|it| it.command != Command::End);
    let free: Vec<UnitId> =
        battle.position().army(Side::Red).filter(|unit| !controls.duties.excused.contains(unit)).collect();
    let choice = offered
        .unwrap_or_else(|| advice(&battle, Some(&free).filter(|_| !controls.duties.is_held_up).map(|it| &it[..])));
    let Some((unit, order)) = choice.aim.filter(|_| !matches!(choice.command, Command::End | Command::Play { .. }))
    else {
        if choice.command != Command::End {
            return end_or_play(controls, choice.command);
        }
        let is_picking = battle.decision().unwrap().question == Question::WhoActs;
        let is_with_troops = |&unit: &UnitId| battle.position().is_with_troops(unit);
        let awaited: Vec<UnitId> =
            battle.units_to_act().filter(|unit| !controls.duties.excused.contains(unit)).collect();
        if !is_picking && !awaited.is_empty() && awaited.iter().all(is_with_troops) {
            let clicks = select(controls, awaited[0]);
            controls.hold();
            return clicks + 1;
        }
        let has_not_begun = controls.selection.unit.filter(|&unit| battle.has_yet_to_begin(unit));
        let waiting = controls.way_to_wait().filter(|&(unit, _)| controls.game.standing().task(unit).is_none());
        match waiting.filter(|_| has_not_begun.is_some() && !is_picking && controls.outlook.ready.is_empty()) {
            Some(_) => controls.hold(),
            None => controls.end(),
        }
        return 1;
    };
    let mut proposal = Proposal::of(unit, Vec::from_iter(order));
    let allowance = battle.allowance(unit).unwrap();
    match order {
        Some(Order::Fire { target, aimed })
            if aimed == battle.position().can_aim(unit, allowance) && !battle.position().is_locked(unit) =>
        {
            proposal.tasks.push((unit, Task::KeepFiring(target)));
        }
        Some(order @ Order::Move { .. }) if choice.then.is_none() => {
            if let Some(goal) = goal(&battle, unit, order) {
                controls.selection.persists = true;
                let mut selection = controls.selection.clone();
                selection.unit = Some(unit);
                proposal = intent(&battle, &selection, goal)
                    .proposals()
                    .iter()
                    .find(|it| !it.tasks.is_empty())
                    .cloned()
                    .unwrap_or(proposal);
                controls.selection.persists = false;
            }
        }
        _ => {}
    }
    give(controls, &proposal)
}

pub fn with_standing_orders(record: Record, prompts: usize) -> Effort {
    play(record, Pace::Brisk, prompts, answer_with_standing_orders)
}

/// The same game again, with every order given by hand and everything shown in full.
fn by_hand(record: Record, commands: &[Command]) -> Effort {
    play(record, Pace::Full, usize::MAX, |controls| {
        let battle = controls.game.view();
        let next = &commands[battle.commands_given() as usize..];
        let (Command::Activate(unit) | Command::Order(unit, _)) =
            next[usize::from(matches!(next[0], Command::Delegate(_)))]
        else {
            return end_or_play(controls, next[0]);
        };
        let order = match next.get(battle.way_to(unit).count()) {
            Some(&Command::Order(same, order)) if same == unit => Some(order),
            _ => None,
        };
        give(controls, &Proposal::of(unit, Vec::from_iter(order)))
    })
}

#[test]
#[ignore = "a measurement: run it with --ignored --nocapture"]
fn clicks_and_waiting() {
    const GAMES: u64 = 10;
    for (battle, file) in Library::built_in().scenarios.iter().filter(|(battle, _)| *battle != "first-shots") {
        let mut totals = [0.0; 6];
        for seed in 1..=GAMES {
            let fresh = || Record::new(setup(battle, &file.ruleset), seed);
            let with = with_standing_orders(fresh(), usize::MAX);
            let without = by_hand(fresh(), &with.record.commands());
            assert!(with.record.events() == without.record.events(), "{battle}, seed {seed}");
            let red_wins = |record: &Record| usize::from(record.battle().outcome().unwrap().winner == Some(Side::Red));
            let regulars = crate::tests::kit::played(&setup(battle, &file.ruleset), seed);
            let figures = [
                without.clicks,
                with.clicks,
                without.seconds as usize,
                with.seconds as usize,
                red_wins(&with.record),
                red_wins(&regulars),
            ];
            totals.iter_mut().zip(figures).for_each(|(total, figure)| *total += figure as f32 / GAMES as f32);
        }
        terminal::warn(format!(
            "{battle}, {}: clicks and seconds, by hand and with orders, and his wins and a regular's {totals:.1?}",
            file.ruleset
        ));
    }
}
