//! Tells a frame or two spoilt by a resize from a surface that will never work.

/// In a row, at one size. The program tries about this many in a second while none shows.
const MOST_SPOILT_FRAMES: u32 = 15;

#[derive(Default)]
pub struct Patience {
    size: [u32; 2],
    /// Why each frame was spoilt, since the last good one.
    causes: Vec<String>,
}

impl Patience {
    pub fn note_good_frame(&mut self) {
        self.causes.clear();
    }

    /// Fails once it is time to give up. It gives the first cause, of which the later ones are echoes.
    pub fn note_spoilt_frame(&mut self, size: [u32; 2], cause: String) -> Result<(), String> {
        if std::mem::replace(&mut self.size, size) != size {
            self.causes.clear();
        }
        self.causes.push(cause);
        if self.causes.len() as u32 > MOST_SPOILT_FRAMES {
            return Err(self.causes.swap_remove(0));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_resize_is_borne_and_a_lasting_fault_is_not() {
        let mut patience = Patience::default();
        let mut spoil = |width: u32, frame: u32| {
            patience.note_spoilt_frame([width, 200], format!("frame {frame}"))
        };
        assert_eq!((1..100).try_for_each(|frame| spoil(frame, frame)), Ok(()));
        assert_eq!(
            (100..200).try_for_each(|frame| spoil(320, frame)),
            Err("frame 100".into())
        );
    }

    #[test]
    fn a_good_frame_starts_the_count_again() {
        let mut patience = Patience::default();
        for _ in 0..2 * MOST_SPOILT_FRAMES {
            assert_eq!(patience.note_spoilt_frame([1, 1], String::new()), Ok(()));
            patience.note_good_frame();
        }
    }
}
