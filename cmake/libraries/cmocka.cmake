# For the tests that run under Wine. No game links it.
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # Or its option() would pass over these.
set(BUILD_SHARED_LIBS OFF)
set(WITH_EXAMPLES OFF)
set(CMAKE_DISABLE_FIND_PACKAGE_Doxygen ON)
set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
add_subdirectory("${source}" cmocka)
# In place of its own, which names the prefix that it was built for.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/cmocka/cmocka.pc" @ONLY CONTENT [[
Name: cmocka
Description: Unit tests for C
Version: 1.1
Cflags: -I${pcfiledir}/../../include -DCMOCKA_STATIC
Libs: -L${pcfiledir}/.. -lcmocka
]])
