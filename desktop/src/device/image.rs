//! What goes into a board's flash, and where. The addresses are those of the firmware's `memory.x`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use object::LittleEndian;
use object::elf::{EM_ARM, FileHeader32, PT_LOAD};
use object::read::elf::{FileHeader, ProgramHeader};
use tinyfauna_core::world::Scene;
use tinyfauna_firmware::pack;

use super::{Board, Chip, uf2};

const FIRMWARE_ADDRESS: u32 = 0x1000_0000;
const PACK_ADDRESS: u32 = 0x1010_0000;
const BOOT2_SIZE: usize = 256;
/// The block that tells an RP2350's ROM of a secure Arm executable, and how far into flash the ROM looks for it.
const IMAGE_DEF: [u32; 5] = [0xFFFF_DED3, 0x1021_0142, 0x0000_01FF, 0, 0xAB12_3579];
const IMAGE_DEF_REACH: usize = 4096;
const MAX_FILE_SIZE: u64 = 64 << 20;
/// In every image, followed by the board's name and a comma.
const BANNER: &[u8] = b"tinyfauna firmware for ";

/// A board's firmware, as it lies in flash.
#[derive(Clone, Debug)]
pub struct Image {
    chip: Chip,
    flash: Vec<u8>,
}

impl Image {
    /// Reads an ELF or a UF2, and checks that it will boot and is for `board`.
    pub fn read(path: &Path, board: Board) -> Result<Self> {
        let mut file = Vec::new();
        File::open(path)
            .and_then(|opened| opened.take(MAX_FILE_SIZE + 1).read_to_end(&mut file))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(&file, board).with_context(|| format!("cannot flash {}", path.display()))
    }

    fn parse(file: &[u8], board: Board) -> Result<Self> {
        ensure!(file.len() as u64 <= MAX_FILE_SIZE, "it is larger than {} MiB", MAX_FILE_SIZE >> 20);
        let (marked_for, pieces) = if uf2::is_uf2(file) {
            uf2::decode(file).map(|(chip, pieces)| (Some(chip), pieces))?
        } else {
            (None, segments(file)?)
        };
        let mut flash = Vec::new();
        for (address, bytes) in pieces {
            ensure!(address != PACK_ADDRESS, "it is a pack of scenes: copy it to the board's drive as it is");
            let start = address.wrapping_sub(FIRMWARE_ADDRESS) as usize;
            let end = start.saturating_add(bytes.len());
            let room = (PACK_ADDRESS - FIRMWARE_ADDRESS) as usize;
            ensure!(end <= room, "it has data at {address:#x}, outside the firmware's part of flash");
            flash.resize(end.max(flash.len()), 0xFF);
            flash[start..end].copy_from_slice(bytes);
        }

        let boots_on = Chip::ALL.into_iter().find(|&chip| boots(&flash, chip));
        let chip = boots_on.filter(|&chip| marked_for.is_none_or(|marked| marked == chip));
        let chip = chip.context("it has no valid boot loader")?;

        let Some(banner) = flash.windows(BANNER.len()).position(|bytes| bytes == BANNER) else {
            bail!("it is not tinyfauna's firmware")
        };
        let name = flash[banner + BANNER.len()..].iter().take_while(|&&byte| byte != b',').take(32);
        let name: String = name.flat_map(|byte| byte.escape_ascii()).map(char::from).collect();
        let wanted = board.chip();
        ensure!(chip == wanted, "it is for {name}, which has an {chip}, and {board} has an {wanted}");
        ensure!(name == board.name(), "it is for {name}, whose pins differ from those of {board}");
        Ok(Self { chip, flash })
    }

    /// The bytes, from the start of flash.
    pub fn bytes(&self) -> &[u8] {
        &self.flash
    }

    /// The file for the board's drive. It leaves the pack and the saves as they are.
    pub fn to_uf2(&self) -> Vec<u8> {
        uf2::encode(self.chip, FIRMWARE_ADDRESS, &self.flash)
    }
}

/// Whether flash starts with what a chip's ROM looks for.
fn boots(flash: &[u8], chip: Chip) -> bool {
    match chip {
        Chip::Rp2040 => {
            let crc = |code| crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(code).to_le_bytes();
            let boot2 = flash.get(..BOOT2_SIZE).and_then(<[u8]>::split_last_chunk);
            boot2.is_some_and(|(code, sum)| crc(code) == *sum)
        }
        Chip::Rp2350 => {
            let (words, _) = flash[..flash.len().min(IMAGE_DEF_REACH)].as_chunks();
            words.windows(IMAGE_DEF.len()).any(|block| block == IMAGE_DEF.map(u32::to_le_bytes))
        }
    }
}

/// An ELF's bytes by the address that they are stored at, which for code that runs from RAM is in flash.
fn segments(file: &[u8]) -> Result<Vec<uf2::Piece<'_>>> {
    ensure!(file.starts_with(&object::elf::ELFMAG), "it is neither an ELF nor a UF2 file");
    let header = FileHeader32::<LittleEndian>::parse(file).ok();
    let header = header.filter(|header| header.e_machine(LittleEndian) == EM_ARM);
    let headers = header
        .context("it is not built for the RP2040, nor for the RP2350's Arm cores")?
        .program_headers(LittleEndian, file);
    let mut pieces = Vec::new();
    for segment in headers.ok().context("it is damaged")? {
        let bytes = segment.data(LittleEndian, file).ok().context("it is cut short")?;
        if segment.p_type(LittleEndian) == PT_LOAD && !bytes.is_empty() {
            pieces.push((segment.p_paddr(LittleEndian), bytes));
        }
    }
    Ok(pieces)
}

/// Scenes as a data-only UF2 for a board. It leaves the firmware and the saves as they are.
pub fn pack_uf2(scenes: &[Scene<'_>], board: Board) -> Result<Vec<u8>, pack::Limit> {
    scenes.iter().try_for_each(|&scene| pack::fits(scene, board.world_words()))?;
    Ok(Packed::new(scenes)?.to_uf2(board.chip()))
}

/// A pack of scenes, as it lies in flash.
#[derive(Debug)]
pub(crate) struct Packed(Vec<u8>);

impl Packed {
    pub(crate) fn new(scenes: &[Scene<'_>]) -> Result<Self, pack::Limit> {
        let mut bytes = vec![0; pack::len(scenes)];
        let length = pack::write(scenes, &mut bytes)?;
        bytes.truncate(length);
        Ok(Self(bytes))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn to_uf2(&self, chip: Chip) -> Vec<u8> {
        uf2::encode(chip, PACK_ADDRESS, &self.0)
    }
}
