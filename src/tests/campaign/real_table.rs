//! Results from a real table. Red's general and units are 0 to 3 on it, and black's 4 to 7.

use super::{properties::reloaded, *};
use crate::{
    ai::{Player::Human, Seats},
    content::ResultForm,
    print::table_sheet,
    rules::campaign::{ImpossibleResult, TableResult},
};

fn meeting() -> War {
    clash(map(&[[3, 2]], &[[5, 2]]))
}

fn result(winner: Option<Side>, losses: &[u16]) -> TableResult {
    TableResult { winner, losses: losses.iter().copied().map(Sp).collect(), place: "the club".into() }
}

fn enter(war: &mut War, result: &TableResult) -> Vec<CampaignEvent> {
    war.after(|campaign| campaign.enter_result(result).unwrap())
}

#[test]
fn the_campaign_goes_on_from_a_table_s_result_just_as_from_the_same_one_on_screen() {
    for winner in [Some(Red), Some(Black), None] {
        let mut on_screen = meeting();
        on_screen.result(winner, &[0, 2, 1], &[1, 3, 3, 1]);
        let mut on_table = meeting();
        enter(&mut on_table, &result(winner, &[0, 2, 1, 0, 1, 3, 3, 1]));
        assert_eq!(on_table.now(), on_screen.now());
        assert_eq!(on_table.idle(12), on_screen.idle(12));
        assert_eq!(
            (on_table.units(1), on_table.0.past_battles().len()),
            (vec![1, 2, 2, 2], 0),
            "the pool had only five"
        );
        assert!(diary(&on_table).contains("Battle near East, fought on a real table (the club). Division of Red"));
    }
}

#[test]
fn impossible_figures_are_refused_with_the_reason_and_change_nothing() {
    let cases = [
        (result(Some(Red), &[0, 4, 0, 0, 0, 0, 0, 0]), "1 of Red had only 3 figures, so cannot have lost 4."),
        (result(Some(Red), &[0, 0, 0, 0, 2, 0, 0, 0]), "0 of Black had only 1 figure, so cannot have lost 2."),
        (result(Some(Red), &[0, 3, 3, 3, 0, 0, 3, 3]), "Red would have no troops left to hold the field"),
        (result(None, &[0, 0, 0, 0, 0, 3, 3, 3]), "Black would have no troops left to hold the field"),
        (result(None, &[0, 0]), "The battle has 8 units and generals, but there are losses for 2."),
    ];
    for (result, reason) in cases {
        let mut war = meeting();
        let refusal = war.0.enter_result(&result).unwrap_err().to_string();
        assert!(refusal.starts_with(reason) && war.0 == meeting().0, "{refusal}");
    }
    let mut war = map(&[[3, 2]], &[[5, 2]]).start();
    assert_eq!(war.0.enter_result(&result(None, &[])), Err(ImpossibleResult::NoBattle));
}

#[test]
fn figures_are_read_as_people_type_them_or_refused_by_name() {
    let setup = meeting().0.view().battle_at_hand().unwrap();
    let read = |winner, typed: &str| {
        let mut form = ResultForm { winner, ..ResultForm::blank(&setup.scenario) };
        form.losses[2] = typed.into();
        form.read(&setup.scenario).map(|result| result.losses[2].0)
    };
    for (typed, lost) in [("", 0), (" ", 0), ("-", 0), ("2", 2), (" 02 ", 2), ("\u{ff12}", 2), ("2\u{a0}", 2)] {
        assert_eq!(read(Some(None), typed), Ok(lost), "{typed}");
    }
    for typed in ["two", "-1", "1.5", "1 2", "99999999"] {
        let refusal = format!("The losses of 2 of Red are \"{typed}\", but must be a whole number from 0 to 3.");
        assert_eq!(read(Some(None), typed), Err(refusal));
    }
    assert!(read(None, "1").unwrap_err().starts_with("Say who won"));
}

#[test]
fn a_slip_can_be_corrected_until_the_next_card_even_after_saving_or_if_it_ended_the_war() {
    let meant = result(Some(Black), &[0, 1, 0, 0, 0, 0, 2, 0]);
    let mut right = meeting();
    enter(&mut right, &meant);
    for slip in [result(Some(Red), &[1, 3, 0, 0, 0, 2, 2, 0]), result(Some(Red), &[0, 0, 0, 0, 0, 3, 3, 3])] {
        let mut war = meeting();
        enter(&mut war, &slip);
        let (before, entered) = reloaded(&war.0, &Seats::new(Human, Human)).before_its_result().unwrap();
        assert_eq!(entered, slip);
        let mut corrected = War(before);
        enter(&mut corrected, &meant);
        assert!(corrected.0 == right.0);
    }
    right.card("3H");
    assert!(!right.0.has_a_result_to_correct() && right.0.before_its_result().is_none());

    let mut on_screen = meeting();
    on_screen.result(Some(Red), &[], &[]);
    assert!(on_screen.0.before_its_result().is_none());
}

#[test]
fn a_helper_s_losses_are_its_own_and_come_back_in_thirds() {
    let mut war = clash(map(&[[3, 2], [4, 3]], &[[5, 2]]));
    let events = enter(&mut war, &result(Some(Red), &[0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0]));
    let units = [1, 0, 3, 3].map(Sp).into();
    assert!(events.contains(&CampaignEvent::Support { formation: DivisionId(1), losses: Sp(3), units }));
    assert_eq!((recoveries(&events), recoveries(&war.idle(12))), (vec![(1, 1, 1)], vec![(1, 1, 2), (1, 1, 3)]));
}

#[test]
fn the_sheet_has_the_field_both_armies_and_who_sets_up_first_with_names_as_text() {
    let text = map(&[[3, 2], [4, 3]], &[[5, 2]]).ground('~', &[[4, 2]]).text().replace("'Black'", "'<b>Black</b>'");
    let mut war = War(campaign(&text, &Choices::default(), 1));
    assert_eq!(table_sheet(war.0.view()), None);
    war.card("2H");
    war.give(march(0, [4, 2]));
    let sheet = table_sheet(war.0.view()).unwrap();
    for words in [
        "Crossing near East",
        "Red is attacking, and must set up first",
        "&lt;b&gt;Black",
        "due from round 3",
        "<svg class=\"map\"",
    ] {
        assert!(sheet.contains(words), "{words}");
    }
    assert!(!sheet.contains("<b>Black"));
    assert_eq!(sheet.matches("<td class=\"blank\">").count(), 12);
}
