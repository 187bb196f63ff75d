//! The CPC's characters in Unicode.

/// The font has two arrows that point up: a thin one at 0x5E, which is ASCII's `^`, and a thick
/// one at 0xF0, which matches the three arrows after it.
const ROWS: [&str; 16] = [
    "⎕⎾⏊⏌↯⊠✓⍾⇠⇢⇣⇡↡↲⊗⊙",
    "⊟◷◶◵◴⍻⎍⊣⧖⍿␦⊖◰◱◲◳",
    " !\"#$%&'()*+,-./",
    "0123456789:;<=>?",
    "@ABCDEFGHIJKLMNO",
    "PQRSTUVWXYZ[\\]^_",
    "`abcdefghijklmno",
    "pqrstuvwxyz{|}~▓",
    " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█",
    "·╵╶└╷│┌├╴┘─┴┐┤┬┼",
    "ˆ´¨£©¶§‘¼½¾±÷¬¿¡",
    "αβγδεθλμπσφψχωΣΩ",
    "🮠🮡🮣🮢🮧🮥🮦🮤🮨🮩🮮╳╱╲🮕░",
    "▔▕▁▏◤◥◢◣🮎🮍🮏🮌🮜🮝🮞🮟",
    "☺☹♣♦♥♠○●□■♂♀♩♪☼🚀",
    "↑↓←→▲▼▶◀🯆🯅🯇🯈💣🍄↕↔",
];

/// What each of the 256 codes looks like in the ROM's font, in their order.
pub fn cpc_characters() -> impl Iterator<Item = char> {
    ROWS.iter().flat_map(|row| row.chars())
}

#[test]
fn every_row_has_sixteen_characters() {
    assert_eq!(ROWS.map(|row| row.chars().count()), [16; 16]);
}
