// What walks check and change in a running game.
#include "support/quest.h"
#include "walks.h"

static outcome passes(const char *text) {
    return passes_in(quest_desc(), text);
}

static void fails(const char *text, const char *message) {
    ends_in(quest_desc(), TW_WALK_FAILED, (bad_walk){text, message});
}

static void is_mistaken(const char *text, const char *message) {
    ends_in(quest_desc(), TW_WALK_INVALID, (bad_walk){text, message});
}

static void the_sample_of_the_docs_passes(void **state) {
    outcome result = passes("seed 7\n"
                            "start Title                        # begin in this state\n"
                            "click \"Play\"                       # a widget, by its label\n"
                            "hold right fire for 2s             # actions\n"
                            "press jump\n"
                            "key Escape                         # a real key\n"
                            "point 160 90\n"
                            "set camera.tw_transform.position.x 480\n"
                            "wait 30\n"
                            "until state Won within 60s\n"
                            "expect state Won\n"
                            "expect player.tw_transform.position.x > 300     # entity\n"
                            "expect count Enemy == 0\n"
                            "expect text \"Score 100\"\n"
                            "frame won                          # frames/won.png\n");
    assert_int_equal(result.steps, 200);
}

static void complain(tw_world *world) {
    tw_error("the door is stuck");
}

static void a_walk_plays_from_c_in_one_call(void **state) {
    tw_game_desc game = quest_desc();
    tw_failure failure;
    assert_int_equal(tw_walk_play(&game, "wait 3\nexpect step 3", &failure), TW_WALK_PASSED);
    assert_int_equal(tw_walk_play(&game, "wait 3\nexpect step 4", &failure), TW_WALK_FAILED);
    assert_string_equal(failure.text, "walk:2: step 3: expected step 4, but it is 3");
    assert_int_equal(tw_walk_play(&game, NULL, NULL), TW_WALK_INVALID);

    kept_log log;
    game.log = keep_in(&log);
    game.exit = complain;
    assert_int_equal(tw_walk_play(&game, "wait 1", &failure), TW_WALK_FAILED);
    assert_contains(failure.text, "the door is stuck");
    assert_int_equal(log.errors, 1);
}

// ---- Paths -------------------------------------------------------------------------------------

static void paths_reach_every_kind_of_value(void **state) {
    // Each condition holds, its opposite does not, and that failure shows the value.
    static const bad_walk conditions[] = {
        {"player.tw_transform.position.x == 100", "100"},
        {"player.Hero.luck==0.1", "0.1"},
        {"player.Hero.big > 18446744073709551614", "18446744073709551615"},
        {"player.Hero.slots[0] < 0", "-1"},
        {"player.Hero.slots.count == 3", "3"},
        {"player.Hero.level >= 3", "3"},
        {"player.Hero.is_brave == false", "false"},
        {"player.Hero.mood == CALM", "CALM"},
        {"player.Hero.weapon != bow", "sword"},
        {"player.Hero.portrait == none", "none"},
        {"player.Hero.title == \"Sir\"", "\"Sir\""},
        {"player.Hero.title.count == 3", "3"},
        {"player.Hero.motto == \"Say \\\"hi\\\" #1\"", "\"Say \"hi\" #1\""},
        {"player.Hero.items[1].weight <= 5", "5"},
        {"player.Hero.items.count == 2", "2"},
        {"player.Hero.cells[2, 1] == 9", "9"},
        {"player.Hero.cells.height == 2", "2"},
        {"player.Hero.cells.width == 3", "3"},
        {"player.Hero.purse[\"gold coins\"] == 12", "12"},
        {"player.Hero.fears[ANGRY] == 0.25", "0.25"},
        {"player.Hero.prize.Item.weight == 7", "7"},
        {"player.Hero.foe == \"Big Boss\"", "\"Big Boss\""},
        {"player.Hero.foe.Enemy.health == 10", "10"},
        {"\"Big Boss\".Tactics == Asleep", "Asleep"},
        {"Hero.speed == 2", "2"},
        {"game.Progress.score == 0", "0"},
        {"count Enemy < 2", "1"},
        {"state Playing", "Playing"},
        {"state != Won", "Playing"},
        {"scene Field", "Field"},
    };
    for (int i = 0; i < TW_COUNT(conditions); i++) {
        char text[256], message[256];
        (void)snprintf(text, sizeof text, "expect %s", conditions[i].text);
        passes(text);
        (void)snprintf(text, sizeof text, "\nexpect not %s  # no", conditions[i].text);
        (void)snprintf(message, sizeof message, "a.walk:2: step 0: expected not %s, but it is %s",
                       conditions[i].text, conditions[i].message);
        fails(text, message);
    }
}

typedef enum __attribute__((packed)) Depth {
    SHALLOW,
    DEEP = 200
} Depth;
TW_ENUM(Depth, SHALLOW, DEEP);

typedef struct Well {
    Depth depth;
} Well;
TW_COMPONENT(Well, (Depth, depth));

static void dig(tw_world *world) {
    tw_spawn(world, TW(Well));
}

static void an_enum_of_one_byte_keeps_a_value_above_127(void **state) {
    passes_in((tw_game_desc){.scene = &(tw_scene_desc){.enter = dig}},
              "set Well.depth DEEP\nwait 1\nexpect Well.depth == DEEP");
}

static void a_tolerance_includes_its_ends(void **state) {
    passes("expect Hero.speed == 2.1 +- 0.1\nexpect Hero.speed == 1.9+-0.1\n"
           "expect Hero.speed != 2.11 +- 0.1\nexpect Hero.slots[0] == 1 +- 2\n"
           "expect Hero.level == 1 ± 2\nexpect Hero.luck == 0.3 +/- 0.2");
    fails("expect Hero.speed == 2.101 +- 0.1", "but it is 2");
    fails("expect Hero.slots[0] == 2 +- 2", "but it is -1");
    fails("expect Hero.big == 0 +- 2", "but it is 18446744073709551615");
}

static void what_is_not_there_fails_even_when_negated(void **state) {
    fails("expect Hero.items[2].weight != 0", "there are only 2 elements");
    fails("expect not Hero.cells[3, 0] == 1", "the grid is 3 by 2");
    fails("expect Hero.cells[0, 2] == 0", "the grid is 3 by 2");
    fails("expect Hero.purse[silver] == 0", "the map has no key silver");
    fails("expect Hero.prize.Enemy.health == 0", "holds Item");
    fails("expect camera.Hero.level == 3", "\"camera\" has no Hero");
    fails("expect camera.Tactics == Asleep", "\"camera\" has no Tactics");
    fails("start Boot\nexpect Hero.level == 3", "no entity has a Hero");
    fails("set Hero.items[9].weight 1", "cannot set Hero.items[9].weight 1: there are only 2");
}

static void an_entity_that_has_gone_fails_and_one_that_never_was_is_a_mistake(void **state) {
    fails("set Enemy.health 0\nwait 1\nexpect no entity \"Big Boss\"\n"
          "expect \"Big Boss\".Enemy.health == 0",
          "a.walk:4: step 1: expected \"Big Boss\".Enemy.health == 0, but there is no entity");
    const char *message = "there is no entity \"playr\"; the nearest is \"player\"";
    is_mistaken("expect playr.Hero.level == 3", message);
    is_mistaken("until playr.Hero.level == 3 within 5", message);
    is_mistaken("set playr.Hero.level 3", message);
}

static void the_top_subscene_is_searched_first(void **state) {
    passes("key S\nexpect scene Shop\nexpect camera.Enemy.health == 77\nexpect Enemy.health == 77\n"
           "expect player.Hero.level == 3\nexpect count Enemy == 2\n"
           "click \"Leave\"\nexpect scene Field\nexpect Enemy.health == 10");
}

// ---- Setting -----------------------------------------------------------------------------------

static void what_is_set_is_seen_at_once_and_after_the_step(void **state) {
    static const char *const edits[][2] = {
        {"player.tw_transform.position.y", "0.1"},
        {"Hero.luck", "-1e-3"},
        {"Hero.big", "7"},
        {"Hero.slots[1]", "-32768"},
        {"Hero.level", "255"},
        {"Hero.is_brave", "true"},
        {"Hero.mood", "ANGRY"},
        {"Hero.weapon", "bow"},
        {"Hero.portrait", "\"faces/a.png\""},
        {"Hero.title", "\"Dame\""},
        {"Hero.motto", "\"Zoë\""},
        {"Hero.foe", "camera"},
        {"Hero.foe", "none"},
        {"Hero.cells[0,1]", "4"},
        {"Hero.items[0].weight", "4"},
        {"Hero.purse[\"gold coins\"]", "0"},
    };
    for (int i = 0; i < TW_COUNT(edits); i++) {
        const char *path = edits[i][0], *value = edits[i][1];
        char text[512];
        (void)snprintf(text, sizeof text,
                       "expect %s != %s\nset %s %s\nexpect %s == %s\nexpect step 0\nwait 4\n"
                       "expect %s == %s",
                       path, value, path, value, path, value, path, value);
        passes(text);
    }
}

static void an_edit_comes_before_the_systems_of_its_step(void **state) {
    passes("hold right\nset Hero.speed 10\nset player.tw_transform.position.x 0\n"
           "expect player.tw_transform.position.x == 0\nwait 1\n"
           "expect player.tw_transform.position.x == 10");
}

static void checking_an_edit_changes_no_hash(void **state) {
    assert_int_equal(passes("set Hero.motto a\nset Progress.score 5\nexpect text \"Score 5\"\n"
                            "set Hero.motto b\nexpect Hero.motto == b\nwait 2")
                         .hash,
                     passes("set Progress.score 5\nset Hero.motto b\nwait 2").hash);
}

static void only_a_step_changes_the_state(void **state) {
    tw_game_desc desc = quest_desc();
    const char *text = "set Hero.level 9\nset Hero.motto a\nset Hero.level 10\nwait 1";
    tw_walk *walk =
        tw_walk_create(&(tw_walk_desc){.text = text, .size = strlen(text), .game = &desc}, NULL);
    tw_game *game = make_game(desc, 1);
    uint64_t before = tw_game_hash(game);
    assert_int_equal(tw_walk_advance(walk, game, NULL), TW_WALK_RUNNING);
    assert_int_equal(tw_game_hash(game), before);
    tw_game_step(game);
    assert_int_equal(tw_single(tw_game_scene(game), Hero)->level, 10);
    tw_game_destroy(game);
    tw_walk_destroy(walk);
}

static void a_last_edit_gets_a_step_to_land_in(void **state) {
    outcome edited = passes("set Hero.level 9");
    assert_int_equal(edited.steps, 1);
    assert_int_not_equal(edited.hash, passes("wait 1").hash);
}

static void a_damaged_edit_is_an_error_and_changes_nothing(void **state) {
    fails("parcel edit 0 4865726f\nwait 1", "the game logged an error");
    fails("parcel edit 0\nwait 1", "the game logged an error");
}

// ---- Waiting and ending ------------------------------------------------------------------------

static void until_stops_at_the_first_step_in_which_it_holds(void **state) {
    assert_int_equal(passes("until state Playing").steps, 0);
    assert_int_equal(passes("hold right\nuntil player.tw_transform.position.x > 110").steps, 6);
    assert_int_equal(passes("until \"Big Boss\".Tactics == Awake within 1s").steps, 60);
    assert_int_equal(passes("hold fire\nuntil no text \"Score 0\" within 2s").steps, 101);
    fails("until step 8 within 7", "step 7: expected step 8 within 7 steps, but it is 7");
    fails("until state Won", "step 600: expected state Won within 600 steps, but it is Playing");
}

static void a_logged_error_fails_the_walk_in_its_step(void **state) {
    fails("wait 2\nkey E\nwait 9", "a.walk:2: step 3: the game logged an error");
    fails("hold key E for 1", "step 1: the game logged an error");
}

static void a_game_may_quit_only_where_the_walk_says(void **state) {
    fails("key Q\nwait 5", "a.walk:1: step 1: the game quit before the walk ended");
    fails("hold key Q\nwait 5", "a.walk:2: step 1: the game quit");
    fails("key Q\nexpect quit\nwait 1", "a.walk:3: step 1: the game quit");
    fails("hold key Q\nuntil state Won\nexpect quit", "a.walk:2: step 1: the game quit");
    fails("wait 1\nexpect quit", "but the game goes on");
    passes("key Q\nexpect quit\nexpect step 1");
    passes("hold key Q\nuntil quit");
}

// ---- Text and widgets --------------------------------------------------------------------------

static void text_is_what_a_player_could_read(void **state) {
    passes("set Progress.score 100\nexpect text \"Score 100\"\nexpect text \"100\"\n"
           "expect no text \"Score 10\"\nexpect no text \"core\"\nexpect text \"Map\"\n"
           "expect no text \"Offstage\"\nexpect no text \"Faded\"");
    passes("start Title\nexpect text \"Play\"\nexpect no text \"color\"");
    passes("start Levels\nexpect text \"Level 1\"\nexpect no text \"Level 20\"");
    fails("expect text \"Score 1\"", "the nearest text on the screen is \"Score 0\"");
    fails("start Boot\nexpect text \"Score\"", "the screen shows no text");
}

static void a_click_goes_through_the_pointer(void **state) {
    assert_int_equal(passes("start Title\nclick \"Play\"\nexpect state Playing").steps, 2);
    passes("start Title\nclick right \"Play\"\nexpect state Title\nclick\nexpect state Playing");
    passes("key S\nclick \"Buy\" 2\nexpect Progress.bought == 2\n"
           "click \"Buy\"\nexpect Progress.bought == 1");
}

static void a_click_scrolls_to_its_widget(void **state) {
    passes("start Levels\nclick \"Level 25\"\nexpect Progress.chosen == 25\n"
           "click \"Level 2\"\nexpect Progress.chosen == 2\n"
           "click \"Level 50\"\nexpect Progress.chosen == 50\n"
           "click \"Level 1\"\nexpect Progress.chosen == 1\n"
           "click \"Level 31\"\nexpect Progress.chosen == 31");
    passes("start Levels\npoint \"Level 1\"\nwheel 3\nuntil no text \"Level 1\" within 1s");
}

static void a_click_says_why_it_cannot_be_made(void **state) {
    is_mistaken("start Title\nclick \"Pley\"",
                "a.walk:2: step 0: there is no widget \"Pley\"; the nearest is \"Play\"");
    fails("start Title\nclick \"Continue\"", "\"Continue\" is disabled");
    fails("start Title\nclick \"Quest\"", "is only a label");
    fails("key S\nclick \"Map\"", "is behind a dialog or a subscene");
    fails("key S\nclick \"Buy\" 3", "expected 3 widgets \"Buy\", but found 2");
}

static void typing_and_dragging_work_widgets(void **state) {
    passes("start Title\nclick \"Name\"\ntype \"Zoëy\"\nkey Backspace\ntype \" 2\" at once\n"
           "key Return\nexpect Progress.name == \"Zoë 2\"\nexpect text \"Zoë 2\"");
    passes("start Title\ndrag \"Volume\" to 319 0\nexpect Progress.volume == 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_of_the_docs_passes),
        cmocka_unit_test(a_walk_plays_from_c_in_one_call),
        cmocka_unit_test(paths_reach_every_kind_of_value),
        cmocka_unit_test(an_enum_of_one_byte_keeps_a_value_above_127),
        cmocka_unit_test(a_tolerance_includes_its_ends),
        cmocka_unit_test(what_is_not_there_fails_even_when_negated),
        cmocka_unit_test(an_entity_that_has_gone_fails_and_one_that_never_was_is_a_mistake),
        cmocka_unit_test(the_top_subscene_is_searched_first),
        cmocka_unit_test(what_is_set_is_seen_at_once_and_after_the_step),
        cmocka_unit_test(an_edit_comes_before_the_systems_of_its_step),
        cmocka_unit_test(checking_an_edit_changes_no_hash),
        cmocka_unit_test(only_a_step_changes_the_state),
        cmocka_unit_test(a_last_edit_gets_a_step_to_land_in),
        cmocka_unit_test(a_damaged_edit_is_an_error_and_changes_nothing),
        cmocka_unit_test(until_stops_at_the_first_step_in_which_it_holds),
        cmocka_unit_test(a_logged_error_fails_the_walk_in_its_step),
        cmocka_unit_test(a_game_may_quit_only_where_the_walk_says),
        cmocka_unit_test(text_is_what_a_player_could_read),
        cmocka_unit_test(a_click_goes_through_the_pointer),
        cmocka_unit_test(a_click_scrolls_to_its_widget),
        cmocka_unit_test(a_click_says_why_it_cannot_be_made),
        cmocka_unit_test(typing_and_dragging_work_widgets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
