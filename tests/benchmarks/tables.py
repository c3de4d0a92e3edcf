"""The results, as Markdown tables."""

from tests.benchmarks.jobs import TARGETS


def _table(header, rows):
    rule = [":--", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def _figure(number, places):
    return "" if number is None else f"{number:.{places}f}"


def costs_table(costs):
    rows = (
        (f"`{name}`", _figure(cost.wall, 3), _figure(cost.cpu, 2), _figure(cost.megabytes, 0))
        for name, cost in costs.items()
    )
    return _table(("Job", "Wall s", "CPU s", "Peak MB"), rows)


def _measured(target, costs):
    if cost := costs.get(target.job):
        if target.of in costs:
            return cost.wall / costs[target.of].wall
        return {"s": cost.wall, "MB": cost.megabytes}.get(target.of)
    return None


def targets_table(costs):
    rows = []
    for target in TARGETS:
        if (measured := _measured(target, costs)) is not None:
            unit, of = ("×", f" `{target.of}`") if target.of in costs else (f" {target.of}", "")
            met = "yes" if measured <= target.at_most else "**no**"
            limit = f"{target.at_most}{unit}{of}"
            rows.append((f"`{target.job}`", limit, f"{measured:.3g}{unit}", met))
    return _table(("Job", "At most", "Measured", "Met"), rows)
