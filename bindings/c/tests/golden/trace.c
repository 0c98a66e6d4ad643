// Prints a tick in the text of the golden crate's trace.rs.
#include "host.h"
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

static const char *const DOOR_STATES[] = {"Open", "Shut", "Locked"};
static const char *const STUCK_CAUSES[] = {NULL, "Unreachable", "Blocked", "Held", "Oscillating"};
static const char *const ROLES[] = {NULL, "check", "stand_by", "alarm", "chase", "search", "cut_off"};
static const char *const STIMULI[] = {NULL,       "Noise", "Sighting", "OpenDoor",
                                      "Evidence", "Lead",  "Trail",    "Told"};

// The name of a field that has no item yet. A field with none is left out.
static const char *waiting_field;

static void field(const char *name) {
    waiting_field = name;
}

static void item(const char *format, ...) {
    va_list values;
    if (waiting_field) {
        printf("; %s", waiting_field);
        waiting_field = NULL;
    }
    putchar(' ');
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
}

static void text_field(const char *name, const char *text) {
    field(name);
    if (text) {
        item("%s", text);
    }
}

static void vector_field(const char *name, WkVec2 vector) {
    field(name);
    item("%.9g,%.9g", vector.x, vector.y);
}

static void cell_item(bool is_there, WkCell cell) {
    if (is_there) {
        item("(%d, %d)", cell.x, cell.y);
    }
}

static void number_item(float number) {
    if (!isnan(number)) {
        item("%.9g", number);
    }
}

static void stimulus_item(WkStimulus it) {
    if (it.kind != WK_STIMULUS_KIND_NONE) {
        item("%s(%d, %d)(%d, %d)@%" PRIu64, STIMULI[it.kind], it.cell.x, it.cell.y, it.comes_from.x,
             it.comes_from.y, it.tick);
    }
}

static void print_movement(WkWorldId world, const WkAgent *agent) {
    WkCell path[512];
    size_t count;
    vector_field("at", agent->position);
    vector_field("velocity", agent->intent.velocity);
    vector_field("facing", agent->intent.facing);
    field("next");
    cell_item(agent->intent.has_next_cell, agent->intent.next_cell);
    field("destination");
    cell_item(agent->destination_floor != WK_NONE, agent->destination);
    field("path");
    OK(wk_agent_path(world, agent->id, path, LENGTH(path), &count));
    for (size_t i = 0; i < count; i++) {
        item("%d,%d", path[i].x, path[i].y);
    }
    field("thinks in");
    item("%u", agent->ticks_until_think);
    text_field("stuck", STUCK_CAUSES[agent->stuck]);
}

static void print_memory(WkWorldId world, const WkAgent *agent) {
    WkStimulus leads[32];
    WkTarget targets[2];
    size_t count;
    field("suspicion");
    number_item(agent->suspicion);
    fputs(agent->suspicion_level ? agent->suspicion_level : "", stdout);
    field("leads");
    OK(wk_agent_leads(world, agent->id, leads, LENGTH(leads), &count));
    for (size_t i = 0; i < count; i++) {
        stimulus_item(leads[i]);
    }
    field("saw");
    OK(wk_world_targets(world, targets, LENGTH(targets), &count));
    for (size_t i = 0; i < count; i++) {
        OK(wk_agent_last_seen(world, agent->id, targets[i].id, leads));
        stimulus_item(leads[0]);
    }
}

static void print_squad(WkWorldId world, const WkAgent *agent) {
    WkReport reports[64];
    WkChance chances[512];
    WkSearchMap map;
    size_t count;
    field("squad");
    if (agent->squad != WK_NONE) {
        item("%u%s", agent->squad, agent->has_radio ? " radio" : "");
    } else if (agent->has_radio) {
        item(" radio");
    }
    text_field("role", ROLES[agent->role]);
    field("clue");
    stimulus_item(agent->clue);
    field("reports");
    OK(wk_agent_reports(world, agent->id, reports, LENGTH(reports), &count));
    for (size_t i = 0; i < count; i++) {
        item("%" PRIu64, reports[i].due);
    }
    field("map");
    OK(wk_agent_search_map(world, agent->id, &map));
    OK(wk_agent_search_map_cells(world, agent->id, chances, LENGTH(chances), &count));
    if (map.is_hunting) {
        item(map.has_likeliest ? "%d" : "%d ", (int)count);
        cell_item(map.has_likeliest, map.likeliest);
    }
}

static void print_controllers(WkWorldId world, const WkAgent *agent) {
    const char *names[16];
    WkBehaviorId behavior;
    size_t count;
    text_field("pattern", agent->pattern);
    field("signals");
    OK(wk_agent_behavior(world, agent->id, &behavior));
    OK(wk_behavior_list(behavior, WK_BEHAVIOR_LIST_SIGNALS, names, LENGTH(names), &count));
    for (size_t i = 0; i < count; i++) {
        float value;
        OK(wk_agent_signal(world, agent->id, names[i], &value));
        number_item(value);
    }
    OK(wk_behavior_destroy(behavior));
    field("wanted y");
    number_item(agent->wanted_y);
    field(NULL);
}

// It serves for an agent that has been removed, too.
static unsigned number_of(WkAgentId id) {
    return (uint32_t)(id.value - 1);
}

static void print_event(const WkEvent *event) {
    static const char *const OTHERS[] = {
        [WK_EVENT_KIND_ARRIVED] = "Arrived",
        [WK_EVENT_KIND_LINK_ENTERED] = "LinkEntered",
        [WK_EVENT_KIND_TASK_STARTED] = "TaskStarted",
        [WK_EVENT_KIND_TASK_CANCELLED] = "TaskCancelled",
        [WK_EVENT_KIND_HIDING_PLACE_OPENED] = "HidingPlaceOpened",
    };
    printf("  event %u", number_of(event->agent));
    switch (event->kind) {
    case WK_EVENT_KIND_STATE_CHANGED:
        item("state %s to %s", event->previous, event->name);
        break;
    case WK_EVENT_KIND_EMITTED:
        item("emitted %s", event->name);
        break;
    case WK_EVENT_KIND_SUSPICION_CHANGED:
        item("suspicion %s", event->name ? event->name : "");
        break;
    case WK_EVENT_KIND_DOOR_USED:
        item("door (%d, %d) %s", event->cell.x, event->cell.y, DOOR_STATES[event->door_state]);
        break;
    case WK_EVENT_KIND_STUCK:
        item("stuck %s", STUCK_CAUSES[event->stuck]);
        break;
    case WK_EVENT_KIND_TOLD:
        item("told %s by %u of", event->report.topic == WK_TOPIC_CHECK ? "Check" : "Target",
             number_of(event->report.from));
        stimulus_item(event->report.about);
        printf(", radio %s", event->report.by_radio ? "true" : "false");
        break;
    default:
        item("%s", OTHERS[event->kind]);
    }
    putchar('\n');
}

void print_tick(WkWorldId world) {
    static WkEvent events[256];
    WkAgentId ids[MAX_AGENTS];
    WkDoor doors[MAX_DOORS];
    WkWorld info;
    size_t count;
    OK(wk_world_get(world, &info));
    printf("tick %" PRIu64 " %016" PRIx64 "\n", info.tick, checksum_of(world));
    OK(wk_world_agents(world, ids, MAX_AGENTS, &count));
    for (size_t i = 0; i < count; i++) {
        WkAgent agent = get_agent(world, ids[i]);
        printf("  agent %u %s", agent.number, agent.state);
        print_movement(world, &agent);
        print_memory(world, &agent);
        print_squad(world, &agent);
        print_controllers(world, &agent);
        putchar('\n');
    }
    OK(wk_world_doors(world, doors, MAX_DOORS, &count));
    for (size_t i = 0; i < count; i++) {
        printf("  door (%d, %d) %s\n", doors[i].cell.x, doors[i].cell.y, DOOR_STATES[doors[i].state]);
    }
    OK(wk_world_events(world, events, LENGTH(events), &count));
    for (size_t i = 0; i < count; i++) {
        print_event(&events[i]);
    }
}
