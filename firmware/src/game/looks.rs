//! What drawing needs to know of each species, state, item and terrain, copied out of the scene once.

use core::num::NonZeroUsize;

use tinyfauna_core::math::Angle;
use tinyfauna_core::world::{
    Creature, ItemId, ItemKind, MAX_SPECIES, MAX_TERRAINS, Pose, Scene, Species, SpeciesId, Sprite, StateId,
    Terrain, TerrainId,
};

use super::{Problem, same_name};
use crate::draw::art::{animals, items, ships, terrain};
use crate::draw::{Cel, Coat, Dye, Light, Mix, Recipe, Sheet};

/// Coats for species that name neither a sprite nor a tint, so that they can be told apart.
const SPARE_COATS: [u32; 6] = [0xB0_88_E0, 0xF0_90_40, 0x50_C8_D0, 0xF0_80_B0, 0xE8_D8_50, 0x70_88_F0];

/// The most species, and states that differ from theirs in any part of a [`SpeciesLook`].
const MAX_LOOKS: usize = 56;
pub(crate) const MAX_ITEM_KINDS: usize = 32;
/// A floor that has this many 256ths of one colour is drawn as that colour under other terrain.
const PLAIN_FLOOR: usize = 240;

/// A sprite that is built in or is the scene's own. It borrows nothing, so a session can outlive its scene.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    /// It stands in for the scene's own if the art is not at hand.
    sheet: &'static Sheet,
    /// Where the scene's own starts in its art, which is after a name.
    own: Option<NonZeroUsize>,
}

impl Figure {
    const fn built_in(sheet: &'static Sheet) -> Self {
        Self { sheet, own: None }
    }

    /// A name that was written on a line must be known. One that is only a default need not be.
    #[inline(never)]
    fn find(
        scene: &Scene<'_>,
        kind: &str,
        (name, line): (&str, Option<u32>),
        sheets: [&[&'static Sheet]; 2],
        usual: &'static Sheet,
    ) -> Result<Self, Problem> {
        let mut sheets = sheets[0].iter().chain(sheets[1]);
        let built_in = sheets.clone().find(|sheet| same_name(sheet.name, name));
        let start = |own: Sprite<'_>| own.bytes().as_ptr().addr() - scene.art().as_ptr().addr();
        let own = scene.find_sprite(name).and_then(|own| NonZeroUsize::new(start(own)));
        if line.is_some() && built_in.is_none() && own.is_none() {
            let names = scene.sprites().map(|(name, _)| name).chain(sheets.by_ref().map(|sheet| sheet.name));
            return Err(Problem::unknown(line, kind, name, names));
        }
        Ok(Self { sheet: built_in.copied().unwrap_or(usual), own })
    }

    /// `art` is [`Scene::art`], or is empty.
    #[inline]
    pub(crate) fn sprite(self, art: &[u8]) -> Sprite<'_> {
        Sprite::new(self.own.and_then(|start| art.get(start.get()..)).unwrap_or(self.sheet.bytes))
    }

    pub(crate) fn is(self, sheet: &'static Sheet) -> bool {
        self == Self::built_in(sheet)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpeciesLook {
    pub(crate) figure: Figure,
    pub(crate) coat: Coat,
    pub(crate) dye: Dye,
    /// The green, yellow and red radii in pixels.
    pub(crate) zones: [i16; 3],
    /// Half the view cone.
    pub(crate) view: Angle,
    pub(crate) flies: bool,
    pub(crate) eats_meat: bool,
    is_ship: bool,
}

impl SpeciesLook {
    #[inline(never)]
    fn new(scene: &Scene<'_>, species: &Species<'_>) -> Result<Self, Problem> {
        let name = (species.sprite(), species.sprite_line());
        let figure = Figure::find(scene, "sprite", name, [&animals::ALL, &ships::ALL], &animals::CRITTER)?;
        let sprite = figure.sprite(scene.art());
        let zones = species.zones();
        Ok(Self {
            figure,
            coat: coat(figure, sprite, name.0, species.tint(), species.id().index()),
            dye: Dye::of(sprite, species.tint()),
            zones: [zones.green(), zones.yellow(), zones.red()].map(|zone| zone.pixels().min(4096) as i16),
            view: species.view(),
            flies: species.flies(),
            eats_meat: species.eats_meat(),
            is_ship: sprite.turns(),
        })
    }

    /// A ship has one picture that turns, where an animal has poses.
    pub(crate) fn is_ship(&self) -> bool {
        self.is_ship
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ItemLook {
    pub(crate) figure: Figure,
    pub(crate) coat: Coat,
    pub(crate) dye: Dye,
}

impl ItemLook {
    fn new(scene: &Scene<'_>, kind: &ItemKind<'_>) -> Result<Self, Problem> {
        let name = (kind.sprite(), kind.sprite_line());
        let figure = Figure::find(scene, "item sprite", name, [&items::ALL, &[]], &items::BUNDLE)?;
        let sprite = figure.sprite(scene.art());
        let coat = coat(figure, sprite, name.0, kind.tint(), kind.id().index());
        Ok(Self { figure, coat, dye: Dye::of(sprite, kind.tint()) })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TerrainLook {
    pub(crate) figure: Figure,
    /// Its middle colour is the terrain's from afar.
    pub(crate) coat: Coat,
    pub(crate) dye: Dye,
    /// The terrain that it stands on, that one's main colour, and whether it has more than specks of others.
    pub(crate) over: u8,
    pub(crate) floor_color: u16,
    pub(crate) is_over_pattern: bool,
    /// That of its tallest frame.
    pub(crate) height: u8,
    /// Whether any of its frames is wider than a tile.
    pub(crate) is_wide: bool,
    pub(crate) has_clear: bool,
    pub(crate) is_joined: bool,
    /// Whether it is a plant that looks different once eaten.
    pub(crate) is_grazed: bool,
}

impl TerrainLook {
    /// A built-in terrain on the built-in ground.
    #[inline(never)]
    pub(crate) fn plain(sheet: &'static Sheet) -> Self {
        Self::of(Figure::built_in(sheet), sheet.sprite(), None)
    }

    fn of(figure: Figure, sprite: Sprite<'_>, tint: Option<[u8; 3]>) -> Self {
        let (mut height, mut is_wide) = (16, false);
        for pose in [Pose::Frames, Pose::Spent] {
            for cel in (0..).map_while(|index| Cel::new(sprite, pose, index)) {
                height = height.max(if pose == Pose::Frames { cel.height() as u8 } else { 0 });
                is_wide |= cel.width() > 16;
            }
        }
        Self {
            figure,
            coat: Coat::of(tint.unwrap_or(sprite.color())),
            dye: Dye::of(sprite, tint),
            over: u8::MAX,
            floor_color: Coat::of(terrain::GROUND.sprite().color()).color(),
            is_over_pattern: false,
            height,
            is_wide,
            has_clear: false,
            is_joined: sprite.frames(Pose::Edges) > 0,
            is_grazed: false,
        }
    }

    #[inline(never)]
    fn new(scene: &Scene<'_>, kind: &Terrain<'_>) -> Result<Self, Problem> {
        let usual = match (kind.is_solid(), kind.blocks_sight()) {
            (true, true) => &terrain::WALL,
            (true, false) => &terrain::FENCE,
            (false, true) => &terrain::BUSH,
            (false, false) if kind.grows_food() => &terrain::FLOWERS,
            (false, false) if !kind.takes_prints() => &terrain::WATER,
            (false, false) => &terrain::SAND,
        };
        let name = (kind.sprite(), kind.sprite_line());
        let figure = Figure::find(scene, "terrain sprite", name, [&terrain::ALL, &[]], usual)?;
        let sprite = figure.sprite(scene.art());
        let mut look = Self::of(figure, sprite, kind.tint());
        look.has_clear = share(sprite, 0) > 0;
        // A plant of the scene's own that has no picture for it leaves the bare floor.
        let vanishes = figure.own.is_some() && look.has_clear && !kind.is_solid() && !look.is_joined;
        look.is_grazed = kind.grows_food() && (sprite.frames(Pose::Spent) > 0 || vanishes);
        look.has_clear |= look.is_grazed;
        Ok(look)
    }

    /// Puts it on another terrain, which is the `place`th.
    fn stand_on(&mut self, floor: &Self, place: usize, art: &[u8]) {
        let sprite = floor.figure.sprite(art);
        self.over = place as u8;
        let Self { coat, dye, floor_color, .. } = *floor;
        let mut mix = Mix::default();
        Recipe { sprite, coat, dye, light: Light::DAY, floor: floor_color }.follow(&mut mix);
        self.floor_color = mix.colors()[1];
        self.is_over_pattern = share(sprite, 1) < PLAIN_FLOOR;
    }

    /// Its colour from afar.
    pub(crate) fn color(&self, is_eaten: bool) -> u16 {
        if is_eaten && self.is_grazed { self.floor_color } else { self.coat.color() }
    }
}

/// How many of the pixels of a sprite's frames have some value, in 256ths rounded up.
#[inline(never)]
fn share(sprite: Sprite<'_>, value: u8) -> usize {
    let (mut found, mut all) = (0usize, 0);
    for index in 0..sprite.frames(Pose::Frames) {
        let Some(cel) = Cel::new(sprite, Pose::Frames, index) else { break };
        for line in cel.lines() {
            for pair in line {
                found += usize::from(pair & 15 == value) + usize::from(pair >> 4 == value);
            }
            all += 2 * line.len();
        }
    }
    found.saturating_mul(256).div_ceil(all.max(1))
}

#[derive(Clone, Debug)]
pub(crate) struct Looks {
    /// The species in order, and then the states. Never empty once read: the player is always there.
    creatures: heapless::Vec<SpeciesLook, MAX_LOOKS>,
    /// Whose the last of those are.
    states: heapless::Vec<(SpeciesId, StateId), MAX_LOOKS>,
    items: [ItemLook; MAX_ITEM_KINDS],
    terrains: [TerrainLook; MAX_TERRAINS],
}

impl Looks {
    pub(super) fn empty() -> Self {
        let plain = TerrainLook::plain(&terrain::GROUND);
        Self {
            creatures: heapless::Vec::new(),
            states: heapless::Vec::new(),
            items: [ItemLook { figure: plain.figure, coat: Coat::FLASH, dye: Dye::None }; MAX_ITEM_KINDS],
            terrains: [plain; MAX_TERRAINS],
        }
    }

    #[inline(never)]
    pub(super) fn read(&mut self, scene: Scene<'_>) -> Result<(), Problem> {
        for species in scene.species().take(MAX_SPECIES) {
            self.creatures.extend([SpeciesLook::new(&scene, &species)?]);
        }
        for species in scene.species() {
            self.read_states(&scene, &species)?;
        }
        for (look, kind) in self.items.iter_mut().zip(scene.items()) {
            *look = ItemLook::new(&scene, &kind)?;
        }
        for (look, kind) in self.terrains.iter_mut().zip(scene.terrains()) {
            *look = TerrainLook::new(&scene, &kind)?;
        }
        self.lay_floors(&scene);
        Ok(())
    }

    /// Each terrain stands on the one that it names, or else on the scene's floor. One with clear pixels is no floor.
    #[inline(never)]
    fn lay_floors(&mut self, scene: &Scene<'_>) {
        let floor = scene.floor();
        self.terrains[floor.index()].is_joined = false;
        for kind in scene.terrains() {
            let is_firm = |under: &TerrainId| *under != kind.id() && !self.terrain(*under).has_clear;
            if let Some(under) = kind.over().filter(is_firm).or(Some(floor).filter(is_firm)) {
                let look = *self.terrain(under);
                self.terrains[kind.id().index()].stand_on(&look, under.index(), scene.art());
            }
        }
    }

    #[inline(never)]
    fn read_states(&mut self, scene: &Scene<'_>, species: &Species<'_>) -> Result<(), Problem> {
        for state in species.states() {
            let look = SpeciesLook::new(scene, &state.species())?;
            if look == *self.species(species.id()) {
                continue;
            }
            if self.creatures.push(look).is_err() {
                let message = format_args!("there is no room for the look of state `{}`", state.name());
                return Err(Problem::new(state.species().sprite_line(), message).with_help(format_args!(
                    "species, and states that change a sprite, tint, zones or view, may number {MAX_LOOKS} in all"
                )));
            }
            self.states.extend([(species.id(), state.id())]);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn species(&self, id: SpeciesId) -> &SpeciesLook {
        self.creatures.get(id.index()).unwrap_or_else(|| &self.creatures[0])
    }

    /// How a creature looks in the state that it is in.
    pub(crate) fn of(&self, creature: &Creature<'_>) -> &SpeciesLook {
        let species = creature.species();
        let state = if self.states.is_empty() { None } else { creature.state() };
        match state.and_then(|state| self.states.iter().position(|&owner| owner == (species, state))) {
            Some(place) => &self.creatures[self.creatures.len() - self.states.len() + place],
            None => self.species(species),
        }
    }

    pub(crate) fn item(&self, id: ItemId) -> &ItemLook {
        &self.items[id.index() % MAX_ITEM_KINDS]
    }

    #[inline]
    pub(crate) fn terrain(&self, id: TerrainId) -> &TerrainLook {
        &self.terrains[id.index() % MAX_TERRAINS]
    }

    pub(crate) fn terrains(&self) -> &[TerrainLook] {
        &self.terrains
    }
}

/// The tint, or else the sprite's colour. What has neither a tint nor a sprite gets a spare coat by its `place`.
#[inline(never)]
fn coat(figure: Figure, sprite: Sprite<'_>, name: &str, tint: Option<[u8; 3]>, place: usize) -> Coat {
    let is_named = figure.own.is_some() || same_name(figure.sheet.name, name);
    match tint.or(is_named.then(|| sprite.color())) {
        Some(color) => Coat::of(color),
        None => Coat::new(SPARE_COATS[place % SPARE_COATS.len()]),
    }
}
