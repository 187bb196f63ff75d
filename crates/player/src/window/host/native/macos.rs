//! What minifb gets wrong on macOS. It hears of a new size only from a drag, so to change a window
//! another takes its place.

use crate::window::host::key_log::AltKeys;
use crate::window::host::{new_window, size_of};
use crate::window::view::Size;
use anyhow::{Context, Result};
use minifb::{Scale, Window};
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2_app_kit::{NSApplication, NSApplicationPresentationOptions as Presentation, NSWindow};

pub(super) struct Native {
    application: Retained<NSApplication>,
    window: Retained<NSWindow>,
    ordinary_size: Size,
    is_fullscreen: bool,
}

/// minifb reports them as keys.
pub(super) fn alt_keys() -> Option<AltKeys> {
    None
}

impl Native {
    pub fn attach(window: &mut Window) -> Result<Self> {
        let thread = MainThreadMarker::new().context("a window needs the main thread")?;
        let application = NSApplication::sharedApplication(thread);
        let own = prepare(&application, window)?;
        Ok(Self { application, window: own, ordinary_size: size_of(window), is_fullscreen: false })
    }

    /// minifb's own answer is inverted, and stays the same once the window has had the focus.
    pub fn has_focus(&self, _: &mut Window) -> bool {
        self.window.isKeyWindow()
    }

    /// minifb allows for a title bar even where there is none.
    pub fn fullscreen_pointer(&self) -> Option<(f32, f32)> {
        let (point, frame) = (self.window.mouseLocationOutsideOfEventStream(), self.window.frame());
        self.is_fullscreen.then_some((point.x as f32, (frame.size.height - point.y) as f32))
    }

    pub fn set_fullscreen(&mut self, window: &mut Window, title: &str, on: bool) -> Result<()> {
        self.is_fullscreen = on;
        if !on {
            self.application.setPresentationOptions(Presentation::Default);
            return self.resize(window, title, self.ordinary_size);
        }
        let screen = self.window.screen().context("the window is on no screen")?.frame();
        let size = Size { width: screen.size.width as i32, height: screen.size.height as i32 };
        self.ordinary_size = size_of(window);
        self.replace(window, new_window(title, size, Scale::X1, false)?)?;
        self.application.setPresentationOptions(Presentation::HideDock | Presentation::HideMenuBar);
        self.window.setFrameOrigin(screen.origin);
        Ok(())
    }

    pub fn resize(&mut self, window: &mut Window, title: &str, mut size: Size) -> Result<()> {
        if let Some(room) = self.window.screen().map(|screen| screen.visibleFrame().size) {
            size = size.min(Size { width: room.width as i32, height: room.height as i32 });
        }
        self.replace(window, new_window(title, size, Scale::X1, true)?)
    }

    fn replace(&mut self, window: &mut Window, mut new: Window) -> Result<()> {
        self.window = prepare(&self.application, &mut new)?;
        *window = new;
        Ok(())
    }
}

/// minifb connects a window only after its first update. In that update a modifier key would call a
/// null pointer, and a picture would be dropped, so it is made with the window out of reach.
fn prepare(application: &NSApplication, window: &mut Window) -> Result<Retained<NSWindow>> {
    let handle = window.get_window_handle();
    let is_own = |own: &Retained<NSWindow>| Retained::as_ptr(own).addr() == handle.addr();
    let own = application.windows().to_vec().into_iter().find(is_own);
    let own = own.context("the window has gone")?;
    own.orderOut(None);
    window.update();
    own.makeKeyAndOrderFront(None);
    Ok(own)
}
