//! Animals and ships: which frame, which way round, and what sign is over them.

use tinyfauna_core::math::{Angle, Length, Score};
use tinyfauna_core::world::{Action, Creature, Gait};

use super::terrain::{self, Map};
use super::{Sight, items, pixel};
use crate::draw::art::icons;
use crate::draw::art::terrain::{BUSH, REEDS, WATER};
use crate::draw::{Area, Canvas, Coat, Picture, Sheet};
use crate::game::Memory;
use crate::game::effects::Effect;
use crate::game::looks::SpeciesLook;

/// How far below its position a creature's picture ends.
const FEET: i32 = 6;
/// How far over the ground a flying animal is drawn.
const ALTITUDE: i32 = 5;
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

    /// The frame of an animal's sheet. `beat` counts ticks.
    pub(crate) fn picture(self, sheet: &Sheet, heading: Angle, beat: u32) -> Picture {
        let is_left = heading.between(Angle::HALF) < Angle::QUARTER;
        let end_on = [(Angle::QUARTER, 8), (-Angle::QUARTER, 12)]
            .into_iter()
            .find_map(|(way, first)| (heading.between(way) < END_ON).then_some(first));
        let step = (beat >> 2 & 3) as usize;
        let (frame, mirrored) = match (self, end_on) {
            (Self::Sleep, _) => (7, is_left),
            (Self::Eat, _) => (if beat & 31 < 26 { 6 } else { 0 }, is_left),
            (Self::Stand, None) => (0, is_left),
            (Self::Walk, None) => ([1, 0, 2, 0][step], is_left),
            (Self::Run, None) => (3 + (step & 1), is_left),
            (Self::LookAround, None) => (if beat & 16 == 0 { 5 } else { 0 }, is_left),
            (Self::Stand, Some(first)) => (first, false),
            (Self::Walk, Some(first)) => (first + [1, 0, 1, 0][step], step >= 2),
            (Self::Run, Some(first)) => (first + [2, 1, 2, 1][step], step >= 2),
            (Self::LookAround, Some(first)) => (first + if beat & 16 == 0 { 3 } else { 0 }, beat & 32 != 0),
        };
        sheet.frame(frame).mirrored(mirrored)
    }
}

pub(super) fn sign(action: Action) -> Option<&'static Sheet> {
    Some(match action {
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

/// Calls `visit` for everyone whose position is within `margin` of the canvas, from the back to the front.
pub(super) fn for_visible<'a, M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'a, M>,
    margin: i32,
    mut visit: impl FnMut(&mut Canvas<'_>, &[Creature<'a>]),
) {
    let (world, near) = (sight.world, canvas.clip().grown(margin));
    let mut batch = heapless::Vec::<Creature<'a>, 64>::new();
    let mut add = |creature: Creature<'a>| {
        let (x, y) = pixel(creature.position());
        if near.contains(x, y) {
            // A throng is drawn in several batches, each in order within itself.
            if batch.is_full() {
                visit(canvas, &batch);
                batch.clear();
            }
            let at = batch.partition_point(|other| other.position().y.pixels() <= y);
            let _ = batch.insert(at, creature);
        }
    };
    world.creatures().for_each(&mut add);
    world.players().filter(|_| sight.staging.shows_player).for_each(add);
    visit(canvas, &batch);
}

pub(super) fn body<M: Memory>(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, M>,
    map: Map<'_>,
    creature: &Creature<'_>,
) {
    let look = sight.setup.looks.of(creature);
    let beat = sight.now().wrapping_add(creature.id().get().wrapping_mul(7));
    let wound = Effect::Wound(creature.id());
    let is_hit = sight.effects.sparks.iter().any(|spark| spark.age < 3 && spark.effect == wound);
    canvas.wear(if is_hit { Coat::FLASH } else { look.coat });
    let (x, y) = pixel(creature.position());
    if look.is_ship() {
        if creature.health() > Score::ZERO {
            let frame = beat >> if creature.is_player() { 1 } else { 3 } & 1;
            canvas.turned(look.sheet.frame(frame as usize), (x, y), ship_angle(creature));
        }
        return;
    }
    if is_airborne(look, creature) {
        let picture = Pose::Run.picture(look.sheet, creature.heading(), beat);
        canvas.shade(Area::new(x - 3, y + FEET - 2, 7, 3));
        canvas.picture(picture, x - (picture.width >> 1), y + FEET - ALTITUDE - picture.height);
        return items::carried(canvas, sight, creature, picture, (x, y + FEET - ALTITUDE));
    }
    let (pose, is_sneaking) = (Pose::of(creature), creature.gait() == Gait::Sneak);
    let picture = pose.picture(look.sheet, creature.heading(), beat >> u32::from(is_sneaking));
    stand(canvas, map, picture, (x, y), is_sneaking && pose != Pose::Sleep, beat);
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
    picture: Picture,
    (x, y): (i32, i32),
    is_crouching: bool,
    beat: u32,
) {
    let (left, top, ground) = (x - (picture.width >> 1), y + FEET - picture.height, map(x >> 4, y >> 4));
    if ground == Some(&WATER) {
        canvas.picture(picture.rows(0, picture.height - 5), left, top + 2);
        return canvas.centred(icons::RIPPLE.frame((beat >> 3 & 1) as usize), (x, y + FEET - 3));
    }
    let half = (picture.width >> 2) + 1;
    canvas.shade(Area::new(x - half, y + FEET - 2, 2 * half + 1, 3));
    if is_crouching {
        canvas.picture(picture.rows(picture.height - 3, picture.height), left, y + FEET - 3);
        canvas.picture(picture.rows(0, picture.height - 6), left, top + 3);
    } else {
        canvas.picture(picture, left, top);
    }
    let legs = Area::new(left, y - 2, picture.width, FEET + 3);
    if ground == Some(&BUSH) {
        let leaves = |canvas: &mut Canvas<'_>, column, row| {
            if map(column, row) == Some(&BUSH) {
                terrain::joined(canvas, map, &BUSH, (column, row), 0);
            }
        };
        canvas.clipped(legs, |canvas| {
            for row in legs.top >> 4..=legs.bottom >> 4 {
                (legs.left >> 4..=legs.right >> 4).for_each(|column| leaves(canvas, column, row));
            }
        });
    } else if ground == Some(&REEDS) {
        canvas.clipped(legs, |canvas| {
            canvas.picture(terrain::variant(&REEDS, x >> 4, y >> 4, 0), x & !15, y & !15)
        });
    }
    let row = (y >> 4) + 1;
    for column in (x - 7) >> 4..=(x + 7) >> 4 {
        if let Some(tall) = map(column, row).filter(|sheet| sheet.height > 16) {
            terrain::top(canvas, terrain::variant(tall, column, row, 0), column, row);
        }
    }
}

/// The row just over a creature's head.
pub(super) fn head<M: Memory>(sight: &Sight<'_, M>, creature: &Creature<'_>) -> i32 {
    let look = sight.setup.looks.of(creature);
    let lift = if is_airborne(look, creature) { ALTITUDE } else { 0 };
    creature.position().y.pixels() + FEET - 1 - lift - look.sheet.frame(0).height
}

pub(super) fn sign_over<M: Memory>(canvas: &mut Canvas<'_>, sight: &Sight<'_, M>, creature: &Creature<'_>) {
    let action = creature.action();
    if let Some(sheet) = sign(action).filter(|_| !sight.setup.looks.of(creature).is_ship()) {
        let picture = sheet.frame((sight.now() >> if action == Action::Rest { 4 } else { 2 } & 1) as usize);
        let drop = if action == Action::Rest { 6 } else { 0 };
        let top = head(sight, creature) + drop - picture.height;
        canvas.picture(picture, creature.position().x.pixels() - (picture.width >> 1), top);
    }
}
