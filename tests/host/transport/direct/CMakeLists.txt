if(NOT TARGET tickwork_online)
  return()
endif()

set(libraries tickwork::online tickwork::sodium SDL3::SDL3)
foreach(name invitation sealing links tampering)
  tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.c" ${libraries})
endforeach()

# This one stands in for the system's routes and name servers, which Apple's linker cannot arrange.
if(NOT APPLE)
  tickwork_test("${CMAKE_CURRENT_SOURCE_DIR}/addresses_test.c" ${libraries} tickwork::enet)
  set(wrapped enet_socket_create enet_socket_bind enet_socket_connect enet_socket_get_address
    enet_address_set_host tw_first_interface_address)
  list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
  target_link_options(test_direct_addresses PRIVATE ${wrapped})
  set_tests_properties(direct/addresses PROPERTIES LABELS threads)
endif()
