// What every system's crash handler does once it knows what has happened.
#pragma once

#include "host/os/crash_handler.h"

/// The first thread to call this calls `report`, and gives the workers a few seconds to finish. Any
/// other waits a while for the first, as the process must last until that has written.
void tw_crash_report_once(tw_crash_reporter *report, const char *signal_name, bool is_null_access);
