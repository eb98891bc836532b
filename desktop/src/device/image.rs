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

use super::{Board, uf2};

const FIRMWARE_ADDRESS: u32 = 0x1000_0000;
const PACK_ADDRESS: u32 = 0x1010_0000;
const BOOT2_SIZE: usize = 256;
const MAX_FILE_SIZE: u64 = 64 << 20;
/// In every image, followed by the board's name and a comma.
const BANNER: &[u8] = b"tinyfauna firmware for ";

/// A board's firmware, as it lies in flash.
#[derive(Clone, Debug)]
pub struct Image(Vec<u8>);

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
        let pieces = if uf2::is_uf2(file) { uf2::decode(file)? } else { segments(file)? };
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

        let crc = |code| crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(code).to_le_bytes();
        let boot2 = flash.get(..BOOT2_SIZE).and_then(<[u8]>::split_last_chunk);
        ensure!(boot2.is_some_and(|(code, sum)| crc(code) == *sum), "it has no valid boot loader");

        let Some(banner) = flash.windows(BANNER.len()).position(|bytes| bytes == BANNER) else {
            bail!("it is not tinyfauna's firmware")
        };
        let name = flash[banner + BANNER.len()..].iter().take_while(|&&byte| byte != b',').take(32);
        let name: String = name.flat_map(|byte| byte.escape_ascii()).map(char::from).collect();
        ensure!(name == board.name(), "it is for {name}, whose pins differ from those of {board}");
        Ok(Self(flash))
    }

    /// The bytes, from the start of flash.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The file for the board's drive. It leaves the pack and the saves as they are.
    pub fn to_uf2(&self) -> Vec<u8> {
        uf2::encode(FIRMWARE_ADDRESS, &self.0)
    }
}

/// An ELF's bytes by the address that they are stored at, which for code that runs from RAM is in flash.
fn segments(file: &[u8]) -> Result<Vec<(u32, &[u8])>> {
    ensure!(file.starts_with(&object::elf::ELFMAG), "it is neither an ELF nor a UF2 file");
    let header = FileHeader32::<LittleEndian>::parse(file).ok();
    let header = header.filter(|header| header.e_machine(LittleEndian) == EM_ARM);
    let headers = header.context("it is not built for the RP2040")?.program_headers(LittleEndian, file);
    let mut pieces = Vec::new();
    for segment in headers.ok().context("it is damaged")? {
        let bytes = segment.data(LittleEndian, file).ok().context("it is cut short")?;
        if segment.p_type(LittleEndian) == PT_LOAD && !bytes.is_empty() {
            pieces.push((segment.p_paddr(LittleEndian), bytes));
        }
    }
    Ok(pieces)
}

/// Scenes as a data-only UF2, for any board. It leaves the firmware and the saves as they are.
pub fn pack_uf2(scenes: &[Scene<'_>]) -> Result<Vec<u8>, pack::Limit> {
    let mut bytes = vec![0; pack::len(scenes)];
    let length = pack::write(scenes, &mut bytes)?;
    Ok(uf2::encode(PACK_ADDRESS, &bytes[..length]))
}
