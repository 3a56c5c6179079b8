#!/usr/bin/env bash
# Plays a match on a small internet of its own, and leaves each program's output in the current
# folder. net_namespaces_test.cpp runs it in fresh network, mount and process namespaces, so
# nothing here can reach outside or outlast it.
#
#   home0 - router0 -+
#   home1 - router1 -+- relay, 203.0.113.1
#   home2 - router2 -+
#
# usage: net_namespaces.sh PHALANX probe|cone|symmetric|lan
set -euo pipefail
readonly phalanx="$1" mode="$2"

if (($$ != 1)) || [[ -n "$(ip -o address show scope global)" ]]; then
  echo "run this only under: unshare --net --mount --pid --fork" >&2
  exit 2
fi
mount -t tmpfs tmpfs /run
ip link add internet type bridge
ip address add 203.0.113.1/24 dev internet
ip link set internet up

# plug NAMESPACE ADDRESS: a new machine on the internet.
plug() {
  ip netns add "$1"
  ip link add "$1" type veth peer name outside netns "$1"
  ip link set "$1" master internet up
  ip -n "$1" address add "$2/24" dev outside
  ip -n "$1" link set outside up
}

# add_home NUMBER [MASQUERADE_OPTION]: a machine behind a router that lets in only answers.
add_home() {
  local router="router$1" home="home$1"
  plug "$router" "203.0.113.1$1"
  ip netns add "$home"
  ip -n "$router" link add inside type veth peer name outside netns "$home"
  ip -n "$router" address add "10.0.$1.1/24" dev inside
  ip -n "$router" link set inside up
  ip -n "$home" address add "10.0.$1.2/24" dev outside
  ip -n "$home" link set outside up
  ip -n "$home" route add default via "10.0.$1.1"
  ip netns exec "$router" sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
  ip netns exec "$router" nft -f - <<END
table ip home {
  chain leaving { type nat hook postrouting priority 100; oifname "outside" masquerade ${2:-}; }
  chain arriving { type filter hook input priority 0; iifname "outside" drop; }
  chain passing { type filter hook forward priority 0; iifname "outside" ct state new drop; }
}
END
}

# start NAME NAMESPACE ARGUMENT...
start() {
  ip netns exec "$2" "$phalanx" "${@:3}" >"$1.out" 2>"$1.err" &
}

# await FILE TEXT
await() {
  local try
  for ((try = 0; try < 1200; ++try)); do
    if grep -qs "$2" "$1"; then return; fi
    sleep 0.05
  done
  echo "$1 never said '$2'" >&2
  exit 1
}

play_behind_nat() {
  local number relay host guests=()
  for number in 0 1 2; do add_home "$number" "${1:-}"; done
  "$phalanx" relay --bind 203.0.113.1 2>relay.err &
  relay=$!
  start host home0 host match.toml --headless --players 3 --ticks 100 --relay 203.0.113.1 \
    --invite-file invite --timeout 60 --json
  host=$!
  await invite px-
  for number in 1 2; do
    start "guest$number" "home$number" join "$(<invite)" --headless --timeout 60 --json
    guests+=($!)
  done
  for number in 1 2; do await "guest$number.err" 'the match begins\|took up the match'; done
  sleep 1
  # Where holes can be punched, the match must need neither the relay nor its host any more.
  if [[ "$mode" == cone ]]; then kill "$relay"; fi
  kill -KILL "$host"
  for number in 0 1; do wait "${guests[number]}"; done
  if [[ "$mode" != cone ]]; then kill "$relay"; fi
  wait "$relay"
}

list_on_lan() {
  plug loud 203.0.113.10
  plug quiet 203.0.113.11
  plug guest 203.0.113.12
  start quiet quiet host match.toml --headless --name Quiet --timeout 60
  start host loud host match.toml --headless --name Loud --lan --speed 10 --ticks 20 --timeout 60 --json
  local host=$!
  await quiet.err px-
  await host.err px-
  until [[ -s listing ]]; do ip netns exec guest "$phalanx" lan --timeout 1.2 >listing; done
  start guest1 guest join "$(cut -d ' ' -f 1 listing)" --headless --timeout 60 --json
  wait $! "$host"
}

case "$mode" in
  probe) add_home 0 ;;
  cone) play_behind_nat ;;
  symmetric) play_behind_nat fully-random ;;
  lan) list_on_lan ;;
esac
