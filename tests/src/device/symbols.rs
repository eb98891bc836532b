use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use anyhow::{Context, Result};
use object::read::elf::ElfFile32;
use object::{Endianness, Object, ObjectSection, ObjectSymbol, SymbolKind};

const FLASH: u32 = 0x1000_0000;
/// How far into constant data to look for the functions of a vtable.
const VTABLE_WORDS: u32 = 8;

/// A function in the image.
#[derive(Debug)]
pub struct Function {
    /// Its demangled name.
    pub name: String,
    /// Where it runs.
    pub range: Range<u32>,
    /// The entries of the functions that it calls, or whose address or vtable it takes.
    callees: BTreeSet<u32>,
}

/// What an ELF says about the image, and its call graph.
#[derive(Debug)]
pub struct Symbols {
    ranges: HashMap<String, Range<u32>>,
    functions: BTreeMap<u32, Function>,
}

impl Symbols {
    pub(super) fn read(elf: &[u8], flash: &[u8]) -> Result<Self> {
        let file = ElfFile32::<Endianness>::parse(elf)?;
        let mut all = Self { ranges: HashMap::new(), functions: BTreeMap::new() };
        // Arm's `$t` and `$d` symbols mark where instructions and literals begin.
        let mut is_code = BTreeMap::new();
        for symbol in file.symbols() {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            let is_function = symbol.kind() == SymbolKind::Text;
            let start = symbol.address() as u32 & !u32::from(is_function);
            let range = start..start.saturating_add(symbol.size() as u32);
            if name.starts_with('$') {
                is_code.insert(start, name.starts_with("$t"));
                continue;
            }
            if is_function && all.functions.get(&start).is_none_or(|known| known.range.len() < range.len()) {
                let function =
                    Function { name: name.clone(), range: range.clone(), callees: BTreeSet::new() };
                all.functions.insert(start, function);
            }
            all.ranges.insert(name, range);
        }

        // Assembly and the linker's thunks give no size.
        let starts: Vec<_> = all.functions.keys().copied().collect();
        for (index, function) in all.functions.values_mut().enumerate() {
            let start = function.range.start;
            let holds = |section: &object::read::elf::ElfSection32<'_, '_, Endianness>| {
                (section.address()..section.address() + section.size()).contains(&u64::from(start))
            };
            let Some(section) = file.sections().find(holds) else { continue };
            let code = &section.data()?[(u64::from(start) - section.address()) as usize..];
            if function.range.is_empty() {
                let end = start + code.len() as u32;
                function.range.end = starts.get(index + 1).map_or(end, |&next| next.min(end));
            }
            let targets = references(&code[..function.range.len()], start, &is_code, flash);
            function.callees = targets.into_iter().filter(|at| starts.binary_search(at).is_ok()).collect();
        }
        all.link_engine(flash)?;
        Ok(all)
    }

    /// The tick calls skills and systems through the engine's table, which points to a run of functions for each system.
    fn link_engine(&mut self, flash: &[u8]) -> Result<()> {
        let words_from = |address: u32| {
            let bytes = flash.get(address.wrapping_sub(FLASH) as usize..).unwrap_or_default();
            bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word))
        };
        let entry = |word: u32| Some(word.wrapping_sub(1)).filter(|entry| self.functions.contains_key(entry));
        let table = self.range("tinyfauna_core::world::engine::PARTS")?;
        let words = words_from(table.start).take(table.len() / 4);
        let entries: Vec<u32> =
            words.flat_map(|word| entry(word).into_iter().chain(words_from(word).map_while(entry))).collect();
        let tick = self.range(super::TICK)?.start;
        self.functions.entry(tick).and_modify(|tick| tick.callees.extend(entries));
        Ok(())
    }

    /// The addresses of a function or a static.
    pub fn range(&self, name: &str) -> Result<Range<u32>> {
        self.ranges.get(name).cloned().with_context(|| format!("the firmware has no symbol {name}"))
    }

    /// The function that an address is in.
    pub fn function_at(&self, address: u32) -> Option<&Function> {
        let (_, function) = self.functions.range(..=address).next_back()?;
        function.range.contains(&address).then_some(function)
    }

    /// Every function that `root` can lead to, itself included, without passing through one that `is_fence`.
    pub fn reachable(&self, root: &str, is_fence: impl Fn(&str) -> bool) -> Result<Vec<&Function>> {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![self.range(root)?.start]);
        while let Some(entry) = waiting.pop() {
            if !is_fence(&self.functions[&entry].name) && seen.insert(entry) {
                waiting.extend(&self.functions[&entry].callees);
            }
        }
        Ok(seen.iter().map(|entry| &self.functions[entry]).collect())
    }
}

/// The addresses that a function's calls and literals lead to.
fn references(code: &[u8], start: u32, is_code: &BTreeMap<u32, bool>, flash: &[u8]) -> Vec<u32> {
    let word_at = |bytes: &[u8], at: u32| Some(u32::from_le_bytes(*bytes.get(at as usize..)?.first_chunk()?));
    let mut found = Vec::new();
    for at in (0..code.len() as u32).step_by(2) {
        let Some(word) = word_at(code, at) else { break };
        if is_code.range(..=start + at).next_back().is_none_or(|(_, &is_code)| is_code) {
            if word & 0xF800_F800 == 0xF800_F000 {
                let halfwords = (word & 0x7FF) << 11 | word >> 16 & 0x7FF;
                found.push((start + at + 4).wrapping_add_signed((halfwords << 10).cast_signed() >> 9));
            }
        } else if (start + at).is_multiple_of(4) {
            let table = (0..VTABLE_WORDS).filter(|_| word.is_multiple_of(4));
            let table =
                table.filter_map(|index| word_at(flash, word.wrapping_sub(FLASH).checked_add(index * 4)?));
            found.extend(table.chain([word]).filter(|pointer| pointer & 1 == 1).map(|pointer| pointer - 1));
        }
    }
    found
}

/// Whether a function is one of the compiler's routines for floating point or for 64-bit division.
pub fn is_slow_arithmetic(name: &str) -> bool {
    let name = name.trim_start_matches("__Thumbv6MABSLongThunk_");
    if let Some(routine) = name.strip_prefix("__aeabi_") {
        return routine.starts_with(['f', 'd'])
            || ["2f", "2d", "ldivmod"].iter().any(|end| routine.ends_with(end));
    }
    let is_builtin = name.starts_with("__") || name.starts_with("compiler_builtins::");
    let marks =
        ["::float::", "sf2", "sf3", "df2", "df3", "divdi3", "moddi3", "divmoddi4", "u64_div", "u128_div"];
    is_builtin && marks.iter().any(|mark| name.contains(mark))
}
