cmake_minimum_required(VERSION 3.25)
project(Rigwright VERSION 0.1.0 LANGUAGES C CXX)

option(RIGWRIGHT_BUILD_EDITOR "Build the desktop editor, which needs Qt" ON)
option(RIGWRIGHT_BUILD_TESTS "Build the tests and benchmarks, which need Catch2 and Google Benchmark" OFF)
option(RIGWRIGHT_LIBFUZZER "Build the fuzz targets for libFuzzer, which needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Warnings.cmake)
include(cmake/Embed.cmake)
include(cmake/Precompile.cmake)
include(cmake/Unity.cmake)

add_subdirectory(core)
add_subdirectory(resources)
if(RIGWRIGHT_BUILD_EDITOR)
    find_package(Qt6 6.4 REQUIRED COMPONENTS OpenGL OpenGLWidgets Svg Widgets)
    add_subdirectory(render)
    add_subdirectory(widgets)
endif()
add_subdirectory(app)

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(RIGWRIGHT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
