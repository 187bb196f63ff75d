//! What minifb leaves out on Windows: the Alt keys, and changing a window that is open.

use crate::window::host::key_log::AltKeys;
use crate::window::host::size_of;
use crate::window::view::Size;
use anyhow::{Context, Result};
use minifb::Window;
use winsafe::{HWND, HwndPlace, MONITORINFOEX, POINT, RECT, SIZE, WINDOWPLACEMENT, co};

pub(super) struct Native {
    handle: HWND,
    /// From before it filled the screen.
    ordinary: Option<(co::WS, WINDOWPLACEMENT)>,
}

/// As they were at the message that is being handled, or at the last one.
pub(super) fn alt_keys() -> Option<AltKeys> {
    let (left, left_toggle) = winsafe::GetKeyState(co::VK::LMENU);
    Some(AltKeys { left, left_toggle, right: winsafe::GetKeyState(co::VK::RMENU).0 })
}

impl Native {
    pub fn attach(window: &mut Window) -> Result<Self> {
        // minifb hears of no new size before its first update.
        window.update();
        let (wanted, mut found) = (window.get_window_handle(), None);
        winsafe::EnumThreadWindows(winsafe::GetCurrentThreadId(), |handle: HWND| {
            if handle.ptr() == wanted {
                found = Some(handle);
            }
            true
        })?;
        let mut native = Self { handle: found.context("the window has gone")?, ordinary: None };
        native.resize(window, "", size_of(window)).map(|()| native)
    }

    pub fn has_focus(&self, window: &mut Window) -> bool {
        window.is_active()
    }

    pub fn set_fullscreen(&mut self, _: &mut Window, _: &str, on: bool) -> Result<()> {
        if let Some((style, placement)) = self.ordinary.take() {
            self.handle.set_style(style);
            self.handle.SetWindowPlacement(&placement)?;
            self.place(POINT::default(), Size::default(), co::SWP::NOMOVE | co::SWP::NOSIZE)?;
        }
        if !on {
            return Ok(());
        }
        let mut placement = WINDOWPLACEMENT::default();
        self.handle.GetWindowPlacement(&mut placement)?;
        self.restore();
        let (style, screen) = (self.handle.style(), self.monitor()?.rcMonitor);
        self.ordinary = Some((style, placement));
        self.handle.set_style((style & !co::WS::OVERLAPPEDWINDOW) | co::WS::POPUP);
        self.place(
            POINT::with(screen.left, screen.top),
            size_of_rect(screen),
            co::SWP::NOOWNERZORDER,
        )
    }

    pub fn resize(&mut self, _: &mut Window, _: &str, size: Size) -> Result<()> {
        self.restore();
        let (outer, inner) = (self.handle.GetWindowRect()?, self.handle.GetClientRect()?);
        let room = self.monitor()?.rcWork;
        let with_frame = Size {
            width: size.width + (outer.right - outer.left) - inner.right,
            height: size.height + (outer.bottom - outer.top) - inner.bottom,
        };
        let size = with_frame.min(size_of_rect(room));
        let corner = POINT::with(
            outer.left.min(room.right - size.width),
            outer.top.min(room.bottom - size.height),
        );
        self.place(corner, size, co::SWP::NOOWNERZORDER)
    }

    /// A maximised window keeps its size whatever is asked.
    fn restore(&self) {
        if self.handle.IsZoomed() {
            self.handle.ShowWindow(co::SW::RESTORE);
        }
    }

    fn monitor(&self) -> Result<MONITORINFOEX> {
        Ok(self.handle.MonitorFromWindow(co::MONITOR::DEFAULTTONEAREST).GetMonitorInfo()?)
    }

    fn place(&self, corner: POINT, size: Size, flags: co::SWP) -> Result<()> {
        let flags = flags | co::SWP::NOZORDER | co::SWP::FRAMECHANGED;
        let size = SIZE::with(size.width, size.height);
        Ok(self.handle.SetWindowPos(HwndPlace::None, corner, size, flags)?)
    }
}

fn size_of_rect(rect: RECT) -> Size {
    Size { width: rect.right - rect.left, height: rect.bottom - rect.top }
}
