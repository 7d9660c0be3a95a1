"""Print the table of rank correlations in docs/tournaments.md: python benchmarks/ratings.py"""

from random_ships import capital_ship, escort, warships
from scipy.stats import spearmanr

import hgtools as hg

COLUMNS = ("fighting_strength", "firepower", "toughness", "total_mcr")
SETS = [
    ([400], escort, ["escort"]),
    ([200, 400, 600, 800, 1000], escort, ["escort"]),
    ([200, 500, 1000, 2000, 5000], escort, ["escort"]),
    ([3000], capital_ship, ["destroyer"]),
    ([10_000, 20_000, 50_000, 100_000, 200_000], capital_ship, ["cruiser"]),
    ([50_000], capital_ship, ["cruiser", "escort"]),
]

if __name__ == "__main__":
    for sizes, outfit, targets in SETS:
        designs = warships(100, 12, sizes, outfit)
        ratings = hg.tournament(designs, trials=10, seed=1).ratings.loc[[design.name for design in designs]]
        shares = ratings.win_share + ratings.draw_share / 2
        for target in targets:
            sheets = [design.replace(target=target).sheet() for design in designs]
            found = [f"{spearmanr([getattr(sheet, name) for sheet in sheets], shares)[0]:.2f}" for name in COLUMNS]
            tons = " to ".join(dict.fromkeys(f"{each:,}" for each in (sizes[0], sizes[-1])))
            print(f"| {tons} tons | {target} | {' | '.join(found)} |", flush=True)
