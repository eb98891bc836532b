//! A run of a scene that reaches its later stages and its limits, with no button pressed.

use anyhow::{Result, anyhow};
use tinyfauna_core::map::TILE_SIZE;
use tinyfauna_core::math::{Random, Score, TICKS_PER_SECOND, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::rand_core::RngCore;
use tinyfauna_core::work;
use tinyfauna_core::world::{Scene, Species};
use tinyfauna_firmware::{Buttons, Session};

use super::costs;
use super::work::{Work, count_sprites};
use crate::device::Chip;
use crate::scene::DEFAULT_SEED;
use crate::script::Script;

const SECOND: u32 = TICKS_PER_SECOND as u32;
/// How long it plays the opening, each later stage, and the scene at its limits.
const OPENING: u32 = 120 * SECOND;
const A_STAGE: u32 = 10 * SECOND;
const AT_THE_LIMITS: u32 = 10 * SECOND;
/// A heavy scene's opening ends early, once it would have taken an RP2040 this many cycles. The rest end as much sooner.
const MOST_CYCLES: f64 = 2e9;
/// Those who breed are brought up to their limit in this many litters, a second apart.
const LITTERS: u32 = 6;
/// Each of those young is put within this many pixels of a parent, if some tries find room there.
const STRAYING: i32 = 6 * TILE_SIZE;
const TRIES: usize = 8;
/// What is on the screen is counted once in this many ticks.
const SPRITE_TICKS: u32 = 8;

/// Plays a scene, with its own seed or the usual one, and gives `each` the work of every frame that counts.
pub(super) fn rehearse(scene: Scene<'_>, each: &mut dyn FnMut(&Work)) -> Result<()> {
    let (seed, memory) = (scene.seed().unwrap_or(DEFAULT_SEED), vec![0; scene.memory_words()]);
    let game = &mut Session::new(scene, seed, memory).map_err(|error| anyhow!("{error}"))?;
    play(game, OPENING, each);
    while game.skip_stage() {
        play(game, A_STAGE, each);
    }
    let has_room =
        |species: &Species<'_>| (1..species.limit()).contains(&game.world().population(species.id()));
    let breeders: Vec<_> = scene.species().filter(Species::breeds).filter(has_room).collect();
    if !breeders.is_empty() {
        let random = &mut Random::new(seed);
        for litters_left in (1..=LITTERS).rev() {
            breeders.iter().for_each(|species| add_litter(game, species, litters_left, random));
            // No scene has so many born at once, so these frames do not count.
            play(game, SECOND, &mut |_| {});
        }
        play(game, AT_THE_LIMITS, each);
    }
    Ok(())
}

fn play(game: &mut Session<Vec<u32>>, ticks: u32, each: &mut dyn FnMut(&Work)) {
    let (mut work, mut cycles) = (Work::default(), 0.0);
    for tick in 0..ticks {
        // A player who lives gives the animals more to do than one who has fallen.
        if let Some(player) = game.world().player(0).filter(|player| player.health() < Score::HALF) {
            let player = player.id();
            game.world_mut().set_stimulus(player, Stimulus::Health, Score::ONE).ok();
        }
        let buttons = Script::default().press(game, Buttons::NONE);
        work.species = work::count(|| game.tick(buttons));
        if tick % SPRITE_TICKS == 0 {
            (work.sprites, work.items) = count_sprites(game.world());
        }
        each(&work);
        cycles += costs::tick_cycles(&work, Chip::Rp2040);
        if tick >= SECOND && cycles > MOST_CYCLES * f64::from(ticks) / f64::from(OPENING) {
            return;
        }
    }
}

/// Adds a share of the young that a species still has room for.
fn add_litter(game: &mut Session<Vec<u32>>, species: &Species<'_>, litters_left: u32, random: &mut Random) {
    let world = game.world_mut();
    let parents: Vec<Vector> =
        world.creatures().filter(|one| one.species() == species.id()).map(|one| one.position()).collect();
    let young = (species.limit() - parents.len() as u32).div_ceil(litters_left);
    for &parent in parents.iter().cycle().take(young as usize) {
        let mut stray = || (random.next_u32() % (2 * STRAYING as u32 + 1)) as i32 - STRAYING;
        let places = (0..TRIES).map(|_| parent + Vector::from_pixels(stray(), stray()));
        places.chain([parent]).find(|&place| world.spawn(species.id(), place).is_ok());
    }
}
