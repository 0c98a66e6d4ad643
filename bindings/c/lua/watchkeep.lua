-- Watchkeep for LuaJIT and LÖVE. It reads the declarations from the C header, so it has every call.
--
--     local wk = require("watchkeep")(header_text, "path/to/libwatchkeep.so")
--
-- `wk.world_step` is `wk_world_step`, but raises an error if the call fails. `wk.TERRAIN_WALL` is
-- `WK_TERRAIN_WALL`, and `wk.default_agent_def()` is `wk_default_agent_def()`.

local ffi = require("ffi")

--- Gives the header's declarations to the FFI, which has no preprocessor.
---@param header string
---@return table<string, integer> constants The numbers that the header defines.
local function declare(header)
    local constants = {}
    for name, value in header:gmatch("#define WK_([%u_]+) (%d+)") do
        constants[name] = tonumber(value)
    end
    local declarations = header:gsub("#ifdef __cplusplus.-#endif[^\n]*", ""):gsub("\n#[^\n]*", "\n")
    ffi.cdef((declarations:gsub("static inline.-\n}", "")))
    return constants
end

---@param header string The text of watchkeep.h.
---@param library string? The shared library's path. Without one, the system looks for it.
---@return table
return function(header, library)
    local wk = declare(header)
    local C = ffi.load(library or "watchkeep")

    ---@param call function
    ---@return function
    local function checked(call)
        return function(...)
            if call(...) ~= C.WK_RESULT_OK then
                error(ffi.string(C.wk_last_error()), 2)
            end
        end
    end

    for name in header:gmatch("\nWkResult wk_([%w_]+)%(") do
        wk[name] = checked(C["wk_" .. name])
    end
    for name, type_name in header:gmatch("\nWkResult wk_init_([%w_]+)%((%w+)") do
        wk["default_" .. name] = function()
            local def = ffi.new(type_name)
            wk["init_" .. name](def, ffi.sizeof(def))
            return def
        end
    end
    return setmetatable(wk, {
        __index = function(_, name)
            return C[(name:match("^%u") and "WK_" or "wk_") .. name]
        end,
    })
end
