rigwright_add_test(test_retarget
    footing_test.cpp
    performers.cpp
    retarget_test.cpp
)
target_link_libraries(test_retarget PRIVATE rigwright_samples)
