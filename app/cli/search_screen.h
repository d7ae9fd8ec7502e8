/* What a search shows as it runs: rare finds, and on a terminal a line of progress. */
#ifndef CLI_SEARCH_SCREEN_H
#define CLI_SEARCH_SCREEN_H

#include <zoe/zoe.h>

struct search_screen {
    bool quiet, is_terminal, has_line;
    zoe_haul_contents start;
    unsigned long largest_still_life;
};

/* The haul must outlive the screen, unchanged. */
struct search_screen search_screen_open(zoe_haul *so_far, bool quiet);
void search_screen_update(struct search_screen *screen, zoe_search *search,
                          zoe_search_progress progress, double seconds);
/* Takes the line away until the next update. */
void search_screen_clear(struct search_screen *screen);

#endif
