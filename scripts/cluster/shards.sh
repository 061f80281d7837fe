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
    shift
    options=("$@")
    program=${CROWNHEAD:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)/build/crownhead}
}

# With `-- train play OPTION...` the shards are of self-play, and need no merging.
is_self_play() { [[ ${options[0]-} == train ]]; }

# With `-- book grow OPTION...` each shard is a book, and they are merged into all.book.
is_book_growth() { [[ ${options[0]-} == book ]]; }

# With `-- endgame build OPTION...` each job is a slice, and SHARDS is how many may run at once.
is_endgame_build() { [[ ${options[0]-} == endgame ]]; }

# The slices that are still to be solved, a line for each stage. Those of a line are independent.
endgame_stages() {
    "$program" "${options[@]}" --dir "$folder" --plan |
        awk 'NR > 1 { printf($1 == stage ? " " : "\n") } { stage = $1; printf "%s", $2 } END { if (NR) print "" }'
}

# A line of Bash that solves the slice whose name is in $slice.
slice_command() {
    printf '%q ' "$program" "${options[@]}" --dir "$folder"
    # shellcheck disable=SC2016 # The shell that runs the line expands it.
    echo '--slice "$slice"'
}

# A line of Bash that plays, or carries on with, the shard whose number is in $shard.
shard_command() {
    if is_self_play; then
        printf '%q ' "$program" "${options[@]}" "$folder"
        echo "--shard \"\$shard/$shards\""
        return
    fi
    if is_book_growth; then
        printf '%q book grow %q' "$program" "$folder"
        printf '/shard-"$%s".book ' shard
        printf '%q ' "${options[@]:2}" --shard
        echo "\"\$shard/$shards\""
        return
    fi
    printf '%q ' "$program" match "${options[@]}" --resume
    # shellcheck disable=SC2016 # The shell that runs the line expands it.
    printf -- '--shard "$shard/%d" --results %q"/shard-$shard.jsonl"\n' "$shards" "$folder"
}

# A line of Bash that merges the shards. Its outputs can always be made again from them.
merge_command() {
    if is_self_play; then
        echo true
        return
    fi
    if is_book_growth; then
        printf '%q book merge %q/shard-*.book --force -o %q\n' "$program" "$folder" "$folder/all.book"
        return
    fi
    printf '%q match merge %q/shard-*.jsonl ' "$program" "$folder"
    printf '%q ' --pdn "$folder/games.pdn" --report "$folder/report.html" --overwrite
    echo
}
