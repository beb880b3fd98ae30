//! Draws the tutorial's pictures into `docs/pictures`, or into the folder given as an argument.

use carom::{Body, Circle, Drawing, Mask, Rect, Result, Slide, Vec2, World, contact, sweep};

type Picture = fn(&mut Drawing) -> Result<()>;

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).unwrap_or("docs/pictures".into());
    let pictures: [(&str, Picture); 8] = [
        ("boxes", boxes),
        ("circles", circles),
        ("masks", masks),
        ("response", response),
        ("tunnelling", tunnelling),
        ("world", world),
        ("triggers", triggers),
        ("hitboxes", hitboxes),
    ];
    for (name, draw) in pictures {
        let mut content = Drawing::new();
        draw(&mut content)?;
        // Views of one width give every picture the same scale.
        let bounds = content.bounds();
        let mut drawing =
            Drawing::within(Rect::from_center(bounds.center(), (260.0, bounds.height() + 16.0))?);
        draw(&mut drawing)?;
        std::fs::write(format!("{folder}/tutorial-{name}.svg"), drawing.to_svg())?;
    }
    Ok(())
}

fn square(x: f64, y: f64) -> Result<Rect> {
    Rect::new(x, y, 30.0, 30.0)
}

fn boxes(drawing: &mut Drawing) -> Result<()> {
    for (left, offset, label) in [(0.0, 20.0, "overlapping"), (110.0, 30.0, "only touching")] {
        drawing.shape(&square(left, 0.0)?, "player").shape(&square(left + offset, 10.0)?, "crate");
        drawing.label((left + 27.0, 50.0), label);
    }
    Ok(())
}

fn circles(drawing: &mut Drawing) -> Result<()> {
    let ball = Circle::new(45.0, 45.0, 20.0)?;
    drawing.shape(&square(0.0, 0.0)?, "player").shape(&ball, "ball");
    drawing.shape(&ball.bounds(), "its bounding box");
    Ok(())
}

fn masks(drawing: &mut Drawing) -> Result<()> {
    let mut moon = Mask::from_shape(&Circle::new(20.0, 20.0, 20.0)?)?;
    moon.erase(&Circle::new(30.0, 20.0, 16.0)?);
    for (left, x, label) in [(0.0, 28.0, "clear"), (100.0, 16.0, "overlapping")] {
        drawing.shape(&moon.at((left, 0.0), 0.0)?, "moon");
        drawing.shape(&Circle::new(left + x, 20.0, 5.0)?, "star").label((left + 18.0, 50.0), label);
    }
    Ok(())
}

fn response(drawing: &mut Drawing) -> Result<()> {
    let (player, wall) = (square(0.0, 0.0)?, Rect::new(22.0, -15.0, 30.0, 60.0)?);
    drawing.mark_size(12.0)?.shape(&wall, "wall").shape(&player, "player");
    if let Some(found) = contact(&player, &wall) {
        let aside = Vec2::new(120.0, 0.0);
        drawing.contact(&found).shape(&wall.translated(aside)?, "wall");
        drawing.shape(&player.translated(aside + found.normal * found.depth)?, "player");
    }
    drawing.label((26, 55), "before").label((142, 55), "after");
    Ok(())
}

fn tunnelling(drawing: &mut Drawing) -> Result<()> {
    let delta = Vec2::new(100.0, 0.0);
    for (y, is_swept) in [(0.0, false), (38.0, true)] {
        let (bullet, wall) = (Circle::new(0.0, y, 4.0)?, Rect::new(54.0, y - 15.0, 2.0, 30.0)?);
        let hit = sweep(&bullet, delta, &wall).filter(|_| is_swept);
        let end = bullet.translated(delta * hit.map_or(1.0, |hit| hit.fraction))?;
        drawing.shape(&wall, "wall").shape(&bullet, "bullet").shape(&end, "bullet");
        drawing.path([bullet.center(), end.center()]);
        drawing.label((-32.0, y + 2.0), if is_swept { "swept" } else { "teleported" });
    }
    Ok(())
}

fn world(drawing: &mut Drawing) -> Result<()> {
    let (mut world, start, ball) =
        (World::new(), Vec2::new(10.0, 10.0), Circle::new(0.0, 0.0, 8.0)?);
    world.add_solid(Body::new(Rect::new(60.0, 0.0, 10.0, 70.0)?).layer("wall"), ())?;
    let hero = world.add_actor(Body::new(ball).position(start).layer("hero"), ())?;
    let moved = world.move_and_slide(hero, (80, 45), Slide::new())?;
    let corners = moved.hits().iter().map(|hit| hit.point + hit.normal * ball.radius());
    drawing.path([start].into_iter().chain(corners).chain([moved.position()]));
    drawing.shape(&ball.at(start, 0.0)?, "start").world(&world);
    Ok(())
}

fn triggers(drawing: &mut Drawing) -> Result<()> {
    drawing.shape(&Circle::new(50.0, 0.0, 5.0)?, "coin").path([(0, 0), (100, 0)]);
    for (x, label) in [(0.0, "start"), (37.0, "enter"), (63.0, "exit"), (100.0, "end")] {
        drawing.shape(&Circle::new(x, 0.0, 8.0)?, "hero").label((x, 18.0), label);
    }
    Ok(())
}

fn hitboxes(drawing: &mut Drawing) -> Result<()> {
    let mut world = World::new();
    let knight =
        world.add_actor(Body::new(Rect::new(0.0, 0.0, 16.0, 24.0)?).layer("knight"), ())?;
    let slime = Body::new(Rect::new(0.0, 0.0, 16.0, 16.0)?).position((30, 8)).layer("slime");
    let slime = world.add_actor(slime, ())?;
    world.set_hurtbox(slime, Circle::new(8.0, 8.0, 7.0)?)?;
    world.attack(knight, Rect::new(16.0, 12.0, 20.0, 4.0)?, 10)?;
    drawing.world(&world);
    Ok(())
}
