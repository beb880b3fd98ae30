//! Plays a small scene, and writes it as the README's animated SVG: `docs/pictures/animation.svg`.

use std::f64::consts::TAU;
use std::fmt::Write;

use carom::{Body, Capsule, Circle, Drawing, Motion, Rect, SOLIDS, TileMap, Vec2, Walk, World};

const TICKS: u32 = 420;
const LEVEL: [&str; 7] = [
    "#............................#",
    "#............................#",
    "#............................#",
    "#........................#####",
    "#....../#\\...............#####",
    "#...../###\\..............#####",
    "##############################",
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Each body's data is its colour.
    let mut world = World::new();
    let crates = world.layer("crate")?;
    let centered = |width, height| Rect::from_center((0, 0), (width, height)).map(Body::new);
    world.add_solid(TileMap::from_rows(LEVEL, (16, 16))?, "#4a5470")?;
    let lift = world.add_solid(centered(60, 6)?.position((370, 99)), "#f08c3a")?;
    let paddle = world.add_solid(centered(44, 4)?.position((250, 34)), "#f08c3a")?;
    let cargo = world.add_actor(centered(14, 14)?.position((215, 89)).layer(crates), "#b07d4f")?;
    let capsule = Body::new(Capsule::new((0, -5), (0, 5), 6.0)?).position((30, 85));
    let hero = world.add_actor(capsule.blocked_by(SOLIDS | crates).pushes(crates), "#4da3f5")?;
    let ball = world.add(Body::new(Circle::new(0.0, 0.0, 4.0)?).position((60, 14)), "#f5cf4b")?;

    let mut tracks = vec![[String::new(), String::new()]; world.len()];
    let mut velocity = Vec2::new(1.7, 0.0);
    for tick in 0..TICKS {
        world.move_and_carry(lift, (0.0, if (280..328).contains(&tick) { -1.0 } else { 0.0 }))?;
        world.move_and_carry(paddle, Motion::turning(2.0 * TAU / f64::from(TICKS)))?;
        let run = if (262..340).contains(&tick) { 0.0 } else { 1.25 };
        world.move_and_walk(hero, (run, 3.0), Walk::new().snap_distance(4.0))?;
        world.move_and_walk(cargo, (0, 3), Walk::new())?;
        velocity.y += 0.15;
        velocity = world.move_and_bounce(ball, velocity, 0.97)?.adjust(velocity);
        for (body, [places, angles]) in world.bodies().zip(&mut tracks).filter(|_| tick % 2 == 0) {
            write!(places, "{:.1} {:.1};", body.position().x, body.position().y)?;
            write!(angles, "{:.0};", body.angle().to_degrees())?;
        }
    }

    let mut svg = String::from(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 112" width="720">"#,
    );
    svg += "\n<rect width=\"480\" height=\"112\" fill=\"#14171f\"/>\n";
    for (body, tracks) in world.bodies().zip(&tracks) {
        write!(svg, r#"<path fill="{}" d=""#, body.data())?;
        for outline in Drawing::new().shape(body.shape(), "").outlines() {
            svg += "M";
            outline.points().iter().try_for_each(|it| write!(svg, "{:.1} {:.1} ", it.x, it.y))?;
        }
        svg += "\">\n";
        for (kind, track) in ["translate", "rotate"].iter().zip(tracks) {
            let mut values: Vec<_> = track.split_terminator(';').collect();
            if values.iter().all(|value| *value == values[0]) {
                values.truncate(1);
            }
            let (seconds, values) = (TICKS / 60, values.join(";"));
            writeln!(
                svg,
                r#"<animateTransform attributeName="transform" type="{kind}" additive="sum" dur="{seconds}s" repeatCount="indefinite" values="{values}"/>"#
            )?;
        }
        svg += "</path>\n";
    }
    Ok(std::fs::write("docs/pictures/animation.svg", svg + "</svg>\n")?)
}
