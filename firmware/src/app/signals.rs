//! The piezo, the LED and the backlight.

use tinyfauna_core::math::TICKS_PER_SECOND;

use super::io::Battery;
use crate::game::effects::Cue;
use crate::stored::Settings;

/// The backlight at each brightness setting, in steps that look even.
const BACKLIGHT: [u8; Settings::BRIGHTEST as usize] = [40, 72, 120, 184, 255];
/// A pack on a trail finds it again and again, so the alarm sounds no more often than this.
const ALARM_FRAMES: u8 = 240;
/// A board squares the level, so this is 1% of full power. A PicoSystem's backlight goes out at half that.
const DIMMED: u8 = 26;
/// Seconds without a press before the screen dims. A running world may be being watched, so it gets longer.
const IDLE_SECONDS: u32 = 30;
const WATCHING_SECONDS: u32 = 180;

pub(super) const RED: [u8; 3] = [160, 0, 0];
pub(super) const GREEN: [u8; 3] = [0, 120, 0];
const AMBER: [u8; 3] = [140, 60, 0];

/// Pitches in hertz, each with its length in frames. 0 is a rest.
const fn tune(cue: Cue) -> &'static [(u16, u8)] {
    match cue {
        Cue::Move => &[(1568, 1)],
        Cue::Back => &[(1047, 1), (784, 2)],
        Cue::Choose => &[(1319, 1), (1976, 2)],
        Cue::Shoot => &[(2349, 1), (1760, 1)],
        Cue::Throw => &[(784, 1), (1047, 1), (1319, 1), (0, 5), (392, 1)],
        Cue::Burst => &[(587, 1), (330, 1), (440, 1), (247, 1)],
        Cue::Eat => &[(523, 1), (0, 2), (494, 1), (0, 2), (523, 1)],
        Cue::Hunted => &[(622, 2), (880, 2), (0, 1), (622, 2), (880, 4)],
        Cue::Gather => &[(1319, 2), (1568, 2), (2093, 3)],
        Cue::Hurt => &[(466, 1), (311, 1), (415, 1), (233, 3)],
        Cue::Herald => &[(1047, 3), (1319, 3), (1568, 3), (0, 1), (1319, 2), (1568, 6)],
        Cue::Won => &[(1047, 4), (1319, 4), (1568, 4), (2093, 7), (0, 1), (1568, 4), (2093, 12)],
        Cue::Lost => &[(784, 6), (0, 1), (740, 6), (0, 1), (698, 6), (0, 1), (659, 16)],
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Signals {
    /// The cue that is sounding, and for how many frames it has.
    playing: Option<(Cue, u8)>,
    idle_frames: u32,
    /// Frames until the alarm may sound again.
    alarm_rest: u8,
}

impl Signals {
    /// A game's cue does not cut off a more important one. A menu's always sounds.
    pub(super) fn cue(&mut self, cue: Cue) {
        if cue == Cue::Hunted {
            if self.alarm_rest > 0 {
                return;
            }
            self.alarm_rest = ALARM_FRAMES;
        }
        if cue <= Cue::Choose || self.playing.is_none_or(|(playing, _)| cue >= playing) {
            self.playing = Some((cue, 0));
        }
    }

    /// Moves on a frame, and returns its pitch.
    pub(super) fn next_tone(&mut self) -> Option<u16> {
        self.alarm_rest = self.alarm_rest.saturating_sub(1);
        let (cue, frame) = self.playing?;
        let mut frames =
            tune(cue).iter().flat_map(|&(pitch, frames)| core::iter::repeat_n(pitch, frames.into()));
        let pitch = frames.nth(frame.into());
        self.playing = pitch.map(|_| (cue, frame + 1));
        pitch.filter(|&pitch| pitch != 0)
    }

    /// The LED flashes with the game's cues, even with the sound off, and otherwise tells of the battery.
    pub(super) fn led(&self, battery: Option<Battery>, frame: u32) -> [u8; 3] {
        match (self.playing.map(|(cue, _)| cue), battery) {
            (Some(Cue::Hurt | Cue::Lost), _) => RED,
            (Some(Cue::Hunted), _) => AMBER,
            (Some(Cue::Gather | Cue::Herald | Cue::Won), _) => GREEN,
            (_, Some(battery)) if battery.is_low() && frame % 64 < 4 => RED,
            (_, Some(battery)) if battery.is_charging => [0, 0, 16],
            _ => [0; 3],
        }
    }

    /// Moves on a frame, and returns the backlight's level.
    pub(super) fn next_backlight(&mut self, settings: Settings, is_idle: bool, is_running: bool) -> u8 {
        self.idle_frames = if is_idle { self.idle_frames.saturating_add(1) } else { 0 };
        let patience = if is_running { WATCHING_SECONDS } else { IDLE_SECONDS } * u32::from(TICKS_PER_SECOND);
        let fade = self.idle_frames.saturating_sub(patience).min(63) as u8 * 4;
        BACKLIGHT[usize::from(settings.brightness - 1)].saturating_sub(fade).max(DIMMED)
    }
}
