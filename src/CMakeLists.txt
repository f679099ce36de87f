# One library for each folder. A layer links only to those above it.

add_library(lifescope_warnings INTERFACE)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Coordinates are signed and index vectors everywhere, so only the sign warning is left out.
  target_compile_options(lifescope_warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
    # g++ takes the files of a unity build for headers, and then objects to every coroutine's frame.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
    # A page has sizes of 32 bits, and its memory budget keeps every index below that.
    $<$<BOOL:${EMSCRIPTEN}>:-Wno-shorten-64-to-32>
    $<$<BOOL:${LIFESCOPE_WERROR}>:-Werror>)
endif()

function(add_layer name)
  cmake_parse_arguments(layer "" "" "PUBLIC;PRIVATE;EXCEPT" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
  list(REMOVE_ITEM sources "" ${layer_EXCEPT})
  # Where a browser differs, a file comes in two forms.
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "_desktop[.]cpp$")
  else()
    list(FILTER sources EXCLUDE REGEX "_web[.]cpp$")
  endif()
  add_library(lifescope_${name} STATIC ${sources})
  target_include_directories(lifescope_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(lifescope_${name}
    PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE} lifescope_warnings)
endfunction()

add_layer(core PUBLIC fmt::fmt Threads::Threads PRIVATE utfcpp)
add_layer(rules PUBLIC lifescope_core)
embed_files(lifescope_rules Rules ${PROJECT_SOURCE_DIR}/patterns/rules WireWorld.rule LangtonsAnt.rule)

set(for_windows platform/windows.cpp platform/mingw_repairs.cpp)
if(WIN32)
  add_layer(platform PUBLIC lifescope_core PRIVATE winmm
            EXCEPT platform/portable.cpp platform/posix.cpp platform/standard.cpp)
  # mingw_repairs.cpp explains this function, which is std::codecvt<wchar_t, char>::do_in.
  set(widen _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_compile_definitions(lifescope_platform PRIVATE LIFESCOPE_WIDEN="__wrap_${widen}")
  target_link_options(lifescope_platform INTERFACE LINKER:--wrap=${widen},-u,__wrap_${widen})
elseif(UNIX AND NOT LIFESCOPE_PORTABLE)
  add_layer(platform PUBLIC lifescope_core EXCEPT platform/portable.cpp ${for_windows})
else()
  add_layer(platform PUBLIC lifescope_core EXCEPT platform/posix.cpp ${for_windows})
endif()

add_layer(io PUBLIC lifescope_platform PRIVATE ZLIB::ZLIB utfcpp)
target_compile_definitions(lifescope_io PRIVATE ZLIB_CONST)

add_layer(quadtree PUBLIC lifescope_platform)

add_layer(formats PUBLIC lifescope_io lifescope_rules lifescope_quadtree)
set(patterns ${PROJECT_SOURCE_DIR}/patterns)
file(GLOB_RECURSE pattern_files CONFIGURE_DEPENDS RELATIVE ${patterns} ${patterns}/*.rle)
embed_files(lifescope_formats Patterns ${patterns} ${pattern_files})

add_layer(gl PUBLIC lifescope_core glad glm::glm)
set(shaders ${PROJECT_SOURCE_DIR}/shaders)
file(GLOB shader_files CONFIGURE_DEPENDS RELATIVE ${shaders} ${shaders}/*)
embed_files(lifescope_gl Shaders ${shaders} ${shader_files})

if(TARGET egl)
  add_layer(context PUBLIC lifescope_gl glfw PRIVATE egl)
  target_compile_definitions(lifescope_context PRIVATE LIFESCOPE_HAS_EGL EGL_NO_X11)
else()
  add_layer(context PUBLIC lifescope_gl glfw EXCEPT context/egl_context.cpp)
endif()
target_compile_definitions(lifescope_context PUBLIC GLFW_INCLUDE_NONE)
if(TARGET X11::X11)
  target_link_libraries(lifescope_context PRIVATE X11::X11)
  target_compile_definitions(lifescope_context PRIVATE LIFESCOPE_HAS_X11)
endif()
# Xlib's macros would spoil any file that came after it.
set_source_files_properties(context/clipboard_desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_layer(engine PUBLIC lifescope_gl lifescope_rules lifescope_quadtree PRIVATE hwy::hwy)
# Highway includes these files again for each instruction set.
set_source_files_properties(engine/cpu/vector_kernel.cpp engine/cpu/range_tile.cpp
  engine/hashlife/leaf_kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_layer(world PUBLIC lifescope_engine lifescope_formats
                PRIVATE nlohmann_json::nlohmann_json)
add_layer(analysis PUBLIC lifescope_world)
add_layer(view PUBLIC lifescope_analysis PRIVATE PNG::PNG GIF::GIF)

add_layer(app PUBLIC lifescope_analysis lifescope_view PRIVATE nlohmann_json::nlohmann_json)

file(GLOB lesson_files CONFIGURE_DEPENDS RELATIVE ${patterns}/lessons ${patterns}/lessons/*.json)
embed_files(lifescope_app Lessons ${patterns}/lessons ${lesson_files})
add_layer(ui PUBLIC lifescope_app lifescope_context dear_imgui
             PRIVATE nlohmann_json::nlohmann_json)
set(font_files "")
if(INTER_FONT_DIR)
  set(font_files Inter-Regular.otf Inter-SemiBold.otf)
endif()
embed_files(lifescope_ui Fonts ${INTER_FONT_DIR} ${font_files})

if(EMSCRIPTEN)
  include(web/page.cmake)
  return()
endif()

add_layer(cli PUBLIC lifescope_ui nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11 hwy::hwy
              EXCEPT cli/main.cpp cli/strong_card.cpp)
target_compile_definitions(lifescope_cli PUBLIC LIFESCOPE_VERSION="${PROJECT_VERSION}")
# CLI11 is slow to compile, and a command line is read once.
set_source_files_properties(cli/arguments.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

add_executable(lifescope cli/main.cpp cli/strong_card.cpp)
target_link_libraries(lifescope PRIVATE lifescope_cli lifescope_warnings)
