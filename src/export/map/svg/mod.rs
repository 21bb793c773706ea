//! The layout of a map as SVG, in layers that Inkscape knows. One unit is one point of the layout.

mod light;
mod marks;

use std::fmt;
use std::io::{self, Write};

use super::picture::lay_out;
use super::writing::{Hex, Writing};
use super::xml::{Attributes, Xml};
use crate::galaxy::layout::{Label, Layer, Layout};
use crate::galaxy::one_line;
use crate::scene::MapStyle;

/// With more shapes than this, editors and browsers crawl.
const MOST_STARS: usize = 100_000;
/// The viewport's font, then others that are about as wide.
const FONTS: &str = "Ubuntu, 'Segoe UI', 'Helvetica Neue', Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";
/// How far the baseline lies below the middle of a line of text, as a share of its size.
const BASELINE: f32 = 0.37;

/// A number to a hundredth, which is finer than any printer.
#[derive(Clone, Copy)]
struct Short(f32);

impl fmt::Display for Short {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(formatter)
    }
}

/// A colour and its opacity.
fn paint([red, green, blue, opacity]: [u8; 4]) -> (Hex, Short) {
    (Hex::of([red, green, blue]), Short(f32::from(opacity) / 255.0))
}

pub fn write(out: &mut impl Write, writing: &Writing<'_>) -> io::Result<()> {
    let poster = writing.export.poster;
    let (layout, pixels, page) = (lay_out(writing, MOST_STARS), poster.size.pixels(), poster.points());
    writing.expect(layout.marks.len() + layout.sparks.len());
    let root: &Attributes<'_> = &[
        ("xmlns", &"http://www.w3.org/2000/svg"),
        ("xmlns:xlink", &"http://www.w3.org/1999/xlink"),
        ("xmlns:inkscape", &"http://www.inkscape.org/namespaces/inkscape"),
        ("version", &"1.1"),
        ("width", &pixels.x),
        ("height", &pixels.y),
        ("viewBox", &format!("0 0 {} {}", page.x, page.y)),
    ];
    Xml::document(out, |xml| {
        xml.parent("svg", root, |xml| {
            let whole_page: &Attributes<'_> = &[("width", &page.x), ("height", &page.y)];
            xml.text("title", &[], &one_line(&poster.title(writing.export.atlas)))?;
            xml.parent("defs", &[], |xml| {
                xml.parent("clipPath", &[("id", &"page")], |xml| xml.empty("rect", whole_page))?;
                light::define(xml, &layout, &writing.export.atlas.scenery)
            })?;
            let sky = light::sky(layout.style);
            layer(xml, "Background", &[("fill", &sky)], |xml| xml.empty("rect", whole_page))?;
            layer(xml, "Glow", &[("clip-path", &"url(#page)")], |xml| light::glow(xml, &layout))?;
            Layer::NAMED.into_iter().try_for_each(|named| contents(xml, &layout, named, writing))
        })
    })
}

fn layer<W: Write>(
    xml: &mut Xml<W>,
    name: &str,
    style: &Attributes<'_>,
    children: impl FnOnce(&mut Xml<W>) -> io::Result<()>,
) -> io::Result<()> {
    let id = name.to_lowercase().replace(' ', "-");
    let identity: &Attributes<'_> = &[("id", &id), ("inkscape:groupmode", &"layer"), ("inkscape:label", &name)];
    xml.parent("g", &[identity, style].concat(), children)
}

/// Writes a layer of the layout, unless it is empty.
fn contents(
    xml: &mut Xml<impl Write>,
    layout: &Layout,
    (which, name): (Layer, &str),
    writing: &Writing<'_>,
) -> io::Result<()> {
    if which == Layer::Stars {
        let style = if layout.style == MapStyle::Photograph { light::ADDED } else { &[] };
        return layer(xml, name, style, |xml| stars(xml, layout, writing));
    }
    let marks = layout.marks.of(which);
    let labels: Vec<&Label> = layout.labels.iter().filter(|label| label.layer == which).collect();
    if marks.is_empty() && labels.is_empty() {
        return Ok(());
    }
    // The margin is a line so wide that round ends would stand far off the page.
    let ends = if which == Layer::Margin { "butt" } else { "round" };
    let style: &Attributes<'_> = &[("fill", &"none"), ("stroke-linecap", &ends), ("stroke-linejoin", &"round")];
    layer(xml, name, style, |xml| {
        if matches!(which, Layer::Borders | Layer::Chokepoints | Layer::ScaleBar) {
            marks::outlines(xml, marks)?;
        } else {
            marks.iter().try_for_each(|mark| writing.step().and_then(|()| marks::mark(xml, mark, &[])))?;
        }
        labels.iter().try_for_each(|label| text(xml, label))
    })
}

/// Each star has its id in the other formats, and its name for an editor's list of objects.
fn stars(xml: &mut Xml<impl Write>, layout: &Layout, writing: &Writing<'_>) -> io::Result<()> {
    let names = writing.names();
    for (place, &star) in layout.stars.iter().enumerate() {
        writing.step()?;
        let identity: &Attributes<'_> = &[("id", &format!("star-{star}")), ("inkscape:label", &names[star as usize])];
        match layout.style {
            MapStyle::Chart => marks::mark(xml, &layout.marks.of(Layer::Stars)[place], identity)?,
            MapStyle::Photograph => {
                light::spark(xml, &layout.sparks[place], writing.map.stars()[star as usize].class(), identity)?
            }
        }
    }
    Ok(())
}

fn text(xml: &mut Xml<impl Write>, label: &Label) -> io::Result<()> {
    if let Some(backing) = label.backing() {
        marks::mark(xml, &backing, &[])?;
    }
    let (colour, opacity) = paint(label.colour);
    let attributes: &Attributes<'_> = &[
        ("x", &Short(label.anchor.x)),
        ("y", &Short(label.anchor.y + BASELINE * label.size)),
        ("font-family", &FONTS),
        ("font-size", &Short(label.size)),
        ("letter-spacing", &Short(label.tracking * label.size)),
        ("text-anchor", &["start", "middle", "end"][(2.0 * label.alignment) as usize]),
        ("fill", &colour),
        ("fill-opacity", &opacity),
        ("xml:space", &"preserve"),
    ];
    // A dark halo keeps it legible over the stars.
    let halo = "paint-order:stroke;stroke:#04060c;stroke-opacity:0.65;stroke-width:2.4";
    let halo: &Attributes<'_> = if label.layer == Layer::Legend { &[] } else { &[("style", &halo)] };
    xml.text("text", &[attributes, halo].concat(), &label.text)
}
