//! `carom run`: a crowd in a level, frame by frame.

mod arena;
mod progress;
mod swarm;
mod walkers;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use arena::Arena;
use carom::Vec2;
use carom_levels::{Level, Outcome};
use fastrand::Rng;
use progress::Progress;
use serde_json::json;
use swarm::Swarm;
use walkers::{Walker, Walkers};

use crate::output::{self, count, say};
use crate::picture::{self, ALARM, Picture, Style};
use crate::source::{self, Source};
use crate::{Result, Status, scene, solids};

const MOST_BODIES: i64 = 10_000_000;
const MOST_FAULTS_LISTED: usize = 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file [default: a built-in level]
    #[arg(value_name = "LEVEL")]
    file: Option<PathBuf>,
    /// How many bodies bounce about
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(..=MOST_BODIES))]
    bodies: u32,
    /// How many characters run and jump about
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=MOST_BODIES))]
    walkers: u32,
    /// How many frames to run
    #[arg(long, value_name = "N", default_value_t = 600)]
    frames: u64,
    /// The same seed gives the same run
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Draw the last frame into this .png or .svg file
    #[arg(long, value_name = "OUT", value_parser = picture::path)]
    picture: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: Source,
}

/// A finished run.
struct Run<'a> {
    arguments: &'a Arguments,
    name: String,
    level: &'a Level,
    arena: Arena<'a>,
    swarm: Swarm,
    walkers: Walkers,
    moving: Duration,
    pairing: Duration,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (name, level) = match &arguments.file {
        Some(path) => {
            (path.file_name().unwrap_or_default().to_string_lossy(), arguments.source.level(path)?)
        }
        None => ("the built-in level".into(), arguments.source.built_in_level()?),
    };
    source::warn_of_level(&level);
    let mut arena = Arena::new(&level)?;
    let mut random = Rng::with_seed(arguments.seed);
    let mut walkers = Walkers::new(arguments.walkers, &mut arena, random.fork())?;
    let mut swarm = Swarm::new(arguments.bodies, &mut arena, &mut random)?;

    let (mut moving, mut pairing) = (Duration::ZERO, Duration::ZERO);
    let mut progress = Progress::new(arguments.frames);
    for frame in 1..=arguments.frames {
        let start = Instant::now();
        swarm.bounce(&mut arena.world)?;
        walkers.walk(&mut arena.world)?;
        let moved = Instant::now();
        swarm.find_pairs(&arena.world);
        (moving, pairing) = (moving + (moved - start), pairing + moved.elapsed());
        swarm.inspect(&arena)?;
        walkers.inspect(&arena)?;
        progress.update(frame);
    }
    drop(progress);

    let run = Run {
        arguments,
        name: name.into_owned(),
        level: &level,
        arena,
        swarm,
        walkers,
        moving,
        pairing,
    };
    if let Some(path) = &arguments.picture {
        run.picture()?.save(path)?;
    }
    if arguments.json {
        run.print_json()
    } else {
        run.print()
    }
    Ok(if run.embedded() + run.faults().len() == 0 { Status::Clean } else { Status::HasFaults })
}

impl Run<'_> {
    fn milliseconds(&self, time: Duration) -> f64 {
        time.as_secs_f64() * 1e3 / self.arguments.frames.max(1) as f64
    }

    fn walkers_that(&self, fault: fn(&Walker) -> Option<Vec2>) -> usize {
        self.walkers.all.iter().filter_map(fault).count()
    }

    fn embedded(&self) -> usize {
        self.swarm.embedded() + self.walkers_that(|walker| walker.sank)
    }

    /// Which walker, what befell it, and where.
    fn faults(&self) -> Vec<(usize, &'static str, Vec2)> {
        let each = self.walkers.all.iter().enumerate().flat_map(|(index, walker)| {
            [("sank", walker.sank), ("stuck", walker.stuck)]
                .map(|(what, at)| Some((index, what, at?)))
        });
        each.flatten().collect()
    }

    fn solid_names(&self) -> Vec<&str> {
        let solid = self
            .level
            .decisions()
            .iter()
            .filter(|it| matches!(it.outcome, Outcome::Solid | Outcome::OneWay));
        let mut names: Vec<&str> = solid.map(|decision| &*decision.name).collect();
        names.dedup();
        names
    }

    fn print(&self) {
        let Self { arguments, swarm, name, .. } = self;
        let (size, mut solid) = (self.level.bounds().size(), self.solid_names());
        if solid.len() > 8 {
            solid.splice(7.., ["..."]);
        }
        let solid = if solid.is_empty() { "nothing".to_owned() } else { solid.join(", ") };
        say(format_args!("{name}: {} by {} pixels; solid: {solid}", size.x, size.y));
        say(format_args!(
            "{}, {}: {:.3} ms a frame ({:.3} to move, {:.3} to find pairs)",
            count(arguments.bodies, "body", "bodies"),
            count(arguments.frames, "frame", "frames"),
            self.milliseconds(self.moving + self.pairing),
            self.milliseconds(self.moving),
            self.milliseconds(self.pairing),
        ));
        say(format_args!(
            "{} in all and {} in the last frame, {} on the level, {} embedded",
            count(swarm.all_pairs, "pair", "pairs"),
            swarm.pairs.len(),
            count(swarm.hits, "hit", "hits"),
            self.embedded(),
        ));
        if arguments.walkers > 0 {
            let (sank, stuck) = (self.walkers_that(|it| it.sank), self.walkers_that(|it| it.stuck));
            say(format_args!(
                "{}: {sank} sank, {stuck} stuck",
                count(arguments.walkers, "walker", "walkers")
            ));
        }
        for (index, what, at) in self.faults().into_iter().take(MOST_FAULTS_LISTED) {
            say(format_args!("  walker {index} {what} at {}", output::point(at)));
        }
        if let Some(path) = &arguments.picture {
            say(format_args!("wrote {}", path.display()));
        }
    }

    fn print_json(&self) {
        let Self { arguments, swarm, .. } = self;
        let faults = self.faults().into_iter();
        let faults = faults.map(
            |(walker, kind, at)| json!({"walker": walker, "kind": kind, "x": at.x, "y": at.y}),
        );
        say(json!({
            "level": self.name,
            "solid": self.solid_names(),
            "seed": arguments.seed,
            "bodies": arguments.bodies,
            "frames": arguments.frames,
            "pairs": swarm.all_pairs,
            "last_pairs": swarm.pairs.len(),
            "hits": swarm.hits,
            "embedded": self.embedded(),
            "walkers": arguments.walkers,
            "sank": self.walkers_that(|walker| walker.sank),
            "stuck": self.walkers_that(|walker| walker.stuck),
            "faults": faults.collect::<Vec<_>>(),
            "ms_per_frame": self.milliseconds(self.moving + self.pairing),
            "ms_moving": self.milliseconds(self.moving),
            "ms_pairing": self.milliseconds(self.pairing),
        }));
    }

    fn picture(&self) -> Result<Picture> {
        let pairs = count(self.swarm.pairs.len(), "pair", "pairs");
        let title = format!("{}, frame {}: {pairs}", self.name, self.arguments.frames);
        let mut picture = Picture::new(
            &title,
            scene::around(self.arena.bounds, solids::of(self.level).map(|it| it.bounds()))?,
            None,
        )?;
        scene::draw_solids(self.level, &mut picture)?;
        self.swarm.draw(&self.arena.world, &mut picture)?;
        self.walkers.draw(&self.arena.world, &mut picture)?;
        let faults = self.faults();
        faults.iter().for_each(|fault| picture.dot(fault.2, 12.0, Style::line(ALARM, 2.0)));
        if !faults.is_empty() {
            picture.explain(Style::line(ALARM, 2.0), "a walker sank or stuck");
        }
        Ok(picture)
    }
}
