// The calls of a world that the golden scenes leave out.
#include "support.h"
#include <math.h>

// Plays until that kind of event comes.
static WkEvent wait_for(WkWorldId world, WkEventKind kind) {
    WkEvent events[16];
    for (int tick = 0;; tick++) {
        size_t count;
        CHECK(tick < 1200);
        play(world, 1);
        OK(wk_world_events(world, events, LENGTH(events), &count));
        for (size_t i = 0; i < count; i++) {
            if (events[i].kind == kind) {
                return events[i];
            }
        }
    }
}

static void tasks_carry_their_arguments_and_target(WkWorldId world) {
    const char *archer =
        "version = 1\nstart = 'wait'\n[sight]\nrange = 8\n[states.wait]\n"
        "rules = [{ if = { sees = 'anyone' }, enter = 'aim' }]\n[states.aim]\n"
        "on_entry = [{ task = { name = 'shoot', args = { arrow = 'fire', count = 2, lob = true } } }]\n"
        "rules = [{ if = { task = 'done' }, enter = 'wait' }]";
    WkAgentId agent = add_with(world, archer, agent_at(center(1, 1)));
    WkTargetId thief;
    OK(wk_world_add_target(world, center(1, 4), &thief));
    WkTask task = wait_for(world, WK_EVENT_KIND_TASK_STARTED).task;
    CHECK(is(task.name, "shoot") && task.target.target.value == thief.value && task.position.y == 4.5f);
    CHECK(task.arg_count == 3 && is(task.args[0].name, "arrow") && is(task.args[0].text, "fire"));
    CHECK(task.args[1].number == 2 && task.args[2].kind == WK_VALUE_KIND_FLAG && task.args[2].number == 1);
    WkAgent now = get_agent(world, agent);
    CHECK(now.task.id.value == task.id.value && now.task.args == task.args && now.target.is_in_sight);
    OK(wk_world_finish_task(world, task.id, true));
    FAILS(wk_world_finish_task(world, task.id, true), TASK_ENDED, "ended");

    task = wait_for(world, WK_EVENT_KIND_TASK_STARTED).task;
    OK(wk_world_set_agent_enabled(world, agent, false));
    CHECK(wait_for(world, WK_EVENT_KIND_TASK_CANCELLED).task.id.value == task.id.value);
    CHECK(!get_agent(world, agent).is_enabled);
}

static void a_route_leads_up_the_stairs(WkWorldId world) {
    WkLinkDef stairs = wk_default_link_def();
    WkWaypoint upstairs = {.position = center(3, 3), .floor = {true, 1}};
    WkGridId loft;
    WkLink link;
    WkLampId lamp;
    size_t count;
    OK(wk_grid_create(4, 4, NULL, 0, &loft));
    OK(wk_world_add_floor(world, loft, &stairs.to_floor));
    OK(wk_grid_destroy(loft));
    stairs.from_floor = 0;
    stairs.from = (WkCell){5, 1};
    stairs.kind = "stairs";
    OK(wk_world_add_link(world, &stairs, &link.id));
    WkAgentId guard = add_with(world, "guard", agent_at(center(1, 1)));
    OK(wk_world_set_agent_route(world, guard, &upstairs, 1));

    WkEvent entered = wait_for(world, WK_EVENT_KIND_LINK_ENTERED);
    CHECK(entered.floor == 1 && entered.link.value == link.id.value &&
          get_agent(world, guard).link.value != 0);
    OK(wk_world_set_agent_position(wk_world_on_floor(world, entered.floor), guard, entered.position));
    play(world, 180);
    CHECK(get_agent(world, guard).floor == 1 && get_agent(world, guard).cell.x == 3);

    OK(wk_world_add_lamp(wk_world_on_floor(world, 1), center(1, 1), 3, &lamp));
    OK(wk_world_lamps(world, NULL, 0, &count));
    FAILS(wk_world_lamps(wk_world_on_floor(world, 1), NULL, 0, &count), SHORT_BUFFER, "1 items");
    OK(wk_world_set_link_open(world, link.id, false));
    OK(wk_world_link(world, link.id, &link));
    CHECK(is(link.kind, "stairs") && !link.is_open && link.to_floor == 1 && link.key == WK_NONE);
    OK(wk_world_remove_link(world, link.id));
    OK(wk_world_links(world, NULL, 0, &count));
}

static void orders_are_followed(WkWorldId world) {
    WkAgentId guard = add_with(world, "guard", agent_at(center(1, 1)));
    WkVec2 mark = {6.25f, 2.75f};
    WkFloorPosition alarm;
    WkBehaviorId dog;
    WkStimulus lead;
    size_t count;
    bool is_in;
    float speed;
    OK(wk_world_send_agent(world, guard, mark));
    CHECK(wait_for(world, WK_EVENT_KIND_ARRIVED).position.x == mark.x && get_agent(world, guard).is_sent);
    OK(wk_world_release_agent(world, guard));
    OK(wk_world_set_agent_place(world, guard, "alarm", &mark, 1));
    OK(wk_agent_places(world, guard, "alarm", &alarm, 1, &count));
    CHECK(count == 1 && (int)alarm.position.x == 6);
    alarm.position = center(8, 8);
    OK(wk_world_set_agent_place_on_floors(world, guard, "alarm", &alarm, 1));
    alarm.floor = 1;
    CHECK(wk_world_set_agent_place_on_floors(world, guard, "alarm", &alarm, 1) == WK_RESULT_MAP);
    OK(wk_agent_places(world, guard, "alarm", &alarm, 1, &count));
    CHECK(count == 1 && (int)alarm.position.x == 8 && alarm.floor == 0);
    OK(wk_world_add_lead(world, guard, "coin", center(8, 8)));
    OK(wk_agent_leads(world, guard, &lead, 1, &count));
    CHECK(lead.kind == WK_STIMULUS_KIND_LEAD && is(lead.named_kind, "coin") && lead.cell.x == 8);
    OK(wk_world_clear_agent_memory(world, guard));
    OK(wk_agent_leads(world, guard, NULL, 0, &count));
    OK(wk_world_set_agent_state(world, guard, "search"));
    play(world, 1);
    OK(wk_agent_is_in_state(world, guard, "search", &is_in));
    OK(wk_world_set_agent_scale(world, guard, WK_STAT_SPEED, 2));
    OK(wk_agent_scale(world, guard, WK_STAT_SPEED, &speed));
    CHECK(is_in && speed == 2);

    WkBuffer source;
    OK(wk_behavior_stock("dog", &dog));
    OK(wk_world_set_agent_behavior(world, guard, dog));
    OK(wk_behavior_destroy(dog));
    OK(wk_agent_behavior(world, guard, &dog));
    OK(wk_behavior_text(dog, WK_BEHAVIOR_TEXT_SOURCE, &source));
    CHECK(strstr((const char *)source.data, "scent") != NULL);
    OK(wk_buffer_destroy(source));
    OK(wk_behavior_destroy(dog));
}

static void names_teams_and_signals_come_back(WkWorldId world) {
    WkAgentDef def = agent_at(center(1, 1));
    def.name = "Zo\xc3\xab";
    def.tag = UINT64_MAX;
    WkSubject zoe = {.agent = add_with(world, "guard", def)}, body = {{0}, {0}};
    WkRelation relation;
    WkBuffer name;
    const char *kind;
    float alert, unknown, morale;
    OK(wk_world_add_target(world, center(2, 2), &body.target));
    OK(wk_world_set_target_kind(world, body.target, "body"));
    OK(wk_world_kind_of(world, body, &kind));
    OK(wk_world_name_of(world, zoe, &name));
    CHECK(is(kind, "body") && is((const char *)name.data, def.name) && name.size == 4);
    OK(wk_buffer_destroy(name));
    OK(wk_world_set_agent_team(world, zoe.agent, 2));
    OK(wk_world_set_relation(world, 2, 5, WK_RELATION_HOSTILE));
    OK(wk_world_relation(world, 5, 2, &relation));
    WkAgent agent = get_agent(world, zoe.agent);
    CHECK(relation == WK_RELATION_HOSTILE && agent.team == 2 && agent.tag == UINT64_MAX &&
          agent.kind == NULL);
    OK(wk_world_set_signal(world, "alert", 0.5f));
    OK(wk_world_set_squad_signal(world, 3, "morale", 2));
    OK(wk_world_signal(world, "alert", &alert));
    OK(wk_world_signal(world, "other", &unknown));
    OK(wk_world_squad_signal(world, 3, "morale", &morale));
    CHECK(alert == 0.5f && isnan(unknown) && morale == 2);
}

static void things_on_the_map_take_effect(WkWorldId world) {
    WkVec2 corners[] = {{4, 0}, {5, 9}};
    WkCollider wall = {.kind = WK_COLLIDER_KIND_RECT, .points = corners, .point_count = 2};
    WkColliderId collider;
    WkObstacle barrel;
    WkZoneId zone;
    WkMark mark;
    size_t count;
    bool is_clear;
    float light;
    OK(wk_world_add_collider(world, &wall, WK_TERRAIN_WALL, &collider));
    OK(wk_world_line_of_sight(world, center(1, 1), center(8, 1), &is_clear));
    CHECK(!is_clear);
    OK(wk_world_remove_collider(world, collider));
    OK(wk_world_line_of_sight(world, center(1, 1), center(8, 1), &is_clear));
    OK(wk_world_set_ambient_light(world, 0.25f));
    OK(wk_world_light_at(world, center(1, 1), &light));
    CHECK(is_clear && light == 0.25f);
    OK(wk_world_add_obstacle(world, center(1, 1), 0.5f, &barrel.id));
    OK(wk_world_set_obstacle_position(world, barrel.id, center(2, 3)));
    OK(wk_world_obstacles(world, &barrel, 1, &count));
    CHECK(barrel.position.y == 3.5f && barrel.radius == 0.5f);
    OK(wk_world_remove_obstacle(world, barrel.id));
    OK(wk_world_add_zone(world, "public", corners[0], corners[1], &zone));
    OK(wk_world_remove_zone(world, zone));
    FAILS(wk_world_remove_zone(world, zone), STALE_ID, "removed");
    OK(wk_world_leave_trail(world, "scent", center(7, 7), 5));
    OK(wk_world_trail(world, "scent", &mark, 1, &count));
    CHECK(count == 1 && mark.strength == 1 && mark.position.x == 7.5f);
}

static void a_rollback_and_a_save_go_on_alike(WkWorldId world) {
    WkAgentId guard = add_with(world, "guard", agent_at(center(1, 1)));
    WkWorldId snapshot, loaded;
    WkBuffer save, own;
    OK(wk_world_make_noise(world, center(6, 1), NULL));
    OK(wk_world_clone(world, &snapshot));
    OK(wk_world_save(world, (const uint8_t *)&guard, sizeof guard, &save));
    play(world, 90);
    uint64_t expected = checksum_of(world);
    OK(wk_world_copy_from(world, world));
    OK(wk_world_copy_from(world, snapshot));
    CHECK(checksum_of(world) != expected);
    OK(wk_world_load(save.data, save.size, &loaded, &own));
    play(world, 90);
    play(loaded, 90);
    CHECK(checksum_of(world) == expected && checksum_of(loaded) == expected && own.size == sizeof guard);
    memcpy(&guard, own.data, sizeof guard);
    CHECK(is(get_agent(loaded, guard).state, "investigate"));
    OK(wk_buffer_destroy(save));
    OK(wk_buffer_destroy(own));
    OK(wk_world_destroy(snapshot));
    OK(wk_world_destroy(loaded));
}

static void a_replay_says_why(WkWorldId world) {
    WkAgentId guard = add_with(world, "guard", agent_at(center(1, 1)));
    WkNoiseDef coin = wk_default_noise_def();
    WkBuffer recording;
    WkReplayId replay;
    WkReplay info;
    WkWorldId then;
    WkFact facts[32];
    size_t count;
    coin.name = "a coin";
    OK(wk_world_start_recording(world));
    OK(wk_world_make_noise(world, center(6, 1), &coin));
    play(world, 60);
    OK(wk_world_recording(world, NULL, 0, &recording));
    OK(wk_world_stop_recording(world));
    OK(wk_replay_load(recording.data, recording.size, &replay, NULL));
    OK(wk_replay_seek(replay, 50));
    OK(wk_replay_get(replay, &info));
    CHECK(info.tick == 50 && info.last_tick == 60 && info.diverged_at == 0);
    OK(wk_replay_why(replay, guard, facts, LENGTH(facts), &count));
    CHECK(facts[0].kind == WK_FACT_KIND_SUMMARY && strstr(facts[0].text, "a coin") != NULL);
    CHECK(facts[1].kind == WK_FACT_KIND_CAUSE && is(facts[1].name, "state"));
    OK(wk_replay_agents(replay, &guard, 1, &count));
    OK(wk_replay_why_not(replay, guard, "search", facts, LENGTH(facts), &count));
    CHECK(facts[0].kind == WK_FACT_KIND_FAILED_RULE && facts[0].line > 1 &&
          strstr(facts[0].text, "has lead"));
    OK(wk_replay_timeline(replay, guard, facts, LENGTH(facts), &count));
    CHECK(count > 2 && is(facts[1].name, "noise") && facts[1].cell.x == 6);
    OK(wk_replay_world(replay, &then));
    CHECK(is(get_agent(then, guard).state, "investigate"));
    OK(wk_world_destroy(then));
    OK(wk_replay_destroy(replay));
    OK(wk_buffer_destroy(recording));
}

static void a_streamed_recording_opens_while_it_is_written(WkWorldId world) {
    WkReplayId replay;
    WkReplay info;
    size_t size;
    add_with(world, "guard", agent_at(center(1, 1)));
    FAILS(wk_world_stream_recording(world, "no/such/folder.wkrec", 1 << 20), IO, "no/such/folder.wkrec");
    OK(wk_world_stream_recording(world, "streamed.wkrec", 1 << 20));
    FAILS(wk_world_stream_recording(world, "streamed.wkrec", 4096), IO, "needs at least");
    play(world, 100);
    OK(wk_world_stream_error(world));
    uint8_t *bytes = read_file("", "streamed.wkrec", &size);
    OK(wk_replay_load(bytes, size, &replay, NULL));
    free(bytes);
    OK(wk_replay_get(replay, &info));
    CHECK(info.last_tick > 85 && info.diverged_at == 0);
    OK(wk_replay_destroy(replay));
    OK(wk_world_stop_recording(world));
    CHECK(remove("streamed.wkrec") == 0);
}

static void a_guard_and_his_cone_are_drawn(WkWorldId world) {
    WkAgentId guard = add_with(world, "guard", agent_at(center(4, 1))), everyone = {0};
    WkShape shapes[32];
    WkSeenCell seen[81];
    WkBounds bounds;
    size_t count;
    play(world, 1);
    OK(wk_world_bounds(world, &bounds));
    OK(wk_world_shapes(world, WK_OVERLAY_BODIES, bounds, everyone, shapes, LENGTH(shapes), &count));
    bool has_disc = false, has_label = false;
    for (size_t i = 0; i < count; i++) {
        has_disc |= shapes[i].kind == WK_SHAPE_KIND_DISC && shapes[i].from.x == 4.5f && shapes[i].radius > 0;
        has_label |= shapes[i].kind == WK_SHAPE_KIND_LABEL && strlen(shapes[i].text) > 0;
    }
    CHECK(has_disc && has_label);
    OK(wk_agent_cells_in_sight(world, guard, (WkCell){4, 2}, (WkCell){4, 8}, seen, LENGTH(seen), &count));
    CHECK(count == 7 && seen[0].is_near && !seen[6].is_near);
}

int main(void) {
    void (*const tests[])(WkWorldId) = {
        tasks_carry_their_arguments_and_target,
        a_route_leads_up_the_stairs,
        orders_are_followed,
        names_teams_and_signals_come_back,
        things_on_the_map_take_effect,
        a_rollback_and_a_save_go_on_alike,
        a_replay_says_why,
        a_streamed_recording_opens_while_it_is_written,
        a_guard_and_his_cone_are_drawn,
    };
    for (size_t i = 0; i < LENGTH(tests); i++) {
        WkWorldId world = open_floor(9, 9);
        tests[i](world);
        OK(wk_world_destroy(world));
        CHECK(wk_object_count() == 0);
    }
    return 0;
}
