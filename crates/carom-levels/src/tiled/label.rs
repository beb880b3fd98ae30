//! Names, classes and properties, as every version of Tiled writes them.

use crate::error::{Result, Within};
use crate::property::{Properties, Property};
use crate::raw::Label;
use crate::tree::Value;

/// The label of an object or a tile. Its class is `class` in Tiled 1.9, and else `type`.
pub fn of_thing(node: &Value) -> Result<Label> {
    let mut label = of_layer(node)?;
    if label.class.is_empty() {
        label.class = node.name("type");
    }
    Ok(label)
}

pub fn of_layer(node: &Value) -> Result<Label> {
    let properties = properties(node.get("properties"))?;
    Ok(Label { name: node.name("name"), class: node.name("class"), tags: Vec::new(), properties })
}

pub fn properties(node: &Value) -> Result<Properties> {
    let named = |property: &Value| {
        let name = property.name("name");
        let value = typed(property).within(|| format!("property {name:?}"))?;
        Ok((name, value))
    };
    match node {
        Value::List(properties) => properties.iter().map(named).collect(),
        // Before Tiled 1.2, JSON had plain values by name.
        _ => Ok(match Property::from_value(node, false) {
            Property::Map(properties) => properties,
            _ => Properties::new(),
        }),
    }
}

/// The value of a property or of a list's item. In XML it is text, whatever its type.
fn typed(node: &Value) -> Result<Property> {
    let kind = node.text("type");
    let list = |items: &[Value]| items.iter().map(typed).collect::<Result<_>>().map(Property::List);
    Ok(match (kind, node.get("value")) {
        ("list", Value::List(items)) if items.iter().all(|item| item.has("type")) => list(items)?,
        ("list", Value::Text(_)) => list(node.list("item")?)?,
        ("class", Value::Text(_)) => Property::Map(properties(node.get("properties"))?),
        ("bool", _) => Property::Bool(node.flag("value").unwrap_or(false)),
        ("int" | "float" | "object", Value::Text(text)) => match text.trim().parse() {
            Ok(number) => Property::from_value(&Value::Number(number), kind == "float"),
            Err(_) => Property::Text(text.clone()),
        },
        (_, value) => Property::from_value(value, kind == "float"),
    })
}
