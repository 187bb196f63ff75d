//! The game as a player has it: a stick or keys, and a map to read.

use typein_testkit::{Build, Seat};

/// Column and row of the map, from 1, as the program's `x` and `y`.
pub type Square = (i32, i32);

pub const ABDUL: Square = (2, 5);
pub const PROVISIONS: Square = (3, 5);
pub const COMPANIONS: Square = (4, 5);
pub const HOME: Square = (5, 5);
pub const OUTSIDE_THE_ARCH: Square = (22, 6);
pub const MIDDLE_OF_THE_RUINS: Square = (27, 6);

/// Long enough for the game to see that the stick or a key has been let go.
const RELEASE_FRAMES: u32 = 6;
const RED: u32 = 0xFF0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Push {
    Up,
    Down,
    Left,
    Right,
    Fire,
}

pub const YES: Push = Push::Right;
pub const NO: Push = Push::Left;
pub const DIRECTIONS: [Push; 4] = [Push::Up, Push::Down, Push::Left, Push::Right];

impl Push {
    pub fn from(self, (x, y): Square) -> Square {
        match self {
            Self::Up => (x, y - 1),
            Self::Down => (x, y + 1),
            Self::Left => (x - 1, y),
            Self::Right => (x + 1, y),
            Self::Fire => (x, y),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Hands {
    Stick,
    /// The keys for up, down, left, right and fire, on a machine with no joystick interface.
    Keys([&'static str; 5]),
}

pub struct Journey {
    pub seat: Seat,
    hands: Hands,
}

impl Journey {
    pub fn title(hands: Hands, seed: u64) -> Self {
        Self::title_of(&Build::bundled("adventure"), hands, seed)
    }

    fn title_of(build: &Build, hands: Hands, seed: u64) -> Self {
        let interface = if matches!(hands, Hands::Stick) { "kempston" } else { "none" };
        let mut game = build.start(seed, &["--joystick", interface]);
        game.expect("AN ADVENTURE");
        Self { seat: Seat::at(game), hands }
    }

    /// In the street below the C of CITY.
    pub fn start(hands: Hands, seed: u64) -> Self {
        Self::start_build(&Build::bundled("adventure"), hands, seed)
    }

    pub fn start_build(build: &Build, hands: Hands, seed: u64) -> Self {
        let mut journey = Self::title_of(build, hands, seed);
        journey.pushes(&[Push::Fire; 2]);
        journey.seat.assert_shows("CITY");
        journey
    }

    /// A tap of two frames.
    #[track_caller]
    pub fn push(&mut self, push: Push) {
        self.hold(push, 2);
    }

    #[track_caller]
    pub fn pushes(&mut self, pushes: &[Push]) {
        pushes.iter().for_each(|&push| self.push(push));
    }

    #[track_caller]
    pub fn hold(&mut self, push: Push, frames: u32) {
        let control = match self.hands {
            Hands::Stick => format!("joystick {push:?}").to_lowercase(),
            Hands::Keys(keys) => format!("press {}", keys[push as usize]),
        };
        self.seat.play(&format!("{control} {frames}"));
        self.let_go();
    }

    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        self.seat.game.type_text(text);
        self.seat.settle();
        self.let_go();
    }

    /// Sets variables, and goes on at `line` with the figures shown afresh.
    #[track_caller]
    pub fn visit(&mut self, line: u16, assignments: &[&str]) {
        let lets: String = assignments.iter().map(|it| format!("LET {it}: ")).collect();
        self.seat.arrange(&format!("{lets}POKE 23560,0: GO SUB 160: GO SUB 630: GO TO {line}"));
        self.let_go();
    }

    #[track_caller]
    fn let_go(&mut self) {
        self.seat.game.run(&format!("wait {RELEASE_FRAMES}"));
        self.seat.read();
    }

    /// Changes the amount on offer as near to `wanted` as it will go, and confirms it.
    #[track_caller]
    pub fn choose_amount(&mut self, wanted: i32) {
        loop {
            let shown = self.amount();
            if shown != wanted {
                self.push(if shown < wanted { Push::Up } else { Push::Down });
            }
            if self.amount() == shown {
                return self.push(Push::Fire);
            }
        }
    }

    #[track_caller]
    pub fn amount(&self) -> i32 {
        let figure = self.seat.row(21).split_once("? ").and_then(|it| it.1.split(' ').next());
        figure.and_then(|it| it.parse().ok()).unwrap_or_else(|| self.seat.game.fail("no amount"))
    }

    /// The character at a square of the map; `▒` for trees, mountains, walls and the hero.
    pub fn ground(&self, (x, y): Square) -> char {
        let is_on_map = (1..=32).contains(&x) && (1..=13).contains(&y);
        let cell = is_on_map.then(|| self.seat.row(y as usize + 1).chars().nth(x as usize - 1));
        cell.flatten().unwrap_or(' ')
    }

    /// The one square that is white on red. On a letter of CITY there is none.
    pub fn hero(&self) -> Option<Square> {
        let text = self.seat.game.text();
        let map = &text.cells[2 * text.columns..15 * text.columns];
        let at = map.iter().position(|cell| cell.paper == RED)?;
        Some(((at % text.columns) as i32 + 1, (at / text.columns) as i32 + 1))
    }

    #[track_caller]
    pub fn vars<const N: usize>(&mut self, names: [&str; N]) -> [i32; N] {
        names.map(|name| self.seat.var(name))
    }
}
