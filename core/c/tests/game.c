// A game's own steps and factors, as C meets them. .ci/c builds this as it does api.c.

#include <stdio.h>
#include <string.h>

#include "check.h"
#include "lawn.h"

typedef struct {
    TfScore damp;
    int molehills, refusals;
} Garden;

static uint32_t memory[LAWN_MEMORY_WORDS];
static uint8_t saved[4096];
static TfWorld *world;
static const TfId MOLE = 4;

static uint8_t start_burrow(TfStep *step, void *garden) {
    (void)garden;
    step->state[0] = (uint32_t)step->hundredths * TF_TICKS_PER_SECOND / 100;
    return TF_PROGRESS_RUNNING;
}

static uint8_t run_burrow(TfStep *step, void *garden) {
    (void)garden;
    GIVES(BUSY, tf_step_set_terrain(step, 3, 0, LAWN_TERRAIN_GROUND));
    GIVES(BUSY, tf_world_remove(world, MOLE));
    const TfProgress going = tf_step_go_to_target(step, TF_GAIT_WALK);
    if (going != TF_PROGRESS_DONE) {
        return going;
    }
    return --step->state[0] > 0 ? TF_PROGRESS_RUNNING : TF_PROGRESS_ACTING;
}

static uint8_t dig(TfStep *step, void *garden) {
    OK(tf_step_set_terrain(step, (uint16_t)(step->target_at.x / TF_TILE), 0, LAWN_TERRAIN_GROUND));
    OK(tf_step_change_stimulus(step, TF_STIMULUS_HEALTH, -TF_ONE / 2));
    GIVES(UNABLE, tf_step_hurt(step, 999, TF_ONE));
    CHECK(step->failure == TF_FAILURE_GONE);
    ((Garden *)garden)->molehills++;
    return TF_PROGRESS_DONE;
}

static uint8_t knock(TfStep *step, void *garden) {
    (void)step, (void)garden;
    return TF_PROGRESS_WAITING;
}

static TfScore damp(const TfCreature *creature, void *garden) {
    CHECK(creature->id == MOLE);
    return ((Garden *)garden)->damp;
}

static void count_refusals(const TfEvent *event, void *garden) {
    ((Garden *)garden)->refusals += event->kind == TF_EVENT_KIND_FAILED && event->detail == TF_FAILURE_REFUSED;
}

static const TfSkill steps[] = {{"knock", NULL, knock, NULL, 0}, {"burrow", start_burrow, run_burrow, dig, 0}};
static const TfFactor factors[] = {{"damp", damp}};
static const TfGame game = {steps, 2, factors, 1, NULL};
static const TfGame lesser = {steps, 1, factors, 1, NULL}, broken = {NULL, 2, factors, 1, NULL};

static TfCreature after(int ticks, Garden *garden) {
    TfCreature mole;
    for (int tick = 0; tick < ticks; tick++) {
        OK(tf_world_tick(world, NULL, 0, count_refusals, garden));
    }
    OK(tf_world_creature(world, MOLE, &mole));
    return mole;
}

int main(void) {
    Garden garden = {0, 0, 0};
    TfName lacks;
    TfScene opened;
    OK(tf_scene_open(lawn_scene, sizeof lawn_scene, &opened));
    OK(tf_world_start_with(&opened, &game, 1, memory, LAWN_MEMORY_WORDS, &world, NULL));
    OK(tf_world_start_with(LAWN_SCENE, &game, 1, memory, LAWN_MEMORY_WORDS, &world, &lacks));

    // A refusal leaves the world that is there.
    GIVES(NULL, tf_world_start_with(LAWN_SCENE, &broken, 1, memory, LAWN_MEMORY_WORDS, &world, &lacks));
    GIVES(LACKS, tf_world_start_with(LAWN_SCENE, &lesser, 1, memory, LAWN_MEMORY_WORDS, &world, &lacks));
    CHECK(lacks.len == 6 && memcmp(lacks.text, "burrow", 6) == 0);
    CHECK(after(30, &garden).step == TF_NONE);

    size_t len;
    uint32_t hashes[2];
    garden.damp = TF_ONE;
    CHECK(after(20, &garden).step == 0);
    OK(tf_world_snapshot(world, saved, sizeof saved, &len));
    for (int run = 0; run < 2; run++) {
        OK(tf_world_restore(world, saved, len));
        const TfCreature mole = after(200, &garden);
        CHECK(mole.step == 1 && mole.position.x > 2 * TF_TILE && mole.health <= TF_ONE / 2);
        CHECK(garden.molehills == run + 1);
        OK(tf_world_hash(world, &hashes[run]));
    }
    CHECK(hashes[0] == hashes[1]);

    GIVES(INVALID, tf_world_end_step(world, MOLE, 200));
    OK(tf_world_end_step(world, MOLE, TF_FAILURE_REFUSED));
    CHECK(after(2, &garden).step == TF_NONE && garden.refusals == 1);

    OK(tf_world_start(LAWN_SCENE, 1, memory, LAWN_MEMORY_WORDS, &world));
    CHECK(after(80, &garden).step == 1 && garden.molehills == 2);
    puts("A game's own steps passed");
    return 0;
}
