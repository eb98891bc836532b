use rand_core::RngCore;
use tinyfauna_core::math::Random;

use super::*;
use crate::game::setup::score_key;
use crate::storage::Ram;
use crate::stored::Profile;

/// Flash that loses power after changing a number of bytes, leaving the next one half changed.
struct Failing {
    bytes: [u8; SIZE],
    budget: usize,
    backwards: bool,
    /// A page whose first byte no longer programs.
    worn: Option<usize>,
}

impl Failing {
    fn new(ram: &Ram, budget: usize, backwards: bool) -> Self {
        Self { bytes: *ram.bytes(), budget, backwards, worn: None }
    }

    fn change(&mut self, start: usize, len: usize, new: impl Fn(usize) -> u8) -> Result<(), StorageError> {
        for step in 0..len {
            let index = if self.backwards { len - 1 - step } else { step };
            let byte = &mut self.bytes[start + index];
            if self.budget == 0 {
                *byte = *byte & 0xAA | new(index) & 0x55;
                return Err(StorageError::new());
            }
            (*byte, self.budget) = (new(index), self.budget - 1);
        }
        Ok(())
    }
}

impl Storage for Failing {
    fn read(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), StorageError> {
        bytes.copy_from_slice(&self.bytes[offset..offset + bytes.len()]);
        Ok(())
    }

    fn erase(&mut self, sector: usize) -> Result<(), StorageError> {
        self.change(sector * SECTOR, SECTOR, |_| 0xFF)
    }

    fn program(&mut self, offset: usize, page: &[u8; PAGE]) -> Result<(), StorageError> {
        assert_eq!(self.bytes[offset..offset + PAGE], [0xFF; PAGE], "programmed a page that is not erased");
        let is_worn = self.worn == Some(offset);
        self.change(offset, PAGE, |index| if is_worn && index == 0 { 0xFF } else { page[index] })
    }
}

fn scoring(score: u32) -> Save {
    let mut save = Save::default();
    save.offer(7, score, |_| false);
    save
}

fn noise(seed: u32) -> Ram {
    let mut bytes = [0; SIZE];
    Random::new(seed).fill_bytes(&mut bytes);
    Ram::from_bytes(&bytes)
}

#[test]
fn a_cut_at_every_byte_of_every_write_leaves_the_old_save_or_the_new() {
    let (mut ram, mut cuts) = (noise(1), 0);
    // Enough saves to fill both sectors and come back to the first.
    for score in 1..=34 {
        let (old, new) = (scoring(score - 1), scoring(score));
        for backwards in [false, true] {
            for budget in 0.. {
                let mut flash = Failing::new(&ram, budget, backwards);
                let finished = new.store(&mut flash).is_ok();
                let found = Save::load(&mut flash).unwrap();
                assert!(found == new || (found == old && !finished), "save {score}, cut at byte {budget}");
                if finished {
                    break;
                }
                flash.budget = usize::MAX;
                scoring(999).store(&mut flash).unwrap();
                assert_eq!(Save::load(&mut flash).unwrap(), scoring(999), "after a cut at byte {budget}");
                cuts += 1;
            }
        }
        new.store(&mut ram).unwrap();
    }
    assert_eq!(cuts, 2 * (34 * PAGE + 3 * SECTOR));
}

#[test]
fn foreign_data_is_ignored_and_untouched_until_there_is_something_to_save() {
    for mut ram in [noise(2), Ram::from_bytes(&[0; SIZE]), Ram::from_bytes(&b"TFSV".repeat(SIZE / 4))] {
        let before = ram.clone();
        assert_eq!(Save::load(&mut ram).unwrap(), Save::default());
        let mut profile = Profile::new([7].into_iter());
        profile.admit(8);
        profile.store(&mut ram).unwrap();
        assert!(ram == before);
        scoring(5).store(&mut ram).unwrap();
        assert_eq!(Save::load(&mut ram).unwrap().best(7), 5);
    }
}

#[test]
fn a_worn_page_is_passed_over() {
    let mut flash = Failing { worn: Some(PAGE), ..Failing::new(&Ram::new(), usize::MAX, false) };
    scoring(1).store(&mut flash).unwrap();
    scoring(2).store(&mut flash).unwrap();
    assert_eq!(Save::load(&mut flash).unwrap().best(7), 2);
}

fn sealed(version: u16, body: &[u8]) -> Ram {
    let mut page = [0xFF; PAGE];
    let write = |out: &mut [u8]| {
        out[..body.len()].copy_from_slice(body);
        Ok(body.len())
    };
    Envelope { version, ..FORMAT }.seal_measured(&mut page, write).unwrap();
    Ram::from_bytes(&page)
}

#[test]
fn a_newer_firmwares_save_is_refused_and_kept() {
    let mut ram = sealed(3, b"later");
    assert_eq!(Save::load(&mut ram), Err(FormatError::Newer { version: 3 }));
    scoring(5).store(&mut ram).unwrap();
    assert!(ram == sealed(3, b"later"));
}

#[test]
fn the_sequence_number_may_wrap() {
    let record =
        (Head { sequence: u32::MAX, sound: true, brightness: 1, frame_time: true }, [(7_u32, 1_u32); 20]);
    let mut ram = sealed(1, postcard::to_slice(&record, &mut [0; PAGE]).unwrap());
    assert_eq!(Save::load(&mut ram).unwrap().best(7), 1);
    scoring(2).store(&mut ram).unwrap();
    assert_eq!(Save::load(&mut ram).unwrap().best(7), 2);
}

#[test]
fn nonsense_with_a_good_checksum_is_never_taken_for_settings() {
    let mut random = Random::new(3);
    for _ in 0..5000 {
        let body: [u8; 60] = core::array::from_fn(|_| random.next_u32() as u8 >> (random.next_u32() % 8));
        let save = Save::load(&mut sealed(1, &body)).unwrap();
        assert!((1..=Settings::BRIGHTEST).contains(&save.settings.brightness));
    }
}

/// A save of the largest keys, each with one of the largest scores.
fn crowded(scores: u32, score: u32) -> Save {
    let mut save = Save::default();
    (0..scores).for_each(|key| assert!(save.offer(u32::MAX - key, u32::MAX - score, |_| false)));
    save
}

#[test]
fn a_full_table_of_the_largest_scores_fits_and_drops_the_stalest_that_is_not_in_use() {
    let (mut save, mut ram) = (crowded(MAX_SCORES as u32, 0), Ram::new());
    assert!(save.offer(1 << 31, u32::MAX, |key| key == u32::MAX));
    assert!(!save.offer(u32::MAX - 2, 5, |_| false));
    save.store(&mut ram).unwrap();
    assert_eq!(Save::load(&mut ram).unwrap(), save);
    assert_eq!([0, 1, 2].map(|key| save.best(u32::MAX - key)), [u32::MAX, 0, u32::MAX]);
    let head = Head { sequence: u32::MAX - 1, sound: true, brightness: 1, frame_time: true };
    save.store(&mut sealed(2, postcard::to_slice(&head, &mut [0; PAGE]).unwrap())).unwrap();
}

#[test]
fn a_cut_in_a_save_of_several_pages_leaves_the_old_save_or_the_new() {
    let (mut ram, mut old) = (Ram::new(), Save::default());
    // Saves of one to four pages, enough to fill both sectors and come back to the first.
    for (turn, scores) in (0..).zip([20, 30, 60, 100].repeat(4)) {
        let new = crowded(scores, turn);
        for budget in (0..).step_by(37) {
            let mut flash = Failing::new(&ram, budget, false);
            let finished = new.store(&mut flash).is_ok();
            let found = Save::load(&mut flash).unwrap();
            assert!(found == new || (found == old && !finished), "save {turn}, cut at byte {budget}");
            if finished {
                break;
            }
            flash.budget = usize::MAX;
            crowded(60, 999).store(&mut flash).unwrap();
            assert_eq!(Save::load(&mut flash).unwrap(), crowded(60, 999), "after a cut at byte {budget}");
        }
        new.store(&mut ram).unwrap();
        old = new;
    }
}

#[test]
fn a_version_1_save_keeps_the_score_of_a_built_in_game_and_of_each_in_a_full_pack() {
    let mut flash = Ram::from_bytes(include_bytes!("../../../tests/fixtures/v1-errands.save"));
    let save = Save::load(&mut flash).unwrap();
    assert_eq!(save.best(score_key("swarm", true)), 550);
    for number in 1..=16 {
        assert_eq!(save.best(score_key(&std::format!("errand {number}"), false)), 500 + 100 * number);
    }
}
