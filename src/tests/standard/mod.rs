//! What the standard base rules add to the classic ones.

mod heavy_blows;
mod nerve;
mod spent;
mod tiredness;

use super::kit::*;
use crate::{
    content::{Choices, Library, save::FORMAT_1},
    rules::{
        numbers::Numbers,
        options::{BASE_RULES, OptionValue},
    },
};

#[test]
fn classic_has_the_numbers_of_format_1_and_none_of_the_later_rules() {
    let options = &classic::hexes().red("gun", [1, 1]).black("gun", [9, 1]).setup().ruleset.options;
    for spec in Numbers::OPTIONS {
        let then = FORMAT_1.battle.get(spec.key).map_or(0, |number| number.as_i64().unwrap() as i16);
        assert_eq!(options.get(spec), OptionValue::Number(then), "{}", spec.key);
        assert!(spec.formerly.is_none_or(|former| former == "0"), "{}", spec.key);
    }
}

#[test]
fn a_number_set_by_name_prevails_over_either_whichever_is_set_first() {
    let table = || hexes().red("gun", [1, 1]).black("gun", [9, 1]);
    let numbers = |table: Sketch| {
        let numbers = table.setup().numbers;
        [numbers.break_twelfths, numbers.nerve, numbers.loss_average]
    };
    assert_eq!(numbers(table()), [7, 5, 6]);
    assert_eq!(numbers(table().set("loss-average", 3)), [7, 5, 3]);
    assert_eq!(numbers(table().classic().set("break-twelfths", 7)), [7, 0, 3]);
    assert_eq!(numbers(table().set("nerve", 5).classic()), [8, 5, 3]);
}

#[test]
fn a_change_of_sequence_in_mid_battle_keeps_the_base_rules() {
    let library = Library::built_in();
    for base in ["standard", "classic"] {
        let choices = Choices { options: vec![("base-rules".into(), base.into())], ..Choices::default() };
        let before = library.set_up(&library.scenarios["even-match"], &choices).unwrap().rules();
        let after = library.with_ruleset(&before, "solferino", "even-match").unwrap();
        assert!(after.ruleset.options.is(&BASE_RULES, base));
    }
}
