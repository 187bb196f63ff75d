//! What the ports read from the keyboard's matrix and the joystick.

use super::caps::digit;
use typein_machine::{Joystick, Keys};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JoystickInterface {
    #[default]
    Kempston,
    /// Interface 2's first socket: keys 6 to 0.
    Sinclair,
    /// Its second: keys 1 to 5.
    SinclairSecond,
    /// Keys 5 to 8, and 0.
    Cursor,
    None,
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    keys: Keys,
    joystick: Joystick,
    interface: JoystickInterface,
    /// For each half-row, the data lines that it pulls low when it is addressed.
    half_rows: [u8; 8],
}

impl Controls {
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// Whether the keyboard reads as if no key were down.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.half_rows == [0; 8]
    }

    pub fn interface(&self) -> JoystickInterface {
        self.interface
    }

    pub fn set_keys(&mut self, keys: Keys) {
        if std::mem::replace(&mut self.keys, keys) != keys {
            self.connect();
        }
    }

    pub fn set_joystick(&mut self, joystick: Joystick) {
        if std::mem::replace(&mut self.joystick, joystick) != joystick {
            self.connect();
        }
    }

    pub fn set_interface(&mut self, interface: JoystickInterface) {
        self.interface = interface;
        self.connect();
    }

    /// The five low bits of the ULA's port: clear for a key down in a half-row whose line is low.
    #[inline]
    pub fn key_bits(&self, address_lines: u8) -> u8 {
        if self.is_idle() {
            return 0x1F;
        }
        let addressed = (0..8).filter(|line| address_lines >> line & 1 == 0);
        addressed.fold(0x1F, |bits, line| bits & !self.half_rows[line])
    }

    /// What a Kempston interface puts on the bus, if one is fitted and the port is its own.
    pub fn kempston(&self, port: u16) -> Option<u8> {
        let Joystick { right, left, down, up, fire, .. } = self.joystick;
        (self.interface == JoystickInterface::Kempston && port & 0xE0 == 0).then(|| {
            [fire, up, down, left, right].iter().fold(0, |bits, &on| bits << 1 | u8::from(on))
        })
    }

    fn connect(&mut self) {
        let wired = with_ghosts(half_rows(self.keys));
        // An interface drives the data lines itself, so it makes no ghosts.
        let stick = half_rows(self.joystick_keys());
        self.half_rows = std::array::from_fn(|line| wired[line] | stick[line]);
    }

    fn joystick_keys(&self) -> Keys {
        let digits = match self.interface {
            JoystickInterface::Sinclair => [6, 7, 8, 9, 0],
            JoystickInterface::SinclairSecond => [1, 2, 3, 4, 5],
            JoystickInterface::Cursor => [5, 8, 6, 7, 0],
            JoystickInterface::Kempston | JoystickInterface::None => return Keys::NONE,
        };
        let Joystick { left, right, down, up, fire, .. } = self.joystick;
        let moves = [left, right, down, up, fire].into_iter().zip(digits);
        moves.filter(|&(on, _)| on).fold(Keys::NONE, |keys, (_, value)| keys | digit(value))
    }
}

fn half_rows(keys: Keys) -> [u8; 8] {
    std::array::from_fn(|line| (keys.0 >> (5 * line)) as u8 & 0x1F)
}

/// The keys have no diodes, so half-rows that share a pressed column act as one.
fn with_ghosts(pressed: [u8; 8]) -> [u8; 8] {
    let spread = |columns: u8| {
        pressed
            .iter()
            .filter(|&&other| other & columns != 0)
            .fold(columns, |all, other| all | other)
    };
    // Each round that changes anything adds one of the four other columns.
    pressed.map(|columns| (0..4).fold(columns, |columns, _| spread(columns)))
}
