//! A listing, built into a tape.

use super::{Content, Loadable};
use crate::{Host, Level, family};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use std::sync::Arc;
use typein_basic::{Analysis, Config, Version};
use typein_builder::{BuildOptions, InMemory, Product, SourceMap, Style, WithBundled};
use typein_inspect::Sources;
use typein_machine::ModelId;
use typein_media::{Block, FileContent, SpectrumFileKind, Timing};

const NO_LISTINGS: &str = "this build cannot read listings";
/// The speed of `SPEED WRITE 1`.
const CPC_BAUD: u32 = 2000;

/// What is known of a listing beyond its tape.
#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub source_map: SourceMap,
    pub sources: Option<Arc<Sources>>,
    /// As the machine stores it.
    program: Vec<u8>,
}

impl Loadable {
    /// `bytes` are the listing, or an archive that holds it.
    pub(super) fn build(
        host: &dyn Host,
        path: &Path,
        bytes: &[u8],
        preferred: Option<ModelId>,
    ) -> Result<Self> {
        ensure!(cfg!(feature = "listings"), NO_LISTINGS);
        let mut options = BuildOptions::default();
        options.dialect_hint = preferred.map(|model| family::info(model.family()).dialect);
        options.default_model = preferred.filter(|&it| it != ModelId::default_of(it.family()));
        let resolver = host.resolver(path);
        let outcome = typein_builder::build_listing(path, bytes, resolver.as_ref(), &options);
        let report = outcome.report.render(Style::default(), false);
        let Some(product) = outcome.product else { bail!(report) };
        let listing = Listing::new(path, &product, outcome.analysis.as_ref());
        let family = Some(family::with_dialect(product.dialect));
        let mut file =
            Self::new(path, Content::Tape(product.tape.into()), family, &product.program);
        (file.sources, file.model) = (outcome.files, product.model);
        file.listing = Some(listing);
        let notes = outcome.notes.into_iter().chain((!report.is_empty()).then_some(report));
        notes.for_each(|note| file.tell(Level::Note, note));
        Ok(file)
    }

    /// A bundled Spectrum game, compiled to machine code. It keeps saved states of its own.
    #[doc(hidden)]
    pub fn compiled_game(name: &str) -> Result<Self> {
        ensure!(cfg!(feature = "listings"), NO_LISTINGS);
        let game = typein_games::find(name).context("there is no such game")?;
        let mut options = BuildOptions::default();
        (options.compile, options.keep_pace) = (true, true);
        let (path, files) = (Path::new(game.listing.path), WithBundled(InMemory::default()));
        let outcome = typein_builder::build_listing(path, game.listing.bytes, &files, &options);
        let product =
            outcome.product.with_context(|| outcome.report.render(Style::Short, false))?;
        let listing = Some(Listing::new(path, &product, outcome.analysis.as_ref()));
        let name = format!("{}-compiled.tap", game.name);
        let family = Some(family::with_dialect(product.dialect));
        let tape = Content::Tape(product.tape.into());
        let file = Self::new(name.as_ref(), tape, family, &product.program);
        Ok(Self { sources: Vec::new(), listing, ..file })
    }

    /// The same listing, made to start at a line or an `@label` as `RUN` with that number would.
    pub(crate) fn starting_at(&self, place: &str) -> Result<Self> {
        ensure!(cfg!(feature = "listings"), NO_LISTINGS);
        let title = &self.title;
        let (Some(listing), Content::Tape(tape)) = (&self.listing, &self.content) else {
            bail!("{title}: only a listing can be started at a line");
        };
        let line = listing.line(place);
        let line =
            line.with_context(|| format!("{title} has no `{}` to start at", place.escape_debug()))?;
        let mut files: Vec<FileContent> = tape.files().into_iter().map(|it| it.content).collect();
        match files.iter_mut().find(|file| file.data().starts_with(&listing.program)) {
            Some(FileContent::Spectrum(file)) => {
                if let SpectrumFileKind::Program { autostart, .. } = &mut file.kind {
                    *autostart = Some(line);
                }
            }
            Some(FileContent::Cpc(_)) if listing.line("1").is_some() => ensure!(
                line == 1,
                "{title}: a CPC's listing that has a line 1 can start only there: renumber it"
            ),
            // A CPC's file has no line to start at, so it gets a first line that jumps there.
            Some(FileContent::Cpc(file)) => drop(file.data.splice(0..0, cpc_jump(line))),
            _ => bail!("{title}: a compiled program cannot be started at a line"),
        }
        let blocks = |file: &FileContent| -> Vec<Block> {
            match file {
                FileContent::Spectrum(file) => file.to_blocks().into(),
                FileContent::Cpc(file) => file.to_blocks(Timing::cpc(CPC_BAUD)),
                FileContent::Headerless(data) => vec![Block::spectrum(0xff, data)],
            }
        };
        let tape = typein_media::Tape::from_iter(files.iter().flat_map(blocks));
        Ok(Self { content: Content::Tape(tape.into()), ..self.clone() })
    }
}

impl Listing {
    fn new(path: &Path, product: &Product, analysis: Option<&Analysis>) -> Self {
        let is_compiled = product.compiled.is_some();
        let sources = |it| Sources::new(path, it, product.assemblies.clone(), is_compiled).into();
        let (source_map, program) = (product.source_map.clone(), product.program.clone());
        Self { source_map, sources: analysis.map(sources), program }
    }

    fn line(&self, place: &str) -> Option<u16> {
        let mut lines = self.source_map.lines();
        if let Ok(number) = place.parse::<u16>() {
            return lines.find(|&(own, _)| own == number).map(|(number, _)| number);
        }
        let mut labels = self.sources.as_ref()?.listing.labels().iter();
        labels.find(|(name, _)| name == place.trim_start_matches('@')).map(|&(_, line)| line)
    }
}

/// The bytes of `1 GOTO line`, which start with their length.
fn cpc_jump(line: u16) -> Vec<u8> {
    let (text, config) = (format!("1 GOTO {line}"), Config::new(Version::Locomotive10));
    let mut bytes = typein_basic::analyze(&text, &config).compiled().program.lines;
    bytes.truncate(bytes.first().copied().unwrap_or(0).into());
    bytes
}
