//! An X server that takes no second connection. minifb cannot change a window, so another takes its
//! place.

use crate::window::host::key_log::AltKeys;
use crate::window::host::{new_window, size_of};
use crate::window::view::Size;
use anyhow::Result;
use minifb::{Scale, Window};

pub(super) struct Native {
    ordinary_size: Size,
}

/// minifb reports them as keys.
pub(super) fn alt_keys() -> Option<AltKeys> {
    None
}

impl Native {
    pub fn attach(window: &mut Window) -> Result<Self> {
        Ok(Self { ordinary_size: size_of(window) })
    }

    pub fn has_focus(&self, window: &mut Window) -> bool {
        window.is_active()
    }

    pub fn set_fullscreen(&mut self, window: &mut Window, title: &str, on: bool) -> Result<()> {
        if !on {
            return self.resize(window, title, self.ordinary_size);
        }
        self.ordinary_size = size_of(window);
        new_window(title, self.ordinary_size, Scale::FitScreen, false).map(|new| *window = new)
    }

    pub fn resize(&mut self, window: &mut Window, title: &str, size: Size) -> Result<()> {
        new_window(title, size, Scale::X1, true).map(|new| *window = new)
    }
}
