use std::string::ToString;
use std::vec;
use std::vec::Vec;

use embedded_storage::nor_flash::{
    ErrorType, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};

use super::*;
use crate::stored::save::Save;
use crate::stored::storage::Ram;

const FOREIGN: u8 = 0x5A;

/// Flash that panics at whatever `embedded-storage` forbids. It starts full of another program's data.
#[derive(Clone, Debug)]
struct Strict<const READ: usize, const WRITE: usize, const ERASE: usize> {
    bytes: Vec<u8>,
    is_written: Vec<bool>,
    /// The writes and erases that end before the power fails in the middle of one.
    power: usize,
    fails_reads: bool,
}

impl<const READ: usize, const WRITE: usize, const ERASE: usize> Strict<READ, WRITE, ERASE> {
    /// With a block to spare on each side of a save area that starts at `ERASE`.
    fn new() -> Self {
        let len = Nor::<Self>::BYTES + 2 * ERASE;
        Self { bytes: vec![FOREIGN; len], is_written: vec![true; len], power: usize::MAX, fails_reads: false }
    }

    fn area(&mut self) -> Nor<&mut Self> {
        Nor::new(self, ERASE as u32).unwrap()
    }

    fn change(&mut self, at: u32, bytes: &[u8], is_written: bool) -> Result<(), NorFlashErrorKind> {
        let len = if self.power == 0 { bytes.len() / 16 } else { bytes.len() };
        self.bytes[at as usize..][..len].copy_from_slice(&bytes[..len]);
        self.is_written[at as usize..][..len].fill(is_written);
        self.power = self.power.checked_sub(1).ok_or(NorFlashErrorKind::Other)?;
        Ok(())
    }

    fn assert_neighbours_untouched(&self) {
        let mut neighbours = self.bytes[..ERASE].iter().chain(&self.bytes[self.bytes.len() - ERASE..]);
        assert!(neighbours.all(|&byte| byte == FOREIGN));
    }
}

impl<const READ: usize, const WRITE: usize, const ERASE: usize> ErrorType for Strict<READ, WRITE, ERASE> {
    type Error = NorFlashErrorKind;
}

impl<const READ: usize, const WRITE: usize, const ERASE: usize> ReadNorFlash for Strict<READ, WRITE, ERASE> {
    const READ_SIZE: usize = READ;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len()).unwrap();
        assert!(bytes.as_ptr().cast::<u32>().is_aligned());
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        if self.fails_reads { Err(NorFlashErrorKind::Other) } else { Ok(()) }
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const READ: usize, const WRITE: usize, const ERASE: usize> NorFlash for Strict<READ, WRITE, ERASE> {
    const WRITE_SIZE: usize = WRITE;
    const ERASE_SIZE: usize = ERASE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to).unwrap();
        self.change(from, &vec![0xFF; (to - from) as usize], false)
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len()).unwrap();
        assert!(bytes.as_ptr().cast::<u32>().is_aligned());
        assert!(!self.is_written[offset as usize..][..bytes.len()].contains(&true), "written twice");
        self.change(offset, bytes, true)
    }
}

/// Calls a generic function with flashes of each shape: read, write and erase sizes.
macro_rules! with_each_flash {
    ($check:ident) => {
        $check(Strict::<1, 1, 4096>::new());
        $check(Strict::<4, 4, 4096>::new());
        $check(Strict::<1, 8, 2048>::new());
        $check(Strict::<4, 64, 256>::new());
        $check(Strict::<1, 32, 131_072>::new());
        $check(Strict::<16, 512, 512>::new());
        $check(Strict::<512, 4, 1536>::new());
    };
}

#[test]
fn any_range_reads_as_it_does_in_ram() {
    fn check<const R: usize, const W: usize, const E: usize>(mut flash: Strict<R, W, E>) {
        let (mut nor, mut ram) = (flash.area(), Ram::new());
        for sector in [0, 1, 0] {
            for storage in [&mut nor as &mut dyn Storage, &mut ram] {
                storage.erase(sector).unwrap();
                for offset in (sector * SECTOR..).step_by(3 * PAGE).take(6) {
                    storage.program(offset, &core::array::from_fn(|at| ((offset + at) % 251) as u8)).unwrap();
                }
            }
        }
        for (offset, len) in
            [(0, SIZE), (1, 1), (255, 2), (771, 700), (SECTOR - 3, 9), (SIZE - 1, 1), (SIZE, 0)]
        {
            let mut bytes = vec![0; len];
            nor.read(offset, &mut bytes).unwrap();
            assert_eq!(bytes, ram.bytes()[offset..][..len]);
        }
        flash.assert_neighbours_untouched();
    }
    with_each_flash!(check);
}

#[test]
fn a_cut_in_power_leaves_the_old_save_or_the_new_all_the_way_round_both_sectors() {
    fn check<const R: usize, const W: usize, const E: usize>(mut flash: Strict<R, W, E>) {
        let (mut save, mut cuts) = (Save::default(), 0);
        for score in 1..=40 {
            let old = save.clone();
            save.offer(7, score, |_| false);
            for power in 0..2 {
                let mut cut = Strict { power, ..flash.clone() };
                let is_cut = save.store(&mut cut.area()).is_err();
                let found = Save::load(&mut cut.area()).unwrap();
                assert!(found == save || is_cut && found == old);
                cuts += usize::from(is_cut);
            }
            save.store(&mut flash.area()).unwrap();
            assert_eq!(Save::load(&mut flash.area()).unwrap().best(7), score);
        }
        assert_eq!(cuts, 40 + 3, "one in each write and each erase");
        flash.assert_neighbours_untouched();
    }
    with_each_flash!(check);
}

#[test]
fn nothing_outside_the_area_can_be_reached() {
    fn check<const R: usize, const W: usize, const E: usize>(mut flash: Strict<R, W, E>) {
        let mut nor = flash.area();
        let results = [
            nor.read(SIZE - 1, &mut [0; 2]),
            nor.read(usize::MAX, &mut [0]),
            nor.erase(2),
            nor.erase(usize::MAX),
            nor.program(SIZE, &[0; PAGE]),
            nor.program(4, &[0; PAGE]),
        ];
        assert_eq!(results, [Err(StorageError::new()); 6]);
        assert!(nor.into_inner().bytes.iter().all(|&byte| byte == FOREIGN));
    }
    with_each_flash!(check);
}

#[test]
fn a_failed_read_is_reported() {
    let mut flash = Strict::<4, 4, 4096> { fails_reads: true, ..Strict::new() };
    assert_eq!(flash.area().read(0, &mut [0; 4]), Err(StorageError::new()));
}

#[test]
fn the_area_grows_only_for_large_blocks_and_units() {
    assert_eq!(Nor::<Strict<4, 4, 4096>>::BYTES, SIZE);
    assert_eq!(Nor::<Strict<1, 256, 256>>::BYTES, SIZE);
    assert_eq!(Nor::<Strict<1, 512, 512>>::BYTES, 2 * SIZE);
    assert_eq!(Nor::<Strict<1, 32, 131_072>>::BYTES, 262_144);
}

#[test]
fn an_area_that_does_not_suit_the_flash_is_refused_with_the_reason() {
    let refusal = |start| Nor::new(Strict::<4, 4, 4096>::new(), start).unwrap_err().to_string();
    assert_eq!(refusal(0x100), "the save area starts at 0x100, within a block of 0x1000 bytes");
    assert_eq!(refusal(0x3000), "the save area ends at 0x5000, and the flash ends at 0x4000");
    assert_eq!(refusal(0xFFFF_F000), "the save area ends at 0x100001000, and the flash ends at 0x4000");
    assert!(Nor::new(Strict::<4, 4, 4096>::new(), 0x2000).is_ok());
    assert_eq!(Nor::new(Strict::<1, 1024, 4096>::new(), 0).unwrap_err(), NorError::Unit { unit: 1024 });
    assert_eq!(Nor::new(Strict::<3, 4, 4096>::new(), 0).unwrap_err(), NorError::Unit { unit: 3 });
}
