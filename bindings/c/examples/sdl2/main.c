// gem [RECORDING]: the window and the keys. On leaving, it writes the game to that file for the debugger.
#include "draw.h"

static const char *const TITLES[] = {
    [SNEAKING] = "Steal the gem. Arrows: move, Space: whistle, R: rewind, Tab: what the guards think",
    [CARRYING] = "Bring it back to the start",
    [WON] = "You won",
    [CAUGHT] = "Caught. Hold R to rewind",
};

static WkVec2 direction_of(const Uint8 *keys) {
    int x = keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
        y = keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP];
    float scale = x && y ? 0.7071f : 1;
    return (WkVec2){(float)x * scale, (float)y * scale};
}

int main(int argument_count, char **arguments) {
    static Game game;
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(WIDTH * TILE, HEIGHT * TILE, 0, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    game_start(&game);

    bool is_running = true, shows_overlays = false, whistles = false;
    double played_until = (double)SDL_GetTicks64();
    while (is_running) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            SDL_Keycode key = event.type == SDL_KEYDOWN && !event.key.repeat ? event.key.keysym.sym : 0;
            is_running &= event.type != SDL_QUIT && key != SDLK_ESCAPE;
            shows_overlays ^= key == SDLK_TAB;
            whistles |= key == SDLK_SPACE;
        }
        // The world takes 60 ticks a second, whatever the frame rate.
        const Uint8 *keys = SDL_GetKeyboardState(NULL);
        double now = (double)SDL_GetTicks64();
        played_until = SDL_max(played_until, now - 250);
        while (played_until < now) {
            played_until += 1000.0 / 60;
            if (keys[SDL_SCANCODE_R]) {
                game_rewind(&game);
            } else {
                game_tick(&game, direction_of(keys), whistles);
            }
            whistles = false;
        }
        SDL_SetWindowTitle(window, TITLES[game.now.stage]);
        draw(renderer, &game, shows_overlays);
        SDL_Delay(8);
    }
    if (argument_count > 1) {
        game_write_recording(&game, arguments[1]);
    }
    game_end(&game);
    SDL_Quit();
    return 0;
}
