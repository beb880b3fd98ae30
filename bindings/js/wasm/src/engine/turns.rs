//! Swept turns.

use carom::Result;

use super::handles::BodyArg;
use crate::wire::Encode;

export!(body_turn);

fn body_turn(body: BodyArg, angle: f64, slides: bool) -> Result<impl Encode> {
    let turn = body.edit(|world, body| {
        if slides { world.turn_and_slide(body, angle) } else { world.turn_and_stop(body, angle) }
    })?;
    let hits: Vec<_> = turn.hits().iter().map(|&hit| body.world.with_tile(hit)).collect();
    Ok((turn.angle(), turn.position(), turn.remainder(), hits, turn.started_inside(), turn.stuck()))
}
