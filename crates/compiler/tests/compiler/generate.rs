//! Random programs that use the whole language, and mostly run to their end.

use rand::prelude::*;

const EDGES: &str = "0 1 2 255 256 32767 32768 65535 65536 65537 -1 -255 -256 -32768 -65535 -65536 \
    (-65535-1) .5 -.5 .1 .49999999 1.5 2.5 -2.5 65535.5 -65535.5 1e9 4294967295 2147483648 1e-9 1e20 \
    1e-20 1e38 1e-38 3e-39 1.7e38 PI 99999999 123456789 (1/3) (2^31) BIN(101) VAL\"12\" SGN(PI)";
const TEXTS: [&str; 14] = [
    "",
    "a",
    "b",
    "ab",
    "hello",
    "Hello there",
    " ",
    "12",
    "1+2",
    "a\"\"b",
    "\\a\\b",
    "▚▄█",
    "the quick brown fox jumps over the lazy dog",
    "7.5",
];

pub struct Generator {
    random: StdRng,
    /// In a hundred, how often to risk an error.
    daring: u32,
    /// Inside a `DEF FN`.
    is_in_function: bool,
    lines: Vec<String>,
}

/// One of the alternatives, each with its weight.
macro_rules! one_of {
    ($this:ident; $($weight:expr => $value:expr,)+) => {{
        let mut left = $this.random.random_range(0..0 $(+ $weight)+) as i64;
        'chosen: {
            $(
                left -= $weight as i64;
                if left < 0 {
                    break 'chosen $value;
                }
            )+
            unreachable!()
        }
    }};
}

pub fn listing(seed: u64) -> String {
    let mut random = StdRng::seed_from_u64(seed);
    let daring = *[0, 0, 1, 3, 10].choose(&mut random).unwrap();
    let mut generator = Generator { random, daring, is_in_function: false, lines: Vec::new() };
    generator.program()
}

impl Generator {
    fn pick(&mut self, words: &str) -> String {
        words.split_whitespace().choose(&mut self.random).unwrap().replace('_', " ")
    }

    fn below(&mut self, limit: u32) -> u32 {
        self.random.random_range(0..limit)
    }

    fn dares(&mut self) -> bool {
        self.below(100) < self.daring
    }

    fn literal(&mut self) -> String {
        one_of! { self;
            8 => self.below(12).to_string(),
            2 => self.below(300).to_string(),
            1 => self.below(70000).to_string(),
            1 => format!("-{}", self.below(40000)),
            3 => format!("{:.4}", self.random.random_range(-9.0..9.0)),
            1 => format!("{:.8}e{}", self.random.random_range(1.0..9.9), self.below(16) as i32 - 8),
            2 => self.pick(EDGES).replace("BIN(101)", "BIN 101"),
        }
    }

    /// From `least` to `most`, unless it dares.
    fn within(&mut self, least: u32, most: u32, depth: u32) -> String {
        if self.dares() {
            return one_of! { self;
                2 => self.number(depth),
                1 => (most + 1).to_string(),
                1 => format!("{least}-1"),
            };
        }
        let (value, span) = (least + self.below(most - least + 1), most - least + 1);
        one_of! { self;
            5 => value.to_string(),
            1 => format!("{value}{}", self.pick("+.4 -.4 *1.0 /1")),
            2 => format!("{least}+INT (RND*{span})"),
            2 => if span > 1 { format!("{least}+({})", self.comparison(depth)) } else { value.to_string() },
            3 => if least <= 2 && most >= 2 { "t".into() } else { format!("t+{value}-2") },
        }
    }

    fn comparison(&mut self, depth: u32) -> String {
        let (operator, depth) = (self.pick("= <> < > <= >="), depth.saturating_sub(1));
        one_of! { self;
            3 => format!("{}{operator}{}", self.number(depth), self.number(depth)),
            1 => format!("{}{operator}{}", self.string(depth), self.string(depth)),
        }
    }

    fn numeric_variable(&mut self, depth: u32) -> String {
        let depth = depth.saturating_sub(1);
        one_of! { self;
            8 => self.pick("a b c x y A total Hi_Score"),
            2 => format!("v({})", self.within(1, 5, depth)),
            1 => format!("m({},{})", self.within(1, 2, depth), self.within(1, 3, depth)),
            u32::from(self.daring > 2) => self.pick("a b c i j z v(1,1) m(1) m(1,1,1) q(1) q(1/0) total_x"),
        }
    }

    /// An operand that needs no brackets.
    fn atom(&mut self, depth: u32) -> String {
        one_of! { self;
            2 => self.numeric_variable(depth),
            1 => format!("({})", self.number(depth)),
        }
    }

    pub fn number(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else {
            return one_of! { self; 1 => self.literal(), 1 => self.pick("a b c x y t total"), };
        };
        one_of! { self;
            6 => self.literal(),
            8 => self.numeric_variable(depth),
            14 => format!("{}{}{}", self.number(depth), self.pick("+ - * + -"), self.number(depth)),
            3 => format!("{}/{}", self.number(depth), self.divisor(depth)),
            2 => format!("INT ({}/{})", self.atom(depth), self.divisor(depth)),
            3 => format!("({})", self.comparison(depth + 1)),
            2 => format!("({} {} {})", self.number(depth), self.pick("AND OR"), self.number(depth)),
            4 => format!("{} {}", self.pick("- INT ABS SGN INT"), self.atom(depth)),
            1 => format!("(NOT {})", self.number(depth)),
            2 => "RND".into(),
            1 => self.transcendental(depth),
            2 => format!("{} ({})", self.pick("LEN CODE"), self.string(depth)),
            1 => format!("VAL {}", self.expression_text(depth)),
            1 => format!("PEEK ({})", self.address(depth)),
            1 => format!("ATTR ({},{})", self.within(0, 23, depth), self.within(0, 31, depth)),
            1 => format!("POINT ({},{})", self.within(0, 255, depth), self.within(0, 175, depth)),
            if self.is_in_function { 0 } else { 2 } => one_of! { self;
                3 => format!("FN f({},{})", self.number(depth), self.number(depth)),
                2 => format!("FN g({})", self.string(depth)),
                u32::from(self.daring > 2) => self.pick("FN_f(1) FN_z() FN_g(1) USR_\"z\" USR_\"b\""),
            },
        }
    }

    fn divisor(&mut self, depth: u32) -> String {
        if self.dares() {
            self.atom(depth)
        } else {
            format!("({} OR NOT {0})", self.pick("a b x 2 3 7 10 .3 256 -4 1009"))
        }
    }

    fn transcendental(&mut self, depth: u32) -> String {
        let operand = self.atom(depth);
        if self.dares() {
            return format!("{} {operand}", self.pick("SQR LN EXP ASN ACS TAN a^ 0^"));
        }
        self.pick(
            "SIN_# COS_# ATN_# SQR_ABS_# LN_(1+ABS_#) EXP_SGN_# ABS_#^2 2^SGN_# ASN_RND ACS_RND",
        )
        .replace('#', &operand)
    }

    fn address(&mut self, depth: u32) -> String {
        let base = self.pick("60000 60000 22528 16384 USR_\"a\"");
        one_of! { self;
            4 => format!("{base}+({})", self.within_safely(100, depth)),
            1 => self.pick("23693 23695 23677 23678 23624 23670"),
        }
    }

    /// Never out of range, since a stray address is in the program in one run and not the other.
    fn within_safely(&mut self, most: u32, depth: u32) -> String {
        let daring = std::mem::take(&mut self.daring);
        let text = self.within(0, most, depth);
        self.daring = daring;
        text
    }

    fn expression_text(&mut self, depth: u32) -> String {
        one_of! { self;
            3 => self.pick("\"12\" \"a+1\" \"x*y\" \"1e3\" \".5\" \"0099\" (\"1\"+\"2\") \"123\"(t)"),
            2 => format!("STR$ {}", self.atom(depth)),
            1 => "(\"1+\"+CHR$ 177+CHR$ 193+\"x\")".into(),
            u32::from(self.daring > 2) => format!("({})", self.string(depth)),
        }
    }

    fn slice(&mut self, length: u32, depth: u32) -> String {
        let (from, to) = (self.within(1, length, depth), self.within(1, length, depth));
        self.pick("F F_TO_L F_TO _TO_L _TO_ F_TO_L F_TO_F")
            .replace('F', "\0")
            .replace('L', &to)
            .replace('\0', &from)
    }

    fn string_variable(&mut self, depth: u32) -> String {
        one_of! { self;
            6 => self.pick("a$ b$ c$ f$"),
            2 => format!("f$({})", self.slice(6, depth)),
            2 => format!("r$({})", self.within(1, 3, depth)),
            2 => format!("r$({},{})", self.within(1, 3, depth), self.slice(4, depth)),
            1 => format!("r$({})({})", self.within(1, 3, depth), self.slice(4, depth)),
            1 => self.pick("a$(_TO_LEN_a$/2) b$(2_TO_) c$() a$(2_TO_LEN_a$)"),
            u32::from(self.daring > 2) => self.pick("a$(3) b$(0_TO_) r$ r$(1_TO_2) r$(1,1,1) a$(1,1) z$ z$(1) r$()"),
        }
    }

    pub fn string(&mut self, depth: u32) -> String {
        let text = format!("\"{}\"", TEXTS.choose(&mut self.random).unwrap());
        let Some(depth) = depth.checked_sub(1) else {
            return one_of! { self; 1 => text, 1 => self.pick("a$ b$ c$"), };
        };
        one_of! { self;
            4 => text,
            6 => self.string_variable(depth),
            4 => format!("{}+{}", self.string(depth), self.string(depth)),
            2 => format!("CHR$ ({})", self.within(32, 170, depth)),
            1 => format!("(CHR$ {}+CHR$ {})", 16 + self.below(6), self.below(2)),
            2 => format!("STR$ {}", self.atom(depth)),
            1 => format!("({} AND {})", self.string(depth), self.number(depth)),
            1 => format!("({}+\"wxyz\")({})", self.string(depth), self.slice(4, depth)),
            1 => self.pick("INKEY$ VAL$_\"a$\" VAL$_\"b$+c$\" CHR$_13 CHR$_6 CHR$_245"),
            u32::from(!self.is_in_function) => format!("FN s$({},{})", self.string(depth), self.number(depth)),
        }
    }

    fn colour(&mut self) -> String {
        one_of! { self;
            3 => format!("{} {}", self.pick("INK PAPER"), self.within(0, 9, 1)),
            2 => format!("{} {}", self.pick("FLASH BRIGHT INVERSE OVER"), self.within(0, 1, 1)),
        }
    }

    fn print(&mut self) -> String {
        let mut text = one_of! { self; 20 => "PRINT ".to_owned(), 1 => self.pick("PRINT_#1; PRINT_#0;AT_1,3; LPRINT_ PRINT_#2;"), };
        for _ in 0..self.below(6) {
            text += &one_of! { self;
                5 => self.string(2),
                3 => self.string(0),
                3 => self.number(2),
                3 => format!("AT {},{}", self.within(0, 21, 1), self.within(0, 31, 1)),
                1 => format!("TAB {}", self.within(0, 40, 1)),
                2 => self.colour(),
                // From the top left corner, the ROM would go back into the program and print there.
                1 => "\"x\";CHR$ 8".into(),
            };
            text += &self.pick("; ; ; ; ; , ' ;'");
        }
        text + &one_of! { self; 1 => String::new(), 1 => self.string(1), }
    }

    fn graphics(&mut self) -> String {
        let colour = one_of! { self; 2 => String::new(), 1 => self.colour() + ";", };
        let plot = format!("PLOT {colour}{},{}", self.within(40, 215, 1), self.within(40, 135, 1));
        one_of! { self;
            2 => plot,
            4 => format!("{plot}: DRAW {colour}{}-20,{}-20", self.within(0, 40, 1), self.within(0, 40, 1)),
            u32::from(self.daring > 2) => format!("DRAW {},{}", self.below(200) as i32 - 100, self.below(200) as i32 - 100),
        }
    }

    /// A statement that goes on to the next.
    fn simple(&mut self) -> String {
        let screen = format!("SCREEN$ ({},{})", self.below(3), self.below(8));
        one_of! { self;
            24 => format!("LET {}={}", self.numeric_variable(1), self.number(3)),
            12 => format!("LET {}={}", self.string_variable(1), self.string(2)),
            12 => self.print(),
            2 => self.colour(),
            3 => self.graphics(),
            2 => format!("POKE {},{}", self.address(1), self.within(0, 175, 1)),
            2 => format!("RESTORE {}: READ {},{}", self.pick("900 905+5 900+10*(a>b)"), self.numeric_variable(1), self.string_variable(1)),
            1 => format!("LET {}={}", self.pick("n1 n2 d e"), self.number(1)),
            1 => format!("LET {}={}", self.pick("d$ e$"), self.string(1)),
            1 => self.pick("LET_c$=# LET_c$=#+a$ LET_c$=a$+# LET_a=#=\"a\"").replace('#', &screen),
            1 => self.pick("DIM_v(5) DIM_f$(6) DIM_r$(3,4) DIM_w(t) RANDOMIZE_7 BORDER_t OUT_254,t DATA_1,\"x\" BEEP_.001,t _"),
            1 => self.pick("INPUT_a INPUT_LINE_b$ INPUT_\"n\";v(t) LET_a=USR_82 LET_b=IN_65278 POKE_60001,-t OPEN_#4,\"s\":_PRINT_#4;a"),
            u32::from(self.daring > 2) => self.pick("READ_a READ_a$ RETURN NEXT_a NEXT_i STOP CLEAR CLS DIM_a$(2) DIM_v(2,2) POKE_70000,1/0 PRINT_#5 GO_TO_70000 RESTORE"),
        }
    }

    fn simples(&mut self) -> String {
        Vec::from_iter((0..=self.below(2)).map(|_| self.simple())).join(": ")
    }

    fn next_line(&self, ahead: usize) -> usize {
        100 + 2 * (self.lines.len() + ahead)
    }

    fn block(&mut self, depth: u32) {
        if depth > 0 && self.below(6) == 0 {
            return self.for_loop(depth);
        }
        let line = one_of! { self;
            8 => self.simples(),
            3 => format!("IF {} THEN {}", self.comparison(2), self.simples()),
            1 => format!("IF {} THEN IF {} THEN {}", self.number(2), self.number(1), self.simple()),
            1 => format!("IF {} THEN GO TO {}", self.comparison(1), self.next_line(2) - self.below(2) as usize),
            1 => format!("GO TO {}+2*({})", self.next_line(1), self.comparison(1)),
            1 => format!("{}: REM a: \"remark", self.simple()),
            2 => format!("GO SUB {}: {}", self.pick("800 810 800+10*(x>y) 805"), self.simple()),
        };
        self.lines.push(line);
    }

    fn for_loop(&mut self, depth: u32) {
        let letter = ["", "j", "i"][depth as usize];
        let range = self.pick(
            "1_TO_2 1_TO_t 0_TO_5_STEP_3 t_TO_1_STEP_-1 1_TO_0 t_TO_1 .5_TO_1_STEP_.3 -1_TO_0 \
            65534_TO_65535 -65533_TO_-65534_STEP_-1 1_TO_2_STEP_-1 1e9_TO_1e9+1",
        );
        let (head, tail) = (format!("FOR {letter}={range}"), format!("NEXT {letter}"));
        let step =
            self.pick("LET_x=x+# LET_y=#+1 REM LET_x=x*# LET_#=#+(#=0)/t").replace('#', letter);
        if self.below(2) == 0 {
            let line = format!(
                "{head}: {}: {}: {tail}: {}",
                step.replace("REM", ""),
                self.simple(),
                self.simple()
            );
            return self.lines.push(line);
        }
        self.lines.push(format!("{head}: {step}"));
        self.block(depth - 1);
        let line = one_of! { self; 3 => tail, 1 => format!("IF {} THEN {tail}: {}", self.comparison(1), self.simple()), };
        self.lines.push(line);
    }

    fn program(&mut self) -> String {
        let mut text = String::from(
            "10 POKE 23692,255: LET t=2: DIM v(5): DIM m(2,3): DIM f$(6): DIM r$(3,4)\n20 ",
        );
        let mut starts: Vec<_> = "a b c x y total hiscore"
            .split(' ')
            .map(|name| format!("LET {name}={}", self.literal()))
            .collect();
        starts.extend(
            ["a$", "b$", "c$"]
                .map(|name| format!("LET {name}=\"{}\"", TEXTS.choose(&mut self.random).unwrap())),
        );
        starts.shuffle(&mut self.random);
        text += &starts.join(": ");
        self.is_in_function = true;
        text += &format!(
            "\n30 DEF FN f(x,a)={}: DEF FN g(a$)=FN f(LEN a$,{})",
            self.number(2),
            self.number(1)
        );
        text += &format!(": DEF FN s$(b$,y)={}\n", self.string(2));
        self.is_in_function = false;
        (0..3 + self.below(5)).for_each(|_| self.block(2));
        for (index, line) in self.lines.iter().enumerate() {
            text += &format!(
                "{} {}\n",
                100 + 2 * index,
                if line.trim().is_empty() { "REM" } else { line }
            );
        }
        text += &format!("700 {}\n", self.pick("STOP GO_TO_9999 GO_TO_910 GO_TO_920"));
        text += &format!("800 {}: IF {} THEN GO SUB 810\n", self.simple(), self.comparison(1));
        text += &format!("810 {}: RETURN\n", self.simple());
        text += &format!("900 DATA {},{}\n", self.number(1), self.string(1));
        text += &format!("910 DATA {},\"text\": DATA 3\n", self.literal());
        text + &format!(
            "920 {}\n",
            self.pick("REM LET_a=1: IF_a_THEN_REM DATA_1:: IF_a_THEN_GO_TO_9999")
        )
    }
}
