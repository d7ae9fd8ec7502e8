#include "atlas.h"

#include <string.h>

static struct exchange exchange_between(const struct ruleset *rules, struct pose own,
                                        struct pose other) {
    if (rules->collisions && same_square(own.at, other.at))
        return (struct exchange){COLLISION_DICE, COLLISION_DICE,
                                 (uint8_t)side_rammed(other.facing, own.facing), true};
    return (struct exchange){(uint8_t)dice_against(own, other.at),
                             (uint8_t)dice_against(other, own.at),
                             (uint8_t)side_shot(other, own.at)};
}

void atlas_fill(struct atlas *atlas, const struct ruleset *rules, struct planets planets) {
    memset(atlas, 0, sizeof *atlas);
    atlas->opening = position_opening(rules, planets, FEWEST_SHIPS);
    for (int own = 0; own < POSES; own++) {
        struct pose pose = indexed_pose(own);
        if (planet_at(&atlas->opening, pose.at))
            continue;
        for (int order = 0; order < HELM_ORDERS; order++) {
            struct course course = course_of(&atlas->opening, pose, order);
            atlas->next[own][order] =
                (uint16_t)(course.passage == PASSAGE_LOST ? POSE_LOST : pose_index(course.end));
            atlas->crashes[own][order] = (uint8_t)course.crashes;
            if (course.passage == PASSAGE_CLEAR)
                atlas->clear[own] |= HELM_DISTINCT & 1 << order;
        }
        for (int other = 0; other < POSES; other++)
            atlas->exchange[own][other] = exchange_between(rules, pose, indexed_pose(other));
    }
}
