//! Hidden troops at the table: the curtain, and orders given through a marker.

use super::{hands::Hands, *};
use crate::{
    app::orders::Outlook,
    rules::{
        event::Event,
        side::Side::{self, Black, Red},
    },
    tests::kit::{At, Sketch, hexes},
};

fn both_in_hiding() -> Sketch {
    let woods = hexes().ground('W', &[[2, 2], [9, 2]]);
    woods.red("rifles", [2, 2]).posted("hidden = true").black("rifles", [9, 2]).posted("hidden = true")
}

fn curtain(hands: &Hands) -> Option<Side> {
    hands.get::<Game>().curtain()
}

fn sees_under(hands: &Hands, at: At) -> bool {
    hands.get::<Playback>().shown().troops_under(hands.troops_at(at).unwrap()).is_some()
}

#[test]
fn between_two_people_a_curtain_falls_at_each_change_of_side_and_hides_both_armies() {
    let mut hands = Hands::dealt(&both_in_hiding(), "KH KS");
    let seen = |hands: &Hands| (curtain(hands), [sees_under(hands, [2, 2]), sees_under(hands, [9, 2])]);
    assert_eq!(seen(&hands), (Some(Red), [false, false]));
    hands.click([2, 2]).click([3, 2]);
    assert!(!hands.get::<Outlook>().is_asking && hands.troops_at([3, 2]).is_none(), "nobody plays through it");
    assert_eq!(seen(hands.act(|controls| controls.end())), (None, [true, false]));
    assert_eq!(seen(hands.act(|controls| controls.end())), (Some(Black), [false, false]));
    assert_eq!(seen(hands.act(|controls| controls.end())), (None, [false, true]));
}

#[test]
fn there_is_no_curtain_against_the_computer_or_with_nothing_to_hide() {
    let mut alone = Hands::seated(Record::new(both_in_hiding().setup(), 1), Seats::new(Player::Human, Player::Regular));
    alone.await_a_person();
    assert_eq!((curtain(&alone), sees_under(&alone, [2, 2])), (None, true));
    let open = Hands::new(&hexes().red("rifles", [2, 2]).black("rifles", [9, 2]));
    assert_eq!(curtain(&open), None);
}

#[test]
fn a_click_on_an_enemy_turns_the_marker_over_and_fires() {
    let sketch = hexes().ground('W', &[[2, 2]]).red("rifles", [2, 2]).posted("hidden = true").black("infantry", [4, 2]);
    let mut hands = Hands::new(&sketch);
    hands.act(|controls| controls.end()).click([2, 2]);
    assert_eq!(hands.count(|event| matches!(event, Event::Reveal { .. })), 0);
    hands.click([4, 2]);
    assert_eq!(hands.count(|event| matches!(event, Event::Reveal { unit: Some(_), .. })), 1);
    assert_eq!(hands.count(|event| matches!(event, Event::Volley { .. })), 1);
}

#[test]
fn a_click_on_the_enemys_marker_attacks_nothing() {
    let sketch = hexes().ground('W', &[[4, 2]]).red("rifles", [2, 2]).black("rifles", [4, 2]).posted("hidden = true");
    let mut hands = Hands::new(&sketch);
    hands.act(|controls| controls.end()).click([2, 2]).click([4, 2]);
    assert_eq!(hands.count(|event| matches!(event, Event::Activate { .. } | Event::Reveal { .. })), 0);
    assert_eq!(hands.get::<Outlook>().selected, hands.troops_at([2, 2]));
}
