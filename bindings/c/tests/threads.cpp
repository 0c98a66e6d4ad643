// The header as C++17, and the library under several threads.
#include "support.h"
#include <thread>
#include <vector>

static WkWorldId crowd() {
    WkWorldId world = open_floor(40, 40);
    for (int i = 0; i < 200; i++) {
        add_with(world, "guard", agent_at(center(i % 20 * 2, i / 20 * 2)));
    }
    OK(wk_world_make_noise(world, center(9, 9), nullptr));
    return world;
}

static void run_on_new_threads(void *total, WkJob job, void *jobs, size_t count) {
    std::vector<std::thread> threads;
    for (size_t i = 0; i < count; i++) {
        threads.emplace_back(job, jobs, i);
    }
    for (std::thread &thread : threads) {
        thread.join();
    }
    *static_cast<size_t *>(total) += count;
}

int main() {
    WkWorldId alone = crowd(), shared = crowd();
    size_t jobs_run = 0;
    WkThreads threads{4, run_on_new_threads, &jobs_run};
    for (int tick = 0; tick < 5; tick++) {
        OK(wk_world_step(alone));
        OK(wk_world_step_on(shared, &threads));
    }
    CHECK(jobs_run > 0 && checksum_of(alone) == checksum_of(shared));

    // Copies in opposite directions do not wait for each other, and each thread has its own last error.
    auto copy = [](WkWorldId to, WkWorldId from) {
        for (int i = 0; i < 50; i++) {
            OK(wk_world_copy_from(to, from));
        }
        FAILS(wk_world_step(WkWorldId{}), STALE_ID, "null");
    };
    std::thread one(copy, alone, shared), other(copy, shared, alone);
    one.join();
    other.join();
    CHECK(is(wk_last_error(), ""));
    OK(wk_world_destroy(alone));
    OK(wk_world_destroy(shared));
    return 0;
}
