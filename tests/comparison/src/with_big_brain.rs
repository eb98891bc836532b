//! The agents as entities, each with a thinker, six scorers and an action, on one thread.

use std::array;

use bevy::prelude::*;
use big_brain::prelude::*;

use crate::{AGENTS, COMMITMENT, FULL, NEEDS, Population, RELIEF, first_level, rise};

fn fraction(steps: u16) -> f32 {
    f32::from(steps) / f32::from(FULL)
}

#[derive(Component)]
struct Agent {
    needs: [f32; NEEDS],
    rises: [f32; NEEDS],
    doing: Option<usize>,
}

#[derive(Clone, Component, Debug, ScorerBuilder)]
struct Need(usize);

#[derive(Clone, Component, Debug, ActionBuilder)]
struct Relieve(usize);

#[derive(Default, Resource)]
struct Totals {
    started: u64,
    acted: u64,
}

fn grow(mut agents: Query<&mut Agent>) {
    for mut agent in &mut agents {
        agent.needs = array::from_fn(|need| (agent.needs[need] + agent.rises[need]).min(1.0));
    }
}

fn score(agents: Query<&Agent>, mut scorers: Query<(&Actor, &Need, &mut Score)>) {
    for (Actor(actor), &Need(need), mut score) in &mut scorers {
        let agent = agents.get(*actor).expect("agents are never removed");
        let bonus = if agent.doing == Some(need) { fraction(COMMITMENT) } else { 0.0 };
        // Halved, since a score may not pass one.
        score.set((agent.needs[need] + bonus) * 0.5);
    }
}

fn act(
    mut agents: Query<&mut Agent>,
    mut actions: Query<(&Actor, &Relieve, &mut ActionState)>,
    mut totals: ResMut<Totals>,
) {
    for (Actor(actor), &Relieve(need), mut state) in &mut actions {
        let mut agent = agents.get_mut(*actor).expect("agents are never removed");
        match *state {
            ActionState::Requested => {
                (*state, agent.doing) = (ActionState::Executing, Some(need));
                totals.started += 1;
            }
            ActionState::Cancelled => (*state, agent.doing) = (ActionState::Failure, None),
            _ => {}
        }
        if *state == ActionState::Executing {
            agent.needs[need] = (agent.needs[need] - fraction(RELIEF)).max(0.0);
            totals.acted += 1;
        }
    }
}

pub(crate) struct Agents(App);

impl Agents {
    pub(crate) fn new() -> Self {
        let mut app = App::new();
        app.add_plugins(BigBrainPlugin::new(PreUpdate)).init_resource::<Totals>().add_systems(
            PreUpdate,
            ((grow, score).chain().in_set(BigBrainSet::Scorers), act.in_set(BigBrainSet::Actions)),
        );
        let choices = |thinker: ThinkerBuilder, need| thinker.when(Need(need), Relieve(need));
        let thinker = (0..NEEDS).fold(Thinker::build().picker(Highest), choices);
        for agent in 0..AGENTS {
            let needs = array::from_fn(|need| fraction(first_level(agent, need)));
            let rises = array::from_fn(|need| fraction(rise(agent, need)));
            app.world_mut().spawn((Agent { needs, rises, doing: None }, thinker.clone()));
        }
        Self(app)
    }
}

impl Population for Agents {
    fn tick(&mut self) {
        self.0.update();
    }

    fn totals(&self) -> (u64, u64) {
        let totals = self.0.world().resource::<Totals>();
        (totals.started, totals.acted)
    }
}
