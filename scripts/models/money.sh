#!/usr/bin/env bash
# Rebuilds the role model and the linker: first from the model labels, then from the official ones.
# Run it from the repository root with $SHINGI and $DATA set, as scripts/rebuild-models does.
set -euo pipefail

source scripts/unpack-corpus.sh
DATA=$work python3 -B scripts/money/labelled.py "$work"
budgets=(--budget "$DATA/poliinfo/bam/PoliInfo3_BAM-budget.json" --budget "$work/fiction-budget.json")

"$SHINGI" task train bam --input "$work"/roles/*.json "${budgets[@]}" --set start=nothing --model "$work/first"
"$SHINGI" task train bam --input "$work/gold.json" "${budgets[@]}" --set start="$work/first" --model crates/money/models
