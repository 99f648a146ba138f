#!/usr/bin/env bash
# Prints every figure of docs/results/money.md.
set -euo pipefail

source scripts/unpack-corpus.sh
DATA=$work python3 -B scripts/money/labelled.py "$work" 2>"$work/log" || { cat "$work/log" >&2; exit 1; }
python3 -B scripts/money/tables.py "$work"
budgets=(--budget "$DATA/poliinfo/bam/PoliInfo3_BAM-budget.json" --budget "$work/fiction-budget.json")

# first_stage NAME PATTERN [FLAG…]: trains on the model labels of every file whose name does not match PATTERN.
first_stage() {
    local files
    mapfile -t files < <(printf '%s\n' "$work"/roles/*.json | grep -Ev "/roles/.*($2)")
    "$SHINGI" task train bam --input "${files[@]}" "${budgets[@]}" --set start=nothing --model "$work/$1" "${@:3}"
}
cross_validate() { "$SHINGI" task train bam --input "$work/gold.json" "${budgets[@]}" --cross-validate "$@"; }
# test_on MODEL FILE
test_on() {
    "$SHINGI" task run bam --input "$2" "${budgets[@]}" --model "$work/$1" --output "$work/run.json"
    "$SHINGI" task score bam --input "$work/run.json" --gold "$2"
}
figures() { sed '/^$/,$d' | tail -n +3; }

echo '## Amounts'
python3 -B scripts/money/measure.py amounts

echo '## Model labels, then gold, by meeting'
first_stage all '^$'
cross_validate --set start="$work/all"
python3 -B scripts/money/measure.py calibration "$work/all" "$work/gold.json"
echo '## Gold only'
cross_validate --set start=nothing | figures
echo '## Model labels only'
test_on all "$work/gold.json" | figures
echo '## Without the invented meetings and the speech of the same session as the Otaru gold'
first_stage real 'fiction|Otaru_R1'
cross_validate --set start="$work/real" | figures

for absent in 'diet-|kiryu-|shinagawa-' 'kiryu-|shinagawa-' 'shinagawa-'; do
    echo "## Without the model labels of $absent"
    first_stage fewer "$absent"
    cross_validate --set start="$work/fewer" | figures
done

groups=(clause cues year speaker size neighbours figure description topic measured)
for added in $(seq 0 $((${#groups[@]} - 1))); do
    echo "## Words and names, plus: ${groups[*]:0:added}"
    without=$(IFS=, && echo "${groups[*]:added}")
    first_stage part '^$' --set without="$without"
    cross_validate --set start="$work/part" --set without="$without" | figures
done

# left_out PATTERN…: scores together the files that match each PATTERN, by both stages trained without them.
left_out() {
    local pattern file tested=() runs=()
    for pattern; do
        first_stage first "$pattern"
        "$SHINGI" task train bam --input "$work/gold.json" "${budgets[@]}" --set start="$work/first" --model "$work/fold"
        while read -r file; do
            tested+=("$file") runs+=("$file.run")
            "$SHINGI" task run bam --input "$file" "${budgets[@]}" --model "$work/fold" --output "$file.run"
        done < <(printf '%s\n' "$work"/roles/*.json | grep -E "/roles/.*($pattern)")
    done
    python3 -B scripts/money/measure.py pool "${tested[@]}" >"$work/tested.json"
    python3 -B scripts/money/measure.py pool "${runs[@]}" >"$work/run.json"
    "$SHINGI" task score bam --input "$work/run.json" --gold "$work/tested.json" | figures
}
echo '## Model-labelled Diet debate, in three folds'
left_out 'meeting_217|diet-2025-02' 'meeting_212|meeting_1947|diet-2025-01' 'kokkai-speech|diet-2024'
for assembly in kiryu shinagawa; do
    echo "## The model labels of $assembly, left out"
    left_out "$assembly-"
done
echo "## Otaru's R1 and R2 speeches, each left out"
left_out Otaru_R1 Otaru_R2
echo '## The invented meetings, each left out'
left_out fiction-city fiction-town fiction-prefecture

for speech in 2019:R1 2020:R2; do
    year=${speech%:*}
    first_stage tables "Otaru_${speech#*:}"
    for method in "--model $work/tables" '--method akbl' '--method akbl --set top=1'; do
        echo "## mblink $year ${method%%/*}"
        read -ra flags <<<"$method"
        "$SHINGI" task run mblink --input "$work/$year-speech.html" --budget "$work/$year-tables.html" "${flags[@]}" \
            --output "$work/run.json"
        "$SHINGI" task score mblink --input "$work/run.json" --gold "$work/$year-speech.html" | figures
    done
done
