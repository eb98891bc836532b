use std::vec;
use std::vec::Vec;

use super::*;

const SECTORS: usize = 12;

/// Flash that loses its power part of the way through some change, and counts its erases.
#[derive(Clone)]
struct Failing {
    flash: MemoryFlash<Vec<u8>>,
    /// The whole changes that are left, and the bytes of the one after them.
    power: (usize, usize),
    erases: [u32; SECTORS],
    worn: Option<usize>,
}

impl Failing {
    fn change(
        &mut self,
        start: usize,
        length: usize,
        new: impl Fn(usize, u8) -> u8,
    ) -> Result<(), StorageError> {
        let is_whole = self.power.0 > 0;
        let done = if is_whole { length } else { core::mem::take(&mut self.power.1).min(length) };
        self.power.0 = self.power.0.saturating_sub(1);
        for (index, byte) in self.flash.0[start..start + done].iter_mut().enumerate() {
            *byte = new(index, *byte) | u8::from(self.worn == Some(start / SECTOR));
        }
        if is_whole { Ok(()) } else { Err(StorageError) }
    }
}

impl MappedFlash for Failing {
    fn bytes(&self) -> &[u8] {
        self.flash.bytes()
    }

    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        self.erases[sector] += 1;
        self.change(sector * SECTOR, SECTOR, |_, _| 0xFF)
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        self.change(offset, PAGE, |index, old| old & page[index])
    }
}

/// A log in flash that holds somebody else's data.
fn log() -> GameLog<Failing> {
    let flash = MemoryFlash((0..SECTORS * SECTOR).map(|index| (index * 7) as u8).collect());
    GameLog(Failing { flash, power: (usize::MAX, 0), erases: [0; SECTORS], worn: None })
}

fn id(scene: u32) -> GameId {
    GameId { scene, edition: 1 }
}

fn write(log: &mut GameLog<Failing>, scene: u32, bytes: &[u8]) -> Result<(), StorageError> {
    log.write(id(scene), bytes.len(), &|out| bytes.chunks(100).for_each(out))
}

fn scenes(log: &mut GameLog<Failing>) -> Vec<u32> {
    let mut scenes = Vec::new();
    log.list(&mut |id| scenes.push(id.scene));
    scenes.sort_unstable();
    scenes
}

#[test]
fn a_cut_at_any_moment_of_a_write_leaves_the_old_game_or_the_new_and_all_the_others() {
    let mut before = log();
    write(&mut before, 9, &[9; 5000]).unwrap();
    // It goes more than once round, so cuts also come among retired records.
    for round in 1..9 {
        let (old, new) = (before.read(id(1)).map(<[u8]>::to_vec), vec![round; 4200]);
        let mut outcomes = [0, 0];
        for power in (0..24).flat_map(|changes| [0, 5, 20, 130, 2000].map(|bytes| (changes, bytes))) {
            let mut log = before.clone();
            log.0.power = power;
            let result = write(&mut log, 1, &new);
            let found = log.read(id(1)).map(<[u8]>::to_vec);
            let is_new = found.as_ref() == Some(&new);
            assert!(is_new || found == old && result.is_err(), "round {round}, {power:?}");
            outcomes[usize::from(is_new)] += 1;

            log.0.power.0 = usize::MAX;
            write(&mut log, 1, &[77; 4200]).unwrap();
            assert_eq!(log.read(id(1)), Some(&[77; 4200][..]));
            log.remove(id(1)).unwrap();
            assert_eq!((scenes(&mut log), log.read(id(9))), (vec![9], Some(&[9; 5000][..])));
        }
        assert!(outcomes.iter().all(|&count| count > 5), "{outcomes:?}");
        write(&mut before, 1, &new).unwrap();
    }
}

#[test]
fn wear_is_spread_over_every_free_sector_even_if_each_game_is_finished() {
    let mut log = log();
    for round in 0..600 {
        write(&mut log, 1, &[round as u8; 5000]).unwrap();
        log.remove(id(round % 2)).unwrap();
    }
    assert!(log.0.erases.iter().all(|erases| (99..=100).contains(erases)), "{:?}", log.0.erases);
}

#[test]
fn the_game_saved_longest_ago_gives_way_only_when_there_is_no_room() {
    let mut log = log();
    for scene in [1, 2, 3, 1, 4] {
        write(&mut log, scene, &[0; 3 * SECTOR - PAGE]).unwrap();
    }
    assert_eq!(scenes(&mut log), [1, 2, 3, 4]);
    write(&mut log, 5, &[0; 10]).unwrap();
    assert_eq!(scenes(&mut log), [1, 3, 4, 5]);
    assert_eq!(write(&mut log, 6, &[0; 4 * SECTOR]), Err(StorageError));
    assert_eq!(scenes(&mut log), [1, 3, 4, 5]);
}

#[test]
fn a_worn_sector_is_passed_over() {
    let mut log = log();
    log.0.worn = Some(3);
    for round in 0..20 {
        write(&mut log, 1, &[2 * round; 5000]).unwrap();
        assert_eq!(log.read(id(1)), Some(&[2 * round; 5000][..]));
    }
}
