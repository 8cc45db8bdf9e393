# shellcheck shell=bash disable=SC2154
# Matches between real processes on loopback, as the flags start them.

mkdir temporary assets
echo fair >assets/rules.txt
export TMPDIR=$PWD/temporary
declare -A pids
trap 'kill -KILL "${pids[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT

# start NAME FLAG...: runs the game in the background, with its output in NAME.log.
start() {
    : >"$1.log"
    NAME=$1 "$PARLOUR" --headless "${@:2}" >>"$1.log" 2>&1 &
    pids[$1]=$!
}

eventually() {
    for _ in {1..1500}; do
        "$@" && return
        sleep 0.02
    done
    tail -n 20 ./*.log
    fail "this never held: $*"
}

says() { eventually grep -qF -- "$2" "$1.log"; }

# ends NAME STATUS
ends() {
    local status=0
    wait "${pids[$1]}" || status=$?
    unset "pids[$1]"
    ((status == $2)) || fail "$1 ended with $status, not $2: $(cat "$1.log")"
}

host() {
    start host --host 127.0.0.1:0 --invite-file invitation "$@"
    eventually test -s invitation
}

# guest NAME SEAT FLAG...
guest() {
    start "$1" --join "$(cat invitation)" "${@:3}"
    says "$1" "my seat is"
    grep -q "my seat is $2" "$1.log" || fail "$1 does not have the seat $2: $(cat "$1.log")"
}

quit() { touch "$1.pause" && ends "$1" 0; }
kill_outright() { kill -KILL "${pids[$1]}" && ends "$1" 137; }
sockets_of() { find "/proc/${pids[$1]}/fd" -lname 'socket:*' | wc -l; }

test_a_killed_guest_comes_back_to_its_seat_and_takes_no_running_copys() {
    host
    guest first 1
    guest second 2
    tickets=(temporary/tickwork-ticket-*)
    equal ${#tickets[@]} 2
    equal "$(find "${tickets[@]}" -perm 600 -size 16c | wc -l)" 2
    for _ in 1 2; do
        kill_outright second
        guest second 2
    done
    guest third 3
    for name in first second third; do quit $name; done
    equal "$(ls temporary)" ""
    quit host
}

test_killed_copies_with_their_own_saves_each_get_their_own_seat() {
    host
    guest first 1 --saves one
    guest second 2 --saves two
    kill_outright first
    kill_outright second
    guest second 2 --saves two
    guest first 1 --saves one
}

test_no_socket_is_open_until_it_hosts() {
    exec </dev/null
    start alone --steps 1000000000
    touch alone.fire
    says alone "saving has worked"
    before=$(sockets_of alone)
    equal "$before" "$(find /proc/$$/fd -lname 'socket:*' | wc -l)" # Those that it inherits.
    quit alone
    host
    (($(sockets_of host) > before)) || fail "a host has no socket"
}

test_only_the_hosts_saves_are_written_and_every_replay_verifies() {
    touch alone.fire
    NAME=alone exits 0 "$PARLOUR" --headless --steps 30 --saves guests
    [[ -s guests/slot-shared.save && -s guests/profile.save ]] || fail "it has saved nothing"
    cp -a guests before
    host --saves hosts --record host.replay --players 2
    guest early 1 --saves guests --record early.replay
    touch early.fire
    says early "saving has worked"
    guest late 2 --record late.replay
    touch late.jump
    says early "loading has worked"
    says late "loading has worked"
    quit host
    ends early 0
    ends late 0
    says early "the host has left"
    diff -r before guests
    [[ -s hosts/slot-shared.save && -s hosts/profile.save ]] || fail "the host has saved nothing"
    for name in host early late; do exits 0 "$PARLOUR" --headless --replay $name.replay; done
}

test_a_guests_quit_leaves_only_that_guest() {
    host
    guest first 1
    guest second 2
    quit first
    says second "player 1 has left"
    touch second.fire
    says host "saving has worked"
    quit second
    quit host
}

test_another_build_or_asset_is_refused_by_name() {
    host
    exits 2 "$WIDER" --headless --join "$(cat invitation)"
    printed "the builds differ"
    printed Extra
    says host Extra
    mkdir -p elsewhere/assets
    echo foul >elsewhere/assets/rules.txt
    exits 2 env -C elsewhere "$PARLOUR" --headless --join "$(cat invitation)"
    printed 'the asset "rules.txt" differs'
    says host rules.txt
    guest first 1
}

test_a_desync_is_named_leaves_a_replay_and_is_healed() {
    host --report --artifacts kept
    guest first 1 --report --artifacts kept
    touch first.stray
    says first "Purse.coins"
    says first "the desync leaves a replay"
    says host "Purse.coins"
    touch first.fire
    says first "saving has worked"
    quit host
    ends first 0
    equal "$(grep -o '"hash": "[^"]*"' first.log)" "$(grep -o '"hash": "[^"]*"' host.log)"
    grep -q '"desyncs": [1-9]' first.log || fail "the report has no desync"
    [[ $(find kept -name '*desync*.replay') ]] || fail "there is no replay"
}

test_a_hosts_text_puts_no_control_character_in_a_guests_terminal() {
    host -- $'a\e[2Jb'
    guest first 1
    says first "greeted by a [2Jb"
}

test_flags_that_make_no_sense_are_named() {
    refuses() { exits 2 "$PARLOUR" --headless "${@:2}" && printed "$1"; }
    refuses "only one of --host, --join and --watch" --host 127.0.0.1:0 --join x
    refuses "--players needs --host" --players 2
    refuses "--invite-file needs --host" --invite-file x
    refuses "--players" --host 127.0.0.1:0 --players 9
    refuses "takes no address with --rooms" --host 127.0.0.1:0 --rooms ws://127.0.0.1:1
    refuses "--sync-test cannot be used in a match" --host 127.0.0.1:0 --sync-test 2
    refuses '--net-sim: "delay=1s"' --host 127.0.0.1:0 --net-sim delay=1s
    refuses "cannot host" --host 127.0.0.1:99999
    refuses "that is not an invitation" --join hello
    refuses "--invite-file" --host 127.0.0.1:0 --invite-file missing/invitation
}
