//! Keeps the window to a size that can be drawn: minifb allocates for any that it is given.

use super::{has_window_manager, screen_size, sized};
use crate::window::view::Size;
use anyhow::Result;
use x11rb::properties::WmSizeHints;
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

/// Or the screen's size, if that is more. There is room for a monitor that is plugged in later.
const MAX_MANAGED_SIZE: Size = Size { width: 8192, height: 8192 };
const MAX_UNMANAGED_SIZE: Size = Size { width: 4096, height: 4096 };

#[derive(Clone, Copy)]
pub(super) struct SizeLimit {
    pub root: u32,
    pub window: u32,
    /// The others that the window is listened to for.
    pub events: EventMask,
}

impl SizeLimit {
    /// A window manager is told. With none, other programs' requests come to us.
    pub fn impose(self, connection: &RustConnection) -> Result<()> {
        let Size { width, height } = screen_size(connection, self.root)?.max(MAX_MANAGED_SIZE);
        let hints = WmSizeHints { max_size: Some((width, height)), ..WmSizeHints::default() };
        hints.set_normal_hints(connection, self.window)?;
        let events = match has_window_manager(connection, self.root)? {
            true => self.events,
            false => self.events | EventMask::RESIZE_REDIRECT,
        };
        let attributes = ChangeWindowAttributesAux::new().event_mask(events);
        Ok(connection.change_window_attributes(self.window, &attributes)?.check()?)
    }

    pub fn grant(self, connection: &RustConnection, size: Size) -> Result<()> {
        // A window manager that has started since would pass our request back for ever.
        self.impose(connection)?;
        let size = size.min(screen_size(connection, self.root)?.max(MAX_UNMANAGED_SIZE));
        Ok(connection.configure_window(self.window, &sized(size))?.check()?)
    }
}
