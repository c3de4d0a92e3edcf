"""The shortest legal way to a goal, by a breadth-first search of a rulebook's own actions."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from vaultkit.actions.alterations import consequences
from vaultkit.actions.draft import Draft
from vaultkit.formula.values import Value, one_or_many
from vaultkit.odds.exact import exact_odds
from vaultkit.odds.options import Given, option_key
from vaultkit.odds.situation import Situation, Verdict
from vaultkit.rulebook.moves import Action, Plan, Step
from vaultkit.rulebook.naming import name_of
from vaultkit.sheets.campaign import Campaign
from vaultkit.wording import key_of

MAX_STATES = 600
MAX_STEPS = 16


@dataclass(frozen=True)
class Turn:
    """One action, in the state in which it would be taken."""

    situation: Situation
    action: Action
    options: dict[str, list[str]]
    words: str


@dataclass(frozen=True)
class Stage:
    turn: Turn
    chance: Fraction | None
    """None for an action that takes no roll."""
    cost: Value

    @property
    def attempts(self) -> Fraction | None:
        """How many it takes on average. None when it never works."""
        if self.chance is None:
            return Fraction(1)
        return 1 / self.chance if self.chance else None


@dataclass
class Route:
    stages: list[Stage] = field(default_factory=list)
    obstacle: str = ""
    """Why there are no stages."""
    cost_title: str = ""
    note: str = ""


class Planner:
    def __init__(
        self, campaign: Campaign, system: str, plan: Plan, paths: list[str], given: Given
    ) -> None:
        self._campaign, self._system, self._plan, self._paths = campaign, system, plan, paths
        self._book = campaign.rules.book(system)
        self._own = {name: value for name, value in given.items() if option_key(plan, name)}
        self._for_rolls = {name: value for name, value in given.items() if name not in self._own}

    def route(self) -> Route:
        start = self._situation(self._campaign)
        if refusal := start.refusal():
            return Route(obstacle=refusal.words)
        turns, obstacle = self._search()
        route = Route(obstacle=obstacle, note=start.words(self._plan.note))
        route.stages = [self._stage(turn, route) for turn in turns]
        return route

    def _situation(self, campaign: Campaign) -> Situation:
        return Situation(campaign, self._system, self._plan, self._paths, self._own)

    def _search(self) -> tuple[list[Turn], str]:
        assert self._plan.goal is not None
        queue: deque[tuple[Draft, list[Turn]]] = deque([(Draft(self._campaign), [])])
        seen: set[tuple[tuple[str, str], ...]] = set()
        furthest: list[Verdict] = []
        cut_short = False
        while queue:
            draft, taken = queue.popleft()
            situation = self._situation(draft.campaign)
            for goal in self._turns(situation, self._plan.goal, taken):
                verdicts = goal.situation.verdicts()
                if all(verdict.met for verdict in verdicts):
                    return [*taken, goal], ""
                furthest = max(furthest, verdicts, key=len)
            if len(seen) >= MAX_STATES or len(taken) + 1 >= MAX_STEPS:
                cut_short = True
                continue
            for turn in self._next_turns(situation, taken):
                if not turn.situation.refusal():
                    after = draft
                    for alteration in consequences(turn.situation, turn.action).alterations:
                        after = after.altered(alteration)
                    if (state := tuple(sorted(after.texts.items()))) not in seen:
                        seen.add(state)
                        queue.append((after, [*taken, turn]))
        obstacle = furthest[-1].words if furthest else "the goal never comes up"
        limit = f"none was found within {MAX_STEPS} steps and {MAX_STATES} positions"
        return [], f"{obstacle}; {limit if cut_short else 'no sequence of actions changes that'}"

    def _next_turns(self, situation: Situation, taken: list[Turn]) -> Iterator[Turn]:
        for step in self._plan.steps.values():
            yield from self._turns(situation, step, taken)

    def _turns(self, situation: Situation, step: Step, taken: list[Turn]) -> Iterator[Turn]:
        action = self._book.actions[key_of(step.do)]
        history = {"steps": [turn.action.name for turn in taken]}
        things = situation.evaluate(step.for_each, history) if step.for_each else [None]
        for thing in one_or_many(things):
            extra = {**history, "each": thing}
            if situation.holds(step.when, extra):
                values = {name: situation.evaluate(f, extra) for name, f in step.with_.items()}
                options = {name: names for name, v in values.items() if (names := _names(v))}
                paths = self._paths if action.done_to or action.target else self._paths[:1]
                campaign = situation.sheet.campaign
                own = Situation(campaign, self._system, action, paths, options)
                words = situation.words(step.shown_as, extra) or action.name
                yield Turn(own, action, options, words)

    def _stage(self, turn: Turn, route: Route) -> Stage:
        roll = self._book.rolls.get(key_of(turn.action.roll))
        if roll is None:
            return Stage(turn, None, None)
        given = {name: [turn.situation.evaluate(f)] for name, f in turn.action.roll_with.items()}
        campaign = turn.situation.sheet.campaign
        paths = self._paths if roll.target else self._paths[:1]
        situation = Situation(campaign, self._system, roll, paths, given | self._for_rolls)
        if situation.refusal():
            return Stage(turn, Fraction(), None)
        odds = exact_odds(situation, roll)
        cost = odds.results.get(key_of(self._plan.cost))
        route.cost_title = cost.title if cost else route.cost_title
        return Stage(turn, odds.chance, cost.summary if cost else None)


def _names(value: Value) -> list[str]:
    """An option's value as it would be typed, so that it holds in a later state too."""
    return [name_of(each) for each in one_or_many(value) if each is not None]
