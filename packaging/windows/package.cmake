# What makes the program a Windows application, and its zip.

enable_language(RC)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

set(here ${CMAKE_CURRENT_LIST_DIR})
set(resources ${PROJECT_BINARY_DIR}/resources)
configure_file(${here}/lifescope.rc.in ${resources}/lifescope.rc @ONLY)
add_custom_command(
  OUTPUT ${resources}/lifescope.ico
  COMMAND Python3::Interpreter ${here}/make_icon.py ${here}/../lifescope.svg
          ${resources}/lifescope.ico
  DEPENDS ${here}/make_icon.py ${here}/../lifescope.svg
  VERBATIM)
add_library(lifescope_resources OBJECT ${resources}/lifescope.rc)
set_source_files_properties(${resources}/lifescope.rc PROPERTIES
  OBJECT_DEPENDS "${resources}/lifescope.ico;${here}/lifescope.manifest")
target_link_libraries(lifescope PRIVATE lifescope_resources)
set_target_properties(lifescope PROPERTIES WIN32_EXECUTABLE ON)

add_executable(lifescope_launcher ${here}/launcher.cpp)
target_link_libraries(lifescope_launcher PRIVATE lifescope_warnings)
set_target_properties(lifescope_launcher PROPERTIES OUTPUT_NAME lifescope SUFFIX .com
  ARCHIVE_OUTPUT_NAME lifescope_launcher)

install(TARGETS lifescope lifescope_launcher RUNTIME DESTINATION .)
install(FILES README.md CHANGELOG.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install(FILES third_party/README.md DESTINATION third_party)
# The libraries are inside the program, so their notices go with it.
foreach(package giflib glfw3 highway imgui libpng1.6 zlib)
  install(FILES ${LIFESCOPE_SOURCES}/${package}/debian/copyright
          DESTINATION third_party RENAME ${package}.txt)
endforeach()
foreach(package fonts-inter libcli11-dev libfmt-dev libglm-dev libutfcpp-dev mingw-w64-common
                nlohmann-json3-dev python3-glad)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION third_party RENAME ${package}.txt)
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME lifescope-${PROJECT_VERSION}-windows)
include(CPack)
