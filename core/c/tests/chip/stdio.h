// Enough of <stdio.h> for the manual's first program to run on a chip with no C library. It prints no numbers.
void print(const char *text);
#define puts(text) print(text)
#define printf(format, ...) print(format)
#define main play
