/* Rules by their common names. */
#include "base/common.h"
#include "base/names.h"
#include "rule/rule.h"

static const zoe_named_rule named_rules[] = {
    {"Life", "B3/S23", "Conway's own"},
    {"HighLife", "B36/S23", "like Life, with a small replicator"},
    {"DayAndNight", "B3678/S34678", "live and dead cells behave alike"},
    {"Seeds", "B2/S", "no cell survives, yet most patterns explode"},
    {"LifeWithoutDeath", "B3/S012345678", "no cell dies; blots put out ladders"},
    {"2x2", "B36/S125", "patterns of 2x2 blocks stay so"},
    {"34Life", "B34/S34", "many small oscillators; large soups explode"},
    {"Amoeba", "B357/S1358", "seething blobs"},
    {"Anneal", "B4678/S35678", "regions smooth their borders"},
    {"Assimilation", "B345/S4567", "diamonds with frozen insides"},
    {"Bacteria", "B34/S456", "slowly growing colonies"},
    {"Coagulations", "B378/S235678", "spreads and clots"},
    {"Coral", "B3/S45678", "slow, branching growth"},
    {"Diamoeba", "B35678/S5678", "diamonds with restless edges"},
    {"DotLife", "B3/S023", "Life, where lone cells survive"},
    {"DryLife", "B37/S23", "Life, with birth on 7 too"},
    {"EightLife", "B3/S238", "Life, with survival on 8 too"},
    {"Flock", "B3/S12", "soups soon settle"},
    {"Fredkin", "B1357/S02468", "every pattern copies itself"},
    {"Gnarl", "B1/S1", "one cell grows into knots"},
    {"HoneyLife", "B38/S238", "Life, with birth and survival on 8 too"},
    {"LiveFreeOrDie", "B2/S0", "only lone cells survive"},
    {"LongLife", "B345/S5", "oscillators of very long periods"},
    {"LowDeath", "B368/S238", "close to HighLife"},
    {"Maze", "B3/S12345", "grows corridors"},
    {"Mazectric", "B3/S1234", "grows longer, straighter corridors"},
    {"Morley", "B368/S245", "also called Move; slow spaceships"},
    {"PedestrianLife", "B38/S23", "Life, with birth on 8 too"},
    {"PseudoLife", "B357/S238", "looks like Life, with other objects"},
    {"Replicator", "B1357/S1357", "every pattern copies itself"},
    {"Serviettes", "B234/S", "grows like a woven rug"},
    {"Stains", "B3678/S235678", "blots that stop growing"},
    {"Vote", "B5678/S45678", "each cell follows the majority"},
    {"WalledCities", "B45678/S2345", "busy towns inside still walls"},
};

static const struct {
    const char *alias, *name;
} aliases[] = {
    {"Conway", "Life"},
    {"Conway's Life", "Life"},
    {"Game of Life", "Life"},
    {"Conway's Game of Life", "Life"},
    {"Day & Night", "DayAndNight"},
    {"Flakes", "LifeWithoutDeath"},
    {"LWoD", "LifeWithoutDeath"},
    {"Move", "Morley"},
    {"Persian Rug", "Serviettes"},
};

const zoe_named_rule *zoe_named_rule_at(size_t index) {
    return index < COUNT_OF(named_rules) ? &named_rules[index] : NULL;
}

const char *rule_for_name(const char *name) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (names_match(name, aliases[i].alias))
            name = aliases[i].name;
    for (size_t i = 0; i < COUNT_OF(named_rules); i++)
        if (names_match(name, named_rules[i].name))
            return named_rules[i].rule;
    return NULL;
}
