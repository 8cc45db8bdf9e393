# Listing the files of a folder, whatever its name. Scripts include this too.

# Sets `result` to a pattern for file(GLOB) that matches only `path`.
function(_tickwork_escape_glob result path)
  string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${path}")
  set(${result} "${pattern}" PARENT_SCOPE)
endfunction()
