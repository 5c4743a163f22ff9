find_package(pugixml REQUIRED)

rigwright_add_test(test_check
    batch_test.cpp
    findings_test.cpp
)
target_link_libraries(test_check PRIVATE rigwright_samples pugixml::pugixml)
