# Builds the tests and the benchmark against a package that CMAKE_PREFIX_PATH names.
cmake_minimum_required(VERSION 3.16)
project(WatchkeepTests C)
find_package(Watchkeep 0.1 REQUIRED)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
# Without the last option, the compiler may round the hosts' arithmetic differently from Rust.
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -ffp-contract=off)
# Warnings about the header count too.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

function(program name library)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} Watchkeep::${library} m)
endfunction()

program(errors shared errors.c)
program(world shared world.c)
program(maps static maps.c)
program(exchange shared exchange.c)
program(golden shared golden/scenes.c golden/host.c golden/trace.c)
program(guards shared ../bench/guards.c)

if(NOT CMAKE_CROSSCOMPILING)
    enable_language(CXX)
    set(CMAKE_CXX_STANDARD 17)
    set(CMAKE_CXX_EXTENSIONS OFF)
    find_package(Threads REQUIRED)
    program(threads shared threads.cpp)
    target_link_libraries(threads Threads::Threads)
endif()
