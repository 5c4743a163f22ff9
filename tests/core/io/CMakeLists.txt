find_package(pugixml REQUIRED)

rigwright_add_test(test_formats
    files_test.cpp
    gcha/read_gcha_test.cpp
    gcha/write_gcha_test.cpp
    json/json_test.cpp
    project/project_test.cpp
)
target_link_libraries(test_formats PRIVATE rigwright_samples pugixml::pugixml)

add_subdirectory(exchange)
add_subdirectory(hanim)
add_subdirectory(import)
