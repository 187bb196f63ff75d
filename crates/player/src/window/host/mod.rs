//! The window on the user's desktop.

mod key_log;
mod portable;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use super::input::Input;
use super::view::{Canvas, Change, Rect, Size};
use anyhow::{Result, anyhow};
use minifb::{Scale, ScaleMode, Window, WindowOptions};
use std::sync::mpsc::Sender;

pub(super) struct Host {
    backend: Box<dyn Backend>,
    window: Window,
    title: String,
    is_fullscreen: bool,
    shows_pointer: bool,
}

/// What minifb leaves to each window system. Input goes to the sender that it was made with.
trait Backend {
    /// Follows each of minifb's updates.
    fn poll(&mut self, _window: &mut Window) {}

    /// Shows a part of the canvas, for less work than minifb takes to show all. False if it cannot.
    fn patch(&mut self, _canvas: &Canvas, _area: Rect) -> bool {
        false
    }

    /// Waits until all patches have been shown, so that none lands on what minifb shows next.
    fn finish_patches(&mut self) {}

    fn set_fullscreen(&mut self, window: &mut Window, title: &str, on: bool) -> Result<()>;

    /// As far as the screen has room.
    fn resize(&mut self, window: &mut Window, title: &str, size: Size) -> Result<()>;
}

impl Host {
    /// `class` is the name by which the desktop knows the program.
    pub fn open(title: &str, class: &str, size: Size, inputs: Sender<Input>) -> Result<Self> {
        let mut window = new_window(title, size, Scale::X1, true)?;
        let backend = match own_backend(&window, class, inputs.clone()) {
            Some(backend) => backend,
            None => Box::new(portable::Portable::attach(&mut window, inputs)?),
        };
        Ok(Self {
            backend,
            window,
            title: title.to_owned(),
            is_fullscreen: false,
            shows_pointer: true,
        })
    }

    /// Also takes in the window system's events.
    pub fn show(&mut self, canvas: &Canvas, change: Change) -> Result<()> {
        if let Change::Areas(areas) = change
            && areas.into_iter().all(|area| self.backend.patch(canvas, area))
        {
            self.window.update();
            self.backend.poll(&mut self.window);
            return Ok(());
        }
        self.backend.finish_patches();
        let Size { width, height } = canvas.size();
        let outcome =
            self.window.update_with_buffer(canvas.pixels(), width as usize, height as usize);
        self.backend.poll(&mut self.window);
        outcome.map_err(|error| anyhow!("cannot draw in the window: {error:?}"))
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn size(&self) -> Size {
        size_of(&self.window)
    }

    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    pub fn show_pointer(&mut self, on: bool) {
        if std::mem::replace(&mut self.shows_pointer, on) != on {
            self.window.set_cursor_visibility(on);
        }
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn set_fullscreen(&mut self, on: bool) -> Result<()> {
        if std::mem::replace(&mut self.is_fullscreen, on) == on {
            return Ok(());
        }
        self.backend.set_fullscreen(&mut self.window, &self.title, on)
    }

    /// A window that fills the screen stays as it is.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        if self.is_fullscreen {
            Ok(())
        } else {
            self.backend.resize(&mut self.window, &self.title, size)
        }
    }
}

fn size_of(window: &Window) -> Size {
    let (width, height) = window.get_size();
    Size { width: width.max(1) as i32, height: height.max(1) as i32 }
}

fn new_window(title: &str, size: Size, scale: Scale, has_frame: bool) -> Result<Window> {
    let options = WindowOptions {
        resize: has_frame,
        borderless: !has_frame,
        title: has_frame,
        scale,
        scale_mode: ScaleMode::UpperLeft,
        ..WindowOptions::default()
    };
    let mut window =
        Window::new(title, size.width as usize, size.height as usize, options).map_err(explain)?;
    // The machine's own frame rate is no whole number, so the pacing is ours.
    window.set_target_fps(0);
    Ok(window)
}

fn explain(error: minifb::Error) -> anyhow::Error {
    let cause = match error {
        minifb::Error::WindowCreate(cause) => cause,
        other => other.to_string(),
    };
    match std::env::var("DISPLAY").ok().filter(|display| !display.is_empty()) {
        _ if !cause.starts_with("XOpenDisplay") && !cause.starts_with("failed to load") => {
            anyhow!(cause)
        }
        None => anyhow!("there is no display"),
        Some(display) if cause.starts_with("XOpenDisplay") => {
            anyhow!("cannot open display {display}")
        }
        Some(_) => anyhow!("libX11 or libXcursor is not installed"),
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
fn own_backend(window: &Window, class: &str, inputs: Sender<Input>) -> Option<Box<dyn Backend>> {
    Some(Box::new(x11::X11::attach(window, class, inputs).ok()?))
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
fn own_backend(_: &Window, _: &str, _: Sender<Input>) -> Option<Box<dyn Backend>> {
    None
}
