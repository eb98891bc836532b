use super::*;
use crate::errors::syntax::Role;

/// The lines of the errors in a text, which follows a first line with a map.
fn lines(text: &str) -> Vec<usize> {
    lines_of_whole(&format!("map.tiles = '@....'\n{text}"))
}

#[test]
fn errors_of_syntax_of_keys_of_values_and_of_the_game_are_all_found() {
    let text = "seed = = 3\n[species.wolf]\nrnu = 60\nwalk = 99999\n[species.deer]\nrnu = 1\nwalk = 99999\n\
                fears = ['wlof']\n[game]\nmode = 'qest'\n";
    assert_eq!(lines(text), [2, 4, 5, 7, 8, 9, 11]);
}

#[test]
fn what_follows_from_one_mistake_is_not_a_second() {
    assert_eq!(lines("[species.wolf]\n[[spawn]]\nspecies = 'wlof'\ncount = 2\n"), [4]);
    assert_eq!(lines("species.fox = { rnu = 3 }\nspecies.hen.fears = ['fox']\n"), [2]);
    assert_eq!(lines("[species.fox\nrun = 60\n[[spawn]]\nspecies = 'fox'\n"), [2]);
    assert_eq!(lines("[species.fox]\nzones.green = 99999\nzones.yellow = 400\n"), [3]);
}

#[test]
fn one_typo_in_a_learner_is_one_error() {
    let whole = "calls = { horn = {}, yes = {} }\nspawn = [{ species = 'goat' }]\n\
                 game = { mode = 'quest', goals = ['teach the goat to bow'], a = 'call yes', x = 'call horn' }\n[species.goat]\n\
                 learning = { cues = ['horn'], tricks = ['bow'], praise = 'yes' }\nreactions.bow = { do = ['face horn 2'], scale = 0 }\n";
    for (right, wrong, line) in
        [("face", "fcae", 7), ("['horn']", "['hron']", 6), ("['bow']", "['bwo']", 6), ("praise", "prase", 6)]
    {
        assert_eq!(lines(&whole.replace(right, wrong)), [line], "{wrong}");
    }
}

fn lines_of_whole(text: &str) -> Vec<usize> {
    find(&Source::new("pen.toml", text), &Disk).found.iter().map(|error| error.line().unwrap_or(1)).collect()
}

#[test]
fn each_faulty_item_of_a_list_and_row_of_a_map_is_marked() {
    let spawns = "species.fox = {}\nspawn = [\n{ species = 'fax' },\n{ species = 'fox' },\n{ species = 'fox', cuont = 1 }\n]";
    assert_eq!(lines(spawns), [4, 6]);
    assert_eq!(lines_of_whole("map.tiles = '''\n@.Q.\n....\n.Z..\n'''"), [2, 4]);
}

#[test]
fn one_bracket_too_few_anywhere_in_a_scene_is_marked_on_its_own_line_alone() {
    let whole = tinyfauna_firmware::BuiltIn::find("meadow").unwrap().source();
    let closers = syntax::pieces(whole).filter(|(span, _)| matches!(&whole[span.clone()], "]" | "}"));
    for (span, _) in closers {
        let start = whole[..span.start].rfind('\n').unwrap() + 1;
        let line = whole[..start].matches('\n').count() + 1;
        let found = lines_of_whole(&[&whole[..span.start], &whole[span.end..]].concat());
        let closes_earlier_line = whole[start..span.start].trim().is_empty();
        assert!(found == [line] || closes_earlier_line && found.len() == 1, "{line}: {found:?}");
    }
    assert_eq!(lines("species.fox = {}\n[spawn]\nspecies = 'fox'\n[[spawn]]\nspecies = 'fox'\n"), [3]);
    assert_eq!(lines_of_whole("name = 'a'\nmap.tiles = '''\n@..\n''\n[species.fox]\n"), [2]);
}

#[test]
fn one_wrong_key_name_or_number_anywhere_in_a_scene_gives_one_mark() {
    let whole = tinyfauna_firmware::BuiltIn::find("meadow").unwrap().source();
    for (span, role) in syntax::pieces(whole) {
        let (at, slip) = match role {
            Role::Key | Role::Text if (4..60).contains(&span.len()) => (span.start + 2, "q"),
            Role::Number => (span.end, "99999"),
            _ => continue,
        };
        let found = lines_of_whole(&[&whole[..at], slip, &whole[at..]].concat());
        // A name that is misspelt where it is given is unknown wherever it is used.
        let line = whole[..at].matches('\n').count() + 1;
        assert!(found.len() < 2 || !found.contains(&line), "{line}: {found:?}");
    }
}

#[test]
fn every_cut_of_a_scene_is_marked_within_its_text_or_is_sound() {
    let whole = tinyfauna_firmware::BuiltIn::find("alarm").unwrap().source();
    for end in (0..whole.len()).step_by(13).filter(|&end| whole.is_char_boundary(end)) {
        let source = Source::new("alarm", format!("{}é", &whole[..end]));
        let marks = find(&source, &Disk).found;
        assert_eq!(marks.is_empty(), scene::compile(&source).is_ok(), "{end}");
        assert!(
            marks.iter().all(|mark| source.text().get(mark.place().1.unwrap_or_default()).is_some()),
            "{end}"
        );
    }
}

#[test]
fn each_faulty_key_of_one_line_is_found() {
    assert_eq!(
        lines("species.fox = { rnu = 3, walk = -1, zones = { green = 'far', yelow = 9 }, bait = true }"),
        [2; 4]
    );
    assert_eq!(
        lines("species.fox = {}\nspawn = [{ species = 'fax', count = 2 }, { species = 'fox', cuont = 1 }]"),
        [3; 2]
    );
}

#[test]
fn every_faulty_sentence_of_a_game_is_found_beside_the_errors_of_its_animals() {
    let text = "species.fox.rnu = 3\n[game]\nmode = 'quest'\nlives = 99\ngoals = ['gathr gem', 'survive 2.5', 'reach']\n\
                [[game.rule]]\nwhen = 'night'\nonce = 3\nthen = ['say: Hello', 'give a cake', 'play a tuba']";
    assert_eq!(lines(text), [2, 5, 6, 6, 6, 9, 10, 10]);
}

#[test]
fn the_errors_of_included_files_are_found_too() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("animals.toml"), "[species.fox]\nrnu = 3\nwalk = -1").unwrap();
    let text = "include = 'animals.toml'\nmap.tiles = '@..'\nspecies.hen.fears = ['fox', 'wlof']";
    let found = find(&Source::new(folder.path().join("pen.toml"), text), &Disk).found;
    let places: Vec<_> =
        found.iter().map(|error| (error.place().0.ends_with("pen.toml"), error.line())).collect();
    assert_eq!(places, [(true, Some(3)), (false, Some(2)), (false, Some(3))]);
}
