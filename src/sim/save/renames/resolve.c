// Working out what each line of a game's renames means, by looking for its target among what the
// game has today. Lines are resolved from the last to the first, so that each can ask what became
// of its target.
#include "sim/save/renames/renames.h"

#include "sim/behaviour/machine_states.h"
#include "sim/draw/canvas.h"
#include "sim/game/game.h"
#include <string.h>

/// All the names of a closed kind are known when the game starts, so a line can be checked. The
/// kinds of definition are closed too. Names of an open kind come from files, or are made up as the
/// game runs; a clip may be either a definition or a sheet's tag.
static const char *const closed_kinds[] = {"type", "system", "shader"};
static const char *const open_kinds[] = {"asset", "clip", "cue", "key", "stream"};

static bool is_same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

// ---- What the game has today -------------------------------------------------------------------

/// NULL past the last.
static const char *closed_kind_at(int index) {
    return index < TW_COUNT(closed_kinds)
               ? closed_kinds[index]
               : tw_definition_kind_at((uint32_t)(index - TW_COUNT(closed_kinds)));
}

static bool is_open_kind(const char *kind) {
    for (int i = 0; i < TW_COUNT(open_kinds); i++)
        if (is_same(kind, open_kinds[i]))
            return true;
    return false;
}

static bool has_system(const tw_game_desc *desc, const char *name) {
    for (int i = 0; i < tw_definition_count("scene"); i++) {
        const tw_scene_desc *scene = tw_definition_find("scene", tw_definition_at("scene", i));
        if (tw_find_system(scene->systems, name))
            return true;
    }
    return tw_find_system(desc->systems, name) ||
           (desc->scene && tw_find_system(desc->scene->systems, name));
}

static bool has_shader(const char *name) {
    const tw_shader_desc *shader = tw_registered_shaders();
    while (shader && !is_same(shader->name, name))
        shader = shader->next_;
    return shader != NULL;
}

/// A type's field or value, or a machine's state; NULL past the last.
static const char *part_at(const char *kind, const char *owner, int index) {
    if (is_same(kind, "machine"))
        return tw_states_of((tw_machine_id){tw_name_hash(owner)})[index].name_;
    const tw_type *type = tw_type_find(owner);
    return index < type->field_count   ? type->fields[index].name
           : index < type->value_count ? type->values[index].name
                                       : NULL;
}

static bool has_name(const tw_game_desc *desc, const char *kind, const char *owner,
                     const char *name) {
    if (*owner) {
        for (int i = 0; part_at(kind, owner, i); i++)
            if (is_same(part_at(kind, owner, i), name))
                return true;
        return false;
    }
    return is_same(kind, "type")     ? tw_type_find(name) != NULL
           : is_same(kind, "system") ? has_system(desc, name)
           : is_same(kind, "shader") ? has_shader(name)
                                     : tw_definition_find(kind, tw_name_hash(name)) != NULL;
}

// ---- Following a name --------------------------------------------------------------------------

static bool comes_before(const tw_rename *a, const tw_rename *b) {
    return a->version != b->version ? a->version < b->version : a < b;
}

static bool is_for(const tw_resolved_rename *item, const char *kind, const char *owner,
                   const char *name) {
    return is_same(item->from, name) && is_same(item->kind, kind) && is_same(item->owner, owner);
}

const char *tw_name_today(const tw_renames *renames, const char *kind, const char *owner,
                          const char *name) {
    const tw_resolved_rename *first = NULL;
    for (int i = 0; i < renames->count; i++) {
        const tw_resolved_rename *item = &renames->items[i];
        if (item->line->version > renames->saved_version && is_for(item, kind, owner, name) &&
            (!first || comes_before(item->line, first->line)))
            first = item;
    }
    return first ? first->today : name;
}

static const char *name_since(tw_renames renames, int version, const char *kind, const char *owner,
                              const char *name) {
    renames.saved_version = version;
    return tw_name_today(&renames, kind, owner, name);
}

/// The next line of the same version that renames `name`, or NULL.
static const tw_resolved_rename *
next_in_version(const tw_renames *known, const tw_resolved_rename *after, const char *name) {
    for (int i = known->count; i-- > 0;) {
        const tw_resolved_rename *item = &known->items[i];
        if (item->line->version == after->line->version && item->line > after->line &&
            is_for(item, after->kind, after->owner, name))
            return item;
    }
    return NULL;
}

/// Resolves a line as being for this kind of name. The lines of one version apply together, so that
/// two names can be swapped. But a target that the game does not have was only a temporary name,
/// and a later line of the same version takes it further.
static tw_resolved_rename resolve_as(const tw_renames *known, const tw_rename *line,
                                     const char *kind, const char *owner, const char *from) {
    tw_resolved_rename item = {line, kind, owner, from,
                               name_since(*known, line->version, kind, owner, line->to)};
    const tw_resolved_rename *next = next_in_version(known, &item, line->to);
    bool is_open_swap = next && is_open_kind(kind) && is_same(next->line->to, from);
    if (next && !is_open_swap && !has_name(known->desc, kind, owner, item.today))
        item.today = next->today;
    return item;
}

static bool leads_somewhere(const tw_renames *known, tw_resolved_rename item) {
    return has_name(known->desc, item.kind, item.owner, item.today);
}

// ---- What a line is for ------------------------------------------------------------------------

static bool add(tw_renames *known, tw_resolved_rename item, tw_failure *failure) {
    const tw_resolved_rename *again = next_in_version(known, &item, item.from);
    // A temporary name may be used more than once.
    for (const tw_rename *line = item.line; again && line < again->line; line++)
        if (line->version == item.line->version && is_same(line->to, item.from))
            again = NULL;
    known->items[known->count++] = item;
    return !again || tw_fail(failure, "is not the only one of its version for that name");
}

/// The kind that `from` starts with, as in "prefab:Orc"; or NULL.
static const char *stated_kind(const char *from) {
    const char *colon = strchr(from, ':');
    const char *kind = tw_format("%.*s", colon ? (int)(colon - from) : 0, from);
    for (int i = 0; closed_kind_at(i); i++)
        if (is_same(kind, closed_kind_at(i)))
            return kind;
    return is_open_kind(kind) ? kind : NULL;
}

/// Reads "Owner.part", where the owner has its name of that version, of today, or of the version
/// before. The result leads somewhere if any reading does, and has no line if there is no owner.
static tw_resolved_rename resolve_as_part(const tw_renames *known, const tw_rename *line) {
    static const char *const kinds[] = {"type", "machine"};
    const char *dot = strchr(line->from, '.');
    const char *written = tw_format("%.*s", dot ? (int)(dot - line->from) : 0, line->from);
    const int versions[] = {line->version, known->desc->saves.version, line->version - 1};
    tw_resolved_rename best = {0};
    for (int v = 0; dot && v < TW_COUNT(versions); v++) {
        for (int k = 0; k < TW_COUNT(kinds); k++) {
            const char *owner = name_since(*known, versions[v], kinds[k], "", written);
            if (!has_name(known->desc, kinds[k], "", owner))
                continue;
            tw_resolved_rename item = resolve_as(known, line, kinds[k], owner, dot + 1);
            if (leads_somewhere(known, item))
                return item;
            best = best.line ? best : item;
        }
    }
    return best;
}

static bool is_a_target(const tw_rename *list, const char *name) {
    for (; list->from; list++)
        if (is_same(list->to, name))
            return true;
    return false;
}

/// A line that states no kind is for each kind that has the new name and no longer the old one: for
/// a scene and its state alike, say. A kind that has both names counts only if no kind has lost the
/// old one, or if another line gives that name out again. Then only one kind may fit.
static bool add_plain(tw_renames *known, const tw_rename *line, tw_failure *failure) {
    const char *vacated = NULL, *occupied[2] = {NULL, NULL};
    for (int i = 0; closed_kind_at(i); i++) {
        tw_resolved_rename item = resolve_as(known, line, closed_kind_at(i), "", line->from);
        if (!leads_somewhere(known, item))
            continue;
        if (has_name(known->desc, item.kind, "", item.from))
            occupied[occupied[0] != NULL] = item.kind;
        else if (add(known, item, failure))
            vacated = item.kind;
        else
            return false;
    }
    if (!occupied[0] || (vacated && !is_a_target(known->desc->saves.renames, line->from)))
        return true;
    if (vacated || occupied[1])
        return tw_fail(failure, "could be for the %s or the %s; say which, as in \"%s:%s\"",
                       occupied[0], vacated ? vacated : occupied[1], occupied[0], line->from);
    return add(known, resolve_as(known, line, occupied[0], "", line->from), failure);
}

/// "Hero.health" is no file, if Hero has such a field.
static bool is_file_name(const tw_renames *known, const char *name) {
    const char *dot = strchr(name, '.');
    const char *owner = tw_format("%.*s", dot ? (int)(dot - name) : 0, name);
    if (dot && tw_type_find(owner) && has_name(known->desc, "type", owner, dot + 1))
        return false;
    return dot || strchr(name, '/');
}

static bool fail_for_part(tw_resolved_rename part, tw_failure *failure) {
    tw_nearest nearest = {.wanted = part.today};
    for (int i = 0; part_at(part.kind, part.owner, i); i++)
        tw_nearest_offer(&nearest, part_at(part.kind, part.owner, i));
    return tw_fail(failure, "leads to \"%s\", which %s does not have%s", part.today, part.owner,
                   nearest.name ? tw_format("; the nearest is \"%s\"", nearest.name) : "");
}

static bool add_line(tw_renames *known, const tw_rename *line, tw_failure *failure) {
    const char *kind = stated_kind(line->from);
    if (kind) {
        tw_resolved_rename item = resolve_as(known, line, kind, "", line->from + strlen(kind) + 1);
        if (is_open_kind(kind) || leads_somewhere(known, item))
            return add(known, item, failure);
        return tw_fail(failure, "leads to the %s \"%s\", which this game does not have", kind,
                       item.today);
    }
    tw_resolved_rename part = resolve_as_part(known, line);
    if (part.line && leads_somewhere(known, part))
        return add(known, part, failure);
    int count = known->count;
    if (!add_plain(known, line, failure))
        return false;
    if (known->count > count)
        return true;
    if (is_file_name(known, line->to))
        return add(known, resolve_as(known, line, "asset", "", line->from), failure);
    return part.line
               ? fail_for_part(part, failure)
               : tw_fail(failure,
                         "leads to nothing that this game has; for a name that only a file "
                         "or a call gives, start it with asset:, clip:, cue:, key: or stream:");
}

// ---- The list ----------------------------------------------------------------------------------

/// The last first; and owners before their parts, which need to know what became of them.
static int in_working_order(const void *one, const void *other, const void *user) {
    const tw_rename *a = *(const tw_rename *const *)one, *b = *(const tw_rename *const *)other;
    const bool a_is_part = strchr(a->from, '.'), b_is_part = strchr(b->from, '.');
    (void)user;
    return a_is_part != b_is_part ? a_is_part - b_is_part : comes_before(a, b) ? 1 : -1;
}

static bool resolve_all(tw_renames *known, tw_failure *failure) {
    const tw_saves_desc *saves = &known->desc->saves;
    int line_count = 0, kind_count = 0;
    for (const tw_rename *line = saves->renames; line && line->from; line++, line_count++)
        if (!line->to || line->version < 1 || line->version > saves->version)
            return tw_fail(failure,
                           "the renaming of %s needs a new name, and a version from 1 to "
                           ".saves.version",
                           line->from);
    if (line_count == 0)
        return true;
    while (closed_kind_at(kind_count))
        kind_count++;
    known->items = tw_scratch(tw_resolved_rename, line_count * kind_count);
    const tw_rename **lines = tw_scratch(const tw_rename *, line_count);
    for (int i = 0; i < line_count; i++)
        lines[i] = &saves->renames[i];
    tw_sort(lines, line_count, in_working_order, NULL);
    tw_failure cause;
    for (int i = 0; i < line_count; i++)
        if (!add_line(known, lines[i], &cause))
            return tw_fail(failure, "the renaming {%d, \"%s\", \"%s\"} %s", lines[i]->version,
                           lines[i]->from, lines[i]->to, cause.text);
    return true;
}

bool tw_check_renames(const tw_game_desc *desc, tw_failure *failure) {
    return resolve_all(&(tw_renames){.desc = desc}, failure);
}

tw_renames tw_renames_since(const tw_game_desc *desc, int saved_version) {
    tw_renames renames = {.desc = desc, .saved_version = saved_version};
    if (saved_version < desc->saves.version)
        resolve_all(&renames, NULL);
    return renames;
}
