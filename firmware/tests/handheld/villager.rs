//! A scripted player of `village`. It knows the map, reads every page at a person's pace, and acts only through buttons.

use std::collections::BTreeMap;

use tinyfauna_core::math::{Angle, Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Action, Creature, ItemId, Scene, SpeciesId};
use tinyfauna_firmware::{Button, Buttons};

use crate::players::{Chart, Point, distance, is_in_view, place, point, tile_at, towards};
use crate::rig::Game;

const fn centre(x: i32, y: i32) -> Point {
    (16 * x + 8, 16 * y + 8)
}

const PEN: Point = centre(36, 35);
const POND: Point = centre(15, 14);
const HILL: Point = centre(59, 35);
const HOLLOW: Point = centre(63, 17);
const NORTH_GAP: Point = centre(35, 33);
const EAST_GAP: Point = centre(38, 35);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    Talk(&'static str),
    Lever,
    Apples,
    Feed(&'static str),
    Geese,
    Goat,
    Bell,
    Logs,
    Mend,

    Walk(Point),
    Watch,
    /// It rings without a break, wherever it is.
    Clang,
}

/// What a player who has listened to the villagers does, with the three tasks in one of their six orders.
pub(crate) fn careful(order: u32) -> Vec<Job> {
    use Job::*;
    let mut tasks = [&[Walk(POND), Feed("gander"), Geese][..], &[Walk(HILL), Goat], &[Walk(HOLLOW), Bell]];
    tasks.rotate_left(order as usize % 3);
    tasks.swap(1, 1 + order as usize / 3 % 2);
    let morning = [Talk("maud"), Talk("odo"), Talk("tam"), Lever];
    let evening = [
        Talk("maud"),
        Apples,
        Logs,
        Mend,
        Talk("maud"),
        Feed("dog"),
        Apples,
        Lever,
        Walk(NORTH_GAP),
        Talk("dog"),
        Talk("maud"),
    ];
    let day = tasks.into_iter().flat_map(|task| [&Apples].into_iter().chain(task).copied());
    morning.into_iter().chain(day).chain(evening).chain([Watch, Talk("maud")]).collect()
}

/// The same by day, from one who then trusts to noise alone.
pub(crate) fn noisy(order: u32) -> Vec<Job> {
    let mut jobs = careful(order);
    jobs.truncate(jobs.iter().position(|&job| job == Job::Feed("dog")).unwrap());
    jobs.extend([Job::Apples, Job::Talk("maud"), Job::Clang, Job::Talk("maud")]);
    jobs
}

pub(crate) struct Villager<'a> {
    scene: Scene<'a>,
    trees: Vec<Point>,
    species: BTreeMap<&'a str, SpeciesId>,
    /// The next is last. With none, it runs at whatever the bottom bar asks for, and presses every button there.
    jobs: Vec<Job>,
    chart: Chart,
    /// The ticks for which the page has been up.
    reading: usize,
    has_heard: bool,
    /// The tick from which it will press a button again.
    ready_at: u32,
    /// What the lever was when it set out for it.
    lever: Option<tinyfauna_core::world::TerrainId>,
}

impl<'a> Villager<'a> {
    pub(crate) fn new(scene: Scene<'a>, mut jobs: Vec<Job>) -> Self {
        jobs.reverse();
        let apple_tree = scene.find_terrain("apple tree");
        let trees = scene
            .tiles()
            .filter(|tile| Some(tile.1) == apple_tree)
            .map(|(tile, _)| point(tile.centre()))
            .collect();
        let species = scene.species().map(|species| (species.name(), species.id())).collect();
        Self {
            scene,
            trees,
            species,
            jobs,
            chart: Chart::default(),
            reading: 0,
            has_heard: false,
            ready_at: 0,
            lever: None,
        }
    }

    pub(crate) fn buttons(&mut self, game: &Game) -> Buttons {
        if let Some(page) = game.page() {
            // That is 200 words a minute.
            self.reading = (self.reading + 1) % (15 + 3 * page.words.len() / 2);
            self.has_heard = game.world().now() <= self.ready_at;
            return if self.reading == 0 { Button::A.into() } else { Buttons::NONE };
        }
        while let Some(&job) = self.jobs.last() {
            let buttons = self.work(game, job);
            self.has_heard = false;
            match buttons {
                Some(buttons) => return buttons,
                None => drop(self.jobs.pop()),
            }
        }
        self.blunder(game)
    }

    /// The buttons for a job, or none once it is done.
    fn work(&mut self, game: &Game, job: Job) -> Option<Buttons> {
        let (world, me) = (game.world(), me(game));
        match job {
            Job::Talk(_) if self.has_heard => None,
            Job::Talk(name) => Some(self.operate(game, at(&self.one(game, name)), 24)),
            Job::Lever => {
                let post = place(self.scene, "post");
                if world.terrain(post) != Some(*self.lever.get_or_insert(world.terrain(post)?)) {
                    self.lever = None;
                    return None;
                }
                let is_out = |goose: Creature<'_>| {
                    game.goal().is_some_and(|goal| goal.stage > 2) && at(&goose).0 < centre(31, 0).0
                };
                let waits = self.all(game, "goose").any(is_out);
                Some(if waits { Buttons::NONE } else { self.operate(game, point(post.centre()), 18) })
            }
            Job::Apples => self.pick_apples(game),
            Job::Walk(to) => (distance(me, to) > 6).then(|| self.go(game, to, SpeciesId::PLAYER)),
            Job::Feed(name) => {
                let animal = self.one(game, name);
                animal.state().is_none().then(|| self.feed(game, at(&animal), 72))
            }
            Job::Geese => self.lead(game, "gander", 72),
            Job::Goat if self.one(game, "goat").state().is_some() => self.lead(game, "goat", 96),
            Job::Goat => self.pick_apples_if_starving(game).or_else(|| Some(self.stalk(game))),
            Job::Bell => self.fetch_bell(game),
            Job::Logs => {
                let log = self.scene.find_item("log")?;
                (game.carried(log) < 3).then(|| {
                    lying(game, log).map_or(Buttons::NONE, |log| self.go(game, log, SpeciesId::PLAYER))
                })
            }
            Job::Mend if self.has_heard => None,
            Job::Mend => Some(self.operate(game, point(place(self.scene, "breach").centre()), 18)),
            Job::Watch => (game.goal()?.stage == 7).then(|| self.watch(game)),
            Job::Clang => (game.goal()?.stage == 7)
                .then(|| self.go(game, PEN, SpeciesId::PLAYER) | self.press(game, Button::X, 20)),
        }
    }

    fn one<'g>(&self, game: &'g Game, name: &str) -> Creature<'g> {
        self.all(game, name).min_by_key(|one| distance(at(one), me(game))).expect(name)
    }

    fn all<'g>(&self, game: &'g Game, name: &str) -> impl Iterator<Item = Creature<'g>> + use<'g> {
        let species = self.species[name];
        game.world().creatures().filter(move |one| one.species() == species)
    }

    fn go(&mut self, game: &Game, to: Point, leading: SpeciesId) -> Buttons {
        self.chart.aim(game, tile_at(to), leading);
        if self.chart.steps(tile_at(me(game))) > 999 {
            self.chart = Chart::default();
            self.chart.aim(game, tile_at(to), SpeciesId::PLAYER);
        }
        if tile_at(to) == tile_at(me(game)) { towards(me(game), to, 1) } else { self.chart.lead(me(game)) }
    }

    /// Presses a button, unless it has pressed one too lately.
    fn press(&mut self, game: &Game, button: Button, rest: u32) -> Buttons {
        if game.world().now() < self.ready_at {
            return Buttons::NONE;
        }
        self.ready_at = game.world().now() + rest;
        button.into()
    }

    /// Turns to face a place, and then presses a button.
    fn aim(&mut self, game: &Game, to: Point, button: Button, rest: u32) -> Buttons {
        let (me, heading) = (me(game), game.world().player(0).unwrap().heading());
        if bearing(me, to).between(heading) > Angle::from_degrees(35) {
            return towards(me, to, distance(me, to) * 38 / 100);
        }
        self.press(game, button, rest)
    }

    /// Walks up to something and uses it.
    fn operate(&mut self, game: &Game, to: Point, reach: i32) -> Buttons {
        if distance(me(game), to) > reach {
            self.go(game, to, SpeciesId::PLAYER)
        } else {
            self.aim(game, to, Button::A, 10)
        }
    }

    fn apples(&self, game: &Game) -> u32 {
        game.carried(self.scene.find_item("apple").unwrap())
    }

    fn pick_apples(&mut self, game: &Game) -> Option<Buttons> {
        let tree = *self.trees.iter().min_by_key(|&&tree| distance(tree, me(game)))?;
        (self.apples(game) < 4).then(|| self.operate(game, tree, 18))
    }

    fn pick_apples_if_starving(&mut self, game: &Game) -> Option<Buttons> {
        let hunger = game.world().player(0)?.stimulus(Stimulus::Hunger);
        (hunger > Score::percent(70)).then(|| self.jobs.push(Job::Apples)).map(|()| Buttons::NONE)
    }

    /// Throws bait from some way off, one at a time.
    fn feed(&mut self, game: &Game, to: Point, range: i32) -> Buttons {
        let is_lying = game.world().baits().any(|bait| distance(point(bait), to) < 80);
        match distance(me(game), to) {
            _ if is_lying => Buttons::NONE,
            gap if gap > range => self.go(game, to, SpeciesId::PLAYER),
            _ => self.aim(game, to, Button::X, 45),
        }
    }

    /// Walks to the pen, and waits whenever a follower falls behind.
    fn lead(&mut self, game: &Game, name: &str, slack: i32) -> Option<Buttons> {
        let follower = self.one(game, name);
        let has_settled =
            self.scene.species().nth(follower.species().index())?.states().last().map(|state| state.id());
        if follower.state() == has_settled {
            return None;
        }
        Some(match distance(me(game), at(&follower)) {
            gap if gap > 2 * slack => self.go(game, at(&follower), SpeciesId::PLAYER),
            gap if gap > slack => Buttons::NONE,
            _ => self.go(game, centre(38, 36), follower.species()),
        })
    }

    /// Sneaks up on the goat while she is calm and looks away, and keeps off while she does not.
    fn stalk(&mut self, game: &Game) -> Buttons {
        let (goat, me) = (self.one(game, "goat"), me(game));
        let (gap, is_calm) = (
            distance(me, at(&goat)),
            goat.action() != Action::Flee && goat.zone() == tinyfauna_core::senses::Zone::Grey,
        );
        let looks_away = bearing(at(&goat), me).between(goat.heading()) > Angle::from_degrees(105);
        let buttons = match gap {
            ..28 if is_calm => self.aim(game, at(&goat), Button::A, 10),
            64.. => self.go(game, at(&goat), SpeciesId::PLAYER),
            _ if looks_away && is_calm => self.go(game, at(&goat), SpeciesId::PLAYER),
            ..56 => towards(at(&goat), me, gap / 3),
            _ => Buttons::NONE,
        };
        buttons.with(Button::B)
    }

    fn fetch_bell(&mut self, game: &Game) -> Option<Buttons> {
        let (bear, bell) = (self.one(game, "bear"), self.scene.find_item("bell")?);
        match lying(game, bell) {
            Some(bell) if bear.state().is_some() => Some(self.go(game, bell, SpeciesId::PLAYER)),
            Some(_) if distance(me(game), HOLLOW) > 24 => Some(self.go(game, HOLLOW, SpeciesId::PLAYER)),
            Some(_) if game.world().baits().next().is_some_and(|bait| distance(point(bait), HOLLOW) < 96) => {
                Some(Buttons::NONE)
            }
            Some(_) => Some(self.aim(game, centre(63, 7), Button::X, 45)),
            None => self.work(game, Job::Walk(HOLLOW)),
        }
    }

    /// Holds the east gap, and goes for any wolf that gets in.
    fn watch(&mut self, game: &Game) -> Buttons {
        let me = me(game);
        let wolves =
            self.all(game, "wolf").filter(|wolf| wolf.action() != Action::Flee && is_in_view(me, at(wolf)));
        let wolf = wolves
            .map(|wolf| at(&wolf))
            .filter(|&wolf| distance(wolf, PEN) < 112)
            .min_by_key(|&wolf| distance(wolf, me));
        match wolf {
            Some(wolf) if distance(wolf, me) < 72 => self.press(game, Button::X, 100),
            Some(wolf) if distance(wolf, PEN) < 80 => self.go(game, wolf, SpeciesId::PLAYER),
            _ => self.go(game, EAST_GAP, SpeciesId::PLAYER),
        }
    }

    fn blunder(&mut self, game: &Game) -> Buttons {
        let Some(goal) = game.goal() else { return Buttons::NONE };
        // It tries each task for a minute.
        let tasks: Vec<_> = game.tasks().filter(|task| task.done < task.needed).collect();
        let words = tasks.get(game.now() as usize / 1800 % tasks.len().max(1)).unwrap_or(&goal).words;
        let to = match ["geese", "goat", "bell"].iter().position(|word| words.contains(word)) {
            Some(0) => at(&self.one(game, "goose")),
            Some(1) => at(&self.one(game, "goat")),
            Some(_) => lying(game, self.scene.find_item("bell").unwrap()).unwrap_or(PEN),
            None => at(&self.one(game, "maud")),
        };
        let eager = [Button::A, Button::A, Button::A, Button::X][game.now() as usize / 20 % 4];
        self.pick_apples_if_starving(game).unwrap_or_else(|| self.go(game, to, SpeciesId::PLAYER).with(eager))
    }
}

fn me(game: &Game) -> Point {
    at(&game.world().player(0).unwrap())
}

fn at(creature: &Creature<'_>) -> Point {
    point(creature.position())
}

fn bearing(from: Point, to: Point) -> Angle {
    Vector::from_pixels(to.0 - from.0, to.1 - from.1).angle()
}

fn lying(game: &Game, kind: ItemId) -> Option<Point> {
    let places = game.world().items().filter(|item| item.kind() == kind).map(|item| point(item.position()));
    places.min_by_key(|&place| distance(place, me(game)))
}
