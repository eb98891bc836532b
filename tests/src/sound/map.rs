//! A map in one piece, with water, grass and a store on it.

use super::Dice;

const WALLS: [char; 4] = ['#', 'T', 'o', '+'];

struct Map {
    width: usize,
    height: usize,
    tiles: Vec<char>,
}

/// The scene's `[map]`, and the terrains on it.
pub(super) fn draw(dice: &mut Dice) -> String {
    let (width, height) = (dice.between(14, 22), dice.between(12, 18));
    let mut map = Map { width, height, tiles: vec!['.'; width * height] };
    for _ in 0..dice.between(3, 6) {
        map.patch(dice, ',', 6);
    }
    for _ in 0..dice.between(0, 3) {
        map.patch(dice, '*', 3);
    }
    let (clumps, lines, strays) = dice.pick(&[(0, 0, 0), (5, 0, 4), (0, 4, 0), (3, 3, 8), (0, 0, 30)]);
    for _ in 0..clumps {
        let wall = dice.pick(&WALLS);
        map.patch(dice, wall, 3);
    }
    (0..lines).for_each(|_| map.line(dice));
    for _ in 0..strays {
        map.tiles[dice.between(0, width * height - 1)] = dice.pick(&WALLS);
    }
    if dice.one_in(4) {
        map.fence_off_a_lake();
    }
    // The pond is in the middle, where it can be smelt from anywhere.
    let middle = (width / 2, height / 2);
    map.fill((middle.0 - 1, middle.1 - 1), (4, 3), '.');
    map.fill(middle, (dice.between(1, 2), 1), '~');
    let reached = map.reached_from(middle);
    if reached.len() < width * height / 2 {
        return draw(dice);
    }
    for (place, tile) in map.tiles.iter_mut().enumerate() {
        *tile = if reached.contains(&place) || WALLS.contains(tile) || *tile == '~' { *tile } else { '#' };
    }
    let mut free: Vec<usize> = reached.into_iter().filter(|&place| map.tiles[place] != '~').collect();
    for mark in ",,,,,,,,,,,,**sccccc12345@".chars() {
        map.tiles[free.swap_remove(dice.between(0, free.len() - 1))] = mark;
    }
    let rows: Vec<String> = map.tiles.chunks(width).map(|row| row.iter().collect()).collect();
    let player = map.tiles.iter().position(|&tile| tile == '@').unwrap_or(0);
    format!(
        "[map]\ntiles = '''\n{}\n'''\n\n[terrain.store]\nsymbol = 's'\n\n[terrain.grass]\nfood = 8\n\n\
         [[spawn]]\nspecies = 'dog'\nat = [{}, {}]\ncount = {}\n",
        rows.join("\n"),
        player % width,
        player / width,
        dice.pick(&[1, 1, 2]),
    )
}

impl Map {
    fn fill(&mut self, (left, top): (usize, usize), (width, height): (usize, usize), tile: char) {
        for y in top..self.height.min(top + height) {
            self.tiles[y * self.width..][left..self.width.min(left + width)].fill(tile);
        }
    }

    fn anywhere(&self, dice: &mut Dice) -> (usize, usize) {
        (dice.between(0, self.width - 1), dice.between(0, self.height - 1))
    }

    fn patch(&mut self, dice: &mut Dice, tile: char, largest: usize) {
        self.fill(self.anywhere(dice), (dice.between(1, largest), dice.between(1, largest)), tile);
    }

    /// A long wall or fence, with a doorway.
    fn line(&mut self, dice: &mut Dice) {
        let (start, length, is_level) = (self.anywhere(dice), dice.between(5, 14), dice.one_in(2));
        let along = |length: usize, across: usize| if is_level { (length, across) } else { (across, length) };
        self.fill(start, along(length, 1), dice.pick(&['#', '+']));
        let (x, y) = along(dice.between(1, 3), 0);
        let door = ((start.0 + x).min(self.width - 1), (start.1 + y).min(self.height - 1));
        self.fill(door, along(dice.between(1, 2), 1), '.');
    }

    fn fence_off_a_lake(&mut self) {
        self.fill((0, 0), (2, self.height), '~');
        self.fill((2, 0), (1, self.height), '+');
    }

    fn reached_from(&self, (x, y): (usize, usize)) -> Vec<usize> {
        let (mut reached, mut next) = (vec![y * self.width + x], 0);
        while let Some(&place) = reached.get(next) {
            let column = place % self.width;
            let sides = [(column > 0).then(|| place - 1), (column + 1 < self.width).then_some(place + 1)];
            for side in
                sides.into_iter().chain([place.checked_sub(self.width), Some(place + self.width)]).flatten()
            {
                if self.tiles.get(side).is_some_and(|tile| !WALLS.contains(tile)) && !reached.contains(&side)
                {
                    reached.push(side);
                }
            }
            next += 1;
        }
        reached
    }
}
