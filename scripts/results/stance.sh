#!/usr/bin/env bash
# Prints the figures of docs/results/stance.md.
set -euo pipefail

echo '== Stated sides'
python3 -B scripts/stance/cells.py "$SHINGI" "$DATA"
echo '== Masked stance: Aichi towns'
bash scripts/stance/left-out.sh
echo '== Masked stance: other assemblies'
bash scripts/stance/left-out.sh debates

classify=("$SHINGI" task train classify --input "$DATA"/poliinfo/classify/*.json)
echo '== classify: sentences left out'
"${classify[@]}" --cross-validate 5
echo '== classify: each topic left out'
"${classify[@]}" --cross-validate 14 --set split=topic
for variant in St1 St2 St3 St4; do
  echo "== classify: ngram $variant"
  "${classify[@]}" --cross-validate 5 --method ngram --set stance="$variant"
done
