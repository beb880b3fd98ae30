//! Tiled's XML into a [`Value`], arranged as its JSON is.

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Value, quote};
use crate::error::{Error, Result, Within};
use crate::limits::NESTING;

/// An element that is still open.
#[derive(Default)]
struct Element {
    tag: String,
    attributes: Vec<(Box<str>, Value)>,
    /// The few fields that its children make.
    fields: Vec<(Box<str>, Value)>,
    text: String,
    cells: Vec<u32>,
}

pub fn parse(text: &str) -> Result<Value> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let root = read(&mut reader);
    root.within(|| {
        let before = &text.as_bytes()[..text.len().min(reader.buffer_position() as usize)];
        let lines = before.split(|byte| *byte == b'\n');
        let (line, last) = lines.enumerate().last().unwrap_or_default();
        format!("line {}, column {}", line + 1, last.len() + 1)
    })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format_args!("the XML is damaged: {cause}"))
}

/// The parser's errors keep their details in their sources.
fn refused(error: impl std::error::Error) -> Error {
    let chain =
        std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
    damaged(chain.last().unwrap_or(&error))
}

fn read(reader: &mut Reader<&[u8]>) -> Result<Value> {
    let mut parents = Vec::new();
    let mut open = Element::default();
    loop {
        match reader.read_event().map_err(refused)? {
            Event::Start(_) if parents.len() == NESTING => {
                return Err(Error::limit("the nesting", NESTING));
            }
            Event::Start(start) => {
                parents.push(std::mem::replace(&mut open, Element::new(&start)?))
            }
            Event::End(_) => {
                let parent = parents.pop().ok_or_else(|| damaged("nothing is open"))?;
                let child = std::mem::replace(&mut open, parent);
                if parents.is_empty() {
                    let kind = child.tag.clone();
                    return Ok(child.typed(&kind));
                }
                open.adopt(child)?;
            }
            Event::Text(text) => open.text += &text.xml10_content(),
            Event::CData(text) => open.text += &text.xml10_content(),
            Event::GeneralRef(reference) => open.text += &resolve(&reference)?,
            Event::Eof if parents.is_empty() => return Err(damaged("it has no element")),
            Event::Eof => return Err(damaged(format_args!("it ends inside <{}>", open.tag))),
            // Old maps name a DTD. It is never opened, and no entity that it declares is expanded.
            _ => {}
        }
    }
}

fn resolve(reference: &BytesRef<'_>) -> Result<String> {
    if let Some(character) = reference.resolve_char_ref().map_err(refused)? {
        return Ok(character.into());
    }
    let name = reference.xml10_content();
    let unknown = || damaged(format_args!("the entity {} is not one of XML's own", quote(&name)));
    resolve_xml_entity(&name).map(str::to_owned).ok_or_else(unknown)
}

impl Element {
    fn new(start: &BytesStart<'_>) -> Result<Self> {
        let mut element = Self { tag: start.local_name().as_ref().to_owned(), ..Self::default() };
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(refused)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(refused)?;
            element.attributes.push((attribute.key.as_ref().into(), Value::Text(value.into())));
        }
        Ok(element)
    }

    fn into_value(mut self) -> Value {
        self.fields.append(&mut self.attributes);
        Value::Map(self.fields)
    }

    fn typed(mut self, kind: &str) -> Value {
        self.set("type", Value::Text(kind.to_owned()));
        self.into_value()
    }

    fn field(&mut self, key: &str) -> &mut Value {
        let index = self.fields.iter().position(|field| *field.0 == *key).unwrap_or_else(|| {
            self.fields.push((key.into(), Value::Null));
            self.fields.len() - 1
        });
        &mut self.fields[index].1
    }

    fn set(&mut self, key: &str, value: Value) {
        *self.field(key) = value;
    }

    fn push(&mut self, key: &str, item: Value) {
        match self.field(key) {
            Value::List(items) => items.push(item),
            other => *other = Value::List(vec![item]),
        }
    }

    /// Moves fields of a child up into this element, under new names.
    fn lift(&mut self, child: Self, names: &[(&str, &str)]) {
        let mut child = child.into_value();
        for (theirs, ours) in names {
            self.set(ours, child.take(theirs));
        }
    }

    /// Puts a closed child where Tiled's JSON has it.
    fn adopt(&mut self, mut child: Self) -> Result<()> {
        let tag = child.tag.clone();
        if matches!(&*tag, "data" | "chunk") {
            let (text, cells) = (std::mem::take(&mut child.text), std::mem::take(&mut child.cells));
            child.set(
                "data",
                if cells.is_empty() { Value::Text(text) } else { Value::Cells(cells) },
            );
        }
        match (&*self.tag, &*tag) {
            ("map" | "group", "layer") => self.push("layers", child.typed("tilelayer")),
            ("map" | "group", "objectgroup" | "imagelayer" | "group") => {
                self.push("layers", child.typed(&tag));
            }
            ("map", "tileset") => self.push("tilesets", child.into_value()),
            ("tileset", "tile") => self.push("tiles", child.into_value()),
            ("objectgroup", "object") => self.push("objects", child.into_value()),
            ("data", "chunk") => self.push("chunks", child.into_value()),
            ("data" | "chunk", "tile") => self.cells.push(child.into_value().whole_or("gid", 0)?),
            ("layer", "data") => {
                self.lift(
                    child,
                    &["encoding", "compression", "data", "chunks"].map(|key| (key, key)),
                );
            }
            (_, "image") => self.lift(
                child,
                &[("source", "image"), ("width", "imagewidth"), ("height", "imageheight")],
            ),
            (_, "properties") => self.lift(child, &[("property", "properties")]),
            (_, "property" | "item") => {
                let text = std::mem::take(&mut child.text);
                child.attributes.push(("value".into(), Value::Text(text)));
                self.push(&tag, child.into_value());
            }
            ("object", "ellipse" | "capsule" | "point") => self.set(&tag, Value::Bool(true)),
            ("object", "polygon" | "polyline") => {
                self.set(&tag, points(child.into_value().text("points"))?);
            }
            (_, "tileset" | "object" | "objectgroup" | "tileoffset" | "grid" | "text") => {
                self.set(&tag, child.into_value());
            }
            _ => {}
        }
        Ok(())
    }
}

/// `"0,0 8,0 8,8"` as a list of records with `x` and `y`.
fn points(text: &str) -> Result<Value> {
    let point = |pair: &str| {
        let refuse = || Error::invalid(format_args!("{} is not a point", quote(pair)));
        let (x, y) = pair.split_once(',').ok_or_else(refuse)?;
        let field = |key: &str, number: &str| (key.into(), Value::Text(number.to_owned()));
        Ok(Value::Map(vec![field("x", x), field("y", y)]))
    };
    text.split_whitespace().map(point).collect::<Result<_>>().map(Value::List)
}
