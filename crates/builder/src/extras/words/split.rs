//! The denser layout of a word list: an index gives the start of a word, and the rest is stored.

use super::Words;

const HEAD_LETTERS: usize = 3;
/// BASIC's numbers are exact up to four bytes.
const TAIL_BYTES: [usize; 3] = [2, 3, 4];
/// About so many groups keep each one short enough for BASIC to search quickly.
const MIN_GROUPS: u64 = 400;

/// With the size of tail that takes least room. `None` if the words are too short or too long.
pub fn pack(words: &Words, codes: &[u8]) -> Option<Vec<u8>> {
    TAIL_BYTES.into_iter().filter_map(|bytes| pack_with(words, codes, bytes)).min_by_key(Vec::len)
}

fn pack_with(words: &Words, codes: &[u8], tail_bytes: usize) -> Option<Vec<u8>> {
    let base = codes.len() as u64;
    let length = words.keys().next().map_or(HEAD_LETTERS, Vec::len);
    let heads = base.pow(HEAD_LETTERS as u32);
    let words_per_head = base.checked_pow(length.checked_sub(HEAD_LETTERS)? as u32)?;
    let heads_that_fit = Some((1 << (8 * tail_bytes)) / words_per_head).filter(|&it| it > 0)?;
    let spread = heads_that_fit.min(heads.div_ceil(MIN_GROUPS));
    let (groups, words_per_group) = (heads.div_ceil(spread), spread * words_per_head);

    let number = |word: &Vec<u8>| word.iter().fold(0, |sum, &it| sum * base + u64::from(it));
    let numbers: Vec<u64> = words.keys().map(number).collect();
    let start = |group| numbers.partition_point(|&it| it < group * words_per_group) as u64;
    let tail = |it: &u64| (it % words_per_group).to_le_bytes().into_iter().take(tail_bytes);
    let answers: Vec<u64> = words.values().zip(0..).filter(|it| *it.0).map(|it| it.1).collect();
    let pair = |number: u64| (number as u16).to_le_bytes();

    let mut data = [words.len() as u64, answers.len() as u64, groups, spread].map(pair).concat();
    data.extend([length, tail_bytes, codes.len()].map(|size| size as u8));
    data.extend(codes);
    data.extend((0..=groups).map(start).flat_map(pair));
    data.extend(numbers.iter().flat_map(tail));
    data.extend(answers.into_iter().flat_map(pair));
    Some(data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_holds_the_start_of_each_word() {
        let words = [([0, 0, 1, 0], false), ([0, 0, 1, 1], true), ([1, 1, 0, 1], false)];
        let expected = [
            &[3, 0, 1, 0, 8, 0, 1, 0, 4, 2, 2][..],
            b"ab",
            &[0, 0, 2, 2, 2, 2, 2, 3, 3].map(u16::to_le_bytes).concat(),
            &[0, 0, 1, 0, 1, 0],
            &[1, 0],
        ];
        let words = words.map(|(word, is_answer)| (word.to_vec(), is_answer));
        assert_eq!(pack(&words.into(), b"ab"), Some(expected.concat()));
    }

    #[test]
    fn words_have_from_three_to_nine_letters() {
        let fits = |length| pack(&[(vec![25; length], false)].into(), &[0; 26]).is_some();
        assert_eq!([2, 3, 9, 10, 30].map(fits), [false, true, true, false, false]);
    }
}
