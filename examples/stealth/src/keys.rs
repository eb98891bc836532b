//! The game's own step: a guard turns a key in a door.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::Ticks;
use tinyfauna_core::world::skill::*;
use tinyfauna_core::world::{Failure, TerrainId};

/// What the game lends its step in each tick.
pub struct Doors {
    pub open: TerrainId,
}

struct Unlock;

pub static KEYS: Game = Game::new(&[GameStep::new::<Unlock>("unlock")], &[]);

impl Skill for Unlock {
    type State = Deadline;

    fn start(context: &mut Context<'_>) -> Deadline {
        context.after(Ticks::seconds(1))
    }

    fn run(turned: &mut Deadline, context: &mut Context<'_>) -> Answer {
        let Some(door) = context.target() else { return Answer::failed(Failure::Gone) };
        context.until(*turned, context.face(door.position())).then_act()
    }

    fn act(_: &mut Deadline, effects: &mut Effects<'_>) -> Status {
        let door = effects.target().and_then(|door| Tile::at(door.position()));
        let open = effects.game::<Doors>().map(|doors| doors.open);
        let opened = door.zip(open).and_then(|(door, open)| effects.set_terrain(door, open).ok());
        opened.ok_or(Failure::Refused).into()
    }
}
