#!/usr/bin/env bash
# Prints every figure of docs/results/questions.md.
set -euo pipefail

here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 "$here/rebuild_tokyo_minutes.py" "$DATA" "$work"

# Usage: segment TITLE ITEMS [FLAG]…
segment() {
    echo "== segment: $1"
    "$SHINGI" task run segment --input "$2" --minutes "$work/minutes.json" --output "$work/run.json" "${@:3}"
    "$SHINGI" task score segment --input "$work/run.json" --gold "$2" | grep '^ *line '
}

jq 'map(select(.Date | test("^24-(9|11)-")))' "$work/items.json" >"$work/unread.json"
segment "default, September and November" "$work/unread.json"
segment "default, all sound items" "$work/items.json"
segment "default, with the faulty gold ranges" "$DATA/poliinfo/segment/Segmentation-FormalRun-Training.json"
for condition in C1 C2 C3 C4 C5 C6 C7 C8; do
    segment "ksu $condition" "$work/items.json" --method ksu --set "condition=$condition"
done

echo "== qa: answer passages"
gold="$DATA/poliinfo/qa/questions-2020-gold.json"
minutes="$DATA/poliinfo/tokyo/utterances_tokyo_proceeding2020_withURL.json"
"$SHINGI" task run qa --input "$gold" --minutes "$minutes" --output "$work/qa.json"
"$SHINGI" task score qa --input "$work/qa.json" --gold "$gold" --minutes "$minutes" | grep 'passage sentence'

echo "== pairs in other assemblies"
python3 "$here/pair_sample.py" score labels/dialogue/pairs.jsonl
