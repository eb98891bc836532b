//! Keeps a user's text from acting on the terminal that shows it.

use std::fmt;

/// Whether a character would drive a terminal, break a line or reorder the text round it.
fn is_control(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text with a replacement mark for each control character, apart from tabs and the ends of its lines.
pub(crate) fn printable(text: impl fmt::Display) -> String {
    text.to_string().replace(|letter| is_control(letter) && !matches!(letter, '\n' | '\t'), "\u{FFFD}")
}

/// As [`printable`], for what must stay in one cell of one line.
pub(crate) fn printable_cell(text: impl fmt::Display) -> String {
    text.to_string().replace(is_control, "\u{FFFD}")
}

/// A value as one line of JSON. Every control character is escaped, so a reader gets the very text back.
pub(crate) fn json_line(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let mut line = serde_json::to_string(value)?;
    // JSON itself has only those below a space escaped.
    if !line.is_ascii() || line.contains('\u{7F}') {
        let escaped = |letter: char| match letter {
            _ if is_control(letter) => format!("\\u{:04x}", u32::from(letter)),
            _ => letter.into(),
        };
        line = line.chars().map(escaped).collect();
    }
    line.push('\n');
    Ok(line)
}
