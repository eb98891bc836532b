//! Finds the characters that a scene would show and the fonts lack.

use std::format;
use std::string::String;
use std::vec::Vec;

use tinyfauna_core::world::{Scene, Value};

use super::Problem;
use crate::draw::text::{is_accent, lacks};

/// The keys whose whole text is shown. Of any other sentence, only the words after a colon may be.
const SHOWN_KEYS: [&str; 4] = ["hint", "say", "stage.say", "won"];
/// So many characters of one text are named.
const MOST_NAMED: usize = 4;

/// A warning for each text of a game's that has such characters.
pub(crate) fn warnings(scene: &Scene<'_>) -> Vec<Problem> {
    let mut found = Vec::new();
    for setting in scene.settings() {
        let (key, Value::Text(text)) = (setting.key(), setting.value()) else { continue };
        let shown = match text.split_once(':') {
            _ if SHOWN_KEYS.contains(&key) => text,
            Some((head, _)) if key.ends_with("then") && head.trim().to_lowercase().starts_with("say") => text,
            Some((_, caption)) => caption,
            None if key.ends_with("goals") => text,
            None => continue,
        };
        found.extend(warning(shown, Some(setting.line()), ""));
    }
    // A scene with no `[game]` may be for somebody else's, with fonts of its own.
    if scene.settings().next().is_some() {
        found.extend(warning(scene.name(), None, " of the scene's `name`"));
        found.extend(warning(scene.about(), None, " of the scene's `about`"));
        let needs = scene.species().take(1).flat_map(|player| player.needs());
        for name in needs.chain(scene.items().map(|item| item.name())) {
            found.extend(warning(name, None, &format!(" of `{name}`")));
        }
    }
    found
}

fn warning(text: &str, line: Option<u32>, whose: &str) -> Option<Problem> {
    let mut missing: Vec<char> = Vec::new();
    for character in text.chars().filter(|&character| lacks(character)) {
        if !missing.contains(&character) && missing.len() <= MOST_NAMED {
            missing.push(character);
        }
    }
    let help = if is_accent(*missing.first()?) {
        "this accent is a character of its own, and is left off; type the accented letter as one character"
    } else {
        "it is drawn as a box; the fonts have the Latin, Greek and Cyrillic letters of ISO 8859"
    };
    let name = |&character: &char| {
        let base = if is_accent(character) { "◌" } else { "" };
        format!("`{base}{character}` (U+{:04X})", u32::from(character))
    };
    let names: Vec<String> = missing.iter().take(MOST_NAMED).map(name).collect();
    let more = if missing.len() > MOST_NAMED { " and more" } else { "" };
    Some(Problem::new(line, format_args!("the font lacks {}{more}{whose}", names.join(", "))).with_help(help))
}
