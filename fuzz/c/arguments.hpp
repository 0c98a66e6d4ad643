// Makes arguments of every type from the fuzzer's bytes, and takes note of results.
//
// It keeps the interface's contract: a pointer is null or has as many values as its count says, and a
// text ends in a NUL. Each gets an allocation of just that size, so AddressSanitizer sees any overrun.
#pragma once

#include <watchkeep.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <type_traits>
#include <typeindex>
#include <vector>

template <class T, class = void> constexpr bool is_id = false;
template <class T>
constexpr bool is_id<T, std::enable_if_t<std::is_same_v<decltype(T::value), uint64_t>>> = true;

struct Caller {
    const uint8_t *input;
    size_t left;
    // Every id that the library has given, also those that are stale by now.
    std::map<std::type_index, std::vector<uint64_t>> ids;
    // Files to read: some texts, and every buffer that the library has given.
    std::vector<std::string> files;
    // What the current call's pointers point to.
    std::vector<void *> lent;

    uint8_t byte() {
        return left == 0 ? 0 : (left--, *input++);
    }

    // Never true of a 0, so an input that has run out gives plain values.
    bool rarely() {
        return byte() >= 248;
    }

    template <class T> T pick(std::initializer_list<T> options) {
        return options.begin()[byte() % options.size()];
    }

    template <class T> T *allocate(size_t count) {
        return static_cast<T *>(lent.emplace_back(std::calloc(count, sizeof(T))));
    }

    template <class T> T *array(size_t count) {
        if (rarely())
            return nullptr;
        T *items = allocate<T>(count);
        std::for_each(items, items + count, [&](T &item) { fill(item); });
        return items;
    }

    template <class T> void list(const T *&items, size_t &count) {
        count = byte() % 5;
        items = array<T>(count);
    }

    const uint8_t *file(size_t &size) {
        std::string bytes = files[files.size() - 1 - byte() % files.size()];
        if (rarely())
            bytes.resize(bytes.size() * byte() / 256);
        if (rarely() && !bytes.empty()) {
            size_t at = bytes.size() * byte() / 256;
            bytes[at] = static_cast<char>(byte());
        }
        size = bytes.size();
        if (rarely())
            return nullptr;
        return static_cast<uint8_t *>(std::memcpy(allocate<uint8_t>(size), bytes.data(), size));
    }

    template <class... T> void fill_all(T &...values) {
        (fill(values), ...);
    }

    // Each of these keeps its default half of the time.
    template <class... T> void vary(T &...values) {
        ((byte() % 2 ? fill(values) : void()), ...);
    }

    template <class Def, class... T> void vary_def(Def &def, T &...values) {
        if (rarely())
            def.size = pick<size_t>({0, sizeof def - 1, sizeof def + 8, SIZE_MAX});
        vary(values...);
    }

    void fill(bool &flag) {
        flag = byte() % 2;
    }

    // No number makes a grid or a reservation that is allowed but takes seconds.
    template <class T> std::enable_if_t<std::is_integral_v<T>> fill(T &number) {
        uint8_t choice = byte();
        int64_t edge = choice < 224 ? choice % (choice < 96 ? 3 : 14)
                                    : pick<int64_t>({-1, -2, 63, 64, 99, 255, 256, 4097, 65536, 1000001,
                                                     INT32_MAX, INT32_MIN, INT64_MAX, INT64_MIN});
        number = static_cast<T>(edge);
    }

    void fill(WkTerrain &terrain) {
        terrain = pick<WkTerrain>({0, 1, 2, 3, 4, 5, 0x200, 0x6300, 0xffff});
    }

    void fill(float &number) {
        uint8_t choice = byte();
        number = choice < 224 ? static_cast<float>(choice % 56) / 4
                              : pick<float>({-0.5F, -9, 0.001F, 1e-4F, 1e-38F, 60, 360, 1e4F, 999999, -1e6F,
                                             1e9F, 3e38F, INFINITY, -INFINITY, NAN});
    }

    // In C an enum holds any `int`.
    template <class T> std::enable_if_t<std::is_enum_v<T>> fill(T &value) {
        int number = byte() % 9 - (rarely() ? 9 : 0);
        std::memcpy(&value, &number, sizeof value);
    }

    template <class T> std::enable_if_t<is_id<T>> fill(T &id) {
        const auto &known = ids[typeid(T)];
        id.value = known.empty() ? 0 : known[known.size() - 1 - byte() % known.size()];
        if (rarely())
            id.value = pick<uint64_t>({0, UINT64_MAX, id.value ^ (1ULL << 32)});
        if constexpr (std::is_same_v<T, WkWorldId>) {
            if (byte() >= 224)
                id = wk_world_on_floor(id, pick<uint32_t>({1, 0, 2, 1000, WK_NONE}));
        }
    }

    void fill(const char *&text) {
        std::string chosen = pick<const char *>(
            {"guard",  "sentry", "soldier", "dog",    "civilian", "companion", "crow",   "alarm", "noise",
             "scent",  "body",   "patrol",  "chase",  "search",   "notice",    "locker", "chat",  "health",
             "stairs", "any",    "shape",   "tile:1", "layer:W",  "\xff",      "\n",     ""});
        if (rarely())
            chosen.append(byte(), 'x');
        text = rarely() ? nullptr : std::strcpy(allocate<char>(chosen.size() + 1), chosen.c_str());
    }

    void fill(WkVec2 &it) {
        fill_all(it.x, it.y);
    }
    void fill(WkCell &it) {
        fill_all(it.x, it.y);
    }
    void fill(WkBounds &it) {
        fill_all(it.min, it.max);
    }
    void fill(WkSubject &it) {
        vary(it.agent, it.target);
    }
    void fill(WkBuffer &it) {
        fill(it.id);
    }
    void fill(WkFloorChoice &it) {
        fill_all(it.is_given, it.number);
    }
    void fill(WkFloorPosition &it) {
        fill_all(it.position, it.floor);
    }
    void fill(WkPlace &it) {
        fill_all(it.name, it.position, it.floor);
    }
    void fill(WkPurpose &it) {
        fill_all(it.name, it.purpose);
    }
    void fill(WkWaypoint &it) {
        fill_all(it.position, it.pause_seconds, it.facing, it.floor);
    }

    void fill(WkCollider &it) {
        fill_all(it.kind, it.radius);
        list(it.points, it.point_count);
    }

    void fill(WkFiles &it) {
        it.context = this;
        if (rarely())
            return;
        it.read = [](void *context, const char *, const uint8_t **data, size_t *size) {
            auto &caller = *static_cast<Caller *>(context);
            *data = caller.file(*size);
            return !caller.rarely();
        };
    }

    void fill(WkThreads &it) {
        fill(it.count);
        if (rarely())
            return;
        it.run = [](void *, WkJob job, void *jobs, size_t count) {
            while (count > 0)
                job(jobs, --count);
        };
    }

    void fill(WkLinkDef &it) {
        it = wk_default_link_def();
        fill_all(it.from, it.to);
        vary_def(it, it.kind, it.from_floor, it.to_floor, it.cost, it.key, it.muffling, it.is_one_way,
                 it.is_wide);
    }

    void fill(WkWorldDef &it) {
        it = wk_default_world_def();
        vary_def(it, it.grid, it.seed, it.wrap, it.cell_size, it.tick_seconds, it.subdivision, it.work_budget,
                 it.moves_by_cells);
    }

    void fill(WkAgentDef &it) {
        it = wk_default_agent_def();
        fill_all(it.behavior, it.position);
        list(it.route, it.route_count);
        list(it.places, it.place_count);
        vary_def(it, it.facing, it.kind, it.name, it.tag, it.keys, it.team, it.squad, it.has_radio,
                 it.is_sighted_by_host);
    }

    void fill(WkNoiseDef &it) {
        it = wk_default_noise_def();
        vary_def(it, it.kind, it.name, it.loudness, it.team);
    }

    void fill(WkDoorDef &it) {
        it = wk_default_door_def();
        vary_def(it, it.state, it.key, it.muffling);
    }

    void fill(WkSpotDef &it) {
        it = wk_default_spot_def();
        fill_all(it.kind, it.position);
        vary_def(it, it.task, it.facing, it.partner, it.opening_seconds, it.has_partner, it.is_hiding_place);
    }

    void fill(WkImportDef &it) {
        it = wk_default_import_def();
        list(it.wall_rules, it.wall_rule_count);
        list(it.floor_rules, it.floor_rule_count);
        list(it.purposes, it.purpose_count);
        list(it.file_names, it.file_name_count);
        vary_def(it, it.files, it.level, it.project, it.world_layout, it.subdivision);
    }

    void fill(WkMoverDef &it) {
        it = wk_default_mover_def();
        vary_def(it, it.body_size, it.is_four_way, it.uses_landmarks);
    }

    void fill(WkPathDef &it) {
        it = wk_default_path_def();
        vary_def(it, it.within, it.budget, it.or_partial);
    }

    // Keeps a result's ids for later calls, and reads its texts to their ends.
    template <class T> void note(const T &result) {
        if constexpr (is_id<T>) {
            if (result.value != 0)
                ids[typeid(T)].push_back(result.value);
        }
    }

    template <class... T> void note_all(const T &...results) {
        (note(results), ...);
    }

    void note(const char *text) {
        if (text != nullptr)
            last_text = text;
    }

    void note(const WkBuffer &it) {
        note(it.id);
        if (it.data != nullptr)
            files.emplace_back(reinterpret_cast<const char *>(it.data), it.size);
    }

    void note(const WkTask &it) {
        note_all(it.id, it.name);
        std::for_each(it.args, it.args + it.arg_count, [&](const WkValue &value) { note(value); });
    }

    void note(const WkValue &it) {
        note_all(it.name, it.text);
    }
    void note(const WkEvent &it) {
        note_all(it.name, it.previous, it.task, it.report.about.named_kind);
    }
    void note(const WkAgent &it) {
        note_all(it.state, it.kind, it.pattern, it.suspicion_level, it.task);
    }
    void note(const WkStimulus &it) {
        note(it.named_kind);
    }
    void note(const WkShape &it) {
        note(it.text);
    }
    void note(const WkLink &it) {
        note_all(it.id, it.kind);
    }
    void note(const WkFact &it) {
        note_all(it.text, it.name);
    }
    void note(const WkLevel &it) {
        note(it.title);
    }
    void note(const WkMapObject &it) {
        note_all(it.id, it.class_name, it.name, it.layer);
    }

    std::string last_text;
};
