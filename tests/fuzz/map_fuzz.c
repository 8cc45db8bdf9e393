// Reads the input as a Tiled map. Form feeds divide it into files, named "0" for the map, then "1"
// and so on, so that it can have tilesets and templates. A fifth is its project.
#include "fuzz.h"
#include "host/formats/readers.h"
#include "support/memory_host.h"
#include <stdio.h>
#include <stdlib.h>

static void *load(tw_loader *loader, const char *name, tw_failure *failure) {
    tw_failure cause = {""};
    tw_map_data *map = tw_tiled_read(loader, name, &cause);
    if (!map && !cause.text[0])
        abort();
    if (!map)
        tw_fail(failure, "%s", cause.text);
    return map;
}

static void unload(void *map) {
    tw_map_data_destroy(map);
}

static bool find_file(void *user, const char *folder, const char *extension, char *name,
                      size_t size) {
    (void)folder;
    return snprintf(name, size, "4%s", extension) > 0 && find_memory_file(user, name).data;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    memory_file files[] = {{.name = "0"},
                           {.name = "1"},
                           {.name = "2"},
                           {.name = "3"},
                           {.name = "4.tiled-project"},
                           {0}};
    for (memory_file *file = files; file->name && size > 0; file++) {
        const uint8_t *end = memchr(data, '\f', size);
        file->size = end ? (size_t)(end - data) : size;
        file->data = file->size ? (const char *)data : "";
        data += file->size + (end != NULL);
        size -= file->size + (end != NULL);
    }
    static const tw_asset_type type = {.name = "map", .load = load, .unload = unload};
    tw_host host = memory_host(files);
    host.find_file = find_file;
    tw_asset_free(tw_asset_load(&host, &type, "0", NULL));
    return 0;
}
