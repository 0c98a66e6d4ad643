#ifndef DRAW_H
#define DRAW_H

#include "game.h"
#include <SDL.h>

void draw(SDL_Renderer *renderer, const Game *game, bool shows_overlays);

#endif
