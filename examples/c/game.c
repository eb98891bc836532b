// A walk through a glade, in C with no heap. src/main.rs is the same in Rust, and prints the same.

#include "game.h"
#include "glade.h"

#define TRY(call)                           \
    do {                                    \
        TfStatus status = (call);           \
        if (status != TF_STATUS_OK) {       \
            print(#call ": ");              \
            print(tf_status_text(status));  \
            print("\n");                    \
            return 1;                       \
        }                                   \
    } while (0)

static uint32_t memory[GLADE_MEMORY_WORDS];
static uint8_t saved[8192];

static const TfInput walk[] = {
    {.x = 1},
    {.x = 1, .gait = TF_GAIT_SPRINT},
    {.y = 1, .gait = TF_GAIT_SNEAK},
    {.y = 1},
    {.attacks = true, .has_facing = true, .facing = 32768},
    {0},
};

static void print_hex(const char *label, uint32_t value) {
    char digits[9] = {0};
    for (int place = 7; place >= 0; place--, value >>= 4) {
        digits[place] = "0123456789abcdef"[value & 15];
    }
    print(label);
    print(digits);
}

static void count_bites(const TfEvent *event, void *bites) {
    if (event->kind == TF_EVENT_KIND_BIT) {
        ++*(uint32_t *)bites;
    }
}

// Plays two seconds of each input from full health, and prints how things stand after each.
static int play_walk(TfWorld *world) {
    uint32_t bites = 0;
    for (size_t leg = 0; leg < sizeof walk / sizeof walk[0]; leg++) {
        TRY(tf_world_set_stimulus(world, 0, TF_STIMULUS_HEALTH, TF_ONE));
        for (int tick = 0; tick < 2 * TF_TICKS_PER_SECOND; tick++) {
            TRY(tf_world_tick(world, &walk[leg], 1, count_bites, &bites));
        }
        uint32_t hash;
        TfCreature player;
        TRY(tf_world_hash(world, &hash));
        TRY(tf_world_creature(world, 0, &player));
        print_hex("hash ", hash);
        print_hex(" x ", (uint32_t)player.position.x);
        print_hex(" health ", player.health);
        print_hex(" bites ", bites);
        print("\n");
    }
    return 0;
}

int play(void) {
    TfWorld *world;
    TRY(tf_world_start(GLADE_SCENE, 7, memory, GLADE_MEMORY_WORDS, &world));

    const TfVector clearing = {9 * TF_TILE, 3 * TF_TILE};
    TRY(tf_world_set_terrain(world, 17, 5, GLADE_TERRAIN_WALL));
    TRY(tf_world_set_light(world, TF_ONE * 3 / 4));
    TRY(tf_world_make_noise(world, clearing, 100 * TF_PIXEL));

    size_t len;
    TRY(tf_world_snapshot(world, saved, sizeof saved, &len));
    if (play_walk(world) != 0) {
        return 1;
    }

    // The same walk again from the saved game, with bait to distract the wolf.
    TRY(tf_world_restore(world, saved, len));
    TRY(tf_world_drop_bait(world, clearing));
    return play_walk(world);
}
