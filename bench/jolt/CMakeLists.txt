# A project of its own, so that lob and its tests need no Jolt, and none of Jolt's flags reach them.
cmake_minimum_required(VERSION 3.18)
project(bench_jolt LANGUAGES CXX)

find_package(Jolt REQUIRED CONFIG)
# The package's definitions depend on the configuration, and must be those that the library was built with.
get_target_property(built_as Jolt::Jolt IMPORTED_CONFIGURATIONS)
list(GET built_as 0 CMAKE_BUILD_TYPE)

add_executable(bench_jolt jolt.cpp ../peers/simulate.cpp)
target_compile_features(bench_jolt PRIVATE cxx_std_17)
target_compile_options(bench_jolt PRIVATE -O3 -Wall -Wextra -Wshadow -fno-rtti) # Jolt exports no type information
target_include_directories(bench_jolt PRIVATE ../peers)
target_link_libraries(bench_jolt PRIVATE Jolt::Jolt)
