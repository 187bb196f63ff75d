//! The directives that this crate reads.

/// For an editor's completion and hover.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct DirectiveInfo {
    pub name: &'static str,
    /// What follows the name. A directive takes just the options that this shows.
    pub usage: &'static str,
    pub summary: &'static str,
}

const fn info(name: &'static str, usage: &'static str, summary: &'static str) -> DirectiveInfo {
    DirectiveInfo { name, usage, summary }
}

#[doc(hidden)]
pub const DIRECTIVES: &[DirectiveInfo] = &[
    info(
        "model",
        "16k|48k|128k|plus2|464|664|6128",
        "The machine that the listing is for, and so its BASIC.",
    ),
    info(
        "loading-screen",
        "FILE [border=0] [mode=0] [inks=0,26] [fit] [fit=crop|stretch] [dither=off] [pause=3]",
        "A picture that shows while the program loads.",
    ),
    info(
        "screen",
        "FILE [name=NAME] [mode=0] [inks=0,26] [fit] [fit=crop|stretch] [dither=off] [before]",
        "A picture for the program to load.",
    ),
    info(
        "graphics",
        "[FILE] [first=a|240] [invert]",
        "User graphics or SYMBOLs, from a PNG or from the text art in the comments below.",
    ),
    info(
        "code",
        "FILE at=ADDRESS [entry=ADDRESS] [name=NAME] [contents] [raw] [before]",
        "A file's bytes, for the program to load at an address.",
    ),
    info(
        "asm",
        "FILE [at=ADDRESS] [entry=ADDRESS] [name=NAME] [before]",
        "Assembler source, for the program to load as code. Each of its labels is an @name.",
    ),
    info(
        "data",
        "FILE [array=a$] [skip=1] [empty=0] [decimal=comma] [name=NAME] [before]",
        "A table of numbers or a list of strings, as an array for the Spectrum.",
    ),
    info("text", "FILE [name=NAME] [before]", "A text file for the CPC's OPENIN."),
    info(
        "words",
        "FILE at=ADDRESS [length=5] [answers=FILE] [more=FILE] [alphabet=LETTERS] [layout=split|compact] [room=BYTES] [name=NAME] [before]",
        "A word list, packed for a binary search with PEEK.",
    ),
    info(
        "compile",
        "[keep-pace] [except=100,200-250]",
        "Compiles Sinclair BASIC to machine code that gives the same results.",
    ),
    info("as-typed", "", "Sort the lines, and let a later one replace an earlier."),
    info("ten-liner", "80|120|256", "Hold the listing to ten lines of this length."),
    info("baud", "1000|2000", "The speed of a CPC's tape."),
];

/// `None` if there is no such directive here.
pub fn usage(name: &str) -> Option<&'static str> {
    DIRECTIVES.iter().find(|it| it.name == name).map(|it| it.usage)
}
