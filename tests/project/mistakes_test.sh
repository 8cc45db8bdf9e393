# shellcheck shell=bash
# The usual mistakes that a compiler can catch, and what gcc and clang then say.

# refused WORDS LINE...: a file of these lines does not compile, and the message has the words.
refused() {
    local compiler
    printf '%s\n' '#include <tickwork/ecs.h>' 'typedef struct { float speed; int lives; } Ship;' \
        "${@:2}" >rules.c
    for compiler in $({ command -v gcc && command -v clang; } || echo "$CC"); do
        exits 1 "$compiler" -std=c17 -fsyntax-only -Wno-override-init -I"$ROOT/include" rules.c
        printed "$1"
    done
}

test_a_wrong_description_says_what_is_wrong() {
    refused sped 'TW_COMPONENT(Ship, sped, lives);'
    refused "Pilot.name is a pointer" 'typedef struct { char *name; } Pilot;' \
        'TW_COMPONENT(Pilot, name);'
    refused "must be listed as (Type, ship)" 'typedef struct { Ship ship; } Dock;' \
        'TW_COMPONENT(Dock, ship);'
    refused "Ship_DEFAULTS must be in parentheses" '#define Ship_DEFAULTS .speed = 30' \
        'TW_COMPONENT(Ship, speed, lives);'
}

test_an_enum_must_be_listed_with_its_type() {
    local kind
    for kind in 'enum { CALM }' 'enum { GLUM = -1 }' 'enum __attribute__((packed)) { GLAD = 200 }'; do
        refused "Pet.mood is an enum" "typedef struct { $kind mood; } Pet;" 'TW_COMPONENT(Pet, mood);'
    done
    refused "Pet.moods is an enum" 'typedef enum { CALM } Mood;' 'TW_ENUM(Mood, CALM);' \
        'typedef struct { Mood moods[2]; } Pet;' 'TW_EVENT(Pet, moods);'
    refused tw_type_Mood 'typedef enum { CALM } Mood;' 'TW_LIST(Moods, Mood);'
}

test_defaults_below_the_description_are_refused() {
    local use
    for use in 'void f(tw_world *w) { tw_spawn(w, TW(Ship)); }' 'TW_LIST(Fleet, Ship);' \
        'typedef struct { Ship ship; } Dock; TW_COMPONENT(Dock, (Ship, ship));'; do
        refused Ship_DEFAULTS_must_be_above_its_description 'TW_COMPONENT(Ship, speed, lives);' \
            '#define Ship_DEFAULTS (.lives = 3)' "$use"
    done
}

test_an_undescribed_type_is_named() {
    refused "needs a TW_COMPONENT" 'void f(tw_world *w) { tw_spawn(w, TW(Ship)); }'
    refused tw_type_Ship 'void f(tw_world *w) { TW_EACH(w, (Ship, s)) s->lives++; }'
    refused tw_type_Ship 'typedef struct { Ship ship; } Dock;' \
        'TW_COMPONENT(Dock, (Ship, ship));'
}

test_an_unnamed_field_after_defaults_is_refused() {
    refused "Ship has defaults, so its fields must be named" '#define Ship_DEFAULTS (.speed = 1)' \
        'TW_COMPONENT(Ship, speed, lives);' 'void f(tw_world *w) { tw_spawn(w, TW(Ship, 5)); }'
}

test_ids_of_different_types_do_not_compare() {
    refused tw_same_id 'bool f(tw_image_id a, tw_sound_id b) { return tw_same_id(a, b); }'
}
