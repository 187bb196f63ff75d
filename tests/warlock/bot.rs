//! Players who know only what the screen tells them.

use crate::mansion::Mansion;
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use typein_testkit::Seat;

const MAX_KEYS: usize = 5000;
pub const PROMPT_ROW: usize = 23;
const HARDEST_BLOW: i32 = 40;
/// The strength that a careful player wants left after a fight.
const RESERVE: i32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Escaped,
    Enchanted,
    Exhausted,
}

pub fn ending(seat: &Seat) -> Option<Ending> {
    let signs = [
        ("You have escaped", Ending::Escaped),
        ("turned you into", Ending::Enchanted),
        ("Your strength is gone", Ending::Exhausted),
    ];
    signs.into_iter().find(|(text, _)| seat.shows(text)).map(|(_, ending)| ending)
}

fn play(seat: &mut Seat, mut choose: impl FnMut(&Seat) -> char) -> Ending {
    for _ in 0..MAX_KEYS {
        if let Some(ending) = ending(seat) {
            return ending;
        }
        let key = choose(seat);
        seat.key(key);
    }
    seat.game.fail("the game does not end")
}

/// Takes any of the choices on offer.
pub fn play_at_random(seat: &mut Seat, seed: u64) -> Ending {
    let mut chance = StdRng::seed_from_u64(seed);
    play(seat, |seat| {
        let choices = seat.row(PROMPT_ROW).matches(char::is_numeric).count().max(2);
        char::from(b'1' + chance.random_range(0..choices) as u8)
    })
}

/// Searches everywhere, fights when he can afford to, and runs from the Warlock.
pub fn play_carefully(seat: &mut Seat) -> Ending {
    let mut hero = Careful::default();
    play(seat, |seat| {
        hero.take_note(seat);
        hero.choose(seat)
    })
}

#[derive(Default)]
struct Careful {
    level: i32,
    /// Known while he holds all the gold.
    exit_level: Option<i32>,
    /// As row and column, once a map has shown them.
    square: Option<(i32, i32)>,
    exit_square: Option<(i32, i32)>,
    is_on_grid: bool,
}

impl Careful {
    fn take_note(&mut self, seat: &Seat) {
        self.level = seat.find_number(" to level").unwrap_or(self.level);
        if seat.shows("found all the gold") {
            self.exit_level = Some(seat.number_after("door on level"));
            self.is_on_grid = seat.shows("the map marks");
        } else if seat.shows("search is on again") {
            self.exit_level = None;
        }
        if let (Some(row), Some(column)) = (seat.find_number("Row"), seat.find_number("Column")) {
            self.square = Some((row, column));
            if self.exit_level == Some(self.level) {
                // The hero's own mark hides the exit's.
                let mark = marked_squares(seat).find(|&square| square != (row, column));
                self.exit_square = mark.or(self.square);
            }
        }
    }

    fn choose(&mut self, seat: &Seat) -> char {
        let offers = |word| seat.row(PROMPT_ROW).contains(word);
        let climb = self.exit_level.unwrap_or(0) - self.level;
        let is_near_exit = self.exit_square.is_some() && self.exit_square == self.square;
        let is_searching = self.exit_level.is_none();
        if offers("Explore") {
            let stays = is_searching || (self.is_on_grid && climb == 0 && is_near_exit);
            if stays { 'e' } else { 'm' }
        } else if offers("Sideways") {
            'f'
        } else if offers("Left") {
            self.step()
        } else if offers("Open") {
            let is_exit = climb == 0 && (is_near_exit || !self.is_on_grid);
            if is_searching || is_exit { 'o' } else { 'l' }
        } else if offers("Down") {
            ['d', 'l', 'u'][(climb.signum() + 1) as usize]
        } else if offers("Hit") {
            if is_worth_a_blow(seat) { 'h' } else { 'r' }
        } else {
            'y'
        }
    }

    /// Towards the exit, or to and fro until he knows where it is.
    fn step(&mut self) -> char {
        let here @ (row, column) = self.square.expect("Move shows the map");
        let wander = (if row < 5 { row + 1 } else { row - 1 }, column);
        let (to_row, to_column) = self.exit_square.filter(|&exit| exit != here).unwrap_or(wander);
        let (key, square) = match () {
            () if to_row > row => ('f', (row + 1, column)),
            () if to_row < row => ('b', (row - 1, column)),
            () if to_column < column => ('l', (row, column - 1)),
            () => ('r', (row, column + 1)),
        };
        self.square = Some(square);
        key
    }
}

/// The squares of the map that show something other than their `+`.
pub fn marked_squares(seat: &Seat) -> impl Iterator<Item = (i32, i32)> {
    let squares = (1..=5).flat_map(|row| (1..=5).map(move |column| (row, column)));
    squares.filter(|&(row, column)| {
        seat.row(13 - 2 * row as usize).chars().nth(9 + 2 * column as usize) != Some('+')
    })
}

fn is_worth_a_blow(seat: &Seat) -> bool {
    let sum_to = |n: i32| n * (n + 1) / 2;
    let margin = HARDEST_BLOW - seat.number_after("Resistance");
    let endurance = seat.row(21).split_whitespace().last().and_then(|it| it.parse::<i32>().ok());
    let likely_cost = endurance.expect("an endurance") * sum_to(HARDEST_BLOW) / sum_to(margin);
    !seat.row(14).contains("Warlock") && seat.number_after("Strength") > likely_cost + RESERVE
}
