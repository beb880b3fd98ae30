//! Draws the manual's diagrams into `docs/pictures`, or into the folder given as an argument.

use carom::{
    Body, Circle, Drawing, Handle, Polygon, Rect, Result, SOLIDS, Slide, TileMap, Vec2, Walk,
    World, contact, sweep,
};

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).unwrap_or("docs/pictures".into());
    for (name, drawing) in [("touching", touching()?), ("queries", queries()?), ("moves", moves()?)]
    {
        std::fs::write(format!("{folder}/{name}.svg"), drawing.to_svg())?;
    }
    Ok(())
}

fn touching() -> Result<Drawing> {
    let mut drawing = Drawing::new();
    drawing.mark_size(14.0)?;
    drawing
        .shape(&Rect::new(0.0, 60.0, 90.0, 30.0)?, "b")
        .shape(&Circle::new(45.0, 40.0, 20.0)?, "a");
    drawing.label((45, 105), "touching");

    let (ball, ramp) =
        (Circle::new(180.0, 52.0, 22.0)?, Polygon::new([(140, 90), (240, 40), (240, 90)])?);
    drawing.shape(&ramp, "b").shape(&ball, "a").label((190, 105), "contact");
    if let Some(found) = contact(&ball, &ramp) {
        drawing.contact(&found);
    }

    let (brick, post) = (Rect::new(280.0, 20.0, 24.0, 24.0)?, Circle::new(410.0, 64.0, 26.0)?);
    let delta = Vec2::new(160.0, 20.0);
    drawing.shape(&post, "b").shape(&brick, "a").label((360, 105), "sweep");
    if let Some(hit) = sweep(&brick, delta, &post) {
        let arrived = brick.translated(delta * hit.fraction)?;
        drawing.shape(&arrived, "a").path([brick.center(), arrived.center()]).hit(&hit);
    }
    Ok(drawing)
}

fn queries() -> Result<Drawing> {
    let mut world = World::new();
    world.add_solid(Body::new(Rect::new(50.0, 0.0, 10.0, 40.0)?).layer("wall"), ())?;
    let (eye, enemies) = (Vec2::new(20.0, 20.0), [Vec2::new(90.0, 20.0), Vec2::new(20.0, 90.0)]);
    for place in enemies {
        world.add(Body::new(Circle::new(0.0, 0.0, 8.0)?).position(place).layer("enemy"), ())?;
    }
    let mut drawing = Drawing::of(&world);
    drawing.shape(&Circle::new(80.0, 30.0, 25.0)?, "blast").label((20, 16), "eye");
    for place in enemies {
        match world.raycast(eye, place - eye).layers(SOLIDS).first() {
            Some(hit) => drawing.path([eye, hit.point]).hit(&hit),
            None => drawing.path([eye, place]),
        };
    }
    Ok(drawing)
}

fn moves() -> Result<Drawing> {
    type Step = fn(&mut World, Handle, Vec2) -> Result<Vec2>;
    let steps: [(&str, Step); 4] = [
        ("stop", |world, body, velocity| {
            let is_stopped = !world.move_and_stop(body, velocity)?.hits().is_empty();
            Ok(if is_stopped { Vec2::ZERO } else { velocity })
        }),
        ("slide", |world, body, velocity| {
            world.move_and_slide(body, velocity, Slide::new()).map(|_| velocity)
        }),
        ("bounce", |world, body, velocity| {
            Ok(world.move_and_bounce(body, velocity, 1.0)?.adjust(velocity))
        }),
        ("walk", |world, body, velocity| {
            world.move_and_walk(body, velocity, Walk::new()).map(|_| velocity)
        }),
    ];
    let (mut world, mut drawing) = (World::new(), Drawing::new());
    for (left, (name, step)) in (0..).step_by(128).zip(steps) {
        let ground = TileMap::from_rows(["", "", "", "...../#", "#######"], (16, 16))?;
        world.add_solid(Body::new(ground).position((left, 0)), ())?;
        let start = Vec2::from((left + 8, 24));
        let body = world.add_actor(Body::new(Circle::new(0.0, 0.0, 6.0)?).position(start), ())?;
        let (mut velocity, mut trail) = (Vec2::new(1.0, 1.0), vec![start]);
        for _ in 0..92 {
            velocity = step(&mut world, body, velocity)?;
            trail.push(world.body(body)?.position());
        }
        drawing.path(trail).label((left + 56, 95), name);
    }
    drawing.world(&world);
    Ok(drawing)
}
