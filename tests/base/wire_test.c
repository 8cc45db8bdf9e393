// The expected bytes are worked out from the definitions of LEB128 and zigzag form.
#include "base/wire.h"
#include "support/test.h"

static tw_wire wire_of(const char *bytes, size_t size) {
    return (tw_wire){.next = (const uint8_t *)bytes, .left = size};
}

static void numbers_are_written_lowest_part_first(void **state) {
    tw_buffer out = {0};
    tw_wire_put(&out, 150);
    tw_wire_put_signed(&out, -2);
    tw_wire_put_fixed(&out, 0x030201, 3);
    tw_wire_set_fixed(out.bytes + 4, 0x09, 1);
    assert_int_equal(out.size, 6);
    assert_memory_equal(out.bytes, "\x96\x01\x03\x01\x09\x03", 6);
    tw_buffer_free(&out);
}

static void zigzag_form_reaches_both_ends(void **state) {
    assert_int_equal(tw_zigzag(INT64_MAX), UINT64_MAX - 1);
    assert_int_equal(tw_zigzag(INT64_MIN), UINT64_MAX);
    assert_true(tw_unzigzag(UINT64_MAX - 1) == INT64_MAX);
    assert_true(tw_unzigzag(UINT64_MAX) == INT64_MIN);
}

static void a_number_past_its_limit_or_64_bits_is_a_fault(void **state) {
    tw_wire in = wire_of("\x96\x01\x96\x01", 4);
    assert_int_equal(tw_wire_take(&in, 150), 150);
    assert_int_equal(tw_wire_take(&in, 149), 0);
    assert_non_null(in.fault);
    in = wire_of("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x02", 10);
    assert_int_equal(tw_wire_take(&in, UINT64_MAX), 0);
    assert_non_null(in.fault);
}

static void after_reading_past_the_end_nothing_more_is_read(void **state) {
    tw_wire in = wire_of("abc", 3);
    assert_memory_equal(tw_wire_take_raw(&in, 2), "ab", 2);
    assert_null(tw_wire_take_raw(&in, 2));
    assert_string_equal(in.fault, "it ends too soon");
    assert_null(tw_wire_take_raw(&in, 1));
    assert_int_equal(tw_wire_take_fixed(&in, 1), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_written_lowest_part_first),
        cmocka_unit_test(zigzag_form_reaches_both_ends),
        cmocka_unit_test(a_number_past_its_limit_or_64_bits_is_a_fault),
        cmocka_unit_test(after_reading_past_the_end_nothing_more_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
