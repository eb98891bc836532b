//! The scratch part of a snapshot: minds, the columns that do not last, paths and calls, each as its record's
//! declaration has it.

use postcard::ser_flavors::Flavor;

use super::stream::Writer;
use crate::senses::{Call, RecentCalls};
use crate::world::action::Action;
use crate::world::skills;
use crate::world::store::{
    Column, ColumnVisitor, Mind, Pool, Pools, Projectile, Record, StatusFlags, Tally, WorldView, each_column,
};
use crate::world::stored::{FormatError, require, take};

pub(super) fn write(world: WorldView<'_>, writer: &mut Writer<impl Flavor>) {
    struct Columns<'w, 'a, F: Flavor>(WorldView<'a>, usize, &'w mut Writer<F>);

    impl<F: Flavor> ColumnVisitor for Columns<'_, '_, F> {
        fn visit<T: Column>(&mut self) {
            self.0.column::<T>(self.1).iter().filter(|_| !T::LASTS).for_each(|record| self.2.record(record));
        }
    }

    for (species, tally) in world.region.pool::<Tally>().iter().enumerate() {
        let atlas = world.atlas(species);
        writer.record(&[tally.vacancy, tally.savings, atlas.live().len() as u32]);
        atlas.live().iter().for_each(|&word| writer.number(word));
    }
    let taken = world.creatures.iter().enumerate().filter(|(_, creature)| !creature.status.is_empty());
    writer.number(taken.clone().count() as u32);
    for (slot, creature) in taken {
        writer.record(&[slot as u32, creature.status.contains(StatusFlags::DYING).into()]);
        writer.record(&creature.mind);
        each_column(&mut Columns(world, slot, writer));
    }
    world.shots().iter().for_each(|shot| writer.record(&shot.state));
    let air = RecentCalls(world.region.pool::<Call>());
    writer.number(air.sounding().count() as u32);
    air.sounding().for_each(|call| writer.record(&call));
}

/// Reads the scratch part. Unless it `writes`, it only checks.
pub(super) struct Reader<'p, 'a, 'b> {
    pub(super) pools: &'p mut Pools<'a>,
    pub(super) rest: &'b [u8],
    pub(super) writes: bool,
}

type Done = Result<(), FormatError>;

impl Reader<'_, '_, '_> {
    #[inline(never)]
    fn number(&mut self) -> Option<u32> {
        // Most take one byte.
        if let [small @ ..0x80, rest @ ..] = self.rest {
            self.rest = rest;
            return Some(u32::from(*small));
        }
        take(&mut self.rest).ok()
    }

    fn next<T: Record>(&mut self) -> Result<T, FormatError> {
        T::take(&mut || self.number()).ok_or(FormatError::Nonsense("a creature's thoughts"))
    }

    pub(super) fn read(&mut self, shots: u16) -> Done {
        for (species, population) in self.pools.tables.populations.iter().enumerate() {
            let search = self.pools.tables.layout.search(population, &self.pools.tables.species[species]);
            let [vacancy, savings, live] = self.next::<[u32; 3]>()?;
            require(live as usize <= search.len() && savings <= u32::from(u16::MAX), "a search")?;
            for place in search.take(live as usize) {
                let word = self.next()?;
                if self.writes {
                    self.pools.region.words_mut(Pool::Atlases)[place] = word;
                }
            }
            if self.writes {
                self.pools.tally(species).vacancy = vacancy;
                self.pools.tally(species).savings = savings;
            }
        }
        for _ in 0..self.next::<u32>()? {
            let slot = self.next::<u32>()?;
            self.mind(slot as usize)?;
        }
        for place in 0..usize::from(shots) {
            let state = self.next()?;
            if let Some(shot) =
                self.pools.region.pool_mut::<Projectile>().get_mut(place).filter(|_| self.writes)
            {
                shot.state = state;
            }
        }
        for place in 0..self.next::<u32>()? as usize {
            let call = self.next()?;
            let room =
                self.pools.region.pool_mut::<Call>().get_mut(place).ok_or(FormatError::Nonsense("a call"))?;
            if self.writes {
                *room = call;
            }
        }
        if self.writes {
            skills::restart_foreign_steps(self.pools);
        }
        require(self.rest.is_empty(), "bytes after the end")
    }

    fn mind(&mut self, slot: usize) -> Done {
        struct Columns<'r, 'p, 'a, 'b>(&'r mut Reader<'p, 'a, 'b>, usize, bool, Done);

        impl ColumnVisitor for Columns<'_, '_, '_, '_> {
            fn visit<T: Column>(&mut self) {
                let Self(reader, slot, writes, done) = self;
                for place in (0..reader.pools.column::<T>(*slot).len()).filter(|_| !T::LASTS) {
                    match reader.next::<T>() {
                        Ok(record) if *writes => reader.pools.column(*slot)[place] = record,
                        read => *done = done.and(read.map(drop)),
                    }
                }
            }
        }

        let (is_dying, mind) = (self.next::<u32>()? != 0, self.next::<Mind>()?);
        let suits_a_player = [Action::Play, Action::Stunned, Action::Downed].contains(&mind.look.action());
        let me = self.pools.creatures.get_mut(slot).filter(|me| suits_a_player || !me.is_player());
        let me = me.ok_or(FormatError::Nonsense("a creature's thoughts"))?;
        // A free slot has no mind to put this in.
        let writes = self.writes && !me.status.is_empty();
        if writes {
            me.mind = mind;
            if mind.look.is(Action::Stunned) {
                me.status.insert(StatusFlags::STEERED);
            }
            if me.is_player() && !me.is_alive() {
                me.status.set(StatusFlags::DYING, is_dying);
            }
        }
        let mut columns = Columns(self, slot, writes, Ok(()));
        each_column(&mut columns);
        columns.3
    }
}
