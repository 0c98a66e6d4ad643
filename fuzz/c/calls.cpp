// Calls the C interface as the fuzzer's bytes say. Each call's arguments follow from its declaration
// in the header, so a new call is fuzzed without a change here.
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <functional>
#include <tuple>
#include <utility>

#include "arguments.hpp"

namespace {

constexpr int MAX_CALLS = 100;

const char *const LEVEL = "Yard\n############\n#P...#.....#\n#..S.......#\n#....#..~..#\n#....#.....#\n"
                          "#.........G#\n#A...#.....#\n############\n";
const char *const MAP = R"(<map width="3" height="2" tilewidth="8" tileheight="8">
    <layer name="W"><data encoding="csv">0,1,0,0,0,0</data></layer>
    <objectgroup><object id="1" name="guard" x="4" y="4"><polyline points="0,0 9,9"/>
    <properties><property name="squad" type="int" value="1"/></properties></object></objectgroup></map>)";
const char *const BEHAVIOR = "version = 1\nextends = 'base.toml'\n";

void require(bool holds, const char *what) {
    if (holds)
        return;
    std::fprintf(stderr, "ERROR: %s: %s\n", what, wk_last_error());
    std::abort();
}

void expect_ok(WkResult result) {
    require(result == WK_RESULT_OK, "a valid call was refused");
}

// Whether a count comes next among the parameters, perhaps after more pointers that share it.
template <class... None> constexpr bool is_counted = false;
template <class Next, class... Rest>
constexpr bool is_counted<Next, Rest...> = std::is_same_v<Next, size_t> ||
                                           (std::is_pointer_v<Next> && is_counted<Rest...>);

// The arguments of one call.
struct Arguments {
    Caller &caller;
    // The length of its arrays, and whether one is still waiting for that to be passed.
    size_t count;
    bool is_count_due = false;
    std::vector<std::function<void()>> notes = {};

    template <class T, bool is_array> T make() {
        using Item = std::remove_pointer_t<T>;
        if constexpr (std::is_same_v<T, const uint8_t *>) {
            is_count_due = true;
            return caller.file(count);
        } else if constexpr (std::is_pointer_v<T> && !std::is_same_v<T, const char *>) {
            is_count_due = is_array;
            size_t length = is_array ? count : 1;
            if constexpr (std::is_const_v<Item>) {
                return caller.array<std::remove_const_t<Item>>(length);
            } else {
                if (caller.rarely())
                    return nullptr;
                Item *results = caller.allocate<Item>(length);
                notes.emplace_back([this, results, length] {
                    std::for_each(results, results + length, [&](Item &it) { caller.note(it); });
                });
                return results;
            }
        } else {
            if constexpr (std::is_same_v<T, size_t>) {
                if (std::exchange(is_count_due, false))
                    return count;
            }
            T value{};
            caller.fill(value);
            return value;
        }
    }

    template <class T, class... Rest> std::tuple<T, Rest...> make_all() {
        std::tuple<T> first{make<T, is_counted<Rest...>>()};
        if constexpr (sizeof...(Rest) == 0) {
            return first;
        } else {
            return std::tuple_cat(first, make_all<Rest...>());
        }
    }
};

template <class... Parameters> WkResult invoke(Caller &caller, WkResult (*function)(Parameters...)) {
    Arguments arguments{caller, caller.pick<size_t>({0, 1, 2, 4, 9, 64})};
    WkResult result = std::apply(function, arguments.make_all<Parameters...>());
    for (const auto &note : arguments.notes)
        note();
    return result;
}

// The `wk_init_` calls, whose count is of bytes.
template <class Def> WkResult invoke(Caller &caller, WkResult (*init)(Def *, size_t)) {
    size_t size = caller.byte();
    return init(caller.rarely() ? nullptr : reinterpret_cast<Def *>(caller.allocate<char>(size)), size);
}

template <auto function> WkResult call(Caller &caller) {
    return invoke(caller, function);
}

std::string stream_path() {
    return std::filesystem::temp_directory_path() / ("watchkeep-fuzz-" + std::to_string(getpid()));
}

// The only call that writes a file, so the fuzzer does not choose its path.
template <> WkResult call<wk_world_stream_recording>(Caller &caller) {
    WkWorldId world{};
    caller.fill(world);
    return wk_world_stream_recording(world, caller.rarely() ? nullptr : stream_path().c_str(),
                                     caller.pick<uint64_t>({1 << 20, 40000, 4096, 0, UINT64_MAX}));
}

// Some ticks of a game's loop, which single calls would seldom add up to.
WkResult play(Caller &caller) {
    WkWorldId world{};
    WkWorld about{};
    caller.fill(world);
    WkResult result = wk_world_get(world, &about);
    for (int ticks = caller.byte() % 8; ticks >= 0 && result == WK_RESULT_OK; ticks--) {
        result = wk_world_step(world);
        for (uint64_t id : caller.ids[typeid(WkAgentId)]) {
            WkAgent agent{};
            if (wk_world_agent(world, {id}, &agent) != WK_RESULT_OK)
                continue;
            caller.note(agent);
            WkVec2 to{agent.position.x + agent.intent.velocity.x * about.tick_seconds,
                      agent.position.y + agent.intent.velocity.y * about.tick_seconds};
            wk_world_set_agent_position(wk_world_on_floor(world, agent.floor), {id}, to);
        }
    }
    return result;
}

WkResult (*const CALLS[])(Caller &) = {
#include "calls.inc"
    play, play, play, play, play, play,
};
static_assert(std::size(CALLS) <= 256, "one byte chooses the call");

// Makes one object of most kinds, so that the first calls have something to work on.
void set_up(Caller &caller) {
    WkLevelId level{};
    WkWorldId world{};
    WkTargetId target{};
    WkPathfinderId finder{};
    WkWorldDef def = wk_default_world_def();
    def.tick_seconds = 0.2F;
    def.moves_by_cells = caller.byte() % 2;
    def.work_budget = caller.pick<uint32_t>({def.work_budget, 1000, 1});
    expect_ok(wk_level_parse(reinterpret_cast<const uint8_t *>(LEVEL), std::strlen(LEVEL), &level));
    expect_ok(wk_level_grid(level, 0, &def.grid));
    expect_ok(wk_pathfinder_create(def.grid, nullptr, &finder));
    expect_ok(wk_world_create(&def, &world));
    if (caller.byte() % 2)
        expect_ok(wk_world_start_recording(world));
    expect_ok(wk_world_add_target(world, {8.5F, 2.5F}, &target));
    caller.note_all(level, def.grid, finder, world, target);
    for (float y : {2.5F, 5.5F}) {
        WkAgentDef agent = wk_default_agent_def();
        const WkPlace places[] = {{"alarm", {1.5F, 6.5F}, {}}, {"guard", {9.5F, 1.5F}, {}}};
        const char *name =
            caller.pick({"guard", "soldier", "dog", "civilian", "companion", "sentry", "crow"});
        expect_ok(wk_behavior_stock(name, &agent.behavior));
        agent.position = {3.5F, y};
        agent.squad = 0;
        agent.places = places;
        agent.place_count = std::size(places);
        WkAgentId id{};
        wk_world_add_agent(world, &agent, &id);
        caller.note_all(agent.behavior, id);
    }
}

// Whatever calls have made a world, its save must load as the same world.
void check_save(WkWorldId world) {
    WkBuffer save{};
    WkWorldId loaded{};
    uint64_t before = 0;
    uint64_t after = 0;
    if (wk_world_checksum(world, &before) == WK_RESULT_STALE_ID)
        return;
    expect_ok(wk_world_save(world, nullptr, 0, &save));
    expect_ok(wk_world_load(save.data, save.size, &loaded, nullptr));
    expect_ok(wk_world_checksum(loaded, &after));
    require(before == after, "a loaded world differs");
    expect_ok(wk_world_destroy(loaded));
    expect_ok(wk_buffer_destroy(save));
}

template <class Id> void destroy_all(Caller &caller, WkResult (*destroy)(Id)) {
    for (uint64_t id : caller.ids[typeid(Id)])
        destroy({id});
}

} // namespace

extern "C" void make_calls(const uint8_t *input, size_t size) {
    Caller caller{input, size, {}, {BEHAVIOR, MAP, LEVEL}, {}, {}};
    set_up(caller);
    for (int calls = 0; calls < MAX_CALLS && caller.left > 0; calls++) {
        WkResult result = CALLS[caller.byte() % std::size(CALLS)](caller);
        require(result != WK_RESULT_INTERNAL, "the library has a bug");
        require(result == WK_RESULT_OK || *wk_last_error() != 0, "a failure has no message");
        std::for_each(caller.lent.begin(), caller.lent.end(), std::free);
        caller.lent.clear();
    }
    check_save({caller.ids[typeid(WkWorldId)].front()});

    destroy_all(caller, wk_world_destroy);
    destroy_all(caller, wk_grid_destroy);
    destroy_all(caller, wk_behavior_destroy);
    destroy_all(caller, wk_level_destroy);
    destroy_all(caller, wk_pathfinder_destroy);
    destroy_all(caller, wk_distance_field_destroy);
    destroy_all(caller, wk_replay_destroy);
    for (uint64_t id : caller.ids[typeid(WkBufferId)])
        wk_buffer_destroy({nullptr, 0, {id}});
    require(wk_object_count() == 0, "an object was made whose id was never given");
    std::remove(stream_path().c_str());
}
