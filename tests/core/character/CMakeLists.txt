rigwright_add_test(test_character
    skeleton_test.cpp
)
