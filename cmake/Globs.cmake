# Listing the files of a folder, whatever its name. Scripts include this too.

# Sets `result` to a pattern for file(GLOB) that matches only `path`.
function(_tickwork_escape_glob result path)
  string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${path}")
  set(${result} "${pattern}" PARENT_SCOPE)
endfunction()

# Sets `result` to the files in and below `folder` that a game is given, relative to it. Hidden files
# and folders, such as .git and .env, are not for players; but the engine reads a .tiled-project.
function(_tickwork_list_assets result folder)
  _tickwork_escape_glob(pattern "${folder}")
  file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${folder}" "${pattern}/*")
  # As text, since in a list a hidden name with a lone bracket would take the next names with it.
  string(REGEX REPLACE ";([^;]*/)?\\.[^;]*" "" visible ";${files}")
  list(FILTER files INCLUDE REGEX "^([^./][^/]*/)*\\.tiled-project$")
  list(APPEND files ${visible})
  set(${result} "${files}" PARENT_SCOPE)
endfunction()
