#!/bin/bash
# Joins the parts in order, if all of them are there. Usage: join.sh N OUTPUT
set -eu
parts=()
for number in $(seq "$1"); do
  parts+=("part$number-of-$1.csv.zst")
done
# This names each missing part, and fails.
ls -- "${parts[@]}" > /dev/null
cat -- "${parts[@]}" > "$2.partial"
mv -- "$2.partial" "$2"
