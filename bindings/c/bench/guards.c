// The tick of 1,000 guards, as benches/src/binding.rs describes it.
#include "../tests/support.h"
#include <inttypes.h>
#include <time.h>

enum { MAX = 1000, TICKS_A_FOOTSTEP = 20 };

int main(int argument_count, char **arguments) {
    static WkAgentId guards[MAX];
    static WkVec2 positions[MAX];
    static WkIntent intents[MAX];
    static WkTarget targets[MAX];
    size_t size, guard_count, target_count;
    WkWorldId world;
    WkWorld info;

    CHECK(argument_count == 2);
    uint8_t *save = read_file(arguments[1], "guards.wksave", &size);
    OK(wk_world_load(save, size, &world, NULL));
    free(save);
    WkVec2 *walks = (WkVec2 *)read_file(arguments[1], "targets.f32", &size);
    OK(wk_world_get(world, &info));
    OK(wk_world_agents(world, guards, MAX, &guard_count));
    OK(wk_world_targets(world, targets, MAX, &target_count));
    for (size_t i = 0; i < guard_count; i++) {
        positions[i] = get_agent(world, guards[i]).position;
    }
    OK(wk_world_prepare(world));

    clock_t began = clock();
    for (size_t tick = 0; tick < size / sizeof(WkVec2) / target_count; tick++) {
        for (size_t i = 0; i < target_count; i++) {
            WkVec2 position = walks[tick * target_count + i];
            OK(wk_world_set_target_position(world, targets[i].id, position));
            if ((tick + i) % TICKS_A_FOOTSTEP == 0) {
                OK(wk_world_make_noise(world, position, NULL));
            }
        }
        OK(wk_world_step(world));
        OK(wk_world_intents(world, guards, intents, guard_count));
        for (size_t i = 0; i < guard_count; i++) {
            positions[i] = moved(positions[i], intents[i].velocity, info.tick_seconds);
        }
        OK(wk_world_set_agent_positions(world, guards, positions, guard_count));
    }
    printf("%f %016" PRIx64 "\n", (double)(clock() - began) * 1000 / CLOCKS_PER_SEC, checksum_of(world));
    free(walks);
    return wk_world_destroy(world) != WK_RESULT_OK;
}
