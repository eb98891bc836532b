//! Animals and ships: which frame, which way round, and what sign is over them.

use tinyfauna_core::math::{Angle, Length, Score, Vector};
use tinyfauna_core::world::{Action, Creature, Gait, Pose as Part, Sprite};

use super::terrain::{self, Land, Map};
use super::{Sight, items, pixel};
use crate::draw::art::icons;
use crate::draw::{Area, Canvas, Coat, Dye, Picture, Sheet};
use crate::game::Memory;
use crate::game::effects::Effect;
use crate::game::looks::SpeciesLook;

/// How far outside a view a creature may be and still be drawn.
pub(super) const REACH: i32 = 36;
/// The most that the largest sprite, with the largest item or a sign, takes up over and under its position.
const MOST_ABOVE: i32 = 52;
const MOST_BELOW: i32 = 24;
/// How far below its position a creature's picture ends.
const FEET: i32 = 6;
/// How far over the ground a flying animal is drawn.
const ALTITUDE: i32 = 5;
/// How far one that winds up is drawn back.
const RECOIL: Length = Length::from_pixels(3);
/// The ticks for which a frame shows, unless its sprite says.
const STEP_TICKS: u32 = 4;
/// Slower than this is standing still.
const CREEP: Length = Length::from_bits(16);
/// Anything faster is drawn as running.
const TROT: Length = Length::per_second(52);
/// Within this of straight up or down, an animal is seen from behind or in front.
const END_ON: Angle = Angle::from_degrees(32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pose {
    Stand,
    Walk,
    Run,
    LookAround,
    Eat,
    Sleep,
}

impl Pose {
    fn of(creature: &Creature<'_>) -> Self {
        let speed = creature.speed();
        match creature.action() {
            _ if creature.health() == Score::ZERO => Self::Sleep,
            _ if speed > CREEP && creature.gait() == Gait::Sprint => Self::Run,
            _ if speed > TROT && !creature.is_player() => Self::Run,
            _ if speed > CREEP => Self::Walk,
            Action::Rest => Self::Sleep,
            Action::Eat => Self::Eat,
            Action::LookAround | Action::Search => Self::LookAround,
            _ => Self::Stand,
        }
    }

    /// The frame of an animal's sprite. `beat` counts ticks. What the sprite lacks is made from what it has.
    #[inline(never)]
    pub(crate) fn picture(self, sprite: Sprite<'_>, heading: Angle, beat: u32) -> Picture<'_> {
        let has = |part| sprite.frames(part) > 0;
        let step = beat / sprite.frame_ticks().map_or(STEP_TICKS, u32::from);
        let end_on = [(Angle::QUARTER, Part::Front), (-Angle::QUARTER, Part::Back)]
            .into_iter()
            .find_map(|(way, part)| (heading.between(way) < END_ON && has(part)).then_some(part));
        if let Some(part) = end_on.filter(|_| !matches!(self, Self::Eat | Self::Sleep)) {
            return self.end_on(sprite, part, beat, step);
        }
        let is_left = heading.between(Angle::HALF) < Angle::QUARTER;
        // With no others to walk by, several frames are for walking, and the first is for standing.
        let idle = Picture::cycled(sprite, Part::Frames, if has(Part::Walk) { step / 2 } else { 0 });
        let picture = match self {
            Self::Walk | Self::Run => self.stride(sprite, step),
            Self::Sleep if has(Part::Sleep) => Picture::cycled(sprite, Part::Sleep, step / 4),
            Self::Sleep => idle.rows(0, idle.height() - idle.height() / 4),
            Self::Eat if sprite.frames(Part::Eat) > 1 || has(Part::Eat) && beat & 31 < 26 => {
                Picture::cycled(sprite, Part::Eat, step / 2)
            }
            Self::Eat if !has(Part::Eat) && beat & 8 == 0 => {
                idle.rows(0, idle.height() - 1 - idle.height() / 16)
            }
            Self::LookAround if beat & 16 == 0 && has(Part::Look) => {
                Picture::cycled(sprite, Part::Look, beat / 32)
            }
            Self::LookAround if beat & 16 == 0 => return idle.mirrored(!is_left),
            _ => idle,
        };
        picture.mirrored(is_left)
    }

    /// Walking or running, from the side. One frame bobs.
    fn stride(self, sprite: Sprite<'_>, step: u32) -> Picture<'_> {
        let is_running = self == Self::Run;
        let part = match (is_running, sprite.frames(Part::Run), sprite.frames(Part::Walk)) {
            (true, 1.., _) => Part::Run,
            (_, _, 1..) => Part::Walk,
            _ => Part::Frames,
        };
        let picture = Picture::cycled(sprite, part, step);
        let bobs = sprite.frames(part) == 1 || is_running && part != Part::Run;
        picture.lifted(if bobs && step & 1 == 0 { 1 + i8::from(is_running) } else { 0 })
    }

    /// From the front or behind, where the other leg's step is a mirror image.
    fn end_on(self, sprite: Sprite<'_>, part: Part, beat: u32, step: u32) -> Picture<'_> {
        let (last, is_stepping) = (sprite.frames(part) - 1, step & 1 == 0);
        let (frame, mirrored) = match self {
            Self::Walk => (usize::from(is_stepping), step & 2 != 0),
            Self::Run if last >= 2 => (1 + usize::from(is_stepping), step & 2 != 0),
            Self::Run => (usize::from(is_stepping), step & 2 != 0),
            Self::LookAround => (if beat & 16 == 0 && last >= 3 { 3 } else { 0 }, beat & 32 != 0),
            _ => (0, false),
        };
        Picture::new(sprite, part, frame.min(last))
            .mirrored(mirrored && last > 0)
            .lifted((frame > last).into())
    }
}

#[inline(never)]
fn is_winding_up(creature: &Creature<'_>) -> bool {
    creature.windup_left().is_some()
}

pub(super) fn sign(creature: &Creature<'_>) -> Option<&'static Sheet> {
    Some(match creature.action() {
        Action::Attack if is_winding_up(creature) => &icons::WINDING,
        Action::Stunned => &icons::STUNNED,
        Action::Notice => &icons::NOTICED,
        Action::Attack => &icons::ANGRY,
        Action::Flee => &icons::AFRAID,
        Action::Rest => &icons::ASLEEP,
        Action::Track => &icons::TRACKING,
        Action::Search => &icons::SEARCHING,
        Action::Approach | Action::Watch | Action::KeepAway => &icons::WARY,
        _ => return None,
    })
}

/// The top and the bottom of all that may be drawn for any creature whose position is in a row.
pub(super) fn most_rows(y: i32) -> (i32, i32) {
    (y - MOST_ABOVE, y + MOST_BELOW)
}

/// The top and the bottom of all that [`body`] and [`sign_over`] may draw for a creature.
pub(super) fn rows<M: Memory>(sight: &Sight<'_, M>, creature: &Creature<'_>) -> (i32, i32) {
    let (look, (x, y)) = (sight.setup.looks.of(creature), pixel(creature.position()));
    let is_tall =
        |x: i32| sight.kind(x >> 4, (y >> 4) + 1).is_some_and(|kind| sight.looks()[kind].height > 16);
    if look.is_ship()
        || creature.cargo().is_some()
        || is_tall(x - 7)
        || is_tall(x + 7)
        || creature.action() == Action::Attack && is_winding_up(creature)
    {
        return most_rows(y);
    }
    let sign = sign(creature).map_or(y - 2, |sign| head(sight, creature) - sign.frame(0).height());
    // A picture may bob by two pixels.
    let top = y + FEET - 2 - if look.flies { ALTITUDE } else { 0 } - posed(sight, creature).height();
    (top.min(sign), y + FEET + 3)
}

fn beat<M: Memory>(sight: &Sight<'_, M>, creature: &Creature<'_>) -> u32 {
    sight.now().wrapping_add(creature.id().get().wrapping_mul(7))
}

/// The frame that an animal is in.
#[inline(never)]
fn posed<'a, M: Memory>(sight: &Sight<'a, M>, creature: &Creature<'_>) -> Picture<'a> {
    let look = sight.setup.looks.of(creature);
    let (pose, is_slow) = match is_airborne(look, creature) {
        true => (Pose::Run, false),
        false => (Pose::of(creature), creature.gait() == Gait::Sneak),
    };
    pose.picture(
        look.figure.sprite(sight.art),
        creature.heading(),
        beat(sight, creature) >> u32::from(is_slow),
    )
}

pub(super) fn body<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, creature: &Creature<'_>) {
    let look = sight.setup.looks.of(creature);
    let wound = Effect::Wound(creature.id());
    let is_hit = sight.effects.sparks.iter().any(|spark| spark.age < 3 && spark.effect == wound);
    canvas.wear(if is_hit { Coat::FLASH } else { look.coat });
    let (sprite, dye) = (look.figure.sprite(sight.art), if is_hit { Dye::Flash } else { look.dye });
    let (x, y) = pixel(creature.position());
    if look.is_ship() {
        if creature.health() > Score::ZERO {
            let ticks = sprite.frame_ticks().unwrap_or(if creature.is_player() { 2 } else { 8 });
            let picture = Picture::cycled(sprite, Part::Frames, beat(sight, creature) / u32::from(ticks));
            canvas.turned(picture.dyed(dye), (x, y), ship_angle(creature));
        }
        return;
    }
    let picture = posed(sight, creature).dyed(dye);
    if is_airborne(look, creature) {
        canvas.shade(Area::new(x - 3, y + FEET - 2, 7, 3), 1);
        canvas.picture(picture, x - (picture.width() >> 1), y + FEET - ALTITUDE - picture.height());
        return items::carried(canvas, sight, creature, picture, (x, y + FEET - ALTITUDE));
    }
    // One that is about to strike crouches, and draws back.
    let is_coiled = creature.action() == Action::Attack && is_winding_up(creature);
    let x = if is_coiled { x - Vector::polar(creature.heading(), RECOIL).x.rounded_pixels() } else { x };
    let is_crouching = is_coiled || creature.gait() == Gait::Sneak && Pose::of(creature) != Pose::Sleep;
    stand(canvas, sight, picture, (x, y), is_crouching, sight.now());
    items::carried(canvas, sight, creature, picture, (x, y + FEET));
}

fn is_airborne(look: &SpeciesLook, creature: &Creature<'_>) -> bool {
    look.flies && creature.speed() > CREEP
}

/// The nearest of 16 directions. Ships in formation all face down the screen.
fn ship_angle(ship: &Creature<'_>) -> Angle {
    let heading = if ship.action() == Action::Formation { Angle::QUARTER } else { ship.heading() };
    Angle::from_bits((heading + Angle::QUARTER).to_bits().wrapping_add(0x800) & 0xF000)
}

/// Puts an animal's picture into the terrain: on its shadow, in water, in cover or behind a tree.
pub(crate) fn stand(
    canvas: &mut Canvas<'_>,
    map: Map<'_>,
    picture: Picture<'_>,
    (x, y): (i32, i32),
    is_crouching: bool,
    now: u32,
) {
    let (left, top) = (x - (picture.width() >> 1), y + FEET - picture.height());
    let ground = terrain::sprite_at(map, x >> 4, y >> 4);
    if ground.is_some_and(Sprite::wades) {
        let sunk = (picture.height() / 2).min(5);
        canvas.picture(picture.rows(0, picture.height() - sunk), left, top + sunk - 3);
        return canvas.centred(icons::RIPPLE.frame((now >> 3 & 1) as usize), (x, y + FEET - 3));
    }
    let half = (picture.width() >> 2) + 1;
    canvas.shade(Area::new(x - half, y + FEET - 2, 2 * half + 1, 3), 1);
    if is_crouching && picture.height() >= 9 {
        canvas.picture(picture.rows(picture.height() - 3, picture.height()), left, y + FEET - 3);
        canvas.picture(picture.rows(0, picture.height() - 6), left, top + 3);
    } else {
        canvas.picture(picture, left, top);
    }
    let legs = Area::new(left, y - 2, picture.width(), FEET + 3);
    if ground.is_some_and(Sprite::hides) {
        terrain::cover(canvas, map, (x >> 4, y >> 4), legs, now);
    }
    for column in (x - 7) >> 4..=(x + 7) >> 4 {
        terrain::rise(canvas, map, (column, (y >> 4) + 1), now);
    }
}

/// The row just over a creature's head.
pub(super) fn head<M: Memory>(sight: &Sight<'_, M>, creature: &Creature<'_>) -> i32 {
    let look = sight.setup.looks.of(creature);
    let lift = if is_airborne(look, creature) { ALTITUDE } else { 0 };
    creature.position().y.pixels() + FEET
        - 1
        - lift
        - Picture::new(look.figure.sprite(sight.art), Part::Frames, 0).height()
}

pub(super) fn sign_over<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, creature: &Creature<'_>) {
    let action = creature.action();
    if let Some(sheet) = sign(creature).filter(|_| !sight.setup.looks.of(creature).is_ship()) {
        let slowness = match action {
            Action::Rest => 4,
            Action::Attack => 1,
            _ => 2,
        };
        let picture = sheet.frame((sight.now() >> slowness & 1) as usize);
        let drop = if action == Action::Rest { 6 } else { 0 };
        let top = head(sight, creature) + drop - picture.height();
        canvas.picture(picture, creature.position().x.pixels() - (picture.width() >> 1), top);
    }
}
