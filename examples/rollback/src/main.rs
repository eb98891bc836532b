//! Plays one game three ways: straight through, in ggrs's sync test, and as two sessions on a bad network.
//! It fails unless every tick's hash is the same in all of them, and unless two sessions with different
//! scenes find that out.

mod game;
mod machine;
mod network;

use std::error::Error;
use std::thread;
use std::time::Duration;

use ggrs::{DesyncDetection, PlayerType, SessionBuilder};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::{Angle, Random, below};
use tinyfauna_core::world::{Gait, Input, Scene};

use crate::game::{Game, PLAYERS, Rules, WINDOW};
use crate::machine::{Desync, Machine};
use crate::network::BadSocket;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const TICKS: i32 = 3000;
/// The machines compare their hashes once in this many frames.
const CHECK_INTERVAL: u32 = 10;
/// The second machine's clock is slow, and misses one frame in this many.
const MISSED_FRAME: u32 = 4;

/// Stands in for a player's hands, which change their mind every few ticks.
fn buttons(player: usize, frame: i32) -> Input {
    let random = &mut Random::new(player as u32).stream(frame as u32 / (7 + 4 * player as u32));
    let gait = [Gait::Walk, Gait::Sneak, Gait::Sprint][usize::from(below(random, 3))];
    let input = Input::new().towards(below(random, 3) as i8 - 1, below(random, 3) as i8 - 1).with_gait(gait);
    if below(random, 4) == 0 { input.with_attack(true).with_facing(Angle::random(random)) } else { input }
}

fn builder() -> Outcome<SessionBuilder<Rules>> {
    Ok(SessionBuilder::new().with_num_players(PLAYERS)?.with_max_prediction_window(WINDOW).with_fps(30)?)
}

/// Rolls back in every frame. The session fails if a frame hashes differently the second time.
fn sync_test(scene: Scene<'_>) -> Outcome<Game> {
    let (mut session, mut game) =
        (builder()?.with_check_distance(WINDOW - 1).start_synctest_session()?, Game::new(scene)?);
    for frame in 0..TICKS {
        for player in 0..PLAYERS {
            session.add_local_input(player, buttons(player, frame).to_bytes())?;
        }
        game.answer(session.advance_frame()?)?;
    }
    Ok(game)
}

fn two_sessions(scenes: [Scene<'_>; PLAYERS]) -> Outcome<Vec<Machine>> {
    let sockets = [BadSocket::bind(1)?, BadSocket::bind(2)?];
    let addresses = [sockets[0].address()?, sockets[1].address()?];
    let mut machines = Vec::new();
    for (player, socket) in sockets.into_iter().enumerate() {
        let session = builder()?
            .with_disconnect_timeout(Duration::from_secs(60))
            .with_desync_detection_mode(DesyncDetection::On { interval: CHECK_INTERVAL })
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(addresses[1 - player]), 1 - player)?
            .start_p2p_session(socket)?;
        machines.push(Machine::new(player, session, Game::new(scenes[player])?));
    }
    let mut clock = 0;
    while machines.iter().any(|machine| machine.session.confirmed_frame() < TICKS) {
        clock += 1;
        for machine in machines.iter_mut().filter(|machine| machine.player == 0 || clock % MISSED_FRAME != 0)
        {
            machine.play_frame(buttons(machine.player, machine.session.current_frame()))?;
        }
        // A real game would wait for a thirtieth of a second.
        thread::sleep(Duration::from_micros(200));
    }
    Ok(machines)
}

fn main() -> Outcome {
    let mut source = Source::new("arena.toml", include_str!("../arena.toml"));
    let compiled = source.compile()?;
    let scene = compiled.scene();
    let mut straight = Game::new(scene)?;
    for frame in 0..TICKS {
        straight.tick([buttons(0, frame), buttons(1, frame)]);
    }

    let machines = two_sessions([scene; PLAYERS])?;
    match machines[0].frames_skipped {
        0 => return Err("the faster machine never waited".into()),
        frames => println!("the faster machine sat out {frames} frames"),
    }
    let games = [sync_test(scene)?].into_iter().chain(machines.into_iter().map(|machine| machine.game));
    for (name, game) in ["the sync test", "session 0", "session 1"].into_iter().zip(games) {
        if let Some(tick) = (0..TICKS as usize).find(|&tick| game.hashes[tick] != straight.hashes[tick]) {
            return Err(format!("{name} differs at tick {}", tick + 1).into());
        }
        if game.rollbacks == 0 {
            return Err(format!("{name} never rolled back").into());
        }
        let hash = game.hashes[TICKS as usize - 1];
        println!("{name}: hash {hash:08x} after {TICKS} ticks and {} rollbacks", game.rollbacks);
    }

    source.set("player.walk", "50")?;
    let modified = source.compile()?;
    let error = two_sessions([scene, modified.scene()]).err().ok_or("a modified scene went unnoticed")?;
    println!("with a modified scene, {}", error.downcast::<Desync>()?);
    Ok(())
}
