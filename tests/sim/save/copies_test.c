// Copies of a game that run at once, with one folder of saves.
#define _XOPEN_SOURCE 700
#include "sim/save/player.h"
#include <pthread.h>

typedef struct copy {
    tw_storage *storage;
    tw_game *game;
    kept_log log;
    char name;
} copy;

static void open_copy(copy *self, char name) {
    self->name = name;
    self->storage = tw_folder_storage_create("saves");
    tw_game_desc desc = tale();
    desc.log = keep_in(&self->log);
    self->game = tw_game_create(
        &desc, &(tw_run_desc){.seed = (uint64_t)name, .storage = self->storage}, NULL);
}

static void close_copy(copy *self) {
    tw_game_destroy(self->game);
    tw_folder_storage_destroy(self->storage);
}

static void save_as(copy *self, const char *slot, int turn) {
    tw_game_select(self->game);
    tw_save(slot, .label = tw_format("%c%d", self->name, turn));
    tw_game_step(self->game);
}

/// As a new run lists them: "NAME=LABEL " for each, in the order of their labels.
static const char *slots_left(void) {
    static char text[512];
    tw_game *game = start(tale());
    int length = 0;
    text[0] = 0;
    for (int name = 'A'; name <= 'D'; name++)
        for (int i = 0; i < tw_slot_count(); i++)
            if (tw_slot_at(i)->label[0] == name)
                length += snprintf(text + length, sizeof text - (size_t)length, "%s=%s ",
                                   tw_slot_at(i)->name, tw_slot_at(i)->label);
    tw_game_destroy(game);
    return text;
}

static void a_save_that_this_copy_never_saw_becomes_a_slot_of_its_own(void **state) {
    static copy a, b, c;
    open_copy(&a, 'A'), open_copy(&b, 'B'), open_copy(&c, 'C');
    save_as(&a, "game", 1);
    close_copy(&a);
    for (int turn = 1; turn <= 3; turn++)
        save_as(&b, "game", turn);
    assert_string_equal(tw_slot_at(0)->name, "game");
    assert_string_equal(tw_slot_at(1)->label, "A1");
    assert_contains(b.log.text, "that is now the slot \"game (2)\"");
    save_as(&c, "game", 1);
    load(c.game, "game (2)");
    close_copy(&b), close_copy(&c);
    assert_string_equal(slots_left(), "game (2)=A1 game (3)=B3 game=C1 ");
}

static void two_that_take_turns_need_two_slots(void **state) {
    static copy a, b;
    open_copy(&a, 'A'), open_copy(&b, 'B');
    for (int turn = 1; turn <= 4; turn++) {
        save_as(&a, "auto", turn);
        save_as(&b, "auto", turn);
    }
    close_copy(&a), close_copy(&b);
    assert_string_equal(slots_left(), "auto (2)=A4 auto=B4 ");
}

static void a_save_that_was_listed_or_loaded_is_simply_replaced(void **state) {
    static copy a, b, c;
    open_copy(&a, 'A'), open_copy(&c, 'C');
    save_as(&a, "game", 1);
    open_copy(&b, 'B');
    save_as(&b, "game", 1);
    load(c.game, "game");
    save_as(&c, "game", 1);
    close_copy(&a), close_copy(&b), close_copy(&c);
    assert_string_equal(slots_left(), "game=C1 ");
}

static void another_copys_save_is_not_deleted(void **state) {
    static copy a, b;
    open_copy(&a, 'A'), open_copy(&b, 'B');
    save_as(&a, "game", 1);
    tw_game_select(b.game);
    tw_delete_slot("game");
    tw_game_step(b.game);
    assert_contains(tw_slot_result_at(0)->message, "another copy of the game has saved there");
    assert_string_equal(tw_slot_named("game")->label, "A1");
    tw_delete_slot("game");
    save_as(&b, "game", 1);
    close_copy(&a), close_copy(&b);
    assert_string_equal(slots_left(), "game (2)=A1 game=B1 ");
}

static void the_longest_name_has_room_to_be_set_aside(void **state) {
    static copy a, b;
    char name[TW_SLOT_NAME_SIZE] = "x";
    for (int i = 1; i < TW_SLOT_NAME_SIZE - 1; i += 2)
        name[i] = '\xc3', name[i + 1] = '\xa9';
    open_copy(&a, 'A'), open_copy(&b, 'B');
    save_as(&a, name, 1);
    save_as(&b, name, 1);
    close_copy(&a), close_copy(&b);
    assert_contains(slots_left(), "é (2)=A1 ");
}

static void of_too_many_slots_the_newest_are_listed_and_none_is_lost(void **state) {
    static copy a, b;
    open_copy(&a, 'A');
    save_as(&a, "old", 1);
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL); // Dates are in milliseconds.
    save_as(&a, "0", 2);
    for (int i = 1; i < TW_MAX_SLOTS; i++)
        assert_int_equal(link("saves/slot-0.save", tw_format("saves/slot-%d.save", i)), 0);
    close_copy(&a);
    copy_file("saves/slot-old.save", "old");
    open_copy(&b, 'B');
    tw_game_select(b.game);
    assert_true(tw_slot_count() == TW_MAX_SLOTS && !tw_slot_named("old"));
    tw_delete_slot("7");
    save_as(&b, "old", 1);
    close_copy(&b);
    assert_same_files("saves/slot-old%20%282%29.save", "old");
}

static int best_in(const char *file) {
    copy_file(file, "saves/profile.save");
    tw_game *game = start(tale());
    int best = tw_shared(Profile)->best;
    tw_game_destroy(game);
    return best;
}

static void each_copys_last_profile_is_kept(void **state) {
    static copy copies[3];
    for (int i = 0; i < 3; i++)
        open_copy(&copies[i], (char)('A' + i));
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 3; i++) {
            for (int point = 0; point <= i; point++)
                tap(copies[i].game, TW_KEY_SPACE);
            save_as(&copies[i], (char[]){copies[i].name, 0}, round);
        }
    }
    for (int i = 0; i < 3; i++)
        close_copy(&copies[i]);
    assert_contains(copies[1].log.text, "what it wrote is now profile.save.other");
    assert_false(tw_file_exists("saves/profile.save.other3"));
    assert_int_equal(best_in("saves/profile.save"), 9);
    int one = best_in("saves/profile.save.other"), other = best_in("saves/profile.save.other2");
    assert_true((one == 3 && other == 6) || (one == 6 && other == 3));
}

static void *race(void *user) {
    copy *self = user;
    for (int turn = 1; turn <= 6; turn++) {
        tw_game_select(self->game);
        tw_rebind(self->name - 'A', "jump", TW_BINDING_PAD + 1, TW_PAD_NORTH);
        save_as(self, "auto", turn);
    }
    close_copy(self);
    return NULL;
}

static void copies_that_race_keep_their_last_saves_and_their_settings(void **state) {
    static copy copies[4];
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        open_copy(&copies[i], (char)('A' + i));
    for (int i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, race, &copies[i]), 0);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(copies[i].log.errors, 0);
        assert_contains(slots_left(), ((char[]){'=', copies[i].name, '6', 0}));
        char line[] = "player?.jump.pad2";
        line[6] = (char)('1' + i);
        assert_contains((const char *)file_at("saves/settings.txt")->data, line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_save_that_this_copy_never_saw_becomes_a_slot_of_its_own),
        TEST(two_that_take_turns_need_two_slots),
        TEST(a_save_that_was_listed_or_loaded_is_simply_replaced),
        TEST(another_copys_save_is_not_deleted),
        TEST(the_longest_name_has_room_to_be_set_aside),
        TEST(of_too_many_slots_the_newest_are_listed_and_none_is_lost),
        TEST(each_copys_last_profile_is_kept),
        TEST(copies_that_race_keep_their_last_saves_and_their_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
