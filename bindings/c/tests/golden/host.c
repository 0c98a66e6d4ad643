#include "host.h"
#include <math.h>

const WkVec2 DIRECTIONS[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

Host host_new(WkWorldDef def, Movement movement) {
    Host host = {.random = wk_random_seeded(7, 0), .movement = movement, .tick_seconds = def.tick_seconds};
    OK(wk_world_create(&def, &host.world));
    return host;
}

static WkTerrain terrain_of(char symbol) {
    if (symbol >= '2' && symbol <= '9') {
        return (WkTerrain)(WK_TERRAIN_FLOOR | WK_TERRAIN_COST(symbol - '0'));
    }
    return symbol == '#'   ? WK_TERRAIN_WALL
           : symbol == '=' ? WK_TERRAIN_GLASS
           : symbol == '%' ? WK_TERRAIN_CURTAIN
                           : WK_TERRAIN_FLOOR;
}

Host host_on(const char *const *picture, size_t height, Movement movement) {
    size_t width = strlen(picture[0]);
    WkTerrain cells[512];
    for (size_t i = 0; i < width * height; i++) {
        cells[i] = terrain_of(picture[i / width][i % width]);
    }
    WkWorldDef def = wk_default_world_def();
    OK(wk_grid_create((uint32_t)width, (uint32_t)height, cells, width * height, &def.grid));
    def.moves_by_cells = movement == CELLS;
    def.tick_seconds = movement == CELLS ? 0.2f : 0.05f;
    Host host = host_new(def, movement);
    OK(wk_grid_destroy(def.grid));

    WkDoorDef locked = wk_default_door_def();
    locked.state = WK_DOOR_STATE_LOCKED;
    locked.key = 1;
    for (size_t i = 0; i < width * height; i++) {
        WkCell cell = {(int32_t)(i % width), (int32_t)(i / width)};
        char symbol = picture[cell.y][cell.x];
        if (symbol == 'D' || symbol == 'L') {
            OK(wk_world_add_door(host.world, cell, symbol == 'L' ? &locked : NULL));
        }
    }
    return host;
}

int host_range(Host *host, int low, int high) {
    int32_t number;
    OK(wk_random_range(&host->random, low, high, &number));
    return number;
}

bool host_one_in(Host *host, int times) {
    return host_range(host, 1, times) == 1;
}

size_t host_pick(Host *host, size_t count) {
    return (size_t)host_range(host, 0, (int)count - 1);
}

WkCell host_pick_door(Host *host) {
    WkDoor doors[MAX_DOORS];
    size_t count;
    OK(wk_world_doors(host->world, doors, MAX_DOORS, &count));
    return doors[host_pick(host, count)].cell;
}

static bool is_wall(const Host *host, WkVec2 position) {
    WkGridId grid;
    WkCell cell;
    WkTerrain terrain;
    if (wk_world_grid(host->world, &grid) == WK_RESULT_MAP) {
        return false;
    }
    OK(wk_world_cell_at(host->world, position, &cell));
    OK(wk_grid_terrain(grid, cell, &terrain));
    OK(wk_grid_destroy(grid));
    return terrain == WK_TERRAIN_WALL || terrain == WK_TERRAIN_GLASS || terrain == WK_TERRAIN_LOW_WALL;
}

WkVec2 host_any_floor(Host *host) {
    WkBounds bounds;
    OK(wk_world_bounds(host->world, &bounds));
    for (;;) {
        WkCell cell;
        WkDoor door;
        bool has_door;
        cell.x = host_range(host, 0, (int)bounds.max.x - 1);
        cell.y = host_range(host, 0, (int)bounds.max.y - 1);
        OK(wk_world_door(host->world, cell, &door, &has_door));
        if (!has_door && !is_wall(host, center(cell.x, cell.y))) {
            return center(cell.x, cell.y);
        }
    }
}

void host_move_intruder(Host *host, WkTargetId intruder) {
    WkTarget targets[2];
    size_t count;
    if (!host_one_in(host, (int)(0.3f / host->tick_seconds))) {
        return;
    }
    OK(wk_world_targets(host->world, targets, LENGTH(targets), &count));
    CHECK(targets[0].id.value == intruder.value);
    WkVec2 from = targets[0].position;
    WkVec2 to = host_one_in(host, 40) ? host_any_floor(host) : moved(from, DIRECTIONS[host_pick(host, 4)], 1);
    if (!is_wall(host, to)) {
        OK(wk_world_set_target_position(host->world, intruder, to));
    }
    if (host_one_in(host, 12)) {
        OK(wk_world_make_noise(host->world, from, NULL));
    }
    bool has_doors = wk_world_doors(host->world, NULL, 0, &count) == WK_RESULT_SHORT_BUFFER;
    if (has_doors && host_one_in(host, 25)) {
        OK(wk_world_set_door_state(host->world, host_pick_door(host), WK_DOOR_STATE_OPEN));
    }
}

static WkVec2 move_with_inertia(Host *host, const WkAgent *agent) {
    WkVec2 *velocity = &host->velocities[agent->number];
    if (host->owners[agent->number].value != agent->id.value) {
        host->owners[agent->number] = agent->id;
        *velocity = (WkVec2){0, 0};
    }
    WkVec2 change = moved(agent->intent.velocity, *velocity, -1);
    float length = sqrtf(change.x * change.x + change.y * change.y);
    *velocity = moved(*velocity, change, fminf(20 * host->tick_seconds / length, 1));
    WkVec2 to = moved(agent->position, *velocity, host->tick_seconds);
    return is_wall(host, to) ? agent->position : to;
}

void host_tick(Host *host) {
    WkAgentId all[MAX_AGENTS], ids[MAX_AGENTS];
    WkVec2 positions[MAX_AGENTS];
    size_t total, count = 0;
    OK(wk_world_step(host->world));
    print_tick(host->world);
    OK(wk_world_agents(host->world, all, MAX_AGENTS, &total));
    for (size_t i = 0; i < total; i++) {
        WkAgent agent = get_agent(host->world, all[i]);
        if (agent.id.value == host->held.value) {
            continue;
        }
        WkVec2 to = agent.position;
        if (host->movement == INERTIA) {
            to = move_with_inertia(host, &agent);
        } else if (host->movement == FREE) {
            to = moved(to, agent.intent.velocity, host->tick_seconds);
        } else if (agent.intent.has_next_cell) {
            OK(wk_world_cell_center(host->world, agent.intent.next_cell, &to));
        }
        ids[count] = agent.id;
        positions[count++] = to;
    }
    OK(wk_world_set_agent_positions(host->world, ids, positions, count));
}
