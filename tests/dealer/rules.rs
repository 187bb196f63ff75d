//! Each rule, on the running program.

use crate::desk::{Desk, MONTH_STARTS, PRICES_MOVE, Stage};
use crate::strategy::headlines;

const NOISE: usize = 48;

/// Statements that make these the next three headlines, in some order, and all later ones noise.
fn next_news(texts: &[&str]) -> String {
    let mut statements = format!("dealt=45:FOR i=1 TO 48:pack(i)={NOISE}:NEXT");
    for (text, place) in texts.iter().zip(46..) {
        let story = headlines().iter().position(|(own, ..)| own == text).expect("a headline");
        statements += &format!(":pack({place})={}", story + 1);
    }
    statements
}

/// At the charts, with all five at `price` and rising.
fn market(price: u32, more: &str) -> Desk {
    let mut desk = Desk::open(0);
    let prices = format!("FOR i=1 TO 5:price(i)={price}:trend(i)=5:change(i)=5:NEXT");
    desk.arrange(&format!("cash=100:{prices}:{more}"), MONTH_STARTS);
    desk
}

#[test]
fn the_game_starts_in_april_with_100_pounds_less_the_first_fee() {
    let desk = Desk::open(0);
    for text in ["April", "You start with £100", "Broker's fee £2", "Cash £98", "Assets £98"] {
        desk.assert_shows(text);
    }
}

#[test]
fn a_month_has_five_stages() {
    let mut desk = market(50, "cash=-10:held(1)=10");
    let mut stages = vec![desk.stage()];
    for keys in ["x", "\n", "1a\n", "\n", " "] {
        desk.press(keys);
        stages.push(desk.stage());
    }
    use Stage::*;
    assert_eq!(stages, [Charts, EarlyHeadline, ForcedSelling, Trading, LateHeadlines, Charts]);
    desk.assert_shows("May");
}

#[test]
fn the_fee_grows_with_assets_and_tax_is_yearly_and_at_least_100() {
    let mut desk = market(50, "held(2)=198");
    assert_eq!(desk.number_after("fee £"), Some(1 + 100));
    for (month, cash, tax) in [(12, 300, 100), (24, 5000, 250), (11, 5000, 0), (13, 5000, 0)] {
        desk.arrange(&format!("held(2)=0:month={month}:cash={cash}"), MONTH_STARTS);
        assert_eq!(desk.number_after("Tax demand £").unwrap_or(0), tax);
        assert_eq!(desk.number_after("Cash £"), Some(cash - tax - 1 - cash / 100));
    }
}

#[test]
fn prices_move_by_5_and_turn_at_100_and_at_0() {
    let mut desk = market(95, &format!("price(2)=5:trend(2)=-5:price(3)=40:{}", next_news(&[])));
    for prices in [[100, 0, 45], [95, 5, 50], [90, 10, 55]] {
        desk.go_on_to(Stage::Charts);
        assert_eq!(desk.prices()[..3], prices);
    }
}

#[test]
fn a_reversal_and_a_jump_of_10_take_15_to_20_and_then_15() {
    let news = ["BOARDROOM COUP AT ENGINE WORKS", "NEW OIL RIGS ARE ON SCHEDULE"];
    let mut desk = market(15, &next_news(&news));
    desk.go_on_to(Stage::Trading);
    let share = desk.shares()[0];
    assert_eq!((share.price, share.rose), (15, true), "news acts only after trading");
    desk.go_on_to(Stage::Charts);
    assert_eq!(desk.prices()[0], 20);
    desk.assert_shows("↑£20");
    assert_eq!(desk.game.number("trend(1)"), -5.0, "it only looks as if it is rising");
    desk.arrange(&next_news(&[]), MONTH_STARTS);
    desk.go_on_to(Stage::Charts);
    assert_eq!(desk.prices()[0], 15);
    desk.assert_shows("↓£15");
}

#[test]
fn arrows_show_the_last_change_against_a_rising_trend() {
    let mut desk =
        market(50, &next_news(&["CAR WORKERS DOWN TOOLS", "HAILSTORMS FLATTEN THE BARLEY"]));
    desk.go_on_to(Stage::Charts);
    desk.go_on_to(Stage::Trading);
    for price in ["↓£45", "↑£55", "=£50"] {
        assert!(desk.game.screen().matches(price).count() >= 2, "{price}, in chart and table");
    }
}

#[test]
fn the_broker_sells_for_his_own_fee_but_not_for_the_tax() {
    let mut desk = market(10, "cash=0:held(1)=5:held(2)=245");
    desk.assert_shows("Broker's fee £26 (sold 3 Petro)");
    desk.assert_shows("Cash £4");
    desk.press("  ");
    assert_eq!((desk.stage(), desk.shares()[1].held), (Stage::Trading, 242));
    desk.arrange("cash=0:month=12", MONTH_STARTS);
    desk.go_on_to(Stage::ForcedSelling);
}

#[test]
fn the_table_does_not_give_away_an_early_reversal_and_a_second_one_undoes_it() {
    let mut desk = market(50, &next_news(&["BOARDROOM COUP AT ENGINE WORKS"; 3]));
    desk.go_on_to(Stage::Trading);
    assert!(desk.shares()[0].rose);
    let twice = next_news(&["OIL STATES CHANGE THEIR MINDS"; 2]);
    desk.arrange(&twice, MONTH_STARTS);
    desk.go_on_to(Stage::Charts);
    assert_eq!(desk.prices()[..2], [45, 55]);
}

#[test]
fn crop_failure_helps_farming_and_oil_rigs_move_engineering_not_petroleum() {
    let news = ["CROP FAILURE ON THE CONTINENT", "NEW OIL RIGS ARE ON SCHEDULE"];
    let mut desk = market(50, &next_news(&news));
    desk.go_on_to(Stage::Charts);
    assert_eq!(desk.prices(), [65, 55, 55, 55, 65]);
}

#[test]
fn just_half_of_the_headlines_act_and_all_fit_the_paper() {
    let mut desk = Desk::open(0);
    assert_eq!(desk.game.number("stories"), 48.0);
    let acts = |story: &usize| desk.game.number(&format!("about({story})")) != 0.0;
    assert_eq!((1..=48).filter(acts).count(), 24);
    assert_eq!(headlines().len(), 48);
    assert!(headlines().iter().all(|(text, ..)| text.len() <= 38));
}

#[test]
fn a_holding_that_reaches_0_is_lost_and_cannot_be_bought_again() {
    let mut desk = Desk::open(0);
    desk.arrange("price(3)=5:trend(3)=-5:held(3)=1000", PRICES_MOVE);
    desk.assert_shows("Lost at £0: Chem");
    desk.go_on_to(Stage::Trading);
    desk.press("b3");
    desk.assert_shows("cannot be bought");
    assert_eq!(desk.game.number("held(3)"), 0.0);
}

#[test]
fn a_debtor_must_sell_until_the_debt_is_covered() {
    let mut desk = market(10, "cash=-21:held(4)=10");
    desk.assert_shows("Debt £22");
    desk.go_on_to(Stage::ForcedSelling);
    desk.press("\nb14");
    desk.assert_shows("3 to clear the debt");
    desk.press("2\n");
    assert_eq!(desk.stage(), Stage::ForcedSelling);
    desk.press("41\n");
    assert_eq!(desk.stage(), Stage::Trading);
    desk.assert_shows("Cash £8");
}

#[test]
fn a_debt_that_the_shares_just_cover_is_not_bankruptcy() {
    market(10, "cash=-99:held(1)=10").go_on_to(Stage::ForcedSelling);
    market(10, "cash=-100:held(1)=10").go_on_to(Stage::Bankrupt);
}

#[test]
fn illegal_entries_are_ignored() {
    let mut desk = market(20, "price(2)=100");
    desk.go_on_to(Stage::Trading);
    desk.press("x7 s1");
    desk.assert_shows("You hold none");
    desk.press("\nB962");
    desk.assert_shows("cannot afford");
    desk.press("15\n9999999999\n");
    desk.assert_shows("Cash £98");
    desk.press("-.e34");
    desk.game.run("press del");
    desk.press("\nS14\n\n");
    assert_eq!((desk.shares()[0].held, desk.number_after("Cash £")), (3, Some(38)));
}

#[test]
fn large_sums_and_holdings_are_plain_whole_pounds() {
    let mut desk = market(5, &format!("cash=900000:{}", next_news(&[])));
    desk.go_on_to(Stage::Trading);
    desk.press("b5178199\n");
    assert_eq!((desk.shares()[4].held, desk.number_after("Cash £")), (178_199, Some(4)));
    desk.go_on_to(Stage::Charts);
    desk.assert_shows("rose £890995");
    desk.assert_shows("Assets £1764174");
}

#[test]
fn a_bar_is_four_lines_high_for_each_5_pounds() {
    let desk = market(0, "price(2)=5:price(3)=50:price(4)=95:price(5)=100");
    let picture = desk.game.text();
    let height = |column: usize| -> u32 {
        let cells = picture.rows().skip(1).take(11).map(|row| row[column]);
        let lines = cells.flat_map(|cell| {
            cell.bitmap.map(|bits| if bits & 1 == 1 { cell.ink } else { cell.paper })
        });
        lines.filter(|&colour| colour != picture.border).map(|_| 1).sum()
    };
    const LID: u32 = 4;
    assert_eq!([5, 12, 19, 26, 33].map(height), [0, 4, 40, 76, 80].map(|lines| lines + LID));
}

#[test]
fn the_sound_rises_or_falls_with_the_holdings() {
    for (trend, rises) in [(5, true), (-5, false)] {
        let mut desk = market(50, &format!("held(1)=1:trend(1)={trend}:{}", next_news(&[])));
        desk.go_on_to(Stage::LateHeadlines);
        desk.game.run("wait 50");
        desk.game.type_text(" ");
        let pitches = desk.game.pitches(150);
        let (early, late) = (pitches[2], pitches[pitches.len() * 2 / 3]);
        assert!(if rises { late > 1.3 * early } else { early > 1.3 * late }, "{pitches:?}");
    }
}
