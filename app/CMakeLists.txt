# The command sees only the public headers, which proves that they are enough.
file(GLOB sources CONFIGURE_DEPENDS cli/*.c)
add_executable(zoe_command ${sources})
set_target_properties(zoe_command PROPERTIES OUTPUT_NAME zoe)
target_link_libraries(zoe_command PRIVATE zoe PkgConfig::JANSSON Threads::Threads m)
