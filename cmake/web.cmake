# The program as WebAssembly, for web/. Its libraries are built from the source archives in LOB_ARCHIVES.
set(LOB_ARCHIVES "" CACHE PATH "The folder that has Debian's source archives of Lua, Qhull and cminpack")
find_path(STB_FOLDER stb_image.h PATHS /usr/include/stb REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# Sets NAME to the folder of an archive's files.
function(unpack name archive folder checksum)
  file(SHA256 ${LOB_ARCHIVES}/${archive} found)
  if(NOT found STREQUAL checksum)
    message(FATAL_ERROR "${LOB_ARCHIVES}/${archive} is not the archive that lob was tested with")
  endif()
  if(NOT EXISTS ${PROJECT_BINARY_DIR}/${folder})
    file(ARCHIVE_EXTRACT INPUT ${LOB_ARCHIVES}/${archive} DESTINATION ${PROJECT_BINARY_DIR})
  endif()
  set(${name} ${PROJECT_BINARY_DIR}/${folder} PARENT_SCOPE)
endfunction()

unpack(lua lua5.4_5.4.4.orig.tar.gz lua-5.4.4 164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61)
unpack(qhull qhull_2020.2.orig.tar.gz qhull-2020.2 b5c2d7eb833278881b952c8a52d20179eab87766b00b865000469a45c1838b7e)
unpack(cminpack cminpack_1.3.6.orig.tar.gz cminpack-1.3.6
       3c07fd21308c96477a2c900032e21d937739c233ee273b4347a0d4a84a32d09f)

# Their licences go into every page that has the program. Lua's ends its header.
file(READ ${lua}/src/lua.h text)
string(REGEX MATCH "\\* Copyright \\(C\\) 1994[^/]*/[^/]*" text "${text}")
file(WRITE ${PROJECT_BINARY_DIR}/licences.txt "======== Lua\n\n${text}\n\n")
foreach(notice Qhull=${qhull}/COPYING.txt cminpack=${cminpack}/CopyrightMINPACK.txt
               musl=${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
  string(REGEX MATCH "^([^=]*)=(.*)" notice ${notice})
  file(READ ${CMAKE_MATCH_2} text)
  file(APPEND ${PROJECT_BINARY_DIR}/licences.txt "======== ${CMAKE_MATCH_1}\n\n${text}\n\n")
endforeach()

add_compile_options(-msimd128 -mnontrapping-fptoint -msign-ext -sSUPPORT_LONGJMP=wasm -Wno-pass-failed)
# Where Emscripten 3.1.6 pairs scalars into vectors, it can move a load past a call that overwrites the value.
add_compile_options(-fno-slp-vectorize)
add_compile_definitions(LUA_COMPAT_5_3) # as in Debian's Lua
include_directories(SYSTEM ${lua}/src ${qhull}/src ${cminpack} ${STB_FOLDER})

file(GLOB library_sources ${lua}/src/*.c ${qhull}/src/libqhull_r/*.c ${cminpack}/*.c)
list(FILTER library_sources EXCLUDE REGEX "/(lua|luac|lvm|[a-z0-9]+_)\\.c$") # programs, and cminpack's Fortran calls
file(CONFIGURE OUTPUT stb.c CONTENT "#include <stb_image.h>\n#include <stb_image_write.h>\n")
set_source_files_properties(${PROJECT_BINARY_DIR}/stb.c PROPERTIES COMPILE_DEFINITIONS
                            "STB_IMAGE_IMPLEMENTATION;STB_IMAGE_WRITE_IMPLEMENTATION")
add_library(libraries STATIC ${library_sources} ${PROJECT_BINARY_DIR}/stb.c)
target_compile_options(libraries PRIVATE -w -O2)

sources_in(web_sources platform/web draw/web app/web)
add_executable(lob ${physics_sources} ${binding_sources} ${program_sources} ${web_sources})
target_link_libraries(lob PRIVATE libraries)
target_link_options(
  lob PRIVATE --no-entry -sSUPPORT_LONGJMP=wasm -sMODULARIZE -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=1GB -sTOTAL_STACK=8MB
  -sEXPORTED_FUNCTIONS=_lob_start,_lob_call,_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS)
