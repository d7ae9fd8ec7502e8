#include "hotspots.h"

#include "cli/messages.h"
#include "widgets.h"

#include <stdlib.h>

bool ui_hotspot(struct ui_canvas *canvas, struct ui_rect rect, int key) {
    struct ui_hotspots *all = canvas->hotspots;
    if (all->count == all->capacity) {
        all->capacity = 2 * all->capacity + 32;
        all->spots = required(reallocarray(all->spots, all->capacity, sizeof *all->spots));
    }
    rect = ui_overlap(rect, canvas->clip);
    all->spots[all->count++] = (struct ui_hotspot){rect, key};
    return ui_inside(rect, all->mouse_x, all->mouse_y);
}

int ui_hotspot_key(const struct ui_hotspots *hotspots, int x, int y) {
    for (size_t i = hotspots->count; i-- > 0;)
        if (ui_inside(hotspots->spots[i].rect, x, y))
            return hotspots->spots[i].key;
    return 0;
}
