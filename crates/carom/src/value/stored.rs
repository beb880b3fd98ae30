//! The form in which a [`Value`] is saved: a flat list, so that damaged bytes cannot make a reader
//! recurse. It is released: add to the end of the enum, change nothing.

use serde::{Deserialize, Serialize};

use super::Value;

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct StoredValue(Vec<Token>);

impl StoredValue {
    pub fn of(value: &Value) -> Self {
        let mut tokens = Vec::new();
        flatten(value, &mut tokens);
        Self(tokens)
    }

    /// `None` unless the tokens make exactly one value.
    pub fn read(self) -> Option<Value> {
        let mut tokens = self.0.into_iter();
        assemble(&mut tokens, 0).filter(|_| tokens.len() == 0)
    }
}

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
