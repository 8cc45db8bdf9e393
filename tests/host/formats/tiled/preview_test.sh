# shellcheck shell=bash disable=SC2154
# `tickwork preview`, judged by Tiled's own tmxrasterizer. See tests/project/run_case.sh.

maps=$ROOT/tests/host/formats/tiled/maps

as_in_tiled() {
    only_on_linux
    local map
    for map; do
        echo "$map"
        QT_QPA_PLATFORM=offscreen tmxrasterizer "$map" theirs.png
        exits 0 "$TOOL" preview "$map" ours.png
        "$SAME_PICTURE" ours.png theirs.png
    done
}

test_orthogonal_maps_look_as_they_do_in_tiled() {
    as_in_tiled "$maps/layers.tmx" "$maps/infinite.tmj"
}

test_other_orientations_look_as_they_do_in_tiled() {
    as_in_tiled "$maps/isometric.tmx" "$maps/staggered.tmx" "$maps/hexagonal.tmx"
}

test_isometric_cells_of_odd_sizes_are_rounded_as_in_tiled() {
    cp -R "$maps/art" "$maps/parts" .
    local size
    for size in 15x8 16x9 9x5; do
        {
            echo "<map orientation='isometric' width='2' height='3' tilewidth='${size%x*}'"
            echo "tileheight='${size#*x}'><tileset firstgid='1' source='parts/sheet.tsx'/>"
            echo '<layer width="2" height="3"><data encoding="csv">1,2,3,4,5,1</data></layer></map>'
        } >"$size.tmx"
        as_in_tiled "$size.tmx"
    done
    echo '<map orientation="hexagonal" staggeraxis="x" hexsidelength="5" width="3" height="1"' \
        'tilewidth="16" tileheight="16"/>' >drifting.tmx
    exits 0 "$TOOL" preview drifting.tmx out.png
    printed 'lets their columns drift'
}

test_a_level_may_be_longer_than_any_texture() {
    mkdir 'my levels'
    cp -R "$maps/art" "$maps/parts" .
    {
        echo '<map orientation="orthogonal" width="1111" height="1" tilewidth="15" tileheight="12">'
        echo '<tileset firstgid="1" source="../parts/wide.tsx"/>'
        echo '<layer width="1111" height="1"><data encoding="csv">'
        printf '1,2,3,4,5,%.0s' {1..222}
        echo '1</data></layer></map>'
    } >'my levels/Länge.TMX'
    cd 'my levels' || exit
    as_in_tiled Länge.TMX
}

test_an_image_comes_out_as_it_went_in() {
    exits 0 "$TOOL" preview "$maps/art/sheet.png" out.png
    "$SAME_PICTURE" out.png "$maps/art/sheet.png"
}

test_what_cannot_be_drawn_is_named_and_nothing_is_written() {
    cp -R "$maps/." .
    sed 's/"isometric"/"oblique"/' isometric.tmx >oblique.tmx
    exits 2 "$TOOL" preview oblique.tmx out.png
    printed 'oblique.tmx:2: <map>: the orientation "oblique" is not supported'
    sed 's/^[0-9]*,/99,/' isometric.tmx >beyond.tmx
    exits 2 "$TOOL" preview beyond.tmx out.png
    printed 'uses tile 88 of the tileset "wide", which has no such tile'
    echo '<map width="9000" height="9000" tilewidth="16" tileheight="16"/>' >vast.tmx
    exits 2 "$TOOL" preview vast.tmx out.png
    printed 'vast.tmx is 144000 by 144000 pixels'
    rm art/wide.png
    exits 2 "$TOOL" preview isometric.tmx out.png
    printed art/wide.png
    [[ ! -e out.png ]] || fail "a picture was written"

    exits 2 "$TOOL" preview art/tall.png layers.tmx
    cmp layers.tmx "$maps/layers.tmx"
}
