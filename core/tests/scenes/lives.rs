//! Mistakes in needs, steps, states, items and calls, the warnings, and the limits.

use crate::scenes::{compile, outcome};

/// Three lines, after which each case goes on.
const START: &str = "map.tiles = '@.#.'\nspawn = [{ species = 'wolf' }]\n[species.wolf]\n";

#[test]
fn a_mistake_in_a_life_is_refused_with_its_line_and_a_way_to_mend_it() {
    #[rustfmt::skip]
    let cases = [
        ("reactions.a.do = [\n'wait',\n'goo water']", 6, "unknown step `goo`", "did you mean `go`?"),
        ("reactions.a.do = ['go watr']", 4, "unknown target `watr`", "did you mean `water`?"),
        ("reactions.a.do = ['go']", 4, "`go` needs a target", "go TARGET"),
        ("reactions.a.do = []", 4, "1 to 32 steps", ""),
        ("reactions.a.do = ['attack player 3']", 4, "takes no number", "attack TARGET"),
        ("reactions.a.do = ['wait water']", 4, "takes no target", "wait [SECONDS]"),
        ("reactions.a.do = ['wait -1']", 4, "not a number of seconds", "wait [SECONDS]"),
        ("reactions.a.do = ['attack water']", 4, "needs a creature", "attack TARGET"),
        ("reactions.a.do = ['take player']", 4, "needs an item", "take ITEM"),
        ("reactions.a.do = ['eat water']", 4, "a terrain with `food`", "eat [FOOD]"),
        ("reactions.a.do = ['lower hungr']", 4, "unknown stimulus or need", "did you mean `hunger`?"),
        ("reactions.a.do = ['lower hunger 2']", 4, "not a share", "lower NEED [SHARE]"),
        ("reactions.a.do = ['become cross']", 4, "unknown state `cross`", "normal"),
        ("reactions.a.do = ['call']", 4, "needs a name", "call CALL [TARGET]"),
        ("reactions.a.do = ['fly circl']", 4, "unknown pattern", "did you mean `circle`?"),
        ("reactions.a.do = ['go home']\n[terrain.home]", 4, "could mean 2 things", "`terrain home` or `its home`"),
        ("reactions.drink.scale = 1", 4, "unknown key `drink`", "needs `do`"),
        ("reactions.flee.every = 1", 4, "for a reaction with `do`", ""),
        ("reactions.a = { do = ['wait'], ligt = 1 }", 4, "unknown key `ligt`", "did you mean `light`?"),
        ("needs.hunger.rises = 9", 4, "already means something", "under `life`"),
        ("needs.thirst.rise = 9", 4, "unknown key `rise`", "did you mean `rises`?"),
        ("needs.thirst.rises = 2001", 4, "out of range", "2000"),
        ("traits.light = 1", 4, "already means something", "another name"),
        ("traits.nerve = [0.9, 0.1]", 4, "out of range", "from 0.9"),
        ("states.normal.walk = 1", 4, "usual self", "in the species"),
        ("states.a.when.health = 0.4", 4, "must be a table", "below = 0.4"),
        ("states.a.when.health = { above = 0.6, below = 0.4 }", 4, "no value is within", ""),
        ("states.a.when.helth.below = 0.4", 4, "unknown key `helth`", "did you mean `health`?"),
        ("states.a.flies = true", 4, "`flies`", ""),
        ("memory.places = 17", 4, "out of range", "to 16"),
        ("[time]\nday = 1", 5, "out of range", "from 2 to 86400"),
        ("[items.gem]\nportions = 1001", 5, "out of range", "to 1000"),
        ("[items.carcass]\nportions = 3", 5, "as its species says", "`life.carcass`"),
        ("[items.log]\nfrom = 'tre'", 5, "unknown terrain", "did you mean `tree`?"),
        ("[calls.howl]", 4, "nobody heeds", "`heeded_by`"),
        ("[calls.howl]\nheeded_by = 'wolves'", 5, "unknown species", "did you mean `wolf`?"),
    ];
    for (text, line, message, help) in cases {
        let error = compile(&format!("{START}{text}")).map(drop).expect_err(text);
        let is_placed = error.to_string().starts_with(&format!("scene.toml:{line}: "));
        let is_explained =
            error.message().contains(message) && error.help().unwrap_or_default().contains(help);
        assert!(is_placed && is_explained, "{text}\n{error}");
    }
}

fn warnings(text: &str) -> Vec<String> {
    compile(&format!("{START}{text}")).unwrap().warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn a_need_that_nothing_lowers_is_warned_of() {
    let warned = warnings("needs.thirst.rises = 9");
    assert!(
        matches!(&warned[..], [one] if one.starts_with("scene.toml:4: nothing lowers `thirst`")),
        "{warned:?}"
    );
    assert!(warnings("needs.thirst.rises = 9\nstates.wet.reactions.drink.do = ['lower thirst']").is_empty());
}

#[test]
fn a_counter_or_a_clock_that_is_read_needs_no_lowering_unless_it_kills() {
    let (raised, state) =
        ("reactions.munch.do = ['wait', 'raise growth 0.1']", "states.big.when.growth.above = 0.5");
    for (need, rest, count) in [
        ("{}", format!("{raised}\n{state}"), 0),
        ("{}", format!("{raised}\nreactions.munch.growth = {{ falling = true }}"), 0),
        ("{ rises = 60 }", state.into(), 0),
        ("{}", raised.into(), 1),
        ("{ rises = 60, kills = 9 }", state.into(), 1),
    ] {
        assert_eq!(warnings(&format!("needs.growth = {need}\n{rest}")).len(), count, "{need} {rest}");
    }
}

#[test]
fn a_game_value_that_is_rounded_or_empty_is_warned_of() {
    let warned = warnings("[game]\nmode = 'quest'\nreload = 0.0004\nlives = []\nshow = []\nspeed = 0.125");
    assert!(warned[0].starts_with("scene.toml:6: `reload` counts as 0"), "{warned:?}");
    assert!(
        warned[1].starts_with("scene.toml:7: `lives` is an empty list") && warned.len() == 2,
        "{warned:?}"
    );
}

#[test]
fn what_the_game_names_in_several_words_may_be_brought_in_by_it() {
    let scene = "reactions.a.do = ['go snow hare']\n[species.'snow hare']";
    assert_eq!(warnings(scene).len(), 1);
    assert_eq!(warnings(&format!("{scene}\n[game]\nthen = 'spawn 2 Snow Hares at the den'")), [""; 0]);
}

#[test]
fn a_reaction_that_can_never_be_possible_is_warned_of_until_it_has_what_it_lacks() {
    let call = "[calls.howl]\nheeded_by = 'wolf'";
    for (step, rest, why, mended) in [
        (
            "go water",
            "",
            "the map has no `water`",
            "[terrain.water]\nsymbol = '#'\n[terrain.wall]\nsymbol = 'W'",
        ),
        ("take gem", "[items.gem]", "no `gem` is placed", "[items.gem]\nfrom = 'wall'"),
        ("eat carcass", "", "no `carcass` is placed", "life.carcass = 1"),
        ("go friend", "", "no `memory`", "memory = {}"),
        ("go danger", "", "no `memory`", "memory = {}"),
        ("go parent", "", "no `life.breed`", "life.breed = 9"),
        ("go leader", "", "no others of its kind", "herds = ['player']"),
        ("go prey", "", "hunts nobody", "attacks = ['player']"),
        ("eat", "", "eats nothing", "bait = true"),
        ("hide", "", "no cover", "[terrain.ground]\ncover = 0.5"),
        ("go caller", "", "heeds no call", call),
        ("go howl", call, "nobody has a step that makes", &format!("reactions.b.do = ['call howl']\n{call}")),
    ] {
        let warned = warnings(&format!("reactions.a.do = ['{step}']\n{rest}"));
        let is_it =
            |one: &String| one.starts_with("scene.toml:4: `a` can never be possible") && one.contains(why);
        assert!(matches!(&warned[..], [one] if is_it(one)), "{step}: {warned:?}");
        assert_eq!(warnings(&format!("reactions.a.do = ['{step}']\n{mended}")), [""; 0], "{step}");
    }
    assert!(warnings("reactions.a = { do = ['wait'], scale = 0 }")[0].contains("its score is always 0"));
}

#[test]
fn a_reaction_with_a_later_step_that_can_only_fail_is_warned_of() {
    let warned = warnings("reactions.a.do = ['wait', 'go water']");
    assert_eq!(warned, ["scene.toml:4: `a` can never finish: the map has no `water`"]);
}

/// Some lines, each with its number in place of `N`.
fn numbered(line: &str, count: usize) -> String {
    (0..count).map(|number| line.replace('N', &number.to_string())).collect()
}

#[test]
fn each_limit_is_allowed_and_one_more_is_refused() {
    let traits = numbered("traits.tN = 0.5\n", 16);
    for (before, line, after, most, message) in [
        ("", "needs.nN = {}\n", "", 16, "limit of 16 needs"),
        ("", "traits.tN = 0.5\n", "", 16, "limit of 16 traits"),
        ("", "states.sN = {}\n", "", 16, "limit of 16 states"),
        ("", "reactions.rN.do = ['wait']\n", "", 32, "limit of 32 reactions"),
        ("reactions.a.do = [", "'wait',", "]", 32, "1 to 32 steps"),
        (
            &format!("{traits}[species.wolf.reactions.roam]\nlight = 1\n"),
            "tN = 1\n",
            "",
            15,
            "limit of 16 factors",
        ),
        ("", "[items.iN]\n", "", 30, "limit of 32 kinds of item"),
        ("", "[calls.cN]\nheeded_by = 'wolf'\n", "", 32, "limit of 32 calls"),
    ] {
        let scene = |count| compile(&format!("{START}{before}{}{after}", numbered(line, count)));
        outcome(&scene(most).unwrap());
        let error = scene(most + 1).map(drop).unwrap_err();
        assert!(error.message().contains(message) && error.line().is_some(), "{error}");
    }
}

#[test]
fn a_species_at_every_limit_at_once_uses_the_last_of_each() {
    let lists = numbered("needs.nN = {}\ntraits.tN = 1\nstates.sN = {}\n", 16)
        + &numbered("reactions.rN = { do = ['wait'], scale = 0.1 }\n", 31);
    let steps = numbered("'wait 0.1',", 28) + "'raise n15', 'become s15', 'take i29', 'call c31'";
    let last = format!("reactions.last = {{ do = [{steps}], {} every = 99 }}\n", numbered("tN = 1,", 16));
    let things =
        numbered("[items.iN]\nfrom = 'ground'\n", 30) + &numbered("[calls.cN]\nheeded_by = 'wolf'\n", 32);
    let start = START.replace("'wolf' }", "'wolf', at = [1, 0], count = 2 }");
    let compiled =
        compile(&format!("{start}memory = {{ individuals = 16, places = 16 }}\n{lists}{last}{things}"))
            .unwrap();
    let mut world =
        crate::scenes::World::new(compiled.scene(), 1, vec![0; compiled.scene().memory_words()]).unwrap();
    (0..200).for_each(|_| world.tick(&[]));
    let wolf = world.creatures().next().unwrap();
    assert_eq!(wolf.needs().last().unwrap().to_percent(), 100);
    let last =
        [wolf.state().unwrap().index(), wolf.cargo().unwrap().index(), wolf.heard().unwrap().0.index()];
    assert_eq!(last, [15, 31, 31]);
}
