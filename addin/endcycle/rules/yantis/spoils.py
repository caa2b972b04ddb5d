"""The Spoils phase: conquest, and all else that Campaign Points buy."""

from endcycle.rules.atlas import hand_over, owners
from endcycle.rules.campaign_points import CP
from endcycle.rules.cycle import Cycle
from endcycle.rules.problems import At
from endcycle.rules.records import Outcome
from endcycle.rules.rolling import die
from endcycle.rules.yantis.discovery import discover
from endcycle.rules.yantis.income import PER_PIP, revenue
from endcycle.rules.yantis.records import Action, AfterWin, Order
from endcycle.rules.yantis.rulings import FALL, FALLS_BY_FORFEIT, MOST_RAIDS, Fall
from endcycle.rules.yantis.structures import WORKS, work
from endcycle.rules.yantis.system import borders_land_of, move_warlord, system
from endcycle.rules.yantis.turns import (
    CONQUEST_PRICE,
    PRICES,
    RESOURCES,
    Attack,
    Turn,
    allowed,
    can_pay,
    pay,
    report,
    this_round,
)
from endcycle.rules.yantis.victory import sack
from endcycle.rules.yantis.warlords import rally

_CONQUESTS = (AfterWin.CONQUER, AfterWin.CONQUER_AND_RETURN)


def take_spoils(cycle: Cycle, turn: Turn) -> None:
    """Conquest comes first, so that what is taken can be built on."""
    for attack in turn.attacks:
        if attack.won and not this_round(cycle).cut_short:
            _follow_up(cycle, attack)
    raids = 0
    for order in turn.purchases(CP):
        if this_round(cycle).cut_short or turn.player not in system(cycle).warlords:
            return
        if order.action in WORKS:
            work(cycle, order, order.action)
        elif order.action is Action.RAID:
            raids += 1
            _raid(cycle, turn, order, raids)
        else:
            discover(cycle, order, Action.LATE_DISCOVERY)


def _follow_up(cycle: Cycle, attack: Attack) -> None:
    """With nothing under After a win, the attacker conquers where the rules allow, and otherwise returns."""
    order = attack.order
    player, place, holder = order.player, order.place, owners(cycle).get(order.place, "")
    if holder == player:
        return
    stronghold = system(cycle).strongholds.get(holder) == place
    obstacle = _obstacle(cycle, order, stronghold)
    if order.after in _CONQUESTS:
        conquers = not obstacle or allowed(cycle, order, "after", obstacle, "Clear the cell, or pick Return.")
    elif order.after in (AfterWin.STAY, AfterWin.RETURN):
        conquers = False
        if not obstacle and can_pay(cycle, player, CONQUEST_PRICE):
            cause = f"{player} is not conquering {place}, and the chance ends with this turn."
            cycle.note(At(order, "after"), cause, "Pick Conquer if that is not meant.")
    else:
        if not obstacle and not can_pay(cycle, player, CONQUEST_PRICE):
            obstacle = f"{player} cannot pay the {CONQUEST_PRICE} to conquer {place}."
        conquers = not obstacle
        if obstacle:
            report(cycle, order, obstacle)
            cycle.note(At(order, "after"), obstacle, "The warlord returns to where he launched from.")
    falls = stronghold and (conquers or _wiped_out(cycle, attack))
    if falls and not _may_fall(cycle, attack, holder):
        return
    if conquers and pay(cycle, order, CONQUEST_PRICE, f"Conquering {place}", "after"):
        hand_over(cycle, place, player, f"{player} conquered it{f' from {holder}' if holder else ''}")
        report(cycle, order, "Conquered.")
        if order.after is not AfterWin.CONQUER_AND_RETURN:
            move_warlord(cycle, player, place, "Conquered it")
        rally(cycle, filter(None, [holder]), lost=place)
    elif order.after is AfterWin.STAY and _may_stay(cycle, order):
        move_warlord(cycle, player, place, "Stayed after the attack")
        report(cycle, order, "The warlord stays there.")
    if falls:
        report(cycle, order, f"{holder}'s Stronghold has fallen.")
        sack(cycle, player, holder)


def _obstacle(cycle: Cycle, order: Order, stronghold: bool) -> str:
    if not borders_land_of(cycle, order.player, order.place):
        return f"{order.place} does not border land that {order.player} holds, so it cannot be conquered."
    if stronghold and cycle[FALL] is Fall.TABLED and order.after is not AfterWin.TABLED:
        return f'The Stronghold at {order.place} holds out unless After a win says "{AfterWin.TABLED.value}".'
    return ""


def _wiped_out(cycle: Cycle, attack: Attack) -> bool:
    """Whether the win alone brings a Stronghold down."""
    return cycle[FALL] is Fall.DEFEATED or (cycle[FALL] is Fall.TABLED and attack.order.after is AfterWin.TABLED)


def _may_fall(cycle: Cycle, attack: Attack, holder: str) -> bool:
    battle = attack.battle
    if battle is None or battle.outcome is not Outcome.FORFEIT or cycle[FALLS_BY_FORFEIT]:
        return True
    cause = f"{holder}'s Stronghold would fall to a forfeit, and end the campaign."
    remedy = "Pick Postponed, or name a stand-in under Side B."
    return cycle.excuses(At(battle.pairing, "result"), cause, remedy, attack.order.player)


def _may_stay(cycle: Cycle, order: Order) -> bool:
    cause = f"{order.place} does not border land that {order.player} holds, so the warlord cannot stay there."
    return borders_land_of(cycle, order.player, order.place) or allowed(cycle, order, "after", cause, "Pick Return.")


def _raid(cycle: Cycle, turn: Turn, order: Order, number: int) -> None:
    most = cycle[MOST_RAIDS]
    cause = f"This is {order.player}'s Raid number {number} in {cycle.title}, and Setup allows {most}."
    if 0 < most < number and not allowed(cycle, order, "action", cause, "Clear the row."):
        return
    if pay(cycle, order, PRICES[Action.RAID], Action.RAID.value):
        face = die(cycle, order.player, f"Raid {number}", cell=At(order, "faces"))
        loot = revenue([face])
        turn.raided += loot
        cycle.post(order.player, RESOURCES, loot, f"Raid: {face} x {PER_PIP} = {loot}")
        report(cycle, order, f"Rolled {face} and gained {loot} Resource Points.")
