// Runs the example on a Game Boy Advance's processor with no C library. It prints and exits by Linux's calls, which QEMU answers.

#include <stdint.h>

#include "../../../../examples/c/game.h"

enum { EXIT = 1, WRITE = 4, OUTPUT = 1 };

static void ask_linux(uintptr_t call, uintptr_t first, const char *second, uintptr_t third) {
    register uintptr_t r0 __asm__("r0") = first;
    register const char *r1 __asm__("r1") = second;
    register uintptr_t r2 __asm__("r2") = third;
    register uintptr_t r7 __asm__("r7") = call;
    __asm__ volatile("svc 0" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r7) : "memory");
}

void print(const char *text) {
    for (; *text; text++) {
        ask_linux(WRITE, OUTPUT, text, 1);
    }
}

void _start(void) {
    ask_linux(EXIT, (uintptr_t)play(), 0, 0);
}
