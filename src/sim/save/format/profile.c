#include "sim/save/format/profile.h"

#include "sim/reflect/losses.h"
#include "sim/reflect/merge.h"
#include <string.h>

enum {
    MAX_LAYERS = 16
};

typedef struct layer {
    tw_wire written; ///< A document of the value that one build wrote.
    tw_wire seen;    ///< And of how it saw the layers under it. The oldest has none.
} layer;

typedef struct stack {
    const tw_renames *renames;
    const tw_type *type;
    layer layers[MAX_LAYERS];
    int count;
} stack;

bool tw_write_lone_value(tw_value value, tw_buffer *out) {
    tw_document_writer writer = {0};
    tw_put_value(&writer, value);
    return tw_document_finish(&writer, out);
}

/// NULL after a fault.
static void *take_lone_value(tw_document_reader *reader, const tw_type *type) {
    void *data = tw_scratch_bytes(1, type->size + 1);
    tw_document_open(reader);
    tw_take_value(reader, type, data);
    return tw_document_close(reader) ? data : NULL;
}

tw_value tw_read_lone_value(tw_wire document, const tw_type *type) {
    return (tw_value){type, take_lone_value(&(tw_document_reader){.in = document}, type)};
}

/// Returns the fault, or NULL.
static const char *split(stack *self, tw_wire document) {
    tw_document_reader reader = {.in = document};
    tw_wire *in = &reader.in;
    tw_document_open(&reader);
    tw_take_value(&reader, NULL, NULL);
    self->layers[self->count++].written = (tw_wire){document.next, document.left - in->left, NULL};
    while (in->left > 0 && tw_wire_require(in, self->count < MAX_LAYERS, "it carries too much")) {
        self->layers[self->count - 1].seen = tw_wire_take_bytes(in);
        self->layers[self->count++].written = tw_wire_take_bytes(in);
    }
    tw_document_close(&reader);
    return in->fault;
}

static void *read_part(const stack *self, tw_wire document) {
    tw_document_reader reader = tw_renaming_reader(self->renames, document);
    return take_lone_value(&reader, self->type);
}

/// The value that some of the layers add up to; NULL after a fault.
static const void *merge_layers(const stack *self, int latest, int oldest) {
    const void *merged = read_part(self, self->layers[oldest].written);
    for (int i = oldest - 1; merged && i >= latest; i--) {
        const void *seen = read_part(self, self->layers[i].seen);
        void *changed = seen ? read_part(self, self->layers[i].written) : NULL;
        if (changed)
            tw_merge_value(self->type, merged, seen, changed);
        merged = changed;
    }
    return merged;
}

static bool is_held_in_full(const stack *self, int index) {
    tw_losses losses = {0}, *outer = tw_collect_losses(&losses);
    tw_document_reader reader = tw_renaming_reader(self->renames, self->layers[index].written);
    take_lone_value(&reader, self->type);
    bool is_held = losses.clauses.texts.count == 0 && !reader.has_reshaped;
    tw_collect_losses(outer);
    tw_losses_free(&losses);
    return is_held;
}

/// A layer that this build holds in full lives on in its own value, so the stack does not grow as
/// two builds take turns. Returns whether it has carried all that it should.
static bool carry(const stack *self, tw_buffer *carried) {
    int latest = 0, oldest = self->count - 1;
    while (latest <= oldest && is_held_in_full(self, latest))
        latest++;
    while (oldest > latest && is_held_in_full(self, oldest))
        oldest--;
    if (latest > oldest)
        return true;
    bool has_room = oldest - latest + 1 < MAX_LAYERS;
    oldest -= !has_room;

    tw_buffer seen = {0};
    const void *merged = merge_layers(self, latest, oldest);
    bool is_readable = merged && tw_write_lone_value((tw_value){self->type, merged}, &seen);
    for (int i = latest; is_readable && i <= oldest; i++) {
        tw_wire above =
            i > latest ? self->layers[i - 1].seen : (tw_wire){seen.bytes, seen.size, NULL};
        tw_wire_put_bytes(carried, above.next, above.left);
        tw_wire_put_bytes(carried, self->layers[i].written.next, self->layers[i].written.left);
    }
    tw_buffer_free(&seen);
    return has_room && is_readable;
}

const char *tw_read_profile(const tw_renames *renames, tw_wire document, const tw_type *type,
                            void *value, tw_buffer *carried, bool *is_carried) {
    stack self = {.renames = renames, .type = type};
    tw_losses *losses = tw_collect_losses(NULL);
    const char *fault = split(&self, document);
    const void *merged = fault ? NULL : merge_layers(&self, 0, self.count - 1);
    *is_carried = merged && carried && carry(&self, carried);
    tw_collect_losses(losses);
    if (!merged)
        return fault ? fault : "it cannot be read as this version's";
    memcpy(value, merged, type->size);
    // This reading is only for the losses that it notes.
    for (int i = 0; i < (*is_carried ? 1 : self.count); i++)
        read_part(&self, self.layers[i].written);
    return NULL;
}
