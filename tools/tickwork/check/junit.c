// The report of `tickwork check --junit`: XML that CI servers show as a list of tests.
#include "check/check.h"
#include "text.h"
#include <inttypes.h>

static void write_output(const tw_check *check, tw_buffer *xml) {
    const tw_process *process = &check->process;
    tw_append_bytes(xml, tw_process_text(process), process->output.size, TW_TEXT_MARKUP);
}

static void write_case(const tw_check_run *run, const tw_check *check, tw_buffer *xml) {
    tw_buffer_print(xml, "    <testcase name=\"");
    tw_append_text(xml, check->name, TW_TEXT_MARKUP_LINE);
    tw_buffer_print(xml, "\" classname=\"");
    tw_append_text(xml, run->game_name, TW_TEXT_MARKUP_LINE);
    tw_buffer_print(xml, "\" file=\"");
    tw_append_text(xml, check->path, TW_TEXT_MARKUP_LINE);
    tw_buffer_print(xml, "\" time=\"%.3f\">", check->process.seconds);
    if (check->verdict == TW_NOT_RUN) {
        tw_buffer_print(xml, "<skipped message=\"interrupted\"/>");
    } else if (check->verdict == TW_FAILED) {
        tw_buffer_print(xml, "<failure message=\"");
        tw_describe_failed_check(check, xml);
        tw_buffer_print(xml, "\">");
        write_output(check, xml);
        tw_buffer_print(xml, "</failure>");
    } else if (check->process.output.size > 0) {
        tw_buffer_print(xml, "<system-out>");
        write_output(check, xml);
        tw_buffer_print(xml, "</system-out>");
    }
    tw_buffer_print(xml, "</testcase>\n");
}

static void write_totals(const tw_check_run *run, tw_buffer *xml) {
    tw_buffer_print(xml, " name=\"");
    tw_append_text(xml, run->game_name, TW_TEXT_MARKUP_LINE);
    tw_buffer_print(xml,
                    "\" tests=\"%" PRIu32 "\" failures=\"%" PRIu32 "\" errors=\"0\" time=\"%.3f\"",
                    run->checks.count, run->failed_count, run->seconds);
}

void tw_write_junit(const tw_check_run *run, tw_buffer *xml) {
    tw_buffer_print(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    write_totals(run, xml);
    tw_buffer_print(xml, ">\n  <testsuite");
    write_totals(run, xml);
    tw_buffer_print(xml, " skipped=\"%" PRIu32 "\">\n",
                    run->checks.count - run->passed_count - run->failed_count);
    for (uint32_t i = 0; i < run->checks.count; i++)
        write_case(run, &run->checks.items[i], xml);
    tw_buffer_print(xml, "  </testsuite>\n</testsuites>\n");
}
