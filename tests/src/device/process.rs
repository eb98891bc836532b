//! The Node processes that serve emulated boards.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Chip;

/// Node takes seconds to bring an emulator up to speed, so a process goes on to serve another board of its chip.
/// It ends when its input closes, as that does at our exit.
static IDLE: Mutex<Vec<Process>> = Mutex::new(Vec::new());

struct Process {
    chip: Chip,
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Process {
    fn start(chip: Chip) -> Result<Self> {
        let mut node = super::node()?;
        let mut child = node.arg("src/main.js").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let requests = child.stdin.take().context("no pipe to the emulator")?;
        let replies = BufReader::new(child.stdout.take().context("no pipe from the emulator")?);
        Ok(Self { chip, child, requests, replies })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The use of a process. It has none after one has failed to answer.
pub(super) struct Lease(Option<Process>);

impl Lease {
    pub(super) fn new(chip: Chip) -> Result<Self> {
        let idle = IDLE.lock().unwrap().extract_if(.., |process| process.chip == chip).next();
        Ok(Self(Some(idle.map_or_else(|| Process::start(chip), Ok)?)))
    }

    /// Sends a request, and waits for its answer.
    pub(super) fn ask(&mut self, request: &Value) -> Result<Value> {
        let mut process = self.0.take().context("the emulator has ended")?;
        let mut line = String::new();
        process.requests.write_all(format!("{request}\n").as_bytes())?;
        ensure!(process.replies.read_line(&mut line)? > 0, "the emulator ended: its error is above");
        let answer = serde_json::from_str(&line).with_context(|| format!("the emulator said {line}"))?;
        self.0 = Some(process);
        Ok(answer)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        IDLE.lock().unwrap().extend(self.0.take());
    }
}
