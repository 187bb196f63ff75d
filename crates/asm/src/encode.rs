//! Instructions to bytes.

use crate::assembler::Assembler;
use crate::assembly::{Outcome, Place, Problem};
use crate::operand::Operand::{self, At, Indexed, Memory, Register, Value};
use crate::operand::index_prefix;
use crate::token::Cursor;

const ARITHMETIC: [&str; 8] = ["add", "adc", "sub", "sbc", "and", "xor", "or", "cp"];
const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const AT_HL: u8 = 6;

fn rank(list: &[&str], word: &str) -> Option<u8> {
    list.iter().position(|&it| it == word).map(|at| at as u8)
}

/// An operand in one of the fields of three bits.
#[derive(Clone, Copy)]
struct Field {
    code: u8,
    prefix: Option<u8>,
    offset: Option<u8>,
}

impl Field {
    fn of(operand: Operand) -> Option<Self> {
        let (code, prefix, offset) = match operand {
            Register(name @ ("ixh" | "iyh")) => (4, index_prefix(name), None),
            Register(name @ ("ixl" | "iyl")) => (5, index_prefix(name), None),
            Register(name) => (rank(&REGISTERS, name)?, None, None),
            At("hl") => (AT_HL, None, None),
            Indexed(prefix, offset) => (AT_HL, Some(prefix), Some(offset)),
            _ => return None,
        };
        Some(Self { code, prefix, offset })
    }

    fn around(self, opcode: u8) -> Vec<u8> {
        self.prefix.into_iter().chain([opcode]).chain(self.offset).collect()
    }
}

/// A register pair's field, and its prefix. `last` is the one that has code 3.
fn pair(name: &str, last: &str) -> Option<(u8, Option<u8>)> {
    match name {
        "ix" | "iy" => Some((0x20, index_prefix(name))),
        _ => Some((rank(&["bc", "de", "hl", last], name)? << 4, None)),
    }
}

fn on_pair(name: &str, last: &str, opcode: u8) -> Option<Vec<u8>> {
    let (field, prefix) = pair(name, last)?;
    Some(prefix.into_iter().chain([opcode | field]).collect())
}

fn with_word(mut bytes: Vec<u8>, word: u16) -> Vec<u8> {
    bytes.extend(word.to_le_bytes());
    bytes
}

fn without_operands(mnemonic: &str) -> Option<Vec<u8>> {
    const ON_A: [&str; 8] = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
    const BLOCKS: [&str; 16] = [
        "ldi", "cpi", "ini", "outi", "ldd", "cpd", "ind", "outd", "ldir", "cpir", "inir", "otir",
        "lddr", "cpdr", "indr", "otdr",
    ];
    Some(match mnemonic {
        "nop" => vec![0],
        "halt" => vec![0x76],
        "ret" => vec![0xc9],
        "exx" => vec![0xd9],
        "di" => vec![0xf3],
        "ei" => vec![0xfb],
        "neg" => vec![0xed, 0x44],
        "retn" => vec![0xed, 0x45],
        "reti" => vec![0xed, 0x4d],
        "rrd" => vec![0xed, 0x67],
        "rld" => vec![0xed, 0x6f],
        _ => match rank(&ON_A, mnemonic) {
            Some(code) => vec![code << 3 | 7],
            None => rank(&BLOCKS, mnemonic).map(|at| vec![0xed, 0xa0 | (at / 4) << 3 | at & 3])?,
        },
    })
}

fn load(to: Operand, from: Operand) -> Option<Vec<u8>> {
    let is_main = |name| matches!(name, "hl" | "ix" | "iy");
    let pair_and_memory = |name, address, reads: bool| {
        let direction = u8::from(reads) << 3;
        let bytes = match is_main(name) {
            true => on_pair(name, "sp", 0x02 | direction)?,
            false => vec![0xed, 0x43 | direction | pair(name, "sp")?.0],
        };
        Some(with_word(bytes, address))
    };
    Some(match (to, from) {
        (Register("a"), At("bc")) => vec![0x0a],
        (Register("a"), At("de")) => vec![0x1a],
        (At("bc"), Register("a")) => vec![0x02],
        (At("de"), Register("a")) => vec![0x12],
        (Register("a"), Memory(address)) => with_word(vec![0x3a], address),
        (Memory(address), Register("a")) => with_word(vec![0x32], address),
        (Register("i"), Register("a")) => vec![0xed, 0x47],
        (Register("r"), Register("a")) => vec![0xed, 0x4f],
        (Register("a"), Register("i")) => vec![0xed, 0x57],
        (Register("a"), Register("r")) => vec![0xed, 0x5f],
        (Register("sp"), Register(name)) if is_main(name) => on_pair(name, "sp", 0xd9)?,
        (Register(name), Memory(address)) => pair_and_memory(name, address, true)?,
        (Memory(address), Register(name)) => pair_and_memory(name, address, false)?,
        (Register(name), Value(value)) if Field::of(to).is_none() => {
            with_word(on_pair(name, "sp", 0x01)?, value)
        }
        (_, Value(value)) => {
            let to = Field::of(to)?;
            [to.around(to.code << 3 | 6), vec![value as u8]].concat()
        }
        _ => {
            let (to, from) = (Field::of(to)?, Field::of(from)?);
            let (main, other) = if from.code == AT_HL || to.prefix.is_none() && to.code != AT_HL {
                (from, to)
            } else {
                (to, from)
            };
            // A prefix turns `(hl)` into an index, or else both halves of `hl` into the index's.
            let agree = match other.code {
                AT_HL => false,
                _ if main.code == AT_HL => other.prefix.is_none(),
                4 | 5 => other.prefix == main.prefix,
                _ => true,
            };
            agree.then(|| main.around(0x40 | to.code << 3 | from.code))?
        }
    })
}

/// A shift or a bit's instruction. On an indexed byte, it may copy its result to a register.
fn on_bits(opcode: u8, operands: &[Operand]) -> Option<Vec<u8>> {
    let plain = |operand| Field::of(operand).filter(|it| it.prefix.is_none()).map(|it| it.code);
    match *operands {
        [Indexed(prefix, offset)] => Some(vec![prefix, 0xcb, offset, opcode | AT_HL]),
        [Indexed(prefix, offset), copy @ Register(_)] if opcode >> 6 != 1 => {
            Some(vec![prefix, 0xcb, offset, opcode | plain(copy)?])
        }
        [operand] => Some(vec![0xcb, opcode | plain(operand)?]),
        _ => None,
    }
}

/// `None` if there is no such instruction. A relative jump's operand is its displacement.
fn encode(mnemonic: &str, operands: &[Operand]) -> Option<Vec<u8>> {
    let condition = |name| rank(&CONDITIONS, name).map(|code| code << 3);
    let register = |name| rank(&REGISTERS, name).map(|code| code << 3);
    Some(match (mnemonic, operands) {
        (_, []) => without_operands(mnemonic)?,
        ("ld", &[to, from]) => load(to, from)?,
        ("push", &[Register(name)]) => on_pair(name, "af", 0xc5)?,
        ("pop", &[Register(name)]) => on_pair(name, "af", 0xc1)?,
        ("inc" | "dec", &[operand]) => {
            let down = u8::from(mnemonic == "dec");
            match (Field::of(operand), operand) {
                (Some(field), _) => field.around(field.code << 3 | 4 | down),
                (None, Register(name)) => on_pair(name, "sp", 3 | down << 3)?,
                _ => return None,
            }
        }
        ("jp", &[Value(to)]) => with_word(vec![0xc3], to),
        ("jp", &[Register(name), Value(to)]) => with_word(vec![0xc2 | condition(name)?], to),
        ("jp", &[At("hl")]) => vec![0xe9],
        ("jp", &[Indexed(prefix, 0)]) => vec![prefix, 0xe9],
        ("call", &[Value(to)]) => with_word(vec![0xcd], to),
        ("call", &[Register(name), Value(to)]) => with_word(vec![0xc4 | condition(name)?], to),
        ("ret", &[Register(name)]) => vec![0xc0 | condition(name)?],
        ("djnz", &[Value(by)]) => vec![0x10, by as u8],
        ("jr", &[Value(by)]) => vec![0x18, by as u8],
        ("jr", &[Register(name), Value(by)]) => {
            vec![0x20 | condition(name).filter(|&code| code < 0x20)?, by as u8]
        }
        ("rst", &[Value(to)]) if to & !0x38 == 0 => vec![0xc7 | to as u8],
        ("im", &[Value(mode)]) => vec![0xed, *[0x46, 0x56, 0x5e].get(usize::from(mode))?],
        ("ex", [Register("de"), Register("hl")] | [Register("hl"), Register("de")]) => vec![0xeb],
        ("ex", [Register("af"), Register("af'" | "af")]) => vec![0x08],
        ("ex", &[At("sp"), Register(name @ ("hl" | "ix" | "iy"))]) => on_pair(name, "sp", 0xc3)?,
        ("in", &[Register("a"), Memory(port)]) => vec![0xdb, port as u8],
        ("in", &[Register(name), At("c")]) => vec![0xed, 0x40 | register(name)?],
        ("in", [At("c")]) => vec![0xed, 0x70],
        ("out", &[Memory(port), Register("a")]) => vec![0xd3, port as u8],
        ("out", &[At("c"), Register(name)]) => vec![0xed, 0x41 | register(name)?],
        ("out", [At("c"), Value(0)]) => vec![0xed, 0x71],
        ("add", &[Register(to @ ("hl" | "ix" | "iy")), Register(from)]) => {
            let (field, _) = pair(from, "sp").filter(|&(field, _)| field != 0x20 || from == to)?;
            index_prefix(to).into_iter().chain([0x09 | field]).collect()
        }
        ("adc" | "sbc", &[Register("hl"), Register(from @ ("bc" | "de" | "hl" | "sp"))]) => {
            vec![0xed, 0x42 | u8::from(mnemonic == "adc") << 3 | pair(from, "sp")?.0]
        }
        ("bit" | "res" | "set", &[Value(bit @ 0..8), ref rest @ ..]) => {
            on_bits(rank(&["", "bit", "res", "set"], mnemonic)? << 6 | (bit as u8) << 3, rest)?
        }
        _ if SHIFTS.contains(&mnemonic) => on_bits(rank(&SHIFTS, mnemonic)? << 3, operands)?,
        (_, &[Register("a"), operand] | &[operand]) => {
            let operation = rank(&ARITHMETIC, mnemonic)? << 3;
            match operand {
                Value(value) => vec![0xc6 | operation, value as u8],
                _ => Field::of(operand).map(|field| field.around(0x80 | operation | field.code))?,
            }
        }
        _ => return None,
    })
}

impl Assembler<'_> {
    /// The cursor is just past the mnemonic.
    pub(crate) fn instruction(&mut self, mnemonic: &str, cursor: &mut Cursor) -> Outcome {
        let start = cursor.last;
        // `f` is no reserved word, so `in f,(c)` is read as `in (c)`.
        if let ("in", [first, _, _, ..]) = (mnemonic, cursor.rest)
            && first.name().is_some_and(|it| self.symbols.names.text(it).eq_ignore_ascii_case("f"))
        {
            cursor.next();
            cursor.expect(",")?;
        }
        let (mut operands, misses) = (Vec::new(), self.pass.misses);
        while operands.is_empty() && !cursor.rest.is_empty() || cursor.eat(",") {
            operands.push(self.operand(cursor)?);
        }
        cursor.end()?;
        let place = start.to(cursor.last);
        if let ("jr" | "djnz", Some(Value(to) | Memory(to))) = (mnemonic, operands.last_mut()) {
            // A name that has no value is reported already, and is at no distance.
            *to = if self.pass.misses == misses { self.relative(*to, place) } else { 0 };
        }
        let bytes = encode(mnemonic, &operands)
            .or_else(|| self.with_brackets_dropped(mnemonic, &mut operands, place))
            .ok_or_else(|| Problem::syntax(place, "the Z80 has no such instruction"))?;
        self.emit(&bytes, place)
    }

    fn relative(&mut self, to: u16, place: Place) -> u16 {
        let by = to.wrapping_sub(self.here).wrapping_sub(2);
        if i8::try_from(by as i16).is_err() {
            let message = format!("a jump of {} bytes is out of reach", by as i16);
            let mut problem = Problem::range(place, message);
            problem.diagnostic.help = Some("it can go 128 back or 127 on; use `jp`".into());
            self.report(*problem);
        }
        by
    }

    /// pasmo reads `ld b,(3)` as `ld b,3`.
    fn with_brackets_dropped(
        &mut self,
        mnemonic: &str,
        operands: &mut [Operand],
        place: Place,
    ) -> Option<Vec<u8>> {
        let operand = operands.iter_mut().rfind(|operand| matches!(operand, Memory(_)))?;
        if let Memory(value) = *operand {
            *operand = Value(value);
        }
        let bytes = encode(mnemonic, operands)?;
        let message = "this instruction cannot read memory, so the brackets only group a number";
        self.report(Problem::warning("asm-brackets", place, message));
        Some(bytes)
    }
}
