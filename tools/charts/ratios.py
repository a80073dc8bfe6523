"""Varve's speed over its peers', in every recorded run, and the goals for it."""

import statistics

import records
from report import stats, units
from report.driver.record import Case
from report.record import Record
from report.stats import Estimate
from tables import Rows, cell

Ratios = dict[str, dict[str, Estimate]]  # by column, and then by row

# What each workload is called, and its goals against RocksDB and against LMDB.
MICRO = {
    "writes/sync-each": ("Open, 100 durable puts, close", 1.4, 1.4),
    "fsync-per-put/64B": ("One durable writer", 1.3, 2),
    "group-commit/writers-16": ("16 durable writers", 2, 12),
    "bulk/load": ("Bulk load", 2.5, 4),
    "gets": ("Gets among 2,000 keys", 6, 0.8),
    "bulk/hits": ("Bulk hits", 4, 0.8),
    "bulk/misses": ("Bulk misses", 3, 1.5),
    "bulk/seek": ("Seek and read 100", 3, 0.6),
    "bulk/scan": ("Full scan", 3, 0.6),
}
MAPPED = "LMDB, with map_tables"
OTHER_WORKLOADS = ("cart", "scan", "batch", "valsize", "ycsb", "growth", "huge")


def shown(ratio: Estimate | None) -> str:
    if ratio is None:
        return ""
    note = ", a tie" if ratio.verdict == "tie" else ", a loss" * (ratio.value < 1)
    return f"{units.factor(ratio.value)}×{note}"


def micro(main: Record) -> Ratios:
    """Each ratio is of two engines in one run."""
    pairs = {name: (run, "varve", "rocksdb")
             for name, run in records.by_rocksdb(main).items()}
    pairs |= {"LMDB": (main, "varve", "lmdb"), MAPPED: (main, "varve-mapped", "lmdb")}
    return {
        column: {
            title: stats.ratio(cell(run, name, peer).samples, ours.samples)
            for name, (title, *_) in MICRO.items() if (ours := run.cell(name, engine))
        }
        for column, (run, engine, peer) in pairs.items()
    }


def headline(main: Record) -> Rows:
    columns = micro(main)
    rows = [[title, *(shown(column.get(title)) for column in columns.values())]
            for title, *_ in MICRO.values()]
    return [["Varve's speed against", *columns], *rows]


def conditions(_: Record) -> Rows:
    names = ["load", "hits", "misses", "seek", "scan"]

    def ratio(run: Record, workload: str) -> Estimate | None:
        if workload not in run.workloads:
            return None
        peer, ours = (cell(run, workload, one) for one in ("rocksdb", "varve"))
        return stats.ratio(peer.samples, ours.samples)

    rows = [[title, *(shown(ratio(run, f"bulk/{name}")) for name in names)]
            for title, run in records.by_condition().items()]
    return [["Varve against RocksDB", *names], *rows]


def goal_row(title: str, peer: str, goal: float, measured: float) -> list[str]:
    verdict = "met" if measured >= goal else "missed"
    return [title, peer, f"{goal:g}×", f"{units.factor(measured)}×", verdict]


def speedup(case: Case, engine: str, peer: str) -> float:
    ratio = case.speedup(engine, peer)
    return ratio.value if ratio else 0


def driver_goals() -> Rows:
    mixed = records.case("mixed")
    others = [speedup(case, "varve", "rocksdb") for case in records.full().cases
              if case.workload.startswith(OTHER_WORKLOADS) and "rocksdb" in case.cells
              and case.cells["rocksdb"].trials]
    rows = [goal_row(mixed.title, name, goal, speedup(mixed, engine, peer))
            for name, goal, engine, peer in (
                ("RocksDB", 3, "varve", "rocksdb"),
                ("RocksDB with blob files", 3, "varve", "rocksdb-blob"),
                (MAPPED, 1, "varve-mapped", "lmdb"))]
    queue = speedup(records.case("queue"), "varve", "rocksdb")
    rest = f"of {len(others)} other Lua and huge cases"
    return [*rows, goal_row("queue", "RocksDB", 10, queue),
            goal_row(f"The median {rest}", "RocksDB", 2.5, statistics.median(others)),
            goal_row(f"The worst {rest}", "RocksDB", 1, min(others))]


def goals(main: Record) -> Rows:
    columns = micro(main)
    rows = [["Workload", "Against", "Goal", "Measured", ""]]
    for title, rocksdb_goal, lmdb_goal in MICRO.values():
        least, version = min((ratios[title].value, name)
                             for name, ratios in columns.items()
                             if name.startswith("RocksDB") and title in ratios)
        lmdb = MAPPED if title in columns[MAPPED] else "LMDB"
        rows.append(goal_row(title, version, rocksdb_goal, least))
        rows.append(goal_row(title, lmdb, lmdb_goal, columns[lmdb][title].value))
    put = cell(main, "fsync-per-put/64B", "varve").time.value
    floor = cell(main, "probes/preallocated").time.value
    rows.append(goal_row("One durable writer", "The bare sync", 0.85, floor / put))
    return rows + driver_goals()
