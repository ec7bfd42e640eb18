# Sourced by the balance scripts: plays many bot runs, one for each core, and keeps their results.
source "$(dirname "${BASH_SOURCE[0]}")/prepare.sh"

need_packages ", and jq" jq
if [[ -z ${ORBSTORM:-} ]]; then
    need_cargo
    cargo build --release --locked --bin orbstorm
    ORBSTORM=${CARGO_TARGET_DIR:-target}/release/orbstorm
else
    ORBSTORM=$(from_caller "$ORBSTORM")
fi
export ORBSTORM
# On Mesa's software driver, a run on each core is quicker than each run on every core.
export LP_NUM_THREADS=${LP_NUM_THREADS:-0}

# Reads one line of `orbstorm bot` arguments for each run, and prints one JSON object for each.
# KEEP names a folder in which each result is kept, and looked for first, so that hours of runs can
# be stopped and taken up again. Empty it when the game changes.
play_all() {
    xargs -P "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" -L 1 bash -c 'play_one "$@"' play_one
}

play_one() {
    [[ -n ${KEEP:-} ]] || exec "$ORBSTORM" bot --json "$@"
    local kept="$KEEP/$*.json"
    [[ -s $kept ]] || "$ORBSTORM" bot --json "$@" >"$kept" || return
    # Not cat, whose copies within the kernel can overwrite one another in a shared file.
    echo "$(<"$kept")"
}
export -f play_one
[[ -z ${KEEP:-} ]] || { KEEP=$(from_caller "$KEEP") && mkdir -p "$KEEP" && export KEEP; }

JQ_WORDS='
def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
def mean: add / length;
def tenths: . * 10 | round / 10;
def minutes: .ticks / 7200;
def row: "| " + (map(tostring) | join(" | ")) + " |";
'

# report RESULTS PROGRAM: prints what the jq program says, and fails if a line starts with "MISSED".
report() {
    local text
    text=$(jq --slurp --raw-output "$JQ_WORDS $2" "$1")
    echo "$text"
    ! grep -q '^MISSED' <<<"$text"
}
