//! Writes a game, its ROMs and the player as one web page.
//!
//! `player.html.gz` is the page with two gaps in it. `web/build-player` makes it.
#![doc(hidden)]

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use std::io::Read;
use typein_media::{ModelId, printable};

const TITLE_GAP: &str = "{{title}}";
const GAME_GAP: &str = "{{game}}";

pub struct Page<'a> {
    pub title: &'a str,
    pub model: ModelId,
    /// The name and bytes of a tape, a disc or a snapshot.
    pub file: (&'a str, &'a [u8]),
    /// By their usual file names.
    pub roms: Vec<(&'a str, Vec<u8>)>,
}

impl Page<'_> {
    /// `None` if `template` is not what [`template`] gives.
    pub fn to_html(&self, template: &str) -> Option<String> {
        let (head, rest) = template.split_once(TITLE_GAP)?;
        let (middle, tail) = rest.split_once(GAME_GAP)?;
        let file = |(name, bytes): (&str, &[u8])| json!([name, STANDARD.encode(bytes)]);
        let roms = Value::from_iter(self.roms.iter().map(|(name, bytes)| file((name, bytes))));
        let game = json!({ "model": self.model.name(), "file": file((self.file.0, &gzip(self.file.1))), "roms": roms });
        // With no `<` in either, neither can end its element.
        let title = printable(self.title).replace('&', "&amp;").replace('<', "&lt;");
        let game = game.to_string().replace('<', "\\u003c");
        Some([head, &title, middle, &game, tail].concat())
    }
}

/// Wins back the third that base64 adds.
fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(bytes, flate2::Compression::best());
    encoder.read_to_end(&mut packed).expect("memory can be read");
    packed
}

pub fn template() -> String {
    let mut html = String::new();
    let mut packed = flate2::read::GzDecoder::new(&include_bytes!("../player.html.gz")[..]);
    packed.read_to_string(&mut html).expect("the player is packed text");
    html
}
