"""Trains and applies the peers of `oldbailey train` and `classify`, on a CSV of id, label, text.

usage: text_classifiers.py sklearn-train INPUT.csv MODEL
       text_classifiers.py sklearn-classify INPUT.csv MODEL OUTPUT.csv
       text_classifiers.py fasttext-train INPUT.txt MODEL defaults|50-epochs
       text_classifiers.py fasttext-test INPUT.txt MODEL

fastText's input is in its own format, prepared beforehand and not timed. Each command imports
only what it needs, since whole processes are timed.
"""

import sys


def sklearn_train(source: str, model: str) -> None:
    import joblib
    import pandas as pd
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    table = pd.read_csv(source, keep_default_na=False)
    pipeline = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True, token_pattern=r"\w+"),
        CalibratedClassifierCV(LinearSVC(dual=True, class_weight="balanced"), n_jobs=2),
    )
    joblib.dump(pipeline.fit(table["text"], table["label"]), model)


def sklearn_classify(source: str, model: str, output: str) -> None:
    import joblib
    import pandas as pd

    pipeline, table = joblib.load(model), pd.read_csv(source, keep_default_na=False)
    probabilities = pipeline.predict_proba(table["text"])
    labels = pipeline.classes_[probabilities.argmax(axis=1)]
    answers = {"id": table["id"], "label": labels, "probability": probabilities.max(axis=1)}
    pd.DataFrame(answers).to_csv(output, index=False)


def fasttext_train(source: str, model: str, setting: str) -> None:
    import fasttext

    options = {"defaults": {}, "50-epochs": {"epoch": 50, "wordNgrams": 2}}[setting]
    fasttext.train_supervised(source, thread=2, verbose=0, **options).save_model(model)


def fasttext_test(source: str, model: str) -> None:
    import fasttext

    texts, share_right, _ = fasttext.load_model(model).test(source)
    print(round(texts * (1 - share_right)))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sklearn-train", source, model]:
            sklearn_train(source, model)
        case ["sklearn-classify", source, model, output]:
            sklearn_classify(source, model, output)
        case ["fasttext-train", source, model, setting]:
            fasttext_train(source, model, setting)
        case ["fasttext-test", source, model]:
            fasttext_test(source, model)
        case _:
            sys.exit(__doc__)
