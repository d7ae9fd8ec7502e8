# The installed libraries. Both are made from the build's own archive, whose inner names the tests
# use, and both show only the zoe_ names.
set(whole_archive --whole-archive $<TARGET_FILE:zoe> --no-whole-archive)
set(dependencies ${GMP_LIBRARIES} ${CMAKE_DL_LIBS} ${PNG_LIBRARIES} ${ZLIB_LIBRARIES}
                 gif ${NETTLE_LIBRARIES} pthread m)

add_custom_command(OUTPUT libzoe.o DEPENDS zoe
                   COMMAND ${CMAKE_LINKER} -r ${whole_archive} -o libzoe.o
                   COMMAND ${CMAKE_OBJCOPY} --localize-hidden libzoe.o)
add_custom_target(zoe_object DEPENDS libzoe.o)
add_library(zoe_shared SHARED libzoe.o)
add_library(zoe_static STATIC libzoe.o)
foreach(kind shared static)
  add_dependencies(zoe_${kind} zoe_object)
  set_target_properties(zoe_${kind} PROPERTIES OUTPUT_NAME zoe LINKER_LANGUAGE C)
  target_include_directories(zoe_${kind} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
set_target_properties(zoe_shared PROPERTIES EXPORT_NAME zoe VERSION ${PROJECT_VERSION}
                                            SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(zoe_shared PRIVATE $<TARGET_PROPERTY:zoe,LINK_LIBRARIES>)
target_link_options(zoe_shared PRIVATE LINKER:--no-undefined)
set_target_properties(zoe_static PROPERTIES EXPORT_NAME static)
target_link_libraries(zoe_static INTERFACE ${dependencies})

install(TARGETS zoe_shared zoe_static EXPORT zoe)
install(DIRECTORY ../include/zoe TYPE INCLUDE)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/zoe)
write_basic_package_version_file(zoe-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT zoe NAMESPACE zoe:: FILE zoe-config.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zoe-config-version.cmake DESTINATION ${package_folder})

# Paths are relative, since --prefix may change them when it comes to installing.
file(RELATIVE_PATH includes_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR}
                                           ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN dependencies " -l" dependency_flags)
configure_file(zoe.pc.in zoe.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zoe.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
