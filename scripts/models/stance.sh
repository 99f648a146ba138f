#!/usr/bin/env bash
# Rebuilds the wording model and the topic model.
# Run it from the repository root with $SHINGI and $DATA set, as scripts/rebuild-models does.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for source in debates written sentences; do
  python3 -B scripts/stance/masked.py "$SHINGI" "$DATA" "$source" >"$work/$source.csv"
done

"$SHINGI" task train stance --input "$DATA/poliinfo/stance/sample-gold.csv" "$work"/*.csv --model crates/stance/models
"$SHINGI" task train classify --input "$DATA"/poliinfo/classify/*.json --model crates/stance/models
