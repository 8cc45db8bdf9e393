// A menu with every container and widget.
#include "scenario.h"

typedef struct Options {
    bool shakes;
    float volume;
    int lives, presses;
    tw_string name;
} Options;
TW_COMPONENT(Options, shakes, volume, lives, presses, name);

static void add_options(tw_world *world) {
    (void)world;
    if (!tw_shared(Options))
        tw_add(tw_game_world(), tw_game_entity(), TW(Options, .volume = 0.5f));
}

static void controls(Options *options) {
    reach_if(tw_text_field("Name", &options->name, .max_length = 12), "text field");
    reach_if(tw_toggle("Shake", &options->shakes, .tooltip = "Of the camera"), "toggle");
    reach_if(tw_slider("Volume", &options->volume), "slider");
    reach_if(tw_slider("Lives", &options->lives, .max = 9), "whole slider");
    reach_if(tw_binding_button("Dash", "dash", TW_BINDING_KEY), "binding button");
}

static void buttons(Options *options) {
    TW_CELLS(2, .gap = 1.5f) {
        for (int i = 0; i < 16; i++) {
            if (tw_button(tw_format("No. %d", i))) {
                options->presses += i;
                reach("button");
                reach_if(i >= 10, "scrolling");
            }
        }
    }
}

void menu(tw_world *world) {
    (void)world;
    Options *options = tw_shared(Options);
    TW_PANEL(.width = 301) {
        TW_ROW(.gap = 3.3f) {
            tw_image_box(tw_texture("portrait"), .width = 9, .height = 9);
            tw_label(tw_format("%d presses, and words enough to wrap", options->presses),
                     .width = 97);
            tw_spacer(.grow = 0.7f);
            TW_OVERLAY(.grow = 1.3f) {
                tw_progress_bar(options->volume, .anchor = TW_FILL);
                tw_label(tw_string_text(options->name), .anchor = TW_CENTER);
            }
        }
        tw_shape_box(.color = TW_GRAY);
        TW_ROW(.align = TW_TOP) {
            TW_COLUMN(.grow = 2)
                controls(options);
            TW_SCROLL(.height = 70, .grow = 1)
                buttons(options);
        }
    }
}

const Area interface_area = {.enter = add_options,
                             .goals = {"text field", "toggle", "slider", "whole slider",
                                       "binding button", "button", "scrolling"}};
