// Reads an element's attributes as numbers, colours, choices and paths.
#include "base/scan.h"
#include "host/formats/tiled/tree.h"
#include <math.h>
#include <string.h>

const char *tw_attribute(const tw_element *element, const char *name) {
    if (!element)
        return NULL;
    const char *at = tw_element_name(element);
    for (at += strlen(at) + 1; *at; at += strlen(at) + 1) {
        bool is_wanted = strcmp(at, name) == 0;
        at += strlen(at) + 1;
        if (is_wanted)
            return *at ? at : NULL;
    }
    return NULL;
}

bool tw_attribute_require(const tw_element *element, const char *name) {
    return tw_attribute(element, name) ||
           (element && tw_element_fail(element, "\"%s\" is missing", name));
}

static void refuse(const tw_element *element, const char *name, const char *expected) {
    const char *text = tw_attribute(element, name);
    tw_element_fail(element, "\"%s\" must be %s, not \"%.40s\"", name, expected, text ? text : "");
}

bool tw_tiled_number(const char *text, size_t length, double *number) {
    for (; length > 0 && tw_is_blank(*text); length--)
        text++;
    while (length > 0 && tw_is_blank(text[length - 1]))
        length--;
    char word[64];
    if (length >= sizeof word)
        return false;
    memcpy(word, text, length);
    word[length] = '\0';
    int64_t whole;
    if (!tw_parse_int(word, &whole))
        return tw_parse_number(word, false, number);
    *number = (double)whole;
    return true;
}

static int64_t get_whole(const tw_element *element, const char *name, int64_t least, int64_t most,
                         int64_t fallback) {
    const char *text = tw_attribute(element, name);
    double number;
    if (!text)
        return fallback;
    if (tw_tiled_number(text, strlen(text), &number) && number >= (double)least &&
        number <= (double)most && number == floor(number))
        return (int64_t)number;
    tw_element_fail(element, "\"%s\" must be a whole number from %lld to %lld, not \"%.40s\"", name,
                    (long long)least, (long long)most, text);
    return fallback;
}

int tw_attribute_int(const tw_element *element, const char *name, int least, int most,
                     int fallback) {
    return (int)get_whole(element, name, least, most, fallback);
}

uint32_t tw_attribute_unsigned(const tw_element *element, const char *name) {
    return (uint32_t)get_whole(element, name, 0, UINT32_MAX, 0);
}

bool tw_tiled_float(const char *text, size_t length, float *value) {
    double number;
    if (!tw_tiled_number(text, length, &number) || fabs(number) > 1e9)
        return false;
    *value = (float)number;
    return true;
}

float tw_attribute_float(const tw_element *element, const char *name, float fallback) {
    const char *text = tw_attribute(element, name);
    float value = fallback;
    if (text && !tw_tiled_float(text, strlen(text), &value))
        refuse(element, name, "a number from -1e9 to 1e9");
    return value;
}

tw_vec2 tw_attribute_vec2(const tw_element *element, const char *x, const char *y,
                          tw_vec2 fallback) {
    fallback.x = tw_attribute_float(element, x, fallback.x);
    fallback.y = tw_attribute_float(element, y, fallback.y);
    return fallback;
}

bool tw_attribute_bool(const tw_element *element, const char *name, bool fallback) {
    const char *text = tw_attribute(element, name);
    if (!text)
        return fallback;
    if (strcmp(text, "1") == 0 || tw_same_letters(text, "true"))
        return true;
    if (strcmp(text, "0") != 0 && !tw_same_letters(text, "false"))
        refuse(element, name, "true, false, 1 or 0");
    return false;
}

tw_color tw_attribute_color(const tw_element *element, const char *name, tw_color fallback) {
    const char *text = tw_attribute(element, name);
    if (!text)
        return fallback;
    text += *text == '#';
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] || (length != 3 && length != 6 && length != 8)) {
        refuse(element, name, "a colour, #RRGGBB or #AARRGGBB");
        return fallback;
    }
    uint32_t argb = 0xff;
    for (size_t i = 0; i < length; i++) {
        uint32_t digit = (uint32_t)tw_hex_digit(text[i]);
        argb = length == 3 ? argb << 8 | digit * 0x11 : argb << 4 | digit;
    }
    return tw_fade(tw_hex(argb), (float)(argb >> 24) / 255);
}

int tw_attribute_choice(const tw_element *element, const char *name, const char *const *choices) {
    const char *text = tw_attribute(element, name);
    if (!text)
        return 0;
    for (int i = 0; choices[i]; i++)
        if (tw_same_letters(text, choices[i]))
            return i;

    tw_buffer list = {0};
    for (int i = 0; choices[i]; i++)
        tw_buffer_print(&list, "%s%s", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
    tw_element_fail(element, "the %s \"%.40s\" is not supported; use %s", name, text,
                    (const char *)list.bytes);
    tw_buffer_free(&list);
    return 0;
}

const char *tw_attribute_path(const tw_element *element, const char *name) {
    const size_t longest = 4096;
    const char *path = tw_attribute(element, name);
    if (!path)
        return NULL;
    if (strlen(path) > longest) {
        tw_element_fail(element, "a file's name can have at most %zu bytes", longest);
        return NULL;
    }
    if (!strstr(path, "://")) {
        tw_tiled_load *load = element->file->load;
        path = tw_loader_path(load->loader, element->file->name, path);
        load->tree_bytes += strlen(path); // The loader keeps its own copy.
    }
    return tw_element_keep(element, path);
}
