// Teaches a dog through the C interface. docs/learning.md quotes it.

#include <string.h>

#include "check.h"
#include "school.h"

static uint32_t memory[SCHOOL_MEMORY_WORDS];
static TfWorld *world;
static TfId dog;

static void note(const TfEvent *event, void *context) {
    if (event->kind == TF_EVENT_KIND_CUED) {
        CHECK(event->number == SCHOOL_DOG_CUE_WHISTLE && event->which == SCHOOL_DOG_REACTION_SIT);
        dog = event->creature;
        ++*(int *)context;
    }
}

int main(void) {
    const TfVector here = {8 * TF_PIXEL, 8 * TF_PIXEL};
    int cued = 0;
    OK(tf_world_start(SCHOOL_SCENE, 1, memory, SCHOOL_MEMORY_WORDS, &world));
    OK(tf_world_make_call(world, SCHOOL_CALL_WHISTLE, here, TF_NOBODY, NULL));
    OK(tf_world_tick(world, NULL, 0, note, &cued));
    CHECK(cued == 1);

    uint8_t trick;
    OK(tf_world_train(world, dog, TF_FEEDBACK_PRAISE, &trick));
    OK(tf_world_experience(world, dog, TF_LESSON_KIND_FOOD));

    TfLesson lessons[4];
    size_t count;
    OK(tf_world_lessons(world, dog, lessons, 4, &count));
    CHECK(trick == SCHOOL_DOG_REACTION_SIT && count == 2);
    CHECK(lessons[0].kind == TF_LESSON_KIND_FOOD && lessons[0].strength == TF_SURE / 2);
    CHECK(lessons[1].kind == TF_LESSON_KIND_TRICK && lessons[1].trick == trick && lessons[1].cue == SCHOOL_DOG_CUE_WHISTLE);

    TfLesson dread = {TF_LESSON_KIND_HARM, SCHOOL_DOG_CUE_WHISTLE, TF_NONE, TF_SURE};
    TfScore expects;
    OK(tf_world_teach(world, dog, &dread));
    OK(tf_world_expects(world, dog, TF_LESSON_KIND_HARM, &expects));
    CHECK(expects == TF_ONE);

    TfName name;
    OK(tf_scene_name(SCHOOL_SCENE, TF_NAME_KIND_CUE, SCHOOL_SPECIES_DOG, SCHOOL_DOG_CUE_WHISTLE, &name));
    CHECK(name.len == 7 && memcmp(name.text, "whistle", 7) == 0);

    dread.cue = 1;
    GIVES(UNKNOWN, tf_world_teach(world, dog, &dread));
    GIVES(NULL, tf_world_teach(world, dog, NULL));
    GIVES(INVALID, tf_world_train(world, dog, 3, NULL));
    GIVES(INVALID, tf_world_expects(world, dog, TF_LESSON_KIND_TRICK, &expects));
    GIVES(UNABLE, tf_world_train(world, 0, TF_FEEDBACK_PRAISE, NULL));
    return 0;
}
