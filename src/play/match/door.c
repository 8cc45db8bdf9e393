// Listing a build and the assets that its rules have read, and comparing those with another's.
#include "play/match/door.h"

#include "play/compare/compare.h"
#include "play/match/messages.h"
#include "play/replay/fingerprint.h"
#include "sim/assets/entries.h"
#include "sim/assets/images.h"
#include "sim/game/scenes.h"
#include <string.h>

// ---- The build ---------------------------------------------------------------------------------

/// Takes the next line, without its line feed.
static tw_wire take_line(tw_wire *text) {
    const uint8_t *feed = memchr(text->next, '\n', text->left);
    tw_wire line = {text->next, feed ? (size_t)(feed - text->next) : text->left, NULL};
    tw_wire_take_raw(text, line.left + (feed != NULL));
    return line;
}

/// Which of the engine's own types a program holds depends on its linker, so those are left to the
/// fingerprint.
static void list_games_types(tw_buffer *listing) {
    tw_buffer all = {0};
    tw_list_types(&all);
    for (tw_wire text = {all.bytes, all.size, NULL}; text.left > 0;) {
        tw_wire line = take_line(&text);
        if (line.left < 3 || (memcmp(line.next, "tw_", 3) != 0 && memcmp(line.next, "TW_", 3) != 0))
            tw_buffer_print(listing, "the description %.*s\n", (int)line.left, line.next);
    }
    tw_buffer_free(&all);
}

static void list_systems(const char *owner, const tw_system *list, tw_buffer *listing) {
    for (const tw_system *system = list; system && system->run; system++)
        tw_buffer_print(listing, "the system %s of %s\n", system->name, owner);
}

static int by_text(const void *a, const void *b, const void *user) {
    (void)user;
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_definitions(tw_buffer *listing) {
    TW_ARRAY(const char *) kinds = {0};
    for (uint32_t i = 0; tw_definition_kind_at(i); i++)
        *TW_PUSH(kinds) = tw_definition_kind_at(i);
    tw_sort(kinds.items, (int)kinds.count, by_text, NULL);
    for (uint32_t i = 0; i < kinds.count; i++) {
        const char *kind = kinds.items[i];
        for (int j = 0; j < tw_definition_count(kind); j++) {
            uint64_t id = tw_definition_at(kind, j);
            const char *name = tw_definition_name(id);
            // The engine's own depend on the linker too: every web game has `tw_sprite_button`.
            if (strncmp(name, "tw_", 3) == 0)
                continue;
            tw_buffer_print(listing, "the %s %s\n", kind, name);
            const tw_scene_desc *scene =
                strcmp(kind, "scene") == 0 ? tw_definition_find(kind, id) : NULL;
            list_systems(name, scene ? scene->systems : NULL, listing);
        }
    }
    tw_free(kinds.items);
}

void tw_list_build(const tw_game *game, tw_buffer *listing) {
    const tw_game_desc *desc = tw_game_description(game);
    tw_buffer_print(listing, "the title \"%s\"\n", desc->title);
    tw_buffer_print(listing, "the engine " TW_VERSION "+" TW_ENGINE_FINGERPRINT "\n");
    tw_buffer_print(listing, "%d steps a second\n", desc->steps_per_second);
    tw_buffer_print(listing, "a screen of %dx%d\n", desc->screen.width, desc->screen.height);
    tw_buffer_print(listing, "saves of version %d\n", desc->saves.version);
    const tw_action_table *actions = tw_input_action_table(tw_game_input(game));
    for (int i = 0; i < actions->count; i++)
        tw_buffer_print(listing, "the action \"%s\"\n", actions->names[i]);
    list_games_types(listing);
    list_definitions(listing);
    list_systems("the game", desc->systems, listing);
    list_systems("the first scene", desc->scene ? desc->scene->systems : NULL, listing);
}

/// The first line of `text` that `other` lacks, as words that are safe to show; or "".
static tw_failure first_missing(tw_wire text, tw_wire other) {
    tw_map lines = {0};
    while (other.left > 0) {
        tw_wire line = take_line(&other);
        tw_map_put(&lines, tw_hash_bytes(line.next, line.left, 0), 0);
    }
    tw_failure found = {0};
    while (text.left > 0 && !found.text[0]) {
        tw_wire line = take_line(&text);
        if (tw_map_get(&lines, tw_hash_bytes(line.next, line.left, 0)) == TW_MISSING)
            found = tw_plain_words(line);
    }
    tw_map_free(&lines);
    return found;
}

tw_failure tw_name_build_difference(const tw_buffer *own, tw_wire hosts) {
    const tw_wire guests = {own->bytes, own->size, NULL};
    tw_failure at_host = first_missing(hosts, guests), at_guest = first_missing(guests, hosts),
               text;
    if (at_host.text[0] && at_guest.text[0])
        tw_fail(&text, "the builds differ: the host has %s, and the guest has %s", at_host.text,
                at_guest.text);
    else if (at_host.text[0] || at_guest.text[0])
        tw_fail(&text, "the builds differ: only the %s has %s%s",
                at_host.text[0] ? "host" : "guest", at_host.text, at_guest.text);
    else
        tw_fail(&text, "the builds differ in the order of their actions, fields or systems");
    return text;
}

// ---- The assets --------------------------------------------------------------------------------

typedef enum asset_kind {
    END_OF_ASSETS,
    FILE_HASH,
    IMAGE_SIZE,
} asset_kind;

/// A reloaded asset is listed again. `seen` lets only its latest entry through, going backwards.
static bool is_latest(tw_map *seen, const char *name) {
    bool is_new = tw_map_get(seen, tw_hash_name(name)) == TW_MISSING;
    tw_map_put(seen, tw_hash_name(name), 0);
    return is_new;
}

bool tw_put_assets(const tw_game *game, tw_assets_told *told, tw_buffer *out) {
    const tw_assets *assets = tw_game_assets(game);
    const tw_assets_told from = *told;
    while (tw_assets_read_file(assets, told->files))
        told->files++;
    while (tw_assets_measured(assets, told->images))
        told->images++;

    tw_map seen = {0};
    for (uint32_t i = told->files; i-- > from.files;) {
        const tw_read_file *file = tw_assets_read_file(assets, i);
        if (!is_latest(&seen, file->name))
            continue;
        tw_wire_put(out, FILE_HASH);
        tw_wire_put_text(out, file->name);
        tw_wire_put_fixed(out, file->hash, 8);
    }
    tw_map_clear(&seen);
    for (uint32_t i = told->images; i-- > from.images;) {
        const tw_measured_image *image = tw_assets_measured(assets, i);
        // The engine's own images, such as thumbnails, come from no file.
        if (strchr(image->name, ':') || !is_latest(&seen, image->name))
            continue;
        tw_wire_put(out, IMAGE_SIZE);
        tw_wire_put_text(out, image->name);
        tw_wire_put(out, (uint64_t)image->width);
        tw_wire_put(out, (uint64_t)image->height);
    }
    tw_map_free(&seen);
    tw_wire_put(out, END_OF_ASSETS);
    return told->files != from.files || told->images != from.images;
}

static bool check_file(const tw_host *host, const char *name, uint64_t hosts_hash,
                       tw_failure *failure) {
    tw_blob file = {0};
    tw_failure cause;
    bool is_read = host->read_file && host->read_file(host->user, name, &file, &cause);
    uint64_t hash = is_read ? tw_hash_asset_file(file) : 0;
    tw_blob_free(&file);
    return hash == hosts_hash || tw_fail(failure, "the asset \"%s\" %s", name,
                                         !hash         ? "is missing on the guest"
                                         : !hosts_hash ? "is missing on the host"
                                                       : "differs between the host and the guest");
}

static bool check_image(tw_game *game, const char *name, tw_wire *in, tw_failure *failure) {
    int width = (int)tw_wire_take(in, TW_MAX_IMAGE_SIDE);
    int height = (int)tw_wire_take(in, TW_MAX_IMAGE_SIDE);
    tw_current outer = tw_make_current(game);
    const tw_image_data *image = tw_assets_image(tw_game_assets(game), tw_image(name));
    tw_swap_current(outer);
    return in->fault || (image->width == width && image->height == height) ||
           tw_fail(failure, "the image \"%s\" is %dx%d on the host, and %s on the guest", name,
                   width, height, image->is_placeholder ? "missing" : "of another size");
}

bool tw_check_assets(tw_game *game, tw_wire *in, tw_failure *failure) {
    for (asset_kind kind; (kind = (asset_kind)tw_wire_take(in, IMAGE_SIZE)) != END_OF_ASSETS;) {
        const tw_failure name = tw_take_words(in);
        if (!tw_wire_require(in, name.text[0] != 0, "an asset has no name"))
            break;
        if (!tw_name_stays_inside(name.text))
            return tw_fail(failure,
                           "the host's rules read \"%s\", which is outside the game's assets",
                           name.text);
        uint64_t hash = kind == FILE_HASH ? tw_wire_take_fixed(in, 8) : 0;
        if (!in->fault &&
            !(kind == FILE_HASH ? check_file(&tw_game_assets(game)->host, name.text, hash, failure)
                                : check_image(game, name.text, in, failure)))
            return false;
    }
    return true;
}
