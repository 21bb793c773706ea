//! The stars and lanes as a GraphML graph.

use std::fmt::Display;
use std::io::{self, Write};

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

fn data<const N: usize>(
    xml: &mut Xml<impl Write>,
    keys: [(&str, &str); N],
    values: [&dyn Display; N],
) -> io::Result<()> {
    keys.iter().zip(values).try_for_each(|((key, _), value)| xml.text("data", &[("key", key)], value))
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
        let region = map.region(id).map_or("", |region| &region.name);
        let is_chokepoint = map.chokepoints.binary_search(&id).is_ok();
        let values: [&dyn Display; _] =
            [&name, &x, &y, &z, &star.galaxy, &class, &star.temperature_k, &colour, &region, &home, &is_chokepoint];
        xml.parent("node", &[("id", &id)], |xml| data(xml, NODE_KEYS, values))?;
    }
    for &lane @ [from, to] in &map.lanes {
        writing.step()?;
        let values: [&dyn Display; _] = [&map.length(lane), &map.is_gateway(lane)];
        xml.parent("edge", &[("source", &from), ("target", &to)], |xml| data(xml, EDGE_KEYS, values))?;
    }
    Ok(())
}
