# shellcheck shell=bash disable=SC2016,SC2094,SC2154,SC2317
# `tickwork rooms`, as Mosquitto's and coturn's own clients meet it. Each case has a network of its
# own, in which every address that it uses is this machine's.

only_on_linux
# Root keeps the other users, whom the servers run as.
if [[ -z ${IN_NAMESPACE-} ]]; then
    isolate=(unshare --net)
    ((EUID == 0)) && "${isolate[@]}" true || isolate+=(--map-root-user)
    "${isolate[@]}" true || exit 77
    IN_NAMESPACE=1 "${isolate[@]}" bash "$0" "$@"
    exit
fi
PATH=$PATH:/usr/sbin
ip link set lo up
PUBLIC=198.51.100.1
ROOM=0123456789abcdef0123456789abcdef
OTHER_ROOM=fedcba9876543210fedcba9876543210
mkdir temporary
export TMPDIR=$PWD/temporary
trap 'jobs -p | xargs -r kill 2>/dev/null || :; wait; rm -rf "$scratch"' EXIT

eventually() {
    local try
    for ((try = 0; try < 1200; try++)); do
        "$@" && return
        sleep 0.05
    done
    fail "this never held: $*"
}

has_addresses() { for address; do ip address add "$address/32" dev lo; done; }
sockets() { ss -Hlntu | awk '{print $1, $5}' | sort -u; }
is_all_gone() { [[ -z $(sockets) && -z $(ls temporary) ]]; }
pid_of() { ss -Hlntup | sed -n "s/.*\"$1\",pid=\([0-9]*\).*/\1/p" | sort -u; }
status_of() { sed -n "s/^$2:\s*\([0-9]*\).*/\1/p" "/proc/$1/status"; }

# start FLAG...: sets `tool`, `url`, and `broker` to the options that lead a client there.
start() {
    rm -f stdout && mkfifo stdout
    "${as_user[@]}" "$TOOL" rooms "$@" >stdout 2>stderr &
    tool=$!
    read -r url <stdout || fail "it has not started: $(<stderr)"
    [[ $url =~ ://(.*):[0-9]+\?mqtt=([0-9]+)$ ]] || fail "this is no URL: $url"
    broker=(-h "${BASH_REMATCH[1]}" -p "${BASH_REMATCH[2]}" -V 311)
}
as_user=()

# ends STATUS: waits for the tool, and keeps its errors in `output`.
ends() {
    local status=0
    wait "$tool" || status=$?
    output=$(<stderr)
    equal $status "$1"
}

# Sets `relay`, `relay_port`, `user` and `password`.
ask() {
    local answer
    answer=$(mosquitto_rr "${broker[@]}" -u "$ROOM" -n -W 60 -t "tickwork/ice/$ROOM/ask" \
        -e "tickwork/ice/$ROOM" "$@")
    read -r relay relay_port user password <<<"$answer"
}

# reads USER FILTER: prints into the file USER what that user gets.
reads() {
    stdbuf -oL mosquitto_sub "${broker[@]}" -u "$1" -t "$2" -t '$SYS/#' -d -F '> %t %p' >"$1" &
    eventually grep -qs SUBACK "$1"
}
says() { mosquitto_pub "${broker[@]}" -u "$1" -t "$2" -m "$3" "${@:4}"; }

# has_read USER TEXT: a last message to its own room shows that no other is still on its way.
has_read() {
    says "$1" "tickwork/rooms/$1" end
    eventually grep -q ' end$' "$1"
    equal "$(sed -n '/ end$/d; s/^> //p' "$1")" "$2"
}

# relays_to PEER [OPTION...]: prints "yes" if a packet comes back from an echo there, or the error.
relays_to() {
    local echo text
    turnutils_peer -L "$1" -p 4000 >/dev/null &
    echo=$!
    text=$(turnutils_uclient -L "$relay" -u "$user" -w "$password" -e "$1" -r 4000 -n 1 -c -z 1 \
        -p "$relay_port" "${@:2}" "$relay" 2>&1) || :
    kill $echo
    [[ $text != *tot_recv_msgs=[1-9]* ]] || text=yes
    echo "$text"
}
refuses() { output=$(relays_to "${@:2}") && echo "$output" && printed "$1"; }

read_secret() { sed -n 's/^static-auth-secret=//p' temporary/*/turnserver/turnserver.conf; }
sign() { printf %s "$1" | openssl dgst -sha1 -hmac "$(read_secret)" -binary | base64; }

make_certificate() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 \
        -subj "/CN=$1" -addext "subjectAltName=$2" -out "$1.crt" -keyout "$1.key" 2>/dev/null
}

test_by_default_it_listens_only_on_loopback_and_a_signal_clears_all_away() {
    has_addresses $PUBLIC
    for signal in TERM INT HUP; do
        start --port 9001 --mqtt-port 9002 --relay-port 9003
        equal "$url" "ws://127.0.0.1:9001?mqtt=9002"
        equal "$(sockets)" $'tcp 127.0.0.1:9001\ntcp 127.0.0.1:9002\nudp 127.0.0.1:9003'
        kill -$signal "$tool"
        ends 0
        is_all_gone || fail "something is left after SIG$signal"
    done
}

test_a_second_runs_on_free_ports_and_a_taken_port_is_refused() {
    start
    equal "$url" "ws://127.0.0.1:8884?mqtt=1883"
    ask
    start
    equal "$(sockets | wc -l)" 6
    exits 2 "$TOOL" rooms --relay-port "$relay_port"
    printed "cannot listen on UDP port $relay_port: it is in use"
    exits 2 "$TOOL" rooms --port 9001 --mqtt-port 9001
    printed "cannot listen on TCP port 9001: it is in use"
}

test_it_ends_with_either_server_and_names_it() {
    for server in "mosquitto Mosquitto" "turnserver coturn"; do
        start
        kill -KILL "$(pid_of "${server% *}")"
        ends 2
        printed "tickwork: ${server#* } was ended by SIGKILL"
        is_all_gone || fail "something is left"
    done
}

test_nothing_is_left_when_it_is_killed_or_its_script_is() {
    start
    kill -KILL "$tool"
    eventually is_all_gone
    start
    kill -KILL "$(status_of "$(pid_of mosquitto)" PPid)"
    ends 2
    eventually is_all_gone
}

test_a_missing_package_is_named_and_so_is_why_a_server_will_not_start() {
    mkdir bin
    ln -s "$(command -v node)" bin/
    exits 2 env PATH="$PWD/bin" "$TOOL" rooms
    printed "there is no turnserver on the PATH. On Debian: apt install coturn"
    ln -s /bin/false bin/turnserver
    chmod a+x "$scratch"
    exits 2 env PATH="$PWD/bin" "$TOOL" rooms
    printed "tickwork: coturn exited with status 1"
    is_all_gone || fail "something is left"
}

test_the_servers_do_not_run_as_root_and_an_ordinary_user_can_start_them() {
    setpriv --reuid 4321 true || exit 77
    start
    equal "$(status_of "$(pid_of mosquitto)" Uid)" "$(id -u mosquitto)"
    equal "$(status_of "$(pid_of turnserver)" Uid)" "$(id -u turnserver)"
    kill "$tool" && ends 0

    # The build may be where no other user can look.
    chmod a+x "$scratch" && chown 4321 temporary && cp "$TOOL" tickwork && TOOL=./tickwork
    ldd "$TOOL" | awk '/SDL3/ {print $3}' | xargs -r cp -t .
    as_user=(setpriv --reuid 4321 --regid 4321 --clear-groups
        env PATH=/usr/local/bin:/usr/bin LD_LIBRARY_PATH=.)
    start
    ask
    equal "$(status_of "$(pid_of mosquitto)" Uid)" 4321
}

test_a_client_reads_and_writes_only_its_own_room() {
    start
    reads $ROOM '#'
    reads $OTHER_ROOM '#'
    for name in $OTHER_ROOM + '#'; do
        says "$name" tickwork/rooms/$ROOM intruding
    done
    says $ROOM tickwork/ice/$ROOM forged
    says $ROOM tickwork/rooms/$ROOM/below stray
    says $ROOM elsewhere stray
    says $ROOM tickwork/rooms/$ROOM hello
    eventually grep -q hello $ROOM
    has_read $ROOM "tickwork/rooms/$ROOM hello"
    ask
    has_read $OTHER_ROOM ""
}

test_the_broker_keeps_nothing_and_passes_on_nothing_too_large() {
    start
    says $ROOM tickwork/rooms/$ROOM junk --retain || :
    reads $ROOM tickwork/rooms/$ROOM
    largest=$(printf '%4096s' '' | tr ' ' x)
    says $ROOM tickwork/rooms/$ROOM "x$largest" || :
    says $ROOM tickwork/rooms/$ROOM "$largest"
    eventually grep -q xxx $ROOM
    has_read $ROOM "tickwork/rooms/$ROOM $largest"
}

test_credentials_are_signed_by_a_secret_that_stays_private() {
    start
    before=$(date +%s)
    ask
    ((${user%:*} >= before + 3600 && ${user%:*} <= $(date +%s) + 3601)) || fail "$user is not for 1h"
    # Quotas count by this name, which travels in the clear.
    name=${user#*:}
    [[ ${#name} == 32 && $name != "$ROOM" ]] || fail "the relay knows the room as $name"
    ROOM=$OTHER_ROOM ask
    [[ ${user#*:} != "$name" ]] || fail "two rooms have one name"
    ask
    equal "${user#*:}" "$name"
    secret=$(read_secret)
    equal ${#secret} 64
    equal "$password" "$(sign "$user")"
    equal "$(stat -c %a temporary/* temporary/*/turnserver/turnserver.conf)" $'700\n600'
    relay_pid=$(pid_of turnserver)
    for pid in "$relay_pid" "$(status_of "$relay_pid" PPid)" "$tool"; do
        output=$(tr '\0' ' ' <"/proc/$pid/cmdline")$(<stderr)
        did_not_print "$secret"
    done
    equal "$(relays_to 127.0.0.2)" yes
    password=wrong refuses "Cannot complete Allocation" 127.0.0.2
}

test_an_issuer_that_the_broker_drops_comes_back() {
    start
    issuer=$(sed -n 's/^user //p' temporary/*/mosquitto/*acl*)
    equal ${#issuer} 64
    says $ROOM tickwork/rooms/$ROOM "another client takes its id" -i "$issuer"
    is_answered() { ask -W 1 && [[ $password ]]; }
    eventually is_answered
}

test_expired_credentials_are_refused_and_later_ones_last_longer() {
    start --expiry 2m
    ask
    first=${user%:*}
    ((first <= $(date +%s) + 121)) || fail "$user lasts over 2m"
    is_renewed() { ask && ((${user%:*} > first)); }
    eventually is_renewed
    user=$(($(date +%s) - 1)):$ROOM
    password=$(sign "$user") refuses "Cannot complete Allocation" 127.0.0.2
}

test_a_public_relay_reaches_only_public_peers() {
    has_addresses $PUBLIC 203.0.113.7 10.1.2.3 172.31.0.1 192.168.1.1 100.64.0.1
    start --listen $PUBLIC --no-tls
    equal "$(sockets)" "tcp $PUBLIC:1883"$'\n'"tcp $PUBLIC:8884"$'\n'"udp $PUBLIC:3478"
    ask
    equal "$(relays_to 203.0.113.7)" yes
    for peer in 127.0.0.1 10.1.2.3 172.31.0.1 192.168.1.1 100.64.0.1; do
        refuses "error 403" $peer
    done
    output=$(<temporary/*/turnserver/turnserver.conf)
    did_not_print allow
    for line in denied-peer-ip=169.254.0.0-169.254.255.255 denied-peer-ip=::1-ffff: no-cli \
        no-tcp-relay user-quota= total-quota= max-bps=; do
        printed $'\n'$line
    done
}

test_a_relay_on_loopback_reaches_only_loopback() {
    has_addresses 203.0.113.7
    start
    ask
    refuses "error 403" 203.0.113.7
}

test_with_a_certificate_both_ports_take_only_tls() {
    has_addresses $PUBLIC
    make_certificate "a b" IP:$PUBLIC
    start --listen $PUBLIC --cert "a b.crt" --key "a b.key"
    equal "$url" "wss://$PUBLIC:8884?mqtt=8883"
    ask --cafile "a b.crt"
    equal "$relay $relay_port" "$PUBLIC 3478"
    exits 0 openssl s_client -connect $PUBLIC:8884 -CAfile "a b.crt" -verify_return_error </dev/null
    ! says $ROOM tickwork/rooms/$ROOM plain || fail "it takes a client with no TLS"
}

test_behind_nat_it_gives_out_its_public_name_and_address() {
    has_addresses 10.0.0.4 $PUBLIC
    start --listen 10.0.0.4 --nat $PUBLIC --name rooms.example --no-tls
    equal "$url" "ws://rooms.example:8884?mqtt=1883"
    broker=(-h 10.0.0.4 -V 311)
    ask
    equal "$relay" $PUBLIC
}

test_bad_flags_are_refused_with_their_cause() {
    has_addresses $PUBLIC
    make_certificate a DNS:a.example
    make_certificate b DNS:b.example
    refused() { exits 2 "$TOOL" rooms "${@:2}" && printed "$1"; }
    refused "listening on $PUBLIC needs TLS: give --cert and --key" --listen $PUBLIC
    refused "not 0.0.0.0" --listen 0.0.0.0 --no-tls
    refused "203.0.113.9 is not an address of this machine" --listen 203.0.113.9 --no-tls
    refused '--listen takes an IPv4 address, not "127.0.0.1\nno-auth"' --listen $'127.0.0.1\nno-auth'
    refused "--name takes a host name" --name "a b"
    refused "--nat needs --listen" --nat $PUBLIC
    refused "--cert and --key go together" --cert a.crt
    refused "exclude each other" --cert a.crt --key a.key --no-tls
    refused "cannot read a certificate from none.crt" --cert none.crt --key a.key
    refused "cannot read a private key from a.crt" --cert a.crt --key a.crt
    refused "b.key is not the key of a.crt" --cert a.crt --key b.key
    refused "is for DNS:a.example, not for b.example" --cert a.crt --key a.key --name b.example
    refused "--relay-range takes rising ports" --relay-range 6000-5000
    refused "port 443 is below 1024" --port 443
    refused "--expiry is from 2m to 24h" --expiry 25h
    refused "--expiry is from 2m to 24h" --expiry 119
    is_all_gone || fail "something is left"
}
