target_sources(test_editor PRIVATE bones_test.cpp)
