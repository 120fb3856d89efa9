#!/bin/bash
# Solves one shard of a file. Usage: sbatch --array=1-N shard.sh INPUT N
#SBATCH --cpus-per-task=2
#SBATCH --requeue
part=part$SLURM_ARRAY_TASK_ID-of-$2
[ -e "$part.csv.zst" ] && exit 0
gridmill solve "$1" -j "$SLURM_CPUS_PER_TASK" --shard "$SLURM_ARRAY_TASK_ID/$2" \
  -o "$part.csv.zst" --stats-json "$part.json"
# With status 1 the part is complete, and some of its records are malformed.
[ $? -le 1 ]
