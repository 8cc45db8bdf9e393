# The licences of what the tool chain itself links into every game.
if(EMSCRIPTEN)
  set(source "${EMSCRIPTEN_ROOT_PATH}")
  provide(licences/emscripten LICENSE)
  provide(licences/musl system/lib/libc/musl/COPYRIGHT)
  provide(licences/compiler-rt system/lib/compiler-rt/LICENSE.TXT)
  provide(licences/libc++ system/lib/libcxx/LICENSE.TXT)
elseif(MINGW)
  # Takes the files that match the first of the patterns to match any.
  function(provide_first name)
    foreach(pattern IN LISTS ARGN)
      file(GLOB texts LIST_DIRECTORIES false "${pattern}")
      if(texts)
        foreach(text IN LISTS texts)
          file(REAL_PATH "${text}" original)
          get_filename_component(file "${text}" NAME)
          install(FILES "${original}" DESTINATION licences/${name} RENAME "${file}")
        endforeach()
        return()
      endif()
    endforeach()
    message(WARNING "The licence of ${name} was not found. Add it to what you ship by hand.")
  endfunction()

  # As Debian, Fedora, Arch, MSYS2 and Homebrew place them.
  file(REAL_PATH "${CMAKE_C_COMPILER}" compiler)
  get_filename_component(home "${compiler}/../.." ABSOLUTE)
  provide_first(mingw-w64 "${home}/share/doc/mingw-w64-common/copyright"
    "${home}/share/licenses/mingw64-crt/*" "${home}/share/licenses/mingw-w64-crt/*"
    "${home}/share/licenses/crt/*" "${home}/../COPYING*")
  provide_first(libgcc "${home}/share/doc/gcc-mingw-w64-base/copyright"
    "${home}/share/licenses/mingw64-gcc/*" "${home}/share/licenses/gcc-libs/*"
    "${home}/share/licenses/libgcc/*")
endif()
