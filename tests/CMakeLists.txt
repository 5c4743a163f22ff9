find_package(Catch2 REQUIRED)
find_package(benchmark REQUIRED)
include(Catch)

add_subdirectory(support)
add_subdirectory(training)

# A Catch2 program whose cases each become a CTest test.
function(rigwright_add_test name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE rigwright_test_main rigwright_test_support)
    target_precompile_headers(${name} REUSE_FROM rigwright_test_support)
    catch_discover_tests(${name})
endfunction()

add_subdirectory(core)
add_subdirectory(app)
add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(resources/samples)
if(RIGWRIGHT_BUILD_EDITOR)
    add_subdirectory(widgets)
endif()
