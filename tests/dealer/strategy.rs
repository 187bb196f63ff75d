//! Ways to play, which use only what the screen shows.

use crate::desk::{Desk, Share, Stage};

/// Thirty years.
const MAX_MONTHS: u64 = 360;
const STEP: i32 = 5;

/// Headlines as the listing has them: text, company, jump. A jump of 0 reverses the trend.
pub fn headlines() -> Vec<(&'static str, usize, i32)> {
    let lines = include_str!("../../basic-src/dealer.bas").lines();
    let data = lines.filter_map(|line| line.strip_prefix('9')?.split_once(" DATA "));
    let read = |(_, items): (_, &'static str)| {
        let items: Vec<_> = items.split(',').collect();
        (items[0], items[1].parse().unwrap(), items[2].parse().unwrap())
    };
    data.map(read).collect()
}

pub trait Trader {
    /// How far he expects a share to move next month.
    fn expected_change(&mut self, share: &Share) -> i32;

    /// Sees a page other than the table.
    fn read(&mut self, _: &Desk, _: Stage) {}
}

pub struct NeverTrades;

impl Trader for NeverTrades {
    fn expected_change(&mut self, _: &Share) -> i32 {
        0
    }
}

pub struct TrustsArrows;

impl Trader for TrustsArrows {
    fn expected_change(&mut self, share: &Share) -> i32 {
        if share.rose { STEP } else { -STEP }
    }
}

/// Has learnt what each headline does, and keeps track of the trends from the first arrows on.
#[derive(Default)]
pub struct ReadsNews {
    /// By company, from 1.
    trends: [i32; 6],
    jumps: [i32; 6],
    /// Reversals that were read before the first arrows.
    is_reversed: [bool; 6],
}

impl Trader for ReadsNews {
    fn expected_change(&mut self, share: &Share) -> i32 {
        let company = share.company;
        if self.trends[company] == 0 {
            self.trends[company] =
                if share.rose != self.is_reversed[company] { STEP } else { -STEP };
        }
        self.trends[company] + self.jumps[company]
    }

    fn read(&mut self, desk: &Desk, stage: Stage) {
        if stage == Stage::Charts {
            self.jumps = [0; 6];
            for (trend, price) in self.trends[1..].iter_mut().zip(desk.prices()) {
                match price {
                    0 => *trend = STEP,
                    100 => *trend = -STEP,
                    _ => {}
                }
            }
        }
        let screen = desk.game.screen();
        for (_, company, jump) in headlines().into_iter().filter(|it| screen.contains(it.0)) {
            self.jumps[company] += jump;
            if jump == 0 {
                self.trends[company] *= -1;
                self.is_reversed[company] ^= true;
            }
        }
    }
}

/// Plays to an ending, or for `months`. Gives the last stage and the months that had gone by.
pub fn play_for(desk: &mut Desk, mut trader: impl Trader, months: u64) -> (Stage, u64) {
    loop {
        let gone = desk.number_after("Month").expect("a header") - 1;
        match desk.stage() {
            ending @ (Stage::Won | Stage::Bankrupt) => return (ending, gone),
            Stage::ForcedSelling => cover_debt(desk),
            Stage::Trading if gone >= months => return (Stage::Trading, gone),
            Stage::Trading => {
                hold_the_best(desk, &mut trader);
                desk.press("\n");
            }
            stage => {
                trader.read(desk, stage);
                desk.press(" ");
            }
        }
    }
}

pub fn play(desk: &mut Desk, trader: impl Trader) -> (Stage, u64) {
    play_for(desk, trader, MAX_MONTHS)
}

/// Holds the share that promises most for its price, and a little cash for the broker.
fn hold_the_best(desk: &mut Desk, trader: &mut impl Trader) {
    let shares = desk.shares();
    let promise = |share: &Share| {
        let change = u64::try_from(trader.expected_change(share)).ok()?;
        Some((*share, (change * 1000).checked_div(share.price).filter(|&it| it > 0)?))
    };
    let best = shares.iter().filter_map(promise).max_by_key(|(share, it)| (*it, share.held > 0));
    let best = best.map(|(share, _)| share);
    for share in shares.iter().filter(|share| share.held > 0) {
        if best.is_none_or(|best| best.company != share.company) {
            desk.press(&format!("s{}a\n", share.company));
        }
    }
    if let Some(best) = best.filter(|best| best.held == 0) {
        let number = desk.number_after("Cash £").expect("no debt") * 95 / 100 / best.price;
        if number > 0 {
            desk.press(&format!("b{}{number}\n", best.company));
        }
    }
}

/// Sells everything, which leaves cash in hand for the months to come.
fn cover_debt(desk: &mut Desk) {
    let share = desk.shares().into_iter().find(|share| share.held > 0).expect("shares to sell");
    desk.press(&format!("{}a\n", share.company));
}
