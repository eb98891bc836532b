//! What factors and conditions read.

use crate::math::Score;
use crate::mind::Stimulus;
use crate::world::scene::Gauge;
use crate::world::sense::Percepts;
use crate::world::store::{Being, Cargo, Gene, Mark, Need, SLOW_TICK};

/// What each ally or threat adds to its gauge.
const EACH: u32 = Score::percent(20).bits();

/// The value of every gauge, and how much each counts with the creature.
pub(super) struct Gauges {
    pub(super) inputs: [Score; Gauge::COUNT],
    pub(super) weights: [Score; Gauge::COUNT],
}

impl Gauges {
    /// The gauges with no target. Before its first look it has no percepts.
    #[inline(never)]
    pub(super) fn of(being: &Being<'_>, percepts: Option<&Percepts>) -> Self {
        let (me, kind) = (being.me, being.kind);
        let mut gauges = Self { inputs: [Score::ZERO; Gauge::COUNT], weights: [Score::ONE; Gauge::COUNT] };
        gauges.inputs[..Stimulus::COUNT].copy_from_slice(me.stimuli.inputs());
        gauges.weights[..Stimulus::COUNT].copy_from_slice(&me.personality.weights());
        for (place, need) in (0..).zip(being.column::<Need>()) {
            gauges.set(Gauge::Need(place), need.level);
            gauges.weights[Gauge::Need(place).index()] = need.weight;
        }
        for (place, gene) in (0..).zip(being.column::<Gene>()) {
            gauges.set(Gauge::Trait(place), Score::from_byte(gene.value));
        }
        let span = match kind.lifespan().get() {
            0 => 2 * u32::from(kind.mature().get()),
            lifespan => lifespan.into(),
        };
        gauges.set(Gauge::Age, Score::ratio(age(being), span));
        gauges.set(Gauge::Light, being.world.light());
        gauges.set(
            Gauge::Cargo,
            being.cell::<Cargo>().and_then(Cargo::get).map_or(Score::ZERO, |_| Score::ONE),
        );
        if let Some(percepts) = percepts {
            gauges.set(Gauge::Allies, Score::clamped(EACH * u32::from(percepts.survey.allies)));
            gauges.set(Gauge::Threats, Score::clamped(EACH * percepts.threats(being) as u32));
        }
        gauges.aim(being, None);
        gauges
    }

    const fn set(&mut self, gauge: Gauge, value: Score) {
        self.inputs[gauge.index()] = value;
    }

    /// Whether a gauge's value depends on the target.
    pub(super) const fn is_about_target(gauge: usize) -> bool {
        gauge >= Gauge::Distance.index()
    }

    /// Points the gauges at a target. With none it is as far off as can be, and the trust is the most that the
    /// creature has in anyone. One that it does not sense is taken to be whole.
    pub(super) fn aim(&mut self, being: &Being<'_>, mark: Option<Mark>) {
        let distance = |mark: Mark| (mark.at - being.me.position).length().pixels().unsigned_abs();
        let sight = being.kind.green().pixels().unsigned_abs();
        self.set(Gauge::Distance, mark.map_or(Score::ONE, |mark| Score::ratio(distance(mark), sight)));
        let sensed = mark.filter(|mark| mark.is_sensed).and_then(|mark| being.world.find(mark.who?));
        let health = |slot: usize| being.world.animals[slot].stimuli[Stimulus::Health];
        self.set(Gauge::TargetHealth, sensed.map_or(Score::ONE, health));
        let trust = match mark {
            Some(Mark { who: Some(who), .. }) => Some(being.circle().trust(who.get())),
            _ => being.circle().iter().map(|(_, trust)| trust).max(),
        };
        self.set(Gauge::Trust, trust.unwrap_or(Score::HALF));
    }
}

/// In ticks.
pub(super) fn age(being: &Being<'_>) -> u32 {
    u32::from(being.me.age) * u32::from(SLOW_TICK)
}
