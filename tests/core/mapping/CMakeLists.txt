rigwright_add_test(test_reload reload_test.cpp)
target_link_libraries(test_reload PRIVATE rigwright_samples)

add_subdirectory(detect)
