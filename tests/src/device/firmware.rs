use std::fs;
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, ensure};
use defmt_decoder::Table;
use tinyfauna::device::{self, Board, Image};

use super::Symbols;

/// A board's firmware, built by the code behind `tinyfauna flash`.
#[derive(Debug)]
pub struct Firmware {
    /// The board that it is for.
    pub board: Board,
    /// The file that goes to the board's drive.
    pub uf2: Vec<u8>,
    /// How much flash it takes.
    pub flash_bytes: usize,
    /// Its ELF file.
    pub elf: Vec<u8>,
    /// The ELF's functions and data.
    pub symbols: Symbols,
    pub(super) log_formats: Table,
}

impl Firmware {
    /// Builds it, once in a process.
    pub fn of(board: Board) -> Result<&'static Self> {
        static BUILT: [OnceLock<Result<Firmware>>; Board::ALL.len()] = [const { OnceLock::new() }; _];
        BUILT[board as usize]
            .get_or_init(|| Self::build(board))
            .as_ref()
            .map_err(|error| anyhow!("{error:#}"))
    }

    fn build(board: Board) -> Result<Self> {
        // A missing Node should be the first thing heard, not come after a long build.
        super::node()?;
        let path = device::build(&device::default_source()?, board)?;
        let (image, elf) = (Image::read(&path, board)?, fs::read(&path)?);
        Ok(Self {
            board,
            uf2: image.to_uf2(),
            flash_bytes: image.bytes().len(),
            symbols: Symbols::read(&elf, image.bytes())?,
            log_formats: Table::parse(&elf)?.context("the firmware has no defmt log")?,
            elf,
        })
    }

    /// The symbol's name of an item in the board's binary.
    pub fn item(&self, path: &str) -> String {
        format!("{}::{path}", self.board.name().replace('-', "_"))
    }

    /// The UF2 with an endless loop at the start of a function that runs from flash.
    pub fn hanging_in(&self, function: &str) -> Result<Vec<u8>> {
        const BRANCH_TO_ITSELF: [u8; 2] = 0xE7FE_u16.to_le_bytes();
        let (address, mut uf2) = (self.symbols.range(function)?.start & !1, self.uf2.clone());
        ensure!(address >> 28 == 1, "{function} is not in flash");
        uf2[in_uf2(address)..][..2].copy_from_slice(&BRANCH_TO_ITSELF);
        Ok(uf2)
    }

    /// The UF2 with some bytes of the board's settings replaced, as if its file had a mistake in it.
    pub fn spoiled(&self, right: &[u8], wrong: &[u8]) -> Result<Vec<u8>> {
        let settings: Vec<_> = self.symbols.range(&self.item("BOARD"))?.map(in_uf2).collect();
        let is_right = |places: &&[usize]| places.iter().map(|&at| &self.uf2[at]).eq(right);
        let found: Vec<_> = settings.windows(right.len()).filter(is_right).collect();
        ensure!(found.len() == 1, "{right:?} is in the board's settings {} times", found.len());
        let mut uf2 = self.uf2.clone();
        found[0].iter().zip(wrong).for_each(|(&at, &byte)| uf2[at] = byte);
        Ok(uf2)
    }
}

/// Where a byte of flash is in the firmware's UF2.
fn in_uf2(address: u32) -> usize {
    (address & 0xFF_FF00) as usize * 2 + 32 + (address & 0xFF) as usize
}
