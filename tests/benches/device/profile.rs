//! Where a scene's cycles go, by function and by line.

use std::collections::HashMap;

use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian, SectionId};
use anyhow::Result;
use object::{Object, ObjectSection};

use crate::run::Run;

/// Cycles by label.
#[derive(Default)]
struct Tally(HashMap<String, u64>);

impl Tally {
    fn add(&mut self, label: String, cycles: u64) {
        *self.0.entry(label).or_default() += cycles;
    }

    fn print(self, title: &str, rows: usize, frames: u64) {
        let mut all: Vec<_> = self.0.into_iter().collect();
        all.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        println!("\ncycles a frame  {title}");
        for (label, cycles) in all.into_iter().take(rows) {
            println!("{:>14}  {}", cycles / frames, label.replace("tinyfauna_", ""));
        }
    }
}

/// Prints the profile, of all the firmware or only of the functions whose name holds `within`.
pub(crate) fn print(run: &Run, within: Option<&str>, rows: usize) -> Result<()> {
    let elf = object::File::parse(run.firmware.elf.as_slice())?;
    let section = |id: SectionId| {
        let bytes = elf.section_by_name(id.name()).map_or(Ok(&[][..]), |section| section.data());
        bytes.map(|bytes| EndianSlice::new(bytes, LittleEndian))
    };
    let debug = addr2line::Context::from_dwarf(Dwarf::load(section)?)?;

    let [mut functions, mut inlined, mut lines] = <[Tally; 3]>::default();
    for &(address, cycles) in &run.profile {
        let Some(function) = run.firmware.symbols.function_at(address) else { continue };
        if within.is_some_and(|part| !function.name.contains(part)) {
            continue;
        }
        let place = if function.range.start >> 28 == 2 { "RAM" } else { "flash" };
        functions.add(format!("{} ({} bytes, {place})", function.name, function.range.len()), cycles);

        // From the innermost inlined call outwards. The standard library's are charged to our caller.
        let (mut calls, mut names, mut line) =
            (debug.find_frames(address.into()).skip_all_loads()?, vec![], None);
        while let Some(call) = calls.next()? {
            let (Some(name), Some(location)) = (call.function, call.location) else { continue };
            let name = name.demangle()?.into_owned();
            let file = location.file.unwrap_or_default();
            if !file.contains("/rustc/") && !file.contains("registry") && !names.contains(&name) {
                let short = file.rsplit_once("src/").map_or(file, |(_, short)| short);
                line.get_or_insert_with(|| format!("{short}:{}", location.line.unwrap_or(0)));
                names.push(name);
            }
        }
        names.into_iter().for_each(|name| inlined.add(name, cycles));
        lines.add(line.unwrap_or_else(|| function.name.clone()), cycles);
    }
    let frames = run.costs.len() as u64;
    functions.print("in each function of the image, without its calls", rows, frames);
    inlined.print("in each function of the source, with what was inlined into it", rows, frames);
    lines.print("on each line", rows, frames);
    Ok(())
}
