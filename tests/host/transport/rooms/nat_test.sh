# shellcheck shell=bash
# Two homes, each behind a router with NAT, and the servers between them. It is all made of network
# namespaces, which no packet leaves.
#
#     host 192.168.1.2 -- router 198.51.101.2 -- servers 198.51.100.1 -- router 198.51.102.2 -- guest

PATH=$PATH:/usr/sbin:/sbin

await() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        "$@" && return
        sleep 0.05
    done
    fail "this never held: $*"
}

inside() { nsenter --net --target "$1" "${@:2}"; }
has_own_network() { [[ $(readlink "/proc/$1/ns/net") != "$(readlink /proc/self/ns/net)" ]]; }

# Sets `machine` to a process that holds a new namespace.
add_machine() {
    unshare --net sleep 600 &
    machine=$!
    await has_own_network $machine
    inside $machine ip link set lo up
}

# add_home NUMBER NAT_FLAGS sets `machine` to its player's.
add_home() {
    add_machine
    local router=$machine
    add_machine
    ip link add "home$1" type veth peer name wan netns $router
    ip address add "198.51.10$1.1/24" dev "home$1"
    ip link set "home$1" up
    inside $router bash -e <<END
ip link add lan type veth peer name eth netns $machine
ip address add 198.51.10$1.2/24 dev wan
ip address add 192.168.1.1/24 dev lan
ip link set wan up
ip link set lan up
ip route add default via 198.51.10$1.1
echo 1 >/proc/sys/net/ipv4/ip_forward
nft 'table ip home {
    chain out { type nat hook postrouting priority srcnat; oifname wan masquerade $2; }
    chain unasked { type filter hook input priority filter; iifname wan drop; }
}'
END
    inside $machine ip address add "192.168.1.$((1 + $1))/24" dev eth
    inside $machine ip link set eth up
    inside $machine ip route add default via 192.168.1.1
}

# count CHAIN: of the packets that have met its one counter.
count() { nft list chain ip internet "$1" | sed -n 's/.*packets \([0-9]*\).*/\1/p'; }

# play NAT_FLAGS [RULE] has a guest exchange packets with a host, half of them large. The rule is for
# what comes to the servers.
play() {
    ip address add 198.51.100.1/32 dev lo
    echo 1 >/proc/sys/net/ipv4/ip_forward
    nft "table ip internet {
        chain relayed { type filter hook input priority filter; iifname != lo udp length > 1100 counter; ${2-} }
        chain direct { type filter hook forward priority filter; udp length > 1100 counter; }
    }"
    add_home 1 "$1"
    local host=$machine
    add_home 2 "$1"
    "$TOOL" rooms --listen 198.51.100.1 --no-tls >url &
    await test -s url
    inside "$host" "$ROOM_PROBE" host "$(cat url)" >host.out &
    await grep -qs ^room- host.out
    exits 0 inside $machine timeout 40 "$ROOM_PROBE" join "$(head -1 host.out)"
    await grep -q ^disconnected host.out
}

isolated() {
    TMPDIR=$PWD "$ROOT/tests/project/own_network.sh" \
        bash "$ROOT/tests/project/run_case.sh" "${BASH_SOURCE[0]}" "$1"
}

# With a new port for each destination, what STUN tells a player is of no use to the other.
through_strict_nats() {
    play fully-random
    equal "$(count direct)" 0
    (($(count relayed) > 20)) || fail "only $(count relayed) large packets came to the relay"
}

# With TURN's allocations dropped, only STUN is left.
through_plain_nats() {
    play "" "udp dport 3478 @th,64,16 0x0003 drop;"
    equal "$(count relayed)" 0
    (($(count direct) > 20)) || fail "only $(count direct) large packets went directly"
}

test_the_relay_connects_players_whom_nothing_else_can() { isolated through_strict_nats; }
test_players_behind_plain_nats_connect_directly() { isolated through_plain_nats; }
