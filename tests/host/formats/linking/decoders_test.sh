# shellcheck shell=bash disable=SC2154 # run_case.sh sets `output`.

shooter=$ROOT/examples/shooter/assets
platformer=$ROOT/examples/platformer/assets
map='{"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []}'

# Prints the decoders that a build would link for the folder $1, and `silent` if it has no mixer.
chosen() {
    "$CMAKE" "-DASSETS=$1" "-DKEPT=${2-}" "-DSOURCE=$PWD/out.c" -P "$ROOT/cmake/WriteDecoders.cmake"
    grep -oE '&tw_[a-z]+_(decoder|speaker)' out.c | cut -d_ -f2 | paste -sd' ' -
}

# Reads a file, and prints what is chosen for a folder that has it deep down, under a plain name.
chosen_for() {
    local folder="$PWD/the [assets] of André"
    mkdir -p "$folder/deep"
    cat >"$folder/deep/${1-file}"
    chosen "$folder"
    rm -r "$folder"
}

test_the_examples_need_what_their_assets_have() {
    equal "$(chosen "$ROOT/examples/hello/assets")" "png silent"
    equal "$(chosen "$shooter")" "png font wav vorbis"
    equal "$(chosen "$platformer")" "png wav vorbis tiled aseprite"
}

test_a_format_is_found_by_its_contents_under_any_name() {
    equal "$(chosen_for <"$shooter/orbit.ttf")" "png font silent"
    equal "$(printf 'OTTO\0\1' | chosen_for)" "png font silent"
    equal "$(chosen_for <"$shooter/sounds/hit.wav")" "png wav"
    equal "$(chosen_for music.wav <"$shooter/sounds/orbit.ogg")" "png wav vorbis"
    equal "$(chosen_for <"$platformer/maps/title.tmx")" "png tiled silent"
    equal "$(chosen_for <"$platformer/sprites/hero.json")" "png aseprite silent"
    equal "$(printf '\xef\xbb\xbf%80s%s' "" "$map" | chosen_for)" "png tiled silent"
    for encoding in UTF-16 UTF-16LE UTF-16BE; do
        equal "$(iconv -t $encoding <<<"$map" | chosen_for)" "png tiled aseprite silent"
    done
}

test_a_games_own_files_bring_no_decoder() {
    equal "$(chosen_for talk.json <<<'{"lines": ["Hello; [you]"]}')" "png silent"
    equal "$(chosen_for notes.txt <<<'The "frames" have a tilewidth.')" "png silent"
    equal "$(printf '\0\0\1\0\1\0\20\20' | chosen_for game.ico)" "png silent"
    equal "$(chosen_for </dev/null)" "png silent"
}

test_a_damaged_file_keeps_the_decoder_that_will_say_so() {
    equal "$(chosen_for Title.TTF <<<'version https')" "png font silent"
}

test_a_name_that_cmake_cannot_list_keeps_every_decoder() {
    equal "$(chosen_for 'a;b' <<<'')" "png font wav vorbis tiled aseprite accents"
}

test_a_name_with_accents_brings_the_tables_that_match_it() {
    equal "$(chosen_for café.png </dev/null)" "png accents silent"
}

test_a_game_can_name_decoders_to_keep() {
    equal "$(chosen "" vorbis,font)" "png font vorbis"
    equal "$(chosen "" all)" "png font wav vorbis tiled aseprite accents"
}

parts_of() {
    nm "$1" | grep -oE 'tw_([a-z]+_decoder|mixer_create|json_open)$' | LC_ALL=C sort -u | paste -sd' ' -
}

test_what_is_left_out_is_not_linked() {
    equal "$(parts_of "$BARE")" tw_png_decoder
    equal "$(parts_of "$KEPT")" \
        "tw_json_open tw_mixer_create tw_png_decoder tw_tiled_decoder tw_wav_decoder"
}

add_files() {
    mkdir assets
    cp "$shooter/sounds/hit.wav" assets/beep.wav
    cp "$shooter/sounds/orbit.ogg" assets/tune.ogg
    cp "$shooter/orbit.ttf" assets/face.ttf
    echo "$map" >assets/map.tmj
}

test_a_file_whose_decoder_was_left_out_is_an_error_that_says_how_to_keep_it() {
    add_files
    exits 0 "$BARE" --headless --steps 10
    printed '"map.tmj": this build cannot read maps'
    printed '"face.ttf": this build cannot read font files'
    printed 'see DECODERS of tickwork_add_game'
    printed '"lost.tmx": there is no such file'
    exits 0 "$KEPT" --headless --steps 10
    did_not_print map.tmj
}

test_a_game_with_no_mixer_reports_the_sounds_that_it_asks_for() {
    add_files
    exits 1 "$BARE" --headless --soak --steps 10
    printed '"beep.wav": this build cannot read WAV'
    printed '"tune.ogg": this build cannot read Ogg Vorbis'
    exits 1 "$KEPT" --headless --soak --steps 10
    did_not_print beep.wav
}

test_maps_come_only_with_a_way_to_have_them() {
    local parts='tw_(canvas_add_maps|reconcile_maps)$'
    equal "$(nm "$BARE" | grep -cE "$parts")" 0
    equal "$(nm "$KEPT" | grep -cE "$parts")" 2
}

test_a_walk_can_count_every_component_that_was_left_out() {
    local name count=0
    while read -r name; do
        echo "expect count $name == 0" >>count.walk
        count=$((count + 1))
    done < <(grep -rhoE 'TW_ENGINE_(COMPONENT|COSMETIC)\(\w+' "$ROOT"/src/sim/{physics,tiles,maps,draw/maps} |
        cut -d'(' -f2)
    ((count > 10)) || fail "only $count components were found"
    exits 0 "$BARE" --headless --walk count.walk -- quiet
    echo "expect count tw_bdy == 0" >count.walk
    exits 2 "$BARE" --headless --walk count.walk -- quiet
}

# Otherwise a program could link a component without its hooks. A map's entity comes only from
# tw_spawn_map, whose file has its hooks.
test_a_components_hooks_are_in_the_file_that_describes_it() {
    local file name
    while IFS=: read -r file name; do
        [[ $name == tw_placed_map ]] || grep -v TW_HOOKS "$file" | grep -E "^TW_\w+\((\w*, )?$name\b" >/dev/null ||
            fail "$file has the hooks of $name"
    done < <(grep -rEo '^TW_HOOKS\(\w+' "$ROOT/src" | sed 's/TW_HOOKS(//')
}
