target_sources(test_editor PRIVATE hanim_test.cpp)
