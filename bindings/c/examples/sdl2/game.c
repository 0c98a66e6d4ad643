#include "game.h"
#include <stdio.h>
#include <stdlib.h>

static const char LEVEL[] = "######################\n"
                            "#P...#.........#.....#\n"
                            "#....#..S......#..G..#\n"
                            "#..........##........#\n"
                            "#....#.....##..#..S..#\n"
                            "##.###.........###.###\n"
                            "#....####..#####.....#\n"
                            "#....................#\n"
                            "#.##....#.....#..##..#\n"
                            "#.##....#..S..#..##..#\n"
                            "#.......###.###......#\n"
                            "#....................#\n"
                            "######################\n"
                            "---\n"
                            "doors = [{ at = [5, 3] }, { at = [15, 3] }]\n"
                            "guards = [\n"
                            "  { at = [8, 2], squad = 1, route = [{ at = [13, 5], pause = 1500 }] },\n"
                            "  { at = [18, 4], squad = 1, route = [{ at = [19, 11], pause = 2500 }] },\n"
                            "  { at = [11, 9], squad = 1, route = [{ at = [1, 11] }, { at = [6, 7] }] },\n"
                            "]\n";

static const float TICK_SECONDS = 1.0f / 60, SPEED = 4.4f * TILE, RADIUS = 0.3f * TILE;

void must(WkResult result) {
    if (result != WK_RESULT_OK) {
        fprintf(stderr, "Watchkeep: %s\n", wk_last_error());
        exit(1);
    }
}

static void add_items(Game *game, WkLevelId level) {
    WkBehaviorId guard;
    WkItem items[32];
    size_t count;
    must(wk_behavior_stock("guard", &guard));
    must(wk_level_items(level, items, 32, &count));
    for (size_t i = 0; i < count; i++) {
        WkVec2 position;
        must(wk_world_cell_center(game->world, items[i].cell, &position));
        if (items[i].kind == WK_ITEM_KIND_START) {
            game->start = game->now.player = position;
        } else if (items[i].kind == WK_ITEM_KIND_GEM) {
            game->gem = position;
        } else if (items[i].kind == WK_ITEM_KIND_SENTRY && game->guard_count < MAX_GUARDS) {
            must(wk_level_add_sentry(level, game->world, 0, items[i].cell, guard,
                                     &game->guards[game->guard_count]));
            game->now.guards[game->guard_count++] = position;
        }
    }
    must(wk_behavior_destroy(guard));
}

void game_start(Game *game) {
    WkLevelId level;
    must(wk_level_parse((const uint8_t *)LEVEL, sizeof LEVEL - 1, &level));
    must(wk_level_grid(level, 0, &game->grid));
    WkWorldDef def = wk_default_world_def();
    def.grid = game->grid;
    def.cell_size = TILE;
    must(wk_world_create(&def, &game->world));
    must(wk_level_furnish(level, game->world));
    add_items(game, level);
    must(wk_level_destroy(level));

    must(wk_world_add_target(game->world, game->start, &game->thief));
    must(wk_world_set_target_name(game->world, game->thief, "the thief"));
    must(wk_world_start_recording(game->world));
    for (int i = 0; i < HISTORY; i++) {
        must(wk_world_clone(game->world, &game->past_worlds[i]));
    }
}

bool is_wall(const Game *game, int x, int y) {
    WkTerrain terrain;
    must(wk_grid_terrain(game->grid, (WkCell){x, y}, &terrain));
    return terrain == WK_TERRAIN_WALL;
}

// The player stops at walls, and leaves open the doors that he walks into. Guards notice those.
static void move_player(Game *game, float dx, float dy) {
    WkVec2 to = {game->now.player.x + dx, game->now.player.y + dy};
    for (int corner = 0; corner < 4; corner++) {
        WkVec2 point = {to.x + (corner % 2 ? RADIUS : -RADIUS), to.y + (corner / 2 ? RADIUS : -RADIUS)};
        WkCell cell;
        WkDoor door;
        bool has_door;
        must(wk_world_cell_at(game->world, point, &cell));
        if (is_wall(game, cell.x, cell.y)) {
            return;
        }
        must(wk_world_door(game->world, cell, &door, &has_door));
        if (has_door && door.state == WK_DOOR_STATE_SHUT) {
            must(wk_world_set_door_state(game->world, cell, WK_DOOR_STATE_OPEN));
        }
    }
    game->now.player = to;
}

static bool touches(WkVec2 one, WkVec2 other) {
    float dx = one.x - other.x, dy = one.y - other.y;
    return dx * dx + dy * dy < 0.45f * TILE * TILE;
}

static void move_guards(Game *game) {
    WkIntent intents[MAX_GUARDS];
    WkVec2 *positions = game->now.guards;
    must(wk_world_intents(game->world, game->guards, intents, game->guard_count));
    for (size_t i = 0; i < game->guard_count; i++) {
        positions[i].x += intents[i].velocity.x * TICK_SECONDS;
        positions[i].y += intents[i].velocity.y * TICK_SECONDS;
        if (touches(positions[i], game->now.player)) {
            game->now.stage = CAUGHT;
        }
    }
    must(wk_world_set_agent_positions(game->world, game->guards, positions, game->guard_count));
}

void game_tick(Game *game, WkVec2 direction, bool whistles) {
    State *now = &game->now;
    if (now->stage == WON || now->stage == CAUGHT) {
        return;
    }
    game->past[game->next_slot] = *now;
    must(wk_world_copy_from(game->past_worlds[game->next_slot], game->world));
    game->next_slot = (game->next_slot + 1) % HISTORY;
    game->past_count += game->past_count < HISTORY;

    move_player(game, direction.x * SPEED * TICK_SECONDS, 0);
    move_player(game, 0, direction.y * SPEED * TICK_SECONDS);
    must(wk_world_set_target_position(game->world, game->thief, now->player));
    now->whistle_ticks -= now->whistle_ticks > 0;
    if (whistles) {
        WkNoiseDef noise = wk_default_noise_def();
        noise.name = "a whistle";
        noise.loudness = 1.5f;
        must(wk_world_make_noise(game->world, now->player, &noise));
        now->whistle = now->player;
        now->whistle_ticks = 30;
    }
    must(wk_world_step(game->world));
    move_guards(game);

    if (now->stage == SNEAKING && touches(now->player, game->gem)) {
        now->stage = CARRYING;
    } else if (now->stage == CARRYING && touches(now->player, game->start)) {
        now->stage = WON;
    }
}

void game_rewind(Game *game) {
    if (game->past_count > 0) {
        game->past_count--;
        game->next_slot = (game->next_slot + HISTORY - 1) % HISTORY;
        game->now = game->past[game->next_slot];
        must(wk_world_copy_from(game->world, game->past_worlds[game->next_slot]));
    }
}

void game_write_recording(const Game *game, const char *path) {
    WkBuffer bytes;
    must(wk_world_recording(game->world, NULL, 0, &bytes));
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    if (!file || fclose(file) != 0 || !is_written) {
        perror(path);
    }
    must(wk_buffer_destroy(bytes));
}

void game_end(Game *game) {
    for (int i = 0; i < HISTORY; i++) {
        must(wk_world_destroy(game->past_worlds[i]));
    }
    must(wk_world_destroy(game->world));
    must(wk_grid_destroy(game->grid));
}
