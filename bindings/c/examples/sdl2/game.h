// Steal the gem, and bring it back to the start.
#ifndef GAME_H
#define GAME_H

#include <watchkeep.h>

enum { TILE = 40, WIDTH = 22, HEIGHT = 13, MAX_GUARDS = 8, HISTORY = 300 };

typedef enum { SNEAKING, CARRYING, WON, CAUGHT } Stage;

// All that changes besides the world.
typedef struct {
    Stage stage;
    WkVec2 player;
    WkVec2 guards[MAX_GUARDS];
    // The last whistle, and for how many more ticks it is shown.
    WkVec2 whistle;
    int whistle_ticks;
} State;

typedef struct {
    WkWorldId world;
    WkGridId grid;
    WkTargetId thief;
    WkAgentId guards[MAX_GUARDS];
    size_t guard_count;
    WkVec2 start, gem;
    State now;
    // A ring of the last five seconds, to rewind through.
    State past[HISTORY];
    WkWorldId past_worlds[HISTORY];
    int next_slot, past_count;
} Game;

// Ends the program with the library's message if a call has failed.
void must(WkResult result);

void game_start(Game *game);
void game_tick(Game *game, WkVec2 direction, bool whistles);
void game_rewind(Game *game);
void game_write_recording(const Game *game, const char *path);
void game_end(Game *game);
bool is_wall(const Game *game, int x, int y);

#endif
