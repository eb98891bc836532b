//! The mistakes that are found in a game that would start.

use tinyfauna_firmware::{BuiltIn, Problem, check, review};

use crate::quests::{animals, text};
use crate::rig::{ERRAND, case, compile};
use crate::rules::rule;

const GEMS: &str = "[items.gem]\n[[spawn]]\nitem = 'gem'\nmarker = 'g'\n";
const ARMED: &str = "[player]\ndamage = 1\n";

fn shown(problem: &Problem) -> String {
    format!("{}: {problem}", problem.line().unwrap())
}

fn warnings(text: &str) -> Vec<String> {
    review(compile(text).scene()).expect(text).iter().map(shown).collect()
}

/// The error in a scene that a board still starts.
fn refusal(text: &str) -> String {
    assert_eq!(check(compile(text).scene()), Ok(()));
    shown(&review(compile(text).scene()).expect_err(text))
}

#[track_caller]
fn assert_warns(text: &str, expected: &str) {
    let found = warnings(text);
    assert!(matches!(&found[..], [one] if one.contains(expected)), "{text}\n{found:?}");
}

#[test]
fn no_built_in_scene_and_no_game_that_can_be_won_is_warned_of() {
    for scene in BuiltIn::ALL {
        assert_eq!(review(scene.scene().unwrap()), Ok(Vec::new()), "{}", scene.name());
    }
    for name in
        ["bonus_steals", "door_shuts_again", "spawn_cut_short", "early_kill", "long_unseen", "gems_rot"]
    {
        assert_eq!(warnings(&case(name)), [""; 0], "{name}");
    }
}

#[test]
fn a_goal_that_cannot_be_met_is_named_with_its_line_and_the_reason() {
    assert_eq!(warnings(&case("too_few_gems")), ["11: `gather 3 gems` cannot be met: there are only 2"]);
    assert_warns(&case("unarmed"), "10: `hunt fox` cannot be met: the player has nothing to attack with");
    assert_warns(&case("blocked_spawn"), "15: `spawn a bat at the rock` cannot be done: `rock` is solid");
    let found = warnings(&case("three_places"));
    assert_eq!(
        found[0],
        "7: `reach the oven` cannot be met: the player cannot be there and at `forge` at once"
    );
}

#[test]
fn a_quest_is_warned_of_until_it_is_mended() {
    let rats = |keys: &str| animals("rat", 'r', keys);
    let (two, dog) =
        ("stage = [{ goals = 'survive 9' }, { goals = 'survive 9' }]", "[[spawn]]\nspecies = 'dog'");
    let pet = format!("{}[species.dog]\ndamage = 1\nbait = true\n{dog}", rats(""));
    let twice = |goal| format!("stage = [{{ goals = '{goal}' }}, {{ goals = '{goal}' }}]");
    let door = "stage = [{ goals = 'survive 1', then = 'change fence to grass' }, { goals = 'reach rock' }]";
    for (tiles, game, rest, why, (from, to)) in [
        ("@", "goals = 'survive 9'\ntime = 8", "", "runs out first", ("= 8", "= 9")),
        ("@", &format!("time = 17\n{two}"), "", "runs out first", ("17", "18")),
        ("@g.", &twice("gather a gem"), GEMS, "other goals take 1 of the 1", ("g.", "gg")),
        ("@*.", &twice("gather a bush"), "", "other goals take 1 of the 1", ("*.", "**")),
        ("@#g", "goals = 'gather a gem'", GEMS, "cannot get to enough", ("#", ".")),
        (
            "@#*",
            "goals = 'gather a bush'",
            "",
            "cannot get to enough",
            ("[map]", "bonus = 'gather walls'\n[map]"),
        ),
        ("@*", "goals = 'gather bush leaving bush'", "", "leave the terrain as it is", ("g bush", "g grass")),
        ("@", "goals = 'gather a gem'", "[items.gem]", "there are none", ("a gem'", "bait'")),
        ("@+#o", door, "", "no way to `rock`", ("+#", "++")),
        ("@o", "places.top = [1, 0]\ngoals = 'reach top'", "", "`top` is solid", ("[1, 0]", "[0, 0, 2, 1]")),
        ("*..@o", "goals = ['reach rock', 'reach bush']", "", "at `rock` at once", ("*..@", "..@*")),
        ("@#r", "goals = 'reach a rat'", &rats("flies = false"), "no way between", ("false", "true")),
        ("@r#,", "goals = 'herd a rat into grass'", &rats(""), "no way to `grass`", ("#", ".")),
        (
            "@r,~",
            "goals = ['herd rat in grass', 'herd rat in water']",
            &rats(""),
            "want 2 at once",
            ("@r", "@rr"),
        ),
        (
            "@r",
            "goals = ['hunt a rat', 'protect a rat']\na = 'bite'",
            &(rats("") + ARMED),
            "take 1",
            ("@r", "@rr"),
        ),
        (
            "@r",
            "goals = 'hunt a rat'\na = 'sneak'",
            &(rats("") + ARMED),
            "no button attacks",
            ("sneak", "bite"),
        ),
        ("@#r", "goals = 'hunt a rat'\na = 'bite'", &(rats("") + ARMED), "walled off", ("#", ".")),
        (
            "@r",
            "goals = 'hunt rat'\na = 'bite'",
            &(rats("toughness = 1") + ARMED),
            "nothing hurts",
            ("ss = 1", "ss = 0.9"),
        ),
        (
            "@r",
            "goals = 'hunt a rat'",
            &pet,
            "nothing to attack",
            ("bait = true", "bait = true\nmemory = {}"),
        ),
        (
            "@r",
            "goals = 'tame a rat'",
            &rats("bait = true"),
            "does not remember",
            ("true", "true\nmemory = {}"),
        ),
        (
            "@r",
            "goals = 'tame a rat'",
            &rats("memory = {}"),
            "does not eat bait",
            ("{}", "{}\neats = ['bait']"),
        ),
        (
            "@r",
            "goals = 'tame rat'\nx = 'stone'",
            &rats("bait = true\nmemory = {}"),
            "no button",
            ("x =", "a ="),
        ),
        (
            "@r",
            "goals = 'survive 1'\nthen = 'spawn rat at ground'",
            &(rats("") + "[limits]\npopulation.rat = 1"),
            "too little room",
            ("rat = 1", "rat = 2"),
        ),
        (
            "@g",
            "goals = 'survive 1'\nthen = 'spawn gem at ground'",
            &format!("{GEMS}[limits]\nitems = 1"),
            "too little room",
            ("items = 1", "items = 2"),
        ),
        ("@g", "goals = 'survive 1'\nbonus = 'gather 3 gems'", GEMS, "a bonus has no limit", ("3 ", "")),
        ("@g", "goals = 'survive 1'\nbonus = 'gather gems: Gems'", GEMS, "never shown", (": Gems", "")),
        (
            "@r",
            "goals = ['survive 1', 'unseen by 2 rats']",
            &rats(""),
            "is seconds",
            ("2 rats", "rats for 2 seconds"),
        ),
        ("@", "goals = 'survive 5'\nsay = ['One', 'Two']", "", "never shown", ("5", "9")),
        ("@", "goals = 'survive 1'\nscore = true", "", "has nothing in it", (" = true", ".life = 1")),
    ] {
        let text = text(tiles, game, rest);
        assert_warns(&text, why);
        assert_eq!(warnings(&text.replace(from, to)), [""; 0], "{text}");
    }
}

#[test]
fn a_name_that_means_two_things_is_an_error_if_its_sentence_fails_and_otherwise_a_warning() {
    assert_eq!(
        refusal(&case("place_or_terrain")),
        "8: `door` means two things: `place door` and `terrain door`"
    );
    let both = animals("crab", 'c', "") + "[items.crab]";
    let spawn = |name| text("@c,", &format!("goals = 'survive 1'\nthen = 'spawn {name} in grass'"), &both);
    assert_warns(&spawn("2 crabs"), "`crabs` means two things: `species crab` and `item crab`");
    assert_eq!(warnings(&spawn("2 item crabs")), [""; 0]);
    // Neither a terrain that is not on the map nor one that is just the place gives another meaning.
    for name in ["water", "grass"] {
        assert_eq!(
            warnings(&text("@.,", &format!("places.{name} = [2, 0]\ngoals = 'reach {name}'"), "")),
            [""; 0]
        );
    }
}

#[test]
fn a_key_that_takes_one_value_refuses_a_list() {
    for (key, list) in [("time", "[9, 8]"), ("light", "[9, 8]")] {
        for stage in ["", "[[game.stage]]"] {
            let found = refusal(&text("@", &format!("{stage}\ngoals = 'survive 1'\n{key} = {list}"), ""));
            assert_eq!(found, format!("5: `{key}` takes one value"));
        }
    }
    let places = "goals = 'survive 1'\nplaces = [{ camp = [0, 0] }, { camp = [1, 0] }]";
    assert_eq!(refusal(&text("@.", places, "")), "4: `camp` is given twice");
}

#[test]
fn a_list_that_cannot_be_a_buttons_menu_is_refused() {
    for stage in ["", "[[game.stage]]"] {
        let found =
            |list: &str| refusal(&text("@", &format!("{stage}\ngoals = 'survive 1'\na = {list}"), ""));
        assert_eq!(found("['sneak', 'bait']"), "5: `bait`: these cannot share a button");
        assert_eq!(found("['bait', 'sprint']"), "5: `sprint`: these cannot share a button");
        assert_eq!(
            found("['bait', 'stone', 'bait', 'bait', 'stone']"),
            "5: `stone`: a button has room for 4 choices"
        );
    }
}

#[test]
fn a_trick_that_cannot_be_taught_is_warned_of() {
    let school = "[calls]\nwhistle = {}\ngood = {}\n[[spawn]]\nspecies = 'dog'\nmarker = 'd'\n[species.dog]\nbait = false\n\
    reactions.nap = { do = ['wait 1'], scale = 0 }\n\
    learning = { cues = ['whistle'], tricks = ['nap'], praise = 'good', guess = 0.5 }\n";
    let game = text("@.d", "goals = 'teach the dog to nap'\na = 'call good'\nx = 'call whistle'", school);
    assert_eq!(warnings(&game), [""; 0]);
    assert_warns(&game.replace("x = 'call whistle'", ""), "it never meets a cue to do it on");
    assert_warns(&game.replace("guess = 0.5", "guess = 0"), "it never tries the trick");
    assert_warns(&game.replace("a = 'call good'", ""), "nothing praises it or gives it a treat");
}

#[test]
fn seconds_are_not_taken_for_a_count() {
    let game = text("@rr", "goals = ['survive 9', 'protect rats for 2 seconds']", &animals("rat", 'r', ""));
    assert_eq!(refusal(&game), "3: `protect rats for 2 seconds`: its number is how many, and not a time");
}

#[test]
fn the_other_modes_say_why_they_cannot_be_won() {
    assert_warns(&ERRAND.replace("%..H", "%#.H"), "the player has no way home");
    assert_warns(&ERRAND.replace("..@..%", "%#@..%"), "can get to only 1 of the tiles");
    assert_warns(
        "map.tiles = '..'\ngame.mode = 'life'\nspecies.hare = {}",
        "2: this is lost at once: there is no `hare`",
    );
    let swarm = |row: &str, player| {
        let rows = format!("{}.....@......", format!("{row}\n").repeat(11));
        format!(
            "map.tiles = '''\n{rows}'''\ngame = {{ mode = 'swarm', waves = 'moth' }}\nspecies.moth = {{}}\n{player}"
        )
    };
    assert_warns(&swarm("............", ""), "nothing to attack with");
    assert_warns(&swarm("..#.........", ARMED), "1 of this wave's ships never come");
}

#[test]
fn a_goal_that_rests_on_rules_is_warned_of_until_it_is_mended() {
    let lever = |when: &str| format!("goals = 'reach rock'\n{}", rule(when, "'change fence to ground'", ""));
    let counting = format!(
        "goals = 'have 2 eggs'\ncounters = 'eggs'\n{}",
        rule("reach grass", "'count eggs'", "once = true")
    );
    let talking = |keys| {
        format!(
            "goals = 'survive 9'\na = 'use'\n{}{}",
            rule("use grass", "'save'", keys),
            rule("use grass", "'save'", "")
        )
    };
    let (rat, pet) = (animals("rat", 'r', ""), animals("rat", 'r', "bait = true\nmemory.meal = 0.1"));
    for (tiles, game, rest, why, (from, to)) in [
        ("@,", &counting, "", "count `eggs` up to 1", ("once = true", "")),
        (
            "@g",
            &"goals = 'carry a gem'".into(),
            GEMS,
            "does not pick up `gem`",
            ("goals", "carries = 'gem'\ngoals"),
        ),
        ("@g", &"carries = 'gem'\ngoals = 'carry 2 gems'".into(), GEMS, "there is only 1", ("@g", "@gg")),
        ("@r", &"goals = 'talk to the rat'".into(), &rat, "no button uses", ("goals", "a = 'talk'\ngoals")),
        ("@#o", &"a = 'use'\ngoals = 'use the rock'".into(), "", "no way to `rock`", ("#", ".")),
        ("@#,", &"goals = 'visit the grass'".into(), "", "no way to `grass`", ("#", ".")),
        (
            "@r",
            &"goals = 'hear a howl'".into(),
            &format!("{rat}[calls.howl]\nheeded_by = ['rat']"),
            "nobody makes",
            ("goals", "x = 'call howl'\ngoals"),
        ),
        (
            "@r",
            &"goals = 'the rat is pale'".into(),
            &animals("rat", 'r', "states.pale = { walk = 9 }"),
            "nothing brings that state",
            ("walk = 9", "when.fear.above = 0.5"),
        ),
        (
            "@",
            &"goals = 'hunger is above 0.5'".into(),
            "[player]\nwalk = 9",
            "never gets hungry",
            ("walk = 9", "life.hunger = 9"),
        ),
        (
            "@,",
            &counting.replace("reach", "visit").replace("once = true", ""),
            "",
            "count `eggs` up to 1",
            ("visit", "reach"),
        ),
        (
            "@rr,",
            &"goals = 'the rats are in the grass'".into(),
            &rat,
            "is met by any one",
            ("the rats", "2 rats"),
        ),
        ("@", &"goals = 'night'".into(), "", "never gets dark", ("goals", "light = 20\ngoals")),
        ("@r", &"goals = 'rat trust above 0.7'".into(), &rat, "does not remember", ("0.7", "0.3")),
        (
            "@r",
            &"goals = 'tame rat'\nthrows = 2\nreload = 0".into(),
            &pet,
            "2 baits are too few",
            ("= 2", "= 4"),
        ),
        ("@#,", &rule("reach grass", "'win'", ""), "", "so its rule never wins the game", ("#", ".")),
        (
            "@,",
            &talking(""),
            "",
            "the one on line 5 answers every press",
            ("'save']\n", "'save']\nonce = true"),
        ),
    ] {
        let text = text(tiles, game, rest);
        assert_warns(&text, why);
        assert_eq!(warnings(&text.replacen(from, to, 1)), [""; 0], "{text}");
    }
    // The lever is behind its own fence.
    assert_eq!(warnings(&text(",@+o", &lever("reach grass"), "")), [""; 0]);
    assert_eq!(warnings(&text("@+.,o", &lever("reach grass"), "")).len(), 2);
}

#[test]
fn what_is_eaten_before_the_player_can_get_there_is_warned_of() {
    let far = ".".repeat(40);
    let eater = |food: &str| {
        animals(
            "goat",
            'e',
            &format!("eats = '{food}'\nstimuli.hunger = 1\ndamage = 1\nsenses.view = 360\nlife.meal = 0.5"),
        )
    };
    let hens = animals("hen", 'g', "walk = 0\nrun = 0");
    for (goal, rest) in
        [("gather a gem", eater("gem") + GEMS), ("herd a hen into grass", eater("hen") + &hens)]
    {
        let game = format!("goals = '{goal}'");
        assert_warns(&text(&format!(",@{far}ge"), &game, &rest), "too many are eaten by `goat` within");
        assert_eq!(warnings(&text(",@.ge", &game, &rest)), [""; 0]);
    }
    let later = "stage = [{ goals = 'survive 9' }, { goals = 'gather a gem' }]";
    assert_warns(&text("@.g", later, &GEMS.replace("gem]", "gem]\nrots = 5")), "too many rot within");
    assert_eq!(warnings(&text("@.g", later, &GEMS.replace("gem]", "gem]\nrots = 15"))), [""; 0]);
}

#[test]
fn a_character_that_the_font_lacks_is_named() {
    let saying = |words: &str| text("@", &format!("goals = 'survive 1'\nthen = 'say Ёж: {words}'"), "");
    assert_warns(&saying("狼 and 🦊, 狼"), "4: the font lacks `狼` (U+72FC), `🦊` (U+1F98A)");
    assert_warns(&saying("cafe\u{301}"), "(U+0301)");
    assert_eq!(warnings(&saying("Привіт — “café”, Łódź, țară, ŵ, ĉ…")), [""; 0]);
}

#[test]
fn a_sentence_that_would_be_misread_is_refused_with_the_reason() {
    for (when, then, why) in [
        ("day", "lower health to 90%", "only by a share"),
        ("a rat is not in the grass", "win", "some are not, or that none is"),
        ("talk to 2 rats", "win", "its number is presses"),
        ("the player is in the grass", "win", "cannot start with the terrain `grass`"),
        ("day", "give 3 coins", "the counter `coins` does not go here"),
        ("reach 2 rats", "win", "the number `2` means nothing"),
        ("day", "say Hello there", "needs a colon"),
        ("day", "say It is 5:30 now", "needs a colon"),
    ] {
        let game =
            format!("goals = 'survive 9'\ncounters = 'coins'\n{}", rule(when, &format!("'{then}'"), ""));
        let compiled = compile(&text("@rr,", &game, &animals("rat", 'r', "")));
        let found = shown(&review(compiled.scene()).unwrap_err());
        assert!(found.contains(why), "{found}");
    }
}
