// What sets a shipped game apart. Each constant here is alone in a file of the library, and
// cmake/Package.cmake links a shipped game with its own. The linker then takes none of those files,
// and so nothing that only the table leads to.
#pragma once

#include "host/app/options.h"
#include "play/inspect/inspect.h"
#include <tickwork/record.h>

typedef struct tw_app tw_app;

/// All that the app knows of what scripts, checks or dumps a game.
typedef struct tw_testing_calls {
    void (*add_flags)(tw_options *to, tw_flag_table *table);
    /// Refuses flags that cannot be used together. `flags` are those that `options` were read by.
    bool (*check_flags)(const tw_options *options, const tw_flag *flags, tw_failure *failure);
    /// Opens the driver that the flags ask for, if any.
    bool (*open_driver)(tw_app *app, tw_failure *failure);
    void (*watch_errors)(tw_game *game, tw_error_watch *watch);
    tw_sync_test *(*create_sync_test)(tw_game *game, int depth);
    bool (*step_sync_test)(tw_sync_test *test, tw_failure *failure);
    void (*destroy_sync_test)(tw_sync_test *test);
    bool (*dump)(const tw_game *game, FILE *file);
} tw_testing_calls;

/// NULL in a shipped game, unless its author keeps the flags. Without it no option that needs it
/// can be set.
extern const tw_testing_calls *const tw_linked_testing;

/// Whether this is the program that players get, which a launcher may start.
extern const bool tw_is_shipped;

/// Whether it was built with assets that come in a folder of their own, as they do on a desktop.
/// cmake/WriteDecoders.cmake defines it, as that looks at the assets in every build.
extern const bool tw_has_assets;

// ---- testing_flags.c ---------------------------------------------------------------------------

void tw_testing_add_flags(tw_options *to, tw_flag_table *table);
bool tw_testing_check_flags(const tw_options *options, const tw_flag *flags, tw_failure *failure);
