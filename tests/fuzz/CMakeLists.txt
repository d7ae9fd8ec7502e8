add_library(fuzz_support STATIC fuzz.c)
target_include_directories(fuzz_support PUBLIC . ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(fuzz_support PUBLIC zoe_app PkgConfig::ZLIB)

# Without libFuzzer they are only compiled, so that the linters see them.
file(GLOB targets CONFIGURE_DEPENDS targets/*.c)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  if(ZOE_FUZZ)
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz_${name}
             COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
                     ${PROJECT_BINARY_DIR} ${name})
  else()
    add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL ${source})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
endforeach()
