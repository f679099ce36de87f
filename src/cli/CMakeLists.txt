add_layer(PUBLIC lifescope_window lifescope_algebra lifescope_report lifescope_gpu_search
          PRIVATE CLI11::CLI11 hwy::hwy EXCEPT main.cpp prefer_discrete_gpu.cpp)
target_compile_definitions(lifescope_cli PUBLIC LIFESCOPE_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to compile, and a command line is read once.
set_source_files_properties(command_line.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

add_executable(lifescope main.cpp prefer_discrete_gpu.cpp)
target_link_libraries(lifescope PRIVATE lifescope_cli lifescope_warnings)
