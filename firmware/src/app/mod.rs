//! The whole handheld: menus around sessions.

mod choices;
mod facts;
mod io;
mod item;
mod keeping;
mod keys;
mod menu;
mod mind;
mod pages;
mod patience;
mod play;
mod seed;
mod self_test;
mod signals;
mod stage;
mod table;

use core::fmt::{self, Display};

use embedded_graphics::Drawable;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::DrawTarget;
pub use io::{Input, Output};
use item::{Item, Origin};
use keeping::Keeping;
use keys::Keys;
use menu::Shelf;
use mind::MindView;
use seed::{SeedEntry, Seeds};
use self_test::SelfTest;
use signals::Signals;
use stage::Stage;
use tinyfauna_core::world::FormatError;

use crate::draw::Canvas;
use crate::draw::text::Text;
use crate::game::effects::Cue;
use crate::painter::Paint;
use crate::stored::Profile;
use crate::view::Sight;
use crate::{BuiltIn, Button, Buttons, Painter, ScreenSize, Session, Sketch, Storage, StorageError};

/// What the handheld is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The main menu.
    Title,
    /// The list of lessons.
    Lessons,
    /// The list of a pack's scenes.
    Pack,
    /// The settings.
    Options,
    /// Entering a seed.
    Seed,
    /// Colour bars, buttons and a checked run.
    SelfTest,
    /// A notice, or a question.
    Message,
    /// A scene's description and controls, before it starts.
    Intro,
    /// A running scene.
    Playing,
    /// The pause menu.
    Paused,
    /// One animal's stimuli, personality and decision.
    Mind,
    /// A win or a loss, over a world that runs on.
    Ended,
}

#[derive(Clone, Debug)]
struct Message {
    title: &'static str,
    body: Text<256>,
    /// Whether A restarts into the bootloader.
    asks_bootloader: bool,
    /// The screen that it came up over.
    over: Screen,
}

/// The handheld: buttons in, pixels and sounds out, with no knowledge of any board.
///
/// Call [`update`](Self::update) 30 times a second, and draw after it. What it does is a pure function
/// of the pack, the stored save and the inputs.
///
/// ```
/// use tinyfauna_firmware::{App, BOARD_WORDS, Button, Frame, Input, Screen, storage};
///
/// let mut flash = storage::Ram::new();
/// let mut app = App::new(vec![0; BOARD_WORDS], &[], &mut flash);
/// let output = app.update(Input::new(Button::A.into()), &mut flash, |_, _| {});
/// assert_eq!(app.screen(), Screen::Intro);
/// assert!(output.tone().is_some());
///
/// let mut frame = Box::new(Frame::new());
/// app.render(&mut frame);
/// ```
pub struct App<'a, M> {
    stage: Stage<M>,
    pack: Result<Shelf<'a>, FormatError>,
    save: Profile,
    /// Whether the save should be stored at the end of this frame.
    is_unsaved: bool,
    input: Input,
    output: Output,
    keys: Keys,
    signals: Signals,
    seeds: Seeds,
    frame: u32,
    size: ScreenSize,

    screen: Screen,
    cursor: usize,
    /// Frames since the screen came up.
    shown_for: u32,
    /// Frames since then, or since a press in a menu. Text that slides or turns its pages keeps time by it.
    read_for: u32,
    /// Where the session came from, unless it is a guest.
    origin: Option<Origin>,
    /// How many of the built-in scenes are on its menus. With none, the title lists the pack.
    built_ins: usize,
    /// The bytes of that scene, and of its sprites.
    scene: &'a [u8],
    art: &'a [u8],
    keeping: Keeping,
    /// Ticks a frame.
    speed: u8,
    is_new_best: bool,
    message: Message,
    seed_entry: SeedEntry,
    mind: MindView,
    self_test: SelfTest,
}

impl<'a, M: AsRef<[u32]> + AsMut<[u32]>> App<'a, M> {
    /// Loads the save and shows the title.
    ///
    /// `memory` holds the world: [`BOARD_WORDS`](crate::BOARD_WORDS) is enough for every built-in scene
    /// but `throng`, which is on the menu only if it fits.
    /// `pack` is the flash where a [pack](crate::pack) would be, whatever is in it, or an empty slice.
    pub fn new(memory: M, pack: &'a [u8], storage: &mut dyn Storage) -> Self {
        let built_ins = BuiltIn::count_fitting(memory.as_ref().len().max(crate::BOARD_WORDS));
        let pack = menu::shelve(pack);
        let mut save = Profile::new(menu::score_keys(pack.as_deref().unwrap_or_default()));
        let screen = if save.load(storage).is_ok() { Screen::Title } else { Screen::Message };
        let body = "The scores and settings here were saved by newer firmware. They are left as they are, \
                    and this version will save nothing.";
        let keeping = Keeping::new(&save, storage);
        Self {
            stage: Stage::new(memory),
            pack,
            is_unsaved: false,
            input: Input::default(),
            output: Output::default(),
            keys: Keys::default(),
            signals: Signals::default(),
            seeds: Seeds::default(),
            frame: 0,
            size: ScreenSize::STANDARD,
            screen,
            cursor: keeping.first_row(false),
            shown_for: 0,
            read_for: 0,
            origin: None,
            built_ins,
            scene: &[],
            art: &[],
            keeping,
            speed: 1,
            is_new_best: false,
            message: Message {
                title: "Newer save",
                body: Text::new(body),
                asks_bootloader: false,
                over: Screen::Title,
            },
            seed_entry: SeedEntry::default(),
            mind: MindView::default(),
            self_test: SelfTest::default(),
            save,
        }
    }

    /// Advances a frame.
    ///
    /// `on_tick` follows each tick of a session, with the buttons that the session was given. There is
    /// one tick in play, none in a menu, and several when a scene is sped up. `storage` is written only
    /// after the settings change, and when a game with a new best score is paused, ends or is left. If it
    /// [keeps games](Storage::games), a game is also written when it is paused and when one of its rules saves it.
    pub fn update(
        &mut self,
        input: Input,
        storage: &mut dyn Storage,
        mut on_tick: impl FnMut(&Session<M>, Buttons),
    ) -> Output {
        self.advance(input, storage, &mut on_tick)
    }

    fn advance(&mut self, input: Input, storage: &mut dyn Storage, on_tick: play::OnTick<'_, M>) -> Output {
        (self.input, self.output) = (input, Output::default());
        (self.frame, self.shown_for) = (self.frame.wrapping_add(1), self.shown_for.saturating_add(1));
        self.keys.update(input.buttons);
        let is_reading = self.keys.pressed.is_empty() || self.screen == Screen::Playing;
        self.read_for = if is_reading { self.read_for.wrapping_add(1) } else { 0 };
        if !input.buttons.is_empty() {
            self.seeds.stir(input.entropy);
        }
        match self.screen {
            Screen::Title | Screen::Lessons | Screen::Pack | Screen::Options | Screen::Paused => {
                self.run_menu()
            }
            Screen::Seed => self.run_seed_entry(),
            Screen::SelfTest => self.run_self_test(),
            Screen::Message => self.run_message(),
            Screen::Intro => self.run_intro(),
            Screen::Playing => self.run_game(on_tick),
            Screen::Mind => self.run_mind_view(),
            Screen::Ended => self.run_ended(on_tick),
        }
        self.store(storage);

        let (settings, is_running) = (self.save.settings, self.screen == Screen::Playing);
        let is_testing = self.screen == Screen::SelfTest;
        self.output.led =
            if is_testing { self.self_test.led() } else { self.signals.led(input.battery, self.frame) };
        self.output.tone = self.signals.next_tone().filter(|_| settings.sound || is_testing);
        self.output.backlight = self.signals.next_backlight(settings, input.buttons.is_empty(), is_running);
        self.output
    }

    /// Does what this frame has asked of the storage.
    #[inline(never)]
    fn store(&mut self, storage: &mut dyn Storage) {
        if self.tend_saved_game(storage).is_err() {
            self.tell(
                "Not saved",
                "The game could not be saved, so it cannot be continued from here after it is left.",
            );
        }
        if core::mem::take(&mut self.is_unsaved) && self.save.store(storage).is_err() {
            self.tell(
                "Not saved",
                "The flash could not be written. Scores and settings will last until power-off.",
            );
        }
    }

    /// Stores any best score or setting that is not stored yet, such as the score of a game that is under way. If the
    /// storage [keeps games](Storage::games), it saves that game too.
    ///
    /// Call it before the machine stops, if there is warning of that. What the save has gained from elsewhere since
    /// it was loaded is kept.
    ///
    /// # Errors
    ///
    /// If the storage fails. The next call tries again.
    pub fn save(&mut self, storage: &mut dyn Storage) -> Result<(), StorageError> {
        self.is_unsaved = false;
        self.keep_game(storage).and(self.save.store(storage))
    }

    /// Sets the size of the screen that it and its session draw, which is 240x240 until then.
    pub fn set_screen_size(&mut self, size: ScreenSize) {
        self.size = size;
        if let Some(session) = self.stage.session_mut() {
            session.set_screen_size(size);
        }
    }

    /// Has `allow` told, for a board's watchdog, how many milliseconds a scene's load may take at most, and after the load
    /// how many each of its ticks and drawings may. Work with no scene takes well under two seconds.
    pub fn set_watchdog(&mut self, allow: fn(u32)) {
        self.stage.allow = allow;
    }

    /// The size of the screen that it draws.
    pub fn screen_size(&self) -> ScreenSize {
        self.size
    }

    /// This frame at the [screen's size](Self::set_screen_size), to be drawn whole or in strips.
    pub fn painter(&self) -> Painter<'_> {
        Painter::new(self, self.size, self.read_for)
    }

    /// This frame at the [screen's size](Self::set_screen_size), written down in `memory` to be painted later.
    ///
    /// There is none if it does not fit, or if it shrinks the world to suit a small screen. Use the
    /// [`painter`](Self::painter) then. 5,280 words hold the built-in scenes at 240x240.
    pub fn sketch<'m>(&self, memory: &'m mut [u32]) -> Option<Sketch<'m>>
    where
        'a: 'm,
    {
        let art = self.stage.session().map_or(&[][..], |session| self.art_of(session));
        Canvas::sketch((self.size, self.read_for), memory, art, |canvas| self.paint(canvas))
    }

    /// Draws the screen as RGB565 rows of its [own width](Self::set_screen_size), from the start of `pixels`.
    ///
    /// A [`Frame`](crate::Frame) has room for any screen up to 240x240. Rows that do not fit are not drawn.
    /// This is the fast path; the app is also [`Drawable`].
    pub fn render(&self, pixels: &mut [u16]) {
        self.render_rows(0, pixels);
    }

    /// Draws as many whole rows of the screen as fit in `rows`, from row `top`.
    ///
    /// A [`painter`](Self::painter) draws many strips faster.
    pub fn render_rows(&self, top: usize, rows: &mut [u16]) {
        self.painter().paint(top, rows);
    }

    /// What it is showing.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The menu item under the cursor.
    pub fn highlighted(&self) -> Option<&str> {
        self.item(self.cursor).map(|item| self.label(item))
    }

    /// The session, from its intro until it is quit.
    pub fn session(&self) -> Option<&Session<M>> {
        self.stage.session().filter(|_| self.screen != Screen::SelfTest)
    }

    /// The session, to step or restore from outside.
    pub fn session_mut(&mut self) -> Option<&mut Session<M>> {
        self.stage.session_mut().filter(|_| self.screen != Screen::SelfTest)
    }

    /// The session's scene, if it was chosen from the menu and is built in.
    pub fn built_in(&self) -> Option<BuiltIn> {
        match self.origin? {
            Origin::BuiltIn(index) => Some(BuiltIn::ALL[index]),
            Origin::Pack(_) => None,
        }
    }

    /// Shows a session that was made elsewhere, in its own memory, in place of any other.
    ///
    /// Its best score is kept under its scene's name. The next [`update`](Self::update) or [`save`](Self::save)
    /// looks that up, and stores the score of the game that it replaces.
    pub fn play(&mut self, session: Session<M>) {
        let screen = if session.outcome().is_some() { Screen::Ended } else { Screen::Playing };
        self.seeds.last = Some(session.seed());
        self.save.admit(session.setup.key);
        self.is_unsaved = true;
        self.stage.admit(session);
        self.set_screen_size(self.size);
        (self.origin, self.speed, self.is_new_best) = (None, 1, false);
        self.keeping.begin();
        self.show(screen);
    }

    /// Gives back the session that came through [`play`](Self::play), if it is still there, and shows the title.
    pub fn take_session(&mut self) -> Option<Session<M>> {
        self.is_unsaved = true;
        self.stage.take_guest().inspect(|_| self.show(Screen::Title))
    }

    /// The session as drawing sees it.
    #[inline(never)]
    fn sight<'s>(&'s self, session: &'s Session<M>) -> Sight<'s, M> {
        let sight = session.sight();
        Sight {
            art: self.art_of(session),
            scene: if self.origin.is_some() { self.scene } else { sight.scene },
            ..sight
        }
    }

    /// A scene in the pack lends its art, which the session cannot keep.
    fn art_of(&self, session: &Session<M>) -> &'a [u8] {
        if self.origin.is_some() { self.art } else { session.setup.art }
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.cursor, self.shown_for, self.read_for) = (screen, 0, 0, 0);
    }

    /// Shows a menu with the cursor on an item.
    fn show_at(&mut self, screen: Screen, item: Item) {
        self.show(screen);
        let found = self.items().position(|other| other == item);
        self.cursor = found.unwrap_or(0);
    }

    fn is_pressed(&self, button: Button) -> bool {
        self.keys.pressed.contains(button)
    }

    #[inline(never)]
    fn tell(&mut self, title: &'static str, body: impl Display) {
        let over = if self.screen == Screen::Message { self.message.over } else { self.screen };
        self.message = Message { title, body: Text::new(body), asks_bootloader: false, over };
        self.show(Screen::Message);
    }

    fn run_message(&mut self) {
        if self.message.asks_bootloader && self.is_pressed(Button::A) {
            self.output.bootloader = true;
        } else if self.is_pressed(Button::A) || self.is_pressed(Button::B) {
            self.signals.cue(Cue::Back);
            match self.stage.session() {
                Some(_) if self.message.over == Screen::Intro => self.show(Screen::Intro),
                Some(_) => self.show(if self.has_ended() { Screen::Ended } else { Screen::Paused }),
                None if self.message.asks_bootloader => self.show_at(Screen::Options, Item::Bootloader),
                None => self.show(Screen::Title),
            }
        }
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> Paint for App<'_, M> {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        pages::draw(canvas, self);
    }
}

impl<M: AsRef<[u32]> + AsMut<[u32]>> Drawable for App<'_, M> {
    type Color = Rgb565;
    type Output = ();

    fn draw<D: DrawTarget<Color = Rgb565>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.painter().draw(target)
    }
}

impl<M> fmt::Debug for App<'_, M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("App").field("screen", &self.screen).finish_non_exhaustive()
    }
}
