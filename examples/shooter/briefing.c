// A subscene over the first battle. Its result is the `Pickup` that the player chose.
#include "shooter.h"

#define SECONDS 8.0f

static void choose(tw_world *world, const char *gift) {
    tw_dismiss(world, TW(Pickup, Gift_id(gift)));
}

static void briefing(tw_world *world) {
    TW_PANEL(.width = 270, .gap = 6, .offset = {0, -14}) {
        heading("BRIEFING", 20, TW_WHITE);
        tw_label(
            tw_markup("%s, the swarm is through the rings. [icon=dart] dive, [icon=moth] weave "
                      "and [icon=crab] aim. Your gun [color=orange]jams[/] if you never let go.",
                      tw_shared(Profile)->pilot));
        tw_label(tw_markup(
            "Fly with the arrows, a stick, or the mouse held down. [color=cyan]%s[/] fires.",
            tw_control_name(
                tw_binding(0, "fire", tw_player(0).uses_pad ? TW_BINDING_PAD : TW_BINDING_KEY))));
        TW_CELLS(2) {
            if (tw_button("Take a shield"))
                choose(world, "shield");
            if (tw_button("Take a spread gun"))
                choose(world, "spread");
        }
        tw_progress_bar(SECONDS - (float)tw_time()->scene_time, .max = SECONDS, .height = 2);
    }
}

static void launch_anyway(tw_world *world) {
    if (tw_time()->scene_time >= SECONDS)
        choose(world, "shield");
}

TW_SCENE(Briefing, .view = briefing, .systems = TW_SYSTEMS(launch_anyway));
