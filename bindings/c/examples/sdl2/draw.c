#include "draw.h"

enum { SIDES = 24, MAX_SHAPES = 2048 };

static void set_color(SDL_Renderer *renderer, WkColor color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
}

static void fill(SDL_Renderer *renderer, WkColor color, SDL_FRect rect) {
    set_color(renderer, color);
    SDL_RenderFillRectF(renderer, &rect);
}

static SDL_FRect tile(WkCell cell) {
    return (SDL_FRect){(float)cell.x * TILE, (float)cell.y * TILE, TILE, TILE};
}

static void polygon(SDL_Renderer *renderer, WkColor color, WkVec2 center, float radius, int sides) {
    SDL_Vertex corners[3];
    for (int side = 0; side < sides; side++) {
        for (int i = 0; i < 3; i++) {
            float angle = (float)(side + i) * 6.2831853f / (float)sides, reach = i == 2 ? 0 : radius;
            SDL_FPoint point = {center.x + SDL_cosf(angle) * reach, center.y + SDL_sinf(angle) * reach};
            corners[i] = (SDL_Vertex){point, {color.r, color.g, color.b, color.a}, {0, 0}};
        }
        SDL_RenderGeometry(renderer, NULL, corners, 3, NULL, 0);
    }
}

static void draw_map(SDL_Renderer *renderer, const Game *game) {
    WkDoor doors[8];
    size_t count;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            SDL_FRect rect = tile((WkCell){x, y});
            if (!is_wall(game, x, y)) {
                fill(renderer, (x + y) % 2 ? (WkColor){30, 35, 48, 255} : (WkColor){33, 39, 53, 255}, rect);
                continue;
            }
            fill(renderer, (WkColor){86, 98, 124, 255}, rect);
            if (!is_wall(game, x, y + 1)) {
                fill(renderer, (WkColor){58, 66, 88, 255}, (SDL_FRect){rect.x, rect.y + TILE - 10, TILE, 10});
            }
        }
    }
    must(wk_world_doors(game->world, doors, 8, &count));
    for (size_t i = 0; i < count; i++) {
        SDL_FRect rect = tile(doors[i].cell);
        float length = doors[i].state == WK_DOOR_STATE_OPEN ? 7 : TILE;
        fill(renderer, (WkColor){176, 124, 72, 255}, (SDL_FRect){rect.x + 14, rect.y, 12, length});
    }
}

// Triangles from the guard to each side of what he sees.
static void draw_cone(SDL_Renderer *renderer, WkWorldId world, const WkAgent *guard, WkColor color) {
    static WkVec2 outline[1024];
    size_t count;
    must(wk_agent_sight_outline(world, guard->id, 1, outline, SDL_arraysize(outline), &count));
    SDL_Color bright = {color.r, color.g, color.b, 90}, faint = {color.r, color.g, color.b, 25};
    for (size_t i = 0; i < count; i++) {
        WkVec2 one = outline[i], next = outline[(i + 1) % count];
        SDL_Vertex corners[] = {{{guard->position.x, guard->position.y}, bright, {0, 0}},
                                {{one.x, one.y}, faint, {0, 0}},
                                {{next.x, next.y}, faint, {0, 0}}};
        SDL_RenderGeometry(renderer, NULL, corners, 3, NULL, 0);
    }
}

static void draw_guard(SDL_Renderer *renderer, const Game *game, size_t index) {
    WkAgent guard;
    WkVec2 at = game->now.guards[index];
    must(wk_world_agent(game->world, game->guards[index], &guard));
    WkColor color = {250, (uint8_t)(210 - 140 * guard.suspicion), 80, 255};
    draw_cone(renderer, game->world, &guard, color);
    polygon(renderer, color, at, 15, SIDES);
    WkVec2 eye = {at.x + guard.intent.facing.x * 8, at.y + guard.intent.facing.y * 8};
    polygon(renderer, (WkColor){25, 25, 35, 255}, eye, 4, SIDES);
    fill(renderer, color, (SDL_FRect){at.x - 15, at.y - 24, 30 * guard.suspicion, 4});
}

// SDL draws no text, so the labels are left out.
static void draw_overlay(SDL_Renderer *renderer, WkWorldId world, WkOverlay overlay) {
    static WkShape shapes[MAX_SHAPES];
    WkBounds bounds;
    size_t count;
    must(wk_world_bounds(world, &bounds));
    must(wk_world_shapes(world, overlay, bounds, (WkAgentId){0}, shapes, MAX_SHAPES, &count));
    for (const WkShape *it = shapes; it < shapes + count; it++) {
        if (it->kind == WK_SHAPE_KIND_RECT) {
            fill(renderer, it->color,
                 (SDL_FRect){it->from.x, it->from.y, it->to.x - it->from.x, it->to.y - it->from.y});
        } else if (it->kind == WK_SHAPE_KIND_DISC) {
            polygon(renderer, it->color, it->from, it->radius, SIDES);
        } else if (it->kind == WK_SHAPE_KIND_LINE) {
            set_color(renderer, it->color);
            SDL_RenderDrawLineF(renderer, it->from.x, it->from.y, it->to.x, it->to.y);
        }
    }
}

void draw(SDL_Renderer *renderer, const Game *game, bool shows_overlays) {
    const State *now = &game->now;
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    draw_map(renderer, game);
    polygon(renderer, (WkColor){90, 205, 240, 50}, game->start, 18, 6);
    for (size_t i = 0; i < game->guard_count; i++) {
        draw_guard(renderer, game, i);
    }
    if (shows_overlays) {
        draw_overlay(renderer, game->world, WK_OVERLAY_SQUADS);
        draw_overlay(renderer, game->world, WK_OVERLAY_PATHS);
    }
    WkColor faded = {255, 255, 255, (uint8_t)(now->whistle_ticks * 3)};
    polygon(renderer, faded, now->whistle, (float)(34 - now->whistle_ticks) * 4, 2 * SIDES);
    polygon(renderer, (WkColor){90, 205, 240, 255}, now->player, 12, SIDES);
    bool has_gem = now->stage == CARRYING || now->stage == WON;
    polygon(renderer, (WkColor){240, 90, 190, 255}, has_gem ? now->player : game->gem, has_gem ? 8 : 13, 4);
    if (now->stage == WON || now->stage == CAUGHT) {
        WkColor tint = now->stage == WON ? (WkColor){80, 220, 130, 70} : (WkColor){230, 50, 50, 70};
        fill(renderer, tint, (SDL_FRect){0, 0, WIDTH * TILE, HEIGHT * TILE});
    }
    SDL_RenderPresent(renderer);
}
