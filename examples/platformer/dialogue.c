// The owl, and the subscene in which it talks. The level and its clock wait beneath that.
#include "platformer.h"
#include <string.h>

/// On an owl, from the map; and on the dialogue's scene entity. Each line is a page.
typedef struct {
    tw_string words;
    int page, shown; ///< Where the page starts, and how far it is shown, in bytes.
} Speech;
TW_COMPONENT(Speech, words, page, shown);

static void offer_talk(tw_world *world, tw_entity owl) {
    if (tw_pressed(0, "up"))
        tw_present("Dialogue", TW_FROM(Speech, tw_get(world, owl, Speech)));
}
TW_CALLBACK(offer_talk);

static tw_entity owl(tw_world *world, const tw_value *given) {
    return spawn_thing(world, given, TW(Speech), TOUCH(72, 24, offer_talk), TW(Light),
                       LOOKS("creatures", "owl", LAYER_PROPS));
}
TW_PREFAB(Owl, owl);

void draw_talk_prompts(const tw_world *world) {
    if (tw_is_paused(world))
        return;
    tw_vec2 hero = position_of(world, the_hero(world));
    TW_EACH(world, (const tw_transform, at), (const Touch, touch), TW_WITH(Speech)) {
        bool is_near = tw_distance(hero, at->position) < touch->size.x / 2;
        const char *text = is_near ? tw_format("%s: talk", control_for("up")) : "Hoo!";
        float width = tw_text_size(12, "%s", text).x;
        float bob = tw_round(tw_sin(TW_TAU * tw_cycle(1.2)));
        tw_vec2 corner = tw_xy(at->position.x - width / 2, at->position.y - 36 + bob);
        tw_draw_rounded_rect(tw_xywh(corner.x - 3, corner.y, width + 6, 12), 3, INK);
        tw_draw_text(corner, 12, FLAME, "%s", text);
    }
}

static int end_of_page(const Speech *speech) {
    const char *page = tw_string_text(speech->words) + speech->page;
    return speech->page + (int)strcspn(page, "\n");
}

static void speak(tw_world *world) {
    Speech *speech = tw_single(world, Speech);
    int end = end_of_page(speech);
    bool goes_on = tw_pressed(0, "confirm") || tw_pressed(0, "jump") || tw_pressed(0, "fire");
    if (tw_pressed(0, "back") || (goes_on && speech->shown == tw_string_length(speech->words))) {
        tw_dismiss(world);
    } else if (goes_on && speech->shown >= end) {
        speech->page = speech->shown = end + 1;
    } else if (goes_on) {
        speech->shown = end;
    } else if (speech->shown < end) {
        speech->shown = tw_caret_next(tw_string_text(speech->words), speech->shown);
        if (tw_every(0.08))
            tw_play_sound(SOUND("talk"),
                          .pitch = tw_random_float(tw_cosmetic_stream("owl"), 0.9f, 1.2f));
    }
}

static const char *words_between(const Speech *speech, int from, int to) {
    return tw_format("%.*s", to - from, tw_string_text(speech->words) + from);
}

static void speech_box(tw_world *world) {
    const Speech *speech = tw_single(world, Speech);
    int end = end_of_page(speech);
    TW_PANEL(.anchor = TW_TOP, .offset = {0, 18}, .width = 310, .gap = 1) {
        tw_label("Old Hoot", .color = FLAME);
        // The rest is there but unseen, so that no word jumps to the next line as it appears.
        tw_label(tw_markup("%s[color=#00000000]%s[/]",
                           words_between(speech, speech->page, speech->shown),
                           words_between(speech, speech->shown, end)));
        tw_label(speech->shown >= end ? control_for("jump") : "", .align = TW_RIGHT,
                 .color = tw_current_theme()->faint_text);
    }
}

TW_SCENE(Dialogue, .systems = TW_SYSTEMS(speak), .view = speech_box);
