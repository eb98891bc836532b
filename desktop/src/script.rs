//! Input scripts: lines of `TICKS BUTTONS`, such as `30 right+a`, or the buttons of a recording.

use std::iter;
use std::path::Path;

use anyhow::Result;
use tinyfauna_core::authoring::read_text;
use tinyfauna_firmware::{Button, Buttons};

use crate::inputs;
use crate::recording::Recording;
use crate::report::{Diagnostic, warn};
use crate::scene::Game;

/// A minute.
const DEFAULT_TICKS: u32 = 1800;

const EXAMPLE: &str = "a line is a number of ticks and the buttons held, such as `30 right+a` or `15 -`";

/// The buttons that a player holds, tick by tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    holds: Vec<(u32, Buttons)>,
    ticks: u32,
}

/// What is wrong with a line: the part of it at fault, why, and what to do.
struct Fault<'a>(&'a str, String, &'static str);

impl Script {
    /// Reads the script at `path`. With no path, nothing is pressed.
    pub(crate) fn load(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::default()) };
        inputs::protect(path);
        let file = path.display().to_string();
        if Recording::is_at(path) {
            return Ok(Self::of_recording(&file, &Recording::load(path)?));
        }
        let text = read_text(path).map_err(Diagnostic::from)?;
        let script = Self::parse(&file, &text)?;
        if script.holds.is_empty() {
            warn(
                &Diagnostic::new(&file, "", None, "the script is empty, so nothing is pressed").help(EXAMPLE),
            );
        }
        Ok(script)
    }

    fn of_recording(file: &str, recording: &Recording) -> Self {
        if !recording.pokes().is_empty() {
            warn(&Diagnostic::new(
                file,
                "",
                None,
                "only the recording's buttons are played, and not its pokes",
            ));
        }
        let runs = recording.inputs().chunk_by(Buttons::eq);
        Self { holds: runs.map(|run| (run.len() as u32, run[0])).collect(), ticks: recording.ticks() }
    }

    /// Parses `text`, as [`read_text`] gives it. Errors name `file` as its origin.
    pub fn parse(file: &str, text: &str) -> Result<Self, Diagnostic> {
        let mut script = Self::default();
        for line in text.lines() {
            script.add_line(line).map_err(|Fault(part, message, help)| {
                let start = part.as_ptr().addr() - text.as_ptr().addr();
                Diagnostic::new(file, text, Some(start..start + part.len()), message).help(help)
            })?;
        }
        Ok(script)
    }

    fn add_line<'a>(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        let line = line.split_once('#').map_or(line, |(before, _)| before).trim();
        if line.is_empty() {
            return Ok(());
        }
        let (count, buttons) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let ticks = parse_ticks(count)?;
        if buttons.is_empty() {
            return Err(Fault(line, "no buttons follow the number of ticks".into(), EXAMPLE));
        }
        self.holds.push((ticks, parse_buttons(buttons.trim())?));
        self.ticks = self.ticks.checked_add(ticks).ok_or_else(|| too_long(count))?;
        Ok(())
    }

    /// How many ticks the script lasts.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// How long a run of it lasts, unless the user has said.
    pub(crate) fn run_length(&self, asked: Option<u32>) -> u32 {
        asked.or(Some(self.ticks).filter(|&ticks| ticks > 0)).unwrap_or(DEFAULT_TICKS)
    }

    /// The buttons of each tick. It never ends: after the last line, nothing is pressed.
    pub fn buttons(&self) -> impl Iterator<Item = Buttons> + '_ {
        let held = self.holds.iter().flat_map(|&(ticks, buttons)| iter::repeat_n(buttons, ticks as usize));
        held.chain(iter::repeat(Buttons::NONE))
    }

    /// What to press in a game's next tick, for which the script has `buttons`. Past its end, pages of speech are
    /// turned, as the world would stand still behind them.
    pub(crate) fn press(&self, game: &Game, buttons: Buttons) -> Buttons {
        let turns_page = game.now() >= self.ticks && game.now() % 2 == 1 && game.page().is_some();
        if turns_page { Button::A.into() } else { buttons }
    }
}

fn too_long(count: &str) -> Fault<'_> {
    Fault(count, format!("the script is longer than the limit of {} ticks", u32::MAX), "shorten it")
}

fn parse_ticks(count: &str) -> Result<u32, Fault<'_>> {
    // `30.0` is 30, but `1.000` may be a thousand.
    let whole = count.strip_suffix(".0").or(count.strip_suffix(".00")).unwrap_or(count);
    if whole.is_empty() || !whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Fault(count, format!("`{}` is not a whole number of ticks", brief(count)), EXAMPLE));
    }
    whole.parse().map_err(|_| too_long(count))
}

fn parse_buttons(list: &str) -> Result<Buttons, Fault<'_>> {
    const HELP: &str = "join up, down, left, right, a, b, x and y with `+`, or write `-` for none";
    // Word processors turn a lone hyphen into a dash.
    if ["-", "\u{2013}", "\u{2014}", "\u{2212}"].contains(&list) {
        return Ok(Buttons::NONE);
    }
    list.split('+').map(str::trim).try_fold(Buttons::NONE, |held, name| match Button::from_name(name) {
        Some(button) => Ok(held.with(button)),
        None if name.is_empty() => Err(Fault(list, "a `+` has no button beside it".into(), HELP)),
        None => Err(Fault(name, format!("there is no button `{}`", brief(name)), HELP)),
    })
}

/// As much of a wrong word as is worth quoting.
fn brief(word: &str) -> &str {
    &word[..word.floor_char_boundary(40)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Script, String> {
        Script::parse("walk.txt", text).map_err(|error| error.to_string())
    }

    #[test]
    fn buttons_are_held_for_their_ticks_and_then_released() {
        let script = parse("2 right+a\n1 -\n0 b\n1 up").unwrap();
        let (both, none) = (Buttons::from(Button::Right).with(Button::A), Buttons::NONE);
        assert_eq!(script.ticks(), 4);
        assert_eq!(
            script.buttons().take(6).collect::<Vec<_>>(),
            [both, both, none, Button::Up.into(), none, none]
        );
    }

    #[test]
    fn a_script_means_the_same_however_it_was_typed() {
        let clean = parse("30 right+a\n15 -\n").unwrap();
        for typed in [
            "\u{FEFF}30 right+a\r\n15 -\r\n",
            "30 right+a\r15 -",
            "\n  30\tRight + A  \n\n# rest\n15 \u{2013} # отдых\n",
            "30.0\u{A0}a+RIGHT\n015 -",
        ] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, typed).unwrap();
            assert_eq!(Script::load(Some(file.path())).unwrap(), clean, "{typed:?}");
        }
    }

    #[test]
    fn a_wrong_line_is_refused_by_number_and_cause() {
        for (line, cause) in [
            ("30 rihgt", "there is no button `rihgt`"),
            ("30 right a", "there is no button `right a`"),
            ("30 right+", "a `+` has no button"),
            ("30", "no buttons follow"),
            ("right 30", "`right` is not a whole number"),
            ("-1 up", "`-1` is not a whole number"),
            ("1.5 up", "`1.5` is not a whole number"),
            ("1.000 up", "`1.000` is not a whole number"),
            ("4294967295 up", "the script is longer than the limit"),
            ("99999999999 up", "the script is longer than the limit"),
        ] {
            let error = parse(&format!("1 up\n{line}\n")).unwrap_err();
            assert!(error.starts_with(&format!("walk.txt:2: {cause}")), "{error}");
        }
    }
}
