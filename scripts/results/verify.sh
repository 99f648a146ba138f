#!/usr/bin/env bash
# Prints every figure of docs/results/verify.md.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
checked=$DATA/poliinfo/verify/st2_cy1_train.json
fakes=$DATA/poliinfo/verify/train_fakes.json
facts=$DATA/poliinfo/verify/PoliInfo3_FactVerification_Formal_Train.json

for claims in test2 dev dev-hard dev-pairs test; do
    echo "== Claims: $claims, as [called supported, claims]"
    python3 scripts/verify/claims.py "$SHINGI" "$DATA" "labels/verify/$claims.jsonl"
done

echo "== Answers: the checked summaries"
"$SHINGI" task train verify --cross-validate 10 --input "$checked" --set "extra=$fakes"
echo "== Answers: the checked summaries, with pseudo-fakes"
"$SHINGI" task train verify --cross-validate 10 --input "$checked" --set "extra=$fakes" --set fakes=all
echo "== Answers: the unchecked fakes"
"$SHINGI" task train verify --cross-validate 10 --input "$fakes" --set "extra=$checked"
echo "== Answers: both files"
"$SHINGI" task train verify --cross-validate 10 --input "$checked" --input "$fakes"
echo "== Summaries that occur twice with one passage, and those whose two labels differ"
jq -c 'group_by([.AnswerOriginal, .AnswerSummary]) | map(select(length > 1) | map(.PredictedClass) | unique)
    | [length, (map(select(length > 1)) | length)]' "$checked"

echo "== Facts"
python3 scripts/results/rebuild_tokyo_minutes.py "$DATA" "$work"
"$SHINGI" task run verify --input "$facts" --minutes "$work/minutes.json" --output "$work/facts.json"
"$SHINGI" task score verify --input "$work/facts.json" --gold "$facts"

echo "== One claim against a day of minutes"
time "$SHINGI" verify "区は駐車場の廃止を決めた。" "$DATA/real/local/kensaku_meguro_2025.txt" >/dev/null
