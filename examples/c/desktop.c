#include <stdio.h>

#include "game.h"

void print(const char *text) {
    fputs(text, stdout);
}

int main(void) {
    return play();
}
