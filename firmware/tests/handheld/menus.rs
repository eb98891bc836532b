use tinyfauna_firmware::Button::{A, B, Down, Left, Right, Up, X, Y};
use tinyfauna_firmware::storage::{PAGE, Ram};
use tinyfauna_firmware::{BuiltIn, Button, Buttons, Input, Screen, Storage, StorageError};

use crate::rig::{ERRAND, Rig, built_in, packed, session};

#[test]
fn every_built_in_scene_starts_from_the_menu_and_runs_as_it_does_alone() {
    for (index, scene) in BuiltIn::ALL.iter().enumerate() {
        let mut rig = Rig::new();
        rig.app =
            tinyfauna_firmware::App::new(vec![0; scene.scene().unwrap().memory_words()], &[], &mut rig.flash);
        match ["Meadow", "Swarm", "Life", "Keep", "Shepherd", "Village", "Pup", "Savanna"].get(index) {
            Some(game) => rig.start(&[game]),
            None => rig.start(&["Lessons", scene.name()]),
        }
        rig.hold(&[Right, A], 20);
        let mut alone = built_in(scene.name(), rig.game().seed());
        rig.ticks.iter().for_each(|&buttons| alone.tick(buttons));
        assert_eq!(
            (rig.app.built_in(), rig.game().now(), rig.game().hash()),
            (Some(*scene), 21, alone.hash())
        );

        rig.press(Y);
        rig.choose("Quit");
        assert!(rig.app.session().is_none());
        assert!(rig.app.highlighted().unwrap().eq_ignore_ascii_case(scene.name()));
    }
}

#[test]
fn the_throng_is_on_the_menu_only_where_it_fits() {
    let throng = BuiltIn::find("throng").unwrap();
    assert_eq!(BuiltIn::ALL.last(), Some(&throng));
    let words = throng.scene().unwrap().memory_words();
    for (words, last) in [(words - 1, "crowd"), (words, "throng")] {
        let mut rig = Rig::new();
        rig.app = tinyfauna_firmware::App::new(vec![0; words], &[], &mut rig.flash);
        rig.choose("Lessons");
        rig.press(Up);
        assert_eq!(rig.app.highlighted(), Some(last));
        rig.start(&[last]);
        assert_eq!(rig.game().world().creatures().count(), if last == "throng" { 1024 } else { 256 });
    }
}

#[test]
fn the_press_that_starts_a_game_does_not_act_in_it() {
    let mut rig = Rig::new();
    rig.choose("Swarm");
    rig.hold(&[A], 5);
    assert_eq!(rig.ticks, [Buttons::NONE; 4]);
}

#[test]
fn a_held_direction_repeats_in_menus_and_wraps() {
    let mut rig = Rig::new();
    rig.hold(&[Up], 10);
    assert_eq!(rig.app.highlighted(), Some("Options"));
    rig.hold(&[Up], 10);
    assert_eq!(rig.app.highlighted(), Some("Your scenes"));
}

#[test]
fn pausing_and_the_mind_view_change_nothing_and_show_each_animal_and_page() {
    let mut rig = Rig::new();
    rig.start(&["Meadow"]);
    rig.hold(&[], 100);
    let before = rig.game().hash();
    rig.press(Y);
    rig.choose("Mind view");
    let mut seen = vec![rig.picture()];
    for button in [Right, Right, A, Down, A] {
        rig.press(button);
        assert!(!seen.contains(&rig.picture()), "{button:?} showed nothing new");
        seen.push(rig.picture());
    }
    for button in [A, Left, Left] {
        rig.press(button);
    }
    assert!(rig.picture() == seen[0]);
    rig.press(B);
    assert_eq!((rig.app.screen(), rig.game().hash()), (Screen::Paused, before));
}

#[test]
fn life_runs_at_one_to_eight_ticks_a_frame() {
    let mut rig = Rig::new();
    rig.start(&["Life"]);
    for (button, speed) in [(B, 1), (X, 2), (X, 4), (X, 8), (X, 8), (B, 4)] {
        rig.press(button);
        rig.ticks.clear();
        rig.hold(&[], 1);
        assert_eq!(rig.ticks.len(), speed);
    }
    rig.ticks.clear();
    rig.hold(&[Right], 4);
    assert_eq!(rig.ticks.iter().filter(|buttons| buttons.contains(Right)).count(), 1);
}

fn first_seed(machine: fn(Input) -> Input) -> u32 {
    let mut rig = Rig { machine, ..Rig::new() };
    rig.start(&["Meadow"]);
    rig.game().seed()
}

#[test]
fn seeds_follow_the_entropy_of_the_first_press() {
    assert_eq!(first_seed(|input| input.with_entropy(1)), first_seed(|input| input.with_entropy(1)));
    assert_ne!(first_seed(|input| input.with_entropy(1)), first_seed(|input| input.with_entropy(2)));
}

#[test]
fn a_seed_can_be_repeated_entered_and_cleared() {
    let mut rig = Rig::new();
    let seed_after = |rig: &mut Rig<'_>, presses: &[Button]| {
        rig.choose("Seed");
        presses.iter().for_each(|&button| _ = rig.press(button));
        rig.choose("Swarm");
        let seed = rig.game().seed();
        rig.press(B);
        seed
    };
    assert_eq!(seed_after(&mut rig, &[Up, Up, Left, Down, A]), 92);
    assert_eq!(seed_after(&mut rig, &[Up, B]), 92);
    // 9,000,000,092 is refused, and 4,000,000,092 is not.
    assert_eq!(seed_after(&mut rig, &[Right, Down, A, Down, Down, Down, Down, Down, A]), 4_000_000_092);
    let random = seed_after(&mut rig, &[X]);
    assert!(random < 100_000);
    assert_eq!(seed_after(&mut rig, &[A]), random);
}

#[test]
fn restart_keeps_the_seed_and_a_scene_may_fix_its_own() {
    let pack = packed(&[&ERRAND.replace("version = 1", "version = 1\nseed = 77")]);
    let mut rig = Rig::boot(&pack, Ram::new());
    rig.start(&["Your scenes", "errand"]);
    for (item, is_same) in [("Restart", true), ("New seed", false)] {
        rig.hold(&[], 10);
        rig.press(Y);
        rig.choose(item);
        assert_eq!((rig.game().now(), rig.game().seed() == 77), (1, is_same));
    }
}

#[test]
fn a_best_score_and_the_settings_survive_power_off() {
    let pack = packed(&[ERRAND]);
    let list = |flash: &Ram| {
        let mut rig = Rig::boot(&pack, flash.clone());
        let output = rig.choose("Your scenes");
        (rig.picture(), output.tone().is_some(), output.backlight())
    };
    let (mut rig, new) = (Rig::boot(&pack, Ram::new()), list(&Ram::new()));
    rig.choose("Options");
    rig.choose("Sound");
    rig.choose("Brightness");
    rig.hold(&[], 60);
    let set = list(&rig.flash);
    assert!(set.0 == new.0 && (new.1, set.1) == (true, false) && set.2 > new.2);

    rig.press(B);
    rig.start(&["Your scenes", "errand"]);
    rig.hold(&[Right], 200);
    assert_eq!(rig.app.screen(), Screen::Ended);
    assert!(list(&rig.flash).0 != new.0);

    let saved = rig.flash.clone();
    rig.choose("Restart");
    rig.hold(&[], 60);
    rig.hold(&[Right], 200);
    assert_eq!(rig.app.screen(), Screen::Ended);
    assert!(rig.flash == saved, "a worse score was written");
}

#[test]
fn flash_that_cannot_be_written_gets_a_message() {
    struct Dead;
    impl Storage for Dead {
        fn read(&mut self, _: usize, _: &mut [u8]) -> Result<(), StorageError> {
            Err(StorageError::new())
        }
        fn erase(&mut self, _: usize) -> Result<(), StorageError> {
            Err(StorageError::new())
        }
        fn program(&mut self, _: usize, _: &[u8; PAGE]) -> Result<(), StorageError> {
            Err(StorageError::new())
        }
    }
    let mut rig = Rig::new();
    rig.choose("Options");
    rig.choose("Sound");
    rig.app.update(Input::new(B.into()), &mut Dead, |_, _| {});
    assert_eq!(rig.app.screen(), Screen::Message);
}

#[test]
fn a_missing_a_damaged_and_an_unplayable_pack_each_get_their_own_message() {
    let mut damaged = packed(&[ERRAND]);
    damaged[40] ^= 1;
    let unplayable = packed(&[&ERRAND.replace("meadow", "chess")]);
    let mut seen = Vec::new();
    for pack in [&[0xFF; 64][..], &damaged, &unplayable] {
        let mut rig = Rig::boot(pack, Ram::new());
        rig.choose("Your scenes");
        if rig.app.screen() == Screen::Pack {
            rig.choose("errand");
        }
        assert_eq!(rig.app.screen(), Screen::Message);
        assert!(!seen.contains(&rig.picture()));
        seen.push(rig.picture());
        rig.press(A);
        rig.start(&["Meadow"]);
    }
}

#[test]
fn the_self_test_passes_and_takes_a_long_press_to_leave() {
    let mut rig = Rig::new();
    rig.choose("Options");
    rig.choose("Self-test");
    assert_eq!(rig.hold(&[], 130).led(), [0, 120, 0]);
    for &button in Button::ALL {
        let before = rig.picture();
        rig.press(button);
        assert!(rig.picture() != before, "{button:?}");
    }
    assert_eq!((rig.app.screen(), rig.ticks.len()), (Screen::SelfTest, 0));
    rig.hold(&[B], 40);
    assert_eq!(rig.app.screen(), Screen::Options);
}

#[test]
fn the_bootloader_is_offered_only_where_there_is_one_and_asks_first() {
    let mut rig = Rig::new();
    rig.choose("Options");
    rig.press(Up);
    assert_eq!(rig.app.highlighted(), Some("Self-test"));
    rig.machine = |input| input.with_bootloader(true);
    assert!(!rig.choose("Bootloader").bootloader());
    assert!(!rig.press(B).bootloader());
    rig.choose("Bootloader");
    assert!(rig.press(A).bootloader());
}

#[test]
fn the_backlight_dims_when_idle_and_any_button_wakes_it() {
    let mut rig = Rig::new();
    let bright = rig.hold(&[], 29 * 30).backlight();
    // A board squares the level, and a backlight goes out below 0.5% of full power, which is level 18.
    assert!((20..bright / 4).contains(&rig.hold(&[], 4 * 30).backlight()));
    assert_eq!(rig.press(X).backlight(), bright);
}

#[test]
fn the_battery_and_the_frame_time_are_shown() {
    let title = |machine| {
        let mut rig = Rig { machine, ..Rig::new() };
        let is_lit = (0..70).any(|_| rig.frame(Buttons::NONE).led() != [0; 3]);
        (rig.picture(), is_lit)
    };
    let (full, low) =
        (title(|input| input.with_battery(100, false)), title(|input| input.with_battery(5, false)));
    assert!(full.0 != low.0 && (full.1, low.1) == (false, true));

    let mut rig = Rig::new();
    rig.choose("Options");
    for is_shown in [false, true] {
        let [quick, slow] =
            [|input: Input| input.with_frame_micros(9_000), |input: Input| input.with_frame_micros(u32::MAX)]
                .map(|machine: fn(Input) -> Input| {
                    rig.machine = machine;
                    rig.hold(&[], 1);
                    rig.picture()
                });
        assert_eq!(quick != slow, is_shown);
        rig.choose("Frame time");
    }
}

#[test]
fn gathering_plays_a_rising_tune_and_lights_the_led() {
    let mut rig = Rig::new();
    rig.app.play(session(ERRAND, 1));
    let outputs: Vec<_> =
        (0..200).map(|_| rig.frame(Right.into())).filter(|output| output.tone().is_some()).collect();
    assert!(outputs[0].tone() < outputs[3].tone() && outputs[3].tone() < outputs[6].tone());
    assert_eq!(outputs[0].led(), [0, 120, 0]);
}

#[test]
fn a_guest_session_can_be_swapped_in_restarted_and_taken_out() {
    let mut rig = Rig::new();
    rig.start(&["Meadow"]);
    assert!(rig.app.take_session().is_none());
    rig.app.play(session(ERRAND, 5));
    rig.hold(&[Right], 200);
    assert!(rig.flash != Ram::new(), "a scene that is not on the handheld got no best score");
    assert_eq!(rig.choose("Restart").restart(), Some(5));
    assert_eq!(rig.app.take_session().map(|guest| guest.seed()), Some(5));
    rig.start(&["Meadow"]);
}

#[test]
fn a_packs_own_game_has_its_scenes_on_the_title_and_goes_back_there() {
    let pack = packed(&[ERRAND, &ERRAND.replace("errand", "chore")]);
    let mut rig = Rig::boot(&pack, Ram::new());
    rig.machine = tinyfauna_firmware::Input::without_backlight;
    rig.app.show_only_pack();
    let round = |rig: &mut Rig<'_>, count| {
        let next = |_| (rig.app.highlighted().unwrap().to_owned(), rig.press(Button::Down)).0;
        (0..count).map(next).collect::<Vec<_>>()
    };
    assert_eq!(round(&mut rig, 5), ["errand", "chore", "Seed", "Options", "errand"]);
    rig.start(&["chore"]);
    rig.app.pause();
    rig.choose("Quit");
    assert_eq!((rig.app.screen(), rig.app.highlighted()), (Screen::Title, Some("chore")));
    rig.app.pause();
    rig.choose("Options");
    assert_eq!(round(&mut rig, 4), ["Sound", "Frame time", "Self-test", "Sound"]);
}
