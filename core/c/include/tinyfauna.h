// tinyfauna: creature AI with no heap and no floats. docs/c.md is the manual.
//
// A function that returns a TfStatus writes its results only with TF_STATUS_OK, unless it says otherwise.
// A pointer is either null or good for what it claims, and buffers do not overlap a world's memory.

#ifndef TINYFAUNA_H
#define TINYFAUNA_H

// cbindgen writes this file from core/c/src. To renew it, run `.ci/c header`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The words that a world needs beyond its scene's own.
#define TF_WORLD_WORDS 192

// One pixel as a `TfLength`.
#define TF_PIXEL 256

// The side of a tile as a `TfLength`.
#define TF_TILE 4096

// The greatest `TfScore`.
#define TF_ONE 32768

// The `TfId` that no creature has.
#define TF_NOBODY 4294967295

// In place of a species, a state or the like, where there is none.
#define TF_NONE 255

// How many ticks make a second.
#define TF_TICKS_PER_SECOND 30

// The most players in a world.
#define TF_MAX_PLAYERS 4

// How a call ended. Only zero is success.
enum TfStatus
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // It was done.
    TF_STATUS_OK = 0,
    // A pointer is null.
    TF_STATUS_NULL = 1,
    // A buffer is too short.
    TF_STATUS_SHORT = 2,
    // There is no such creature, species, terrain or name.
    TF_STATUS_UNKNOWN = 3,
    // A value is out of its range.
    TF_STATUS_INVALID = 4,
    // The scene's limit is reached.
    TF_STATUS_FULL = 5,
    // The place is off the map, or someone would be in a wall.
    TF_STATUS_BLOCKED = 6,
    // The pointer is not one that `tf_world_create` gave, or its memory has been moved or cleared.
    TF_STATUS_NOT_A_WORLD = 7,
    // The world is in the middle of a tick.
    TF_STATUS_BUSY = 8,
    // The bytes are some other kind of data.
    TF_STATUS_NOT_OURS = 9,
    // A later release wrote the bytes.
    TF_STATUS_NEWER = 10,
    // The bytes are damaged or cut short.
    TF_STATUS_DAMAGED = 11,
    // The snapshot is of a different scene.
    TF_STATUS_OTHER_SCENE = 12,
};
#ifndef __cplusplus
typedef uint8_t TfStatus;
#endif // __cplusplus

// What a creature is doing. Later releases add actions.
enum TfAction
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Something that this header has no name for.
    TF_ACTION_OTHER = 0,
    // Wandering, or standing at its post.
    TF_ACTION_ROAM = 1,
    // Pausing to look about.
    TF_ACTION_LOOK_AROUND = 2,
    // Walking its route.
    TF_ACTION_PATROL = 3,
    // The moment of noticing a target.
    TF_ACTION_NOTICE = 4,
    // Walking closer to a target or a noise.
    TF_ACTION_APPROACH = 5,
    // Running at a target, and biting or shooting it.
    TF_ACTION_ATTACK = 6,
    // Backing off, or dodging a shot.
    TF_ACTION_KEEP_AWAY = 7,
    // Facing a threat from a safe distance.
    TF_ACTION_WATCH = 8,
    // Running from a threat.
    TF_ACTION_FLEE = 9,
    // Going to food, or looking for some.
    TF_ACTION_FORAGE = 10,
    // Eating.
    TF_ACTION_EAT = 11,
    // Going to its den, its range or its goal.
    TF_ACTION_GO_HOME = 12,
    // Sleeping.
    TF_ACTION_REST = 13,
    // Following footprints.
    TF_ACTION_TRACK = 14,
    // Casting about for a lost target or trail.
    TF_ACTION_SEARCH = 15,
    // Flying a pattern.
    TF_ACTION_PATTERN = 16,
    // Holding its slot in a formation.
    TF_ACTION_FORMATION = 17,
    // Going back to its slot.
    TF_ACTION_RETURN = 18,
    // Being a player.
    TF_ACTION_PLAY = 19,
    // A game's own action. The creature goes to its goal, or stands.
    TF_ACTION_CUSTOM1 = 20,
    // A second action of a game's own.
    TF_ACTION_CUSTOM2 = 21,
    // A third action of a game's own.
    TF_ACTION_CUSTOM3 = 22,
    // A fourth action of a game's own.
    TF_ACTION_CUSTOM4 = 23,
    // A step of a reaction of the scene's own that no other action describes.
    TF_ACTION_OWN = 24,
};
#ifndef __cplusplus
typedef uint8_t TfAction;
#endif // __cplusplus

// How a creature moves.
enum TfGait
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // At the usual pace.
    TF_GAIT_WALK = 0,
    // Slow, silent and harder to see.
    TF_GAIT_SNEAK = 1,
    // Fast, loud and tiring.
    TF_GAIT_SPRINT = 2,
};
#ifndef __cplusplus
typedef uint8_t TfGait;
#endif // __cplusplus

// How near a creature's target is.
enum TfZone
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Too far to matter.
    TF_ZONE_GREY = 0,
    // Seen.
    TF_ZONE_GREEN = 1,
    // Near enough to attack.
    TF_ZONE_YELLOW = 2,
    // In reach.
    TF_ZONE_RED = 3,
};
#ifndef __cplusplus
typedef uint8_t TfZone;
#endif // __cplusplus

// What is at a place that a creature remembers.
enum TfLandmark
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Something of the scene's own, which `number` tells apart.
    TF_LANDMARK_OTHER = 0,
    // Food.
    TF_LANDMARK_FOOD = 1,
    // Danger.
    TF_LANDMARK_DANGER = 2,
};
#ifndef __cplusplus
typedef uint8_t TfLandmark;
#endif // __cplusplus

// What happened, and which fields of its `TfEvent` tell more. Later releases add kinds.
enum TfEventKind
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Something that this header has no name for.
    TF_EVENT_KIND_OTHER = 0,
    // `creature` became aware of `other`.
    TF_EVENT_KIND_NOTICED = 1,
    // `creature` settled whether to attack `other`, with `score` as the chance. `detail` is 1 if it does.
    TF_EVENT_KIND_ROLLED = 2,
    // `creature` bit `other`, which cost it `score` of its health.
    TF_EVENT_KIND_BIT = 3,
    // `creature` fired a shot.
    TF_EVENT_KIND_FIRED = 4,
    // A shot from `creature` hit `other`, which cost it `score` of its health.
    TF_EVENT_KIND_HIT = 5,
    // `creature` ate. `detail` is a `TfFood`.
    TF_EVENT_KIND_ATE = 6,
    // `creature` was born to `other`.
    TF_EVENT_KIND_BORN = 7,
    // `creature`, of the species `which`, died at `position`. `detail` is a `TfCause`, and `other` any killer.
    TF_EVENT_KIND_DIED = 8,
    // `creature` began to follow the footprints of `other`.
    TF_EVENT_KIND_FOUND_TRAIL = 9,
    // `creature` came to a print with no next one.
    TF_EVENT_KIND_LOST_TRAIL = 10,
    // `creature` took up the reaction `which`, whose steps the scene gives.
    TF_EVENT_KIND_BEGAN = 11,
    // `creature` came to the end of the reaction `which`.
    TF_EVENT_KIND_FINISHED = 12,
    // The step `number` of the reaction `which` failed for `creature`. `detail` is a `TfFailure`.
    TF_EVENT_KIND_FAILED = 13,
    // `creature` changed to the state `which`, or to `TF_NONE` if it is back to its usual self.
    TF_EVENT_KIND_BECAME = 14,
    // The need `which` of `creature` reached `TF_ONE`.
    TF_EVENT_KIND_CRAVED = 15,
    // `creature` made the call `which`.
    TF_EVENT_KIND_CALLED = 16,
    // `creature` heard the call `which` from `other`.
    TF_EVENT_KIND_HEARD = 17,
    // `creature` picked up an item of the kind `which`.
    TF_EVENT_KIND_TOOK = 18,
    // `creature` put down an item of the kind `which` at `position`.
    TF_EVENT_KIND_DROPPED = 19,
    // The trust of `creature` in `other` moved to `score`.
    TF_EVENT_KIND_TRUSTED = 20,
    // `creature` learnt of the place `position`. `detail` is a `TfLandmark`.
    TF_EVENT_KIND_REMEMBERED = 21,
    // An item of the kind `which` rotted away at `position`.
    TF_EVENT_KIND_ROTTED = 22,
    // A day began, after `number` whole days.
    TF_EVENT_KIND_DAWN = 23,
    // A night began, after `number` whole days.
    TF_EVENT_KIND_DUSK = 24,
};
#ifndef __cplusplus
typedef uint8_t TfEventKind;
#endif // __cplusplus

// Why a creature died.
enum TfCause
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Of something that this header has no name for.
    TF_CAUSE_OTHER = 0,
    // Of wounds.
    TF_CAUSE_KILLED = 1,
    // Of hunger.
    TF_CAUSE_STARVED = 2,
    // Of old age.
    TF_CAUSE_OLD_AGE = 3,
    // Of its species' own need `number`.
    TF_CAUSE_NEED = 4,
};
#ifndef __cplusplus
typedef uint8_t TfCause;
#endif // __cplusplus

// Why a step failed.
enum TfFailure
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // For a reason that this header has no name for.
    TF_FAILURE_OTHER = 0,
    // It knows of no target for the step.
    TF_FAILURE_NO_TARGET = 1,
    // There is no way to the target.
    TF_FAILURE_NO_WAY = 2,
    // The target was not where it was last sensed.
    TF_FAILURE_LOST = 3,
    // The target had been eaten, taken or killed.
    TF_FAILURE_GONE = 4,
    // There is nowhere to run.
    TF_FAILURE_CORNERED = 5,
    // It is too tired to go on.
    TF_FAILURE_SPENT = 6,
    // It carries something else, or nothing to drop.
    TF_FAILURE_CARGO = 7,
};
#ifndef __cplusplus
typedef uint8_t TfFailure;
#endif // __cplusplus

// What a creature ate.
enum TfFood
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Something that this header has no name for.
    TF_FOOD_OTHER = 0,
    // What grows on the terrain `which`.
    TF_FOOD_PLANT = 1,
    // A portion of an item of the kind `which`.
    TF_FOOD_ITEM = 2,
    // One of the species `which` that it had killed.
    TF_FOOD_KILL = 3,
};
#ifndef __cplusplus
typedef uint8_t TfFood;
#endif // __cplusplus

// Something that a creature feels.
enum TfStimulus
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // One is unhurt; zero is dead.
    TF_STIMULUS_HEALTH = 0,
    // Grows with time; meals lower it.
    TF_STIMULUS_HUNGER = 1,
    // Grows with running; rest lowers it.
    TF_STIMULUS_FATIGUE = 2,
    // Leaps at a threat or a wound, and soon fades.
    TF_STIMULUS_FEAR = 3,
    // Grows with wounds and intruders; a meal lowers it.
    TF_STIMULUS_AGGRESSION = 4,
    // Grows with each fright, and fades slowly.
    TF_STIMULUS_CAUTION = 5,
    // Free for a game's own use.
    TF_STIMULUS_CUSTOM1 = 6,
    // Free for a game's own use.
    TF_STIMULUS_CUSTOM2 = 7,
};
#ifndef __cplusplus
typedef uint8_t TfStimulus;
#endif // __cplusplus

// A running scene.
typedef struct TfWorld TfWorld;

// A distance in 256ths of a pixel. A speed is the distance covered in a tick.
typedef int32_t TfLength;

// A position. +x is right and +y is down.
typedef struct TfVector {
    // Rightwards.
    TfLength x;
    // Downwards.
    TfLength y;
} TfVector;

// A creature or a player. Players are 0 to 3, and an id is never used twice in a run.
typedef uint32_t TfId;

// A share, from 0 to `TF_ONE`.
typedef uint16_t TfScore;

// A direction in 65,536ths of a circle, clockwise from +x on a screen.
typedef uint16_t TfAngle;

// A creature or a player as it is now.
typedef struct TfCreature {
    // Its id.
    TfId id;
    // Whom it hunts or fears, or `TF_NOBODY`.
    TfId target;
    // Where it is.
    struct TfVector position;
    // Its den, the middle of its range, or its slot in a formation.
    struct TfVector home;
    // How far it went in the last tick.
    TfLength speed;
    // Which way it faces.
    TfAngle heading;
    // Only a player is still there at zero.
    TfScore health;
    // Its species. The players' is 0.
    uint8_t species;
    // What it is doing.
    TfAction action;
    // How it moves.
    TfGait gait;
    // The zone in which it last sensed its target.
    TfZone zone;
    // The reaction behind its action, or `TF_NONE`.
    uint8_t reaction;
    // The step that it is on if the scene gives its reaction's steps, or `TF_NONE`.
    uint8_t step;
    // The state that it is in, or `TF_NONE`.
    uint8_t state;
    // The kind of item that it carries, or `TF_NONE`.
    uint8_t cargo;
    // Its age in ticks.
    uint32_t age;
    // Its parent if it keeps one in mind, or `TF_NOBODY`.
    TfId parent;
} TfCreature;

// Someone whom a creature remembers.
typedef struct TfAcquaintance {
    // Who.
    TfId id;
    // How far it trusts them. A stranger has half of `TF_ONE`.
    TfScore trust;
} TfAcquaintance;

// A place that a creature remembers.
typedef struct TfPlace {
    // Where.
    struct TfVector position;
    // What is there.
    TfLandmark landmark;
    // Which, of `TF_LANDMARK_OTHER`.
    uint8_t number;
} TfPlace;

// What one player does in one tick. All zeros stand still.
typedef struct TfInput {
    // With `y`, the direction to move in, at the gait's speed whatever their size.
    int8_t x;
    // Downwards.
    int8_t y;
    // A `TfGait`.
    uint8_t gait;
    // Fires if the players' species has shots, and otherwise bites.
    bool attacks;
    // Whether `facing` counts.
    bool has_facing;
    // The way to face and fire, whichever way the player moves.
    TfAngle facing;
} TfInput;

// Something that happened in a tick. A field that its kind does not use is `TF_NOBODY`, `TF_NONE` or zero.
typedef struct TfEvent {
    // What happened.
    TfEventKind kind;
    // A species or the like, by its place in the scene.
    uint8_t which;
    // A value of the enum that the kind names.
    uint8_t detail;
    // A damage, a chance or the like.
    TfScore score;
    // Who acted, or whom it happened to.
    TfId creature;
    // The second creature.
    TfId other;
    // Where.
    struct TfVector position;
    // A step, a day or the like.
    uint32_t number;
} TfEvent;

// Told of each event, which lasts only for the call. Meanwhile the world answers `TF_STATUS_BUSY`.
typedef void (*TfListener)(const struct TfEvent *event, void *context);

// A world as a whole.
typedef struct TfInfo {
    // How many ticks have passed.
    uint32_t now;
    // The width of the map in tiles.
    uint16_t columns;
    // The height of the map in tiles.
    uint16_t rows;
    // How light it is.
    TfScore light;
} TfInfo;

// A tile of the map.
typedef struct TfTile {
    // Its terrain.
    uint8_t terrain;
    // Whether a player may stand on it.
    bool is_open;
    // Whether it has food on it now.
    bool has_food;
} TfTile;

// A footprint.
typedef struct TfPrint {
    // Where it is.
    struct TfVector position;
    // Who left it.
    TfId owner;
    // Which way its owner faced.
    TfAngle heading;
    // The share of its lifetime that is left.
    TfScore freshness;
    // Its owner's species.
    uint8_t species;
} TfPrint;

// A shot in flight.
typedef struct TfShot {
    // Where it is.
    struct TfVector position;
    // Which way it flies.
    TfAngle heading;
    // The species that fired it.
    uint8_t species;
} TfShot;

// An item on the ground.
typedef struct TfItem {
    // Where it is.
    struct TfVector position;
    // How many mouthfuls are left of it.
    uint16_t portions;
    // Its kind.
    uint8_t kind;
    // The species of a carcass, or `TF_NONE`.
    uint8_t species;
} TfItem;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Adds a creature or the next player, with its home at `at`. `id` may be null.
TfStatus tf_world_spawn(struct TfWorld *world, uint8_t species, struct TfVector at, TfId *id);

// Takes a creature away, with no event. A player stays, as if dead.
TfStatus tf_world_remove(struct TfWorld *world, TfId id);

// Wounds a creature, which reacts as to a bite. `by` may be `TF_NOBODY`.
TfStatus tf_world_damage(struct TfWorld *world, TfId id, TfScore amount, TfId by);

// Puts a creature, or a player alive or dead, somewhere else.
TfStatus tf_world_place(struct TfWorld *world, TfId id, struct TfVector at);

// Gives a creature a goal, which is its home from then on. A null `goal` takes it away.
TfStatus tf_world_set_goal(struct TfWorld *world, TfId id, const struct TfVector *goal);

// Sets a `TfStimulus`. No health kills a creature, and some brings a dead player back.
TfStatus tf_world_set_stimulus(struct TfWorld *world, TfId id, uint8_t stimulus, TfScore value);

// Changes a tile, unless someone on it could not stand there.
TfStatus tf_world_set_terrain(struct TfWorld *world, uint16_t column, uint16_t row, uint8_t terrain);

// Sets how light it is: `TF_ONE` is day, and the dark shortens sight.
TfStatus tf_world_set_light(struct TfWorld *world, TfScore light);

// Makes a noise that is heard within a radius. Hunters come to look, and others run.
TfStatus tf_world_make_noise(struct TfWorld *world, struct TfVector at, TfLength radius);

// Leaves bait, which draws creatures that smell it.
TfStatus tf_world_drop_bait(struct TfWorld *world, struct TfVector at);

// Puts an item on the ground. `giver`, whom an eater may come to trust, may be `TF_NOBODY`.
TfStatus tf_world_place_item(struct TfWorld *world, uint8_t kind, struct TfVector at, TfId giver);

// Puts a creature in one of its species' states, or with `TF_NONE` back to its usual self.
TfStatus tf_world_set_state(struct TfWorld *world, TfId id, uint8_t state);

// Lists the players, alive or not, and then the living creatures by species.
//
// Every list sets `count` to its whole length. If that is over `capacity`, it stores what fits and answers
// `TF_STATUS_SHORT`. With no capacity the buffer may be null.
TfStatus tf_world_ids(const struct TfWorld *world, TfId *ids, size_t capacity, size_t *count);

// A player, or a creature while it lives.
TfStatus tf_world_creature(const struct TfWorld *world, TfId id, struct TfCreature *creature);

// How strongly a creature feels a `TfStimulus`.
TfStatus tf_world_stimulus(const struct TfWorld *world, TfId id, uint8_t stimulus, TfScore *value);

// Lists the next corners on a creature's way round a wall.
TfStatus tf_world_path(const struct TfWorld *world,
                       TfId id,
                       struct TfVector *corners,
                       size_t capacity,
                       size_t *count);

// Lists how much a creature feels each of its species' own needs.
TfStatus tf_world_needs(const struct TfWorld *world, TfId id, TfScore *needs, size_t capacity, size_t *count);

// Lists a creature's value of each of its species' traits.
TfStatus tf_world_traits(const struct TfWorld *world,
                         TfId id,
                         TfScore *traits,
                         size_t capacity,
                         size_t *count);

// Lists those whom a creature remembers.
TfStatus tf_world_acquaintances(const struct TfWorld *world,
                                TfId id,
                                struct TfAcquaintance *acquaintances,
                                size_t capacity,
                                size_t *count);

// Lists the places that a creature remembers.
TfStatus tf_world_places(const struct TfWorld *world,
                         TfId id,
                         struct TfPlace *places,
                         size_t capacity,
                         size_t *count);

// The number of this library's rules of behaviour. Hashes can only be compared under the same number.
uint16_t tf_rules(void);

// Starts a compiled scene in `memory`, which must then stay where it is, untouched, while the world is used.
//
// The scene's bytes are not needed afterwards. There is nothing to free: to end a world, reuse its memory,
// though never from inside its own tick.
TfStatus tf_world_create(const uint8_t *scene,
                         size_t len,
                         uint32_t seed,
                         uint32_t *memory,
                         size_t words,
                         struct TfWorld **world);

// Passes one thirtieth of a second. Each input drives a player; one with none stands still.
//
// `listener` and `context` may be null, and so may `inputs` if `count` is 0.
TfStatus tf_world_tick(struct TfWorld *world,
                       const struct TfInput *inputs,
                       size_t count,
                       TfListener listener,
                       void *context);

// The time, the size and the light.
TfStatus tf_world_info(const struct TfWorld *world, struct TfInfo *info);

// How many of a species are alive. A species that the scene lacks has none.
TfStatus tf_world_population(const struct TfWorld *world, uint8_t species, uint32_t *alive);

// A tile. One that is off the map is `TF_STATUS_BLOCKED`.
TfStatus tf_world_tile(const struct TfWorld *world, uint16_t column, uint16_t row, struct TfTile *tile);

// Whether nothing blocks sight between two positions.
TfStatus tf_world_line_of_sight(const struct TfWorld *world,
                                struct TfVector from,
                                struct TfVector to,
                                bool *is_clear);

// Lists every footprint, grouped by species and oldest first.
TfStatus tf_world_prints(const struct TfWorld *world, struct TfPrint *prints, size_t capacity, size_t *count);

// Lists the shots in flight.
TfStatus tf_world_shots(const struct TfWorld *world, struct TfShot *shots, size_t capacity, size_t *count);

// Lists where bait lies, oldest first.
TfStatus tf_world_baits(const struct TfWorld *world, struct TfVector *baits, size_t capacity, size_t *count);

// Lists the items on the ground, bait among them, oldest first.
TfStatus tf_world_items(const struct TfWorld *world, struct TfItem *items, size_t capacity, size_t *count);

// How many words `tf_world_create` needs for a compiled scene.
TfStatus tf_scene_memory_words(const uint8_t *scene, size_t len, size_t *words);

// The species with a name, in any letter case. The players' is 0.
TfStatus tf_scene_find_species(const uint8_t *scene, size_t len, const char *name, uint8_t *species);

// The terrain with a name, in any letter case.
TfStatus tf_scene_find_terrain(const uint8_t *scene, size_t len, const char *name, uint8_t *terrain);

// A hash of the whole state. It is the same in Rust and on every machine, under the same `tf_rules`.
TfStatus tf_world_hash(const struct TfWorld *world, uint32_t *hash);

// Writes the whole state, in bytes that any machine can restore.
//
// It sets `len` even when it answers `TF_STATUS_SHORT`. With no capacity the buffer may be null.
TfStatus tf_world_snapshot(const struct TfWorld *world, uint8_t *bytes, size_t capacity, size_t *len);

// Goes back to a snapshot of the same scene. If that fails, the world is unchanged.
TfStatus tf_world_restore(struct TfWorld *world, const uint8_t *bytes, size_t len);

// Makes a world an exact copy of another, of any scene, for rollback. It is far quicker than a snapshot.
//
// It answers `TF_STATUS_SHORT` if the scene that `world` was created with needs fewer words.
TfStatus tf_world_copy(struct TfWorld *world, const struct TfWorld *from);

// A sentence for a `TfStatus`. It is never null.
const char *tf_status_text(uint8_t status);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TINYFAUNA_H */
