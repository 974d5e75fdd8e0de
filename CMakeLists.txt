cmake_minimum_required(VERSION 3.18)
project(lob VERSION 0.2.0 LANGUAGES C)

option(LOB_PROGRAM "Build the program, and not just the module for stock Lua" ON)
set(LOB_MODULE_DIR lib/lua/5.4 CACHE STRING "Where the module is installed")
option(LOB_STRICT "Treat warnings as errors" OFF)
option(LOB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LOB_TESTS "Build the tests" OFF)
option(LOB_BENCH "Build the benchmark's peers" OFF)
option(LOB_FUZZ "Build the fuzzer, which needs Clang" OFF)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Fused multiply-adds would make results depend on the processor.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
add_compile_options(-Wno-psabi) # wide vectors are never passed between files
add_compile_definitions(_XOPEN_SOURCE=700 LOB_VERSION="${PROJECT_VERSION}")
include_directories(core)
if(LOB_STRICT)
  add_compile_options(-Werror)
endif()
if(LOB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -g -O1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(LOB_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

function(sources_in variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "core/\\1/*.c")
  file(GLOB found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

function(embed name folder pattern modules)
  set(root ${PROJECT_SOURCE_DIR}/${folder})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${root}/${pattern})
  string(JOIN "|" joined ${files})
  list(TRANSFORM files PREPEND ${root}/)
  add_custom_command(
    OUTPUT ${name}.c
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DFILES=${joined} -DNAME=${name} -DMODULES=${modules} -DOUTPUT=${name}.c
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${files} cmake/embed.cmake
    VERBATIM)
endfunction()

embed(built_in_scripts scripts lob/*.lua ON)
embed(built_in_examples examples *.lua OFF)
embed(built_in_types scripts/types lob.lua OFF)
embed(built_in_engine_files scripts/engines * OFF)
sources_in(physics_sources platform math flight aim collide solver model dynamics world)
sources_in(binding_sources bind)
sources_in(program_sources draw app)
list(APPEND binding_sources built_in_scripts.c)
list(APPEND program_sources built_in_examples.c built_in_types.c built_in_engine_files.c)

if(EMSCRIPTEN)
  include(cmake/web.cmake)
  return()
endif()

find_package(PkgConfig REQUIRED)
if(LOB_PROGRAM OR NOT LUA_INCLUDE_DIRS) # LuaRocks gives its own
  pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua>=5.4)
endif()
find_package(Threads REQUIRED)
pkg_check_modules(NUMERICS REQUIRED IMPORTED_TARGET qhull_r cminpack)
include(cmake/elementary.cmake)

sources_in(platform_sources platform/desktop)
# The module for stock Lua does without these, and the libraries that they need.
set(program_platform_sources ${PROJECT_SOURCE_DIR}/core/platform/desktop/font_lookup.c
                             ${PROJECT_SOURCE_DIR}/core/platform/desktop/line_editor.c)
list(REMOVE_ITEM platform_sources ${program_platform_sources})
add_library(physics STATIC ${physics_sources} ${platform_sources} ${elementary_object})
target_link_libraries(physics PUBLIC PkgConfig::NUMERICS Threads::Threads m)

add_library(bindings OBJECT ${binding_sources})
target_include_directories(bindings SYSTEM PUBLIC ${LUA_INCLUDE_DIRS})
target_link_libraries(bindings PUBLIC physics Threads::Threads)

# The module for stock lua5.4, which has no pictures and no window.
add_library(module MODULE)
set_target_properties(module PROPERTIES OUTPUT_NAME lob PREFIX "")
target_link_libraries(module PRIVATE bindings)
target_link_options(module PRIVATE -Wl,--exclude-libs,ALL) # it keeps its elementary functions to itself
install(TARGETS module DESTINATION ${LOB_MODULE_DIR})
if(NOT LOB_PROGRAM)
  return()
endif()

pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(PICTURES REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.20 fontconfig fribidi stb)
find_library(GIF_LIBRARY gif REQUIRED)
sources_in(desktop_sources draw/desktop app/desktop)
add_executable(lob ${program_sources} ${desktop_sources} ${program_platform_sources})
target_link_libraries(lob PRIVATE bindings PkgConfig::LUA PkgConfig::PICTURES PkgConfig::EDIT ${GIF_LIBRARY})
include(cmake/install.cmake)

if(LOB_FUZZ)
  add_executable(fuzz tests/fuzz/fuzz.c)
  target_link_libraries(fuzz PRIVATE bindings PkgConfig::LUA -fsanitize=fuzzer)
endif()
if(LOB_TESTS OR LOB_BENCH)
  add_subdirectory(bench)
endif()
if(LOB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
