//! The game's own rules of combat.

use tinyfauna_core::math::{Length, Score, Ticks};
use tinyfauna_core::world::skill::{Blow, Game};

/// The tag that `lair.toml` gives the ogres' king.
pub const KING: u32 = 2;

/// What the hero wears.
#[derive(Default)]
pub struct Armour {
    pub pieces: u8,
}

pub static COMBAT: Game = Game::new(&[], &[]).with_judge(judge);

fn judge(blow: &mut Blow<'_>) {
    let (victim, is_by_the_hero) = (blow.victim(), blow.attacker().is_some_and(|one| one.is_player()));
    if victim.is_player() {
        let pieces = blow.game::<Armour>().map_or(0, |armour| armour.pieces);
        blow.set_damage(blow.damage() * Score::percent(100 - 25 * pieces));
        blow.knock_back(Length::from_pixels(blow.damage().to_percent().into()));
    } else if victim.tag() == Some(KING) {
        // His plate has a gap, which only shows while his club is up.
        if victim.windup_left().is_none() {
            blow.set_damage(blow.damage() * Score::percent(25));
        }
    } else if is_by_the_hero && victim.windup_left().is_none() {
        blow.stun(Ticks::new(6));
    }
}
