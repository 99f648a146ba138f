# Sourced by the scripts that train and score: makes $work a temporary copy of $DATA in which the corpus is unpacked.
# The `file` of every label is a path in it.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/corpus"
ln -s "$DATA"/{labels,poliinfo,real} "$work"
ln -s "$DATA"/corpus/*.csv "$work/corpus"
for archive in "$DATA"/corpus/*.tar.xz; do
  tar -xf "$archive" -C "$work/corpus"
done
