//! Creatures that go from one world to another.

use tinyfauna_core::math::Ticks;
use tinyfauna_core::world::{Ending, FormatError, Order, Party, PartyError, Refused, StateId};

use crate::world::sim::*;

const DOG: &str = "[species.dog]\nobeys = true\nrevivable = true\ntagged = true\ndamage = 0.2\nmemory = { individuals = 4, places = 0 }\n\
                   traits = { loyalty = [0, 1], nose = [0, 1] }\nneeds = { thirst = { rises = 60 }, play = { rises = 9 } }\n\
                   states = { wet = {}, proud = {} }\nlife.hunger = 100\n";
/// The same animal, with everything in another order.
const REORDERED: &str = "[species.bat]\n[species.DOG]\nobeys = true\nrevivable = true\ntagged = true\ndamage = 0.2\nmemory = { individuals = 4, places = 0 }\n\
                         traits = { speed = 0, Nose = 0, loyalty = 0 }\nneeds = { play = {}, thirst = {} }\n\
                         states = { proud = {}, wet = {} }\n[items.key]\n[items.bone]\n";

struct Level {
    compiled: Compiled,
    sim: Sim,
}

impl Level {
    fn new(map: &str, rest: &str) -> Self {
        let compiled = compile(map, rest);
        Self { sim: Sim { spare: Some(Sim::of(&compiled, 9).world), ..Sim::of(&compiled, 1) }, compiled }
    }

    /// A hero and two dogs, of which the first has something of everything.
    fn yard() -> Self {
        let mut level = Self::new("@.d.d.c...", &format!("items.bone = {{}}\n{DOG}[species.cat]"));
        let (bone, sim) = (level.compiled.scene().find_item("bone").unwrap(), &mut level.sim);
        let [rex, pal] = [0, 1].map(|place| sim.nth(place).id());
        sim.world.order(rex, Order::Defend(PLAYER)).unwrap();
        sim.world.order(pal, Order::Follow(rex)).unwrap();
        sim.world.set_state(rex, Some(StateId::new(1))).unwrap();
        sim.run(200);
        sim.world.damage(rex, Score::percent(25), None).unwrap();
        sim.world.set_trust(rex, PLAYER, Score::percent(90)).unwrap();
        sim.world.set_trust(rex, pal, Score::percent(70)).unwrap();

        sim.world.set_tag(rex, Some(77)).unwrap();
        sim.world.give_item(rex, bone).unwrap();
        level
    }

    fn ids(&self) -> [CreatureId; 3] {
        [self.sim.nth(0).id(), self.sim.nth(1).id(), PLAYER]
    }

    fn leave(&mut self, party: &[CreatureId]) -> Vec<u8> {
        let mut bytes = vec![0; self.sim.world.leave_len(self.compiled.scene(), party).unwrap()];
        assert_eq!(self.sim.world.leave(self.compiled.scene(), party, &mut bytes), Ok(bytes.len()));
        bytes
    }

    fn enter(&mut self, bytes: &[u8]) -> Result<(Party, Vec<String>), PartyError> {
        let (mut lost, hash, at) = (Vec::new(), self.sim.world.hash(), Tile::new(1, 0).centre());
        let party =
            self.sim.world.enter(self.compiled.scene(), bytes, at, |change| lost.push(change.to_string()));
        assert!(party.is_ok() || self.sim.world.hash() == hash && lost.is_empty());
        Ok((party?, lost))
    }

    /// All that one should keep, by name. `pal` is another of its party.
    fn describe(&self, id: CreatureId, pal: CreatureId) -> String {
        let (scene, one) = (self.compiled.scene(), self.sim.world.creature(id).unwrap());
        let species = scene.species().nth(one.species().index()).unwrap();
        let named = species.traits().zip(one.traits()).chain(species.needs().zip(one.needs()));
        let mut named: Vec<_> =
            named.filter(|&(name, _)| name != "speed").map(|(name, value)| (name, value.to_bits())).collect();
        named.sort_unstable();
        let feelings = Stimulus::STANDARD
            .map(|stimulus| [one.stimulus(stimulus), one.personality(stimulus)].map(Score::to_bits));
        let state = one.state().map(|state| species.states().nth(state.index()).unwrap().name());
        let cargo = one.cargo().map(|kind| scene.items().nth(kind.index()).unwrap().name());
        let trust =
            [PLAYER, pal].map(|other| one.acquaintances().find(|&(id, _)| id == other).unwrap().1.to_bits());
        format!("{named:?}\n{feelings:?}\n{state:?} {cargo:?} {trust:?} {} {:?}\n", one.age(), one.tag())
    }
}

#[test]
fn a_party_keeps_all_that_it_is_through_three_levels() {
    let mut level = Level::yard();
    let mut party = level.ids().to_vec();
    level.sim.world.damage(PLAYER, Score::HALF, None).unwrap();
    let before = level.describe(party[0], party[1]);
    for (map, rest) in [
        ("....b.@", REORDERED.into()),
        ("..", format!("limits.population.player = 1\nitems.bone = {{}}\n{DOG}")),
    ] {
        let bytes = level.leave(&party);
        assert!(bytes.len() < 300, "{}", bytes.len());
        assert!(party[..2].iter().all(|&id| level.sim.world.creature(id).is_none()));
        assert_eq!(level.sim.world.items().count(), 0);

        level = Level::new(map, &rest);
        let (ids, lost) = level.enter(&bytes).unwrap();
        party = ids.to_vec();
        assert!(lost.iter().all(|lost| lost.contains("speed")), "{lost:?}");
        assert_eq!(level.describe(party[0], party[1]), before);
        let orders = [0, 1].map(|place| level.sim.world.creature(party[place]).unwrap().order());
        assert_eq!(orders, [Some(Order::Defend(PLAYER)), Some(Order::Follow(party[0]))]);
        assert_eq!((party[2], level.sim.player().health()), (PLAYER, Score::HALF));
        assert_eq!(level.sim.player().position(), Tile::new(1, 0).centre());
    }
    level.sim.run(60);
}

#[test]
fn leaving_ends_an_order_in_the_old_world_with_an_event() {
    let mut level = Level::yard();
    let rex = level.sim.first().id();
    level.leave(&[rex]);
    level.sim.run(1);
    let is_its_end = |event: &&Event| matches!(event, Event::OrderEnded { creature, ending: Ending::Cancelled, .. } if *creature == rex);
    assert_eq!((level.sim.events.iter().filter(is_its_end).count(), level.sim.count("died")), (1, 0));
}

#[test]
fn what_the_new_world_has_no_place_for_is_reported() {
    let mut yard = Level::yard();
    let bytes = yard.leave(&yard.ids()[..1]);
    let (party, lost) =
        Level::new("...", "[species.dog]\ntraits.nose = 0\nneeds.play = {}").enter(&bytes).unwrap();
    let expected = [
        "the need thirst",
        "the trait loyalty",
        "the state proud",
        "the bone that it carried",
        "some memories",
        "its order",
        "its tag",
    ];
    assert_eq!(lost, expected.map(|what| format!("creature {} lost {what}", party[0])));
}

#[test]
fn one_that_is_downed_or_stunned_can_be_brought_along() {
    let mut yard = Level::yard();
    let [rex, pal, _] = yard.ids();
    yard.sim.world.damage(rex, Score::ONE, None).unwrap();
    yard.sim.world.stun(pal, Ticks::seconds(9)).unwrap();
    yard.sim.run(1);
    let bytes = yard.leave(&[pal, rex]);
    let refusal = Level::new("...", "[species.dog]").enter(&bytes).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "member 1 of the party is downed, and its species is not `revivable` here"
    );

    let mut next = Level::new("..@", DOG);
    let (party, _) = next.enter(&bytes).unwrap();
    next.sim.run(30);
    assert_eq!([0, 1].map(|place| next.sim.world.creature(party[place]).unwrap().is_downed()), [false, true]);
    assert_eq!(next.sim.world.revive(party[1], Score::ONE), Ok(()));
}

#[test]
fn a_party_comes_in_whole_or_not_at_all() {
    let mut yard = Level::yard();
    let bytes = yard.leave(&yard.ids());
    for (map, rest, member, refusal) in [
        ("...", "[species.cat]", 0, Refused::Unknown),
        ("...", "limits.population.dog = 1\n[species.dog]", 1, Refused::Full),
        (".#.", "[species.dog]", 0, Refused::Blocked),
        ("...", "[species.dog]", 2, Refused::Full),
    ] {
        let error = Level::new(map, rest).enter(&bytes).unwrap_err();
        assert!(
            matches!(error, PartyError::Member { place, why, .. } if (place, why) == (member, refusal)),
            "{error}"
        );
    }
    let mut next = Level::new("..@", DOG);
    for place in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[place] ^= 4;
        assert!(matches!(next.enter(&damaged), Err(PartyError::Bytes(_))));
        assert!(matches!(next.enter(&bytes[..place]), Err(PartyError::Bytes(_))));
    }
    assert_eq!(next.enter(&save(&yard.sim.world)), Err(FormatError::NotOurs.into()));
}

#[test]
fn a_party_leaves_whole_or_not_at_all() {
    let Level { compiled, mut sim } = Level::yard();
    let (rex, hash, mut out) = (sim.first().id(), sim.world.hash(), [0; 200]);
    let other = compile(".", "");
    for (scene, party, room, message) in [
        (compiled.scene(), &[rex, CreatureId::new(999)][..], 200, "member 1 of the party: there is no such"),
        (compiled.scene(), &[rex, rex], 200, "member 1 of the party: there is no such"),
        (compiled.scene(), &[rex; 17], 200, "at most 16 members"),
        (compiled.scene(), &[rex], 20, "too small"),
        (other.scene(), &[rex], 200, "not this world's"),
    ] {
        let error = sim.world.leave(scene, party, &mut out[..room]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!((sim.world.hash(), out), (hash, [0; 200]));
}

#[test]
fn the_first_version_of_a_party_opens_whole() {
    let mut level = Level::new("..@", REORDERED);
    let (party, lost) = level.enter(include_bytes!("../fixtures/v1.party")).unwrap();
    assert_eq!((party.len(), lost.len()), (3, 0));
    assert_eq!(level.describe(party[0], party[1]), include_str!("../fixtures/v1.party.txt"));
}
