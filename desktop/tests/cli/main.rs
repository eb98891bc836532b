//! The commands, run as a user runs them: in a folder of their own, with no display.

mod audit;
mod authoring;
mod compile;
mod device;
mod explain;
mod export;
mod games;
mod learning;
mod limits;
mod lives;
mod outputs;
mod path;
mod replay;
mod run;
mod sweep;
mod text;
mod timing;
mod warnings;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A folder that starts with the fixtures in it.
struct Folder(TempDir);

struct Finished {
    code: i32,
    out: String,
    error: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::Builder::new().prefix("звери ").tempdir().unwrap());
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")).unwrap() {
            let file = file.unwrap();
            fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tinyfauna"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn finish(&self, arguments: &str) -> Finished {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Finished {
            code: output.status.code().unwrap(),
            out: text(&output.stdout),
            error: text(&output.stderr),
        }
    }

    /// The output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let Finished { code, out, error } = self.finish(arguments);
        assert_eq!(code, 0, "{arguments}: {error}");
        out
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(arguments)).unwrap()
    }

    #[track_caller]
    fn json_lines(&self, arguments: &str) -> Vec<Value> {
        self.ok(arguments).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Requires exit code 2, nothing on stdout, and an error that holds each of `words`.
    #[track_caller]
    fn refuses(&self, arguments: &str, words: &[&str]) {
        let Finished { code, out, error } = self.finish(arguments);
        assert_eq!((code, out.as_str()), (2, ""), "{arguments}: {error}");
        assert!(words.iter().all(|word| error.contains(word)), "{arguments}: no {words:?} in\n{error}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_window_with_no_display_points_to_run() {
    for arguments in ["", "--seed 3", "play", "play pen.toml --record r.tfr", "replay v1.tfr"] {
        let folder = Folder::new();
        let cause = if cfg!(feature = "window") { "no display" } else { "no window" };
        folder.refuses(arguments, &[cause, "tinyfauna run"]);
        assert!(!folder.path("r.tfr").exists());
    }
}
