target_sources(test_editor PRIVATE sketch_test.cpp)
