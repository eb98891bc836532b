//! The web page that the `browser` binary runs in. `tinyfauna export` fills it in.

/// Its markup, with `{{NAME}}` where each part goes.
pub const MARKUP: &str = include_str!("../boards/browser/page.html");

/// Its style sheet.
pub const STYLE: &str = include_str!("../boards/browser/page.css");

/// Its script.
pub const SCRIPT: &str = concat!(
    include_str!("../boards/browser/controls.js"),
    include_str!("../boards/browser/speaker.js"),
    include_str!("../boards/browser/saves.js"),
    include_str!("../boards/browser/page.js"),
);

/// The export by which the script starts a player. Its number goes up when the two change how they talk.
pub const ENTRY: &str = "start_tinyfauna_2";
