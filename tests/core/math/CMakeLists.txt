rigwright_add_test(test_math rotation_test.cpp)
