rigwright_add_test(test_crowd crowd_test.cpp ../retarget/performers.cpp)
target_link_libraries(test_crowd PRIVATE rigwright_samples)
