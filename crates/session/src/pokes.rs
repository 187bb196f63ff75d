//! POKEs from the command line and from `.pok` files.

use crate::number;
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use typein_machine::{Family, Machine, ModelId};

/// In a `.pok` file, the bank that means "whatever is paged in", and the value that means "ask".
const ANY_BANK: u8 = 8;
const ASK: u16 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poke {
    /// `None` for whatever is paged in at `address`.
    pub bank: Option<u8>,
    pub address: u16,
    /// `None` where the player is to choose it.
    pub value: Option<u8>,
}

/// A named set of POKEs, such as "Infinite lives".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trainer {
    pub name: String,
    pub pokes: Vec<Poke>,
}

impl Poke {
    /// Where it goes on that model. `None` if that has no such bank.
    fn place(&self, model: ModelId) -> Option<(Option<u8>, u16)> {
        let Some(bank) = self.bank.filter(|_| !model.has_128k()) else {
            return Some((self.bank, self.address));
        };
        // A small model's RAM is the banks that a big one shows at first.
        let page = match model.family() {
            Family::Spectrum => [5, 2, 0].iter().position(|&own| own == bank)? as u16 + 1,
            Family::Cpc => (bank < 4).then_some(bank)?.into(),
        };
        Some((None, page << 14 | self.address & 0x3fff))
    }

    /// False if it has no value, or there is no RAM there.
    pub(crate) fn apply(&self, machine: &mut dyn Machine) -> bool {
        match self.place(machine.model_id()).zip(self.value) {
            Some(((Some(bank), address), value)) => {
                machine.poke_bank(bank, address, value).is_some()
            }
            Some(((None, address), value)) => machine.poke(address, value),
            None => false,
        }
    }

    /// The byte that is there now.
    pub(crate) fn peek(&self, machine: &dyn Machine) -> Option<u8> {
        match self.place(machine.model_id())? {
            (Some(bank), address) => machine.checkpoint().poke_bank(bank, address, 0),
            (None, address) => Some(machine.memory()[usize::from(address)]),
        }
    }
}

/// `ADDRESS` or `BANK:ADDRESS`.
pub(crate) fn parse_address(text: &str) -> Result<(Option<u8>, u16)> {
    let (bank, address) =
        text.split_once(':').map_or((None, text), |(bank, rest)| (Some(bank), rest));
    let bank = bank.map(|bank| number::parse(bank, "the bank", ANY_BANK - 1)).transpose()?;
    Ok((bank, number::parse(address, "the address", u16::MAX)?))
}

impl Trainer {
    /// Whether that model has every bank that it pokes.
    pub fn fits(&self, model: ModelId) -> bool {
        self.pokes.iter().all(|poke| poke.place(model).is_some())
    }

    /// From `ADDRESS,VALUE` or `BANK:ADDRESS,VALUE`.
    pub fn from_pair(text: &str) -> Result<Self> {
        let (address, value) =
            text.split_once([',', '=']).context("a POKE is ADDRESS,VALUE or a .pok file")?;
        let (bank, address) = parse_address(address.trim())?;
        let value = number::parse(value.trim(), "the value", u8::MAX)?;
        Ok(Self {
            name: format!(
                "POKE {}{address},{value}",
                bank.map_or(String::new(), |it| format!("{it}:"))
            ),
            pokes: vec![Poke { bank, address, value: Some(value) }],
        })
    }

    pub fn asks_for_value(&self) -> bool {
        self.pokes.iter().any(|poke| poke.value.is_none())
    }

    /// With `answer` wherever the value was left open.
    pub fn with_answer(&self, answer: u8) -> Self {
        let answered = |poke: &Poke| Poke { value: poke.value.or(Some(answer)), ..*poke };
        Self { name: self.name.clone(), pokes: self.pokes.iter().map(answered).collect() }
    }
}

/// The trainers that `NAME` or `NAME=VALUE` means.
pub fn pick(wanted: &str, offered: &[Trainer]) -> Result<Vec<Trainer>> {
    let (name, value) = match wanted.rsplit_once('=') {
        Some((name, value)) => (name, Some(number::parse(value, "the value", u8::MAX)?)),
        None => (wanted, None),
    };
    let is_meant = |trainer: &&Trainer| trainer.name.to_lowercase().contains(&name.to_lowercase());
    let names: Vec<&str> = offered.iter().map(|trainer| trainer.name.as_str()).collect();
    ensure!(
        offered.iter().any(|trainer| is_meant(&trainer)),
        "there is no such trainer among: {}",
        names.join("; ")
    );
    let answered = |trainer: &Trainer| match value {
        Some(value) => Ok(trainer.with_answer(value)),
        None if trainer.asks_for_value() => bail!("`{}` needs a value: add =VALUE", trainer.name),
        None => Ok(trainer.clone()),
    };
    offered.iter().filter(is_meant).map(answered).collect()
}

/// Reads a `.pok` file. `path` is for its errors.
pub fn parse(bytes: &[u8], path: &Path) -> Result<Vec<Trainer>> {
    let mut trainers = Vec::new();
    for (index, line) in typein_files::decode_text(bytes).lines().map(str::trim).enumerate() {
        if line.eq_ignore_ascii_case("Y") {
            break;
        }
        add_line(&mut trainers, line)
            .with_context(|| format!("{}:{}", crate::shown(path), index + 1))?;
    }
    ensure!(
        trainers.iter().any(|trainer| !trainer.pokes.is_empty()),
        "{}: it holds no POKEs",
        crate::shown(path)
    );
    Ok(trainers)
}

fn add_line(trainers: &mut Vec<Trainer>, line: &str) -> Result<()> {
    let mut characters = line.chars();
    match characters.next().map(|kind| kind.to_ascii_uppercase()) {
        None => {}
        Some('N') => {
            let name: String = characters.filter(|character| !character.is_control()).collect();
            trainers.push(Trainer { name: name.trim().to_owned(), pokes: Vec::new() });
        }
        Some('M' | 'Z') => {
            let trainer =
                trainers.last_mut().context("a POKE comes before the N line that names it")?;
            trainer.pokes.push(parse_poke(characters.as_str())?);
        }
        Some(_) => bail!("a line of a .pok file starts with N, M, Z or Y"),
    }
    Ok(())
}

fn parse_poke(fields: &str) -> Result<Poke> {
    let [bank, address, value, ..] = fields.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("a POKE's line has a bank, an address, a value and the original value");
    };
    let address = number::parse(address, "the address", u16::MAX)?;
    let bank = number::parse(bank, "the bank", u8::MAX)?;
    let bank = (bank & ANY_BANK == 0).then_some(bank % ANY_BANK);
    Ok(Poke { bank, address, value: u8::try_from(number::parse(value, "the value", ASK)?).ok() })
}
