"""All the sheets, columns and settings of a workbook in one format."""

from functools import cache
from typing import Any, cast

from endcycle.rules import settings
from endcycle.rules.cycle import Cycle
from endcycle.rules.rulebook import Expansion, Format, Rulebook
from endcycle.rules.settings import BASICS, WORKBOOK, Setting
from endcycle.sheets import registry, shared
from endcycle.sheets.board import Board
from endcycle.sheets.declare import OVERRIDE, Chapter, Column, Sheet
from endcycle.sheets.forecast import FORECAST
from endcycle.sheets.setup import BOOKKEEPING, SETUP


class Layout:
    """It has every expansion that suits the format. Those that are off are hidden, ready to be switched on."""

    def __init__(self, name: str) -> None:
        modules = [module for module, formats in registry.EXPANSIONS.values() if name in formats]
        self.chapters = tuple(map(registry.chapter, [registry.FORMATS[name], *modules]))
        self.format = cast(Format, self.chapters[0].rules)
        expansions = tuple(cast(Expansion, chapter.rules) for chapter in self.chapters[1:])
        self.rulebook = Rulebook(self.format, expansions)
        self.features = self.rulebook.features(expansions)
        """Every feature that the workbook could come to have."""
        # A chapter's sheet takes the place of a shared one with the same name.
        declared = {
            sheet.name: sheet
            for sheet in (SETUP, FORECAST, *shared.SHEETS, *(s for c in self.chapters for s in c.sheets))
        }
        kept = (sheet for sheet in declared.values() if sheet.feature in self.features)
        self.tabs = tuple(sorted(map(self._complete, kept), key=lambda sheet: sheet.place))
        self.sheets = {sheet.name: sheet for sheet in self.tabs if isinstance(sheet, Sheet)}
        self.boards = {sheet.name: sheet for sheet in self.tabs if isinstance(sheet, Board)}
        self.by_record = {sheet.record: sheet for sheet in self.sheets.values() if not sheet.rows}
        self.settings = self._settings(expansions)

    def _complete(self, sheet: Sheet | Board) -> Sheet | Board:
        if isinstance(sheet, Board):
            return sheet
        added = (column for chapter in self.chapters for column in chapter.columns.get(sheet.name, ()))
        columns: list[Column] = [column for column in (*sheet.columns, *added) if column.feature in self.features]
        return sheet._replace(columns=tuple(sorted(columns, key=lambda column: column.header == OVERRIDE.header)))

    def _settings(self, expansions: tuple[Expansion, ...]) -> dict[str, Setting[Any]]:
        everything: tuple[Setting[Any], ...] = (
            settings.NAME,
            *self.format.settings,
            *(expansion.switch for expansion in expansions),
            *(setting for expansion in expansions for setting in expansion.settings),
            *settings.EVERY_CAMPAIGN,
            *BOOKKEEPING,
        )
        if "one-day" in self.features:
            everything = tuple(each for each in everything if each not in (settings.INTERVAL, settings.SKIPPED))
        groups = [BASICS, *(expansion.switch.group for expansion in expansions), *(each.group for each in everything)]
        ordered = sorted(everything, key=lambda setting: (setting.group == WORKBOOK, groups.index(setting.group)))
        return {setting.name: setting for setting in ordered}

    def in_use(self, cycle: Cycle) -> list[Chapter]:
        """The format's chapter, and those of the expansions that are on."""
        return [chapter for chapter in self.chapters if chapter.rules.name in cycle.features]


@cache
def layout_of(name: str) -> Layout:
    return Layout(name)
