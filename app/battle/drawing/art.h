/* The things on the map, as the window paints them and as the terminal spells them. */
#ifndef BATTLE_DRAWING_ART_H
#define BATTLE_DRAWING_ART_H

#include "battle/screen/layout.h"

#define SPACE_COLOUR 0x070a12
#define GUN_COLOUR 0xffb454

static inline ui_colour seat_colour(int seat) {
    static const ui_colour colours[MOST_SHIPS] = {0x5fafff, 0xff5f5f, 0xd787ff, 0xffd75f};
    return colours[seat];
}

static inline ui_colour planet_colour(int planet) {
    static const ui_colour colours[PLANETS] = {0x4fc3c7, 0x6fbf73, 0xc9764f, 0x9a86d6};
    return colours[planet];
}

struct stagecraft {
    struct ui_canvas *canvas;
    const struct battle_layout *layout;
};

/* A ship, perhaps between squares and between facings. */
struct figure {
    struct ship ship;
    ui_colour colour;
    struct ui_point centre;
    double heading; /* quarter turns from north */
    double thrust;  /* from 0 to 1 */
    double size;    /* 1 fills a square */
    char initial;
    bool crowded; /* by a ship on the square above or below */
};

/* Each `progress` runs from 0 to 1. */
struct art {
    void (*space)(struct stagecraft on, const struct position *position);
    void (*cover)(struct stagecraft on, struct square at, int dice);
    void (*option)(struct stagecraft on, struct pose from, int order, ui_colour colour);
    void (*ghost)(struct stagecraft on, struct pose from, struct pose to, ui_colour colour);
    void (*ship)(struct stagecraft on, const struct figure *figure);
    void (*reticle)(struct stagecraft on, struct square at, ui_colour colour);
    void (*bolt)(struct stagecraft on, struct ui_point from, struct ui_point to, double progress,
                 ui_colour colour);
    /* `reach` is in squares. */
    void (*burst)(struct stagecraft on, struct ui_point centre, double reach, double progress,
                  ui_colour colour);
};

extern const struct art battle_window_art, battle_terminal_art;

static inline const char *facing_arrow(enum facing facing) {
    static const char *const arrows[] = {"▲", "▶", "▼", "◀"};
    return arrows[facing];
}

#endif
