//! PNG files as drawing programs export them.

use std::fs;

use png::{BlendOp, ColorType, DisposeOp};
use tinyfauna_core::authoring::{Compiled, Error, Source};
use tinyfauna_core::world::Pose;

use super::art::drawn;
use super::case_path;

const SNAIL: [&str; 6] =
    ["..kkkk...k.k", ".kollok..s.s", "kolddook.sss", "kodoodokkssk", ".koddoksssk.", "kssssssssk.."];

type Color = [u8; 4];
const CLEAR: Color = [0; 4];
const MAGENTA: Color = [255, 0, 255, 255];

/// A pixel of a snail in a cell of 16 by 16.
fn snail(x: usize, y: usize) -> Option<Color> {
    let letter = *SNAIL.get(y.checked_sub(8)?)?.as_bytes().get(x.checked_sub(2)?)?;
    (letter != b'.').then_some([letter, 100, 50, 255])
}

fn png(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Color) -> Vec<u8> {
    let data: Vec<u8> = (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    bytes
}

/// A sheet of snails on a background, with the colour of its gaps.
fn snails(cells: (usize, usize), margin: usize, spacing: usize, scale: usize, colors: [Color; 2]) -> Vec<u8> {
    let side = |count: usize| (2 * margin + count * (16 + spacing) - spacing) * scale;
    let inside = |at: usize, count: usize| {
        let at = (at / scale).checked_sub(margin).filter(|at| at / (16 + spacing) < count)?;
        Some(at % (16 + spacing)).filter(|&at| at < 16)
    };
    png(side(cells.0), side(cells.1), |x, y| match inside(x, cells.0).zip(inside(y, cells.1)) {
        Some((x, y)) => snail(x, y).unwrap_or(colors[0]),
        None => colors[1],
    })
}

/// `user` is `a` for an animal's sprite, or `rock` for a terrain's.
fn compile(user: &str, file: &[u8], keys: &str) -> Result<Compiled, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.png"), file).unwrap();
    let scene = "map.tiles = '@.o'\nspecies.a = {}\nspawn = [{ species = 'a' }]";
    Source::new(folder.path().join("a.toml"), format!("{scene}\n[sprites.{user}]\nfile = 'a.png'\n{keys}"))
        .compile()
}

/// The frames of a scene that has no warning.
#[track_caller]
fn frames(compiled: Result<Compiled, Error>) -> Vec<Vec<String>> {
    let compiled = compiled.unwrap();
    assert_eq!(compiled.warnings(), []);
    let sprite = compiled.scene().find_sprite("a").unwrap();
    (0..sprite.frames(Pose::Frames)).map(|index| drawn(sprite, Pose::Frames, index)).collect()
}

fn one_snail() -> Vec<String> {
    let frame = frames(compile("a", &snails((1, 1), 0, 0, 1, [CLEAR; 2]), "")).remove(0);
    assert_eq!((frame[0].len(), frame.len()), (12, 6));
    frame
}

/// The error, or else the one warning.
#[track_caller]
fn message(compiled: Result<Compiled, Error>) -> String {
    compiled.map_or_else(|error| error.to_string(), |compiled| compiled.warnings()[0].to_string())
}

#[test]
fn a_misread_sheet_is_refused_with_the_keys_that_read_it_rightly() {
    for (name, advice, count, as_it_is) in [
        ("magenta", &["transparent = \"#ff00ff\""][..], 1, "transparent = false"),
        ("spaced", &["margin = 0", "spacing = 2"], 9, "spacing = 0"),
        ("scaled4x", &["scale = 4"], 1, "scale = 1"),
    ] {
        let source = Source::load(case_path(&format!("{name}.toml"))).unwrap();
        let error = source.compile().unwrap_err().to_string();
        let with = |keys: &[&str]| {
            let mut source = source.clone();
            for key in keys {
                assert!(error.contains(&format!("`{key}`")), "{error}");
                let (key, value) = key.split_once(" = ").unwrap();
                source.set(&format!("sprites.a.{key}"), value).unwrap();
            }
            frames(source.compile())
        };
        assert_eq!(with(advice), vec![one_snail(); count], "{name}");
        assert_ne!(with(&[as_it_is]), with(advice));
    }
}

#[test]
fn other_exports_are_told_apart_and_read() {
    const WHITE: Color = [255; 4];
    #[rustfmt::skip]
    let cases = [
        ((1, 1), 0, 0, 1, [WHITE; 2], "", "transparent = \"#ffffff\""),
        ((3, 2), 0, 0, 1, [MAGENTA; 2], "size = 16", "transparent = \"#ff00ff\""),
        ((3, 2), 1, 1, 1, [CLEAR; 2], "size = 16", "margin = 1\nspacing = 1"),
        ((3, 3), 1, 1, 1, [CLEAR; 2], "size = 16", "margin = 1\nspacing = 1"),
        ((3, 3), 0, 2, 1, [CLEAR; 2], "size = 16", "margin = 0\nspacing = 2"),
        ((3, 2), 1, 1, 1, [CLEAR, WHITE], "size = 16", "margin = 1\nspacing = 1"),
        ((4, 4), 2, 4, 1, [CLEAR; 2], "size = 16", "margin = 2\nspacing = 4"),
        ((3, 2), 3, 0, 1, [CLEAR; 2], "size = 16", "margin = 3\nspacing = 0"),
        ((2, 1), 0, 0, 2, [CLEAR; 2], "size = 16", "scale = 2"),
        ((12, 1), 0, 0, 4, [CLEAR; 2], "size = 16", "scale = 4"),
        ((2, 2), 0, 0, 3, [CLEAR; 2], "size = 16", "scale = 3"),
        ((1, 1), 0, 0, 4, [CLEAR; 2], "", "scale = 4"),
        ((1, 1), 0, 0, 10, [CLEAR; 2], "", "scale = 10"),
        ((2, 1), 0, 0, 1, [CLEAR; 2], "", "size = 16"),
    ];
    for (cells, margin, spacing, scale, colors, given, missing) in cases {
        let file = snails(cells, margin, spacing, scale, colors);
        let message = message(compile("a", &file, given));
        assert!(missing.lines().all(|key| message.contains(&format!("`{key}`"))), "{missing}\n{message}");
        let read = frames(compile("a", &file, &format!("{given}\n{missing}")));
        assert_eq!(read, vec![one_snail(); cells.0 * cells.1], "{missing}");
    }
    let all_at_once = snails((3, 2), 1, 2, 4, [MAGENTA; 2]);
    let keys = "size = 16\nmargin = 1\nspacing = 2\nscale = 4\ntransparent = '#FF00FF'";
    assert_eq!(frames(compile("a", &all_at_once, keys)), vec![one_snail(); 6]);
    let tile = png(64, 64, |x, y| [((x / 4 + y / 4) % 5) as u8, 0, 0, 255]);
    assert!(message(compile("rock", &tile, "size = 16")).contains("`scale = 4`"));
    let halves = message(compile("a", &snails((2, 1), 0, 0, 1, [CLEAR; 2]), "size = [8, 16]"));
    assert!(halves.contains("cut in pieces"), "{halves}");
}

#[test]
fn ordinary_sheets_pass_with_no_word() {
    let shade = |value: usize| [value as u8, 0, 0, 255];
    let tank = |x: usize, y: usize| if y > 3 || x % 8 == 4 { shade(x % 8 / 2 + y % 2) } else { CLEAR };
    let chest = |x: usize, y: usize| shade(usize::from(x.min(y) > 0 && x.max(y) < 15 && x != y && y != 5));
    for (user, file, keys) in [
        ("a", snails((10, 1), 0, 0, 1, [CLEAR; 2]), "size = 16"),
        ("a", snails((2, 2), 0, 0, 2, [CLEAR; 2]), "size = 32"),
        ("a", snails((1, 1), 0, 0, 2, [CLEAR; 2]), ""),
        ("a", png(160, 32, |x, y| tank(x / 2, y / 2 % 8)), "size = 16"),
        ("a", png(16, 16, chest), ""),
        ("a", png(16, 16, |_, _| MAGENTA), ""),
        ("a", png(32, 16, |x, y| snail(x / 2, y).unwrap_or(CLEAR)), ""),
        ("rock", snails((10, 1), 0, 0, 1, [shade(9); 2]), "size = 16"),
        ("rock", png(64, 64, |x, y| shade(x / 16 + y / 16)), "size = 16"),
        ("rock", png(32, 32, |x, y| shade(x / 2 * (y / 2) % 5)), "size = 16"),
    ] {
        assert_eq!(compile(user, &file, keys).unwrap().warnings(), [], "{user} {keys}");
    }
}

#[test]
fn a_key_that_does_not_fit_the_picture_is_refused() {
    let file = snails((2, 1), 0, 0, 4, [MAGENTA; 2]);
    for (keys, cause) in [
        ("scale = 8", "not made of squares of 8 by 8 pixels\n  help: it is enlarged 4 times"),
        ("transparent = '#ff00fe'", "no pixel of this colour\n  help: its top left pixel is #ff00ff"),
        ("transparent = true", "must be a colour"),
        ("spacing = 1", "needs the `size`"),
        ("scale = 4\nsize = 16\nspacing = 1", "32 by 16 pixels after `scale`, which is no whole number"),
    ] {
        let error = compile("a", &file, keys).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_animated_png_gives_all_its_frames() {
    let both = frames(Source::load(case_path("apng.toml")).unwrap().compile());
    let mirrored: Vec<String> = one_snail().iter().map(|row| row.chars().rev().collect()).collect();
    assert_eq!(both, [one_snail(), mirrored]);
}

#[test]
fn an_animations_frames_are_put_together_as_a_viewer_does_and_keep_their_pace() {
    const INK: Color = [9, 9, 9, 255];
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(ColorType::Rgba);
    encoder.set_animated(4, 0).unwrap();
    encoder.set_sep_def_img(true).unwrap();
    encoder.set_frame_delay(1, 5).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[MAGENTA; 3].concat()).unwrap();
    for (x, pixels, blend, dispose) in [
        (0, &[INK, CLEAR, CLEAR][..], BlendOp::Source, DisposeOp::None),
        (0, &[CLEAR, INK], BlendOp::Over, DisposeOp::Previous),
        (2, &[INK], BlendOp::Over, DisposeOp::Background),
        (0, &[CLEAR, INK], BlendOp::Source, DisposeOp::None),
    ] {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(pixels.len() as u32, 1).unwrap();
        writer.set_frame_position(x, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&pixels.concat()).unwrap();
    }
    writer.finish().unwrap();
    assert_eq!(frames(compile("a", &file, "turns = true")), [["a.."], ["aa."], ["a.a"], [".a."]]);
    assert_eq!(frames(compile("a", &file, "frames = 2")), [["a.a"]]);
    let bytes = |keys| compile("a", &file, keys).unwrap().into_bytes();
    assert!(bytes("") == bytes("rate = 5") && bytes("") != bytes("rate = 10"));
}
