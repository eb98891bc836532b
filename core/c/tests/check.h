// What the tests of the C interface share.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(holds) check(holds, #holds, __FILE__, __LINE__)
#define GIVES(status, call) CHECK((call) == TF_STATUS_##status)
#define OK(call) GIVES(OK, call)

static void check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n", file, line, what);
        exit(1);
    }
}
