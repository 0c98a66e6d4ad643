/*
 * Watchkeep: deterministic AI for 2D games. This header is generated; do not edit it.
 *
 * Results. A call returns WK_RESULT_OK, which is 0, or else a code, and wk_last_error gives the cause.
 * A refused call changes nothing. Results come back through the last arguments. No pointer may be null
 * unless the call says so, or it stands for a list of no items.
 *
 * Ids. A zeroed id is null, and names nothing. An id whose thing was removed or destroyed is stale, and
 * using it is an error. Destroy each world, grid, behaviour, level, pathfinder, distance field, replay
 * and buffer that a call gives you. The ids of what is in a world stay valid in its snapshots and saves,
 * so you may store their values.
 *
 * Settings. Begin each struct whose name ends in Def with its wk_default_ function, and change what you
 * need. Later releases add fields to these without breaking a compiled program. No other struct changes.
 *
 * Lists. Give room for `capacity` items, and `count` is set to how many there are. If they do not fit,
 * the result is WK_RESULT_SHORT_BUFFER. So a call with no room asks for the count.
 *
 * Text is UTF-8 and ends in a NUL. What you give is copied. What you get lasts as long as the world,
 * behaviour or level that gave it, unless its description says otherwise.
 *
 * Threads. Any thread may make any call. Calls on one object take turns.
 *
 * Positions are in your own units, with x to the right and y down. Times are in seconds.
 */

#ifndef WATCHKEEP_H
#define WATCHKEEP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The cost of a cell for paths, to add to a `WkTerrain` with `|`.
#define WK_TERRAIN_COST(cost) ((cost) << 8)

// Stands for no squad, team, key or floor, or for no limit.
#define WK_NONE 4294967295

// What became of a call. `wk_last_error` gives the cause of a failure. Later releases may add codes.
typedef enum {
    // It succeeded. This is 0.
    WK_RESULT_OK,
    // A pointer that must be given is null.
    WK_RESULT_NULL_POINTER,
    // An id is null, or what it names was removed or destroyed.
    WK_RESULT_STALE_ID,
    // A text is not UTF-8.
    WK_RESULT_BAD_UTF8,
    // A list has more items than fit. Its count has been set, so call again with more room.
    WK_RESULT_SHORT_BUFFER,
    // A number, a position or a cell is outside its limits.
    WK_RESULT_OUT_OF_RANGE,
    // Some other argument makes no sense.
    WK_RESULT_INVALID_ARGUMENT,
    // The map has a wall there, or lacks the grid, floor or door that the call needs.
    WK_RESULT_MAP,
    // A behaviour has no such name, or needs a place that was not given.
    WK_RESULT_UNKNOWN_NAME,
    // There would be more of something than the limit allows.
    WK_RESULT_TOO_MANY,
    // The task was answered or cancelled before, or has timed out.
    WK_RESULT_TASK_ENDED,
    // A behaviour, a level, a save or a recording cannot be read.
    WK_RESULT_BAD_FILE,
    // A file or a settings struct is from a later release.
    WK_RESULT_TOO_NEW,
    // Watchkeep has a bug. From then on, the object can only be destroyed.
    WK_RESULT_INTERNAL,
    // The file of a streamed recording cannot be written.
    WK_RESULT_IO,
} WkResult;

// What the points of a `WkCollider` mean.
typedef enum {
    // Two opposite corners of an upright rectangle.
    WK_COLLIDER_KIND_RECT,
    // One centre.
    WK_COLLIDER_KIND_CIRCLE,
    // The corners of a filled polygon, which need not be convex.
    WK_COLLIDER_KIND_POLYGON,
    // A line with no thickness, such as a fence.
    WK_COLLIDER_KIND_LINE,
} WkColliderKind;

// What `wk_behavior_list` lists.
typedef enum {
    // The names of its states, in alphabetical order.
    WK_BEHAVIOR_LIST_STATES,
    // The names of the places that an agent must or may be given.
    WK_BEHAVIOR_LIST_PLACES,
    // The names of its signals.
    WK_BEHAVIOR_LIST_SIGNALS,
    // What is probably a mistake in its file, each with a line and a column.
    WK_BEHAVIOR_LIST_WARNINGS,
} WkBehaviorList;

// What `wk_behavior_text` gives.
typedef enum {
    // The text that it was read from. A stock behaviour's is a good start for your own.
    WK_BEHAVIOR_TEXT_SOURCE,
    // The file's `name`, or "".
    WK_BEHAVIOR_TEXT_NAME,
    // The name of the state that an agent begins in.
    WK_BEHAVIOR_TEXT_START_STATE,
    // Its state chart, for Graphviz.
    WK_BEHAVIOR_TEXT_GRAPHVIZ,
    // Its state chart, for Mermaid.
    WK_BEHAVIOR_TEXT_MERMAID,
} WkBehaviorText;

// What happened, and which fields of a `WkEvent` tell of it. Ignore a kind that you do not know.
typedef enum {
    // Something that this interface does not describe.
    WK_EVENT_KIND_OTHER,
    // The agent went from the state `previous` to the state `name`.
    WK_EVENT_KIND_STATE_CHANGED,
    // Its behaviour emitted `name`.
    WK_EVENT_KIND_EMITTED,
    // Its suspicion reached the level `name`, which is null below the lowest.
    WK_EVENT_KIND_SUSPICION_CHANGED,
    // It opened the door at `cell` and `floor`, or let it go back. `door_state` is the new state.
    WK_EVENT_KIND_DOOR_USED,
    // `report` has reached it.
    WK_EVENT_KIND_TOLD,
    // It has stopped making progress, because of `stuck`. It keeps trying.
    WK_EVENT_KIND_STUCK,
    // It has reached the `position` and `floor` that you sent it to.
    WK_EVENT_KIND_ARRIVED,
    // It has entered `link`. Carry its body to `position` on `floor`, at once or over an animation.
    WK_EVENT_KIND_LINK_ENTERED,
    // It asks you to carry out `task`, and to answer when that has ended. `name` is the task's.
    WK_EVENT_KIND_TASK_STARTED,
    // The task with `task.id` and `name` was cut short, and needs no answer.
    WK_EVENT_KIND_TASK_CANCELLED,
    // It has opened `spot`. `found` is a target that was in it, or null.
    WK_EVENT_KIND_HIDING_PLACE_OPENED,
} WkEventKind;

// Whether a door is open, shut or locked.
typedef enum {
    // It blocks nothing.
    WK_DOOR_STATE_OPEN,
    // It blocks sight and light, and muffles sound. Any agent can open it.
    WK_DOOR_STATE_SHUT,
    // The same, but only an agent with its key can open it.
    WK_DOOR_STATE_LOCKED,
} WkDoorState;

// Why an agent is making no progress.
typedef enum {
    // It is not stuck.
    WK_STUCK_CAUSE_NONE,
    // No path leads to its destination.
    WK_STUCK_CAUSE_UNREACHABLE,
    // Other agents are in its way, and have no room to make way.
    WK_STUCK_CAUSE_BLOCKED,
    // Its way is free, but you do not move it.
    WK_STUCK_CAUSE_HELD,
    // Its destination keeps changing between two places.
    WK_STUCK_CAUSE_OSCILLATING,
} WkStuckCause;

// Which field of a `WkValue` holds it.
typedef enum {
    // None: a property that is not set.
    WK_VALUE_KIND_NULL,
    // `number`.
    WK_VALUE_KIND_NUMBER,
    // `number`, as 0 or 1.
    WK_VALUE_KIND_FLAG,
    // `text`.
    WK_VALUE_KIND_TEXT,
    // `point`, in cells.
    WK_VALUE_KIND_POINT,
    // `text`, which is the `id` of a map's object.
    WK_VALUE_KIND_REFERENCE,
} WkValueKind;

// How a `WkStimulus` was noticed.
typedef enum {
    // There is no stimulus.
    WK_STIMULUS_KIND_NONE,
    // It was heard.
    WK_STIMULUS_KIND_NOISE,
    // A threat was seen, or a squad was tipped off.
    WK_STIMULUS_KIND_SIGHTING,
    // A door that is usually shut was seen standing open.
    WK_STIMULUS_KIND_OPEN_DOOR,
    // Something was seen that is noticed only once, such as a body.
    WK_STIMULUS_KIND_EVIDENCE,
    // You told the agent of it.
    WK_STIMULUS_KIND_LEAD,
    // A mark of a trail was seen or smelt.
    WK_STIMULUS_KIND_TRAIL,
    // Another agent told it of this, face to face.
    WK_STIMULUS_KIND_TOLD,
} WkStimulusKind;

// What a `WkReport` says.
typedef enum {
    // "I will look into that."
    WK_TOPIC_CHECK,
    // "He is there."
    WK_TOPIC_TARGET,
} WkTopic;

// Something about an agent that you can scale.
typedef enum {
    // The ranges of its sight.
    WK_STAT_SIGHT,
    // The range of its hearing.
    WK_STAT_HEARING,
    // The speed of each of its states.
    WK_STAT_SPEED,
} WkStat;

// One layer of debug drawing. They are listed in drawing order.
typedef enum {
    // Terrain, doors, links and lamps.
    WK_OVERLAY_MAP,
    // Where squads think that their target could be, and their reports.
    WK_OVERLAY_SQUADS,
    // The cells in which a target would be seen.
    WK_OVERLAY_SIGHT,
    // Spots, zones, trails, and the scores of positions.
    WK_OVERLAY_TACTICS,
    // The cells that agents mean to enter.
    WK_OVERLAY_PATHS,
    // Their leads, chosen targets and places.
    WK_OVERLAY_MEMORY,
    // Agents in the colours of their states, and targets.
    WK_OVERLAY_BODIES,
} WkOverlay;

// What a `WkShape` is.
typedef enum {
    // Filled, from `from` to `to`.
    WK_SHAPE_KIND_RECT,
    // Filled, round `from`.
    WK_SHAPE_KIND_DISC,
    // A pixel or two wide, from `from` to `to`.
    WK_SHAPE_KIND_LINE,
    // A few characters, centred on `from`.
    WK_SHAPE_KIND_LABEL,
} WkShapeKind;

// How the members of two teams treat each other.
typedef enum {
    // They are threats to each other.
    WK_RELATION_HOSTILE,
    // They hear each other's noises, but see each other only where a rule asks for it.
    WK_RELATION_NEUTRAL,
    // They also ignore each other's noises.
    WK_RELATION_FRIENDLY,
} WkRelation;

// The part that an agent has in its squad's work.
typedef enum {
    // It has none now.
    WK_ROLE_NONE,
    // It checks a noise or an open door for the others.
    WK_ROLE_CHECK,
    // It leaves the checking to a nearer member.
    WK_ROLE_STAND_BY,
    // It is to raise the alarm.
    WK_ROLE_ALARM,
    // It has the target in sight.
    WK_ROLE_CHASE,
    // It searches its part of the map.
    WK_ROLE_SEARCH,
    // It approaches another member's part from the far side.
    WK_ROLE_CUT_OFF,
} WkRole;

// How the levels of an LDtk world, or the maps of a Tiled world, are read.
typedef enum {
    // One LDtk level, or a Tiled world as one map.
    WK_WORLD_LAYOUT_USUAL,
    // All of them, side by side on one floor.
    WK_WORLD_LAYOUT_ONE_MAP,
    // Each as a floor.
    WK_WORLD_LAYOUT_FLOORS,
} WkWorldLayout;

// What a `WkItem` is.
typedef enum {
    // Where the player starts.
    WK_ITEM_KIND_START,
    // What the player is after.
    WK_ITEM_KIND_GEM,
    // The post of a guard.
    WK_ITEM_KIND_SENTRY,
    // The post of a dog.
    WK_ITEM_KIND_DOG,
    // The post of a camera.
    WK_ITEM_KIND_CAMERA,
    // An alarm.
    WK_ITEM_KIND_ALARM,
    // A key for the player. `number` says which.
    WK_ITEM_KIND_KEY,
    // A hiding place.
    WK_ITEM_KIND_CHEST,
    // Clothes for the player to put on.
    WK_ITEM_KIND_DISGUISE,
    // Where a disguise passes, from `cell` to `opposite`.
    WK_ITEM_KIND_ZONE,
} WkItemKind;

// What the points of a map's object describe.
typedef enum {
    // One point.
    WK_OBJECT_SHAPE_POINT,
    // The four corners of a box, which may be turned.
    WK_OBJECT_SHAPE_RECTANGLE,
    // The ellipse that fills such a box.
    WK_OBJECT_SHAPE_ELLIPSE,
    // Such a box, whose shorter sides are half circles.
    WK_OBJECT_SHAPE_CAPSULE,
    // A closed outline.
    WK_OBJECT_SHAPE_POLYGON,
    // An open line.
    WK_OBJECT_SHAPE_POLYLINE,
} WkObjectShape;

// What a search found.
typedef enum {
    // The cheapest path to the goal.
    WK_PATH_STATUS_FOUND,
    // The cheapest path to a cell nearest to a goal that cannot be reached.
    WK_PATH_STATUS_PARTIAL,
    // No path exists.
    WK_PATH_STATUS_UNREACHABLE,
    // A path exists, but the budget ran out.
    WK_PATH_STATUS_OUT_OF_BUDGET,
} WkPathStatus;

// Which part of an explanation a `WkFact` is.
typedef enum {
    // One sentence: what the agent does, and the thing noticed that led to it. It comes first.
    WK_FACT_KIND_SUMMARY,
    // Something that happened at `tick`, `cell` and `floor` to the agent in `subject`. `name` is its
    // sort, such as "noise".
    WK_FACT_KIND_CAUSE,
    // A rule that applied in this tick. `line` is its line in the behaviour file.
    WK_FACT_KIND_RULE,
    // Whether the agent saw someone. For a target, that is `subject`, at `cell` and `floor`, and
    // `name` is the verdict, such as "too_far".
    WK_FACT_KIND_GLANCE,
    // An input or an output of the net `name`. `text` is its name, and `value` its value or NaN.
    WK_FACT_KIND_NET,
    // Something that it remembers, or a signal.
    WK_FACT_KIND_MEMORY,
    // The state of a timer, its pattern or its task.
    WK_FACT_KIND_TIMER,
    // A rule on `line` that could have entered a state.
    WK_FACT_KIND_FAILED_RULE,
} WkFactKind;

// Names the memory of a `WkBuffer`.
typedef struct {
    uint64_t value;
} WkBufferId;

// Bytes or text that you must give to `wk_buffer_destroy`. A NUL follows them, and is not counted.
typedef struct {
    const uint8_t *data;
    size_t size;
    WkBufferId id;
} WkBuffer;

// A random number generator that gives the same numbers on every platform and in every release. Copy
// it to save it. It is not cryptographically secure.
typedef struct {
    uint64_t state;
} WkRandom;

// A cell of a grid, counted from 0 at the top left.
typedef struct {
    int32_t x;
    int32_t y;
} WkCell;

// The settings of a link: stairs, a ladder, a vent, a lift or a teleporter.
typedef struct {
    // Set by `wk_default_link_def`.
    size_t size;
    // Such as "ladder", or null. A behaviour with a list of `links` takes only those kinds.
    const char *kind;
    WkCell from;
    WkCell to;
    // `WK_NONE`, the default, is the floor that the call is about.
    uint32_t from_floor;
    // Likewise. Give both floors or neither.
    uint32_t to_floor;
    // What it costs a path, from 1 to 255.
    uint32_t cost;
    // Only an agent with this key takes it. The default is `WK_NONE`.
    uint32_t key;
    // Sound passes it as one step plus this many cells, or with `WK_NONE` not at all. The default is 0.
    uint32_t muffling;
    // Whether it leads only from `from` to `to`.
    bool is_one_way;
    // Whether any number of agents may be on it at once.
    bool is_wide;
} WkLinkDef;

// What a cell is made of: one of the `WK_TERRAIN_` constants. Floor and curtains may add a cost for
// paths, as in `WK_TERRAIN_FLOOR | WK_TERRAIN_COST(3)`. It is from 1 to 99, and 1 if left out.
typedef uint16_t WkTerrain;

// Names a grid.
typedef struct {
    uint64_t value;
} WkGridId;

// A position or a direction in your units, with x to the right and y down.
typedef struct {
    float x;
    float y;
} WkVec2;

// A solid shape, in your units. It takes every cell that it passes through, so nothing leaks through it.
typedef struct {
    WkColliderKind kind;
    const WkVec2 *points;
    size_t point_count;
    // Of a circle.
    float radius;
} WkCollider;

// Names a behaviour.
typedef struct {
    uint64_t value;
} WkBehaviorId;

// How the library asks you for a file that another refers to.
typedef struct {
    // Sets `data` and `size` to the file's bytes, and returns whether it could. They must stay valid
    // until it is called again, or the call that asked for them returns. It may be null.
    bool (*read)(void *context, const char *path, const uint8_t **data, size_t *size);
    // Passed to `read`.
    void *context;
} WkFiles;

// The settings of a world.
typedef struct {
    // Set by `wk_default_world_def`.
    size_t size;
    // The ground floor, which is copied. With none, the world is open and nothing blocks sight.
    WkGridId grid;
    // The seed of the agents' random numbers.
    uint64_t seed;
    // Without a grid, x and y repeat after these distances. At 0, the default, they do not.
    WkVec2 wrap;
    // How wide a cell is in your units, from 0.001 to 10,000. The default is 1.
    float cell_size;
    // How long a tick lasts. The default is 1/60.
    float tick_seconds;
    // How many cells wide a tile of your map is, from 1 to 8. Behaviours measure in tiles.
    uint32_t subdivision;
    // The work that a tick may spend on paths, sound and hunts, or `WK_NONE` for no limit. The default
    // takes about 1.5 ms.
    uint32_t work_budget;
    // Whether you move bodies a whole cell at a time, to each intent's `next_cell`.
    bool moves_by_cells;
} WkWorldDef;

// Names a world, and perhaps one of its floors.
typedef struct {
    uint64_t value;
} WkWorldId;

// What is true of a whole world.
typedef struct {
    // How many ticks have run.
    uint64_t tick;
    float tick_seconds;
    float cell_size;
    uint32_t subdivision;
    // How many floors it has.
    uint32_t floor_count;
    bool moves_by_cells;
} WkWorld;

// Names an agent.
typedef struct {
    uint64_t value;
} WkAgentId;

// How an agent wants its body to move. A game with physics takes the velocity, and a game on a grid
// the cell.
typedef struct {
    // In your units a second. A body that keeps it for one tick does not overshoot.
    WkVec2 velocity;
    // Of length 1.
    WkVec2 facing;
    // With `has_next_cell`, the cell to step to now.
    WkCell next_cell;
    bool has_next_cell;
} WkIntent;

// Names a link.
typedef struct {
    uint64_t value;
} WkLinkId;

// Names a spot.
typedef struct {
    uint64_t value;
} WkSpotId;

// Names a target: something that agents can see but that has no behaviour, such as the player.
typedef struct {
    uint64_t value;
} WkTargetId;

// Names one run of a task.
typedef struct {
    uint64_t value;
} WkTaskId;

// An argument of a task, or a property of a map's object.
typedef struct {
    const char *name;
    WkValueKind kind;
    double number;
    const char *text;
    WkVec2 point;
} WkValue;

// Something that an agent can see. At most one of the two is not null.
typedef struct {
    WkAgentId agent;
    WkTargetId target;
} WkSubject;

// An action that an agent has asked you to carry out, such as a shot or an animation.
typedef struct {
    // What to give to `wk_world_finish_task`.
    WkTaskId id;
    // Its name in the behaviour file.
    const char *name;
    // Its arguments there, in alphabetical order. They last as long as the world.
    const WkValue *args;
    size_t arg_count;
    // Whom it is about, if anyone.
    WkSubject target;
    // The spot whose task it is, or null.
    WkSpotId spot;
    // With `has_position`, where the agent last saw that target, or the place of its top lead or
    // spot.
    WkVec2 position;
    // The floor of that position, or else the agent's own.
    uint32_t floor;
    bool has_position;
} WkTask;

// Something that an agent noticed, as it believes it to be. In its memory this is a lead, or last
// known position.
typedef struct {
    WkStimulusKind kind;
    uint32_t floor;
    // Where it was. A noise that came round walls seems to be at the opening that it came through.
    WkCell cell;
    // For such a noise, the cell beside the agent from which it arrived. Otherwise `cell`.
    WkCell comes_from;
    // When it was noticed.
    uint64_t tick;
    // Who was seen, if anyone.
    WkSubject subject;
    // The one that he was seen to enter, or null.
    WkSpotId hiding_place;
    // The kind that you gave it, such as "gunshot", or null.
    const char *named_kind;
} WkStimulus;

// A message from one agent to others.
typedef struct {
    // The sender, which may have been removed since.
    WkAgentId from;
    WkStimulus about;
    // The tick in which it was said.
    uint64_t sent;
    // The tick in which it arrives.
    uint64_t due;
    WkTopic topic;
    bool by_radio;
} WkReport;

// Something that happened to an agent in a tick. The fields that its kind does not use are zero.
typedef struct {
    WkEventKind kind;
    uint32_t floor;
    // It may have been removed since.
    WkAgentId agent;
    const char *name;
    const char *previous;
    WkVec2 position;
    WkCell cell;
    WkDoorState door_state;
    WkStuckCause stuck;
    WkLinkId link;
    WkSpotId spot;
    WkTargetId found;
    WkTask task;
    WkReport report;
} WkEvent;

// The work that a tick did, in the units of `work_budget`, and what waits for later ones.
typedef struct {
    // The sum of the next three.
    uint64_t work;
    uint64_t sound_work;
    uint64_t squad_work;
    uint64_t path_work;
    // The agents that wait for a path.
    uint32_t waiting_paths;
    // The sounds that have not yet reached all their listeners.
    uint32_t waiting_sounds;
    // The squads that had to skip the tick.
    uint32_t waiting_squads;
    // The edits to the map that paths do not yet take into account.
    uint32_t waiting_repairs;
} WkCounters;

// One part of a tick, for your threads to run.
typedef void (*WkJob)(void *jobs, size_t index);

// Threads that you lend for a tick. The library starts none itself.
typedef struct {
    // How many jobs can run at once.
    size_t count;
    // Calls `job(jobs, index)` for each index below `job_count`, in any order and on any threads, and
    // returns when all have finished. It must make no call on this world, which is locked.
    void (*run)(void *context, WkJob job, void *jobs, size_t job_count);
    // Passed to `run`.
    void *context;
} WkThreads;

// A floor that may be left out. Zeroed, it means the floor that the call is about.
typedef struct {
    bool is_given;
    uint32_t number;
} WkFloorChoice;

// One stop on a patrol route. Only the position need be set.
typedef struct {
    // Any position in the cell to walk through.
    WkVec2 position;
    // How long the agent waits there and looks about, up to an hour.
    float pause_seconds;
    // Unless this is zero, it faces this way while it waits.
    WkVec2 facing;
    WkFloorChoice floor;
} WkWaypoint;

// Where one of a behaviour's `places` is.
typedef struct {
    const char *name;
    WkVec2 position;
    WkFloorChoice floor;
} WkPlace;

// The settings of a new agent. What they point to is copied.
typedef struct {
    // Set by `wk_default_agent_def`.
    size_t size;
    // It must be given.
    WkBehaviorId behavior;
    // Its cell becomes the agent's `post`.
    WkVec2 position;
    // The way that it faces at first, and at its post. At zero, the default, it faces down.
    WkVec2 facing;
    // Its patrol route. After the last waypoint comes the first again.
    const WkWaypoint *route;
    size_t route_count;
    // Of several places with one name, it goes to the nearest.
    const WkPlace *places;
    size_t place_count;
    // What other agents can see it as, or null.
    const char *kind;
    // What the debugger calls it, or null.
    const char *name;
    // A number of your own, to find its body by.
    uint64_t tag;
    // Bit n is set if it has key n.
    uint64_t keys;
    // It ignores the targets and noises of its own team. The default is 0.
    uint32_t team;
    // Those with whom it shares news and hunts. The default is `WK_NONE`.
    uint32_t squad;
    // Whether it reports to its squad by radio. Otherwise it shouts.
    bool has_radio;
    // Whether it sees only what you give to `wk_world_report_sighting`.
    bool is_sighted_by_host;
} WkAgentDef;

// A position with its floor.
typedef struct {
    WkVec2 position;
    uint32_t floor;
} WkFloorPosition;

// A target of a world.
typedef struct {
    WkTargetId id;
    // The one that it is in, or null.
    WkSpotId hiding_place;
    // Where it was last reported.
    WkVec2 position;
    uint32_t floor;
} WkTarget;

// The settings of a noise.
typedef struct {
    // Set by `wk_default_noise_def`.
    size_t size;
    // Such as "gunshot", by which behaviours tell it from other noises, or null.
    const char *kind;
    // What the debugger calls it, such as "a footstep", or null.
    const char *name;
    // Multiplies its range, from 0 to 1,000. The default is 1.
    float loudness;
    // This team and its friends ignore it. The default is `WK_NONE`.
    uint32_t team;
} WkNoiseDef;

// One mark of a trail.
typedef struct {
    WkVec2 position;
    // It falls from 1 to 0.
    float strength;
} WkMark;

// Names a collider that was added to a world.
typedef struct {
    uint64_t value;
} WkColliderId;

// The settings of a door.
typedef struct {
    // Set by `wk_default_door_def`.
    size_t size;
    // Its usual state. Agents notice when a usually shut door is left open. The default is shut.
    WkDoorState state;
    // The key, from 0 to 63, that opens it when it is locked. The default is `WK_NONE`.
    uint32_t key;
    // The cells that are added to the way of a sound through the shut door. The default is 3.
    uint32_t muffling;
} WkDoorDef;

// A door of a world.
typedef struct {
    WkCell cell;
    WkDoorState state;
    // The key that opens it when it is locked, or `WK_NONE`.
    uint32_t key;
} WkDoor;

// Names a lamp.
typedef struct {
    uint64_t value;
} WkLampId;

// A lamp of a world.
typedef struct {
    WkLampId id;
    WkVec2 position;
} WkLamp;

// A link of a world.
typedef struct {
    WkLinkId id;
    // "" if it was given none.
    const char *kind;
    WkCell from;
    WkCell to;
    uint32_t from_floor;
    uint32_t to_floor;
    // The key that it needs, or `WK_NONE`.
    uint32_t key;
    bool is_one_way;
    // A link that has been shut passes neither agents nor sound.
    bool is_open;
} WkLink;

// Names an obstacle.
typedef struct {
    uint64_t value;
} WkObstacleId;

// An obstacle of a world.
typedef struct {
    WkObstacleId id;
    WkVec2 position;
    float radius;
} WkObstacle;

// The settings of a spot: a place that one agent or a pair claim and use, such as a switch, a bench
// or a locker.
typedef struct {
    // Set by `wk_default_spot_def`.
    size_t size;
    // What a behaviour asks for with `use_spot`. It must be given.
    const char *kind;
    // The task that each user starts when all are in place, or null.
    const char *task;
    // Where its user stands.
    WkVec2 position;
    // Unless this is zero, the way that its user faces.
    WkVec2 facing;
    // With `has_partner`, where the second of a pair stands.
    WkVec2 partner;
    // With `is_hiding_place`, how long a hunter takes to open it. The default is 1.
    float opening_seconds;
    bool has_partner;
    // Whether targets can hide in it.
    bool is_hiding_place;
} WkSpotDef;

// Names a zone.
typedef struct {
    uint64_t value;
} WkZoneId;

// An upright rectangle.
typedef struct {
    WkVec2 min;
    WkVec2 max;
} WkBounds;

// A colour in sRGB, not premultiplied.
typedef struct {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} WkColor;

// Something to draw, in your units.
typedef struct {
    WkShapeKind kind;
    WkColor color;
    WkVec2 from;
    WkVec2 to;
    // Of a disc.
    float radius;
    // Of a label. It is valid until the next `wk_world_shapes` on that world.
    const char *text;
} WkShape;

// What an agent believes about the threat that it has committed to.
typedef struct {
    // Zeroed if it has none.
    WkSubject subject;
    // Where it was last seen.
    WkVec2 position;
    uint32_t floor;
    // The time since then.
    float unseen_seconds;
    bool is_in_sight;
} WkChosenTarget;

// An agent, as it is now.
typedef struct {
    WkAgentId id;
    // The number of your own that it was given.
    uint64_t tag;
    // The number by which the debugger names it.
    uint32_t number;
    uint32_t floor;
    // Where you last said it was, rounded to 1/1024 of a cell. Move the body from a position of your
    // own, since the rounding would add up.
    WkVec2 position;
    WkCell cell;
    WkIntent intent;
    // Its state. Of nested states, this is the innermost.
    const char *state;
    // The kind that it was given, or null.
    const char *kind;
    // The pattern that it is playing, or null.
    const char *pattern;
    // The highest level that its suspicion has reached and not left, or null.
    const char *suspicion_level;
    // From 0 to 1, or NaN if its behaviour has none.
    float suspicion;
    // The height that its behaviour's `want_y` last chose, or NaN.
    float wanted_y;
    uint32_t team;
    // Or `WK_NONE`.
    uint32_t squad;
    WkRole role;
    WkStuckCause stuck;
    // 0 if it thought in the last tick.
    uint32_t ticks_since_think;
    // 1 if it thinks in the next.
    uint32_t ticks_until_think;
    // Where it is heading, unless `destination_floor` is `WK_NONE`.
    WkCell destination;
    uint32_t destination_floor;
    // With `is_sent`, the point that you sent it to.
    WkVec2 sent_to;
    bool is_sent;
    bool is_enabled;
    bool is_crouching;
    bool has_radio;
    // Zeroed if it has none.
    WkSubject leader;
    // The link that it has entered, until you have carried it across.
    WkLinkId link;
    // The spot that it has claimed, or null.
    WkSpotId spot;
    // The hiding place that it is opening, or null.
    WkSpotId opening_hiding_place;
    WkChosenTarget target;
    // The task that it waits for, unless its id is null. After a load or a rollback, this tells what
    // to carry on with.
    WkTask task;
    // What its current hunt began from.
    WkStimulus clue;
} WkAgent;

// A cell in which an agent would see a target.
typedef struct {
    WkCell cell;
    // Whether it would see it up close.
    bool is_near;
} WkSeenCell;

// A summary of a hunter's occupancy map: where its target could be.
typedef struct {
    // Whether the agent has such a map.
    bool is_hunting;
    bool has_likeliest;
    // With `has_likeliest`, the cell of the ground floor with the highest chance.
    WkCell likeliest;
} WkSearchMap;

// A cell of a search map.
typedef struct {
    WkCell cell;
    // That the target is there, from 0 to 1.
    float chance;
} WkChance;

// Says what the objects of a class or name are for, whatever convention says.
typedef struct {
    const char *name;
    // As for `watchkeep import --map`, such as "guard" or "door".
    const char *purpose;
} WkPurpose;

// How to read a Tiled or LDtk file. The rules are those of `watchkeep import`, such as
// "layer:Walls".
typedef struct {
    // Set by `wk_default_import_def`.
    size_t size;
    // Asked for each tileset, template or level that the file refers to, by its path from the file's
    // folder.
    WkFiles files;
    // Rules for the cells that are walls. With no rules, walls are looked for under an obvious name.
    const char *const *wall_rules;
    size_t wall_rule_count;
    // If there are any of these rules, every cell that none of them marks is a wall.
    const char *const *floor_rules;
    size_t floor_rule_count;
    const WkPurpose *purposes;
    size_t purpose_count;
    // The files beside a Tiled world that finds its maps by patterns.
    const char *const *file_names;
    size_t file_name_count;
    // Which level of an LDtk project or map of a Tiled world, or null.
    const char *level;
    // The path of the `.tiled-project` whose classes give default properties, or null.
    const char *project;
    WkWorldLayout world_layout;
    // Each tile becomes this many cells each way, and every cell that a solid shape passes through is wall.
    // That keeps thin walls. The default is `WK_NONE`.
    uint32_t subdivision;
} WkImportDef;

// Names a level.
typedef struct {
    uint64_t value;
} WkLevelId;

// What is true of a whole level.
typedef struct {
    const char *title;
    // How many it has.
    uint32_t floor_count;
    // Give this to the world.
    uint32_t subdivision;
    // A cell's width and height in the editor's pixels, or zero if the level was not imported.
    WkVec2 cell_size;
    bool is_isometric;
} WkLevel;

// Something in a level that `wk_level_furnish` leaves to your game.
typedef struct {
    WkItemKind kind;
    uint32_t floor;
    WkCell cell;
    WkCell opposite;
    uint32_t number;
} WkItem;

// A Tiled object or an LDtk entity, whether or not the level has a use for it. Positions are in
// cells.
typedef struct {
    // By which other objects refer to it.
    const char *id;
    // Its class, or in LDtk its identifier.
    const char *class_name;
    const char *name;
    const char *layer;
    // The middle of a box, the first point of a line, or a tall figure's feet.
    WkVec2 position;
    WkCell cell;
    uint32_t floor;
    WkObjectShape shape;
} WkMapObject;

// The rules of movement for paths. A step costs what the entered cell does, times √2 on a diagonal.
typedef struct {
    // Set by `wk_default_mover_def`.
    size_t size;
    // The body covers this many cells each way, from its top left. The default is 1.
    uint32_t body_size;
    // Whether it takes no diagonal steps. Those never cut a corner.
    bool is_four_way;
    // The default, true, makes a pathfinder quicker to search, but larger and slower to prepare.
    bool uses_landmarks;
} WkMoverDef;

// Names a pathfinder.
typedef struct {
    uint64_t value;
} WkPathfinderId;

// The options of one search.
typedef struct {
    // Set by `wk_default_path_def`.
    size_t size;
    // Any cell within this distance of the goal will do, even behind a wall. The default is 0.
    float within;
    // The most nodes to expand. The default is `WK_NONE`.
    uint32_t budget;
    // If the goal cannot be reached, whether to get as near as any path can.
    bool or_partial;
} WkPathDef;

// The result of a search.
typedef struct {
    WkPathStatus status;
    double cost;
    // Including the start and the end.
    size_t cell_count;
} WkPath;

// A link that a path takes.
typedef struct {
    WkLinkId link;
    // Of the cell at which the path enters it. The next cell is its other end.
    size_t index;
} WkPathLink;

// Names a distance field.
typedef struct {
    uint64_t value;
} WkDistanceFieldId;

// One cell of a distance field.
typedef struct {
    // The cost of the cheapest path to a goal or from a threat, or NaN out of range.
    double distance;
    // With `has_next`, the cell to step to.
    WkCell next;
    // False on a goal, where a fleeing agent should stay, and out of range.
    bool has_next;
} WkFlow;

// Names a recording that is being played again.
typedef struct {
    uint64_t value;
} WkReplayId;

// What is true of a whole replay.
typedef struct {
    // The tick that it is at.
    uint64_t tick;
    // The tick after which the recording began.
    uint64_t first_tick;
    uint64_t last_tick;
    // The first tick in which agents act differently from when they were recorded, or 0.
    uint64_t diverged_at;
    // The world's checksum at the end.
    uint64_t end_checksum;
} WkReplay;

// One line of an explanation or a timeline. Its texts are valid until the next of those from that
// replay. They are for people, and their wording may change.
typedef struct {
    WkFactKind kind;
    uint32_t line;
    const char *text;
    const char *name;
    uint64_t tick;
    WkSubject subject;
    WkCell cell;
    uint32_t floor;
    float value;
} WkFact;

// Blocks nothing.
#define WK_TERRAIN_FLOOR 0

// Blocks movement and sight.
#define WK_TERRAIN_WALL 1

// Blocks movement but not sight, like a window or a pit.
#define WK_TERRAIN_GLASS 2

// Blocks sight but not movement, like smoke.
#define WK_TERRAIN_CURTAIN 3

// Blocks movement, and hides whoever crouches behind it.
#define WK_TERRAIN_LOW_WALL 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The cause of the last failure on this thread, in English, or "" if there was none. The text is
// valid until the next failure on this thread. It may quote a file, so escape it for a terminal.
const char *wk_last_error(void);

// How many objects have been created and not yet destroyed, in all threads. Use it to find leaks.
size_t wk_object_count(void);

// The library's version, such as "0.1.0".
const char *wk_version(void);

// Frees a buffer's bytes.
WkResult wk_buffer_destroy(WkBuffer buffer);

// A new generator. Different `stream` numbers give unrelated streams from one seed.
WkRandom wk_random_seeded(uint64_t seed, uint64_t stream);

// Draws a number from `low` to `high`, both included.
WkResult wk_random_range(WkRandom *random, int32_t low, int32_t high, int32_t *number);

// What `wk_default_link_def` calls. Use it where a header's inline functions are out of reach.
WkResult wk_init_link_def(WkLinkDef *def, size_t size);

// Creates a grid, up to 4096 cells each way. Give `width * height` cells in reading order, or none
// for open floor.
WkResult wk_grid_create(uint32_t width,
                        uint32_t height,
                        const WkTerrain *cells,
                        size_t count,
                        WkGridId *grid);

// Frees a grid. Worlds and pathfinders have copies of their own.
WkResult wk_grid_destroy(WkGridId grid);

// Its width as `x`, and its height as `y`.
WkResult wk_grid_size(WkGridId grid, WkCell *size);

// What a cell is made of. Outside the grid is wall.
WkResult wk_grid_terrain(WkGridId grid, WkCell cell, WkTerrain *terrain);

// Changes a cell.
WkResult wk_grid_set(WkGridId grid, WkCell cell, WkTerrain terrain);

// Changes every cell that a shape passes through. `cell_size` is a cell's width in the shape's units.
WkResult wk_grid_fill(WkGridId grid,
                      const WkCollider *shape,
                      float cell_size,
                      WkTerrain terrain);

// Whether a path leads from one cell to the other. It takes no search.
WkResult wk_grid_can_reach(WkGridId grid, WkCell from, WkCell to, bool *can_reach);

// Whether two cells see each other.
WkResult wk_grid_line_of_sight(WkGridId grid, WkCell from, WkCell to, bool *is_clear);

// Lists the cells in sight of a viewer, within `radius` cells, in reading order. `degrees` is the full
// angle of a cone round `facing`. At 360 the facing does not matter.
WkResult wk_grid_field_of_view(WkGridId grid,
                               WkCell viewer,
                               float radius,
                               WkVec2 facing,
                               float degrees,
                               WkCell *cells,
                               size_t capacity,
                               size_t *count);

// Creates a stock behaviour: "guard", "soldier", "civilian", "dog", "companion", "sentry" or "crow".
WkResult wk_behavior_stock(const char *name,
                           WkBehaviorId *behavior);

// Creates a behaviour from the bytes of its TOML file. `files` is asked for each name in an `extends`
// that is not a stock behaviour's, and may be null. A failure's message has the line and column.
WkResult wk_behavior_parse(const uint8_t *bytes,
                           size_t size,
                           const WkFiles *files,
                           WkBehaviorId *behavior);

// Frees a behaviour. The agents that have it keep it.
WkResult wk_behavior_destroy(WkBehaviorId behavior);

// Lists names or warnings. The texts last as long as the behaviour.
WkResult wk_behavior_list(WkBehaviorId behavior,
                          WkBehaviorList what,
                          const char **items,
                          size_t capacity,
                          size_t *count);

// Gives one of a behaviour's texts.
WkResult wk_behavior_text(WkBehaviorId behavior, WkBehaviorText what, WkBuffer *text);

// What `wk_default_world_def` calls.
WkResult wk_init_world_def(WkWorldDef *def, size_t size);

// Creates a world with nobody in it.
WkResult wk_world_create(const WkWorldDef *def, WkWorldId *world);

// Frees a world, and the names that it has lent.
WkResult wk_world_destroy(WkWorldId world);

// An id of the same world, with which every position and cell in your calls is on that floor. What you
// move through it changes to that floor. With the plain id it stays on its own, and what you add is on
// floor 0. This creates nothing, and the floor is checked when the id is used.
WkWorldId wk_world_on_floor(WkWorldId world,
                            uint32_t floor);

// Adds a floor of any size, up to 64, and gives its number. Only links lead to it.
WkResult wk_world_add_floor(WkWorldId world, WkGridId grid, uint32_t *floor);

// Reads a world's tick and settings.
WkResult wk_world_get(WkWorldId world, WkWorld *result);

// The cell that holds a position. It may lie outside the grid.
WkResult wk_world_cell_at(WkWorldId world, WkVec2 position, WkCell *cell);

// The centre of a cell.
WkResult wk_world_cell_center(WkWorldId world, WkCell cell, WkVec2 *position);

// Does now the preparation that later ticks would need. Call it behind a loading screen. It never
// changes a result.
WkResult wk_world_prepare(WkWorldId world);

// Reports where `count` agents are. If one is refused, none is moved.
WkResult wk_world_set_agent_positions(WkWorldId world,
                                      const WkAgentId *agents,
                                      const WkVec2 *positions,
                                      size_t count);

// Advances one tick. Then read the intents and the events, move the bodies, and report where they went.
WkResult wk_world_step(WkWorldId world);

// Reads how `count` agents want to move.
WkResult wk_world_intents(WkWorldId world,
                          const WkAgentId *agents,
                          WkIntent *intents,
                          size_t count);

// Lists the events of the last tick. Reading them does not remove them.
WkResult wk_world_events(WkWorldId world, WkEvent *events, size_t capacity, size_t *count);

// Reads the counters of the last tick.
WkResult wk_world_counters(WkWorldId world, WkCounters *counters);

// As `wk_world_step` and with the same results, on your threads. That pays from a few thousand agents.
WkResult wk_world_step_on(WkWorldId world,
                          const WkThreads *threads);

// What `wk_default_agent_def` calls.
WkResult wk_init_agent_def(WkAgentDef *def, size_t size);

// Adds an agent, which first senses and thinks in the next tick.
WkResult wk_world_add_agent(WkWorldId world, const WkAgentDef *def, WkAgentId *agent);

// Allocates room for `more` agents at once, which saves memory in a large crowd.
WkResult wk_world_reserve_agents(WkWorldId world, size_t more);

// Removes an agent. Its squad takes over its work, and its task is cancelled.
WkResult wk_world_remove_agent(WkWorldId world, WkAgentId agent);

// Lists all agents in the order in which they were added, except that a new one fills the earliest
// gap.
WkResult wk_world_agents(WkWorldId world, WkAgentId *agents, size_t capacity, size_t *count);

// Lists the agents whose intent the last tick may have changed. In a large flock, read only these.
WkResult wk_world_awake_agents(WkWorldId world, WkAgentId *agents, size_t capacity, size_t *count);

// Reports where an agent's body is. If that is off its path, it plans again.
WkResult wk_world_set_agent_position(WkWorldId world, WkAgentId agent, WkVec2 position);

// Turns an agent, as when a blow spins it round.
WkResult wk_world_set_agent_facing(WkWorldId world, WkAgentId agent, WkVec2 facing);

// Gives an agent a key from 0 to 63, or takes it away.
WkResult wk_world_set_agent_key(WkWorldId world, WkAgentId agent, uint32_t key, bool has_it);

// Answers a task, after any number of ticks. The agent's rules then find it "done" or "failed".
WkResult wk_world_finish_task(WkWorldId world, WkTaskId task, bool succeeded);

// Sends an agent to an exact point, whatever its behaviour. It stays there until it is released, and
// `WK_EVENT_KIND_ARRIVED` comes once.
WkResult wk_world_send_agent(WkWorldId world,
                             WkAgentId agent,
                             WkVec2 position);

// Lets an agent that was sent somewhere go where its behaviour wants again.
WkResult wk_world_release_agent(WkWorldId world, WkAgentId agent);

// Suspends an agent, or wakes it. A disabled agent perceives, thinks and intends nothing, and its
// task is cancelled. It keeps its memory.
WkResult wk_world_set_agent_enabled(WkWorldId world, WkAgentId agent, bool is_enabled);

// Makes an agent enter that state in the next tick, as a rule would.
WkResult wk_world_set_agent_state(WkWorldId world, WkAgentId agent, const char *state);

// Gives an agent another behaviour. It keeps its id, memory, suspicion, squad, route and places, and
// its state if the new behaviour has that name.
WkResult wk_world_set_agent_behavior(WkWorldId world,
                                     WkAgentId agent,
                                     WkBehaviorId behavior);

// Replaces an agent's route. It goes to the first waypoint next.
WkResult wk_world_set_agent_route(WkWorldId world,
                                  WkAgentId agent,
                                  const WkWaypoint *route,
                                  size_t count);

// Replaces an agent's places of that name, which its behaviour must declare.
WkResult wk_world_set_agent_place(WkWorldId world,
                                  WkAgentId agent,
                                  const char *name,
                                  const WkVec2 *positions,
                                  size_t count);

// As `wk_world_set_agent_place`, but each position has its own floor, as `wk_agent_places` gives them.
WkResult wk_world_set_agent_place_on_floors(WkWorldId world,
                                            WkAgentId agent,
                                            const char *name,
                                            const WkFloorPosition *positions,
                                            size_t count);

// Gives an agent a leader to follow, or with a zeroed subject none.
WkResult wk_world_set_agent_leader(WkWorldId world, WkAgentId agent, WkSubject leader);

// Tells an agent of something of that kind, as if it had perceived it.
WkResult wk_world_add_lead(WkWorldId world, WkAgentId agent, const char *kind, WkVec2 position);

// Makes an agent forget its leads, sightings, target and suspicion.
WkResult wk_world_clear_agent_memory(WkWorldId world, WkAgentId agent);

// Multiplies an agent's sight, hearing or speed by a factor from 0 to 10, in place of any earlier
// one.
WkResult wk_world_set_agent_scale(WkWorldId world, WkAgentId agent, WkStat stat, float factor);

// The factor that you set, or else 1.
WkResult wk_agent_scale(WkWorldId world, WkAgentId agent, WkStat stat, float *factor);

// Sets a signal: a number on the agent's blackboard, such as its health. Its behaviour must list the
// name.
WkResult wk_world_set_agent_signal(WkWorldId world,
                                   WkAgentId agent,
                                   const char *name,
                                   float value);

// Sets a signal for every agent whose behaviour lists that name, and for those that are added later.
WkResult wk_world_set_signal(WkWorldId world,
                             const char *name,
                             float value);

// The same for the members of one squad.
WkResult wk_world_set_squad_signal(WkWorldId world, uint32_t squad, const char *name, float value);

// The value of an agent's signal, or NaN if its behaviour has none of that name.
WkResult wk_agent_signal(WkWorldId world, WkAgentId agent, const char *name, float *value);

// The value of a signal of the whole world, or NaN if there is none of that name.
WkResult wk_world_signal(WkWorldId world, const char *name, float *value);

// The same for a squad.
WkResult wk_world_squad_signal(WkWorldId world, uint32_t squad, const char *name, float *value);

// Adds something for agents to see, such as the player. It is on no team, and fully exposed.
WkResult wk_world_add_target(WkWorldId world, WkVec2 position, WkTargetId *target);

// Removes a target. Agents still remember where they saw it.
WkResult wk_world_remove_target(WkWorldId world, WkTargetId target);

// Reports where a target is.
WkResult wk_world_set_target_position(WkWorldId world, WkTargetId target, WkVec2 position);

// How much of a target shows, from 0 to 1. At 0.5 it is seen half as far.
WkResult wk_world_set_target_exposure(WkWorldId world, WkTargetId target, float exposure);

// A target that crouches is hidden by a low wall within two tiles of it.
WkResult wk_world_set_target_crouching(WkWorldId world, WkTargetId target, bool is_crouching);

// Makes a target solid, so that bodies steer round it and doors do not shut on it. At 0 it is not
// solid.
WkResult wk_world_set_target_radius(WkWorldId world, WkTargetId target, float radius);

// Puts a target in a hiding place, or with a null id lets it out. Whoever sees that place in the
// next tick sees it go in.
WkResult wk_world_set_target_hiding(WkWorldId world, WkTargetId target, WkSpotId hiding_place);

// Lists the targets of every floor.
WkResult wk_world_targets(WkWorldId world, WkTarget *targets, size_t capacity, size_t *count);

// Makes an agent see a target in the next tick, for games with raycasts of their own. `clarity`,
// from 0 to 1, scales how fast suspicion builds.
WkResult wk_world_report_sighting(WkWorldId world,
                                  WkAgentId agent,
                                  WkTargetId target,
                                  float clarity);

// What `wk_default_noise_def` calls.
WkResult wk_init_noise_def(WkNoiseDef *def, size_t size);

// Makes a noise, which agents hear in the next tick. With a null `def` it is an ordinary one.
WkResult wk_world_make_noise(WkWorldId world, WkVec2 position, const WkNoiseDef *def);

// Leaves a mark of that kind, such as "scent", which fades over so many seconds. Call it in each
// tick for whoever leaves a trail.
WkResult wk_world_leave_trail(WkWorldId world, const char *kind, WkVec2 position, float seconds);

// Lists the marks of that kind.
WkResult wk_world_trail(WkWorldId world,
                        const char *kind,
                        WkMark *marks,
                        size_t capacity,
                        size_t *count);

// Creates a copy of the floor's grid as it is now. It does not show doors.
WkResult wk_world_grid(WkWorldId world, WkGridId *grid);

// Changes a cell of the map. A wall takes the place of any door there.
WkResult wk_world_set_terrain(WkWorldId world, WkCell cell, WkTerrain terrain);

// Lays a shape over the map until you remove it, as for a parked car.
WkResult wk_world_add_collider(WkWorldId world,
                               const WkCollider *shape,
                               WkTerrain terrain,
                               WkColliderId *collider);

// Takes a shape away. What lay under it comes back.
WkResult wk_world_remove_collider(WkWorldId world, WkColliderId collider);

// Whether neither the terrain nor a shut door lies between two positions.
WkResult wk_world_line_of_sight(WkWorldId world, WkVec2 from, WkVec2 to, bool *is_clear);

// What `wk_default_door_def` calls.
WkResult wk_init_door_def(WkDoorDef *def, size_t size);

// Puts a door on a cell of floor, in place of any other. With a null `def` it is shut, and has no
// lock.
WkResult wk_world_add_door(WkWorldId world, WkCell cell, const WkDoorDef *def);

// Takes a door away.
WkResult wk_world_remove_door(WkWorldId world, WkCell cell);

// Opens, shuts or locks a door. No key is needed: your game decides whether the player has one.
WkResult wk_world_set_door_state(WkWorldId world, WkCell cell, WkDoorState state);

// Reads the door on a cell. Without one there, `has_door` is false and `door` is left as it was.
WkResult wk_world_door(WkWorldId world, WkCell cell, WkDoor *door, bool *has_door);

// Lists the floor's doors, in reading order.
WkResult wk_world_doors(WkWorldId world, WkDoor *doors, size_t capacity, size_t *count);

// The light that falls everywhere, from 0 to 1. The default is 1, at which lamps add nothing.
WkResult wk_world_set_ambient_light(WkWorldId world, float light);

// Adds a lamp. It gives full light to half its radius, and fades from there.
WkResult wk_world_add_lamp(WkWorldId world, WkVec2 position, float radius, WkLampId *lamp);

// Moves a lamp or changes its radius. At 0 it is out.
WkResult wk_world_set_lamp(WkWorldId world, WkLampId lamp, WkVec2 position, float radius);

// Removes a lamp.
WkResult wk_world_remove_lamp(WkWorldId world, WkLampId lamp);

// Lists the floor's lamps.
WkResult wk_world_lamps(WkWorldId world, WkLamp *lamps, size_t capacity, size_t *count);

// The light at a position, from 0 to 1.
WkResult wk_world_light_at(WkWorldId world, WkVec2 position, float *light);

// Joins two cells. Paths, sound and hunts follow the link, and `WK_EVENT_KIND_LINK_ENTERED` asks you
// to carry a body across.
WkResult wk_world_add_link(WkWorldId world,
                           const WkLinkDef *def,
                           WkLinkId *link);

// Opens or shuts a link. An agent that is on it already still comes out at its end.
WkResult wk_world_set_link_open(WkWorldId world, WkLinkId link, bool is_open);

// Removes a link.
WkResult wk_world_remove_link(WkWorldId world, WkLinkId link);

// Reads a link.
WkResult wk_world_link(WkWorldId world, WkLinkId link, WkLink *result);

// Lists the links of all floors.
WkResult wk_world_links(WkWorldId world, WkLink *links, size_t capacity, size_t *count);

// Adds something round that you move, such as a barrel. Bodies steer round it. It blocks neither
// sight nor sound.
WkResult wk_world_add_obstacle(WkWorldId world,
                               WkVec2 position,
                               float radius,
                               WkObstacleId *obstacle);

// Reports where an obstacle is.
WkResult wk_world_set_obstacle_position(WkWorldId world, WkObstacleId obstacle, WkVec2 position);

// Removes an obstacle.
WkResult wk_world_remove_obstacle(WkWorldId world, WkObstacleId obstacle);

// Lists the floor's obstacles.
WkResult wk_world_obstacles(WkWorldId world, WkObstacle *obstacles, size_t capacity, size_t *count);

// What `wk_default_spot_def` calls.
WkResult wk_init_spot_def(WkSpotDef *def, size_t size);

// Adds a spot. Every agent knows where it is, and whether it is free.
WkResult wk_world_add_spot(WkWorldId world, const WkSpotDef *def, WkSpotId *spot);

// Removes a spot. Its users' tasks are cancelled, and whoever hides in it comes out.
WkResult wk_world_remove_spot(WkWorldId world, WkSpotId spot);

// Marks a rectangle as a zone of that kind, such as "public". A behaviour says in which kinds a
// disguise passes.
WkResult wk_world_add_zone(WkWorldId world,
                           const char *kind,
                           WkVec2 corner,
                           WkVec2 opposite,
                           WkZoneId *zone);

// Removes a zone.
WkResult wk_world_remove_zone(WkWorldId world, WkZoneId zone);

// Saves everything in the world, with `size` bytes of your own. The save opens in every binding and
// every later release.
WkResult wk_world_save(WkWorldId world, const uint8_t *attachment, size_t size, WkBuffer *bytes);

// Creates the world that was saved. It goes on as the original would, and the same ids name the same
// things. `attachment` gets your own bytes, and may be null.
WkResult wk_world_load(const uint8_t *bytes,
                       size_t size,
                       WkWorldId *world,
                       WkBuffer *attachment);

// Creates a snapshot: a world that goes on exactly as this one would. It has no events, and does not
// record.
WkResult wk_world_clone(WkWorldId world,
                        WkWorldId *snapshot);

// Makes a world equal to another, in the buffers that it has. Use it both to take a snapshot and to
// roll back. A rollback takes the world's recording back too.
WkResult wk_world_copy_from(WkWorldId world, WkWorldId source);

// A hash of everything that can affect the future. It is the same on every platform, within one
// release.
WkResult wk_world_checksum(WkWorldId world, uint64_t *checksum);

// Records every call from now on, in place of any recording so far.
WkResult wk_world_start_recording(WkWorldId world);

// Records from now on, and writes the recording to the file at `path` as it goes, in place of any
// file there. `watchkeep replay --follow` shows it live, and it opens after a crash. The file keeps
// within `max_bytes`, up to 512 MiB, by dropping its oldest part.
WkResult wk_world_stream_recording(WkWorldId world, const char *path, uint64_t max_bytes);

// Fails with `WK_RESULT_IO` if the streamed recording has stopped, as when the disk is full. The
// world goes on regardless.
WkResult wk_world_stream_error(WkWorldId world);

// Ends the recording, and drops it.
WkResult wk_world_stop_recording(WkWorldId world);

// Gives what has been recorded so far, with `size` bytes of your own. Write it to a `.wkrec` file
// for `watchkeep replay`.
WkResult wk_world_recording(WkWorldId world,
                            const uint8_t *attachment,
                            size_t size,
                            WkBuffer *bytes);

// The corners of the floor's grid. Without a grid, the box round all agents and targets.
WkResult wk_world_bounds(WkWorldId world, WkBounds *bounds);

// Lists one layer's shapes within `bounds`, the lowest first. Unless `only` is null, what other
// agents know is left out.
WkResult wk_world_shapes(WkWorldId world,
                         WkOverlay overlay,
                         WkBounds bounds,
                         WkAgentId only,
                         WkShape *shapes,
                         size_t capacity,
                         size_t *count);

// Says what a target is, such as "body", for behaviours to tell it from others. "" is no kind.
WkResult wk_world_set_target_kind(WkWorldId world, WkTargetId target, const char *kind);

// The same for an agent. Others see it if their behaviour asks for that kind, even while it is
// disabled.
WkResult wk_world_set_agent_kind(WkWorldId world, WkAgentId agent, const char *kind);

// The kind that a target or an agent was given, or null.
WkResult wk_world_kind_of(WkWorldId world, WkSubject subject, const char **kind);

// What the debugger calls a target. Agents never learn it.
WkResult wk_world_set_target_name(WkWorldId world, WkTargetId target, const char *name);

// The same for an agent.
WkResult wk_world_set_agent_name(WkWorldId world, WkAgentId agent, const char *name);

// The name that a target or an agent was given, or "".
WkResult wk_world_name_of(WkWorldId world, WkSubject subject, WkBuffer *name);

// Moves an agent to another team.
WkResult wk_world_set_agent_team(WkWorldId world, WkAgentId agent, uint32_t team);

// Puts a target on a team, or with `WK_NONE` on none.
WkResult wk_world_set_target_team(WkWorldId world, WkTargetId target, uint32_t team);

// Says how two teams treat each other, both ways. Until then a team is friendly to itself, hostile
// to the targets of other teams, and neutral to their agents.
WkResult wk_world_set_relation(WkWorldId world, uint32_t team, uint32_t other, WkRelation relation);

// How the agents of two teams treat each other.
WkResult wk_world_relation(WkWorldId world, uint32_t team, uint32_t other, WkRelation *relation);

// Moves an agent to a squad, or with `WK_NONE` out of any. A squad has up to 64 members.
WkResult wk_world_set_agent_squad(WkWorldId world, WkAgentId agent, uint32_t squad);

// Gives an agent a radio, or takes it away.
WkResult wk_world_set_agent_radio(WkWorldId world, WkAgentId agent, bool has_radio);

// Tells a squad that somebody is at this position, as a camera would. They hunt from there.
WkResult wk_world_tip_off(WkWorldId world, uint32_t squad, WkVec2 position);

// The same for somebody who was there so many seconds ago. The search starts wider.
WkResult wk_world_tip_off_with_age(WkWorldId world, uint32_t squad, WkVec2 position, float seconds);

// Reads an agent.
WkResult wk_world_agent(WkWorldId world, WkAgentId agent, WkAgent *result);

// Creates a copy of an agent's behaviour.
WkResult wk_agent_behavior(WkWorldId world, WkAgentId agent, WkBehaviorId *behavior);

// Whether that is its state, or one in which its state is nested.
WkResult wk_agent_is_in_state(WkWorldId world, WkAgentId agent, const char *state, bool *is_in);

// Whether it has the token of that name, which its behaviour asked for.
WkResult wk_agent_has_token(WkWorldId world, WkAgentId agent, const char *name, bool *has_token);

// Whether it has seen through that subject in that disguise, or has been told of it.
WkResult wk_agent_has_recognized(WkWorldId world,
                                 WkAgentId agent,
                                 WkSubject subject,
                                 const char *disguise,
                                 bool *has_recognized);

// Lists the cells that it has still to enter, as far as any link.
WkResult wk_agent_path(WkWorldId world,
                       WkAgentId agent,
                       WkCell *cells,
                       size_t capacity,
                       size_t *count);

// Lists its places of that name, which you gave or its behaviour remembered.
WkResult wk_agent_places(WkWorldId world,
                         WkAgentId agent,
                         const char *name,
                         WkFloorPosition *places,
                         size_t capacity,
                         size_t *count);

// Lists what it means to check, the most important first.
WkResult wk_agent_leads(WkWorldId world,
                        WkAgentId agent,
                        WkStimulus *leads,
                        size_t capacity,
                        size_t *count);

// Where and when it last saw a target. The kind is `WK_STIMULUS_KIND_NONE` if it does not remember.
WkResult wk_agent_last_seen(WkWorldId world,
                            WkAgentId agent,
                            WkTargetId target,
                            WkStimulus *sighting);

// Lists the reports that it has sent, and that have not yet arrived.
WkResult wk_agent_reports(WkWorldId world,
                          WkAgentId agent,
                          WkReport *reports,
                          size_t capacity,
                          size_t *count);

// Lists the cells of its floor, from `min` to `max`, at whose centre it would now see a target.
WkResult wk_agent_cells_in_sight(WkWorldId world,
                                 WkAgentId agent,
                                 WkCell min,
                                 WkCell max,
                                 WkSeenCell *cells,
                                 size_t capacity,
                                 size_t *count);

// Lists the corners of its vision cone, clockwise, for a target with this much `light` on it, from 0
// to 1. The outline is sampled, so use it only to draw.
WkResult wk_agent_sight_outline(WkWorldId world,
                                WkAgentId agent,
                                float light,
                                WkVec2 *corners,
                                size_t capacity,
                                size_t *count);

// Reads the summary of an agent's search map.
WkResult wk_agent_search_map(WkWorldId world, WkAgentId agent, WkSearchMap *map);

// Lists the cells of an agent's search map that lie on the floor that the call is about.
WkResult wk_agent_search_map_cells(WkWorldId world,
                                   WkAgentId agent,
                                   WkChance *cells,
                                   size_t capacity,
                                   size_t *count);

// What `wk_default_import_def` calls.
WkResult wk_init_import_def(WkImportDef *def, size_t size);

// Creates a level from the bytes of a level file or a Moving AI map.
WkResult wk_level_parse(const uint8_t *bytes, size_t size, WkLevelId *level);

// Creates a level from the bytes of a Tiled map or world, or an LDtk project. `def` may be null.
WkResult wk_level_import(const uint8_t *bytes,
                         size_t size,
                         const WkImportDef *def,
                         WkLevelId *level);

// Frees a level, and the texts that it has lent.
WkResult wk_level_destroy(WkLevelId level);

// Reads a level's title and sizes.
WkResult wk_level_get(WkLevelId level, WkLevel *result);

// Lists what was odd about the file, left out of the level, or decided without being asked for. Show
// these to whoever drew it.
WkResult wk_level_notes(WkLevelId level,
                        const char **notes,
                        size_t capacity,
                        size_t *count);

// Creates a copy of the grid of one floor. Create your world on that of floor 0.
WkResult wk_level_grid(WkLevelId level, uint32_t floor, WkGridId *grid);

// Gives a world on this level's grid its other floors, links, light, doors and lamps.
WkResult wk_level_furnish(WkLevelId level, WkWorldId world);

// Lists the posts, start, keys and so on of all floors.
WkResult wk_level_items(WkLevelId level, WkItem *items, size_t capacity, size_t *count);

// Adds the sentry, dog or camera of that post to a furnished world, with its facing, route, squad,
// keys and alarms.
WkResult wk_level_add_sentry(WkLevelId level,
                             WkWorldId world,
                             uint32_t floor,
                             WkCell post,
                             WkBehaviorId behavior,
                             WkAgentId *agent);

// Converts a position in cells to the editor's pixels, for a map that is isometric, infinite or has
// oblong tiles.
WkResult wk_level_to_pixels(WkLevelId level, uint32_t floor, WkVec2 cells, WkVec2 *pixels);

// The other way round.
WkResult wk_level_to_cells(WkLevelId level, uint32_t floor, WkVec2 pixels, WkVec2 *cells);

// Lists the objects of an imported level, in the file's order.
WkResult wk_level_objects(WkLevelId level, WkMapObject *objects, size_t capacity, size_t *count);

// Lists the points of the object with that index in the list.
WkResult wk_level_object_points(WkLevelId level,
                                size_t index,
                                WkVec2 *points,
                                size_t capacity,
                                size_t *count);

// Lists its properties, with those that it inherits. A list gives its name once for each item, and a
// member of a class is `property.member`.
WkResult wk_level_object_properties(WkLevelId level,
                                    size_t index,
                                    WkValue *properties,
                                    size_t capacity,
                                    size_t *count);

// What `wk_default_mover_def` calls.
WkResult wk_init_mover_def(WkMoverDef *def, size_t size);

// Creates a pathfinder on a copy of a grid. `def` may be null.
WkResult wk_pathfinder_create(WkGridId grid, const WkMoverDef *def, WkPathfinderId *finder);

// Frees a pathfinder.
WkResult wk_pathfinder_destroy(WkPathfinderId finder);

// Changes a cell, and repairs the index round it.
WkResult wk_pathfinder_set(WkPathfinderId finder, WkCell cell, WkTerrain terrain);

// Adds a link. Paths follow it whatever its key and kind are.
WkResult wk_pathfinder_add_link(WkPathfinderId finder, const WkLinkDef *def, WkLinkId *link);

// Opens or shuts a link.
WkResult wk_pathfinder_set_link_open(WkPathfinderId finder, WkLinkId link, bool is_open);

// Removes a link.
WkResult wk_pathfinder_remove_link(WkPathfinderId finder, WkLinkId link);

// Finishes the work that edits have deferred, so that searches run at full speed.
WkResult wk_pathfinder_catch_up(WkPathfinderId finder);

// Whether a path leads from one cell to the other. It takes no search.
WkResult wk_pathfinder_can_reach(WkPathfinderId finder, WkCell from, WkCell to, bool *can_reach);

// What `wk_default_path_def` calls.
WkResult wk_init_path_def(WkPathDef *def, size_t size);

// Searches for the cheapest path. `def` may be null. The pathfinder keeps the path for the next
// three calls, until the next search.
WkResult wk_pathfinder_find(WkPathfinderId finder,
                            WkCell from,
                            WkCell to,
                            const WkPathDef *def,
                            WkPath *path);

// Lists the cells of the last path.
WkResult wk_pathfinder_cells(WkPathfinderId finder, WkCell *cells, size_t capacity, size_t *count);

// Lists the links of the last path.
WkResult wk_pathfinder_links(WkPathfinderId finder,
                             WkPathLink *links,
                             size_t capacity,
                             size_t *count);

// Lists the corners of the last path when it is pulled tight, for a round body of that radius. All
// are in cells.
WkResult wk_pathfinder_smooth(WkPathfinderId finder,
                              float radius,
                              WkVec2 *points,
                              size_t capacity,
                              size_t *count);

// Creates an empty distance field, or flow field, by which a crowd walks to or from the same cells.
// `def` may be null.
WkResult wk_distance_field_create(const WkMoverDef *def, WkDistanceFieldId *field);

// Frees a distance field.
WkResult wk_distance_field_destroy(WkDistanceFieldId field);

// Fills the field with the cheapest paths to the nearest goal, up to a cost of `range`.
WkResult wk_distance_field_toward(WkDistanceFieldId field,
                                  WkGridId grid,
                                  const WkCell *goals,
                                  size_t count,
                                  float range);

// Fills the field with ways to flee, for the cells that a threat can reach at a cost of `range`.
WkResult wk_distance_field_away_from(WkDistanceFieldId field,
                                     WkGridId grid,
                                     const WkCell *threats,
                                     size_t count,
                                     float range);

// Reads one cell of the field.
WkResult wk_distance_field_at(WkDistanceFieldId field, WkCell cell, WkFlow *flow);

// Creates a replay of a recording, at its start. This plays it once, which takes about as long as
// its ticks did. `attachment` gets your own bytes, and may be null.
WkResult wk_replay_load(const uint8_t *bytes,
                        size_t size,
                        WkReplayId *replay,
                        WkBuffer *attachment);

// Frees a replay.
WkResult wk_replay_destroy(WkReplayId replay);

// Reads a replay's ticks.
WkResult wk_replay_get(WkReplayId replay, WkReplay *result);

// Goes to that tick, or the nearest that the recording holds.
WkResult wk_replay_seek(WkReplayId replay, uint64_t tick);

// Creates a snapshot of the world just after the current tick's step. You can draw it, or play on
// from there.
WkResult wk_replay_world(WkReplayId replay, WkWorldId *world);

// Lists every agent that is there in some tick.
WkResult wk_replay_agents(WkReplayId replay, WkAgentId *agents, size_t capacity, size_t *count);

// Lists why an agent does what it does in the current tick. The causes come newest first.
WkResult wk_replay_why(WkReplayId replay,
                       WkAgentId agent,
                       WkFact *facts,
                       size_t capacity,
                       size_t *count);

// Lists each rule that could have put an agent in that state in the current tick, with what failed.
// There are none if it is in that state.
WkResult wk_replay_why_not(WkReplayId replay,
                           WkAgentId agent,
                           const char *state,
                           WkFact *facts,
                           size_t capacity,
                           size_t *count);

// Lists what an agent noticed, was told and did over the whole recording, as causes, the oldest
// first.
WkResult wk_replay_timeline(WkReplayId replay,
                            WkAgentId agent,
                            WkFact *facts,
                            size_t capacity,
                            size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

// A `WkLinkDef` with the defaults.
static inline WkLinkDef wk_default_link_def(void) {
    WkLinkDef def;
    (void)wk_init_link_def(&def, sizeof def);
    return def;
}

// A `WkWorldDef` with the defaults.
static inline WkWorldDef wk_default_world_def(void) {
    WkWorldDef def;
    (void)wk_init_world_def(&def, sizeof def);
    return def;
}

// A `WkAgentDef` with the defaults.
static inline WkAgentDef wk_default_agent_def(void) {
    WkAgentDef def;
    (void)wk_init_agent_def(&def, sizeof def);
    return def;
}

// A `WkNoiseDef` with the defaults.
static inline WkNoiseDef wk_default_noise_def(void) {
    WkNoiseDef def;
    (void)wk_init_noise_def(&def, sizeof def);
    return def;
}

// A `WkDoorDef` with the defaults.
static inline WkDoorDef wk_default_door_def(void) {
    WkDoorDef def;
    (void)wk_init_door_def(&def, sizeof def);
    return def;
}

// A `WkSpotDef` with the defaults.
static inline WkSpotDef wk_default_spot_def(void) {
    WkSpotDef def;
    (void)wk_init_spot_def(&def, sizeof def);
    return def;
}

// A `WkImportDef` with the defaults.
static inline WkImportDef wk_default_import_def(void) {
    WkImportDef def;
    (void)wk_init_import_def(&def, sizeof def);
    return def;
}

// A `WkMoverDef` with the defaults.
static inline WkMoverDef wk_default_mover_def(void) {
    WkMoverDef def;
    (void)wk_init_mover_def(&def, sizeof def);
    return def;
}

// A `WkPathDef` with the defaults.
static inline WkPathDef wk_default_path_def(void) {
    WkPathDef def;
    (void)wk_init_path_def(&def, sizeof def);
    return def;
}

#endif /* WATCHKEEP_H */
