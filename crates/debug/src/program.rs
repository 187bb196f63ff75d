//! What is known of the program that is debugged: its listing and its symbols.

use anyhow::{Context, Result, bail};
use std::sync::Arc;
use typein_asm::Symbol;
use typein_inspect::{AsmLine, Expression, Inspector, Listing, Sources};
use typein_machine::Bank;
use typein_session::Session;
use typein_text::did_you_mean;

/// How far past a label an address is still named by it.
const MAX_OFFSET: u16 = 255;

#[derive(Default)]
pub(crate) struct Program {
    pub sources: Option<Arc<Sources>>,
    /// From other assemblers' files.
    pub loaded_symbols: Vec<Symbol>,
    listed: Option<Listed>,
}

struct Listed {
    end: u16,
    bytes: Vec<u8>,
    listing: Arc<Listing>,
    is_other: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Address {
    pub bank: Option<Bank>,
    pub value: u16,
}

impl Program {
    /// True if the session has another file, or another build of it.
    pub fn follow(&mut self, session: &Session) -> bool {
        let sources = session.file().and_then(|file| file.debug_sources());
        let is_new = sources.map(Arc::as_ptr) != self.sources.as_ref().map(Arc::as_ptr);
        if is_new {
            (self.sources, self.listed) = (sources.cloned(), None);
        }
        is_new
    }

    pub fn source(&self) -> Option<&Listing> {
        self.sources.as_ref().map(|sources| sources.listing.as_ref())
    }

    /// That of the program in memory.
    pub fn listing(&mut self, inspector: &mut Inspector) -> Arc<Listing> {
        let bytes = inspector.view(|view| view.program().lines);
        self.listed.take_if(|listed| listed.bytes != bytes);
        self.listed(inspector).listing.clone()
    }

    /// As [`listing`](Self::listing), but quick enough for every statement, as it takes a program
    /// of the same length for the same. `None` for one that has nothing of the source, as its
    /// loader has not.
    pub fn own_listing(&mut self, inspector: &mut Inspector) -> Option<&Listing> {
        let listed = self.listed(inspector);
        (!listed.is_other).then_some(&listed.listing)
    }

    /// Due at the prompt, where a line may be retyped.
    pub fn forget_listing(&mut self) {
        self.listed = None;
    }

    fn listed(&mut self, inspector: &mut Inspector) -> &Listed {
        let end = inspector.program_end();
        self.listed.take_if(|listed| listed.end != end);
        self.listed.get_or_insert_with(|| {
            let (listing, is_other) = Sources::listing_for(self.sources.as_deref(), inspector);
            Listed { end, bytes: inspector.view(|view| view.program().lines), listing, is_other }
        })
    }

    /// The values of `@names`.
    pub fn basic_symbols(&self) -> Vec<(String, u16)> {
        let loaded = self.loaded_symbols.iter().map(|it| (it.name.clone(), it.value));
        self.source().map_or(&[][..], Listing::symbols).iter().cloned().chain(loaded).collect()
    }

    pub fn expression(&self, text: &str, session: &Session) -> Result<Expression> {
        Expression::parse(text, session.basic_version(), &self.basic_symbols())
    }

    fn symbols(&self) -> impl Iterator<Item = &Symbol> {
        let assemblies = self.sources.iter().flat_map(|sources| &sources.assemblies);
        self.loaded_symbols.iter().rev().chain(assemblies.flat_map(|it| it.symbols()))
    }

    pub fn asm_line_at(&self, address: u16) -> Option<AsmLine<'_>> {
        self.sources.as_ref()?.asm_line_at(address)
    }

    pub fn label_at(&self, address: u16) -> Option<&str> {
        self.symbols().find(|it| it.is_label && it.value == address).map(|it| it.name.as_str())
    }

    /// The label at or just below an address, as `name` or `name+3`.
    pub fn name_of(&self, address: u16) -> Option<String> {
        let below = self.symbols().filter(|symbol| symbol.is_label);
        let offsets = below.filter_map(|it| Some((address.checked_sub(it.value)?, &it.name)));
        match offsets.min_by_key(|&(offset, _)| offset)? {
            (0, name) => Some(name.clone()),
            (offset, name) => (offset <= MAX_OFFSET).then(|| format!("{name}+{offset}")),
        }
    }

    pub fn address(&self, text: &str) -> Result<Address> {
        parse_address(text, |name| {
            let found = self.symbols().find(|symbol| symbol.name == name);
            let found =
                found.or_else(|| self.symbols().find(|it| it.name.eq_ignore_ascii_case(name)));
            found.map(|symbol| symbol.value).with_context(|| {
                let hint = did_you_mean(name, self.symbols().map(|it| it.name.as_str()));
                format!("there is no symbol `{}`{hint}", name.escape_debug())
            })
        })
    }
}

/// `[BANK:]NUMBER` or `[BANK:]SYMBOL[+NUMBER]`. A bank is a RAM's number, or `rom` and a ROM's.
pub(crate) fn parse_address(text: &str, symbol: impl Fn(&str) -> Result<u16>) -> Result<Address> {
    let (bank, text) = text.split_once(':').map_or((None, text), |(bank, it)| (Some(bank), it));
    let parse_bank = |text: &str| {
        let name = text.to_ascii_lowercase();
        let bank = match name.strip_prefix("rom") {
            Some("") => Ok(Bank::Rom(0)),
            Some(number) => number.parse().map(Bank::Rom),
            None => name.parse().map(Bank::Ram),
        };
        bank.ok()
            .with_context(|| format!("a bank is like 3 or rom1, not `{}`", text.escape_debug()))
    };
    let bank = bank.map(parse_bank).transpose()?;
    let (base, offset) = text.split_once('+').unwrap_or((text, "0"));
    let base = match base.starts_with(|first: char| first.is_ascii_digit() || "$&-".contains(first))
    {
        true => number(base, "an address")?,
        false => symbol(base.strip_prefix('@').unwrap_or(base))?,
    };
    Ok(Address { bank, value: base.wrapping_add(number(offset, "an offset")?) })
}

/// Decimal, or hexadecimal after `0x`, `$` or `&`. `what` names it in the error.
pub(crate) fn number(text: &str, what: &str) -> Result<u16> {
    let digits = ["0x", "0X", "$", "&"].iter().find_map(|prefix| text.strip_prefix(prefix));
    match digits.map_or_else(|| text.parse(), |digits| u16::from_str_radix(digits, 16)) {
        Ok(number) => Ok(number),
        Err(_) => bail!("{what} must be a number from 0 to 65535, not `{}`", text.escape_debug()),
    }
}
