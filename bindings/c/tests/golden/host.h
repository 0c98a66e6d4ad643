// The host of the golden scenes, as in the golden crate's host.rs.
#ifndef HOST_H
#define HOST_H

#include "../support.h"

enum { MAX_AGENTS = 32, MAX_DOORS = 16 };

typedef enum { CELLS, FREE, INERTIA } Movement;

typedef struct {
    WkWorldId world;
    WkRandom random;
    // An agent that the host does not move.
    WkAgentId held;
    Movement movement;
    float tick_seconds;
    // By the agents' numbers, with the id that each belongs to.
    WkAgentId owners[MAX_AGENTS];
    WkVec2 velocities[MAX_AGENTS];
} Host;

extern const WkVec2 DIRECTIONS[4];

Host host_new(WkWorldDef def, Movement movement);
Host host_on(const char *const *picture, size_t height, Movement movement);
int host_range(Host *host, int low, int high);
bool host_one_in(Host *host, int times);
size_t host_pick(Host *host, size_t count);
WkCell host_pick_door(Host *host);
WkVec2 host_any_floor(Host *host);
void host_move_intruder(Host *host, WkTargetId intruder);
void host_tick(Host *host);

void print_tick(WkWorldId world);

#endif
