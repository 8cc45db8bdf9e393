# Copies the shared libraries that a program needs, with their licences. It runs while installing.
cmake_policy(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Globs.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Licences.cmake")

# What is left to a player's Linux. A process has one library of each name, so our older copy of
# one that a driver or a plug-in loads too would keep that from loading.
function(_tickwork_libraries_of_linux result)
  set(names
    # The C and C++ libraries.
    c m mvec dl rt util pthread resolv gcc_s "stdc\\+\\+" atomic
    # Windows, input and sound.
    "X[A-Za-z0-9-]+" "xcb[a-z0-9-]*" xshmfence ICE SM "wayland-[a-z]+" "xkbcommon[a-z0-9-]*"
    decor-0 udev dbus-1 systemd asound "pulse[a-z-]*" "pipewire-[0-9.]+" jack sndio
    # Graphics drivers, and what they load.
    "GL[A-Za-z0-9_]*" EGL OpenGL glapi vulkan "drm[a-z_]*" gbm "va(-[a-z0-9]+)?" vdpau "LLVM[0-9-]*"
    z zstd lzma expat xml2 ffi elf
    # What libdecor's plug-ins load to draw a title bar.
    freetype harfbuzz fontconfig png16 graphite2 "brotli(dec|common)" fribidi pcre2-8
    "g(lib|object|io|module|thread)-2\\.0" "cairo[a-z-]*" "pango[a-z0-9.-]*" pixman-1 "g[dt]k[a-z0-9._-]*")
  list(JOIN names "|" names)
  set(${result} "^(ld-linux.*|lib(${names}))\\.so" PARENT_SCOPE)
endfunction()

# Sets `result` to the file in `folders` whose name is `name` in any case, as Windows compares them.
function(_tickwork_find_ignoring_case name folders result)
  string(TOLOWER "${name}" name)
  foreach(folder IN LISTS folders)
    _tickwork_escape_glob(pattern "${folder}")
    file(GLOB files "${pattern}/*.[dD][lL][lL]" "${pattern}/lib*.a")
    foreach(file IN LISTS files)
      get_filename_component(other "${file}" NAME)
      string(TOLOWER "${other}" other)
      if(other STREQUAL name)
        set(${result} "${file}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
  set(${result} "" PARENT_SCOPE)
endfunction()

# MinGW has an import library for each of the system's DLLs, but also for those that come with Visual
# C++ or with the old DirectX SDK.
function(_tickwork_is_of_windows name result)
  set(redistributed "msvc[pr]([7-9]|1[0-9])[0-9].*" "vcruntime.*" "d3dx(9|10|11).*" "d3dcsx.*"
    "d3dcompiler_(3[0-9]|4[0-6])" "xinput1_[1-3]" "x3daudio.*" "xapofx.*")
  list(JOIN redistributed "|" redistributed)
  string(TOLOWER "${name}" name)
  string(REGEX REPLACE "\\.[^.]+$" "" stem "${name}")
  _tickwork_find_ignoring_case("lib${stem}.a" "${bundle_IMPORT_FOLDERS}" import)
  set(${result} FALSE PARENT_SCOPE)
  if(import AND NOT stem MATCHES "^(${redistributed})$")
    set(${result} TRUE PARENT_SCOPE)
  endif()
endfunction()

# The libraries that `bundle_PROGRAM` loads, at any depth, and that are not the system's.
function(_tickwork_list_libraries result)
  _tickwork_libraries_of_linux(linux)
  set(folders)
  set(path)
  if(DEFINED bundle_DLL_FOLDERS)
    foreach(file IN LISTS bundle_BUILT)
      get_filename_component(folder "${file}" DIRECTORY)
      list(APPEND folders "${folder}")
    endforeach()
    cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST path)
    list(APPEND folders ${bundle_DLL_FOLDERS})
  endif()
  set(windows "[\\/][sS][yY][sS][tT][eE][mM]32[\\/]")
  list(FILTER folders EXCLUDE REGEX "${windows}?$|^$")
  list(FILTER path EXCLUDE REGEX "${windows}?$|^$")

  set(all)
  set(waiting "${bundle_PROGRAM}")
  set(kind EXECUTABLES)
  while(waiting)
    file(GET_RUNTIME_DEPENDENCIES ${kind} ${waiting} RESOLVED_DEPENDENCIES_VAR libraries
      UNRESOLVED_DEPENDENCIES_VAR missing CONFLICTING_DEPENDENCIES_PREFIX twice
      PRE_EXCLUDE_REGEXES "${linux}" ${bundle_EXCEPT} "^(api|ext)-ms-" "^/usr/lib/" "^/System/"
      POST_EXCLUDE_REGEXES "${windows}")
    foreach(name IN LISTS twice_FILENAMES)
      list(GET twice_${name} 0 first)
      list(APPEND libraries "${first}")
    endforeach()
    list(APPEND all ${libraries})

    # CMake looks for a DLL only beside what needs it and in the system's folders, and on Linux only
    # by its name in lower case.
    set(waiting)
    set(kind LIBRARIES)
    foreach(name IN LISTS missing)
      _tickwork_find_ignoring_case("${name}" "${folders}" file)
      if(NOT file)
        # Before the PATH, where any other program may have a DLL with the name of a system's one.
        _tickwork_is_of_windows("${name}" is_of_windows)
        if(is_of_windows)
          continue()
        endif()
        _tickwork_find_ignoring_case("${name}" "${path}" file)
      endif()
      if(NOT file)
        message(FATAL_ERROR "The game needs ${name}, which was not found. Put a DLL's folder on "
                            "the PATH, and another library's in the game's BUILD_RPATH.")
      elseif(NOT file IN_LIST all)
        list(APPEND all "${file}")
        list(APPEND waiting "${file}")
      endif()
    endforeach()
  endwhile()
  list(REMOVE_DUPLICATES all)
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# tickwork_bundle(PROGRAM file LIBRARIES folder LICENCES folder [BUILT file...] [EXCEPT regex...]
#                 [DLL_FOLDERS folder... IMPORT_FOLDERS folder...])
#
# BUILT are the libraries that the game's project builds, whose licences it installs itself. EXCEPT
# matches more to leave to the system. DLLs are looked for in DLL_FOLDERS and then on the PATH.
function(tickwork_bundle)
  cmake_parse_arguments(PARSE_ARGV 0 bundle "" "PROGRAM;LIBRARIES;LICENCES;IMPORT_FOLDERS"
    "BUILT;EXCEPT;DLL_FOLDERS")
  _tickwork_list_libraries(libraries)
  set(built)
  foreach(file IN LISTS bundle_BUILT)
    get_filename_component(file "${file}" REALPATH)
    list(APPEND built "${file}")
  endforeach()

  foreach(library IN LISTS libraries)
    get_filename_component(name "${library}" NAME)
    get_filename_component(original "${library}" REALPATH)
    # CMake would keep a copy of the same age, which may have been changed below.
    file(REMOVE "${bundle_LIBRARIES}/${name}")
    file(INSTALL "${original}" DESTINATION "${bundle_LIBRARIES}" TYPE FILE RENAME "${name}")
    if(NOT original IN_LIST built)
      tickwork_copy_licence("${library}" "${bundle_LICENCES}")
    endif()
    _tickwork_trim_library("${bundle_LIBRARIES}/${name}" "${original}")
  endforeach()
endfunction()

# Takes out a copy's paths of this machine. With no search path of its own it uses the program's.
function(_tickwork_trim_library copy original)
  file(READ "${copy}" magic LIMIT 4 HEX)
  set(options --strip-unneeded)
  if(magic STREQUAL "7f454c46") # ELF
    file(RPATH_REMOVE FILE "${copy}")
  elseif(NOT magic MATCHES "^4d5a") # Not a DLL either, so Mach-O.
    set(options -S -x)
  elseif(NOT original IN_LIST built)
    return() # Another maker's DLL may be signed, which stripping would spoil.
  endif()
  if(CMAKE_INSTALL_DO_STRIP AND CMAKE_STRIP)
    execute_process(COMMAND "${CMAKE_STRIP}" ${options} "${copy}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()

# CMake replaces only the search paths that it added itself, and would leave those of the build.
function(tickwork_set_search_path program path)
  if(NOT CMAKE_HOST_APPLE AND NOT CMAKE_HOST_WIN32)
    file(RPATH_SET FILE "${program}" NEW_RPATH "${path}")
  endif()
endfunction()
