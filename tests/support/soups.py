"""Seeded soups in the rules and grids that bgolly runs. `dice` is a random.Random."""

import base64
from pathlib import Path

LETTERS = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"]
SYMMETRIES = {
    ("Moore", 8): "rotate4 rotate8 rotate4reflect rotate8reflect",
    ("vonNeumann", 4): "rotate4 rotate4reflect",
    ("hexagonal", 6): "rotate2 rotate3 rotate6 rotate6reflect",
    ("oneDimensional", 2): "reflect",
}


def counts(dice, least, neighbours, lettered):
    text = ""
    for count in range(least, neighbours + 1):
        letters = LETTERS[min(count, 8 - count)] if lettered else ""
        chosen = "".join(dice.sample(letters, dice.randint(0, len(letters))))
        if dice.random() < 0.5:
            text += str(count) + (dice.choice(["", "-"]) + chosen if chosen else "")
    return text


def halves(dice, least_birth):
    """Births, survivals and the neighbourhood's letter."""
    neighbours, letter = dice.choice([(8, ""), (8, ""), (8, ""), (6, "H"), (4, "V")])
    lettered = neighbours == 8 and dice.random() < 0.7
    birth = counts(dice, least_birth, neighbours, lettered)
    return birth, counts(dice, 0, neighbours, lettered), letter


def map_rule(dice, b0):
    bits = bytearray(dice.randbytes(dice.choice([64, 16, 4])))
    bits[0] = bits[0] & 0x7F | b0 << 7
    return "MAP" + base64.b64encode(bits).decode().rstrip("=")


def two_state(dice):
    birth, survival, letter = halves(dice, dice.choice([0, 1, 2, 2]))
    spellings = 3 * [f"B{birth}/S{survival}{letter}"]
    spellings += [map_rule(dice, dice.random() < 0.3), f"W{2 * dice.randrange(128)}"]
    return "QuickLife", dice.choice(spellings), 2


def generations(dice):
    birth, survival, letter = halves(dice, dice.choice([1, 2]))
    states = dice.choice([3, 4, 5, 6, 8, 9, 25, 256])
    spellings = 3 * [f"{survival}/{birth}/{states}{letter}"] + [f"{map_rule(dice, False)}/{states}"]
    return "Generations", dice.choice(spellings), states


def larger_than_life(dice):
    reach, states = dice.randint(1, 7), dice.choice([2, 2, 3, 7, 255])
    most = 2 * reach * (reach + 1)
    s, b = (sorted(dice.randint(1, most) for _ in "ab") for _ in "sb")
    fields = f"R{reach},C{states},M{dice.randint(0, 1)},S{s[0]}..{s[1]},B{b[0]}..{b[1]}"
    return "Larger than Life", f"{fields},N{dice.choice('MNC')}", states


def history(_dice):
    return "RuleLoader", "LifeHistory", 7


def von_neumann(dice):
    name = dice.choice(["JvN29", "Nobili32", "Hutton32"])
    return "JvN", name, int(name[-2:])


def table(dice):
    """Leaves the rule's file in the current folder."""
    (name, neighbours), symmetries = dice.choice(list(SYMMETRIES.items()))
    mirror = ["reflect_horizontal"] if neighbours % 4 == 0 else []
    symmetry = dice.choice(["none", "permute", *symmetries.split(), *mirror])
    states = dice.randint(2, 5)
    lines = ["@RULE Random", "@TABLE", f"n_states:{states}", f"neighborhood:{name}"]
    lines.append(f"symmetries:{symmetry}")
    for variable in "abcdefghi":
        values = dice.sample(range(states), states if dice.random() < 0.8 else 2)
        lines.append(f"var {variable}={{{','.join(map(str, values))}}}")
    for _ in range(dice.randint(2, 8)):
        inputs = dice.sample("abcdefghi", neighbours + 1)
        inputs[dice.randint(0, neighbours)] = dice.choice(inputs)
        inputs[dice.randint(0, neighbours)] = dice.randrange(states)
        inputs[dice.randint(0, neighbours)] = dice.randrange(1, states)
        lines.append(",".join(map(str, [*inputs, dice.choice([*inputs, *range(states)])])))
    Path("Random.rule").write_text("\n".join(lines) + "\n")
    return "RuleLoader", "Random", states


FAMILIES = [two_state, generations, larger_than_life, history, von_neumann, table]


def grid(dice, width, height, plain):
    """A suffix, with room for a soup of that size."""
    shapes = [f"T{width},{height}", f"P{width},{height}"]
    if not plain:
        shift = dice.choice([-1, 1]) * dice.randint(1, 50)
        shapes += [f"T{width},0", f"T0,{height}", f"P{width},0", f"P0,{height}"]
        shapes += [f"T{width}{shift:+},{height}", f"T{width},{height}{shift:+}"]
        shapes += [f"K{width}*,{height}", f"K{width},{height}*", f"C{width},{height}"]
        shapes += [f"K{width}*+1,{height}", f"K{width},{height}*+1", f"S{max(width, height)}"]
    return "" if dice.random() < 0.3 else ":" + dice.choice(shapes)


def symbol(state):
    prefix, letter = divmod(state - 1, 24)
    return ["", *"pqrstuvwxy"][prefix] + chr(ord("A") + letter) if state else "."


def soup(dice, family):
    """The name of bgolly's algorithm, and the text of an RLE file."""
    algorithm, rule, states = family(dice)
    width, height = (dice.randint(1, dice.choice([8, 40, 80])) for _ in "xy")
    rule += grid(dice, width, height, plain=family is larger_than_life)
    weights = [dice.uniform(0.5, 3), 1] + (states - 2) * [dice.choice([0.2, 2]) / states]
    symbols = "bo" if states == 2 else [symbol(state) for state in range(states)]
    rows = ["".join(dice.choices(symbols, weights, k=width)) for _ in range(height)]
    return algorithm, f"x = {width}, y = {height}, rule = {rule}\n" + "$\n".join(rows) + "!\n"
