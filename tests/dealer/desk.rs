//! The game as a player has it: keys to press and a screen to read.

use typein_testkit::{Build, Game};

/// Lines of the listing at which a test goes on after changing variables.
pub const MONTH_STARTS: u16 = 300;
pub const PRICES_MOVE: u16 = 390;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Charts,
    EarlyHeadline,
    ForcedSelling,
    Trading,
    /// Choosing a company or a number, at stage 3 or 4.
    Dealing,
    LateHeadlines,
    Won,
    Bankrupt,
}

/// A row of the table of prices and holdings.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub company: usize,
    pub price: u64,
    /// As its arrow says: whether the price rose last month.
    pub rose: bool,
    pub held: u64,
}

pub struct Desk {
    pub game: Game,
    /// For each key, the frames until the game looked for another, and the stage then shown.
    pub answers: Vec<(u32, Stage)>,
}

impl Desk {
    /// At the charts of the first month.
    pub fn open(seed: u64) -> Self {
        Self::open_build(&Build::bundled("dealer"), seed)
    }

    pub fn open_build(build: &Build, seed: u64) -> Self {
        let mut game = build.start(seed, &[]);
        game.expect("Press any key");
        game.type_text(" ");
        game.expect("Broker's fee");
        game.until_input();
        Self { game, answers: Vec::new() }
    }

    pub fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            self.game.type_text(&key.to_string());
            let frames = self.game.until_input();
            self.answers.push((frames, self.stage()));
        }
    }

    /// Stops the program, enters `statements` and goes on at `line`.
    pub fn arrange(&mut self, statements: &str, line: u16) {
        self.game.run("press break");
        self.game.run("press break");
        self.game.expect("Ready");
        self.game.run(&format!("basic {statements}:GOSUB 6000:GOTO {line}"));
        self.game.until_input();
        if line == PRICES_MOVE {
            self.game.type_text(" ");
        }
        self.game.expect("Broker's fee");
        self.game.until_input();
    }

    pub fn stage(&self) -> Stage {
        let signs = [
            ("MILLIONAIRE", Stage::Won),
            ("BANKRUPT", Stage::Bankrupt),
            ("Broker's fee", Stage::Charts),
            ("EARLY HEADLINE", Stage::EarlyHeadline),
            ("must sell", Stage::ForcedSelling),
            ("Next month", Stage::Trading),
            ("Holding", Stage::Dealing),
            ("LATE HEADLINES", Stage::LateHeadlines),
        ];
        let screen = self.game.screen();
        let sign = signs.iter().find(|(text, _)| screen.contains(text));
        sign.unwrap_or_else(|| self.game.fail("no stage that a player knows")).1
    }

    /// Presses ENTER, which ends every stage but forced selling, until `stage` comes up anew.
    pub fn go_on_to(&mut self, stage: Stage) {
        for _ in 0..4 {
            self.press("\n");
            if self.stage() == stage {
                return;
            }
        }
        self.game.fail(&format!("{stage:?} did not come"))
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        if !self.game.screen().contains(text) {
            self.game.fail(&format!("`{text}` is not shown"));
        }
    }

    pub fn number_after(&self, label: &str) -> Option<u64> {
        let screen = self.game.screen();
        screen.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    }

    /// The five prices under the bars.
    pub fn prices(&self) -> Vec<u64> {
        let row = self.game.text().lines().nth(14).expect("25 rows");
        row.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
    }

    pub fn shares(&self) -> Vec<Share> {
        let read = |(row, company): (String, usize)| {
            let (name, figures) = row.split_once('£')?;
            let mut figures = figures.split_whitespace().map(str::parse);
            let price = figures.next()?.ok()?;
            let held = figures.next().unwrap_or(Ok(0)).ok()?;
            Some(Share { company, price, rose: name.ends_with('↑'), held })
        };
        let shares: Option<_> = self.game.text().lines().skip(17).zip(1..=5).map(read).collect();
        shares.unwrap_or_else(|| self.game.fail("the table cannot be read"))
    }
}
