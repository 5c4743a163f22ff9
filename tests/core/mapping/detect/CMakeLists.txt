rigwright_add_test(test_detect body_plan_test.cpp limb_test.cpp options_test.cpp)
