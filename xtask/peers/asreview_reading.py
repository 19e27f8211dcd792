"""Replays the reading loop with ASReview's default model, from the starts that oldbailey used.

usage: asreview_reading.py TRIALS.jsonl READING.csv

The first file is from `oldbailey trials`, and the second from `experiments --protocol reading`
on the same period. Or the first has other documents with a list in `label`, and the second is
from `evaluate --protocol reading`. Prints a JSON line for each search.
"""

import csv
import json
import sys

import numpy as np
import pandas as pd
from asreview import ActiveLearningCycle
from asreview.models.models import get_ai_config
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

BATCH_DIVISOR = 10


def wasted_reads(
    cycle: ActiveLearningCycle, features: csr_matrix, truth: NDArray[np.int64], read: list[int]
) -> int:
    enough, found = -(-4 * int(truth.sum()) // 5), 1
    while found < enough:
        cycle.fit(features[read], truth[read])
        ranking = np.asarray(cycle.rank(features))
        unread = ranking[~np.isin(ranking, read)]
        for document in unread[: max(1, len(read) // BATCH_DIVISOR)]:
            if found < enough:
                read.append(int(document))
                found += int(truth[document])
    return len(read) - found - 1


def main(trials_path: str, searches_path: str) -> None:
    with open(trials_path, encoding="utf-8") as lines:
        trials = [json.loads(line) for line in lines]
    labels = [[name.lower() for name in t.get("label", t.get("offences"))] for t in trials]
    places = {trial["id"]: place for place, trial in enumerate(trials)}
    cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
    features = cycle.transform(pd.DataFrame({"title": "", "abstract": [t["text"] for t in trials]}))
    with open(searches_path, encoding="utf-8-sig", newline="") as searches:
        for search in csv.DictReader(searches):
            truth = np.array([search["label"].lower() in its for its in labels], dtype=np.int64)
            start = [places[search["relevant_start"]], places[search["irrelevant_start"]]]
            wasted = wasted_reads(cycle, features, truth, start)
            print(json.dumps({"label": search["label"], "wasted_reads": wasted}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
