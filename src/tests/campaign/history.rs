//! The page that a war ends with.

use super::*;
use crate::{
    ai::{Player::Regular, Seats},
    lab::wage_on,
    print::campaign_report,
    rules::viewer::Viewer,
};

#[test]
fn it_has_a_map_for_each_month_a_row_for_each_battle_and_each_formation_s_losses() {
    let mut war = clash(Map { start: (27, 5), turns: 3, ..map(&[[3, 2]], &[[5, 2]]) }.town([5, 2]).set("peace", "9"));
    war.result(Some(Red), &[0, 2], &[1, 3, 1]);
    war.idle(19);
    assert!(war.now().outcome.is_some());
    let page = campaign_report(&war.0, Viewer::Umpire);
    let number = |figure| format!("<td class=\"number\">{figure}</td>");
    let wanted = [
        "<h3>May 1800</h3><p>1 battle. Red gained Market. Advantage 2 to Red, growing by 1 a turn.</p>".to_string(),
        "<h3>June 1800</h3><p>No battles. Time ran out.".into(),
        "<strong>Battle of Market</strong>".into(),
        "Division of Black lost 5".into(),
        "<span>advantage 3</span>".into(),
        [1, 10, 2, 10].map(number).concat(),
        [1, 10, 5, 10].map(number).concat(),
    ];
    for words in wanted {
        assert!(page.contains(&words), "{words}");
    }
}

#[test]
fn the_battles_losses_add_up_to_those_of_the_war() {
    for id in shipped() {
        let mut war = built_in(id, &Choices::default(), 2);
        wage_on(&mut war, &Seats::new(Regular, Regular), u64::MAX);
        let mut then = Situation::opening(war.situation().theatre.clone());
        let mut taken = 0;
        for event in war.events() {
            if let CampaignEvent::Surrender { formation } | CampaignEvent::WipedOut { formation } = *event {
                taken += then.division(formation).strength().0;
            }
            then.apply(event);
        }
        let in_battle: u16 =
            war.battles_fought().iter().flat_map(|battle| &battle.losses).map(|(_, lost)| lost.0).sum();
        assert!(in_battle > 0);
        assert_eq!(u32::from(in_battle + taken), then.losses.0.iter().sum::<u32>(), "{id}");
    }
}
