//! Finding the items near a place without going over them all.
//!
//! The list of items is oldest first. A world with room for many also keeps their numbers in order of x + y, so that a
//! look can start where it is and work outwards. Things are seldom laid out along that diagonal, as they are in rows.

use bytemuck::{Pod, Zeroable};

use super::compact::Spot;
use crate::math::Vector;
use crate::work::{self, Task};

/// An item's place in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ItemNumber(u16);

/// The most items that one pass of a look goes over. A world with room for no more needs no index.
pub(crate) const ITEMS_A_PASS: usize = 64;

/// In pixels.
#[inline]
const fn diagonal(position: Vector) -> i32 {
    position.x.pixels() + position.y.pixels()
}

/// Goes over the items from the nearest outwards, as [`ItemIndex::look`] does. A world with only bait has no code for that.
pub(crate) type Outwards =
    fn(&ItemIndex<'_, &[ItemNumber]>, Vector, &mut dyn FnMut(usize, Vector) -> i32) -> bool;

/// The places of the items that there are, and the index of them if there is one.
pub(crate) struct ItemIndex<'a, N> {
    pub(crate) spots: &'a [Spot],
    pub(crate) numbers: N,
}

impl ItemIndex<'_, &[ItemNumber]> {
    /// Offers items to `each`, which answers how many pixels off they still matter. It says whether that was every item
    /// that does.
    ///
    /// The nearest come first. If those are too many, so do some others, which are different in each `turn`.
    pub(crate) fn look(
        &self,
        outwards: Option<Outwards>,
        from: Vector,
        turn: u32,
        each: &mut dyn FnMut(usize, Vector) -> i32,
    ) -> bool {
        let count = self.spots.len();
        let is_few = count <= ITEMS_A_PASS;
        if !is_few && !self.numbers.is_empty() && outwards.is_some_and(|outwards| outwards(self, from, each))
        {
            return true;
        }
        // A stride just short of a pass gives every item a turn at being first, when there is still work to spare for it.
        let first =
            if is_few { 0 } else { (turn.wrapping_mul(61).wrapping_add(turn / 61) % count as u32) as usize };
        let mut range = i32::from(i16::MAX);
        for place in first..first + count.min(ITEMS_A_PASS) {
            let number = if place < count { place } else { place - count };
            let at = self.spots[number].position();
            let (across, down) = from.offset_to(at).pixels();
            if across.abs().max(down.abs()) <= range + 2 {
                range = each(number, at);
                work::note(Task::Item, 1);
            }
            work::note(Task::Brush, 1);
        }
        is_few
    }

    pub(crate) fn outwards(&self, from: Vector, each: &mut dyn FnMut(usize, Vector) -> i32) -> bool {
        let (numbers, own) = (&self.numbers[..self.spots.len()], diagonal(from));
        let item = |&ItemNumber(number): &ItemNumber| {
            (usize::from(number), self.spots[usize::from(number)].position())
        };
        let (before, after) =
            numbers.split_at(numbers.partition_point(|number| diagonal(item(number).1) < own));
        let (mut before, mut after) =
            (before.iter().rev().map(item).peekable(), after.iter().map(item).peekable());
        let mut range = i32::from(i16::MAX);
        for _ in 0..2 * ITEMS_A_PASS {
            let gap =
                |next: Option<&(usize, Vector)>| next.map_or(i32::MAX, |&(_, at)| (diagonal(at) - own).abs());
            let (back, forth) = (gap(before.peek()), gap(after.peek()));
            // Within a range, x + y differs by less than one and a half times as much.
            let next = if back < forth { before.next() } else { after.next() };
            let Some((number, at)) = next.filter(|_| back.min(forth) <= range + range / 2 + 2) else {
                return true;
            };
            range = each(number, at);
            work::note(Task::Item, 1);
        }
        false
    }
}

impl ItemIndex<'_, &mut [ItemNumber]> {
    /// Takes in the last of its items, which is new.
    pub(crate) fn add_last(&mut self) {
        let Some(numbers) = self.numbers.get_mut(..self.spots.len()) else { return };
        let Some((last, others)) = self.spots.split_last() else { return };
        let is_before = |&ItemNumber(number): &ItemNumber| {
            diagonal(others[usize::from(number)].position()) <= diagonal(last.position())
        };
        let place = numbers[..others.len()].partition_point(is_before);
        numbers.copy_within(place..others.len(), place + 1);
        numbers[place] = ItemNumber(others.len() as u16);
    }

    /// Forgets one of its items. Those after it in the list move up.
    pub(crate) fn remove(&mut self, gone: usize) {
        let Some(numbers) = self.numbers.get_mut(..self.spots.len()) else { return };
        let mut kept = 0;
        for place in 0..numbers.len() {
            let ItemNumber(number) = numbers[place];
            if usize::from(number) != gone {
                numbers[kept] = ItemNumber(number - u16::from(usize::from(number) > gone));
                kept += 1;
            }
        }
    }
}
