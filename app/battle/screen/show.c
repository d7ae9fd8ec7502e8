#include "show.h"

int show_beat_end(const struct show *show) {
    int end = show->first;
    while (end < show->incidents.count && show->incidents.at[end].kind == INCIDENT_MOVE)
        end++;
    return end + (end == show->first && !show_is_over(show));
}

double show_beat_seconds(const struct show *show) {
    static const double seconds[] = {
        [INCIDENT_MOVE] = 0.55, [INCIDENT_CRASH] = 1.0, [INCIDENT_RAM] = 1.0,
        [INCIDENT_PUSH] = 0.4,  [INCIDENT_SHOT] = 1.1,  [INCIDENT_JAM] = 0.7,
        [INCIDENT_WRECK] = 0.9};
    return seconds[show->incidents.at[show->first].kind];
}

void show_next_beat(struct show *show) {
    for (int end = show_beat_end(show); show->first < end; show->first++) {
        const struct incident *incident = &show->incidents.at[show->first];
        show->position.ships[incident->seat] = incident->after;
    }
    show->progress = 0;
}

bool show_has_ship(const struct show *show, int seat) {
    for (int i = show->first; i < show->incidents.count; i++)
        if (show->incidents.at[i].seat == seat)
            return true;
    return show->position.ships[seat].hull > 0;
}
