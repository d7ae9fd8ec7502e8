# The GPU's kernels, compiled for the processor, behind a stand-in for NVIDIA's driver.
set(kernels ${PROJECT_SOURCE_DIR}/lib/kernel/gpu)
add_library(fake_gpu SHARED driver.c ${kernels}/grid.c ${kernels}/soups.c)
set_target_properties(fake_gpu PROPERTIES OUTPUT_NAME cuda SOVERSION 1)
target_include_directories(fake_gpu PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_options(fake_gpu PRIVATE -O2 $<$<BOOL:${ZOE_SANITIZE}>:-DUNROLLED=>)
target_link_libraries(fake_gpu PRIVATE ${CMAKE_DL_LIBS})
