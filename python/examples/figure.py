"""Runs a small sweep, and draws each lens's error against the share of all-or-nothing goals.

It needs the extra analysis, and matplotlib. It writes lenses.db and lenses.png into the current folder.
"""

import matplotlib.pyplot as plt

import parley

games = {"players": 10, "actions": 1, "allOrNothing": [0, 0.15, 0.3, 0.5]}
spec = {"name": "lenses", "games": [{"generate": games}], "agents": ["myopic", "upper", "lower"], "seeds": 50}
sweep = parley.run(spec, db="lenses.db")

# The intervals are Parley's own, which know that games with one seed are not independent.
means = parley.report(sweep, "l1_error", by="allOrNothing")
figure, axes = plt.subplots(figsize=(5, 3.5), layout="constrained")
for agent, rows in means.groupby("agent", sort=False):
    axes.plot(rows["allOrNothing"], rows["mean"], marker="o", label=agent)
    axes.fill_between(rows["allOrNothing"], rows["low"], rows["high"], alpha=0.15)
axes.set(xlabel="All-or-nothing share", ylabel="L1 error, with its 95% interval")
axes.legend()
figure.savefig("lenses.png", dpi=200)

episodes = parley.read(sweep)
print(episodes.nlargest(3, "l1_error")[["episode", "agent", "seed", "l1_error"]].to_string(index=False))
