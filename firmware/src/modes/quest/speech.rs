//! Pages of speech. They stay in the scene, as a board has no room for a copy.

use tinyfauna_core::world::{Scene, Setting, Value};

use super::Quest;
use super::clause::{Clause, Verb};
use super::sentence::first_word;
use crate::draw::text;
use crate::game::{Page, same_name};

/// What the smallest screen has room for. Every screen has the same pages, so that the same presses turn them.
pub(super) const COLUMNS: usize = 20;
pub(super) const LINES: usize = 4;
/// The speaker's name shares its line with the button that turns the page.
pub(super) const SPEAKER_COLUMNS: usize = 17;

/// The speaker and all the words of a deed such as "say Wren: Good morning".
#[inline(never)]
pub(super) fn line_of(setting: Setting<'_>) -> Option<Page<'_>> {
    let Value::Text(text) = setting.value() else { return None };
    let (head, words) = text.split_once(':').filter(|_| setting.key().ends_with("then"))?;
    let (verb, speaker) = first_word(head.trim());
    same_name(verb, "say").then_some(Page { speaker, words })
}

/// Words, as they are shared among pages. A page ends with a sentence if one ends in its second half.
pub(super) fn pages(words: &str) -> impl Iterator<Item = &str> {
    let mut rest = words.trim();
    core::iter::from_fn(move || {
        let page;
        (page, rest) = first_page(rest)?;
        Some(page)
    })
}

#[inline(never)]
fn first_page(words: &str) -> Option<(&str, &str)> {
    let last = text::wrap(words, COLUMNS).take(LINES).last()?;
    let full = last.as_ptr().addr() - words.as_ptr().addr() + last.len();
    let ends_sentence =
        |&end: &usize| matches!(words.as_bytes().get(end - 1..=end), Some([b'.' | b'!' | b'?', b' ']));
    let (half, _) = words.char_indices().nth(words.get(..full)?.chars().count() / 2)?;
    let end = (half + 1..=full).rev().find(ends_sentence).filter(|_| full < words.len());
    let (page, rest) = words.split_at_checked(end.unwrap_or(full))?;
    Some((page, rest.trim_start()))
}

impl Quest {
    /// The place among the clauses of the speech that is being shown.
    #[inline(never)]
    pub(super) fn speech(&self) -> Option<usize> {
        let is_unread = |deed: &Clause| deed.verb == Verb::Say && deed.progress > 0;
        let turn_of = |deed: &Clause| self.fired.iter().position(|&rule| rule == deed.rule);
        let unread = self.plan.clauses.iter().enumerate().filter(|(_, deed)| is_unread(deed));
        unread.min_by_key(|(_, deed)| turn_of(deed)).map(|(index, _)| index)
    }

    /// The page that is being shown. It is blank unless `scene` has the scene's bytes.
    #[inline(never)]
    pub(super) fn present_page<'s>(&self, scene: &'s [u8]) -> Option<Page<'s>> {
        let speech = self.plan.clauses[self.speech()?];
        let Ok(scene) = Scene::checked_before(scene) else { return Some(Page::default()) };
        let mut read = u32::from(speech.count).saturating_sub(speech.progress);
        for line in scene.settings().skip(speech.words.0.into()).map_while(line_of) {
            for words in pages(line.words) {
                if read == 0 {
                    return Some(Page { words, ..line });
                }
                read -= 1;
            }
        }
        Some(Page::default())
    }
}
