//! What follows the card on which a game ends: the pages of the data's ending, and the high scores.

use crate::app::input::Action;
use crate::stored::scores::Table;

/// Someone who hammers a key gets to see each page for this long.
const LEAST_SECONDS: f64 = 0.3;

pub struct Epilogue {
    pages: usize,
    scores: Option<Table>,
    /// 0 is the game's own card.
    place: usize,
    /// How long that has been showing.
    seconds: f64,
    /// The way that the player has asked to leaf since the last frame.
    leafing: isize,
}

impl Epilogue {
    pub fn new(pages: usize, scores: Option<Table>) -> Self {
        Self {
            pages,
            scores,
            place: 0,
            seconds: 0.0,
            leafing: 0,
        }
    }

    /// The page that is showing, from 0.
    pub fn page(&self) -> Option<usize> {
        self.place.checked_sub(1).filter(|&page| page < self.pages)
    }

    /// The high scores, if they are showing.
    pub fn scores(&self) -> Option<&Table> {
        self.scores.as_ref().filter(|_| self.place > self.pages)
    }

    pub fn tap(&mut self, action: Action) {
        match action {
            Action::TurnLeft | Action::StepLeft | Action::Forward => self.leafing = -1,
            Action::TurnRight | Action::StepRight | Action::Back => self.leafing = 1,
            _ => {}
        }
    }

    /// Goes past the pages, as their own frame says that Esc does. Returns false if none is showing.
    pub fn leave_pages(&mut self) -> bool {
        let is_reading = self.page().is_some();
        if is_reading {
            (self.place, self.seconds) = (self.pages + 1, 0.0);
        }
        is_reading
    }

    /// Says whether the player has gone past the last of it.
    pub fn advance(&mut self, elapsed: f64, is_dismissed: bool) -> bool {
        let leafing = std::mem::take(&mut self.leafing);
        let place = match self.page() {
            _ if is_dismissed && self.seconds >= LEAST_SECONDS => self.place + 1,
            Some(_) => (self.place.saturating_add_signed(leafing)).clamp(1, self.pages),
            None => self.place,
        };
        self.seconds = if place == self.place {
            self.seconds + elapsed
        } else {
            0.0
        };
        self.place = place;
        place > self.pages + usize::from(self.scores.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_leaf_through_the_pages_and_only_a_press_goes_past_them() {
        let mut epilogue = Epilogue::new(2, Some(Table::default()));
        let mut step = |action| {
            epilogue.advance(1.0, false);
            epilogue.tap(action);
            let is_over = epilogue.advance(0.0, action == Action::Use);
            (epilogue.page(), epilogue.scores().is_some(), is_over)
        };
        use Action::{TurnLeft, TurnRight, Use};
        assert_eq!(step(TurnRight), (None, false, false));
        let pages = [Use, TurnLeft, TurnRight, TurnRight, TurnLeft, Use].map(|it| step(it).0);
        assert_eq!(pages, [0, 0, 1, 1, 0, 1].map(Some));
        assert_eq!(
            [step(Use), step(Use)],
            [(None, true, false), (None, true, true)]
        );
    }

    #[test]
    fn escape_leaves_the_pages_and_nothing_else() {
        let mut epilogue = Epilogue::new(3, Some(Table::default()));
        assert!(!epilogue.leave_pages());
        epilogue.advance(1.0, false);
        epilogue.advance(0.0, true);
        assert!(epilogue.leave_pages() && epilogue.scores().is_some());
        assert!(!epilogue.leave_pages());
    }

    #[test]
    fn a_hammered_key_skips_nothing_unseen() {
        let mut epilogue = Epilogue::new(0, Some(Table::default()));
        let frames = (1..).find(|_| epilogue.advance(0.25, true));
        assert_eq!(frames, Some(6));
    }
}
