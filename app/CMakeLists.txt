# The programs see only the public headers, which proves that they are enough.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/app/(cli/main\\.c$|ui/window/)")
add_library(zoe_app STATIC ${sources})
target_include_directories(zoe_app PUBLIC .)
target_link_libraries(zoe_app PUBLIC zoe PkgConfig::JANSSON Threads::Threads m)

add_executable(zoe_command cli/main.c)
set_target_properties(zoe_command PROPERTIES OUTPUT_NAME zoe)
target_link_libraries(zoe_command PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,zoe_app>")
