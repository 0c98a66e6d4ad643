// Levels, imported maps, behaviour files, paths and sight.
#include "support.h"
#include <math.h>

// The context is a file's name and its text.
static bool read_one(void *context, const char *path, const uint8_t **data, size_t *size) {
    const char **file = context;
    *data = (const uint8_t *)file[1];
    *size = strlen(file[1]);
    return is(path, file[0]);
}

static void a_behavior_extends_a_file_saved_on_windows(void) {
    const char *file[] = {"base.toml",
                          "\xef\xbb\xbfversion = 1\r\nextends = 'guard'\r\nsignals = ['health']\r\n"};
    WkFiles files = {read_one, file};
    WkBehaviorId behavior;
    const char *signal;
    size_t count;
    OK(wk_behavior_parse(BYTES("version = 1\nextends = 'base.toml'"), &files, &behavior));
    OK(wk_behavior_list(behavior, WK_BEHAVIOR_LIST_SIGNALS, &signal, 1, &count));
    CHECK(count == 1 && is(signal, "health"));
    OK(wk_behavior_destroy(behavior));
    FAILS(wk_behavior_parse(BYTES("version = 1\nextends = 'lost.toml'"), &files, &behavior), BAD_FILE,
          "lost.toml");
}

static void a_level_of_two_floors_fills_a_world(void) {
    const char *text = "The Loft\nP.A.\n===\n.S.G\n---\nlinks = [{ from = [3, 0], to = [0, 0, 1] }]\n"
                       "doors = [{ at = [1, 0], key = 2 }]\nkeys = [{ at = [2, 0, 1], key = 2 }]";
    WkWorldDef def = wk_default_world_def();
    WkLevelId level;
    WkLevel info;
    WkWorldId world;
    WkBehaviorId behavior;
    WkAgentId guard;
    WkItem items[8];
    WkDoor door;
    size_t count;
    OK(wk_level_parse(BYTES(text), &level));
    OK(wk_level_get(level, &info));
    CHECK(is(info.title, "The Loft") && info.floor_count == 2 && info.subdivision == 1);
    OK(wk_level_grid(level, 0, &def.grid));
    def.cell_size = 32;
    OK(wk_world_create(&def, &world));
    OK(wk_level_furnish(level, world));
    OK(wk_world_doors(world, &door, 1, &count));
    CHECK(door.state == WK_DOOR_STATE_LOCKED && door.key == 2);

    OK(wk_level_items(level, items, LENGTH(items), &count));
    CHECK(count == 5 && items[0].kind == WK_ITEM_KIND_START && items[1].kind == WK_ITEM_KIND_ALARM);
    CHECK(items[2].kind == WK_ITEM_KIND_SENTRY && items[4].kind == WK_ITEM_KIND_KEY && items[4].number == 2);
    OK(wk_behavior_stock("guard", &behavior));
    OK(wk_level_add_sentry(level, world, items[2].floor, items[2].cell, behavior, &guard));
    CHECK(get_agent(world, guard).floor == 1 && get_agent(world, guard).position.x == 48);
    FAILS(wk_level_add_sentry(level, world, 7, items[2].cell, behavior, &guard), MAP, "no floor 7");
    FAILS(wk_level_add_sentry(level, world, 0, items[2].cell, behavior, &guard), MAP, "no post");
    OK(wk_behavior_destroy(behavior));
    OK(wk_grid_destroy(def.grid));
    OK(wk_world_destroy(world));
    OK(wk_level_destroy(level));
}

static void a_tiled_map_gives_its_walls_and_objects(void) {
    const char *map =
        "<map width='3' height='2' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' source='art/rock.tsx'/>"
        "<layer name='Rocks'><data encoding='csv'>0,1,0,0,0,0</data></layer>"
        "<objectgroup><object id='4' type='Barrel' x='40' y='8'><properties>"
        "<property name='gold' type='int' value='12'/></properties></object></objectgroup></map>";
    const char *file[] = {"art/rock.tsx",
                          "<tileset name='rock' tilewidth='16' tileheight='16' tilecount='1'/>"};
    const char *rule = "layer:Rocks", *note;
    WkImportDef def = wk_default_import_def();
    WkLevelId level;
    WkGridId grid;
    WkTerrain terrain;
    WkMapObject barrel;
    WkValue gold;
    WkVec2 point;
    size_t count;
    def.wall_rules = &rule;
    def.wall_rule_count = 1;
    def.files = (WkFiles){read_one, file};
    def.subdivision = 2;
    OK(wk_level_import(BYTES(map), &def, &level));
    OK(wk_level_grid(level, 0, &grid));
    OK(wk_grid_terrain(grid, (WkCell){3, 1}, &terrain));
    OK(wk_level_objects(level, &barrel, 1, &count));
    OK(wk_level_object_properties(level, 0, &gold, 1, &count));
    CHECK(terrain == WK_TERRAIN_WALL && is(barrel.class_name, "Barrel") && is(gold.name, "gold") &&
          gold.number == 12);
    OK(wk_level_object_points(level, 0, &point, 1, &count));
    OK(wk_level_to_pixels(level, 0, point, &point));
    CHECK(point.x == 40 && point.y == 8);
    OK(wk_level_to_cells(level, 0, point, &point));
    CHECK(point.x == 5);
    OK(wk_level_notes(level, &note, 1, &count));
    CHECK(count == 1 && strstr(note, "Barrel") != NULL);
    FAILS(wk_level_object_points(level, 1, &point, 1, &count), OUT_OF_RANGE, "no object 1");
    OK(wk_grid_destroy(grid));
    OK(wk_level_destroy(level));
    rule = "Rocks";
    FAILS(wk_level_import(BYTES(map), &def, &level), INVALID_ARGUMENT, "a rule is one of");
}

// A wall from the top leaves a gap in the last row.
static WkGridId divided_room(void) {
    WkVec2 ends[] = {center(4, 0), center(4, 3)};
    WkCollider fence = {.kind = WK_COLLIDER_KIND_LINE, .points = ends, .point_count = 2};
    WkGridId grid;
    OK(wk_grid_create(9, 5, NULL, 0, &grid));
    OK(wk_grid_fill(grid, &fence, 1, WK_TERRAIN_WALL));
    return grid;
}

static void paths_follow_edits_and_links(void) {
    WkGridId grid = divided_room();
    WkCell from = {0, 0}, to = {8, 0}, cells[32];
    WkMoverDef mover = wk_default_mover_def();
    WkPathDef options = wk_default_path_def();
    WkLinkDef vent = wk_default_link_def();
    WkPathfinderId finder;
    WkPathLink taken;
    WkLinkId link;
    WkPath path;
    WkVec2 corners[8];
    size_t count;
    bool can_reach;
    mover.is_four_way = true;
    OK(wk_pathfinder_create(grid, &mover, &finder));
    OK(wk_grid_destroy(grid));
    OK(wk_pathfinder_find(finder, from, to, NULL, &path));
    OK(wk_pathfinder_cells(finder, cells, LENGTH(cells), &count));
    CHECK(path.status == WK_PATH_STATUS_FOUND && path.cost == 16 && count == 17 && cells[16].x == 8);
    OK(wk_pathfinder_smooth(finder, 0.3f, corners, LENGTH(corners), &count));
    CHECK(count >= 3 && corners[count - 1].x == 8.5f);
    options.budget = 1;
    OK(wk_pathfinder_find(finder, from, to, &options, &path));
    CHECK(path.status == WK_PATH_STATUS_OUT_OF_BUDGET);

    OK(wk_pathfinder_set(finder, (WkCell){4, 4}, WK_TERRAIN_GLASS));
    OK(wk_pathfinder_can_reach(finder, from, to, &can_reach));
    options.budget = WK_NONE;
    options.or_partial = true;
    OK(wk_pathfinder_find(finder, from, to, &options, &path));
    CHECK(!can_reach && path.status == WK_PATH_STATUS_PARTIAL && path.cell_count == 4);

    vent.from = (WkCell){1, 0};
    vent.to = to;
    OK(wk_pathfinder_add_link(finder, &vent, &link));
    OK(wk_pathfinder_catch_up(finder));
    OK(wk_pathfinder_find(finder, from, to, NULL, &path));
    OK(wk_pathfinder_links(finder, &taken, 1, &count));
    CHECK(path.cost == 2 && taken.link.value == link.value && taken.index == 1);
    OK(wk_pathfinder_set_link_open(finder, link, false));
    OK(wk_pathfinder_find(finder, from, to, NULL, &path));
    CHECK(path.status == WK_PATH_STATUS_UNREACHABLE);
    OK(wk_pathfinder_remove_link(finder, link));
    OK(wk_pathfinder_destroy(finder));
}

static void fields_and_sight_respect_the_wall(void) {
    WkGridId grid = divided_room();
    WkCell goal = {0, 4}, seen[45];
    WkDistanceFieldId field;
    WkFlow near, far;
    WkTerrain mud = WK_TERRAIN_CURTAIN | WK_TERRAIN_COST(7), terrain;
    size_t count;
    bool is_clear;
    OK(wk_distance_field_create(NULL, &field));
    OK(wk_distance_field_toward(field, grid, &goal, 1, 6));
    OK(wk_distance_field_at(field, (WkCell){5, 4}, &near));
    OK(wk_distance_field_at(field, (WkCell){5, 0}, &far));
    CHECK(near.distance == 5 && near.next.x == 4 && isnan((float)far.distance) && !far.has_next);
    OK(wk_distance_field_away_from(field, grid, &goal, 1, 20));
    OK(wk_distance_field_at(field, (WkCell){4, 4}, &near));
    CHECK(near.has_next && near.next.x == 5);
    OK(wk_distance_field_destroy(field));

    OK(wk_grid_line_of_sight(grid, (WkCell){0, 0}, (WkCell){8, 0}, &is_clear));
    OK(wk_grid_field_of_view(grid, (WkCell){0, 0}, 9, (WkVec2){1, 0}, 1, seen, LENGTH(seen), &count));
    CHECK(!is_clear && count == 4);
    OK(wk_grid_set(grid, goal, mud));
    OK(wk_grid_terrain(grid, goal, &terrain));
    CHECK(terrain == mud);
    OK(wk_grid_destroy(grid));
}

int main(void) {
    a_behavior_extends_a_file_saved_on_windows();
    a_level_of_two_floors_fills_a_world();
    a_tiled_map_gives_its_walls_and_objects();
    paths_follow_edits_and_links();
    fields_and_sight_respect_the_wall();
    CHECK(wk_object_count() == 0);
    return 0;
}
