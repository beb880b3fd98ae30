//! Checks an unpacked module against the original, with a parser that shares no code with the script.

use std::collections::HashMap;

use wasmparser::{FunctionBody, Operator, Parser, Payload};

use super::Error;
use crate::instruction::CODE_SECTION;

pub fn modules(original: &[u8], unpacked: &[u8]) -> Result<(), Error> {
    let (wanted, found) = (listing(original)?, listing(unpacked)?);
    match wanted.iter().zip(&found).find(|(wanted, found)| wanted != found) {
        Some((wanted, found)) => Err(format!("{wanted:.200} is unpacked as {found:.200}").into()),
        None if wanted.len() != found.len() => Err("the unpacked module is not as long".into()),
        None => Ok(()),
    }
}

/// A line for each section and each instruction, without what packing may change.
fn listing(module: &[u8]) -> Result<Vec<String>, Error> {
    let (mut lines, mut types, mut functions) = (Vec::new(), Vec::new(), Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        if let Some((id, range)) =
            payload.as_section().filter(|it| ![0, CODE_SECTION].contains(&it.0))
        {
            lines.push(format!(
                "section {id}: {:?}",
                &module[range.start as usize..range.end as usize]
            ));
        }
        match payload {
            Payload::TypeSection(section) => {
                types = section.into_iter_err_on_gc_types().collect::<Result<_, _>>()?;
            }
            Payload::FunctionSection(section) => {
                functions = section.into_iter().collect::<Result<_, _>>()?;
                functions.reverse();
            }
            Payload::CodeSectionEntry(body) => {
                let signature = functions.pop().and_then(|at| types.get(at as usize));
                let parameters = signature.ok_or("a function has no type")?.params().len();
                list_function(&body, parameters, &mut lines)?;
            }
            _ => {}
        }
    }
    Ok(lines)
}

fn list_function(
    body: &FunctionBody<'_>,
    parameters: usize,
    lines: &mut Vec<String>,
) -> Result<(), Error> {
    let mut types = Vec::new();
    for declaration in body.get_locals_reader()? {
        let (count, value_type) = declaration?;
        types.extend(std::iter::repeat_n(value_type, count as usize));
    }
    let mut numbers = HashMap::new();
    let mut name = |local: u32| match (local as usize).checked_sub(parameters) {
        None => format!("parameter {local}"),
        Some(own) => {
            let next = numbers.len();
            format!("{:?} {}", types.get(own), numbers.entry(own).or_insert(next))
        }
    };
    for instruction in body.get_operators_reader()? {
        lines.push(match instruction? {
            Operator::LocalGet { local_index } => format!("get {}", name(local_index)),
            Operator::LocalSet { local_index } => format!("set {}", name(local_index)),
            Operator::LocalTee { local_index } => format!("tee {}", name(local_index)),
            other => without_alignment(format!("{other:?}")),
        });
    }
    Ok(())
}

fn without_alignment(mut line: String) -> String {
    if let (Some(from), Some(to)) = (line.find("{ align: "), line.find(" offset: ")) {
        line.replace_range(from + 1..to, "");
    }
    line
}
