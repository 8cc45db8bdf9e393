// Turn order. Each actor has a letter for a name, and the test keeps who acted.
#include "terrain/land.h"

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

// ---- A large cast, against a model that looks at everyone for each turn
// --------------------------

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
    int64_t ready_at; ///< In ticks times its speed.
    int last_turn;
} members[CAST];
static int turn_count;

static void spawn_members(tw_world *world) {
    tw_random random = tw_random_make(5);
    for (int i = 0; i < CAST; i++) {
        members[i].speed = tw_random_int(&random, 60, 140);
        members[i].entity = tw_spawn(world, TW(Member, i), TW(tw_actor, .speed = members[i].speed));
    }
}

static int next_in_model(void) {
    int first = -1;
    int64_t soonest = INT64_MAX;
    for (int i = 0; i < CAST; i++) {
        if (members[i].speed == 0)
            continue;
        int64_t tick = (members[i].ready_at + members[i].speed - 1) / members[i].speed;
        if (tick < soonest ||
            (tick == soonest && members[i].last_turn < members[first].last_turn)) {
            first = i;
            soonest = tick;
        }
    }
    return first;
}

static int act_as_the_model_says(tw_world *world, tw_entity who) {
    static int calls;
    int index = tw_get(world, who, Member)->index, cost = 50 + turn_count * 7 % 100;
    assert_int_equal(index, next_in_model());
    assert_true(tw_same(tw_whose_turn(world), who));
    if (++calls % 331 == 0)
        return TW_NOT_YET;
    int victim = turn_count * 13 % CAST;
    if (turn_count % 90 == 0 && victim != index && members[victim].speed > 0) {
        members[victim].speed = 0;
        if (turn_count % 180 == 0)
            tw_remove(world, members[victim].entity);
        else
            tw_get(world, members[victim].entity, tw_actor)->speed = 0;
    }
    members[index].ready_at += cost * 3600;
    members[index].last_turn = ++turn_count;
    return cost;
}

static void take_turns_of_members(tw_world *world) {
    tw_take_turns(world, act_as_the_model_says);
}

static void hundreds_of_actors_of_many_speeds_keep_their_order(void **state) {
    in_a_step(spawn_members);
    for (int i = 0; i < 30; i++)
        in_a_step(take_turns_of_members);
    assert_true(turn_count > 3000);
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
        step_test(hundreds_of_actors_of_many_speeds_keep_their_order),
        step_test(with_no_actor_it_is_nobodys_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
