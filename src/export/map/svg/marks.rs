//! Lines, dots and rings as SVG shapes.

use std::collections::HashMap;
use std::io::{self, Write};

use glam::{IVec2, Vec2};

use super::{Short, paint};
use crate::export::map::xml::{Attributes, Xml};
use crate::galaxy::layout::Mark;

pub fn circle(xml: &mut Xml<impl Write>, centre: Vec2, radius: f32, rest: &Attributes<'_>) -> io::Result<()> {
    let shape: &Attributes<'_> = &[("cx", &Short(centre.x)), ("cy", &Short(centre.y)), ("r", &Short(radius))];
    xml.empty("circle", &[shape, rest].concat())
}

pub fn mark(xml: &mut Xml<impl Write>, mark: &Mark, identity: &Attributes<'_>) -> io::Result<()> {
    if mark.from != mark.to {
        return stroke(xml, mark, &path(&[mark.from, mark.to]));
    }
    let (colour, opacity) = paint(mark.colour);
    let (radius, style): (f32, &Attributes<'_>) = match mark.outline > 0.0 {
        true => {
            (mark.outline, &[("stroke", &colour), ("stroke-opacity", &opacity), ("stroke-width", &Short(mark.width))])
        }
        false => (mark.width / 2.0, &[("fill", &colour), ("fill-opacity", &opacity)]),
    };
    circle(xml, mark.from, radius, &[style, identity].concat())
}

/// Writes each run of lines of one colour as one path, joined end to end, so that an editor can fill or restyle it.
pub fn outlines(xml: &mut Xml<impl Write>, lines: &[Mark]) -> io::Result<()> {
    lines.chunk_by(|a, b| a.colour == b.colour).try_for_each(|lines| {
        stroke(xml, &lines[0], &chains(lines).iter().map(|chain| path(chain)).collect::<String>())
    })
}

fn stroke(xml: &mut Xml<impl Write>, like: &Mark, path: &str) -> io::Result<()> {
    let (colour, opacity) = paint(like.colour);
    let solid: &Attributes<'_> =
        &[("d", &path), ("stroke", &colour), ("stroke-opacity", &opacity), ("stroke-width", &Short(like.width))];
    if like.dash == 0.0 {
        return xml.empty("path", solid);
    }
    let dashes = format!("{} {}", Short(0.6 * like.dash), Short(0.4 * like.dash));
    xml.empty("path", &[solid, &[("stroke-dasharray", &dashes), ("stroke-linecap", &"butt")]].concat())
}

/// The data of a path through some points. It is closed if they return to the first.
pub fn path(points: &[Vec2]) -> String {
    let is_closed = points.len() > 3 && node(points[0]) == node(points[points.len() - 1]);
    let points = points[..points.len() - usize::from(is_closed)].iter();
    let points: Vec<String> = points.map(|point| format!("{},{}", Short(point.x), Short(point.y))).collect();
    format!("M{}{}", points.join(" "), if is_closed { "Z" } else { "" })
}

/// Ends that are written alike are the same end.
fn node(point: Vec2) -> IVec2 {
    (point * 100.0).round().as_ivec2()
}

fn chains(lines: &[Mark]) -> Vec<Vec<Vec2>> {
    let mut touching: HashMap<IVec2, Vec<(usize, Vec2)>> = HashMap::new();
    for (number, line) in lines.iter().enumerate().filter(|(_, line)| node(line.from) != node(line.to)) {
        touching.entry(node(line.from)).or_default().push((number, line.to));
        touching.entry(node(line.to)).or_default().push((number, line.from));
    }
    let (mut is_used, mut chains) = (vec![false; lines.len()], Vec::new());
    for line in lines.iter().filter(|line| touching.contains_key(&node(line.from))) {
        let mut chain = vec![line.from];
        // It grows from one end, and then from the other.
        for _ in 0..2 {
            while let Some(&(number, end)) =
                touching[&node(chain[chain.len() - 1])].iter().find(|(number, _)| !is_used[*number])
            {
                is_used[number] = true;
                chain.push(end);
            }
            chain.reverse();
        }
        chains.extend((chain.len() > 1).then_some(chain));
    }
    chains
}
