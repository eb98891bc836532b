//! A game's own steps and factors.

use tinyfauna_core::math::{Angle, Ticks};
use tinyfauna_core::world::skill::*;
use tinyfauna_core::world::{
    CallId, Engine, FactorId, Failure, ItemId, Problem, Reason, Refused, StateId, TerrainId,
};

use crate::world::sim::*;

const LAWN: &str = "steps.burrow.stand_in = 'wait 2'\nsteps.knock.stand_in = 'wait 1'\nfactors.damp.stand_in = 0.9\n\
                    [species.mole]\nroam = 'still'\nTIRELESS\n";
const DIG: &str = "reactions.dig = { do = ['go water', 'burrow 1.5'], damp = 1, every = 60 }";

#[derive(Default)]
struct Garden {
    molehills: Vec<Tile>,
    damp: u8,
}

/// Counts its ticks, and digs after as many as its number says.
struct Burrow<const VERSION: u8>;

impl<const VERSION: u8> Skill for Burrow<VERSION> {
    type State = Words;
    const VERSION: u8 = VERSION;

    fn start(context: &mut Context<'_>) -> Words {
        [0, 0, 0, u32::from(context.hundredths().unwrap_or(0)) * 30 / 100]
    }

    fn run([ticks, .., needed]: &mut Words, _: &mut Context<'_>) -> Answer {
        *ticks += 1;
        if ticks < needed { Answer::STAND } else { Answer::STAND.acting() }
    }

    fn act(_: &mut Words, effects: &mut Effects<'_>) -> Status {
        let tile = effects.target().and_then(|target| Tile::at(target.position())).unwrap();
        effects.game::<Garden>().into_iter().for_each(|garden| garden.molehills.push(tile));
        effects.set_terrain(tile, TerrainId::new(0)).map_err(|_| Failure::Refused).into()
    }
}

/// Waits for the game.
struct Knock;

impl Skill for Knock {
    type State = ();

    fn start(_: &mut Context<'_>) {}

    fn run((): &mut (), _: &mut Context<'_>) -> Answer {
        Answer::WAIT
    }
}

fn damp(question: &mut Question<'_>) -> Score {
    Score::percent(question.game::<Garden>().map_or(0, |garden| garden.damp))
}

const KNOCK: GameStep = GameStep::new::<Knock>("knock");
const DAMP: &[GameFactor] = &[GameFactor::new("Damp", damp)];
static GAME: Game = Game::new(&[KNOCK, GameStep::new::<Burrow<0>>("burrow")], DAMP);

fn lawn(rest: &str) -> Compiled {
    compile("m..~", &format!("{LAWN}{rest}"))
}

fn start(compiled: &Compiled, game: &'static Game) -> World<Vec<u32>> {
    World::with(compiled.scene(), Engine::WHOLE.with_game(game), 1, vec![0; compiled.scene().memory_words()])
        .unwrap()
}

fn mole(world: &World<Vec<u32>>) -> Creature<'_> {
    world.creatures().next().unwrap()
}

/// Ticks until the mole is on a step, and says how many that took.
fn until_on(step: Option<&str>, world: &mut World<Vec<u32>>, garden: &mut Garden) -> Option<u32> {
    (1..=300).find(|_| {
        world.tick_game(garden, &[], |_| {});
        mole(world).step().map(|(_, name)| name) == step
    })
}

fn wet() -> Garden {
    Garden { damp: 80, ..Garden::default() }
}

#[test]
fn the_games_factor_chooses_and_its_step_changes_the_world_and_the_game() {
    let (mut world, mut garden) = (start(&lawn(DIG), &GAME), Garden::default());
    assert_eq!(until_on(Some("go"), &mut world, &mut garden), None);
    garden.damp = 80;
    until_on(Some("burrow"), &mut world, &mut garden).unwrap();
    assert_eq!(until_on(None, &mut world, &mut garden), Some(45));
    assert_eq!(
        (garden.molehills, world.terrain(Tile::new(3, 0))),
        (vec![Tile::new(3, 0)], Some(TerrainId::new(0)))
    );
}

#[test]
fn with_no_game_the_stand_ins_run_under_the_games_names() {
    let (compiled, garden) = (lawn(DIG), &mut Garden::default());
    let world = &mut Sim::of(&compiled, 1).world;
    until_on(Some("burrow"), world, garden).unwrap();
    assert_eq!(until_on(None, world, garden), Some(60));
    assert!(garden.molehills.is_empty());
}

#[test]
fn an_explanation_gives_the_answer_that_was_used() {
    let compiled = lawn(DIG);
    for (mut world, expected) in [(start(&compiled, &GAME), 80), (Sim::of(&compiled, 1).world, 90)] {
        until_on(Some("go"), &mut world, &mut wet()).unwrap();
        let mut inputs = Vec::new();
        world.explain(mole(&world).id(), |reason| {
            if let Reason::Factor { factor: factor @ FactorId::Game(_), input, .. } = reason {
                inputs.push((
                    compiled.scene().species().nth(1).unwrap().factor_name(factor),
                    input.to_percent(),
                ));
            }
        });
        assert_eq!(inputs, [(Some("damp"), expected)]);
    }
}

#[test]
fn a_steps_state_is_hashed_saved_and_rolled_back() {
    let compiled = lawn(DIG);
    let mut world = start(&compiled, &GAME);
    until_on(Some("burrow"), &mut world, &mut wet()).unwrap();
    (0..20).for_each(|_| world.tick_game(&mut wet(), &[], |_| {}));

    let (mut restored, mut copied) = (start(&compiled, &GAME), start(&compiled, &GAME));
    restored.restore(&save(&world)).unwrap();
    copied.copy_from(&world).unwrap();
    assert_eq!([restored.hash(), copied.hash()], [world.hash(); 2]);
    assert_eq!(
        [&mut world, &mut restored, &mut copied].map(|world| until_on(None, world, &mut wet())),
        [Some(25); 3]
    );

    // Only the step's own words tell these two apart.
    let hashes = ["burrow 5", "burrow 6"].map(|step| {
        let mut world = start(&lawn(&DIG.replace("burrow 1.5", step)), &GAME);
        until_on(Some("go"), &mut world, &mut wet()).unwrap();
        let before = world.hash();
        until_on(Some("burrow"), &mut world, &mut wet()).unwrap();
        world.tick_game(&mut wet(), &[], |_| {});
        (before, world.hash())
    });
    assert!(hashes[0].0 == hashes[1].0 && hashes[0].1 != hashes[1].1);
}

#[test]
fn a_step_that_another_skill_saved_starts_again() {
    static PATCHED: Game = Game::new(&[KNOCK, GameStep::new::<Burrow<1>>("burrow")], DAMP);
    let compiled = lawn(DIG);
    let (real, patched, stand_in) =
        (start(&compiled, &GAME), start(&compiled, &PATCHED), Sim::of(&compiled, 1).world);
    for (from, to, ticks) in [(&stand_in, &real, 45), (&real, &patched, 45), (&real, &stand_in, 60)] {
        let (mut from, mut to) = (from.clone(), to.clone());
        until_on(Some("burrow"), &mut from, &mut wet()).unwrap();
        (0..20).for_each(|_| from.tick_game(&mut wet(), &[], |_| {}));
        to.restore(&save(&from)).unwrap();
        assert_eq!(until_on(None, &mut to, &mut wet()), Some(ticks));
    }
}

#[test]
fn a_step_waits_for_the_game_which_can_finish_or_fail_it() {
    for ending in [Ok(()), Err(Failure::Refused)] {
        let mut world = start(&lawn("reactions.visit = { do = ['knock'], every = 60 }"), &GAME);
        let id = mole(&world).id();
        assert_eq!(world.end_step(id, ending), Err(Refused::Unable));
        until_on(Some("knock"), &mut world, &mut wet()).unwrap();
        assert_eq!(until_on(None, &mut world, &mut wet()), None);

        world.end_step(id, ending).unwrap();
        let mut endings = Vec::new();
        world.tick_with(&[], |event| match event {
            Event::Finished { .. } => endings.push(Ok(())),
            Event::Failed { why, .. } => endings.push(Err(why)),
            _ => {}
        });
        assert_eq!(endings, [ending]);
    }
}

#[test]
fn a_game_that_lacks_a_step_or_a_factor_is_refused_by_its_name() {
    static NO_STEP: Game = Game::new(&[KNOCK], DAMP);
    static NO_FACTOR: Game = Game::new(&[KNOCK, GameStep::new::<Burrow<0>>("burrow")], &[]);
    let compiled = lawn(DIG);
    for (game, name) in [(&NO_STEP, "burrow"), (&NO_FACTOR, "damp")] {
        let error =
            World::with(compiled.scene(), Engine::WHOLE.with_game(game), 1, vec![0; 9999]).unwrap_err();
        assert_eq!(error.problem(), Problem::Lacks(name));
        assert_eq!(error.to_string(), format!("the scene uses `{name}`, which this program lacks"));
    }
}

/// Asks for everything, with values that make no sense.
struct Wild;

impl Skill for Wild {
    type State = u32;

    fn start(_: &mut Context<'_>) -> u32 {
        0
    }

    fn run(turn: &mut u32, context: &mut Context<'_>) -> Answer {
        *turn += 1;
        let far = Length::from_bits([i32::MAX, i32::MIN, 9_000_000, -1][*turn as usize / 16 % 4]);
        context.head_for(Vector::new(far, far));
        let answer = match *turn % 4 {
            0 => Answer::steer(Angle::from_degrees(*turn as i32), far),
            1 => context.travel(far, far),
            2 => context.go_to_target(far),
            _ => context.until(context.after(Ticks::new(u16::MAX)), context.face(Vector::new(far, far))),
        };
        answer.acting()
    }

    fn act(turn: &mut u32, effects: &mut Effects<'_>) -> Status {
        let far = Length::from_bits([i32::MAX, i32::MIN][*turn as usize % 2]);
        let nowhere = Vector::new(far, far);
        assert!(effects.eat(nowhere).is_err() && effects.take(ItemId::new(200), nowhere).is_err());
        assert!(effects.hurt(CreatureId::new(9999), Score::ONE).is_err());
        assert!(effects.set_terrain(Tile::new(999, 0), TerrainId::new(0)).is_err());
        effects.strike();
        effects.fire(Angle::HALF);
        assert!(effects.call(CallId::new(200)).is_err());
        effects.raise(FactorId::Need(200), Score::ONE);
        assert!(effects.set_state(Some(StateId::new(200))).is_err());
        effects.make_noise(nowhere, far);
        Status::Running
    }
}

#[test]
fn a_step_cannot_put_its_creature_in_a_wall_or_make_the_world_panic() {
    static WILD: Game = Game::new(&[GameStep::new::<Wild>("burrow"), KNOCK], DAMP);
    let rest = "reactions.dig = { do = ['burrow home'], urgent = true }\nstates.calm.walk = 5";
    let compiled = compile("..#...\n.m#...\n..#...", &format!("{LAWN}{rest}"));
    let (mut world, mut spare) = (start(&compiled, &WILD), start(&compiled, &WILD));
    for _ in 0..400 {
        world.tick(&[]);
        assert!(Tile::at(mole(&world).position()).is_some_and(|tile| tile.x < 2 && tile.y < 3));
        spare.restore(&save(&world)).unwrap();
    }
    assert_eq!(mole(&world).step(), Some((0, "burrow")));
}

/// Strikes once, and is done.
struct Jab;

impl Skill for Jab {
    type State = ();

    fn start(_: &mut Context<'_>) {}

    fn run((): &mut (), _: &mut Context<'_>) -> Answer {
        Answer::STAND.acting()
    }

    fn act((): &mut (), effects: &mut Effects<'_>) -> Status {
        effects.strike();
        Status::Done
    }
}

#[test]
fn a_step_that_ends_with_a_blow_lands_it_on_its_own_target() {
    static BOXING: Game = Game::new(&[GameStep::new::<Jab>("burrow"), KNOCK], DAMP);
    for (weapon, steps, blow) in
        [("damage = 0.1", "'go player'", "bit"), ("shots.speed = 200", "'face player'", "hit")]
    {
        let rest = format!(
            "senses.view = 360\n{weapon}\nreactions.box = {{ do = [{steps}, 'burrow', 'go home'], every = 60 }}"
        );
        let compiled = compile("m.@", &format!("{LAWN}zones.red = 20\n{rest}"));
        let mut sim = Sim { world: start(&compiled, &BOXING), ..Sim::of(&compiled, 1) };
        sim.run(200);
        assert_eq!((sim.count(blow), sim.player().health() < Score::ONE), (1, true), "{weapon}");
    }
}
