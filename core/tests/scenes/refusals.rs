use tinyfauna_core::world::{FormatError, Scene};

use crate::scenes::{FULL, compile};

/// Three lines, after which each case goes on.
const START: &str = "map.tiles = '@.#.'\n[species.wolf]\n\n";

#[test]
fn a_mistake_is_refused_with_its_line_and_a_way_to_mend_it() {
    #[rustfmt::skip]
    let cases = [
        ("runn = 3", 4, "unknown key `runn`", "did you mean `run`?"),
        ("green = 3", 4, "unknown key `green`", "did you mean `zones.green`?"),
        ("zones = { gren = 3 }", 4, "unknown key `gren`", "did you mean `green`?"),
        ("run = 1\nRUN = 2", 5, "given twice", ""),
        ("run = 500", 4, "500 is out of range", "from 0 to 450 pixels a second"),
        ("run = nan", 4, "out of range", "from 0 to 450"),
        ("run = 0.001", 4, "too small", ""),
        ("run = 'fast'", 4, "must be a number, not text", ""),
        ("walk = 50\nrun = 20", 4, "more than `run`", "at most 20"),
        ("zones = { green = 20, yellow = 30 }", 4, "more than `zones.green`", "at most 20"),
        ("radius = 2.5", 4, "whole number", ""),
        ("think = 3", 4, "1, 2, 4 or 8", ""),
        ("chase = 'smoth'", 4, "unknown kind of `chase`", "did you mean `smooth`?"),
        ("tint = 'red'", 4, "not a colour", "#c08040"),
        ("eats = [\n'player',\n'gras']", 6, "unknown species or terrain `gras`", "did you mean `grass`?"),
        ("eats = ['wall']", 4, "no food grows on `wall`", "`food`"),
        ("fears = ['wolves']", 4, "unknown species", "did you mean `wolf`?"),
        ("home.guards = true", 4, "no range to guard", "`range`"),
        ("lives = 3", 4, "unknown key `lives`", ""),
        ("personality.fear = [0.9, 0.2]", 4, "out of range", "from 0.9 to 1"),
        ("stimuli.health = 0", 4, "out of range", "from 0.01 to 1"),
        ("reactions.atack = {}", 4, "unknown key `atack`", "did you mean `attack`?"),
        ("reactions.attack.hunger = 1.5", 4, "out of range", "from 0 to 1"),
        ("reactions.attack.hunger = { exponent = 2 }", 4, "a linear curve has no `exponent`", "power"),
        ("reactions.attack.health = { veto = true, weight = 1 }", 4, "has no weight", ""),
        ("reactions.eat.hunger.points = [[0.5, 0], [0.2, 1]]", 4, "inputs that rise", ""),
        ("patterns.use = ['circl']", 4, "unknown pattern", "did you mean `circle`?"),
        ("roam = 'formation'\nformation.sway = 200", 5, "too fast to keep up", "`formation.period`"),
        ("[patterns.hook]\nsteps = ['mvoe 1']", 5, "cannot read the step", "did you mean `move`?"),
        ("[patterns.hook]\nsteps = ['aim']", 5, "takes no time", "move 1"),
        ("[[spawn]]\nspecies = 'wolf'\nat = [2, 0]", 6, "in a wall", ""),
        ("[[spawn]]\nspecies = 'wolf'\nat = [9, 0]", 6, "out of range", "from 0 to 3 tiles"),
        ("[[spawn]]\nspecies = 'wolf'\nmarker = 'w'", 6, "no marker `w`", "no terrain has"),
        ("[[spawn]]\nspecies = 'wolf'\nat = [1, 0]\narea = [0, 0, 1, 1]", 7, "already has its place", ""),
        ("[[spawn]]\nspecies = 'wolf'\nroute = 'round'", 6, "unknown route", "there are none"),
        ("[[spawn]]\nspecies = 'wolf'\ncount = 250001", 6, "out of range", "250000"),
        ("[[spawn]]\nspecies = 'player'\ncount = 4", 4, "limit of 4 players", ""),
        ("[[spawn]]\nspecies = 'wolf'\ncount = 3\n[limits]\npopulation.wolf = 2", 8, "out of range", "from 3"),
        ("[routes.a]\nnodes = [[2, 0]]\n[[spawn]]\nspecies = 'wolf'\nroute = 'a'", 8, "node 1 of the route `a` is in a wall", ""),
        ("[terrain.mud]\nsymbol = '@'", 5, "where a player starts", ""),
        ("[terrain.mud]\ncrossed_by = ['wolf']", 5, "not solid", "solid = true"),
        ("[player]\nzones.green = 5", 5, "unknown key `green`", "`red`"),
        ("[game]\nwaves = { first = { row = 1 } }", 5, "not a table", ""),
        ("[speces.fox]", 4, "unknown key `speces` in the scene", "did you mean `species`?"),
        ("reactions.flee.when = 'hungy'", 4, "unknown fact `hungy`", "did you mean `hungry`?"),
        ("reactions.flee.when = 'hurt, hungry'", 4, "not a list of facts", "and not"),
        ("reactions.flee.when = 'hurt and'", 4, "not a list of facts", "and not"),
        ("reactions.flee.when = 'hurt and not hurt'", 4, "never hold together", ""),
        ("reactions.flee.when.health.below = 0.4", 4, "must be text", "and not"),
        ("reactions.flee.when = '(hurt or tired) and afraid'", 4, "no brackets", "a and c or b and c"),
        ("reactions.flee.when = 'hunger > 0.5'", 4, "facts, and not factors", "veto"),
        ("reactions.flee.when = 'running and hurt'", 4, "can never begin", ""),
        ("reactions.flee.rank = [{}, { when = 'hurt' }]", 4, "never reached", "last"),
        ("reflexes.flee.scale = 1", 4, "unknown key `flee`", "`reactions`"),
        ("reactions.flee.rank = 2", 4, "out of range", "from 0 to 1"),
        ("reactions.flee.rank = []", 4, "1 to 16 cases", ""),
        ("reactions.flee.rank = [{ ad = 1 }]", 4, "unknown key `ad`", "did you mean `add`?"),
        ("reactions.flee = { rank = 1, urgent = true }", 4, "a rank too", "take one"),
        ("reactions.flee.tags = ['repeat']", 4, "unknown tag", "did you mean `repeats`?"),
        ("reactions.dodge.scale = 1", 4, "unknown key `dodge`", "`reflexes`"),
        ("[steps.dig]", 4, "`dig` has no `stand_in`", "wait 2"),
        ("[steps]\ndig = 'wait 2'", 5, "`dig` has no `stand_in`", "dig.stand_in"),
        ("[steps.dig]\nstand_in = 'wiat'", 5, "unknown step `wiat`", "did you mean `wait`?"),
        ("[steps.dig]\nstand_in = ['wait']", 5, "must be text", "one built-in step"),
        ("[steps.wait]\nstand_in = 'wait'", 4, "a built-in step", "another name"),
        ("[steps.'dig in']\nstand_in = 'wait'", 4, "one word", "`dig_in`"),
        ("reactions.a.do = ['dug']\n[steps.dig]\nstand_in = 'wait'", 4, "unknown step `dug`", "did you mean `dig`?"),
        ("reactions.a.do = ['dig 900']\n[steps.dig]\nstand_in = 'wait'", 4, "from 0.01 to 600", "[NUMBER]"),
        ("reactions.a.do = ['dig']\n[steps.dig]\nstand_in = 'go'", 6, "`go` needs a target", ""),
        ("[factors.fear]\nstand_in = 1", 4, "already means something", "another name"),
        ("[factors.damp]\nstand_in = 2", 5, "out of range", "from 0 to 1"),
        ("traits.damp = 1\n[factors.damp]\nstand_in = 1", 4, "already means something", "another name"),
        ("run = = 3", 4, "not valid TOML", ""),
        ("run\u{A0}= 3", 4, "not valid TOML", "special space"),
        ("chase = “lead”", 4, "not valid TOML", "curly quote"),
    ];
    for (text, line, message, help) in cases {
        let error = compile(&format!("{START}{text}")).map(drop).expect_err(text);
        let is_right = error.line() == Some(line) && error.message().contains(message);
        assert!(is_right && error.help().unwrap_or_default().contains(help), "{text}\n{error}");
        assert!(error.to_string().starts_with(&format!("scene.toml:{line}: ")));
    }
}

#[test]
fn a_fault_in_the_map_is_shown_at_its_tile() {
    for (rows, line, message, at) in [
        ("....\n.?..", 3, "unknown symbol `?`", "?"),
        ("....\n....\n...", 4, "this row has 3 tiles, but the first has 4", "..."),
        (".ё..\n.. .", 3, "a space in a row", " "),
    ] {
        let error = compile(&format!("map.tiles = '''\n{rows}\n'''")).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(message), "{error}");
        assert_eq!(&error.source_text().unwrap()[error.span().unwrap()], at);
    }
}

#[test]
fn a_newer_scene_is_refused_as_newer_whatever_else_is_in_it() {
    assert!(
        compile("weather = 'rain'\nversion = 2").unwrap_err().message().contains("needs a newer tinyfauna")
    );
    let mut bytes = compile(FULL).unwrap().into_bytes();
    bytes[4] = 4;
    assert_eq!(Scene::new(&bytes), Err(FormatError::Newer { version: 4 }));
}

#[test]
fn every_changed_byte_and_every_cut_of_a_compiled_scene_is_refused() {
    let bytes = compile(FULL).unwrap().into_bytes();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(Scene::new(&changed).is_err() && Scene::new(&bytes[..at]).is_err());
    }
}
