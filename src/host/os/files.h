// Forwards to the files API.
#pragma once

#include "host/os/files/files.h"
#include "host/os/folders.h"
