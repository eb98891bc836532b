// Prints the bytes of stack that starting, ticking, saving and loading a world each take on a Cortex-M.
// `edited.h` is the same scene after a patch.
#include "edited.h"
#include "scene.h"

void print(const char *text);
extern uint32_t stack_limit[];

static uint32_t memory[SCENE_MEMORY_WORDS + 256];
static uint8_t saved[12000];
static const uint32_t PAINT = 0x5AFEC0DE;

static inline __attribute__((always_inline)) uint32_t *stack_pointer(void) {
    uint32_t *pointer;
    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

static void report(const char *name, uintptr_t bytes) {
    char digits[8] = {0}, *first = &digits[7];
    for (; bytes > 0; bytes /= 10) {
        *--first = (char)('0' + bytes % 10);
    }
    print(name);
    print(" ");
    print(first);
    print("\n");
}

#define MEASURE(name, calls)                                                           \
    do {                                                                               \
        volatile uint32_t *word = stack_limit, *const top = stack_pointer();           \
        for (; word < top; word++) *word = PAINT;                                      \
        calls;                                                                         \
        for (word = stack_limit; *word == PAINT; word++) {}                            \
        report(name, (uintptr_t)top - (uintptr_t)word);                                \
    } while (0)

int play(void) {
    static const TfInput input = {.x = 1, .y = 1};
    TfWorld *world = NULL;
    size_t len = 0;
    int failed = 0;
    MEASURE("create", failed |= tf_world_create(scene_scene, sizeof scene_scene, 7, memory, SCENE_MEMORY_WORDS, &world));
    MEASURE("start", failed |= tf_world_start(SCENE_SCENE, 7, memory, SCENE_MEMORY_WORDS, &world));
    MEASURE("tick", for (int tick = 0; tick < 900; tick++) failed |= tf_world_tick(world, &input, 1, NULL, NULL));
    MEASURE("save", failed |= tf_world_save(world, scene_scene, sizeof scene_scene, saved, sizeof saved, &len));
    MEASURE("load", failed |= tf_world_load(world, scene_scene, sizeof scene_scene, saved, len, NULL, NULL));
    failed |= tf_world_start(EDITED_SCENE, 7, memory, sizeof memory / sizeof *memory, &world);
    MEASURE("migrate", failed |= tf_world_load(world, edited_scene, sizeof edited_scene, saved, len, NULL, NULL));
    MEASURE("snapshot", failed |= tf_world_snapshot(world, saved, sizeof saved, &len));
    MEASURE("restore", failed |= tf_world_restore(world, saved, len));
    return failed;
}
