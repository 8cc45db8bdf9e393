// The `tw_placed_map` component, and its record of the version of the map that it last saw.
#include "sim/tiles/versions.h"

#include "base/hash.h"
#include "base/wire.h"
#include "sim/reflect/engine_types.h"
#include <string.h>

TW_ENGINE_LIST(, tw_digests_, uint64_t);
TW_STRUCT(tw_landmark, cell, tile);
TW_STRUCT(tw_layer_record, entity, is_bare, key, kind, group, name, path, contents,
          (tw_landmark, landmarks), offset, parallax, tint, number, blend, hidden, y_sort,
          (tw_digests_, properties));
TW_ENGINE_LIST(, tw_layer_records_, tw_layer_record);
#define RECORDS TW_TYPE(tw_layer_records_)

// It is cosmetic so that repainting a backdrop breaks no replay.
TW_DESCRIBE_(static, tw_map_record_, (.is_cosmetic = true), digest, size, pitch, first_center,
             (tw_layer_records_, layers));
TW_ENGINE_COMPONENT(tw_placed_map, map, digest_, base_layer_, skips_objects_, skips_background_,
                    ignores_parallax_, are_objects_removed_, (tw_map_record_, record_));

tw_layer_records tw_layer_records_of(const tw_placed_map *placed) {
    return (tw_layer_records){tw_block_data_(RECORDS, placed->record_.layers),
                              tw_block_count_(RECORDS, placed->record_.layers)};
}

uint64_t tw_layer_name_hash(const char *name) {
    tw_name kept;
    tw_copy_text(kept.text, sizeof kept.text, name, strlen(name));
    return tw_hash_name(kept.text);
}

static tw_layer_record record_of(const tw_layer_data *data, const tw_layer_info *info) {
    tw_layer_record record = {
        .key = info->key,
        .kind = (int)data->kind,
        .group = data->group,
        .name = tw_layer_name_hash(data->name),
        .path = info->path,
        .contents = info->contents,
        .offset = data->offset,
        .parallax = data->parallax,
        .tint = tw_fade(data->tint, data->opacity),
        .blend = (int)data->blend,
        .hidden = data->hidden,
        .y_sort = tw_property_number(data->properties, "y_sort", 0) != 0,
    };
    memcpy(record.landmarks, info->landmarks, sizeof record.landmarks);
    return record;
}

tw_layer_records tw_record_map(tw_placed_map *placed, const tw_map_data *map) {
    const tw_map_layout *layout = &map->layout;
    placed->digest_ = map->store_->layers_digest;
    placed->record_ = (tw_map_record_){
        .digest = map->store_->digest,
        .size = layout->is_infinite ? (tw_cell){0} : (tw_cell){layout->width, layout->height},
        .pitch = map->store_->grid.pitch,
        .first_center = tw_layout_center(layout, (tw_cell){0}),
    };
    tw_list_resize_(RECORDS, &placed->record_.layers, map->layer_count);
    tw_layer_records records = tw_layer_records_of(placed);
    for (int i = 0; i < records.count; i++)
        records.items[i] = record_of(&map->layers[i], &map->store_->layers[i]);
    return records;
}
