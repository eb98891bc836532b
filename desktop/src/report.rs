//! How a command ends: its exit code, and its error as people read it.

use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use tinyfauna_core::authoring;

use crate::errors::Errors;
use crate::text::{printable, printable_cell};

/// The result of a command that ran to its end. Bad input is an `Err`, and exits with 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Exit code 0.
    Success,
    /// A check found something: exit code 1.
    Differs,
}

/// An error at a place in a text file, shown with the line it is on.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    file: Box<str>,
    text: Box<str>,
    span: Option<Range<usize>>,
    line: Option<usize>,
    message: String,
    help: Option<String>,
}

impl Diagnostic {
    /// An error at the bytes `span` of `text`, the contents of `file`.
    pub(crate) fn new(
        file: &str,
        text: &str,
        span: Option<Range<usize>>,
        message: impl Into<String>,
    ) -> Self {
        let span = span.filter(|span| text.get(span.clone()).is_some());
        let line = span.as_ref().map(|span| text[..span.start].matches('\n').count() + 1);
        Self { file: file.into(), text: text.into(), span, line, message: message.into(), help: None }
    }

    /// An error on a whole line, counted from 1.
    pub(crate) fn on_line(file: &str, text: &str, line: u32, message: impl Into<String>) -> Self {
        Self::new(file, text, line_span(text, line), message)
    }

    /// The error in a text file that is behind an error, if one is.
    pub(crate) fn within(error: &anyhow::Error) -> Option<Self> {
        let authored = || error.downcast_ref::<authoring::Error>().cloned().map(Self::from);
        error.downcast_ref::<Self>().cloned().or_else(authored)
    }

    /// Adds what to do about it.
    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Puts the circumstances before the message.
    pub(crate) fn because(self, circumstances: &str) -> Self {
        Self { message: format!("{circumstances}: {}", self.message), ..self }
    }

    /// The message and its help, for where the line would say nothing.
    #[cfg(feature = "window")]
    pub(crate) fn without_place(&self) -> String {
        self.help.as_ref().map_or(self.message.clone(), |help| format!("{} ({help})", self.message))
    }

    pub(crate) fn line(&self) -> Option<usize> {
        self.line
    }

    /// The name of the file at fault, and the bytes of it that are, if that is known.
    pub(crate) fn place(&self) -> (&str, Option<Range<usize>>) {
        (&self.file, self.span.clone())
    }

    /// What to do about it.
    pub(crate) fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// It as an item of `check --json`'s warnings.
    pub(crate) fn to_json(&self) -> Value {
        json!({ "file": self.file, "line": self.line, "message": self.message, "help": self.help })
    }

    /// What is wrong, without where.
    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    fn render(&self, level: Level<'static>, renderer: &Renderer) -> String {
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        let file = printable_cell(&self.file);
        group = match (&self.span, self.line) {
            (Some(span), _) => {
                // A replacement mark may be longer than the character that it stands for.
                let [start, end] = [span.start, span.end].map(|at| printable(&self.text[..at]).len());
                let snippet = Snippet::source(printable(&self.text)).path(file);
                group.element(snippet.annotation(AnnotationKind::Primary.span(start..end)))
            }
            (None, Some(line)) => group.element(Origin::path(file).line(line)),
            (None, None) => group.element(Origin::path(file)),
        };
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl From<authoring::Error> for Diagnostic {
    fn from(error: authoring::Error) -> Self {
        let file = error.file().display().to_string();
        let found = Self::new(&file, error.source_text().unwrap_or(""), error.span(), error.message());
        let line = error.line().map(|line| line as usize);
        Self { line, help: error.help().map(String::from), ..found }
    }
}

fn line_span(text: &str, line: u32) -> Option<Range<usize>> {
    let index = line.checked_sub(1)? as usize;
    let start: usize = text.split_inclusive('\n').take(index).map(str::len).sum();
    let row = text[start..].lines().next()?;
    Some(start + row.len() - row.trim_start().len()..start + row.trim_end().len()).filter(|s| !s.is_empty())
}

/// An error as the terminal or the window shows it.
pub(crate) fn describe(error: &anyhow::Error, colour: bool) -> String {
    let renderer = renderer(colour);
    if let Some(diagnostic) = Diagnostic::within(error) {
        return diagnostic.render(Level::ERROR, &renderer);
    }
    let each = error.downcast_ref::<Errors>().into_iter().flat_map(|errors| &errors.found);
    let summary = Group::with_title(Level::ERROR.primary_title(printable(format!("{error:#}"))));
    each.map(|one| one.render(Level::ERROR, &renderer) + "\n\n")
        .chain([renderer.render(&[summary])])
        .collect()
}

/// Prints an error on stderr.
pub(crate) fn complain(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "{}", describe(error, wants_colour()));
}

/// Prints a warning on stderr.
pub(crate) fn warn(warning: &Diagnostic) {
    let _ = writeln!(io::stderr(), "{}", warning.render(Level::WARNING, &renderer(wants_colour())));
}

fn wants_colour() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none()
}

fn renderer(colour: bool) -> Renderer {
    if colour { Renderer::styled() } else { Renderer::plain() }
}

/// Prints a line of progress or advice on stderr. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn note(message: impl fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// A bar on stderr, drawn only on a terminal. It is wiped when it is dropped.
pub(crate) fn progress_bar(length: u64, unit: &str, wanted: bool) -> ProgressBar {
    if !wanted {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {unit}, {{eta}} left"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Reports a command's error, if any, and gives its exit code.
pub(crate) fn finish(result: anyhow::Result<Outcome>) -> ExitCode {
    match result {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::Differs) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&error);
            ExitCode::from(2)
        }
    }
}

/// Gives `None` for a write whose reader has had enough, for a command that has more to do than write.
pub(crate) fn unless_closed<T>(written: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
    match written {
        Err(error) if is_closed_pipe(&error) => Ok(None),
        other => other.map(Some),
    }
}

/// Whether the error only says that the reader of our output has had enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .any(|cause| cause.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe))
}
