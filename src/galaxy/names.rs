//! Unique, pronounceable names.
//!
//! A name is an onset, then one or more pairs of a vowel and a consonant, then an ending that starts with a vowel.
//! Vowels and consonants alternate, so a name splits into its parts in one way only. Numbering the combinations, and
//! shuffling the numbers, therefore gives each star a name of its own without any star looking at another's.

use std::borrow::Cow;
use std::collections::HashSet;

use super::random::{Key, Stream};
use crate::scene::{Galaxy, NameStyle};

/// A name with a blank for each character that one line of text, or XML, cannot hold.
pub fn one_line(name: &str) -> Cow<'_, str> {
    let is_unfit =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    if name.contains(is_unfit) { name.replace(is_unfit, " ").into() } else { name.into() }
}

/// Where a name holds some text, whatever the name's case. The text is in upper case, which has one form of each letter.
pub fn find(name: &str, upper_case: &str) -> Option<usize> {
    let Some(first) = upper_case.bytes().next() else { return Some(0) };
    if !name.is_ascii() {
        return name.to_uppercase().find(upper_case);
    }
    let is_same =
        |part: &[u8]| part[0].to_ascii_uppercase() == first && part.eq_ignore_ascii_case(upper_case.as_bytes());
    name.as_bytes().windows(upper_case.len()).position(is_same)
}

/// Onsets, vowels, medial consonants and endings.
fn sounds(style: NameStyle) -> [&'static str; 4] {
    match style {
        NameStyle::Classical => [
            "B C D F G H L M N P R S T V Z Br Cl Cr Dr Ph Pr St Th Tr",
            "a e i o u",
            "b c d g l m n p r s t v ll nd nt ph rc rd rm rn ss st th lv",
            "a ia ea us ius is on ion um ium ar or ix ax es os an e o eus",
        ],
        NameStyle::Desert => [
            "B D F H J K M N Q R S T W Y Z Dh Gh Kh Sh Th",
            "a e i u",
            "b d f h j k l m n r s z bh dh kh lb lg lk ln mr rf rk rz sh",
            "a ah ab ad ak al am an ar at ib id if il im in ir air ud un",
        ],
        NameStyle::Sylvan => [
            "C F G H L M N R S T V W Y Br Gl Gw Rh Th",
            "a e i o ae",
            "l m n r s v w th dr ld ll lm lv nd nn nw ndr rw ss",
            "a ia iel ien ion ith el en eth il in ir or on as ael e",
        ],
        NameStyle::Harsh => [
            "B D G K M N R T V X Z Br Dr Gr Kh Kr Sk Str Thr Tr Vr Zh",
            "a e i o u",
            "d g k r v x z dr gr kt kr lg lk rg rk rv rz sk thr zg zz",
            "ak ag ar arn ath ax ek ex esh ik ix og ok or orn oth ug ul ur uz",
        ],
        NameStyle::Island => [
            "F H K L M N P R S T V W Y Sh Ts Wh",
            "a e i o u ai",
            "f h k l m n p r s t v w y ng sh",
            "a e i o u ai ao au ea ia oa ua ei",
        ],
    }
}

/// Chance must not put these on a map.
const RUDE_THREES: [u32; 9] =
    packed([b"fuk\0", b"fuc\0", b"fag\0", b"nig\0", b"cum\0", b"kum\0", b"jap\0", b"jiz\0", b"wop\0"]);
const RUDE_FOURS: [u32; 36] = packed([
    b"anal", b"anus", b"arse", b"bitc", b"chin", b"clit", b"cock", b"coon", b"crap", b"cunt", b"dago", b"dick",
    b"dild", b"dyke", b"fart", b"gook", b"homo", b"kike", b"kunt", b"nazi", b"negr", b"paki", b"pedo", b"peni",
    b"piss", b"porn", b"puss", b"rape", b"shit", b"slut", b"spic", b"tits", b"turd", b"twat", b"wank", b"whor",
]);

const fn packed<const N: usize>(words: [&[u8; 4]; N]) -> [u32; N] {
    let (mut numbers, mut word) = ([0; N], 0);
    while word < N {
        numbers[word] = u32::from_be_bytes(*words[word]);
        word += 1;
    }
    numbers
}

/// Gives out names by number.
pub struct Namer<'a> {
    parts: [Vec<&'static str>; 4],
    key: Key,
    /// The user's names, shuffled.
    listed: Vec<&'a str>,
    /// In lower case, the names of pinned stars.
    pinned: HashSet<String>,
    /// In lower case, those and the user's list.
    reserved: HashSet<String>,
}

impl<'a> Namer<'a> {
    pub fn new(settings: &Galaxy, list: &'a [String]) -> Self {
        let key = Key::new(settings.seed, Stream::Names);
        let mut listed: Vec<&str> = list.iter().map(String::as_str).collect();
        key.random().shuffle(&mut listed);
        let pinned: HashSet<String> = settings.edits.pinned.iter().map(|star| star.name.to_lowercase()).collect();
        let reserved = list.iter().map(|name| name.to_lowercase()).chain(pinned.iter().cloned()).collect();
        Self { parts: parts(settings.catalogue.name_style), key, listed, pinned, reserved }
    }

    /// The name of the star with this number. No other number has it, nor has any pinned star.
    pub fn star(&self, number: u64) -> String {
        match self.listed.get(number as usize) {
            Some(name) if !self.pinned.contains(&name.to_lowercase()) => (*name).to_owned(),
            _ => self.invent(number, self.key),
        }
    }

    /// A name for a galaxy or a region, unique among those.
    pub fn place(&self, number: u64) -> String {
        self.invent(number, self.key.with(u32::MAX))
    }

    fn invent(&self, number: u64, key: Key) -> String {
        // Two numbers in three get a short name while those last. Any other has its own among each longer kind.
        let short = (number % 3 != 2).then_some((1, number - number / 3));
        let kinds = short.into_iter().chain((2..).map(|pairs| (pairs, number)));
        let mut names = kinds.filter_map(|(pairs, number)| self.spell(pairs, number, key));
        names.find(|name| self.is_allowed(name)).expect("the kinds of name do not run out")
    }

    fn is_allowed(&self, name: &str) -> bool {
        // The last four letters, in lower case, slide through one word.
        let mut window = 0u32;
        let is_rude = name.bytes().any(|letter| {
            window = window << 8 | u32::from(letter | 0x20);
            RUDE_THREES.contains(&(window << 8)) | RUDE_FOURS.contains(&window)
        });
        !is_rude && (self.reserved.is_empty() || !self.reserved.contains(&name.to_lowercase()))
    }

    /// The name with this number among those with `pairs` middle syllables, if there are that many.
    fn spell(&self, pairs: u32, number: u64, key: Key) -> Option<String> {
        let [onsets, vowels, medials, endings] = &self.parts;
        let lists = || [onsets].into_iter().chain((0..pairs).flat_map(|_| [vowels, medials])).chain([endings]);
        let combinations = lists().fold(1u64, |product, list| product.saturating_mul(list.len() as u64));
        let mut digits = (number < combinations).then(|| shuffled(number, combinations, key))?;
        let mut name = String::with_capacity(16);
        for list in lists() {
            name.push_str(list[(digits % list.len() as u64) as usize]);
            digits /= list.len() as u64;
        }
        Some(name)
    }
}

fn parts(style: NameStyle) -> [Vec<&'static str>; 4] {
    sounds(style).map(|list| list.split(' ').collect())
}

/// A random permutation of the numbers below `count`: a Feistel network, applied until it lands in range.
fn shuffled(mut number: u64, count: u64, key: Key) -> u64 {
    let half = (count.ilog2() + 2) / 2;
    let mask = (1 << half) - 1;
    loop {
        for round in 0..3u64 {
            let (left, right) = (number >> half, number & mask);
            number = right << half | (left ^ key.with(right << 2 | round).bits()) & mask;
        }
        if number < count {
            return number;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_splits_into_its_parts_in_one_way() {
        let is_vowel = |letter: char| "aeiou".contains(letter);
        for &style in NameStyle::ALL {
            let parts = parts(style);
            for list in &parts {
                assert_eq!(list.iter().collect::<HashSet<_>>().len(), list.len(), "{list:?}");
            }
            let [onsets, vowels, medials, endings] = parts;
            assert!(onsets.iter().chain(&medials).all(|part| !part.to_lowercase().contains(is_vowel)));
            assert!(vowels.iter().all(|part| part.chars().all(is_vowel)));
            for ending in endings {
                assert!(
                    ending.starts_with(is_vowel) && !ending.trim_start_matches(is_vowel).contains(is_vowel),
                    "{ending}"
                );
            }
        }
    }

    #[test]
    fn chance_spells_nothing_rude() {
        for &name_style in NameStyle::ALL {
            let mut settings = Galaxy::default();
            settings.catalogue.name_style = name_style;
            let namer = Namer::new(&settings, &[]);
            for name in (0..50_000).map(|number| namer.star(number).to_lowercase()) {
                assert!(
                    !["cunt", "shit", "anal", "nig", "dick", "slut"].iter().any(|word| name.contains(word)),
                    "{name}"
                );
            }
        }
    }

    #[test]
    fn shuffling_is_a_permutation() {
        for count in [1, 2, 3, 64, 65, 1000] {
            let mut numbers: Vec<u64> = (0..count).map(|n| shuffled(n, count, Key::new(1, Stream::Names))).collect();
            numbers.sort_unstable();
            assert_eq!(numbers, (0..count).collect::<Vec<_>>());
        }
    }
}
