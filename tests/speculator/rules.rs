//! The known rules, with the dice loaded by breaking into the program.

use crate::*;

const SETS: [(&str, &[usize], i32); 10] = [
    ("BEEP", &[1, 2, 4], 20),
    ("SAVE", &[6, 8, 9], 30),
    ("PEEK", &[11, 12, 14], 40),
    ("DATA", &[16, 17, 19], 50),
    ("LOAD", &[21, 22, 24], 60),
    ("READ", &[26, 27, 29], 70),
    ("POKE", &[31, 32, 34], 80),
    ("RUN", &[36, 37, 39], 100),
    ("ROM", &[5, 15, 25, 35], 50),
    ("RAM", &[13, 33], 150),
];
const CPU: usize = 41;

/// Two people, of whom B stays on square 20 unless moved.
struct Table(Game);

impl Table {
    fn new() -> Self {
        let mut game = begin(1, 2, 0);
        game.expect(THROW);
        let mut table = Self(game);
        table.set("LET p(2)=20: LET fast=1");
        table
    }

    /// Stops the program if need be, and runs a command.
    fn set(&mut self, command: &str) {
        if !self.0.frame().at_prompt {
            self.0.run("press break");
            self.0.expect("BREAK");
        }
        self.0.run(&format!("basic {command}"));
        self.0.until_input();
    }

    fn own(&mut self, owner: u8, levels: &[(usize, u8)]) {
        for (square, level) in levels {
            self.set(&format!("LET o({square})={owner}: LET v({square})={level}"));
        }
    }

    /// A, who has `bytes`, throws these dice from that square. Gives the next prompt.
    fn throw(&mut self, bytes: i32, from: usize, dice: [usize; 2]) -> String {
        let [first, second] = dice;
        self.set(&format!(
            "LET n=1: LET w=1: LET n$=\"A\": LET u$=\"\\q\": LET b(1)={bytes}: LET b(2)=0: LET p(1)={from}"
        ));
        self.0.run(&format!("basic POKE 23560,0: LET d1={first}: LET d2={second}: GO TO 360"));
        self.prompt()
    }

    fn land(&mut self, bytes: i32, square: usize) -> String {
        self.throw(bytes, (square + 37) % 40 + 1, [1, 1])
    }

    fn prompt(&mut self) -> String {
        loop {
            self.0.until_input();
            let prompt = cells(&self.0, 22, 0..32).trim().to_owned();
            if prompt.ends_with(THROW) || prompt.ends_with("(Y/N)") {
                return prompt;
            }
        }
    }

    fn answer(&mut self, key: &str) {
        self.0.type_text(key);
        self.0.expect(THROW);
    }

    /// A's square and balance, and B's balance.
    fn state(&mut self) -> [i32; 3] {
        ["p(1)", "b(1)", "b(2)"].map(|name| self.0.number(name) as i32)
    }

    /// The letter beside a square, and the primaries in its paper.
    fn marker(&self, square: usize) -> (Option<char>, [bool; 3]) {
        let (row, column) = place(square);
        let cell = self.0.text().cells[(row + 1) * 32 + column];
        (cell.character, [16, 8, 0].map(|shift| cell.paper >> shift & 0xff != 0))
    }
}

#[test]
fn the_players_share_1800_bytes() {
    for (players, share) in [(2, 900), (3, 600), (4, 450)] {
        let game = begin(0, players, 0);
        let balances: Vec<_> = (1..=4).filter_map(|player| balance(&game, player)).collect();
        assert_eq!(balances, vec![share; players.into()]);
    }
}

#[test]
fn every_chip_has_its_name_price_and_place() {
    let mut table = Table::new();
    for (name, squares, price) in SETS {
        for &square in squares {
            let pay = if square <= 1 { 100 } else { 0 };
            assert_eq!(table.land(500, square), format!("Buy {name} for {price}? (Y/N)"));
            table.answer("Y");
            assert_eq!(table.state(), [square as i32, 500 + pay - price, 0]);
            assert_eq!(table.marker(square), (Some('A'), [true; 3]), "square {square}");
        }
    }
}

#[test]
fn counters_are_four_shapes_and_no_letters() {
    let text = begin(0, 4, 0).text();
    let counters = [(20, 20), (20, 21), (21, 20), (21, 21)].map(|(y, x)| text.cells[y * 32 + x]);
    assert!(counters.iter().all(|cell| cell.character.is_none()));
    assert_eq!(std::collections::BTreeSet::from(counters.map(|cell| cell.bitmap)).len(), 4);
}

#[test]
fn no_two_neighbouring_sets_have_one_colour_nor_green_beside_cyan() {
    let text = begin(0, 2, 0).text();
    let primaries = SETS.map(|(_, squares, _)| {
        let (row, column) = place(squares[0]);
        text.cells[row * 32 + column].paper.to_be_bytes().map(|level| level != 0)
    });
    for (one, other) in (0..8).map(|set| (set, (set + 1) % 8)).chain([(8, 9)]) {
        assert_ne!(primaries[one][..3], primaries[other][..3], "{}", SETS[one].0);
    }
}

#[test]
fn some_cards_pay_for_each_level_of_each_chip() {
    let mut table = Table::new();
    table.own(1, &[(1, 2), (2, 1), (13, 1)]);
    table.set("LET n=1: LET w=1: LET b(1)=0: LET t=11: LET card=2: GO TO 705");
    table.prompt();
    assert_eq!(table.state()[1], 4 * 15);
}

#[test]
fn a_chip_is_offered_only_to_one_who_can_pay() {
    let mut table = Table::new();
    assert!(table.land(149, 13).ends_with(THROW));
    assert_eq!(table.land(150, 13), "Buy RAM for 150? (Y/N)");
    table.answer("n");
    assert_eq!((table.state(), table.0.number("o(13)")), ([13, 150, 0], 0.0));
}

#[test]
fn a_forfeit_is_half_the_price_for_each_of_the_owners_levels_in_the_set() {
    let mut table = Table::new();
    table.own(1, &[(14, 1)]);
    for (levels, square, forfeit) in [
        (&[(6, 1)][..], 6, 15),
        (&[(11, 1), (12, 1)], 12, 40),
        (&[(21, 2), (22, 1), (24, 1)], 24, 120),
        (&[(36, 3), (37, 3), (39, 2)], 39, 400),
        (&[(5, 1), (15, 1), (25, 1), (35, 1)], 25, 100),
        (&[(13, 1), (33, 1)], 33, 150),
    ] {
        table.own(2, levels);
        table.land(500, square);
        assert_eq!(table.state(), [square as i32, 500 - forfeit, forfeit]);
    }
}

#[test]
fn a_whole_set_is_doubled_and_then_trebled() {
    let mut table = Table::new();
    table.own(1, &[(16, 1), (17, 1), (13, 1), (33, 1), (5, 1), (15, 1), (25, 1), (35, 1)]);
    for unraisable in [16, 13, 15] {
        assert!(table.land(500, unraisable).ends_with(THROW));
    }
    table.own(1, &[(19, 1)]);
    let (red, blue) = ([true, false, false], [false, false, true]);
    for (verb, cost, colour) in [("Double", 50, red), ("Treble", 100, blue)] {
        for square in [16, 17, 19] {
            assert_eq!(table.land(500, square), format!("{verb} DATA for {cost}? (Y/N)"));
            table.answer("y");
            assert_eq!((table.state()[1], table.marker(square)), (500 - cost, (Some('A'), colour)));
            assert!(table.land(500, 16).ends_with(THROW) || (verb, square) == ("Double", 19));
        }
    }
}

#[test]
fn the_start_pays_100_but_not_to_one_who_is_blocked() {
    let mut table = Table::new();
    for (from, dice, expected) in
        [(38, [6, 6], [10, 100, 0]), (37, [1, 2], [40, 100, 0]), (40, [4, 6], [10, 0, 0])]
    {
        table.throw(0, from, dice);
        assert_eq!(table.state(), expected);
    }
    table.set("LET p(2)=10");
    table.throw(0, 38, [6, 6]);
    assert_eq!(table.state(), [38, 0, 0]);
}

#[test]
fn the_cpu_takes_a_sixth_until_a_double() {
    let mut table = Table::new();
    table.land(600, 30);
    assert_eq!(table.state(), [CPU as i32, 600, 0]);
    assert!(cells(&table.0, 18, 25..32).contains('▒'));
    for (before, after) in [(600, 500), (500, 416), (7, 5), (1, 0), (0, 0)] {
        table.throw(before, CPU, [3, 4]);
        assert_eq!(table.state(), [CPU as i32, after, 0]);
    }
    table.throw(600, CPU, [5, 5]);
    assert_eq!(table.state(), [10, 600, 0]);
}

#[test]
fn six_squares_draw_a_card_and_one_card_costs_a_go() {
    let mut table = Table::new();
    for square in [3, 7, 18, 23, 28, 38] {
        table.set("LET card=0: DIM m(4)");
        table.land(500, square);
        assert_ne!(table.0.number("card"), 0.0, "square {square}");
    }
    table.set("POKE 23560,0: LET n=1: LET n$=\"A\": LET t=11: LET card=6: LET fast=0: GO TO 705");
    table.0.expect("Miss a go");
    table.0.expect("Player B");
    table.0.type_text("tn");
    table.0.expect("A misses a go");
}

#[test]
fn below_zero_a_player_is_out_and_the_chips_are_free() {
    let mut table = Table::new();
    table.own(1, &[(1, 1)]);
    table.own(2, &[(13, 1)]);
    assert!(table.land(75, 13).ends_with(THROW));
    assert_eq!(table.land(74, 13), "Another game? (Y/N)");
    assert!(message(&table.0).starts_with("Player B wins!"));
    assert_eq!((balance(&table.0, 1), table.0.number("o(1)")), (None, 0.0));
}

#[test]
fn the_dice_show_their_pips() {
    let mut table = Table::new();
    for dice in [[1, 6], [2, 5], [3, 4]] {
        table.throw(500, 13, dice);
        let pips = |left| {
            (6..9)
                .map(|row| cells(&table.0, row, left..left + 3).matches('▒').count())
                .sum::<usize>()
        };
        assert_eq!([pips(7), pips(12)], dice);
    }
}

/// A fair pair matches 1 time in 6, so with the help of line 350 it is 1/12 + 11/12 x 1/6.
#[test]
#[ignore = "throws 3,000 times"]
fn one_throw_in_twelve_is_made_a_double() {
    let mut table = Table::new();
    table.set("360 LET doubles=doubles+(d1=d2): NEXT z: STOP");
    table.0.run("basic LET doubles=0: FOR z=1 TO 3000: GO TO 350");
    table.0.expect("STOP statement");
    let share = table.0.number("doubles") / 3000.0;
    assert!((share - 17.0 / 72.0).abs() < 0.025, "{share}");
}
