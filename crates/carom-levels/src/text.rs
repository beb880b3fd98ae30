//! Bytes to text, by the byte-order mark, XML's declared encoding, or else UTF-8.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::error::{Error, Result};

pub struct Text<'a> {
    pub content: Cow<'a, str>,
    /// A warning, if some bytes were not valid in the encoding.
    pub invalid_bytes: Option<String>,
}

pub fn decode(bytes: &[u8]) -> Result<Text<'_>> {
    let (mut content, encoding, had_errors) =
        declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    if had_errors && encoding == UTF_8 {
        content = with_each_invalid_byte_replaced(bytes).into();
    }
    if content.contains('\0') {
        return Err(Error::invalid(
            "it is neither text, a PNG nor an Aseprite file; text in UTF-16 needs a byte-order mark",
        ));
    }
    if content.trim().is_empty() {
        return Err(Error::invalid("the file is empty"));
    }
    let invalid_bytes = had_errors.then(|| {
        let before = content.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let (line, encoding) = (1 + before.matches('\n').count(), encoding.name());
        format!("line {line} has bytes that are not {encoding}; save the file as UTF-8")
    });
    Ok(Text { content, invalid_bytes })
}

/// The usual lossy decoding replaces up to three bytes at once, which would shift a grid's columns.
fn with_each_invalid_byte_replaced(bytes: &[u8]) -> String {
    let chunks = bytes
        .utf8_chunks()
        .map(|it| it.valid().to_owned() + &"\u{fffd}".repeat(it.invalid().len()));
    chunks.collect::<String>().replace('\u{feff}', "")
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.trim_ascii_start();
    let mut reader = Reader::from_reader(start.starts_with(b"<?xml").then_some(start)?);
    let Ok(Event::Decl(declaration)) = reader.read_event() else { return None };
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_byte_of_windows_1252_stays_one_character() {
        let text = super::decode(b"#\xe9\xb0.#").unwrap();
        assert_eq!(text.content, "#\u{fffd}\u{fffd}.#");
        assert!(text.invalid_bytes.is_some());
    }
}
