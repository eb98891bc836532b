//! Plays one game three ways: straight through, in ggrs's sync test, and as two sessions on a bad network.
//! It fails unless every tick's hash is the same in all of them.

mod game;
mod network;

use std::error::Error;
use std::thread;
use std::time::Duration;

use ggrs::{GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState};
use tinyfauna_core::authoring::Source;
use tinyfauna_core::math::{Angle, Random, below};
use tinyfauna_core::world::{Gait, Input, Scene};

use crate::game::{Game, PLAYERS, Rules, WINDOW};
use crate::network::BadSocket;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const TICKS: i32 = 3000;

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

/// What one machine does in a frame.
fn play_frame(player: usize, session: &mut P2PSession<Rules>, game: &mut Game) -> Outcome {
    if session.current_state() == SessionState::Running {
        session.add_local_input(player, buttons(player, session.current_frame()).to_bytes())?;
        game.answer(session.advance_frame()?)?;
    } else {
        session.poll_remote_clients();
    }
    if session.events().any(|event| matches!(event, GgrsEvent::Disconnected { .. })) {
        return Err(format!("player {player} lost the connection").into());
    }
    Ok(())
}

fn two_sessions(scene: Scene<'_>) -> Outcome<Vec<Game>> {
    let sockets = [BadSocket::bind(1)?, BadSocket::bind(2)?];
    let addresses = [sockets[0].address()?, sockets[1].address()?];
    let mut machines = Vec::new();
    for (player, socket) in sockets.into_iter().enumerate() {
        let session = builder()?
            .with_disconnect_timeout(Duration::from_secs(60))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(addresses[1 - player]), 1 - player)?
            .start_p2p_session(socket)?;
        machines.push((session, Game::new(scene)?));
    }
    while machines.iter().any(|(session, _)| session.confirmed_frame() < TICKS) {
        for (player, (session, game)) in machines.iter_mut().enumerate() {
            play_frame(player, session, game)?;
        }
        // A real game would wait for a thirtieth of a second.
        thread::sleep(Duration::from_micros(200));
    }
    Ok(machines.into_iter().map(|(_, game)| game).collect())
}

fn main() -> Outcome {
    let compiled = Source::new("arena.toml", include_str!("../arena.toml")).compile()?;
    let scene = compiled.scene();
    let mut straight = Game::new(scene)?;
    for frame in 0..TICKS {
        straight.tick([buttons(0, frame), buttons(1, frame)]);
    }

    let games = [sync_test(scene)?].into_iter().chain(two_sessions(scene)?);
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
    Ok(())
}
