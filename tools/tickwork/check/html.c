// The report of `tickwork check --html`: one page that needs no other file, with each failure's
// output, the lines of its walk, and its pictures.
#include "check/check.h"
#include "host/os/files/files.h"
#include "sim/assets/assets.h"
#include "text.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char style[] =
    ":root{color-scheme:light dark;--page:#f5f6f8;--card:#fff;--ink:#1b1f27;--dim:#626b7a;"
    "--line:#dde1e8;--pass:#18794e;--fail:#c62a35}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#12141a;--card:#1b1e27;--ink:#e6e9ef;"
    "--dim:#939cad;--line:#2d323f;--pass:#4cc38a;--fail:#ff6b74}}\n"
    "body{max-width:76rem;margin:0 auto;padding:2rem 1rem;background:var(--page);"
    "color:var(--ink);font:15px/1.5 system-ui,sans-serif}\n"
    "h1{margin:0;font-size:1.7rem}h2{margin:1rem 0 .3rem;font-size:.95rem}\n"
    "header p{margin:.1rem 0 .8rem;font-size:1.1rem}small,figcaption{color:var(--dim)}\n"
    ".bar{display:flex;gap:2px;height:8px;margin-bottom:1.5rem}\n"
    ".bar i{border-radius:4px;background:var(--mark)}\n"
    ".passed{--mark:var(--pass)}.failed{--mark:var(--fail)}.skipped{--mark:var(--dim)}\n"
    "details{margin:.4rem 0;background:var(--card);border:1px solid var(--line);"
    "border-left:4px solid var(--mark);border-radius:6px}\n"
    "details>div{padding:0 1rem .6rem}\n"
    "summary{display:flex;gap:1rem;align-items:baseline;padding:.55rem 1rem;cursor:pointer}\n"
    "summary b{overflow-wrap:anywhere}summary span{flex:1;color:var(--mark)}\n"
    "summary small{white-space:nowrap}\n"
    "pre{margin:.4rem 0;padding:.7rem;max-height:24rem;overflow:auto;background:var(--page);"
    "border-radius:4px;font:13px/1.5 ui-monospace,monospace;white-space:pre-wrap;"
    "overflow-wrap:anywhere}\n"
    "mark{background:none;color:var(--fail);font-weight:700}\n"
    ".pictures{display:grid;gap:.8rem;grid-template-columns:repeat(3,1fr)}\n"
    "figure:only-child{grid-column:span 2}\n"
    "@media(max-width:40rem){.pictures{grid-template-columns:1fr}}\n"
    "figure{margin:0;min-width:0}\n"
    "img{display:block;width:100%;cursor:zoom-in;"
    "outline:1px solid var(--line);"
    "background:repeating-conic-gradient(#888 0 25%,#aaa 0 50%) 0 0/16px 16px}\n"
    "img:focus{position:fixed;inset:0;z-index:1;height:100%;object-fit:contain;"
    "background:#000;image-rendering:pixelated}\n"
    "body:has(img:focus)::after{content:'';position:fixed;inset:0;z-index:2;cursor:zoom-out}\n";

static void write_base64(tw_buffer *html, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < size; i += 3) {
        uint32_t bits = 0;
        for (size_t j = i; j < i + 3; j++)
            bits = bits << 8 | (j < size ? bytes[j] : 0U);
        uint8_t *group = tw_buffer_extend(html, 4);
        for (size_t j = 0; j < 4; j++)
            group[j] = (uint8_t)(i + j <= size ? digits[bits >> (18 - 6 * j) & 63] : '=');
    }
}

/// Writes nothing if the file is missing, as the expected one is for a frame not yet recorded.
static void write_picture(tw_buffer *html, const tw_check *check, const char *frame,
                          const char *ending, const char *caption) {
    tw_buffer path = {0};
    tw_buffer_print(&path, "%s/%s%s", check->artifacts, frame, ending);
    tw_blob png;
    bool is_read = tw_file_read((const char *)path.bytes, &png, NULL);
    tw_buffer_free(&path);
    if (!is_read)
        return;
    tw_buffer_print(html, "<figure><img tabindex=\"0\" alt=\"%s\" src=\"data:image/png;base64,",
                    caption);
    write_base64(html, png.data, png.size);
    tw_buffer_print(html, "\"><figcaption>%s</figcaption></figure>\n", caption);
    tw_blob_free(&png);
}

static void write_pictures(tw_buffer *html, const tw_check *check) {
    tw_paths names = {0};
    tw_list_files(&names, check->artifacts, NULL);
    bool has_frames = false;
    for (uint32_t i = 0; i < names.count; i++) {
        char *frame = names.items[i];
        if (!tw_name_extension_in(frame, ".actual.png"))
            continue;
        has_frames = true;
        frame[strlen(frame) - strlen(".actual.png")] = '\0';
        tw_buffer_print(html, "<h2>Frame ");
        tw_append_text(html, frame, TW_TEXT_MARKUP_LINE);
        tw_buffer_print(html, "</h2><div class=\"pictures\">\n");
        write_picture(html, check, frame, ".expected.png", "Expected");
        write_picture(html, check, frame, ".actual.png", "Actual");
        write_picture(html, check, frame, ".difference.png", "Difference");
        tw_buffer_print(html, "</div>\n");
    }
    tw_paths_free(&names);
    if (has_frames)
        return;
    tw_buffer_print(html, "<div class=\"pictures\">");
    write_picture(html, check, "failure", ".png", "When it failed");
    tw_buffer_print(html, "</div>\n");
}

/// The number after the last `PATH:` in its output, or 0.
static long line_that_failed(const tw_check *check) {
    long line = 0;
    const char *at = tw_process_text(&check->process);
    while ((at = strstr(at, check->path))) {
        at += strlen(check->path);
        if (at[0] == ':' && at[1] >= '1' && at[1] <= '9')
            line = strtol(at + 1, NULL, 10);
    }
    return line;
}

static void write_lines_around_failure(tw_buffer *html, const tw_check *check) {
    long failed = tw_name_extension_in(check->path, ".walk") ? line_that_failed(check) : 0;
    tw_blob walk;
    if (failed == 0 || !tw_file_read(check->path, &walk, NULL))
        return;
    tw_buffer_print(html, "<pre>");
    const char *line = (const char *)walk.data;
    for (long number = 1; *line && number - 2 <= failed; number++) {
        if (number >= failed - 5) {
            tw_buffer_print(html, "<small>%4ld</small>  %s", number,
                            number == failed ? "<mark>" : "");
            tw_append_bytes(html, line, strcspn(line, "\r\n"), TW_TEXT_MARKUP);
            tw_buffer_print(html, "%s\n", number == failed ? "</mark>" : "");
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    tw_buffer_print(html, "</pre>\n");
    tw_blob_free(&walk);
}

static const char *const classes[] = {
    [TW_NOT_RUN] = "skipped", [TW_PASSED] = "passed", [TW_FAILED] = "failed"};

static void write_check(tw_buffer *html, const tw_check *check) {
    bool has_failed = check->verdict == TW_FAILED;
    tw_buffer_print(html, "<details class=\"%s\"%s><summary><b>", classes[check->verdict],
                    has_failed ? " open" : "");
    tw_append_text(html, check->name, TW_TEXT_MARKUP_LINE);
    tw_buffer_print(html, "</b><span>");
    if (has_failed)
        tw_describe_failed_check(check, html);
    else
        tw_buffer_print(html, "%s", classes[check->verdict]);
    tw_buffer_print(html, "</span><small>%.2f s</small></summary><div>\n", check->process.seconds);

    const tw_process *process = &check->process;
    tw_buffer_print(html, process->output.size > 0 ? "<pre>\n" : "<small>It printed nothing.");
    tw_append_bytes(html, tw_process_text(process), process->output.size, TW_TEXT_MARKUP);
    tw_buffer_print(html, process->output.size > 0 ? "</pre>\n" : "</small>\n");
    if (has_failed) {
        write_lines_around_failure(html, check);
        write_pictures(html, check);
    }
    tw_buffer_print(html, "</div></details>\n");
}

static void write_header(tw_buffer *html, const tw_check_run *run) {
    tw_buffer_print(html, "<header><h1>");
    tw_append_text(html, run->game_name, TW_TEXT_MARKUP_LINE);
    tw_buffer_print(html,
                    "</h1>\n<p>%" PRIu32 " passed, %" PRIu32
                    " failed <small>in %.1f s</small></p>\n<div class=\"bar\">",
                    run->passed_count, run->failed_count, run->seconds);
    uint32_t counts[] = {[TW_NOT_RUN] = run->checks.count - run->passed_count - run->failed_count,
                         [TW_PASSED] = run->passed_count,
                         [TW_FAILED] = run->failed_count};
    for (int verdict = TW_FAILED; verdict >= TW_NOT_RUN; verdict--)
        if (counts[verdict] > 0)
            tw_buffer_print(html, "<i class=\"%s\" style=\"flex:%" PRIu32 "\"></i>",
                            classes[verdict], counts[verdict]);
    tw_buffer_print(html, "</div></header>\n");
}

void tw_write_html(const tw_check_run *run, tw_buffer *html) {
    tw_buffer_print(html, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                          "<meta name=\"viewport\" content=\"width=device-width\">\n"
                          "<title>Checks of ");
    tw_append_text(html, run->game_name, TW_TEXT_MARKUP_LINE);
    tw_buffer_print(html, "</title>\n<style>\n%s</style></head><body>\n", style);
    write_header(html, run);
    for (int verdict = TW_FAILED; verdict >= TW_NOT_RUN; verdict--)
        for (uint32_t i = 0; i < run->checks.count; i++)
            if (run->checks.items[i].verdict == (tw_verdict)verdict)
                write_check(html, &run->checks.items[i]);
    tw_buffer_print(html, "</body></html>\n");
}
