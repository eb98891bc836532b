//! What each menu lists, and what choosing an item does.

use tinyfauna_core::world::FormatError;

use super::item::{Item, Origin};
use super::keeping::Errand;
use super::keys::step;
use super::seed::SeedEntry;
use super::{App, Screen};
use crate::game::effects::Cue;
use crate::game::setup::score_key;
use crate::pack::{MAX_SCENES, Pack};
use crate::stored::Settings;
use crate::{BuiltIn, Button};

/// A scene in the pack.
pub(super) struct Packed<'a> {
    name: &'a str,
    about: &'a str,
    pub(super) bytes: &'a [u8],
}

pub(super) type Shelf<'a> = heapless::Vec<Packed<'a>, MAX_SCENES>;

/// Opens a pack and every scene in it, once, since that is too slow for each frame of a menu.
#[inline(never)]
pub(super) fn shelve(bytes: &[u8]) -> Result<Shelf<'_>, FormatError> {
    let pack = Pack::new(bytes)?;
    let scenes = (0..).map_while(|index| pack.get(index));
    scenes
        .map(|scene| {
            scene.map(|scene| Packed { name: scene.name(), about: scene.about(), bytes: scene.bytes() })
        })
        .collect()
}

/// What the best scores are kept under: those of the title's games, and then those of a pack's scenes.
pub(super) fn score_keys(pack: &[Packed<'_>]) -> impl Iterator<Item = u32> {
    let games = BuiltIn::ALL[..BuiltIn::GAMES].iter().map(|game| score_key(game.name(), true));
    let is_built_in =
        |scene: &Packed<'_>| BuiltIn::ALL.iter().any(|built_in| built_in.bytes() == scene.bytes);
    games.chain(pack.iter().map(move |scene| score_key(scene.name, is_built_in(scene))))
}

const GAMES: [&str; BuiltIn::GAMES] =
    ["Meadow", "Swarm", "Life", "Keep", "Shepherd", "Village", "Pup", "Savanna"];

impl<M: AsRef<[u32]> + AsMut<[u32]>> App<'_, M> {
    pub(super) fn item(&self, index: usize) -> Option<Item> {
        use Item::*;
        let built_in = |index| (index < self.built_ins).then_some(Scene(Origin::BuiltIn(index)));
        let packed = self.pack.as_ref().map_or(0, |scenes| scenes.len());
        match self.screen {
            Screen::Title if self.shows_only_pack() && index >= packed => {
                [Seed, Options].get(index - packed).copied()
            }
            Screen::Title if self.shows_only_pack() => Some(Scene(Origin::Pack(index))),
            Screen::Title if index < GAMES.len() => built_in(index),
            Screen::Title => [Lessons, Pack, Seed, Options].get(index - GAMES.len()).copied(),
            Screen::Lessons => built_in(GAMES.len() + index),
            Screen::Pack => (index < packed).then_some(Scene(Origin::Pack(index))),
            Screen::Options => {
                let index = index + usize::from(index > 0 && self.input.lacks_backlight);
                let item = [Sound, Brightness, FrameTime, SelfTest, Bootloader].get(index).copied();
                item.filter(|&item| item != Bootloader || self.input.bootloader)
            }
            Screen::Paused => [Resume, MindView, Restart, NewSeed, Quit].get(index).copied(),
            Screen::Ended if self.keeping.has_checkpoint => {
                [Continue, NewSeed, Restart, MindView, Quit].get(index).copied()
            }
            Screen::Ended => [NewSeed, Restart, MindView, Quit].get(index).copied(),
            _ => None,
        }
    }

    /// Makes this the pack's own game: the title lists its scenes, and none that is built in. Call it before the first update.
    pub fn show_only_pack(&mut self) {
        if self.pack.as_ref().is_ok_and(|scenes| !scenes.is_empty()) {
            self.built_ins = 0;
            self.cursor = self.keeping.first_row(true);
        } else {
            self.open_pack();
        }
    }

    pub(super) fn shows_only_pack(&self) -> bool {
        self.built_ins == 0
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Item> {
        (0..).map_while(|index| self.item(index))
    }

    /// A scene's name and its line of description.
    pub(super) fn describe(&self, origin: Origin) -> (&str, &str) {
        match origin {
            Origin::BuiltIn(index) => (BuiltIn::ALL[index].name(), BuiltIn::ALL[index].about()),
            Origin::Pack(index) => {
                self.pack.as_ref().map_or(("", ""), |scenes| (scenes[index].name, scenes[index].about))
            }
        }
    }

    /// A scene's best score. A lesson has none.
    pub(super) fn best(&self, origin: Origin) -> u32 {
        origin.place().map_or(0, |place| self.save.listed(place))
    }

    pub(super) fn label(&self, item: Item) -> &str {
        match item {
            Item::Scene(Origin::BuiltIn(index)) if index < GAMES.len() => GAMES[index],
            Item::Scene(origin) => self.describe(origin).0,
            Item::Lessons => "Lessons",
            Item::Pack => "Your scenes",
            Item::Seed => "Seed",
            Item::Options => "Options",
            Item::Sound => "Sound",
            Item::Brightness => "Brightness",
            Item::FrameTime => "Frame time",
            Item::SelfTest => "Self-test",
            Item::Bootloader => "Bootloader",
            Item::Resume => "Resume",
            Item::Continue => "Continue",
            Item::MindView => "Mind view",
            Item::Restart => "Restart",
            Item::NewSeed => "New seed",
            Item::Quit => "Quit",
        }
    }

    #[inline(never)]
    pub(super) fn run_menu(&mut self) {
        let (across, down) = self.keys.pressed.direction();
        if down != 0 {
            self.cursor = step(self.cursor, down, self.items().count());
            self.signals.cue(Cue::Move);
        }
        let is_back =
            self.is_pressed(Button::B) || (self.screen == Screen::Paused && self.is_pressed(Button::Y));
        match self.item(self.cursor) {
            Some(item) if self.is_pressed(Button::A) => {
                self.signals.cue(Cue::Choose);
                self.choose(item);
            }
            Some(item @ (Item::Sound | Item::Brightness | Item::FrameTime)) if across != 0 => {
                self.signals.cue(Cue::Move);
                self.adjust(item, across);
            }
            _ if is_back => self.go_back(),
            _ => {}
        }
        // Settings are stored once the buttons have been still for a moment, in case the next thing is power-off.
        self.is_unsaved |= self.screen == Screen::Options && self.shown_for == 45;
    }

    fn go_back(&mut self) {
        self.is_unsaved |= self.screen == Screen::Options;
        match self.screen {
            Screen::Lessons => self.show_at(Screen::Title, Item::Lessons),
            Screen::Pack => self.show_at(Screen::Title, Item::Pack),
            Screen::Options => self.show_at(Screen::Title, Item::Options),
            Screen::Paused => self.resume(),
            _ => return,
        }
        self.signals.cue(Cue::Back);
    }

    /// The items that start a scene are apart from the rest, whose messages would be on the stack during a load.
    fn choose(&mut self, item: Item) {
        match item {
            Item::Scene(origin) => {
                self.start(origin, None, Screen::Intro);
                self.keeping.errand = origin.place().map(|_| Errand::Fetch);
            }
            Item::Continue => {
                self.show(Screen::Intro);
                self.keeping.errand = Some(Errand::Fetch);
                self.keeping.has_checkpoint = false;
            }
            Item::Restart => self.restart(self.stage.session().map_or(0, |session| session.seed())),
            Item::NewSeed => {
                let seed = self.seeds.draw();
                self.restart(seed);
            }
            _ => self.choose_other(item),
        }
    }

    #[inline(never)]
    fn choose_other(&mut self, item: Item) {
        match item {
            Item::Scene(_) | Item::Continue | Item::Restart | Item::NewSeed => {}
            Item::Lessons => self.show(Screen::Lessons),
            Item::Pack => self.open_pack(),
            Item::Seed => {
                self.seed_entry = SeedEntry::new(self.seeds.chosen.or(self.seeds.last).unwrap_or(0));
                self.show(Screen::Seed);
            }
            Item::Options => self.show(Screen::Options),
            Item::Brightness if self.save.settings.brightness == Settings::BRIGHTEST => {
                self.adjust(item, i8::MIN)
            }
            Item::Sound | Item::Brightness | Item::FrameTime => self.adjust(item, 1),
            Item::SelfTest => {
                self.is_unsaved = true;
                self.start_self_test();
            }
            Item::Bootloader => {
                self.is_unsaved = true;
                let body = "The board will restart as a USB drive called RPI-RP2. Copy firmware or a pack onto it, \
                            or switch off and on to come back.";
                self.tell("Bootloader", body);
                self.message.asks_bootloader = true;
            }
            Item::Resume => self.resume(),
            Item::MindView => self.open_mind_view(),
            Item::Quit => self.quit(),
        }
    }

    fn adjust(&mut self, item: Item, by: i8) {
        let settings = &mut self.save.settings;
        match item {
            Item::Sound => settings.sound = !settings.sound,
            Item::FrameTime => settings.frame_time = !settings.frame_time,
            _ => {
                settings.brightness =
                    settings.brightness.saturating_add_signed(by).clamp(1, Settings::BRIGHTEST)
            }
        }
        self.shown_for = 0;
    }

    fn open_pack(&mut self) {
        match self.pack.as_ref().map(|scenes| scenes.len()).map_err(Clone::clone) {
            Ok(0) | Err(FormatError::NotOurs) => {
                let body = "There are none yet. On a computer, write one with\n\
                            tinyfauna new meadow -o my.toml\nand put it on the board with\ntinyfauna pack my.toml";
                self.tell("Your scenes", body);
            }
            Ok(_) => self.show(Screen::Pack),
            Err(FormatError::Newer { version }) => {
                let body = format_args!(
                    "The pack is in version {version} of its format. Flash newer firmware to play it."
                );
                self.tell("Newer pack", body);
            }
            Err(_) => {
                let body =
                    "The pack in flash cannot be read. Copy it to the board again with\ntinyfauna pack";
                self.tell("Damaged pack", body);
            }
        }
    }
}
