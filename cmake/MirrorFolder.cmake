# cmake -DFROM=folder -DTO=folder [-DPROGRAM_FOLDER=folder] -P MirrorFolder.cmake
#
# Makes TO hold the same assets as FROM, and touches only those that differ. With PROGRAM_FOLDER it
# also writes TO.source, by which a program that is still there reads FROM itself.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Globs.cmake")

_tickwork_escape_glob(to_pattern "${TO}")
_tickwork_list_assets(originals "${FROM}")

file(GLOB_RECURSE copies LIST_DIRECTORIES true RELATIVE "${TO}" "${to_pattern}/*")
foreach(file IN LISTS copies)
  if(NOT EXISTS "${FROM}/${file}" OR (IS_DIRECTORY "${TO}/${file}" AND NOT IS_DIRECTORY "${FROM}/${file}")
     OR (IS_DIRECTORY "${FROM}/${file}" AND NOT IS_DIRECTORY "${TO}/${file}")
     OR (file MATCHES "(^|/)\\.[^/]*$" AND NOT file IN_LIST originals))
    file(REMOVE_RECURSE "${TO}/${file}")
  endif()
endforeach()

foreach(file IN LISTS originals)
  string(TOLOWER "${file}" folded)
  string(MD5 key "${folded}")
  if(DEFINED seen_${key})
    message(WARNING "Windows and macOS take these for one file:\n ${seen_${key}}\n ${FROM}/${file}")
  endif()
  set(seen_${key} "${FROM}/${file}")
  get_filename_component(folder "${TO}/${file}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  file(COPY_FILE "${FROM}/${file}" "${TO}/${file}" ONLY_IF_DIFFERENT)
endforeach()

if(PROGRAM_FOLDER)
  file(WRITE "${TO}.source" "${PROGRAM_FOLDER}\n${FROM}\n")
else()
  file(REMOVE "${TO}.source")
endif()
