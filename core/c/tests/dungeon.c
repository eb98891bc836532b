// Two levels of examples/dungeon, played from C: a companion, a party, a judge, and what can be read of it all.

#include <stdio.h>
#include <string.h>

#include "cellar.h"
#include "check.h"
#include "crypt.h"

enum { HERO = 0, DOG_TAG = 1 };

typedef struct {
    bool parries;
    int blows, losses, options, factors;
    TfEvent last[256];
} Game;

static uint32_t memories[2][CELLAR_MEMORY_WORDS + CRYPT_MEMORY_WORDS];
static TfWorld *world;
static Game game;
static TfId dog;

static void judge(TfBlow *blow, void *context) {
    CHECK(context == &game && blow->weapon == TF_WEAPON_BITE);
    if (blow->victim->id == HERO) {
        CHECK(blow->attacker->species == CRYPT_SPECIES_OGRE && blow->damage == TF_ONE / 2);
        game.blows++;
        blow->is_cancelled = game.parries;
        blow->damage /= 4;
        blow->knock_back = game.parries ? 0 : 10 * TF_PIXEL;
    }
}

static const TfGame rules = {NULL, 0, NULL, 0, judge};

static void note(const TfEvent *event, void *context) {
    CHECK(event->kind != TF_EVENT_KIND_OTHER);
    ((Game *)context)->last[event->kind] = *event;
}

static TfEvent await(TfEventKind kind) {
    game.last[kind].kind = TF_EVENT_KIND_OTHER;
    for (int tick = 0; game.last[kind].kind != kind; tick++) {
        CHECK(tick < 300);
        OK(tf_world_tick(world, NULL, 0, note, &game));
    }
    return game.last[kind];
}

static TfCreature creature(TfId id) {
    TfCreature found;
    OK(tf_world_creature(world, id, &found));
    return found;
}

static uint32_t hash(void) {
    uint32_t value;
    OK(tf_world_hash(world, &value));
    return value;
}

static bool is_named(uint8_t kind, uint8_t species, uint8_t id, const char *expected) {
    TfName name;
    OK(tf_scene_name(CRYPT_SCENE, kind, species, id, &name));
    return name.len == strlen(expected) && memcmp(name.text, expected, name.len) == 0;
}

static void a_dog_is_spawned_with_a_character_and_a_tag(void) {
    const TfChoice fearless = {TF_STIMULUS_FEAR, 0};
    TfCharacter character = {&fearless, 1, &fearless, 1, true, DOG_TAG};
    TfId found;
    OK(tf_world_start_with(CELLAR_SCENE, &rules, 1, memories[0], CELLAR_MEMORY_WORDS, &world, NULL));
    const TfVector start = creature(HERO).position;
    GIVES(UNKNOWN, tf_world_spawn_as(world, CELLAR_SPECIES_DOG, start, &character, &dog));
    character.trait_count = 0;
    GIVES(UNABLE, tf_world_spawn_as(world, CELLAR_SPECIES_OGRE, start, &character, &dog));
    OK(tf_world_spawn_as(world, CELLAR_SPECIES_DOG, start, &character, &dog));
    OK(tf_world_tagged(world, DOG_TAG, &found));
    CHECK(found == dog && creature(dog).tag == DOG_TAG && creature(HERO).tag == TF_NO_TAG);
    GIVES(UNKNOWN, tf_world_tagged(world, 2, &found));
    GIVES(UNABLE, tf_world_set_tag(world, HERO, 2));
}

static void count_losses(const TfChange *change, void *context) {
    ((Game *)context)->losses += change->kind == TF_CHANGE_KIND_LOST;
}

static void the_party_goes_down_a_level(void) {
    const TfOrder fetch = {TF_ORDER_KIND_GO, TF_GAIT_WALK, TF_NOBODY, {24 * TF_PIXEL, 24 * TF_PIXEL}};
    const TfId ids[] = {HERO, dog};
    uint8_t bytes[256];
    size_t len;
    TfParty party;
    TfScore fear;
    OK(tf_world_order(world, dog, &fetch));
    OK(tf_world_damage(world, dog, TF_ONE / 2, TF_NOBODY));
    const TfScore health = creature(dog).health;
    GIVES(SHORT, tf_world_leave(world, CELLAR_SCENE, ids, 2, NULL, 0, &len));
    GIVES(OTHER_SCENE, tf_world_leave(world, CRYPT_SCENE, ids, 2, bytes, sizeof bytes, &len));
    OK(tf_world_leave(world, CELLAR_SCENE, ids, 2, bytes, sizeof bytes, &len));

    OK(tf_world_start_with(CRYPT_SCENE, &rules, 1, memories[1], CRYPT_MEMORY_WORDS, &world, NULL));
    const TfVector start = creature(HERO).position, wall = {0, 0};
    const uint32_t before = hash();
    GIVES(DAMAGED, tf_world_enter(world, CRYPT_SCENE, bytes, len - 1, start, count_losses, &game, &party));
    GIVES(BLOCKED, tf_world_enter(world, CRYPT_SCENE, bytes, len, wall, count_losses, &game, &party));
    CHECK(hash() == before);
    OK(tf_world_enter(world, CRYPT_SCENE, bytes, len, start, count_losses, &game, &party));
    CHECK(party.count == 2 && party.ids[0] == HERO && game.losses == 1);
    dog = party.ids[1];
    OK(tf_world_personality(world, dog, TF_STIMULUS_FEAR, &fear));
    CHECK(creature(dog).health == health && creature(dog).tag == DOG_TAG && fear == 0);
}

static void names_numbers_and_walls_are_read(void) {
    TfSpecies ogre;
    TfName name;
    bool is_open[3];
    CHECK(is_named(TF_NAME_KIND_SPECIES, 0, CRYPT_SPECIES_OGRE, "ogre"));
    CHECK(is_named(TF_NAME_KIND_TERRAIN, 0, CRYPT_TERRAIN_DOOR, "door"));
    CHECK(is_named(TF_NAME_KIND_ITEM, 0, CRYPT_ITEM_KEY, "key"));
    CHECK(is_named(TF_NAME_KIND_ACTION, 0, TF_ACTION_DOWNED, "downed"));
    CHECK(is_named(TF_NAME_KIND_FACTOR, CRYPT_SPECIES_DOG, TF_STIMULUS_FEAR, "fear"));
    GIVES(UNKNOWN, tf_scene_name(CRYPT_SCENE, TF_NAME_KIND_SPECIES, 0, 9, &name));
    GIVES(INVALID, tf_scene_name(CRYPT_SCENE, 99, 0, 0, &name));

    OK(tf_scene_species(CRYPT_SCENE, CRYPT_SPECIES_OGRE, TF_NONE, &ogre));
    CHECK(ogre.windup == 21 && ogre.radius == 7 * TF_PIXEL && ogre.red == 28 * TF_PIXEL && !ogre.obeys);
    CHECK(ogre.walls >> CRYPT_TERRAIN_DOOR & 1 && !(ogre.walls >> CRYPT_TERRAIN_STAIRS & 1));
    GIVES(UNKNOWN, tf_scene_species(CRYPT_SCENE, CRYPT_SPECIES_OGRE, 0, &ogre));
    OK(tf_world_is_open(world, CRYPT_SPECIES_OGRE, 0, 0, &is_open[0]));
    OK(tf_world_is_open(world, CRYPT_SPECIES_OGRE, 1, 1, &is_open[1]));
    OK(tf_world_is_open(world, CRYPT_SPECIES_OGRE, 99, 1, &is_open[2]));
    CHECK(!is_open[0] && is_open[1] && !is_open[2]);
}

static void count_reasons(const TfReason *reason, void *context) {
    ((Game *)context)->options += reason->kind == TF_REASON_KIND_OPTION;
    ((Game *)context)->factors += reason->kind == TF_REASON_KIND_FACTOR;
    GIVES(BUSY, tf_world_remove(world, dog));
}

static void an_ogre_gives_warning_and_the_judge_decides_its_blow(void) {
    const TfVector lair = {17 * TF_TILE + 8 * TF_PIXEL, 3 * TF_TILE + 8 * TF_PIXEL};
    TfDecision decision;
    TfSensed sensed[9];
    size_t count;
    OK(tf_world_place(world, HERO, lair));
    game.parries = true;
    const TfEvent warning = await(TF_EVENT_KIND_WINDUP);
    const TfId ogre = warning.creature;
    CHECK(warning.other == HERO && creature(ogre).windup_left == 21);

    OK(tf_world_explain(world, ogre, count_reasons, &game, &decision));
    CHECK(is_named(TF_NAME_KIND_REACTION, CRYPT_SPECIES_OGRE, decision.winner, "attack"));
    CHECK(decision.action == TF_ACTION_ATTACK && game.options > 3 && game.factors > 0);
    GIVES(UNABLE, tf_world_explain(world, HERO, NULL, NULL, &decision));
    OK(tf_world_sensed(world, ogre, sensed, 9, &count));
    CHECK(count == 1 && sensed[0].id == HERO && !sensed[0].is_feared);

    await(TF_EVENT_KIND_WINDUP);
    CHECK(game.blows == 1 && creature(HERO).health == TF_ONE);
    game.parries = false;
    await(TF_EVENT_KIND_BIT);
    CHECK(creature(HERO).health == TF_ONE - TF_ONE / 8 && creature(HERO).action == TF_ACTION_STUNNED);

    const TfVector away = {0, 300 * TF_PIXEL};
    GIVES(INVALID, tf_world_push(world, ogre, away));
    OK(tf_world_stun(world, ogre, 60));
    CHECK(creature(ogre).action == TF_ACTION_STUNNED);
}

static void the_dog_is_downed_revived_and_killed(void) {
    OK(tf_world_damage(world, dog, TF_ONE, TF_NOBODY));
    CHECK(await(TF_EVENT_KIND_DOWNED).creature == dog && creature(dog).action == TF_ACTION_DOWNED);
    OK(tf_world_revive(world, dog, TF_ONE / 2));
    GIVES(UNABLE, tf_world_revive(world, dog, TF_ONE));
    OK(tf_world_kill(world, dog, HERO));
    const TfEvent death = await(TF_EVENT_KIND_DIED);
    CHECK(death.creature == dog && death.other == HERO && death.tag == DOG_TAG);
}

int main(void) {
    a_dog_is_spawned_with_a_character_and_a_tag();
    the_party_goes_down_a_level();
    names_numbers_and_walls_are_read();
    an_ogre_gives_warning_and_the_judge_decides_its_blow();
    the_dog_is_downed_revived_and_killed();
    puts("A game's own combat and parties passed");
    return 0;
}
