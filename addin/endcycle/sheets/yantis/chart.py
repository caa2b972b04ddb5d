"""What each location shows and where it is drawn, and the Map sheet."""

from collections.abc import Iterator
from typing import NamedTuple

from endcycle.rules.atlas import borders, owners, places
from endcycle.rules.cycle import Cycle
from endcycle.rules.names import natural
from endcycle.rules.yantis.system import SEARCHED, STRONGHOLD, Find, finds_at, is_gate, planets, system
from endcycle.rules.yantis.turns import this_round
from endcycle.sheets.atlas import spots
from endcycle.sheets.board import Board, Ink, Row, Tile, line, side

NEUTRAL = "Neutral"
_COLUMNS = 11


class Block(NamedTuple):
    """A planet as it is laid out among the others. Its heading has the row above `top`."""

    planet: str
    left: int
    top: int
    width: int
    height: int
    spots: dict[str, tuple[int, int]]
    """Each location's column and row on the whole map."""


class _Warlords(dict[str, list[str]]):
    """The players whose warlords stand on each location."""


def warlords_at(cycle: Cycle, place: str) -> list[str]:
    standing = cycle.scratch(_Warlords)
    if not standing:
        for player, where in system(cycle).warlords.items():
            standing.setdefault(where, []).append(player)
    return standing.get(place, [])


def is_stronghold(cycle: Cycle, place: str) -> bool:
    return system(cycle).strongholds.get(owners(cycle).get(place, "")) == place


def works_at(cycle: Cycle, place: str) -> list[str]:
    """A location's structure and its bonus, or that it was searched in vain."""
    standing = system(cycle)
    structure = [standing.structures[place].value] if place in standing.structures else []
    found = [find.value for find in finds_at(cycle, place)]
    return structure + (found or [SEARCHED] * (place in standing.searched))


def features(cycle: Cycle, place: str) -> list[str]:
    warlords = [f"{player}'s warlord" for player in warlords_at(cycle, place)]
    return [STRONGHOLD] * is_stronghold(cycle, place) + works_at(cycle, place) + warlords


def gate_lines(cycle: Cycle, place: str) -> list[str]:
    """Where a way gate leads on other planets."""
    if not is_gate(cycle, place):
        return []
    if system(cycle).finds.get(Find.WEBWAY) == place:
        return ["every gate"]
    known = places(cycle)
    far = (name for name in borders(cycle).get(place, ()) if known[name].planet != known[place].planet)
    return sorted(far, key=natural)


def banner(cycle: Cycle, player: str) -> int:
    return system(cycle).banners.get(player, 0)


def lay_out(cycle: Cycle, columns: int) -> list[Block]:
    """Planets side by side in so many columns, each keeping the shape that Across and Down give it."""
    drawn, blocks = spots(cycle), []
    placed = {
        name for name, place in places(cycle).items() if drawn[name] == ((place.across or 0) - 1, (place.down or 0) - 1)
    }
    left, top, depth = 0, 1, 0
    for planet, names in sorted(planets(cycle).items(), key=lambda entry: min(drawn[name][::-1] for name in entry[1])):
        shape = _shape([name for name in names if name in placed], names, drawn, columns)
        width, height = (max(spot[axis] for spot in shape.values()) + 1 for axis in (0, 1))
        if left and left + width > columns:
            left, top, depth = 0, top + depth + 1, 0
        moved = {name: (left + across, top + down) for name, (across, down) in shape.items()}
        blocks.append(Block(planet, left, top, width, height, moved))
        left, depth = left + width + 1, max(depth, height)
    return blocks


def _shape(
    placed: list[str], names: list[str], drawn: dict[str, tuple[int, int]], columns: int
) -> dict[str, tuple[int, int]]:
    """Empty rows and columns are closed up. What has no spot, or would not fit, goes underneath in threes."""
    across, down = (
        {value: rank for rank, value in enumerate(sorted({drawn[name][axis] for name in placed}))} for axis in (0, 1)
    )
    shape = {
        name: (across[drawn[name][0]], down[drawn[name][1]]) for name in placed if across[drawn[name][0]] < columns
    }
    rest = [name for name in names if name not in shape]
    return shape | {name: (n % 3, len(down) + n // 3) for n, name in enumerate(rest)}


def attacker_of(cycle: Cycle, place: str) -> str:
    """Who has declared against a location and is yet to fight there."""
    playing = this_round(cycle)
    attacker = playing.attacked.get(place, "")
    return attacker if attacker and not playing.turns[attacker].fought else ""


def _tile(cycle: Cycle, place: str) -> Tile:
    owner, gate, warlords = owners(cycle).get(place, ""), gate_lines(cycle, place), warlords_at(cycle, place)
    tokens = [f"⚑ {', '.join(warlords)}"] * bool(warlords)
    if attacker := attacker_of(cycle, place):
        tokens.append(f"◄ {attacker}")
    lines = [
        f"{place} · {owner or NEUTRAL}",
        f"★ {STRONGHOLD.upper()}" * is_stronghold(cycle, place),
        f"◎ {', '.join(gate)}".rstrip() * is_gate(cycle, place),
        *works_at(cycle, place),
        "  ".join(tokens),
    ]
    return Tile("\n".join(filter(None, lines)), side(banner(cycle, owner)) if owner else Ink.EMPTY)


def _rows(cycle: Cycle) -> Iterator[Row]:
    yield line("Map")
    key = "★ Stronghold    ⚑ Warlord    ◎ Way gate, and where it leads    ◄ Attacked by    Links has every border."
    yield line(f"{cycle.title.capitalize()}    {key}" if places(cycle) else "Type the players, and Refresh.", Ink.QUIET)
    grid: dict[int, list[Tile]] = {}
    for block in lay_out(cycle, _COLUMNS):
        heading = grid.setdefault(block.top - 1, [Tile()] * _COLUMNS)
        for across in range(block.width):
            heading[block.left + across] = Tile(block.planet.upper() * (across == block.width // 2), Ink.HEADING)
        for place, (across, down) in block.spots.items():
            grid.setdefault(down, [Tile()] * _COLUMNS)[across] = _tile(cycle, place)
    for down in range(max(grid, default=-1) + 1):
        yield grid.get(down, ())


MAP = Board(
    "Map",
    "Who holds each location, and what stands on it.",
    (19,) * _COLUMNS,
    place=40,
    rows=_rows,
    font_size=9,
    tile_lines=5,
)
