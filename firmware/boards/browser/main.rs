//! A browser as a board: the handheld's app as WebAssembly, which `page.js` calls.

#![no_main]

mod page;
mod player;

use std::cell::RefCell;
use std::panic;

use player::Player;
use tinyfauna_firmware::{Buttons, Screen, ScreenSize, Session};

thread_local! {
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
}

fn with_player<T>(action: impl FnOnce(&mut Player) -> T) -> T {
    PLAYER.with_borrow_mut(|player| action(player.as_mut().expect("the page starts the player first")))
}

fn with_session(read: fn(&Session<Vec<u32>>) -> u32) -> u32 {
    with_player(|player| player.app.session().map_or(0, read))
}

// SAFETY, for every export: nothing else in the module has its name.

#[unsafe(no_mangle)]
extern "C" fn start_tinyfauna_2(pack_len: usize, width: usize, height: usize) {
    panic::set_hook(Box::new(|panic| page::report_crash(&panic.to_string())));
    let size = ScreenSize::new(width, height).unwrap_or_default();
    PLAYER.set(Some(Player::new(page::pack(pack_len).leak(), size)));
}

#[unsafe(no_mangle)]
extern "C" fn set_buttons(bits: u8) {
    with_player(|player| player.set_buttons(Buttons::from_bits(bits)));
}

/// Gives the pitch to hold in hertz, or 0.
#[unsafe(no_mangle)]
extern "C" fn update(entropy: u32, last_frame_micros: u32) -> u16 {
    with_player(|player| player.update(entropy, last_frame_micros).unwrap_or(0))
}

#[unsafe(no_mangle)]
extern "C" fn draw() {
    with_player(|player| page::show(player.draw()));
}

#[unsafe(no_mangle)]
extern "C" fn pause() {
    with_player(Player::pause);
}

#[unsafe(no_mangle)]
extern "C" fn is_playing() -> bool {
    with_player(|player| player.app.screen() == Screen::Playing)
}

#[unsafe(no_mangle)]
extern "C" fn seed() -> u32 {
    with_session(Session::seed)
}

#[unsafe(no_mangle)]
extern "C" fn tick() -> u32 {
    with_session(Session::now)
}

#[unsafe(no_mangle)]
extern "C" fn hash() -> u32 {
    with_session(Session::hash)
}

#[unsafe(no_mangle)]
extern "C" fn score() -> u32 {
    with_session(Session::score)
}
