rigwright_add_test(test_character
    compact_copy_test.cpp
    skeleton_test.cpp
)
target_link_libraries(test_character PRIVATE rigwright_samples)
