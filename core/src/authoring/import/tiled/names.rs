//! Which names of layers and classes say "walls".

use std::string::String;
use std::vec::Vec;

/// These say it wherever they stand in a name, as in `Collision Trees`.
const COLLISION_WORDS: [&str; 9] = [
    "collision",
    "collisions",
    "collides",
    "collide",
    "collider",
    "colliders",
    "collidable",
    "impassable",
    "unwalkable",
];
/// These say it at the end of a name: `Stone Walls` are walls, but `Wall Shadows` are not.
const WALL_WORDS: [&str; 11] = [
    "wall",
    "walls",
    "solid",
    "solids",
    "obstacle",
    "obstacles",
    "barrier",
    "barriers",
    "blocked",
    "blocking",
    "blockers",
];
/// These say nothing of what is in a layer.
const FILLERS: [&str; 10] =
    ["of", "layer", "tile", "tiles", "object", "objects", "shapes", "map", "mask", "copy"];
/// With one of these, a name is of something other than walls, as in `No Collision` and `Behind Walls`.
const DENIALS: [&str; 15] = [
    "no", "non", "not", "without", "off", "fake", "above", "below", "behind", "over", "under", "on", "for",
    "near", "front",
];

/// A name's words in lower case, as in `Stone Walls`, `stone_walls2` and `StoneWalls`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        if previous.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// The words that tell what is in a layer. There are none if the name denies them.
fn telling_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    let is_denied = words.iter().any(|word| DENIALS.contains(&word.as_str()));
    words.retain(|word| !is_denied && word.len() > 1 && !FILLERS.contains(&word.as_str()));
    words
}

pub(super) fn says_walls(name: &str) -> bool {
    let is_one_word = |word: &&str| word.eq_ignore_ascii_case(name.trim());
    let words = telling_words(name);
    COLLISION_WORDS.iter().chain(&WALL_WORDS).any(is_one_word)
        || words.iter().any(|word| COLLISION_WORDS.contains(&word.as_str()))
        || words.last().is_some_and(|word| WALL_WORDS.contains(&word.as_str()))
}

/// Whether a name may be of walls, as `Walls North` is. `Wall Shadows` only has the word to describe another.
pub(super) fn hints_at_walls(name: &str) -> bool {
    telling_words(name).iter().any(|word| word != "wall" && WALL_WORDS.contains(&word.as_str()))
}
