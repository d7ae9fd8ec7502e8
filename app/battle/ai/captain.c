/* The table is a best reply, several turns deep, to a rival that steers at random. */
#include "captain.h"

#include <math.h>

enum { SWEEPS = 12 };

#define DISCOUNT 0.5F
#define ZEAL 0.6F /* what a die dealt is worth beyond a die taken */
#define PULL 0.1F /* the cost in dice of each square between the ships */
/* An order that is this many dice worse is played e times less often. No order has no chance, so
 * the captain cannot be caught in a loop. */
#define WHIM 0.2F

static const struct pose origin = {{0, 0}, NORTH};

static int within_reach(int distance) {
    return FRAME_REACH + (abs(distance) <= FRAME_REACH ? distance
                          : distance < 0               ? -FRAME_REACH
                                                       : FRAME_REACH);
}

static int place_of(struct pose own, struct pose rival) {
    struct offset offset = offset_from(own, rival.at);
    return (within_reach(offset.ahead) * FRAME_WIDTH + within_reach(offset.right)) * 4 +
           (int)turned(rival.facing, -(int)own.facing);
}

/* For a ship at the origin. */
static struct pose rival_at(int place) {
    struct offset offset = {place / 4 / FRAME_WIDTH - FRAME_REACH,
                            place / 4 % FRAME_WIDTH - FRAME_REACH};
    return (struct pose){square_from(origin, offset), (enum facing)(place % 4)};
}

static float worth_of(struct pose rival) {
    return (1 + ZEAL) * (float)dice_against(origin, rival.at) -
           (float)dice_against(rival, origin.at) -
           PULL * sqrtf((float)squared_distance(origin.at, rival.at));
}

/* The worth of each place, averaged over the rival's move, which is still to come. */
static void await_rival(const float *value, float *awaited) {
    for (int place = 0; place < FRAME_PLACES; place++) {
        float total = 0;
        FOR_HELM (order, HELM_ALL) {
            struct pose rival = helm_aim(rival_at(place), order);
            total += worth_of(rival) + DISCOUNT * value[place_of(origin, rival)];
        }
        awaited[place] = total / HELM_ORDERS;
    }
}

void captain_solve(struct captain *captain) {
    float value[FRAME_PLACES] = {0}, awaited[FRAME_PLACES];
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        await_rival(value, awaited);
        for (int place = 0; place < FRAME_PLACES; place++) {
            struct per_order *worth = &captain->weight[place];
            *worth = (struct per_order){{0}};
            FOR_HELM (order, HELM_DISTINCT)
                worth->of[order] = awaited[place_of(helm_aim(origin, order), rival_at(place))];
            value[place] = worth->of[best_order(worth, HELM_DISTINCT)];
        }
    }
    for (int place = 0; place < FRAME_PLACES; place++)
        FOR_HELM (order, HELM_DISTINCT) {
            float *entry = &captain->weight[place].of[order];
            *entry = expf((*entry - value[place]) / WHIM);
        }
}

struct plan captain_plan(const struct captain *captain, const struct atlas *atlas,
                         const struct position *position, int seat) {
    const struct ship *ship = &position->ships[seat];
    int rival = nearest_rival(position, seat);
    const struct per_order *entry =
        &captain->weight[place_of(ship->pose, position->ships[rival].pose)];
    struct per_order weight = {{0}};
    FOR_HELM (order, atlas_choices(atlas, ship))
        weight.of[order] = entry->of[order];
    return (struct plan){normalised(weight), rival};
}
