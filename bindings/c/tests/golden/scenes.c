// golden FOLDER [PREFIX]: plays the golden scenes, or those whose names begin so, and prints their traces.
// The folder is the golden crate's `behaviors`.
#include "host.h"
#include <math.h>

enum { TICKS = 600 };

typedef enum { ALONE, SHOUTING, RADIOS, SENTRIES } Watch;

// clang-format off
static const char *const KEEP[] = {
    "......#.........#.......",
    "......D....#....L....#..",
    "..#...#....#....#....#..",
    "......#.........#.......",
    "###D######D#########.###",
    ".......=................",
    "..%....=...##...333..#..",
    "..%....D...##...333..#..",
    ".......#................",
    "####.#####L######D######",
    ".......#.......#......#.",
    "..##...........#..##..#.",
    ".......#..............#.",
};
static const char *const CORRIDOR[] = {
    "....####.###....",
    "................",
    "....########....",
    "....########....",
    "....########....",
};
static const char *const CREATURES_YARD[] = {
    "..............",
    "...#.....#....",
    "...#.....D....",
    ".........#....",
    "..22..........",
    "..22..##......",
    "..............",
    "...#......=...",
    "...#......=...",
    "..............",
};
static const char *const CAST_YARD[] = {
    "......#...........",
    "......#...........",
    "......D...........",
    "###D###...........",
    "..................",
    "..........##......",
    "..........##......",
    "..................",
    "..................",
};
// clang-format on

static const char *folder, *prefix;

static void add_guard(Host *host, Watch watch, uint32_t number) {
    WkAgentDef def = agent_at(host_any_floor(host));
    WkWaypoint route[2] = {{.pause_seconds = 2}};
    WkPlace alarms[] = {{.name = "alarm", .position = center(23, 11)},
                        {.name = "alarm", .position = center(19, 1)},
                        {.name = "alarm", .position = center(0, 12)}};
    route[0].position = host_any_floor(host);
    route[1].position = host_any_floor(host);
    def.route = route;
    def.route_count = LENGTH(route);
    def.places = alarms;
    def.place_count = LENGTH(alarms);
    def.facing = DIRECTIONS[host_pick(host, 4)];
    def.keys = 1u << number % 3;
    def.squad = watch == SHOUTING || watch == RADIOS ? number / 5 : WK_NONE;
    def.has_radio = watch == RADIOS && number != 3;
    add_with(host->world, watch == SENTRIES ? "sentry" : "guard", def);
}

static Host keep(Watch watch, Movement movement, WkTargetId *intruder) {
    Host host = host_on(KEEP, LENGTH(KEEP), movement);
    WkLampId lamp;
    OK(wk_world_set_ambient_light(host.world, 0.3f));
    OK(wk_world_add_lamp(host.world, center(4, 6), 6, &lamp));
    OK(wk_world_add_lamp(host.world, center(14, 5), 8, &lamp));
    for (uint32_t number = 0; number < 8; number++) {
        add_guard(&host, watch, number);
    }
    OK(wk_world_add_target(host.world, center(13, 8), intruder));
    return host;
}

static Host patrol(Watch watch, Movement movement) {
    WkTargetId intruder;
    Host host = keep(watch, movement, &intruder);
    for (int tick = 0; tick < TICKS; tick++) {
        OK(wk_world_set_target_exposure(host.world, intruder, (float)(tick / 150 % 2)));
        host_move_intruder(&host, intruder);
        host_tick(&host);
    }
    return host;
}

static void make_any_call(Host *host, WkTargetId intruder) {
    WkWorldId world = host->world;
    WkAgentId agents[MAX_AGENTS];
    WkLamp lamps[2];
    WkTarget targets[2];
    size_t count;
    OK(wk_world_agents(world, agents, MAX_AGENTS, &count));
    WkAgentId agent = agents[host_pick(host, count)];
    WkCell door = host_pick_door(host);
    OK(wk_world_lamps(world, lamps, LENGTH(lamps), &count));
    WkLampId lamp = lamps[host_pick(host, count)].id;
    WkVec2 place = host_any_floor(host);
    bool is_on = host_one_in(host, 2);
    WkNoiseDef noise = wk_default_noise_def();
    WkDoorDef thick = wk_default_door_def();
    noise.loudness = 3;
    noise.team = is_on;
    thick.key = 1;
    thick.muffling = 9;

    // clang-format off
    switch (host_range(host, 0, 90)) {
    case 0: OK(wk_world_set_agent_position(world, agent, moved(place, (WkVec2){0.7f, -0.3f}, 1))); break;
    case 1: OK(wk_world_set_agent_facing(world, agent, moved(place, center(9, 20), -1))); break;
    case 2: OK(wk_world_set_agent_key(world, agent, 1, is_on)); break;
    case 3: OK(wk_world_set_agent_radio(world, agent, is_on)); break;
    case 4: OK(wk_world_set_agent_squad(world, agent, is_on ? 1 : WK_NONE)); break;
    case 5: OK(wk_world_tip_off(world, is_on, place)); break;
    case 6: OK(wk_world_report_sighting(world, agent, intruder, 0.6f)); break;
    case 7: OK(wk_world_make_noise(world, place, &noise)); break;
    case 8: OK(wk_world_set_target_exposure(world, intruder, is_on ? 1 : 0.4f)); break;
    case 9: OK(wk_world_set_target_team(world, intruder, is_on)); break;
    case 10:
        if (place.y >= 2 && place.y < 11) {
            OK(wk_world_set_terrain(world, (WkCell){(int)place.x, (int)place.y}, WK_TERRAIN_WALL));
        }
        break;
    case 11: OK(wk_world_set_door_state(world, door, WK_DOOR_STATE_LOCKED)); break;
    case 12: OK(wk_world_set_door_state(world, door, WK_DOOR_STATE_SHUT)); break;
    case 13: OK(wk_world_remove_door(world, door)); OK(wk_world_add_door(world, door, &thick)); break;
    case 14: OK(wk_world_set_ambient_light(world, is_on ? 0.1f : 0.8f)); break;
    case 15: OK(wk_world_set_lamp(world, lamp, place, 5)); break;
    case 16: OK(wk_world_remove_lamp(world, lamp)); OK(wk_world_add_lamp(world, place, 7, &lamp)); break;
    case 17:
        OK(wk_world_targets(world, targets, LENGTH(targets), &count));
        OK(count == 2 ? wk_world_remove_target(world, targets[1].id) : wk_world_add_target(world, place, &targets[1].id));
        break;
    case 18: OK(wk_world_remove_agent(world, agent)); add_guard(host, is_on ? SHOUTING : SENTRIES, 1); break;
    case 19: host->held.value = is_on ? agent.value : 0; break;
    default: break;
    }
    // clang-format on
}

static Host every_call(Movement movement) {
    WkTargetId intruder;
    Host host = keep(RADIOS, movement, &intruder);
    for (int tick = 0; tick < TICKS; tick++) {
        host_move_intruder(&host, intruder);
        make_any_call(&host, intruder);
        host_tick(&host);
    }
    return host;
}

static Host corridor(Movement movement) {
    size_t size;
    char *walker = (char *)read_file(folder, "walker.toml", &size);
    Host host = host_on(CORRIDOR, LENGTH(CORRIDOR), movement);
    for (int number = 0; number < 12; number++) {
        int x = number / 2 % 2 * 2, y = number / 4 * 2;
        WkPlace goal = {.name = "goal", .position = center(number % 2 ? 0 : 15, y)};
        WkAgentDef def = agent_at(center(number % 2 ? 15 - x : x, y));
        def.places = &goal;
        def.place_count = 1;
        add_with(host.world, walker, def);
    }
    free(walker);
    for (int tick = 0; tick < TICKS; tick++) {
        host_tick(&host);
    }
    return host;
}

static Host in_the_open(void) {
    WkWorldDef def = wk_default_world_def();
    def.wrap = (WkVec2){14, 10};
    def.tick_seconds = 0.05f;
    def.seed = 3;
    return host_new(def, FREE);
}

static Host roam(Host host, bool has_bodies) {
    const char *tables = "\n[body]\n[memory]\ncapacity = 3\nforget_after = 4000\n"
                         "[suspicion]\nnoise = 20\nlevels = [{ name = 'wary', enter = 30 }]";
    const float nerves[] = {-1.5f, 0, 1};
    char text[8192];
    WkAgentId agents[10];
    WkTargetId intruder;
    size_t size;
    char *medley = (char *)read_file(folder, "medley.toml", &size);
    snprintf(text, sizeof text, "%s%s", medley, has_bodies ? tables : "");
    free(medley);
    for (int x = 2; x < 12; x++) {
        WkAgentDef def = agent_at(center(x, 0));
        def.team = (uint32_t)x / 8;
        agents[x - 2] = add_with(host.world, text, def);
    }
    OK(wk_world_add_target(host.world, center(8, 6), &intruder));
    for (int tick = 0; tick < TICKS; tick++) {
        WkAgentId agent = agents[host_pick(&host, LENGTH(agents))];
        OK(wk_world_set_agent_signal(host.world, agent, "nerve", nerves[host_pick(&host, 3)]));
        host_move_intruder(&host, intruder);
        host_tick(&host);
    }
    return host;
}

// Gives the first locker.
static WkSpotId furnish_yard(WkWorldId world) {
    const WkCell low_walls[] = {{4, 6}, {4, 7}, {12, 2}, {13, 2}, {15, 6}};
    WkSpotDef locker = wk_default_spot_def(), chat = wk_default_spot_def();
    WkSpotId first, other;
    for (size_t i = 0; i < LENGTH(low_walls); i++) {
        OK(wk_world_set_terrain(world, low_walls[i], WK_TERRAIN_LOW_WALL));
    }
    locker.kind = "locker";
    locker.is_hiding_place = true;
    locker.position = center(0, 0);
    OK(wk_world_add_spot(world, &locker, &first));
    locker.position = center(17, 8);
    OK(wk_world_add_spot(world, &locker, &other));
    chat.kind = "chat";
    chat.task = "talk";
    chat.position = center(2, 1);
    chat.partner = center(4, 1);
    chat.has_partner = true;
    OK(wk_world_add_spot(world, &chat, &other));
    return first;
}

static void add_cast(WkWorldId world) {
    WkPlace guard = {.name = "guard", .position = center(6, 7)};
    for (int x = 1; x <= 13; x += 6) {
        WkAgentDef def = agent_at(center(x, 8));
        def.squad = 0;
        def.kind = "guard";
        add_with(world, x == 13 ? "dog" : "soldier", def);
    }
    for (int x = 1; x <= 5; x += 4) {
        WkAgentDef def = agent_at(center(x, 2));
        def.places = &guard;
        def.place_count = 1;
        add_with(world, "civilian", def);
    }
    WkSubject leader = {.agent = add_with(world, "guard", agent_at(center(8, 0)))};
    OK(wk_world_set_agent_leader(world, add_with(world, "companion", agent_at(center(9, 0))), leader));
}

static Host cast(Movement movement) {
    Host host = host_on(CAST_YARD, LENGTH(CAST_YARD), movement);
    WkSpotId locker = furnish_yard(host.world), none = {0};
    WkAgentId agents[MAX_AGENTS];
    WkTarget intruder;
    size_t count, target_count;
    add_cast(host.world);
    OK(wk_world_add_target(host.world, center(16, 1), &intruder.id));
    OK(wk_world_agents(host.world, agents, MAX_AGENTS, &count));
    int ticks_a_second = (int)roundf(1 / host.tick_seconds);
    for (int tick = 0; tick < 60 * ticks_a_second; tick++) {
        bool is_hiding = tick / (15 * ticks_a_second) % 2 == 0;
        OK(wk_world_set_target_hiding(host.world, intruder.id, is_hiding ? locker : none));
        if (!is_hiding) {
            host_move_intruder(&host, intruder.id);
            OK(wk_world_targets(host.world, &intruder, 1, &target_count));
            OK(wk_world_leave_trail(host.world, "scent", intruder.position, 10));
        }
        for (size_t i = 0; i < count; i++) {
            WkTaskId task = get_agent(host.world, agents[i]).task.id;
            if (task.value != 0 && host_one_in(&host, ticks_a_second / 2)) {
                OK(wk_world_finish_task(host.world, task, true));
            }
        }
        host_tick(&host);
    }
    return host;
}

static bool begin(const char *title, const char *movement) {
    char name[64];
    snprintf(name, sizeof name, "%s/%s", title, movement);
    return strncmp(name, prefix, strlen(prefix)) == 0 && printf("scene %s\n", name) > 0;
}

#define SCENE(title, movement, script)                                                                       \
    OK(begin(title, movement) ? wk_world_destroy((script).world) : WK_RESULT_OK)

int main(int count, char **arguments) {
    const char *const movements[] = {"cells", "free", "inertia"};
    CHECK(count >= 2);
    folder = arguments[1];
    prefix = count > 2 ? arguments[2] : "";
    for (Movement movement = CELLS; movement <= INERTIA; movement++) {
        const char *name = movements[movement];
        SCENE("guards", name, patrol(ALONE, movement));
        SCENE("shouting-squads", name, patrol(SHOUTING, movement));
        SCENE("radio-squads", name, patrol(RADIOS, movement));
        SCENE("sentries", name, patrol(SENTRIES, movement));
        SCENE("every-call", name, every_call(movement));
        SCENE("corridor", name, corridor(movement));
        SCENE("creatures", name, roam(host_on(CREATURES_YARD, LENGTH(CREATURES_YARD), movement), false));
        SCENE("creatures-with-bodies", name,
              roam(host_on(CREATURES_YARD, LENGTH(CREATURES_YARD), movement), true));
        SCENE("cast", name, cast(movement));
    }
    SCENE("creatures", "open", roam(in_the_open(), false));
    SCENE("creatures-with-bodies", "open", roam(in_the_open(), true));
    CHECK(wk_object_count() == 0);
    return 0;
}
