"""Indexes exported trials with tantivy, on every core, and prints how long that took.

usage: tantivy_index.py TRIALS.jsonl FOLDER

The text is indexed with positions and stored, as a concordance needs. The documents are made
before the clock starts, so that Python's share is as small as it can be.
"""

import json
import os
import sys
import time

import tantivy

HEAP_BYTES = 1 << 30


def main(trials_path: str, folder: str) -> None:
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("id", stored=True, tokenizer_name="raw")
    schema.add_text_field("text", stored=True)
    os.makedirs(folder, exist_ok=True)
    index = tantivy.Index(schema.build(), path=folder, reuse=False)
    with open(trials_path, encoding="utf-8") as lines:
        trials = (json.loads(line) for line in lines)
        documents = [tantivy.Document(id=trial["id"], text=trial["text"]) for trial in trials]

    start = time.perf_counter()
    writer = index.writer(HEAP_BYTES, os.cpu_count() or 1)
    for document in documents:
        writer.add_document(document)
    writer.commit()
    seconds = time.perf_counter() - start
    writer.wait_merging_threads()
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    main(*sys.argv[1:])
