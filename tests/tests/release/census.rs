//! All that must last of a world, as lines of text. Fixtures hold these lines, so their form never changes.

use tinyfauna_core::map::Tile;
use tinyfauna_core::math::{Score, Vector};
use tinyfauna_core::mind::Stimulus;
use tinyfauna_core::world::{Creature, Lesson, Order, World};
use tinyfauna_firmware::Session;

fn place(at: Vector) -> String {
    format!("{},{}", at.x.to_bits(), at.y.to_bits())
}

fn animal(one: Creature<'_>) -> String {
    let stimuli = || (0..8).filter_map(Stimulus::from_index);
    let feels: Vec<_> = stimuli().map(|stimulus| one.stimulus(stimulus).to_bits()).collect();
    let heeds: Vec<_> = stimuli().map(|stimulus| one.personality(stimulus).to_bits()).collect();
    format!(
        "animal {} species {} at {} heading {} home {} goal {} feels {feels:?} heeds {heeds:?}",
        one.id().get(),
        one.species().index(),
        place(one.position()),
        one.heading().to_bits(),
        place(one.home()),
        one.goal().map_or("none".into(), place),
    )
}

/// A hex digit for each tile's terrain, and a mark under each that has food.
fn row(world: &World<Vec<u32>>, y: u16) -> [String; 2] {
    let tiles = || (0..world.size().0).map(|x| Tile::new(x, y));
    let terrain: String = tiles().map(|tile| format!("{:x}", world.terrain(tile).unwrap().index())).collect();
    let food: String = tiles().map(|tile| if world.has_food(tile) { '*' } else { '.' }).collect();
    [format!("land {y:2} {terrain}"), format!("food {y:2} {food}")]
}

pub(crate) fn of_world(world: &World<Vec<u32>>) -> Vec<String> {
    let (now, light, paths) = (world.now(), world.light().to_bits(), world.paths_found());
    let mut lines = vec![format!("tick {now} light {light} paths {paths}")];
    lines.extend(world.players().chain(world.creatures()).map(animal));
    lines.extend(world.prints().map(|print| {
        format!(
            "print {} of {} species {} at {} heading {} freshness {}",
            print.sequence(),
            print.owner().get(),
            print.species().index(),
            place(print.position()),
            print.heading().to_bits(),
            print.freshness().to_bits(),
        )
    }));
    lines.extend(world.shots().map(|shot| {
        let (species, heading) = (shot.species().index(), shot.heading().to_bits());
        format!("shot species {species} at {} heading {heading}", place(shot.position()))
    }));
    lines.extend(world.baits().map(|bait| format!("bait at {}", place(bait))));
    lines.extend((0..world.size().1).flat_map(|y| row(world, y)));
    lines
}

pub(crate) fn of_game(game: &Session<Vec<u32>>) -> Vec<String> {
    let outcome = game.outcome().map_or("none", |outcome| outcome.name());
    let mut lines = vec![format!("seed {} score {} outcome {outcome}", game.seed(), game.score())];
    lines.extend(of_world(game.world()));
    lines
}

fn order(order: Order) -> String {
    match order {
        Order::Go(to, gait) => format!("go {} {gait:?}", place(to)),
        Order::Leave(from) => format!("leave {}", place(from)),
        Order::Follow(whom) => format!("follow {whom}"),
        Order::Defend(whom) => format!("defend {whom}"),
        Order::Attack(whom) => format!("attack {whom}"),
        Order::Flee(whom) => format!("flee {whom}"),
        Order::Stay => "stay".into(),
        _ => panic!("no fixture holds {order:?}"),
    }
}

fn life(one: Creature<'_>) -> String {
    let needs: Vec<_> = one.needs().map(Score::to_bits).collect();
    let traits: Vec<_> = one.traits().map(Score::to_bits).collect();
    let trusts: Vec<_> = one.acquaintances().map(|(whom, trust)| (whom.get(), trust.to_bits())).collect();
    let places: Vec<_> = one.places().map(|(what, at)| format!("{what:?} {}", place(at))).collect();
    format!(
        "life {} age {} needs {needs:?} traits {traits:?} state {:?} parent {:?} cargo {:?} trusts {trusts:?} \
         places {places:?} order {:?} driven {}",
        one.id().get(),
        one.age(),
        one.state().map(|state| state.index()),
        one.parent().map(|parent| parent.get()),
        one.cargo().map(|cargo| cargo.index()),
        one.order().map(order),
        one.is_driven(),
    )
}

/// What [`of_world`] leaves out: each animal's own life, and the items.
pub(crate) fn of_lives(world: &World<Vec<u32>>) -> Vec<String> {
    let items = world.items().map(|item| {
        let (kind, species) = (item.kind().index(), item.species().map(|species| species.index()));
        format!("item {kind} at {} portions {} of {species:?}", place(item.position()), item.portions())
    });
    world.players().chain(world.creatures()).map(life).chain(items).collect()
}

/// A game, its animals' lives, and how far its player has got.
pub(crate) fn of_quest(game: &Session<Vec<u32>>) -> Vec<String> {
    let goal = game.goal().map_or("no goal".into(), |goal| {
        format!("stage {} goal {:?} done {} of {}", goal.stage, goal.words, goal.done, goal.needed)
    });
    [vec![goal], of_game(game), of_lives(game.world())].concat()
}

fn lessons(one: Creature<'_>) -> impl Iterator<Item = String> {
    one.lessons().map(move |(lesson, strength)| {
        let what = match lesson {
            Lesson::Expects { outcome, .. } => outcome.name().into(),
            Lesson::Trick { reaction, .. } => format!("reaction {}", reaction.index()),
        };
        let cue = lesson.cue().map(|cue| cue.index());
        format!("lesson {} {what} cue {cue:?} strength {}", one.id().get(), strength.to_bits())
    })
}

/// What [`of_quest`] gives, and all that the animals have learnt.
pub(crate) fn of_learners(game: &Session<Vec<u32>>) -> Vec<String> {
    of_quest(game).into_iter().chain(game.world().creatures().flat_map(lessons)).collect()
}
