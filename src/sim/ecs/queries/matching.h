// Which rows of a table have a component, as a query sees it. That is all of them or none, unless
// the component or something that it needs is cosmetic; see `tw_table`.
#pragma once

#include "sim/ecs/internal.h"

typedef enum tw_coverage {
    TW_NO_ROW,
    TW_SOME_ROWS, ///< Only their bits can tell, and there may yet be none.
    TW_EVERY_ROW,
} tw_coverage;

/// The rows that have this registry index.
tw_coverage tw_coverage_of(const tw_table *table, uint32_t type);

/// The same for a term's type. Unless the term excludes it, a row must meet its needs too.
tw_coverage tw_coverage_of_term(const tw_table *table, tw_term term);

/// Moves a query to the next run of matching rows in its `uneven_table_`, in which each optional
/// term is had by all or by none. If there is no more, it leaves that table and returns false.
bool tw_next_run(tw_query *query);

/// Starts on a table's runs. Each mask has a bit for a term: those that are given a column, and
/// those that cover only some rows.
bool tw_first_run(tw_query *query, const tw_table *table, uint32_t bound, uint32_t uneven);
