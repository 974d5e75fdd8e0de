pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

file(GLOB c_tests CONFIGURE_DEPENDS c/*.c)
foreach(source IN LISTS c_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE physics PkgConfig::CMOCKA)
  add_test(NAME c.${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
target_sources(test_occlusion PRIVATE ${PROJECT_SOURCE_DIR}/core/draw/occlusion.c)
target_link_libraries(test_scarcity PRIVATE bindings PkgConfig::LUA -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
add_library(fuzz_entry OBJECT fuzz/fuzz.c) # only compiled, so that it is checked without Clang
target_link_libraries(fuzz_entry PRIVATE PkgConfig::LUA)

# Under the sanitizers the random tests take fewer seeds.
set(scale $<IF:$<BOOL:${LOB_SANITIZE}>,0.15,1>)
file(GLOB lua_tests CONFIGURE_DEPENDS lua/test_*.lua)
foreach(source IN LISTS lua_tests)
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE "test_" "" name ${name})
  add_test(NAME lua.${name} COMMAND lob run --trust tests/lua/run.lua --set only=${name} --set scale=${scale}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

enable_language(CXX)
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
find_library(BOX2D_LIBRARY box2d REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
add_executable(peer engines/peer.cpp)
target_link_libraries(peer PRIVATE PkgConfig::BULLET ${BOX2D_LIBRARY} ${CHIPMUNK_LIBRARY})

add_test(NAME engines COMMAND bash ${here}/engines/engines.sh $<TARGET_FILE:lob> $<TARGET_FILE:peer>)
add_test(NAME aim_files COMMAND bash ${here}/engines/aim_files.sh $<TARGET_FILE:lob> --set count=$<IF:$<BOOL:${LOB_SANITIZE}>,150,2000>)
foreach(name IN ITEMS commands games guard images manual)
  add_test(NAME ${name} COMMAND bash ${here}/shell/${name}.sh $<TARGET_FILE:lob>)
endforeach()
add_test(NAME layers COMMAND bash ${here}/shell/layers.sh)
add_test(NAME bench COMMAND lob run --trust bench/run.lua --set tiny=true --set peers=$<TARGET_FILE:bench_peers>
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME window COMMAND xvfb-run -a -s "-screen 0 1920x1080x24 -noreset" bash ${here}/shell/window.sh $<TARGET_FILE:lob>)
set_tests_properties(window PROPERTIES RUN_SERIAL ON ENVIRONMENT ASAN_OPTIONS=detect_leaks=0) # X and GL drivers leak
if(NOT LOB_SANITIZE) # stock Lua can't load a sanitized module
  add_test(NAME install COMMAND bash ${here}/shell/install.sh $<TARGET_FILE:lob>)
endif()
if(NOT LOB_SANITIZE) # these use build/lob and build/web, which ./dev test builds
  file(GLOB web_tests CONFIGURE_DEPENDS ../web/tests/*.test.ts)
  foreach(source IN LISTS web_tests)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME web.${name} COMMAND npm --silent --prefix ${PROJECT_SOURCE_DIR}/web test -- ${source})
  endforeach()
endif()
get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 900)
