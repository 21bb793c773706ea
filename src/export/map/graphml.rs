//! The stars and lanes as a GraphML graph.

use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::escape::escape;

use super::writing::{Hex, Writing};
use super::xml::Xml;
use crate::galaxy::srgb_of;

/// Names and types. The core format has no positions or labels; these are the names that tools look for.
const NODE_KEYS: [(&str, &str); 11] = [
    ("label", "string"),
    ("x", "double"),
    ("y", "double"),
    ("z", "double"),
    ("galaxy", "int"),
    ("class", "string"),
    ("temperature_k", "int"),
    ("colour", "string"),
    ("region", "string"),
    ("home", "int"),
    ("chokepoint", "boolean"),
];
const EDGE_KEYS: [(&str, &str); 2] = [("weight", "double"), ("gateway", "boolean")];

/// Writes an element's values, which must be escaped already.
fn data<const N: usize>(out: &mut impl Write, keys: [(&str, &str); N], values: [&dyn Display; N]) -> io::Result<()> {
    for ((key, _), value) in keys.iter().zip(values) {
        ["<data key=\"", key, "\">"].iter().try_for_each(|part| out.write_all(part.as_bytes()))?;
        write!(out, "{value}")?;
        out.write_all(b"</data>")?;
    }
    Ok(())
}

pub fn write(out: &mut impl Write, writing: &Writing<'_>) -> io::Result<()> {
    Xml::document(out, |xml| {
        xml.parent("graphml", &[("xmlns", &"http://graphml.graphdrawing.org/xmlns")], |xml| {
            for (owner, keys) in [("node", &NODE_KEYS[..]), ("edge", &EDGE_KEYS)] {
                for (name, kind) in keys {
                    xml.empty("key", &[("id", name), ("for", &owner), ("attr.name", name), ("attr.type", kind)])?;
                }
            }
            xml.parent("graph", &[("id", &"map"), ("edgedefault", &"undirected")], |xml| graph(xml, writing))
        })
    })
}

fn graph(xml: &mut Xml<impl Write>, writing: &Writing<'_>) -> io::Result<()> {
    let map = writing.map;
    for (((id, star), name), home) in (0..).zip(map.stars()).zip(writing.names()).zip(writing.home_numbers()) {
        writing.step()?;
        let [x, y, z] = star.position.to_array();
        let (class, colour) = (star.class(), Hex::of(srgb_of(star.temperature_k)));
        let (name, region) = (escape(name), escape(map.region(id).map_or("", |region| &region.name)));
        let is_chokepoint = map.chokepoints.binary_search(&id).is_ok();
        let values: [&dyn Display; _] =
            [&name, &x, &y, &z, &star.galaxy, &class, &star.temperature_k, &colour, &region, &home, &is_chokepoint];
        let line = xml.raw_line()?;
        write!(line, r#"<node id="{id}">"#)?;
        data(line, NODE_KEYS, values)?;
        line.write_all(b"</node>")?;
    }
    for &lane @ [from, to] in &map.lanes {
        writing.step()?;
        let values: [&dyn Display; _] = [&map.length(lane), &map.is_gateway(lane)];
        let line = xml.raw_line()?;
        write!(line, r#"<edge source="{from}" target="{to}">"#)?;
        data(line, EDGE_KEYS, values)?;
        line.write_all(b"</edge>")?;
    }
    Ok(())
}
