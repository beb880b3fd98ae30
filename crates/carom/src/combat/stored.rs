//! The form in which boxes are saved in a snapshot. It is released: add to the ends of the enums,
//! change nothing. No part of it can hold itself, so damaged bytes cannot make a reader recurse.

use serde::{Deserialize, Serialize};

use super::boxes::BoxData;
use super::{Animation, BoxSet, Frame, Hitbox, Hurtbox, Repeat, Value};
use crate::error::{Error, Result};
use crate::shape::Shape;

/// A value, or the start of one whose items follow.
#[derive(Serialize, Deserialize)]
enum Token {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(u64),
    /// Each entry is a text and then a value.
    Map(u64),
}

fn flatten(value: &Value, tokens: &mut Vec<Token>) {
    match value {
        Value::Null => tokens.push(Token::Null),
        Value::Bool(truth) => tokens.push(Token::Bool(*truth)),
        Value::Int(number) => tokens.push(Token::Int(*number)),
        Value::Float(number) => tokens.push(Token::Float(*number)),
        Value::Text(text) => tokens.push(Token::Text(text.clone())),
        Value::List(items) => {
            tokens.push(Token::List(items.len() as u64));
            items.iter().for_each(|item| flatten(item, tokens));
        }
        Value::Map(entries) => {
            tokens.push(Token::Map(entries.len() as u64));
            for (key, value) in entries {
                tokens.push(Token::Text(key.clone()));
                flatten(value, tokens);
            }
        }
    }
}

fn assemble(tokens: &mut std::vec::IntoIter<Token>, depth: usize) -> Option<Value> {
    Some(match tokens.next()? {
        Token::Null => Value::Null,
        Token::Bool(truth) => truth.into(),
        Token::Int(number) => number.into(),
        Token::Float(number) => number.into(),
        Token::Text(text) => text.into(),
        Token::List(_) | Token::Map(_) if depth >= Value::MAX_DEPTH => return None,
        Token::List(count) => {
            (0..count).map(|_| assemble(tokens, depth + 1)).collect::<Option<_>>()?
        }
        Token::Map(count) => {
            let entry = |_| match tokens.next()? {
                Token::Text(key) => Some((key, assemble(tokens, depth + 1)?)),
                _ => None,
            };
            Value::Map((0..count).map(entry).collect::<Option<_>>()?)
        }
    })
}

/// A hurtbox, or the part of a hitbox that is like one.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredBox {
    name: String,
    shape: Shape,
    priority: i32,
    data: Vec<Token>,
}

impl StoredBox {
    pub fn of(region: &BoxData) -> Self {
        let mut data = Vec::new();
        flatten(&region.data, &mut data);
        let BoxData { name, shape, priority, .. } = region;
        Self { name: name.clone(), shape: shape.clone(), priority: *priority, data }
    }

    pub fn read(self) -> Result<Hurtbox> {
        let mut tokens = self.data.into_iter();
        let data = assemble(&mut tokens, 0).filter(|_| tokens.len() == 0).ok_or_else(|| {
            Error::invalid(format_args!("the data of box {:?} is malformed", self.name))
        })?;
        Hurtbox::new(self.shape)
            .named(self.name)
            .with_priority(self.priority)
            .with_data(data)
            .checked()
    }
}

#[derive(Serialize, Deserialize)]
enum StoredRepeat {
    Once,
    OncePerPart,
    Every(u32),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredHitbox {
    region: StoredBox,
    repeat: StoredRepeat,
    group: u32,
    clashes: bool,
    trail: bool,
}

impl StoredHitbox {
    pub fn of(hitbox: &Hitbox) -> Self {
        let repeat = match hitbox.repeat() {
            Repeat::Once => StoredRepeat::Once,
            Repeat::OncePerPart => StoredRepeat::OncePerPart,
            Repeat::Every(ticks) => StoredRepeat::Every(ticks),
        };
        let (group, clashes, trail) = (hitbox.group(), hitbox.clashes(), hitbox.trail());
        Self { region: StoredBox::of(&hitbox.region), repeat, group, clashes, trail }
    }

    pub fn read(self) -> Result<Hitbox> {
        let repeat = match self.repeat {
            StoredRepeat::Once => Repeat::Once,
            StoredRepeat::OncePerPart => Repeat::OncePerPart,
            StoredRepeat::Every(ticks) => Repeat::Every(ticks),
        };
        let hitbox = Hitbox::of(self.region.read()?.region).with_repeat(repeat);
        hitbox.with_group(self.group).with_clashes(self.clashes).with_trail(self.trail).checked()
    }
}

#[derive(Serialize, Deserialize)]
struct StoredFrame {
    ticks: u32,
    hitboxes: Vec<StoredHitbox>,
    hurtboxes: Vec<StoredBox>,
}

impl StoredFrame {
    fn of(frame: &Frame) -> Self {
        Self {
            ticks: frame.ticks(),
            hitboxes: frame.hitboxes().iter().map(StoredHitbox::of).collect(),
            hurtboxes: frame.hurtboxes().iter().map(|it| StoredBox::of(&it.region)).collect(),
        }
    }

    fn read(self) -> Result<Frame> {
        let mut frame = Frame::new(self.ticks);
        for hitbox in self.hitboxes {
            frame = frame.hitbox(hitbox.read()?);
        }
        for hurtbox in self.hurtboxes {
            frame = frame.hurtbox(hurtbox.read()?);
        }
        Ok(frame)
    }
}

/// Each state's name, the state that follows it, and its frames.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSet(Vec<(String, Option<String>, Vec<StoredFrame>)>);

impl StoredSet {
    pub fn of(set: &BoxSet) -> Self {
        let state = |state: &Animation| {
            let next = if state.loops() { Some(state.name()) } else { state.next() };
            let frames = state.frames().iter().map(StoredFrame::of).collect();
            (state.name().into(), next.map(String::from), frames)
        };
        Self(set.states().iter().map(state).collect())
    }

    pub fn read(self) -> Result<BoxSet> {
        let mut states = Vec::new();
        for (name, next, frames) in self.0 {
            let frames = frames.into_iter().map(StoredFrame::read).collect::<Result<Vec<_>>>()?;
            states.push(next.into_iter().fold(Animation::new(name, frames), Animation::then));
        }
        BoxSet::new(states)
    }
}
