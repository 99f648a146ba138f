"""Parses each line of standard input with GiNZA, and prints its bunsetsu and heads as the label files have them."""

import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import ginza  # type: ignore[import-not-found]
import spacy  # type: ignore[import-not-found]


def load() -> Any:
    """Without entity recognition, which the parse does not need."""
    return spacy.load("ja_ginza", exclude=["ner"])


def record(document: Any) -> dict[str, object]:
    """Where GiNZA sees several sentences, each root depends on the last bunsetsu."""
    firsts = [token.i for token in document if token.i == 0 or ginza.bunsetu_bi_label(token) == "B"]
    spans = [document[first:end] for first, end in zip(firsts, [*firsts[1:], len(document)], strict=True)]
    bunsetsu_of = [index for index, span in enumerate(spans) for _ in span]
    heads = []
    for index, span in enumerate(spans[:-1]):
        outside = [bunsetsu_of[token.head.i] for token in span if bunsetsu_of[token.head.i] != index]
        heads.append(outside[-1] if outside else len(spans) - 1)
    return {"text": document.text, "lengths": [len(span.text_with_ws) for span in spans], "heads": heads}


def records(lines: Iterable[str]) -> Iterator[dict[str, object]]:
    return map(record, load().pipe((line.rstrip("\n") for line in lines), batch_size=64))


if __name__ == "__main__":
    for parse in records(sys.stdin):
        print(json.dumps(parse, ensure_ascii=False))
