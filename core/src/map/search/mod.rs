//! Shortest paths by jump point search (Harabor and Grastien), without corner cutting.
//!
//! Of all equally short paths it follows only those that go diagonally first. Such a path turns only
//! beside a wall's corner, so only those tiles, the jump points, are stored and queued.

mod compass;
mod frontier;
mod packed;
mod priced;
mod scan;
mod sweep;

use core::iter;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::compass::{Direction, Spot};
use self::frontier::{Frontier, Layout};
pub use self::packed::PackedGrid;
pub(crate) use self::priced::{Priced, SearchMode, priced_words};
use self::scan::{Scanner, TileByTile};
use self::sweep::Sweep;
use super::{Grid, Tile};

/// How far a [`Search`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Progress {
    /// The budget ran out first. Run it again.
    Searching,
    /// A shortest path is ready.
    Found,
    /// The goal cannot be reached, or one of the two ends is closed or off the map.
    NoPath,
    /// The storage is too small for this search. The path leads as near to the goal as it got.
    OutOfRoom,
}

/// What a search keeps at the front of its storage.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    stage: u32,
    work: u32,
    from: Spot,
    layout: Layout,
    sweep: Sweep,
}

const HEADER_WORDS: usize = size_of::<Header>() / size_of::<u32>();

// Zeroed storage holds a search that found nothing.
const NO_PATH: u32 = 0;
const STARTED: u32 = 1;
const SEARCHING: u32 = 2;
const FOUND: u32 = 3;
const OUT_OF_ROOM: u32 = 4;
/// The words after the header hold a priced search.
const PRICED: u32 = 5;

/// A search for a shortest path, which can be spread over as many ticks as you like.
///
/// A path moves in eight directions, a diagonal step counts as √2, and it never cuts a wall's corner.
/// All of the state is in words that you lend it. How many it needs depends on the corners that it
/// meets, not on the size of the map, and they need no clearing between searches.
///
/// ```
/// use tinyfauna_core::map::{Progress, Search, TextMap, Tile};
///
/// let map = TextMap::new(&[
///     "..#..",
///     "..#..",
///     ".....",
/// ]);
/// let mut storage = [0; Search::words(32)];
/// Search::start(&mut storage, Tile::new(0, 0), Tile::new(4, 0));
///
/// // A little work in each tick.
/// while Search::resume(&mut storage).run(&map, &mut 20) == Progress::Searching {}
///
/// let search = Search::resume(&mut storage);
/// assert_eq!(search.progress(), Progress::Found);
/// assert_eq!(search.corners().last(), Some(Tile::new(4, 0)));
/// assert_eq!(search.tiles().count(), 7);
/// ```
#[derive(Debug)]
pub struct Search<'a> {
    storage: &'a mut [u32],
}

impl<'a> Search<'a> {
    /// The storage that holds at least `nodes` jump points, with half of them waiting their turn.
    ///
    /// About 200 serve an animal going round the walls near it. One for each tile serves any search.
    pub const fn words(nodes: usize) -> usize {
        nodes.saturating_mul(frontier::WORDS_PER_NODE).saturating_add(HEADER_WORDS + frontier::SPARE_WORDS)
    }

    /// The storage that [`run_priced`](Self::run_priced) wants for a map of this width and height.
    ///
    /// It is half a byte a tile, and a queue. With less it is slower, and when the words cannot cover the
    /// map it searches only a part round the start.
    pub const fn priced_words(size: (u16, u16)) -> usize {
        HEADER_WORDS + priced_words(size, 16 + 8 * (size.0 as usize + size.1 as usize))
    }

    /// Begins a search in `storage`, whatever that held. It takes the same short time for any size.
    pub fn start(storage: &'a mut [u32], from: Tile, to: Tile) -> Self {
        if let Some((header, words)) = split(storage) {
            let (layout, sweep) = (Layout::new(words.len()), Sweep::new(to.into()));
            *header = Header { stage: STARTED, work: 0, from: from.into(), layout, sweep };
        }
        Self { storage }
    }

    /// Takes up the search that was last started in `storage`. Zeroed storage gives [`Progress::NoPath`].
    ///
    /// # Panics
    ///
    /// The other methods may panic if anything but a search has changed the words since.
    pub fn resume(storage: &'a mut [u32]) -> Self {
        Self { storage }
    }

    /// Searches until it is done or `budget` is spent, and takes the work that it did off the budget.
    ///
    /// A unit of work is about one look at a tile. It goes over the budget by less than 64 units. How
    /// the work is split between calls makes no difference to the result, and running a new search with
    /// another's [`work`](Self::work) as its budget brings it to the same point.
    ///
    /// If the map changes between calls, the path may reflect the old one.
    pub fn run(&mut self, grid: &(impl Grid + ?Sized), budget: &mut u32) -> Progress {
        self.advance(&TileByTile::new(grid), budget)
    }

    /// Like [`run`](Self::run), but faster on a large map: it looks at up to 56 tiles for a unit of work.
    pub fn run_packed(&mut self, grid: &PackedGrid<'_>, budget: &mut u32) -> Progress {
        self.advance(grid, budget)
    }

    /// Like [`run`](Self::run), but finds the quickest path, by each tile's [`pace`](Grid::pace).
    ///
    /// A step takes the mean of the times of its two tiles. It wants [`priced_words`](Self::priced_words)
    /// of storage, and may go over the budget by up to 128 units. It never panics, whatever the words hold.
    /// Keep to one way of running a search, because a change begins it again.
    ///
    /// ```
    /// use tinyfauna_core::map::{Grid, Progress, Search, Tile};
    /// use tinyfauna_core::math::Score;
    ///
    /// struct Bog;
    ///
    /// impl Grid for Bog {
    ///     fn size(&self) -> (u16, u16) {
    ///         (3, 2)
    ///     }
    ///
    ///     fn is_open(&self, _: Tile) -> bool {
    ///         true
    ///     }
    ///
    ///     fn pace(&self, tile: Tile) -> Score {
    ///         Score::percent(if tile == Tile::new(1, 0) { 20 } else { 100 })
    ///     }
    /// }
    ///
    /// let mut storage = [0; Search::priced_words((3, 2))];
    /// let mut search = Search::start(&mut storage, Tile::new(0, 0), Tile::new(2, 0));
    /// assert_eq!(search.run_priced(&Bog, &mut 1000), Progress::Found);
    /// assert!(search.corners().eq([Tile::new(1, 1), Tile::new(2, 0)]));
    /// ```
    pub fn run_priced(&mut self, grid: &(impl Grid + ?Sized), budget: &mut u32) -> Progress {
        if let Some((header, words)) = split(self.storage)
            && header.stage != NO_PATH
        {
            let mut search = Priced(words);
            if header.stage != PRICED {
                header.stage = PRICED;
                search.start(header.from.into(), header.sweep.goal().into());
            }
            search.run(grid, SearchMode::Exact, budget);
            header.work = search.read().work();
        }
        self.progress()
    }

    #[inline]
    fn advance(&mut self, map: &impl Scanner, budget: &mut u32) -> Progress {
        if self.progress() == Progress::Searching
            && *budget > 0
            && let Some((header, words)) = split(self.storage)
        {
            if header.stage == PRICED {
                (header.stage, header.work) = (STARTED, 0);
                (header.layout, header.sweep) = (Layout::new(words.len()), Sweep::new(header.sweep.goal()));
            }
            let mut frontier = Frontier::new(header.layout, words);
            let mut sweep = header.sweep;
            let from = (header.stage == STARTED).then_some(header.from);
            let (progress, spent) = sweep.run(map, &mut frontier, from, *budget);
            header.stage = match progress {
                Progress::Searching => SEARCHING,
                Progress::Found => FOUND,
                Progress::NoPath => NO_PATH,
                Progress::OutOfRoom => OUT_OF_ROOM,
            };
            if matches!(progress, Progress::Found | Progress::OutOfRoom) {
                frontier.turn_links_towards(sweep.nearest());
            }
            (header.layout, header.sweep) = (frontier.layout(), sweep);
            header.work = header.work.saturating_add(spent);
            *budget = budget.saturating_sub(spent);
        }
        self.progress()
    }

    /// How far it has got.
    pub fn progress(&self) -> Progress {
        match self.header().map_or(OUT_OF_ROOM, |header| header.stage) {
            STARTED | SEARCHING => Progress::Searching,
            FOUND => Progress::Found,
            OUT_OF_ROOM => Progress::OutOfRoom,
            PRICED => self.priced().progress(),
            _ => Progress::NoPath,
        }
    }

    /// The units of work done since it started.
    pub fn work(&self) -> u32 {
        self.header().map_or(0, |header| header.work)
    }

    /// The tiles at which the path turns, and then its last. Each is in a straight line from the one
    /// before, the first from the start. There are none until the search has a path.
    pub fn corners(&self) -> impl Iterator<Item = Tile> {
        let mut points = self.jump_points();
        let mut here = points.next().unwrap_or_default();
        let mut next = points.next();
        iter::from_fn(move || {
            let (direction, _) = here.first_leg(next?);
            while let Some(target) = next {
                let (onward, steps) = here.first_leg(target);
                if onward != direction {
                    break;
                }
                here = here.moved(direction, steps);
                if here == target {
                    next = points.next();
                }
            }
            Some(here.into())
        })
    }

    /// Every tile of the path, both ends included. There are none until the search has a path.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        let mut points = self.jump_points();
        let first = points.next();
        let (mut target, mut direction, mut steps) = (first.unwrap_or_default(), 0, 0_u32);
        iter::successors(first, move |&here| {
            if steps == 0 {
                target = if here == target { points.next()? } else { target };
                (direction, steps) = here.first_leg(target);
            }
            steps = steps.saturating_sub(1);
            Some(here.moved(direction, 1))
        })
        .map(Tile::from)
    }

    fn jump_points(&self) -> impl Iterator<Item = Spot> {
        let header = self.header().filter(|header| matches!(header.stage, FOUND | OUT_OF_ROOM));
        let words = self.storage.get(HEADER_WORDS..).unwrap_or_default();
        let jumps = frontier::path(header.map_or(Layout::zeroed(), |header| header.layout), words);
        jumps.chain(self.priced().path().map(|(spot, _)| spot))
    }

    /// The priced search that it holds, which has no words if it holds the other kind.
    fn priced(&self) -> Priced<&[u32]> {
        let is_priced = self.header().is_some_and(|header| header.stage == PRICED);
        Priced(self.storage.get(HEADER_WORDS..).filter(|_| is_priced).unwrap_or_default())
    }

    fn header(&self) -> Option<&Header> {
        self.storage.first_chunk::<HEADER_WORDS>().map(bytemuck::cast_ref)
    }
}

fn split(storage: &mut [u32]) -> Option<(&mut Header, &mut [u32])> {
    let (header, rest) = storage.split_first_chunk_mut::<HEADER_WORDS>()?;
    Some((bytemuck::cast_mut(header), rest))
}
