//! Links, and the moments that they carry. `tests/browser` opens them on the real site.

use std::collections::BTreeMap;
use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use tinyfauna_core::Envelope;
use tinyfauna_core::authoring::Source;
use tinyfauna_firmware::{Button, RULES};

use super::PEN;
use crate::recording::{Poke, Touch};
use crate::window::document::Document;
use crate::window::link::Work;
use crate::window::stage::Moment;
use crate::window::stage::Stage;

/// What `work` gave when the format was new.
const FIRST_VERSION: &str = include_str!("../../../tests/fixtures/v1.link");

fn start(text: &str) -> Stage {
    Stage::start(Document::new(Source::new("pen.toml", text), false).unwrap(), Some(7)).unwrap()
}

/// A run that has been rewound to after a poke and before another.
fn played() -> Stage {
    let mut stage = start(PEN);
    for _ in 0..2 {
        (0..100).for_each(|_| stage.play(Button::Right.into()).unwrap());
        stage.poke(Button::Down.into(), &Poke { at: (100, 100), what: Touch::Noise(96) }).unwrap().unwrap();
    }
    stage.seek(150).unwrap();
    stage
}

fn work() -> Work {
    Work {
        name: "pen.toml".into(),
        text: PEN.into(),
        draft: Some("seed =".into()),
        saved: None,
        files: BTreeMap::from([("lane.map".into(), vec![1, 2, 3])]),
        seed: 7,
        moment: Some(played().moment().unwrap()),
    }
}

fn arrive(text: &str, moment: Moment) -> Stage {
    let mut stage = start(text);
    stage.head_for(moment);
    stage.moment().unwrap();
    stage
}

fn places(stage: &Stage) -> Vec<String> {
    stage
        .timeline()
        .game()
        .world()
        .creatures()
        .map(|one| format!("{} {:?}", one.id(), one.position()))
        .collect()
}

#[test]
fn a_link_opens_the_same_game_at_the_same_tick_with_the_run_that_led_there() {
    let opened = Work::from_fragment(&work().to_fragment().unwrap()).unwrap();
    assert_eq!(opened, work());
    let (mut ours, mut theirs) = (played(), arrive(PEN, opened.moment.unwrap()));
    assert_eq!(theirs.timeline().recording().verify().unwrap(), None);
    for tick in [150, 120, 30] {
        ours.seek(tick).unwrap();
        theirs.seek(tick).unwrap();
        assert_eq!(theirs.timeline().game().hash(), ours.timeline().game().hash());
    }
}

#[test]
fn where_the_same_buttons_lead_elsewhere_the_animals_are_still_where_the_link_had_them() {
    let moment = Moment { rules: RULES - 1, ..played().moment().unwrap() };
    let mut theirs = arrive(&PEN.replace("walk = 16", "walk = 30"), moment);
    assert_eq!(places(&theirs), places(&played()));
    theirs.seek(149).unwrap();
    assert_ne!(places(&theirs), places(&played()));
    theirs.advance().unwrap();
    assert_eq!(places(&theirs), places(&played()));
}

#[test]
fn a_link_of_the_first_version_opens_whole() {
    let Work { name, text, draft, saved, files, seed, moment } =
        Work::from_fragment(FIRST_VERSION.trim()).unwrap();
    assert_eq!((&*name, draft.as_deref(), saved, seed), ("pen.toml", Some("seed ="), None, 7));
    assert_eq!(files["lane.map"], [1, 2, 3]);
    let stage = arrive(&text, moment.unwrap());
    assert_eq!((stage.timeline().now(), stage.timeline().recording().pokes().len()), (150, 1));
    let world = stage.timeline().game().world();
    let pixels: Vec<_> =
        world.creatures().map(|one| (one.position().x.pixels(), one.position().y.pixels())).collect();
    assert_eq!(pixels, [(85, 94), (128, 116), (230, 82), (224, 46), (216, 80), (137, 69)]);
}

#[test]
fn a_link_is_still_read_with_what_a_sentence_or_a_mail_adds_to_it() {
    let link = work().to_fragment().unwrap();
    for text in [format!("{link})."), format!("{}%20{}", &link[..70], &link[70..])] {
        assert_eq!(Work::from_fragment(&text).unwrap(), work());
    }
}

#[test]
fn a_link_that_is_cut_changed_newer_or_too_large_says_so() {
    let link = work().to_fragment().unwrap();
    let wrapped = |version, plain: &mut dyn Read| {
        let mut packed = Vec::new();
        flate2::read::DeflateEncoder::new(plain, flate2::Compression::fast())
            .read_to_end(&mut packed)
            .unwrap();
        format!(
            "#scene={}&end",
            BASE64_URL_SAFE_NO_PAD.encode(Envelope { magic: *b"TFWK", version }.wrap(&packed))
        )
    };
    for (fragment, why) in [
        (link[..link.len() / 2].into(), "cut off"),
        (format!("{}{}", &link[..100], &link[104..]), "damaged"),
        (link.replace("#scene=", "#scene=é"), "damaged"),
        (wrapped(1, &mut &[0xFF; 9][..]), "damaged"),
        (wrapped(2, &mut &[0][..]), "newer"),
        (wrapped(1, &mut std::io::repeat(0).take(33 << 20)), "32 MiB"),
        ("#top".into(), "no scene"),
        ("#".repeat(600_000), "512 KiB"),
    ] {
        let error = Work::from_fragment(&fragment).unwrap_err().to_string();
        assert!(error.contains(why), "{why}: {error}");
    }
}

#[test]
fn a_link_too_large_for_a_browser_is_not_made() {
    let noise = (0..200_000_u32).flat_map(|number| Envelope::checksum(&number.to_le_bytes()).to_le_bytes());
    let heavy = Work { files: BTreeMap::from([("noise.png".into(), noise.collect())]), ..work() };
    assert!(heavy.to_fragment().unwrap_err().to_string().contains("the limit is 512"));
}
