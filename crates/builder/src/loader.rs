//! The short program that defines graphics and shows a picture, and then loads the listing's own.

use crate::extras::graphics::{FIRST_SYMBOL, FIRST_UDG, Graphics};
use crate::output::Screen;
use typein_basic::{Dialect, Options, Program, compile};

/// Opens the loader's first remark, and tells it from a program that someone wrote.
const MARK: &str = "bastape loader";

/// `LOAD ""` prints the program's name, between two line ends. The loader points the screen's
/// channel at this routine, which prints nothing and puts the ROM's back after the second.
const SILENCER: [&[u8]; 10] = [
    &[0xfe, 0x0d],       // cp 13
    &[0xc0],             // ret nz
    &[0x21, 0xb0, 0x5c], // ld hl,23728   a spare system variable, which the loader sets to 2
    &[0x35],             // dec (hl)
    &[0xc0],             // ret nz
    &[0x2a, 0x51, 0x5c], // ld hl,(CURCHL)
    &[0x36, 0xf4],       // ld (hl),0xf4  PRINT-OUT is at 0x09f4
    &[0x23],             // inc hl
    &[0x36, 0x09],       // ld (hl),0x09
    &[0xc9],             // ret
];

/// A line's number and length, and the token of `REM`.
const BEFORE_REMARK: usize = 5;

/// What is to be done before the listing's own program loads.
#[derive(Default)]
pub struct Loader {
    pub picture: Option<Picture>,
    pub graphics: Graphics,
}

pub struct Picture {
    pub screen: Screen,
    pub border: u16,
    /// The seconds for which it stays, unless a key is pressed.
    pub pause: u16,
}

impl Loader {
    /// `None` if there is nothing to do. `names` are those of the picture and the program, which a
    /// tape can leave empty.
    pub fn program(&self, dialect: Dialect, names: [&str; 2]) -> Option<Program> {
        let listing = match dialect {
            _ if self.picture.is_none() && self.graphics.is_empty() => return None,
            Dialect::Sinclair => self.spectrum(),
            Dialect::Locomotive => self.cpc(names),
        };
        Some(compile(&listing, dialect, &Options::default()).program)
    }

    fn spectrum(&self) -> String {
        let (mut define, mut data) = (String::new(), String::new());
        if !self.graphics.is_empty() {
            let count = self.graphics.len();
            // A search for DATA trips over line 1's code, and LOAD leaves its pointer as it is.
            define = format!(
                "RESTORE {FIRST_UDG}: FOR g=1 TO {count}: READ u: LET u=USR \"a\"+8*u: \
                 FOR i=u TO u+7: READ b: POKE i,b: NEXT i: NEXT g: RESTORE : "
            );
            for (&code, rows) in &self.graphics {
                data += &format!("\n{code} DATA {},{}", code - FIRST_UDG, numbers(rows));
            }
        }
        let Some(Picture { border, pause, .. }) = self.picture else {
            return format!("1 REM {MARK}\n2 {define}LOAD \"\"{data}");
        };
        let pause = if pause > 0 { format!(": PAUSE {}", 50 * pause) } else { String::new() };
        let code: String = SILENCER.concat().iter().map(|byte| format!("\\{{{byte}}}")).collect();
        let offset = BEFORE_REMARK + MARK.len();
        format!(
            "1 REM {MARK}{code}
             2 {define}BORDER {border}: LOAD \"\"SCREEN${pause}
             3 LET r=PEEK 23635+256*PEEK 23636+{offset}: LET c=PEEK 23631+256*PEEK 23632+5
             4 POKE 23728,2: POKE c,r-256*INT (r/256): POKE c+1,INT (r/256): LOAD \"\"{data}"
        )
    }

    /// A `!` before a name keeps the firmware's messages off the screen.
    fn cpc(&self, [picture, program]: [&str; 2]) -> String {
        let mut lines = vec![format!("REM {MARK}")];
        let lowest = self.graphics.keys().next().filter(|&&code| code < FIRST_SYMBOL);
        lines.extend(lowest.map(|code| format!("SYMBOL AFTER {code}")));
        let symbol = |(code, rows)| format!("SYMBOL {code},{}", numbers(rows));
        lines.extend(self.graphics.iter().map(symbol));
        let mut last = String::new();
        if let Some(Picture { screen: Screen::Cpc(screen), border, pause }) = &self.picture {
            let inks = screen.inks.iter().enumerate().map(|(pen, ink)| format!(":INK {pen},{ink}"));
            lines.push(format!("MODE {}:BORDER {border}{}", screen.mode, inks.collect::<String>()));
            last = format!("LOAD \"!{picture}\",&C000:");
            if *pause > 0 {
                last += &format!("t=TIME+{}:WHILE TIME<t AND INKEY$=\"\":WEND:", 300 * pause);
            }
        }
        lines.push(format!("{last}RUN \"!{program}\""));
        lines.iter().zip(1..).map(|(line, number)| format!("{number} {line}\n")).collect()
    }
}

fn numbers(rows: &[u8; 8]) -> String {
    rows.map(|row| row.to_string()).join(",")
}

pub fn is_loader(program: &Program) -> bool {
    let remark = program.lines.get(BEFORE_REMARK..).unwrap_or_default();
    remark.trim_ascii_start().starts_with(MARK.as_bytes())
}
