//! A whole animal with default limits, sent along a route of two nodes on published maps.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::world::sim::*;

const TRIPS: usize = 20;

/// The share that a trip takes of one and a half times its ideal time plus five seconds, up to 2.
fn trip(map: &Path, query: &[f64], walk: f64, seed: u32) -> f64 {
    let [from, to] = [0, 2].map(|at| [query[at] as u16, query[at + 1] as u16]);
    let text = format!(
        "map.file = {map:?}\n\
         species.ox = {{ walk = {walk}, run = {walk}, stimuli.fatigue = 0, life = {{ awake = 0, stamina = 0 }} }}\n\
         routes.trip = {{ nodes = [{from:?}, {to:?}], closed = false }}\n\
         spawn = [{{ species = 'ox', at = {from:?}, route = 'trip' }}]"
    );
    let mut sim = Sim::of(&Source::new("trip.toml", text).compile().unwrap(), seed);
    let (end, limit) = (Tile::new(to[0], to[1]).centre(), (1.5 * query[4] * 16.0 / walk + 5.0) * 30.0);
    let ticks = sim.until(2 * limit as u32, |sim| distance(sim.first().position(), end) < 8.0);
    ticks.map_or(2.0, |ticks| f64::from(ticks) / limit)
}

#[test]
fn every_trip_on_the_published_maps_ends_in_good_time() {
    let Some(data) = env::var_os("TINYFAUNA_DATA").map(PathBuf::from) else {
        return eprintln!("skipped: TINYFAUNA_DATA is not set");
    };
    let mut late = Vec::new();
    for (name, queries) in [
        ("maze-32-32-2", "-random-1"),
        ("random-32-32-20", "-random-1"),
        ("room-64-64-8", "-random-1"),
        ("16room_000", ".map"),
        ("random512-10-0", ".map"),
    ] {
        let path = |ending: &str| data.join("movingai").join(format!("{name}{ending}"));
        let numbers = |line: &str| line.split('\t').skip(4).map(|field| field.parse().unwrap()).collect();
        let text = fs::read_to_string(path(&format!("{queries}.scen"))).unwrap();
        let mut queries: Vec<Vec<f64>> = text.lines().skip(1).map(numbers).collect();
        queries.sort_by(|one, other| other[4].total_cmp(&one[4]));
        let mut worst = 0_f64;
        for (seed, query) in (0..).zip(queries.iter().step_by(queries.len().div_ceil(TRIPS))) {
            for walk in [24.0, 60.0] {
                let share = trip(&path(".map"), query, walk, seed);
                worst = worst.max(share);
                late.extend((share > 1.0).then(|| format!("{name} {query:?} at {walk}: {share:.2}")));
            }
        }
        println!("{name}: at most {worst:.2} of the limit");
    }
    assert!(late.is_empty(), "{late:#?}");
}
