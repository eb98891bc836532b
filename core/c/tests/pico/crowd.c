// Ticks `crowd` for 20 seconds. The emulator times `timed`, and stops at `finish`.

#include "crowd.h"

extern uint32_t data_start[], data_end[], data_source[];

static uint32_t memory[CROWD_MEMORY_WORDS];

__attribute__((noipa)) TfStatus timed(TfWorld *world) {
    return tf_world_tick(world, NULL, 0, NULL, NULL);
}

__attribute__((noipa)) void finish(TfStatus status, uint32_t creature_ticks) {
    (void)status, (void)creature_ticks;
}

void reset(void) {
    for (volatile uint32_t *to = data_start, *from = data_source; to < data_end;) {
        *to++ = *from++;
    }
    TfWorld *world;
    TfStatus status = tf_world_start(CROWD_SCENE, 1, memory, CROWD_MEMORY_WORDS, &world);
    uint32_t creature_ticks = 0;
    for (int tick = 0; tick < 20 * TF_TICKS_PER_SECOND && status == TF_STATUS_OK; tick++) {
        status = timed(world);
        for (uint8_t species = CROWD_SPECIES_WOLF; species <= CROWD_SPECIES_RABBIT; species++) {
            uint32_t alive = 0;
            tf_world_population(world, species, &alive);
            creature_ticks += alive;
        }
    }
    finish(status, creature_ticks);
}
