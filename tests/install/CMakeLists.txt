# Built here as well as against the installed package, so that it is linted and kept free of warnings.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/pose_character example)

if(UNIX)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    add_test(NAME "The installed programs and CMake package work away from the build"
        COMMAND ${CMAKE_COMMAND}
            -DBUILD=${PROJECT_BINARY_DIR} -DSOURCE=${PROJECT_SOURCE_DIR} -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch
            -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS_${type}}"
            -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake
    )
endif()
