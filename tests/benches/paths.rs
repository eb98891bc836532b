//! Shortest paths on the Moving AI maps in `TINYFAUNA_DATA`, beside the `pathfinding` crate's A*.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use pathfinding::prelude::astar;
use tinyfauna_core::authoring::MapFile;
use tinyfauna_core::map::{Grid, PackedGrid, Search, Tile};

const MAPS: [(&str, &str); 5] = [
    ("maze-32-32-2", "maze-32-32-2-random-1.scen"),
    ("random-32-32-20", "random-32-32-20-random-1.scen"),
    ("room-64-64-8", "room-64-64-8-random-1.scen"),
    ("16room_000", "16room_000.map.scen"),
    ("random512-10-0", "random512-10-0.map.scen"),
];

/// The files of the large maps are sorted by length, and A* takes most of a minute over all of them.
const LARGE_MAP_STRIDE: usize = 20;

struct Query {
    from: Tile,
    to: Tile,
    length: f64,
}

fn queries(file: &Path, stride: usize) -> Vec<Query> {
    let query = |line: &str| {
        let numbers: Vec<f64> = line.split('\t').skip(4).map(|field| field.parse().unwrap()).collect();
        let tile = |first: usize| Tile::new(numbers[first] as u16, numbers[first + 1] as u16);
        Query { from: tile(0), to: tile(2), length: numbers[4] }
    };
    std::fs::read_to_string(file).unwrap().lines().skip(1).step_by(stride).map(query).collect()
}

/// A* as a careful user writes it: a bordered array, whole-number costs, the octile estimate, and no
/// allocation for a tile's neighbours.
struct Baseline {
    open: Vec<bool>,
    row: u32,
}

impl Baseline {
    const STRAIGHT: u32 = 2378;
    const DIAGONAL: u32 = 3363;

    fn new(map: &MapFile) -> Self {
        let (width, height) = map.size();
        let is_open = |x, y| {
            (1..=width).contains(&x) && (1..=height).contains(&y) && map.is_open(Tile::new(x - 1, y - 1))
        };
        let open = (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| is_open(x, y))).collect();
        Self { open, row: u32::from(width) + 2 }
    }

    fn path(&self, query: &Query) -> Vec<Tile> {
        const STEPS: [(i16, i16); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let is_open = move |x: u16, y: u16| self.open[(u32::from(y) * self.row + u32::from(x)) as usize];
        let neighbours = |&(x, y): &(u16, u16)| {
            STEPS.iter().filter_map(move |&(across, down)| {
                let next = (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
                let is_straight = across == 0 || down == 0;
                (is_open(next.0, next.1) && (is_straight || is_open(next.0, y) && is_open(x, next.1)))
                    .then_some((next, if is_straight { Self::STRAIGHT } else { Self::DIAGONAL }))
            })
        };
        let [from, to] = [query.from, query.to].map(|tile| (tile.x + 1, tile.y + 1));
        let estimate = |&(x, y): &(u16, u16)| {
            let (across, down) = (u32::from(x.abs_diff(to.0)), u32::from(y.abs_diff(to.1)));
            across.max(down) * Self::STRAIGHT + across.min(down) * (Self::DIAGONAL - Self::STRAIGHT)
        };
        let (path, _) = astar(&from, neighbours, estimate, |&tile| tile == to).unwrap();
        path.into_iter().map(|(x, y)| Tile::new(x - 1, y - 1)).collect()
    }
}

/// Benchmarks a way of listing every tile of a path, and checks its lengths. Returns the mean over the
/// queries of each one's best time in microseconds, which other work on the machine hardly disturbs.
fn measure(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    queries: &[Query],
    mut find: impl FnMut(&Query, &mut Vec<Tile>),
) -> Option<f64> {
    let mut best = vec![Duration::MAX; queries.len()];
    let mut path = Vec::new();
    let mut timed = |(query, best): (&Query, &mut Duration)| {
        path.clear();
        let start = Instant::now();
        find(black_box(query), &mut path);
        let time = start.elapsed();
        let step = |[a, b]: &[Tile; 2]| f64::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y)).sqrt();
        assert!((path.array_windows().map(step).sum::<f64>() - query.length).abs() < 1e-3);
        *best = time.min(*best);
        time
    };
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|rounds| {
            (0..rounds).map(|_| queries.iter().zip(&mut best).map(&mut timed).sum::<Duration>()).sum()
        });
    });
    let total: Option<Duration> = best.iter().map(|&time| (time != Duration::MAX).then_some(time)).sum();
    total.map(|total| total.as_secs_f64() * 1e6 / queries.len() as f64)
}

/// Microseconds a query by A*, on the map and on the packed map; and microseconds to pack it.
fn compare(criterion: &mut Criterion, folder: &Path, name: &str, file: &str) -> Option<[f64; 4]> {
    let map = MapFile::load(folder.join(name).with_extension("map")).unwrap();
    let (width, height) = map.size();
    let queries = queries(&folder.join(file), if width > 64 { LARGE_MAP_STRIDE } else { 1 });
    let baseline = Baseline::new(&map);
    let mut storage = vec![0; Search::words(usize::from(width) * usize::from(height))];
    let mut bytes = vec![0; PackedGrid::bytes(width, height)];
    let pack = |_| {
        let start = Instant::now();
        black_box(PackedGrid::new(&map, &mut bytes));
        start.elapsed().as_secs_f64() * 1e6
    };
    let packing = (0..10).map(pack).fold(f64::MAX, f64::min);
    let packed = PackedGrid::new(&map, &mut bytes).unwrap();

    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(queries.len() as u64));
    let theirs = measure(&mut group, "pathfinding", &queries, |query, path| *path = baseline.path(query));
    let plain = measure(&mut group, "run", &queries, |query, path| {
        let mut search = Search::start(&mut storage, query.from, query.to);
        search.run(&map, &mut { u32::MAX });
        path.extend(search.tiles());
    });
    let fast = measure(&mut group, "run_packed", &queries, |query, path| {
        let mut search = Search::start(&mut storage, query.from, query.to);
        search.run_packed(&packed, &mut { u32::MAX });
        path.extend(search.tiles());
    });
    Some([theirs?, plain?, fast?, packing])
}

fn main() {
    let Some(data) = std::env::var_os("TINYFAUNA_DATA").map(PathBuf::from) else {
        return eprintln!("skipped: TINYFAUNA_DATA is not set");
    };
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let folder = data.join("movingai");
    let times = MAPS.map(|(name, file)| compare(&mut criterion, &folder, name, file));
    let Some(times) = times.into_iter().collect::<Option<Vec<_>>>() else { return };

    println!("{:18}{:>12}{:>18}{:>18}{:>12}", "µs a query", "pathfinding", "run", "run_packed", "packing");
    for ((name, _), [theirs, plain, fast, packing]) in MAPS.iter().zip(&times) {
        let [plain, fast] = [plain, fast].map(|ours| format!("{ours:.1} ({:.1}x)", theirs / ours));
        println!("{name:18}{theirs:12.1}{plain:>18}{fast:>18}{packing:12.0}");
    }
    let mean =
        |way: usize| times.iter().map(|row| row[0] / row[way]).product::<f64>().powf(1.0 / MAPS.len() as f64);
    println!("{:30}{:17.1}x{:17.1}x", "geometric mean", mean(1), mean(2));
}
