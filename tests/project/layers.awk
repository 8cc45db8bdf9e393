# Prints what breaks the order of layers.txt, which is the first file. The others are sources, whose
# includes it reads, or `symbols`, the output of `nm -A` for the objects. Those show the calls that
# no include does, such as to a public function of a higher layer.

function layer_of(path) {
    sub(/^src\//, "", path)
    if (sub(/^(include\/)?tickwork\//, "", path)) {
        sub(/(\/.*|\.h)$/, "", path)
        return public[path]
    }
    sub(/\/?[^\/]*$/, "", path)
    # A new folder in a group does not count as the group: it must be given its place.
    while (!(path in level) && path !~ /^(sim|play|host)\/[^\/]*$/ && sub(/\/[^\/]*$/, "", path))
        continue
    return path in level ? path : ""
}

function fault(why) { print FILENAME ":" FNR ": " why }

FNR == NR {
    if ($1 !~ /^#/) {
        level[$1] = FNR
        for (i = 2; i <= NF; i++) public[$i] = $1
    }
    next
}

FILENAME == "symbols" {
    object = $0
    sub(/:[^:]*$/, "", object)
    sub(/.*\.dir\/(\.\/)?/, "src/", object)
    if ($(NF - 1) == "U") calls[object, $NF] = 1
    else home[$NF] = layer_of(object)
    next
}

FNR == 1 {
    own = layer_of(FILENAME)
    is_public = FILENAME ~ /^include/
    if (!own) fault("is in no layer")
}
!own { next }

{ sub(/\/\/.*/, "") }

/SDL[_3]/ && (FILENAME !~ /^src\/host\// || FILENAME ~ /^src\/host\/render\/[^\/]*$/) {
    fault("uses SDL")
}

/^ *# *(if|elif).*(_WIN32|__APPLE__|__linux__|__unix__|__GLIBC__|__wasi__|__EMSCRIPTEN__)/ &&
    own != "host/os" { fault("asks which system it is on") }

/^ *# *include/ {
    split($0, parts, /["<>]/)
    other = parts[2] ~ /^tickwork\// || /"/ ? layer_of(parts[2]) : ""
    if (is_public && /"/) fault("a public header includes a private one")
    else if (parts[2] ~ /\.\./) fault("includes by a relative path")
    else if (other && level[other] > level[own]) fault(own " includes " other)
    else if (parts[2] == "sim/game/internal.h" && own != "sim/game") fault("looks inside a game")
    else if (parts[2] ~ /^sim\/ecs\/(internal\.h|.*\/)/ && own != "sim/ecs")
        fault("looks inside a store")
}

END {
    for (call in calls) {
        split(call, parts, SUBSEP)
        own = layer_of(parts[1])
        other = home[parts[2]]
        if (!own) print parts[1] ": is in no layer"
        else if (other && level[other] > level[own])
            print parts[1] ": " own " uses " parts[2] " of " other
    }
}
