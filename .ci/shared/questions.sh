#!/usr/bin/env bash
# Newsletter entries and answer passages are found in the Tokyo minutes as well as the results page says.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: at_least TASK METRIC BAR GOLD MINUTES
at_least() {
    "$SHINGI" task run "$1" --input "$4" --minutes "$5" --output "$work/run.json"
    "$SHINGI" task score "$1" --input "$work/run.json" --gold "$4" --minutes "$5" |
        awk -v metric="$2" -v bar="$3" 'index($0, metric) { print; met = $(NF - 2) >= bar } END { exit !met }'
}

python3 scripts/results/rebuild_tokyo_minutes.py "$DATA" "$work"
at_least segment "line F" 0.95 "$work/items.json" "$work/minutes.json"
at_least qa "verbatim in the minutes" 0.93 "$DATA/poliinfo/qa/questions-2020-gold.json" \
    "$DATA/poliinfo/tokyo/utterances_tokyo_proceeding2020_withURL.json"
