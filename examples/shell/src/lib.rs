//! Stands in for a game's buttons and screen, so that the examples are about their animals.
//!
//! On a desktop it plays a short walk and prints the screen as text. On a chip it has no pins to read or
//! panel to drive: it only keeps the compiler from dropping the game.
#![cfg_attr(target_os = "none", no_std)]

pub const COLUMNS: usize = 20;
pub const ROWS: usize = 6;

/// A letter for each tile.
pub type Screen = [[u8; COLUMNS]; ROWS];

/// Calls `tick` for each frame, with the direction held and a screen to draw on.
#[cfg(not(target_os = "none"))]
pub fn run(mut tick: impl FnMut((i8, i8), &mut Screen)) {
    let walk = [((1, 0), 80), ((0, 1), 40), ((1, 0), 60), ((0, -1), 40), ((0, 0), 140)];
    let directions = walk.into_iter().flat_map(|(direction, ticks)| std::iter::repeat_n(direction, ticks));
    for (now, direction) in (1..).zip(directions) {
        let mut screen = [[b' '; COLUMNS]; ROWS];
        tick(direction, &mut screen);
        if now % 60 == 0 {
            println!("after {} seconds:", now / 30);
            screen.iter().for_each(|row| println!("{}", String::from_utf8_lossy(row)));
        }
    }
}

#[cfg(target_os = "none")]
pub fn run(mut tick: impl FnMut((i8, i8), &mut Screen)) {
    use {core::hint::black_box, cortex_m_rt as _, panic_halt as _};

    let mut screen = [[b' '; COLUMNS]; ROWS];
    loop {
        tick(black_box((0, 0)), black_box(&mut screen));
    }
}

/// Makes a function the program's entry point.
#[macro_export]
macro_rules! start {
    ($game:path) => {
        #[cfg_attr(target_os = "none", unsafe(no_mangle))]
        fn main() {
            $game();
        }
    };
}
