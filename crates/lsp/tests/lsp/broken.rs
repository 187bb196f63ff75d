use crate::*;
use rand::{Rng, SeedableRng, rngs::StdRng};

#[test]
fn any_text_gets_answers_that_lie_in_it() {
    let scraps = [
        "\"", "\\\n", "@", ":", "#! ", "\r\n", "\r", "😀", "£", "(", " FN ", "'", "REM",
        "\u{feff}", "\0", "9",
    ];
    let mut random = StdRng::seed_from_u64(17);
    for game in typein_games::all() {
        let rows: Vec<_> = str::from_utf8(game.listing.bytes).unwrap().lines().collect();
        for _ in 0..8 {
            let first = random.random_range(0..rows.len() - 8);
            let mut text = rows[first..first + 8].join("\n");
            for _ in 0..4 {
                let at = text.floor_char_boundary(random.random_range(0..=text.len()));
                let end = text.floor_char_boundary(at + random.random_range(0..4));
                text.replace_range(at..end, scraps[random.random_range(0..scraps.len())]);
            }
            let document = Document::new("a.bas".as_ref(), &text, &InMemory::default(), None);
            let text = document.lines().text();
            let mut spans: Vec<_> = document.findings().iter().map(|it| it.span).collect();
            spans.extend(document.outline().iter().map(|it| it.span));
            for _ in 0..6 {
                let at = text.floor_char_boundary(random.random_range(0..=text.len()));
                spans.extend(document.hover(at).map(|it| it.0));
                spans.extend(
                    document.definitions(at).into_iter().chain([document.complete(at).span]),
                );
                spans.extend(document.rename(at, "q").into_iter().flatten().map(|it| it.span));
            }
            assert!(spans.iter().all(|span| text.get(span.range()).is_some()), "{text}");
            assert!(
                document.tokens().iter().all(|it| !text[it.span.range()].contains('\n')),
                "{text}"
            );
        }
    }
}
