//! Saving with the `serde` feature.

use serde::de::{DeserializeOwned, DeserializeSeed};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tinyfauna_core::Hasher;
use tinyfauna_core::map::{TextMap, Tile};
use tinyfauna_core::math::{Angle, Length, Random, Score, Ticks, Vector, below};
use tinyfauna_core::mind::*;
use tinyfauna_core::motion::*;
use tinyfauna_core::senses::*;

use crate::library::tile;

const MAP: TextMap<'_> = TextMap::new(&[
    "..........",
    "..........",
    "..####....",
    ".....#....",
    ".....#....",
    "...###....",
    "..........",
    "..........",
]);
const WORDS: usize = Follower::words((10, 8));

/// A game that uses every part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Game {
    random: Random,
    hasher: Hasher,
    deer: Body,
    wander: Wander,
    walker: Walker,
    trails: Trails<40>,
    guard: Body,
    route: [Node; 2],
    patrol: Patrol,
    follower: Follower<[u32; WORDS]>,
    bear: WideBody,
    bears_follower: Follower<[u32; WORDS]>,
    going: Going,
    tracker: Tracker,
    scent: Scent,
    senses: Senses,
    presence: Presence,
    memory: Memory,
    zones: Zones,
    zone: Zone,
    encounter: Encounter,
    stimuli: Stimuli,
    temperament: Temperament,
    personality: Personality,
    factors: [Factor; 6],
    choice: Choice<u8>,
    flock: Flock,
    formation: Formation,
    standoff: Standoff,
    flight: Flight,
    moves: [Move; 2],
    stroke: Stroke,
    calls: Calls<3>,
    places: Places<3>,
    friends: Acquaintances<3>,
    post: Tile,
}

impl Game {
    fn new() -> Self {
        let (mut random, steep, half) = (Random::new(5), Steepness::lit("6"), Score::HALF);
        let temperament = Temperament::new().with(Stimulus::Fear, Score::ZERO, half);
        let curves = [
            Curve::LINEAR.falling(),
            Curve::power(steep),
            Curve::logistic(half, steep),
            Curve::logit(steep).between(half, Score::ONE),
            Curve::bell(half, Score::percent(30)),
            Curve::points(&[(Score::ZERO, half), (half, Score::ONE), (Score::ONE, half)]).unwrap(),
        ];
        Self {
            hasher: Hasher::new(),
            deer: Body::new(tile(4, 4)).with_turn_rate(Angle::from_degrees(20)),
            wander: Wander::new(Ticks::seconds(1)),
            walker: Walker::new(9, 6.into()),
            trails: Trails::new(Ticks::seconds(9)),
            guard: Body::new(tile(7, 4)),
            route: [Node::new(tile(4, 4)), Node::new(tile(6, 3)).with_radius(4.into())],
            patrol: Patrol::new(Ticks::new(10)).closed(),
            follower: Follower::new([0; WORDS]).with_budget(2),
            bear: WideBody::new((128, 64).into(), 12.into()),
            bears_follower: Follower::new([0; WORDS]).with_reach(20.into()),
            going: Going::Waiting,
            tracker: Tracker::new(40.into(), Ticks::seconds(1)),
            scent: Scent::Nothing,
            senses: Senses::new(60.into()).with_hearing(40.into()),
            presence: Presence::new(Vector::ZERO),
            memory: Memory::new(Ticks::seconds(1)),
            zones: Zones::from_pixels(90, 50, 10),
            zone: Zone::Grey,
            encounter: Encounter::new(),
            stimuli: Stimuli::new(),
            personality: temperament.draw(&mut random),
            temperament,
            factors: curves.map(|curve| Factor::new(Stimulus::Fear.index(), curve, half)),
            choice: Choice::new(),
            flock: Flock::new(tile(1, 1), 20.into()),
            formation: Formation::new(8.into(), Ticks::seconds(2)),
            standoff: Standoff::default(),
            flight: Pilot::new(Pattern::BUILT_IN, Angle::ZERO, &mut random).flight(),
            moves: [Move::turn(90, Ticks::new(5)), Move::FIRE],
            stroke: Stroke::default(),
            calls: Calls::new(Ticks::new(20)),
            places: Places::new(),
            friends: Acquaintances::new(),
            post: Tile::new(1, 1),
            random,
        }
    }

    fn tick(&mut self) {
        let speed = Length::per_second(60);
        self.walk(speed);
        self.sense();
        self.decide();

        let mut pilot = Pilot::resume(Pattern::BUILT_IN, self.flight);
        self.stroke = pilot.fly(speed, Some(self.deer.heading()), &mut self.random);
        self.flight = pilot.flight();
        self.flock.add(self.formation.slot(self.post.centre(), self.random.state()), self.stroke.heading());
        self.hasher.write(self.flock.steer(Angle::ZERO).to_bits().into());
        self.hasher.write(Flight::new(Angle::ZERO).advance(&self.moves, speed, None).is_some().into());
        self.hasher
            .write(self.standoff.flies_pattern(self.deer.position(), self.bear.position(), true).into());
    }

    fn walk(&mut self, speed: Length) {
        let direction = self.wander.direction(&MAP, &self.deer, &mut self.random);
        self.deer.follow(&MAP, Course::new(direction, speed));
        if let Going::On(course) = self.going {
            self.guard.follow(&MAP, course);
        }
        self.going = self.patrol.steer(&MAP, &self.route, &self.guard, speed, &mut self.follower);
        if let Going::On(course) =
            self.bears_follower.steer_wide(&MAP, &self.bear, self.deer.position(), speed)
        {
            self.bear.follow(&MAP, course);
        }
        self.hasher.write(self.follower.corners(&self.guard).count() as u32);
    }

    fn sense(&mut self) {
        let (here, there) = (self.guard.position(), self.deer.position());
        self.trails.tick();
        self.hasher.write(self.trails.prints().map(|print| u32::from(print.freshness().to_bits())).sum());
        self.walker.step(&mut self.trails, there, self.deer.heading(), true);
        self.scent = self.tracker.update(&self.trails, here);
        let sensed = self.senses.perceive(&MAP, &self.guard, self.presence).map(|_| there);
        self.presence = Presence::new(there).with_loudness(Score::HALF);
        if let Some(place) = self.memory.update(sensed) {
            self.calls.make(Call::new(1, 2, here, 80.into()).with_place(place));
        }
        self.calls.tick();
        self.places.pass(Ticks::new(1));
        self.friends.fade(Score::percent(1));
        for call in self.calls.heard(self.bear.position()) {
            self.places.remember(Landmark::Food, call.place().unwrap_or_default(), Ticks::seconds(5));
            self.friends.raise(call.caller(), Score::percent(2));
        }
        self.zone = self.zones.classify(self.zone, here, there);
    }

    fn decide(&mut self) {
        self.stimuli[Stimulus::Fear] = Score::random(&mut self.random);
        self.stimuli.feed(Score::percent(1));
        self.personality = self.temperament.inherit(self.personality, Score::percent(5), &mut self.random);
        let score = Reaction::new(&self.factors).score(self.stimuli.inputs(), &self.personality.weights());
        self.choice.offer(below(&mut self.random, 9) as u8, score, Score::ZERO);
        self.encounter.update(self.zone, || score, &mut self.random);
        self.hasher.write(score.to_bits().into());
    }
}

fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_slice(value, &mut [0; 8192]).unwrap().to_vec()
}

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let from_bytes: T = postcard::from_bytes(&to_bytes(value)).unwrap();
    serde_json::from_str(&serde_json::to_string(&from_bytes).unwrap()).unwrap()
}

#[test]
fn a_game_that_is_saved_and_loaded_in_every_tick_goes_on_exactly() {
    let (mut game, mut twin) = (Game::new(), Game::new());
    let (mut searches, mut trails) = (0, 0);
    for _ in 0..1000 {
        game.tick();
        twin.tick();
        twin = reloaded(&twin);
        assert_eq!(twin, game);
        searches += u32::from(game.going == Going::Waiting);
        trails += u32::from(matches!(game.scent, Scent::Following(_)));
    }
    assert!(searches > 10 && trails > 10 && game.encounter.roll().is_some(), "{searches} {trails}");
}

#[test]
fn damaged_bytes_are_refused_or_do_no_harm() {
    let (mut game, random, mut counts) = (Game::new(), &mut Random::new(1), [0; 2]);
    for _ in 0..4000 {
        game.tick();
        let mut bytes = to_bytes(&game);
        for _ in 0..=below(random, 3) {
            let place = usize::from(below(random, bytes.len() as u16));
            bytes[place] ^= 1 << below(random, 8);
        }
        let loaded = postcard::from_bytes::<Game>(&bytes);
        counts[usize::from(loaded.is_ok())] += 1;
        loaded.into_iter().for_each(|mut damaged| (0..30).for_each(|_| damaged.tick()));
    }
    assert!(counts.iter().all(|&count| count > 400), "{counts:?}");
}

/// The JSON pointer of every number.
fn numbers(value: &Value, path: &str) -> Vec<String> {
    match value {
        Value::Number(_) => vec![path.into()],
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(index, item)| numbers(item, &format!("{path}/{index}"))).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, item)| numbers(item, &format!("{path}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn no_extreme_of_any_saved_number_makes_a_part_panic() {
    let (mut game, mut loaded) = (Game::new(), 0);
    let extremes: [Value; 10] = [
        0.into(),
        255.into(),
        32767.into(),
        (-32768).into(),
        32768.into(),
        65535.into(),
        i32::MAX.into(),
        i32::MIN.into(),
        u32::MAX.into(),
        u64::MAX.into(),
    ];
    for ticks in [3, 200] {
        (0..ticks).for_each(|_| game.tick());
        let mut saved = serde_json::to_value(&game).unwrap();
        for path in numbers(&saved, "") {
            for extreme in &extremes {
                let sound = std::mem::replace(saved.pointer_mut(&path).unwrap(), extreme.clone());
                if let Ok(mut damaged) = Game::deserialize(&saved) {
                    let ran = std::panic::catch_unwind(move || (0..20).for_each(|_| damaged.tick()));
                    assert!(ran.is_ok(), "{path} = {extreme}");
                    loaded += 1;
                }
                *saved.pointer_mut(&path).unwrap() = sound;
            }
        }
    }
    assert!(loaded > 5000, "{loaded}");
}

#[test]
fn a_follower_loads_into_borrowed_words_of_the_same_length() {
    let mut game = Game::new();
    (0..20).for_each(|_| game.tick());
    let bytes = to_bytes(&game.follower);
    let load = |len: usize| {
        let mut words = vec![7; len];
        let follower =
            Follower::new(&mut words[..]).deserialize(&mut postcard::Deserializer::from_bytes(&bytes));
        follower.map(|follower| to_bytes(&follower)).ok()
    };
    assert_eq!([WORDS - 1, WORDS, WORDS + 1].map(load), [None, Some(bytes.clone()), None]);
}

#[test]
fn a_refusal_says_what_was_expected() {
    let trails = serde_json::to_string(&Trails::<4>::new(Ticks::ZERO)).unwrap();
    let refusal = |text: &str| serde_json::from_str::<Trails<4>>(text).unwrap_err().to_string();
    assert!(refusal(&trails.replace("\"len\":0", "\"len\":5")).contains("trails whose links"));
    assert!(serde_json::from_str::<Trails<5>>(&trails).unwrap_err().to_string().contains("a list of 5"));
    assert!(serde_json::from_str::<Score>("32769").unwrap_err().to_string().contains("at most 32768"));
}
