# shellcheck shell=bash disable=SC2154
# A replay that version 0.1.0 made of tale.c. It starts with a profile, settings and a slot; it saves,
# loads and deletes, and then fails to load. The values here are from that version's --dump.

export TICKWORK_RENDERER=gpu SDL_GPU_DRIVER=none

ends_as_it_did() {
    exits 0 "$TALE" --headless --replay a.replay --dump a.json "$@"
    for line in '"step": 36,' '"best": 3,' '"runs": 551,'; do
        grep -qF "$line" a.json || fail "the dump lacks $line"
    done
    # One for each result: whether it had worked, and how many slots there were.
    equal "$(grep '"trophies"' a.json | grep -oE '[01],|[A-Z]{4,}' | xargs)" \
        "1, SLEEPY 1, SLEEPY 1, CROSS 0, CROSS"
}

test_what_its_saves_answered_still_plays_and_survives_a_renewal() {
    cp "$ROOT/tests/sim/save/fixtures/tale-0.1.0.replay" a.replay
    ends_as_it_did --no-verify
    exits 0 "$TALE" --headless --replay a.replay --update
    printed "renewed a.replay"
    ends_as_it_did --sync-test 4
}
