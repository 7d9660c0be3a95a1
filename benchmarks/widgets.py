"""Time Python's share of each widget's updates: python benchmarks/widgets.py

Each time is the median of processor time, all threads together, with the baseline measured in the same run.
"""

import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle

import hgtools as hg

type Work = Callable[[], object]
type Case = tuple[str, Work, str, Work]


def milliseconds(work: Work, repeats: int = 9) -> float:
    times = []
    for _ in range(repeats + 1):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1e3 * statistics.median(times[1:])


def in_turn(change: Callable[[object], object], *values: object) -> Work:
    turns = cycle(values)
    return lambda: change(next(turns))


def explorer_cases(size: str, **choices: range) -> Iterator[Case]:
    explorer = hg.explore("patrol corvette", **choices)
    chart = "its line of code", lambda: eval(explorer.code, {"hg": hg})
    slider = partial(setattr, explorer.sliders["armour"], "value")
    yield f"Explorer, {size}: move a slider", in_turn(slider, (1, 5), (2, 6)), *chart
    yield f"Explorer, {size}: change an axis", in_turn(partial(setattr, explorer.y, "value"), "crew", "thrust"), *chart
    sheet = "pick and sheet", lambda: hg.pick(explorer.frame, 7)._repr_html_()
    yield f"Explorer, {size}: click a point", in_turn(partial(explorer.act, "show"), 7, 8), *sheet


def designer_cases(name: str) -> Iterator[Case]:
    designer = hg.designer(name)
    designer.act("toggle", "weapons")
    edit = in_turn(partial(designer.act, "set", ["weapons", 0, "count"]), *range(2, 20))
    yield f"Designer, {name}: edit a weapon", edit, "its sheet", designer.design._repr_html_


def battle_cases() -> Iterator[Case]:
    lab = hg.battle_lab()
    chart = "its chart", partial(hg.charts.outcomes, lab.result)
    yield "Battle lab: change the range", in_turn(partial(lab.act, "term", "range"), "short", "long"), *chart
    yield "Battle lab: show a chart", in_turn(partial(lab.act, "chart"), "Damage", "Outcomes"), *chart
    yield "Battle lab: fight 1,000 trials", partial(lab.act, "fight"), "its line of code", lambda: eval(lab.code)


def main() -> None:
    print("| Case | ms | Baseline | ms | Ratio |\n|:--|--:|:--|--:|--:|")
    for cases in (
        explorer_cases("625 designs"),
        explorer_cases("a million", tons=range(400, 16_400, 10)),
        designer_cases("patrol corvette"),
        designer_cases("tigress"),
        battle_cases(),
    ):
        for name, work, baseline, baseline_work in cases:
            taken, baseline_taken = milliseconds(work), milliseconds(baseline_work)
            print(f"| {name} | {taken:.0f} | {baseline} | {baseline_taken:.0f} | {taken / baseline_taken:.2f} |")


if __name__ == "__main__":
    main()
