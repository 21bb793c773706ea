//! Matching typed words against names.

/// How well a thing matches, with 0 the best, or `None` if some word of the query is nowhere in it.
/// `texts` go from the most telling, its name, to the least.
pub fn rank(query: &str, texts: &[&str]) -> Option<usize> {
    let (query, texts) = (query.trim().to_lowercase(), texts.iter().map(|text| text.to_lowercase()));
    let texts: Vec<String> = texts.collect();
    if texts.first()?.starts_with(&query) {
        return Some(usize::from(texts[0] != query && !query.is_empty()));
    }
    let place_of = |word: &str| texts.iter().position(|text| text.contains(word));
    query.split_whitespace().try_fold(2, |worst, word| Some(worst.max(2 + place_of(word)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_beats_a_key_and_every_word_must_be_found() {
        let texts = ["Outer radius", "disk.outer_radius", "Where the gas ends."];
        let ranks =
            ["outer radius", "OUT", "radius", "disk radius", "gas", "gas giant"].map(|query| rank(query, &texts));
        assert_eq!(ranks, [Some(0), Some(1), Some(2), Some(3), Some(4), None]);
    }
}
