//! A first pass over a Tiled file, which refuses by line what we do not support and whatever would make
//! the `tiled` crate panic or take memory without bound. What passes goes into a [`Digest`].

use std::format;
use std::io::{self, Read};
use std::path::Path;
use std::string::String;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use xml::common::Position;
use xml::reader::{ParserConfig, XmlEvent};

use super::super::side;
use super::digest::{Attributes, Digest};
use crate::authoring::Error;

const MAX_DEPTH: usize = 32;
const MAX_NAMESPACES: usize = 8;
/// In all tile layers together: eight layers of the largest map.
const MAX_TILES: u64 = 8 << 20;
const MAX_ELEMENTS: u64 = 200_000;
const MAX_TILESET_TILES: u64 = 200_000;
const MAX_PROPERTIES: u32 = 1000;
const MAX_NAME_BYTES: usize = 1000;
/// An object that uses a template gets a copy of it.
const MAX_TEMPLATE_BYTES: u64 = 128 << 20;

/// What is wrong, and how to put it right.
struct Fault(String, Option<&'static str>);

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self(message, None)
    }
}

/// Running totals for a map and the files that it uses.
#[derive(Default)]
pub(super) struct Screen {
    size: (u16, u16),
    tiles: u64,
    elements: u64,
    tileset_tiles: u64,
    template_uses: u64,
    largest_template: u64,
    open_layers: u32,
    properties_in_a_row: u32,
    /// How the layer data that has just opened is stored.
    data: Option<Storage>,
}

#[derive(Clone, Copy)]
enum Storage {
    Csv,
    Base64,
    Gzip,
    Zlib,
}

fn size(with: &Attributes<'_>) -> Result<(u16, u16), String> {
    let side = |name| side(name, with.get(name).unwrap_or_default());
    Ok((side("width")?, side("height")?))
}

impl Screen {
    pub(super) fn check(&mut self, path: &Path, text: &str, is_map: bool) -> Result<Digest, Error> {
        if let Some(at) = text.find("<!ENTITY") {
            return Err(Error::new(path, "XML entities are not supported").at_span(text, at..at + 8));
        }
        // The parser copies every namespace for every element. Tiled declares none.
        if let Some((at, word)) = text.match_indices("xmlns").nth(MAX_NAMESPACES) {
            let message = format!("a file is limited to {MAX_NAMESPACES} XML namespaces");
            return Err(Error::new(path, message).at_span(text, at..at + word.len()));
        }
        let mut reader = ParserConfig::new().cdata_to_characters(true).create_reader(text.as_bytes());
        let mut digest = Digest::default();
        let mut depth = 0;
        loop {
            let checked = match reader.next() {
                Ok(XmlEvent::EndDocument) => return Ok(digest),
                Ok(XmlEvent::StartElement { name, attributes, .. }) => {
                    depth += 1;
                    if name.local_name == "template" {
                        self.largest_template = self.largest_template.max(text.len() as u64);
                    }
                    let (name, with) = (&name.local_name, &Attributes(&attributes));
                    self.element(name, with, depth, is_map).and_then(|()| Ok(digest.open(name, with)?))
                }
                Ok(XmlEvent::EndElement { name }) => {
                    depth -= 1;
                    digest.close();
                    self.open_layers -= u32::from(name.local_name == "layer");
                    self.layer_data("")
                }
                Ok(XmlEvent::Characters(data)) => {
                    digest.text(&data);
                    self.layer_data(&data)
                }
                Ok(_) => Ok(()),
                Err(error) => {
                    let message = format!("this is not valid XML: {:.200}", error.msg());
                    return Err(Error::new(path, message).at_line(error.position().row as u32 + 1));
                }
            };
            if let Err(Fault(message, help)) = checked {
                let error = Error::new(path, message).at_line(reader.position().row as u32 + 1);
                return Err(help.into_iter().fold(error, Error::with_help));
            }
        }
    }

    fn element(
        &mut self,
        name: &str,
        with: &Attributes<'_>,
        depth: usize,
        is_map: bool,
    ) -> Result<(), Fault> {
        self.layer_data("")?;
        self.count_element(name, with, depth)?;
        match name {
            "map" if is_map && depth == 1 => self.map(with),
            _ if is_map && depth == 1 => Err(format!("this is a `{name:.40}` file, not a Tiled map").into()),
            "layer" => self.layer(with),
            "data" if self.open_layers > 0 => self.data(with),
            "tileset" => self.tileset(with),
            _ => Ok(()),
        }
    }

    fn count_element(&mut self, name: &str, with: &Attributes<'_>, depth: usize) -> Result<(), String> {
        self.elements += 1;
        self.template_uses += u64::from(with.get("template").is_some());
        self.properties_in_a_row = if name.starts_with("propert") { self.properties_in_a_row + 1 } else { 0 };
        let is_long = |name| with.get(name).is_some_and(|text| text.len() > MAX_NAME_BYTES);
        if self.elements > MAX_ELEMENTS {
            Err(format!("a map is limited to {MAX_ELEMENTS} XML elements in all"))
        } else if depth > MAX_DEPTH {
            Err(format!("elements are nested more than {MAX_DEPTH} deep"))
        } else if self.properties_in_a_row > MAX_PROPERTIES + 1 {
            Err(format!("one thing is limited to {MAX_PROPERTIES} properties"))
        } else if ["name", "type", "class"].into_iter().any(is_long) {
            Err(format!("a name is limited to {MAX_NAME_BYTES} bytes"))
        } else if self.template_uses * self.largest_template > MAX_TEMPLATE_BYTES {
            Err(format!("the copies of a map's templates are limited to {} MiB", MAX_TEMPLATE_BYTES >> 20))
        } else {
            Ok(())
        }
    }

    fn map(&mut self, with: &Attributes<'_>) -> Result<(), Fault> {
        if let Some(kind) = with.get("orientation").filter(|&kind| kind != "orthogonal") {
            let help = "the supported orientation is orthogonal";
            return Err(Fault(format!("{kind:.20} maps are not supported"), Some(help)));
        }
        if with.get("infinite") == Some("1") {
            let help = "in Tiled, untick Infinite in Map > Map Properties";
            return Err(Fault("infinite maps are not supported".into(), Some(help)));
        }
        if ["tilewidth", "tileheight"].iter().any(|name| with.number(name).unwrap_or(0) == 0) {
            return Err(String::from("`tilewidth` and `tileheight` must be whole numbers above 0").into());
        }
        self.size = size(with)?;
        Ok(())
    }

    fn layer(&mut self, with: &Attributes<'_>) -> Result<(), Fault> {
        let ((width, height), (map_width, map_height)) = (size(with)?, self.size);
        if (width, height) != self.size {
            return Err(
                format!("this layer is {width}x{height}, but the map is {map_width}x{map_height}").into()
            );
        }
        self.open_layers += 1;
        self.count_layer()
    }

    /// Called for a layer and again for its data, since a file can repeat either.
    fn count_layer(&mut self) -> Result<(), Fault> {
        self.tiles += self.area();
        if self.tiles > 2 * MAX_TILES {
            return Err(format!("a map's layers are limited to {MAX_TILES} tiles in all").into());
        }
        Ok(())
    }

    fn area(&self) -> u64 {
        u64::from(self.size.0) * u64::from(self.size.1)
    }

    fn tileset(&mut self, with: &Attributes<'_>) -> Result<(), Fault> {
        self.tileset_tiles = self.tileset_tiles.saturating_add(with.number("tilecount").unwrap_or(0));
        if self.tileset_tiles > MAX_TILESET_TILES {
            return Err(format!("a map's tilesets are limited to {MAX_TILESET_TILES} tiles in all").into());
        }
        Ok(())
    }

    fn data(&mut self, with: &Attributes<'_>) -> Result<(), Fault> {
        self.data =
            Some(match (with.get("encoding"), with.get("compression").filter(|kind| !kind.is_empty())) {
                (Some("csv"), None) => Storage::Csv,
                (Some("base64"), None) => Storage::Base64,
                (Some("base64"), Some("gzip")) => Storage::Gzip,
                (Some("base64"), Some("zlib")) => Storage::Zlib,
                (encoding, compression) => {
                    let format = compression.or(encoding).unwrap_or("XML");
                    let help = "in Tiled, set Tile Layer Format to CSV in Map > Map Properties";
                    return Err(Fault(
                        format!("layers stored as `{format:.20}` are not supported"),
                        Some(help),
                    ));
                }
            });
        self.count_layer()
    }

    /// If layer data has just opened, checks that `text` holds one tile for each of the map's.
    fn layer_data(&mut self, text: &str) -> Result<(), Fault> {
        let Some(storage) = self.data.take() else { return Ok(()) };
        let area = self.area();
        let bytes =
            || base64::engine::general_purpose::STANDARD.decode(text.trim()).map_err(io::Error::other);
        let count = |bytes: &mut dyn Read| Ok(io::copy(&mut bytes.take(4 * area + 4), &mut io::sink())? / 4);
        let tiles: io::Result<u64> = match storage {
            Storage::Csv => Ok(text.split(',').filter(|tile| !tile.trim().is_empty()).count() as u64),
            Storage::Base64 => bytes().and_then(|bytes| count(&mut &*bytes)),
            Storage::Gzip => bytes().and_then(|bytes| count(&mut GzDecoder::new(&*bytes))),
            Storage::Zlib => bytes().and_then(|bytes| count(&mut ZlibDecoder::new(&*bytes))),
        };
        match tiles.map_err(|error| format!("this layer's data is damaged: {error}"))? {
            tiles if tiles < area => Err(format!("this layer has {tiles} of the map's {area} tiles").into()),
            tiles if tiles > area => Err(format!("this layer has more than the map's {area} tiles").into()),
            _ => Ok(()),
        }
    }
}
