"""The book's other records: chapter 15's steps, the Lua driver's run, and runs of the
microbenchmark against other versions of RocksDB or in other conditions."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from report import record
from report.driver import record as driver
from tables import BadRequest

DATA = Path(__file__).resolve().parents[2] / "book/data"
STEPS, FULL = DATA / "steps.json", DATA / "full.json"
OTHER_ROCKSDBS = sorted(DATA.glob("bench-rocksdb-*.json"))
CONDITIONS = {
    "20 million keys": DATA / "bulk-20m.json",
    "A cold cache": DATA / "bulk-cold.json",
    "Long shared prefixes": DATA / "bulk-prefix.json",
    "Keys of many lengths": DATA / "bulk-varying.json",
    "Random bytes for keys": DATA / "bulk-random.json",
}


@dataclass
class Steps:
    titles: dict[str, str]  # by module, in order
    reads: record.Record
    loads: record.Record
    scripts: dict[str, Any]  # by module: a title, and rates before and after
    compression: dict[str, dict[str, list[float]]]  # by codec, and then by column


@cache
def steps() -> Steps:
    try:
        whole = json.loads(STEPS.read_text(encoding="utf-8-sig"))
        compression: dict[str, dict[str, list[float]]] = {}
        for row in whole["compression"]:
            columns = compression.setdefault(row.pop("codec"), {})
            for name, value in row.items():
                columns.setdefault(name, []).append(value)
        reads, loads = record.parse(whole["reads"]), record.parse(whole["loads"])
        return Steps(whole["titles"], reads, loads, whole["scripts"], compression)
    except (OSError, KeyError, ValueError) as error:
        raise BadRequest(f"{STEPS.name} is not from ./run steps: {error}") from error


@cache
def full() -> driver.Record:
    try:
        return driver.load(FULL)
    except (OSError, record.RecordError) as error:
        raise BadRequest(str(error)) from error


def cases(workload: str) -> list[driver.Case]:
    if found := full().cases_of(workload):
        return found
    raise BadRequest(f"{FULL.name} has no {workload}")


def case(workload: str) -> driver.Case:
    """The workload's first case on two threads, if it has one, or else its first."""
    return min(cases(workload), key=lambda one: one.threads != 2)


def load(path: Path) -> record.Record:
    try:
        return record.load(path)
    except record.RecordError as error:
        raise BadRequest(str(error)) from error


def by_rocksdb(main: record.Record) -> dict[str, record.Record]:
    """The whole microbenchmark, by the name and version of its RocksDB."""
    runs = [main, *map(load, OTHER_ROCKSDBS)]
    return {f"RocksDB {run.versions['rocksdb']}": run for run in runs}


def by_condition() -> dict[str, record.Record]:
    return {title: load(path) for title, path in CONDITIONS.items()}
