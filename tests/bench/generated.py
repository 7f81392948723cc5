"""Seeded patterns for the benchmark, as the text of a file."""

import random

# A glider that heads south-east, in each of its phases.
GLIDERS = (((1, 0), (2, 1), (0, 2), (1, 2), (2, 2)),
           ((0, 1), (2, 1), (1, 2), (2, 2), (1, 3)),
           ((2, 1), (0, 2), (2, 2), (1, 3), (2, 3)),
           ((1, 1), (2, 2), (3, 2), (1, 3), (2, 3)))


def soup_as_plaintext(side: int) -> str:
    bits = random.Random(side)
    rows = (f"{bits.getrandbits(side):0{side}b}" for _ in range(side))
    return "\n".join(rows).replace("0", ".").replace("1", "O")


def blocks_as_rle(side: int, margin: int, rule: str) -> str:
    """A soup. With a margin it is for a table of Golly's, where A and C are the corners of blocks, dead and alive."""
    soup = soup_as_plaintext(side).split()
    rows = ["." * (side + 2 * margin)] * margin
    rows = [*rows, *("." * margin + row + "." * margin for row in soup), *rows]
    letters = ("AC", "BD") if margin else ("bo", "bo")
    body = "$\n".join("".join(letters[(x | y) % 2][cell == "O"] for x, cell in enumerate(row))
                      for y, row in enumerate(rows))
    return f"x = {len(rows)}, y = {len(rows)}, rule = {rule}\n{body}!\n"


def streams_as_life106(gliders: int) -> str:
    """Two streams of gliders each way, unevenly spaced like a tape of instructions, which pass head on."""
    chance = random.Random(gliders)
    lines = ["#Life 1.06"]
    for lane, sign in ((0, 1), (24, -1), (48, 1), (72, -1)):
        distance = 0
        for _ in range(gliders):
            distance += chance.randint(12, 60)
            lines += (f"{lane + sign * (x - distance)} {sign * (y - distance)}" for x, y in chance.choice(GLIDERS))
    return "\n".join(lines) + "\n"


def soup_field_as_life106(soups_in_row: int) -> str:
    """Soups of 16 by 16 cells. Nothing from one can reach another in 2,000 generations."""
    generator = random.Random(soups_in_row)
    return "#Life 1.06\n" + "".join(
        f"{soup % soups_in_row * 2048 + cell % 16} {soup // soups_in_row * 2048 + cell // 16}\n"
        for soup in range(soups_in_row ** 2) for cell in range(256) if generator.random() < 0.5)
