target_sources(test_editor PRIVATE motion_test.cpp)
