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

// The `strength` of a lesson that a creature is sure of.
#define TF_SURE 2048

// One pixel as a `TfLength`.
#define TF_PIXEL 256

// The side of a tile as a `TfLength`.
#define TF_TILE 4096

// The greatest `TfScore`.
#define TF_ONE 32768

// The `TfId` that no creature has.
#define TF_NOBODY 4294967295

// In place of a tag, where there is none.
#define TF_NO_TAG 4294967295

// In place of a species, a state or the like, where there is none.
#define TF_NONE 255

// How many ticks make a second.
#define TF_TICKS_PER_SECOND 30

// The most players in a world.
#define TF_MAX_PLAYERS 4

// The most creatures that can leave a world together.
#define TF_MAX_PARTY 16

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
    // There is no such creature, species, terrain, item or the like.
    TF_STATUS_UNKNOWN = 3,
    // A value is out of its range.
    TF_STATUS_INVALID = 4,
    // The scene's limit is reached.
    TF_STATUS_FULL = 5,
    // The place is off the map, or someone would be in a wall.
    TF_STATUS_BLOCKED = 6,
    // The pointer is not one that `tf_world_start` or the like gave, or its memory has been moved or cleared.
    TF_STATUS_NOT_A_WORLD = 7,
    // The world is in the middle of a tick or a load.
    TF_STATUS_BUSY = 8,
    // The bytes are some other kind of data.
    TF_STATUS_NOT_OURS = 9,
    // A later release wrote the bytes.
    TF_STATUS_NEWER = 10,
    // The bytes are damaged or cut short.
    TF_STATUS_DAMAGED = 11,
    // The snapshot is of a different scene, or the scene is not the world's.
    TF_STATUS_OTHER_SCENE = 12,
    // The scene does not give its species what that takes, or the game drives it.
    TF_STATUS_UNABLE = 13,
    // The scene uses a step or a factor that the program lacks.
    TF_STATUS_LACKS = 14,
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
    // A step of an order, or of a reaction of the scene's own, that no other action describes.
    TF_ACTION_OWN = 24,
    // Stunned or knocked back by the game.
    TF_ACTION_STUNNED = 25,
    // Lying with no health, until the game revives it or ends its life.
    TF_ACTION_DOWNED = 26,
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
    // Its friend, when it last sensed that one.
    TF_LANDMARK_FRIEND = 3,
};
#ifndef __cplusplus
typedef uint8_t TfLandmark;
#endif // __cplusplus

// What a line of an explanation is about, and which fields of its `TfReason` count. Later releases add kinds.
enum TfReasonKind
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Something that this header has no name for.
    TF_REASON_KIND_OTHER = 0,
    // `factor` has the value `input`, which its curve makes `output`. That counts by `weight`, unless it `is_veto`. It is
    // a part of the next option.
    TF_REASON_KIND_FACTOR = 1,
    // `reaction` can score `scale`, and scores `score`. Of those that are available, the most `score` and `bonus` wins.
    TF_REASON_KIND_OPTION = 2,
};
#ifndef __cplusplus
typedef uint8_t TfReasonKind;
#endif // __cplusplus

// What a blow is struck with.
enum TfWeapon
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Something that this header has no name for.
    TF_WEAPON_OTHER = 0,
    // A bite, or a player's attack at close quarters.
    TF_WEAPON_BITE = 1,
    // A shot.
    TF_WEAPON_SHOT = 2,
    // A game's own step, with `tf_step_hurt`.
    TF_WEAPON_STEP = 3,
};
#ifndef __cplusplus
typedef uint8_t TfWeapon;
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
    // `creature`, of the species `which`, died at `position`. `detail` is a `TfCause`, `other` any killer, and `tag` its tag.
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
    // `creature` heard the call `which` from `other`, which may be `TF_NOBODY`.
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
    // The order of `creature` ended. `detail` is a `TfEnding`.
    TF_EVENT_KIND_ORDER_ENDED = 25,
    // `creature` broke off the reaction `which` at the step `number`. `detail` is the reaction that took over, or `TF_NONE`.
    TF_EVENT_KIND_INTERRUPTED = 26,
    // `creature` stopped to give warning of a blow at `other`.
    TF_EVENT_KIND_WINDUP = 27,
    // The blow of `creature` after a wind-up found `other` out of reach.
    TF_EVENT_KIND_MISSED = 28,
    // `creature`, which is `revivable`, lost all its health. The other fields are as for a death, but for `which`, `position` and `tag`.
    TF_EVENT_KIND_DOWNED = 29,
    // `creature` heard its cue `number`, and means to do the trick `which`, or `TF_NONE`. `score` is its doubt.
    TF_EVENT_KIND_CUED = 30,
    // `creature` got the `TfFeedback` `detail` for the trick `which`, or for `TF_NONE`.
    TF_EVENT_KIND_TRAINED = 31,
    // A lesson of `creature` became strong enough to count as learnt. `detail`, `number` and `which` are the `kind`, `cue` and `trick` of a `TfLesson`.
    TF_EVENT_KIND_LEARNT = 32,
    // A lesson no longer counts as learnt. The fields are the same.
    TF_EVENT_KIND_UNLEARNT = 33,
};
#ifndef __cplusplus
typedef uint8_t TfEventKind;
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
    // It carries something else or nothing to drop, or there would be no room to put the item down.
    TF_FAILURE_CARGO = 7,
    // The game would not have it.
    TF_FAILURE_REFUSED = 8,
    // It had long stopped getting any nearer to its target.
    TF_FAILURE_STALLED = 9,
    // Someone hurt it while it stood.
    TF_FAILURE_HURT = 10,
};
#ifndef __cplusplus
typedef uint8_t TfFailure;
#endif // __cplusplus

// What was done to fit a saved world into an edited scene, and which fields of its `TfChange` tell more.
// Later releases add kinds.
enum TfChangeKind
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Something that this header has no name for.
    TF_CHANGE_KIND_OTHER = 0,
    // Whoever had the id `old` now has `creature`, which no saved id equals.
    TF_CHANGE_KIND_RENUMBERED = 1,
    // `creature` was in a wall or off the map at `from`, and is at `to`.
    TF_CHANGE_KIND_MOVED = 2,
    // Whoever had the id `old`, of the species `name`, is gone because of `why`.
    TF_CHANGE_KIND_DROPPED = 3,
    // `creature` has come over without `loss`, which may have a `name`.
    TF_CHANGE_KIND_LOST = 4,
    // The scene spawns more than it did, and `creature` is one of them.
    TF_CHANGE_KIND_ADDED = 5,
    // An item of the kind `name` was in a wall or off the map at `from`, and is at `to`.
    TF_CHANGE_KIND_ITEM_MOVED = 6,
    // An item of the kind `name` at `from` is gone because of `why`.
    TF_CHANGE_KIND_ITEM_DROPPED = 7,
    // The scene lays out more than it did, and an item of the kind `name` at `to` is one of them.
    TF_CHANGE_KIND_ITEM_ADDED = 8,
    // One more of the species or the kind of item `name` could not be added because of `why`.
    TF_CHANGE_KIND_NOT_ADDED = 9,
    // The game had made the tile whose middle is `from` the terrain `name`, and it is that no longer.
    TF_CHANGE_KIND_TILE_RESET = 10,
    // So many `prints` and `shots` are gone.
    TF_CHANGE_KIND_TRACES_DROPPED = 11,
    // The game had made the tile whose middle is `from` the terrain `name`, and it stays so where the scene has another.
    TF_CHANGE_KIND_TILE_KEPT = 12,
    // The scene puts `count` of the species or the kind of item `name` in a new place, and those in the save stand for them.
    TF_CHANGE_KIND_SPAWN_SKIPPED = 13,
};
#ifndef __cplusplus
typedef uint8_t TfChangeKind;
#endif // __cplusplus

// What a creature had, and an edited scene has no place for.
enum TfLoss
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // Nothing, or something that this header has no name for.
    TF_LOSS_OTHER = 0,
    // The need `name`.
    TF_LOSS_NEED = 1,
    // The trait `name`.
    TF_LOSS_TRAIT = 2,
    // The state `name`.
    TF_LOSS_STATE = 3,
    // The item `name`. If the scene still has such items, it is on the ground.
    TF_LOSS_CARGO = 4,
    // Its home or goal, which is now the nearest open place.
    TF_LOSS_HOME = 5,
    // The node that it was making for.
    TF_LOSS_ROUTE = 6,
    // Its parent, or some of the individuals or places that it knew.
    TF_LOSS_MEMORIES = 7,
    // The order that it was under.
    TF_LOSS_ORDER = 8,
    // Its tag.
    TF_LOSS_TAG = 9,
    // What it had learnt about the cue or the trick `name`.
    TF_LOSS_LESSON = 10,
};
#ifndef __cplusplus
typedef uint8_t TfLoss;
#endif // __cplusplus

// How a step is getting on.
enum TfProgress
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // It goes on, and is asked again in the next tick.
    TF_PROGRESS_RUNNING = 0,
    // It goes on, and need not be asked until the creature has next thought. `tf_world_end_step` can end it.
    TF_PROGRESS_WAITING = 1,
    // Its `act` is to be called once everyone has moved. That says how it is getting on.
    TF_PROGRESS_ACTING = 2,
    // The reaction goes on to its next step.
    TF_PROGRESS_DONE = 3,
    // The reaction ends, for the step's `failure`.
    TF_PROGRESS_FAILED = 4,
};
#ifndef __cplusplus
typedef uint8_t TfProgress;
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

// How an order ended.
enum TfEnding
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // In a way that this header has no name for.
    TF_ENDING_OTHER = 0,
    // It was carried out.
    TF_ENDING_DONE = 1,
    // The game cancelled it, gave another, or took the creature away.
    TF_ENDING_CANCELLED = 2,
    // It could not be carried out. `number` is a `TfFailure`.
    TF_ENDING_FAILED = 3,
    // The creature died.
    TF_ENDING_DIED = 4,
};
#ifndef __cplusplus
typedef uint8_t TfEnding;
#endif // __cplusplus

// What a trainer does about a trick.
enum TfFeedback
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // The trick becomes more likely.
    TF_FEEDBACK_PRAISE = 0,
    // The same, with twice the effect.
    TF_FEEDBACK_TREAT = 1,
    // The trick becomes less likely.
    TF_FEEDBACK_SCOLDING = 2,
};
#ifndef __cplusplus
typedef uint8_t TfFeedback;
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

// What a lesson is about. The first two are also what a cue can predict.
enum TfLessonKind
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // The cue predicts food.
    TF_LESSON_KIND_FOOD = 0,
    // The cue predicts harm.
    TF_LESSON_KIND_HARM = 1,
    // The trick pays on the cue.
    TF_LESSON_KIND_TRICK = 2,
};
#ifndef __cplusplus
typedef uint8_t TfLessonKind;
#endif // __cplusplus

// What an id is of.
enum TfNameKind
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // A species.
    TF_NAME_KIND_SPECIES = 0,
    // A terrain.
    TF_NAME_KIND_TERRAIN = 1,
    // A kind of item.
    TF_NAME_KIND_ITEM = 2,
    // A call.
    TF_NAME_KIND_CALL = 3,
    // A `TfAction`.
    TF_NAME_KIND_ACTION = 4,
    // A `TfFailure`.
    TF_NAME_KIND_FAILURE = 5,
    // A state of a species. This and the rest need the species.
    TF_NAME_KIND_STATE = 6,
    // A need.
    TF_NAME_KIND_NEED = 7,
    // A trait.
    TF_NAME_KIND_TRAIT = 8,
    // A reaction.
    TF_NAME_KIND_REACTION = 9,
    // The `factor` of a `TfReason`. That of a stimulus is its `TfStimulus`.
    TF_NAME_KIND_FACTOR = 10,
    // A cue.
    TF_NAME_KIND_CUE = 11,
};
#ifndef __cplusplus
typedef uint8_t TfNameKind;
#endif // __cplusplus

// What a creature is told to do, and which fields of its `TfOrder` count. Later releases add kinds.
enum TfOrderKind
#ifdef __cplusplus
  : uint8_t
#endif // __cplusplus
 {
    // There is no order. It cannot be given: see `tf_world_cancel_order`.
    TF_ORDER_KIND_NONE = 0,
    // Goes to `place` at `gait`, round walls. It is done on arriving, and its home stays where it was.
    TF_ORDER_KIND_GO = 1,
    // Goes with `who` as their companion, until it is told otherwise. It eats, drinks and fights back on the way.
    TF_ORDER_KIND_FOLLOW = 2,
    // Follows `who`, and also attacks anyone who goes for them or hurts them.
    TF_ORDER_KIND_DEFEND = 3,
    // Attacks `who`, with its species' steps of attack. It is done when they are dead or downed.
    TF_ORDER_KIND_ATTACK = 4,
    // Runs from `who`. It is done beyond its green zone.
    TF_ORDER_KIND_FLEE = 5,
    // Runs from `place`, likewise.
    TF_ORDER_KIND_LEAVE = 6,
    // Stands where it is, until it is told otherwise.
    TF_ORDER_KIND_STAY = 7,
    // Something that this header has no name for. It cannot be given.
    TF_ORDER_KIND_OTHER = 255,
};
#ifndef __cplusplus
typedef uint8_t TfOrderKind;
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

// A piece of the library's code. A scene's header names those that the scene uses.
typedef struct TfPart TfPart;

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

// A share, from 0 to `TF_ONE`.
typedef uint16_t TfScore;

// One of a creature's weights or traits.
typedef struct TfChoice {
    // A `TfStimulus`, or the place of a trait among its species'.
    uint8_t which;
    // Its value.
    TfScore value;
} TfChoice;

// What a game chooses about a creature. The rest is drawn from its species' ranges, so zeros choose nothing.
typedef struct TfCharacter {
    // How much some stimuli count with it. It may be null if there are none.
    const struct TfChoice *personality;
    // How many those are.
    size_t personality_count;
    // Some of its traits. It may be null if there are none.
    const struct TfChoice *traits;
    // How many those are.
    size_t trait_count;
    // Whether `tag` counts.
    bool has_tag;
    // Its tag.
    uint32_t tag;
} TfCharacter;

// A creature or a player. Players are 0 to 3, and an id is never used twice in a run.
typedef uint32_t TfId;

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
    // Only a player, or one that is downed, is still there at zero.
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
    // Whether the game drives it.
    bool is_driven;
    // Whether it lies with no health, and can be revived.
    bool is_downed;
    // The ticks until its blow while it gives warning of one, and otherwise 0.
    uint16_t windup_left;
    // Its tag, or `TF_NO_TAG`.
    uint32_t tag;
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

// A creature on a step of the game's own. It lasts only for the call.
typedef struct TfStep {
    // The step's own, and zeros as it begins. The world keeps, hashes and saves it.
    uint32_t state[4];
    // The creature.
    struct TfCreature me;
    // How many ticks have passed.
    uint32_t now;
    // Who its target is, or `TF_NOBODY`.
    TfId target;
    // Where its target is, or was last sensed.
    struct TfVector target_at;
    // Whether it has a target and knows of it.
    bool has_target;
    // A `TfFailure`, which counts if it fails. It starts as `TF_FAILURE_REFUSED`.
    uint8_t failure;
    // The number that the scene has put at the end of the step, in hundredths, or 0.
    uint16_t hundredths;
    // The library's own.
    void *call;
} TfStep;

// A line of an explanation. A field that its kind does not use is `TF_NONE` or zero.
typedef struct TfReason {
    // What it is about.
    TfReasonKind kind;
    // A factor, which `tf_scene_name` names.
    uint8_t factor;
    // A reaction, likewise.
    uint8_t reaction;
    // Whether the factor multiplies the score, and has no part in the mean.
    bool is_veto;
    // Whether the reaction is possible now.
    bool is_available;
    // The factor's value.
    TfScore input;
    // Its curve's value there.
    TfScore output;
    // The table's weight times the creature's own.
    TfScore weight;
    // The most that the reaction can score.
    TfScore scale;
    // The scale, times the vetoes, times the weighted mean of the other factors.
    TfScore score;
    // What its rank and commitment add.
    TfScore bonus;
} TfReason;

// Told of each line of an explanation, which lasts only for the call. Meanwhile the world can be read, but not changed.
typedef void (*TfExplainer)(const struct TfReason *reason, void *context);

// The outcome of an explanation.
typedef struct TfDecision {
    // The reaction that it is carrying out.
    uint8_t winner;
    // What it would do otherwise, or `TF_NONE`.
    uint8_t runner_up;
    // What it will turn to when it next thinks, or `TF_NONE`.
    uint8_t next;
    // The action that the winner leads to.
    TfAction action;
    // Whether it has rolled for the encounter that it is in, so that the next three count.
    bool has_roll;
    // Whether the roll had it attack.
    bool attacks;
    // The probability that it would.
    TfScore chance;
    // What it rolled.
    TfScore rolled;
} TfDecision;

// Someone whom a creature senses.
typedef struct TfSensed {
    // Who.
    TfId id;
    // Whether it is afraid of them.
    bool is_feared;
} TfSensed;

// A scene and the code that it uses. Take one from a scene's header or from `tf_scene_open`, and do not change it.
typedef struct TfScene {
    // The compiled scene.
    const uint8_t *bytes;
    // How many bytes that is.
    size_t len;
    // The parts.
    const struct TfPart *const *parts;
    // How many parts there are.
    size_t part_count;
} TfScene;

// A step of the game's own. Each function is given the `context` of `tf_world_tick`, and gives a `TfProgress`.
// Meanwhile the world answers `TF_STATUS_BUSY`, so use the `tf_step_` functions.
typedef struct TfSkill {
    // Its name under `steps` in a scene, in any letter case.
    const char *name;
    // Sets its state as the step begins. It may be null.
    uint8_t (*start)(struct TfStep *step, void *context);
    // Moves the creature for a tick. With no call to say how, it stands.
    uint8_t (*run)(struct TfStep *step, void *context);
    // Changes the world, once everyone has moved in a tick in which `run` gave `TF_PROGRESS_ACTING`. It may be null.
    uint8_t (*act)(struct TfStep *step, void *context);
    // Raise this when the meaning of its state changes. A step that was saved under another version starts again.
    uint8_t version;
} TfSkill;

// A factor of the game's own.
typedef struct TfFactor {
    // Its name under `factors` in a scene, in any letter case.
    const char *name;
    // Its value for a creature that is thinking, given the `context` of `tf_world_tick`.
    TfScore (*answer)(const struct TfCreature *creature, void *context);
} TfFactor;

// A blow that has found its mark, and has yet to do any harm. The judge may set the last four fields.
typedef struct TfBlow {
    // Who is struck.
    const struct TfCreature *victim;
    // Who struck. It is null for an archer who has died since it fired.
    const struct TfCreature *attacker;
    // With what.
    TfWeapon weapon;
    // The health that it is to take. At first that is the attacker's `damage`, less the victim's `toughness`.
    TfScore damage;
    // The ticks for which it stuns the victim, up to a minute's.
    uint16_t stun;
    // How far it pushes the victim away, up to 255 pixels.
    TfLength knock_back;
    // Has it do no harm. The victim does not notice it, and there is no event.
    bool is_cancelled;
} TfBlow;

// A game's code for the steps and factors that its scenes leave to it, and for blows. It must outlive the worlds that use it, unchanged.
typedef struct TfGame {
    // It may be null if there are none.
    const struct TfSkill *steps;
    // Up to 255.
    size_t step_count;
    // It may be null if there are none.
    const struct TfFactor *factors;
    // Up to 255.
    size_t factor_count;
    // Told of each blow before it does any harm, with the `context` of `tf_world_tick`. It may change what the blow does, and
    // may be null.
    void (*judge)(struct TfBlow *blow, void *context);
} TfGame;

// A name.
typedef struct TfName {
    // UTF-8 with no closing zero, so print it with `%.*s`. It lasts as long as the scene's bytes.
    const char *text;
    // The bytes of `text`.
    size_t len;
} TfName;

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
    // Has a bite spare all but those within 60 degrees of the way that the player faces.
    bool is_aimed;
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
    // The tag of one who has died, or `TF_NO_TAG`.
    uint32_t tag;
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

// A node of a route.
typedef struct TfNode {
    // Where it is.
    struct TfVector position;
    // Where the next is, or its own place at the end of an open route.
    struct TfVector next;
    // How near a walker must come.
    TfLength radius;
    // Whether there is a next.
    bool has_next;
} TfNode;

// Something that a creature has learnt.
typedef struct TfLesson {
    // A `TfLessonKind`.
    uint8_t kind;
    // The cue's place among its species' cues, or `TF_NONE` for a trick that pays unasked.
    uint8_t cue;
    // The reaction of a trick, and otherwise `TF_NONE`.
    uint8_t trick;
    // From 0 up to `TF_SURE`. It is below 0 if the cue predicts that the outcome will not come, or the trick is scolded.
    int16_t strength;
} TfLesson;

// An order.
typedef struct TfOrder {
    // A `TfOrderKind`.
    uint8_t kind;
    // A `TfGait`.
    uint8_t gait;
    // Whom it is about.
    TfId who;
    // Where it is about.
    struct TfVector place;
} TfOrder;

// Where a creature is going, and what it has lately sensed and failed at. A place that it lacks is zeros.
typedef struct TfMind {
    // The place that it is making for now.
    struct TfVector destination;
    // The goal that the game gave it, or the end of the route that it has walked.
    struct TfVector goal;
    // Where it last sensed its target or a noise.
    struct TfVector last_seen;
    // The place that `heard` told of, or else came from.
    struct TfVector heard_of;
    // Whether `destination` counts.
    bool has_destination;
    // Whether `goal` counts.
    bool has_goal;
    // Whether `last_seen` counts.
    bool has_last_seen;
    // The call that it has in mind, or `TF_NONE`.
    uint8_t heard;
    // The last reaction of which a step that the scene gives failed, or `TF_NONE`.
    uint8_t failed;
    // Why that failed.
    TfFailure failure;
    // The order that it is under.
    struct TfOrder order;
    // The factor of a need that is doing it harm or is about to, or `TF_NONE`.
    uint8_t pressing_need;
} TfMind;

// One thing that a load changed. A field that its kind does not use is `TF_NOBODY` or zero.
typedef struct TfChange {
    // What was done.
    TfChangeKind kind;
    // `TF_STATUS_UNKNOWN` if the scene no longer has its sort, `TF_STATUS_FULL` or `TF_STATUS_BLOCKED`.
    TfStatus why;
    // What was lost.
    TfLoss loss;
    // An id in the new world.
    TfId creature;
    // An id in the saved world.
    TfId old;
    // Where it was.
    struct TfVector from;
    // Where it is.
    struct TfVector to;
    // A number of prints.
    uint32_t prints;
    // A number of shots.
    uint32_t shots;
    // UTF-8 with no closing zero, so print it with `%.*s`. It is never null.
    const char *name;
    // The bytes of `name`.
    size_t name_len;
    // A number of creatures or items.
    uint32_t count;
} TfChange;

// Told of each change, which lasts only for the call. Meanwhile the world answers `TF_STATUS_BUSY`.
typedef void (*TfReporter)(const struct TfChange *change, void *context);

// The ids of those who have entered a world, in the order in which they left the last.
typedef struct TfParty {
    // The first `count` of these.
    TfId ids[TF_MAX_PARTY];
    // How many there are.
    size_t count;
} TfParty;

// What a scene says of a species.
typedef struct TfSpecies {
    // The most that can be alive at once.
    uint32_t limit;
    // The size of its body.
    TfLength radius;
    // Its usual speed.
    TfLength walk;
    // Its top speed.
    TfLength run;
    // How far it sees.
    TfLength green;
    // From how near it means to attack.
    TfLength yellow;
    // The reach of its bite.
    TfLength red;
    // How far it sees to each side of its heading. 32,768 is all round.
    TfAngle view;
    // The health that its bite takes.
    TfScore damage;
    // The share of a wound that it shrugs off.
    TfScore toughness;
    // The ticks for which it gives warning of a blow.
    uint16_t windup;
    // The ticks from one look round to the next.
    uint16_t think;
    // A bit for each terrain that is a wall to it, with the first terrain's lowest.
    uint16_t walls;
    // How many needs of its own it has.
    uint8_t needs;
    // How many traits.
    uint8_t traits;
    // How many states.
    uint8_t states;
    // Whether it can bite or shoot.
    bool is_armed;
    // Whether it flies over what others must walk round.
    bool flies;
    // Whether it takes orders.
    bool obeys;
    // Whether it has young, as its usual self or in any state.
    bool breeds;
    // Whether it is downed where another would die.
    bool is_revivable;
    // Whether it can have a tag.
    bool is_tagged;
} TfSpecies;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The same as `tf_world_spawn`, for a creature of a given character.
TfStatus tf_world_spawn_as(struct TfWorld *world,
                           uint8_t species,
                           struct TfVector at,
                           const struct TfCharacter *character,
                           TfId *id);

// Gives a creature a number of the game's choosing, which is saved and goes with it to other worlds. `TF_NO_TAG` takes
// it away. Its species must be `tagged`, or have a spawn with a tag.
TfStatus tf_world_set_tag(struct TfWorld *world,
                          TfId id,
                          uint32_t tag);

// The first player or creature that has a tag.
TfStatus tf_world_tagged(const struct TfWorld *world, uint32_t tag, TfId *id);

// Has a creature or a player do nothing for up to a minute's ticks. It keeps its order and its state.
TfStatus tf_world_stun(struct TfWorld *world, TfId id, uint16_t ticks);

// Knocks a creature or a player back by up to 255 pixels, over a few ticks in which it is stunned. Walls stop it.
TfStatus tf_world_push(struct TfWorld *world,
                       TfId id,
                       struct TfVector offset);

// Gets one that is downed, or a dead player, back on its feet with some health.
TfStatus tf_world_revive(struct TfWorld *world, TfId id, TfScore health);

// Ends the life of one that is alive or downed, even if it is `revivable`. `by` may be `TF_NOBODY`.
TfStatus tf_world_kill(struct TfWorld *world, TfId id, TfId by);

// Adds a creature or the next player, with its home at `at`. `id` may be null.
TfStatus tf_world_spawn(struct TfWorld *world, uint8_t species, struct TfVector at, TfId *id);

// Takes a creature away, with no event but the end of any order. What it carried is left on the ground. A player stays, as if dead.
TfStatus tf_world_remove(struct TfWorld *world,
                         TfId id);

// Wounds a creature, which reacts as to a bite. `by` may be `TF_NOBODY`, as for poison, which frightens nobody.
TfStatus tf_world_damage(struct TfWorld *world,
                         TfId id,
                         TfScore amount,
                         TfId by);

// Puts a creature, or a player alive or dead, somewhere else.
TfStatus tf_world_place(struct TfWorld *world, TfId id, struct TfVector at);

// Gives a creature a goal, which is its home from then on. A null `goal` takes it away.
TfStatus tf_world_set_goal(struct TfWorld *world, TfId id, const struct TfVector *goal);

// Sets a `TfStimulus`. No health kills a creature, and some revives it.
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

// Puts an item on the ground only if that costs no other, unless creatures have made that one.
TfStatus tf_world_add_item(struct TfWorld *world, uint8_t kind, struct TfVector at);

// Puts a creature in one of its species' states, or with `TF_NONE` back to its usual self.
TfStatus tf_world_set_state(struct TfWorld *world, TfId id, uint8_t state);

// Moves a body by the game's own physics, at a `TfGait`. Others see it, hear it and find its prints.
//
// Until `tf_world_release` the world never moves it, and a creature stops thinking. Several calls between two
// ticks add up to one step.
TfStatus tf_world_drive(struct TfWorld *world, TfId id, struct TfVector to, TfAngle heading, uint8_t gait);

// Gives a driven body back to its brain or its input, and moves it clear of any wall.
TfStatus tf_world_release(struct TfWorld *world, TfId id);

// Moves a creature's post, its den and the middle of its range. It gives up any goal.
TfStatus tf_world_set_home(struct TfWorld *world, TfId id, struct TfVector home);

// Sets one of the needs of a creature's species.
TfStatus tf_world_set_need(struct TfWorld *world, TfId id, uint8_t need, TfScore level);

// Sets a creature's trust in another. A stranger's is half of `TF_ONE`.
TfStatus tf_world_set_trust(struct TfWorld *world, TfId id, TfId other, TfScore trust);

// Makes one of the scene's calls, for the species that heed it. `caller` may be `TF_NOBODY`, and `about` null.
TfStatus tf_world_make_call(struct TfWorld *world,
                            uint8_t call,
                            struct TfVector from,
                            TfId caller,
                            const struct TfVector *about);

// Takes the nearest item of a kind within `reach` off the ground, or answers `TF_STATUS_UNKNOWN`.
// `at`, for where it was, may be null.
TfStatus tf_world_remove_item(struct TfWorld *world,
                              uint8_t kind,
                              struct TfVector near,
                              TfLength reach,
                              struct TfVector *at);

// Gives a creature a new item to carry. It is `TF_STATUS_FULL` if it has one, or the limit of items is reached.
TfStatus tf_world_give_item(struct TfWorld *world,
                            TfId id,
                            uint8_t kind);

// Takes away what a creature carries. `kind`, which is `TF_NONE` if that was nothing, may be null.
TfStatus tf_world_take_item(struct TfWorld *world, TfId id, uint8_t *kind);

// Lists the players, alive or not, and then the creatures that are alive or downed, by species.
//
// Every list sets `count` to its whole length. If that is over `capacity`, it stores what fits and answers
// `TF_STATUS_SHORT`. With no capacity the buffer may be null.
TfStatus tf_world_ids(const struct TfWorld *world, TfId *ids, size_t capacity, size_t *count);

// A player, or a creature while it is alive or downed.
TfStatus tf_world_creature(const struct TfWorld *world, TfId id, struct TfCreature *creature);

// Where to draw a creature when this `share` of the time from the last tick to the next has passed.
TfStatus tf_world_position_between(const struct TfWorld *world,
                                   TfId id,
                                   TfScore share,
                                   struct TfVector *position);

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

// In `act`: bites its target if that is in reach, or else shoots at it, unless it has done so too lately.
TfStatus tf_step_strike(struct TfStep *step);

// In `act`: fires a shot, if its species has any.
TfStatus tf_step_fire(struct TfStep *step, TfAngle heading);

// In `act`: takes some of a living creature's health. This and the next three answer `TF_STATUS_UNABLE` if they cannot be
// done, and set the step's `failure`.
TfStatus tf_step_hurt(struct TfStep *step,
                      TfId victim,
                      TfScore amount);

// In `act`: eats a mouthful of what is at a place.
TfStatus tf_step_eat(struct TfStep *step, struct TfVector at);

// In `act`: picks up an item of a kind at a place.
TfStatus tf_step_take(struct TfStep *step, uint8_t item, struct TfVector at);

// In `act`: puts down what it carries, if anything.
TfStatus tf_step_drop(struct TfStep *step);

// In `act`: makes one of the scene's calls.
TfStatus tf_step_call(struct TfStep *step, uint8_t call);

// In `act`: adds from `-TF_ONE` to `TF_ONE` to a `TfStimulus`. With no health, it dies.
TfStatus tf_step_change_stimulus(struct TfStep *step, uint8_t stimulus, int32_t by);

// In `act`: the same for one of its species' needs.
TfStatus tf_step_change_need(struct TfStep *step, uint8_t need, int32_t by);

// In `act`: takes on a state when it next thinks, or with `TF_NONE` gives up the one that it took on.
TfStatus tf_step_set_state(struct TfStep *step, uint8_t state);

// In `act`: changes a tile, as `tf_world_set_terrain` does.
TfStatus tf_step_set_terrain(struct TfStep *step, uint16_t x, uint16_t y, uint8_t terrain);

// In `act`: makes a noise, as `tf_world_make_noise` does.
TfStatus tf_step_make_noise(struct TfStep *step, struct TfVector at, TfLength radius);

// Runs the deciding code for a creature, and reports every part of it. The world does not change. `explainer`, `context` and
// `decision` may be null.
//
// It answers `TF_STATUS_UNABLE` for a player, and for a creature that is driven, stunned or downed.
TfStatus tf_world_explain(const struct TfWorld *world,
                          TfId id,
                          TfExplainer explainer,
                          void *context,
                          struct TfDecision *decision);

// Lists those whom a creature senses and has reason to heed, its target first. There are at most nine, and none for one
// that does not think.
TfStatus tf_world_sensed(const struct TfWorld *world,
                         TfId id,
                         struct TfSensed *sensed,
                         size_t capacity,
                         size_t *count);

// Ends the step of the game's own that a creature is on, in the next tick. It answers `TF_STATUS_UNABLE` if there is none.
//
// `why` is the `TfFailure` with which it fails, or 0 if it is done.
TfStatus tf_world_end_step(struct TfWorld *world,
                           TfId id,
                           uint8_t why);

// The number of this library's rules of behaviour. Hashes can only be compared under the same number.
uint16_t tf_rules(void);

// Starts a scene in `memory`, which must then stay where it is, untouched, while the world is used. Stand-ins run for any
// steps and factors that the scene leaves to a game.
//
// The scene's bytes are not needed afterwards. There is nothing to free: to end a world, reuse its memory,
// though never from inside its own tick.
TfStatus tf_world_start(const struct TfScene *scene,
                        uint32_t seed,
                        uint32_t *memory,
                        size_t words,
                        struct TfWorld **world);

// The same as `tf_world_start`, with a game's code for the scene's own steps and factors.
//
// If the game lacks one, it answers `TF_STATUS_LACKS` and sets `lacks` to its name. `lacks` may be null.
TfStatus tf_world_start_with(const struct TfScene *scene,
                             const struct TfGame *game,
                             uint32_t seed,
                             uint32_t *memory,
                             size_t words,
                             struct TfWorld **world,
                             struct TfName *lacks);

// The same as `tf_world_start`, for any compiled scene. It checks the whole scene, and links every part.
TfStatus tf_world_create(const uint8_t *scene,
                         size_t len,
                         uint32_t seed,
                         uint32_t *memory,
                         size_t words,
                         struct TfWorld **world);

// Passes one thirtieth of a second. Each input drives a player; one with none stands still.
//
// `context` is passed to the listener, and to the game's own steps and factors. It and `listener` may be null, and so may `inputs` if `count` is 0.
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

// Lists every node of every route.
TfStatus tf_world_nodes(const struct TfWorld *world, struct TfNode *nodes, size_t capacity, size_t *count);

// Gives a creature a `TfFeedback` for what it has just done. `trick` gets the latest reaction that this counts for, or
// `TF_NONE`, and may be null.
TfStatus tf_world_train(struct TfWorld *world,
                        TfId id,
                        uint8_t feedback,
                        uint8_t *trick);

// Tells a creature of food or harm that the world knows nothing of. `outcome` is `TF_LESSON_KIND_FOOD` or `TF_LESSON_KIND_HARM`.
TfStatus tf_world_experience(struct TfWorld *world,
                             TfId id,
                             uint8_t outcome);

// Sets how strongly a creature holds a lesson, as for a dog that starts a game trained.
TfStatus tf_world_teach(struct TfWorld *world, TfId id, const struct TfLesson *lesson);

// How much the cues of the last few seconds lead a creature to expect `TF_LESSON_KIND_FOOD` or `TF_LESSON_KIND_HARM`.
TfStatus tf_world_expects(const struct TfWorld *world,
                          TfId id,
                          uint8_t outcome,
                          TfScore *expects);

// Lists all that a creature has learnt.
TfStatus tf_world_lessons(const struct TfWorld *world,
                          TfId id,
                          struct TfLesson *lessons,
                          size_t capacity,
                          size_t *count);

// What a creature has in mind.
TfStatus tf_world_mind(const struct TfWorld *world, TfId id, struct TfMind *mind);

// How much a `TfStimulus` counts in a creature's decisions.
TfStatus tf_world_personality(const struct TfWorld *world, TfId id, uint8_t stimulus, TfScore *weight);

// The name of an id of a `TfNameKind`, as the scene file and the command line write it. `species` only counts for the kinds
// that need it.
TfStatus tf_scene_name(const struct TfScene *scene,
                       uint8_t kind,
                       uint8_t species,
                       uint8_t id,
                       struct TfName *name);

// Gives an order to one of a species that `obeys`. From the next tick it comes before all but a need that is about to do
// harm, until it ends with `TF_EVENT_KIND_ORDER_ENDED`. Giving the same order again changes nothing.
TfStatus tf_world_order(struct TfWorld *world,
                        TfId id,
                        const struct TfOrder *order);

// Ends the order that a creature is under, if there is one.
TfStatus tf_world_cancel_order(struct TfWorld *world, TfId id);

// Checks a compiled scene that is loaded while the game runs, for `tf_world_start_with`. This links every part.
TfStatus tf_scene_open(const uint8_t *bytes,
                       size_t len,
                       struct TfScene *scene);

// Takes up to `TF_MAX_PARTY` creatures and players out of a world of `scene`, with what they carry, and writes them as bytes.
//
// It sets `len` even when it answers `TF_STATUS_SHORT`, and then nobody leaves. With no capacity the buffer may be null.
TfStatus tf_world_leave(struct TfWorld *world,
                        const struct TfScene *scene,
                        const TfId *ids,
                        size_t count,
                        uint8_t *bytes,
                        size_t capacity,
                        size_t *len);

// Adds those who `tf_world_leave` wrote to a world of `scene`, at a place. A player takes over from the one of its number.
// The reporter is told of all that they lose. It, `context` and `party` may be null.
//
// If any cannot come in, none does. That is `TF_STATUS_UNKNOWN` for a species that the scene lacks, and `TF_STATUS_UNABLE`
// for one that is downed and not `revivable`.
TfStatus tf_world_enter(struct TfWorld *world,
                        const struct TfScene *scene,
                        const uint8_t *bytes,
                        size_t len,
                        struct TfVector at,
                        TfReporter reporter,
                        void *context,
                        struct TfParty *party);

// Writes a snapshot together with the world's scene, so that `tf_world_load` can read it after any edit.
//
// It sets `len` even when it answers `TF_STATUS_SHORT`. With no capacity the buffer may be null.
TfStatus tf_world_save(const struct TfWorld *world,
                       const uint8_t *scene,
                       size_t scene_len,
                       uint8_t *bytes,
                       size_t capacity,
                       size_t *len);

// Goes back to a save. `scene` is the world's, and may be an edited form of the one that was saved. A save of a
// scene with another name is `TF_STATUS_OTHER_SCENE`, unless this one lists that under `formerly`.
//
// If it fails, the world is unchanged and nothing is reported. `reporter` and `context` may be null.
TfStatus tf_world_load(struct TfWorld *world,
                       const uint8_t *scene,
                       size_t scene_len,
                       const uint8_t *bytes,
                       size_t len,
                       TfReporter reporter,
                       void *context);

// The same as `tf_world_load`, for a bare snapshot and the scene that it was taken of.
TfStatus tf_world_migrate(struct TfWorld *world,
                          const uint8_t *scene,
                          size_t scene_len,
                          const uint8_t *old_scene,
                          size_t old_scene_len,
                          const uint8_t *bytes,
                          size_t len,
                          TfReporter reporter,
                          void *context);

// How many words `tf_world_create` needs for a compiled scene.
TfStatus tf_scene_memory_words(const uint8_t *scene, size_t len, size_t *words);

// The species with a name, in any letter case. The players' is 0.
TfStatus tf_scene_find_species(const uint8_t *scene, size_t len, const char *name, uint8_t *species);

// The terrain with a name, in any letter case.
TfStatus tf_scene_find_terrain(const uint8_t *scene, size_t len, const char *name, uint8_t *terrain);

// The kind of item with a name, in any letter case.
TfStatus tf_scene_find_item(const uint8_t *scene, size_t len, const char *name, uint8_t *item);

// The call with a name, in any letter case.
TfStatus tf_scene_find_call(const uint8_t *scene, size_t len, const char *name, uint8_t *call);

// A species' state with a name, in any letter case.
TfStatus tf_scene_find_state(const uint8_t *scene,
                             size_t len,
                             uint8_t species,
                             const char *name,
                             uint8_t *state);

// A species' need with a name, in any letter case.
TfStatus tf_scene_find_need(const uint8_t *scene,
                            size_t len,
                            uint8_t species,
                            const char *name,
                            uint8_t *need);

// A species' trait with a name, in any letter case.
TfStatus tf_scene_find_trait(const uint8_t *scene,
                             size_t len,
                             uint8_t species,
                             const char *name,
                             uint8_t *place);

// A species' reaction with a name, in any letter case.
TfStatus tf_scene_find_reaction(const uint8_t *scene,
                                size_t len,
                                uint8_t species,
                                const char *name,
                                uint8_t *reaction);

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

// A species' numbers in one of its states, or with `TF_NONE` as its usual self.
TfStatus tf_scene_species(const struct TfScene *scene,
                          uint8_t species,
                          uint8_t state,
                          struct TfSpecies *numbers);

// Whether a species may stand on a tile as that is now. Any tile off the map is closed.
TfStatus tf_world_is_open(const struct TfWorld *world,
                          uint8_t species,
                          uint16_t column,
                          uint16_t row,
                          bool *is_open);

// A sentence for a `TfStatus`. It is never null.
const char *tf_status_text(uint8_t status);

// In `run`: goes to the step's target at a `TfGait`, round walls. It is done once there, or beside what it cannot enter.
TfProgress tf_step_go_to_target(struct TfStep *step,
                                uint8_t gait);

// In `run`: goes to a place at a `TfGait`, round walls. It is done within `reach` of that.
TfProgress tf_step_go_to(struct TfStep *step, struct TfVector place, uint8_t gait, TfLength reach);

// In `run`: turns towards a direction at its own rate, and goes the way that it faces at a speed.
TfProgress tf_step_steer(struct TfStep *step, TfAngle direction, TfLength speed);

// In `start` or `run`: any living creature.
TfStatus tf_step_creature(const struct TfStep *step, TfId id, struct TfCreature *creature);

// In `start` or `run`: the terrain of a tile.
TfStatus tf_step_terrain(const struct TfStep *step, uint16_t x, uint16_t y, uint8_t *terrain);

// In `start` or `run`: the next number of the creature's own random stream.
TfStatus tf_step_random(struct TfStep *step, uint32_t *number);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TINYFAUNA_H */
