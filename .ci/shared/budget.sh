#!/usr/bin/env bash
# Real budgets give the leaves and totals that were counted in their sources, or are refused with their cause.
set -euo pipefail

budgets=$DATA/real/budget

# expect TEXT FILE [FLAG…]: what `shingi budget` tells on standard error holds TEXT.
expect() {
    local text=$1 file=$2 told
    shift 2
    told=$("$SHINGI" budget "$file" "$@" 2>&1 >/dev/null) || true
    [[ $told == *"$text"* ]] || { printf '%s: expected "%s" in:\n%s\n' "$file" "$text" "$told" >&2; exit 1; }
}

expect 'give it with --unit' "$budgets/abiko_R3.csv"
expect '46,380,000,000 yen in 3378 leaves' "$budgets/abiko_R3.csv" --unit 円
expect '富士市 令和6年度 歳出: 101,800,000,000 yen' "$budgets/fuji_R6_budget_book.pdf"
expect '101,700,000,000 yen' "$budgets/fuji_R6_long.xlsx" --unit 千円
expect '488,451,000 yen in 29 leaves' "$budgets/fuji_R8_gikaihi_spread.pdf"
expect 'text layer looks wrong' "$budgets/fuji_R8_gikaihi_spread.pdf"
expect 'R6, R7; choose one with --column' "$budgets/fuji_R8_staircase.csv"
expect '民生費 is stated as 43,341,693,000 yen' "$budgets/fuji_R8_staircase.csv" --column R7 --unit 千円
expect '補正予算 歳出: 1,066,519,000 yen in 27 leaves' "$budgets/ishigaki_R7_hosei7.pdf"
expect 'settlement card' "$budgets/kessan_card_FY2023.xlsx"
expect '1,611,948,000 yen in 63 leaves' "$budgets/kodaira_R2_hosei4.xlsx" --unit 千円
expect '世田谷区 令和8年度 一般会計 歳出: 431,353,010,000 yen in 872 leaves, as the file states' "$budgets/setagaya_R8_budget_book.pdf"
expect '2026年度取崩額 歳出: -838,100,000,000 yen' "$budgets/tokyo_funds_sjis.csv" --year 2026
expect '9,653,000,000,000 yen in 9 leaves' "$budgets/tokyo_purpose_sjis.csv" --year 2026
expect '小樽市 令和元年度 歳出: 6,592,979,000 yen in 113 leaves' "$DATA/poliinfo/bam/PoliInfo3_BAM-budget.json"

# The book and the workbook agree on every 目. The workbook omits 予備費 and the 目 whose amount is 0.
moku() {
    "$SHINGI" budget "$@" --linkable --format jsonl 2>/dev/null |
        sed -nE 's/.*"name":("[^"]*"),"path":(\["[^"]*","[^"]*"\]),"yen":([1-9][0-9]*),.*/\2 \1 \3/p' | grep -v 予備費 | sort
}
from_book=$(moku "$budgets/fuji_R6_budget_book.pdf")
diff <(echo "$from_book") <(moku "$budgets/fuji_R6_long.xlsx" --unit 千円)
[ "$(wc -l <<<"$from_book")" -eq 182 ]

# Setagaya's book gives every account and 目 of the accounting system's export, which is added up here without shingi.
from_book=$("$SHINGI" budget "$budgets/setagaya_R8_budget_book.pdf" --format jsonl 2>/dev/null |
    jq -rs 'group_by((.path + [.name])[:4])[] | [(.[0].path + [.[0].name])[:4][], (map(.yen) | add)]
        | select(.[4] != 0) | @tsv' | sort)
from_export=$(python3 - "$budgets/setagaya_system_export_sjis.csv" <<'PYTHON' | sort
import collections, csv, sys

sums = collections.Counter()
for row in csv.DictReader(open(sys.argv[1], encoding="cp932", newline="")):
    if row["年度"] == "2026":
        moku = "\t".join(row[level + "名称"] for level in ["会計", "款", "項", "目"])
        sums[moku] += int(row["予算見積額"].replace(",", "")) * 1000
print("\n".join(f"{moku}\t{yen}" for moku, yen in sums.items() if yen))
PYTHON
)
diff <(echo "$from_book") <(echo "$from_export")
[ "$(wc -l <<<"$from_book")" -eq 180 ]
