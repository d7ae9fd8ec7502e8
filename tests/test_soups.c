/* Soups from seeds, against the vectors of Catagolue's tools. */
#include "support/support.h"

static const struct {
    const char *symmetry, *seed;
    int64_t population, population_at_100;
    const char *rle;
} vectors[] = {
    {"C1", "zoe0", 134, 89,
     "bo3b8ob2o$3o2bob2obo2b2o$ob5o3b3obo$b2obobo3bobo$4obobob7o$2b5obobobobo$bobo6bob4o$2bo2b3o"
     "5bo$3bo2bo2b2ob2obo$ob2obob3obo$4obo4bo$3obobob2o2bob2o$3obo2b2ob2obobo$b2o5bobo$b8obob2o$"
     "3bo2bob4o2b2o!"},
    {"C2_1", "zoe0", 267, 40,
     "15b2o2b4obo2bo$17b2obob8o$20bobo5b2o$15bobob2ob2o2bob3o$15b2obo2b2obobob3o$20bo4bob4o$19bo"
     "b3obob2obo$15bob2ob2o2bo2bo$17bo5b3o2bo$15b4obo6bobo$16bobobobob5o$15b7obobob4o$18bobo3bob"
     "ob2o$16bob3o3b5obo$16b2o2bob2obo2b3o$bo3b8ob3ob8o3bo$3o2bob2obo2b2o$ob5o3b3obo$b2obobo3bob"
     "o$4obobob7o$2b5obobobobo$bobo6bob4o$2bo2b3o5bo$3bo2bo2b2ob2obo$ob2obob3obo$4obo4bo$3obobob"
     "2o2bob2o$3obo2b2ob2obobo$b2o5bobo$b8obob2o$3bo2bob4o2b2o!"},
    {"C2_2", "zoe0", 268, 334,
     "17b2obo4b4o$16b2ob2obo3b5o$17b5obob6o$18bob3ob3o3b2o$18b2obo5b2obo$16b3ob2obob2o3bo$16bob2"
     "obob2o2bo2b2o$16b2o2bo2bobo2bobo$16b2o3bo3bob5o$16bo3bo3b2obo3bo$16b7obobob4o$16bobobo4bo2"
     "bo2bo$16bob5obo2bo2bo$17bo2bob3o3bobo$16b3ob3o4bo3bo$o2b2o2bobobo3b2o3bobobo2b2o2bo$o3bo4b"
     "3ob3o$bobo3b3obo2bo$bo2bo2bob5obo$o2bo2bo4bobobo$4obobob7o$o3bob2o3bo3bo$5obo3bo3b2o$bobo2"
     "bobo2bo2b2o$2o2bo2b2obob2obo$bo3b2obob2ob3o$bob2o5bob2o$2o3b3ob3obo$b6obob5o$b5o3bob2ob2o$"
     "3b4o4bob2o!"},
    {"C2_4", "zoe0", 268, 186,
     "16b2o2b4obo2bo$18b2obob8o$21bobo5b2o$16bobob2ob2o2bob3o$16b2obo2b2obobob3o$21bo4bob4o$20bo"
     "b3obob2obo$16bob2ob2o2bo2bo$18bo5b3o2bo$16b4obo6bobo$17bobobobob5o$16b7obobob4o$19bobo3bob"
     "ob2o$17bob3o3b5obo$17b2o2bob2obo2b3o$16b2ob8o3bo$bo3b8ob2o$3o2bob2obo2b2o$ob5o3b3obo$b2obo"
     "bo3bobo$4obobob7o$2b5obobobobo$bobo6bob4o$2bo2b3o5bo$3bo2bo2b2ob2obo$ob2obob3obo$4obo4bo$3"
     "obobob2o2bob2o$3obo2b2ob2obobo$b2o5bobo$b8obob2o$3bo2bob4o2b2o!"},
    {"C4_1", "zoe0", 521, 276,
     "3b4o4bob4o2b4obo2bo$b5o3bob2ob2ob2obob8o$b6obob5o5bobo5b2o$2o3b3ob3obobobob2ob2o2bob3o$bob"
     "2o5bob2ob2obo2b2obobob3o$bo3b2obob2ob3o4bo4bob4o$2o2bo2b2obob2obo3bob3obob2obo$bobo2bobo2b"
     "o2b2ob2ob2o2bo2bo$5obo3bo3b2obo5b3o2bo$o3bob2o3bo3b4obo6bobo$4obobob8obobobob5o$o2bo2bo4bo"
     "bob7obobob4o$bo2bo2bob5obo2bobo3bobob2o$bobo3b3obo2bobob3o3b5obo$o3bo4b3ob5o2bob2obo2b3o$2"
     "ob10ob3ob10ob2o$3o2bob2obo2b5ob3o4bo3bo$ob5o3b3obobo2bob3o3bobo$b2obobo3bobo2bob5obo2bo2bo"
     "$4obobob7obobo4bo2bo2bo$2b5obobobob8obobob4o$bobo6bob4o3bo3b2obo3bo$2bo2b3o5bob2o3bo3bob5o"
     "$3bo2bo2b2ob2ob2o2bo2bobo2bobo$ob2obob3obo3bob2obob2o2bo2b2o$4obo4bo4b3ob2obob2o3bo$3obobo"
     "b2o2bob2ob2obo5b2obo$3obo2b2ob2obobobob3ob3o3b2o$b2o5bobo5b5obob6o$b8obob2ob2ob2obo3b5o$3b"
     "o2bob4o2b4obo4b4o!"},
    {"C4_4", "zoe0", 536, 44,
     "3b4o4bob2ob2o2b4obo2bo$b5o3bob2ob2o2b2obob8o$b6obob5o6bobo5b2o$2o3b3ob3obo2bobob2ob2o2bob3"
     "o$bob2o5bob2o2b2obo2b2obobob3o$bo3b2obob2ob3o5bo4bob4o$2o2bo2b2obob2obo4bob3obob2obo$bobo2"
     "bobo2bo2b3ob2ob2o2bo2bo$5obo3bo3b2o2bo5b3o2bo$o3bob2o3bo3b5obo6bobo$4obobob7obobobobob5o$o"
     "2bo2bo4bobob8obobob4o$bo2bo2bob5obo3bobo3bobob2o$bobo3b3obo2bo2bob3o3b5obo$o3bo4b3ob3ob2o2"
     "bob2obo2b3o$o2b2o2bobobo3b3ob8o3bo$bo3b8ob3o3bobobo2b2o2bo$3o2bob2obo2b2ob3ob3o4bo3bo$ob5o"
     "3b3obo2bo2bob3o3bobo$b2obobo3bobo3bob5obo2bo2bo$4obobob8obobo4bo2bo2bo$2b5obobobobob7obobo"
     "b4o$bobo6bob5o3bo3b2obo3bo$2bo2b3o5bo2b2o3bo3bob5o$3bo2bo2b2ob2ob3o2bo2bobo2bobo$ob2obob3o"
     "bo4bob2obob2o2bo2b2o$4obo4bo5b3ob2obob2o3bo$3obobob2o2bob2o2b2obo5b2obo$3obo2b2ob2obobo2bo"
     "b3ob3o3b2o$b2o5bobo6b5obob6o$b8obob2o2b2ob2obo3b5o$3bo2bob4o2b2ob2obo4b4o!"},
    {"D2_+1", "zoe0", 257, 44,
     "3bo2bob4o2b2o$b8obob2o$b2o5bobo$3obo2b2ob2obobo$3obobob2o2bob2o$4obo4bo$ob2obob3obo$3bo2bo"
     "2b2ob2obo$2bo2b3o5bo$bobo6bob4o$2b5obobobobo$4obobob7o$b2obobo3bobo$ob5o3b3obo$3o2bob2obo2"
     "b2o$bo3b8ob2o$3o2bob2obo2b2o$ob5o3b3obo$b2obobo3bobo$4obobob7o$2b5obobobobo$bobo6bob4o$2bo"
     "2b3o5bo$3bo2bo2b2ob2obo$ob2obob3obo$4obo4bo$3obobob2o2bob2o$3obo2b2ob2obobo$b2o5bobo$b8obo"
     "b2o$3bo2bob4o2b2o!"},
    {"D2_+2", "zoe0", 268, 338,
     "3bo2bob4o2b2o$b8obob2o$b2o5bobo$3obo2b2ob2obobo$3obobob2o2bob2o$4obo4bo$ob2obob3obo$3bo2bo"
     "2b2ob2obo$2bo2b3o5bo$bobo6bob4o$2b5obobobobo$4obobob7o$b2obobo3bobo$ob5o3b3obo$3o2bob2obo2"
     "b2o$bo3b8ob2o$bo3b8ob2o$3o2bob2obo2b2o$ob5o3b3obo$b2obobo3bobo$4obobob7o$2b5obobobobo$bobo"
     "6bob4o$2bo2b3o5bo$3bo2bo2b2ob2obo$ob2obob3obo$4obo4bo$3obobob2o2bob2o$3obo2b2ob2obobo$b2o5"
     "bobo$b8obob2o$3bo2bob4o2b2o!"},
    {"D2_x", "zoe0", 147, 14,
     "bo3b8ob2o$3o2bob2obo2b3o$ob5o3b3obo$b2obobo3bob2obo$4obobob3obobo$2b5obob6o$bobo7bo3bo$2bo"
     "2b3o2bo3b2o$3bo2bobo2bo2b2o$ob2obob2obob2obo$4ob2obob2ob3o$3obo5bob2o$3o2b3ob3obo$b6obob5o"
     "$b5o3bob2ob2o$3b4o4bob2o!"},
    {"D4_+1", "zoe0", 501, 28,
     "3bo2bob4o2b3o2b4obo2bo$b8obob2o3b2obob8o$b2o5bobo9bobo5b2o$3obo2b2ob2obobobob2ob2o2bob3o$3"
     "obobob2o2bob3obo2b2obobob3o$4obo4bo9bo4bob4o$ob2obob3obo7bob3obob2obo$3bo2bo2b2ob2obob2ob2"
     "o2bo2bo$2bo2b3o5bo3bo5b3o2bo$bobo6bob7obo6bobo$2b5obobobobobobobobob5o$4obobob13obobob4o$b"
     "2obobo3bobo5bobo3bobob2o$ob5o3b3obobob3o3b5obo$3o2bob2obo2b2ob2o2bob2obo2b3o$bo3b8ob3ob8o3"
     "bo$3o2bob2obo2b2ob2o2bob2obo2b3o$ob5o3b3obobob3o3b5obo$b2obobo3bobo5bobo3bobob2o$4obobob13"
     "obobob4o$2b5obobobobobobobobob5o$bobo6bob7obo6bobo$2bo2b3o5bo3bo5b3o2bo$3bo2bo2b2ob2obob2o"
     "b2o2bo2bo$ob2obob3obo7bob3obob2obo$4obo4bo9bo4bob4o$3obobob2o2bob3obo2b2obobob3o$3obo2b2ob"
     "2obobobob2ob2o2bob3o$b2o5bobo9bobo5b2o$b8obob2o3b2obob8o$3bo2bob4o2b3o2b4obo2bo!"},
    {"D4_+2", "zoe0", 514, 32,
     "3bo2bob4o2b4o2b4obo2bo$b8obob2o4b2obob8o$b2o5bobo10bobo5b2o$3obo2b2ob2obob2obob2ob2o2bob3o"
     "$3obobob2o2bob4obo2b2obobob3o$4obo4bo10bo4bob4o$ob2obob3obo8bob3obob2obo$3bo2bo2b2ob2ob2ob"
     "2ob2o2bo2bo$2bo2b3o5bo4bo5b3o2bo$bobo6bob8obo6bobo$2b5obobobobo2bobobobob5o$4obobob14obobo"
     "b4o$b2obobo3bobo6bobo3bobob2o$ob5o3b3obo2bob3o3b5obo$3o2bob2obo2b2o2b2o2bob2obo2b3o$bo3b8o"
     "b4ob8o3bo$3o2bob2obo2b2o2b2o2bob2obo2b3o$ob5o3b3obo2bob3o3b5obo$b2obobo3bobo6bobo3bobob2o$"
     "4obobob14obobob4o$2b5obobobobo2bobobobob5o$bobo6bob8obo6bobo$2bo2b3o5bo4bo5b3o2bo$3bo2bo2b"
     "2ob2ob2ob2ob2o2bo2bo$ob2obob3obo8bob3obob2obo$4obo4bo10bo4bob4o$3obobob2o2bob4obo2b2obobob"
     "3o$3obo2b2ob2obob2obob2ob2o2bob3o$b2o5bobo10bobo5b2o$b8obob2o4b2obob8o$3bo2bob4o2b4o2b4obo"
     "2bo!"},
    {"D4_+4", "zoe0", 536, 72,
     "3bo2bob4o2b4o2b4obo2bo$b8obob2o4b2obob8o$b2o5bobo10bobo5b2o$3obo2b2ob2obob2obob2ob2o2bob3o"
     "$3obobob2o2bob4obo2b2obobob3o$4obo4bo10bo4bob4o$ob2obob3obo8bob3obob2obo$3bo2bo2b2ob2ob2ob"
     "2ob2o2bo2bo$2bo2b3o5bo4bo5b3o2bo$bobo6bob8obo6bobo$2b5obobobobo2bobobobob5o$4obobob14obobo"
     "b4o$b2obobo3bobo6bobo3bobob2o$ob5o3b3obo2bob3o3b5obo$3o2bob2obo2b2o2b2o2bob2obo2b3o$bo3b8o"
     "b4ob8o3bo$bo3b8ob4ob8o3bo$3o2bob2obo2b2o2b2o2bob2obo2b3o$ob5o3b3obo2bob3o3b5obo$b2obobo3bo"
     "bo6bobo3bobob2o$4obobob14obobob4o$2b5obobobobo2bobobobob5o$bobo6bob8obo6bobo$2bo2b3o5bo4bo"
     "5b3o2bo$3bo2bo2b2ob2ob2ob2ob2o2bo2bo$ob2obob3obo8bob3obob2obo$4obo4bo10bo4bob4o$3obobob2o2"
     "bob4obo2b2obobob3o$3obo2b2ob2obob2obob2ob2o2bob3o$b2o5bobo10bobo5b2o$b8obob2o4b2obob8o$3bo"
     "2bob4o2b4o2b4obo2bo!"},
    {"D4_x1", "zoe0", 521, 52,
     "3bo2bob4o2b4obo4b4o$b8obob2ob2ob2obo3b5o$b2o5bobo5b5obob6o$2o2bo2b2ob2obobobob3ob3o2b3o$bo"
     "b2obob2o2bob2ob2obo5bob3o$bo3bo4bo4b3ob2obob2ob4o$2o2bo2b3obo3bob2obob2obob2obo$bobo2bo2b2"
     "ob2ob2o2bo2bobo2bo$5obo6bob2o3bo2b3o2bo$o3bob2o2bob4o3bo7bobo$4obobob2obob7obob5o$o2bo2bo4"
     "b5obob3obobob4o$bo2bo2bob4o2bob2obo3bobob2o$bobo3b3obo2bobob3o3b5obo$o3bo4b3ob5o2bob2obo2b"
     "3o$2ob10ob3ob10ob2o$3o2bob2obo2b5ob3o4bo3bo$ob5o3b3obobo2bob3o3bobo$b2obobo3bob2obo2b4obo2"
     "bo2bo$4obobob3obob5o4bo2bo2bo$2b5obob7obob2obobob4o$bobo7bo3b4obo2b2obo3bo$2bo2b3o2bo3b2ob"
     "o6bob5o$3bo2bobo2bo2b2ob2ob2o2bo2bobo$ob2obob2obob2obo3bob3o2bo2b2o$4ob2obob2ob3o4bo4bo3bo"
     "$3obo5bob2ob2obo2b2obob2obo$3o2b3ob3obobobob2ob2o2bo2b2o$b6obob5o5bobo5b2o$b5o3bob2ob2ob2o"
     "bob8o$3b4o4bob4o2b4obo2bo!"},
    {"D4_x4", "zoe0", 536, 102,
     "3bo2bob4o2b2ob2obo4b4o$b8obob2o2b2ob2obo3b5o$b2o5bobo6b5obob6o$2o2bo2b2ob2obobo2bob3ob3o2b"
     "3o$bob2obob2o2bob2o2b2obo5bob3o$bo3bo4bo5b3ob2obob2ob4o$2o2bo2b3obo4bob2obob2obob2obo$bobo"
     "2bo2b2ob2ob3o2bo2bobo2bo$5obo6bo2b2o3bo2b3o2bo$o3bob2o2bob5o3bo7bobo$4obobob2obobob6obob5o"
     "$o2bo2bo4b6obob3obobob4o$bo2bo2bob4o3bob2obo3bobob2o$bobo3b3obo2bo2bob3o3b5obo$o3bo4b3ob2o"
     "b3o2bob2obo2b3o$o2b2o2bobobo3b3ob8o3bo$bo3b8ob3o3bobobo2b2o2bo$3o2bob2obo2b3ob2ob3o4bo3bo$"
     "ob5o3b3obo2bo2bob3o3bobo$b2obobo3bob2obo3b4obo2bo2bo$4obobob3obob6o4bo2bo2bo$2b5obob6obobo"
     "b2obobob4o$bobo7bo3b5obo2b2obo3bo$2bo2b3o2bo3b2o2bo6bob5o$3bo2bobo2bo2b3ob2ob2o2bo2bobo$ob"
     "2obob2obob2obo4bob3o2bo2b2o$4ob2obob2ob3o5bo4bo3bo$3obo5bob2o2b2obo2b2obob2obo$3o2b3ob3obo"
     "2bobob2ob2o2bo2b2o$b6obob5o6bobo5b2o$b5o3bob2ob2o2b2obob8o$3b4o4bob2ob2o2b4obo2bo!"},
    {"D8_1", "zoe0", 545, 24,
     "3b4o4bob2ob2obo4b4o$b5o3bob2ob3ob2obo3b5o$b6obob5ob5obob6o$3o2b3ob3obo3bob3ob3o2b3o$3obo5b"
     "ob2o3b2obo5bob3o$4ob2obob2ob5ob2obob2ob4o$ob2obob2obob2obob2obob2obob2obo$3bo2bobo2bo2b3o2"
     "bo2bobo2bo$2bo2b3o2bo3b3o3bo2b3o2bo$bobo7bo3bo3bo7bobo$2b5obob11obob5o$4obobob3obobobob3ob"
     "obob4o$b2obobo3bob2obob2obo3bobob2o$ob5o3b3obobob3o3b5obo$3o2bob2obo2b5o2bob2obo2b3o$bo3b8"
     "ob3ob8o3bo$3o2bob2obo2b5o2bob2obo2b3o$ob5o3b3obobob3o3b5obo$b2obobo3bob2obob2obo3bobob2o$4"
     "obobob3obobobob3obobob4o$2b5obob11obob5o$bobo7bo3bo3bo7bobo$2bo2b3o2bo3b3o3bo2b3o2bo$3bo2b"
     "obo2bo2b3o2bo2bobo2bo$ob2obob2obob2obob2obob2obob2obo$4ob2obob2ob5ob2obob2ob4o$3obo5bob2o3"
     "b2obo5bob3o$3o2b3ob3obo3bob3ob3o2b3o$b6obob5ob5obob6o$b5o3bob2ob3ob2obo3b5o$3b4o4bob2ob2ob"
     "o4b4o!"},
    {"D8_4", "zoe0", 588, 216,
     "3b4o4bob2o2b2obo4b4o$b5o3bob2ob4ob2obo3b5o$b6obob5o2b5obob6o$3o2b3ob3obo4bob3ob3o2b3o$3obo"
     "5bob2o4b2obo5bob3o$4ob2obob2ob6ob2obob2ob4o$ob2obob2obob2ob2ob2obob2obob2obo$3bo2bobo2bo2b"
     "4o2bo2bobo2bo$2bo2b3o2bo3b4o3bo2b3o2bo$bobo7bo3b2o3bo7bobo$2b5obob12obob5o$4obobob3obob2ob"
     "ob3obobob4o$b2obobo3bob2ob2ob2obo3bobob2o$ob5o3b3obo2bob3o3b5obo$3o2bob2obo2b6o2bob2obo2b3"
     "o$bo3b8ob4ob8o3bo$bo3b8ob4ob8o3bo$3o2bob2obo2b6o2bob2obo2b3o$ob5o3b3obo2bob3o3b5obo$b2obob"
     "o3bob2ob2ob2obo3bobob2o$4obobob3obob2obob3obobob4o$2b5obob12obob5o$bobo7bo3b2o3bo7bobo$2bo"
     "2b3o2bo3b4o3bo2b3o2bo$3bo2bobo2bo2b4o2bo2bobo2bo$ob2obob2obob2ob2ob2obob2obob2obo$4ob2obob"
     "2ob6ob2obob2ob4o$3obo5bob2o4b2obo5bob3o$3o2b3ob3obo4bob3ob3o2b3o$b6obob5o2b5obob6o$b5o3bob"
     "2ob4ob2obo3b5o$3b4o4bob2o2b2obo4b4o!"},
    {"8x32", "zoe0", 134, 64,
     "3o2bob2obo2b2o2bo3b8ob2o$b2obobo3bobo3bob5o3b3obo$2b5obobobobob4obobob7o$2bo2b3o5bo3bobo6b"
     "ob4o$ob2obob3obo7bo2bo2b2ob2obo$3obobob2o2bob6obo4bo$b2o5bobo5b3obo2b2ob2obobo$3bo2bob4o2b"
     "2ob8obob2o!"},
    {"4x64", "zoe0", 134, 71,
     "b2obobo3bobo3bob5o3b3obob3o2bob2obo2b2o2bo3b8ob2o$2bo2b3o5bo3bobo6bob4o2b5obobobobob4obobo"
     "b7o$3obobob2o2bob6obo4bo5bob2obob3obo7bo2bo2b2ob2obo$3bo2bob4o2b2ob8obob2o3b2o5bobo5b3obo2"
     "b2ob2obobo!"},
    {"2x128", "zoe0", 134, 84,
     "o2b3o5bo3bobo6bob4o2b5obobobobob4obobob7ob2obobo3bobo3bob5o3b3obob3o2bob2obo2b2o2bo3b8ob2o"
     "$bo2bob4o2b2ob8obob2o3b2o5bobo5b3obo2b2ob2obob4obobob2o2bob6obo4bo5bob2obob3obo7bo2bo2b2ob"
     "2obo!"},
    {"1x256", "zoe0", 134, 179,
     "o2bob4o2b2ob8obob2o3b2o5bobo5b3obo2b2ob2obob4obobob2o2bob6obo4bo5bob2obob3obo7bo2bo2b2ob2o"
     "bo2bo2b3o5bo3bobo6bob4o2b5obobobobob4obobob7ob2obobo3bobo3bob5o3b3obob3o2bob2obo2b2o2bo3b8"
     "ob2o!"},
    {"C2_2", "l_zoe0", 252, 234,
     "16b2ob3o5b3obo$16bo2bobo3b2o2bo$17bo3b2obo3b2o$23b4obo$16b2o2bobo6b3o$17bo2b2obobobob2o$16"
     "bo3bobob3obo2bo$17b6obo2bo2b2o$17bobob2ob8o$19bob2o2b2obob2o$20b2obob2o2b3o$17bobob2o3bob4"
     "o$19b2o2bobobo2b2o$20bobobob4o$18b5obobo$5o3bo2b2obo2bob2o2bo3b5o$5bobob5o$2b4obobobo$2o2b"
     "obobo2b2o$4obo3b2obobo$3o2b2obob2o$2obob2o2b2obo$8ob2obobo$2o2bo2bob6o$o2bob3obobo3bo$b2ob"
     "obobob2o2bo$3o6bobo2b2o$3bob4o$2b2o3bob2o3bo$2bo2b2o3bobo2bo$ob3o5b3ob2o!"},
};

static zoe_pattern *soup(zoe_context *ctx, const char *symmetry, const char *seed) {
    zoe_pattern *pattern = NULL;
    MUST(zoe_pattern_from_seed(ctx, symmetry, seed, NULL, &pattern, &err));
    return pattern;
}

static int64_t population_of(const zoe_pattern *pattern) {
    return small(zoe_pattern_extent(pattern).population);
}

static void every_symmetry_matches_its_vector(void **state) {
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        zoe_pattern *made = soup(*state, vectors[i].symmetry, vectors[i].seed);
        zoe_pattern *wanted = parse(*state, vectors[i].rle, NULL);
        if (!same_cells(made, wanted) || population_of(made) != vectors[i].population)
            FAIL_TEST("%s, %s: wrong cells", vectors[i].symmetry, vectors[i].seed);
        made = after(made, "100");
        assert_int_equal(population_of(made), vectors[i].population_at_100);
        zoe_pattern_free(made);
        zoe_pattern_free(wanted);
    }
    /* The vectors are in the list's order, with one more for the older C2_2. */
    for (size_t i = 0; i + 1 < COUNT_OF(vectors); i++)
        assert_string_equal(zoe_symmetry_at(i), vectors[i].symmetry);
    assert_null(zoe_symmetry_at(COUNT_OF(vectors) - 1));
}

static void a_published_soup_starts_as_published(void **state) {
    zoe_pattern *made = soup(*state, "C1", "k_pzG6NuYMwAv54020");
    zoe_pattern *start = parse(*state, "ob2ob2o2b4o2bo$o2b3ob3obo$ob2o2b6o3bo!", NULL);
    struct cells all = cells_of(made), first = cells_of(start);
    assert_true(all.count > first.count);
    assert_int_equal(all.at[first.count].y, 3);
    all.count = first.count;
    assert_true(cells_equal(&all, &first));
    free(all.at);
    free(first.at);
    zoe_pattern_free(made);
    zoe_pattern_free(start);
}

static void each_i_doubles_every_cell(void **state) {
    zoe_pattern *plain = soup(*state, "D4_x1", "zoe0"), *inflated = soup(*state, "iiD4_x1", "zoe0");
    struct cells few = cells_of(plain), many = cells_of(inflated);
    assert_int_equal(many.count, 16 * few.count);
    size_t corners = 0;
    for (size_t i = 0; i < many.count; i++) {
        if (many.at[i].x % 4 || many.at[i].y % 4)
            continue;
        assert_int_equal(many.at[i].x / 4, few.at[corners].x);
        assert_int_equal(many.at[i].y / 4, few.at[corners++].y);
    }
    assert_int_equal(corners, few.count);
    free(few.at);
    free(many.at);
    zoe_pattern_free(plain);
    zoe_pattern_free(inflated);
}

static void unknown_symmetries_are_refused(void **state) {
    static const char *const names[] = {"", "C3", "C1 ", "iiiiC1", "G3"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        zoe_pattern *pattern = NULL;
        zoe_error err;
        assert_int_equal(zoe_pattern_from_seed(*state, names[i], "a", NULL, &pattern, &err),
                         ZOE_E_SYNTAX);
        assert_non_null(strstr(err.message, "1x256"));
    }
}

static void new_roots_look_like_apgsearchs(void **state) {
    (void)state;
    char first[ZOE_NEW_ROOT_SIZE], second[ZOE_NEW_ROOT_SIZE];
    MUST(zoe_new_root(first, &err));
    MUST(zoe_new_root(second, &err));
    assert_string_not_equal(first, second);
    assert_memory_equal(first, "k_", 2);
    assert_int_equal(strlen(first), 14);
    assert_null(strpbrk(first + 2, "loIO01_"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_symmetry_matches_its_vector),
        cmocka_unit_test(a_published_soup_starts_as_published),
        cmocka_unit_test(each_i_doubles_every_cell),
        cmocka_unit_test(unknown_symmetries_are_refused),
        cmocka_unit_test(new_roots_look_like_apgsearchs),
    };
    return cmocka_run_group_tests(tests, with_context, without_context);
}
