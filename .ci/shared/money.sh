#!/usr/bin/env bash
# Amounts are found and valued rightly, and roles and links hold up on meetings left out of training.
set -euo pipefail

source scripts/unpack-corpus.sh
budget=$DATA/poliinfo/bam/PoliInfo3_BAM-budget.json

# at_least FIGURE VALUE, on a score in $work/score.json.
at_least() {
    python3 - "$work/score.json" "$@" <<'END'
import json, sys
value = next(figure["value"] for figure in json.load(open(sys.argv[1]))["figures"] if figure["name"] == sys.argv[2])
sys.exit(f"{sys.argv[2]} is {value}, under {sys.argv[3]}" if value < float(sys.argv[3]) else 0)
END
}

python3 -B scripts/money/measure.py amounts
DATA=$work python3 -B scripts/money/labelled.py "$work" 2>"$work/log" || { cat "$work/log" >&2; exit 1; }

"$SHINGI" task train bam --input "$work/gold.json" --budget "$budget" --cross-validate --format json >"$work/score.json"
at_least 'role accuracy' 0.71
at_least 'claim F1' 0.3
at_least 'link accuracy' 0.8
at_least 'score (role and link)' 0.59
at_least 'shown link precision' 0.9
at_least 'shown link recall' 0.3

# The built-in model has seen these labels, so this checks only that it is whole and that the file is filled in.
"$SHINGI" task run bam --input "$DATA/poliinfo/bam/minutes-2019-test.json" --budget "$budget" --output "$work/run.json"
"$SHINGI" task score bam --input "$work/run.json" --gold "$DATA/poliinfo/bam/minutes-2019-gold.json" --format json >"$work/score.json"
at_least 'role accuracy' 0.8
