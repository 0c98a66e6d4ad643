cmake_minimum_required(VERSION 3.16)
project(Gem C)
find_package(SDL2 REQUIRED)
find_package(Watchkeep REQUIRED HINTS "${CMAKE_CURRENT_LIST_DIR}/../..")

add_executable(gem main.c game.c draw.c)
target_link_libraries(gem Watchkeep::static SDL2::SDL2)
target_compile_definitions(gem PRIVATE SDL_MAIN_HANDLED)
