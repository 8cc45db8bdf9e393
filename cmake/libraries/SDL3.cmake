# SDL's own build, less what the engine never calls.
set(on INSTALL)
set(off TEST_LIBRARY TESTS EXAMPLES INSTALL_CPACK UNINSTALL RPATH
  CAMERA DIALOG HAPTIC POWER SENSOR TRAY HIDAPI_LIBUSB)
set(needed)
if(EMSCRIPTEN)
  # A page has its own JavaScript for all of these. What is left is files, WAV, text and time.
  list(APPEND off AUDIO GPU HIDAPI JOYSTICK VIDEO PTHREADS SYSTEM_ICONV)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(APPEND on DEPS_SHARED)
  list(APPEND off JACK SNDIO OSS KMSDRM LIBURING X11_XTEST FRIBIDI LIBTHAI)
  # SDL leaves out, with no error, whatever it finds no headers for.
  set(needed VIDEO_DRIVER_X11_DYNAMIC VIDEO_DRIVER_WAYLAND_DYNAMIC
    VIDEO_DRIVER_WAYLAND_DYNAMIC_LIBDECOR VIDEO_OPENGL_EGL VIDEO_OPENGL_GLX VIDEO_VULKAN
    AUDIO_DRIVER_ALSA_DYNAMIC AUDIO_DRIVER_PULSEAUDIO_DYNAMIC AUDIO_DRIVER_PIPEWIRE_DYNAMIC)
elseif(WIN32)
  # The engine has no shaders for Direct3D, and Debian's source lacks SDL's own.
  set(HAVE_DXGI1_6_H "" CACHE INTERNAL "")
endif()
if(CMAKE_CROSSCOMPILING)
  list(APPEND on STATIC)
  list(APPEND off SHARED RENDER)
  set(CMAKE_C_FLAGS_RELEASE "${small} -DNDEBUG")
else()
  # Benchmarks race its mixing, and the renderer that draws through the GPU API, so it keeps -O2.
  list(APPEND on SHARED)
  list(APPEND off STATIC RENDER_VULKAN)
endif()
foreach(value on off)
  foreach(option IN LISTS ${value})
    set(SDL_${option} ${value} CACHE BOOL "")
  endforeach()
endforeach()

# SDL would compile a program to look for each of these, which are all standard C, and for each of
# these warnings, which are off.
foreach(name float_h inttypes_h limits_h math_h signal_h stdarg_h stdbool_h stddef_h stdint_h stdio_h
    stdlib_h string_h time_h wchar_h abs acos acosf asin asinf atan atan2 atan2f atanf atof atoi ceil
    ceilf copysign copysignf cos cosf _Exit exp expf fabs fabsf floor floorf fmod fmodf getenv log
    log10 log10f logf lround lroundf malloc memcmp memcpy memmove memset modf modff pow powf round
    roundf scalbn scalbnf sin sinf sqrt sqrtf sscanf strchr strcmp strlen strncmp strpbrk strrchr
    strstr strtod strtol strtoll strtoul strtoull tan tanf trunc truncf vsnprintf vsscanf wcscmp
    wcslen wcsncmp wcsstr wcstol)
  string(TOUPPER ${name} name)
  set(LIBC_HAS_${name} 1 CACHE INTERNAL "")
endforeach()
foreach(name GCC_WALL GCC_WUNDEF GCC_WFLOAT_CONVERSION GCC_WDOCUMENTATION GCC_WSHADOW
    GCC_WDOCUMENTATION_UNKNOWN_COMMAND GCC_COMMENT_BLOCK_COMMANDS CLANG_COMMENT_BLOCK_COMMANDS
    GCC_WUNUSED_LOCAL_TYPEDEFS GCC_WIMPLICIT_FALLTHROUGH)
  set(HAVE_${name} "" CACHE INTERNAL "")
endforeach()

add_subdirectory("${source}" SDL3)
# Drawing in software and video formats are a quarter of its build.
set_property(DIRECTORY "${source}" APPEND PROPERTY COMPILE_DEFINITIONS SDL_LEAN_AND_MEAN)
# Of its own maths functions, only those that were not declared to be there above can be called.
if(TARGET SDL_uclibc)
  get_target_property(files SDL_uclibc SOURCES)
  list(FILTER files INCLUDE REGEX "/s_is[a-z]+\\.c$")
  set_target_properties(SDL_uclibc PROPERTIES SOURCES "${files}")
endif()

file(GLOB_RECURSE header "${PROJECT_BINARY_DIR}/SDL3/SDL_build_config.h.intermediate")
foreach(feature IN LISTS needed)
  file(STRINGS "${header}" found REGEX "^#define SDL_${feature} ")
  if(NOT found)
    message(FATAL_ERROR "SDL would lack ${feature}. `scripts/setup linux` installs its headers.")
  endif()
endforeach()
provide(licences/SDL3 LICENSE.txt)
if(NOT EMSCRIPTEN)
  provide(licences/SDL3/hidapi src/hidapi/LICENSE-bsd.txt)
  provide(licences/SDL3/yuv2rgb src/video/yuv2rgb/LICENSE)
endif()
