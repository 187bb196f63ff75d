use crate::syntax::SHARED;
use crate::{build, problem};
use rand::prelude::*;

#[test]
fn endless_sources_end_with_an_error() {
    let deep = format!(" db {}1", "(".repeat(100_000));
    for (source, message) in [
        (" include main.asm", "nested too deeply"),
        ("go macro\n go\n go\n endm\n go", "nested too deeply"),
        ("go macro x\n go x x x x\n endm\n go 1", "more than the assembler will read"),
        (" rept 65535\n org 0\n ds 65535\n endm", "more than the assembler will read"),
        (&deep, "nested too deeply"),
    ] {
        assert!(problem(source).0.contains(message), "{}", problem(source).0);
    }
}

#[test]
fn damaged_sources_give_problems_that_lie_in_their_files() {
    let mut random = StdRng::seed_from_u64(1);
    let pieces: Vec<_> =
        SHARED.iter().flat_map(|it| it.0.split_inclusive([' ', ',', '\n'])).collect();
    for _ in 0..1500 {
        let mut source = SHARED.choose(&mut random).unwrap().0.to_owned();
        for _ in 0..3 {
            let at = source.floor_char_boundary(random.random_range(0..source.len()));
            let piece =
                if random.random_ratio(1, 9) { &"é" } else { pieces.choose(&mut random).unwrap() };
            source.insert_str(at, piece);
        }
        let assembly = build(&source);
        assert!(!assembly.has_errors() || assembly.bytes().is_empty());
        for problem in assembly.problems() {
            let span = problem.diagnostic.span.unwrap();
            assert!(assembly.files()[problem.file].text.get(span.range()).is_some(), "{source}");
        }
    }
}
