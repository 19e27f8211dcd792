"""Cross-validates the peers of `oldbailey evaluate` on the folds that it dealt.

usage: sklearn_spam.py INPUT.jsonl

Each line of the input has a label, a text and a fold. Each line of the output has a learner and
its errors. Both classifiers are tried with pairs of words and without, so that each is seen at its
better setting.
"""

import json
import sys
from typing import Any

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

# The default pattern would drop words of one letter, which tell much in a text message.
WORDS = {"token_pattern": r"\w+"}
FEATURES: dict[str, dict[str, Any]] = {
    "words": WORDS,
    "words and pairs": {**WORDS, "ngram_range": (1, 2), "min_df": 2},
}


def peers() -> dict[str, Pipeline]:
    pipelines = {}
    for name, features in FEATURES.items():
        pipelines[f"MultinomialNB, {name}"] = make_pipeline(
            CountVectorizer(**features), MultinomialNB()
        )
        pipelines[f"balanced LinearSVC, {name}"] = make_pipeline(
            TfidfVectorizer(sublinear_tf=True, **features),
            LinearSVC(dual=True, class_weight="balanced", random_state=0),
        )
    return pipelines


def main(source: str) -> None:
    with open(source, encoding="utf-8") as lines:
        messages = [json.loads(line) for line in lines]
    texts = [message["text"] for message in messages]
    labels = [message["label"] for message in messages]
    folds = PredefinedSplit([message["fold"] for message in messages])
    for name, pipeline in peers().items():
        answers = cross_val_predict(pipeline, texts, labels, cv=folds)
        errors = int((answers != labels).sum())
        print(json.dumps({"learner": f"scikit-learn's {name}", "errors": errors}))


if __name__ == "__main__":
    match sys.argv[1:]:
        case [source]:
            main(source)
        case _:
            sys.exit(__doc__)
