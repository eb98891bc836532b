// The library as C meets it. .ci/c builds this with the sanitizers, as C and as C++.

#include <stdio.h>
#include <string.h>

#include "check.h"
#include "pen.h"
#include "yard.h"

#define PEN pen_scene, sizeof pen_scene
#define YARD yard_scene, sizeof yard_scene

static uint32_t memory[PEN_MEMORY_WORDS + 1];
static uint8_t saved[16384];
static TfWorld *world;
static TfId wolf, rabbit, dog, guard;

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

static void run_until(TfEventKind kind) {
    memset(&heard[kind], 0, sizeof heard[kind]);
    for (int tick = 0; tick < 600 && heard[kind].kind == 0; tick++) {
        run(1);
    }
    CHECK(heard[kind].kind == kind);
}

static TfMind mind(TfId id) {
    TfMind found;
    OK(tf_world_mind(world, id, &found));
    return found;
}

static TfStatus order(TfId id, uint8_t kind, TfId who, TfVector place) {
    const TfOrder given = {kind, TF_GAIT_SPRINT, who, place};
    return tf_world_order(world, id, &given);
}

static void start_in_the_yard(void) {
    static uint32_t words[YARD_MEMORY_WORDS];
    TfId ids[4];
    size_t count;
    OK(tf_world_create(YARD, 7, words, YARD_MEMORY_WORDS, &world));
    OK(tf_world_ids(world, ids, 4, &count));
    dog = ids[1];
    guard = ids[2];
    CHECK(count == 4 && creature(dog).species == YARD_SPECIES_DOG && creature(guard).species == YARD_SPECIES_GUARD);
}

static void every_sort_of_name_is_found_as_the_scene_header_has_it(void) {
    uint8_t ids[6];
    OK(tf_scene_find_item(YARD, "Key", &ids[0]));
    OK(tf_scene_find_call(YARD, "whistle", &ids[1]));
    OK(tf_scene_find_state(YARD, YARD_SPECIES_DOG, "muddy", &ids[2]));
    OK(tf_scene_find_need(YARD, YARD_SPECIES_DOG, "thirst", &ids[3]));
    OK(tf_scene_find_trait(YARD, YARD_SPECIES_DOG, "wit", &ids[4]));
    OK(tf_scene_find_reaction(YARD, YARD_SPECIES_GUARD, "answer", &ids[5]));
    const uint8_t expected[6] = {YARD_ITEM_KEY,        YARD_CALL_WHISTLE,  YARD_DOG_STATE_MUDDY,
                                 YARD_DOG_NEED_THIRST, YARD_DOG_TRAIT_WIT, YARD_GUARD_REACTION_ANSWER};
    CHECK(memcmp(ids, expected, 6) == 0 && YARD_DOG_REACTION_KEEP_AWAY != YARD_DOG_REFLEX_DODGE);
    GIVES(UNKNOWN, tf_scene_find_need(YARD, YARD_SPECIES_GUARD, "thirst", ids));
    GIVES(UNKNOWN, tf_scene_find_state(YARD, 200, "muddy", ids));
    GIVES(NULL, tf_scene_find_item(YARD, "key", NULL));
}

static void a_driven_body_stays_where_it_is_put_and_leaves_prints(void) {
    TfPrint prints[32];
    TfVector between;
    size_t count;
    start_in_the_yard();
    for (int pixels = 0; pixels < 60; pixels += 2) {
        const TfVector to = {tile(0, 0).x + pixels * TF_PIXEL, tile(0, 0).y};
        OK(tf_world_drive(world, 0, to, 100, TF_GAIT_SPRINT));
        run(1);
        CHECK(is_same(creature(0).position, to));
    }
    CHECK(creature(0).is_driven && creature(0).heading == 100 && creature(0).gait == TF_GAIT_SPRINT);
    OK(tf_world_prints(world, prints, 32, &count));
    OK(tf_world_position_between(world, 0, TF_ONE / 2, &between));
    CHECK(count > 2 && abs(creature(0).position.x - between.x - TF_PIXEL) < 4);

    OK(tf_world_drive(world, 0, tile(6, 0), 0, TF_GAIT_WALK));
    run(1);
    CHECK(is_same(creature(0).position, tile(6, 0)));
    OK(tf_world_release(world, 0));
    CHECK(!creature(0).is_driven && creature(0).position.x / TF_TILE != 6);
}

static void an_order_is_read_back_and_its_end_is_an_event(void) {
    const TfEvent *ended = &heard[TF_EVENT_KIND_ORDER_ENDED];
    start_in_the_yard();
    for (uint8_t kind = TF_ORDER_KIND_GO; kind <= TF_ORDER_KIND_STAY; kind++) {
        OK(order(dog, kind, guard, tile(8, 0)));
        const TfOrder given = mind(dog).order;
        const bool has_place = kind == TF_ORDER_KIND_GO || kind == TF_ORDER_KIND_LEAVE;
        CHECK(given.kind == kind && is_same(given.place, tile(8, 0)) == has_place);
        CHECK(given.who == (has_place || kind == TF_ORDER_KIND_STAY ? TF_NOBODY : guard));
    }
    OK(tf_world_cancel_order(world, dog));
    run(1);
    CHECK(ended->creature == dog && ended->detail == TF_ENDING_CANCELLED && mind(dog).order.kind == TF_ORDER_KIND_NONE);

    OK(order(dog, TF_ORDER_KIND_GO, TF_NOBODY, tile(8, 0)));
    run(10);
    CHECK(mind(dog).has_destination && is_same(mind(dog).destination, tile(8, 0)) && !mind(dog).has_goal);
    CHECK(mind(dog).order.gait == TF_GAIT_SPRINT && creature(dog).reaction == YARD_DOG_REFLEX_OBEY);
    run_until(TF_EVENT_KIND_ORDER_ENDED);
    CHECK(ended->detail == TF_ENDING_DONE && abs(creature(dog).position.x - tile(8, 0).x) < TF_TILE);

    OK(order(dog, TF_ORDER_KIND_GO, TF_NOBODY, tile(15, 0)));
    run_until(TF_EVENT_KIND_ORDER_ENDED);
    CHECK(ended->detail == TF_ENDING_FAILED && ended->number == TF_FAILURE_NO_WAY);

    OK(order(dog, TF_ORDER_KIND_FOLLOW, 0, tile(0, 0)));
    run(5);
    CHECK(mind(dog).has_last_seen && is_same(mind(dog).last_seen, tile(0, 0)));
    OK(tf_world_set_stimulus(world, dog, TF_STIMULUS_HEALTH, 0));
    run(1);
    CHECK(ended->detail == TF_ENDING_DIED);
}

static void a_call_is_heard_by_those_who_heed_it_and_a_failed_answer_is_kept(void) {
    const TfVector cell = tile(15, 0);
    start_in_the_yard();
    CHECK(mind(guard).heard == TF_NONE && mind(guard).failed == TF_NONE);
    OK(tf_world_make_call(world, YARD_CALL_WHISTLE, tile(4, 2), TF_NOBODY, &cell));
    run_until(TF_EVENT_KIND_HEARD);
    CHECK(heard[TF_EVENT_KIND_HEARD].creature == guard && heard[TF_EVENT_KIND_HEARD].other == TF_NOBODY);
    CHECK(mind(guard).heard == YARD_CALL_WHISTLE && is_same(mind(guard).heard_of, cell) && mind(dog).heard == TF_NONE);
    run_until(TF_EVENT_KIND_FAILED);
    CHECK(mind(guard).failed == YARD_GUARD_REACTION_ANSWER && mind(guard).failure == TF_FAILURE_NO_WAY);
}

static void a_home_a_need_a_trust_and_a_state_are_set_and_routes_are_listed(void) {
    const TfVector goal = tile(2, 2);
    TfScore scores[2];
    TfAcquaintance known;
    TfNode nodes[2];
    size_t count;
    start_in_the_yard();
    OK(tf_world_set_goal(world, dog, &goal));
    CHECK(mind(dog).has_goal && is_same(mind(dog).goal, goal));
    OK(tf_world_set_home(world, dog, tile(3, 1)));
    CHECK(is_same(creature(dog).home, tile(3, 1)) && !mind(dog).has_goal);
    OK(tf_world_set_need(world, dog, YARD_DOG_NEED_THIRST, 1234));
    OK(tf_world_needs(world, dog, scores, 2, &count));
    CHECK(count == 2 && scores[YARD_DOG_NEED_THIRST] == 1234);
    OK(tf_world_personality(world, dog, TF_STIMULUS_FEAR, &scores[0]));
    OK(tf_world_personality(world, dog, TF_STIMULUS_HUNGER, &scores[1]));
    CHECK(scores[0] == 0 && scores[1] >= TF_ONE / 2);
    OK(tf_world_set_trust(world, dog, guard, TF_ONE));
    OK(tf_world_acquaintances(world, dog, &known, 1, &count));
    CHECK(count == 1 && known.id == guard && known.trust == TF_ONE);
    OK(tf_world_set_state(world, dog, YARD_DOG_STATE_MUDDY));
    run(8);
    CHECK(creature(dog).state == YARD_DOG_STATE_MUDDY);

    OK(tf_world_nodes(world, nodes, 2, &count));
    CHECK(count == 2 && is_same(nodes[0].position, tile(9, 2)) && is_same(nodes[0].next, tile(12, 2)));
    CHECK(nodes[0].has_next && !nodes[1].has_next && nodes[1].radius == 5 * TF_PIXEL);
}

static void an_item_goes_from_the_ground_to_a_carrier_and_away(void) {
    TfVector at;
    uint8_t kind;
    start_in_the_yard();
    OK(tf_world_place_item(world, YARD_ITEM_KEY, tile(4, 1), TF_NOBODY));
    GIVES(UNKNOWN, tf_world_remove_item(world, YARD_ITEM_KEY, tile(2, 1), TF_TILE, &at));
    OK(tf_world_remove_item(world, YARD_ITEM_KEY, tile(2, 1), 3 * TF_TILE, &at));
    CHECK(is_same(at, tile(4, 1)));
    OK(tf_world_give_item(world, dog, YARD_ITEM_KEY));
    GIVES(FULL, tf_world_give_item(world, dog, YARD_ITEM_KEY));
    CHECK(creature(dog).cargo == YARD_ITEM_KEY);
    OK(tf_world_take_item(world, dog, &kind));
    CHECK(kind == YARD_ITEM_KEY);
    OK(tf_world_take_item(world, dog, &kind));
    OK(tf_world_take_item(world, dog, NULL));
    CHECK(kind == TF_NONE);
}

static void an_aimed_bite_spares_a_pet_behind_the_player(void) {
    const TfVector behind = {tile(0, 0).x + 10 * TF_PIXEL, tile(0, 0).y};
    TfInput input = {0, 0, TF_GAIT_WALK, true, true, 32768, false};
    for (int is_aimed = 0; is_aimed < 2; is_aimed++) {
        start_in_the_yard();
        input.is_aimed = is_aimed;
        OK(tf_world_place(world, dog, behind));
        OK(tf_world_tick(world, &input, 1, NULL, NULL));
        CHECK((creature(dog).health == TF_ONE) == is_aimed);
    }
}

static void bad_directions_are_errors_that_change_nothing(void) {
    const TfVector outside = {INT32_MIN, INT32_MAX};
    TfVector place;
    TfMind found;
    start_in_the_yard();
    const uint32_t before = hash();
    GIVES(NULL, tf_world_order(world, dog, NULL));
    GIVES(INVALID, order(dog, TF_ORDER_KIND_NONE, 0, tile(1, 1)));
    GIVES(INVALID, order(dog, TF_ORDER_KIND_OTHER, 0, tile(1, 1)));
    GIVES(UNABLE, order(guard, TF_ORDER_KIND_STAY, 0, tile(1, 1)));
    GIVES(UNKNOWN, order(dog, TF_ORDER_KIND_FOLLOW, TF_NOBODY, tile(1, 1)));
    GIVES(BLOCKED, order(dog, TF_ORDER_KIND_GO, 0, outside));
    GIVES(UNKNOWN, tf_world_cancel_order(world, 999));
    GIVES(INVALID, tf_world_drive(world, 0, tile(1, 1), 0, 3));
    GIVES(BLOCKED, tf_world_drive(world, 0, outside, 0, TF_GAIT_WALK));
    GIVES(UNKNOWN, tf_world_drive(world, 3, tile(1, 1), 0, TF_GAIT_WALK));
    GIVES(UNKNOWN, tf_world_release(world, TF_NOBODY));
    GIVES(BLOCKED, tf_world_set_home(world, dog, outside));
    GIVES(UNKNOWN, tf_world_set_need(world, dog, 200, 0));
    GIVES(INVALID, tf_world_set_need(world, dog, 0, TF_ONE + 1));
    GIVES(UNABLE, tf_world_set_trust(world, guard, 0, TF_ONE));
    GIVES(UNKNOWN, tf_world_make_call(world, 200, tile(1, 1), 0, NULL));
    GIVES(BLOCKED, tf_world_make_call(world, YARD_CALL_WHISTLE, tile(1, 1), 0, &outside));
    GIVES(UNABLE, tf_world_give_item(world, guard, YARD_ITEM_KEY));
    GIVES(UNKNOWN, tf_world_give_item(world, dog, 200));
    GIVES(UNKNOWN, tf_world_take_item(world, 999, NULL));
    GIVES(UNKNOWN, tf_world_mind(world, 999, &found));
    GIVES(NULL, tf_world_mind(world, dog, NULL));
    GIVES(INVALID, tf_world_personality(world, dog, 200, NULL));
    GIVES(INVALID, tf_world_position_between(world, dog, TF_ONE + 1, &place));
    CHECK(hash() == before && strstr(tf_status_text(TF_STATUS_UNABLE), "obeys"));
}

// The last change of each kind.
static TfChange changes[256];

static void note_change(const TfChange *change, void *context) {
    CHECK(context == changes && change->kind != TF_CHANGE_KIND_OTHER);
    GIVES(BUSY, tf_world_tick(world, NULL, 0, NULL, NULL));
    changes[change->kind] = *change;
}

static bool is_named(TfChangeKind kind, const char *name) {
    return changes[kind].name_len == strlen(name) && memcmp(changes[kind].name, name, strlen(name)) == 0;
}

// The yard has the pen's wolf but no rabbit, and a wall where the wolf is put.
static void a_save_or_a_snapshot_comes_over_into_an_edited_scene_with_a_report(void) {
    static uint8_t snapshot[sizeof saved];
    size_t len, needed, snapshot_len;
    OK(tf_world_place(world, wolf, tile(6, 0)));
    OK(tf_world_set_terrain(world, 5, 1, PEN_TERRAIN_GRASS));
    OK(tf_world_snapshot(world, snapshot, sizeof snapshot, &snapshot_len));
    GIVES(SHORT, tf_world_save(world, PEN, NULL, 0, &needed));
    OK(tf_world_save(world, PEN, saved, sizeof saved, &len));
    CHECK(len == needed);
    GIVES(OTHER_SCENE, tf_world_save(world, YARD, saved, sizeof saved, &needed));

    start_in_the_yard();
    const uint32_t before = hash();
    GIVES(DAMAGED, tf_world_load(world, YARD, saved, len - 1, note_change, NULL));
    GIVES(OTHER_SCENE, tf_world_load(world, PEN, saved, len, note_change, NULL));
    GIVES(OTHER_SCENE, tf_world_migrate(world, YARD, YARD, snapshot, snapshot_len, note_change, NULL));
    GIVES(NULL, tf_world_load(world, YARD, NULL, len, note_change, NULL));
    CHECK(hash() == before);

    OK(tf_world_load(world, YARD, saved, len, note_change, changes));
    const TfChange renumbered = changes[TF_CHANGE_KIND_RENUMBERED], moved = changes[TF_CHANGE_KIND_MOVED];
    CHECK(renumbered.old == wolf && creature(renumbered.creature).species == YARD_SPECIES_WOLF);
    CHECK(is_same(moved.from, tile(6, 0)) && is_same(moved.to, creature(moved.creature).position));
    CHECK(changes[TF_CHANGE_KIND_DROPPED].old == rabbit && changes[TF_CHANGE_KIND_DROPPED].why == TF_STATUS_UNKNOWN);
    CHECK(is_named(TF_CHANGE_KIND_DROPPED, "rabbit") && is_named(TF_CHANGE_KIND_TILE_RESET, "grass"));
    CHECK(changes[TF_CHANGE_KIND_LOST].loss == TF_LOSS_HOME && changes[TF_CHANGE_KIND_LOST].creature == moved.creature);
    CHECK(creature(changes[TF_CHANGE_KIND_ADDED].creature).species == YARD_SPECIES_GUARD);

    const uint32_t loaded = hash();
    run(5);
    OK(tf_world_migrate(world, YARD, PEN, snapshot, snapshot_len, NULL, NULL));
    CHECK(hash() == loaded);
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
        every_sort_of_name_is_found_as_the_scene_header_has_it,
        a_driven_body_stays_where_it_is_put_and_leaves_prints,
        an_order_is_read_back_and_its_end_is_an_event,
        a_call_is_heard_by_those_who_heed_it_and_a_failed_answer_is_kept,
        a_home_a_need_a_trust_and_a_state_are_set_and_routes_are_listed,
        an_item_goes_from_the_ground_to_a_carrier_and_away,
        an_aimed_bite_spares_a_pet_behind_the_player,
        bad_directions_are_errors_that_change_nothing,
        a_save_or_a_snapshot_comes_over_into_an_edited_scene_with_a_report,
    };
    const size_t count = sizeof tests / sizeof tests[0];
    for (size_t index = 0; index < count; index++) {
        start();
        tests[index]();
    }
    printf("%zu tests of the C interface passed\n", count);
    return 0;
}
