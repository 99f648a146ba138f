#!/usr/bin/env bash
# Stated sides, masked stance and topic labels hold their level on real data left out of training.
set -euo pipefail

# at_least METRIC FLOOR SCORES
at_least() {
  local value
  value=$(sed -nE "s/^  $1 +([0-9.]+) .*/\1/p" <<<"$3")
  awk "BEGIN { exit !($value >= $2) }" || { echo "$1 is $value, under $2" >&2; exit 1; }
}

python3 -B scripts/stance/cells.py "$SHINGI" "$DATA"
at_least accuracy 0.93 "$(bash scripts/stance/left-out.sh)"

scores=$("$SHINGI" task train classify --input "$DATA"/poliinfo/classify/*.json --cross-validate 2)
at_least 'relevance macro-F1' 0.71 "$scores"
at_least 'fact-checkability macro-F1' 0.71 "$scores"
at_least 'stance macro-F1' 0.59 "$scores"
at_least 'class macro-F1' 0.47 "$scores"
