//! Bytes to text, by the byte-order mark, XML's declared encoding, or else UTF-8.
//!
//! Released programs also rely on UTF-16 without a mark, and on Windows-1252 without a declaration.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use quick_xml::Reader;
use quick_xml::events::Event;

use crate::error::{Error, Result};

pub struct Text<'a> {
    pub content: Cow<'a, str>,
    /// A warning, if some bytes were not valid in the encoding.
    pub invalid_bytes: Option<String>,
}

pub fn decode(bytes: &[u8]) -> Result<Text<'_>> {
    let expected = match bytes {
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => declared_encoding(bytes).unwrap_or(UTF_8),
    };
    let (mut content, encoding, had_errors) = expected.decode(bytes);
    let invalid_bytes = had_errors.then(|| {
        let before = content.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let (line, encoding) = (1 + before.matches('\n').count(), encoding.name());
        format!("line {line} has bytes that are not {encoding}; save the file as UTF-8")
    });
    if had_errors && encoding == UTF_8 {
        content = with_invalid_bytes_as_windows_1252(bytes).into();
    }
    if content.contains('\0') {
        return Err(Error::invalid("it is neither text, a PNG nor an Aseprite file"));
    }
    if content.trim().is_empty() {
        return Err(Error::invalid("the file is empty"));
    }
    Ok(Text { content, invalid_bytes })
}

/// Each such byte gives one character, so a grid keeps its columns in any single-byte encoding.
fn with_invalid_bytes_as_windows_1252(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks().map(|it| {
        it.valid().to_owned() + &WINDOWS_1252.decode_without_bom_handling(it.invalid()).0
    });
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
        assert_eq!(text.content, "#é°.#");
        assert!(text.invalid_bytes.is_some());
    }
}
