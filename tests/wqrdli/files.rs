//! What the game reads and writes: a player's own words and messages, the scores, the picture.

use crate::board::Colour::{self, *};
use crate::edition::{CONFIG, Edition};
use crate::rules::WORDS;
use std::io::Cursor;

fn score_files(edition: &Edition) -> Vec<Vec<String>> {
    let paths = edition.extract().into_iter().filter(|path| path.contains("SCORES"));
    paths.map(|path| edition.text(&path).lines().map(str::to_owned).collect()).collect()
}

#[test]
fn it_plays_in_german_with_a_players_own_words_after_one_build() {
    let edition = Edition::with_words("blume bären* katze vogel");
    edition.replace("wqrdli.bas", "#! name WQRDLI", "#! name WQRDLI\n#! character ä 244");
    edition.replace("wqrdli.bas", "length=5", "length=5 alphabet=abcdefghijklmnopqrstuvwxyzä");
    edition.set(&[
        ("lengths", "5 only these"),
        ("charset", "abcdefghijklmnopqrstuvwxyzä"),
        ("accents", "ä;66183C667E666600"),
        ("right", "0,24\tgelb"),
        ("notfound", "Dieses Wort steht nicht in der Liste"),
        ("win", " Gewonnen!  "),
        ("lose", "Leider verloren"),
        ("quit", "Aufgeben? J/N"),
        ("yes", "j"),
    ]);
    let mut board = edition.play();
    board.guess("about");
    board.assert_shows("Dieses Wort steht\n nicht in der Liste");
    board.guess("blume");
    assert_eq!((board.papers(2), board.score(2).1), (vec![Yellow, Blue, Blue, Blue, Red], White));
    board.guess(";ren");
    board.assert_shows("Gewonnen! B");
    assert_eq!(board.squares(5)[1].bitmap, [0x66, 0x18, 0x3C, 0x66, 0x7E, 0x66, 0x66, 0]);
    board.press(&format!(" {}", "katze\n".repeat(4)));
    board.assert_shows("Leider verloren");
    board.press(" ");
    board.press_named("esc y");
    board.assert_shows("Aufgeben? J/N");
    board.press("j");
    board.game.expect("Ready");
}

#[test]
fn every_word_of_a_plain_list_can_be_the_answer_and_no_further_word() {
    let edition = Edition::with_words("chien livre pomme");
    edition.0.write("wqrdli/more5.txt", "arbre*\nlivre\nvache\n");
    let mut board = edition.play();
    board.guess("vache");
    assert_eq!(board.score(1).1, White);
    board.press(" ");
    let mut secrets = std::collections::BTreeSet::new();
    for _ in 0..24 {
        let secret = board.secret();
        board.press(&format!("{secret}\n "));
        secrets.insert(secret);
    }
    assert_eq!(Vec::from_iter(secrets), ["chien", "livre", "pomme"]);
}

#[test]
fn bastape_names_the_line_of_a_bad_word() {
    let outcome = Edition::with_words("chien cheval pomme").build();
    outcome.assert_failed(1, &["words5.txt:2", "cheval"]);
}

#[test]
fn the_game_names_the_line_of_a_bad_item() {
    let faults = [
        ("WQRDLI-1", "WQRDLI-2", "line 1:", "WQRDLI-1"),
        ("=456789", "=3456", "line 6:", "lengths"),
        ("=0,18", "=0,27", "line 12:", "right"),
        ("=0,18", "=green", "line 12:", "right"),
        ("sound     =on", "noise =on", "line 20:", "sound"),
        ("verbose   =on", "verbose =maybe", "line 21:", "verbose"),
        ("saved     =Saved\n", "", "line 34:", "saved"),
    ];
    for (old, new, place, item) in faults {
        let edition = Edition::with_words(WORDS);
        edition.replace(CONFIG, old, new);
        let mut game = edition.launch();
        game.expect("expected a good");
        game.until_input();
        assert!(game.screen().contains(place) && game.screen().contains(item), "{}", game.screen());
    }
}

#[test]
fn sound_can_be_turned_off() {
    for (value, is_heard) in [("on", true), ("OFF", false)] {
        let edition = Edition::with_words(WORDS);
        edition.set(&[("sound", value)]);
        let mut board = edition.play();
        board.game.type_text("level\n");
        assert_eq!(!board.game.pitches(100).is_empty(), is_heard);
    }
}

#[test]
fn scores_are_saved_on_request_and_on_quitting() {
    let edition = Edition::with_words(WORDS);
    let mut board = edition.play();
    board.press("lolly\nlevex\nlevel\ns");
    board.assert_shows("Saved SCORES.CSV");
    board.press(&format!(" {} hotel\n", "mound\n".repeat(4)));
    board.press_named("esc y");
    board.game.expect("Ready");
    let guesses: String = (1..=8).map(|row| format!(",guess {row}")).collect();
    let lines = [
        &format!("letters,word,result,guesses,score{guesses}"),
        "5,level,won,3,74,lolly,levex*,level",
        "5,level,lost,4,0,mound,mound,mound,mound",
        "5,level,quit,1,94,hotel",
    ];
    assert_eq!(score_files(&edition), [&lines[..2], &lines[..]]);
}

#[test]
fn without_verbose_the_guesses_are_left_out() {
    let edition = Edition::with_words(WORDS);
    edition.set(&[("verbose", "off")]);
    edition.play().press("level\ns");
    assert_eq!(score_files(&edition), [["letters,word,result,guesses,score", "5,level,won,1,100"]]);
}

#[test]
fn the_picture_is_named_after_the_word_and_keeps_its_colours() {
    let edition = Edition::with_words(WORDS);
    edition.play().press("sleet\nlevel\np");
    assert_eq!(edition.extract(), ["out/LEVEL.scr", "out/LEVEL.png"]);
    let mut decoder = png::Decoder::new(Cursor::new(edition.0.read("out/LEVEL.png")));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 640 * 400 * 3];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    let above_letter = |square: usize| {
        let at = 3 * (640 * 60 + 32 * (4 + 2 * square));
        Colour::from(u32::from_be_bytes([0, pixels[at], pixels[at + 1], pixels[at + 2]]))
    };
    assert_eq!([0, 1, 2, 3, 4].map(above_letter), [Blue, Red, Red, Green, Blue]);
}

#[test]
#[ignore = "long"]
fn no_score_is_lost_when_a_sitting_outgrows_the_memory() {
    let edition = Edition::with_words(WORDS);
    let mut board = edition.play();
    board.press("level\nm9");
    for _ in 0..30 {
        board.game.type_text(&format!("{} ", "qqqqqqqqq\n".repeat(8)));
    }
    board.press_named("esc y");
    board.game.expect("Ready");
    let files = score_files(&edition);
    assert!(files.len() > 1, "the memory was never full");
    assert_eq!(files.iter().map(|lines| lines.len() - 1).sum::<usize>(), 31);
}
