//! Numbers as a reader likes them.

/// A length with its unit, and with commas between thousands.
pub fn light_years(length: f64) -> String {
    if length < 0.0 {
        return format!("-{}", light_years(-length));
    }
    if length < 99.95 {
        let digits = if length > 0.0 { (2.0 - length.log10().floor()) as usize } else { 1 };
        return format!("{} ly", format!("{length:.digits$}").trim_end_matches('0').trim_end_matches('.'));
    }
    grouped(length.round() as usize) + " ly"
}

/// A number with commas between thousands.
pub fn grouped(number: usize) -> String {
    let mut text = number.to_string();
    (1..text.len()).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
    text
}

/// "1 star" or "2,000 stars".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

#[test]
fn lengths_are_short_and_grouped() {
    let lengths = [0.0, 0.002, 1.5, 20.0, 99.99, 500.0, 1234.4, 20_000.0, 1e6].map(light_years);
    assert_eq!(
        lengths,
        ["0", "0.002", "1.5", "20", "100", "500", "1,234", "20,000", "1,000,000"].map(|number| format!("{number} ly"))
    );
}
