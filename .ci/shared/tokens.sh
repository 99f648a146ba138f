#!/usr/bin/env bash
# The tokens are MeCab's. A few differ where two builds of IPADIC read a dash or a rare kanji differently.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$SHINGI" read "$DATA"/real/kokkai/meeting_2{12,17}* "$DATA"/real/local/kensaku_* --format jsonl |
  jq --raw-output .text >"$scratch/text"
"$(dirname "$SHINGI")/examples/tokenize" <"$scratch/text" >"$scratch/ours"
mecab --input-buffer-size=1000000 --eos-format='' <"$scratch/text" |
  awk -F '[\t,]' '{ print $1 "\t" $3 "," $7 "," ($8 == "*" ? $1 : $8) }' >"$scratch/mecab"
tokens=$(wc -l <"$scratch/mecab")
differing=$(diff "$scratch/ours" "$scratch/mecab" | grep -c '^>' || true)
echo "$differing of $tokens tokens differ from MeCab's"
((tokens > 100000 && 1000 * differing <= tokens))
