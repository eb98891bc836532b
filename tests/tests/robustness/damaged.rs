use rayon::prelude::*;
use tinyfauna_core::math::{Random, below};
use tinyfauna_tests::trial::TARGETS;

use crate::robustness::{cases, named};

fn mutate(bytes: &mut Vec<u8>, random: &mut Random) {
    let at = usize::from(below(random, bytes.len().min(65_535) as u16));
    let value = below(random, 256) as u8;
    match below(random, 10) {
        _ if bytes.is_empty() => {}
        0 => bytes.truncate(at),
        1 => drop(bytes.remove(at)),
        2 => bytes.insert(at, value),
        3 => bytes[at] = [0, 0x7F, 0x80, 0xFF][usize::from(value % 4)],
        4 => bytes[at] = b"0123456789-.e\n \""[usize::from(value % 16)],
        5 => bytes[at] = value,
        _ => bytes[at] ^= 1 << (value % 8),
    }
}

#[test]
fn damaged_files_are_refused_or_play_by_the_laws() {
    TARGETS.par_iter().for_each(|target| {
        let (samples, name) = ((target.samples)(), target.name);
        assert!(
            samples.iter().filter(|&sample| (target.read)(sample.clone())).count() * 2 > samples.len(),
            "{name}"
        );
        let accepts = |&seed: &u32| {
            let (mut bytes, mut random) = (samples[seed as usize % samples.len()].clone(), Random::new(seed));
            (0..=seed % 3).for_each(|_| mutate(&mut bytes, &mut random));
            named(format!("{name} with seed {seed}"), || (target.read)(bytes))
        };
        // Some damage must get past the checksum, or nothing behind it has been tried.
        let accepted = cases(400).filter(accepts).count();
        assert!(accepted > 0 && accepted < cases(400).len(), "{name} accepted {accepted}");
    });
}
