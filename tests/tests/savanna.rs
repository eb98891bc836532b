//! Over 20 seeds, `savanna` shows what it says that it shows. The half-hour runs need `--ignored`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use rayon::prelude::*;
use tinyfauna_core::authoring::Source;
use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Length, Score, Vector};
use tinyfauna_core::world::{
    Action, Cause, Creature, CreatureId, Event, Food, ItemId, Scene, SpeciesId, World,
};
use tinyfauna_firmware::BuiltIn;

const SECOND: u32 = 30;
const MINUTE: u32 = 60 * SECOND;
/// Ticks between looks at what everyone is doing.
const GLANCE: u32 = 8;

const LION: SpeciesId = SpeciesId::new(1);
const ZEBRA: SpeciesId = SpeciesId::new(2);
const HYENA: SpeciesId = SpeciesId::new(3);
const VULTURE: SpeciesId = SpeciesId::new(4);
const ALL: [SpeciesId; 4] = [LION, ZEBRA, HYENA, VULTURE];

fn savanna() -> Scene<'static> {
    BuiltIn::find("savanna").unwrap().scene().unwrap()
}

/// How often something was so.
#[derive(Clone, Copy, Default)]
struct Share {
    so: u32,
    all: u32,
}

impl Share {
    fn note(&mut self, is_so: bool) {
        self.so += u32::from(is_so);
        self.all += 1;
    }
}

#[derive(Default)]
struct Carcass {
    is_lions_kill: bool,
    eaters: BTreeSet<(SpeciesId, CreatureId)>,
    /// The most vultures that were by it at once.
    vultures: usize,
}

/// What was seen in one run.
#[derive(Default)]
struct Notes {
    drinks_at_water: Share,
    foals_by_mother: Share,
    grown_by_mother: Share,
    foals_grown: Share,
    stalks_from_cover: Share,
    attacks_stalked: Share,
    attacks_together: Share,
    kills_shared: Share,
    asleep_by_day: Share,
    asleep_by_night: Share,
    hyena_meals_of_carrion: Share,
    kills_scavenged: Share,
    carcasses_mobbed: Share,
}

struct Watcher {
    world: World<Vec<u32>>,
    notes: Notes,
    carcasses: BTreeMap<(i32, i32), Carcass>,
    foals: BTreeSet<CreatureId>,
    stalkers: BTreeSet<CreatureId>,
    /// Each zebra that is under attack: whether one of its attackers stalked it, and the most at once.
    attacks: BTreeMap<CreatureId, (bool, usize)>,
}

fn is_near(one: Vector, other: Vector, pixels: i32) -> bool {
    one.is_within(other, Length::from_pixels(pixels))
}

impl Watcher {
    fn watch(seed: u32) -> Notes {
        let world = World::new(savanna(), seed, vec![0; savanna().memory_words()]).unwrap();
        let (notes, carcasses, foals, stalkers, attacks) = Default::default();
        let (mut me, mut events) = (Self { world, notes, carcasses, foals, stalkers, attacks }, Vec::new());
        for tick in 0..10 * MINUTE {
            me.world.tick_with(&[], |event| events.push(event));
            events.drain(..).for_each(|event| me.hear(event));
            if tick % GLANCE == 0 {
                me.watch_lions();
            }
            if tick % SECOND == 0 {
                me.watch_foals_and_hyenas();
                me.watch_carcasses();
            }
        }
        me.notes
    }

    fn all(world: &World<Vec<u32>>, species: SpeciesId) -> impl Iterator<Item = Creature<'_>> {
        world.creatures().filter(move |one| one.species() == species)
    }

    fn is_on(&self, terrain: &str, place: Vector) -> bool {
        Tile::at(place).and_then(|tile| self.world.terrain(tile)) == savanna().find_terrain(terrain)
    }

    fn hear(&mut self, event: Event) {
        if let Event::Died { creature, position, cause, .. } = event {
            if let Cause::Killed(killer) = cause {
                let killer = killer.and_then(|killer| self.world.creature(killer));
                let is_lions_kill = killer.is_some_and(|killer| killer.species() == LION);
                self.carcasses.insert(position.pixels(), Carcass { is_lions_kill, ..Carcass::default() });
            }
            if self.foals.remove(&creature) {
                self.notes.foals_grown.note(false);
            }
        }
        let Some(one) = self.world.creature(event.creature()) else { return };
        let (id, species, place) = (one.id(), one.species(), one.position());
        let name = |reaction| savanna().species().nth(species.index())?.reaction_name(reaction);
        match event {
            Event::Born { .. } => self.foals.extend((species == ZEBRA).then_some(id)),
            Event::Became { state: None, .. } if self.foals.remove(&id) => self.notes.foals_grown.note(true),
            Event::Finished { reaction, .. } if species == ZEBRA && name(reaction) == Some("drink") => {
                let mut within_reach = (-1..=1).flat_map(|x| (-1..=1).map(move |y| (8 * x, 8 * y)));
                let is_wet =
                    within_reach.any(|(x, y)| self.is_on("water", place + Vector::from_pixels(x, y)));
                self.notes.drinks_at_water.note(is_wet);
            }
            Event::Ate { food, .. } => {
                let is_carrion = food == Food::Item(ItemId::CARCASS);
                if species == HYENA {
                    self.notes.hyena_meals_of_carrion.note(is_carrion);
                }
                let eaten = one.destination().and_then(|at| self.carcasses.get_mut(&at.pixels()));
                if let Some(carcass) = eaten.filter(|_| is_carrion) {
                    carcass.eaters.insert((species, id));
                }
            }
            _ => {}
        }
    }

    /// An attack on a zebra lasts from the first lion's charge until the last gives up, and counts once.
    fn watch_lions(&mut self) {
        let (mut stalkers, mut charging) = (BTreeSet::new(), BTreeMap::<_, usize>::new());
        for lion in Self::all(&self.world, LION) {
            let was_stalking = self.stalkers.contains(&lion.id());
            if lion.step().is_some_and(|(_, verb)| verb == "stalk") {
                stalkers.insert(lion.id());
                if !was_stalking {
                    let is_hidden = self.is_on("thatch", lion.position());
                    self.notes.stalks_from_cover.note(is_hidden);
                }
            } else if let Some(prey) = lion.target().filter(|_| lion.action() == Action::Attack) {
                *charging.entry(prey).or_default() += 1;
                self.attacks.entry(prey).or_default().0 |= was_stalking;
            } else if was_stalking && lion.step().is_some() {
                stalkers.insert(lion.id());
            }
        }
        self.stalkers = stalkers;
        self.attacks.retain(|prey, (was_stalked, most)| {
            *most = charging.get(prey).map_or(*most, |&now| now.max(*most));
            if !charging.contains_key(prey) {
                self.notes.attacks_stalked.note(*was_stalked);
                self.notes.attacks_together.note(*most > 1);
            }
            charging.contains_key(prey)
        });
    }

    fn watch_foals_and_hyenas(&mut self) {
        let notes = &mut self.notes;
        for zebra in Self::all(&self.world, ZEBRA) {
            if let Some(mother) = zebra.parent().and_then(|mother| self.world.creature(mother)) {
                let is_foal = self.foals.contains(&zebra.id());
                let share = if is_foal { &mut notes.foals_by_mother } else { &mut notes.grown_by_mother };
                share.note(is_near(zebra.position(), mother.position(), 48));
            }
        }
        let is_day = self.world.light() > Score::HALF;
        let share = if is_day { &mut notes.asleep_by_day } else { &mut notes.asleep_by_night };
        Self::all(&self.world, HYENA).for_each(|hyena| share.note(hyena.action() == Action::Rest));
    }

    fn watch_carcasses(&mut self) {
        let (world, notes) = (&self.world, &mut self.notes);
        self.carcasses.retain(|&(x, y), carcass| {
            let place = Vector::from_pixels(x, y);
            let by_it = Self::all(world, VULTURE).filter(|bird| is_near(bird.position(), place, 32)).count();
            carcass.vultures = carcass.vultures.max(by_it);
            let is_there = world.items().any(|item| item.position().pixels() == (x, y));
            if !is_there && carcass.is_lions_kill {
                let eaters = |species| carcass.eaters.iter().filter(|eater| eater.0 == species).count();
                notes.kills_shared.note(eaters(LION) > 1);
                notes.kills_scavenged.note(eaters(HYENA) > 0);
                notes.carcasses_mobbed.note(carcass.vultures >= 3);
            }
            is_there
        });
    }
}

static RUNS: LazyLock<Vec<Notes>> = LazyLock::new(|| (0..20).into_par_iter().map(Watcher::watch).collect());

/// A share over all the runs, in percent.
fn percent(name: &str, share: fn(&Notes) -> Share) -> u32 {
    let (so, all) = RUNS.iter().map(share).fold((0, 0), |(so, all), run| (so + run.so, all + run.all));
    let each = || RUNS.iter().map(share).map(|run| 100 * run.so / run.all.max(1));
    let (least, most) = (each().min().unwrap(), each().max().unwrap());
    println!("{name}: {}% of {all}, and {least}% to {most}% in one run", 100 * so / all.max(1));
    assert!(all >= 100, "{name}: only {all} cases");
    100 * so / all
}

#[test]
fn it_is_a_watched_world_of_four_species_that_fits_a_board() {
    tinyfauna_firmware::pack::fits(savanna(), tinyfauna_firmware::BOARD_WORDS).unwrap();
    let names: Vec<_> = savanna().species().map(|species| species.name()).collect();
    assert_eq!(names, ["player", "lion", "zebra", "hyena", "vulture"]);
    let world = World::new(savanna(), 0, vec![0; savanna().memory_words()]).unwrap();
    assert_eq!(world.players().count(), 0);
}

#[test]
fn zebras_drink_at_the_waterhole() {
    assert!(percent("drinks within 8 pixels of water", |run| run.drinks_at_water) > 90);
    assert!(RUNS.iter().all(|run| run.drinks_at_water.so > 100));
}

#[test]
fn foals_keep_to_their_mothers_and_grow_up() {
    let foals = percent("a foal's time within 48 pixels of its mother", |run| run.foals_by_mother);
    let grown = percent("the same once grown", |run| run.grown_by_mother);
    let lived = percent("foals that grow up", |run| run.foals_grown);
    assert!(foals > 80 && grown < 40 && lived > 50);
}

#[test]
fn lions_stalk_from_cover() {
    let hidden = percent("stalks that start in cover", |run| run.stalks_from_cover);
    let stalked = percent("attacks that follow a stalk", |run| run.attacks_stalked);
    let cover = savanna().tiles().filter(|&(_, kind)| Some(kind) == savanna().find_terrain("thatch")).count();
    assert!(cover * 8 < savanna().tiles().count(), "cover is too common to prove anything");
    assert!(hidden > 60 && stalked > 40);
}

#[test]
fn lions_attack_together_in_over_three_attacks_in_ten() {
    assert!(percent("attacks by two or more at once", |run| run.attacks_together) > 30);
}

#[test]
fn lions_share_their_kills() {
    assert!(percent("kills that feed two or more lions", |run| run.kills_shared) > 50);
}

#[test]
fn hyenas_sleep_by_day_and_scavenge() {
    let day = percent("a hyena's day spent asleep", |run| run.asleep_by_day);
    let night = percent("its night", |run| run.asleep_by_night);
    let carrion = percent("its meals that are carrion", |run| run.hyena_meals_of_carrion);
    let scavenged = percent("lions' kills that feed a hyena", |run| run.kills_scavenged);
    assert!(day > 70 && night < 15 && carrion == 100 && scavenged > 15);
}

#[test]
fn vultures_gather_at_carcasses() {
    assert!(percent("kills with three vultures at once", |run| run.carcasses_mobbed) > 40);
}

/// The numbers of each species, each second for half an hour.
fn census(scene: Scene<'_>, seed: u32) -> Vec<[u32; 4]> {
    let mut world = World::new(scene, seed, vec![0; scene.memory_words()]).unwrap();
    let second = |_| {
        (0..SECOND).for_each(|_| world.tick(&[]));
        ALL.map(|species| world.population(species))
    };
    (0..30 * 60).map(second).collect()
}

/// Each species' mean number over the last ten minutes of some runs.
fn settled(name: &str, runs: &[Vec<[u32; 4]>]) -> [f32; 4] {
    let late = || runs.iter().flat_map(|run| &run[20 * 60..]);
    let means =
        [0, 1, 2, 3].map(|place| late().map(|now| now[place]).sum::<u32>() as f32 / late().count() as f32);
    println!("{name}: lions, zebras, hyenas and vultures settle at {means:.1?}");
    means
}

#[test]
#[ignore = "takes about a minute"]
fn all_four_last_half_an_hour_held_by_food_and_by_each_other() {
    let runs: Vec<_> = (0..20).into_par_iter().map(|seed| census(savanna(), seed)).collect();
    let lasting = runs.iter().filter(|run| !run.last().unwrap().contains(&0)).count();
    println!("all four last in {lasting} of 20 runs");
    assert!(lasting >= 18);
    for (place, species) in savanna().species().skip(1).enumerate() {
        let counts = || runs.iter().flatten().map(|now| now[place]);
        let (least, most) = (counts().min().unwrap(), counts().max().unwrap());
        println!("{}: {least} to {most}, with room for {}", species.name(), species.limit());
        assert!(most < species.limit());
    }

    let changed = |key, value| {
        let mut source = Source::new("savanna", BuiltIn::find("savanna").unwrap().source());
        source.set(key, value).unwrap();
        let compiled = source.compile().unwrap();
        settled(key, &(0..6).into_par_iter().map(|seed| census(compiled.scene(), seed)).collect::<Vec<_>>())
    };
    let usual = settled("as it is", &runs);
    let drought = changed("terrain.grass.food", "105");
    assert!(drought.iter().zip(usual).all(|(&few, usual)| few < usual * 0.75), "grass holds them all");
    let unhunted = changed("spawn.0.count", "0");
    assert!(unhunted[1] > usual[1] * 1.25, "lions hold the zebras down");
    assert!(unhunted[2] + unhunted[3] < (usual[2] + usual[3]) * 0.75, "their kills keep the scavengers up");
}
