// The library as C meets it. .ci/c builds this with the sanitizers, as C and as C++.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pen.h"

#define CHECK(holds) check(holds, #holds, __LINE__)
#define GIVES(status, call) CHECK((call) == TF_STATUS_##status)
#define OK(call) GIVES(OK, call)
#define PEN pen_scene, sizeof pen_scene

static uint32_t memory[PEN_MEMORY_WORDS + 1];
static uint8_t saved[16384];
static TfWorld *world;
static TfId wolf, rabbit;

static void check(bool holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "api.c:%d: %s\n", line, what);
        exit(1);
    }
}

static TfVector tile(int column, int row) {
    const TfVector middle = {column * TF_TILE + TF_TILE / 2, row * TF_TILE + TF_TILE / 2};
    return middle;
}

static bool is_same(TfVector one, TfVector other) {
    return one.x == other.x && one.y == other.y;
}

static uint32_t hash(void) {
    uint32_t value;
    OK(tf_world_hash(world, &value));
    return value;
}

static TfCreature creature(TfId id) {
    TfCreature found;
    OK(tf_world_creature(world, id, &found));
    return found;
}

// The last event of each kind.
static TfEvent heard[256];

static void note(const TfEvent *event, void *context) {
    CHECK(context == heard && event->kind != TF_EVENT_KIND_OTHER);
    heard[event->kind] = *event;
}

static void run(int ticks) {
    while (ticks-- > 0) {
        OK(tf_world_tick(world, NULL, 0, note, heard));
    }
}

static void start(void) {
    TfId ids[3];
    size_t count;
    memset(memory, 0xA5, sizeof memory);
    memset(heard, 0, sizeof heard);
    OK(tf_world_create(PEN, 7, memory, PEN_MEMORY_WORDS, &world));
    OK(tf_world_ids(world, ids, 3, &count));
    CHECK(count == 3 && ids[0] == 0);
    wolf = ids[1];
    rabbit = ids[2];
}

static void the_scene_header_agrees_with_the_library(void) {
    size_t words;
    uint8_t id;
    OK(tf_scene_memory_words(PEN, &words));
    CHECK(words == PEN_MEMORY_WORDS);
    OK(tf_scene_find_species(PEN, "Wolf", &id));
    CHECK(id == PEN_SPECIES_WOLF && creature(wolf).species == id);
    OK(tf_scene_find_terrain(PEN, "grass", &id));
    CHECK(id == PEN_TERRAIN_GRASS);
    GIVES(UNKNOWN, tf_scene_find_species(PEN, "yeti", &id));
    GIVES(UNKNOWN, tf_scene_find_terrain(PEN, "\xff", &id));
    CHECK(tf_rules() > 0);
}

static void a_world_keeps_inside_its_words_wherever_they_start(void) {
    run(100);
    const uint32_t expected = hash();
    CHECK(memory[PEN_MEMORY_WORDS] == 0xA5A5A5A5);
    memory[0] = 1;
    OK(tf_world_create(PEN, 7, memory + 1, PEN_MEMORY_WORDS, &world));
    run(100);
    CHECK(hash() == expected && memory[0] == 1);
}

static void a_refused_creation_leaves_the_old_world(void) {
    const uint32_t before = hash();
    GIVES(SHORT, tf_world_create(PEN, 8, memory, PEN_MEMORY_WORDS - 1, &world));
    GIVES(NULL, tf_world_create(PEN, 8, NULL, PEN_MEMORY_WORDS, &world));
    GIVES(NULL, tf_world_create(PEN, 8, memory, PEN_MEMORY_WORDS, NULL));
    GIVES(NULL, tf_world_create(NULL, 9, 8, memory, PEN_MEMORY_WORDS, &world));
    GIVES(DAMAGED, tf_world_create(pen_scene, sizeof pen_scene - 1, 8, memory, PEN_MEMORY_WORDS, &world));
    GIVES(NOT_OURS, tf_world_create(pen_scene + 1, 40, 8, memory, PEN_MEMORY_WORDS, &world));
    CHECK(hash() == before);
}

static void a_null_or_moved_world_and_null_results_are_errors(void) {
    static uint64_t copy[TF_WORLD_WORDS];
    size_t count;
    memcpy(copy, world, TF_WORLD_WORDS * sizeof(uint32_t));
    GIVES(NOT_A_WORLD, tf_world_tick((TfWorld *)copy, NULL, 0, NULL, NULL));
    GIVES(NULL, tf_world_tick(NULL, NULL, 0, NULL, NULL));
    GIVES(NULL, tf_world_ids(NULL, NULL, 0, &count));
    GIVES(NULL, tf_world_tick(world, NULL, 1, NULL, NULL));
    GIVES(NULL, tf_world_hash(world, NULL));
    GIVES(NULL, tf_world_creature(world, 0, NULL));
    GIVES(NULL, tf_world_ids(world, NULL, 3, &count));
    GIVES(NULL, tf_world_ids(world, NULL, 0, NULL));
    GIVES(NULL, tf_world_snapshot(world, NULL, sizeof saved, &count));
    GIVES(NULL, tf_world_restore(world, NULL, 9));
    GIVES(NULL, tf_scene_find_species(PEN, NULL, saved));
    CHECK(strstr(tf_status_text(TF_STATUS_NULL), "null") && strstr(tf_status_text(255), "not a status"));
}

static void a_short_list_gives_what_fits_and_its_length(void) {
    TfId ids[3] = {9, 9, 9};
    size_t count = 0;
    GIVES(SHORT, tf_world_ids(world, ids, 2, &count));
    CHECK(count == 3 && ids[1] == wolf && ids[2] == 9);
    GIVES(SHORT, tf_world_ids(world, NULL, 0, &count));
}

static void bad_ids_and_values_are_errors_that_change_nothing(void) {
    const uint32_t before = hash();
    const TfId strangers[] = {3, 999, TF_NOBODY};
    TfCreature found;
    for (int index = 0; index < 3; index++) {
        const TfId id = strangers[index];
        GIVES(UNKNOWN, tf_world_creature(world, id, &found));
        GIVES(UNKNOWN, tf_world_remove(world, id));
        GIVES(UNKNOWN, tf_world_damage(world, id, 1, TF_NOBODY));
        GIVES(UNKNOWN, tf_world_place(world, id, tile(1, 1)));
        GIVES(UNKNOWN, tf_world_set_goal(world, id, NULL));
        GIVES(UNKNOWN, tf_world_set_stimulus(world, id, TF_STIMULUS_FEAR, 1));
    }
    GIVES(UNKNOWN, tf_world_spawn(world, 200, tile(1, 1), NULL));
    GIVES(UNKNOWN, tf_world_set_terrain(world, 1, 1, 200));
    GIVES(INVALID, tf_world_set_stimulus(world, wolf, 200, 1));
    GIVES(INVALID, tf_world_set_light(world, TF_ONE + 1));
    GIVES(BLOCKED, tf_world_place(world, wolf, tile(5, 0)));
    GIVES(BLOCKED, tf_world_drop_bait(world, tile(-1, 0)));
    GIVES(BLOCKED, tf_world_set_terrain(world, 0, 0, PEN_TERRAIN_WALL));

    TfInput inputs[TF_MAX_PLAYERS + 1];
    memset(inputs, 0, sizeof inputs);
    GIVES(INVALID, tf_world_tick(world, inputs, TF_MAX_PLAYERS + 1, NULL, NULL));
    inputs[1].gait = 3;
    GIVES(INVALID, tf_world_tick(world, inputs, 2, NULL, NULL));
    CHECK(hash() == before);
}

static void commands_show_in_what_is_read(void) {
    TfId second;
    uint32_t alive;
    OK(tf_world_spawn(world, PEN_SPECIES_WOLF, tile(7, 0), &second));
    for (int player = 1; player < TF_MAX_PLAYERS; player++) {
        OK(tf_world_spawn(world, PEN_SPECIES_PLAYER, tile(player, 1), NULL));
    }
    GIVES(FULL, tf_world_spawn(world, PEN_SPECIES_PLAYER, tile(7, 1), NULL));
    OK(tf_world_place(world, second, tile(8, 0)));
    CHECK(is_same(creature(second).position, tile(8, 0)) && is_same(creature(second).home, tile(7, 0)));
    OK(tf_world_remove(world, wolf));
    OK(tf_world_population(world, PEN_SPECIES_WOLF, &alive));
    CHECK(alive == 1);

    TfScore fear;
    OK(tf_world_set_stimulus(world, rabbit, TF_STIMULUS_FEAR, TF_ONE));
    OK(tf_world_stimulus(world, rabbit, TF_STIMULUS_FEAR, &fear));
    CHECK(fear == TF_ONE);

    TfTile found;
    bool is_clear;
    OK(tf_world_line_of_sight(world, tile(4, 0), tile(6, 0), &is_clear));
    CHECK(!is_clear);
    OK(tf_world_set_terrain(world, 5, 0, PEN_TERRAIN_GRASS));
    OK(tf_world_line_of_sight(world, tile(4, 0), tile(6, 0), &is_clear));
    OK(tf_world_tile(world, 5, 0, &found));
    CHECK(is_clear && found.terrain == PEN_TERRAIN_GRASS && found.is_open && found.has_food);
    GIVES(BLOCKED, tf_world_tile(world, 10, 0, &found));

    TfVector bait;
    size_t count;
    OK(tf_world_drop_bait(world, tile(1, 2)));
    OK(tf_world_baits(world, &bait, 1, &count));
    CHECK(count == 1 && is_same(bait, tile(1, 2)));

    TfInfo info;
    OK(tf_world_set_light(world, TF_ONE / 2));
    run(2);
    OK(tf_world_info(world, &info));
    CHECK(info.now == 2 && info.columns == 10 && info.rows == 4 && info.light == TF_ONE / 2);
}

static void a_goal_behind_a_wall_gives_a_path(void) {
    const TfVector goal = tile(3, 0);
    TfVector corners[16];
    size_t count = 0;
    OK(tf_world_remove(world, wolf));
    OK(tf_world_place(world, rabbit, tile(6, 0)));
    OK(tf_world_set_stimulus(world, rabbit, TF_STIMULUS_HUNGER, 0));
    OK(tf_world_set_goal(world, rabbit, &goal));
    for (int tick = 0; tick < 60 && count == 0; tick++) {
        run(1);
        OK(tf_world_path(world, rabbit, corners, 16, &count));
    }
    CHECK(count > 0 && corners[0].x > 5 * TF_TILE && is_same(creature(rabbit).home, goal));
}

static void each_input_drives_its_player_who_leaves_prints_and_shots(void) {
    TfInput inputs[2];
    memset(inputs, 0, sizeof inputs);
    inputs[1].y = 1;
    inputs[1].gait = TF_GAIT_SPRINT;
    inputs[1].attacks = inputs[1].has_facing = true;
    inputs[1].facing = 32768;
    OK(tf_world_spawn(world, PEN_SPECIES_PLAYER, tile(4, 0), NULL));
    for (int tick = 0; tick < 10; tick++) {
        OK(tf_world_tick(world, inputs, 2, note, heard));
    }
    CHECK(is_same(creature(0).position, tile(0, 0)) && creature(1).position.y > TF_TILE);
    CHECK(creature(1).gait == TF_GAIT_SPRINT && creature(1).heading == 32768 && creature(1).speed > 0);

    TfPrint prints[16];
    TfShot shots[16];
    size_t count;
    OK(tf_world_prints(world, prints, 16, &count));
    CHECK(count > 0 && prints[count - 1].owner == 1 && prints[count - 1].freshness > TF_ONE / 2);
    OK(tf_world_shots(world, shots, 16, &count));
    CHECK(count > 0 && shots[0].heading == 32768 && heard[TF_EVENT_KIND_FIRED].creature == 1);
}

static void events_say_who_did_what_to_whom(void) {
    for (int tick = 0; tick < 600 && heard[TF_EVENT_KIND_BIT].kind == 0; tick++) {
        run(1);
    }
    const TfEvent bit = heard[TF_EVENT_KIND_BIT];
    CHECK(bit.creature == wolf && bit.other == 0 && bit.score == TF_ONE - creature(0).health);
    CHECK(heard[TF_EVENT_KIND_NOTICED].creature == wolf && heard[TF_EVENT_KIND_ROLLED].detail == 1);
    CHECK(creature(wolf).action == TF_ACTION_ATTACK && creature(wolf).target == 0);
    CHECK(creature(wolf).reaction == PEN_WOLF_REACTION_ATTACK);

    const TfVector where = creature(wolf).position;
    OK(tf_world_damage(world, wolf, TF_ONE, 0));
    run(1);
    const TfEvent died = heard[TF_EVENT_KIND_DIED];
    CHECK(died.creature == wolf && died.other == 0 && died.which == PEN_SPECIES_WOLF);
    CHECK(died.detail == TF_CAUSE_KILLED && is_same(died.position, where));
}

static void call_back_in(const TfEvent *event, void *calls) {
    TfCreature found;
    GIVES(BUSY, tf_world_creature(world, event->creature, &found));
    GIVES(BUSY, tf_world_tick(world, NULL, 0, NULL, NULL));
    ++*(int *)calls;
}

static void a_world_is_busy_to_its_own_listener(void) {
    int calls = 0;
    for (int tick = 0; tick < 90; tick++) {
        OK(tf_world_tick(world, NULL, 0, call_back_in, &calls));
    }
    CHECK(calls > 0);
}

static void a_snapshot_goes_on_exactly_and_a_damaged_one_is_refused(void) {
    size_t len, needed;
    run(20);
    GIVES(SHORT, tf_world_snapshot(world, NULL, 0, &needed));
    GIVES(SHORT, tf_world_snapshot(world, saved, needed - 1, &len));
    OK(tf_world_snapshot(world, saved, sizeof saved, &len));
    CHECK(len == needed);
    run(50);
    const uint32_t expected = hash();
    GIVES(DAMAGED, tf_world_restore(world, saved, len - 1));
    GIVES(NOT_OURS, tf_world_restore(world, PEN));
    CHECK(hash() == expected);
    OK(tf_world_restore(world, saved, len));
    CHECK(hash() != expected);
    run(50);
    CHECK(hash() == expected);
}

static void a_copy_rolls_a_world_back(void) {
    static uint32_t spare[PEN_MEMORY_WORDS];
    TfWorld *copy;
    OK(tf_world_create(PEN, 1, spare, PEN_MEMORY_WORDS, &copy));
    run(20);
    OK(tf_world_copy(copy, world));
    run(50);
    const uint32_t expected = hash();
    GIVES(NULL, tf_world_copy(world, NULL));
    OK(tf_world_copy(world, world));
    OK(tf_world_copy(world, copy));
    CHECK(hash() != expected);
    run(50);
    CHECK(hash() == expected);
}

static void a_placed_item_is_listed_and_a_meal_says_what_was_eaten(void) {
    TfItem item;
    size_t count;
    GIVES(UNKNOWN, tf_world_place_item(world, 200, tile(1, 2), TF_NOBODY));
    GIVES(UNKNOWN, tf_world_set_state(world, wolf, 200));
    OK(tf_world_place_item(world, PEN_ITEM_BAIT, tile(1, 2), 0));
    OK(tf_world_items(world, &item, 1, &count));
    CHECK(count == 1 && item.kind == PEN_ITEM_BAIT && item.portions > 0 && is_same(item.position, tile(1, 2)));

    OK(tf_world_remove(world, wolf));
    OK(tf_world_set_stimulus(world, rabbit, TF_STIMULUS_HUNGER, TF_ONE * 9 / 10));
    for (int tick = 0; tick < 600 && heard[TF_EVENT_KIND_ATE].kind == 0; tick++) {
        run(1);
    }
    const TfEvent ate = heard[TF_EVENT_KIND_ATE];
    CHECK(ate.creature == rabbit && ate.detail == TF_FOOD_PLANT && ate.which == PEN_TERRAIN_GRASS);
    CHECK(creature(rabbit).state == TF_NONE && creature(rabbit).cargo == TF_NONE && creature(0).reaction == TF_NONE);
}

int main(void) {
    void (*const tests[])(void) = {
        the_scene_header_agrees_with_the_library,
        a_world_keeps_inside_its_words_wherever_they_start,
        a_refused_creation_leaves_the_old_world,
        a_null_or_moved_world_and_null_results_are_errors,
        a_short_list_gives_what_fits_and_its_length,
        bad_ids_and_values_are_errors_that_change_nothing,
        commands_show_in_what_is_read,
        a_goal_behind_a_wall_gives_a_path,
        each_input_drives_its_player_who_leaves_prints_and_shots,
        events_say_who_did_what_to_whom,
        a_world_is_busy_to_its_own_listener,
        a_snapshot_goes_on_exactly_and_a_damaged_one_is_refused,
        a_copy_rolls_a_world_back,
        a_placed_item_is_listed_and_a_meal_says_what_was_eaten,
    };
    const size_t count = sizeof tests / sizeof tests[0];
    for (size_t index = 0; index < count; index++) {
        start();
        tests[index]();
    }
    printf("%zu tests of the C interface passed\n", count);
    return 0;
}
