#!/usr/bin/env bash
# The claim checker keeps its error rates, follows Katsushika's correction, and the judge of answers its accuracy.
set -euo pipefail

python3 scripts/verify/claims.py "$SHINGI" "$DATA" labels/verify/dev.jsonl | jq -e '.true[0] >= 56 and .false[0] <= 1'
python3 scripts/verify/claims.py "$SHINGI" "$DATA" labels/verify/test.jsonl | jq -e '.true[0] >= 87 and .false[0] <= 1'

"$SHINGI" verify "一般会計予算は前年度より157億1000万円増えた。" "$DATA/real/local/kensaku_katsushika_2025.txt" --format jsonl |
    jq -e '.difference == "corrected" and .correction != null' >/dev/null

"$SHINGI" task train verify --cross-validate 3 --input "$DATA/poliinfo/verify/st2_cy1_train.json" |
    awk '$1 == "accuracy" { print; passed = $2 >= 0.79 } END { exit !passed }'

python3 scripts/verify/cases.py "$SHINGI" "$DATA/../cases/claims.jsonl"
