// Reads Tiled's XML (TMX, TSX and TX) into the tree of tree.h, through Expat.
#include "base/memory.h"
#include "host/formats/tiled/tree.h"
#include <expat.h>
#include <string.h>

// Expat 2.9 prefers 64-bit line numbers, which older ones lack and no file within our limit needs.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

enum {
    PIECE_BYTES = 1 << 20, ///< Expat copies what it is given, and rescans a tag that is split.
    EXPAT_BYTES = 16 << 20,
};

typedef struct xml_reader {
    tw_tiled_file *file;
    XML_Parser parser;
    tw_element *open;
    size_t text_at; ///< Where the open element's text starts.
    int lines_skipped;
    bool has_cells, is_in_cell;
} xml_reader;

// Expat keeps every distinct name, and a tag's attributes, before any handler can object. Its
// allocator takes no argument, so the budget of the parse in progress is the thread's.
static _Thread_local size_t budget;

static void *resize(void *memory, size_t size) {
    if (size > budget)
        return NULL;
    budget -= size;
    return tw_realloc(memory, size, 1);
}

static void *allocate(size_t size) {
    return resize(NULL, size);
}

// New releases of Expat prefer 64-bit positions, which those of most systems lack.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static int line_of(const xml_reader *reader) {
    return (int)XML_GetCurrentLineNumber(reader->parser) + reader->lines_skipped;
}

static void stop(xml_reader *reader, const char *cause) {
    tw_tiled_load *load = reader->file->load;
    if (!load->has_failed)
        tw_fail(load->failure, "%s:%d: %s", reader->file->name, line_of(reader), cause);
    load->has_failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

/// A `<tile>` for each cell would fill memory, so they become the text that CSV would have.
static void add_cell(xml_reader *reader, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        gid = strcmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    if (strchr(gid, ','))
        stop(reader, "<tile>: \"gid\" must be one whole number");
    tw_buffer_write(&reader->file->strings, gid, strlen(gid));
    tw_buffer_write(&reader->file->strings, ",", 1);
    reader->has_cells = reader->is_in_cell = true;
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    tw_tiled_file *file = reader->file;
    tw_element *parent = reader->open;
    if (parent && !reader->is_in_cell && !parent->first_child && strcmp(name, "tile") == 0 &&
        (tw_element_is(parent, "data") || tw_element_is(parent, "chunk"))) {
        add_cell(reader, attributes);
        return;
    }
    if (reader->has_cells) {
        stop(reader, "a layer's <tile> elements must be empty, with no other among them");
        return;
    }
    file->strings.size = reader->text_at; // Only an element with no children has text.
    reader->open = tw_element_add(file, parent, name, NULL, line_of(reader));
    for (; *attributes; attributes += 2)
        tw_element_set(reader->open, attributes[0], attributes[1]);
    reader->text_at = file->strings.size;
    if (file->load->has_failed)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void XMLCALL end_element(void *user, const char *name) {
    (void)name;
    xml_reader *reader = user;
    if (reader->is_in_cell || reader->file->load->has_failed) {
        reader->is_in_cell = false;
        return;
    }
    if (!reader->open->first_child) {
        reader->open->text_at = (uint32_t)reader->text_at;
        tw_tiled_add_text(reader->file, "", 0);
        reader->text_at = reader->file->strings.size;
    }
    reader->open = reader->open->parent;
    reader->has_cells = false;
}

static void XMLCALL add_text(void *user, const char *text, int length) {
    xml_reader *reader = user;
    if (reader->open && !reader->open->first_child && !reader->has_cells)
        tw_buffer_write(&reader->file->strings, text, (size_t)length);
}

static void XMLCALL start_doctype(void *user, const char *name, const char *system_id,
                                  const char *public_id, int has_declarations) {
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(user, "a DOCTYPE that declares entities or attributes is not supported");
}

static void report(const xml_reader *reader) {
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    bool is_cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN;
    const char *cause = error == XML_ERROR_NO_MEMORY ? "a tag is too large, or there are too many "
                                                       "different names, to read in 16 MiB"
                        : is_cut                     ? "the file ends too soon"
                                                     : XML_ErrorString(error);
    reader->file->load->has_failed = true;
    tw_fail(reader->file->load->failure, "%s:%d:%d: cannot read this XML: %s%s", reader->file->name,
            line_of(reader), (int)XML_GetCurrentColumnNumber(reader->parser) + 1, cause,
            error == XML_ERROR_INVALID_TOKEN ? "; look for a stray < or &, or text not in UTF-8"
                                             : "");
}

/// .NET declares UTF-16 in text that is then saved as UTF-8.
static bool declares_utf16(const char *text) {
    const char *value = strncmp(text, "<?xml", 5) == 0 ? strstr(text, "encoding=") : NULL;
    return value && value[9] &&
           (strncmp(value + 10, "UTF-16", 6) == 0 || strncmp(value + 10, "utf-16", 6) == 0);
}

void tw_tiled_parse_xml(tw_tiled_file *file, const char *text, size_t size, bool was_utf16) {
    xml_reader reader = {.file = file, .text_at = file->strings.size};
    for (; tw_is_blank(*text); text++, size--) // XML allows nothing before its declaration.
        reader.lines_skipped += *text == '\n';

    budget = EXPAT_BYTES;
    reader.parser =
        XML_ParserCreate_MM(was_utf16 || declares_utf16(text) ? "UTF-8" : NULL,
                            &(XML_Memory_Handling_Suite){allocate, resize, tw_free}, NULL);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, add_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, start_doctype);
    while (size > 0 && !file->load->has_failed) {
        size_t piece = size < PIECE_BYTES ? size : PIECE_BYTES;
        size -= piece;
        if (XML_Parse(reader.parser, text, (int)piece, size == 0) != XML_STATUS_OK &&
            !file->load->has_failed)
            report(&reader);
        text += piece;
    }
    XML_ParserFree(reader.parser);
}
