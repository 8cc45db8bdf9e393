// Giving entities names, and naming them in messages.
#include "sim/ecs/internal.h"
#include "sim/reflect/engine_types.h"
#include <stdio.h>
#include <string.h>

TW_ENGINE_COMPONENT(tw_name, text);

void tw_set_name(tw_world *world, tw_entity entity, const char *format, ...) {
    tw_name name = {0};
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(name.text, sizeof name.text, format, arguments);
    va_end(arguments);
    if (length < (int)sizeof name.text)
        tw_add(world, entity, TW_FROM(tw_name, &name));
    else
        tw_mistake("ecs", "the name \"%s...\" has %d bytes, and the limit is %d", name.text, length,
                   (int)sizeof name.text - 1);
}

tw_entity_label tw_label_entity(const tw_world *world, tw_entity entity) {
    tw_entity_label label = {"an entity"};
    const tw_name *name = tw_get(world, entity, tw_name);
    if (name) {
        (void)snprintf(label.text, sizeof label.text, "\"%.*s\"", (int)sizeof name->text,
                       name->text);
    } else if (tw_is_alive(world, entity)) {
        tw_type_indices types = {0};
        tw_list_components(world->store, entity.index, &types);
        const char *separator = " with ";
        for (uint32_t i = 0; i < types.count; i++) {
            const tw_type *type = world->store->types[types.items[i]].type;
            size_t used = strlen(label.text);
            if (type == TW_TYPE(tw_last_transform))
                continue;
            (void)snprintf(label.text + used, sizeof label.text - used, "%s%s", separator,
                           type->name);
            separator = ", ";
        }
        tw_free(types.items);
    }
    return label;
}
