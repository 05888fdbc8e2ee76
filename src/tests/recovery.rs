//! Copies of unsaved work.

use std::fs;

use tempfile::TempDir;

use super::files::SCENARIO;
use crate::content::{draft::Draft, shelf::Shelf};

#[test]
fn a_copy_is_offered_once_nobody_holds_it_and_goes_on_as_the_draft_would_have() {
    let home = TempDir::new().unwrap();
    let shelf = Shelf::at(home.path());
    let path = home.path().join("ford.toml");
    fs::write(&path, SCENARIO).unwrap();
    let mut draft = Draft::open(&path).unwrap();
    assert_eq!(draft.unsaved_work(), None);
    draft.retype(format!("r{SCENARIO}"));
    let half_typed = format!("r{SCENARIO}\n[[black.form");
    draft.retype(half_typed.clone());
    let copy = shelf.new_recovery_copy().unwrap();
    copy.write(&draft.unsaved_work().unwrap()).unwrap();
    assert_eq!(shelf.leftovers().len(), 0);

    drop(copy);
    let leftover = shelf.leftovers().pop().unwrap();
    let copy = leftover.claim().unwrap();
    assert!(leftover.claim().err().unwrap().to_string().ends_with("is in use in another window"));
    let mut resumed = Draft::resume(leftover.work.clone());
    assert_eq!((resumed.text(), resumed.title(), resumed.has_unsaved_work()), (&*half_typed, "A Ford", true));
    resumed.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), half_typed);
    resumed.undo();
    assert_eq!(resumed.text(), SCENARIO);
    assert!(Draft::resume(leftover.work).save().unwrap_err().to_string().contains("changed by another program"));

    copy.discard();
    assert_eq!(fs::read_dir(home.path().join("recovery")).unwrap().count(), 0);
}
