#!/bin/bash
# Usage: search-parallel.sh ROOT SOUPS SHARDS [OPTIONS OF zoe search]
# Runs the shards that are not yet done under GNU parallel, one to a core, and merges them.
set -eu
root=$1 soups=$2 shards=$3
# The readable part of the name drops punctuation, so a digest of the arguments tells searches apart.
folder=search$(printf -- '-%s' "$@" | tr -cs 'A-Za-z0-9_+' - | cut -c-100)
folder+=-$(printf '%s\0' "$@" | sha256sum | cut -c-12)
shift 3
mkdir -p "$folder"

for shard in $(seq "$shards"); do
    [ -e "$folder/shard-$shard.txt" ] || echo "$shard"
done | parallel --quote --no-run-if-empty zoe search --seed "$root" --soups "$soups" \
    --shard "{}/$shards" --threads 1 --quiet -o "$folder/shard-{}.txt" "$@"

zoe merge "$folder"/shard-*.txt -o "$folder/haul.txt"
