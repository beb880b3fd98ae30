//! `carom check`: what is solid and why, and what would break a game.

mod finding;
mod seams;
mod spawns;

use std::collections::BTreeSet;
use std::path::PathBuf;

use carom_levels::{Level, Object, Sprite, Warning, WarningKind};
use finding::Finding;
use serde_json::{Value, json};

use crate::output::{count, say};
use crate::source::{self, Content, Source};
use crate::{Result, Status};

const MOST_FINDINGS_PRINTED: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level, a sprite or an image
    file: PathBuf,
    /// The widest gap and the highest lip that count as mistakes
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0, value_parser = source::positive)]
    tolerance: f64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

#[derive(Default)]
struct Report {
    summary: String,
    /// What became of each part of the file: its name, its outcome, how many there are, and why.
    parts: Vec<(String, String, u64, String)>,
    warnings: Vec<String>,
    /// The warning that `solid` was guessed, and the names that give the same.
    guess: Option<(String, Vec<String>)>,
    findings: Vec<Finding>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let file = arguments.file.display().to_string();
    let report = arguments.source.content(&arguments.file).and_then(|content| match content {
        Content::Level(level) => of_level(&level, arguments.tolerance),
        Content::Sprite(sprite) => of_sprite(&sprite),
    });
    let report = report.inspect_err(|error| {
        if arguments.json {
            say(json!({"file": file, "error": error.to_string()}));
        }
    })?;
    if arguments.json {
        say(report.to_json(&file))
    } else {
        report.print(&file)
    }
    Ok(if report.findings.is_empty() { Status::Clean } else { Status::HasFaults })
}

fn of_level(level: &Level, tolerance: f64) -> Result<Report> {
    let (size, objects) = (level.bounds().size(), level.objects());
    let solid = objects.iter().filter(|object| object.is_solid()).count();
    let (loaded, listed) = (level.areas().len(), level.level_names().len());
    let levels = if listed > 1 { format!("{loaded} of {listed} levels, ") } else { String::new() };
    let bodies = count(objects.len(), "body", "bodies");
    let parts = level.decisions().iter().cloned();
    let mut report = Report {
        summary: format!("{levels}{} by {} pixels, {bodies} ({solid} solid)", size.x, size.y),
        parts: parts.map(|it| (it.name, it.outcome.to_string(), it.count, it.reason)).collect(),
        ..Report::default()
    };
    report.add_warnings(level.warnings());
    if let Some(guess) = level.warnings().iter().find(|it| it.kind == WarningKind::GuessedSolid) {
        source::warn_of_guess(guess, level);
        report.guess = Some((guess.to_string(), level.solid().to_vec()));
    }
    let layers: BTreeSet<&str> = objects.iter().map(Object::layer).collect();
    if let Err(error) = carom::World::<()>::new().create_layers(layers) {
        let message = format!("{error}; `--layer` puts several on one");
        report.findings.push(Finding { kind: "too-many-layers", message, position: None });
    }
    spawns::find(level, &mut report.findings, &mut report.warnings)?;
    seams::find(level, tolerance, &mut report.findings)?;
    Ok(report)
}

fn of_sprite(sprite: &Sprite) -> Result<Report> {
    let frames = count(sprite.frame_count(), "frame", "frames");
    let summary = format!("{} by {} pixels, {frames}", sprite.width(), sprite.height());
    let mut report = Report { summary, ..Report::default() };
    for animation in sprite.animations()? {
        let time: u64 = animation.frames.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        let plays = format!(
            "it {} {time} ms",
            if animation.loops { "loops every" } else { "plays once in" }
        );
        report.parts.push((
            animation.name,
            "animation".into(),
            animation.frames.len() as u64,
            plays,
        ));
    }
    let mut boxes = std::collections::BTreeMap::<_, Vec<usize>>::new();
    for frame in 0..sprite.frame_count() {
        for found in sprite.boxes(frame)? {
            boxes
                .entry((found.name, format!("{:?}", found.role).to_lowercase()))
                .or_default()
                .push(frame);
        }
    }
    let mut is_empty = boxes.is_empty();
    for frame in 0..sprite.frame_count() {
        is_empty = is_empty && sprite.mask(frame, 0)?.count() == 0;
    }
    for ((name, role), mut frames) in boxes {
        frames.dedup();
        let runs = frames.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        });
        let place = format!("on frames {}", runs.collect::<Vec<_>>().join(", "));
        report.parts.push((name, role, frames.len() as u64, place));
    }
    report.add_warnings(sprite.warnings());
    if is_empty {
        let message = "the sprite has no pixels and no boxes".to_owned();
        report.findings.push(Finding { kind: "no-collision", message, position: None });
    }
    Ok(report)
}

impl Report {
    /// Some of the loader's warnings are findings.
    fn add_warnings(&mut self, warnings: &[Warning]) {
        for warning in warnings {
            let kind = match warning.kind {
                WarningKind::BadPolygon if warning.in_solid => "bad-polygon",
                WarningKind::NoCollision => "no-collision",
                WarningKind::GuessedSolid => continue,
                _ => {
                    self.warnings.push(warning.to_string());
                    continue;
                }
            };
            self.findings.push(Finding {
                kind,
                message: warning.message.clone(),
                position: warning.position,
            });
        }
    }

    fn print(&self, file: &str) {
        say(format_args!("{file}: {}", self.summary));
        let width = self.parts.iter().map(|part| part.0.chars().count()).max().unwrap_or(0).min(40);
        for (name, outcome, count, reason) in &self.parts {
            say(format_args!("  {outcome:<9} {name:<width$} {count:>6}  {reason}"));
        }
        self.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
        self.findings.iter().take(MOST_FINDINGS_PRINTED).for_each(say);
        let more = if self.findings.len() > MOST_FINDINGS_PRINTED {
            "; `--json` lists the rest"
        } else {
            ""
        };
        say(format_args!("{}{more}", count(self.findings.len(), "finding", "findings")));
    }

    fn to_json(&self, file: &str) -> Value {
        let solid = self.parts.iter().filter(|part| matches!(&*part.1, "solid" | "one-way"));
        let parts = self.parts.iter().map(|(name, outcome, count, reason)| {
            json!({"name": name, "outcome": outcome, "count": count, "reason": reason})
        });
        json!({
            "file": file,
            "summary": self.summary,
            "solid": solid.map(|part| &part.0).collect::<BTreeSet<_>>(),
            "decisions": parts.collect::<Vec<_>>(),
            "warnings": self.warnings.iter().chain(self.guess.iter().map(|it| &it.0)).collect::<Vec<_>>(),
            "guessed_solid": self.guess.as_ref().map(|it| &it.1),
            "findings": self.findings.iter().map(Finding::to_json).collect::<Vec<_>>(),
        })
    }
}
