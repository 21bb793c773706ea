//! The stars and the lanes as CSV.

use std::borrow::Cow;
use std::io::{self, Write};

use super::writing::{Hex, Writing};
use crate::galaxy::layout::grouped;
use crate::galaxy::srgb_of;

/// Excel and LibreOffice Calc stop at this many rows.
const SPREADSHEET_ROWS: usize = 1 << 20;

/// Whether a spreadsheet could take this for a formula, a number, a date or a truth value. A name that starts with an
/// apostrophe counts too, so that taking one off always gives the name back.
fn needs_apostrophe(name: &str) -> bool {
    let name = name.trim();
    let is_numeric = |letter: char| !letter.is_alphabetic() || matches!(letter, 'e' | 'E');
    name.starts_with(['=', '+', '-', '@', '\'', '＝', '＋', '－', '＠'])
        || name.chars().all(is_numeric) && name.contains(|letter: char| letter.is_ascii_digit())
        || ["true", "false"].iter().any(|truth| name.eq_ignore_ascii_case(truth))
}

/// Starts a table, and gives the stars' names as its cells hold them.
fn start<'a, W: Write>(
    mut out: W,
    writing: &Writing<'a>,
    columns: &[&str],
    rows: usize,
) -> io::Result<(csv::Writer<W>, Vec<Cow<'a, str>>)> {
    writing.expect(rows);
    if rows >= SPREADSHEET_ROWS {
        writing.note(format!("The file has {} rows, more than a spreadsheet shows.", grouped(rows + 1)));
    }
    let mut names = writing.names();
    writing.rewrite(&mut names, "An apostrophe in front keeps these plain text in a spreadsheet", |name| {
        needs_apostrophe(name).then(|| format!("'{name}"))
    });
    // Excel needs a byte order mark to read UTF-8. Some parsers trip on one, so ASCII goes without.
    if !names.iter().all(|name| name.is_ascii()) {
        out.write_all("\u{feff}".as_bytes())?;
    }
    // A spreadsheet may split at a semicolon too, unless it is in quotes.
    let has_semicolon = names.iter().any(|name| name.contains(';'));
    let quoting = if has_semicolon { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut table = csv::WriterBuilder::new().has_headers(false).quote_style(quoting).from_writer(out);
    table.write_record(columns)?;
    Ok((table, names))
}

pub fn write_stars(out: &mut impl Write, writing: &Writing<'_>) -> io::Result<()> {
    let map = writing.map;
    // No sign may follow a name: Gnumeric would take a minus after a quoted cell for the separator.
    let columns =
        ["id", "name", "galaxy", "x", "y", "z", "class", "temperature_k", "colour", "region", "home", "chokepoint"];
    let (mut table, names) = start(out, writing, &columns, map.stars().len())?;
    for (((id, star), name), home) in (0..).zip(map.stars()).zip(&names).zip(writing.home_numbers()) {
        writing.step()?;
        let [x, y, z] = star.position.to_array();
        let colour = Hex::of(srgb_of(star.temperature_k));
        let region = map.region(id).map(|region| &region.name);
        let is_chokepoint = u8::from(map.chokepoints.binary_search(&id).is_ok());
        table.serialize((
            id,
            name,
            star.galaxy,
            x,
            y,
            z,
            star.class(),
            star.temperature_k,
            colour,
            region,
            home,
            is_chokepoint,
        ))?;
    }
    table.flush()
}

pub fn write_lanes(out: &mut impl Write, writing: &Writing<'_>) -> io::Result<()> {
    let map = writing.map;
    let columns = ["source", "source_name", "target", "target_name", "length", "gateway"];
    let (mut table, names) = start(out, writing, &columns, map.lanes.len())?;
    for &lane @ [from, to] in &map.lanes {
        writing.step()?;
        let (from_name, to_name) = (&names[from as usize], &names[to as usize]);
        table.serialize((from, from_name, to, to_name, map.length(lane), u8::from(map.is_gateway(lane))))?;
    }
    table.flush()
}
