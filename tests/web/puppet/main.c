// A game that does what a test tells it to, for the tests of sound and saves. Each step takes the
// lines in the page's array `commands`, up to a "next-step", and prints each once it is obeyed.
#include <emscripten/emscripten.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tickwork/tickwork.h>

typedef struct {
    int best;
} Profile;
TW_COMPONENT(Profile, best);

typedef struct {
    int number;
    tw_string ballast;
    bool saves_each_step, saves_on_closing;
} Progress;
TW_COMPONENT(Progress, number, ballast, saves_each_step, saves_on_closing);

static void save(const char *slot) {
    tw_save(slot, .label = tw_format("%d", tw_shared(Progress)->number));
}

static void print_state(void) {
    printf("number=%d best=%d cap=%d slots=", tw_shared(Progress)->number, tw_shared(Profile)->best,
           tw_frame_cap());
    for (int i = 0; i < tw_slot_count(); i++)
        printf("[%s:%s]", tw_slot_at(i)->name, tw_slot_at(i)->label);
    printf("\n");
}

/// Letters at random, which a browser cannot compress much.
static tw_string make_ballast(int size) {
    char *text = tw_scratch(char, size + 1);
    for (int i = 0; i < size; i++)
        text[i] = (char)tw_random_int(tw_stream("ballast"), '!', '~');
    return tw_string_make("%s", text);
}

static void obey(tw_world *world, const char *verb, const char *word) {
    Progress *progress = tw_shared(Progress);
    const int number = (int)strtol(word, NULL, 10);
    if (!strcmp(verb, "play"))
        tw_play_sound(tw_sound(word));
    else if (!strcmp(verb, "music"))
        tw_add(world, tw_scene_entity(world),
               TW(tw_music, .sound = tw_sound(word), .fade_seconds = 0));
    else if (!strcmp(verb, "quiet"))
        tw_drop(world, tw_scene_entity(world), tw_music);
    else if (!strcmp(verb, "save"))
        save(word);
    else if (!strcmp(verb, "load"))
        tw_load(word);
    else if (!strcmp(verb, "delete"))
        tw_delete_slot(word);
    else if (!strcmp(verb, "number"))
        progress->number = number;
    else if (!strcmp(verb, "ballast"))
        progress->ballast = make_ballast(number);
    else if (!strcmp(verb, "best"))
        tw_shared(Profile)->best = number;
    else if (!strcmp(verb, "cap"))
        tw_set_frame_cap(number);
    else if (!strcmp(verb, "save-each-step"))
        progress->saves_each_step = true;
    else if (!strcmp(verb, "stop-saving"))
        progress->saves_each_step = false;
    else if (!strcmp(verb, "save-on-closing"))
        progress->saves_on_closing = true;
    else if (!strcmp(verb, "print"))
        print_state();
    else if (!strcmp(verb, "script")) // It runs in the scope of the engine's scripts.
        emscripten_run_script(word);
    else if (!strcmp(verb, "crash"))
        abort();
}

static void take_commands(tw_world *world) {
    for (;;) {
        char line[96] = "", verb[32], word[64] = "";
        emscripten_run_script(tw_format("stringToUTF8(globalThis.commands?.shift() ?? '', %p, %zu)",
                                        (void *)line, sizeof line));
        if (sscanf(line, "%31s %63[^\n]", verb, word) < 1 || !strcmp(verb, "next-step"))
            return;
        obey(world, verb, word);
        printf("did %s\n", line);
    }
}

static void update(tw_world *world) {
    static const char *const actions[] = {"save", "load", "delete"};
    for (int i = 0; tw_slot_result_at(i); i++) {
        const tw_slot_result *result = tw_slot_result_at(i);
        printf("%s \"%s\" %s%s\n", actions[result->action], result->slot,
               result->has_worked ? "worked" : "failed: ", result->message);
    }
    take_commands(world);
    if (tw_shared(Progress)->saves_each_step) {
        tw_shared(Progress)->number++;
        save("run");
    }
}

static void enter(tw_world *world) {
    tw_add(world, tw_game_entity(), TW(Progress));
}

static void paint_red(tw_world *world) {
    tw_add(world, tw_scene_entity(world), TW(tw_look, .clear = {1, 0, 0, 1}));
}

static void closing(const tw_game *game) {
    if (tw_shared(Progress)->saves_on_closing)
        save("closed");
}

int main(int argc, char **argv) {
    tw_scene_desc scene = {.enter = paint_red, .systems = TW_SYSTEMS(update)};
    tw_game_desc game = {.title = "Puppet/é",
                         .screen = {.width = 32, .height = 18},
                         .enter = enter,
                         .scene = &scene,
                         .saves = {.profile = TW_TYPE(Profile), .closing = closing}};
    return tw_run(&game, argc, argv);
}
