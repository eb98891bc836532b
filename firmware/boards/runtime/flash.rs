//! The parts of flash that are not firmware: the pack of scenes, the saves, and the games to be continued.

use core::{ptr, slice};

use super::hal::{pac, rom_data};
use tinyfauna_firmware::storage::{GameLog, MappedFlash, PAGE, SECTOR, SIZE, WithGames};
use tinyfauna_firmware::{Storage, StorageError, pack};

/// Where flash appears in memory.
const XIP_BASE: usize = 0x1000_0000;
/// Asks the ROM for plain sector erases: no range is a multiple of this block size.
const NO_BLOCKS: u32 = 1 << 31;

unsafe extern "C" {
    // Placed by memory.x.
    static __pack: [u8; pack::MAX_BYTES];
    static __saves: u8;
    static mut __games: [u8; 0];
    static __games_end: u8;
}

/// The pack's region, whatever is in it.
pub(super) fn pack() -> &'static [u8] {
    // SAFETY: the region is mapped, and only the bootloader writes it.
    unsafe { slice::from_raw_parts((&raw const __pack).cast(), pack::MAX_BYTES) }
}

/// The cache's hits and accesses since the last call.
pub(super) fn take_cache_counts() -> (u32, u32) {
    // SAFETY: only this function touches the counters, and a write clears each.
    unsafe {
        let cache = pac::XIP_CTRL::steal();
        let counts = (cache.ctr_hit().read().bits(), cache.ctr_acc().read().bits());
        cache.ctr_acc().write(|w| w.bits(0));
        cache.ctr_hit().write(|w| w.bits(0));
        counts
    }
}

/// All that the app stores.
pub(super) const fn storage() -> impl Storage {
    WithGames { saves: Saves, games: GameLog(Games) }
}

/// The two sectors that hold the saves.
struct Saves;

impl Saves {
    fn address(offset: usize, length: usize) -> Result<usize, StorageError> {
        let fits = offset.checked_add(length).is_some_and(|end| end <= SIZE);
        if fits { Ok(&raw const __saves as usize + offset) } else { Err(StorageError::new()) }
    }
}

impl Storage for Saves {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), StorageError> {
        let start = Self::address(offset, bytes.len())?;
        for (address, byte) in (start..).zip(bytes) {
            // SAFETY: the address is in mapped flash. The read is volatile because the ROM rewrites it.
            *byte = unsafe { ptr::read_volatile(address as *const u8) };
        }
        Ok(())
    }

    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        change(Self::address(sector.saturating_mul(SECTOR), SECTOR)?, None);
        Ok(())
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        program(Self::address(offset, PAGE)?, page)
    }
}

/// The sectors that hold the saved games.
struct Games;

impl Games {
    fn address(&self, offset: usize) -> Result<usize, StorageError> {
        self.bytes().get(offset).map(|byte| ptr::from_ref(byte).addr()).ok_or(StorageError::new())
    }
}

impl MappedFlash for Games {
    fn bytes(&self) -> &[u8] {
        let (start, end) = (&raw const __games, &raw const __games_end);
        // SAFETY: the region is mapped, and changes only in the calls that borrow `self` mutably.
        unsafe { slice::from_raw_parts(start.cast(), end.addr() - start.addr()) }
    }

    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        change(self.address(sector.saturating_mul(SECTOR))?, None);
        Ok(())
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        program(self.address(offset)?, page)
    }
}

fn program(address: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
    if !address.is_multiple_of(PAGE) {
        return Err(StorageError::new());
    }
    // The caller's page could be a constant in flash, which cannot be read while it is written.
    let in_ram = core::hint::black_box(*page);
    change(address, Some(&in_ram));
    Ok(())
}

/// The calls that a write needs, all found beforehand: the code that finds them is in flash.
struct Calls {
    connect: unsafe extern "C" fn(),
    exit_xip: unsafe extern "C" fn(),
    erase: unsafe extern "C" fn(u32, usize, u32, u8),
    program: unsafe extern "C" fn(u32, *const u8, usize),
    flush_cache: unsafe extern "C" fn(),
    enter_xip: unsafe extern "C" fn(),
}

/// Programs a page, or with none erases a sector.
fn change(address: usize, page: Option<&[u8; PAGE]>) {
    super::chip::second_core::wait();
    // SAFETY: the set-up code runs from anywhere, and returns when it is called as a function.
    // It restores fast quad reads, where the ROM's own call would leave flash several times slower.
    // Interrupts are off, core 1 is asleep outside flash, and the panel's DMA reads only RAM.
    cortex_m::interrupt::free(|_| unsafe {
        let setup = ptr::read_volatile(super::chip::XIP_SETUP);
        let calls = Calls {
            connect: rom_data::connect_internal_flash::ptr(),
            exit_xip: rom_data::flash_exit_xip::ptr(),
            erase: rom_data::flash_range_erase::ptr(),
            program: rom_data::flash_range_program::ptr(),
            flush_cache: rom_data::flash_flush_cache::ptr(),
            enter_xip: core::mem::transmute::<*const u8, unsafe extern "C" fn()>(
                setup.as_ptr().cast::<u8>().add(1),
            ),
        };
        change_from_ram(&calls, (address - XIP_BASE) as u32, page);
    });
}

/// # Safety
///
/// Nothing else may read flash until this returns, and its arguments must be in RAM.
#[inline(never)]
#[unsafe(link_section = ".data.change_from_ram")]
unsafe fn change_from_ram(calls: &Calls, offset: u32, page: Option<&[u8; PAGE]>) {
    // SAFETY: this is the sequence that both chips' datasheets give, and it calls nothing in flash.
    unsafe {
        (calls.connect)();
        (calls.exit_xip)();
        match page {
            Some(page) => (calls.program)(offset, (&raw const *page).cast(), PAGE),
            None => (calls.erase)(offset, SECTOR, NO_BLOCKS, 0),
        }
        (calls.flush_cache)();
        (calls.enter_xip)();
    }
}
