"""Labels trials with themes that are defined by rule, and quotes each mention as a reader would.

usage: rule_themes.py TRIALS.jsonl THEMES.jsonl

The first file is from `oldbailey trials`. The rules, in rules.tsv, are model-written.
"""
import json
import random
import re
import sys
from pathlib import Path


def clause_around(text: str, match: re.Match[str], chance: random.Random) -> str:
    """The match with 3 to 12 words on each side, so that the quotation doesn't give the rule away."""
    before = re.search(r"(\S+\s+){0,%d}\S*\Z" % chance.randint(3, 12), text[max(0, match.start() - 300) : match.start()])
    after = re.match(r"\S*(\s+\S+){0,%d}" % chance.randint(3, 12), text[match.end() :])
    assert before and after
    return before.group() + match.group() + after.group()


def main(trials_path: str, themes_path: str) -> None:
    with open(Path(__file__).with_name("rules.tsv"), encoding="utf-8") as lines:
        pairs = (line.rstrip("\n").split("\t") for line in lines)
        rules = {theme: re.compile(rf"\b({rule})\b", re.IGNORECASE) for theme, rule in pairs}
    with (
        open(trials_path, encoding="utf-8") as trials,
        open(themes_path, "w", encoding="utf-8") as themes,
    ):
        for trial in map(json.loads, trials):
            text, chance = trial["text"], random.Random(trial["id"])
            quotes = {}
            for theme, rule in rules.items():
                if clauses := [clause_around(text, it, chance) for it in rule.finditer(text)]:
                    quotes[theme] = clauses
            row = {"id": trial["id"], "date": trial["date"], "text": text}
            print(json.dumps(row | {"label": list(quotes), "quotes": quotes}), file=themes)


if __name__ == "__main__":
    main(*sys.argv[1:])
