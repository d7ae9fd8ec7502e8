#!/bin/bash
# Usage: search-slurm.sh ROOT SOUPS SHARDS [OPTIONS OF zoe search]
# Submits the shards that are not yet done as a Slurm job array, and a job that then merges them.
# SBATCH_PARTITION, SBATCH_TIMELIMIT and the like apply as usual. CPUS is for each shard.
set -eu
root=$1 soups=$2 shards=$3
# The readable part of the name drops punctuation, so a digest of the arguments tells searches apart.
folder=search$(printf -- '-%s' "$@" | tr -cs 'A-Za-z0-9_+' - | cut -c-100)
folder+=-$(printf '%s\0' "$@" | sha256sum | cut -c-12)
shift 3
mkdir -p "$folder"
cd "$folder"

# --wrap runs sh, which does not know all of bash's own quoting.
quote() {
    local word escaped="'\\''"
    for word; do printf "'%s' " "${word//\'/"$escaped"}"; done
}

missing=$(for shard in $(seq "$shards"); do
    [ -e "shard-$shard.txt" ] || echo "$shard"
done | paste -sd,)

# When Slurm ends a job, zoe saves a checkpoint, from which it goes on the next time.
after=()
if [ "$missing" ]; then
    search=$(quote zoe search --seed "$root" --soups "$soups" "$@")
    array=$(sbatch --parsable --job-name zoe-search --array "$missing" --requeue \
        --cpus-per-task "${CPUS:-1}" --output 'shard-%a.log' --open-mode append \
        --wrap "exec $search --threads ${CPUS:-1} --shard \$SLURM_ARRAY_TASK_ID/$shards \
                -o shard-\$SLURM_ARRAY_TASK_ID.txt >/dev/null")
    after=(--dependency "afterany:${array%;*}")
fi
sbatch --job-name zoe-merge "${after[@]}" --output merge.log \
    --wrap 'exec zoe merge shard-*.txt -o haul.txt'
