#ifndef GAME_H
#define GAME_H

// Plays a short walk, and gives 0 if all went well.
int play(void);

// Each platform supplies this.
void print(const char *text);

#endif
