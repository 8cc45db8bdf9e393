// Turn order. Each actor has a letter for a name, and the test keeps who acted.
#include "sim/nav/terrains.h"

static char acted[4096];
static int answer, heavy_cost;

/// P is a player, who gives `answer`. H's actions cost `heavy_cost`. K removes B.
static int act(tw_world *world, tw_entity who) {
    char letter = tw_get(world, who, tw_name)->text[0];
    if (letter == 'P' && answer <= 0)
        return answer;
    if (letter == 'K')
        tw_remove(world, tw_find(world, "B"));
    acted[strlen(acted)] = letter;
    return letter == 'H' ? heavy_cost : TW_ONE_TURN;
}

static void take_turns(tw_world *world) {
    tw_take_turns(world, act);
}

static const char *cast;
static const int *speeds;

static void spawn_cast(tw_world *world) {
    for (int i = 0; cast[i]; i++)
        tw_spawn(world, TW(tw_name, {cast[i]}), TW(tw_actor, .speed = speeds[i]));
}

#define JOIN(letters, ...) (cast = (letters), speeds = (int[]){__VA_ARGS__}, in_a_step(spawn_cast))

/// Who acts in the next step.
static const char *next_step(void) {
    memset(acted, 0, sizeof acted);
    in_a_step(take_turns);
    return acted;
}

static int times(char letter) {
    int count = 0;
    for (const char *next = acted; *next; next++)
        count += *next == letter;
    return count;
}

static void equals_take_it_in_turns_and_none_acts_twice_in_a_step(void **state) {
    JOIN("ABC", 100, 100, 100);
    for (int i = 0; i < 3; i++)
        assert_string_equal(next_step(), "ABC");
}

static void twice_the_speed_is_two_turns_for_one(void **state) {
    JOIN("AB", 100, 200);
    next_step();
    for (int i = 0; i < 4; i++)
        in_a_step(take_turns);
    assert_memory_equal(acted, "ABBABBAB", 8);
}

static void turns_keep_in_proportion_to_speed_and_cost(void **state) {
    heavy_cost = 250;
    JOIN("ABHZ", 70, 131, 100, 0);
    next_step();
    while (times('A') < 700)
        in_a_step(take_turns);
    assert_in_range(times('B'), 1309, 1310);
    assert_in_range(times('H'), 399, 401);
    assert_int_equal(times('Z'), 0);
}

static void expect_the_players_turn(tw_world *world) {
    assert_true(tw_same(tw_whose_turn(world), tw_find(world, "P")));
}

static void everyone_waits_for_the_player(void **state) {
    answer = TW_NOT_YET;
    JOIN("APB", 100, 100, 100);
    assert_string_equal(next_step(), "A");
    JOIN("N", 100);
    assert_string_equal(next_step(), "");
    answer = -5;
    assert_string_equal(next_step(), "");
    in_a_step(expect_the_players_turn);
    answer = TW_ONE_TURN;
    assert_string_equal(next_step(), "PBNA");
}

static void one_that_is_removed_does_not_strike_back(void **state) {
    JOIN("KBC", 100, 100, 100);
    assert_string_equal(next_step(), "KC");
}

static void hasten_a(tw_world *world) {
    tw_get(world, tw_find(world, "A"), tw_actor)->speed = 400;
}

static void a_new_speed_counts_at_once(void **state) {
    JOIN("BA", 100, 10);
    assert_string_equal(next_step(), "BA");
    in_a_step(hasten_a);
    memset(acted, 0, sizeof acted);
    for (int i = 0; i < 4; i++)
        in_a_step(take_turns);
    assert_memory_equal(acted, "AAAB", 4);
}

// ---- A large cast, against a model that looks at everyone for each turn ------------------------

enum {
    CAST = 400
};

typedef struct {
    int index;
} Member;
TW_COMPONENT(Member, index);

static struct {
    tw_entity entity;
    int speed;
    int64_t debt;
    int last_turn;
    bool is_gone;
} members[CAST];
static int turn_count, speed_step;
static tw_random dice;

static int any_speed(void) {
    return 60 + speed_step * tw_random_int(&dice, 0, 80 / speed_step);
}

static void spawn_members(tw_world *world) {
    memset(members, 0, sizeof members);
    for (int i = 0; i < CAST; i++) {
        members[i].speed = any_speed();
        members[i].entity = tw_spawn(world, TW(Member, i), TW(tw_actor, .speed = members[i].speed));
    }
}

static bool is_active(int i) {
    return !members[i].is_gone && members[i].speed > 0;
}

/// Lets time pass a tick at a time, until someone is out of debt.
static int next_in_model(void) {
    for (;;) {
        int first = -1;
        for (int i = 0; i < CAST; i++)
            if (is_active(i) && members[i].debt <= 0 &&
                (first < 0 || members[i].last_turn < members[first].last_turn))
                first = i;
        if (first >= 0)
            return first;
        for (int i = 0; i < CAST; i++)
            members[i].debt -= members[i].speed;
    }
}

/// Hastens, slows, stops, wakes or removes someone.
static void cast_a_spell(tw_world *world) {
    int target = tw_random_int(&dice, 0, CAST - 1), spell = tw_random_int(&dice, 0, 99);
    if (members[target].is_gone)
        return;
    members[target].speed = spell < 15 ? 0 : spell < 20 ? 300 : any_speed();
    tw_get(world, members[target].entity, tw_actor)->speed = members[target].speed;
    if (spell == 0)
        members[target].is_gone = tw_remove(world, members[target].entity);
}

static int act_as_the_model_says(tw_world *world, tw_entity who) {
    int index = tw_get(world, who, Member)->index;
    assert_int_equal(index, next_in_model());
    assert_true(tw_same(tw_whose_turn(world), who));
    if (tw_random_int(&dice, 0, 300) == 0)
        return TW_NOT_YET;
    cast_a_spell(world);
    int cost = any_speed();
    members[index].debt += cost * 3600;
    members[index].last_turn = ++turn_count;
    return cost;
}

static void take_turns_of_members(tw_world *world) {
    tw_take_turns(world, act_as_the_model_says);
}

static void play_members(int step) {
    dice = tw_random_make(5);
    speed_step = step;
    turn_count = 0;
    in_a_step(spawn_members);
    for (int i = 0; i < 200 && turn_count < 3000; i++)
        in_a_step(take_turns_of_members);
    assert_true(turn_count >= 3000);
}

static void hundreds_of_many_speeds_feel_each_others_spells_at_once(void **state) {
    play_members(1);
}

static void so_do_hundreds_that_are_ready_together(void **state) {
    play_members(80);
}

static int renew_a(tw_world *world, tw_entity who) {
    if (tw_same(who, tw_find(world, "B")))
        tw_add(world, tw_find(world, "A"), TW(tw_actor, .speed = 50));
    return act(world, who);
}

static void take_turns_and_renew(tw_world *world) {
    tw_take_turns(world, renew_a);
}

static void an_actor_that_is_replaced_is_ready_but_does_not_act_twice(void **state) {
    JOIN("ABCD", 100, 100, 100, 100);
    memset(acted, 0, sizeof acted);
    in_a_step(take_turns_and_renew);
    assert_string_equal(acted, "ABCD");
    assert_string_equal(next_step(), "ABCD");
}

STEP_TEST(with_no_actor_it_is_nobodys_turn) {
    assert_true(tw_is_none(tw_whose_turn(world)));
    assert_int_equal(tw_take_turns(world, act), 0);
    assert_int_equal(tw_take_turns(world, NULL), 0);
    expect_error("needs a function");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        step_test(equals_take_it_in_turns_and_none_acts_twice_in_a_step),
        step_test(twice_the_speed_is_two_turns_for_one),
        step_test(turns_keep_in_proportion_to_speed_and_cost),
        step_test(everyone_waits_for_the_player),
        step_test(one_that_is_removed_does_not_strike_back),
        step_test(a_new_speed_counts_at_once),
        step_test(hundreds_of_many_speeds_feel_each_others_spells_at_once),
        step_test(so_do_hundreds_that_are_ready_together),
        step_test(an_actor_that_is_replaced_is_ready_but_does_not_act_twice),
        step_test(with_no_actor_it_is_nobodys_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
