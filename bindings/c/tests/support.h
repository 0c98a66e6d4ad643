// What the tests and the benchmark share. Each stops at its first failure.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <watchkeep.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == WK_RESULT_OK)
// The call fails with that code, and its message has those words.
#define FAILS(call, code, words) CHECK((call) == WK_RESULT_##code && strstr(wk_last_error(), words) != NULL)
// A text as the bytes and the size of a file.
#define BYTES(text) (const uint8_t *)(text), strlen(text)

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n  the last error is: %s\n", file, line, what, wk_last_error());
        exit(1);
    }
}

static inline bool is(const char *text, const char *expected) {
    return text != NULL && strcmp(text, expected) == 0;
}

static inline WkVec2 center(int x, int y) {
    WkVec2 position = {(float)x + 0.5f, (float)y + 0.5f};
    return position;
}

static inline WkVec2 moved(WkVec2 from, WkVec2 velocity, float seconds) {
    WkVec2 to = {from.x + velocity.x * seconds, from.y + velocity.y * seconds};
    return to;
}

// The caller frees it. A NUL follows the bytes.
static inline uint8_t *read_file(const char *folder, const char *name, size_t *size) {
    char path[4096];
    snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", name);
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
    *size = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = (uint8_t *)calloc(*size + 1, 1);
    CHECK(bytes != NULL && fread(bytes, 1, *size, file) == *size && fclose(file) == 0);
    return bytes;
}

static inline WkWorldId open_floor(uint32_t width, uint32_t height) {
    WkWorldDef def = wk_default_world_def();
    WkWorldId world;
    OK(wk_grid_create(width, height, NULL, 0, &def.grid));
    OK(wk_world_create(&def, &world));
    OK(wk_grid_destroy(def.grid));
    return world;
}

// Adds an agent with a stock behaviour, or else with the text of one.
static inline WkAgentId add_with(WkWorldId world, const char *behavior, WkAgentDef def) {
    WkAgentId agent;
    OK(strchr(behavior, '=') ? wk_behavior_parse(BYTES(behavior), NULL, &def.behavior)
                             : wk_behavior_stock(behavior, &def.behavior));
    OK(wk_world_add_agent(world, &def, &agent));
    OK(wk_behavior_destroy(def.behavior));
    return agent;
}

static inline WkAgentDef agent_at(WkVec2 position) {
    WkAgentDef def = wk_default_agent_def();
    def.position = position;
    return def;
}

static inline WkAgent get_agent(WkWorldId world, WkAgentId id) {
    WkAgent agent;
    OK(wk_world_agent(world, id, &agent));
    return agent;
}

static inline uint64_t checksum_of(WkWorldId world) {
    uint64_t checksum;
    OK(wk_world_checksum(world, &checksum));
    return checksum;
}

// Steps the world, and moves up to 64 agents as they ask.
static inline void play(WkWorldId world, int ticks) {
    WkAgentId ids[64];
    WkIntent intents[64];
    WkVec2 positions[64];
    WkWorld info;
    size_t count;
    OK(wk_world_get(world, &info));
    OK(wk_world_agents(world, ids, LENGTH(ids), &count));
    for (int tick = 0; tick < ticks; tick++) {
        OK(wk_world_step(world));
        OK(wk_world_intents(world, ids, intents, count));
        for (size_t i = 0; i < count; i++) {
            positions[i] = moved(get_agent(world, ids[i]).position, intents[i].velocity, info.tick_seconds);
        }
        OK(wk_world_set_agent_positions(world, ids, positions, count));
    }
}

#endif
