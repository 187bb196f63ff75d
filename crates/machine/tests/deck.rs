use typein_machine::{Deck, Family, TapePosition};
use typein_media::{Block, Tape, Timing};

fn deck(family: Family, blocks: &[Block]) -> Deck {
    let mut deck = Deck::new(family, if family == Family::Cpc { 4_000_000 } else { 3_500_000 });
    deck.insert(Tape { blocks: blocks.to_vec() });
    deck.play();
    deck
}

/// The time and level of each edge until the deck stops, with time passing `step` at a go.
fn edges(deck: &mut Deck, step: u32) -> Vec<(u32, bool)> {
    let (mut edges, mut now) = (Vec::new(), 0);
    while deck.is_playing() {
        deck.advance_with(step, |at, high| edges.push((now + at, high)));
        now += step;
    }
    edges
}

fn two_parts() -> [Block; 4] {
    let text = Block::Text(b"side A".to_vec());
    [text, Block::spectrum(0xFF, &[1]), Block::Pause(0), Block::spectrum(0xFF, &[2])]
}

#[test]
fn edges_come_at_their_times_however_often_the_deck_is_asked() {
    for step in [1, 11, 69_888] {
        let mut deck = deck(Family::Spectrum, &[Block::Pulses(vec![100, 200, 300])]);
        assert_eq!(edges(&mut deck, step), [(100, true), (300, false), (600, true), (4100, false)]);
        assert!(deck.at_end() && deck.progress() == 1.0);
    }
}

#[test]
fn the_level_holds_until_the_promised_edge() {
    let mut deck = deck(Family::Spectrum, &[Block::Pulses(vec![100, 200])]);
    deck.advance(99);
    assert_eq!((deck.level(), deck.until_edge()), (false, Some(1)));
    deck.advance(1);
    assert_eq!((deck.level(), deck.until_edge()), (true, Some(200)));
    deck.stop();
    deck.advance(5000);
    assert_eq!(deck.until_edge(), None);
    deck.play();
    assert_eq!(deck.until_edge(), Some(200));
}

#[test]
fn a_cpcs_clock_does_not_drift_from_the_tapes() {
    let mut deck = deck(Family::Cpc, &[Block::Tone { length: 100, count: 35_000 }]);
    assert_eq!(edges(&mut deck, 1000)[34_999].0, 4_000_000);
}

#[test]
fn a_spectrums_tape_stops_itself_and_a_cpcs_does_not() {
    for (family, block) in [(Family::Spectrum, 2), (Family::Cpc, 4)] {
        let mut deck = deck(family, &two_parts());
        deck.advance(u32::MAX);
        assert_eq!((deck.is_playing(), deck.block(), deck.at_end()), (false, block, block == 4));
    }
}

#[test]
fn a_trap_takes_the_blocks_in_turn() {
    let blocks = two_parts();
    let mut deck = deck(Family::Spectrum, &blocks);
    for wanted in [Some(&blocks[1]), Some(&blocks[3]), None, None] {
        assert_eq!(deck.next_data(), wanted);
        deck.skip_data();
    }
    deck.rewind();
    assert_eq!((deck.next_data(), deck.progress()), (Some(&blocks[1]), 0.0));
    deck.wind_to(2);
    assert_eq!((deck.next_data(), deck.progress()), (Some(&blocks[3]), 0.5));
}

#[test]
fn a_trap_is_too_late_once_the_pilot_tone_has_gone_by() {
    let blocks = two_parts();
    let mut deck = deck(Family::Spectrum, &blocks);
    deck.advance(3223 * 2168 - 1);
    assert_eq!(deck.next_data(), Some(&blocks[1]));
    deck.advance(1);
    assert_eq!(deck.next_data(), Some(&blocks[3]));
    deck.skip_data();
    assert_eq!(deck.next_data(), None);
}

#[test]
fn a_skipped_block_leaves_the_same_signal_as_a_played_one() {
    let timing = Timing { pilot_count: 4, ..Timing::spectrum(0) };
    let first = Block::Turbo { timing, data: vec![0].into(), pause_ms: 0 };
    let mut played = deck(Family::Spectrum, &[first, Block::Tone { length: 50, count: 5 }]);
    let mut skipped = played.clone();
    played.advance(4 * 2168 + 667 + 735 + 16 * 855);
    skipped.skip_data();
    skipped.advance(0);
    assert_eq!((skipped.level(), skipped.progress()), (played.level(), played.progress()));
    assert_eq!(edges(&mut skipped, 7), edges(&mut played, 7));
}

#[test]
fn an_empty_deck_does_nothing() {
    let mut deck = deck(Family::Spectrum, &two_parts());
    deck.eject();
    deck.play();
    deck.skip_data();
    assert!(!deck.is_playing() && deck.next_data().is_none() && deck.tape().is_none());
}

#[test]
fn a_kept_position_plays_on_with_the_same_edges() {
    let rest = |deck: &mut Deck| {
        let first = edges(deck, 1000);
        deck.play();
        (first, edges(deck, 1000), deck.at_end())
    };
    for (first_block, trapped) in [(0, false), (0, true), (3, false)] {
        for played in [0, 1, 2168, 3_000_000, 7_030_000, 9_000_000, 20_000_000] {
            let mut original = deck(Family::Spectrum, &two_parts());
            original.wind_to(first_block);
            if trapped {
                original.skip_data();
            }
            original.advance(played);
            let mut copy = deck(Family::Spectrum, &two_parts());
            copy.seek(TapePosition::parse(&original.position().to_string()).unwrap());
            assert_eq!(copy.position(), original.position());
            assert_eq!(rest(&mut copy), rest(&mut original), "{first_block} {trapped} {played}");
        }
    }
}
