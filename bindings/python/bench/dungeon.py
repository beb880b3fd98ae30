"""The dungeon and the lines of sight of the Rust benchmark's `sight/raycast-many` row."""

import math

SIDE = 128
Point = tuple[float, float]


class SplitMix64:
    def __init__(self, seed: int) -> None:
        self.state = seed

    def between(self, low: float, high: float) -> float:
        self.state = z = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return low + (high - low) * ((z ^ z >> 31) >> 11) / 2**53


def make_rows() -> list[str]:
    rng, inner = SplitMix64(3), range(1, SIDE - 1)
    rows = [["." if x in inner and y in inner else "#" for x in range(SIDE)] for y in range(SIDE)]
    for wall in range(260):
        x, y = (int(rng.between(1, SIDE - 9)) for _ in "xy")
        for step in range(int(rng.between(3, 9))):
            rows[y + step * (wall % 2)][x + step * (1 - wall % 2)] = "#"
    return ["".join(row) for row in rows]


def make_rays(rows: list[str]) -> tuple[list[Point], list[Point]]:
    """2,000 origins, and their deltas."""
    rng = SplitMix64(9)
    origins: list[Point] = []
    while len(origins) < 20_000:
        x, y = (rng.between(0, SIDE) for _ in "xy")
        if rows[int(y)][int(x)] == ".":
            origins.append((16 * int(x) + 7 + 2 * (x % 1), 16 * int(y) + 7 + 2 * (y % 1)))
    angles = [rng.between(0, math.tau) for _ in range(2000)]
    return origins[:2000], [(400 * math.cos(angle), 400 * math.sin(angle)) for angle in angles]
