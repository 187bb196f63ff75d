//! Files that are dropped on the playground, and those that it gives for download.

use crate::host::PageHost;
use crate::message::{Reply, Request};
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use std::path::Path;
use typein_builder::{BuildOptions, Found, InMemory, Product, Style, build_listing};
use typein_media::{Media, Medium, ModelId, TapeFormat};
use typein_page::Page;
use typein_session::{Host, InputKind};

/// Whether the file is a listing, and the BASIC that it holds.
pub fn inspect(request: &Request) -> Result<Reply> {
    let name = request.text("name")?;
    let media = read(request)?;
    let programs = match &media.content {
        Medium::Listing(bytes) => return Ok(listing(name, bytes, &media)?.into()),
        Medium::Tape(tape) => Found::on_tape(tape),
        Medium::Disc(disc) => Found::on_disc(disc, name),
        Medium::Snapshot(state) => Vec::from_iter(Found::in_state(state)),
        Medium::Rzx(rzx) => Vec::from_iter(Found::in_state(rzx.start())),
        _ => Vec::new(),
    };
    let text = Found::main(&programs).map(|found| found.program.listing());
    Ok(json!({ "isListing": false, "text": text, "beside": [] }).into())
}

/// A file that `inspect` has named as beside a zip's listing.
pub fn unzip(request: &Request) -> Result<Reply> {
    let Media { zip, path_in_zip, .. } = read(request)?;
    let (zip, listing) = zip.zip(path_in_zip).context("this is no zip")?;
    let path = zip.find(&listing, request.text("path")?).context("the zip has no such file")?;
    Ok(Reply { value: Value::Null, bytes: zip.bytes(path)? })
}

/// Builds the listing. For a page, the request's bytes are the player's template.
pub fn export(request: &Request, host: &PageHost) -> Result<Reply> {
    let (path, format) = (Path::new(request.text("name")?), request.text("format")?);
    let hint = request.model("hint")?;
    let mut options = BuildOptions::default();
    options.dialect_hint = Some(super::dialect_of(hint));
    options.default_model = Some(hint).filter(|&it| it != ModelId::default_of(it.family()));
    options.disc = format == "dsk";
    let bytes = host.read(path, InputKind::Media)?.context("there is no listing")?;
    let outcome = build_listing(path, &bytes, host.resolver(path).as_ref(), &options);
    let Some(product) = outcome.product else { bail!(outcome.report.render(Style::Short, false)) };
    let bytes = match TapeFormat::from_extension(format) {
        Some(format) => product.tape.to_bytes(format)?,
        None if options.disc => product.disc.context("no disc was made")?.to_dsk(),
        None => page(&product, request, host)?.into_bytes(),
    };
    Ok(Reply { value: Value::Null, bytes })
}

fn read(request: &Request) -> Result<Media> {
    let name = request.text("name")?;
    typein_media::read(request.bytes, name, None).context(typein_media::printable(name))
}

fn listing(name: &str, bytes: &[u8], media: &Media) -> Result<Value> {
    let is_named_so = name.to_ascii_lowercase().ends_with(".bas");
    ensure!(
        is_named_so || typein_builder::is_listing(bytes),
        "{name}: this is text, but not a BASIC listing, a tape or a snapshot"
    );
    // The builder knows the CPC's own text files too.
    let built = build_listing(name.as_ref(), bytes, &InMemory::default(), &BuildOptions::default());
    let decoded = || typein_files::decode_text(bytes).to_string();
    let text = built.analysis.map_or_else(decoded, |analysis| analysis.text().to_owned());
    let inner = media.path_in_zip.as_deref().unwrap_or_default();
    let folder = inner.trim_end_matches(|it| it != '/');
    let others = media.zip.iter().flat_map(|zip| zip.paths()).filter(|&path| path != inner);
    let beside = others.filter_map(|path| path.strip_prefix(folder)).filter(|it| text.contains(it));
    Ok(json!({ "isListing": true, "beside": Value::from_iter(beside), "text": text }))
}

fn page(product: &Product, request: &Request, host: &PageHost) -> Result<String> {
    let (model, title) = (product.machine(), request.text("title")?);
    let spec = crate::models().find(|spec| spec.id == model).context("there is no such model")?;
    let roms = spec.roms.iter().map(|&name| Ok((name, host.roms(&[name])?)));
    let tape = product.tape.to_bytes(TapeFormat::Tzx)?;
    let page = Page { title, model, file: (title, &tape), roms: roms.collect::<Result<_>>()? };
    page.to_html(str::from_utf8(request.bytes)?).context("the site's player.html is damaged")
}
