//! The agents in a plain array, with one scorer between them.

use std::array;
use std::hint::black_box;

use tinyfauna_core::math::Score;
use tinyfauna_core::mind::{Curve, Factor, Reaction, Scorer};

use crate::{AGENTS, COMMITMENT, NEEDS, Population, RELIEF, first_level, rise};

const fn need(index: usize) -> [Factor; 1] {
    [Factor::new(index, Curve::LINEAR, Score::ONE)]
}

const MIND: Scorer<u8> = Scorer::new(&[
    (0, Reaction::new(&need(0))),
    (1, Reaction::new(&need(1))),
    (2, Reaction::new(&need(2))),
    (3, Reaction::new(&need(3))),
    (4, Reaction::new(&need(4))),
    (5, Reaction::new(&need(5))),
])
.with_commitment(Score::from_bits(COMMITMENT));

struct Agent {
    needs: [Score; NEEDS],
    rises: [Score; NEEDS],
    doing: Option<u8>,
}

pub(crate) struct Agents {
    agents: Vec<Agent>,
    started: u64,
    acted: u64,
}

impl Agents {
    pub(crate) fn new() -> Self {
        let agent = |agent| Agent {
            needs: array::from_fn(|need| Score::from_bits(first_level(agent, need))),
            rises: array::from_fn(|need| Score::from_bits(rise(agent, need))),
            doing: None,
        };
        Self { agents: (0..AGENTS).map(agent).collect(), started: 0, acted: 0 }
    }
}

impl Population for Agents {
    fn tick(&mut self) {
        // The table is data, as it would be in a scene, so the compiler may not fold it away.
        let mind = black_box(&MIND);
        for agent in &mut self.agents {
            agent.needs = array::from_fn(|need| agent.needs[need] + agent.rises[need]);
            let winner = mind.decide(&agent.needs, &[], agent.doing).winner();
            self.started += u64::from(winner != agent.doing);
            agent.doing = winner;
            if let Some(action) = winner.map(usize::from) {
                agent.needs[action] = agent.needs[action] - Score::from_bits(RELIEF);
                self.acted += 1;
            }
        }
    }

    fn totals(&self) -> (u64, u64) {
        (self.started, self.acted)
    }
}
