#!/bin/bash
# Joins an input's parts in order, if all of them are there. Usage: join.sh INPUT N OUTPUT
set -eu
job=solve
identity=$(TZ=UTC0 stat -L -c "$job $2 %i %s %y %z" -- "$1")
folder=parts-$(sha256sum <<< "$identity" | cut -c -16)
parts=()
for number in $(seq "$2"); do
  parts+=("$folder/$number.csv.zst")
done
# This names each missing part, and fails.
ls -- "${parts[@]}" > /dev/null
cat -- "${parts[@]}" > "$3.partial"
mv -- "$3.partial" "$3"
