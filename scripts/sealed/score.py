#!/usr/bin/env python3
"""Prints the score of each analysis on labels/sealed. It shows no item, so that the labels stay sealed.

usage: score.py SHINGI FOLDER, where FOLDER holds the unpacked corpus/
"""

import re
import sys
from collections import Counter
from pathlib import Path

from measuring import Product, Row, Table, folded, labels_by_file, overlaps

KINDS = ("commit", "consider", "decline", "ongoing", "inform")


def amounts(product: Product) -> Table:
    found, role, change = "Labelled amounts that are found", "Role is right", "Level or change is right"
    shown, named = "Measured phrases shown that are right", "Labelled measured phrases that are shown"
    table = Table("Amounts", found, role, change, shown, named)
    for file, labels in labels_by_file("amounts.jsonl"):
        texts = product.speeches(file, (label["speech"] for label in labels))
        rows = product.listing("money", file=file)
        for label in labels:
            row = next((row for row in rows if overlaps(row, "", label["speech"], label["start"], label["end"])), None)
            table.add(found, row is not None)
            if row is None:
                continue
            table.add(role, row["role"] == label["role"])
            table.add(change, row["is_change"] == label["change"])
            phrase = folded(row["measures"] or "")
            nouns = [folded(texts[label["speech"]][start:end]) for start, end in label["measures"]]
            is_right = bool(phrase) and any(noun in phrase or phrase in noun for noun in nouns)
            if phrase:
                table.add(shown, is_right)
            if nouns:
                table.add(named, is_right)
    return table


def pair_overlap(written: str, labelled: str) -> float:
    """The F of character pairs, without hiragana and punctuation."""
    kept = (re.sub(r"[ぁ-ん\W]", "", folded(text)) for text in (written, labelled))
    ours, theirs = (Counter(zip(text, text[1:], strict=False)) for text in kept)
    return 2 * (ours & theirs).total() / max(1, ours.total() + theirs.total())


def is_same_exchange(row: Row, label: Row) -> bool:
    """Whether the row holds the sentence that asks and the one that answers or, for a false pair, its passages."""
    asked, *question = label["question_passage"]
    answered, *answer = label["answer_passage"]
    if label["valid"] == "ok":
        question, answer = label["asks"], label["answers"][0]
    return overlaps(row, "question_", asked, *question) and overlaps(row, "answer_", answered, *answer)


def exchanges(product: Product) -> Table:
    found, false = "Real exchanges that are paired", "False pairs that are still shown"
    kept, refusals = "Answer summaries that keep the `must` words", "The same, of refusals"
    question, topic = "Overlap of the question summary", "Overlap of the topic"
    shown = {kind: f"`{kind}` shown that is right" for kind in KINDS}
    table = Table("Questions and summaries", found, false, kept, refusals, question, topic, *shown.values())
    kinds: list[tuple[str | None, str]] = []
    for file, labels in labels_by_file("exchanges.jsonl"):
        product.speeches(file, (label[side][0] for label in labels for side in ("question_passage", "answer_passage")))
        rows = product.listing("questions", file=file)
        for label in labels:
            row = next((row for row in rows if is_same_exchange(row, label)), {})
            table.add(found if label["valid"] == "ok" else false, bool(row))
            if label["valid"] != "ok":
                continue
            summary = folded(row.get("answer", ""))
            keeps = all(any(folded(word) in summary for word in words) for words in label["must"])
            for measure in (kept, refusals) if label["kind"] == "decline" else (kept,):
                table.add(measure, keeps)
            table.add(question, pair_overlap(row.get("question", ""), label["question"]))
            table.add(topic, pair_overlap(row.get("topic", ""), label["title"]))
            kinds.append((row.get("answer_kind"), label["kind"]))
    for given, labelled in kinds:
        if given:
            table.add(shown[given], given == labelled)
    table.footnote = f"The macro-F1 of the kinds shown is {macro_f1(kinds):.3f}."
    return table


def macro_f1(kinds: list[tuple[str | None, str]]) -> float:
    """Of pairs of the kind given, if any, and the one labelled."""
    named = Counter(kind for pair in kinds for kind in pair)
    return sum(2 * kinds.count((kind, kind)) / max(1, named[kind]) for kind in KINDS) / len(KINDS)


def claims(product: Product) -> Table:
    names = {
        (False, "supported"): "False claims supported",
        (True, "contradicted"): "True claims contradicted",
        (True, "supported"): "True claims supported",
        (False, "contradicted"): "False claims contradicted",
    }
    quoted = "The deciding sentence is quoted"
    table = Table("Claims", *names.values(), quoted)
    for file, labels in labels_by_file("claims.jsonl"):
        product.speeches(file, (place[0] for label in labels for place in label["deciding"]))
        rows = product.listing("verify", "-", file=file, given="\n".join(label["claim"] for label in labels))
        for label, row in zip(labels, rows, strict=True):
            for (truth, verdict), name in names.items():
                if truth == label["label"]:
                    table.add(name, row["verdict"] == verdict)
            table.add(quoted, any(overlaps(row, "", *place) for place in label["deciding"]))
    return table


def sides(product: Product) -> Table:
    shown = {"stated": "Stated sides shown that are right", "inferred": "Inferred sides shown that are right"}
    found = "Labelled sides that are shown"
    table = Table("Sides on bills", *shown.values(), found)
    for file, [labelled] in labels_by_file("sides.jsonl"):
        right = {(folded(speaker), bill, side) for speaker, bill, side, _ in labelled["sides"]}
        rows = product.listing("stance", file=file)
        cells = {(folded(row["speaker"] or ""), row["bill"], row["stance"]): row["basis"] for row in rows}
        for cell, basis in cells.items():
            table.add(shown[basis], cell in right)
        for cell in right:
            table.add(found, cell in cells)
    return table


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    for score in amounts, exchanges, claims, sides:
        print(score(Product(sys.argv[1], Path(sys.argv[2]))))
