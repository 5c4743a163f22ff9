# These run the program through a POSIX shell.
if(UNIX)
    find_package(nlohmann_json REQUIRED)

    rigwright_add_test(test_cli cli_test.cpp library_test.cpp safety_test.cpp)
    target_link_libraries(test_cli PRIVATE rigwright_rig_files rigwright_samples nlohmann_json::nlohmann_json)
    add_dependencies(test_cli rigwright-cli)
endif()
