#!/bin/bash
# Solves one shard of a file. Usage: sbatch --array=1-N shard.sh INPUT N
#SBATCH --cpus-per-task=2
#SBATCH --requeue
job=solve
# Another job, input or number of shards has another folder. join.sh names it in the same way.
# stat shows times in the local zone, which may differ from node to node.
identity=$(TZ=UTC0 stat -L -c "$job $2 %i %s %y %z" -- "$1") || exit 2
parts=parts-$(sha256sum <<< "$identity" | cut -c -16)
part=$parts/$SLURM_ARRAY_TASK_ID
[ -e "$part.csv.zst" ] && exit 0
mkdir -p "$parts"
gridmill $job "$1" -j "$SLURM_CPUS_PER_TASK" --shard "$SLURM_ARRAY_TASK_ID/$2" \
  -o "$part.csv.zst" --stats-json "$part.json"
# With status 1 the part is complete, and some of its records are malformed.
[ $? -le 1 ]
