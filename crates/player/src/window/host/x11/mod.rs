//! A connection of our own to the X server, beside minifb's.
//!
//! minifb tells nothing of a key that has no US name, such as a French digit, so it could not be
//! held in a game. It also loses quick clicks, cannot fill the screen, and sends every pixel for
//! any change.

mod keymap;
mod listener;
mod patcher;
mod size_limit;

use super::super::input::Input;
use super::super::view::{Canvas, Rect, Size};
use super::Backend;
use anyhow::Result;
use listener::Listener;
use minifb::Window;
use patcher::Patcher;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

pub(super) struct X11 {
    connection: Arc<RustConnection>,
    root: u32,
    window: u32,
    patcher: Option<Patcher>,
    /// The window's place and size before it filled a screen that has no window manager.
    ordinary: Option<ConfigureWindowAux>,
}

impl X11 {
    pub fn attach(window: &Window, class: &str, inputs: Sender<Input>) -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let (root, window) =
            (connection.setup().roots[screen].root, window.get_window_handle() as u32);
        let connection = Arc::new(connection);
        // minifb has not waited for its window to be made.
        wait_for_window(&connection, window)?;
        let listener = Listener::new(Arc::clone(&connection), root, window)?;
        let patcher = Patcher::new(Arc::clone(&connection), window).ok();
        let class = format!("{class}\0{class}\0");
        connection.change_property8(
            PropMode::REPLACE,
            window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            class.as_bytes(),
        )?;
        connection.flush()?;
        std::thread::Builder::new().name("x11".into()).spawn(move || listener.run(&inputs))?;
        Ok(Self { connection, root, window, patcher, ordinary: None })
    }

    fn atom(&self, name: &str) -> Result<Atom> {
        Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    fn configure(&self, place: &ConfigureWindowAux) -> Result<()> {
        Ok(self.connection.configure_window(self.window, place)?.check()?)
    }

    fn ask_for_fullscreen(&self, on: bool) -> Result<()> {
        const FROM_APPLICATION: u32 = 1;
        let data = [on.into(), self.atom("_NET_WM_STATE_FULLSCREEN")?, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.window, self.atom("_NET_WM_STATE")?, data);
        let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        Ok(self.connection.send_event(false, self.root, listeners, message)?.check()?)
    }
}

impl Backend for X11 {
    fn patch(&mut self, canvas: &Canvas, area: Rect) -> bool {
        self.patcher.as_mut().is_some_and(|patcher| patcher.patch(canvas, area).is_ok())
    }

    fn finish_patches(&mut self) {
        // If the display has gone, minifb is about to find out.
        let _ = self.connection.sync();
    }

    fn set_fullscreen(&mut self, _: &mut Window, _: &str, on: bool) -> Result<()> {
        if let Some(ordinary) = self.ordinary.take() {
            return self.configure(&ordinary);
        }
        if has_window_manager(&self.connection, self.root)? || !on {
            return self.ask_for_fullscreen(on);
        }
        let now = self.connection.get_geometry(self.window)?.reply()?;
        let size = Size { width: now.width.into(), height: now.height.into() };
        self.ordinary = Some(sized(size).x(i32::from(now.x)).y(i32::from(now.y)));
        self.configure(&sized(screen_size(&self.connection, self.root)?).x(0).y(0))
    }

    fn resize(&mut self, _: &mut Window, _: &str, size: Size) -> Result<()> {
        let screen = screen_size(&self.connection, self.root)?;
        let size = size.min(screen);
        let corner =
            self.connection.translate_coordinates(self.window, self.root, 0, 0)?.reply()?;
        let (x, y) = (i32::from(corner.dst_x), i32::from(corner.dst_y));
        let (max_x, max_y) = (screen.width - size.width, screen.height - size.height);
        match x > max_x || y > max_y {
            true => self.configure(&sized(size).x(x.min(max_x)).y(y.min(max_y))),
            false => self.configure(&sized(size)),
        }
    }
}

fn has_window_manager(connection: &RustConnection, root: u32) -> Result<bool> {
    let wanted = connection.get_window_attributes(root)?.reply()?.all_event_masks;
    Ok(wanted.contains(EventMask::SUBSTRUCTURE_REDIRECT))
}

fn screen_size(connection: &RustConnection, root: u32) -> Result<Size> {
    let screen = connection.get_geometry(root)?.reply()?;
    Ok(Size { width: screen.width.into(), height: screen.height.into() })
}

fn sized(size: Size) -> ConfigureWindowAux {
    ConfigureWindowAux::new().width(size.width as u32).height(size.height as u32)
}

fn wait_for_window(connection: &RustConnection, window: u32) -> Result<()> {
    const TRIES: u32 = 200;
    for _ in 0..TRIES {
        if connection.get_geometry(window)?.reply().is_ok() {
            return Ok(());
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    anyhow::bail!("the window is not on this display")
}
