// The profile's document, which several builds of a game may share, such as a beta and the release.
//
// A build that cannot hold all that it finds writes its own value, and carries after it what it
// found and how it saw that. So a file is a stack of layers, the latest first. A build that can
// hold more merges them from the oldest up, and so has its own data back along with the other's
// changes.
#include "sim/reflect/values.h"
#include "sim/save/format/contents.h"
#include "sim/save/renames/renames.h"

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

bool tw_put_single_value(tw_value value, tw_buffer *out) {
    tw_document_writer writer = {0};
    tw_put_value(&writer, value);
    return tw_document_finish(&writer, out);
}

void *tw_take_single_value(tw_document_reader *reader, const tw_type *type) {
    void *data = tw_scratch_bytes(1, type->size + 1);
    tw_document_open(reader);
    tw_take_value(reader, type, data);
    return tw_document_close(reader) ? data : NULL;
}

/// Finds the layers of a file. Returns the fault, or NULL.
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
    return tw_take_single_value(&reader, self->type);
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
    tw_take_single_value(&reader, self->type);
    bool is_held = losses.texts.count == 0 && !reader.has_reshaped;
    tw_collect_losses(outer);
    tw_names_free(&losses);
    return is_held;
}

/// Appends the layers that must follow this build's value. One that it holds in full lives on in
/// that value, so the stack does not grow as two builds take turns. False if any is left out.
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
    bool is_readable = merged && tw_put_single_value((tw_value){self->type, merged}, &seen);
    for (int i = latest; is_readable && i <= oldest; i++) {
        tw_wire above =
            i > latest ? self->layers[i - 1].seen : (tw_wire){seen.bytes, seen.size, NULL};
        tw_wire_put_bytes(carried, above.next, above.left);
        tw_wire_put_bytes(carried, self->layers[i].written.next, self->layers[i].written.left);
    }
    tw_buffer_free(&seen);
    return has_room && is_readable;
}

tw_profile_outcome tw_take_profile(tw_game *game, const tw_save_contents *saved,
                                   tw_buffer *carried) {
    const tw_game_desc *desc = tw_game_description(game);
    const tw_renames renames = tw_renames_since(desc, saved->version);
    stack self = {.renames = &renames, .type = desc->saves.profile};
    const char *fault = split(&self, saved->document);
    const void *merged = fault ? NULL : merge_layers(&self, 0, self.count - 1);
    if (!merged)
        return (tw_profile_outcome){.fault = fault ? fault : "it cannot be read as this version's"};
    // No build of an older version will open what this one writes, so nothing is carried for those.
    bool is_carried = saved->version == desc->saves.version && carry(&self, carried);
    memcpy(tw_own_component(game, self.type), merged, self.type->size);

    // This reading is only for its losses. Those of a carried layer were told when it was the
    // latest.
    tw_losses losses = {0};
    tw_collect_losses(&losses);
    for (int i = 0; i < (is_carried ? 1 : self.count); i++)
        read_part(&self, self.layers[i].written);
    tw_migrate(game, saved->version);
    tw_collect_losses(NULL);
    tw_profile_outcome outcome = {.losses = tw_describe_losses(&losses), .is_carried = is_carried};
    tw_names_free(&losses);
    return outcome;
}

uint64_t tw_profile_hash(const tw_game *game) {
    const tw_type *type = tw_game_description(game)->saves.profile;
    const void *profile = tw_own_component(game, type);
    tw_hasher hasher;
    tw_hasher_start(&hasher, TW_HASH_ALL, tw_store_heap(tw_game_store(game)));
    if (profile)
        tw_hash_values(&hasher, type, profile, 1);
    return tw_hasher_flush(&hasher);
}
