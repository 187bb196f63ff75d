//! Screen memory to and from PNG.

mod cpc;
mod image;
mod spectrum;

pub use cpc::CpcScreen;
pub use image::Image;
pub use spectrum::SpectrumScreen;

/// Why a picture cannot be put on a machine's screen. Places are in the machine's own pixels or
/// cells, counted from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScreenError {
    #[error("this is not a PNG that can be read: {0}")]
    BadPng(String),
    #[error("the picture is {width}x{height}, and must be {wanted} or a whole multiple of that")]
    WrongSize { width: usize, height: usize, wanted: &'static str },
    #[error("the picture has finer detail than the screen, first in pixel {x},{y}")]
    TooFine { x: usize, y: usize },
    #[error(
        "colour clash in the cell at row {row}, column {column} (pixel {},{}): it has {colours}, \
         and a cell can have only two colours, both bright or neither",
        column * 8, row * 8
    )]
    Clash { row: usize, column: usize, colours: String },
    #[error("the picture has {found} colours, and mode {mode} has only {most}")]
    TooManyColours { found: usize, mode: u8, most: usize },
    #[error("pixel {x},{y} has colour {colour}, which is not among the inks")]
    NotAnInk { x: usize, y: usize, colour: u8 },
    #[error("the modes are 0, 1 and 2, and the colours 0 to 26")]
    BadModeOrInk,
}
