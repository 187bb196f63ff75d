//! The bundled word lists, and the game's search of them.

use crate::board::{Board, Colour};

/// Each word, and whether it can be the answer.
pub fn list(size: usize) -> Vec<(&'static str, bool)> {
    let file = |name| typein_games::source(&format!("wqrdli/{name}{size}.txt")).expect("a list");
    let files = ["words", "more"].map(|name| str::from_utf8(file(name).bytes).expect("text"));
    let lines = files.into_iter().flat_map(str::lines);
    let mut words: Vec<_> =
        lines.map(|line| (line.trim_end_matches('*'), line.ends_with('*'))).collect();
    words.sort();
    words
}

#[test]
fn each_length_has_2000_different_words_and_500_answers() {
    for size in 4..=9 {
        let words = list(size);
        assert!(words.len() >= 2000 && words.is_sorted_by(|a, b| a.0 < b.0));
        assert!(words.iter().filter(|(_, is_answer)| *is_answer).count() >= 500);
    }
}

#[test]
fn modern_words_and_regular_inflections_are_accepted() {
    let words = "download uploaded podcasts selfie emojis hashtag websites lockdown playlists \
        dinosaurs elephants giraffes wandering unpacked tomatoes";
    for word in words.split(' ') {
        assert!(list(word.len()).iter().any(|it| it.0 == word), "{word}");
    }
    for word in ["download", "dinosaurs"] {
        let mut board = Board::bundled(word.len(), 0);
        board.guess(word);
        assert_eq!(board.score(1).1, Colour::White, "{word}");
    }
}

#[test]
fn the_slurs_that_scowl_has_are_left_out() {
    let rot13 = |letter: u8| char::from((letter - b'a' + 13) % 26 + b'a');
    for stem in "avttre avttn snttbg xvxr tbbx qlxr fcnfgvp qnexvr jrgonpx tlcfl juber".split(' ') {
        let stem: String = stem.bytes().map(rot13).collect();
        assert!((4..=9).flat_map(list).all(|(word, _)| !word.starts_with(&stem)), "{stem}");
    }
}

#[test]
fn a_guess_is_looked_up_rightly_in_under_half_a_second() {
    const SEARCH_LINES: std::ops::Range<u16> = 4200..5000;
    for size in 4..=9 {
        let words = list(size);
        let [first, last] = [words[0].0, words[words.len() - 1].0];
        let crowded = words.iter().rfind(|(word, _)| word.starts_with("con")).expect("a word").0;
        let near_miss = format!("{}q", &crowded[..size - 1]);
        let mut board = Board::bundled(size, 1);
        let t_states = |board: &Board| -> u64 {
            let profile = board.game.machine().profile().expect("a profile");
            SEARCH_LINES.map(|line| profile.cost(line).t_states).sum()
        };
        for guesses in [[first, last, crowded], [&"a".repeat(size), &near_miss, &"z".repeat(size)]]
        {
            for (guess, row) in guesses.into_iter().zip(1..) {
                let before = t_states(&board);
                board.guess(guess);
                let seconds = (t_states(&board) - before) as f64 / 4e6;
                assert!(seconds < 0.5, "{guess} took {seconds} s");
                let is_word = words.iter().any(|(word, _)| *word == guess);
                assert_eq!(board.score(row).1 == Colour::White, is_word, "{guess}");
            }
            if size > 4 {
                let secret = board.secret();
                board.guess(&secret);
            }
            board.press(" ");
        }
    }
}
