/* The common names of objects in Life. */
#include "analysis/apgcode.h"

static const struct {
    const char *apgcode, *name;
} names[] = {
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_25a4", "barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs10_32qr", "block on table"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xp30_w33z8kqrqk8zzzw33", "queen bee shuttle"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
};

const char *common_name(const char *apgcode, struct transitions transitions) {
    for (size_t i = 0; i < COUNT_OF(names) && transitions_are_life(transitions); i++)
        if (strcmp(apgcode, names[i].apgcode) == 0)
            return names[i].name;
    return NULL;
}
