//! A box set as the plain data of its JSON form. The form is released: add to it under a new
//! version, and change nothing.

use super::document_reader::{CheckedObject, count, list, mismatch, priority, text, truth};
use super::document_shape::{self, SHAPE_KEYS};
use super::{Animation, BoxSet, Frame, Hitbox, Hurtbox, Repeat, Value};
use crate::error::{Error, ErrorKind, Result};

const FORMAT: &str = "carom box set";
const VERSION: i64 = 1;

impl BoxSet {
    /// The document that `to_json` prints, for a program that has its own JSON writer.
    pub fn to_value(&self) -> Value {
        let states = self.states().iter().map(write_state).collect();
        Value::map([("format", FORMAT.into()), ("version", VERSION.into()), ("states", states)])
    }

    /// The set in a document from [`to_value`](Self::to_value), or from any JSON reader.
    pub fn from_value(document: &Value) -> Result<Self> {
        read_set(document).map_err(|error| unreadable(error.to_string().trim_start_matches('.')))
    }
}

pub(super) fn unreadable(reason: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidData, format_args!("cannot read the box set: {reason}"))
}

/// A map of the entries that are there.
fn present<const N: usize>(entries: [(&str, Option<Value>); N]) -> Value {
    Value::map(entries.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

fn unless<V: Into<Value> + PartialEq>(value: V, default: V) -> Option<Value> {
    (value != default).then(|| value.into())
}

fn write_state(state: &Animation) -> Value {
    present([
        ("name", Some(state.name().into())),
        ("loops", unless(state.loops(), false)),
        ("next", state.next().map(Value::from)),
        ("frames", Some(state.frames().iter().map(write_frame).collect())),
    ])
}

fn write_frame(frame: &Frame) -> Value {
    let none = || Value::List(Vec::new());
    present([
        ("ticks", Some(frame.ticks().into())),
        ("hitboxes", unless(frame.hitboxes().iter().map(write_hitbox).collect(), none())),
        ("hurtboxes", unless(frame.hurtboxes().iter().map(write_hurtbox).collect(), none())),
    ])
}

fn write_hitbox(hitbox: &Hitbox) -> Value {
    let (kind, shape) = document_shape::write(hitbox.shape());
    let repeat = match hitbox.repeat() {
        Repeat::Once => None,
        Repeat::OncePerPart => Some("part".into()),
        Repeat::Every(ticks) => Some(ticks.into()),
    };
    present([
        ("name", Some(hitbox.name().into())),
        (kind, Some(shape)),
        ("priority", unless(hitbox.priority(), 0)),
        ("repeat", repeat),
        ("group", unless(hitbox.group(), 0)),
        ("clashes", unless(hitbox.clashes(), true)),
        ("trail", unless(hitbox.trail(), false)),
        ("data", unless(hitbox.data().clone(), Value::Null)),
    ])
}

fn write_hurtbox(hurtbox: &Hurtbox) -> Value {
    let (kind, shape) = document_shape::write(hurtbox.shape());
    present([
        ("name", Some(hurtbox.name().into())),
        (kind, Some(shape)),
        ("priority", unless(hurtbox.priority(), 0)),
        ("data", unless(hurtbox.data().clone(), Value::Null)),
    ])
}

fn read_set(document: &Value) -> Result<BoxSet> {
    if document["format"].as_str() != Some(FORMAT) {
        return Err(Error::invalid(format_args!("it does not say \"format\": {FORMAT:?}")));
    }
    // The version comes before the keys, since a later one may have more of them.
    let version = CheckedObject(document).required("version", count)?;
    if i64::from(version) != VERSION {
        let message = format!("it is in version {version}, but this release reads {VERSION}");
        return Err(Error::invalid(message));
    }
    let object = CheckedObject::new(document, &["format", "version", "states"])?;
    BoxSet::new(object.required("states", |states| list(states, read_state))?)
}

fn read_state(value: &Value) -> Result<Animation> {
    let object = CheckedObject::new(value, &["name", "loops", "next", "frames"])?;
    let frames = object.required("frames", |frames| list(frames, read_frame))?;
    let state = Animation::new(object.required("name", text)?, frames);
    match (object.optional("loops", truth)?, object.optional("next", text)?) {
        (Some(true), Some(_)) => Err(Error::invalid("a state that loops has no \"next\"")),
        (Some(true), None) => Ok(state.looping()),
        (_, Some(next)) => Ok(state.then(next)),
        (_, None) => Ok(state),
    }
}

fn read_frame(value: &Value) -> Result<Frame> {
    let object = CheckedObject::new(value, &["ticks", "hitboxes", "hurtboxes"])?;
    let frame = Frame::new(object.required("ticks", count)?);
    let hitboxes = object.optional("hitboxes", |boxes| list(boxes, read_hitbox))?;
    let hurtboxes = object.optional("hurtboxes", |boxes| list(boxes, read_hurtbox))?;
    let frame = hitboxes.into_iter().flatten().fold(frame, Frame::hitbox);
    Ok(hurtboxes.into_iter().flatten().fold(frame, Frame::hurtbox))
}

fn read_hitbox(value: &Value) -> Result<Hitbox> {
    let own = ["name", "priority", "data", "repeat", "group", "clashes", "trail"];
    let object = CheckedObject::new(value, &[&own[..], &SHAPE_KEYS].concat())?;
    Ok(Hitbox::new(document_shape::read(&object)?)
        .named(object.optional("name", text)?.unwrap_or("hit"))
        .with_priority(object.optional("priority", priority)?.unwrap_or(0))
        .with_data(object.optional("data", data)?.unwrap_or_default())
        .with_repeat(object.optional("repeat", read_repeat)?.unwrap_or_default())
        .with_group(object.optional("group", count)?.unwrap_or(0))
        .with_clashes(object.optional("clashes", truth)?.unwrap_or(true))
        .with_trail(object.optional("trail", truth)?.unwrap_or(false)))
}

fn read_hurtbox(value: &Value) -> Result<Hurtbox> {
    let object =
        CheckedObject::new(value, &[&["name", "priority", "data"][..], &SHAPE_KEYS].concat())?;
    Ok(Hurtbox::new(document_shape::read(&object)?)
        .named(object.optional("name", text)?.unwrap_or("hurt"))
        .with_priority(object.optional("priority", priority)?.unwrap_or(0))
        .with_data(object.optional("data", data)?.unwrap_or_default()))
}

fn data(value: &Value) -> Result<Value> {
    value.check(0).map(|()| value.clone())
}

fn read_repeat(value: &Value) -> Result<Repeat> {
    match (value.as_str(), count(value)) {
        (Some("once"), _) => Ok(Repeat::Once),
        (Some("part"), _) => Ok(Repeat::OncePerPart),
        (_, Ok(ticks)) => Ok(Repeat::Every(ticks)),
        _ => Err(mismatch("\"once\", \"part\" or a number of ticks", value)),
    }
}
