use std::fs;

use png::{BitDepth, ColorType};
use tempfile::TempDir;
use tinyfauna_core::Envelope;
use tinyfauna_core::authoring::{Compiled, Error, Source};
use tinyfauna_core::world::{Ink, Pose, Scene, Sprite};

use crate::scenes::{FULL, compile, outcome};

/// Three lines, after which each case goes on.
const START: &str = "map.tiles = '@.o'\npalette = { k = '#000000', K = '#ff8000' }\n[sprites.player]\n";

/// A frame in letters: `.` for clear, and otherwise the place of its ink from `a`.
pub(crate) fn drawn(sprite: Sprite<'_>, pose: Pose, index: usize) -> Vec<String> {
    let frame = sprite.frame(pose, index).unwrap();
    let width = usize::from(frame.size().0);
    let letter =
        |row: &[u8], x: usize| b".abcdefghijklmno"[usize::from(row[x / 2] >> (x % 2 * 4) & 15)] as char;
    frame.pixels().chunks(width.div_ceil(2)).map(|row| (0..width).map(|x| letter(row, x)).collect()).collect()
}

fn png(size: (u32, u32), kind: (ColorType, BitDepth), data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if kind.0 == ColorType::Indexed {
        encoder.set_palette(&[9, 9, 9, 0x80, 0x80, 0x80][..]);
        encoder.set_trns(&[0][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// A sheet whose pixels are shades of grey, where 0 is clear.
fn greys(width: u32, shades: &[u8]) -> Vec<u8> {
    let data: Vec<u8> = shades.iter().flat_map(|&shade| [shade, if shade == 0 { 0 } else { 255 }]).collect();
    png((width, shades.len() as u32 / width), (ColorType::GrayscaleAlpha, BitDepth::Eight), &data)
}

fn with_sheet(sheet: &[u8], keys: &str) -> Result<Compiled, Error> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("sheet.png"), sheet).unwrap();
    Source::new(folder.path().join("scene.toml"), format!("{START}file = 'sheet.png'\n{keys}")).compile()
}

#[test]
fn letters_become_frames_with_their_margins_cut_and_the_commonest_ink_first() {
    let frames = "frames = '''\n..... .....\n.kK2. ..K..\n.KKK. ..K..\n..... .....\n\nK\n.\n'''";
    let compiled = compile(&format!("{START}{frames}")).unwrap();
    let sprite = compiled.scene().find_sprite("Player").unwrap();
    assert!(sprite.inks().eq([Ink::Color([255, 128, 0]), Ink::Color([0; 3]), Ink::Coat(1)]));
    assert_eq!(sprite.color(), [255, 128, 0]);
    let frames = [0, 1, 2].map(|index| drawn(sprite, Pose::Frames, index));
    assert_eq!(frames, [vec!["bac", "aaa"], vec!["a", "a"], vec!["a"]]);
    assert_eq!((sprite.frames(Pose::Frames), sprite.frame(Pose::Walk, 0)), (3, None));
}

#[test]
fn frames_that_are_alike_are_stored_once() {
    let size =
        |walk: &str| compile(&format!("{START}frames = 'kKkKkK'\nwalk = '{walk}'")).unwrap().bytes().len();
    assert_eq!(size("KkKkKk") - size("kKkKkK"), 3);
}

#[test]
fn art_changes_neither_a_run_nor_its_memory() {
    let plain = compile(FULL).unwrap();
    let drawn =
        compile(&format!("{FULL}\n[sprites.player]\nframes = '123'\n[terrain.rock]\ntint = '#804020'"))
            .unwrap();
    assert!(drawn.bytes().len() > plain.bytes().len());
    assert_eq!(outcome(&drawn), outcome(&plain));
    assert_eq!(drawn.scene().memory_words(), plain.scene().memory_words());
}

#[test]
fn a_mistake_in_a_picture_is_refused_with_its_line() {
    let wide = |width| format!("frames = '{}'", "k".repeat(width));
    let letters = "abcdefghijlmnopq";
    let palette: Vec<_> =
        letters.chars().enumerate().map(|(at, letter)| format!("{letter} = '#0000{at:02x}'")).collect();
    let colorful = format!("palette = {{ {} }}\nframes = '{letters}'", palette.join(", "));
    #[rustfmt::skip]
    let cases = [
        ("frames = '''\nkk\nkkk\n'''", 6, "this row has 3 pixels, but the first has 2"),
        ("frames = '''\nk k\nk k\nk\n'''", 7, "this row has 1, but the first has 2"),
        ("frames = '''\nkk\nkk\nkx\n'''", 7, "`x` is not in the palette"),
        ("frames = \"k\\u00e9\"", 4, "`é` is not in the palette"),
        (&wide(33), 4, "33 by 1 pixels, which is too big for an animal"),
        (&wide(300), 4, "300 by 1 pixels, which is too big"),
        (&colorful, 5, "has 16 colours, and the limit is 15"),
        (&format!("frames = '{}'", "k ".repeat(65)), 4, "limit of 64 frames"),
        ("frames = ' '", 4, "`frames` is empty"),
        ("frames = [0, 1]", 4, "must be a picture in letters"),
        ("walk = 'k'", 3, "has no `frames`"),
        ("frame = 'k'", 4, "unknown key `frame`"),
        ("frames = 'k'\nedges = 'k k'", 5, "must have 4 frames"),
        ("frames = 'k'\nsize = 16", 5, "needs `file`"),
        ("palette.ab = '#000000'", 4, "one character"),
        ("palette.2 = '#000000'", 4, "`2` cannot be given a colour"),
        ("frames = 'k'\n[sprites.rock]\nframes = 'k'", 6, "too small for a terrain"),
        ("frames = 'k'\n[terrain.rock]\nover = 'snad'", 6, "unknown terrain `snad`"),
        ("file = 'lost.png'", 4, "there is no picture lost.png"),
    ];
    for (text, line, message) in cases {
        let error = compile(&format!("{START}{text}")).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(message), "{text}\n{error}");
    }
}

#[test]
fn a_sprite_that_nothing_shows_is_warned_of() {
    let compiled = compile("map.tiles = '@'\nspecies.wolf = {}\nsprites.wlof.frames = '2'").unwrap();
    assert!(compiled.warnings().iter().any(|warning| warning.message() == "nothing shows `wlof`"));
}

#[test]
fn a_sheet_is_cut_into_numbered_cells() {
    let sheet = greys(4, &[9, 9, 0, 0, 9, 0, 0, 0, 7, 0, 9, 7, 7, 9, 9, 9]);
    let all = with_sheet(&sheet, "size = 2").unwrap();
    assert_eq!(all.scene().find_sprite("player").unwrap().frames(Pose::Frames), 3);
    assert!(all.files()[0].ends_with("sheet.png") && all.map_file().is_none());

    let picked = with_sheet(&sheet, "size = [2, 2]\nframes = 3\nwalk = [2, 0]").unwrap();
    let sprite = picked.scene().find_sprite("player").unwrap();
    assert_eq!(drawn(sprite, Pose::Frames, 0), ["ab", "aa"]);
    assert_eq!([0, 1].map(|index| drawn(sprite, Pose::Walk, index)), [["b.", "ba"], ["aa", "a."]]);
}

#[test]
fn every_kind_of_png_gives_the_same_sprite() {
    let kinds: [(_, _, &[u8]); 4] = [
        (ColorType::Rgba, BitDepth::Eight, &[128, 128, 128, 200, 1, 2, 3, 100]),
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[128, 128, 255, 255, 0, 0, 0, 0]),
        (ColorType::Indexed, BitDepth::One, &[0b1000_0000]),
        (ColorType::Indexed, BitDepth::Eight, &[1, 0]),
    ];
    for (color, depth, data) in kinds {
        let compiled = with_sheet(&png((2, 1), (color, depth), data), "").unwrap();
        let sprite = compiled.scene().find_sprite("player").unwrap();
        assert!(sprite.inks().eq([Ink::Color([128; 3])]), "{color:?}");
        assert_eq!(drawn(sprite, Pose::Frames, 0), ["a."]);
    }
}

#[test]
fn a_mistake_in_a_sheet_is_refused_with_its_place() {
    let (pair, colorful) = (greys(4, &[9, 9, 0, 0]), greys(20, &(1..=20).collect::<Vec<_>>()));
    #[rustfmt::skip]
    let cases: [(&[u8], _, _); 10] = [
        (b"GIF89a", "", "sheet.png is damaged, or is not a PNG file"),
        (&pair[..pair.len() - 20], "", "sheet.png is damaged"),
        (&greys(2049, &[1; 2049]), "", "2049 by 1 pixels, and the limit is 2048"),
        (&greys(80, &[1; 80]), "", "too big for one frame\n  help: if it has several, add a cell's `size"),
        (&greys(40, &[1; 40]), "", "cell 0 of sheet.png, at 0,0, is 40 by 1 pixels, which is too big"),
        (&colorful, "size = [10, 1]", "20 colours, and the limit is 15\n  help: the first one too many is #101010 in cell 1"),
        (&pair, "size = [3, 1]", ":5: sheet.png is 4 by 1 pixels, which is no whole number of cells of 3 by 1"),
        (&pair, "size = [2, 1]\nframes = 2", "from 0 to 1 in sheet.png, which has 2 by 1 cells"),
        (&pair, "size = [2, 1]\nframes = 1", ":6: cell 1 of sheet.png, at 2,0, is blank"),
        (&greys(1, &[0]), "", "every pixel of sheet.png is clear"),
    ];
    for (sheet, keys, message) in cases {
        let error = with_sheet(sheet, keys).unwrap_err().to_string();
        assert!(error.contains(message), "{message}\n{error}");
    }
}

#[test]
fn the_floor_is_the_stated_one_or_else_the_first_bare_terrain_on_the_map() {
    let floor = |map: &str| {
        let compiled = compile(&format!("terrain.sand.symbol = 's'\nmap = {{ {map} }}")).unwrap();
        let scene = compiled.scene();
        scene.terrains().nth(scene.floor().index()).unwrap().name().to_owned()
    };
    assert_eq!(floor("tiles = 'ss.o'"), "ground");
    assert_eq!(floor("tiles = '~,,#s'"), "sand");
    assert_eq!(floor("tiles = 's..o', floor = 'sand'"), "sand");
}

#[test]
fn a_compiled_sprite_whose_frames_run_past_its_end_is_refused() {
    let compiled = compile(&format!("{START}frames = 'kk'")).unwrap();
    let mut bytes = compiled.bytes().to_vec();
    let end = bytes.len() - 4;
    // The frame's height comes just before its one byte of pixels.
    bytes[end - 2] += 1;
    let checksum = Envelope::checksum(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    assert!(Scene::new(&bytes).unwrap_err().to_string().contains("a sprite"));
}
