//! The densest layout of a word list: the answers, then two bytes of a hash for each word.

use super::{Words, split};
use std::collections::BTreeSet;

/// A hash is below 2^24. Times the factor, it is still exact in BASIC, and so is its remainder.
const MODULUS: u32 = 16_777_213;
const FACTOR: u32 = 101;
const GROUPS: u32 = 256;
/// A bit of the byte that gives the words' length says that hashes follow.
const LENGTH_AT: usize = 8;
const HAS_HASHES: u8 = 128;

/// `None` if no word is marked as an answer, or the split layout cannot hold them.
pub fn pack(words: &Words, codes: &[u8]) -> Option<Vec<u8>> {
    let answers: Words = words.iter().filter(|it| *it.1).map(|it| (it.0.clone(), false)).collect();
    let mut data = split::pack(&answers, codes).filter(|_| !answers.is_empty())?;
    data[LENGTH_AT] |= HAS_HASHES;
    let hashes = Vec::from_iter(words.keys().map(|word| hash(word)).collect::<BTreeSet<_>>());
    let start = |group| hashes.partition_point(|&it| it >> 16 < group) as u16;
    data.extend((0..=GROUPS).map(start).flat_map(u16::to_le_bytes));
    data.extend(hashes.iter().flat_map(|&it| (it as u16).to_le_bytes()));
    Some(data)
}

fn hash(word: &[u8]) -> u32 {
    word.iter().fold(0, |hash, &place| (hash * FACTOR + u32::from(place) + 1) % MODULUS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answers_are_a_split_list_and_each_word_has_a_hash() {
        let words = [(vec![0, 0, 0, 0], false), (vec![1, 0, 1, 1], true)];
        let data = pack(&words.into(), b"ab").expect("an answer");
        // 101^3 + 101^2 + 101 + 1 is 0xFE0DC, and 2 * 101^3 + 101^2 + 2 * 101 + 2 is 0x1F99DF.
        let starts =
            (0..=256).flat_map(|group| [u8::from(group > 0xF) + u8::from(group > 0x1F), 0]);
        let mut answers = split::pack(&[(vec![1, 0, 1, 1], false)].into(), b"ab").expect("a list");
        answers[8] = 4 + 128;
        let expected = [answers, starts.collect(), vec![0xDC, 0xE0, 0xDF, 0x99]];
        assert_eq!(data, expected.concat());
    }
}
