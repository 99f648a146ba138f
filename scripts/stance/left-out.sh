#!/usr/bin/env bash
# Scores masked stance on the organisers' sample, each town with a model trained without it.
# With the argument `debates`, scores the masked real debates with a model trained without any of them.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
sample=$DATA/poliinfo/stance/sample-gold.csv
for source in debates written sentences; do
  python3 -B scripts/stance/masked.py "$SHINGI" "$DATA" "$source" >"$work/$source.csv"
done

# answer TEST TRAINING…: writes TEST.run.
answer() {
  "$SHINGI" task train stance --input "${@:2}" "$work/written.csv" "$work/sentences.csv" --model "$work/model"
  "$SHINGI" task run stance --input "$1" --output "$1.run" --model "$work/model"
}

if [[ ${1:-} == debates ]]; then
  answer "$work/debates.csv" "$sample"
  "$SHINGI" task score stance --input "$work/debates.csv.run" --gold "$work/debates.csv"
else
  for town in 東郷町 津島市; do
    { head -n 1 "$sample"; grep ",$town," "$sample"; } >"$work/$town.csv"
  done
  answer "$work/東郷町.csv" "$work/津島市.csv" "$work/debates.csv"
  answer "$work/津島市.csv" "$work/東郷町.csv" "$work/debates.csv"
  { cat "$work/東郷町.csv.run"; tail -n +2 "$work/津島市.csv.run"; } >"$work/run.csv"
  "$SHINGI" task score stance --input "$work/run.csv" --gold "$sample"
fi
