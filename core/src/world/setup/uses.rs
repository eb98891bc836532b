//! What a species needs room and code for.

use bytemuck::Zeroable;

use crate::motion::{Flight, Way};
use crate::senses::{Acquaintance, KnownPlace};
use crate::world::engine::SystemId;
use crate::world::scene::params::{Param, Values};
use crate::world::scene::schema::SpeciesRecord;
use crate::world::store::{Features, Interests, Route, Stride, Widths};

/// What a species uses in any of its states.
pub(super) struct Uses {
    pub(super) widths: Widths,
    /// A set of [`SystemId`]s.
    pub(super) systems: u16,
    pub(super) features: Features,
    pub(super) interests: Interests,
}

impl Uses {
    /// What a species' record alone shows, and whether any of its spawns `has_route`.
    pub(super) fn of(is_player: bool, record: &SpeciesRecord<'_>, has_route: bool) -> Self {
        let mut uses = Self {
            widths: Widths::default(),
            systems: 0,
            features: Features::empty(),
            interests: Interests::zeroed(),
        };
        let has_walls = !is_player && record.closed != 0 && record.limit > 0;
        uses.widths.need::<Way>(has_walls);
        uses.add_if(SystemId::Paths, has_walls);
        uses.widths.need::<Route>(has_route);
        uses.add_if(SystemId::Routes, has_route);
        uses.add_patterns(!record.patterns.bytes().is_empty());
        uses.add_record(record);
        uses
    }

    pub(super) const fn add_if(&mut self, system: SystemId, is_used: bool) {
        self.systems |= (is_used as u16) << system as u16;
    }

    pub(super) const fn has(&self, system: SystemId) -> bool {
        self.systems >> system as u16 & 1 != 0
    }

    pub(super) fn add_patterns(&mut self, has_any: bool) {
        self.widths.need::<Flight>(has_any);
        self.add_if(SystemId::Patterns, has_any);
    }

    /// Adds what it uses as its usual self, or in a state.
    pub(super) fn add_record(&mut self, record: &SpeciesRecord<'_>) {
        let values: Values = record.values();
        self.widths.need::<Stride>(values.has(Param::PrintSpacing));
        self.widths.need::<Acquaintance>(values.individuals());
        self.widths.need::<KnownPlace>(values.places());
        self.add_if(SystemId::Memory, values.has(Param::Individuals) || values.has(Param::Places));
        self.add_if(SystemId::Breeding, values.has(Param::Breed));
        self.add_if(SystemId::Chases, values.has(Param::Chase));
        self.add_if(SystemId::Herds, record.herds != 0);
    }
}
