//! A short way to call quick-xml, which does the escaping.

use std::fmt::Display;
use std::io::{self, Write};

use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

pub type Attributes<'a> = [(&'a str, &'a dyn Display)];

pub struct Xml<W>(quick_xml::Writer<W>);

fn tag<'a>(name: &'a str, attributes: &Attributes<'_>) -> BytesStart<'a> {
    let mut tag = BytesStart::new(name);
    attributes.iter().for_each(|(key, value)| tag.push_attribute((*key, value.to_string().as_str())));
    tag
}

impl<W: Write> Xml<W> {
    /// Writes a whole document, of which `root` writes the one element.
    pub fn document(out: W, root: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        let mut xml = Self(quick_xml::Writer::new_with_indent(out, ' ', 1));
        xml.0.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        root(&mut xml)?;
        xml.0.get_mut().write_all(b"\n")
    }

    pub fn empty(&mut self, name: &str, attributes: &Attributes<'_>) -> io::Result<()> {
        self.0.write_event(Event::Empty(tag(name, attributes)))
    }

    pub fn parent(
        &mut self,
        name: &str,
        attributes: &Attributes<'_>,
        children: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0.write_event(Event::Start(tag(name, attributes)))?;
        children(self)?;
        self.0.write_event(Event::End(BytesEnd::new(name)))
    }

    /// Starts a line that the caller writes and escapes. That is several times quicker, for elements by the million.
    pub fn raw_line(&mut self) -> io::Result<&mut W> {
        self.0.write_indent()?;
        Ok(self.0.get_mut())
    }

    pub fn text(&mut self, name: &str, attributes: &Attributes<'_>, text: &dyn Display) -> io::Result<()> {
        self.parent(name, attributes, |xml| xml.0.write_event(Event::Text(BytesText::new(&text.to_string()))))
    }
}
