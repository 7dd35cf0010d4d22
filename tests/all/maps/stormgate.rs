//! The maps of the second episode, which map makers read as examples.

use super::check::check;
use super::*;

#[test]
fn each_level_has_no_fault_and_no_note_at_any_skill() {
    const LEVELS: usize = 4;
    for skill in ["1", "2", "3", "4"] {
        let (status, said) = check(Path::new("stormgate"), &["--skill", skill]);
        // A line of counts for each level, and the verdict.
        assert_eq!((status, said.lines().count()), (0, LEVELS + 1), "{said}");
    }
}
