#!/usr/bin/env bash
# Real minutes give as many speeches as were counted in their sources, and other files are refused with their cause.
set -euo pipefail

while read -r file expected; do
    found=$("$SHINGI" read "$DATA/real/$file" --format jsonl 2>/dev/null | wc -l)
    [ "$found" -eq "$expected" ] || { echo "$file: $found speeches, not $expected" >&2; exit 1; }
done <<'COUNTS'
kokkai/meeting_1947_lastpage.xml 67
kokkai/meeting_212_committee_lastpage.xml 296
kokkai/meeting_217.json 149
kokkai/speech_213_kessan.xml 10
kokkai/speech_220.json 1
kokkai/speech_221_hosei_yosan.json 29
kokkai/speech_boeihi.json 30
local/chuo_speeches_no_speakers.txt 1
local/dbsearch_aomori.html 122
local/discussnet_sumida_2024.json 23
local/kensaku_katsushika_2025.txt 33
local/kensaku_meguro_2025.txt 25
local/kyoto_committee_2024.pdf 472
local/voices_tsukuba_2024.html 1
COUNTS

while read -r file cause; do
    if message=$("$SHINGI" read "$DATA/real/$file" 2>&1) || [[ $message != *"$cause"* ]]; then
        echo "$file: not refused as $cause" >&2
        exit 1
    fi
done <<'REFUSALS'
kokkai/meeting_list_220.json list of meetings
local/ishigaki_question_notice_2025.pdf notice of questions
budget/abiko_R3.csv looks like a budget
budget/ishigaki_R7_hosei7.pdf looks like a budget
REFUSALS

# Hard wraps cut both of these amounts.
kyoto=$("$SHINGI" read "$DATA/real/local/kyoto_committee_2024.pdf" --format jsonl)
[[ $kyoto == *740億円* && $kyoto != *'1,\n000'* ]] || { echo "a wrapped amount is cut" >&2; exit 1; }
echo "minutes: ok"
