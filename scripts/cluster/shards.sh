# shellcheck shell=bash
# What the cluster scripts share: their arguments, and the commands that they hand to a scheduler.

# read_arguments SHARDS FOLDER [SCHEDULER OPTION...] -- MATCH OPTION...
read_arguments() {
    if (($# < 3)) || [[ ! $1 =~ ^[1-9][0-9]*$ || " ${*:3} " != *' -- '* ]]; then
        echo "usage: $0 SHARDS FOLDER [SCHEDULER OPTION...] -- MATCH OPTION..." >&2
        exit 2
    fi
    shards=$1
    mkdir -p -- "$2"
    folder=$(cd -- "$2" && pwd)
    shift 2
    scheduler_options=()
    while [[ $1 != -- ]]; do
        scheduler_options+=("$1")
        shift
    done
    match_options=("${@:2}")
    program=${CROWNHEAD:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/build/crownhead}
}

# A line of Bash that plays, or carries on with, the shard whose number is in $shard.
shard_command() {
    printf '%q ' "$program" match "${match_options[@]}" --resume
    # shellcheck disable=SC2016 # The shell that runs the line expands it.
    printf -- '--shard "$shard/%d" --results %q"/shard-$shard.jsonl"\n' "$shards" "$folder"
}

# A line of Bash that merges the shards. Its outputs can always be made again from them.
merge_command() {
    printf '%q match merge %q/shard-*.jsonl ' "$program" "$folder"
    printf '%q ' --pdn "$folder/games.pdn" --report "$folder/report.html" --overwrite
    echo
}
