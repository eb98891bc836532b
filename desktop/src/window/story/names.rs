//! A name for each animal, which is the same whenever its run is played.

use tinyfauna_core::world::CreatureId;

#[rustfmt::skip]
const STARTS: [&str; 61] = [
    "Ald", "Arn", "Bal", "Bar", "Bell", "Bram", "Brin", "Cal", "Card", "Clem", "Cor", "Dall", "Dar", "Dov", "Eld",
    "Elm", "Emb", "Fal", "Fen", "Fern", "Finn", "Gal", "Gar", "Gil", "Hal", "Haz", "Holl", "Ind", "Is", "Jar",
    "Jun", "Kel", "Kest", "Lar", "Lin", "Lor", "Mab", "Mar", "Mir", "Moss", "Ned", "Nor", "Od", "Orr", "Pell",
    "Pip", "Quill", "Ros", "Row", "Sab", "Sorr", "Tam", "Tans", "Till", "Umb", "Val", "Vesp", "Wend", "Will",
    "Yarr", "Zor",
];

#[rustfmt::skip]
const ENDS: [&str; 23] = [
    "a", "an", "ara", "by", "el", "en", "er", "et", "etta", "ia", "ic", "ie", "in", "ina", "is", "o", "ock", "on",
    "ora", "ow", "wick", "win", "y",
];

/// Both lists have a prime length, so any 1,403 ids in a row have different names.
pub(super) fn name(seed: u32, id: CreatureId) -> String {
    let number = u64::from(id.get()) * 38 + u64::from(seed) * 101;
    let pick = |list: &[&'static str]| list[(number % list.len() as u64) as usize];
    [pick(&STARTS), pick(&ENDS)].concat()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_big_herd_has_no_two_names_alike() {
        let names: HashSet<_> = (500..1903).map(|id| name(u32::MAX, CreatureId::new(id))).collect();
        assert_eq!(names.len(), 1403);
    }
}
