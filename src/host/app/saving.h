// Which saves a run has, and who draws their thumbnails.
#pragma once

#include "base/buffer.h"
#include "host/app/app.h"

/// Appends the platform's usual folder for the game `name`. False if the system names no home.
bool tw_usual_saves_folder(const char *name, tw_buffer *path);

/// The folder that `--saves` names; or the player's own if a person plays; or else NULL.
tw_storage *tw_open_saves(const tw_options *options, const tw_game_desc *desc);

void tw_lend_photographer(tw_runner *runner);
