//! Writes a Tiled file out again with only the parts that we read, and with the format's defaults.
//!
//! The `tiled` crate demands attributes that the format leaves optional, and refuses values that Tiled
//! writes, such as a colour that is not set. It is given this digest, so neither can stop a map.

use std::format;
use std::string::String;
use std::vec::Vec;

use xml::attribute::OwnedAttribute;
use xml::escape::{escape_str_attribute, escape_str_pcdata};

use super::properties::is_read;

/// An element's attributes.
pub(super) struct Attributes<'a>(pub(super) &'a [OwnedAttribute]);

impl Attributes<'_> {
    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|found| found.name.local_name == name).map(|found| found.value.as_str())
    }

    pub(super) fn number(&self, name: &str) -> Option<u64> {
        self.get(name)?.trim().parse().ok()
    }
}

/// What an attribute holds.
#[derive(Clone, Copy)]
enum Form {
    Text,
    /// Tiled 1.9 alone calls this attribute `class`.
    Class,
    Count,
    Whole,
    Number,
    Points,
    /// Any other word stands for the default, as it does in Tiled.
    OneOf(&'static [&'static str]),
}

/// What it means when an attribute is not there.
#[derive(Clone, Copy)]
enum Absent {
    Allowed,
    Refused,
    Is(&'static str),
}

use Absent::{Allowed, Is, Refused};
use Form::{Class, Count, Number, OneOf, Points, Text, Whole};

type Rule = (&'static str, Form, Absent);

const ALIGNMENTS: &[&str] =
    &["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];

/// Whether it is a tileset that stands for another file.
fn is_reference(element: &str, parent: Option<&str>, with: &Attributes<'_>) -> bool {
    element == "tileset" && parent.is_some() && with.get("source").is_some_and(|file| !file.is_empty())
}

/// Whether a property has a type and no value of it. A string's value may follow as text.
fn is_unset(with: &Attributes<'_>) -> bool {
    with.get("type").is_some_and(|kind| kind != "string")
        && with.get("value").is_none_or(|value| value.trim().is_empty())
}

/// The attributes that we read of an element, or nothing if we pass over it and all that is in it.
fn rules(element: &str, parent: Option<&str>, with: &Attributes<'_>) -> Option<&'static [Rule]> {
    Some(match element {
        "map" => &[
            ("version", Text, Is("1.0")),
            ("orientation", Text, Is("orthogonal")),
            ("width", Count, Refused),
            ("height", Count, Refused),
            ("tilewidth", Count, Refused),
            ("tileheight", Count, Refused),
        ],
        _ if is_reference(element, parent, with) => {
            &[("firstgid", Count, Refused), ("source", Text, Refused)]
        }
        // The counts are of tiles in an image. Any tile that says something has an element of its own.
        "tileset" => &[
            ("firstgid", Count, Is("1")),
            ("name", Text, Allowed),
            ("tilewidth", Count, Refused),
            ("tileheight", Count, Refused),
            ("tilecount", Count, Is("0")),
            ("columns", Count, Is("0")),
            ("objectalignment", OneOf(ALIGNMENTS), Allowed),
            ("tilerendersize", OneOf(&["grid"]), Allowed),
            ("fillmode", OneOf(&["preserve-aspect-fit"]), Allowed),
        ],
        "tileoffset" => &[("x", Whole, Is("0")), ("y", Whole, Is("0"))],
        "image" => &[("source", Text, Is("")), ("width", Whole, Is("0")), ("height", Whole, Is("0"))],
        "tile" => &[
            ("id", Count, Refused),
            ("type", Class, Allowed),
            ("width", Whole, Allowed),
            ("height", Whole, Allowed),
        ],
        "layer" | "objectgroup" | "imagelayer" | "group" => &[
            ("name", Text, Allowed),
            ("type", Class, Allowed),
            ("width", Text, Allowed),
            ("height", Text, Allowed),
            ("offsetx", Number, Allowed),
            ("offsety", Number, Allowed),
        ],
        "data" if parent == Some("layer") => {
            &[("encoding", Text, Allowed), ("compression", OneOf(&["gzip", "zlib"]), Allowed)]
        }
        "object" => &[
            ("id", Count, Allowed),
            ("gid", Count, Allowed),
            ("name", Text, Allowed),
            ("type", Class, Allowed),
            ("template", Text, Allowed),
            ("x", Number, Allowed),
            ("y", Number, Allowed),
            ("width", Number, Allowed),
            ("height", Number, Allowed),
            ("rotation", Number, Allowed),
        ],
        "polygon" | "polyline" => &[("points", Points, Refused)],
        "property" if with.get("name").is_some_and(is_read) && !is_unset(with) => {
            &[("name", Text, Refused), ("type", Text, Allowed), ("value", Text, Allowed)]
        }
        "template" | "properties" | "ellipse" | "capsule" | "point" | "text" => &[],
        _ => return None,
    })
}

impl Form {
    /// An attribute as the crate takes it, or what it should have been.
    fn read(self, name: &str, with: &Attributes<'_>) -> Result<Option<String>, &'static str> {
        let alias = with.get("class").filter(|_| matches!(self, Class));
        let Some(value) = with.get(name).or(alias) else { return Ok(None) };
        let is_point = |point: &str| {
            point.split_once(',').is_some_and(|(x, y)| x.parse::<f32>().is_ok() && y.parse::<f32>().is_ok())
        };
        let word = value.trim();
        match self {
            Text | Class => Ok(Some(value.into())),
            Count if word.parse::<u32>().is_err() => Err("a whole number from 0 up"),
            Whole if word.parse::<i32>().is_err() => Err("a whole number"),
            Number if word.parse::<f32>().is_err() => Err("a number"),
            Count | Whole | Number => Ok(Some(word.into())),
            Points if word.is_empty() || !word.split_whitespace().all(is_point) => Err("a list of `x,y`"),
            Points => Ok(Some(word.split_whitespace().collect::<Vec<_>>().join(" "))),
            OneOf(words) => Ok(words.contains(&word).then(|| word.into())),
        }
    }
}

/// A file's digest, while its elements are read in order.
#[derive(Default)]
pub(super) struct Digest {
    pub(super) xml: String,
    /// The pictures that the file names, relative to its folder.
    pub(super) images: Vec<String>,
    open: Vec<String>,
    /// How deep we are in an element that is passed over.
    passed: usize,
    takes_text: bool,
}

impl Digest {
    pub(super) fn open(&mut self, element: &str, with: &Attributes<'_>) -> Result<(), String> {
        self.takes_text = false;
        let parent = self.open.last().map(String::as_str);
        let Some(rules) = rules(element, parent, with).filter(|_| self.passed == 0) else {
            self.passed += 1;
            return Ok(());
        };
        self.xml += &format!("<{element}");
        for &(name, form, absent) in rules {
            let given = form.read(name, with).map_err(|wanted| {
                let value = with.get(name).unwrap_or_default();
                format!("this {element}'s `{name}` is `{value:.20}`, but must be {wanted}")
            })?;
            let value = match (given.as_deref(), absent) {
                (Some(value), _) | (None, Is(value)) => value,
                (None, Allowed) => continue,
                (None, Refused) => return Err(format!("this {element} has no `{name}`")),
            };
            self.xml += &format!(" {name}=\"{}\"", escape_str_attribute(value));
        }
        // The crate would take an end tag here for the map's own, and drop the rest of the map.
        if is_reference(element, parent, with) {
            self.xml += "/>";
            self.passed += 1;
            return Ok(());
        }
        self.xml.push('>');
        if element == "image" {
            self.images.extend(with.get("source").map(String::from));
        }
        self.takes_text = matches!(element, "data" | "property");
        self.open.push(element.into());
        Ok(())
    }

    /// Keeps the first run of text in an element, which for a layer's data is the one that is screened.
    pub(super) fn text(&mut self, text: &str) {
        if core::mem::take(&mut self.takes_text) {
            self.xml += &escape_str_pcdata(text);
        }
    }

    pub(super) fn close(&mut self) {
        self.takes_text = false;
        if self.passed > 0 {
            self.passed -= 1;
        } else if let Some(element) = self.open.pop() {
            self.xml += &format!("</{element}>");
        }
    }
}
