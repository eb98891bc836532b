// The code of docs/c.md's later sections, which quotes it from here. .ci/c builds this as it does api.c.

#include <stdio.h>

#include "cellar.h"
#include "check.h"
#include "crypt.h"
#include "museum.h"

enum { HERO = 0 };

static uint32_t memory[MUSEUM_MEMORY_WORDS + CELLAR_MEMORY_WORDS + CRYPT_MEMORY_WORDS];
static TfWorld *world;

static uint8_t run_unlock(TfStep *step, void *context) {
    (void)context;
    const TfProgress going = tf_step_go_to_target(step, TF_GAIT_WALK);
    if (going != TF_PROGRESS_DONE) return going;
    return ++step->state[0] < TF_TICKS_PER_SECOND ? TF_PROGRESS_RUNNING : TF_PROGRESS_ACTING;
}

static uint8_t open_door(TfStep *step, void *context) {
    (void)context;
    const TfVector at = step->target_at;
    const TfStatus status = tf_step_set_terrain(step, at.x / TF_TILE, at.y / TF_TILE, MUSEUM_TERRAIN_DOORWAY);
    return status == TF_STATUS_OK ? TF_PROGRESS_DONE : TF_PROGRESS_FAILED;
}

// Name, start, run, act and version.
static const TfSkill steps[] = {{"unlock", NULL, run_unlock, open_door, 0}};
// The steps and their count, the factors and their count, and the judge.
static const TfGame game = {steps, 1, NULL, 0, NULL};

static void judge(TfBlow *blow, void *context) {
    (void)context;
    if (blow->victim->id == HERO) {
        blow->damage /= 2;
        blow->knock_back = 10 * TF_PIXEL;
    }
}

static const TfGame rules = {NULL, 0, NULL, 0, judge};

static TfCreature creature(TfId id) {
    TfCreature found;
    OK(tf_world_creature(world, id, &found));
    return found;
}

static int count_doorways(void) {
    int count = 0;
    TfTile tile;
    for (uint16_t y = 0; tf_world_tile(world, 0, y, &tile) == TF_STATUS_OK; y++) {
        for (uint16_t x = 0; tf_world_tile(world, x, y, &tile) == TF_STATUS_OK; x++) {
            count += tile.terrain == MUSEUM_TERRAIN_DOORWAY;
        }
    }
    return count;
}

static void the_porter_unlocks_a_door(void) {
    OK(tf_world_start_with(MUSEUM_SCENE, &game, 1, memory, MUSEUM_MEMORY_WORDS, &world, NULL));
    const int before = count_doorways();
    for (int tick = 0; count_doorways() == before; tick++) {
        CHECK(tick < 60 * TF_TICKS_PER_SECOND);
        OK(tf_world_tick(world, NULL, 0, NULL, NULL));
    }
}

static void the_hero_and_the_dog_go_down_a_level(void) {
    const TfVector start = {3 * TF_TILE, 2 * TF_TILE};
    TfId dog;
    OK(tf_world_start_with(CELLAR_SCENE, &rules, 1, memory, CELLAR_MEMORY_WORDS, &world, NULL));
    OK(tf_world_spawn(world, CELLAR_SPECIES_DOG, creature(HERO).position, &dog));

    const TfId ids[] = {HERO, dog};
    uint8_t bytes[256];
    size_t len;
    TfParty party;
    tf_world_leave(world, CELLAR_SCENE, ids, 2, bytes, sizeof bytes, &len);
    tf_world_start_with(CRYPT_SCENE, &rules, 1, memory, CRYPT_MEMORY_WORDS, &world, NULL);
    if (tf_world_enter(world, CRYPT_SCENE, bytes, len, start, NULL, NULL, &party) == TF_STATUS_OK) {
        dog = party.ids[1];
    }

    CHECK(party.count == 2 && creature(dog).species == CRYPT_SPECIES_DOG);
}

static void the_judge_halves_an_ogres_blow(void) {
    const TfVector lair = {17 * TF_TILE + 8 * TF_PIXEL, 3 * TF_TILE + 8 * TF_PIXEL};
    OK(tf_world_start_with(CRYPT_SCENE, &rules, 1, memory, CRYPT_MEMORY_WORDS, &world, NULL));
    OK(tf_world_place(world, HERO, lair));
    for (int tick = 0; creature(HERO).health == TF_ONE; tick++) {
        CHECK(tick < 300);
        OK(tf_world_tick(world, NULL, 0, NULL, NULL));
    }
    CHECK(creature(HERO).health == TF_ONE - TF_ONE / 4 && creature(HERO).action == TF_ACTION_STUNNED);
}

int main(void) {
    the_porter_unlocks_a_door();
    the_hero_and_the_dog_go_down_a_level();
    the_judge_halves_an_ogres_blow();
    puts("The manual's programs passed");
    return 0;
}
