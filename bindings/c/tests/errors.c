// Each kind of bad input is a code with a message, and changes nothing.
#include "support.h"
#include <math.h>

static void null_pointers(WkWorldId world, WkAgentId guard) {
    WkAgentDef def = agent_at(center(1, 1));
    WkAgentId id;
    WkIntent intent;
    WkThreads threads = {.count = 2};
    size_t count;
    FAILS(wk_world_create(NULL, &world), NULL_POINTER, "WkWorldDef");
    FAILS(wk_world_add_target(world, center(1, 1), NULL), NULL_POINTER, "result");
    FAILS(wk_world_set_agent_state(world, guard, NULL), NULL_POINTER, "state");
    FAILS(wk_world_set_agent_positions(world, &guard, NULL, 1), NULL_POINTER, "positions");
    FAILS(wk_world_intents(world, NULL, &intent, 1), NULL_POINTER, "agents");
    FAILS(wk_world_intents(world, &guard, NULL, 1), NULL_POINTER, "intents");
    FAILS(wk_world_agents(world, NULL, 4, &count), NULL_POINTER, "list");
    FAILS(wk_world_agents(world, &id, 1, NULL), NULL_POINTER, "count");
    FAILS(wk_world_step_on(world, &threads), NULL_POINTER, "run");
    FAILS(wk_world_intents(world, &guard, &intent, SIZE_MAX), OUT_OF_RANGE, "no possible length");
    OK(wk_world_set_agent_positions(world, NULL, NULL, 0));

    FAILS(wk_world_add_agent(world, &def, &id), STALE_ID, "behaviour is null");
    OK(wk_behavior_stock("guard", &def.behavior));
    def.route_count = 2;
    FAILS(wk_world_add_agent(world, &def, &id), NULL_POINTER, "route");
    OK(wk_behavior_destroy(def.behavior));
}

static void stale_ids(WkWorldId world, WkAgentId guard, WkAgentId removed) {
    WkWorldId gone = open_floor(3, 3), none = {0};
    WkAgentId ids[] = {guard, removed}, nobody = {0};
    WkVec2 positions[] = {center(5, 5), center(6, 6)};
    WkGridId not_a_grid = {world.value};
    WkTaskId no_task = {0};
    WkBuffer bytes;
    OK(wk_world_destroy(gone));
    FAILS(wk_world_step(gone), STALE_ID, "destroyed");
    FAILS(wk_world_destroy(gone), STALE_ID, "destroyed");
    FAILS(wk_world_step(none), STALE_ID, "null");
    FAILS(wk_world_copy_from(world, gone), STALE_ID, "world");
    FAILS(wk_grid_destroy(not_a_grid), STALE_ID, "no grid");
    FAILS(wk_world_remove_agent(world, removed), STALE_ID, "removed");
    FAILS(wk_world_remove_agent(world, nobody), STALE_ID, "no agent");
    FAILS(wk_world_set_agent_positions(world, ids, positions, 2), STALE_ID, "removed");
    FAILS(wk_world_finish_task(world, no_task, true), TASK_ENDED, "ended");
    FAILS(wk_world_step(wk_world_on_floor(world, 3)), MAP, "floor 3");
    FAILS(wk_world_step(wk_world_on_floor(world, WK_NONE)), MAP, "floor");
    OK(wk_world_save(world, NULL, 0, &bytes));
    OK(wk_buffer_destroy(bytes));
    FAILS(wk_buffer_destroy(bytes), STALE_ID, "buffer");
}

static void bad_values(WkWorldId world, WkAgentId guard) {
    WkAgentId twice[] = {guard, guard};
    WkVec2 positions[] = {center(5, 5), {NAN, 0}};
    WkCell cell = {2, 2};
    WkSubject both = {guard, {1}};
    WkWaypoint stop = {.position = center(1, 1), .floor = {.number = 1}};
    WkTerrain cells[3] = {0};
    WkBehaviorId behavior;
    WkGridId grid;
    FAILS(wk_world_set_agent_kind(world, guard, "caf\xe9"), BAD_UTF8, "byte 3");
    FAILS(wk_world_set_agent_state(world, guard, "asleep"), UNKNOWN_NAME, "asleep");
    FAILS(wk_behavior_stock("gaurd", &behavior), UNKNOWN_NAME, "only guard");
    FAILS(wk_world_set_agent_positions(world, twice, positions, 2), OUT_OF_RANGE, "NaN");
    FAILS(wk_world_set_agent_key(world, guard, 257, true), OUT_OF_RANGE, "257");
    FAILS(wk_world_set_agent_scale(world, guard, (WkStat)9, 1), INVALID_ARGUMENT, "9 is no WkStat");
    FAILS(wk_world_set_terrain(world, cell, 77), INVALID_ARGUMENT, "77 is no WkTerrain");
    FAILS(wk_world_set_terrain(world, cell, WK_TERRAIN_COST(200)), OUT_OF_RANGE, "200");
    FAILS(wk_world_set_agent_leader(world, guard, both), INVALID_ARGUMENT, "not both");
    FAILS(wk_world_set_agent_route(world, guard, &stop, 1), INVALID_ARGUMENT, "is_given");
    FAILS(wk_world_remove_door(world, cell), MAP, "no door at (2, 2)");
    FAILS(wk_grid_create(2, 2, cells, 3, &grid), INVALID_ARGUMENT, "3 cells");
    FAILS(wk_grid_create(100000, 2, NULL, 0, &grid), OUT_OF_RANGE, "4096");
}

static void short_buffers(WkWorldId world) {
    WkCell cells[3] = {{-1, -1}, {-1, -1}, {-1, -1}};
    WkGridId grid;
    size_t count = 0;
    OK(wk_world_grid(world, &grid));
    FAILS(wk_grid_field_of_view(grid, (WkCell){4, 4}, 1, center(0, 0), 360, cells, 2, &count), SHORT_BUFFER,
          "5 items");
    CHECK(count == 5 && cells[1].x == 3 && cells[2].x == -1);
    OK(wk_grid_destroy(grid));
}

static void settings_of_other_sizes(WkWorldId world) {
    struct {
        WkNoiseDef known;
        uint64_t added_later;
    } newer;
    WkNoiseDef zeroed = {0};
    FAILS(wk_world_make_noise(world, center(1, 1), &zeroed), INVALID_ARGUMENT, "wk_default_");
    FAILS(wk_init_noise_def(&newer.known, sizeof newer), TOO_NEW, "as new as the header");
    FAILS(wk_world_make_noise(world, center(1, 1), &newer.known), TOO_NEW, "as new as the header");
}

static void bad_files(WkWorldId world) {
    WkBehaviorId behavior;
    WkLevelId level;
    WkReplayId replay;
    WkBuffer save;
    FAILS(wk_behavior_parse(BYTES("version = 1\nextends = 'guard'\nsped = 3"), NULL, &behavior), BAD_FILE,
          "line 3");
    FAILS(wk_behavior_parse(BYTES("version = 1\nextends = 'base.toml'"), NULL, &behavior), BAD_FILE,
          "no function");
    FAILS(wk_level_parse(BYTES("#P#\n#\t#"), &level), BAD_FILE, "tab");
    FAILS(wk_level_import(BYTES("<map"), NULL, &level), BAD_FILE, "line 1");
    FAILS(wk_world_recording(world, NULL, 0, &save), INVALID_ARGUMENT, "not recording");
    OK(wk_world_save(world, NULL, 0, &save));
    FAILS(wk_replay_load(save.data, save.size, &replay, NULL), BAD_FILE, "not a Watchkeep recording");
    for (size_t size = 0; size < save.size; size += 37) {
        CHECK(wk_world_load(save.data, size, &world, NULL) == WK_RESULT_BAD_FILE);
    }
    OK(wk_buffer_destroy(save));
}

int main(void) {
    CHECK(is(wk_last_error(), ""));
    WkWorldId world = open_floor(9, 9);
    WkAgentId guard = add_with(world, "guard", agent_at(center(1, 1)));
    WkAgentId removed = add_with(world, "guard", agent_at(center(2, 1)));
    OK(wk_world_remove_agent(world, removed));
    uint64_t before = checksum_of(world);

    null_pointers(world, guard);
    stale_ids(world, guard, removed);
    bad_values(world, guard);
    short_buffers(world);
    settings_of_other_sizes(world);
    bad_files(world);

    CHECK(checksum_of(world) == before);
    OK(wk_world_destroy(world));
    CHECK(wk_object_count() == 0);
    return 0;
}
