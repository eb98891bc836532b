//! What a key of a species does, in the words of the reference. `reference` has a link to its page.

use std::sync::LazyLock;

/// Each key that the tables name, with its row's last cell as plain text.
static ROWS: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    let lines = include_str!("reference/species.md").lines();
    let rows = lines.filter_map(|line| {
        let (keys, rest) = line.strip_prefix('|')?.strip_suffix('|')?.split_once('|')?;
        Some((keys, plain(rest.rsplit('|').next()?.trim())))
    });
    let rows = rows.filter(|(_, meaning)| !meaning.is_empty());
    rows.flat_map(|(keys, meaning)| keys.split('`').skip(1).step_by(2).map(move |key| (key, meaning.clone())))
        .collect()
});

/// Markdown with its links and backticks taken out.
fn plain(text: &str) -> String {
    let Some((before, (words, after))) = text.split_once("](").and_then(|(start, rest)| {
        let (before, words) = start.rsplit_once('[')?;
        Some((before, (words, rest.split_once(')')?.1)))
    }) else {
        return text.replace('`', "");
    };
    plain(&[before, words, after].concat())
}

/// `key` is within its species, as `zones.green` is. The row that names the most of its end is the one.
pub(super) fn meaning(key: &str) -> Option<&'static str> {
    // The ends of a range are the items 0 and 1 of its key.
    let parts: Vec<&str> = key.split('.').filter(|part| !["0", "1"].contains(part)).collect();
    (0..parts.len()).find_map(|skipped| {
        let fits = |row: &str| {
            let same = |(theirs, ours): (&str, &&str)| theirs == "NAME" || theirs == *ours;
            row.split('.').count() == parts.len() - skipped && row.split('.').zip(&parts[skipped..]).all(same)
        };
        ROWS.iter().find(|(row, _)| fits(row)).map(|(_, meaning)| meaning.as_str())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_gets_its_own_row_and_not_a_namesakes() {
        assert_eq!(meaning("zones.green"), Some("How far the animal sees, in pixels"));
        assert_eq!(
            meaning("herd.radius"),
            Some("How near another animal must be to count as part of this animal's herd, in pixels")
        );
        assert!(meaning("radius").unwrap().starts_with("The radius of the animal's body"));
        assert_eq!(plain("Its [picture](a.md#b), as `[1, 2]`"), "Its picture, as [1, 2]");
    }
}
