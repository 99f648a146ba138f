"""Derives crates/japanese/words/sudachi from SudachiDict. usage: spellings.py MINUTES...

Needs `mecab` with IPADIC, `sudachipy` and `sudachidict-core`. The minutes say which words are worth listing.
"""

import re
import subprocess
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import sudachipy  # type: ignore[import-not-found]

HERE = Path(__file__).parent
TABLES = HERE.parents[1] / "crates/japanese/words/sudachi"
LEAST_COUNT = 2
LEAST_SYNONYM_COUNT = 20
# Kana stand for a word only if it has this share of all that is written in kanji and read so.
LEAST_SHARE_OF_READING = 0.95
# Hiragana, alone or with one kanji, are replaced in plain text only if they are that word this often.
LEAST_SHARE_OF_STRING = 0.9
# A rarer spelling does not stand for the rest.
LEAST_USUAL_SHARE = 0.01
# Sudachi is slow, and is needed on text only for the nouns that IPADIC splits.
SUDACHI_STRIDE = 4
LONGEST_LINE = 4000

KANJI, HIRAGANA, KATAKANA = re.compile("[一-鿿々]"), re.compile("[ぁ-ゖ]"), re.compile("[ァ-ヶー]+")
JAPANESE = re.compile("[一-鿿々ぁ-ゖァ-ヶー]+")
CLASSES = {"名詞": "noun", "形状詞": "noun", "動詞": "verb", "形容詞": "adjective"}
CLASSES |= dict.fromkeys(("副詞", "接続詞", "連体詞", "代名詞"), "adverb")
NO_WORDS = ("固有名詞", "数", "数詞", "非自立", "接尾", "特殊")


class Word(NamedTuple):
    lemma: str
    kind: str
    reading: str


def lines_of(paths: Iterable[str]) -> list[str]:
    text = "\n".join(Path(path).read_text(encoding="utf-8").replace("\\n", "\n") for path in paths)
    return [unicodedata.normalize("NFKC", line[:LONGEST_LINE]) for line in dict.fromkeys(text.splitlines())]


def ipadic_words(lines: list[str]) -> Counter[Word]:
    """A verb's reading is that of its dictionary form."""

    def mecab(texts: Iterable[str], *options: str) -> list[str]:
        command = ["mecab", "-b", "99999", *options]
        return subprocess.check_output(command, input="\n".join(texts) + "\n", text=True).splitlines()

    found: Counter[str] = Counter()
    for start in range(0, len(lines), 20_000):
        formats = ["-F", r"%f[6]\t%f[0]\t%f[1]\t%f[7]\n", "-U", r"%m\t%f[0]\t%f[1]\t%m\n", "-E", ""]
        found.update(mecab(lines[start : start + 20_000], *formats))
    rows = [(row.split("\t"), count) for row, count in found.items()]
    inflected = sorted({row[0] for row, _ in rows if row[1] in ("動詞", "形容詞")})
    readings = dict(zip(inflected, mecab(inflected, "-Oyomi"), strict=True))
    words: Counter[Word] = Counter()
    for (lemma, pos, detail, reading), count in rows:
        if pos in CLASSES and detail not in NO_WORDS and JAPANESE.fullmatch(lemma):
            words[Word(lemma, CLASSES[pos], readings[lemma] if pos in ("動詞", "形容詞") else reading)] += count
    return words


def sudachi_nouns(dictionary: Any, lines: list[str]) -> Counter[Word]:
    """Finds 障がい and 建替え, which are two words to IPADIC."""
    tokenizer = dictionary.create(sudachipy.SplitMode.B)
    is_noun = dictionary.pos_matcher([("名詞", "普通名詞")])
    return Counter(
        Word(it.surface(), "noun", it.reading_form())
        for line in lines
        for it in tokenizer.tokenize(line)
        if is_noun(it)
    )


def entries(dictionary: Any, word: Word) -> list[Any]:
    """Sudachi's entries for the word. The two dictionaries part nouns from adverbs differently."""
    kinds = ("noun", "adverb") if word.kind in ("noun", "adverb") else (word.kind,)
    return [
        entry
        for entry in dictionary.lookup(word.lemma)
        if CLASSES.get(entry.part_of_speech()[0]) in kinds
        and entry.part_of_speech()[1] not in NO_WORDS
        and entry.dictionary_form() == word.lemma
        and (entry.reading_form() == word.reading or not KANJI.search(word.lemma))
    ]


def spelling_groups(dictionary: Any, words: Counter[Word]) -> Iterator[list[Word]]:
    """Words with one normalised form and one reading, so that 使える is not 使う.

    A reading alone joins nothing: most katakana that read as a kanji word are loans, as サイド is not 再度.
    """
    groups: dict[tuple[str, str], list[Word]] = defaultdict(list)
    by_reading: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    forms = {word: {entry.normalized_form() for entry in entries(dictionary, word)} for word in words}
    for word, count in words.items():
        if KANJI.search(word.lemma):
            by_reading[word.reading, word.kind][min(forms[word], default=word.lemma)] += count
    for word in words:
        rivals = by_reading[word.reading, word.kind]
        likely = {form for form, count in rivals.items() if count >= LEAST_SHARE_OF_READING * rivals.total()}
        if not KANJI.search(word.lemma) and rivals:
            forms[word] &= likely
        if len(forms[word]) == 1:
            (form,) = forms[word]
            groups[form, "" if KATAKANA.fullmatch(form) else word.reading].append(word)
    return iter(groups.values())


def spelling_rows(groups: list[list[Word]], words: Counter[Word], sample: str, whole: Counter[str]) -> Iterator[str]:
    """`whole` counts the nouns of `sample`."""
    counts: Counter[str] = Counter()
    homes: dict[str, Counter[int]] = defaultdict(Counter)
    for index, group in enumerate(groups):
        for word in group:
            homes[word.lemma][index] += words[word]
    for word, count in words.items():
        counts[word.lemma] += count

    def is_clear_in_text(noun: str) -> bool:
        if len(KANJI.findall(noun)) > 1 or KATAKANA.fullmatch(noun):
            return len(noun) > 1
        return whole[noun] >= max(LEAST_COUNT, LEAST_SHARE_OF_STRING * sample.count(noun))

    for index, group in enumerate(groups):
        # Tokens have no reading, so a spelling is listed only where nearly all its uses are.
        lemmas = sorted(
            {it.lemma for it in group if homes[it.lemma][index] >= LEAST_SHARE_OF_READING * counts[it.lemma]}
        )
        if len(lemmas) < 2:
            continue
        is_noun = max(group, key=words.__getitem__).kind == "noun"
        common = [it for it in lemmas if counts[it] >= LEAST_USUAL_SHARE * sum(map(counts.__getitem__, lemmas))]
        usual = min(common, key=lambda it: (is_noun and len(HIRAGANA.findall(it)), -counts[it]))
        in_text = [it for it in lemmas if it != usual and is_noun and is_clear_in_text(it)]
        as_words = [it for it in lemmas if it != usual and it not in in_text]
        yield " ".join([usual, "|", *in_text, "|", *as_words])


def synonym_rows(dictionary: Any, words: Counter[Word], usual: dict[str, str]) -> Iterator[str]:
    """A word in several of Sudachi's groups has several meanings, and is left out. So is a lone kanji."""
    groups: dict[int, set[str]] = defaultdict(set)
    for word, count in words.items():
        if count >= LEAST_SYNONYM_COUNT and word.kind == "noun" and len(word.lemma) > 1:
            ids = {it for entry in entries(dictionary, word) for it in entry.synonym_group_ids()}
            if len(ids) == 1:
                groups[ids.pop()].add(usual.get(word.lemma, word.lemma))
    return (" ".join(sorted(group)) for group in groups.values() if len(group) > 1)


def write(name: str, head: str, rows: Iterable[str]) -> None:
    source = "# Derived from SudachiDict (see NOTICE) by scripts/japanese/spellings.py. Do not edit."
    (TABLES / name).write_text("\n".join([source, f"# {head}", *sorted(set(rows)), ""]), encoding="utf-8")


def derive(dictionary: Any, ipadic: Counter[Word], nouns: Counter[Word], sample: str) -> None:
    left_out: dict[str, set[str]] = defaultdict(set)
    for line in (HERE / "spellings-left-out.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            table, listed = line.split("|")
            left_out[table.strip()] |= set(listed.split())
    known, whole = {word.lemma for word in ipadic}, Counter[str]()
    words = ipadic.copy()
    for word, count in nouns.items():
        whole[word.lemma] += count
        if word.lemma not in known and JAPANESE.fullmatch(word.lemma):
            words[word] = count * SUDACHI_STRIDE
    words = Counter({word: count for word, count in words.items() if count >= LEAST_COUNT})
    groups = [
        [it for it in group if it.lemma not in left_out["spellings"]] for group in spelling_groups(dictionary, words)
    ]
    rows = list(spelling_rows(groups, words, sample, whole))
    write("spellings.txt", "The columns are those of ../spellings.txt.", rows)
    usual = {word: row.split()[0] for row in rows for word in row.split()}
    kept = Counter({word: count for word, count in ipadic.items() if word.lemma not in left_out["synonyms"]})
    write("synonyms.txt", "One meaning a line.", synonym_rows(dictionary, kept, usual))


if __name__ == "__main__":
    sudachi, text = sudachipy.Dictionary(), lines_of(sys.argv[1:])
    some = text[::SUDACHI_STRIDE]
    derive(sudachi, ipadic_words(text), sudachi_nouns(sudachi, some), "\n".join(some))
