#!/usr/bin/env bash
# Prints the figures of docs/results/japanese.md. Run it from the repository root with $DATA set.
# GiNZA is measured too if python3 has the packages ginza and ja-ginza. Arguments are files of other parsers' output.
set -euo pipefail

source scripts/japanese/prepare.sh
export OMP_NUM_THREADS=1
others=("$@")
if python3 -c 'import ja_ginza' 2>/dev/null; then
  "$models" sentences "$work/corpus" labels/japanese/sealed.jsonl | python3 -B scripts/japanese/ginza_parses.py >"$work/GiNZA.jsonl"
  others+=("$work/GiNZA.jsonl")
else
  echo "GiNZA is not installed, so it is left out" >&2
fi
"$models" score "$work/corpus" "${others[@]}"

for count in 0 300 600 1200 2400; do
  echo "== Trained on $count labelled sentences"
  # The lines with a tab list the errors.
  "$models" develop "$work/corpus" 1 "$count" | grep -v $'\t'
done
echo '== Speed'
python3 -B scripts/japanese/speed.py "$models" "$work/corpus"
