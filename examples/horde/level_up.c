// A subscene in which each hero spends their levels, at the same time and with their own controls.
#include "horde.h"

// Powers that can still rise, in a random order. Where there are too few, the rest are none.
static void deal_offers(Hero *hero) {
    PowerId *deck = tw_scratch(PowerId, Power_count() + OFFERS);
    int count = 0;
    for (int i = 0; i < Power_count(); i++)
        if (rank_of(hero, Power_at(i)) < Power_of(Power_at(i))->top_rank)
            deck[count++] = Power_at(i);
    tw_shuffle(tw_stream("offers"), deck, count);
    for (int i = 0; i < OFFERS; i++)
        hero->offers[i] = deck[i];
}

static void open_choice(tw_world *world) {
    tw_spawn(world, TW(tw_look, .clear = {0.03f, 0.02f, 0.08f, 0.55f}));
    tw_play_sound(tw_sound("sounds/level.wav"));
    TW_EACH(tw_beneath(world), (Hero, hero))
        deal_offers(hero);
}

static bool offer_button(const Hero *hero, int index) {
    const Power *power = Power_of(hero->offers[index]);
    int rank = rank_of(hero, hero->offers[index]);
    const char *text =
        tw_markup("[image=%s] %s [color=yellow]%s[/]\n[color=#b9b4c8]%s[/]", power->icon,
                  power->label, rank > 0 ? tw_format("%d", rank + 1) : "new", power->blurb);
    return tw_button(text, .id = tw_format("offer %d", index), .align = TW_LEFT, .padding = 5);
}

static void hero_panel(Hero *hero) {
    TW_PANEL(.id = tw_format("player %d", hero->player), .player = hero->player, .width = 140,
             .outline = MAGES[hero->player].color) {
        tw_label(MAGES[hero->player].name, .align = TW_CENTER, .color = MAGES[hero->player].color);
        if (hero->picks == 0)
            tw_label("Ready", .align = TW_CENTER);
        for (int i = 0; i < OFFERS && hero->picks > 0; i++)
            if (!tw_is_no_id(hero->offers[i]) && offer_button(hero, i)) {
                learn(hero, hero->offers[i]);
                hero->picks--;
                deal_offers(hero);
            }
    }
}

static void choice_view(tw_world *world) {
    tw_world *yard = tw_beneath(world);
    tw_label(tw_format("Level %d", tw_single(yard, Night)->level), .text_size = 24,
             .color = TW_YELLOW, .align = TW_CENTER);
    TW_ROW(.gap = 12) {
        for (int player = 0; player < PLAYERS; player++)
            if (!tw_is_none(hero_of(yard, player)))
                hero_panel(tw_get(yard, hero_of(yard, player), Hero));
    }
}

// A player whose pad has been pulled out is not waited for.
static void close_when_chosen(tw_world *world) {
    TW_EACH(tw_beneath(world), (const Hero, hero))
        if (hero->picks > 0 && tw_player(hero->player).is_present)
            return;
    tw_dismiss(world);
}

TW_SCENE(LevelUp, .enter = open_choice, .view = choice_view,
         .systems = TW_SYSTEMS(close_when_chosen));
