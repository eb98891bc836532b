//! A scene as a C header: its bytes, the parts that it uses, and a macro for each of its ids.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::path::Path;

use crc::{CRC_32_ISCSI, Crc};
use deunicode::deunicode_char;
use tinyfauna_core::world::{ReactionId, Scene};

/// The endings of the files that a C or C++ compiler reads.
const ENDINGS: [&str; 13] =
    ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "c", "cc", "cpp", "cxx", "c++"];

/// A scene ends in its own CRC-32 of the usual kind, so that kind gives every scene the same value.
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);

pub(crate) fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// A name in Latin capitals, with `_` for the spaces and marks that C does not allow.
fn capitals(name: &str) -> String {
    let spell = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() => letter.into(),
        _ if letter.is_ascii() || letter.is_whitespace() => "_".into(),
        _ => deunicode_char(letter)
            .unwrap_or("_")
            .replace(|mark: char| !mark.is_ascii_alphanumeric() && mark != '_', ""),
    };
    name.chars().map(spell).collect::<String>().to_ascii_uppercase()
}

/// The header's text. Its names start with `name`.
pub(super) fn header(scene: Scene<'_>, name: &str) -> Result<String, fmt::Error> {
    let name = capitals(name);
    let lead = if name.starts_with(|letter: char| letter.is_ascii_alphabetic()) { "" } else { "SCENE_" };
    let prefix = format!("{lead}{name}");
    // Another scene of the same name has another guard, so it is not passed over as this one.
    let guard = format!("{prefix}_SCENE_{:08X}_H", CRC.checksum(scene.bytes()));
    let mut text = String::from("// A scene, written by `tinyfauna compile`.\n");
    writeln!(text, "#ifndef {guard}\n#define {guard}\n\n#include \"tinyfauna.h\"\n")?;
    writeln!(text, "#ifdef {prefix}_MEMORY_WORDS")?;
    writeln!(
        text,
        "#error \"Two scenes are named {prefix} in C. Compile one of them with --name.\"\n#endif\n"
    )?;
    writeln!(text, "// The length of the uint32_t array that a world of it needs.")?;
    writeln!(text, "#define {prefix}_MEMORY_WORDS (TF_WORLD_WORDS + {})", scene.memory_words())?;
    writeln!(text)?;
    let ids = ids(scene);
    let mut uses = BTreeMap::<String, usize>::new();
    ids.iter().for_each(|id| *uses.entry(id.macro_name()).or_default() += 1);
    for id in &ids {
        let name = id.macro_name();
        let name = if uses[&name] > 1 { format!("{name}_{:08X}", id.checksum()) } else { name };
        write!(text, "#define {prefix}_{name} {}", id.number)?;
        if !uses.contains_key(&name) || !id.name.is_ascii() {
            write!(text, " // {:?}", id.name)?;
        }
        writeln!(text)?;
    }
    writeln!(text, "\nstatic const uint8_t {}_scene[{}] = {{", prefix.to_lowercase(), scene.bytes().len())?;
    for row in scene.bytes().chunks(16) {
        let row: Vec<_> = row.iter().map(|byte| format!("{byte:#04x},")).collect();
        writeln!(text, "    {}", row.join(" "))?;
    }
    writeln!(text, "}};\n")?;
    parts(&mut text, scene, &prefix)?;
    writeln!(text, "\n#endif")?;
    Ok(text)
}

/// The scene with the parts of the library that it uses, which are then all that a program links.
fn parts(text: &mut String, scene: Scene<'_>, prefix: &str) -> fmt::Result {
    let (name, count) = (format!("{}_scene", prefix.to_lowercase()), scene.parts().count());
    writeln!(text, "#ifdef __cplusplus\nextern \"C\" {{\n#endif")?;
    scene.parts().try_for_each(|part| writeln!(text, "extern const TfPart tf_part_{part};"))?;
    writeln!(text, "#ifdef __cplusplus\n}}\n#endif\n")?;
    writeln!(text, "static const TfPart *const {name}_parts[] = {{")?;
    scene.parts().try_for_each(|part| writeln!(text, "    &tf_part_{part},"))?;
    writeln!(text, "    NULL,\n}};")?;
    writeln!(
        text,
        "static const TfScene {name}_and_parts = {{{name}, sizeof {name}, {name}_parts, {count}}};\n"
    )?;
    writeln!(text, "// The scene, for tf_world_start.\n#define {prefix}_SCENE (&{name}_and_parts)")
}

/// Something that the C library knows by a number.
struct Id<'a> {
    /// Such as `species` or `wolf_state`.
    kind: String,
    name: &'a str,
    number: usize,
}

impl Id<'_> {
    fn macro_name(&self) -> String {
        capitals(&format!("{}_{}", self.kind, self.name))
    }

    /// Tells it from others with the same macro name, whatever their order in the scene.
    fn checksum(&self) -> u32 {
        CRC.checksum(format!("{}\n{}", self.kind, self.name).as_bytes())
    }
}

fn ids<'a>(scene: Scene<'a>) -> Vec<Id<'a>> {
    let mut ids = Vec::new();
    let mut add = |kind: &str, names: Vec<(usize, &'a str)>| {
        ids.extend(names.into_iter().map(|(number, name)| Id { kind: kind.into(), name, number }));
    };
    add("species", scene.species().map(|species| species.name()).enumerate().collect());
    add("terrain", scene.terrains().map(|terrain| terrain.name()).enumerate().collect());
    add("item", scene.items().map(|item| item.name()).enumerate().collect());
    add("call", scene.calls().map(|(_, name)| name).enumerate().collect());
    for species in scene.species().skip(1) {
        let own = |kind: &str| format!("{}_{kind}", species.name());
        let reaction = |id: u8| Some((id.into(), species.reaction_name(ReactionId::new(id))?));
        let is_reflex = |&(id, _): &(usize, _)| ReactionId::new(id as u8).is_reflex();
        let (reflexes, reactions) = (0..=u8::MAX).filter_map(reaction).partition(is_reflex);
        add(&own("reaction"), reactions);
        add(&own("reflex"), reflexes);
        add(&own("state"), species.states().map(|state| state.name()).enumerate().collect());
        add(&own("need"), species.needs().enumerate().collect());
        add(&own("trait"), species.traits().enumerate().collect());
        add(&own("cue"), scene.cues(species.id()).map(|(cue, name)| (cue.index(), name)).collect());
    }
    ids
}
