//! "Did you mean".

/// Bounds the cost on a listing with thousands of names and thousands of slips.
const MAX_TRIED: usize = 300;
const MAX_LENGTH: usize = 64;

/// The one of `known` that a typing slip or two would turn into `word`, in either case.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if !(2..=MAX_LENGTH).contains(&word.len()) {
        return None;
    }
    let word = word.to_lowercase();
    let scored = known.into_iter().take(MAX_TRIED).filter_map(|name| {
        let slips = match name.len().max(word.len()) {
            ..3 => 0,
            3..6 => 1,
            6..12 => 2,
            _ => 3,
        };
        let distance = (name.len().abs_diff(word.len()) <= slips)
            .then(|| strsim::osa_distance(&word, &name.to_lowercase()))?;
        (distance <= slips).then_some((distance, name))
    });
    scored.min_by_key(|&(distance, name)| (distance, usize::MAX - name.len())).map(|it| it.1)
}

/// `; did you mean ...?` for the end of a message, or nothing if no name is close.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

#[test]
fn only_a_close_name_is_suggested() {
    let known = ["key", "PRINT", "screenshot", "up"];
    for (word, meant) in [("ky", "key"), ("prnit", "PRINT"), ("SCRENSHT", "screenshot")] {
        assert_eq!(closest(word, known), Some(meant));
    }
    for word in ["", "k", "um", "paste"] {
        assert_eq!(did_you_mean(word, known), "");
    }
}
