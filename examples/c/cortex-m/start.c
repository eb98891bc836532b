// Runs the game on a bare Cortex-M with no C library. It prints and exits by semihosting, as QEMU offers.

#include <stdint.h>

#include "../game.h"

enum { WRITE = 0x04, EXIT = 0x18, SUCCEEDED = 0x20026, FAILED = 0x20023 };

extern uint32_t ram_start[], stack_limit[], stack_top[];

static void ask_debugger(uint32_t operation, uintptr_t argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

void print(const char *text) {
    ask_debugger(WRITE, (uintptr_t)text);
}

// The stack began as zeros, so its lowest other word shows how deep it went.
static void print_stack_depth(void) {
    const volatile uint32_t *word = stack_limit;
    while (*word == 0) {
        word++;
    }
    char digits[8] = {0}, *first = &digits[7];
    for (uintptr_t bytes = (uintptr_t)stack_top - (uintptr_t)word; bytes > 0; bytes /= 10) {
        *--first = (char)('0' + bytes % 10);
    }
    print("stack ");
    print(first);
    print("\n");
}

static void fault(void) {
    ask_debugger(EXIT, FAILED);
}

void reset(void) {
#ifdef __ARM_FP
    // Code for a hard-float chip may copy data through the FPU's registers, so CPACR must turn it on.
    *(volatile uint32_t *)0xE000ED88 |= 0xF << 20;
    __asm__ volatile("dsb; isb" ::: "memory");
#endif
    for (volatile uint32_t *word = ram_start; (uintptr_t)word < (uintptr_t)stack_top - 256; word++) {
        *word = 0;
    }
    const int failed = play();
    print_stack_depth();
    ask_debugger(EXIT, failed ? FAILED : SUCCEEDED);
}

__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {reset, fault, fault};
