// A message for a player who has no terminal to read it in.
#pragma once

/// Shows an error, and waits until it is closed. It needs no window, no GPU and no `SDL_Init`. With
/// no display it does nothing.
void tw_dialog_show(const char *title, const char *text);
