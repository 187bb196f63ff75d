//! Pressing keys on the picture of the keyboard, with the mouse or a gamepad.

use super::input::Move;
use super::view::{Highlight, Size};
use typein_machine::{KeyCap, Keyboard, Keys};

pub(super) struct KeyPicture {
    /// The window's, if it grew to show this.
    pub size_before: Option<Size>,
    keyboard: &'static Keyboard,
    /// The shifts that have been clicked, which stay down for the next key.
    latched: Keys,
    cursor: Option<usize>,
}

impl KeyPicture {
    pub fn new(keyboard: &'static Keyboard, size_before: Option<Size>) -> Self {
        Self { size_before, keyboard, latched: Keys::NONE, cursor: None }
    }

    pub fn highlight(&self, down: Keys) -> Highlight {
        Highlight { down: down | self.latched, cursor: self.cursor }
    }

    /// The chord to hold, if `cap` completes one. Both of a Spectrum's shifts make one.
    pub fn press(&mut self, cap: &KeyCap) -> Option<Keys> {
        if self.latched.overlaps(cap.key) {
            self.latched = self.latched.without(cap.key);
            return None;
        }
        self.latched |= cap.key;
        let is_named = self.keyboard.named("extend") == Some(self.latched);
        (is_named || !self.keyboard.modifiers.overlaps(cap.key))
            .then(|| std::mem::take(&mut self.latched))
    }

    pub fn cap_under_cursor(&mut self) -> &'static KeyCap {
        &self.keyboard.caps[*self.cursor.get_or_insert(0)]
    }

    /// To the nearest key that way.
    pub fn move_cursor(&mut self, step: Move) {
        let middle = |cap: &KeyCap| [cap.x + cap.width / 2, cap.y + cap.height / 2].map(i32::from);
        let [x, y] = middle(self.cap_under_cursor());
        let distance = |(index, cap): (usize, &KeyCap)| {
            let (across, down) = (middle(cap)[0] - x, middle(cap)[1] - y);
            let beside = (across.abs() - i32::from(cap.width / 2)).max(0);
            let (ahead, aside) = match step {
                Move::Left => (-across, down.abs()),
                Move::Right => (across, down.abs()),
                Move::Up => (-down, beside),
                _ => (down, beside),
            };
            (ahead > 0).then_some((ahead + 4 * aside, index))
        };
        let nearest = self.keyboard.caps.iter().enumerate().filter_map(distance).min();
        self.cursor = nearest.map(|(_, index)| index).or(self.cursor);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn a_gamepad_can_reach_every_key() {
        for keyboard in [&typein_spectrum::MODEL.keyboard, &typein_cpc::MODEL.keyboard] {
            let mut picture = KeyPicture::new(keyboard, None);
            let (mut reached, mut ahead) = (BTreeSet::from([0]), vec![0]);
            while let Some(from) = ahead.pop() {
                for step in [Move::Up, Move::Down, Move::Left, Move::Right] {
                    picture.cursor = Some(from);
                    picture.move_cursor(step);
                    ahead.extend(picture.cursor.filter(|&index| reached.insert(index)));
                }
            }
            assert_eq!(reached.len(), keyboard.caps.len());
        }
    }
}
